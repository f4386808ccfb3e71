// A manifest has a line for each entity, holders first: its number, its archetype, where it was as
// a share of the cabin, its components, and the fluid in it. Places and headings are those of a
// cabin that is not turned.
#include "rules/travel/travel.h"

#include "rules/air/ducts.h"
#include "rules/fluids/plumbing.h"
#include "rules/items/items.h"
#include "rules/land/land.h"
#include "sim/players.h"

#include <inttypes.h>

static const char *const site_names[] = {"spawn", "shore", "fixed", NULL};

DEFINE_FIELDS(Berth, berth, BERTH_FIELDS, .sailing = false);
DEFINE_FIELDS(Landing, landing, LANDING_FIELDS, .world = 0);
DEFINE_MARKER(fixture);
DEFINE_MARKER(mirrored);

typedef struct {
    EntityId id;
    Slice archetype;
    Vec3 share;
    Slice components, fluid;
} Line;

Cells travel_cabin(const Sim *sim, EntityRef berth) {
    const Berth *own = berth_of(sim->entities, berth);
    Int3 cell = sim_cell(sim, berth), from = travel_turned(own->from, (unsigned)own->turns),
         to = travel_turned(own->to, (unsigned)own->turns);
    return (Cells){int3_add(cell, int3_min(from, to)), int3_add(cell, int3_max(from, to))};
}

bool travel_is_near_cabin(const Sim *sim, Int3 cell, int32_t margin) {
    bool near = false;
    for (Cursor each = entities_with(sim->entities, &berth_fields); cursor_next(&each);)
        near |= cells_contain(cells_grow(travel_cabin(sim, each.entity), margin), cell);
    return near;
}

// A place in a cabin, once that has been turned clockwise by so many quarters.
static Vec3 turned_share(Vec3 share, int32_t quarters) {
    for (; quarters % 4; quarters--)
        share = vec3(1 - share.z, share.y, share.x);
    return share;
}

static Vec3 size_of(Cells cells) {
    return vec3_of(int3_add(int3_sub(cells.max, cells.min), int3(1, 1, 1)));
}

bool travel_may_go(const Sim *sim, EntityRef entity) {
    const Entities *entities = sim->entities;
    return (look_of(entities, entity) || item_of(entities, entity) ||
            walker_of(entities, entity)) &&
           !berth_of(entities, entity) && !entity_has(entities, entity, &fixture_fields);
}

static void list(const Sim *sim, EntityRef entity, Vec3 share, int32_t turns, Buffer *manifest) {
    put_unsigned(manifest, entity.id);
    put_slice(manifest,
              slice_of(content_name(sim->content, KIND_ARCHETYPE, entity.slot->archetype)));
    for (Axis axis = 0; axis < AXIS_COUNT; axis++)
        put_real(manifest, share.on[axis]);
    Buffer bytes = {0};
    ComponentSet left = entity.slot->has;
    Place place = *place_of(sim->entities, entity);
    place.yaw = turns ? yaw_normal(place.yaw - 90 * turns) : place.yaw;
    for (ComponentId component = 0; set_take(&left, &component);) {
        const FieldTable *table = sim->content->schema.components[component];
        const void *values =
            table == &place_fields ? &place : component_read(sim->entities, entity, component);
        put_slice(&bytes, slice_of(table->name));
        fields_encode(table, values, fields_saved(table), sim->content->names, NAMES_AS_TEXT,
                      &bytes);
    }
    put_slice(manifest, buffer_slice(&bytes));
    bytes.count = 0;
    const Vessel *vessel = plumbing_vessel(sim, entity.id);
    if (vessel)
        bulk_encode(sim, bulk_of_vessel(vessel), &bytes);
    put_slice(manifest, buffer_slice(&bytes));
    VEC_FREE(&bytes);
    for (int32_t slot = 0; slot < SLOT_LIMIT; slot++) {
        EntityRef content = items_in_slot(sim, entity.id, slot);
        if (content.slot)
            list(sim, content, share, 0, manifest);
    }
}

void travel_list(const Sim *sim, EntityRef entity, Buffer *manifest) {
    list(sim, entity, vec3(0.5, 0, 0.5), 0, manifest);
}

// Heights stay in blocks, so that what lay on a seat lies on the seat at the other end.
void travel_list_cabin(const Sim *sim, EntityRef berth, Buffer *manifest) {
    Cells cabin = travel_cabin(sim, berth);
    Vec3 size = size_of(cabin);
    int32_t turns = berth_of(sim->entities, berth)->turns;
    // Not by space, which lacks those who have logged off.
    for (Cursor each = entities_with(sim->entities, &place_fields); cursor_next(&each);) {
        if (!cells_contain(cabin, sim_cell(sim, each.entity)) ||
            inside_of(sim->entities, each.entity) || !travel_may_go(sim, each.entity))
            continue;
        Vec3 within = vec3_sub(place_of(sim->entities, each.entity)->position, vec3_of(cabin.min));
        Vec3 share = vec3(within.x / size.x, within.y, within.z / size.z);
        list(sim, each.entity, turned_share(share, 4 - turns), turns, manifest);
    }
}

