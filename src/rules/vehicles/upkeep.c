#include "rules/vehicles/upkeep.h"

#include "rules/cinematics/spellbound.h"
#include "rules/health/health.h"
#include "rules/items/items.h"
#include "rules/vehicles/boarding.h"
#include "sim/machine.h"

// Charge a second: for being aboard, for the lamps, and at full ahead.
#define IDLE_DRAIN 0.01
#define LAMP_DRAIN 0.01
#define SCREW_DRAIN 0.06
#define DASH_CHARGE 0.6
// A torpedo takes this charge and time to make, and never the last of the battery.
#define TORPEDO_CHARGE 0.25
#define TORPEDO_SECONDS 3.0
#define UNDER_WAY_HASTE 1.5 // at half speed or more
#define LEAST_RESERVE 0.03
// The share of its battery and air that it regains in a second at the surface, and that it has at
// least after a repair.
#define SURFACE_GAIN 0.05
#define REPAIR_RESERVE 0.25
// A bump is heard above the first speed and hurts above the second, this much for each block a
// second more.
#define HEARD_BUMP 2.0
#define SAFE_BUMP 7.5
#define BUMP_DAMAGE 1.3
// Damage a second below its crush depth, and for each block further.
#define CRUSH_DAMAGE 3.0
#define CRUSH_SLOPE 0.5
// Blocks a second.
#define WRECK_SINKING 0.5
#define EMPTY_RISING 1.0
#define FASTEST 100.0

DEFINE_FIELDS(Fitting, fitting, RATING_FIELDS, .hull = 0);
DEFINE_FIELDS(Vehicle, vehicle, VEHICLE_FIELDS, .hull = 100, .battery = 100, .air = 900, .speed = 8,
              .crush_depth = 100, .reach = 4, .seats = 1, .response = 2, .interval = 1);
DEFINE_FIELDS(Hot, hot, HOT_FIELDS, .size = {{4, 4, 4}}, .damage = 12, .on = true);
DEFINE_FIELDS(Upkeep, upkeep, UPKEEP_FIELDS, .fired = 0);
DEFINE_MARKER(crewed);

// For a truth, the sum is either.
#define ADD_FIGURE(from, TYPE, member, ...) rating.member += (from)->member;

Fitting vehicles_rating(const Sim *sim, EntityRef craft) {
    const Vehicle *vehicle = vehicle_of(sim->entities, craft);
    Fitting rating = {0};
    if (!vehicle)
        return rating;
    RATING_FIELDS(ADD_FIGURE, vehicle)
    for (int32_t slot = 0; slot < FIRST_SEAT; slot++) {
        const Fitting *fitting = fitting_of(sim->entities, items_in_slot(sim, craft.id, slot));
        if (fitting) {
            RATING_FIELDS(ADD_FIGURE, fitting)
        }
    }
    return rating;
}

bool vehicles_wrecked(const Sim *sim, EntityRef craft) {
    return machine_is(sim, craft, "wrecked");
}

double upkeep_charge(const Sim *sim, EntityRef craft) {
    const Upkeep *upkeep = upkeep_of(sim->entities, craft);
    double left = vehicles_rating(sim, craft).battery - (upkeep ? upkeep->battery_used : 0);
    return MAX(left, 0);
}

bool upkeep_spend(Sim *sim, EntityRef craft, double charge) {
    if (upkeep_charge(sim, craft) <= charge)
        return false;
    upkeep_add(sim->entities, craft)->battery_used += charge;
    return true;
}

static void mark_crewed(Sim *sim, EntityRef craft) {
    bool any = false;
    for (int32_t seat = 0; seat < SEAT_LIMIT; seat++)
        any |= vehicles_seated(sim, craft, seat).slot != NULL;
    if (any == entity_has(sim->entities, craft, &crewed_fields))
        return;
    entity_flag(sim->entities, craft, &crewed_fields, any);
    if (any)
        return;
    Upkeep *upkeep = upkeep_add(sim->entities, craft);
    upkeep->shielded = upkeep->drilling = false;
    upkeep->shield_left = upkeep->held = 0;
}

static double lift_of(const Sim *sim, bool piloted, bool wrecked) {
    if (sim->kind->submerged)
        return wrecked ? -WRECK_SINKING : 0;
    return piloted && !wrecked ? 0 : EMPTY_RISING;
}

