// Works out what each entity of a tile is like: its access, its state and where on the tile it is.
#include "import/dmm_plan.h"

// How far from the middle of its tile a thin door stands, so that all of it is on the tile.
#define EDGE_SHIFT 0.4375
// The gap between loose items on one tile.
#define ITEM_SPACING 0.25
// Any higher would cover vents and the like.
enum { TOP_DECAL_LAYER = 5 };

static void add_access(NameList *list, NameId access) {
    if (access && list->count < NAME_LIST_LIMIT && !name_list_has(list, access))
        list->items[list->count++] = access;
}

static NameList read_access(const Plan *plan, Slice written) {
    NameList list = {0};
    for (Slice each = dmm_take_access(&written); each.size; each = dmm_take_access(&written))
        add_access(&list, tables_access(plan->tables, each));
    return list;
}

static CardReader access_asked(const Plan *plan, const DmmAtom *atom, const PathRule *rule) {
    if (!atom->all.size && !atom->any.size)
        return (CardReader){rule->all, rule->any};
    return (CardReader){read_access(plan, atom->all), read_access(plan, atom->any)};
}

static const char *state_of(const Plan *plan, const DmmAtom *atom, const PathRule *rule) {
    if (rule->role == ROLE_SHUTTER && atom->open)
        return "open";
    return rule->state ? content_name(plan->content, KIND_STATE, rule->state) : NULL;
}

const char *archetype_state(const Content *content, NameId archetype, const char *state) {
    const MachineRun *run = archetype_values(content, archetype, "machine");
    NameId id = 0;
    bool has_it = state && run && names_find(&content->names[KIND_STATE], slice_of(state), &id) &&
                  machine_state(&content->machines[run->kind], id);
    return has_it ? state : NULL;
}

// A siphon anywhere but in a store of gas would empty its room. A trait may give a state to a whole
// family, of which some have no use for it.
static const char *first_state(const Plan *plan, const Tile *tile, const DmmAtom *atom,
                               const PathRule *rule) {
    bool is_store = tile->ground && amounts_total(&tile->ground->moles);
    bool is_idle = rule->role == ROLE_SIPHON && !is_store;
    return archetype_state(plan->content, rule->entity,
                           is_idle ? "off" : state_of(plan, atom, rule));
}

static void stand_on_edge(Thing *thing) {
    Side side = (Side)(thing->yaw / 90);
    Int3 step = side_step(int3(0, 0, 0), side);
    thing->yaw = (int)side * 90;
    thing->shift = vec3(step.x * EDGE_SHIFT, 0, step.z * EDGE_SHIFT);
}

void plan_add_thing(Plan *plan, Tile *tile, const DmmAtom *atom, const PathRule *rule, int yaw) {
    // Old maps put one on each edge of a tile.
    if (rule->role == ROLE_FIRELOCK && tile->firelock)
        return;
    // A diagonal dir means the two edges beside it.
    if ((rule->role == ROLE_DECAL || rule->role == ROLE_RAILING) && yaw > 0 && yaw % 90) {
        plan_add_thing(plan, tile, atom, rule, yaw - 45);
        plan_add_thing(plan, tile, atom, rule, (yaw + 45) % 360);
        return;
    }
    const Body *body = archetype_values(plan->content, rule->entity, "body");
    bool is_shutter = rule->role == ROLE_SHUTTER, is_thin = rule->role == ROLE_THIN_DOOR;
    bool is_seal = rule->role == ROLE_SEAL || rule->role == ROLE_FIRELOCK;
    Thing thing = {.atom = atom,
                   .rule = rule,
                   .look = archetype_values(plan->content, rule->entity, "look"),
                   .item = archetype_values(plan->content, rule->entity, "item"),
                   .yaw = yaw < 0 ? SIDE_SOUTH * 90 : yaw,
                   .has_dir = yaw >= 0,
                   .airlock = !is_shutter && !is_seal &&
                              archetype_values(plan->content, rule->entity, "door"),
                   .area = tile->area,
                   .state = first_state(plan, tile, atom, rule),
                   .fitting = plan_add_fitting(plan, tile, atom, rule, yaw)};
    if (archetype_values(plan->content, rule->entity, "machine"))
        thing.reader = access_asked(plan, atom, rule);
    bool is_on_edge = is_thin || rule->role == ROLE_RAILING;
    if (is_on_edge)
        stand_on_edge(&thing);
    if (rule->role == ROLE_DECAL) {
        thing.layer = tile->decals;
        tile->decals = (uint8_t)MIN(tile->decals + 1, TOP_DECAL_LAYER);
    }
    thing.solid = body && body->solid && !thing.airlock && !is_shutter && !is_on_edge;
    if (thing.solid)
        tile->top = MAX(tile->top, body->size.y);
    if (thing.airlock ? !tile->door : is_thin && !tile->main_door)
        tile->main_door = tile->thing_count + 1;
    tile->door |= thing.airlock;
    tile->shutter |= is_shutter;
    tile->shut |= is_shutter && !thing.state;
    tile->seal |= rule->role == ROLE_SEAL;
    tile->firelock |= rule->role == ROLE_FIRELOCK;
    tile->storage |= rule->role == ROLE_STORAGE;
    tile->furnished |= thing.solid;
    tile->thing_count++;
    VEC_PUSH(&plan->things, thing);
}

