// A cell is indoors if something airtight is both above and below it. Any other is open to space,
// so the floods keep indoors, and cost nothing for the emptiness around a station.
#include "store/map_checks.h"

#include "rules/air/air.h"
#include "rules/disposal/disposal.h"
#include "rules/power/power.h"
#include "rules/rules.h"
#include "store/mission_checks.h"

#include <stdio.h>

// A space with less floor than this is a gap in a wall, and not a room.
enum { SMALLEST_ROOM = 4 };

typedef VEC(Int3) CellList;

typedef struct {
    Sim *sim;
    Flaws *flaws;
    CellList floors;                 // the open cells indoors that are on a block
    Table spawns, atmospheres, seen; // by cell
    CellList waiting;
} Check;

// Connected cells indoors.
typedef struct {
    Int3 first; // of those on its floor
    Int3 hole;  // the first cell outdoors that it leads to
    size_t floor;
    bool has_hole, has_spawn, has_own_air;
} Interior;

// The faces of a cell, as bits, that lead on.
typedef uint32_t (*Ways)(const Sim *sim, Int3 cell);

Sim *map_world(const Map *map) {
    const Content *content = map->grid->content;
    WorldState state = {.kind = map_kind(map)};
    state.height = content->worlds[state.kind].height;
    return sim_create(game_rules, content, state);
}

static void add_flaw(Check *check, FlawKind kind, Int3 cell, const char *subject,
                     const char *trouble) {
    Flaw flaw = {.kind = kind, .cell = cell};
    snprintf(flaw.text, sizeof flaw.text, "%.64s %s", *subject ? subject : "A room", trouble);
    VEC_PUSH(check->flaws, flaw);
}

static bool is_covered(const Grid *grid, Int3 cell, Face face) {
    for (; cell.y >= grid->bounds.min.y - 1 && cell.y <= grid->bounds.max.y;
         cell = int3_step(cell, face)) {
        CellValue pane = grid_pane(grid, cell, face),
                  block = grid_get(grid, PLANE_BLOCK, int3_step(cell, face));
        if ((pane && grid_block(grid, pane)->airtight) || grid_block(grid, block)->airtight)
            return true;
    }
    return false;
}

static bool is_indoors(const Grid *grid, Int3 cell) {
    return is_covered(grid, cell, FACE_TOP) && is_covered(grid, cell, FACE_BOTTOM);
}

static void list_floors(Check *check, const Chunk *chunk) {
    const Grid *grid = check->sim->grid;
    for (int y = 0; y < CHUNK_SIDE; y++) {
        for (int z = 0; z < CHUNK_SIDE; z++) {
            for (uint32_t bits = chunk->layers[y]->solid[z]; bits; bits &= bits - 1) {
                Int3 cell = int3_add(chunk_origin(chunk->at), int3(__builtin_ctz(bits), y + 1, z));
                if (!grid_solid(grid, cell) && is_indoors(grid, cell))
                    VEC_PUSH(&check->floors, cell);
            }
        }
    }
}

// Doors are taken to open, and ladders to be wherever there is a gap in a floor.
static uint32_t ways_on_foot(const Sim *sim, Int3 cell) {
    uint32_t ways = 0;
    for (Face face = 0; face < FACE_COUNT; face++)
        if (!grid_solid(sim->grid, int3_step(cell, face)) && !grid_pane(sim->grid, cell, face))
            ways |= 1U << face;
    return ways;
}

static void enter(Check *check, Interior *space, Int3 cell) {
    if (table_find(&check->seen, int3_key(cell)))
        return;
    if (is_indoors(check->sim->grid, cell)) {
        table_set_number(&check->seen, int3_key(cell), 1);
        VEC_PUSH(&check->waiting, cell);
    } else if (!space->has_hole || int3_compare(cell, space->hole) < 0) {
        space->has_hole = true;
        space->hole = cell;
    }
}

// It has no floor if the cell has been seen already.
static Interior explore(Check *check, Int3 start, Ways ways) {
    Interior space = {.first = start};
    for (enter(check, &space, start); check->waiting.count;) {
        Int3 cell = check->waiting.items[--check->waiting.count];
        space.has_spawn |= table_number(&check->spawns, int3_key(cell)) != 0;
        space.has_own_air |= table_number(&check->atmospheres, int3_key(cell)) != 0;
        if (grid_solid(check->sim->grid, int3_step(cell, FACE_BOTTOM))) {
            space.floor++;
            space.first = int3_compare(cell, space.first) < 0 ? cell : space.first;
        }
        for (uint32_t open = ways(check->sim, cell); open; open &= open - 1)
            enter(check, &space, int3_step(cell, (Face)__builtin_ctz(open)));
    }
    return space;
}

static void find_leaks(Check *check) {
    table_clear(&check->seen);
    VEC_EACH (cell, &check->floors) {
        if (!air_is_open(check->sim, *cell))
            continue;
        Interior space = explore(check, *cell, air_ways_out);
        if (space.has_hole && !space.has_own_air && space.floor >= SMALLEST_ROOM)
            add_flaw(check, FLAW_LEAK, space.hole, grid_area(check->sim->grid, space.first),
                     "leaks to space");
    }
}

