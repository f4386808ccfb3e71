#include "client/mission/course.h"

#include "world/collide.h"

#define REST_SECONDS 1.0
#define CELL_LIMIT 16e6
// In blocks: how far a goal may have moved for the way to it to hold, and how far into rock it may
// seem to lie.
#define GOAL_DRIFT 8.0
#define GOAL_DEPTH 1.5
enum {
    CELLS_PER_FRAME = 4000,
    SEARCH_RANGE = 200,
    END_REACH = 3,
    STRIDE = 6,
    BLOCKED = UINT16_MAX
};

static void end_search(Course *course) {
    free(course->steps);
    course->steps = NULL;
    course->queue.count = course->next = 0;
    course->rest = REST_SECONDS;
}

void course_free(Course *course) {
    end_search(course);
    VEC_FREE(&course->queue);
    VEC_FREE(&course->route);
}

// NULL outside the search.
static uint16_t *steps_at(const Course *course, Int3 cell) {
    if (!cells_contain(course->cells, cell))
        return NULL;
    Int3 at = int3_sub(cell, course->cells.min),
         last = int3_sub(course->cells.max, course->cells.min);
    return &course->steps[(at.y * (last.z + 1) + at.z) * (last.x + 1) + at.x];
}

// A craft is placed by the first of the cells that it takes up.
static Vec3 middle_of(const Course *course, Int3 first) {
    double half = course->width / 2.0;
    return vec3_add(vec3_of(first), vec3(half, half, half));
}

static void visit(Course *course, const Grid *grid, Int3 cell, uint16_t steps) {
    uint16_t *own = steps_at(course, cell);
    if (!own || *own)
        return;
    int32_t more = course->width - 1;
    Cells taken = {cell, int3_add(cell, int3(more, more, more))};
    *own = steps;
    BOX_EACH (each, taken)
        if (grid_solid(grid, each))
            *own = BLOCKED;
    if (*own != BLOCKED)
        VEC_PUSH(&course->queue, cell);
}

static void begin_search(Course *course, const Grid *grid, Vec3 goal, int32_t width) {
    end_search(course);
    course->sought = goal;
    course->width = width;
    course->cells = cells_overlap(grid->bounds, cells_around(vec3_cell(goal), SEARCH_RANGE));
    if (grid->land || cells_empty(course->cells) || cells_volume(course->cells) > CELL_LIMIT)
        return;
    course->steps = NEW_ARRAY(uint16_t, (size_t)cells_volume(course->cells));
    for (int32_t far = 0; far <= END_REACH && !course->queue.count; far++) {
        Cells near = cells_around(vec3_cell(goal), far);
        BOX_EACH (cell, near)
            visit(course, grid, cell, 1);
    }
}

// Of the ways that are as short, it takes the one that heads most nearly for the goal.
static void trace_route(Course *course, Int3 cell) {
    course->route.count = 0;
    course->goal = course->sought;
    for (uint16_t steps = *steps_at(course, cell); steps; steps--) {
        VEC_PUSH(&course->route, middle_of(course, cell));
        Int3 here = cell;
        double least = INFINITY;
        for (Face face = 0; face < FACE_COUNT; face++) {
            Int3 next = int3_step(here, face);
            const uint16_t *other = steps_at(course, next);
            double distance = vec3_distance(middle_of(course, next), course->goal);
            if (other && *other == steps - 1 && distance < least) {
                least = distance;
                cell = next;
            }
        }
    }
}

static bool has_come_to(const Course *course, Vec3 from, Int3 *start) {
    Cells near = {
        int3_sub(vec3_cell(from), int3(course->width - 1, course->width - 1, course->width - 1)),
        vec3_cell(from)};
    BOX_EACH (cell, near) {
        const uint16_t *steps = steps_at(course, cell);
        *start = cell;
        if (steps && *steps && *steps != BLOCKED)
            return true;
    }
    return false;
}

void course_advance(Course *course, const Grid *grid, Passing passing, double seconds) {
    course->rest -= seconds;
    if (vec3_distance(passing.goal, course->sought) > GOAL_DRIFT ||
        (!course->steps && course->rest <= 0))
        begin_search(course, grid, passing.goal, (int32_t)CLAMP(ceil(passing.width), 1, 4));
    if (!course->steps)
        return;
    for (int done = 0; done < CELLS_PER_FRAME && course->next < course->queue.count; done++) {
        Int3 cell = course->queue.items[course->next++];
        uint16_t steps = *steps_at(course, cell) + 1;
        for (Face face = 0; face < FACE_COUNT; face++)
            visit(course, grid, int3_step(cell, face), steps);
    }
    Int3 start;
    if (has_come_to(course, passing.from, &start)) {
        trace_route(course, start);
        end_search(course);
    } else if (course->next == course->queue.count && course->width > 1) {
        // A mini-sub may get there.
        begin_search(course, grid, passing.goal, 1);
    } else if (course->next == course->queue.count) {
        course->route.count = 0;
        end_search(course);
    }
}

static bool is_in_sight(const Grid *grid, Vec3 from, Vec3 to, double spare) {
    double distance = vec3_distance(from, to);
    return distance <= spare ||
           !collide_ray(grid, from, vec3_scale(vec3_sub(to, from), 1 / distance), distance - spare,
                        &(RayHit){0});
}

static size_t nearest_point(const Course *course, Vec3 from) {
    const Vec3 *points = course->route.items;
    size_t nearest = 0;
    for (size_t i = 1; i < course->route.count; i++)
        if (vec3_distance(points[i], from) < vec3_distance(points[nearest], from))
            nearest = i;
    return nearest;
}

// A few steps at a time, since a diagonal is shorter than the stairs that make it.
static double length_from(const Course *course, size_t first, Vec3 goal) {
    Vec3 last = course->route.items[first];
    double length = 0;
    for (size_t i = first + STRIDE; i < course->route.count; i += STRIDE) {
        length += vec3_distance(last, course->route.items[i]);
        last = course->route.items[i];
    }
    return length + vec3_distance(last, goal);
}

// It stops where the way first goes out of sight, since a later part may show through a crack.
Bearing course_bearing(const Course *course, const Grid *grid, Passing passing) {
    if (!course->route.count || vec3_distance(passing.goal, course->goal) > GOAL_DRIFT ||
        is_in_sight(grid, passing.from, passing.goal, GOAL_DEPTH))
        return (Bearing){passing.goal, 0};
    size_t at = nearest_point(course, passing.from);
    while (at + 1 < course->route.count &&
           is_in_sight(grid, passing.from, course->route.items[at + 1], 0))
        at++;
    return (Bearing){course->route.items[at], length_from(course, at, passing.goal)};
}
