#include "editor/mirror.h"

#include "rules/items/items.h"
#include "rules/power/power.h"
#include "sim/shapes.h"
#include "store/map_checks.h"

// How far a door looks for its walls.
enum { DOOR_REACH = 5 };

const char *const category_titles[CATEGORY_COUNT] = {
    "Doors", "Lights", "Markers", "Power", "Plumbing", "Items", "Creatures", "Furniture"};

Category category_of(const Content *content, NameId archetype) {
    static const struct {
        const FieldTable *component;
        Category category;
    } signs[] = {
        {&leaves_fields, CATEGORY_DOORS},    {&item_fields, CATEGORY_ITEMS},
        {&generator_fields, CATEGORY_POWER}, {&battery_fields, CATEGORY_POWER},
        {&port_fields, CATEGORY_PLUMBING},   {&person_fields, CATEGORY_CREATURES},
        {&light_fields, CATEGORY_LIGHTS},    {&walker_fields, CATEGORY_CREATURES},
        {&look_fields, CATEGORY_FURNITURE},  {&model_fields, CATEGORY_FURNITURE},
        {&shape_fields, CATEGORY_FURNITURE},
    };
    for (size_t i = 0; i < COUNT_OF(signs); i++)
        if (archetype_component(content, archetype, signs[i].component))
            return signs[i].category;
    return CATEGORY_MARKERS;
}

Mirror *mirror_create(Sketch *sketch, uint32_t hidden) {
    const Content *content = sketch_content(sketch);
    Mirror *mirror = NEW(Mirror);
    mirror->sim = map_world(content);
    mirror->sim->is_copy = true; // so that no rule follows up what happens to it
    mirror->own_grid = mirror->sim->grid;
    mirror->sim->grid = sketch->map->grid;
    mirror->hidden = hidden;
    uint32_t count = names_count(&content->names[KIND_ARCHETYPE]);
    mirror->categories = NEW_ARRAY(Category, count);
    for (NameId id = 0; id < count; id++)
        mirror->categories[id] = category_of(content, id);
    sketch->stale.count = 0;
    for (ThingId thing = 1; thing < sketch->things.count; thing++)
        VEC_PUSH(&sketch->stale, thing);
    mirror_update(mirror, sketch);
    return mirror;
}

void mirror_destroy(Mirror *mirror) {
    if (!mirror)
        return;
    mirror->sim->grid = mirror->own_grid;
    sim_destroy(mirror->sim);
    VEC_FREE(&mirror->reflections);
    table_free(&mirror->things);
    free(mirror->categories);
    free(mirror);
}

static void reflect(Mirror *mirror, const Sketch *sketch, ThingId thing) {
    Sim *sim = mirror->sim;
    Reflection *reflection = &mirror->reflections.items[thing];
    for (uint32_t i = 0; i < reflection->count; i++)
        sim_remove(sim, reflection->first + i);
    table_remove(&mirror->things, key_of(reflection->first));
    const Placement *placed = sketch_thing(sketch, thing);
    EntityId first = sim->state.last_entity + 1;
    Error error;
    bool shown = placed->archetype &&
                 !(mirror->hidden >> mirror->categories[placed->archetype] & 1) &&
                 map_place(placed, sim, int3(0, 0, 0), &error);
    *reflection = (Reflection){shown ? first : 0, (uint32_t)(sim->state.last_entity + 1 - first)};
    if (shown)
        table_set_number(&mirror->things, key_of(first), thing);
}

// A door turns to fit between its walls when it is made.
static void refit_doors(Mirror *mirror, Sketch *sketch) {
    Cells near = cells_grow(sketch->rebuilt, DOOR_REACH);
    for (Cursor each = entities_with(mirror->sim->entities, &leaves_fields); cursor_next(&each);) {
        ThingId thing = mirror_thing(mirror, each.entity.id);
        if (thing && cells_contain(near, sim_cell(mirror->sim, each.entity)))
            VEC_PUSH(&sketch->stale, thing);
    }
    sketch->rebuilt = cells_none();
}

void mirror_update(Mirror *mirror, Sketch *sketch) {
    while (mirror->reflections.count < sketch->things.count)
        VEC_PUSH(&mirror->reflections, (Reflection){0});
    if (!cells_empty(sketch->rebuilt))
        refit_doors(mirror, sketch);
    EntityId newest = mirror->sim->state.last_entity;
    VEC_EACH (thing, &sketch->stale)
        if (mirror->reflections.items[*thing].first <= newest)
            reflect(mirror, sketch, *thing);
    sketch->stale.count = 0;
}

void mirror_hide(Mirror *mirror, Sketch *sketch, uint32_t hidden) {
    for (ThingId thing = 1; thing < sketch->things.count; thing++)
        if ((hidden ^ mirror->hidden) >>
                mirror->categories[sketch_thing(sketch, thing)->archetype] &
            1)
            VEC_PUSH(&sketch->stale, thing);
    mirror->hidden = hidden;
}

EntityRef mirror_entity(const Mirror *mirror, ThingId thing) {
    return sim_find(mirror->sim,
                    thing < mirror->reflections.count ? mirror->reflections.items[thing].first : 0);
}
