#include "rules/staff/undoing.h"

#include "rules/air/ducts.h"
#include "rules/blasts/blasts.h"
#include "rules/carpentry/carpentry.h"
#include "rules/conduits/networks.h"
#include "rules/fluids/fluids.h"
#include "rules/health/health.h"
#include "rules/health/stains.h"
#include "rules/items/stock.h"
#include "rules/land/land.h"
#include "rules/vehicles/vehicles.h"
#include "sim/entity_copy.h"
#include "sim/machine.h"
#include "sim/walking.h"
#include "sim/worlds.h"

#include <inttypes.h>

static Plane planes_in(Plane part) {
    return part == PLANE_BLOCK ? PLANE_PANE : 1;
}

PartState part_read(const Grid *grid, Plane part, Int3 cell) {
    PartState state = {0};
    for (Plane i = 0; i < planes_in(part); i++)
        state.values[i] = grid_get(grid, part + i, cell);
    return state;
}

void part_put_name(Plane part, Buffer *out) {
    if (part == PLANE_BLOCK)
        buffer_print(out, "block");
    else if (part < PLANE_AREA)
        buffer_print(out, "pane %s", face_names[face_towards((Axis)(part - PLANE_PANE), false)]);
    else
        buffer_print(out, "lane %d", part - PLANE_CONDUIT);
}

bool part_find(Slice name, Plane *part) {
    Buffer own = {0};
    for (*part = 0; *part < PLANE_COUNT; ++*part) {
        if (!plane_is_built(*part) || part_of_plane(*part) != *part)
            continue;
        own.count = 0;
        part_put_name(*part, &own);
        if (text_is(name, own.items))
            break;
    }
    VEC_FREE(&own);
    return *part < PLANE_COUNT;
}

void part_put_state(const Grid *grid, Plane part, PartState state, Buffer *out) {
    Plane count = planes_in(part);
    while (count && !state.values[count - 1])
        count--;
    buffer_print(out, "%s", "");
    for (Plane i = 0; i < count; i++)
        buffer_print(out, "%s%s", i ? "\n" : "",
                     state.values[i] ? grid_name(grid, part + i, state.values[i]) : "");
}

static const Names *names_of(const Grid *grid, Plane plane) {
    if (plane >= PLANE_CONDUIT)
        return &grid->pieces;
    return plane >= PLANE_SPRITE && plane < PLANE_PANE ? &grid->sprites : &grid->blocks;
}

bool part_take_state(const Grid *grid, Plane part, Slice text, PartState *state, Error *error) {
    *state = (PartState){0};
    for (Plane i = 0; text.size && i < planes_in(part); i++) {
        Slice name = text_take_until(&text, '\n');
        NameId id = 0;
        if (name.size && !names_find(names_of(grid, part + i), name, &id))
            return error_set(error, "the packs have no \"%.*s\"", SLICE_PRINT(name));
        state->values[i] = (CellValue)id;
    }
    return true;
}

void put_back_add(Buffer *parts, Plane part, Int3 cell, Slice state) {
    put_unsigned(parts, part);
    for (Axis axis = 0; axis < AXIS_COUNT; axis++)
        put_signed(parts, cell.on[axis]);
    put_slice(parts, state);
}

static bool read_parts(Sim *sim, Slice parts, bool writes, Error *error) {
    for (Reader reader = {.rest = parts}; reader.rest.size;) {
        Plane part = take_below(&reader, PLANE_COUNT);
        Int3 cell;
        for (Axis axis = 0; axis < AXIS_COUNT; axis++)
            cell.on[axis] = take_int32(&reader);
        Slice text = take_slice(&reader);
        PartState state;
        if (reader.failed || !plane_is_built(part) || part_of_plane(part) != part)
            return error_set(error, "the list of parts is malformed");
        // The pane over the top layer belongs to the cell above.
        bool is_roof = part == PLANE_PANE + AXIS_Y && cell.y > 0;
        if (!sim_check_cell(sim, is_roof ? int3_step(cell, FACE_BOTTOM) : cell, error) ||
            !part_take_state(sim->grid, part, text, &state, error))
            return false;
        for (Plane i = 0; writes && i < planes_in(part); i++)
            grid_set(sim->grid, part + i, cell, state.values[i]);
        if (writes)
            walking_wake(sim, cells_around(cell, 0));
    }
    return true;
}

static bool apply_put_back(Sim *sim, const PutBack *order, EntityId *result, Error *error) {
    *result = 0;
    return read_parts(sim, order->parts, false, error) &&
           read_parts(sim, order->parts, true, error);
}
DEFINE_COMMAND(PutBack, put_back, PUT_BACK_FIELDS, .parts = {"", 0});

