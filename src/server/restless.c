#include "server/restless.h"

#include "net/delta.h"
#include "rules/air/ducts.h"
#include "sim/shapes.h"

enum { TICKS_TO_SETTLE = 3 * TICKS_PER_SECOND };
// In blocks: each stride further off is one more tick between two messages.
#define STRIDE 6.0
#define FURTHEST 48.0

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
static ComponentSet restless_parts(const Sim *sim, EntityRef entity) {
    const Entities *entities = sim->entities;
    ComponentSet parts = {0};
    if (item_of(entities, entity) && !shape_of(entities, entity)) {
        set_flip(&parts, entities_component(entities, &place_fields));
        set_flip(&parts, entities_component(entities, &motion_fields));
    }
    if (air_sensor_of(entities, entity))
        set_flip(&parts, entities_component(entities, &air_sensor_fields));
    return parts;
}

static void put_parts(Restless *restless, const Sim *sim, EntityRef entity, Buffer *out) {
    restless->delta.count = 0;
    delta_encode_parts(sim, entity, restless_parts(sim, entity), &restless->delta);
    if (restless->delta.count)
        message_put(out, &(Message){MESSAGE_ENTITY,
                                    .entity_news = {.entity = entity.id,
                                                    .delta = buffer_slice(&restless->delta)}});
}

bool restless_take(Restless *restless, const Sim *sim, const EntityCopy *before,
                   const EntityCopy *now) {
    EntityRef entity = sim_find(sim, now->id);
    if (!motion_of(sim->entities, entity) && !air_sensor_of(sim->entities, entity))
        return false;
    restless->delta.count = 0;
    delta_encode_but(sim->content, before, now, restless_parts(sim, entity), &restless->delta);
    if (restless->delta.count)
        return false;
    Stir stir = {now->id, place_of(sim->entities, entity)->position, restless->messages.count, 0};
    put_parts(restless, sim, entity, &restless->messages);
    stir.size = restless->messages.count - stir.start;
    VEC_PUSH(&restless->stirs, stir);
    table_set_number(&restless->unsettled, key_of(now->id), restless->tick + TICKS_TO_SETTLE);
    return true;
}

void restless_settle(Restless *restless, const Sim *sim, EntityId id, Buffer *out) {
    put_parts(restless, sim, sim_find(sim, id), out);
    restless_forget(restless, id);
}

bool restless_is_owed(const Restless *restless, EntityId id, bool anyway) {
    uint64_t due = table_number(&restless->unsettled, key_of(id));
    return due && (anyway || due <= restless->tick);
}

void restless_forget(Restless *restless, EntityId id) {
    table_remove(&restless->unsettled, key_of(id));
}

bool restless_is_due(const Restless *restless, const Stir *stir, Vec3 viewer) {
    Vec3 way = vec3_sub(stir->position, viewer);
    double squared = vec3_dot(way, way);
    return squared < FURTHEST * FURTHEST &&
           (restless->tick + stir->id) % (1 + (uint64_t)(sqrt(squared) / STRIDE)) == 0;
}
