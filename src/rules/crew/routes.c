#include "rules/crew/routes.h"

#include "rules/crew/doorways.h"
#include "rules/crew/hazards.h"
#include "rules/crew/mind.h"
#include "rules/hands/hands.h"
#include "sim/players.h"

// In blocks: how near a corner they come, and how far ahead they mind their line, doors and people.
#define CORNER_REACHED 0.14
#define LINE_LEAD 0.7
#define DOOR_NOTICE 1.0
#define PEOPLE_NOTICE 0.9
// Degrees a tick.
#define TURN 18.0
enum {
    LONGEST_CUT = 10, // cells
    SQUEEZE_TICKS = 6,
    BLOCKED_TICKS = 50,
    CORNER_BITS = 16,
    CORNER_BIAS = 1 << (CORNER_BITS - 1),
};

static uint64_t pack_corner(Int3 origin, Int3 cell) {
    uint64_t packed = 0;
    for (Axis axis = 0; axis < AXIS_COUNT; axis++)
        packed |= (uint64_t)(uint16_t)(cell.on[axis] - origin.on[axis] + CORNER_BIAS)
                  << CORNER_BITS * axis;
    return packed;
}

static Vec3 next_corner(const Route *route) {
    uint64_t packed = route->corners.items[route->corners.count - 1];
    Int3 cell = route->origin;
    for (Axis axis = 0; axis < AXIS_COUNT; axis++)
        cell.on[axis] += (uint16_t)(packed >> CORNER_BITS * axis) - CORNER_BIAS;
    return cell_foot(cell);
}

// Whether all that a body would brush between the two is open floor.
static bool can_cut(Ways *ways, Int3 from, Int3 to) {
    Vec3 start = cell_foot(from), end = cell_foot(to);
    double length = vec3_distance(start, end),
           half = ways->sim->kind->person_size.x / 2 + CORNER_REACHED;
    for (int32_t i = 0, count = floor_to_int(3 * length) + 1; i <= count; i++) {
        Cells under = box_cells(
            box_standing(vec3_mix(start, end, (double)i / count), vec3(2 * half, 0, 2 * half)));
        BOX_EACH (cell, under)
            if (ways_steps(ways, cell) < 0 || !ways_is_open_floor(ways, cell))
                return false;
    }
    return true;
}

// The path runs from the end back to the start.
static size_t corner_after(Ways *ways, size_t from) {
    const Int3 *path = ways->path.items;
    size_t to = from - 1;
    if (path[to].y != path[from].y)
        return to;
    Int3 step = int3_sub(path[to], path[from]);
    while (to && int3_equal(int3_sub(path[to - 1], path[to]), step))
        to--;
    for (size_t cut = 0; to && cut < LONGEST_CUT && path[to - 1].y == path[from].y &&
                         can_cut(ways, path[from], path[to - 1]);
         cut++)
        to--;
    return to;
}

void routes_plan(Sim *sim, Ways *ways, Int3 cell, Vec3 goal, bool hurry) {
    ways_trace(ways, cell);
    size_t at = ways->path.count - 1, count = 0;
    Int3 origin = ways->path.items[at], corners[NAME_LIST_LIMIT];
    uint16_t tile = floors_tile(&ways->floors, sim, origin);
    // In a tight place they line up first.
    if (!at ||
        (!(tile & TILE_BLOCKED) && (tile || !ways_is_open_floor(ways, ways->path.items[at - 1]))))
        corners[count++] = origin;
    while (at && count < COUNT_OF(corners)) {
        at = corner_after(ways, at);
        corners[count++] = ways->path.items[at];
    }
    const Route *before = route_of(sim->entities, ways->who.person);
    Route route = {
        origin, {count, {0}},    cell_foot(origin),    goal,
        hurry,  ways->who.brave, .nearest = WAY_LIMIT, .door = before ? before->door : 0};
    for (size_t i = 0; i < count; i++)
        route.corners.items[count - 1 - i] = pack_corner(origin, corners[i]);
    *route_add(sim->entities, ways->who.person) = route;
}

static void set_squeezing(Sim *sim, EntityRef person, bool squeezes) {
    const Walker *walker = walker_of(sim->entities, person);
    if (walker && walker->squeezes != squeezes)
        walker_edit(sim->entities, person)->squeezes = squeezes;
}

