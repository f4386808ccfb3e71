#include "client/chart.h"

#include "client/map_marks.h"
#include "world/land.h"

#include <xxhash.h>

// Pixels: the most to a side of a deck's picture, and to a block.
enum { DECK_SIDE_LIMIT = 2048, DETAIL_LIMIT = 4, FLOOR_DEPTH = 16, LEAST_ROOM = 4 };
#define COLOR_WALL ((Pixel){206, 216, 230, 255})

void chart_free(Chart *chart) {
    free(chart->picture.image.pixels);
    VEC_FREE(&chart->rooms);
}

void chart_begin(Chart *chart, int width, int height) {
    Image *image = &chart->picture.image;
    *image = (Image){width, height,
                     memory_resize(image->pixels, (size_t)width * (size_t)height, sizeof(Pixel))};
    chart->rooms.count = 0;
}

void chart_stamp(Chart *chart) {
    const Image *image = &chart->picture.image;
    chart->picture.stamp = XXH3_64bits_withSeed(
        image->pixels, (size_t)image->width * (size_t)image->height * sizeof(Pixel),
        (uint64_t)image->width);
}

// A deck while it is drawn.
typedef struct {
    Chart *chart;
    const Grid *grid;
    const Swatches *swatches;
    Cells cells; // one layer
    int width, depth, detail;
} Deck;

// Fills the pixels of a box's footprint, and at least one.
static void paint(const Deck *deck, Box box, Pixel color) {
    const Image *image = &deck->chart->picture.image;
    Vec3 corner = vec3_of(deck->cells.min), half = vec3(0.5, 0, 0.5);
    Int3 from = vec3_cell(vec3_add(vec3_scale(vec3_sub(box.min, corner), deck->detail), half)),
         to = vec3_cell(vec3_add(vec3_scale(vec3_sub(box.max, corner), deck->detail), half));
    to =
        int3_min(int3_max(to, int3_add(from, int3(1, 0, 1))), int3(image->width, 0, image->height));
    for (int z = MAX(from.z, 0); z < to.z; z++)
        for (int x = MAX(from.x, 0); x < to.x; x++)
            image->pixels[z * image->width + x] = color;
}

static Pixel color_of(const Deck *deck, Int3 cell) {
    return swatch_of_cell(deck->swatches, grid_chunk(deck->grid, int3_shift(cell, CHUNK_BITS)),
                          cell, (Climate){0});
}

// Walls are pale and floors dim, whatever they are made of, so that the rooms stand out.
static Pixel ground_color(const Deck *deck, Int3 cell) {
    if (grid_solid(deck->grid, cell))
        return grid_opaque(deck->grid, cell) ? pixel_mixed(color_of(deck, cell), COLOR_WALL, 70)
                                             : color_of(deck, cell);
    int32_t lowest = MAX(cell.y - FLOOR_DEPTH, deck->grid->bounds.min.y);
    while (--cell.y >= lowest)
        if (grid_solid(deck->grid, cell))
            return pixel_mixed(INSET_BACKDROP, color_of(deck, cell),
                               grid_opaque(deck->grid, cell) ? 66 : 30);
    return INSET_BACKDROP;
}

static Box slab_across(Vec3 foot, Axis axis, double thickness) {
    return box_standing(foot, axis == AXIS_X ? vec3(thickness, 1, 1) : vec3(1, 1, thickness));
}

static bool is_solid_by(const Grid *grid, Int3 cell, Axis axis, int steps) {
    cell.on[axis] += steps;
    return grid_solid(grid, cell);
}

// Doors that are far away are not known, but a low gap between two taller rooms is where one
// stands.
static void paint_doorway(const Deck *deck, Int3 cell) {
    const Grid *grid = deck->grid;
    Int3 lintel = int3_step(cell, FACE_TOP);
    if (grid_solid(grid, cell) || !grid_solid(grid, lintel) || !is_solid_by(grid, cell, AXIS_Y, -1))
        return;
    for (Axis axis = AXIS_X; axis <= AXIS_Z; axis += 2)
        if (!is_solid_by(grid, lintel, axis, -1) && !is_solid_by(grid, lintel, axis, 1))
            paint(deck, slab_across(cell_foot(cell), axis, 0.5), COLOR_DOOR);
}

