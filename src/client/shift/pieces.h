// client/shift/pieces.h: what the pages of the shift's panel share.
#pragma once
#include "client/modules.h"
#include "rules/attire/attire.h"
#include "rules/shift/roll.h"

typedef struct {
    char text[48];
} ShortText;

// Such as 4:05.
ShortText pieces_clock(uint64_t ticks);
// The same, of the time that is left until a tick.
ShortText pieces_clock_until(const Playhouse *house, uint64_t tick);
// Cuts a small title, with a rule under it, off the top of the room.
void pieces_heading(Ui *ui, Rect *room, const char *title);
// Cuts off as many lines as the text takes.
void pieces_paragraph(Ui *ui, Rect *room, const char *text, TextStyle style);
void pieces_figure(const Playhouse *house, Rect rect, const PersonLooks *looks, NameId uniform,
                   SpriteView view);
// A job's purpose, what its card opens, and its kit.
void pieces_job(const Playhouse *house, Rect room, NameId job);
