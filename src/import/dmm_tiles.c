// Decides what each entry of the dictionary stands for, once however many tiles have it.
#include "import/dmm_plan.h"

#include <ctype.h>

// Each of these costs some kilobytes.
enum { SINGULAR_LIMIT = 100000, VARIANT_LIMIT = 100000 };
// Each fitting is tried against all of those on the tiles beside it.
enum { FITTING_LIMIT = 1000000, TILE_FITTING_LIMIT = 32 };

// What a type path says by itself.
typedef struct {
    enum { ATOM_OBJECT, ATOM_TURF, ATOM_AREA } kind;
    int dir; // of a path with /directional/north in it, or 0
    PathMatch match;
    bool has_traits, asks_area;
} PathFacts;

typedef struct {
    Plan *plan;
    PathFacts *paths;
    CellValue hull;
    Buffer name;
    Table namesakes;    // how many areas have each name
    Table area_numbers; // which of them each path is
    Error *error;
} Survey;

// Takes "/obj" off "/obj/item", and gives "obj".
static Slice take_segment(Slice *path) {
    const char *slash = memchr(path->bytes + 1, '/', path->size - 1);
    size_t size = slash ? (size_t)(slash - path->bytes) : path->size;
    Slice segment = {path->bytes + 1, size - 1};
    *path = (Slice){path->bytes + size, path->size - size};
    return segment;
}

static PathFacts read_path(const ImportTables *tables, Slice path) {
    static const char *const dirs[] = {"north", "south", "east", "west"};
    PathFacts facts = {.match = tables_match(tables, path, (Slice){0}, (Slice){0}),
                       .has_traits = traits_concern(tables, path)};
    facts.asks_area = facts.has_traits && traits_ask_area(tables, path);
    Slice segment = take_segment(&path);
    facts.kind = text_is(segment, "turf")   ? ATOM_TURF
                 : text_is(segment, "area") ? ATOM_AREA
                                            : ATOM_OBJECT;
    while (path.size) {
        bool directional = text_is(segment, "directional");
        segment = take_segment(&path);
        for (size_t i = 0; directional && i < COUNT_OF(dirs); i++)
            facts.dir = text_is(segment, dirs[i]) ? DMM_NORTH << i : facts.dir;
    }
    if (!facts.dir && facts.match.rule)
        facts.dir = facts.match.rule->dir;
    return facts;
}

static PathMatch match_atom(const Survey *survey, const DmmAtom *atom) {
    PathMatch match = survey->paths[atom->path].match;
    if (!match.may_vary || (!atom->name.size && !atom->icon_state.size))
        return match;
    return tables_match(survey->plan->tables, survey->plan->dmm->paths.items[atom->path],
                        atom->name, atom->icon_state);
}

// Negative for a dir that points nowhere along the floor.
static int yaw_of(const Survey *survey, const DmmAtom *atom) {
    static const int yaws[3][3] = {{315, 0, 45}, {270, -1, 90}, {225, 180, 135}};
    int dir = atom->dir ? atom->dir : survey->paths[atom->path].dir;
    return yaws[1 + !!(dir & DMM_SOUTH) - !!(dir & DMM_NORTH)]
               [1 + !!(dir & DMM_EAST) - !!(dir & DMM_WEST)];
}

static bool is_airtight(const Survey *survey, NameId block) {
    return block && survey->plan->content->blocks[block].airtight;
}

static void add_turf(const Survey *survey, Tile *tile, const PathRule *rule) {
    // A hole would let the air out, so ground that we do not know is a plain floor.
    if (!rule) {
        tile->floor = tile->ceiling = survey->hull;
        return;
    }
    tile->wall = (CellValue)rule->wall;
    tile->wall_paint = (CellValue)rule->paint;
    tile->tiles = (CellValue)rule->tiles;
    tile->outdoors = rule->outdoors;
    if (rule->wall && survey->plan->content->blocks[rule->wall].draw == DRAW_OPAQUE) {
        tile->floor = tile->ceiling = tile->wall;
    } else if (rule->wall || rule->floor || rule->tiles) {
        tile->floor = rule->floor ? (CellValue)rule->floor : survey->hull;
        tile->ceiling = survey->hull;
    }
}

