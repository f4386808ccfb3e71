// client/wand.h: the host's wand, which summons any archetype where it is aimed.
#pragma once
#include "client/display.h"
#include "ui/search.h"

// All zeros is ready for use.
typedef struct {
    Search search;
    VEC(NameId) listed;
    size_t scrolled;
    NameId chosen;
    size_t number;      // which of those on offer
    bool awaits_answer; // of the server's console
} Wand;

void wand_free(Wand *wand);
bool wand_is_held(const Connection *connection);
// Asks the server's console, which obeys only the host.
void wand_wave(Wand *wand, Connection *connection, const Camera *camera);
// Before the heard lines are shown: puts a refusal into the chat, since the console is shut.
void wand_listen(Wand *wand, Connection *connection);
void wand_draw(const Wand *wand, Display *display, const Content *content);
// Returns false once it has been closed.
bool wand_run_panel(Wand *wand, Display *display, const Content *content);