static void paint_panes(const Deck *deck, Int3 cell) {
    for (Axis axis = AXIS_X; axis <= AXIS_Z; axis += 2) {
        CellValue pane = grid_get(deck->grid, PLANE_PANE + axis, cell);
        Vec3 foot = cell_foot(cell);
        foot.on[axis] -= 0.5;
        if (pane)
            paint(deck, slab_across(foot, axis, 0.25),
                  swatch_of_block(deck->swatches, pane, (Climate){0}));
    }
}

static void paint_shut_doors(const Deck *deck, const Sim *sim) {
    for (Cursor each = entities_with(sim->entities, &leaves_fields); cursor_next(&each);)
        if (cells_contain(deck->cells, sim_cell(sim, each.entity)) &&
            !leaves_of(sim->entities, each.entity)->open)
            paint(deck, sim_body_box(sim, each.entity), COLOR_DOOR);
}

static int compare_rooms(const void *first, const void *second) {
    const ChartRoom *a = first, *b = second;
    return a->bulk != b->bulk ? (a->bulk < b->bulk) - (a->bulk > b->bulk) : a->area - b->area;
}

typedef struct {
    CellValue area;
    uint16_t inward; // steps to the edge of that
} Tile;

// One of the two sweeps that measure how far in each tile is. The deck's rim has no area.
static void sweep(const Deck *deck, Tile *tiles, int way) {
    int count = deck->width * deck->depth;
    for (int at = way > 0 ? 0 : count - 1; at >= 0 && at < count; at += way) {
        Tile *tile = &tiles[at];
        for (int i = 0; tile->area && i < 2; i++) {
            const Tile *before = tile - way * (i ? deck->width : 1);
            tile->inward =
                (uint16_t)MIN(tile->inward, before->area == tile->area ? before->inward + 1 : 1);
        }
    }
}

typedef struct {
    ChartRoom room;
    Vec3 sum;
    double best;
} Tally;

static void tally_rooms(const Deck *deck, const Tile *tiles, Tally *tallies) {
    const Tile *tile = tiles;
    BOX_EACH (cell, deck->cells) {
        Tally *tally = &tallies[tile->area];
        tally->room.bulk += pow(tile++->inward, 3);
        tally->room.cells++;
        tally->sum = vec3_add(tally->sum, cell_foot(cell));
    }
    // Among tiles that are as far in, the one nearest to the middle wins.
    tile = tiles;
    BOX_EACH (cell, deck->cells) {
        Tally *tally = &tallies[tile->area];
        double off =
                   vec3_distance(cell_foot(cell), vec3_scale(tally->sum, 1.0 / tally->room.cells)),
               score = tile->inward + 1 / (1 + off);
        if (score > tally->best) {
            tally->best = score;
            tally->room.area = tile->area;
            tally->room.middle = cell_foot(cell);
        }
        tile++;
    }
}

static void find_rooms(const Deck *deck) {
    size_t areas = names_count(&deck->grid->areas);
    Tile *tiles = NEW_ARRAY(Tile, (size_t)deck->width * (size_t)deck->depth), *tile = tiles;
    Tally *tallies = NEW_ARRAY(Tally, areas);
    BOX_EACH (cell, deck->cells) {
        bool on_rim = cell.x == deck->cells.min.x || cell.x == deck->cells.max.x ||
                      cell.z == deck->cells.min.z || cell.z == deck->cells.max.z;
        bool counts = !on_rim && !grid_solid(deck->grid, cell) &&
                      grid_opaque(deck->grid, int3_step(cell, FACE_BOTTOM));
        *tile++ = (Tile){counts ? grid_area_value(deck->grid, cell) : 0, UINT16_MAX};
    }
    sweep(deck, tiles, 1);
    sweep(deck, tiles, -1);
    tally_rooms(deck, tiles, tallies);
    for (size_t area = 1; area < areas; area++)
        if (tallies[area].room.cells >= LEAST_ROOM)
            VEC_PUSH(&deck->chart->rooms, tallies[area].room);
    VEC_SORT(&deck->chart->rooms, compare_rooms);
    free(tallies);
    free(tiles);
}