static bool take_line(Reader *reader, Line *line) {
    if (!reader_has_more(reader))
        return false;
    line->id = take_unsigned(reader);
    line->archetype = take_slice(reader);
    for (Axis axis = 0; axis < AXIS_COUNT; axis++) {
        line->share.on[axis] = take_real(reader);
        reader->failed |= !isfinite(line->share.on[axis]);
    }
    line->components = take_slice(reader);
    line->fluid = take_slice(reader);
    return !reader->failed;
}

bool travel_listed(Slice manifest, EntityIds *listed) {
    Reader reader = {.rest = manifest};
    for (Line line; take_line(&reader, &line);)
        VEC_PUSH(listed, line.id);
    return !reader.failed;
}

static bool malformed(Error *error) {
    return error_set(error, "the manifest is malformed");
}

// Whatever was due so long after it left is due as long after it has come. 0 stands for never.
static void shift_ticks(const FieldTable *table, Record *values, int64_t shift) {
    for (const Field *field = table->fields; field < table->fields + table->count; field++) {
        CountList *list =
            field->type == FIELD_COUNTS ? (CountList *)(values->bytes + field->offset) : NULL;
        if (field->max != (Field){TICK_RANGE}.max || (!list && field->type != FIELD_COUNT))
            continue;
        uint64_t *ticks = list ? list->items : (uint64_t *)(values->bytes + field->offset);
        for (uint64_t i = 0; i < (list ? list->count : 1); i++)
            if (ticks[i])
                ticks[i] = (uint64_t)CLAMP((int64_t)ticks[i] + shift, 1, (int64_t)ENTITY_LIMIT);
    }
}

// Gives the entity just those components; or with no entity, only checks them.
static bool read_components(Sim *sim, Slice bytes, EntityRef entity, int64_t shift, Error *error) {
    const Schema *schema = &sim->content->schema;
    ComponentSet listed = {0};
    for (Reader reader = {.rest = bytes}; reader.rest.size;) {
        ComponentId component = 0;
        if (!schema_require(schema, take_slice(&reader), &component, error))
            return false;
        const FieldTable *table = schema->components[component];
        Record values;
        memcpy(&values, table->defaults, table->size);
        if (!fields_decode(table, &values, sim->content->names, NAMES_AS_TEXT, &reader, error))
            return false;
        set_flip(&listed, component);
        if (shift)
            shift_ticks(table, &values, shift);
        if (entity.slot)
            memcpy(component_add(sim->entities, entity, component), &values, table->size);
    }
    return set_has(listed, entities_component(sim->entities, &place_fields)) || malformed(error);
}

static bool check_arrival(Sim *sim, Slice manifest, Error *error) {
    Reader reader = {.rest = manifest};
    Table seen = {0};
    bool ok = true;
    for (Line line; ok && take_line(&reader, &line);) {
        NameId archetype = 0;
        ok = content_require(sim->content, KIND_ARCHETYPE, line.archetype, &archetype, error) &&
             read_components(sim, line.components, (EntityRef){0}, 0, error) &&
             ((archetype && line.id && line.id <= sim->state.last_entity &&
               !sim_find(sim, line.id).slot && table_count(&seen, key_of(line.id), true) == 1) ||
              malformed(error));
    }
    table_free(&seen);
    return ok && (!reader.failed || malformed(error));
}

static bool is_clear(const Sim *sim, Vec3 foot, Vec3 size) {
    Box box = box_standing(vec3_add(foot, vec3(0, 0.01, 0)), vec3_scale(size, 0.98));
    if (grid_any_solid(sim->grid, box_cells(box)))
        return false;
    SpaceSearch search = space_near(&sim->space, box);
    for (const Occupant *other; (other = space_next(&search));)
        if (other->solid && box_meets(other->box, box) &&
            entity_has(sim->entities, sim_find(sim, other->id), &fixture_fields))
            return false;
    return true;
}

