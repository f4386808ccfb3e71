#include "client/water/soundings.h"

#define COLOR_SHOAL ((Pixel){34, 112, 128, 255})
#define COLOR_DEEP ((Pixel){14, 52, 96, 255})
#define COLOR_ELSEWHERE ((Pixel){17, 31, 46, 255})
#define COLOR_ECHO ((Pixel){150, 240, 225, 255})
// In blocks: how far down the floor is looked for, and how far up and down other passages are.
enum { FLOOR_DEPTH = 16, PASSAGE_REACH = 12, PASSAGE_STEP = 3 };

typedef struct {
    Pixel fill, edge;
    bool open;
} Sounding;

static bool is_open(const Grid *grid, Int3 cell) {
    return cells_contain(grid->bounds, int3(cell.x, MIN(cell.y, grid->bounds.max.y), cell.z)) &&
           !grid_solid(grid, cell);
}

static Sounding sound(const Grid *grid, const Swatches *swatches, Int3 cell) {
    if (is_open(grid, cell)) {
        int depth = 1;
        while (depth < FLOOR_DEPTH && !grid_solid(grid, int3(cell.x, cell.y - depth, cell.z)))
            depth++;
        return (Sounding){pixel_mixed(COLOR_SHOAL, COLOR_DEEP, 100 * depth / FLOOR_DEPTH),
                          COLOR_ECHO, true};
    }
    bool elsewhere = false;
    for (int up = -PASSAGE_REACH; !elsewhere && up <= PASSAGE_REACH; up += PASSAGE_STEP)
        elsewhere =
            cell.y + up <= grid->bounds.max.y && is_open(grid, int3(cell.x, cell.y + up, cell.z));
    CellValue block = grid_get(grid, PLANE_BLOCK, cell);
    return (Sounding){
        elsewhere ? COLOR_ELSEWHERE : INSET_BACKDROP,
        block ? pixel_mixed(COLOR_ECHO, swatch_of_block(swatches, block, (Climate){0}), 65)
              : COLOR_DEEP,
        false};
}

// Between the middles of four cells, by percentages. The edge is where half of it is open.
static Pixel blend(const Sounding *north, const Sounding *south, int east, int down) {
    const Sounding *four[] = {north, north + 1, south, south + 1}, *rock = NULL;
    int open = 0;
    for (int i = 0; i < 4; i++) {
        open += four[i]->open * (i & 1 ? east : 100 - east) * (i & 2 ? down : 100 - down) / 100;
        rock = four[i]->open ? rock : four[i];
    }
    Pixel fill = pixel_mixed(pixel_mixed(north[0].fill, north[1].fill, east),
                             pixel_mixed(south[0].fill, south[1].fill, east), down);
    return rock ? pixel_mixed(fill, rock->edge, CLAMP(150 - 3 * abs(open - 50), 0, 100)) : fill;
}

void soundings_draw(Chart *chart, const Grid *grid, const Swatches *swatches, Cells layer,
                    int detail) {
    int width = layer.max.x - layer.min.x + 1, depth = layer.max.z - layer.min.z + 1;
    Cells wider = {int3_sub(layer.min, int3(1, 0, 1)), int3_add(layer.max, int3(1, 0, 1))};
    chart_begin(chart, width * detail, depth * detail);
    chart->picture.smooth = true;
    chart->west = layer.min.x;
    chart->north = layer.min.z;
    chart->blocks_per_pixel = 1.0 / detail;
    Sounding rows[2][SOUNDING_LIMIT + 2];
    Pixel *pixel = chart->picture.image.pixels;
    for (int z = wider.min.z, row = 0; z <= wider.max.z; z++) {
        Sounding *south = rows[z & 1];
        for (int x = 0; x < width + 2; x++)
            south[x] = sound(grid, swatches, int3(wider.min.x + x, layer.min.y, z));
        // In hundredths of a block from the middle of the wider layer's first cell.
        for (int down; row < depth * detail &&
                       (down = 50 + (100 * row + 50) / detail) / 100 < z - wider.min.z;
             row++) {
            for (int column = 0; column < width * detail; column++) {
                int east = 50 + (100 * column + 50) / detail;
                *pixel++ =
                    blend(rows[~z & 1] + east / 100, south + east / 100, east % 100, down % 100);
            }
        }
    }
    chart_stamp(chart);
}
