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
// The crosshair and what is under it, players' names, and the room's.
void hud_draw(Ui *ui, const View *view);
// Leaves only a slit of the picture, as from inside a locker.
void hud_draw_slit(Ui *ui);
// Hides the picture behind the inside of a disposal pipe, which rushes by as `seconds` grow.
void hud_draw_ride(Ui *ui, double seconds);
// One line in the middle, which ends at `bottom`.
void hud_draw_hint(Ui *ui, float bottom, const char *text);

typedef struct {
    double frame_seconds, worst_frame_seconds;
} FrameTimes;

void hud_draw_debug(const Display *display, Rect screen, const View *view,
                    const Connection *connection, FrameTimes times);
