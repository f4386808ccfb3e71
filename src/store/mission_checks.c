#include "store/mission_checks.h"

#include "rules/hunters/hunters.h"
#include "rules/items/items.h"
#include "rules/lines/lines.h"
#include "rules/missions/quests.h"
#include "rules/vehicles/vehicles.h"
#include "sim/machine.h"

#include <stdio.h>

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

static void add_flaw(Survey *survey, FlawKind kind, EntityRef entity, const char *trouble) {
    const Quest *quest = quest_of(survey->sim->entities, entity);
    Flaw flaw = {.kind = kind, .cell = sim_cell(survey->sim, entity)};
    snprintf(flaw.text, sizeof flaw.text, "%.48s%s %.60s",
             quest && quest->text.bytes[0] ? quest->text.bytes : sim_title(survey->sim, entity),
             quest && quest->text.bytes[0] ? ":" : "", trouble);
    VEC_PUSH(survey->flaws, flaw);
}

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

static bool is_wanted(const Quest *quest, const Sim *sim, EntityRef entity) {
    return quest->kind != QUEST_REACH && quest->kind != QUEST_TOLD &&
           machine_has_tag(sim, entity, quest->tag);
}

static bool is_wanted_by_any(Sim *sim, EntityRef entity) {
    bool wanted = false;
    for (Cursor each = entities_with(sim->entities, &quest_fields); cursor_next(&each);)
        wanted |= is_wanted(quest_of(sim->entities, each.entity), sim, entity);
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
        add_flaw(survey, FLAW_UNREACHABLE, entity, "cannot be reached by the large craft");
    else if (radius > 0 && !gets_within(survey, &survey->small, entity, radius))
        add_flaw(survey, FLAW_UNREACHABLE, entity, "cannot be reached by any craft");
    else if ((walker_of(entities, entity) || line_point_of(entities, entity) || checkpoint) &&
             is_rock(survey, sim_cell(survey->sim, entity)))
        add_flaw(survey, FLAW_UNREACHABLE, entity, "is inside the rock");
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
        add_flaw(survey, FLAW_NO_SPAWN, start, "has no room for a craft");
    for (Cursor each = entities_with(sim->entities, &place_fields); cursor_next(&each);)
        if (starts && each.entity.slot->space_handle)
            check_reach(survey, each.entity);
    free(survey->gives_way);
    free(survey->large.seen);
    free(survey->small.seen);
}

// Players bring their bodies and their craft with them.
static bool comes_with_players(const Sim *sim, NameId tag) {
    const Content *content = sim->content;
    for (NameId id = 1; id < names_count(&content->names[KIND_ARCHETYPE]); id++)
        if ((id == sim->kind->player || archetype_component(content, id, &vehicle_fields)) &&
            archetype_has_tag(&content->archetypes[id], tag))
            return true;
    return false;
}

static void check_goal(Survey *survey, EntityRef goal) {
    Sim *sim = survey->sim;
    const Quest *quest = quest_of(sim->entities, goal);
    if (quest->kind == QUEST_REACH || quest->kind == QUEST_TOLD ||
        comes_with_players(sim, quest->tag))
        return;
    int32_t count = 0, needed = quest->kind == QUEST_CLEAR ? 1 : quest->count;
    for (Cursor each = entities_with(sim->entities, &place_fields); cursor_next(&each);)
        count += is_wanted(quest, sim, each.entity);
    char trouble[128];
    const char *tag = content_name(sim->content, KIND_TAG, quest->tag);
    if (count)
        snprintf(trouble, sizeof trouble, "needs %d tagged %.30s, of %d", needed, tag, count);
    else
        snprintf(trouble, sizeof trouble, "nothing is tagged \"%.30s\"", tag);
    if (count < needed)
        add_flaw(survey, FLAW_GOAL, goal, trouble);
}

static void check_route(Survey *survey, EntityRef follower) {
    const Patrol *patrol = patrol_of(survey->sim->entities, follower);
    if (!patrol || !patrol->route.bytes[0])
        return;
    const char *route = patrol->route.bytes;
    MapLine line;
    lines_find(survey->sim, slice_of(route), &line);
    char trouble[128];
    snprintf(trouble, sizeof trouble, "follows \"%.30s\", which is no line", route);
    if (!line.count)
        add_flaw(survey, FLAW_GOAL, follower, trouble);
}

static EntityRef first_spawn_point(Sim *sim) {
    EntityRef first = {0};
    for (Cursor each = entities_with(sim->entities, &place_fields); cursor_next(&each);)
        if (!first.slot && map_is_spawn_point(sim->content, each.entity.slot->archetype))
            first = each.entity;
    return first;
}

void mission_check_map(Sim *sim, Int3 size, Flaws *flaws) {
    Survey survey = {sim, {.max = int3_sub(size, int3(1, 1, 1))}, .flaws = flaws};
    for (Cursor each = entities_with(sim->entities, &quest_fields); cursor_next(&each);)
        check_goal(&survey, each.entity);
    for (Cursor each = entities_with(sim->entities, &patrol_fields); cursor_next(&each);)
        check_route(&survey, each.entity);
    EntityRef start = sim->kind->submerged ? first_spawn_point(sim) : (EntityRef){0};
    if (start.slot && cells_volume(survey.cells) <= SEARCHED_CELL_LIMIT)
        check_water(&survey, start);
}
