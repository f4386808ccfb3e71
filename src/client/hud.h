// client/hud.h: what is written over the picture of the world.
#pragma once
#include "client/connection.h"
#include "client/display.h"

// The crosshair and what is under it, players' names, and the room's.
void hud_draw(Canvas *canvas, Rect screen, const View *view);

typedef struct {
    double frame_seconds, worst_frame_seconds;
} FrameTimes;

void hud_draw_debug(const Display *display, Rect screen, const View *view,
                    const Connection *connection, FrameTimes times);
// A panel with the keys. `trouble` is why the game has ended, or NULL if it goes on.
void hud_draw_menu(Canvas *canvas, Rect screen, const char *trouble);
Rect hud_quit_button(Rect screen, bool ended);
// One line along the bottom.
void hud_draw_hint(Canvas *canvas, Rect screen, const char *text);