void routes_stop(Sim *sim, EntityRef person) {
    route_drop(sim->entities, person);
    set_squeezing(sim, person, false);
}

void routes_face(Sim *sim, EntityRef person, Vec3 point) {
    const Place *place = place_of(sim->entities, person);
    Vec3 way = vec3_sub(point, sim_eye_over(sim, place->position));
    submit_walk(sim, (Walk){person.id, .yaw = direction_yaw(way), .pitch = direction_pitch(way)},
                NULL, &(Error){""});
}

// They go the way of `heading`, whose length is their effort, while they turn to face it.
static void stride(Sim *sim, EntityRef person, Vec3 heading, bool hurry, bool sinks) {
    double yaw = place_of(sim->entities, person)->yaw;
    if (heading.x != 0 || heading.z != 0) {
        double off = yaw_normal(direction_yaw(heading) - yaw + 180) - 180;
        yaw = yaw_normal(yaw + CLAMP(off, -TURN, TURN));
    }
    Vec3 ahead = yaw_direction(yaw);
    double forward = vec3_dot(heading, ahead),
           right = vec3_dot(heading, vec3(-ahead.z, 0, ahead.x));
    submit_walk(
        sim, (Walk){person.id, CLAMP(forward, -1, 1), CLAMP(right, -1, 1), hurry, yaw, 0, -sinks},
        NULL, &(Error){""});
}

typedef struct {
    EntityId door; // the nearest solid one
    double door_distance;
    bool crowded; // someone is ahead
    bool touching;
} Outlook;

static Outlook look_ahead(const Sim *sim, EntityRef person, Vec3 heading, double length) {
    Box own = sim_body_box(sim, person);
    Vec3 middle = box_middle(own), half = vec3_scale(sim->kind->person_size, 0.45);
    Outlook outlook = {.door_distance = MIN(length + 0.05, DOOR_NOTICE)};
    SpaceSearch search = space_near(&sim->space, box_grow(own, DOOR_NOTICE));
    for (const Occupant *other; (other = space_next(&search));) {
        if (!other->solid || other->id == person.id)
            continue;
        double distance = collide_ray_box(
            (Box){vec3_sub(other->box.min, half), vec3_add(other->box.max, half)}, middle, heading);
        if (other->walker) {
            outlook.crowded |= distance < MIN(length, PEOPLE_NOTICE);
            outlook.touching |= box_meets(box_grow(own, 0.1), other->box);
        } else if ((distance < outlook.door_distance ||
                    (distance == outlook.door_distance && other->id < outlook.door)) &&
                   vec3_dot(vec3_sub(box_middle(other->box), middle), heading) > 0 &&
                   leaves_of(sim->entities, sim_find(sim, other->id))) {
            outlook.door = other->id;
            outlook.door_distance = distance;
        }
    }
    return outlook;
}

// Returns false if there is no way through it.
static bool open_door(Sim *sim, EntityRef person, EntityRef door, Vec3 heading, Route *route) {
    if (leaves_of(sim->entities, door)->open)
        return true;
    Vec3 position = place_of(sim->entities, door)->position;
    bool bad_beyond =
        hazards_in(sim, person, floors_cell(vec3_add(position, vec3_scale(heading, 0.9))));
    const Rule *rule = doorways_opener(sim, person, door);
    if (bad_beyond && !route->brave)
        return false;
    const CardReader *reader = reader_of(sim->entities, door);
    if (rule && mind_act(sim, person, door, rule) &&
        (bad_beyond || route->brave || (reader && reader->all.count + reader->any.count)))
        route->door = door.id;
    return true;
}

static void shut_door(Sim *sim, EntityRef person, Vec3 heading, Route *route) {
    EntityRef door = sim_find(sim, route->door);
    const Leaves *leaves = leaves_of(sim->entities, door);
    Vec3 way = leaves ? vec3_sub(place_of(sim->entities, door)->position,
                                 place_of(sim->entities, person)->position)
                      : heading;
    double distance = sqrt(vec3_dot(way, way));
    const Rule *rule = leaves && leaves->open && distance > 0.8 && vec3_dot(way, heading) < 0.3
                           ? doorways_offer(sim, person, door, sim->crew->use)
                           : NULL;
    if (!leaves || distance > sim->kind->reach + 0.5 ||
        (rule && rule->task.work == 0 && mind_act(sim, person, door, rule)))
        route->door = 0;
}

