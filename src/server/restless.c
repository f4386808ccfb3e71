#include "server/restless.h"

#include "net/delta.h"
#include "rules/air/ducts.h"
#include "sim/shapes.h"

enum {
    TICKS_FOR_LITTER_TO_SETTLE = 3 * TICKS_PER_SECOND,
    TICKS_FOR_GAUGE_TO_SETTLE = 30 * TICKS_PER_SECOND,
    TICKS_BETWEEN_REMINDERS = TICKS_PER_SECOND / 2,
};
// In blocks. A gauge is read from within reach, and told to those who may be there by the next
// reminder.
#define LITTER_STRIDE 6.0
#define LITTER_RANGE 48.0
#define GAUGE_MARGIN 3.0

void restless_free(Restless *restless) {
    table_free(&restless->unsettled);
    VEC_FREE(&restless->stirs);
    VEC_FREE(&restless->messages);
    VEC_FREE(&restless->delta);
}

void restless_advance(Restless *restless, Sim *sim) {
    restless->tick++;
    restless->stirs.count = restless->messages.count = 0;
    TABLE_EACH (entry, &restless->unsettled)
        if (entry->number <= restless->tick)
            entities_mark(sim->entities, WATCH_NETWORK, entry->key.low);
}

// What has a shape is left out, since a client walks on it.
static bool is_litter(const Sim *sim, EntityRef entity) {
    return item_of(sim->entities, entity) && !shape_of(sim->entities, entity);
}

static ComponentSet restless_parts(const Sim *sim, EntityRef entity) {
    const Entities *entities = sim->entities;
    ComponentSet parts = {0};
    bool litter = is_litter(sim, entity);
    set_flip(&parts, entities_component(entities, litter ? &place_fields : &air_sensor_fields));
    set_flip(&parts, entities_component(entities, litter ? &motion_fields : &machine_fields));
    return parts;
}

static void put_delta(EntityId id, const Buffer *delta, Buffer *out) {
    message_put(out, &(Message){MESSAGE_ENTITY,
                                .entity_news = {.entity = id, .delta = buffer_slice(delta)}});
}

static void put_parts(Restless *restless, const Sim *sim, EntityRef entity, Buffer *out) {
    restless->delta.count = 0;
    delta_encode_parts(sim, entity, restless_parts(sim, entity), &restless->delta);
    if (restless->delta.count)
        put_delta(entity.id, &restless->delta, out);
}

// A gauge's reading and a door's inner states matter only from within reach.
static bool is_gauge(const Sim *sim, EntityRef entity) {
    return (air_sensor_of(sim->entities, entity) || leaves_of(sim->entities, entity)) &&
           !is_litter(sim, entity);
}

static void add_stir(Restless *restless, const Sim *sim, EntityRef entity) {
    Stir stir = {entity.id,
                 place_of(sim->entities, entity)->position,
                 LITTER_RANGE,
                 LITTER_STRIDE,
                 restless->messages.count,
                 0};
    if (is_gauge(sim, entity))
        stir.range = stir.stride = sim->kind->reach + GAUGE_MARGIN;
    put_parts(restless, sim, entity, &restless->messages);
    stir.size = restless->messages.count - stir.start;
    VEC_PUSH(&restless->stirs, stir);
}

void restless_remind(Restless *restless, const Sim *sim) {
    TABLE_EACH (entry, &restless->unsettled)
        if ((restless->tick + entry->key.low) % TICKS_BETWEEN_REMINDERS == 0 &&
            is_gauge(sim, sim_find(sim, entry->key.low)))
            add_stir(restless, sim, sim_find(sim, entry->key.low));
}

// Takes what it can of a change, and leaves the rest in `delta`.
static bool take(Restless *restless, const Sim *sim, const EntityCopy *before,
                 const EntityCopy *now, Buffer *delta) {
    EntityRef entity = sim_find(sim, now->id);
    bool gauge = is_gauge(sim, entity);
    if (!gauge && !(is_litter(sim, entity) && motion_of(sim->entities, entity)))
        return false;
    restless->delta.count = 0;
    delta_encode_but(sim->content, before, now, restless_parts(sim, entity), &restless->delta);
    if (restless->delta.count == delta->count || (restless->delta.count && !gauge))
        return gauge;
    delta->count = 0;
    buffer_append(delta, restless->delta.items, restless->delta.count);
    add_stir(restless, sim, entity);
    table_set_number(&restless->unsettled, key_of(now->id),
                     restless->tick +
                         (gauge ? TICKS_FOR_GAUGE_TO_SETTLE : TICKS_FOR_LITTER_TO_SETTLE));
    return true;
}

void restless_put_change(Restless *restless, const Sim *sim, const EntityCopy *before,
                         const EntityCopy *now, Buffer *delta, Buffer *out) {
    bool taken = delta->count && take(restless, sim, before, now, delta);
    if (delta->count)
        put_delta(now->id, delta, out);
    // What was not taken may be a change to parts that some clients are behind with.
    uint64_t due = table_number(&restless->unsettled, key_of(now->id));
    if (due && (due <= restless->tick || (delta->count && !taken))) {
        put_parts(restless, sim, sim_find(sim, now->id), out);
        restless_forget(restless, now->id);
    }
}

void restless_forget(Restless *restless, EntityId id) {
    table_remove(&restless->unsettled, key_of(id));
}

bool restless_is_due(const Restless *restless, const Stir *stir, Vec3 viewer) {
    Vec3 way = vec3_sub(stir->position, viewer);
    double squared = vec3_dot(way, way);
    return squared < stir->range * stir->range &&
           (restless->tick + stir->id) % (1 + (uint64_t)(sqrt(squared) / stir->stride)) == 0;
}
