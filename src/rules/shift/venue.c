#include "rules/shift/venue.h"

#include "rules/shift/shift.h"

DEFINE_FIELDS(Venue, venue, VENUE_FIELDS, .map = {""});

Venue venue_in(const Sim *station) {
    const Venue *venue =
        venue_of(station->entities, entities_first(station->entities, &shift_fields));
    return venue ? *venue : venue_defaults;
}

Venue *venue_for_writing(Sim *station) {
    return venue_add(station->entities, entities_first(station->entities, &shift_fields));
}

static bool apply_next_venue(Sim *sim, const NextVenue *order, EntityId *result, Error *error) {
    *result = 0;
    if (!shift_in(sim))
        return error_set(error, "this world has no rounds");
    venue_for_writing(sim)->next = order->map;
    return true;
}
DEFINE_COMMAND(NextVenue, next_venue, NEXT_VENUE_FIELDS, .map = {""});
