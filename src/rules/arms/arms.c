// Waits are counted down, and not kept as ticks to come, since people travel between worlds.
#include "rules/arms/arms.h"

#include "base/random.h"
#include "rules/arms/magazines.h"
#include "rules/arms/projectiles.h"
#include "rules/arms/trails.h"
#include "rules/furniture/furniture.h"
#include "rules/hands/hands.h"

// A shot may come this many ticks early, as requests arrive unevenly. The next is that much later.
enum { EARLY_TICKS = 3 };

#define CYCLING_FIELDS(X, S) X(S, INT, ticks, "Until they may fire again", RANGE(0, 1e6), SECRET)
// It is the person's, so that changing guns does not cut it short.
DECLARE_COMPONENT(Cycling, cycling, CYCLING_FIELDS);

DEFINE_FIELDS(Gun, gun, GUN_FIELDS, .pellets = 1, .interval = 0.3, .reload_seconds = 2);
DEFINE_FIELDS(Cycling, cycling, CYCLING_FIELDS, .ticks = 0);
DEFINE_FIELDS(Reloading, reloading, RELOADING_FIELDS, .ticks = 0);
DEFINE_FIELDS(GunReadout, gun_readout, GUN_READOUT_FIELDS, .gun = 0);

static bool may_handle(const Sim *sim, EntityRef person, Error *error) {
    EntityRef held = hands_held(sim, person);
    if (!hands_require_able(sim, person, error))
        return false;
    if (!gun_of(sim->entities, held) || !magazine_of(sim->entities, held))
        return error_set(error, "You are not holding a gun");
    return person.slot->space_handle || error_set(error, "You are shut in");
}

static bool may_begin(const Sim *sim, EntityRef person, Error *error) {
    return may_handle(sim, person, error) &&
           (!reloading_of(sim->entities, person) || error_set(error, "You are reloading"));
}

static bool may_shoot(const Sim *sim, EntityRef person, Error *error) {
    if (!may_begin(sim, person, error))
        return false;
    EntityRef held = hands_held(sim, person);
    const Cycling *cycling = cycling_of(sim->entities, person);
    if (!archetype_component(sim->content, gun_of(sim->entities, held)->fires, &projectile_fields))
        return error_set(error, "What it fires is not a projectile");
    if (!arms_rounds(sim, held))
        return error_set(error, "It is empty");
    return !cycling || cycling->ticks <= EARLY_TICKS || error_set(error, "It is not ready yet");
}

static bool may_reload(const Sim *sim, EntityRef person, Error *error) {
    if (!may_begin(sim, person, error))
        return false;
    EntityRef held = hands_held(sim, person);
    if (arms_rounds(sim, held) >= magazine_of(sim->entities, held)->capacity)
        return error_set(error, "It is full");
    return arms_spare_rounds(sim, person, held) ||
           error_set(error, "You have nothing to reload it with");
}

bool arms_can_fire(const Sim *sim, EntityRef person) {
    Error why;
    return may_shoot(sim, person, &why);
}

// Evenly over a disc.
static Place strayed(Random *random, Place aim, double spread) {
    Vec3 aside =
        vec3_scale(yaw_direction(360 * random_real(random)), spread * sqrt(random_real(random)));
    return (Place){aim.position, yaw_normal(aim.yaw + aside.x),
                   CLAMP(aim.pitch + aside.z, -90, 90)};
}

static int lag_of(const Sim *sim, uint64_t seen) {
    return seen && seen < sim->state.tick ? (int)MIN(sim->state.tick - seen, REWIND_LIMIT) : 0;
}