static void add_object(Survey *survey, Tile *tile, const DmmAtom *atom, const PathRule *rule) {
    int yaw = yaw_of(survey, atom);
    if (rule->role == ROLE_TERMINAL)
        tile->terminal = (uint8_t)((yaw < 0 ? SIDE_SOUTH : yaw / 90) + 1);
    if (rule->role == ROLE_STAIRS)
        tile->stairs = (uint8_t)((yaw < 0 ? SIDE_SOUTH : yaw / 90) + 1);
    if (rule->floor)
        tile->grating = (CellValue)rule->floor;
    if (rule->shuttle)
        tile->dock = rule;
    tile->ladder |= rule->role == ROLE_LADDER;
    if (rule->role == ROLE_FIRELOCK)
        return;
    if (rule->role == ROLE_THIN_DOOR) {
        tile->transoms[yaw < 0 ? SIDE_SOUTH : yaw / 90] = (CellValue)rule->pane;
        return;
    }
    // Old maps mark a window that fills its tile by a diagonal dir.
    NameId wall = rule->pane && yaw > 0 && yaw % 90 ? rule->pane : rule->wall;
    if (wall && !is_airtight(survey, tile->wall))
        tile->wall = (CellValue)wall;
    if (rule->pane)
        tile->panes[yaw < 0 ? SIDE_SOUTH : yaw / 90] = (CellValue)rule->pane;
    if (rule->floor && !tile->floor)
        tile->floor = (CellValue)rule->floor;
    if (rule->tiles || rule->bare)
        tile->tiles = (CellValue)rule->tiles;
}

// "/area/medical/break_room" under the rule named "Medical" is "Medical: break room".
static void name_from_path(Slice path, PathMatch match, Buffer *name) {
    const char *given = match.rule ? match.rule->name.bytes : "";
    size_t skipped = *given ? match.prefix : strlen("/area");
    buffer_print(name, "%s%s", given, *given && skipped < path.size ? ": " : "");
    for (size_t i = skipped + 1; i < path.size; i++) {
        char letter = path.bytes[i] == '/' || path.bytes[i] == '_' ? ' ' : path.bytes[i];
        VEC_PUSH(name, name->count ? letter : (char)toupper((unsigned char)letter));
    }
}

// A controller finds its rooms by their name, so no two areas may share one.
static void tell_apart(Survey *survey, uint32_t path, Buffer *name) {
    enum { SUFFIX_ROOM = 13 };
    Key key = names_key(buffer_slice(name)), with_path = {key.low, key.high + path};
    uint64_t number = table_number(&survey->area_numbers, with_path);
    if (!number) {
        number = table_number(&survey->namesakes, key) + 1;
        table_set_number(&survey->namesakes, key, number);
        table_set_number(&survey->area_numbers, with_path, number);
    }
    if (number == 1 || !name->count)
        return;
    name->count = MIN(name->count, sizeof(Text) - 1 - SUFFIX_ROOM);
    buffer_print(name, " (%u)", (unsigned)number);
}

static bool add_area(Survey *survey, Tile *tile, const DmmAtom *atom, bool takes_tiles) {
    PathMatch match = match_atom(survey, atom);
    if (match.rule) {
        tile->room_paint = (CellValue)match.rule->paint;
        tile->outdoors |= match.rule->outdoors;
        tile->arrivals = match.rule->arrivals;
        tile->dock = match.rule->shuttle ? match.rule : NULL;
        if (takes_tiles && match.rule->tiles)
            tile->tiles = (CellValue)match.rule->tiles;
    }
    Buffer *name = &survey->name;
    dmm_show_string(atom->name, sizeof(Text) - 1, name);
    if (!name->count)
        name_from_path(survey->plan->dmm->paths.items[atom->path], match, name);
    name->count = MIN(name->count, sizeof(Text) - 1);
    tell_apart(survey, atom->path, name);
    return grid_intern(survey->plan->map->grid, PLANE_AREA, buffer_slice(name), &tile->area,
                       survey->error);
}

