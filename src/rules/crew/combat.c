// How an NPC fights.
#include "rules/crew/mind.h"

#include "base/random.h"
#include "rules/arms/arms.h"
#include "rules/crew/routes.h"
#include "rules/hands/holding.h"
#include "rules/health/health.h"
#include "rules/minds/spots.h"
#include "rules/security/security.h"
#include "sim/machine.h"

// In blocks.
#define STUNNER_RANGE 7.0
#define GUN_RANGE 16.0
// Degrees by which their aim may stray, and the chance that they fire in a thought in which they
// can.
#define AIM_ERROR 2.5
#define EAGERNESS 0.6
// Seconds.
#define HIDING 1.4
#define PEEKING 2.0
enum { COVER_STEPS = 6 };

typedef struct {
    EntityRef item; // or nothing, for fists
    int score;
} Armament;

static int worth_of(const Npc *npc, EntityRef item, bool deadly) {
    const Sim *sim = npc->sim;
    bool stuns = machine_is(sim, item, "stunner"), is_gun = gun_of(sim->entities, item) != NULL;
    if (is_gun && !arms_rounds(sim, item) && !arms_spare_rounds(sim, npc->self, item))
        return 0;
    if (stuns)
        return is_gun ? 3 : 2;
    return !deadly ? 0 : is_gun ? 4 : machine_is(sim, item, "lethal");
}

static Armament best_weapon(const Npc *npc, bool deadly) {
    Armament best = {0};
    for (int32_t slot = 0; slot < POCKET_SLOTS; slot++) {
        EntityRef item = items_in_slot(npc->sim, npc->self.id, slot);
        int score = item.slot ? worth_of(npc, item, deadly) : 0;
        best = score > best.score ? (Armament){item, score} : best;
    }
    return best;
}

static bool is_anyone_between(const Npc *npc, EntityRef foe, Vec3 aim) {
    const Sim *sim = npc->sim;
    double distance = vec3_distance(npc->eye, aim);
    Vec3 direction = vec3_scale(vec3_sub(aim, npc->eye), 1 / MAX(distance, 0.01));
    SpaceSearch search =
        space_near(&sim->space, box_union((Box){npc->eye, npc->eye}, (Box){aim, aim}));
    for (const Occupant *other; (other = space_next(&search));)
        if (other->solid && other->id != foe.id && other->id != npc->self.id &&
            collide_ray_box(other->box, npc->eye, direction) < distance)
            return true;
    return false;
}

static bool has_shot(const Npc *npc, EntityRef foe, double range) {
    Vec3 aim = sim_middle(npc->sim, foe);
    return vec3_distance(npc->eye, aim) <= range &&
           spots_are_joined(npc->sim, npc->eye, aim, foe.id, false) &&
           !is_anyone_between(npc, foe, aim);
}

static void shoot(Npc *npc, EntityRef foe) {
    Sim *sim = npc->sim;
    Vec3 aim = sim_middle(sim, foe), way = vec3_sub(aim, npc->eye);
    routes_stop(sim, npc->self);
    routes_face(sim, npc->self, aim);
    Random *random = &sim->state.random;
    if (!arms_can_fire(sim, npc->self) || random_real(random) > EAGERNESS)
        return;
    double yaw = yaw_normal(direction_yaw(way) + AIM_ERROR * (2 * random_real(random) - 1));
    submit_shoot(sim, (Shoot){npc->self.id, yaw, direction_pitch(way), 0}, NULL, &(Error){""});
}

static bool take_cover(Npc *npc, EntityRef foe) {
    Sim *sim = npc->sim;
    Ways *ways = mind_ways(npc, false, false);
    ways_spread(ways, COVER_STEPS);
    Vec3 threat = hands_eye(sim, foe), chest = vec3(0, sim->kind->person_size.y / 2, 0);
    VEC_EACH (cell, &ways->found) {
        if (ways_steps(ways, *cell) > COVER_STEPS)
            break;
        if (!(floors_tile(&ways->floors, sim, *cell) & (TILE_DOORWAY | TILE_BLOCKED)) &&
            !spots_are_joined(sim, threat, vec3_add(cell_foot(*cell), chest), 0, false)) {
            mind_set_off(npc, *cell);
            return true;
        }
    }
    return false;
}

// Under fire they hide and come out by turns. Returns whether they are hiding.
static bool hides(Npc *npc, EntityRef foe, bool reloading) {
    Sim *sim = npc->sim;
    Worker *worker = &npc->worker;
    const Alert *alert = alert_of(sim->entities, npc->self);
    if (worker->hiding && (reloading || mind_travel(npc) == PROGRESS_GOING))
        worker->until = mind_after(sim, HIDING);
    if (sim->state.tick >= worker->until && (worker->hiding || (alert && alert->shot_at))) {
        worker->hiding = !worker->hiding && take_cover(npc, foe);
        worker->until = mind_after(sim, worker->hiding ? HIDING : PEEKING);
    }
    return worker->hiding;
}

Progress combat_engage(Npc *npc, EntityRef foe, bool deadly) {
    Sim *sim = npc->sim;
    EntityRef weapon = best_weapon(npc, deadly).item;
    if (weapon.slot && !holding_take_up(sim, npc->self, weapon, &(Error){""}))
        return PROGRESS_FAILED;
    if (gun_of(sim->entities, weapon)) {
        if (!arms_rounds(sim, weapon) && !reloading_of(sim->entities, npc->self))
            submit_reload(sim, (Reload){npc->self.id}, NULL, &(Error){""});
        if (hides(npc, foe, reloading_of(sim->entities, npc->self) != NULL))
            return PROGRESS_GOING;
        if (has_shot(npc, foe, machine_is(sim, weapon, "stunner") ? STUNNER_RANGE : GUN_RANGE)) {
            shoot(npc, foe);
            return PROGRESS_GOING;
        }
    }
    Progress progress = mind_approach(npc, mind_mark(sim, foe), false);
    if (progress != PROGRESS_DONE)
        return progress;
    if (!weapon.slot && !deadly)
        return PROGRESS_FAILED;
    if (random_real(&sim->state.random) < EAGERNESS)
        submit_order(sim, (Order){npc->self.id, ORDER_SWING, .target = foe.id}, NULL, &(Error){""});
    return PROGRESS_GOING;
}

static bool is_foe(const Npc *npc, EntityRef entity, Mark *mark) {
    (void)mark;
    const Sim *sim = npc->sim;
    return entity.slot && entity.slot->space_handle && health_is_able(sim, entity) &&
           !(machine_is(sim, entity, "hostile") && machine_is(sim, npc->self, "hostile"));
}

static bool choose(Npc *npc) {
    return mind_pick(npc, npc->duty->at, is_foe, false);
}

// They turn on whoever attacks them.
static Progress pursue(Npc *npc) {
    Sim *sim = npc->sim;
    const Alert *alert = alert_of(sim->entities, npc->self);
    if (alert && alert->threatened && is_foe(npc, sim_find(sim, alert->culprit), NULL))
        npc->worker.target = alert->culprit;
    EntityRef foe = sim_find(sim, npc->worker.target);
    return is_foe(npc, foe, NULL) ? combat_engage(npc, foe, true) : PROGRESS_DONE;
}

const DeedType fight_deed = {choose, pursue};
