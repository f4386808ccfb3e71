// client/hud.h: what is written over the picture of the world.
#pragma once
#include "client/display.h"

#define HUD_MARGIN 16.0F
// From the middle of the screen down to the first line under the crosshair, and on to each next.
#define HUD_FIRST_LINE 30.0F
#define HUD_LINE 26.0F

// The name of what is aimed at, and the notes of its machine. Either may be empty.
typedef struct {
    char name[sizeof(Text) + 8], notes[sizeof(Text)];
} AimWords;

AimWords hud_aim_words(const View *view);
// The name of a cell's room, or else of its biome. It may be empty.
const char *hud_place_name(const Grid *grid, Int3 cell);
// The crosshair and what is under it, and players' names.
void hud_draw(Ui *ui, const View *view);
// The place's name, under the minimap's corner, which may have no size.
void hud_draw_place(Ui *ui, const View *view, Rect minimap);
// Leaves only a slit of the picture, as from inside a locker.
void hud_draw_slit(Ui *ui);
// Hides the picture behind the inside of a disposal pipe, which rushes by as `seconds` grow.
void hud_draw_ride(Ui *ui, double seconds);
// One line in the middle, which ends at `bottom`.
void hud_draw_hint(Ui *ui, float bottom, const char *text);

typedef struct {
    Action action;
    const char *label;
} ToolKey;

// The card in the corner that says what the tool in the hand is set to, and its keys. Returns the
// room for a picture of that.
Rect hud_draw_tool(Display *display, const char *title, const char *note, const ToolKey *keys,
                   size_t count);

typedef struct {
    double frame_seconds, worst_frame_seconds;
} FrameTimes;

void hud_draw_debug(const Display *display, Rect screen, const View *view,
                    const Connection *connection, FrameTimes times);
