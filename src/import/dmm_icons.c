// Dresses the floors, walls and things of a plan in the icons that the map or the tables name.
#include "import/dmm_wardrobe.h"

#include <xxhash.h>

typedef struct {
    Worn worn;
    bool named, found;
} Outfit;

typedef struct {
    const Plan *plan;
    Wardrobe wardrobe;
    Table outfits; // by all that they depend on
    uint64_t all, named, found;
} Dresser;

static IconDirection direction_of(int dir) {
    static const int dirs[ICON_DIRECTION_COUNT] = {DMM_SOUTH,
                                                   DMM_NORTH,
                                                   DMM_EAST,
                                                   DMM_WEST,
                                                   DMM_SOUTH | DMM_EAST,
                                                   DMM_SOUTH | DMM_WEST,
                                                   DMM_NORTH | DMM_EAST,
                                                   DMM_NORTH | DMM_WEST};
    for (IconDirection direction = 0; direction < ICON_DIRECTION_COUNT; direction++)
        if (dirs[direction] == dir)
            return direction;
    return ICON_SOUTH;
}

// What the map says wins over what the table does.
static Icon icon_of(const DmmAtom *atom, const char *listed) {
    Icon icon = {.states = slice_of(listed), .layered = !atom->icon_state.size};
    Slice sheet = text_take_word(&icon.states);
    icon.sheet = atom->icon.size ? atom->icon : sheet;
    icon.states = icon.layered ? icon.states : atom->icon_state;
    return icon;
}

static Outfit find_outfit(Dresser *dresser, const DmmAtom *atom, const Look *look,
                          IconDirection direction) {
    const Plan *plan = dresser->plan;
    const Strings *listed = tables_icons(plan->tables, plan->dmm->paths.items[atom->path]);
    size_t count = listed ? listed->count : 0;
    Outfit outfit = {.named = count || atom->icon.size};
    for (size_t i = 0; !outfit.found && i < MAX(count, 1); i++)
        outfit.found =
            wardrobe_cut(&dresser->wardrobe, icon_of(atom, count ? listed->items[i] : ""), look,
                         direction, &outfit.worn);
    return outfit;
}

// A thing turns with its yaw, so only a turf, which has no look, takes its direction.
static Worn dress(Dresser *dresser, const DmmAtom *atom, const Look *look, uint32_t uses) {
    IconDirection direction = look ? ICON_SOUTH : direction_of(atom->dir);
    uint64_t hash = XXH3_64bits_withSeed(atom->icon.bytes, atom->icon.size, (uintptr_t)look);
    Key key = {XXH3_64bits_withSeed(atom->icon_state.bytes, atom->icon_state.size, hash),
               (uint64_t)atom->path * ICON_DIRECTION_COUNT + direction};
    Outfit *outfit = table_pointer(&dresser->outfits, key);
    if (!outfit) {
        outfit = NEW(Outfit);
        *outfit = find_outfit(dresser, atom, look, direction);
        table_set_pointer(&dresser->outfits, key, outfit);
    }
    dresser->all += uses;
    dresser->named += outfit->named ? uses : 0;
    dresser->found += outfit->found ? uses : 0;
    return outfit->worn;
}

// A bare floor stays so, or its cables and pipes would be hidden.
static void dress_turf(Dresser *dresser, Tile *tile, uint32_t uses) {
    NameId wall = tile->ground ? tile->ground->wall : 0;
    bool is_wall = wall && dresser->plan->content->blocks[wall].draw == DRAW_OPAQUE;
    if (!tile->turf || (!is_wall && !tile->tiles))
        return;
    NameId sprite = dress(dresser, tile->turf, NULL, uses).sprite;
    if (sprite)
        *(is_wall ? &tile->wall_paint : &tile->tiles) = (CellValue)sprite;
}

void plan_wear_icons(Plan *plan, const ImportRequest *request, Json *report) {
    Dresser dresser = {plan, .wardrobe = {plan->content, request->icons, .pack = request->pack}};
    for (size_t entry = 1; entry < plan->dmm->entries.count; entry++) {
        Tile *tile = &plan->tiles[entry];
        dress_turf(&dresser, tile, plan->uses[entry]);
        for (uint32_t i = 0; i < tile->thing_count; i++) {
            Thing *thing = plan_thing(plan, tile, i);
            if (thing->look)
                thing->worn = dress(&dresser, thing->atom, thing->look, plan->uses[entry]);
        }
    }
    if (report) {
        Json *icons = json_object_new_object();
        json_add_count(icons, "all", dresser.all);
        json_add_count(icons, "named", dresser.named);
        json_add_count(icons, "found", dresser.found);
        json_object_object_add(report, "icons", icons);
    }
    wardrobe_free(&dresser.wardrobe);
    TABLE_EACH (entry, &dresser.outfits)
        free(entry->pointer);
    table_free(&dresser.outfits);
}
