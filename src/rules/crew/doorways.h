// rules/crew/doorways.h: what an NPC knows of doors: by which rule they could open one.
#pragma once
#include "content/content.h"
#include "rules/crew/ways.h"

// The rule for an event, if it is on offer to the person, refuses nothing, and they carry its tool.
const Rule *doorways_offer(const Sim *sim, EntityRef person, EntityRef thing, NameId event);
// The one that would open a shut door, or NULL.
const Rule *doorways_opener(const Sim *sim, EntityRef person, EntityRef door);
// Whether they could pass every door that meets the box.
bool doorways_let_through(const Sim *sim, const Wayfarer *who, Box box);
// Its slot is NULL if there is none in the cell.
EntityRef doorways_ladder(const Sim *sim, Int3 cell);
