// Moves air within one room, a strip of cells at a time.
//
// Each linked face passes an eighth of the difference across it, which mixes. That alone would take
// minutes to even out pressure, so cells above the room's mean also give to a pool that cells below
// it take from. They give the room's own kind of air first, so that a cloud pushes air aside and
// does not appear everywhere at once. Floats decide how much moves, but what moves is whole.
#include "rules/air/rooms.h"

// The share of its excess pressure that a cell gives in one step.
#define BULK_SHARE 0.25F
// A pool is shared out a little short, so that rounding can never overdraw it.
#define SHORT_MEASURE 0.99999

typedef float Reals __attribute__((vector_size(sizeof(Lanes)), aligned(4)));
typedef int64_t Sums __attribute__((vector_size(2 * sizeof(Lanes))));
typedef double RealSums __attribute__((vector_size(2 * sizeof(Lanes))));

#define TO(Type, lanes) __builtin_convertvector(lanes, Type)

ALWAYS_INLINE Lanes lanes_of(uint8_t bits) {
    const Lanes each = {1, 2, 4, 8, 16, 32, 64, 128};
    return (each & bits) == each;
}

ALWAYS_INLINE Lanes choose(Lanes mask, Lanes yes, Lanes no) {
    return (yes & mask) | (no & ~mask);
}

ALWAYS_INLINE Lanes least(Lanes a, Lanes b) {
    return choose(a < b, a, b);
}

ALWAYS_INLINE Lanes most(Lanes a, Lanes b) {
    return choose(a > b, a, b);
}

ALWAYS_INLINE Reals least_real(Reals a, Reals b) {
    return (Reals)choose(a < b, (Lanes)a, (Lanes)b);
}

ALWAYS_INLINE Reals positive_part(Reals a, Lanes mask) {
    return (Reals)((Lanes)a & (a > 0) & mask);
}

ALWAYS_INLINE int64_t sum_of(Sums sums) {
    int64_t total = 0;
    for (int lane = 0; lane < STRIP_CELLS; lane++)
        total += sums[lane];
    return total;
}

ALWAYS_INLINE double real_sum_of(RealSums sums) {
    double total = 0;
    for (int lane = 0; lane < STRIP_CELLS; lane++)
        total += sums[lane];
    return total;
}

ALWAYS_INLINE int32_t spread_of(Lanes lowest, Lanes highest) {
    int32_t low = INT32_MAX, high = 0;
    for (int lane = 0; lane < STRIP_CELLS; lane++) {
        low = MIN(low, lowest[lane]);
        high = MAX(high, highest[lane]);
    }
    return high - low;
}

// What the scratch holds for each part. Its next values follow.
enum { SLOT_KPA, SLOT_MOLES, SLOT_CAPACITY, SLOT_VALUES };

typedef struct {
    const Room *room;
    Lanes *scratch;
    uint32_t count, stride;
    uint32_t which[AMOUNT_LIMIT]; // the heat, and then the gases that the room has
    float specific_heat[AMOUNT_LIMIT], fraction[AMOUNT_LIMIT];
    float mean_kpa;
    int64_t pool[AMOUNT_LIMIT];
    double wanted; // the sum of what cells lack of the mean
    bool moved, uneven, mixed;
} Stir;

ALWAYS_INLINE Lanes diffused(const Part *part, const Lanes *links, uint32_t which) {
    Lanes own = part->strip->values[which], next = own;
    Lanes west = __builtin_shufflevector(part->beside[FACE_WEST]->values[which], own, 7, 8, 9, 10,
                                         11, 12, 13, 14);
    Lanes east = __builtin_shufflevector(own, part->beside[FACE_EAST]->values[which], 1, 2, 3, 4, 5,
                                         6, 7, 8);
    next += ((west - own) & links[FACE_WEST]) / 8 + ((east - own) & links[FACE_EAST]) / 8;
    for (Face face = FACE_BOTTOM; face < FACE_COUNT; face++)
        next += ((part->beside[face]->values[which] - own) & links[face]) / 8;
    return next;
}

