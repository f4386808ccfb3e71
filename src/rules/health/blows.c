#include "rules/health/blows.h"

#define FIST_DAMAGE 3.0
#define KICK_DAMAGE 6.0

DEFINE_FIELDS(Weapon, weapon, WEAPON_FIELDS, .damage = FIST_DAMAGE);
DEFINE_FIELDS(Vulnerable, vulnerable, VULNERABLE_FIELDS, .factor = 1);

void blows_strike(Sim *sim, EntityRef target, EntityRef weapon, bool is_kick) {
    const Vulnerable *vulnerable = vulnerable_of(sim->entities, target);
    if (!vulnerable)
        return;
    const Weapon *held = is_kick ? NULL : weapon_of(sim->entities, weapon);
    double damage = held ? held->damage : is_kick ? KICK_DAMAGE : FIST_DAMAGE;
    if (held &&
        archetype_has_tag(&sim->content->archetypes[weapon.slot->archetype], vulnerable->weak_to))
        damage *= vulnerable->factor;
    sim_sound(sim, vulnerable->sound,
              vec3_add(place_of(sim->entities, target)->position, vec3(0, 0.5, 0)));
    health_hurt(sim, target, damage);
}
