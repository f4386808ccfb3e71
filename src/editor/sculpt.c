#include "editor/sculpt.h"

#include "base/random.h"
#include "world/noise.h"

// In blocks.
#define DEEPEST_DENT 4.0
#define SWELL_SIZE 11.0
#define RIPPLE_SIZE 4.5

// Of the 27 cells round one. Between the two, it stays as it is.
enum { FEWEST_TO_STAND = 13, MOST_TO_STAY_OPEN = 14 };

const char *const surface_names[SURFACE_COUNT] = {"floors", "walls", "ceilings", "all"};

typedef struct {
    Int3 cell;
    Brush brush;
} Touch;

// All is looked at before anything is changed, so that the order of the cells makes no difference.
typedef struct {
    const Sketch *sketch;
    const Grid *grid;
    const Sculpt *sculpt;
    uint64_t salt;
    VEC(Touch) touches;
    ThingIds cleared;
    Int3 noisy; // the first of the cells that `noise` is of
    Floats8 noise;
} Pass;

static Floats8 noise_row(uint32_t seed, uint32_t number, double size, Int3 first) {
    return noise3(octave_of(seed, number, size), (uint32_t)((1 << NOISE_BITS) / size),
                  (Ints8){0, 1, 2, 3, 4, 5, 6, 7} + first.x, (Ints8){0} + first.y,
                  (Ints8){0} + first.z);
}

// From -1 to 1, and spread fairly evenly.
static double noise_at(Pass *pass, Int3 cell) {
    Int3 first = int3(cell.x & -NOISE_LANES, cell.y, cell.z);
    if (!int3_equal(first, pass->noisy))
        pass->noise = noise_row((uint32_t)pass->salt, 1, SWELL_SIZE, first) * 1.7F +
                      noise_row((uint32_t)pass->salt, 2, RIPPLE_SIZE, first) * 0.7F;
    pass->noisy = first;
    double value = pass->noise[cell.x - first.x];
    return CLAMP(value, -1, 1);
}

static void touch_block(Pass *pass, Int3 cell, CellValue block) {
    if (grid_get(pass->grid, PLANE_BLOCK, cell) != block)
        VEC_PUSH(&pass->touches, (Touch){cell, {.kind = BRUSH_BLOCK, .name = block}});
}

static void smooth(Pass *pass, Int3 cell) {
    bool solid = grid_solid(pass->grid, cell), exposed = false;
    CellValue beside = 0;
    for (Face face = 0; face < FACE_COUNT; face++) {
        Int3 next = int3_step(cell, face);
        if (grid_solid(pass->grid, next) == solid)
            continue;
        exposed = true;
        if (!beside || face == FACE_BOTTOM)
            beside = grid_get(pass->grid, PLANE_BLOCK, next);
    }
    if (!exposed)
        return;
    Cells around = cells_around(cell, 1);
    int count = 0;
    BOX_EACH (each, around)
        count += grid_solid(pass->grid, each);
    if (solid ? count < FEWEST_TO_STAND : count > MOST_TO_STAY_OPEN)
        touch_block(pass, cell, solid ? 0 : beside);
}

// Whether that face of the block is a surface of the kind that is wanted.
static bool is_surface(const Pass *pass, Int3 block, Face face) {
    const Sculpt *sculpt = pass->sculpt;
    Surface surface = face == FACE_TOP      ? SURFACE_FLOORS
                      : face == FACE_BOTTOM ? SURFACE_CEILINGS
                                            : SURFACE_WALLS;
    Int3 front = int3_step(block, face);
    return (sculpt->surface == SURFACE_ALL || sculpt->surface == surface) &&
           grid_solid(pass->grid, block) && !grid_solid(pass->grid, front) &&
           cells_contain(sketch_cells(pass->sketch), front) &&
           (!sculpt->on || grid_get(pass->grid, PLANE_BLOCK, block) == sculpt->on);
}

static void coat(Pass *pass, Int3 cell) {
    bool exposed = false;
    for (Face face = 0; face < FACE_COUNT && !exposed; face++)
        exposed = is_surface(pass, cell, face);
    if (exposed && noise_at(pass, cell) <= 2 * pass->sculpt->density - 1)
        touch_block(pass, cell, (CellValue)pass->sculpt->brush.name);
}

static void clear(Pass *pass, Int3 cell) {
    const Brush *brush = &pass->sculpt->brush;
    if (brush->kind == BRUSH_BLOCK && grid_get(pass->grid, PLANE_BLOCK, cell) == brush->name)
        touch_block(pass, cell, 0);
    for (ThingId id = sketch_first_at(pass->sketch, cell); id;
         id = pass->sketch->things.items[id].next)
        if (brush->kind == BRUSH_THING && sketch_thing(pass->sketch, id)->archetype == brush->name)
            VEC_PUSH(&pass->cleared, id);
}

