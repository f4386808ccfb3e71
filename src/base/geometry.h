// base/geometry.h: cells, points, boxes and headings. Y is up, X east and Z south.
#pragma once
#include "base/table.h"

#include <math.h>

// No block or entity lies further from the origin, which leaves room to add to any coordinate.
#define COORDINATE_LIMIT 2000000000
#define RADIANS_PER_DEGREE 0.017453292519943295

typedef enum { AXIS_X, AXIS_Y, AXIS_Z, AXIS_COUNT } Axis;

// Twice the axis, plus one for the side towards which it grows.
typedef enum {
    FACE_WEST,
    FACE_EAST,
    FACE_BOTTOM,
    FACE_TOP,
    FACE_NORTH,
    FACE_SOUTH,
    FACE_COUNT
} Face;

typedef union {
    struct {
        int32_t x, y, z;
    };
    int32_t on[AXIS_COUNT];
} Int3;

typedef union {
    struct {
        double x, y, z;
    };
    double on[AXIS_COUNT];
} Vec3;

// Both corners are included.
typedef struct {
    Int3 min, max;
} Cells;

typedef struct {
    Vec3 min, max;
} Box;

// Visits each cell with X changing fastest and Y slowest.
// NOLINTBEGIN(bugprone-macro-parentheses): `cell` is a name being declared.
#define BOX_EACH(cell, cells) \
    for (Int3 cell = cells_first(cells); cell.y <= (cells).max.y; cell = cells_next(cells, cell))
// NOLINTEND(bugprone-macro-parentheses)

static inline Int3 int3(int32_t x, int32_t y, int32_t z) {
    return (Int3){{x, y, z}};
}

static inline Int3 int3_add(Int3 a, Int3 b) {
    return int3(a.x + b.x, a.y + b.y, a.z + b.z);
}

static inline Int3 int3_sub(Int3 a, Int3 b) {
    return int3(a.x - b.x, a.y - b.y, a.z - b.z);
}

static inline Int3 int3_min(Int3 a, Int3 b) {
    return int3(MIN(a.x, b.x), MIN(a.y, b.y), MIN(a.z, b.z));
}

static inline Int3 int3_max(Int3 a, Int3 b) {
    return int3(MAX(a.x, b.x), MAX(a.y, b.y), MAX(a.z, b.z));
}

// Divides by a power of two, rounding down.
static inline Int3 int3_shift(Int3 a, int bits) {
    return int3(a.x >> bits, a.y >> bits, a.z >> bits);
}

static inline bool int3_equal(Int3 a, Int3 b) {
    return a.x == b.x && a.y == b.y && a.z == b.z;
}

static inline Key int3_key(Int3 a) {
    return (Key){(uint64_t)(uint32_t)a.x << 32 | (uint32_t)a.z, (uint32_t)a.y};
}

static inline Int3 int3_from_key(Key key) {
    return int3((int32_t)(key.low >> 32), (int32_t)key.high, (int32_t)key.low);
}

static inline Axis face_axis(Face face) {
    return (Axis)(face / 2);
}

static inline int face_sign(Face face) {
    return face % 2 ? 1 : -1;
}

static inline Face face_towards(Axis axis, bool positive) {
    return (Face)(2 * axis + positive);
}

static inline Face face_opposite(Face face) {
    return (Face)(face ^ 1);
}

// The cell on the other side of a face.
static inline Int3 int3_step(Int3 cell, Face face) {
    cell.on[face_axis(face)] += face_sign(face);
    return cell;
}

static inline Vec3 vec3(double x, double y, double z) {
    return (Vec3){{x, y, z}};
}

static inline Vec3 vec3_of(Int3 a) {
    return vec3(a.x, a.y, a.z);
}

static inline Vec3 vec3_add(Vec3 a, Vec3 b) {
    return vec3(a.x + b.x, a.y + b.y, a.z + b.z);
}

static inline Vec3 vec3_sub(Vec3 a, Vec3 b) {
    return vec3(a.x - b.x, a.y - b.y, a.z - b.z);
}

static inline Vec3 vec3_scale(Vec3 a, double factor) {
    return vec3(a.x * factor, a.y * factor, a.z * factor);
}

// To a 1024th, which is enough to show and half as long to send.
static inline Vec3 vec3_coarse(Vec3 v) {
    return vec3(round(v.x * 1024) / 1024, round(v.y * 1024) / 1024, round(v.z * 1024) / 1024);
}

static inline Vec3 vec3_mix(Vec3 from, Vec3 to, double share) {
    return vec3_add(from, vec3_scale(vec3_sub(to, from), share));
}

static inline double vec3_dot(Vec3 a, Vec3 b) {
    return a.x * b.x + a.y * b.y + a.z * b.z;
}

static inline Vec3 vec3_cross(Vec3 a, Vec3 b) {
    return vec3(a.y * b.z - a.z * b.y, a.z * b.x - a.x * b.z, a.x * b.y - a.y * b.x);
}

static inline double vec3_distance(Vec3 a, Vec3 b) {
    Vec3 apart = vec3_sub(a, b);
    return sqrt(vec3_dot(apart, apart));
}

// floor() is a library call on plain x86-64.
static inline int32_t floor_to_int(double value) {
    int32_t whole = (int32_t)value;
    return whole - (value < whole);
}

static inline Int3 vec3_cell(Vec3 a) {
    return int3(floor_to_int(a.x), floor_to_int(a.y), floor_to_int(a.z));
}

// Where something stands in a cell: the middle of its bottom face.
static inline Vec3 cell_foot(Int3 cell) {
    return vec3(cell.x + 0.5, cell.y, cell.z + 0.5);
}

