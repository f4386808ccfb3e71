// Each column is a word with a bit for each height, so all its faces are found at once.
#include "render/diorama.h"

#include "world/land.h"

#include <xxhash.h>

// With a border of empty columns.
enum { SIDE = 2 * DIORAMA_RADIUS_LIMIT + 3, WATER_SHADES = 4, BLOCKS_PER_WATER_SHADE = 3 };
// Brightness, in percent: of what the cut goes through, of odd heights, and of a side's lower edge.
enum { SLICED_SHADE = 42, BAND_SHADE = 93, FOOT_SHADE = 78 };
#define CUT_BIT ((uint64_t)1 << DIORAMA_HEIGHT)
#define PANE_THICKNESS 0.25

typedef struct {
    uint64_t filled; // with CUT_BIT if that goes on above the cut
    uint64_t open;   // empty, and not in a cave that is out of sight
    Climate climate;
    uint8_t water_shade;
    CellValue
        sunken; // the top of ground that is too low for the model, which lies flat in its place
} Column;

struct Diorama {
    Grid *live, *copy;
    DioramaFrame frame;
    Outline *outlines;
    LandThings things;
    // Of the build in hand.
    const Swatches *swatches;
    InsetModel *model;
    Int3 origin; // the cell of the first column's lowest bit
    int side;
    Column columns[SIDE * SIDE];
    uint64_t unmeshed[SIDE * SIDE];
};

Diorama *diorama_create(Grid *grid, Outline *outlines) {
    Diorama *diorama = NEW(Diorama);
    diorama->live = grid;
    diorama->copy = grid_create(grid->content);
    diorama->outlines = outlines;
    grid_watch(grid, WATCH_SAVE);
    return diorama;
}

void diorama_destroy(Diorama *diorama) {
    grid_destroy(diorama->copy);
    VEC_FREE(&diorama->things);
    free(diorama->outlines);
    free(diorama);
}

void diorama_free_model(InsetModel *model) {
    for (Face face = 0; face < FACE_COUNT; face++)
        VEC_FREE(&model->faces[face]);
}

Cells diorama_follow(Diorama *diorama) {
    Cells all = cells_none();
    for (Cells cells; grid_take_change(diorama->live, WATCH_SAVE, &cells);) {
        grid_drop(diorama->copy, int3_shift(cells.min, CHUNK_BITS));
        all = cells_union(all, cells);
    }
    if (diorama->live->land && diorama->live->land != diorama->copy->land) {
        grid_set_land(diorama->copy, land_hold(diorama->live->land));
        all = cells_around(int3(0, 0, 0), COORDINATE_LIMIT);
    }
    return all;
}

// Without its conduits. Layers that are all one block are borrowed.
static Chunk *clone(const Chunk *chunk) {
    Chunk *copy = chunk_create(chunk->at, NULL);
    copy->details = chunk->details ? NEW(Details) : NULL;
    for (int y = 0; y < CHUNK_SIDE; y++) {
        Layer *layer = chunk->layers[y];
        copy->layers[y] = layer->shared ? layer : memory_copy(layer, sizeof *layer);
        for (Plane plane = PLANE_SPRITE; copy->details && plane < PLANE_CONDUIT; plane++) {
            const Values *values = chunk_values(chunk, plane, y);
            copy->details->planes[plane - 1][y] =
                values ? memory_copy(values, sizeof *values) : NULL;
        }
    }
    return copy;
}

void diorama_prepare(Diorama *diorama, DioramaFrame frame) {
    diorama->frame = frame;
    Cells chunks = cells_shift(diorama_cells(frame), CHUNK_BITS);
    BOX_EACH (at, chunks) {
        const Chunk *live = grid_loaded(diorama->live, at), *copy = grid_loaded(diorama->copy, at);
        if (!live || !live->touched || (copy && copy->touched))
            continue;
        grid_drop(diorama->copy, at);
        grid_adopt(diorama->copy, clone(live));
        grid_touch(diorama->copy, at);
    }
}

static Column *column_at(Diorama *diorama, int32_t x, int32_t z) {
    return &diorama->columns[(z - diorama->origin.z) * diorama->side + x - diorama->origin.x];
}

// Bit x of each row of a chunk says whether that column is in the disc. Returns whether any is.
static bool find_disc(const DioramaFrame *frame, Int3 corner, uint32_t rows[CHUNK_SIDE]) {
    uint32_t any = 0;
    for (int z = 0; z < CHUNK_SIDE; z++) {
        int32_t apart = corner.z + z - frame->middle.z,
                squared = frame->radius * frame->radius - apart * apart,
                half = (int32_t)sqrt(MAX(squared, 0)), middle = frame->middle.x - corner.x,
                first = MAX(middle - half, 0), last = MIN(middle + half, CHUNK_MASK);
        rows[z] =
            squared < 0 || first > last ? 0 : UINT32_MAX >> (CHUNK_MASK - (last - first)) << first;
        any |= rows[z];
    }
    return any;
}