// Where it was in the other cabin, unless it does not fit there or a block or a fixture is in the
// way.
static Vec3 spot_in_cabin(const Sim *sim, EntityRef entity, Cells cabin, Vec3 share) {
    const Body *body = body_of(sim->entities, entity);
    Vec3 room = size_of(cabin),
         size = body && walker_of(sim->entities, entity) ? body->size : vec3(0, 0, 0);
    Vec3 within = vec3(share.x * room.x, share.y, share.z * room.z);
    for (Axis axis = 0; axis < AXIS_COUNT; axis++) {
        double before = axis == AXIS_Y ? 0 : size.on[axis] / 2;
        within.on[axis] =
            MAX(MIN(within.on[axis], room.on[axis] - (size.on[axis] - before) - 1e-6), before);
    }
    Vec3 foot = vec3_add(vec3_of(cabin.min), within);
    BOX_EACH (cell, cabin)
        if (!is_clear(sim, foot, size) && is_clear(sim, cell_foot(cell), size))
            foot = cell_foot(cell);
    return foot;
}

static void set_down(Sim *sim, const Line *line, EntityRef berth, int64_t shift) {
    Entities *entities = sim->entities;
    NameId archetype = 0;
    Error error; // all has been checked
    names_find(&sim->content->names[KIND_ARCHETYPE], line->archetype, &archetype);
    entity_create(entities, line->id, archetype);
    EntityRef entity = sim_find(sim, line->id);
    read_components(sim, line->components, entity, shift, &error);
    wild_drop(entities, entity);
    motion_drop(entities, entity);
    if (entity_has(entities, entity, &person_fields))
        body_add(entities, entity)->size = sim->kind->person_size;
    const Inside *inside = inside_of(entities, entity);
    const Place *holder = inside && inside->holder != entity.id
                              ? place_of(entities, sim_find(sim, inside->holder))
                              : NULL;
    int32_t turns = berth.slot && !holder ? berth_of(entities, berth)->turns : 0;
    Vec3 position = holder       ? holder->position
                    : berth.slot ? spot_in_cabin(sim, entity, travel_cabin(sim, berth),
                                                 turned_share(line->share, turns))
                                 : players_welcome_place(sim).position;
    if (!holder || items_in_slot(sim, inside->holder, inside->slot).slot)
        inside_drop(entities, entity);
    Place *place = place_edit(entities, entity);
    place->position = position;
    place->yaw = turns ? yaw_normal(place->yaw + 90 * turns) : place->yaw;
    sim_reindex(sim, entity);
    if (walker_of(entities, entity) && entity.slot->space_handle)
        motion_add(entities, entity);
    if (line->fluid.size)
        bulk_decode(sim, line->fluid, &error);
}

static bool apply_arrive(Sim *sim, const Arrive *arrive, EntityId *result, Error *error) {
    EntityRef berth = sim_find(sim, *result = arrive->berth);
    if (arrive->berth && !berth_of(sim->entities, berth))
        return error_set(error, "entity %" PRIu64 " has no berth", arrive->berth);
    if (!check_arrival(sim, arrive->manifest, error))
        return false;
    Reader reader = {.rest = arrive->manifest};
    int64_t shift = arrive->listed ? (int64_t)sim->state.tick - (int64_t)arrive->listed : 0;
    for (Line line; take_line(&reader, &line);)
        set_down(sim, &line, berth, shift);
    return true;
}
DEFINE_COMMAND(Arrive, arrive, ARRIVE_FIELDS, .manifest = {"", 0});

// Contents go before their holders, and gas and fluid before those, so nothing is left to spill.
static bool apply_depart(Sim *sim, const Depart *depart, EntityId *result, Error *error) {
    *result = 0;
    EntityIds leaving = {0};
    bool ok = travel_listed(depart->manifest, &leaving);
    while (ok && leaving.count) {
        EntityRef entity = sim_find(sim, leaving.items[--leaving.count]);
        const Vessel *vessel = plumbing_vessel(sim, entity.id);
        if (vessel)
            holder_drain(vessel->holder);
        gas_holder_drop(sim->entities, entity);
        sim_remove(sim, entity.id);
    }
    VEC_FREE(&leaving);
    return ok || malformed(error);
}
DEFINE_COMMAND(Depart, depart, DEPART_FIELDS, .manifest = {"", 0});

static bool apply_skip_numbers(Sim *sim, const SkipNumbers *skip, EntityId *result, Error *error) {
    (void)error;
    *result = 0;
    sim->state.last_entity = MAX(sim->state.last_entity, skip->through);
    return true;
}
DEFINE_COMMAND(SkipNumbers, skip_numbers, SKIP_NUMBERS_FIELDS, .through = 0);

const Family travel_family = {
    .components = (const FieldTable *const[]){&berth_fields, &landing_fields, &fixture_fields,
                                              &mirrored_fields, NULL},
    .commands =
        (const CommandType *const[]){&arrive_command, &depart_command, &skip_numbers_command, NULL},
};
