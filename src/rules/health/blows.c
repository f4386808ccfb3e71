#include "rules/health/blows.h"

#include "rules/hands/hands.h"

#define FIST_DAMAGE 3.0
#define KICK_DAMAGE 6.0
// As a share of the kicker's height.
#define KICK_HEIGHT 0.2

DEFINE_FIELDS(Weapon, weapon, WEAPON_FIELDS, .damage = FIST_DAMAGE);
DEFINE_FIELDS(Vulnerable, vulnerable, VULNERABLE_FIELDS, .factor = 1);

// A blow that is not looked after lands in the middle.
static Vec3 point_struck(const Sim *sim, EntityRef person, EntityRef target, bool is_kick) {
    const Place *place = place_of(sim->entities, person);
    Box box = aim_box(sim, target);
    Vec3 eye = hands_eye(sim, person), way = look_direction(place->yaw, place->pitch);
    double distance = collide_ray_box(box, eye, way);
    Vec3 point = distance < INFINITY ? vec3_add(eye, vec3_scale(way, distance)) : box_middle(box);
    if (is_kick)
        point.y =
            CLAMP(place->position.y + KICK_HEIGHT * sim->kind->person_size.y, box.min.y, box.max.y);
    return point;
}

void blows_land(Sim *sim, EntityRef person, EntityRef target, bool is_kick) {
    const Vulnerable *vulnerable = vulnerable_of(sim->entities, target);
    if (!vulnerable || !person.slot)
        return;
    EntityRef held = is_kick ? (EntityRef){0} : hands_held(sim, person);
    const Weapon *own = weapon_of(sim->entities, held);
    Weapon weapon = own ? *own : (Weapon){.damage = is_kick ? KICK_DAMAGE : FIST_DAMAGE};
    if (own &&
        archetype_has_tag(&sim->content->archetypes[held.slot->archetype], vulnerable->weak_to))
        weapon.damage *= vulnerable->factor;
    Vec3 point = point_struck(sim, person, target, is_kick);
    sim_sound(sim, vulnerable->sound, point);
    sim_sound(sim, weapon.sound, point);
    // Felling a tree is no assault.
    health_wound(sim, target,
                 (Wound){.kind = (Harm)weapon.harm,
                         .damage = weapon.damage,
                         .aimed = true,
                         .point = point,
                         .piercing = weapon.piercing,
                         .stun = weapon.stun,
                         .by = walker_of(sim->entities, target) ? person.id : 0});
}
