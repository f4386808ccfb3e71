// import/dmm_wardrobe.h: finds the sheets that a .dmm names in a folder, and cuts sprites from
// them.
#pragma once
#include "import/dmi.h"
#include "import/dmm_plan.h"

// Set the first three; the rest start as zeros.
typedef struct {
    const Content *content;
    const char *folder;
    Draft *pack;  // or NULL
    Table sheets; // by the name that was asked for; one that was not found has no states
    Names stems;
} Wardrobe;

typedef struct {
    Slice sheet;
    Slice states; // one, or if `layered`, several with spaces between them, from the bottom up
    bool layered;
} Icon;

// Cuts the icon to fit a look, or with none, a block's face as seen in `direction`. Returns whether
// it was found. Its sprite is 0 until the content has the pack.
bool wardrobe_cut(Wardrobe *wardrobe, Icon icon, const Look *look, IconDirection direction,
                  Worn *worn);
void wardrobe_free(Wardrobe *wardrobe);
