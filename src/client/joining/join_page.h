// client/joining/join_page.h: the main menu's page for choosing a server, and the one behind it for
// the player's key.
#pragma once
#include "base/digest.h"
#include "client/joining/server_list.h"
#include "ui/widgets.h"

// All zeros is ready to be opened.
typedef struct {
    TextField *address, *name, *file;
    ServerList servers;
    size_t scrolled;
    const char *key; // as --key names it, or NULL
    bool shows_key;
    Fingerprint fingerprint;
    Error outcome; // of what was last done here
    bool failed;
} JoinPage;

typedef enum { JOIN_STAYS, JOIN_BACK, JOIN_CHOSEN } JoinChoice;

void join_page_open(JoinPage *page, const char *name, const char *key);
void join_page_free(JoinPage *page);
// Once it is JOIN_CHOSEN, its fields hold the address and the name.
JoinChoice join_page_run(JoinPage *page, Ui *ui);