static bool apply_shoot(Sim *sim, const Shoot *shoot, EntityId *result, Error *error) {
    EntityRef person;
    if (!sim_require(sim, shoot->entity, &person, error) || !may_shoot(sim, person, error))
        return false;
    EntityRef held = hands_held(sim, person);
    Gun gun = *gun_of(sim->entities, held);
    Place aim = {hands_eye(sim, person), shoot->yaw, shoot->pitch};
    aim.position.y -= furniture_eye_drop(sim, person);
    // A player is turned by their own steps, and their view would be pulled back to anything else.
    if (!player_of(sim->entities, person)) {
        place_edit(sim->entities, person)->yaw = aim.yaw;
        place_edit(sim->entities, person)->pitch = aim.pitch;
    }
    magazines_take(sim, held, 1);
    cycling_add(sim->entities, person)->ticks += gun_ticks(gun.interval);
    work_drop(sim->entities, person);
    sim_sound(sim, gun.sound, aim.position);
    sim_offend(sim, (Offence){OFFENCE_GUNFIRE, person.id, 0, aim.position});
    *result = sim->state.last_entity + 1;
    for (int32_t pellet = 0; pellet < gun.pellets; pellet++)
        projectiles_fire(sim, gun.fires, strayed(&sim->state.random, aim, gun.spread), person.id,
                         lag_of(sim, shoot->seen));
    return true;
}
DEFINE_COMMAND(Shoot, shoot, SHOOT_FIELDS, .seen = 0);

static bool apply_reload(Sim *sim, const Reload *reload, EntityId *result, Error *error) {
    EntityRef person;
    if (!sim_require(sim, reload->entity, &person, error) || !may_reload(sim, person, error))
        return false;
    EntityRef held = hands_held(sim, person);
    const Gun *gun = gun_of(sim->entities, held);
    *reloading_add(sim->entities, person) = (Reloading){held.id, gun_ticks(gun->reload_seconds)};
    hands_gesture(sim, person, GESTURE_USE);
    sim_sound(sim, gun->reload_sound, hands_eye(sim, person));
    *result = held.id;
    return true;
}
DEFINE_COMMAND(Reload, reload, RELOAD_FIELDS, .entity = 0);

static void go_on_reloading(Sim *sim, EntityRef person) {
    Reloading *reloading = reloading_edit(sim->entities, person);
    EntityRef held = hands_held(sim, person);
    bool able = held.id == reloading->gun && may_handle(sim, person, &(Error){""});
    if (able && --reloading->ticks > 0)
        return;
    reloading_drop(sim->entities, person);
    if (able)
        magazines_load(sim, person, held);
}

static void step(Sim *sim) {
    for (Cursor each = entities_with(sim->entities, &cycling_fields); cursor_next(&each);)
        if (--cycling_edit(sim->entities, each.entity)->ticks <= 0)
            cycling_drop(sim->entities, each.entity);
    for (Cursor each = entities_with(sim->entities, &reloading_fields); cursor_next(&each);)
        go_on_reloading(sim, each.entity);
    magazines_step(sim);
    projectiles_step(sim);
    trails_step(sim);
}

static void spawned(Sim *sim, EntityRef entity) {
    projectiles_spawned(sim, entity);
    magazines_wake(sim, entity);
}

static void brief(const Sim *sim, EntityRef player, Briefing *briefing) {
    EntityRef held = hands_held(sim, player);
    const Magazine *magazine = magazine_of(sim->entities, held);
    const Reloading *reloading = reloading_of(sim->entities, player);
    if (magazine)
        briefing->put(briefing, &gun_readout_fields,
                      &(GunReadout){held.id, magazine->rounds, magazine->capacity,
                                    arms_spare_rounds(sim, player, held),
                                    reloading ? sim->state.tick + (uint64_t)reloading->ticks : 0});
}

const Family arms_family = {
    .components =
        (const FieldTable *const[]){&gun_fields, &magazine_fields, &regaining_fields,
                                    &reloading_fields, &cycling_fields, &projectile_fields,
                                    &flight_fields, &plating_fields, &trail_fields, NULL},
    .requests = (const CommandType *const[]){&shoot_command, &reload_command, NULL},
    .news = (const FieldTable *const[]){&tracer_fields, &strike_fields, &gun_readout_fields, NULL},
    .conditions = (const ConditionType[]){{"drained", magazines_drained, true}, {0}},
    .actions = (const ActionType[]){{"recharge", magazines_recharge}, {0}},
    .spawned = spawned,
    .brief = brief,
    .step = step,
};