static inline Cells cells_around(Int3 centre, int32_t radius) {
    Int3 reach = int3(radius, radius, radius);
    return (Cells){int3_sub(centre, reach), int3_add(centre, reach)};
}

// Holds no cell, and adds none to a union.
static inline Cells cells_none(void) {
    return (Cells){int3(INT32_MAX, INT32_MAX, INT32_MAX), int3(INT32_MIN, INT32_MIN, INT32_MIN)};
}

static inline bool cells_empty(Cells a) {
    return a.min.x > a.max.x || a.min.y > a.max.y || a.min.z > a.max.z;
}

static inline Cells cells_union(Cells a, Cells b) {
    return (Cells){int3_min(a.min, b.min), int3_max(a.max, b.max)};
}

static inline Cells cells_overlap(Cells a, Cells b) {
    return (Cells){int3_max(a.min, b.min), int3_min(a.max, b.max)};
}

static inline Cells cells_grow(Cells a, int32_t margin) {
    return (Cells){cells_around(a.min, margin).min, cells_around(a.max, margin).max};
}

static inline Cells cells_shift(Cells a, int bits) {
    return (Cells){int3_shift(a.min, bits), int3_shift(a.max, bits)};
}

static inline bool cells_contain(Cells a, Int3 cell) {
    return !cells_empty(cells_overlap(a, (Cells){cell, cell}));
}

// The steps along the axes from a cell to the nearest of these, which must not be far away.
static inline int32_t cells_distance(Cells a, Int3 cell) {
    Int3 apart = int3_sub(int3_min(int3_max(cell, a.min), a.max), cell);
    return abs(apart.x) + abs(apart.y) + abs(apart.z);
}

static inline double cells_volume(Cells a) {
    return ((double)a.max.x - a.min.x + 1) * ((double)a.max.y - a.min.y + 1) *
           ((double)a.max.z - a.min.z + 1);
}

static inline Int3 cells_first(Cells a) {
    return cells_empty(a) ? int3(0, INT32_MAX, 0) : a.min;
}

static inline Int3 cells_next(Cells a, Int3 cell) {
    if (cell.x < a.max.x)
        return int3(cell.x + 1, cell.y, cell.z);
    return cell.z < a.max.z ? int3(a.min.x, cell.y, cell.z + 1)
                            : int3(a.min.x, cell.y + 1, a.min.z);
}

static inline Box box_of_cells(Cells a) {
    return (Box){vec3_of(a.min), vec3_add(vec3_of(a.max), vec3(1, 1, 1))};
}

static inline Cells box_cells(Box a) {
    return (Cells){vec3_cell(a.min), vec3_cell(a.max)};
}

// A box of that size whose underside is centred on `foot`.
static inline Box box_standing(Vec3 foot, Vec3 size) {
    return (Box){vec3(foot.x - size.x / 2, foot.y, foot.z - size.z / 2),
                 vec3(foot.x + size.x / 2, foot.y + size.y, foot.z + size.z / 2)};
}

static inline Vec3 box_middle(Box a) {
    return vec3_mix(a.min, a.max, 0.5);
}

static inline Box box_grow(Box a, double margin) {
    Vec3 reach = vec3(margin, margin, margin);
    return (Box){vec3_sub(a.min, reach), vec3_add(a.max, reach)};
}

static inline Box box_union(Box a, Box b) {
    return (Box){vec3(MIN(a.min.x, b.min.x), MIN(a.min.y, b.min.y), MIN(a.min.z, b.min.z)),
                 vec3(MAX(a.max.x, b.max.x), MAX(a.max.y, b.max.y), MAX(a.max.z, b.max.z))};
}

static inline bool box_equal(Box a, Box b) {
    return vec3_distance(a.min, b.min) == 0 && vec3_distance(a.max, b.max) == 0;
}

// Boxes that only touch count.
static inline bool box_meets(Box a, Box b) {
    return (a.min.x <= b.max.x) & (b.min.x <= a.max.x) & (a.min.y <= b.max.y) &
           (b.min.y <= a.max.y) & (a.min.z <= b.max.z) & (b.min.z <= a.max.z);
}

static inline Vec3 box_nearest(Box box, Vec3 point) {
    for (Axis axis = 0; axis < AXIS_COUNT; axis++)
        point.on[axis] = CLAMP(point.on[axis], box.min.on[axis], box.max.on[axis]);
    return point;
}

static inline double box_distance(Box box, Vec3 point) {
    return vec3_distance(box_nearest(box, point), point);
}

// The side that a yaw points to most nearly.
static inline Face yaw_face(double yaw) {
    static const Face faces[] = {FACE_NORTH, FACE_EAST, FACE_SOUTH, FACE_WEST};
    return faces[floor_to_int(yaw / 90 + 0.5) & 3];
}

static inline Vec3 cell_middle(Int3 cell) {
    return vec3(cell.x + 0.5, cell.y + 0.5, cell.z + 0.5);
}

// By height, then from north to south, then from west to east. It is negative if `a` comes first.
static inline int int3_compare(Int3 a, Int3 b) {
    Axis axis = a.y != b.y ? AXIS_Y : a.z != b.z ? AXIS_Z : AXIS_X;
    return (a.on[axis] > b.on[axis]) - (a.on[axis] < b.on[axis]);
}

// The level unit vector of a yaw in degrees: 0 is north, 90 east. It has the same bits on every
// machine, which the C library's sine and cosine do not promise.
Vec3 yaw_direction(double yaw);
// The unit vector of a yaw and a pitch, which is positive upwards.
Vec3 look_direction(double yaw, double pitch);
// The yaw, from 0 up to 360, and the pitch that look that way. Their bits are the same everywhere
// too.
double direction_yaw(Vec3 way);
double direction_pitch(Vec3 way);
// The same heading from 0 up to 360.
double yaw_normal(double yaw);
