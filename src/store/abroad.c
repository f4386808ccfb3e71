#include "store/abroad.h"

#include "rules/missions/missions.h"
#include "sim/worlds.h"

void foreign_records_free(ForeignRecords *records) {
    VEC_EACH (record, records) {
        free(record->archetype);
        free(record->overrides);
    }
    VEC_FREE(records);
}

void abroad_free(Abroad *abroad) {
    crossings_free(&abroad->leaving);
    crossings_free(&abroad->coming);
    VEC_FREE(&abroad->arrived);
    VEC_FREE(&abroad->sought);
    VEC_FREE(&abroad->holdings);
    VEC_FREE(&abroad->sightings);
    foreign_records_free(&abroad->records);
    table_free(&abroad->mirrors);
    table_free(&abroad->refused);
}

const Holding *holdings_find(const Holdings *holdings, Slice world) {
    VEC_EACH (holding, holdings)
        if (text_is(world, holding->name.bytes))
            return holding;
    return NULL;
}

const Holding *holdings_first(const Holdings *holdings) {
    return holdings->count && holdings->items[0].number == 1 ? holdings->items : NULL;
}

bool abroad_is_mission(const Content *content, Slice kind) {
    NameId id = 0;
    if (!names_find(&content->names[KIND_WORLD], kind, &id))
        return false;
    for (NameId mission = 1; mission < names_count(&content->names[KIND_MISSION]); mission++)
        if (content->missions[mission].world == id)
            return true;
    return false;
}

// Worlds are made between two ticks, with no time to ask the database. So each name has only one
// server that may make it.
bool abroad_has(const Sim *any, Slice world) {
    const Abroad *abroad = any->worlds->abroad;
    if (!abroad || !abroad->shared || worlds_find(any, world))
        return false;
    const Holding *known = holdings_find(&abroad->holdings, world);
    if (known)
        return !known->ours;
    if (!names_find(&any->content->names[KIND_WORLD], world, &(NameId){0}))
        return holdings_first(&abroad->holdings) && !holdings_first(&abroad->holdings)->ours;
    bool alone = true, has_board = false;
    VEC_EACH (holding, &abroad->holdings)
        alone &= holding->ours;
    VEC_EACH (each, worlds_of(any))
        has_board |= entities_first((*each)->entities, &mission_board_fields).slot != NULL;
    return !abroad_is_mission(any->content, world) || !(alone || has_board);
}

bool abroad_check_way(const Sim *any, Slice world, Error *error) {
    const Abroad *abroad = any->worlds->abroad;
    const Holding *holding = holdings_find(&abroad->holdings, world);
    if (!abroad->in_touch)
        return error_set(error, "the server has lost touch with its database");
    return (holding && holding->running) ||
           error_set(error, "no server runs the world %.*s at present", SLICE_PRINT(world));
}
