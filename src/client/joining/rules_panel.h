// client/joining/rules_panel.h: the rules of a server, for whoever has just joined it.
#pragma once
#include "client/connection.h"
#include "ui/widgets.h"

// All zeros is one that has had none.
typedef struct {
    char *text;
    size_t scrolled;
    bool heard; // from this server
    bool unread;
} RulesPanel;

// Takes the first rules that are heard out of the lines for the chat. Later ones stay there, so
// that no panel comes up in the middle of play.
void rules_panel_listen(RulesPanel *panel, Connection *connection);
// Returns false once it has been closed.
bool rules_panel_run(RulesPanel *panel, Ui *ui);
