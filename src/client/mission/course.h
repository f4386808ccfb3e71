// client/mission/course.h: the way through open water to a goal, so that its mark does not lead
// into rock. The search is spread over frames, and repeats, since gates open and goals move.
#pragma once
#include "world/grid.h"

// All zeros is ready for use.
typedef struct {
    VEC(Vec3) route; // the last that was found: from the craft to the goal, a block apart
    Vec3 goal;       // of that
    double rest;     // seconds until the next search

    // The search, which spreads from its goal.
    Vec3 sought;
    int32_t width; // in cells, of the gaps that it goes through
    Cells cells;
    uint16_t *steps; // by cell: 0 if it is unseen, or else how far it is; NULL between searches
    VEC(Int3) queue;
    size_t next;
} Course;

typedef struct {
    Vec3 from, goal; // `from` is the craft's middle
    double width;    // of the craft
} Passing;

typedef struct {
    Vec3 position;
    double beyond; // how far the goal is from there, along the way
} Bearing;

void course_free(Course *course);
void course_advance(Course *course, const Grid *grid, Passing passing, double seconds);
// The furthest point of the way that is in sight. It is the goal itself if no way is known.
Bearing course_bearing(const Course *course, const Grid *grid, Passing passing);