// Goes down, flipping the rest of a column wherever it changes between filled and empty. Below
// `lowest`, it stops once every column is covered.
static void fill_columns(Diorama *diorama, Int3 corner, const uint32_t disc[CHUNK_SIDE],
                         int32_t lowest) {
    uint32_t above[CHUNK_SIDE] = {0}, covered[CHUNK_SIDE] = {0};
    const Layer *last = NULL;
    bool all_covered = false;
    for (int bit = DIORAMA_HEIGHT; bit >= 0; bit--) {
        corner.y = diorama->origin.y + bit;
        if (all_covered && corner.y < lowest)
            return;
        const Layer *layer = grid_layer(diorama->copy, corner);
        if (layer == last)
            continue;
        last = bit < DIORAMA_HEIGHT ? layer : NULL;
        all_covered = true;
        for (int z = 0; z < CHUNK_SIDE; z++) {
            uint32_t row = (layer->solid[z] | layer->liquid[z]) & disc[z];
            for (uint32_t flips = row ^ above[z]; flips; flips &= flips - 1)
                column_at(diorama, corner.x + __builtin_ctz(flips), corner.z + z)->filled ^=
                    UINT64_MAX >> (DIORAMA_HEIGHT - bit);
            above[z] = row;
            covered[z] |= last ? row : 0;
            all_covered &= covered[z] == disc[z];
        }
    }
}

// Returns the lowest bit that can be seen: where nothing covers it, or above the natural ground.
static int take_land(const Diorama *diorama, Column *column, const LandSurvey *survey, int at) {
    int32_t ground = survey->ground[at] - (int32_t)survey->rough[at] - diorama->origin.y,
            depth = survey->water[at] - survey->ground[at];
    column->climate = (Climate){survey->temperature[at], survey->moisture[at]};
    column->water_shade = (uint8_t)CLAMP(depth / BLOCKS_PER_WATER_SHADE, 0, WATER_SHADES);
    if (!column->filled && ground <= 0) {
        column->filled = 1;
        column->sunken = depth > 0 ? land_water(diorama->copy->land) : survey->top[at];
    }
    uint64_t shown = column->filled & ~CUT_BIT;
    return CLAMP(ground, 0, shown ? DIORAMA_HEIGHT - __builtin_clzll(shown) : 0);
}

static void open_columns(Diorama *diorama, Int3 corner, const uint32_t disc[CHUNK_SIDE],
                         const LandSurvey *survey) {
    for (int z = 0; z < CHUNK_SIDE; z++) {
        for (uint32_t row = disc[z]; row; row &= row - 1) {
            int x = __builtin_ctz(row);
            Column *column = column_at(diorama, corner.x + x, corner.z + z);
            int lowest = survey ? take_land(diorama, column, survey, z * CHUNK_SIDE + x) : 0;
            column->open = (~column->filled | CUT_BIT) & UINT64_MAX << lowest;
        }
    }
}

static const int face_shades[FACE_COUNT] = {
    [FACE_TOP] = 100, [FACE_SOUTH] = 80, [FACE_WEST] = 72, [FACE_EAST] = 64, [FACE_NORTH] = 60};

// One face of a box, whose corners are in steps from the model's middle.
static void add_face(InsetModel *model, Face face, Int3 min, Int3 max, Pixel color) {
    Axis axis = face_axis(face), across = axis == AXIS_X ? AXIS_Z : AXIS_X,
         down = axis == AXIS_Y ? AXIS_Z : AXIS_Y;
    Pixel upper = pixel_shaded(color, face_shades[face]),
          lower = axis == AXIS_Y ? upper : pixel_shaded(upper, FOOT_SHADE);
    InsetVertices *vertices = &model->faces[face];
    VEC_RESERVE(vertices, 4);
    for (int corner = 0; corner < 4; corner++) {
        InsetVertex *vertex = &vertices->items[vertices->count++];
        *vertex = (InsetVertex){.color = corner & 2 ? lower : upper};
        vertex->position[axis] = (int16_t)(face_sign(face) > 0 ? max : min).on[axis];
        vertex->position[across] = (int16_t)(corner & 1 ? max : min).on[across];
        vertex->position[down] = (int16_t)(corner & 2 ? min : max).on[down];
    }
}

