// client/waypoint_panel.h: the panel in which a player names and colours a waypoint.
#pragma once
#include "client/display.h"

// All zeros is a closed one.
typedef struct {
    Order order; // but for its name
    TextField *name;
} WaypointPanel;

// `offered` is the ORDER_MARK that would leave it as it is.
void waypoint_panel_open(WaypointPanel *panel, const Order *offered);
void waypoint_panel_free(WaypointPanel *panel);
// Returns false once it has been closed, or its waypoint is gone.
bool waypoint_panel_run(WaypointPanel *panel, Ui *ui, Connection *connection);
