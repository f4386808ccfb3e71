// Floods a submerged map with craft, to find what they cannot get to.
#include "store/mission_checks.h"

#include "rules/hunters/hunters.h"
#include "rules/items/items.h"
#include "rules/lines/lines.h"
#include "rules/vehicles/vehicles.h"

// Each craft needs a byte a cell, so a larger map is not searched.
#define SEARCHED_CELL_LIMIT 64e6
// How far from a spawn point a craft may be put, and from how far one shoots what is to be cleared.
#define BERTH_REACH 3.0
#define SHOT_REACH 6.0

enum { UNSEEN, BLOCKED, REACHED };

typedef struct {
    Int3 size; // the cells that it takes up, or zeros if there is none
    double reach;
    uint8_t *seen; // by its first cell
} Craft;

typedef struct {
    Sim *sim;
    Cells cells;
    Flaws *flaws;
    bool *gives_way; // by block
    Craft large, small;
} Survey;

static void note_dissolved(Survey *survey, const Rule *rule) {
    VEC_EACH (action, &rule->actions)
        if (survey->sim->content->schema.action_kinds[action->index] == KIND_BLOCK)
            survey->gives_way[action->operand.name] = true;
}

// Gates are taken to open: that is, whatever block a machine acts on.
static void note_gates(Survey *survey) {
    const Content *content = survey->sim->content;
    for (NameId id = 1; id < names_count(&content->names[KIND_MACHINE]); id++) {
        VEC_EACH (rule, &content->machines[id].on)
            note_dissolved(survey, rule);
        VEC_EACH (state, &content->machines[id].states) {
            note_dissolved(survey, &state->entry);
            VEC_EACH (rule, &state->on)
                note_dissolved(survey, rule);
            VEC_EACH (rule, &state->after)
                note_dissolved(survey, rule);
        }
    }
}

static Craft craft_of(const Content *content, NameId archetype) {
    const Body *body = archetype_component(content, archetype, &body_fields);
    const Vehicle *vehicle = archetype_component(content, archetype, &vehicle_fields);
    if (!body || !vehicle)
        return (Craft){0};
    return (Craft){.size = vec3_cell(vec3_add(body->size, vec3(0.999, 0.999, 0.999))),
                   .reach = vehicle->reach};
}

// The craft that players get, the smallest that it could launch, and all that the best drill eats.
static void note_fleet(Survey *survey) {
    const Content *content = survey->sim->content;
    double drill = 0;
    survey->small = survey->large = craft_of(content, vehicles_usual(survey->sim));
    for (NameId id = 1; id < names_count(&content->names[KIND_ARCHETYPE]); id++) {
        const Fitting *fitting = archetype_component(content, id, &fitting_fields);
        Craft craft = craft_of(content, id);
        drill = fitting ? MAX(drill, fitting->drill) : drill;
        if (craft.size.x && items_defaults(survey->sim, id) &&
            cells_volume((Cells){.max = craft.size}) <
                cells_volume((Cells){.max = survey->small.size}))
            survey->small.size = craft.size;
    }
    for (NameId id = 0; id < names_count(&content->names[KIND_BLOCK]); id++)
        survey->gives_way[id] |= !content->blocks[id].solid || content->blocks[id].hardness < drill;
}

static bool is_rock(const Survey *survey, Int3 cell) {
    return !survey->gives_way[grid_get(survey->sim->grid, PLANE_BLOCK, cell)];
}

static size_t index_of(const Survey *survey, Int3 cell) {
    Int3 last = survey->cells.max;
    return ((size_t)cell.y * (size_t)(last.z + 1) + (size_t)cell.z) * (size_t)(last.x + 1) +
           (size_t)cell.x;
}

typedef VEC(Int3) CellList;

static void try_cell(const Survey *survey, Craft *craft, Int3 cell, CellList *waiting) {
    if (!cells_contain(survey->cells, cell) || craft->seen[index_of(survey, cell)])
        return;
    Cells taken = {cell, int3_add(cell, int3_sub(craft->size, int3(1, 1, 1)))};
    bool fits = true;
    BOX_EACH (each, taken)
        fits = fits && !is_rock(survey, each);
    craft->seen[index_of(survey, cell)] = fits ? REACHED : BLOCKED;
    if (fits)
        VEC_PUSH(waiting, cell);
}

static double distance_from(const Craft *craft, Int3 first, Vec3 position) {
    return vec3_distance(
        vec3_add(vec3_of(first), vec3(craft->size.x / 2.0, 0, craft->size.z / 2.0)), position);
}

