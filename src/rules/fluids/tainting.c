#include "rules/fluids/tainting.h"

#include "rules/fluids/plumbing.h"

static void taint_word(Word *word, Taint taint) {
    uint32_t clean = word_cells_of(word, taint.from);
    int turned = __builtin_popcount(word_cells_of(word, taint.into));
    double wanted = taint.share * (turned + __builtin_popcount(clean));
    for (; turned < wanted; turned++, clean &= clean - 1)
        word_put(word, clean & -clean, taint.into);
}

static void taint_vessel(Sim *sim, Vessel *vessel, Taint taint) {
    for (uint32_t i = 0; i < vessel->holder.count; i++)
        taint_word(&vessel->holder.words[i], taint);
    vessel_touch(sim, vessel);
}

static void taint_main(Sim *sim, Main *main, Taint taint) {
    for (size_t i = 0; i < main->mesh->pieces.count; i++)
        taint_word(main->words[i], taint);
    VEC_EACH (layer, &main->layers)
        bulks_mark(&sim->bulks, (Bulk){&pipes_bulk, *layer});
    VEC_EACH (joint, &main->joints)
        taint_vessel(sim, joint->vessel, taint);
}

void fluids_taint(Sim *sim, const EntityIds *holders, Taint taint) {
    const Plumbing *plumbing = plumbing_of(sim);
    mains_update(sim);
    VEC_EACH (id, holders) {
        Vessel *vessel = plumbing_vessel(sim, *id);
        if (!vessel)
            continue;
        taint_vessel(sim, vessel, taint);
        VEC_EACH (main, &vessel->mains)
            (*main)->mesh->tally = 1;
    }
    VEC_EACH (main, &plumbing->mains) {
        if ((*main)->mesh->tally)
            taint_main(sim, *main, taint);
        (*main)->mesh->tally = 0;
    }
}