static Int3 steps_to(const Diorama *diorama, Vec3 point) {
    Vec3 steps = vec3_scale(vec3_sub(point, vec3_of(diorama->frame.middle)), INSET_STEPS);
    return vec3_cell(vec3_add(steps, vec3(0.5, 0.5, 0.5)));
}

static void add_box(Diorama *diorama, Box box, Pixel color) {
    const DioramaFrame *frame = &diorama->frame;
    double x = box.min.x - frame->middle.x, z = box.min.z - frame->middle.z;
    if (x * x + z * z > frame->radius * frame->radius || box.min.y >= frame->cut ||
        box.min.y < diorama->origin.y)
        return;
    box.max.y = MIN(box.max.y, frame->cut);
    Int3 min = steps_to(diorama, box.min), max = steps_to(diorama, box.max);
    for (Face face = 0; face < FACE_COUNT; face++)
        if (face != FACE_BOTTOM)
            add_face(diorama->model, face, min, max, color);
}

static void add_things(Diorama *diorama, const LandSurvey *survey) {
    diorama->things.count = 0;
    land_things(diorama->copy->land, survey, &diorama->things);
    VEC_EACH (thing, &diorama->things) {
        const Outline *outline = &diorama->outlines[thing->archetype];
        if (!outline->shown || !land_thing_stands(diorama->copy, thing))
            continue;
        int at = (thing->cell.z & CHUNK_MASK) * CHUNK_SIDE + (thing->cell.x & CHUNK_MASK);
        Pixel dye = swatch_of_tint(diorama->swatches, outline->tint,
                                   (Climate){survey->temperature[at], survey->moisture[at]});
        Vec3 foot = cell_foot(thing->cell);
        for (size_t i = 0; i < COUNT_OF(outline->tiers); i++) {
            const OutlineTier *tier = &outline->tiers[i];
            Pixel half = pixel_mixed(tier->plain, pixel_dyed(tier->dyed, dye), 50);
            // Each a little different, so that crowns that touch can be told apart.
            add_box(diorama, (Box){vec3_add(foot, tier->box.min), vec3_add(foot, tier->box.max)},
                    pixel_shaded(half, 170 + thing->variety % 40));
        }
    }
}

static void add_panes(Diorama *diorama, const Chunk *chunk, Axis axis, int y) {
    const Values *panes = chunk_values(chunk, PLANE_PANE + axis, y);
    for (int at = 0; panes && at < LAYER_CELLS; at++) {
        CellValue block = panes->at[at / CHUNK_SIDE][at % CHUNK_SIDE];
        if (!block)
            continue;
        Int3 cell = int3_add(chunk_origin(chunk->at), int3(at % CHUNK_SIDE, y, at / CHUNK_SIDE));
        Box box = box_of_cells((Cells){cell, cell});
        box.min.on[axis] -= PANE_THICKNESS / 2;
        box.max.on[axis] = box.min.on[axis] + PANE_THICKNESS;
        add_box(diorama, box, swatch_of_block(diorama->swatches, block, (Climate){0}));
    }
}

static void survey_chunks(Diorama *diorama, Cells chunks) {
    Int3 corner = chunk_origin(chunks.min);
    uint32_t disc[CHUNK_SIDE];
    if (!find_disc(&diorama->frame, corner, disc))
        return;
    const LandSurvey *survey = diorama->copy->land ? grid_survey(diorama->copy, chunks.min) : NULL;
    fill_columns(diorama, corner, disc, survey ? survey->lowest - 1 : INT32_MIN);
    open_columns(diorama, corner, disc, survey);
    if (survey)
        add_things(diorama, survey);
    BOX_EACH (at, chunks) {
        const Chunk *chunk = grid_loaded(diorama->copy, at);
        for (int y = 0; chunk && chunk->details && y < CHUNK_SIDE; y++) {
            add_panes(diorama, chunk, AXIS_X, y);
            add_panes(diorama, chunk, AXIS_Z, y);
        }
    }
}

// `spot` counts from the origin.
static Pixel color_at(const Diorama *diorama, Int3 spot, Face face) {
    const Column *column = &diorama->columns[spot.z * diorama->side + spot.x];
    if (column->sunken)
        return swatch_of_block(diorama->swatches, column->sunken, column->climate);
    Int3 cell = int3_add(diorama->origin, spot);
    const Chunk *chunk = grid_chunk(diorama->copy, int3_shift(cell, CHUNK_BITS));
    Pixel color = swatch_of_cell(diorama->swatches, chunk, cell, column->climate);
    if (chunk->layers[cell.y & CHUNK_MASK]->liquid[cell.z & CHUNK_MASK] >> (cell.x & CHUNK_MASK) &
        1)
        return pixel_shaded(color, 115 - 10 * column->water_shade);
    if (face != FACE_TOP)
        return color;
    // Banding shows a slope that faces away, whose steps have no side in view.
    return pixel_shaded(color, column->filled >> spot.y == 3 ? SLICED_SHADE
                               : cell.y & 1                  ? BAND_SHADE
                                                             : 100);
}