// Settles what several atoms of one tile say against each other.
static void settle(const Survey *survey, Tile *tile) {
    for (Side side = 0; side < SIDE_COUNT; side++) {
        // Old maps build a window as a grille with panes around it.
        if (tile->wall && tile->panes[side] && !is_airtight(survey, tile->wall))
            tile->wall = tile->panes[side];
        if (tile->wall)
            tile->panes[side] = 0;
        if (tile->wall || tile->door || tile->shutter || tile->seal)
            tile->transoms[side] = 0;
    }
    if (tile->door)
        tile->wall = 0;
    tile->firelock &= !tile->door && !tile->shutter && !tile->seal && !tile->wall;
    if (tile->door || tile->shutter || tile->seal || is_airtight(survey, tile->wall)) {
        tile->floor = is_airtight(survey, tile->floor) ? tile->floor : survey->hull;
        tile->ceiling = tile->ceiling ? tile->ceiling : survey->hull;
    }
    if (tile->wall && !tile->floor)
        tile->floor = tile->wall;
}

// Old maps stack turfs, of which the last is on top.
static const DmmAtom *last_atom(const Survey *survey, DmmEntry entry, unsigned kind) {
    const DmmAtom *atoms = survey->plan->dmm->atoms.items;
    for (uint32_t i = entry.first + entry.count; i > entry.first; i--)
        if (survey->paths[atoms[i - 1].path].kind == kind)
            return &atoms[i - 1];
    return NULL;
}

// A lamp hangs as high as the block over a firelock, which must then let its light out.
static CellValue find_lintel(const Plan *plan, const Tile *tile) {
    NameId clear = 0;
    bool has_lamp = false;
    for (uint32_t i = 0; i < tile->thing_count; i++) {
        const PathRule *rule = plan_thing(plan, tile, i)->rule;
        clear = rule->role == ROLE_FIRELOCK ? rule->pane : clear;
        has_lamp |= rule->role == ROLE_LAMP;
    }
    return has_lamp ? (CellValue)clear : 0;
}

static void add_objects(Survey *survey, DmmEntry entry, Tile *tile) {
    Plan *plan = survey->plan;
    const DmmAtom *atoms = plan->dmm->atoms.items;
    tile->first_thing = (uint32_t)plan->things.count;
    tile->first_fitting = (uint32_t)plan->fittings.count;
    for (uint32_t i = entry.first; i < entry.first + entry.count; i++) {
        const PathRule *rule = plan->rules[i];
        if (rule && survey->paths[atoms[i].path].kind == ATOM_OBJECT)
            add_object(survey, tile, &atoms[i], rule);
        if (rule && rule->entity)
            plan_add_thing(plan, tile, &atoms[i], rule, yaw_of(survey, &atoms[i]));
        else if (rule)
            plan_add_fitting(plan, tile, &atoms[i], rule, yaw_of(survey, &atoms[i]));
    }
    for (uint32_t i = entry.first; i < entry.first + entry.count; i++)
        if (plan->rules[i] && !plan->rules[i]->entity)
            plan_mark_doors(plan, tile, &atoms[i], plan->rules[i], yaw_of(survey, &atoms[i]));
    plan_connect_portables(plan, tile);
    plan_arrange_items(plan, tile);
    tile->lintel = find_lintel(plan, tile);
}

static void apply_area(const Survey *survey, DmmEntry entry, const DmmAtom *area) {
    Plan *plan = survey->plan;
    const Dmm *dmm = plan->dmm;
    for (uint32_t i = entry.first; i < entry.first + entry.count; i++) {
        uint32_t path = dmm->atoms.items[i].path;
        if (plan->rules[i] && survey->paths[path].asks_area)
            plan->rules[i] =
                traits_apply_area(plan->tables, &plan->variants, dmm->paths.items[path],
                                  dmm->paths.items[area->path], plan->rules[i]);
    }
}

