#include "rules/hunters/hunters.h"

#include "rules/health/guards.h"
#include "rules/hunters/broods.h"
#include "rules/hunters/ordnance.h"
#include "rules/lines/lines.h"
#include "rules/minds/minds.h"

// In blocks: how near a point of its route is near enough, and how far a warning is told.
#define AT_POINT 2.0
#define WARNING_RANGE 48.0

DEFINE_FIELDS(Patrol, patrol, PATROL_FIELDS, .leg = 0);
DEFINE_FIELDS(Boss, boss, BOSS_FIELDS, .phases = 3);
DEFINE_FIELDS(Searchlight, searchlight, SEARCHLIGHT_FIELDS, .length = 16, .cone = 20,
              .color = {{255, 240, 190}});
DEFINE_FIELDS(Menace, menace, MENACE_FIELDS, .entity = 0);

static size_t nearest_point(const MapLine *line, Vec3 position) {
    size_t nearest = 0;
    for (size_t i = 1; i < line->count; i++)
        if (vec3_distance(line->points[i].position, position) <
            vec3_distance(line->points[nearest].position, position))
            nearest = i;
    return nearest;
}

// It joins its route at the nearest point, and passes over one that it finds no way to.
static void follow_route(Sim *sim, EntityRef entity) {
    const Patrol *patrol = patrol_of(sim->entities, entity);
    const Steer *steer = steer_of(sim->entities, entity);
    const Course *course = course_of(sim->entities, entity);
    const Mind *mind = mind_of(sim->entities, entity);
    if (!patrol->route.bytes[0] || !mind || mind->dozing || !steer || !course ||
        course->mode != STEER_GO)
        return;
    Vec3 position = place_of(sim->entities, entity)->position;
    if (patrol->leg && !course->arrived && vec3_distance(position, steer->spot) > AT_POINT &&
        !(course->stuck && vec3_distance(position, course->goal) < AT_POINT))
        return;
    MapLine line;
    lines_find(sim, slice_of(patrol->route.bytes), &line);
    if (!line.count)
        return;
    size_t next = patrol->leg ? (size_t)patrol->leg % line.count : nearest_point(&line, position);
    patrol_edit(sim->entities, entity)->leg = (int32_t)next + 1;
    Steer *onward = steer_edit(sim->entities, entity);
    onward->spot = line.points[next].position;
    onward->slack = vec3_distance(position, onward->spot);
    *course_edit(sim->entities, entity) = (Course){.mode = STEER_GO, .goal = position};
}

static void step(Sim *sim) {
    for (Cursor each = entities_with(sim->entities, &patrol_fields); cursor_next(&each);)
        if ((sim->state.tick + each.entity.id) % TICKS_PER_THOUGHT == 0)
            follow_route(sim, each.entity);
    broods_step(sim);
    ordnance_step(sim);
}

static bool has_route(const Sim *sim, EntityRef entity, EntityRef actor) {
    (void)actor;
    const Patrol *patrol = patrol_of(sim->entities, entity);
    return patrol && patrol->route.bytes[0];
}

static void warn(Sim *sim, EntityRef entity, EntityRef actor) {
    (void)actor;
    sim_tell(
        sim,
        (Audience){.position = place_of(sim->entities, entity)->position, .range = WARNING_RANGE},
        &menace_fields, &(Menace){entity.id});
}

const Family hunters_family = {
    .components = (const FieldTable *const[]){&patrol_fields, &boss_fields, &searchlight_fields,
                                              &guard_fields, &launcher_fields, &warhead_fields,
                                              &brood_fields, &minion_fields, &segment_fields, NULL},
    .news = (const FieldTable *const[]){&menace_fields, NULL},
    .conditions = (const ConditionType[]){{"has_route", has_route, true}, {0}},
    .actions =
        (const ActionType[]){
            {"warn", warn}, {"fire", ordnance_fire}, {"burst", ordnance_burst}, {0}},
    .queries = (const QueryType[]){{"leads", KIND_TAG, broods_leads}, {0}},
    .operations = (const OperationType[]){{"summon", KIND_ARCHETYPE, broods_summon},
                                          {"dismiss", KIND_TAG, broods_dismiss},
                                          {0}},
    .step = step,
};
