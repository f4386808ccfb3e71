#include "sim/sim.h"

#include "sim/bodiless.h"
#include "sim/events.h"
#include "sim/hash.h"
#include "sim/lighting.h"
#include "sim/machine.h"
#include "sim/players.h"
#include "sim/scripting.h"
#include "sim/shapes.h"
#include "sim/walking.h"
#include "sim/worlds.h"

#include <assert.h>
#include <inttypes.h>

DEFINE_FIELDS(WorldState, world_state, WORLD_STATE_FIELDS, .tick = 0);

Schema rulebook_schema(Rulebook rules) {
    Schema schema = {0};
    for (; *rules; rules++) {
        for (const FieldTable *const *table = (*rules)->components; table && *table; table++) {
            assert(schema.component_count < COMPONENT_LIMIT);
            schema.components[schema.component_count++] = *table;
        }
        for (const ConditionType *type = (*rules)->conditions; type && type->name; type++) {
            assert(schema.condition_count < CONDITION_LIMIT);
            schema.conditions[schema.condition_count++] = type->name;
        }
        for (const ActionType *type = (*rules)->actions; type && type->name; type++) {
            assert(schema.action_count < CONDITION_LIMIT);
            schema.actions[schema.action_count++] = type->name;
        }
        for (const QueryType *type = (*rules)->queries; type && type->name; type++) {
            assert(schema.condition_count < CONDITION_LIMIT);
            schema.condition_kinds[schema.condition_count] = (int)type->kind;
            schema.conditions[schema.condition_count++] = type->name;
        }
        for (const OperationType *type = (*rules)->operations; type && type->name; type++) {
            assert(schema.action_count < CONDITION_LIMIT);
            schema.action_kinds[schema.action_count] = (int)type->kind;
            schema.actions[schema.action_count++] = type->name;
        }
    }
    return schema;
}

static const CommandType *find_command(const CommandType *const *list, Slice name) {
    while (list && *list && !text_is(name, (*list)->fields->name))
        list++;
    return list ? *list : NULL;
}

const CommandType *rulebook_request(Rulebook rules, Slice name) {
    const CommandType *found = NULL;
    for (; !found && *rules; rules++)
        found = find_command((*rules)->requests, name);
    return found;
}

const CommandType *rulebook_command(Rulebook rules, Slice name) {
    const CommandType *found = NULL;
    for (Rulebook family = rules; !found && *family; family++)
        found = find_command((*family)->commands, name);
    return found ? found : rulebook_request(rules, name);
}

const FieldTable *rulebook_news(Rulebook rules, Slice name) {
    for (; *rules; rules++)
        for (const FieldTable *const *table = (*rules)->news; table && *table; table++)
            if (text_is(name, (*table)->name))
                return *table;
    return NULL;
}

Sim *sim_create(Rulebook rules, const Content *content, WorldState state) {
    Sim *sim = NEW(Sim);
    sim->rules = rules;
    sim->content = content;
    sim->kind = &content->worlds[state.kind];
    sim->state = state;
    sim->worlds = NEW(Worlds);
    VEC_PUSH(&sim->worlds->sims, sim);
    sim->grid = grid_create(content);
    sim->entities = entities_create(&content->schema);
    sim->tints = tints_create(content);
    for (size_t conditions = 0, actions = 0; *rules; rules++) {
        for (const ConditionType *type = (*rules)->conditions; type && type->name; type++)
            sim->conditions[conditions++] = type;
        for (const ActionType *type = (*rules)->actions; type && type->name; type++)
            sim->actions[actions++] = type;
        for (const QueryType *type = (*rules)->queries; type && type->name; type++)
            sim->queries[conditions++] = type;
        for (const OperationType *type = (*rules)->operations; type && type->name; type++)
            sim->operations[actions++] = type;
        for (const BulkKind *const *kind = (*rules)->bulks; kind && *kind; kind++)
            VEC_PUSH(&sim->bulks.kinds, *kind);
    }
    return sim;
}

