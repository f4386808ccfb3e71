// rules/health/blows.h: what hitting and kicking do to health.
#pragma once
#include "rules/health/health.h"

#define WEAPON_FIELDS(X, S)                                                               \
    X(S, REAL, damage, "Of one blow with it; a fist does 3, and a kick 6", RANGE(0, 1e6)) \
    X(S, CHOICE, harm, "The kind of that", .choices = harm_names)                         \
    X(S, REAL, piercing, "The share of armour that it ignores", RANGE(0, 1))              \
    X(S, REAL, stun, "Seconds for which it knocks down", RANGE(0, 600))                   \
    X(S, NAME, sound, "Of a blow with it that lands", .kind = KIND_SOUND)
DECLARE_COMPONENT(Weapon, weapon, WEAPON_FIELDS);

#define VULNERABLE_FIELDS(X, S)                                                        \
    X(S, NAME, weak_to, "A tag of the weapons that do more", .kind = KIND_TAG, SECRET) \
    X(S, REAL, factor, "How many times more", RANGE(0, 1000), SECRET)                  \
    X(S, NAME, sound, "Of a blow on it", .kind = KIND_SOUND, SECRET)
// Blows harm only what has one.
DECLARE_COMPONENT(Vulnerable, vulnerable, VULNERABLE_FIELDS);

// A blow with what the person holds lands where they look, and a kick low down. It may remove the
// target.
void blows_land(Sim *sim, EntityRef person, EntityRef target, bool is_kick);
