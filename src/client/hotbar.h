// client/hotbar.h: the slots along the bottom of the screen.
#pragma once
#include "client/display.h"

#define SLOT_SIDE 52.0F
#define SLOT_GAP 4.0F
// From the bottom of the screen to the top of all that the hotbar draws.
#define HOTBAR_HEIGHT 92.0F

// What the player carries in that slot, or NULL.
const Belonging *belonging_in(const Connection *connection, EntityId holder, int32_t slot);
// The archetype of what they hold, or 0.
NameId belongings_held(const Connection *connection);
// How many they have of the lot's item with just its modifiers, in bags too.
int32_t belongings_count(const Connection *connection, const Lot *lot);
// `belonging` may be NULL, for an empty slot.
SlotLook belonging_look(const Connection *connection, const Belonging *belonging);
void hotbar_draw(Display *display, const Connection *connection, int32_t selected);
