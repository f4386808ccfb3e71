#include "rules/rules.h"

#include "rules/doors/doors.h"
#include "rules/furniture/furniture.h"
#include "rules/hands/hands.h"
#include "rules/minds/wander.h"
#include "rules/power/power.h"

const Family *const game_rules[] = {&wander_family, &core_family,      &doors_family, &power_family,
                                    &items_family,  &furniture_family, &hands_family, NULL};

Content *rules_load_content(const char *shipped, const Strings *packs, Error *error) {
    Schema schema = rulebook_schema(game_rules);
    return content_load(&schema, shipped, packs, error);
}
