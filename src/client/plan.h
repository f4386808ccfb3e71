// client/plan.h: the screen that shows the whole station, or a wide stretch of land, from above.
#pragma once
#include "client/display.h"

typedef struct Plan Plan;

// The connection's world must outlive it.
Plan *plan_open(const Connection *connection);
void plan_close(Plan *plan);
// Returns false once the player has closed it.
bool plan_run(Plan *plan, Display *display, const Connection *connection, double seconds);
