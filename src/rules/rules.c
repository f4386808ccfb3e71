#include "rules/rules.h"

#include "rules/air/ducts.h"
#include "rules/arms/arms.h"
#include "rules/attire/attire.h"
#include "rules/blasts/blasts.h"
#include "rules/carpentry/carpentry.h"
#include "rules/cinematics/cinematics.h"
#include "rules/crafting/crafting.h"
#include "rules/crew/crew.h"
#include "rules/dialogue/dialogue.h"
#include "rules/disposal/disposal.h"
#include "rules/doors/doors.h"
#include "rules/fluids/fluids.h"
#include "rules/furniture/furniture.h"
#include "rules/ghosts/ghosts.h"
#include "rules/hands/hands.h"
#include "rules/health/health.h"
#include "rules/hunters/hunters.h"
#include "rules/jobs/jobs.h"
#include "rules/ladders/ladders.h"
#include "rules/land/land.h"
#include "rules/learning/learning.h"
#include "rules/lines/lines.h"
#include "rules/medicine/medicine.h"
#include "rules/minds/minds.h"
#include "rules/minds/spawning.h"
#include "rules/minds/wander.h"
#include "rules/missions/missions.h"
#include "rules/physics/physics.h"
#include "rules/plots/plots.h"
#include "rules/power/power.h"
#include "rules/repairs/repairs.h"
#include "rules/research/research.h"
#include "rules/scanner/scanner.h"
#include "rules/security/security.h"
#include "rules/services/services.h"
#include "rules/shift/shift.h"
#include "rules/speech/speech.h"
#include "rules/staff/staff.h"
#include "rules/tallies/tallies.h"
#include "rules/travel/travel.h"
#include "rules/triggers/triggers.h"
#include "rules/vehicles/vehicles.h"
#include "rules/water/water.h"
#include "rules/waypoints/waypoints.h"

// They settle in this order too: a broken pipe lets its gas into rooms that are already mended.
// clang-format off
#define FAMILIES(X)                                                                               \
    X(wander) X(core) X(doors) X(items) X(furniture) X(hands) X(crafting) X(carpentry) X(blasts)  \
    X(physics) X(land) X(water) X(conduits) X(power) X(air) X(ducts) X(fluids) X(disposal)        \
    X(health) X(scanner) X(waypoints) X(travel) X(triggers) X(minds) X(spawning) X(ladders)       \
    X(medicine) X(ghosts) X(research) X(services) X(jobs) X(attire) X(shift) X(speech) X(plots)   \
    X(learning) X(repairs) X(security) X(crew) X(vehicles) X(hunters) X(lines) X(tallies)         \
    X(dialogue) X(cinematics) X(missions) X(arms) X(staff)
// clang-format on
#define FAMILY_ADDRESS(name) &name##_family,
#define FAMILY_NAME(name) #name,
const Family *const game_rules[] = {FAMILIES(FAMILY_ADDRESS) NULL};
const char *const game_rule_names[] = {FAMILIES(FAMILY_NAME) NULL};

Content *rules_load_content(const char *shipped, const Strings *packs, Error *error) {
    Schema schema = rulebook_schema(game_rules);
    return content_load(&schema, shipped, packs, error);
}
