#include "client/pipework.h"

#include "client/figures.h"
#include "client/looks.h"

enum { PIPEWORK_RANGE = 24 };
// In blocks.
#define LANE_GAP 0.02
#define LANES_WIDTH 0.96
#define ARROW_SIDE 0.24
// A trace inside a wall is drawn this near the eye: behind the hands, and before any wall.
#define TRACE_DISTANCE 0.2

// A piece is a hub, with a bar along each axis on which it is linked.
typedef struct {
    const Conduit *conduit;
    Int3 cell;
    uint32_t links;
    Box hub;
} Layout;

typedef struct {
    const Lights *lights;
    Scene *scene;
    const Layout *layout;
    double trace; // the opacity of a hidden piece, or 0 for one that lies open
    bool buried;  // a trace with no floor to lie on
} Painter;

// The lowest lanes are nearest the middle.
Pipework pipework_make(const Content *content) {
    Pipework pipework = {0};
    double widths[LANE_COUNT] = {0}, sides[2] = {0};
    for (NameId id = 1; id < names_count(&content->names[KIND_CONDUIT]); id++) {
        const Conduit *conduit = &content->conduits[id];
        widths[conduit->lane] = MAX(widths[conduit->lane], conduit->width + LANE_GAP);
    }
    for (int lane = 0; lane < LANE_COUNT; lane++) {
        bool high = sides[1] < sides[0];
        pipework.offsets[lane] = (sides[high] + widths[lane] / 2) * (high ? 1 : -1);
        sides[high] += widths[lane];
    }
    pipework.scale = LANES_WIDTH / MAX(sides[0] + sides[1], LANES_WIDTH);
    for (int lane = 0; lane < LANE_COUNT; lane++)
        pipework.offsets[lane] =
            0.5 + (pipework.offsets[lane] + (sides[0] - sides[1]) / 2) * pipework.scale;
    return pipework;
}

void pipework_free(Pipework *pipework) {
    VEC_FREE(&pipework->spots);
}

static bool is_floor(const Grid *grid, Int3 cell) {
    return grid_opaque(grid, cell) && !grid_opaque(grid, int3_step(cell, FACE_TOP));
}

// Flattened, so that from a person's low eye a wide pipe hides no other.
static double floor_height(double width) {
    return MIN(0.7 * width, 0.07);
}

// Within a block, the lanes lie on a diagonal, and so never meet.
static Layout layout_of(const Pipework *pipework, const Grid *grid, Int3 cell, NameId id,
                        bool on_top) {
    const Conduit *conduit = &grid->content->conduits[id];
    double offset = pipework->offsets[conduit->lane], width = conduit->width * pipework->scale;
    Vec3 foot = vec3_add(vec3_of(cell), vec3(offset, on_top ? 1 : offset - width / 2, offset));
    // On a floor they cross, so no two have their tops at one height.
    double height = on_top ? floor_height(width) + 0.001 * conduit->lane : width;
    return (Layout){conduit, cell, piece_links(grid, (Spot){cell, conduit->lane}),
                    box_standing(foot, vec3(width, height, width))};
}

static Box bar_of(const Layout *layout, Axis axis) {
    Box bar = layout->hub;
    if (layout->links >> face_towards(axis, false) & 1)
        bar.min.on[axis] = MIN(bar.min.on[axis], layout->cell.on[axis]);
    if (layout->links >> face_towards(axis, true) & 1)
        bar.max.on[axis] = MAX(bar.max.on[axis], layout->cell.on[axis] + 1);
    return bar;
}

static Int3 lightened(Int3 tint, double share) {
    return vec3_cell(vec3_mix(vec3_of(tint), vec3_of(TINT_WHITE), share));
}

static void pull_to_eye(Picture *picture, Vec3 eye) {
    Vec3 middle =
        vec3_add(picture->corner, vec3_scale(vec3_add(picture->across, picture->down), 0.5));
    double share = TRACE_DISTANCE / fmax(vec3_distance(middle, eye), TRACE_DISTANCE);
    picture->corner = vec3_mix(eye, picture->corner, share);
    picture->across = vec3_scale(picture->across, share);
    picture->down = vec3_scale(picture->down, share);
}