static void scatter(Pass *pass, Int3 cell) {
    Key key = int3_key(cell);
    Random random = random_mix(random_mix(pass->salt ^ key.low) + key.high);
    if (random_real(&random) >= pass->sculpt->density || grid_get(pass->grid, PLANE_BLOCK, cell) ||
        sketch_first_at(pass->sketch, cell))
        return;
    for (Face face = 0; face < FACE_COUNT; face++) {
        if (!is_surface(pass, int3_step(cell, face_opposite(face)), face))
            continue;
        Touch touch = {cell, pass->sculpt->brush};
        touch.brush.yaw = face_axis(face) == AXIS_Y
                              ? 15 * random_between(&random, 0, 23)
                              : round(direction_yaw(vec3_of(int3_step(int3(0, 0, 0), face))));
        VEC_PUSH(&pass->touches, touch);
        return;
    }
}

static void visit(Pass *pass, Int3 cell) {
    SculptKind kind = pass->sculpt->kind;
    if (kind == SCULPT_CARVE)
        touch_block(pass, cell, 0);
    else if (kind == SCULPT_HEAP)
        touch_block(pass, cell, (CellValue)pass->sculpt->brush.name);
    else if (kind == SCULPT_SMOOTH)
        smooth(pass, cell);
    else if (kind == SCULPT_COAT)
        coat(pass, cell);
    else if (pass->sculpt->brush.erases)
        clear(pass, cell);
    else
        scatter(pass, cell);
}

// Two coats or two plants with one seed still go to different places.
static Pass begin(const Sketch *sketch, const Sculpt *sculpt) {
    Pass pass = {sketch, sketch->map->grid, sculpt, sculpt->seed, .noisy = int3(-1, -1, -1)};
    NameKind kind = sculpt->brush.kind == BRUSH_THING ? KIND_ARCHETYPE : KIND_BLOCK;
    if (sculpt->kind >= SCULPT_COAT)
        pass.salt ^=
            names_key(slice_of(content_name(sketch_content(sketch), kind, sculpt->brush.name))).low;
    return pass;
}

static Cells allowed(const Pass *pass, Cells cells) {
    bool removes = pass->sculpt->kind == SCULPT_CARVE || pass->sculpt->kind == SCULPT_SMOOTH;
    return cells_overlap(cells, cells_grow(sketch_cells(pass->sketch), removes ? -1 : 0));
}

static void finish(Pass *pass, Sketch *sketch) {
    VEC_EACH (thing, &pass->cleared)
        sketch_remove(sketch, *thing);
    VEC_EACH (touch, &pass->touches)
        brush_dab(sketch, &touch->brush, (Dab){touch->cell, FACE_TOP});
    VEC_FREE(&pass->touches);
    VEC_FREE(&pass->cleared);
}

// From one cell to another, in a space where the ball is round.
static Vec3 round_offset(const Sculpt *sculpt, Int3 from, Int3 to) {
    Vec3 offset = vec3_of(int3_sub(to, from));
    offset.y /= sculpt->tallness;
    return offset;
}

static bool is_swept(Pass *pass, Ball from, Ball to, Int3 cell) {
    Vec3 way = round_offset(pass->sculpt, from.centre, to.centre),
         offset = round_offset(pass->sculpt, from.centre, cell);
    double share = vec3_dot(offset, way) / MAX(vec3_dot(way, way), 1e-9);
    share = CLAMP(share, 0, 1);
    double radius = from.radius + (to.radius - from.radius) * share,
           beyond = vec3_distance(offset, vec3_scale(way, share)) - radius,
           dent = pass->sculpt->roughness * MIN(radius / 2, DEEPEST_DENT);
    return beyond <= -dent || (beyond <= dent && beyond <= dent * noise_at(pass, cell));
}

static Cells ball_cells(const Sculpt *sculpt, Ball ball) {
    double far = ball.radius + sculpt->roughness * DEEPEST_DENT;
    Int3 reach = vec3_cell(vec3(far, far * sculpt->tallness, far));
    return (Cells){int3_sub(ball.centre, reach), int3_add(ball.centre, reach)};
}

void sculpt_sweep(Sketch *sketch, const Sculpt *sculpt, Ball from, Ball to) {
    Pass pass = begin(sketch, sculpt);
    from.radius = int3_equal(from.centre, to.centre) ? MAX(from.radius, to.radius) : from.radius;
    Cells cells = allowed(&pass, cells_union(ball_cells(sculpt, from), ball_cells(sculpt, to)));
    BOX_EACH (cell, cells)
        if (is_swept(&pass, from, to, cell))
            visit(&pass, cell);
    finish(&pass, sketch);
}

void sculpt_box(Sketch *sketch, const Sculpt *sculpt, Cells cells) {
    Pass pass = begin(sketch, sculpt);
    cells = allowed(&pass, cells);
    BOX_EACH (cell, cells)
        visit(&pass, cell);
    finish(&pass, sketch);
}
