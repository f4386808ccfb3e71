// rules/hands/terminals.h: machines that open a panel for whoever uses them.
#pragma once
#include "rules/hands/hands.h"

#define TERMINAL_FIELDS(X, S) X(S, TEXT, panel, "The panel that the action `panel` opens", PLAIN)
DECLARE_COMPONENT(TerminalPanel, terminal, TERMINAL_FIELDS);

#define OPENED_FIELDS(X, S)                        \
    X(S, ENTITY, terminal, "What was used", PLAIN) \
    X(S, TEXT, panel, "As in that", PLAIN)
DECLARE_FIELDS(Opened, opened, OPENED_FIELDS);

void terminals_open(Sim *sim, EntityRef terminal, EntityRef person);
// For a panel's requests: whether it is a terminal for that panel which has power, and which the
// person can reach and has the card for. The message is for the player.
bool terminals_allow(const Sim *sim, EntityId person, EntityId terminal, const char *panel,
                     Error *error);