static void destroy_world(Sim *sim) {
    if (sim->scripts)
        sim->scripts->destroy(sim->scripts);
    for (Rulebook family = sim->rules; *family; family++)
        if ((*family)->destroy)
            (*family)->destroy(sim);
    bulks_free(&sim->bulks);
    haze_free(&sim->haze);
    free(sim->tints);
    hashes_destroy(sim->hashes);
    lighting_destroy(sim->lighting);
    space_free(&sim->space);
    solids_free(&sim->solids);
    table_free(&sim->players);
    table_free(&sim->slots);
    VEC_FREE(&sim->scratch);
    VEC_FREE(&sim->unbound_pipe_air);
    entities_destroy(sim->entities);
    grid_destroy(sim->grid);
    VEC_FREE(&sim->observers);
    free(sim);
}

void sim_destroy(Sim *sim) {
    if (!sim)
        return;
    Worlds *worlds = sim->worlds;
    assert(sim == worlds_first(sim));
    VEC_EACH (each, &worlds->sims)
        destroy_world(*each);
    VEC_FREE(&worlds->sims);
    strings_free(&worlds->dormant);
    free(worlds);
}

void sim_observe(Sim *sim, Observer *observer) {
    VEC_PUSH(&sim->observers, observer);
}

void sim_unobserve(Sim *sim, const Observer *observer) {
    VEC_EACH (each, &sim->observers)
        if (*each == observer)
            *each = sim->observers.items[--sim->observers.count];
}

void sim_settle(Sim *sim) {
    for (Rulebook family = sim->rules; *family; family++)
        if ((*family)->settle)
            (*family)->settle(sim);
}

void sim_begin(Sim *sim) {
    sim_settle(sim);
    for (Rulebook family = sim->rules; *family; family++)
        if ((*family)->begin)
            (*family)->begin(sim);
    sim_settle(sim);
}

bool sim_submit(Sim *sim, const CommandType *type, const void *arguments, EntityId *result,
                Error *error) {
    EntityId unwanted = 0;
    bool nested = sim->busy;
    sim->busy = true;
    sim_settle(sim);
    bool ok = fields_check(type->fields, arguments, sim->content->names, error) &&
              type->apply(sim, arguments, result ? result : &unwanted, error);
    sim_settle(sim);
    if (ok && !nested && sim->scripts) {
        sim->scripts->settle(sim->scripts, false);
        sim_settle(sim);
    }
    sim->busy = nested;
    worlds_share_numbers(sim);
    if (!ok || nested)
        return ok;
    VEC_EACH (observer, &sim->observers)
        if ((*observer)->command)
            (*observer)->command(*observer, type, arguments);
    return true;
}

static void tick_world(Sim *sim) {
    sim->state.tick++;
    sim->busy = true;
    Meter *meter = sim->worlds->meter;
    size_t at = 0;
    sim_settle(sim);
    for (; sim->rules[at]; at++) {
        if (sim->rules[at]->step)
            sim->rules[at]->step(sim);
        sim_settle(sim);
        if (meter)
            meter->stepped(meter, at);
    }
    if (sim->scripts) {
        sim->scripts->settle(sim->scripts, true);
        sim_settle(sim);
    }
    if (meter)
        meter->stepped(meter, at);
    sim->busy = false;
    worlds_share_numbers(sim);
}

void sim_tick(Sim *sim) {
    VEC_EACH (each, worlds_of(sim))
        tick_world(*each);
    VEC_EACH (each, worlds_of(sim))
        VEC_EACH (observer, &(*each)->observers)
            if ((*observer)->tick)
                (*observer)->tick(*observer);
    if (sim->worlds->after_tick)
        sim->worlds->after_tick(worlds_first(sim));
}

void sim_emit(Sim *sim, const FieldTable *type, const void *details) {
    VEC_EACH (observer, &sim->observers)
        if ((*observer)->event)
            (*observer)->event(*observer, type, details);
}

