// client/crafting_panel.h: the screen that lists the recipes, and makes things by them.
#pragma once
#include "client/display.h"
#include "ui/search.h"

// A recipe, as things stand for the player.
typedef struct {
    NameId id;
    const Recipe *recipe;
    const char *title;
    int32_t times; // that they have the ingredients for
    bool equipped;
    bool locked;    // it needs a tech
    double stocked; // the share of its ingredients that they have
} Prospect;

// All zeros is ready for use.
typedef struct {
    NameId machine; // an archetype: it then lists only what is made at that; or 0
    Search search;
    VEC(const char *) categories;
    VEC(Prospect) listed;
    size_t category, scrolled;
    NameId chosen;
    bool browsing; // the pointer or the focus is in the list, which then keeps its order
} CraftingPanel;

void crafting_panel_free(CraftingPanel *panel);
// Returns false once it has been closed.
bool crafting_panel_run(CraftingPanel *panel, Display *display, Connection *connection);
// A row that says whether something that is needed is there.
void crafting_draw_need(Ui *ui, Rect row, const char *name, const char *state, bool met);
