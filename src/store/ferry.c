#include "store/ferry.h"

#include "base/os.h"
#include "rules/missions/missions.h"
#include "rules/shift/shift.h"
#include "rules/travel/travel.h"
#include "sim/events.h"
#include "sim/players.h"
#include "sim/worlds.h"
#include "store/customs.h"
#include "store/genesis.h"

#include <inttypes.h>

// From a cabin, those who hear that its shuttle cannot be called.
enum { HAILING_REACH = 4 };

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

// The world that it is in, if it may leave that for the other.
static Sim *find_sender(Sim *any, EntityId entity, Slice world, Error *error) {
    Sim *from = worlds_holding(any, entity);
    if (!from)
        error_write(error, "there is no entity %" PRIu64, entity);
    else if (!travel_may_go(from, sim_find(from, entity)))
        error_write(error, "entity %" PRIu64 " is fixed to its world", entity);
    else if (from == worlds_find(any, world))
        error_write(error, "entity %" PRIu64 " is already there", entity);
    else
        return from;
    return NULL;
}

Sim *ferry_send(Sim *any, EntityId entity, Slice world, Error *error) {
    Sim *from = find_sender(any, entity, world, error);
    Sim *to = from ? genesis_require(any, world, error) : NULL;
    return to && carry(from, to, entity, error) ? to : NULL;
}

// It takes over the crossing, whose world must be one of the holdings.
static void post(const Sim *from, Crossing crossing) {
    Abroad *abroad = from->worlds->abroad;
    crossing.number = (int64_t)(os_random() >> 1);
    crossing.tick = from->state.tick;
    text_set(&crossing.from, slice_of(world_name(from)), &(Error){""});
    VEC_PUSH(&abroad->leaving, crossing);
    abroad->urgent = true;
}

typedef void (*Lister)(const Sim *sim, EntityRef entity, Buffer *manifest);

// Players travel as those who have logged off do, and join again at the other end. Returns whether
// any was still playing.
static bool see_players_off(Sim *from, Crossing *crossing) {
    Usher *usher = from->worlds->abroad->usher;
    EntityIds listed = {0};
    bool any = false;
    travel_listed(buffer_slice(&crossing->manifest), &listed);
    VEC_EACH (id, &listed) {
        const Player *player = player_of(from->entities, sim_find(from, *id));
        if (!player)
            continue;
        char *key = string_copy(player->key.bytes);
        VEC_PUSH(&crossing->keys, key);
        if (usher)
            usher->see_off(usher, key);
        if (!entity_has(from->entities, sim_find(from, *id), &away_fields))
            any |= submit_leave(from, (Leave){*id}, NULL, &(Error){""});
    }
    VEC_FREE(&listed);
    return any;
}

static bool cross_abroad(Sim *from, EntityId id, Lister list, Crossing crossing, Error *error) {
    if (!abroad_check_way(from, slice_of(crossing.world.bytes), error))
        return false;
    // A script may do anything when a player leaves, so the last list is made after that.
    for (int pass = 0; pass < 2 && sim_find(from, id).slot; pass++) {
        list(from, sim_find(from, id), &crossing.manifest);
        if (!see_players_off(from, &crossing) || pass)
            break;
        crossing_free(&crossing);
    }
    if (crossing.manifest.count)
        submit_depart(from, (Depart){buffer_slice(&crossing.manifest)}, NULL, error);
    post(from, crossing);
    return true;
}

bool ferry_goes_abroad(const Sim *any, Slice world) {
    return abroad_has(any, world);
}