// The sprite runs along `run`, and keeps its place in the block however long the bar is.
static void add_face(const Painter *painter, Box bar, Face face, Axis run) {
    const Conduit *conduit = painter->layout->conduit;
    Axis normal = face_axis(face), u = normal == run ? face_u(face) : run,
         v = (Axis)(3 - normal - u);
    Picture picture = {bar.min, .tint = conduit->tint,
                       .cell = figures_cell(painter->lights->grid->content, conduit->sprite, 0)};
    picture.corner.on[normal] = (face_sign(face) > 0 ? bar.max : bar.min).on[normal];
    picture.corner.on[v] = bar.max.on[v];
    picture.across.on[u] = bar.max.on[u] - bar.min.on[u];
    picture.down.on[v] = bar.min.on[v] - bar.max.on[v];
    picture.crop[0] = (float)CLAMP(bar.min.on[u] - painter->layout->cell.on[u], 0, 1) * SPRITE_SIDE;
    picture.crop[2] =
        fminf((float)picture.across.on[u] * SPRITE_SIDE, SPRITE_SIDE - picture.crop[0]);
    picture.crop[3] = (float)conduit->width * SPRITE_SIDE;
    if (painter->trace > 0) {
        picture.glow = 1;
        picture.cell = 0;
        picture.tint = lightened(conduit->tint, 0.2);
        if (painter->buried)
            pull_to_eye(&picture, painter->scene->camera.eye);
        figures_veil(painter->scene, painter->lights, picture, painter->trace);
        return;
    }
    if (face != FACE_TOP)
        picture.tint = vec3_cell(vec3_scale(vec3_of(picture.tint), normal == AXIS_X ? 0.72 : 0.8));
    figures_solid(painter->scene, painter->lights, picture);
}

// Only the faces that are turned to the eye, and no end that the next piece goes on from.
static void add_bar(const Painter *painter, Box bar, Axis run, uint32_t joined) {
    const Camera *camera = &painter->scene->camera;
    if (camera->span != 0 || (painter->trace > 0 && !painter->buried)) {
        add_face(painter, bar, FACE_TOP, run);
        return;
    }
    for (Axis axis = 0; axis < AXIS_COUNT; axis++) {
        bool high = camera->eye.on[axis] > bar.max.on[axis];
        Face face = face_towards(axis, high);
        if ((high || camera->eye.on[axis] < bar.min.on[axis]) &&
            !(axis == run && joined >> face & 1))
            add_face(painter, bar, face, run);
    }
}

// Where a piece in an open block goes on over the bare floor beside it, it must climb to that.
static void add_risers(const Painter *painter) {
    const Layout *layout = painter->layout;
    const Grid *grid = painter->lights->grid;
    for (Face face = 0; face < FACE_COUNT; face++) {
        Axis axis = face_axis(face);
        Int3 beside = int3_step(layout->cell, face);
        if (axis == AXIS_Y || !(layout->links >> face & 1) || !grid_opaque(grid, beside) ||
            !pieces_exposed(grid, beside))
            continue;
        Box riser = bar_of(layout, axis);
        double width = riser.max.y - riser.min.y;
        if (face_sign(face) > 0)
            riser.min.on[axis] = riser.max.on[axis] - width;
        else
            riser.max.on[axis] = riser.min.on[axis] + width;
        riser.min.y = riser.max.y;
        riser.max.y = layout->cell.y + 1 + floor_height(width);
        add_bar(painter, riser, AXIS_Y, 0);
    }
}

// The links beyond which the next piece lies just as this one does.
static uint32_t seamless_links(const Grid *grid, const Layout *layout) {
    uint32_t links = layout->links;
    for (Face face = 0; face < FACE_COUNT; face++) {
        Int3 beside = int3_step(layout->cell, face);
        if (links >> face & 1 && (grid_opaque(grid, beside) != grid_opaque(grid, layout->cell) ||
                                  !pieces_exposed(grid, beside)))
            links ^= 1U << face;
    }
    return links;
}

static void add_piece(const Painter *painter, uint32_t links) {
    Layout layout = *painter->layout;
    layout.links = links;
    uint32_t seamless = seamless_links(painter->lights->grid, &layout);
    int bars = 0, ends = __builtin_popcount(links);
    for (Axis axis = 0; axis < AXIS_COUNT; axis++) {
        if (links >> face_towards(axis, false) & 3) {
            add_bar(painter, bar_of(&layout, axis), axis, seamless);
            bars++;
        }
    }
    // A collar marks each bend, branch and end, which tells them from lanes that only cross.
    if (bars != 1 || ends != 2) {
        Box collar = box_grow(layout.hub, 0.012);
        collar.min.y = layout.hub.min.y;
        add_bar(painter, collar, AXIS_X, 0);
    }
}

