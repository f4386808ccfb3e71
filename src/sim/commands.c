#include "sim/commands.h"

#include "sim/machine.h"
#include "sim/walking.h"

#include <inttypes.h>

const char *const face_names[] = {"west", "east", "bottom", "top", "north", "south", NULL};

static bool apply_fill(Sim *sim, const Fill *fill, EntityId *result, Error *error) {
    *result = 0;
    Cells cells = {int3_min(fill->from, fill->to), int3_max(fill->from, fill->to)};
    if (!sim_check_cell(sim, cells.min, error) || !sim_check_cell(sim, cells.max, error))
        return false;
    if (cells_volume(cells_shift(cells, CHUNK_BITS)) > FILL_CHUNK_LIMIT)
        return error_set(error, "too large: one fill may touch at most %d chunks of 32x32x32",
                         FILL_CHUNK_LIMIT);
    grid_fill(sim->grid, PLANE_BLOCK, cells, (CellValue)fill->block);
    for (Face face = 0; face < FACE_COUNT; face++)
        grid_fill(sim->grid, PLANE_SPRITE + face, cells, 0);
    for (Axis axis = 0; axis < AXIS_COUNT; axis++) {
        Cells inside = cells;
        inside.min.on[axis]++;
        grid_fill(sim->grid, PLANE_PANE + axis, inside, 0);
    }
    walking_wake(sim, cells);
    return true;
}
DEFINE_COMMAND(Fill, fill, FILL_FIELDS, .block = 0);

static bool apply_paint(Sim *sim, const Paint *paint, EntityId *result, Error *error) {
    *result = 0;
    if (!grid_get(sim->grid, PLANE_BLOCK, paint->cell))
        return error_set(error, "there is no block there to paint");
    grid_set(sim->grid, PLANE_SPRITE + paint->face, paint->cell, (CellValue)paint->sprite);
    return true;
}
DEFINE_COMMAND(Paint, paint, PAINT_FIELDS, .sprite = 0);

static bool apply_pane(Sim *sim, const Pane *pane, EntityId *result, Error *error) {
    *result = 0;
    if (!sim_check_cell(sim, pane->cell, error))
        return false;
    grid_set_pane(sim->grid, pane->cell, (Face)pane->face, (CellValue)pane->block);
    walking_wake(sim, cells_around(pane->cell, 0));
    return true;
}
DEFINE_COMMAND(Pane, pane, PANE_FIELDS, .block = 0);

// `run` is the machine that the overrides will be written over, or NULL.
static bool check_overrides(const Sim *sim, const Patch *patch, const MachineRun *run,
                            Error *error) {
    const PatchPart *place = patch_find(patch, entities_component(sim->entities, &place_fields));
    if (place && !place->values)
        return error_set(error, "place: every entity must have one");
    if (patch_find(patch, entities_component(sim->entities, &inside_fields)))
        return error_set(error, "inside: things get into slots only by being put there");
    const Place *moved = place ? place->values : NULL;
    bool moves = moved && place->mask & 1; // position is its first field
    return (!moves || sim_check_cell(sim, vec3_cell(moved->position), error)) &&
           machine_check_patch(sim->content, run ? *run : (MachineRun){0}, patch, error);
}

static bool read_overrides(const Sim *sim, Slice text, const MachineRun *run, Patch *patch,
                           Error *error) {
    if (!text.size)
        return true;
    Json *json = json_parse(text, error);
    bool ok = json && patch_read(patch, json, &sim->content->schema, sim->content->names, error) &&
              check_overrides(sim, patch, run, error);
    json_object_put(json);
    return ok;
}

static bool apply_spawn(Sim *sim, const Spawn *spawn, EntityId *result, Error *error) {
    if (!spawn->archetype)
        return error_set(error, "the archetype has no name");
    const MachineRun *run = archetype_component(sim->content, spawn->archetype, &machine_fields);
    Patch patch = {0};
    bool ok = sim_check_cell(sim, spawn->cell, error) &&
              read_overrides(sim, spawn->overrides, run, &patch, error);
    if (ok)
        *result =
            sim_spawn(sim, spawn->archetype, (Place){.position = cell_foot(spawn->cell)}, &patch)
                .id;
    patch_free(&patch);
    return ok;
}
DEFINE_COMMAND(Spawn, spawn, SPAWN_FIELDS, .archetype = 0);

static bool apply_set(Sim *sim, const Set *set, EntityId *result, Error *error) {
    EntityRef entity;
    Patch patch = {0};
    bool ok = sim_require(sim, set->entity, &entity, error) &&
              read_overrides(sim, set->overrides, machine_of(sim->entities, entity), &patch, error);
    if (ok) {
        sim_patch(sim, entity, &patch);
        if (patch_find(&patch, entities_component(sim->entities, &machine_fields)))
            machine_start(sim, entity);
        if (walker_of(sim->entities, entity) && entity.slot->space_handle)
            motion_add(sim->entities, entity);
        *result = entity.id;
    }
    patch_free(&patch);
    return ok;
}
DEFINE_COMMAND(Set, set, SET_FIELDS, .entity = 0);

static bool apply_remove(Sim *sim, const Remove *remove, EntityId *result, Error *error) {
    EntityRef entity;
    if (!sim_require(sim, remove->entity, &entity, error))
        return false;
    sim_remove(sim, *result = entity.id);
    return true;
}
DEFINE_COMMAND(Remove, remove, REMOVE_FIELDS, .entity = 0);

static bool apply_send(Sim *sim, const Send *send, EntityId *result, Error *error) {
    EntityRef entity;
    if (!sim_require(sim, send->entity, &entity, error))
        return false;
    if (!machine_knows(sim, entity, send->event))
        return error_set(error, "entity %" PRIu64 " (%s) has no event \"%s\"", entity.id,
                         content_name(sim->content, KIND_ARCHETYPE, entity.slot->archetype),
                         content_name(sim->content, KIND_EVENT, send->event));
    for (Rulebook family = sim->rules; *family; family++)
        if ((*family)->sent)
            (*family)->sent(sim, entity, send->event);
    machine_send(sim, entity, send->event, 0);
    *result = entity.id;
    return true;
}
DEFINE_COMMAND(Send, send, SEND_FIELDS, .entity = 0);