void upkeep_review(Sim *sim, EntityRef craft) {
    if (!vehicle_of(sim->entities, craft))
        return;
    Vehicle vehicle = *vehicle_of(sim->entities, craft);
    Helm was = *helm_add(sim->entities, craft), helm = was;
    upkeep_add(sim->entities, craft);
    mark_crewed(sim, craft);
    Upkeep upkeep = *upkeep_of(sim->entities, craft);
    Fitting rating = vehicles_rating(sim, craft);
    bool wrecked = vehicles_wrecked(sim, craft);
    bool may_dash = !wrecked && !upkeep.dash_wait && !helm.dashed &&
                    rating.battery - upkeep.battery_used > DASH_CHARGE;
    helm.pilot = vehicles_pilot(sim, craft).id;
    helm.speed = wrecked || upkeep.held ? 0 : MIN(rating.speed, FASTEST);
    helm.stilled = entity_has(sim->entities, craft, &spellbound_fields);
    helm.response = vehicle.response;
    helm.lift = lift_of(sim, helm.pilot != 0, wrecked);
    helm.dash = may_dash && !helm.stilled ? MIN(rating.dash, FASTEST) : 0;
    *helm_add(sim->entities, craft) = helm;
    if ((helm.lift != was.lift || helm.stilled != was.stilled) && craft.slot->space_handle)
        motion_add(sim->entities, craft);
    health_add(sim->entities, craft)->limit = MAX(rating.hull, 1);
    hum_add(sim->entities, craft)->sound = helm.pilot && !wrecked ? vehicle.engine : 0;
}

void vehicles_resupply(Sim *sim, EntityRef craft) {
    if (!vehicle_of(sim->entities, craft))
        return;
    Upkeep *upkeep = upkeep_add(sim->entities, craft);
    upkeep->battery_used = upkeep->air_used = 0;
    upkeep->fired = 0;
    upkeep->making = 0;
    upkeep_review(sim, craft);
}

static void revive(Sim *sim, EntityRef craft) {
    Fitting rating = vehicles_rating(sim, craft);
    Upkeep *upkeep = upkeep_add(sim->entities, craft);
    upkeep->battery_used = MIN(upkeep->battery_used, rating.battery * (1 - REPAIR_RESERVE));
    upkeep->air_used = MIN(upkeep->air_used, rating.air * (1 - REPAIR_RESERVE));
    upkeep->held = 0;
    machine_tell(sim, craft, "revive");
    upkeep_review(sim, sim_find(sim, craft.id));
}

void vehicles_repair(Sim *sim, EntityRef craft) {
    if (!vehicle_of(sim->entities, craft))
        return;
    Health *health = health_add(sim->entities, craft);
    health->damage = 0;
    health->dead = false;
    revive(sim, craft);
}

void vehicles_drain(Sim *sim, EntityRef craft, double share_of_battery) {
    if (!vehicle_of(sim->entities, craft) || vehicles_immune(sim, craft))
        return;
    double full = vehicles_rating(sim, craft).battery;
    Upkeep *upkeep = upkeep_add(sim->entities, craft);
    upkeep->battery_used = CLAMP(upkeep->battery_used + full * share_of_battery, 0, full);
}

void vehicles_hold(Sim *sim, EntityRef craft, double seconds) {
    if (!vehicle_of(sim->entities, craft) || vehicles_immune(sim, craft))
        return;
    Upkeep *upkeep = upkeep_add(sim->entities, craft);
    upkeep->held = MAX(upkeep->held, (int32_t)(CLAMP(seconds, 0, 3600) * TICKS_PER_SECOND));
}

double upkeep_heat(const Sim *sim, EntityRef craft) {
    Box box = sim_body_box(sim, craft);
    double damage = 0;
    for (Cursor each = entities_with(sim->entities, &hot_fields); cursor_next(&each);) {
        const Hot *hot = hot_of(sim->entities, each.entity);
        if (hot->on &&
            box_meets(box_standing(place_of(sim->entities, each.entity)->position, hot->size), box))
            damage = MAX(damage, hot->damage);
    }
    return damage;
}

static void count_down(Upkeep *upkeep) {
    upkeep->fire_wait -= upkeep->fire_wait > 0;
    upkeep->dash_wait -= upkeep->dash_wait > 0;
    upkeep->shield_wait -= upkeep->shield_wait > 0;
    upkeep->shield_left -= upkeep->shield_left > 0;
    upkeep->held -= upkeep->held > 0;
    upkeep->shielded = upkeep->shield_left > 0;
}

static void make_torpedoes(Upkeep *upkeep, const Fitting *rating, bool under_way) {
    upkeep->fired = MIN(upkeep->fired, rating->torpedoes);
    if (!upkeep->fired ||
        upkeep->battery_used + TORPEDO_CHARGE > rating->battery * (1 - LEAST_RESERVE))
        return;
    upkeep->making += under_way ? UNDER_WAY_HASTE : 1;
    if (upkeep->making < TORPEDO_SECONDS * TICKS_PER_SECOND)
        return;
    upkeep->making = 0;
    upkeep->fired--;
    upkeep->battery_used += TORPEDO_CHARGE;
}

