// store/genesis.h: what a new world starts as.
#pragma once
#include "store/map.h"

// Gives an empty world its land and what is built on that, or else its kind's map.
bool genesis_start(Sim *sim, Error *error);
// A world from the seed, tick and entity numbers of another, which does not know of it.
Sim *genesis_beside(const Sim *first, Slice name, NameId kind, Error *error);
// The same from just the state of that other.
Sim *genesis_from(Rulebook rules, const Content *content, const WorldState *first, Slice name,
                  NameId kind, Error *error);
// Makes another world beside those of `any`, from their seed. If it fails, nothing has changed.
Sim *genesis_add(Sim *any, Slice name, NameId kind, Error *error);
// The world of that name; or if there is none, a new one of the kind of that name.
Sim *genesis_require(Sim *any, Slice name, Error *error);
