// rules/shift/venue.h: where a round stands in its host's rotation of maps, by their titles. It is
// saved with the round, so a server that starts again goes on from there.
#pragma once
#include "sim/commands.h"

#define VENUE_FIELDS(X, S)                                                       \
    X(S, TEXT, map, "This round's; empty if it is the host's usual one", SECRET) \
    X(S, TEXT, next, "What has been chosen for the next, or nothing", SECRET)
// The entity that has the shift may have one.
DECLARE_COMPONENT(Venue, venue, VENUE_FIELDS);

#define NEXT_VENUE_FIELDS(X, S) X(S, TEXT, map, "A title, or nothing", PLAIN)
DECLARE_COMMAND(NextVenue, next_venue, NEXT_VENUE_FIELDS);

// All zeros if it has none.
Venue venue_in(const Sim *station);
// The world must have a shift.
Venue *venue_for_writing(Sim *station);