void plan_mark_doors(const Plan *plan, const Tile *tile, const DmmAtom *atom, const PathRule *rule,
                     int yaw) {
    if (!tile->main_door || rule->conduit)
        return;
    Thing *door = plan_thing(plan, tile, tile->main_door - 1);
    for (uint32_t i = 0; i < rule->all.count; i++)
        add_access(&door->reader.all, rule->all.items[i]);
    for (uint32_t i = 0; i < rule->any.count; i++)
        add_access(&door->reader.any, rule->any.items[i]);
    if (door->airlock && rule->state)
        door->state = state_of(plan, atom, rule);
    if (door->airlock && rule->role == ROLE_PAIR) {
        door->pairing = atom;
        door->pairing_yaw = yaw < 0 ? SIDE_SOUTH * 90 : yaw;
    }
}

// Takes from the tile as many items as its locker has room for.
static void fill_locker(Plan *plan, Tile *tile, uint32_t index, const Container *container) {
    NameList contents = container->starts_with;
    uint32_t room = MIN(NAME_LIST_LIMIT, (uint32_t)container->slots), kept = 0, locker = 0;
    for (uint32_t i = 0; i < tile->thing_count; i++) {
        const Thing *thing = plan_thing(plan, tile, i);
        locker = i == index ? kept : locker;
        tile->main_door = i + 1 == tile->main_door ? kept + 1 : tile->main_door;
        // A list of contents cannot say how many there are in a stack.
        if (thing->item && thing->item->stack == 1 && contents.count < room)
            contents.items[contents.count++] = thing->rule->entity;
        else
            *plan_thing(plan, tile, kept++) = *thing;
    }
    if (kept < tile->thing_count)
        plan_thing(plan, tile, locker)->contents = contents;
    plan->things.count -= tile->thing_count - kept;
    tile->thing_count = kept;
}

static void lay_out_items(const Plan *plan, const Tile *tile) {
    static const int spots[][2] = {{0, 0},  {-1, -1}, {1, 1},  {1, -1}, {-1, 1},
                                   {0, -1}, {0, 1},   {-1, 0}, {1, 0}};
    size_t laid = 0;
    for (uint32_t i = 0; i < tile->thing_count; i++) {
        Thing *thing = plan_thing(plan, tile, i);
        if (!thing->item && thing->rule->role != ROLE_DESK)
            continue;
        const int *spot = spots[laid++ % COUNT_OF(spots)];
        thing->shift = vec3(spot[0] * ITEM_SPACING, tile->top, spot[1] * ITEM_SPACING);
    }
}

void plan_arrange_items(Plan *plan, Tile *tile) {
    for (uint32_t i = 0; i < tile->thing_count; i++) {
        const Thing *thing = plan_thing(plan, tile, i);
        const Container *container =
            thing->solid && !thing->item
                ? archetype_values(plan->content, thing->rule->entity, "container")
                : NULL;
        if (container) {
            fill_locker(plan, tile, i, container);
            break;
        }
    }
    lay_out_items(plan, tile);
}
