// rules/rules.h: all the families of rules that make up the game.
#pragma once
#include "sim/sim.h"

extern const Family *const game_rules[];
// What each of those is called.
extern const char *const game_rule_names[];

// Loads content that may use the components of all of them.
Content *rules_load_content(const char *shipped, const Strings *packs, Error *error);
