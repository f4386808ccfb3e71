// The automaton. Across each link, every cell of a pipe is paired with a random cell of the holder
// beside it, and a full one may swap with an empty one. A larger holder only has more cells to be
// paired with, so all end up equally full.
#include "rules/fluids/plumbing.h"

#include "base/random.h"

// With no pump, a main rests once every holder is within this of the mean: a share of its own
// size, or for small ones, cells. Otherwise the random swaps would never end.
#define LEVEL_SHARE 0.015
#define LEVEL_CELLS 12.0

typedef uint32_t Planes __attribute__((vector_size(sizeof(Word)), aligned(4), may_alias));

ALWAYS_INLINE Planes turned(Planes planes, uint32_t by) {
    return planes << by | planes >> (-by & 31);
}

ALWAYS_INLINE uint32_t full_of(Planes planes) {
    planes |= __builtin_shufflevector(planes, planes, 2, 3, 0, 1);
    return planes[0] | planes[1];
}

static bool has_any(Holder holder, bool full) {
    for (uint32_t i = 0; i < holder.count; i++)
        if (word_full(&holder.words[i]) != (full ? 0 : UINT32_MAX))
            return true;
    return false;
}

static bool may_enter(const Sim *sim, Holder from, Holder to) {
    NameId there = sim->kind->fluids_mix ? 0 : holder_fluid(to);
    return has_any(from, true) && has_any(to, false) && (!there || there == holder_fluid(from));
}

static bool could_move(const Sim *sim, const Link *link) {
    Holder from = {link->from, 1}, to = {link->to, link->to_count};
    return (link->lean != LEAN_BACKWARDS && may_enter(sim, from, to)) ||
           (link->lean != LEAN_FORWARDS && may_enter(sim, to, from));
}

static int64_t full_cells(Holder holder) {
    int64_t cells = 0;
    for (uint32_t i = 0; i < holder.count; i++)
        cells += __builtin_popcount(word_full(&holder.words[i]));
    return cells;
}

// Its pipes come first, and then its vessels.
static Holder holder_at(const Main *main, size_t index) {
    size_t pipes = main->mesh->pieces.count;
    return index < pipes ? (Holder){main->words[index], 1}
                         : main->joints.items[index - pipes].vessel->holder;
}

VECTOR_CLONES static bool is_level(const Main *main) {
    size_t count = main->mesh->pieces.count + main->joints.count;
    int64_t full = 0, words = 0;
    for (size_t i = 0; i < count; i++) {
        full += full_cells(holder_at(main, i));
        words += holder_at(main, i).count;
    }
    for (size_t i = count; i--;) {
        Holder holder = holder_at(main, i);
        double off = (double)full_cells(holder) - (double)full * holder.count / (double)words;
        if (fabs(off) > MAX(LEVEL_SHARE * PIPE_CELLS * holder.count, LEVEL_CELLS))
            return false;
    }
    return true;
}

static bool is_at_rest(const Sim *sim, const Main *main) {
    if (!main->driven && is_level(main))
        return true;
    VEC_EACH (link, &main->links)
        if (could_move(sim, link))
            return false;
    return true;
}

// Three pairs in four swap. With all of them, two pipes would only trade places.
VECTOR_CLONES static void swap_all(const Main *main, Random random, bool mixes) {
    VEC_EACH (link, &main->links) {
        uint64_t dice = random_next(&random), more = dice * 0xd6e8feb86659fd93U;
        uint32_t often = (uint32_t)(dice | dice >> 32), by = (uint32_t)(more >> 59);
        Word *to = link->to + ((more >> 27 & UINT32_MAX) * link->to_count >> 32);
        NameId here = mixes ? 0 : holder_fluid((Holder){link->from, 1});
        NameId there = here ? holder_fluid((Holder){link->to, link->to_count}) : 0;
        if (there && there != here)
            continue;
        const uint32_t forwards[] = {often, UINT32_MAX, 0, UINT32_MAX},
                       backwards[] = {often, 0, UINT32_MAX, ~often};
        Planes a = *(Planes *)link->from, b = turned(*(Planes *)to, by);
        uint32_t in_a = full_of(a), in_b = full_of(b);
        Planes moved = (a ^ b) & ((in_a & ~in_b & forwards[link->lean]) |
                                  (in_b & ~in_a & backwards[link->lean]));
        *(Planes *)link->from = a ^ moved;
        *(Planes *)to ^= turned(moved, -by & 31);
    }
}

void main_step(Sim *sim, Main *main) {
    if (!main->linked)
        main_link(sim, main);
    if (!(main->awake = !is_at_rest(sim, main)))
        return;
    // The dice do not depend on where a main is, so equal layouts flow equally.
    swap_all(main, random_mix(sim->state.seed ^ random_mix(sim->state.tick)),
             sim->kind->fluids_mix);
    VEC_EACH (layer, &main->layers)
        bulks_mark(&sim->bulks, (Bulk){&pipes_bulk, *layer});
    VEC_EACH (joint, &main->joints)
        vessel_touch(sim, joint->vessel);
}
