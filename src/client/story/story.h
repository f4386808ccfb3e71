// client/story/story.h: what a player sees of dialogues and cinematics.
#pragma once
#include "client/modules.h"
#include "rules/dialogue/dialogue.h"

#define FACE_GAP 16.0F

Module *film_create(void);
Module *parley_create(void);

// The remark in the player's briefing: a conversation's, or else that of a cinematic's beat. It may
// be NULL.
const Remark *remarks_find(const Connection *connection, bool in_conversation, int32_t beat);
// Cuts a square off the left of `room` for its picture, if it has one.
void remarks_draw_face(Display *display, const Remark *remark, Rect *room, float side);
float remarks_text_height(Ui *ui, const Text *text, Font font, float width);