// Adds the next slice along an axis to `spots`, if all of it is still to do and of that colour.
static bool grow(Diorama *diorama, Cells *spots, Axis axis, Face face, Pixel color) {
    Cells slice = *spots;
    slice.min.on[axis] = ++slice.max.on[axis];
    BOX_EACH (spot, slice) {
        if (!(diorama->unmeshed[spot.z * diorama->side + spot.x] >> spot.y & 1))
            return false;
        Pixel other = color_at(diorama, spot, face);
        if (memcmp(&other, &color, sizeof color) != 0)
            return false;
    }
    BOX_EACH (spot, slice)
        diorama->unmeshed[spot.z * diorama->side + spot.x] ^= (uint64_t)1 << spot.y;
    spots->max = slice.max;
    return true;
}

// Faces of one colour merge along their column first, and then sideways.
static void merge_from(Diorama *diorama, Int3 spot, Face face) {
    static const Axis order[] = {AXIS_Y, AXIS_X, AXIS_Z};
    Cells spots = {spot, spot};
    Pixel color = color_at(diorama, spot, face);
    diorama->unmeshed[spot.z * diorama->side + spot.x] ^= (uint64_t)1 << spot.y;
    for (size_t i = 0; i < COUNT_OF(order); i++)
        while (order[i] != face_axis(face) && grow(diorama, &spots, order[i], face, color))
            continue;
    Box box = box_of_cells(
        (Cells){int3_add(diorama->origin, spots.min), int3_add(diorama->origin, spots.max)});
    add_face(diorama->model, face, steps_to(diorama, box.min), steps_to(diorama, box.max), color);
}

static void mesh_faces(Diorama *diorama, Face face) {
    int side = diorama->side;
    Int3 step = int3_step(int3(0, 0, 0), face);
    const Column *columns = diorama->columns;
    for (int at = side; at < side * (side - 1); at++)
        diorama->unmeshed[at] =
            columns[at].filled & ~CUT_BIT & columns[at + step.z * side + step.x].open >> step.y;
    for (int z = 1; z < side - 1; z++)
        for (int x = 1; x < side - 1; x++)
            while (diorama->unmeshed[z * side + x])
                merge_from(diorama, int3(x, __builtin_ctzll(diorama->unmeshed[z * side + x]), z),
                           face);
}

static void begin(Diorama *diorama, const Swatches *swatches, InsetModel *model) {
    const DioramaFrame *frame = &diorama->frame;
    diorama->swatches = swatches;
    diorama->model = model;
    diorama->origin = int3_sub(diorama_cells(*frame).min, int3(1, 0, 1));
    diorama->side = 2 * frame->radius + 3;
    size_t count = (size_t)diorama->side * (size_t)diorama->side;
    memset(diorama->columns, 0, count * sizeof *diorama->columns);
    memset(diorama->unmeshed, 0, count * sizeof *diorama->unmeshed);
    model->middle = frame->middle;
    model->radius = frame->radius;
    for (Face face = 0; face < FACE_COUNT; face++)
        model->faces[face].count = 0;
}

void diorama_build(Diorama *diorama, const Swatches *swatches, const Inlays *inlays,
                   InsetModel *model) {
    begin(diorama, swatches, model);
    Cells chunks = cells_shift(diorama_cells(diorama->frame), CHUNK_BITS), ground = chunks;
    diorama->copy->pinned = chunks;
    grid_trim(diorama->copy, NULL, 0, 0);
    ground.max.y = ground.min.y;
    BOX_EACH (at, ground)
        survey_chunks(diorama, (Cells){at, int3(at.x, chunks.max.y, at.z)});
    VEC_EACH (inlay, inlays)
        add_box(diorama, inlay->box, inlay->color);
    model->stamp = XXH3_64bits(&diorama->frame, sizeof diorama->frame);
    for (Face face = 0; face < FACE_COUNT; face++) {
        if (face != FACE_BOTTOM)
            mesh_faces(diorama, face);
        model->stamp = XXH3_64bits_withSeed(
            model->faces[face].items, model->faces[face].count * sizeof(InsetVertex), model->stamp);
    }
}