bool undoing_is_fixture(const Sim *sim, EntityRef entity) {
    const Entities *entities = sim->entities;
    return entity.slot && entity.slot->space_handle && !item_of(entities, entity) &&
           !walker_of(entities, entity) && !vehicle_of(entities, entity) &&
           !entity_has(entities, entity, &stain_fields) &&
           (health_of(entities, entity) || buildable_of(entities, entity) ||
            machine_of(entities, entity) || port_of(entities, entity) ||
            shape_of(entities, entity));
}

static void forget_field(Json *blueprint, const FieldTable *component, const char *field) {
    Json *fields = json_object_object_get(blueprint, component->name);
    if (fields)
        json_object_object_del(fields, field);
}

// Takes over the value.
static void set_field(Json *blueprint, const FieldTable *component, const char *field,
                      Json *value) {
    if (!json_object_object_get(blueprint, component->name))
        json_object_object_add(blueprint, component->name, json_object_new_object());
    json_object_object_add(json_object_object_get(blueprint, component->name), field, value);
}

static bool died_by_its_machine(const Sim *sim, EntityRef fixture) {
    NameId die = content_find(sim->content, KIND_EVENT, "die");
    return die && health_dead(sim, fixture) && machine_knows(sim, fixture, die);
}

Json *undoing_blueprint(const Sim *sim, EntityRef fixture, bool taken_apart) {
    Buffer bytes = {0};
    Json *json = copy_to_overrides(sim->content, entity_copy(sim->entities, fixture.id, &bytes));
    VEC_FREE(&bytes);
    static const FieldTable *const passing[] = {&timer_fields, &fuse_fields, &wild_fields,
                                                &motion_fields};
    for (size_t i = 0; i < COUNT_OF(passing); i++)
        json_object_object_del(json, passing[i]->name);
    // The states that led to its end would lead there again.
    if (taken_apart || died_by_its_machine(sim, fixture))
        forget_field(json, &machine_fields, "states");
    forget_field(json, &health_fields, "damage");
    forget_field(json, &health_fields, "dead");
    if (container_of(sim->entities, fixture))
        set_field(json, &container_fields, "starts_with", json_object_new_array());
    if (fluid_holder_of(sim->entities, fixture))
        set_field(json, &fluid_holder_fields, "starts_with", json_object_new_object());
    if (gas_holder_of(sim->entities, fixture)) {
        set_field(json, &gas_holder_fields, "gases", json_object_new_object());
        set_field(json, &gas_holder_fields, "heat", json_object_new_int(0));
    }
    return json;
}

static bool apply_reinstate(Sim *sim, const Reinstate *order, EntityId *result, Error *error) {
    if (!order->archetype || !order->entity || order->entity > sim->state.last_entity ||
        worlds_holding(sim, order->entity))
        return error_set(error, "entity %" PRIu64 " cannot be made again", order->entity);
    Patch patch = {0};
    Json *json = json_parse(order->blueprint, error);
    bool ok = json && patch_read(&patch, json, &sim->content->schema, sim->content->names, error);
    if (ok) {
        EntityRef made = sim_spawn_as(sim, order->entity, order->archetype, (Place){0}, &patch);
        machine_start(sim, made); // whose states win over what its last ones had set
        if (!json_object_object_get(json_object_object_get(json, machine_fields.name), "states"))
            machine_send(sim, made, sim->kind->map_event, 0);
        *result = order->entity;
    }
    json_object_put(json);
    patch_free(&patch);
    return ok;
}
DEFINE_COMMAND(Reinstate, reinstate, REINSTATE_FIELDS, .blueprint = {"{}", 2});

int32_t undoing_count_stock(const Sim *sim, EntityRef holder, NameId item) {
    const Item *usual = items_defaults(sim, item);
    return usual ? stock_count(sim, holder, item, &usual->modifiers) : 0;
}

static bool apply_reclaim(Sim *sim, const Reclaim *order, EntityId *result, Error *error) {
    EntityRef holder;
    const Item *usual = items_defaults(sim, order->item);
    if (!sim_require(sim, *result = order->entity, &holder, error))
        return false;
    if (!usual)
        return error_set(error, "that is not an item");
    stock_spend(sim, holder, order->item, &usual->modifiers, order->amount);
    return true;
}
DEFINE_COMMAND(Reclaim, reclaim, RECLAIM_FIELDS, .amount = 1);
