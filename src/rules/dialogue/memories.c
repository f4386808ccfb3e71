#include "rules/dialogue/memories.h"

#include "sim/worlds.h"

DEFINE_FIELDS(Keepsake, keepsake, KEEPSAKE_FIELDS, .whom = 0);

bool memories_spent(const Sim *sim, const Text *what, Once once, EntityId whom) {
    bool spent = false;
    if (once == ONCE_NO)
        return false;
    VEC_EACH (world, worlds_of(sim)) {
        for (Cursor each = entities_with((*world)->entities, &keepsake_fields);
             cursor_next(&each);) {
            const Keepsake *kept = keepsake_of((*world)->entities, each.entity);
            spent |= kept && (once == ONCE_ALL || kept->whom == whom) &&
                     strcmp(kept->what.bytes, what->bytes) == 0;
        }
    }
    return spent;
}

void memories_keep(Sim *sim, const Text *what, Once once, EntityId whom) {
    if (once == ONCE_NO)
        return;
    EntityRef note = sim_spawn_named(sim, "notes/story", vec3(0, 0, 0));
    if (note.slot)
        *keepsake_add(sim->entities, note) = (Keepsake){*what, whom};
}
