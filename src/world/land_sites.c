// Structures: maps that are stamped into the land, each within its own square.
#include "world/land_parts.h"

// A foundation goes no further down than this.
enum { FOUNDATION_LIMIT = 128 };

static bool find_site(const Land *land, const LandFeature *feature, Int3 square, Cells area,
                      LandSite *site) {
    uint32_t dice = land_hash(feature->seed, square.x, 0, square.z),
             more = land_hash(dice, 0, 0, 0);
    int32_t side = feature->feature.spacing;
    Int3 size = feature->blueprint.size;
    size.x *= feature->feature.size;
    *site = (LandSite){.feature = feature, .quarters = (int)(dice >> 30)};
    size = site->quarters % 2 ? int3(size.z, size.y, size.x) : size;
    if (!hash_is_within(dice, feature->feature.chance) || MAX(size.x, size.z) > side)
        return false;
    Int3 corner = int3(square.x * side + (int32_t)(more & 0xffff) % (side - size.x + 1), area.min.y,
                       square.z * side + (int32_t)(more >> 16) % (side - size.z + 1));
    site->cells = (Cells){corner, int3_add(corner, int3_sub(size, int3(1, 1, 1)))};
    if (cells_empty(cells_overlap(site->cells, area)))
        return false;
    int32_t x = corner.x + size.x / 2, z = corner.z + size.z / 2;
    LandColumn column = land_column(land, x, z);
    site->cells.min.y = column.ground - 1 + feature->feature.lift;
    site->cells.max.y = site->cells.min.y + size.y - 1;
    return land_suits(feature, column, x, z);
}

void land_sites(const Land *land, Cells area, LandSites *sites) {
    VEC_EACH (each, &land->features) {
        if (!each->blueprint.blocks)
            continue;
        int32_t side = each->feature.spacing;
        Cells squares = {int3(floor_divide(area.min.x, side), 0, floor_divide(area.min.z, side)),
                         int3(floor_divide(area.max.x, side), 0, floor_divide(area.max.z, side))};
        BOX_EACH (square, squares) {
            LandSite site;
            if (find_site(land, each, square, area, &site))
                VEC_PUSH(sites, site);
        }
    }
}

void land_structures(const Land *land, Cells area, LandBoxes *boxes) {
    LandSites sites = {0};
    land_sites(land, area, &sites);
    VEC_EACH (site, &sites)
        VEC_PUSH(boxes, site->cells);
    VEC_FREE(&sites);
}

// A cell of the site as one of its map, whose X runs on through the repeats.
static Int3 unturned(const LandSite *site, Int3 cell) {
    Int3 at = int3_sub(cell, site->cells.min), last = int3_sub(site->cells.max, site->cells.min);
    for (int i = 0; i < site->quarters; i++) {
        at = int3(at.z, at.y, last.x - at.x);
        last = int3(last.z, last.y, last.x);
    }
    return at;
}

static Int3 turned(const LandSite *site, Int3 at) {
    const LandFeature *feature = site->feature;
    Int3 last = int3(feature->blueprint.size.x * feature->feature.size - 1, 0,
                     feature->blueprint.size.z - 1);
    for (int i = 0; i < site->quarters; i++) {
        at = int3(last.z - at.z, at.y, at.x);
        last = int3(last.z, 0, last.x);
    }
    return int3_add(site->cells.min, at);
}

void land_stamp(const Land *land, const LandSite *site, Int3 origin, const LandSurvey *survey,
                Flagged *cells) {
    const Blueprint *blueprint = &site->feature->blueprint;
    Cells reach = site->cells;
    reach.min.y -= FOUNDATION_LIMIT;
    reach = cells_overlap(
        reach, (Cells){origin, int3_add(origin, int3(CHUNK_MASK, CHUNK_MASK, CHUNK_MASK))});
    BOX_EACH (cell, reach) {
        Int3 at = unturned(site, cell), local = int3_sub(cell, origin);
        int column = at.z * blueprint->size.x + at.x % blueprint->size.x,
            own = local.z * CHUNK_SIDE + local.x;
        CellValue block =
            blueprint->blocks[MAX(at.y, 0) * blueprint->size.z * blueprint->size.x + column];
        bool is_footing = cell.y >= survey->ground[own] - (int32_t)survey->rough[own] - 1;
        // Nothing is cleared under water, or where the ground could hold some back.
        bool clears = at.y > 0 && blueprint->columns[column] && cell.y >= survey->water[own] &&
                      !site->feature->feature.lift;
        if (block ? at.y >= 0 || is_footing : clears)
            cells[local.y * LAYER_CELLS + own] = land->flagged.items[block];
    }
}

void site_things(const LandSite *site, Cells area, LandThings *things) {
    const LandFeature *feature = site->feature;
    for (int32_t repeat = 0; repeat < feature->feature.size; repeat++) {
        VEC_EACH (own, &feature->blueprint.things) {
            LandThing thing = *own;
            thing.cell =
                turned(site, int3_add(own->cell, int3(repeat * feature->blueprint.size.x, 0, 0)));
            thing.variety = (uint8_t)(thing.variety + 64 * site->quarters);
            if (cells_contain(area, int3(thing.cell.x, area.min.y, thing.cell.z)))
                VEC_PUSH(things, thing);
        }
    }
}
