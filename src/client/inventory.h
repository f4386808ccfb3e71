// client/inventory.h: the screen that shows all that a player carries, and moves it about.
#pragma once
#include "client/display.h"

// All zeros is ready for use.
typedef struct {
    EntityId opened; // the container that is shown, or 0
    size_t scrolled;
    EntityId chosen; // what the buttons are for
    EntityId lifted; // what is on its way to another slot, or 0
    int32_t amount;  // how much of that; 0 is all
    bool dragged;    // by the mouse, so that letting go puts it down
    bool crafts;     // it was closed in order to craft
} Inventory;

// Returns false once it has been closed.
bool inventory_run(Inventory *inventory, Display *display, Connection *connection,
                   int32_t selected);
