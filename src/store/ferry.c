#include "store/ferry.h"

#include "rules/missions/missions.h"
#include "rules/shift/shift.h"
#include "rules/travel/travel.h"
#include "sim/events.h"
#include "sim/worlds.h"
#include "store/genesis.h"

#include <inttypes.h>

// Arriving comes first, since only that can be refused. It frees the manifest.
static bool cross(Sim *from, Sim *to, EntityId berth, Buffer *manifest, Error *error) {
    bool ok = !manifest->count ||
              (submit_arrive(to, (Arrive){.berth = berth, .manifest = buffer_slice(manifest)}, NULL,
                             error) &&
               submit_depart(from, (Depart){buffer_slice(manifest)}, NULL, error));
    VEC_FREE(manifest);
    return ok;
}

static bool carry(Sim *from, Sim *to, EntityId entity, Error *error) {
    Buffer manifest = {0};
    travel_list(from, sim_find(from, entity), &manifest);
    return cross(from, to, 0, &manifest, error);
}

Sim *ferry_send(Sim *any, EntityId entity, Slice world, Error *error) {
    Sim *from = worlds_holding(any, entity), *to = NULL;
    if (!from)
        error_write(error, "there is no entity %" PRIu64, entity);
    else if (!travel_may_go(from, sim_find(from, entity)))
        error_write(error, "entity %" PRIu64 " is fixed to its world", entity);
    else if (from == worlds_find(any, world))
        error_write(error, "entity %" PRIu64 " is already there", entity);
    else
        to = genesis_require(any, world, error);
    return to && carry(from, to, entity, error) ? to : NULL;
}

static void reunite(Sim *any) {
    EntityIds strays = {0};
    VEC_EACH (sim, worlds_of(any))
        for (Cursor each = entities_with((*sim)->entities, &inside_fields); cursor_next(&each);)
            if (!sim_find(*sim, inside_of((*sim)->entities, each.entity)->holder).slot)
                VEC_PUSH(&strays, each.entity.id);
    VEC_EACH (id, &strays) {
        Sim *from = worlds_holding(any, *id);
        const Inside *inside = from ? inside_of(from->entities, sim_find(from, *id)) : NULL;
        Sim *to = inside ? worlds_holding(any, inside->holder) : NULL;
        Error error;
        if (to && to != from && !carry(from, to, *id, &error))
            log_line("%s", error.message);
    }
    VEC_FREE(&strays);
}

// A machine need not know every event.
static void tell(Sim *sim, EntityId berth, const char *event) {
    Send send = {.entity = berth};
    if (names_find(&sim->content->names[KIND_EVENT], slice_of(event), &send.event))
        submit_send(sim, send, NULL, &(Error){""});
}

// The first on that route, or 0.
static EntityId find_berth(Sim *sim, const Text *route) {
    EntityId found = 0;
    for (Cursor each = entities_with(sim->entities, &berth_fields); cursor_next(&each);) {
        const Berth *berth = berth_of(sim->entities, each.entity);
        if (!found && berth && strcmp(berth->route.bytes, route->bytes) == 0)
            found = each.entity.id;
    }
    return found;
}

static void tell_those_aboard(Sim *sim, EntityRef berth, const char *why) {
    Cells cabin = travel_cabin(sim, berth);
    for (Cursor each = entities_with(sim->entities, &player_fields); cursor_next(&each);)
        if (cells_contain(cabin, sim_cell(sim, each.entity)))
            sim_emit(sim, &refused_fields, &(Refused){each.entity.id, slice_of(why)});
}

static void sail(Sim *from, EntityId id, const Berth *berth) {
    Error error;
    const Shift *shift = shift_in(from);
    if (shift && shift->phase == PHASE_SUMMARY) // those who escaped stay in flight
        return;
    bool held = shift && shift->phase == PHASE_EVACUATION;
    if (held)
        error_write(&error, "it waits for the evacuation");
    Sim *to = held ? NULL : genesis_require(from, slice_of(berth->world.bytes), &error);
    bool ok = to && (to != from || error_set(&error, "its route leads nowhere else"));
    EntityId far = ok ? find_berth(to, &berth->route) : 0;
    if (ok) {
        Buffer manifest = {0};
        travel_list_cabin(from, sim_find(from, id), &manifest);
        ok = cross(from, to, far, &manifest, &error);
    }
    if (!ok) {
        error_prepend(&error, "Cannot leave: ");
        log_line("%s", error.message);
        tell_those_aboard(from, sim_find(from, id), error.message);
    }
    tell(from, id, ok ? "sailed" : "stayed");
    if (ok && far)
        tell(to, far, "arrive");
}

static void hail(Sim *from, EntityId id, const Berth *berth) {
    Sim *to = worlds_find(from, slice_of(berth->world.bytes));
    EntityId far = to && to != from ? find_berth(to, &berth->route) : 0;
    if (far)
        tell(to, far, "hail");
    else
        tell(from, id, "arrive");
}

static void answer(Sim *sim, EntityId id) {
    const Berth *own = berth_of(sim->entities, sim_find(sim, id));
    if (!own)
        return;
    Berth berth = *own;
    submit_set(sim, (Set){id, slice_of("{\"berth\": {\"sailing\": false, \"hailing\": false}}")},
               NULL, &(Error){""});
    if (berth_of(sim->entities, sim_find(sim, id))) // a script may have seen to that
        (berth.sailing ? sail : hail)(sim, id, &berth);
}

static void take_where_bound(Sim *sim, EntityId id) {
    const Bound *bound = bound_of(sim->entities, sim_find(sim, id));
    Text world = bound ? bound->world : (Text){""};
    Error error;
    if (!bound || ferry_send(sim, id, slice_of(world.bytes), &error))
        return;
    log_line("Cannot leave: %s", error.message);
    submit_set(sim, (Set){id, slice_of("{\"bound\": null}")}, NULL, &error);
}

static void answer_berths(Sim *first) {
    EntityIds asking = {0};
    VEC_EACH (sim, worlds_of(first)) {
        for (Cursor each = entities_with((*sim)->entities, &berth_fields); cursor_next(&each);) {
            const Berth *berth = berth_of((*sim)->entities, each.entity);
            if (berth->sailing || berth->hailing)
                VEC_PUSH(&asking, each.entity.id);
        }
        for (Cursor each = entities_with((*sim)->entities, &bound_fields); cursor_next(&each);)
            VEC_PUSH(&asking, each.entity.id);
    }
    VEC_EACH (id, &asking) {
        if (worlds_holding(first, *id))
            answer(worlds_holding(first, *id), *id);
        if (worlds_holding(first, *id))
            take_where_bound(worlds_holding(first, *id), *id);
    }
    VEC_FREE(&asking);
    if (first->worlds->keeper)
        first->worlds->keeper->after_tick(first->worlds->keeper, first);
}

void ferry_start(Sim *any) {
    any->worlds->after_tick = answer_berths;
    if (any->worlds->sims.count > 1)
        reunite(any);
}
