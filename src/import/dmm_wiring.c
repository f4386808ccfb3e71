// Gives a channel to what works together: buttons and shutters, levers and belts, switches and
// lamps, and airlocks.
#include "import/dmm_plan.h"

#include <xxhash.h>

// The most tiles from an airlock to its partner, and the most letters of a name in a channel.
enum { PAIR_DISTANCE = 11, CHANNEL_NAME_LIMIT = 200 };

static Slice id_of(const DmmAtom *atom) {
    return (Slice){atom->id.bytes, MIN(atom->id.size, CHANNEL_NAME_LIMIT)};
}

static Key id_key(const DmmAtom *atom) {
    return key_of(XXH3_64bits(id_of(atom).bytes, id_of(atom).size));
}

void plan_find_wiring(Plan *plan) {
    VEC_EACH (thing, &plan->things) {
        if (thing->rule->role == ROLE_SHUTTER && thing->atom->id.size)
            table_set_number(&plan->shutter_ids, id_key(thing->atom), 1);
        if (thing->rule->role == ROLE_BELT && thing->atom->id.size)
            table_set_number(&plan->belt_ids, id_key(thing->atom), 1);
        if (thing->rule->role == ROLE_LEVER && thing->rule->flipped)
            table_set_number(&plan->reversed_ids, id_key(thing->atom), 1);
        if (thing->rule->role == ROLE_SWITCH)
            table_set_number(&plan->switched_areas, key_of(thing->area), 1);
    }
}

bool plan_is_reversed(const Plan *plan, const Thing *belt) {
    return table_number(&plan->reversed_ids, id_key(belt->atom));
}

static void print_channel(Buffer *channel, const char *kind, Slice name) {
    buffer_print(channel, "%s %.*s", kind, (int)MIN(name.size, CHANNEL_NAME_LIMIT), name.bytes);
}

// Both airlocks of a pair name it after the one to the north or west. Rows are counted on through
// the decks.
static void print_pair(const Plan *plan, const Thing *thing, Int3 cell, Buffer *channel) {
    Side side = (Side)(thing->pairing_yaw / 90);
    Int3 other = cell;
    for (int distance = 0; distance < PAIR_DISTANCE; distance++) {
        other = side_step(other, side);
        const Tile *tile = plan_tile(plan, other);
        if (!tile->door)
            continue;
        const Thing *partner = plan_thing(plan, tile, tile->main_door - 1);
        if (partner->pairing && partner->pairing_yaw / 90 == (int)side_opposite(side))
            buffer_print(channel, "pair %d %d", MIN(cell.x, other.x),
                         cell.y * plan->dmm->height + MIN(cell.z, other.z));
        return;
    }
}

void plan_channel(const Plan *plan, const Thing *thing, Int3 cell, Buffer *channel) {
    Role role = thing->rule->role;
    channel->count = 0;
    if (thing->pairing && thing->pairing->id.size)
        print_channel(channel, "airlocks", id_of(thing->pairing));
    else if (thing->pairing)
        print_pair(plan, thing, cell, channel);
    else if ((role == ROLE_SHUTTER || role == ROLE_BUTTON) &&
             table_number(&plan->shutter_ids, id_key(thing->atom)))
        print_channel(channel, "shutters", id_of(thing->atom));
    else if ((role == ROLE_BELT || role == ROLE_LEVER) &&
             table_number(&plan->belt_ids, id_key(thing->atom)))
        print_channel(channel, "belts", id_of(thing->atom));
    else if ((role == ROLE_LAMP || role == ROLE_SWITCH) &&
             table_number(&plan->switched_areas, key_of(thing->area)))
        print_channel(channel, "lights",
                      slice_of(grid_name(plan->map->grid, PLANE_AREA, thing->area)));
}