static Cells deck_cells(const Grid *grid, Int3 middle) {
    Cells cells = cells_grow(cells_union(grid->bounds, cells_around(middle, 0)), 1),
          near = cells_around(middle, DECK_SIDE_LIMIT / 2 - 1);
    for (Axis axis = AXIS_X; axis <= AXIS_Z; axis += 2) {
        if ((int64_t)cells.max.on[axis] - cells.min.on[axis] > DECK_SIDE_LIMIT + 1) {
            cells.min.on[axis] = MAX(cells.min.on[axis], near.min.on[axis]);
            cells.max.on[axis] = MIN(cells.max.on[axis], near.max.on[axis]);
        }
    }
    cells.min.y = cells.max.y = middle.y;
    return cells;
}

void chart_draw_deck(Chart *chart, const Sim *sim, const Swatches *swatches, Int3 middle) {
    Deck deck = {chart, sim->grid, swatches, .cells = deck_cells(sim->grid, middle)};
    deck.width = deck.cells.max.x - deck.cells.min.x + 1;
    deck.depth = deck.cells.max.z - deck.cells.min.z + 1;
    deck.detail = CLAMP(DECK_SIDE_LIMIT / MAX(deck.width, deck.depth), 1, DETAIL_LIMIT);
    chart_begin(chart, deck.width * deck.detail, deck.depth * deck.detail);
    chart->west = deck.cells.min.x;
    chart->north = deck.cells.min.z;
    chart->blocks_per_pixel = 1.0 / deck.detail;
    BOX_EACH (cell, deck.cells) {
        paint(&deck, box_of_cells((Cells){cell, cell}), ground_color(&deck, cell));
        paint_doorway(&deck, cell);
        paint_panes(&deck, cell);
    }
    paint_shut_doors(&deck, sim);
    find_rooms(&deck);
    chart_stamp(chart);
}

// `slope` is how steeply the ground rises away from the north-west, where the light is.
static Pixel land_color(const Land *land, const Swatches *swatches, const LandSurvey *survey,
                        int at, double slope) {
    Climate climate = {survey->temperature[at], survey->moisture[at]};
    Pixel ground = swatch_of_block(swatches, survey->top[at], climate);
    int32_t depth = survey->water[at] - survey->ground[at];
    if (depth <= 0)
        return pixel_shaded(ground, 92 + (int)(46 * slope / (fabs(slope) + 0.9)) +
                                        CLAMP(survey->ground[at] / 5, 0, 14));
    Pixel water = swatch_of_block(swatches, land_water(land), climate);
    return pixel_shaded(pixel_mixed(ground, water, MIN(76 + 6 * depth, 100)), 108 - MIN(depth, 46));
}

void chart_draw_land(Chart *chart, const Land *land, const Swatches *swatches, ChartSheet sheet) {
    int width = sheet.columns * CHUNK_SIDE, span = CHUNK_SIDE * sheet.stride;
    chart_begin(chart, width, sheet.rows * CHUNK_SIDE);
    chart->picture.smooth = true;
    chart->west = sheet.west;
    chart->north = sheet.north;
    chart->blocks_per_pixel = sheet.stride;
    LandSurvey *survey = NEW(LandSurvey);
    int32_t *heights = NEW_ARRAY(int32_t, (size_t)width * (size_t)chart->picture.image.height);
    Cells tiles = {int3(0, 0, 0), int3(sheet.columns - 1, 0, sheet.rows - 1)};
    BOX_EACH (tile, tiles) {
        land_survey(land, sheet.west + tile.x * span, sheet.north + tile.z * span, sheet.stride,
                    survey);
        for (int at = 0; at < LAYER_CELLS; at++) {
            int x = tile.x * CHUNK_SIDE + at % CHUNK_SIDE,
                z = tile.z * CHUNK_SIDE + at / CHUNK_SIDE, pixel = z * width + x;
            heights[pixel] = survey->ground[at];
            int32_t rise =
                2 * heights[pixel] - heights[pixel - (x > 0)] - heights[pixel - (z > 0) * width];
            // Wide samples flatten the hills, which this makes up for.
            chart->picture.image.pixels[pixel] =
                land_color(land, swatches, survey, at, rise / (2 * sqrt(sheet.stride)));
        }
    }
    free(heights);
    free(survey);
    chart_stamp(chart);
}