bool ferry_send_abroad(Sim *any, EntityId entity, Slice world, Error *error) {
    Sim *from = find_sender(any, entity, world, error);
    Crossing crossing = {0};
    return from && text_set(&crossing.world, world, error) &&
           cross_abroad(from, entity, travel_list, crossing, error);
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

static void tell_those_near(Sim *sim, EntityRef berth, int32_t reach, const char *why) {
    Cells cabin = travel_cabin(sim, berth);
    cabin = (Cells){cells_around(cabin.min, reach).min, cells_around(cabin.max, reach).max};
    for (Cursor each = entities_with(sim->entities, &player_fields); cursor_next(&each);)
        if (cells_contain(cabin, sim_cell(sim, each.entity)))
            sim_emit(sim, &refused_fields, &(Refused){each.entity.id, slice_of(why)});
}

static bool sail_within(Sim *from, EntityId id, const Berth *berth, Sim **to, EntityId *far,
                        Error *error) {
    *to = genesis_require(from, slice_of(berth->world.bytes), error);
    if (!*to)
        return false;
    if (*to == from)
        return error_set(error, "its route leads nowhere else");
    *far = find_berth(*to, &berth->route);
    Buffer manifest = {0};
    travel_list_cabin(from, sim_find(from, id), &manifest);
    return cross(from, *to, *far, &manifest, error);
}

static void sail(Sim *from, EntityId id, const Berth *berth) {
    Error error;
    const Shift *shift = shift_in(from);
    if (shift && shift->phase == PHASE_SUMMARY) // those who escaped stay in flight
        return;
    Sim *to = NULL;
    EntityId far = 0;
    bool ok = !shift || shift->phase != PHASE_EVACUATION ||
              error_set(&error, "it waits for the evacuation");
    if (ok && abroad_has(from, slice_of(berth->world.bytes)))
        ok = cross_abroad(from, id, travel_list_cabin,
                          (Crossing){.world = berth->world, .route = berth->route}, &error);
    else if (ok)
        ok = sail_within(from, id, berth, &to, &far, &error);
    if (!ok) {
        error_prepend(&error, "Cannot leave: ");
        log_line("%s", error.message);
        tell_those_near(from, sim_find(from, id), 0, error.message);
    }
    tell(from, id, ok ? "sailed" : "stayed");
    if (ok && far)
        tell(to, far, "arrive");
}

// Returns false if no other server has made that world.
static bool hail_abroad(Sim *from, EntityId id, const Berth *berth) {
    Slice world = slice_of(berth->world.bytes);
    const Holding *holding =
        abroad_has(from, world) ? holdings_find(&from->worlds->abroad->holdings, world) : NULL;
    if (!holding || !holding->number)
        return false;
    Error error;
    if (abroad_check_way(from, world, &error)) {
        post(from, (Crossing){.world = berth->world, .route = berth->route, .hail = true});
    } else {
        error_prepend(&error, "No answer: ");
        tell_those_near(from, sim_find(from, id), HAILING_REACH, error.message);
    }
    return true;
}

static void hail(Sim *from, EntityId id, const Berth *berth) {
    if (hail_abroad(from, id, berth))
        return;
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

static bool let_in(Sim *any, const Crossing *crossing, Error *error) {
    Sim *to = genesis_require(any, slice_of(crossing->world.bytes), error);
    EntityId far = to && crossing->route.bytes[0] ? find_berth(to, &crossing->route) : 0;
    Arrive arrive = {far, buffer_slice(&crossing->manifest), crossing->tick};
    if (!to || (arrive.manifest.size && !submit_arrive(to, arrive, NULL, error)))
        return false;
    if (far)
        tell(to, far, crossing->hail ? "hail" : "arrive");
    else if (crossing->hail && abroad_has(any, slice_of(crossing->from.bytes)))
        post(to, (Crossing){.world = crossing->from, .route = crossing->route});
    return true;
}

// One that is refused stays in the save, and is tried again on other content.
static void let_all_in(Sim *first) {
    Abroad *abroad = first->worlds->abroad;
    if (!abroad)
        return;
    customs_catch_up(first);
    uint64_t content = first->content->hash | 1;
    size_t kept = 0;
    VEC_EACH (crossing, &abroad->coming) {
        Error error;
        Key key = key_of((uint64_t)crossing->number);
        bool due = table_number(&abroad->refused, key) != content &&
                   customs_clear(first, buffer_slice(&crossing->manifest));
        if (due && let_in(first, crossing, &error)) {
            VEC_PUSH(&abroad->arrived, crossing->number);
            abroad->urgent = true;
            crossing_free(crossing);
            continue;
        }
        if (due) {
            log_line("what has come from %s is kept until it can be let into %s: %s",
                     crossing->from.bytes, crossing->world.bytes, error.message);
            table_set_number(&abroad->refused, key, content);
        }
        abroad->coming.items[kept++] = *crossing;
    }
    abroad->coming.count = kept;
}

static void answer_berths(Sim *first) {
    let_all_in(first);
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
    let_all_in(worlds_first(any));
}
