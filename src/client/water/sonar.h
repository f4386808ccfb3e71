// client/water/sonar.h: what the minimap shows in a submerged world: the cave at the player's own
// height and the contacts in it, swept by a ping.
#pragma once
#include "client/map_marks.h"
#include "client/water/contacts.h"
#include "client/water/soundings.h"

// All zeros is ready for use.
typedef struct {
    Chart chart;
    Int3 middle; // of that
    double age;  // of that, in seconds
    bool enlarged;
    Contacts contacts;
} Sonar;

void sonar_free(Sonar *sonar);
// The middle of the player's craft, or else of the player.
Vec3 sonar_focus(const Connection *connection);
// How many pings there have been: the fraction is how far the last has got with its time.
double sonar_pings(const Connection *connection);

void sonar_update(Sonar *sonar, const Connection *connection, const Swatches *swatches,
                  bool enlarged, double seconds);
// Returns how it looks at the world, for more marks to go by.
InsetView sonar_draw(Sonar *sonar, Ui *ui, const Connection *connection, Rect rect);