// Returns whether the pressures differ enough for bulk flow.
ALWAYS_INLINE bool diffuse(Stir *stir) {
    RealSums sum = {0};
    Lanes highest = {0}; // floats of one sign sort as their bits do
    Lanes *slots = stir->scratch;
    VEC_EACH (part, &stir->room->parts) {
        Lanes links[FACE_COUNT], mask = lanes_of(part->mask);
        for (Face face = 0; face < FACE_COUNT; face++)
            links[face] = lanes_of(part->links[face]);
        Reals moles = {0}, capacity = (Reals){0} + 1e-3F;
        Lanes heat = slots[SLOT_VALUES] = diffused(part, links, HEAT);
        for (uint32_t i = 1; i < stir->count; i++) {
            Reals gas = TO(Reals, slots[SLOT_VALUES + i] = diffused(part, links, stir->which[i]));
            moles += gas;
            capacity += gas * stir->specific_heat[i];
        }
        Reals kpa = moles / capacity * TO(Reals, heat) * (float)(GAS_CONSTANT / CELL_LITRES);
        slots[SLOT_KPA] = (Lanes)kpa & mask;
        slots[SLOT_MOLES] = (Lanes)moles;
        slots[SLOT_CAPACITY] = (Lanes)capacity;
        sum += TO(RealSums, (Reals)slots[SLOT_KPA]);
        highest = most(highest, slots[SLOT_KPA]);
        slots += stir->stride;
    }
    stir->mean_kpa = (float)(real_sum_of(sum) / (double)stir->room->cells);
    bool flows = false;
    for (int lane = 0; lane < STRIP_CELLS; lane++)
        flows |= ((Reals)highest)[lane] > stir->mean_kpa + (float)EVEN_KPA;
    return flows;
}

ALWAYS_INLINE void fill_pool(Stir *stir) {
    Sums pool[AMOUNT_LIMIT];
    memset(pool, 0, stir->count * sizeof *pool);
    RealSums wanted = {0};
    Lanes *slots = stir->scratch;
    VEC_EACH (part, &stir->room->parts) {
        Lanes mask = lanes_of(part->mask), *values = slots + SLOT_VALUES;
        Reals kpa = (Reals)slots[SLOT_KPA], capacity = {0};
        Reals share = positive_part(kpa - (stir->mean_kpa + (float)EVEN_KPA), mask) /
                      (kpa + 1e-3F) * BULK_SHARE;
        for (uint32_t i = 1; i < stir->count; i++) {
            Reals usual = (Reals)slots[SLOT_MOLES] * stir->fraction[i];
            Lanes given = TO(Lanes, least_real(TO(Reals, values[i]), usual) * share);
            values[i] -= given;
            pool[i] += TO(Sums, given);
            capacity += TO(Reals, given) * stir->specific_heat[i];
        }
        Lanes heat = TO(Lanes, capacity / (Reals)slots[SLOT_CAPACITY] * TO(Reals, values[HEAT]));
        values[HEAT] -= heat;
        pool[HEAT] += TO(Sums, heat);
        slots[SLOT_KPA] = (Lanes)positive_part(stir->mean_kpa - kpa, mask);
        wanted += TO(RealSums, (Reals)slots[SLOT_KPA]);
        slots += stir->stride;
    }
    stir->wanted = real_sum_of(wanted);
    for (uint32_t i = 0; i < stir->count; i++)
        stir->pool[i] = sum_of(pool[i]);
}

ALWAYS_INLINE void write_back(Stir *stir) {
    struct {
        Sums given;
        Reals owed; // what rounding has kept back so far
        Lanes lowest, highest;
        float rate;
    } each[AMOUNT_LIMIT];
    for (uint32_t i = 0; i < stir->count; i++) {
        memset(&each[i], 0, sizeof each[i]);
        each[i].lowest += INT32_MAX;
        each[i].rate = (float)((double)stir->pool[i] * SHORT_MEASURE / (stir->wanted + 1e-9));
    }
    Lanes differs = {0};
    const Lanes *slots = stir->scratch;
    bool pooled = stir->wanted > 0;
    VEC_EACH (part, &stir->room->parts) {
        Lanes mask = lanes_of(part->mask);
        for (uint32_t i = 0; i < stir->count; i++) {
            Lanes next = slots[SLOT_VALUES + i], *value = &part->strip->values[stir->which[i]];
            if (pooled) {
                Reals due = least_real((Reals)slots[SLOT_KPA] * each[i].rate + each[i].owed,
                                       (Reals){0} + (float)CELL_LIMIT);
                Lanes given = TO(Lanes, due);
                each[i].owed = due - TO(Reals, given);
                each[i].given += TO(Sums, given);
                next += given;
            }
            differs |= next ^ *value; // no other room's cells have moved
            *value = next;
            each[i].lowest = least(each[i].lowest, choose(mask, next, each[i].lowest));
            each[i].highest = most(each[i].highest, next & mask);
        }
        slots += stir->stride;
    }
    stir->moved = sum_of(TO(Sums, differs)) != 0;
    stir->mixed = true;
    for (uint32_t i = 0; i < stir->count; i++) {
        int32_t spread = spread_of(each[i].lowest, each[i].highest);
        stir->uneven |= spread > 1;
        stir->mixed &= spread <= (i == HEAT ? EVEN_JOULES : EVEN_MILLIMOLES);
        stir->pool[i] -= sum_of(each[i].given);
    }
}

