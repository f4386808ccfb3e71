#include "editor/mirror.h"

#include "editor/things.h"
#include "rules/items/items.h"
#include "rules/lines/lines.h"
#include "rules/missions/quests.h"
#include "rules/power/power.h"
#include "sim/shapes.h"
#include "store/map_checks.h"

#define NOTES_FOLDER "notes/"
// How far a door looks for its walls.
enum { DOOR_REACH = 5 };
// How many things that are out of sight catch up in one update.
enum { CATCH_UP = 400 };

const char *const category_titles[CATEGORY_COUNT] = {
    "Doors", "Lights", "Markers", "Power", "Plumbing", "Items", "Creatures", "Furniture", "Notes"};

Category category_of(const Content *content, NameId archetype) {
    static const struct {
        const FieldTable *component;
        Category category;
    } signs[] = {
        {&leaves_fields, CATEGORY_DOORS},     {&item_fields, CATEGORY_ITEMS},
        {&generator_fields, CATEGORY_POWER},  {&battery_fields, CATEGORY_POWER},
        {&port_fields, CATEGORY_PLUMBING},    {&person_fields, CATEGORY_CREATURES},
        {&walker_fields, CATEGORY_CREATURES}, {&light_fields, CATEGORY_LIGHTS},
        {&look_fields, CATEGORY_FURNITURE},   {&model_fields, CATEGORY_FURNITURE},
        {&shape_fields, CATEGORY_FURNITURE},
    };
    for (size_t i = 0; i < COUNT_OF(signs); i++)
        if (archetype_component(content, archetype, signs[i].component))
            return signs[i].category;
    return strncmp(content_name(content, KIND_ARCHETYPE, archetype), NOTES_FOLDER,
                   strlen(NOTES_FOLDER))
               ? CATEGORY_MARKERS
               : CATEGORY_NOTES;
}

Mirror *mirror_create(Sketch *sketch, uint32_t hidden) {
    const Content *content = sketch_content(sketch);
    Mirror *mirror = NEW(Mirror);
    mirror->sim = map_world(sketch->map);
    mirror->kind = *mirror->sim->kind;
    mirror->sim->kind = &mirror->kind;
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
    mirror_update(mirror, sketch, sketch_limits());
    return mirror;
}

void mirror_destroy(Mirror *mirror) {
    if (!mirror)
        return;
    mirror->sim->grid = mirror->own_grid;
    sim_destroy(mirror->sim);
    VEC_FREE(&mirror->reflections);
    VEC_FREE(&mirror->behind);
    table_free(&mirror->things);
    table_free(&mirror->landmarks);
    free(mirror->categories);
    free(mirror);
}

static bool is_shown(const Mirror *mirror, const Placement *placed) {
    return placed->archetype && !(mirror->hidden >> mirror->categories[placed->archetype] & 1);
}

static void reflect(Mirror *mirror, const Sketch *sketch, ThingId thing) {
    Sim *sim = mirror->sim;
    Reflection *reflection = &mirror->reflections.items[thing];
    for (uint32_t i = 0; i < reflection->count; i++)
        sim_remove(sim, reflection->first + i);
    if (reflection->first)
        table_remove(&mirror->things, key_of(reflection->first));
    const Placement *placed = sketch_thing(sketch, thing);
    EntityId first = sim->state.last_entity + 1;
    Error error;
    bool shown = is_shown(mirror, placed) && map_place(placed, sim, int3(0, 0, 0), &error);
    *reflection = (Reflection){shown ? first : 0, (uint32_t)(sim->state.last_entity + 1 - first),
                               placed->cell, false};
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

static bool is_urgent(const Mirror *mirror, const Sketch *sketch, ThingId thing, Cells seen) {
    const Reflection *was = &mirror->reflections.items[thing];
    const Placement *now = sketch_thing(sketch, thing);
    return (was->count && (cells_contain(seen, was->cell) ||
                           light_of(mirror->sim->entities, sim_find(mirror->sim, was->first)))) ||
           (now->archetype &&
            (cells_contain(seen, now->cell) ||
             archetype_component(sketch_content(sketch), now->archetype, &light_fields)));
}

void mirror_note_landmarks(Mirror *mirror, const Sketch *sketch) {
    VEC_EACH (thing, &sketch->stale) {
        const Placement *placed = sketch_thing(sketch, *thing);
        Record record;
        if (thing_component(sketch_content(sketch), placed, &quest_fields, &record) ||
            thing_component(sketch_content(sketch), placed, &line_point_fields, &record))
            table_set_number(&mirror->landmarks, key_of(*thing), true);
        else
            table_remove(&mirror->landmarks, key_of(*thing));
    }
}

void mirror_update(Mirror *mirror, Sketch *sketch, Cells seen) {
    mirror_note_landmarks(mirror, sketch);
    while (mirror->reflections.count < sketch->things.count)
        VEC_PUSH(&mirror->reflections, (Reflection){0});
    if (!cells_empty(sketch->rebuilt))
        refit_doors(mirror, sketch);
    size_t spare = sketch->stale.count ? 0 : CATCH_UP, left = 0;
    VEC_EACH (thing, &sketch->stale) {
        Reflection *reflection = &mirror->reflections.items[*thing];
        if (!reflection->behind &&
            (reflection->count || is_shown(mirror, sketch_thing(sketch, *thing)))) {
            reflection->behind = true;
            VEC_PUSH(&mirror->behind, *thing);
        }
    }
    for (size_t i = 0; i < mirror->behind.count; i++) {
        ThingId thing = mirror->behind.items[i];
        if (i < spare || is_urgent(mirror, sketch, thing, seen))
            reflect(mirror, sketch, thing);
        else
            mirror->behind.items[left++] = thing;
    }
    mirror->behind.count = left;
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
