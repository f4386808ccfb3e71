// rules/crew/mind.h: what the deeds of NPCs are written with.
#pragma once
#include "rules/crew/crew.h"
#include "rules/crew/tagged.h"
#include "rules/crew/ways.h"
#include "rules/health/dragging.h"

typedef VEC(NameId) DutyList;

// It holds nothing that cannot be worked out from the world.
typedef struct Crew {
    Ways ways;
    Tagged tagged;
    DutyList duties; // the most urgent first
    NameId use, pry;
    EntityIds candidates, claimed;
    int32_t budget; // how many more cells this tick's searches may look beyond
} Crew;

// One NPC for one thought. Its worker is written back afterwards.
typedef struct {
    Sim *sim;
    EntityRef self;
    Vec3 position, eye;
    Worker worker;
    const Duty *duty;
    bool searching; // the crew's search is theirs, and is up to date
    bool foiled;    // there was something to do, and no way to it
} Npc;

typedef enum { PROGRESS_GOING, PROGRESS_DONE, PROGRESS_FAILED } Progress;

typedef struct {
    // Whether there is something to do. If so, it sets the worker's target and may plan a route.
    bool (*choose)(Npc *npc);
    Progress (*pursue)(Npc *npc);
} DeedType;

extern const DeedType act_deed, take_deed, visit_deed, eat_deed, flee_deed, fight_deed, repair_deed,
    arrest_deed, search_deed;

Crew *crew_of(Sim *sim);

static inline uint64_t mind_after(const Sim *sim, double seconds) {
    return sim->state.tick + (uint64_t)(seconds * TICKS_PER_SECOND);
}

// The crew's search, begun from the NPC unless it has been with the same manner.
Ways *mind_ways(Npc *npc, bool brave, bool sneaking);
// Whether it is in space, or is a bodiless mark, which is visited by standing on it.
bool mind_is_about(const Sim *sim, EntityRef entity);
Mark mind_mark(const Sim *sim, EntityRef entity);

// Whether an entity with the duty's tag will do. It may change where they must reach.
typedef bool Suits(const Npc *npc, EntityRef entity, Mark *mark);
// Makes the nearest that does the target, and sets off for it.
bool mind_pick(Npc *npc, NameId tag, Suits *suits, bool brave);
// Done once they stand within reach of it.
Progress mind_approach(Npc *npc, Mark mark, bool brave);
// Done once their route has ended; they follow it to the worker's `spot`.
Progress mind_travel(Npc *npc);
void mind_set_off(Npc *npc, Int3 cell);

// Takes up the tool of one of a thing's rules, and does it.
bool mind_act(Sim *sim, EntityRef person, EntityRef thing, const Rule *rule);
// The same for an event that the code itself knows by name, if that is on offer.
bool mind_do(Npc *npc, EntityRef thing, const char *event);
// Aloud, or on the radio channel of that name.
void mind_say(Sim *sim, EntityRef person, const char *channel, const char *text);
bool mind_sees(const Sim *sim, EntityRef person, EntityRef other, double range);

// In duties.c.
void duties_think(Sim *sim, EntityRef person);

// In combat.c. One thought of a fight: they close in, take cover, reload, shoot and strike. Unless
// `deadly`, they use only what stuns.
Progress combat_engage(Npc *npc, EntityRef foe, bool deadly);
