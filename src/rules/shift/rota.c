#include "rules/shift/rota.h"

#include "rules/shift/shift.h"

DEFINE_FIELDS(Rota, rota, ROTA_FIELDS, .map = {""});

Rota rota_in(const Sim *station) {
    const Rota *rota = rota_of(station->entities, entities_first(station->entities, &shift_fields));
    return rota ? *rota : rota_defaults;
}

Rota *rota_for_writing(Sim *station) {
    return rota_add(station->entities, entities_first(station->entities, &shift_fields));
}

static bool apply_next_map(Sim *sim, const NextMap *order, EntityId *result, Error *error) {
    *result = 0;
    if (!shift_in(sim))
        return error_set(error, "this world has no rounds");
    rota_for_writing(sim)->next = order->map;
    return true;
}
DEFINE_COMMAND(NextMap, next_map, NEXT_MAP_FIELDS, .map = {""});