void sim_tell(Sim *sim, Audience audience, const FieldTable *type, const void *details) {
    VEC_EACH (observer, &sim->observers)
        if ((*observer)->tell)
            (*observer)->tell(*observer, audience, type, details);
}

void sim_offend(Sim *sim, Offence offence) {
    for (Rulebook family = sim->rules; *family; family++)
        if ((*family)->offended)
            (*family)->offended(sim, &offence);
}

void sim_sound(Sim *sim, NameId sound, Vec3 position) {
    if (sound)
        sim_emit(sim, &noise_fields, &(Noise){sound, position});
}

void sim_sound_named(Sim *sim, const char *sound, Vec3 position) {
    sim_sound(sim, content_find(sim->content, KIND_SOUND, sound), position);
}

bool sim_require(const Sim *sim, EntityId id, EntityRef *entity, Error *error) {
    *entity = sim_find(sim, id);
    const Sim *elsewhere = entity->slot ? NULL : worlds_holding(sim, id);
    if (elsewhere)
        return error_set(error, "entity %" PRIu64 " is in the world %s", id, world_name(elsewhere));
    return entity->slot || error_set(error, "there is no entity %" PRIu64, id);
}

bool sim_check_cell(const Sim *sim, Int3 cell, Error *error) {
    if (!cells_contain(cells_around(int3(0, 0, 0), COORDINATE_LIMIT), cell))
        return error_set(error, "%d %d %d is outside the world", cell.x, cell.y, cell.z);
    if (sim->state.height && (cell.y < 0 || cell.y >= sim->state.height))
        return error_set(error, "Y %d is outside this world, which runs from 0 to %d", cell.y,
                         sim->state.height - 1);
    return true;
}

static void write_patch(Sim *sim, EntityRef entity, const Patch *patch) {
    VEC_EACH (part, patch) {
        const FieldTable *table = sim->content->schema.components[part->component];
        if (part->values)
            fields_copy(table, part->mask, component_add(sim->entities, entity, part->component),
                        part->values);
        else if (table != &place_fields)
            component_drop(sim->entities, entity, part->component);
    }
}

void sim_patch(Sim *sim, EntityRef entity, const Patch *patch) {
    write_patch(sim, entity, patch);
    sim_reindex(sim, entity);
}

EntityRef sim_restore(Sim *sim, EntityId id, NameId archetype) {
    entity_create(sim->entities, id, archetype);
    EntityRef entity = sim_find(sim, id);
    place_add(sim->entities, entity);
    write_patch(sim, entity, &sim->content->archetypes[archetype].components);
    return entity;
}

EntityRef sim_spawn(Sim *sim, NameId archetype, Place place, const Patch *overrides) {
    return sim_spawn_as(sim, ++sim->state.last_entity, archetype, place, overrides);
}

EntityRef sim_spawn_as(Sim *sim, EntityId id, NameId archetype, Place place,
                       const Patch *overrides) {
    static const Patch none = {0};
    overrides = overrides ? overrides : &none;
    EntityRef entity = sim_restore(sim, id, archetype);
    *place_edit(sim->entities, entity) = place;
    // Once to choose the machine and its state, and again to win over what that state sets.
    write_patch(sim, entity, overrides);
    machine_start(sim, entity);
    if (entity_has(sim->entities, entity, &person_fields))
        body_add(sim->entities, entity)->size = sim->kind->person_size;
    const MachineRun *started = machine_of(sim->entities, entity);
    MachineRun run = started ? *started : (MachineRun){0};
    write_patch(sim, entity, overrides);
    if (started)
        *machine_add(sim->entities, entity) = run;
    if (walker_of(sim->entities, entity))
        motion_add(sim->entities, entity);
    for (Rulebook family = sim->rules; *family; family++)
        if ((*family)->spawned)
            (*family)->spawned(sim, entity);
    sim_reindex(sim, entity);
    return entity;
}