// From the nearest place to the start that it fits in. Returns false if there is none.
static bool explore(const Survey *survey, Craft *craft, Vec3 start) {
    craft->seen = memory_zeroed((size_t)cells_volume(survey->cells), sizeof *craft->seen);
    CellList waiting = {0};
    for (int32_t far = 0; far <= BERTH_REACH && !waiting.count; far++) {
        Cells near = cells_around(vec3_cell(start), far);
        BOX_EACH (cell, near)
            try_cell(survey, craft, cell, &waiting);
    }
    bool starts = waiting.count > 0;
    while (waiting.count) {
        Int3 cell = waiting.items[--waiting.count];
        for (Face face = 0; face < FACE_COUNT; face++)
            try_cell(survey, craft, int3_step(cell, face), &waiting);
    }
    VEC_FREE(&waiting);
    return starts;
}

static bool gets_within(const Survey *survey, const Craft *craft, EntityRef entity, double radius) {
    Vec3 position = place_of(survey->sim->entities, entity)->position;
    Cells near =
        cells_overlap(cells_around(vec3_cell(position), (int32_t)radius + 2), survey->cells);
    BOX_EACH (cell, near)
        if (craft->seen[index_of(survey, cell)] == REACHED &&
            distance_from(craft, cell, position) <= MAX(radius, 1))
            return true;
    return false;
}

static bool is_wanted_by_any(Sim *sim, EntityRef entity) {
    bool wanted = false;
    for (Cursor each = entities_with(sim->entities, &quest_fields); cursor_next(&each);)
        wanted |= mission_wants(quest_of(sim->entities, each.entity), sim, entity);
    return wanted;
}

// A lost craft comes back at a checkpoint, so the large one must get there. For the rest, any will
// do.
static void check_reach(Survey *survey, EntityRef entity) {
    const Entities *entities = survey->sim->entities;
    const Quest *quest = quest_of(entities, entity);
    const Checkpoint *checkpoint = checkpoint_of(entities, entity);
    double radius = quest && (quest->kind == QUEST_REACH || quest->kind == QUEST_BRING)
                        ? quest->radius
                    : item_of(entities, entity)             ? survey->small.reach
                    : is_wanted_by_any(survey->sim, entity) ? SHOT_REACH
                                                            : 0;
    if (checkpoint && !gets_within(survey, &survey->large, entity, checkpoint->radius))
        mission_add_flaw(survey->sim, survey->flaws, FLAW_UNREACHABLE, entity,
                         "cannot be reached by the large craft");
    else if (radius > 0 && !gets_within(survey, &survey->small, entity, radius))
        mission_add_flaw(survey->sim, survey->flaws, FLAW_UNREACHABLE, entity,
                         "cannot be reached by any craft");
    else if ((walker_of(entities, entity) || line_point_of(entities, entity) || checkpoint) &&
             is_rock(survey, sim_cell(survey->sim, entity)))
        mission_add_flaw(survey->sim, survey->flaws, FLAW_UNREACHABLE, entity,
                         "is inside the rock");
}

static void check_water(Survey *survey, EntityRef start) {
    Sim *sim = survey->sim;
    Vec3 position = place_of(sim->entities, start)->position;
    survey->gives_way = NEW_ARRAY(bool, names_count(&sim->grid->blocks));
    note_gates(survey);
    note_fleet(survey);
    bool starts = survey->large.size.x && explore(survey, &survey->large, position) &&
                  explore(survey, &survey->small, position);
    if (!starts && survey->large.size.x)
        mission_add_flaw(survey->sim, survey->flaws, FLAW_NO_SPAWN, start,
                         "has no room for a craft");
    for (Cursor each = entities_with(sim->entities, &place_fields); cursor_next(&each);)
        if (starts && each.entity.slot->space_handle)
            check_reach(survey, each.entity);
    free(survey->gives_way);
    free(survey->large.seen);
    free(survey->small.seen);
}

static EntityRef first_spawn_point(Sim *sim) {
    EntityRef first = {0};
    for (Cursor each = entities_with(sim->entities, &place_fields); cursor_next(&each);)
        if (!first.slot && map_is_spawn_point(sim->content, each.entity.slot->archetype))
            first = each.entity;
    return first;
}

void caves_check_map(Sim *sim, Int3 size, Flaws *flaws) {
    Survey survey = {sim, {.max = int3_sub(size, int3(1, 1, 1))}, .flaws = flaws};
    EntityRef start = sim->kind->submerged ? first_spawn_point(sim) : (EntityRef){0};
    if (start.slot && cells_volume(survey.cells) <= SEARCHED_CELL_LIMIT)
        check_water(&survey, start);
}
