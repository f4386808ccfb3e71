// import/dmi.h: sheets of named, turned and animated pictures, as .dmi and .rsi hold them.
#pragma once
#include "import/draft.h"

// In the order of both formats.
typedef enum {
    ICON_SOUTH,
    ICON_NORTH,
    ICON_EAST,
    ICON_WEST,
    ICON_SOUTHEAST,
    ICON_SOUTHWEST,
    ICON_NORTHEAST,
    ICON_NORTHWEST,
    ICON_DIRECTION_COUNT
} IconDirection;

// A part of an image, which it borrows.
typedef struct {
    const Pixel *corner;
    int width, height, stride;
} Picture;

typedef struct {
    Picture picture;
    double seconds;
} IconFrame;
typedef VEC(IconFrame) IconFrames;

typedef struct {
    char *name;     // may be empty, or repeat
    int directions; // 1, 4 or 8
    bool moving;    // the variant of its name for something that moves
    bool rewind;    // it plays forwards and then backwards
    IconFrames frames[ICON_DIRECTION_COUNT];
} IconState;

typedef struct {
    int width, height; // of one picture
    size_t cells;      // that it lists; a direction that lists none still has one frame
    VEC(IconState) states;
    VEC(Image) images;
    Buffer credits; // lines such as "license: CC-BY-SA-3.0"
} IconSheet;

// Free the sheet whether or not these fail. The errors of the last two name the file.
bool dmi_parse(Slice png, IconSheet *sheet, Error *error);
bool dmi_read(const char *path, IconSheet *sheet, Error *error);
bool rsi_read(const char *folder, IconSheet *sheet, Error *error);
void icon_sheet_free(IconSheet *sheet);
// The first state of that name, one that stands still if there is any; or NULL.
const IconState *icon_find(const IconSheet *sheet, Slice name);

// The cell of an image with that number, from left to right and then down. False past the last.
bool picture_of_cell(const Image *image, int width, int height, size_t number, Picture *picture);
// Scales a picture to fit a sprite's cell, whose rows are `stride` apart, standing on its bottom.
void picture_fit(Picture picture, Pixel *cell, int stride);

// A state as the image of one of our sprites, which runs at `*fps`: frames are repeated where
// their delays differ. `views` are 1 or VIEW_COUNT directions, of which one that the state lacks
// is its south; with NULL it has the views that the state has. Release the pixels with free().
Image icon_sprite(const IconState *state, const IconDirection *views, int view_count, double *fps);
// Keeps the sheet's credits in the pack, as credits/STEM.txt.
void icon_add_credits(const IconSheet *sheet, const char *path, const char *stem, Draft *draft);
// Adds a sprite and an archetype for each state.
bool icon_add_states(const IconSheet *sheet, const char *path, const char *stem, Draft *draft,
                     Json *report, Error *error);