static bool is_surfaced(const Sim *sim, EntityRef craft) {
    Box box = sim_body_box(sim, craft);
    return !sim->kind->submerged &&
           piloting_depth(sim, place_of(sim->entities, craft)->position) < box.max.y - box.min.y;
}

static void use_stores(Sim *sim, EntityRef craft, const Fitting *rating) {
    const Motion *motion = motion_of(sim->entities, craft);
    const Light *light = light_of(sim->entities, craft);
    double speed = motion && motion->steered ? vec3_distance(motion->velocity, vec3(0, 0, 0)) : 0;
    double drain = IDLE_DRAIN + (light && light->on ? LAMP_DRAIN : 0) +
                   SCREW_DRAIN * MIN(speed / MAX(rating->speed, 1), 1);
    bool surfaced = is_surfaced(sim, craft);
    Upkeep *upkeep = upkeep_add(sim->entities, craft);
    double charge = surfaced ? -SURFACE_GAIN * rating->battery : drain;
    double air = surfaced ? -SURFACE_GAIN * rating->air : 1;
    upkeep->battery_used = CLAMP(upkeep->battery_used + charge * TICK_SECONDS, 0, rating->battery);
    upkeep->air_used = CLAMP(upkeep->air_used + air * TICK_SECONDS, 0, rating->air);
    make_torpedoes(upkeep, rating, 2 * speed >= rating->speed);
}

// Returns the damage.
static double follow_helm(Sim *sim, EntityRef craft) {
    Helm *helm = helm_add(sim->entities, craft);
    double bump = helm->bump;
    bool dashed = helm->dashed;
    helm->bump = 0;
    helm->dashed = false;
    if (dashed) {
        upkeep_spend(sim, craft, DASH_CHARGE);
        Upkeep *upkeep = upkeep_add(sim->entities, craft);
        upkeep->dash_wait = (int32_t)(DASH_SECONDS * TICKS_PER_SECOND);
        upkeep->held = 0;
        sim_sound_named(sim, "craft/dash", sim_middle(sim, craft));
    }
    if (bump > HEARD_BUMP)
        sim_sound_named(sim, bump > SAFE_BUMP ? "craft/crash" : "craft/bump",
                        sim_middle(sim, craft));
    return MAX(bump - SAFE_BUMP, 0) * BUMP_DAMAGE;
}

// In one second.
static double strain(Sim *sim, EntityRef craft, const Fitting *rating) {
    double beyond =
        piloting_depth(sim, place_of(sim->entities, craft)->position) - rating->crush_depth;
    double heat = rating->heatproof ? 0 : upkeep_heat(sim, craft);
    if (beyond > 0)
        sim_sound_named(sim, "craft/creak", sim_middle(sim, craft));
    if (heat > 0)
        sim_sound_named(sim, "craft/scald", sim_middle(sim, craft));
    return heat + (beyond > 0 ? CRUSH_DAMAGE + CRUSH_SLOPE * beyond : 0);
}

static void work(Sim *sim, EntityRef craft) {
    Fitting rating = vehicles_rating(sim, craft);
    use_stores(sim, craft, &rating);
    double damage = follow_helm(sim, craft);
    if (sim->state.tick % TICKS_PER_SECOND == 0)
        damage += strain(sim, craft, &rating);
    const Upkeep *upkeep = upkeep_of(sim->entities, craft);
    if (upkeep->battery_used >= rating.battery || upkeep->air_used >= rating.air)
        machine_tell(sim, craft, "fail");
    else if (!vehicles_immune(sim, craft))
        health_hurt(sim, craft, damage);
}

// A tender is hauled home. Any other waits for help, though daylight and fresh air may be enough.
static void lie_wrecked(Sim *sim, EntityRef craft) {
    Upkeep *upkeep = upkeep_add(sim->entities, craft);
    upkeep->drilling = false;
    upkeep->towing = 0;
    helm_add(sim->entities, craft)->bump = 0;
    if (upkeep->mother && boarding_take_in(sim, craft, &(Error){""}))
        return;
    if (!health_dead(sim, craft) && is_surfaced(sim, craft))
        revive(sim, craft);
}

void upkeep_step(Sim *sim, EntityRef craft) {
    count_down(upkeep_add(sim->entities, craft));
    if (vehicles_wrecked(sim, craft))
        lie_wrecked(sim, craft);
    else if (vehicles_pilot(sim, craft).slot &&
             !entity_has(sim->entities, craft, &spellbound_fields))
        work(sim, craft);
    upkeep_review(sim, sim_find(sim, craft.id));
}