// Whoever can get outside can get in by any other door.
static void find_unreachable(Check *check) {
    const Grid *grid = check->sim->grid;
    VEC(Interior) apart = {0};
    bool gets_out = false;
    TABLE_EACH (entry, &check->spawns)
        gets_out |= !is_indoors(grid, int3_from_key(entry->key));
    table_clear(&check->seen);
    VEC_EACH (cell, &check->floors) {
        Interior space = explore(check, *cell, ways_on_foot);
        gets_out |= space.has_spawn && space.has_hole;
        if (!space.has_spawn && !space.has_own_air && space.floor >= SMALLEST_ROOM)
            VEC_PUSH(&apart, space);
    }
    VEC_EACH (space, &apart)
        if (!gets_out || !space->has_hole)
            add_flaw(check, FLAW_UNREACHABLE, space->first, grid_area(grid, space->first),
                     "cannot be reached");
    VEC_FREE(&apart);
}

// An area is told of once.
static void note_unpowered(Check *check, EntityRef entity, const char *trouble) {
    Int3 cell = sim_cell(check->sim, entity);
    CellValue area = grid_area_value(check->sim->grid, cell);
    if (!area || table_count(&check->seen, key_of(area), true) == 1)
        add_flaw(check, FLAW_UNPOWERED, cell,
                 area ? grid_area(check->sim->grid, cell) : sim_title(check->sim, entity), trouble);
}

static void find_unpowered(Check *check) {
    Entities *entities = check->sim->entities;
    table_clear(&check->seen);
    for (Cursor each = entities_with(entities, &controller_fields); cursor_next(&each);)
        if (!controller_of(entities, each.entity)->fed)
            note_unpowered(check, each.entity, "gets too little power by cable");
    for (Cursor each = entities_with(entities, &power_fields); cursor_next(&each);)
        if (power_of(entities, each.entity)->told == TOLD_OFF)
            note_unpowered(check, each.entity, "has no power");
}

// Marks the cells in which a conduit has a reason to end.
static void note_ends(Check *check) {
    static const FieldTable *const users[] = {&port_fields,      &machine_fields, &power_fields,
                                              &generator_fields, &battery_fields, &outlet_fields};
    Entities *entities = check->sim->entities;
    table_clear(&check->seen);
    for (size_t i = 0; i < COUNT_OF(users); i++) {
        for (Cursor each = entities_with(entities, users[i]); cursor_next(&each);) {
            Int3 cell = sim_cell(check->sim, each.entity);
            const Battery *battery = battery_of(entities, each.entity);
            table_set_number(&check->seen, int3_key(cell), 1);
            if (junction_of(entities, each.entity))
                table_set_number(
                    &check->seen,
                    int3_key(int3_step(cell, yaw_face(place_of(entities, each.entity)->yaw))), 1);
            if (battery)
                table_set_number(&check->seen, int3_key(int3_add(cell, battery->intake)), 1);
        }
    }
}

static void find_loose(Check *check) {
    const Grid *grid = check->sim->grid;
    Spots spots = {0};
    note_ends(check);
    pieces_all(grid, UINT32_MAX, &spots);
    VEC_EACH (spot, &spots)
        if (__builtin_popcount(piece_links(grid, *spot)) < 2 &&
            !table_find(&check->seen, int3_key(spot->cell)) &&
            !table_find(&check->seen, int3_key(int3_step(spot->cell, FACE_TOP))))
            add_flaw(check, FLAW_LOOSE, spot->cell,
                     grid->content->conduits[piece_conduit(grid, *spot)].title.bytes,
                     "has a loose end");
    VEC_FREE(&spots);
}

static int compare_flaws(const void *first, const void *second) {
    const Flaw *a = first, *b = second;
    int order = a->kind != b->kind ? (int)a->kind - (int)b->kind : int3_compare(a->cell, b->cell);
    return order ? order : strcmp(a->text, b->text);
}

static bool has_open_air(const WorldKind *kind) {
    for (size_t gas = 0; gas < AMOUNT_LIMIT; gas++)
        if (kind->outside.of[gas])
            return true;
    return kind->submerged;
}

bool map_check(Map *map, Flaws *flaws, Error *error) {
    const Content *content = map->grid->content;
    Check check = {.sim = map_world(map), .flaws = flaws};
    VEC_EACH (placed, &map->placements) {
        if (map_is_spawn_point(content, placed->archetype))
            table_set_number(&check.spawns, int3_key(placed->cell), 1);
        if (archetype_component(content, placed->archetype, &atmosphere_fields))
            table_set_number(&check.atmospheres, int3_key(placed->cell), 1);
    }
    bool ok = map_start(map, check.sim, error);
    if (ok) {
        const WorldKind *kind = check.sim->kind;
        TABLE_EACH (entry, &check.sim->grid->chunks)
            if (!kind->submerged)
                list_floors(&check, entry->pointer);
        if (!has_open_air(kind))
            find_leaks(&check);
        if (check.spawns.count)
            find_unreachable(&check);
        else
            add_flaw(&check, FLAW_NO_SPAWN,
                     check.floors.count ? check.floors.items[check.floors.count / 2]
                                        : int3(map->size.x / 2, 1, map->size.z / 2),
                     "The map", "has no spawn point");
        if (!kind->submerged)
            find_unpowered(&check);
        find_loose(&check);
        mission_check_map(check.sim, flaws);
        caves_check_map(check.sim, map->size, flaws);
        VEC_SORT(flaws, compare_flaws);
    }
    table_free(&check.spawns);
    table_free(&check.atmospheres);
    table_free(&check.seen);
    VEC_FREE(&check.floors);
    VEC_FREE(&check.waiting);
    sim_destroy(check.sim);
    return ok;
}
