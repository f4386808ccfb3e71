// client/scanner_panel.h: what the scanner in the player's hand reads, beside the picture.
#pragma once
#include "client/display.h"

// A direction as someone with that heading sees it, such as "← left".
const char *scanner_direction(Face towards, double yaw);
// It draws nothing if there are no readings.
void scanner_panel_draw(Ui *ui, const Content *content, const Readings *readings, double yaw);
