// client/mission/panels.h: the mission board, the shop, and what is shown on a mission.
#pragma once
#include "client/modules.h"

#define MISSION_LINE 24.0F
#define MISSION_GAP 16.0F

Module *board_panel_create(void);
Module *shop_panel_create(void);
Module *outing_create(void);

// The tallies that players are told, from the right of the row.
void mission_draw_tallies(const Playhouse *house, Rect row);
// 0 for one that they are not told.
int32_t mission_tally(const Connection *connection, NameId tally);
// A picture of an item and its title, cut off the top of `rest`.
void mission_draw_item(const Playhouse *house, Rect *rest, NameId item);
void mission_draw_picture(const Playhouse *house, Rect rect, NameId item);
