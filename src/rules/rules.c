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
#include "rules/tallies/tallies.h"
#include "rules/travel/travel.h"
#include "rules/triggers/triggers.h"
#include "rules/vehicles/vehicles.h"
#include "rules/water/water.h"
#include "rules/waypoints/waypoints.h"

// They settle in this order too: a broken pipe lets its gas into rooms that are already mended.
const Family *const game_rules[] = {
    &wander_family,     &core_family,     &doors_family,    &items_family,
    &furniture_family,  &hands_family,    &crafting_family, &carpentry_family,
    &blasts_family,     &physics_family,  &land_family,     &water_family,
    &conduits_family,   &power_family,    &air_family,      &ducts_family,
    &fluids_family,     &disposal_family, &health_family,   &scanner_family,
    &waypoints_family,  &travel_family,   &triggers_family, &minds_family,
    &spawning_family,   &ladders_family,  &medicine_family, &ghosts_family,
    &research_family,   &services_family, &jobs_family,     &attire_family,
    &shift_family,      &speech_family,   &plots_family,    &learning_family,
    &repairs_family,    &security_family, &crew_family,     &vehicles_family,
    &hunters_family,    &lines_family,    &tallies_family,  &dialogue_family,
    &cinematics_family, &missions_family, &arms_family,     NULL};

Content *rules_load_content(const char *shipped, const Strings *packs, Error *error) {
    Schema schema = rulebook_schema(game_rules);
    return content_load(&schema, shipped, packs, error);
}