static void climb(Sim *sim, EntityRef person, bool up) {
    const Place *place = place_of(sim->entities, person);
    EntityRef ladder = doorways_ladder(sim, floors_cell(place->position));
    submit_walk(sim, (Walk){person.id, .yaw = place->yaw, .pitch = up ? 30 : -45}, NULL,
                &(Error){""});
    const Rule *rule = ladder.slot ? doorways_offer(sim, person, ladder, sim->crew->use) : NULL;
    if (rule)
        mind_act(sim, person, ladder, rule);
}

// They make for a point a little way along the line between two corners, and so come back to it.
static Vec3 heading_of(const Route *route, Vec3 way, double length) {
    Vec3 line = vec3_sub(next_corner(route), route->behind);
    line.y = way.y = 0;
    double span = sqrt(vec3_dot(line, line)),
           left = span > 0 ? vec3_dot(way, line) / span - LINE_LEAD : 0;
    if (left <= 0)
        return vec3_scale(way, 1 / length);
    way = vec3_sub(way, vec3_scale(line, left / span));
    return vec3_scale(way, 1 / sqrt(vec3_dot(way, way)));
}

static void walk_on(Sim *sim, EntityRef person, Vec3 way, double length, Route *route) {
    Vec3 heading = heading_of(route, way, length);
    Outlook outlook = look_ahead(sim, person, heading, length);
    if (route->door)
        shut_door(sim, person, heading, route);
    route->blocked |=
        outlook.door && !open_door(sim, person, sim_find(sim, outlook.door), heading, route);
    const Walker *walker = walker_of(sim->entities, person);
    bool squeezes =
        outlook.touching && (route->stalled >= SQUEEZE_TICKS || (walker && walker->squeezes));
    set_squeezing(sim, person, squeezes);
    // They keep to the right of whoever they meet.
    if (outlook.crowded && !squeezes && !outlook.door && route->stalled < SQUEEZE_TICKS)
        heading =
            vec3_add(vec3_scale(heading, 0.75), vec3_scale(vec3(-heading.z, 0, heading.x), 0.66));
    bool waits = work_of(sim->entities, person) || (outlook.door && outlook.door_distance < 0.25);
    double effort = waits ? 0 : MIN(0.35 + length / (route->hurry ? 1.2 : 0.5), 1);
    stride(sim, person, vec3_scale(heading, effort), route->hurry, way.y < -0.1);
}

// Returns false at the end.
static bool go_on(Sim *sim, EntityRef person, Route *route) {
    if (!route->corners.count) {
        const Motion *motion = motion_of(sim->entities, person);
        bool sliding = motion && (motion->velocity.x != 0 || motion->velocity.z != 0);
        stride(sim, person, vec3(0, 0, 0), false, false);
        return sliding && route->stalled++ < SQUEEZE_TICKS;
    }
    Vec3 way = vec3_sub(next_corner(route), place_of(sim->entities, person)->position);
    double length = sqrt(way.x * way.x + way.z * way.z);
    bool climbs = fabs(way.y) > 1.5 && !sim->state.weightless,
         working = work_of(sim->entities, person) != NULL;
    if (length < CORNER_REACHED && !climbs) {
        route->behind = next_corner(route);
        route->corners.items[--route->corners.count] = 0;
        route->nearest = WAY_LIMIT;
        route->stalled = 0;
        return go_on(sim, person, route);
    }
    route->stalled = length < route->nearest - 0.03 ? 0 : route->stalled + !working;
    route->nearest = route->stalled ? route->nearest : length;
    route->blocked |= route->stalled > BLOCKED_TICKS;
    if (length >= CORNER_REACHED)
        walk_on(sim, person, way, length, route);
    else if (!working)
        climb(sim, person, way.y > 0);
    return true;
}

void routes_follow(Sim *sim, EntityRef person) {
    Route route = *route_of(sim->entities, person);
    if (route.blocked)
        return;
    if (go_on(sim, person, &route))
        *route_add(sim->entities, person) = route;
    else
        routes_stop(sim, person);
}
