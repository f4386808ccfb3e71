// client/vitals.h: tells the player how their own body is doing, when that is worth telling.
#pragma once
#include "client/display.h"

// All zeros is ready for use.
typedef struct {
    EntityId body; // that the rest is about
    double damage; // as of the last frame
    double sting;  // of the last wound, from 1 down to 0
    double fallen; // from 0 on their feet, up to 1 soon after they are prone
    double dimmed; // from 0 while conscious, up to 1 soon after
    double needs;  // hunger and thirst together, as of the last frame
    double sated;  // the seconds for which they still show, after a meal or a drink
} Vitals;

// `seconds` is the time since the last frame.
void vitals_update(Vitals *vitals, const Connection *connection, double seconds);
// Lowers the view of one who is prone, and dims it if they are senseless.
void vitals_affect(const Vitals *vitals, const Sim *sim, Viewpoint *viewpoint);
// For the living: their wounds and needs, the air around them, and what is harming them.
void vitals_draw(const Vitals *vitals, Ui *ui, const Connection *connection);
