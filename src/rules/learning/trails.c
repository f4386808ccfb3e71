#include "rules/learning/trails.h"

#include "rules/crew/mind.h"

// The cells that one search may look beyond.
enum { SEARCH_BUDGET = WAY_LIMIT };

static CountList first_steps_of(const CellList *backwards) {
    CountList steps = {0};
    for (size_t i = backwards->count - 1; i && steps.count < COUNT_OF(steps.items); i--) {
        Int3 from = backwards->items[i], to = backwards->items[i - 1];
        Face face = 0;
        while (face < FACE_COUNT && !int3_equal(int3_step(from, face), to))
            face++;
        if (face == FACE_COUNT || from.y != to.y)
            break;
        steps.items[steps.count++] = face;
    }
    return steps;
}

// Failing a way that their card opens, it shows one that a pass in their pocket might.
CountList trails_find(Sim *sim, EntityRef person, EntityRef target) {
    if (!target.slot || !person.slot->space_handle || sim->kind->land)
        return (CountList){0};
    Ways *ways = &crew_of(sim)->ways;
    for (int masterly = 0; masterly < 2; masterly++) {
        int32_t budget = SEARCH_BUDGET;
        Int3 end;
        ways_start(ways, sim, (Wayfarer){person, .brave = true, .masterly = masterly}, &budget);
        if (ways_find(ways, mind_mark(sim, target), &end)) {
            ways_trace(ways, end);
            return first_steps_of(&ways->path);
        }
    }
    return (CountList){0};
}
