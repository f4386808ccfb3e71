// client/offer_menu.h: the panel that lists all that could be done to what the player looks at.
#pragma once
#include "client/display.h"

typedef struct {
    EntityId target; // or 0 for blocks
    size_t scrolled;
    size_t rows;             // the most that it has listed
    const Order *unfinished; // one that was chosen, and needs a panel of its own; or NULL
} OfferMenu;

// Returns false once it has been closed, or its target is lost.
bool offer_menu_run(OfferMenu *menu, Ui *ui, Connection *connection, const View *view);
