#include "store/transplant.h"

#include "sim/entity_copy.h"
#include "sim/ground.h"
#include "sim/scripting.h"
#include "sim/worlds.h"
#include "store/stored_entity.h"
#include "world/grid_codec.h"
#include "world/land.h"

#include <inttypes.h>

static bool copy_entity(const Sim *from, EntityId id, Sim *to, Buffer *scratch, Error *error) {
    scratch->count = 0;
    const EntityCopy *copy = entity_copy(from->entities, id, scratch);
    const char *archetype = content_name(from->content, KIND_ARCHETYPE, copy->archetype);
    Json *json = copy_to_overrides(from->content, copy);
    bool ok = stored_entity_make(to, id, slice_of(archetype), json, error) ||
              error_prefix(error, "entity %" PRIu64 " (%s) is in the world: ", id, archetype);
    json_object_put(json);
    return ok;
}

static bool copy_world(Sim *from, Sim *to, Error *error) {
    Buffer bytes = {0};
    fields_encode(&world_state_fields, &from->state, fields_saved(&world_state_fields),
                  from->content->names, NAMES_AS_TEXT, &bytes);
    bool ok = fields_decode(&world_state_fields, &to->state, to->content->names, NAMES_AS_TEXT,
                            &(Reader){.rest = buffer_slice(&bytes)}, error);
    to->kind = &to->content->worlds[to->state.kind];
    ok = ok && (!from->grid->land || ground_set_land(to, land_recipe(from->grid->land), error));
    TABLE_EACH (chunk, &from->grid->chunks) {
        bytes.count = 0;
        if (ok && ((const Chunk *)chunk->pointer)->touched &&
            grid_encode(from->grid, chunk_cells(int3_from_key(chunk->key)), &bytes))
            ok = grid_decode(to->grid, buffer_slice(&bytes), error);
    }
    for (Cursor each = entities_with(from->entities, &place_fields); cursor_next(&each);)
        ok = ok && copy_entity(from, each.entity.id, to, &bytes, error);
    TABLE_EACH (entry, &from->bulks.marks) {
        bytes.count = 0;
        Bulk bulk = bulk_of_key(&from->bulks, entry->key);
        if (ok && bulk.kind != &land_bulk && bulk_encode(from, bulk, &bytes))
            ok = bulk_decode(to, buffer_slice(&bytes), error);
    }
    VEC_FREE(&bytes);
    if (ok) {
        scripting_end_outages(to);
        sim_settle(to);
    }
    return ok;
}

// Each keeps its place among its worlds.
static void swap(Sim *a, Sim *b) {
    Sim was_a = *a;
    *a = *b;
    *b = was_a;
    b->worlds = a->worlds;
    a->worlds = was_a.worlds;
}

static void hand_over_observers(Sim *sim, Sim *old) {
    VEC_EACH (observer, &old->observers) {
        if (old->scripts && *observer == &old->scripts->observer)
            continue;
        sim_observe(sim, *observer);
        if ((*observer)->reload)
            (*observer)->reload(*observer, old->content);
    }
}

bool transplant_in(Sim *sim, Sims *others, Error *error) {
    Sim *const *sims = sim->worlds->sims.items;
    size_t swapped = 0;
    bool ok = true;
    // Scripts keep the address of their world, so they are loaded with the new one in place.
    for (; ok && swapped < others->count; swapped++) {
        Sim *old = others->items[swapped];
        swap(sims[swapped], old);
        ok = !old->scripts || old->scripts->attach(sims[swapped], error);
    }
    for (size_t i = 0; i < swapped; i++)
        (ok ? hand_over_observers : swap)(sims[i], others->items[i]);
    sims_destroy(others);
    return ok;
}

bool transplant(Sim *sim, const Content *content, Error *error) {
    Sims others = {0};
    VEC_EACH (each, worlds_of(sim)) {
        Sim *other = sim_create(sim->rules, content, (WorldState){0});
        other->name = (*each)->name;
        VEC_PUSH(&others, other);
        if (!copy_world(*each, other, error)) {
            sims_destroy(&others);
            return false;
        }
    }
    return transplant_in(sim, &others, error);
}