EntityRef sim_spawn_named(Sim *sim, const char *archetype, Vec3 position) {
    NameId id = content_find(sim->content, KIND_ARCHETYPE, archetype);
    return id ? sim_spawn(sim, id, (Place){.position = position}, NULL) : (EntityRef){0};
}

// Whatever lies on a table falls when the table goes. `after` is what the table becomes, or NULL.
static void wake_what_it_held(Sim *sim, EntityRef entity, const Occupant *after) {
    if (!entity.slot->space_handle || sim->is_copy)
        return;
    Occupant before = *space_occupant(&sim->space, entity.slot->space_handle);
    bool stays = after && after->solid && !after->walker && box_equal(before.box, after->box);
    if (before.solid && !before.walker && !stays)
        walking_wake(sim, box_cells(before.box));
}

static void leave_space(Sim *sim, EntityRef entity) {
    wake_what_it_held(sim, entity, NULL);
    if (entity.slot->space_handle)
        space_remove(&sim->space, entity.slot->space_handle);
    entity.slot->space_handle = 0;
    shapes_index(sim, entity);
}

void sim_remove(Sim *sim, EntityId id) {
    EntityRef entity = sim_find(sim, id);
    for (Rulebook family = sim->rules; entity.slot && !sim->is_copy && *family; family++)
        if ((*family)->removing)
            (*family)->removing(sim, entity);
    if (entity.slot)
        leave_space(sim, entity);
    entity_destroy(sim->entities, id);
}

void sim_remove_all(Sim *sim, const FieldTable *component) {
    for (Cursor each = entities_with(sim->entities, component); cursor_next(&each);)
        sim_remove(sim, each.entity.id);
}

void sim_reindex(Sim *sim, EntityRef entity) {
    const Entities *entities = sim->entities;
    players_index(sim, entity);
    for (Rulebook family = sim->rules; !sim->is_copy && *family; family++)
        if ((*family)->changed)
            (*family)->changed(sim, entity);
    const Inside *inside = inside_of(entities, entity);
    if (inside)
        table_set_number(&sim->slots, (Key){inside->holder, (uint64_t)inside->slot}, entity.id);
    if (inside || entity_has(entities, entity, &away_fields) ||
        entity_has(entities, entity, &bodiless_fields)) {
        leave_space(sim, entity);
        return;
    }
    const Body *body = body_of(entities, entity);
    Occupant occupant = {.box = sim_body_box(sim, entity),
                         .id = entity.id,
                         .handle = entity.slot->space_handle,
                         .solid = body && body->solid,
                         .walker = walker_of(entities, entity) != NULL};
    wake_what_it_held(sim, entity, &occupant);
    entity.slot->space_handle =
        space_put(&sim->space, place_of(entities, entity)->position, &occupant);
    shapes_index(sim, entity);
}

EntityRef sim_first_in(const Sim *sim, Int3 cell, const FieldTable *component, EntityId except) {
    EntityRef first = {0};
    SpaceSearch search = space_within(&sim->space, (Cells){cell, cell});
    for (const Occupant *other; (other = space_next(&search));) {
        EntityRef each = sim_find(sim, other->id);
        if (each.id != except && (!first.slot || each.id < first.id) &&
            entity_has(sim->entities, each, component) && int3_equal(sim_cell(sim, each), cell))
            first = each;
    }
    return first;
}

const char *sim_title(const Sim *sim, EntityRef entity) {
    const Label *label = label_of(sim->entities, entity);
    if (label && label->name.bytes[0])
        return label->name.bytes;
    return sim->content->archetypes[entity.slot->archetype].title.bytes;
}

Box sim_body_box(const Sim *sim, EntityRef entity) {
    const Place *place = place_of(sim->entities, entity);
    const Body *body = body_of(sim->entities, entity);
    return box_standing(place->position,
                        body ? size_turned(body->size, place->yaw) : vec3(0, 0, 0));
}
