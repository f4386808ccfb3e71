#include "render/bricks.h"

// A liquid's colour changes with its depth and with the angle that it is seen at, so its surface is
// cut finer.
enum { SURFACE_SIDE = 4, SOUNDING_LIMIT = 6 };

static const int shifts[AXIS_COUNT] = {1, 16, 4};
static const uint64_t first_slabs[AXIS_COUNT] = {0x1111111111111111, 0xffff, 0x000f000f000f000f};

Kiln kiln_make(void) {
    return (Kiln){.mesher = mesher_create(BRICK_SIDE)};
}

void kiln_free(Kiln *kiln) {
    mesher_destroy(kiln->mesher);
    VEC_FREE(&kiln->quads);
    VEC_FREE(&kiln->facets);
    VEC_FREE(&kiln->groups);
}

static void keep(Kiln *kiln, Facet facet) {
    VEC_PUSH(&kiln->facets, facet);
    VEC_PUSH(&kiln->groups,
             (uint8_t)brick_of(int3(facet.front[0], facet.front[1], facet.front[2])));
}

// The mean depth of the four columns that meet at a point of a surface.
static double sound(const Grid *grid, Int3 point) {
    int sum = 0;
    for (int i = 0; i < 4; i++)
        for (Int3 cell = int3_sub(point, int3(i % 2, 1, i / 2));
             point.y - cell.y <= SOUNDING_LIMIT && grid_liquid(grid, cell); cell.y--)
            sum++;
    return sum / 4.0;
}

static void keep_surface(Kiln *kiln, const BrickOrder *order, const Facet *whole) {
    for (int v = 0, height = 0; v < whole->height; v += height) {
        height = MIN(SURFACE_SIDE - (whole->front[AXIS_Z] + v) % SURFACE_SIDE, whole->height - v);
        for (int u = 0, width = 0; u < whole->width; u += width) {
            width = MIN(SURFACE_SIDE - (whole->front[AXIS_X] + u) % SURFACE_SIDE, whole->width - u);
            Facet part = facet_part(whole, u, v, width, height);
            for (int i = 0; i < 4; i++) {
                Int3 point = facet_point(&part, i & 1 ? width : 0, i & 2 ? height : 0);
                part.tints[i].a = liquid_opacity(
                    sound(order->lights->grid, int3_add(chunk_origin(order->at), point)));
            }
            keep(kiln, part);
        }
    }
}

static void keep_quad(Kiln *kiln, const BrickOrder *order, const Quad *quad) {
    const Relief *relief = order->relief;
    Facet facet = facet_of(quad, order->tints, (Climate){0});
    for (int i = 0; quad->tint && i < 4; i++) {
        Int3 point = facet_point(&facet, i & 1 ? quad->width : 0, i & 2 ? quad->height : 0);
        facet.tints[i] =
            facet_of(quad, order->tints, relief->climate[relief_index(relief, point.x, point.z)])
                .tints[0];
    }
    if (facet.form == FORM_SURFACE)
        keep_surface(kiln, order, &facet);
    else
        keep(kiln, facet);
}

// A bit for each brick along a row that has any of these cells.
static uint64_t bricks_in(uint32_t cells) {
    uint64_t bricks = 0;
    for (int x = 0; x < CHUNK_BRICKS; x++)
        bricks |= (uint64_t)((uint8_t)(cells >> x * BRICK_SIDE) != 0) << x;
    return bricks;
}

static void find_openings(Bricks *bricks, const Grid *grid, Int3 origin, int y) {
    const uint32_t *own = grid_layer(grid, int3_add(origin, int3(0, y, 0)))->opaque,
                   *west = grid_layer(grid, int3_add(origin, int3(-1, y, 0)))->opaque,
                   *below = grid_layer(grid, int3_add(origin, int3(0, y - 1, 0)))->opaque;
    uint32_t north = grid_layer(grid, int3_add(origin, int3(0, y, -1)))->opaque[CHUNK_MASK];
    for (int z = 0; z < CHUNK_SIDE; north = own[z++]) {
        uint32_t open = ~own[z];
        if (!open)
            continue;
        int first = brick_of(int3(0, y, z));
        bricks->open[AXIS_X] |=
            bricks_in(open & ~(own[z] << 1 | west[z] >> CHUNK_MASK) & 0x01010101) << first;
        bricks->open[AXIS_Y] |= y % BRICK_SIDE ? 0 : bricks_in(open & ~below[z]) << first;
        bricks->open[AXIS_Z] |= z % BRICK_SIDE ? 0 : bricks_in(open & ~north) << first;
        uint8_t *floors = bricks->floors[y / BRICK_SIDE][z / PLOT_CELLS];
        for (int x = 0; x < TILE_PLOTS; x++)
            floors[x] = open >> x * PLOT_CELLS & 15 ? (uint8_t)MIN(floors[x], y) : floors[x];
    }
}

void bricks_make(Bricks *bricks, Kiln *kiln, BrickOrder order) {
    mesher_run(kiln->mesher, order.lights, order.at, order.cut, &kiln->quads);
    kiln->facets.count = kiln->groups.count = 0;
    VEC_EACH (quad, &kiln->quads)
        keep_quad(kiln, &order, quad);
    sheaf_bind(&bricks->sheaf, &kiln->facets, kiln->groups.items);
    memset(bricks->open, 0, sizeof bricks->open);
    memset(bricks->floors, NOT_OPEN, sizeof bricks->floors);
    for (int y = 0; y < CHUNK_SIDE; y++)
        find_openings(bricks, order.lights->grid, chunk_origin(order.at), y);
}

void bricks_empty(Bricks *bricks) {
    sheaf_bind(&bricks->sheaf, &(Facets){0}, NULL);
    memset(bricks->open, 0xff, sizeof bricks->open);
    for (int y = 0; y < CHUNK_BRICKS; y++)
        memset(bricks->floors[y], y * BRICK_SIDE, sizeof bricks->floors[y]);
}

// Those from `first` to `last` along an axis.
static uint64_t slabs(Axis axis, int32_t first, int32_t last) {
    uint64_t bricks = 0;
    for (int i = MAX(first, 0); i <= MIN(last, CHUNK_BRICKS - 1); i++)
        bricks |= first_slabs[axis] << i * shifts[axis];
    return bricks;
}

uint64_t bricks_spread(const Bricks *bricks, uint64_t reached, Int3 eye) {
    uint64_t rising[AXIS_COUNT], falling[AXIS_COUNT];
    for (Axis axis = 0; axis < AXIS_COUNT; axis++) {
        rising[axis] = slabs(axis, eye.on[axis], CHUNK_BRICKS - 2);
        falling[axis] = slabs(axis, 1, eye.on[axis]) & bricks->open[axis];
    }
    for (uint64_t before = 0; before != reached;) {
        before = reached;
        for (Axis axis = 0; axis < AXIS_COUNT; axis++)
            reached |= ((reached & rising[axis]) << shifts[axis] & bricks->open[axis]) |
                       (reached & falling[axis]) >> shifts[axis];
    }
    return reached;
}

uint64_t bricks_beyond(uint64_t reached, Face face, Int3 eye) {
    Axis axis = face_axis(face);
    int across = (CHUNK_BRICKS - 1) * shifts[axis];
    if (face_sign(face) > 0)
        return eye.on[axis] < CHUNK_BRICKS ? reached >> across & first_slabs[axis] : 0;
    return eye.on[axis] >= 0 ? (reached & first_slabs[axis]) << across : 0;
}