static bool read_entry(Survey *survey, DmmEntry entry, Tile *tile) {
    const Plan *plan = survey->plan;
    const DmmAtom *turf = last_atom(survey, entry, ATOM_TURF);
    const DmmAtom *area = last_atom(survey, entry, ATOM_AREA);
    if (area)
        apply_area(survey, entry, area);
    const PathRule *ground = turf ? plan->rules[turf - plan->dmm->atoms.items] : NULL;
    tile->turf = turf;
    tile->ground = ground;
    if (turf)
        add_turf(survey, tile, ground);
    bool takes_tiles = tile->floor && (!ground || ground->generic);
    if (area && !add_area(survey, tile, area, takes_tiles))
        return false;
    add_objects(survey, entry, tile);
    settle(survey, tile);
    return tile->fitting_count <= TILE_FITTING_LIMIT ||
           error_set(survey->error, "a tile has more than the limit of %d cables and pipes",
                     TILE_FITTING_LIMIT);
}

static uint32_t count_singular(const Plan *plan, const Tile *tile) {
    uint32_t count = 0;
    for (uint32_t i = 0; i < tile->thing_count; i++)
        count += thing_is_singular(plan_thing(plan, tile, i));
    return count;
}

static uint32_t count_placements(const Plan *plan, const Tile *tile) {
    uint32_t count = tile->thing_count;
    for (uint32_t i = 0; i < tile->thing_count; i++)
        count += plan_thing(plan, tile, i)->rule->with != 0;
    return count;
}

static bool read_entries(Survey *survey) {
    const Plan *plan = survey->plan;
    const Dmm *dmm = plan->dmm;
    uint32_t *uses = plan->uses;
    for (size_t i = 0; i < (size_t)dmm->width * (size_t)dmm->height * (size_t)dmm->decks; i++)
        uses[dmm->tiles[i]]++;
    uint64_t placements = 0, singular = 0, fittings = 0;
    bool ok = true;
    for (size_t i = 1; ok && i < dmm->entries.count; i++) {
        ok = !uses[i] || read_entry(survey, dmm->entries.items[i], &plan->tiles[i]);
        singular += (uint64_t)uses[i] * count_singular(plan, &plan->tiles[i]);
        placements += (uint64_t)uses[i] * count_placements(plan, &plan->tiles[i]);
        fittings += (uint64_t)uses[i] * plan->tiles[i].fitting_count;
    }
    if (ok && fittings > FITTING_LIMIT)
        return error_set(survey->error, "the level has more than the limit of %d cables and pipes",
                         FITTING_LIMIT);
    if (ok && placements > PLACEMENT_LIMIT)
        return error_set(survey->error, "the level places more than the limit of %d entities",
                         PLACEMENT_LIMIT);
    if (ok && singular > SINGULAR_LIMIT)
        return error_set(
            survey->error,
            "the level has more than the limit of %d loose items, thin doors and paired airlocks",
            SINGULAR_LIMIT);
    return ok;
}

static bool find_rules(const Survey *survey) {
    Plan *plan = survey->plan;
    const Dmm *dmm = plan->dmm;
    for (size_t i = 0; i < dmm->atoms.count; i++) {
        const DmmAtom *atom = &dmm->atoms.items[i];
        const PathRule *rule = match_atom(survey, atom).rule;
        if (rule && survey->paths[atom->path].has_traits)
            rule = traits_apply(plan->tables, &plan->variants, dmm, atom, rule);
        if (plan->variants.rules.count > VARIANT_LIMIT)
            return error_set(
                survey->error,
                "the map has more than the limit of %d different pipes, machines and turfs",
                VARIANT_LIMIT);
        plan->rules[i] = rule;
        plan->draws_sides |= rule && rule->drawn && atom_draws_sides(atom);
    }
    return true;
}

bool plan_read_tiles(Plan *plan, Error *error) {
    const Dmm *dmm = plan->dmm;
    NameId hull = 0;
    if (!content_require(plan->content, KIND_BLOCK, slice_of("hull"), &hull, error))
        return false;
    Survey survey = {.plan = plan, .hull = (CellValue)hull, .error = error};
    survey.paths = NEW_ARRAY(PathFacts, dmm->paths.count);
    for (size_t i = 0; i < dmm->paths.count; i++)
        survey.paths[i] = read_path(plan->tables, dmm->paths.items[i]);
    bool ok = find_rules(&survey) && read_entries(&survey);
    free(survey.paths);
    VEC_FREE(&survey.name);
    table_free(&survey.namesakes);
    table_free(&survey.area_numbers);
    return ok;
}