static void add_spot(const Pipework *pipework, Painter painter, Spot spot, int32_t scanned) {
    const Grid *grid = painter.lights->grid;
    const Camera *camera = &painter.scene->camera;
    bool opaque = grid_opaque(grid, spot.cell);
    bool on_top =
        is_floor(grid, spot.cell) && (camera->span != 0 || camera->eye.y > spot.cell.y + 1);
    if (opaque && !(on_top && pieces_exposed(grid, spot.cell))) {
        double beyond = vec3_distance(cell_middle(spot.cell), camera->eye) - scanned;
        if (!scanned || beyond >= 0)
            return;
        painter.trace = MIN(-beyond / 1.5, 1) * (on_top ? 0.8 : 0.5);
        painter.buried = !on_top;
    }
    Layout layout = layout_of(pipework, grid, spot.cell, piece_conduit(grid, spot), on_top);
    if (painter.trace > 0 && on_top)
        layout.hub.max.y = layout.hub.min.y + 0.004;
    painter.layout = &layout;
    add_piece(&painter,
              on_top ? layout.links & ~(1U << FACE_BOTTOM | 1U << FACE_TOP) : layout.links);
    if (!opaque)
        add_risers(&painter);
}

void pipework_add(Pipework *pipework, const Lights *lights, const Sight *sight, int32_t cut,
                  int32_t scanned, Scene *scene) {
    const Camera *camera = &scene->camera;
    Cells within = lights->grid->bounds;
    int32_t range = camera->span == 0 ? PIPEWORK_RANGE : sight->frustum.range + 1;
    within = cells_overlap(within, cells_around(vec3_cell(camera->eye), range));
    if (sight->traced && !cells_empty(sight->seen))
        within = cells_overlap(within, cells_grow(sight->seen, 1));
    within.max.y = MIN(within.max.y, cut - 1);
    pipework->spots.count = 0;
    if (!cells_empty(within))
        pieces_within(lights->grid, within, &pipework->spots);
    VEC_EACH (spot, &pipework->spots)
        if (sight_sees_any(sight, (Cells){spot->cell, int3_step(spot->cell, FACE_TOP)}))
            add_spot(pipework, (Painter){.lights = lights, .scene = scene}, *spot, scanned);
}

static void add_arrow(const Pipework *pipework, const Lights *lights, const Reading *reading,
                      Scene *scene) {
    const Grid *grid = lights->grid;
    Layout layout =
        layout_of(pipework, grid, reading->cell, reading->conduit, is_floor(grid, reading->cell));
    Vec3 way = vec3_of(int3_step(int3(0, 0, 0), (Face)reading->towards));
    Vec3 middle = vec3_mix(layout.hub.min, layout.hub.max, 0.5);
    middle = vec3_add(middle, vec3_scale(way, 0.4 * fmod(scene->seconds, 1) - 0.2));
    Picture arrow =
        figures_ribbon(&scene->camera, vec3_add(middle, vec3_scale(way, ARROW_SIDE / 2)),
                       vec3_scale(way, -ARROW_SIDE), ARROW_SIDE);
    Vec3 backwards = arrow.across; // its sprite points up
    arrow.across = arrow.down;
    arrow.down = backwards;
    memcpy(arrow.crop, (float[]){8, 6, 16, 16}, sizeof arrow.crop);
    arrow.cell =
        figures_cell(grid->content, looks_sprite(grid->content, "sprites/conduits/arrow"), 0);
    arrow.tint = lightened(layout.conduit->tint, 0.5);
    arrow.glow = 1;
    pull_to_eye(&arrow, scene->camera.eye);
    figures_veil(scene, lights, arrow, 1);
}

void pipework_add_arrows(const Pipework *pipework, const Lights *lights, const Readings *readings,
                         Scene *scene) {
    for (const Reading *reading = readings->items; reading < readings->items + readings->count;
         reading++)
        if (reading->conduit && reading->flows)
            add_arrow(pipework, lights, reading, scene);
}

Box pipework_box(const Pipework *pipework, const Grid *grid, Int3 cell, NameId conduit) {
    Layout layout = layout_of(pipework, grid, cell, conduit, is_floor(grid, cell));
    Spot spot = {cell, layout.conduit->lane};
    for (Face face = 0; face < FACE_COUNT && !piece_conduit(grid, spot); face++)
        if (piece_conduit(grid, spot_step(spot, face)))
            layout.links |= 1U << face;
    Box box = layout.hub;
    for (Axis axis = 0; axis < AXIS_COUNT; axis++) {
        Box bar = bar_of(&layout, axis);
        box.min.on[axis] = bar.min.on[axis];
        box.max.on[axis] = bar.max.on[axis];
    }
    Box grown = box_grow(box, 0.02);
    grown.min.y = is_floor(grid, cell) ? layout.hub.min.y : grown.min.y;
    return grown;
}