VECTOR_CLONES static void run_stir(Stir *stir) {
    if (diffuse(stir))
        fill_pool(stir);
    write_back(stir);
}

// Adds the same to every cell, and one more to the first few.
VECTOR_CLONES static void share_out(const Room *room, uint32_t which, int64_t amount,
                                    bool replaces) {
    int32_t each = (int32_t)(amount / room->cells);
    int64_t odd = amount % room->cells;
    VEC_EACH (part, &room->parts) {
        if (!each && !odd && !replaces)
            break;
        Lanes mask = lanes_of(part->mask), *value = &part->strip->values[which];
        *value = (replaces ? *value & ~mask : *value) + (mask & each);
        for (uint32_t bits = part->mask; bits && odd; bits &= bits - 1, odd--)
            (*value)[__builtin_ctz(bits)]++;
    }
}

void room_level(Sim *sim, Room *room, Mixture total) {
    for (uint32_t which = 0; which < sim->air->width; which++)
        if (total.of[which] || room->total.of[which])
            share_out(room, which, total.of[which], true);
    room->total = total;
    room_touch(sim, room);
}

void room_stir(Sim *sim, Room *room) {
    if (room->cells == 1 || mixture_is_empty(&room->total))
        return;
    Stir stir = {.room = room, .count = 1};
    for (NameId gas = 1; gas < sim->air->width; gas++) {
        stir.which[stir.count] = gas;
        stir.specific_heat[stir.count] = (float)sim->content->gases[gas].specific_heat;
        stir.fraction[stir.count] = (float)mixture_fraction(&room->total, gas);
        stir.count += room->total.of[gas] != 0;
    }
    stir.stride = SLOT_VALUES + stir.count;
    VEC_RESERVE(&sim->air->scratch, room->parts.count * stir.stride);
    stir.scratch = sim->air->scratch.items;
    run_stir(&stir);
    for (uint32_t i = 0; i < stir.count; i++) {
        share_out(room, stir.which[i], stir.pool[i], false);
        stir.moved |= stir.pool[i] != 0;
    }
    if (stir.mixed && stir.uneven)
        room_level(sim, room, room->total);
    else if (stir.moved)
        room_touch(sim, room);
}

VECTOR_CLONES static int64_t skim(const Room *room, uint32_t which, float share) {
    Sums total = {0};
    Reals owed = {0};
    VEC_EACH (part, &room->parts) {
        Lanes *value = &part->strip->values[which], own = *value & lanes_of(part->mask);
        Reals due = least_real(TO(Reals, own) * share + owed, (Reals){0} + (float)(1 << 30));
        Lanes taken = least(TO(Lanes, due), own);
        owed = due - TO(Reals, TO(Lanes, due));
        *value -= taken;
        total += TO(Sums, taken);
    }
    return sum_of(total);
}

static Mixture take(Sim *sim, Room *room, double share, uint32_t width) {
    Mixture taken = {0};
    for (uint32_t which = 0; which < width; which++)
        if (room->total.of[which])
            taken.of[which] = skim(room, which, (float)CLAMP(share, 0, 1));
    amounts_add(&room->total, &taken, -1);
    if (!mixture_is_empty(&taken))
        room_touch(sim, room);
    return taken;
}

Mixture room_take(Sim *sim, Room *room, double share) {
    return take(sim, room, share, sim->air->width);
}

void room_cool(Sim *sim, Room *room, double share) {
    take(sim, room, share, HEAT + 1);
}

void room_give(Sim *sim, Room *room, const Mixture *mixture) {
    if (mixture_is_empty(mixture))
        return;
    Mixture excess = *mixture;
    for (uint32_t which = 0; which < sim->air->width; which++) {
        int64_t fits =
            CLAMP(room->cells * CELL_LIMIT - room->total.of[which], 0, mixture->of[which]);
        share_out(room, which, fits, false);
        room->total.of[which] += fits;
        excess.of[which] -= fits;
    }
    room_touch(sim, room);
    air_vent(sim, &excess, 1);
}
