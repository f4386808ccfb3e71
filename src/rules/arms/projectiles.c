// A tick's flight is a straight line, which is tried against everything on it in order. The flight
// keeps the cell that it is in and goes on from there one face at a time, so no rounding of its
// position can put it past a block or a pane.
#include "rules/arms/projectiles.h"

#include "base/random.h"
#include "rules/arms/obstacles.h"
#include "rules/blasts/blasts.h"
#include "rules/health/blows.h"
#include "rules/staff/blame.h"
#include "sim/aim.h"
#include "sim/machine.h"
#include "sim/walking.h"

// In blocks. A long line is searched in parts, since the box around it would hold too much.
#define LONGEST_LEG 4.0
// A pane has this share of its block's hardness.
#define PANE_SHARE 0.5
#define FLESH_HARDNESS 8.0
#define HARDNESS_PER_HEALTH 0.125
// In degrees: for a thing with no plating, and for armour that stops at least GLANCING_ARMOUR.
#define THING_RICOCHET 12.0
#define ARMOUR_RICOCHET 25.0
#define GLANCING_ARMOUR 0.3
// The share of its damage that a projectile does to what does not walk.
#define THING_DAMAGE 0.2
// The share that a splash does at its middle.
#define SPLASH_DAMAGE 0.5
// The share of its force that a ricochet leaves it, and that with less than which it is spent.
#define RICOCHET_KEPT 0.5
#define LEAST_FORCE 0.05
// Tracers are seen from this much further than they fly.
#define SIGHT_MARGIN 32.0

static const char *const fate_names[] = {"stopped", "glanced", "pierced", NULL};
static const char *const struck_names[] = {"block", "glass", "thing", "flesh", "armour", NULL};

DEFINE_FIELDS(Projectile, projectile, PROJECTILE_FIELDS, .speed = 100, .range = 64, .drop = 1,
              .color = {{255, 196, 90}}, .width = 0.02);
DEFINE_FIELDS(Flight, flight, FLIGHT_FIELDS, .force = 1);
DEFINE_FIELDS(Plating, plating, PLATING_FIELDS, .hardness = 0);
DEFINE_FIELDS(Tracer, tracer, TRACER_FIELDS, .projectile = 0);
DEFINE_FIELDS(Strike, strike, STRIKE_FIELDS, .projectile = 0);

// One tick of one projectile. It has copies, since what a strike sets off may move components.
typedef struct {
    Sim *sim;
    EntityId id;
    NameId archetype;
    Projectile kind;
    Flight flight;
    FlightLeg leg;
    bool ended;
    EntityId victim; // the last that it struck
} Shot;

static Shot shot_of(Sim *sim, EntityRef entity) {
    Shot shot = {sim,
                 entity.id,
                 entity.slot->archetype,
                 *projectile_of(sim->entities, entity),
                 *flight_of(sim->entities, entity),
                 .leg = {.from = place_of(sim->entities, entity)->position}};
    // A script may have put it somewhere else.
    if (!cells_contain(cells_around(shot.flight.cell, 1), vec3_cell(shot.leg.from)))
        shot.flight.cell = vec3_cell(shot.leg.from);
    return shot;
}

static Audience onlookers(const Shot *shot) {
    return (Audience){.position = shot->leg.from, .range = shot->kind.range + SIGHT_MARGIN};
}

static void tell_tracer(const Shot *shot, EntityId shooter) {
    sim_tell(shot->sim, onlookers(shot), &tracer_fields,
             &(Tracer){shot->id, shot->archetype, shooter, vec3_coarse(shot->leg.from),
                       vec3_coarse(shot->flight.velocity)});
}

static void advance(Shot *shot, double distance) {
    shot->leg.from = vec3_add(shot->leg.from, vec3_scale(shot->leg.direction, distance));
    shot->leg.length -= distance;
    shot->flight.flown += distance;
}

static double power_left(const Shot *shot) {
    return shot->kind.power * shot->flight.force;
}

static void weaken(Shot *shot, double kept) {
    shot->flight.force *= kept;
    shot->flight.velocity = vec3_scale(shot->flight.velocity, sqrt(kept));
    shot->ended |= shot->flight.force < LEAST_FORCE;
}

static Vec3 reflected(Vec3 vector, Vec3 normal) {
    return vec3_sub(vector, vec3_scale(normal, 2 * vec3_dot(vector, normal)));
}

static Fate fate_at(const Shot *shot, Plating surface, Vec3 normal) {
    double sine = -vec3_dot(shot->leg.direction, normal);
    if (shot->kind.ricochets && sine > 0 && sine < look_direction(0, surface.ricochet).y)
        return FATE_GLANCED;
    return power_left(shot) > surface.hardness ? FATE_PIERCED : FATE_STOPPED;
}

static void suffer(Shot *shot, Fate fate, Struck struck, double hardness, Vec3 normal) {
    Sim *sim = shot->sim;
    if (fate == FATE_STOPPED)
        shot->ended = true;
    else
        weaken(shot, fate == FATE_GLANCED ? RICOCHET_KEPT : 1 - hardness / power_left(shot));
    sim_tell(sim, onlookers(shot), &strike_fields,
             &(Strike){shot->id, shot->archetype, shot->flight.shooter, vec3_coarse(shot->leg.from),
                       normal, struck, shot->ended ? FATE_STOPPED : fate});
    Vec3 outside = vec3_add(shot->leg.from, vec3_scale(normal, 0.01));
    if (shot->ended) {
        sim_sound(sim, shot->kind.sound, outside);
    } else if (fate == FATE_GLANCED) {
        shot->leg.direction = reflected(shot->leg.direction, normal);
        shot->flight.velocity = reflected(shot->flight.velocity, normal);
        shot->flight.passed = (CountList){0};
        sim_sound_named(sim, "arms/ricochet", outside);
        tell_tracer(shot, 0);
    }
}

static void vandalise(const Shot *shot) {
    if (shot->flight.shooter)
        sim_offend(shot->sim,
                   (Offence){OFFENCE_VANDALISM, shot->flight.shooter, 0, shot->leg.from});
}

static void shatter(const Shot *shot, Face face, bool is_pane) {
    Sim *sim = shot->sim;
    Int3 cell = int3_step(shot->flight.cell, face);
    if (is_pane) {
        grid_set_pane(sim->grid, shot->flight.cell, face, 0);
    } else {
        grid_remove_block(sim->grid, cell);
    }
    walking_wake(sim, (Cells){cell, cell});
    sim_sound_named(sim, "arms/shatter", cell_middle(shot->flight.cell));
    vandalise(shot);
}

// Returns whether it gets past the pane on that face of its cell, or into the block beyond.
static bool meet_block(Shot *shot, CellValue value, Face face, bool is_pane) {
    const Block *block = grid_block(shot->sim->grid, value);
    if (!value || !(is_pane || block->solid || (block->liquid && !shot->kind.swims)) ||
        (shot->kind.beam && block->draw != DRAW_OPAQUE))
        return true;
    Plating surface = {block->hardness * (is_pane ? PANE_SHARE : 1), block->ricochet};
    if (block->liquid) {
        weaken(shot,
               power_left(shot) > surface.hardness ? 1 - surface.hardness / power_left(shot) : 0);
        return !shot->ended;
    }
    Vec3 normal = vec3_of(int3_step(int3(0, 0, 0), face_opposite(face)));
    Fate fate = fate_at(shot, surface, normal);
    bool breaks =
        block->brittle > 0 && fate != FATE_GLANCED &&
        (fate == FATE_PIERCED || random_real(&shot->sim->state.random) * surface.hardness <
                                     block->brittle * power_left(shot));
    if (breaks)
        shatter(shot, face, is_pane);
    suffer(shot, fate, breaks ? STRUCK_GLASS : STRUCK_BLOCK, surface.hardness, normal);
    return fate == FATE_PIERCED && !shot->ended;
}

static bool cross(Shot *shot, Face face) {
    const Grid *grid = shot->sim->grid;
    Int3 next = int3_step(shot->flight.cell, face);
    Error outside;
    shot->ended |= !sim_check_cell(shot->sim, next, &outside);
    bool passes = !shot->ended &&
                  meet_block(shot, grid_pane(grid, shot->flight.cell, face), face, true) &&
                  meet_block(shot, grid_get(grid, PLANE_BLOCK, next), face, false);
    if (passes)
        shot->flight.cell = next;
    return passes;
}

static Plating plating_met(const Sim *sim, EntityRef entity) {
    const Plating *own = plating_of(sim->entities, entity);
    const Health *health = health_of(sim->entities, entity);
    if (own)
        return *own;
    if (walker_of(sim->entities, entity))
        return (Plating){FLESH_HARDNESS, 0};
    return (Plating){health ? health->limit * HARDNESS_PER_HEALTH : INFINITY, THING_RICOCHET};
}

// Returns the share that armour stopped. What bursts does all its damage to things too.
static double wound(const Shot *shot, const Obstacle *obstacle, bool alive, double share) {
    Sim *sim = shot->sim;
    EntityId shooter = shot->flight.shooter;
    machine_tell_by(sim, sim_find(sim, obstacle->entity), "hit", shooter);
    EntityRef entity = sim_find(sim, obstacle->entity);
    double damage = shot->kind.damage * shot->flight.force * share;
    blasts_jolt(sim, entity, damage);
    if (!health_of(sim->entities, entity))
        return 0;
    const Vulnerable *vulnerable = vulnerable_of(sim->entities, entity);
    sim_sound(sim, vulnerable ? vulnerable->sound : 0, shot->leg.from);
    double stopped =
        health_wound(sim, entity,
                     (Wound){.kind = (Harm)shot->kind.harm,
                             .damage = damage * (alive || shot->kind.splash > 0 ? 1 : THING_DAMAGE),
                             .aimed = true,
                             .point = vec3_sub(shot->leg.from, obstacle->shift),
                             .piercing = shot->kind.piercing,
                             .stun = shot->kind.stun,
                             .by = alive ? shooter : 0});
    if (!alive && !sim_find(sim, obstacle->entity).slot)
        vandalise(shot);
    return stopped;
}

static bool is_spared(const Shot *shot, EntityRef entity) {
    return shot->kind.spares && machine_has_tag(shot->sim, entity, shot->kind.spares);
}

// The next in the order of their numbers, since a wound may change the space.
static EntityId next_splashed(const Shot *shot, Vec3 middle, EntityId after) {
    const Sim *sim = shot->sim;
    EntityId next = 0;
    SpaceSearch search =
        space_near(&sim->space, box_grow((Box){middle, middle}, shot->kind.splash));
    for (const Occupant *other; (other = space_next(&search));)
        if (other->id > after && (!next || other->id < next) && other->id != shot->victim &&
            other->id != shot->flight.shooter && other->id < shot->id &&
            box_distance(other->box, middle) < shot->kind.splash &&
            health_of(sim->entities, sim_find(sim, other->id)))
            next = other->id;
    return next;
}

static void splash(const Shot *shot) {
    Sim *sim = shot->sim;
    Vec3 middle = vec3_sub(shot->leg.from, vec3_scale(shot->leg.direction, 0.05));
    for (EntityId id = 0; (id = next_splashed(shot, middle, id));) {
        EntityRef entity = sim_find(sim, id);
        Box box = sim_body_box(sim, entity);
        double share = SPLASH_DAMAGE * (1 - box_distance(box, middle) / shot->kind.splash);
        if (!is_spared(shot, entity) &&
            aim_reach(sim, middle, box, id, shot->kind.splash) == REACH_CLEAR)
            wound(shot, &(Obstacle){.entity = id}, walker_of(sim->entities, entity) != NULL, share);
    }
}

static void meet_entity(Shot *shot, const Obstacle *obstacle) {
    EntityRef entity = sim_find(shot->sim, obstacle->entity);
    CountList *passed = &shot->flight.passed;
    if (is_spared(shot, entity)) {
        shot->ended = passed->count == NAME_LIST_LIMIT;
        if (!shot->ended)
            passed->items[passed->count++] = entity.id;
        return;
    }
    shot->victim = entity.id;
    Plating surface = plating_met(shot->sim, entity);
    bool alive = walker_of(shot->sim->entities, entity) != NULL;
    double stopped = wound(shot, obstacle, alive, 1);
    surface.hardness += stopped * power_left(shot);
    bool armoured = stopped >= GLANCING_ARMOUR;
    if (armoured)
        surface.ricochet = MAX(surface.ricochet, ARMOUR_RICOCHET);
    Fate fate =
        passed->count < NAME_LIST_LIMIT ? fate_at(shot, surface, obstacle->normal) : FATE_STOPPED;
    suffer(shot, fate,
           armoured ? STRUCK_ARMOUR
           : alive  ? STRUCK_FLESH
                    : STRUCK_THING,
           surface.hardness, obstacle->normal);
    if (!shot->ended)
        passed->items[passed->count++] = obstacle->entity;
}

// Goes as far as the next entity, or until a block turns or stops it.
static void fly_leg(Shot *shot, int ago) {
    FlightLeg searched = shot->leg;
    searched.length = MIN(searched.length, LONGEST_LEG);
    Obstacle obstacle = obstacles_first(shot->sim, searched, &shot->flight.passed, ago);
    double left = obstacle.distance;
    for (Crossing crossing;
         (crossing = obstacles_crossing(shot->leg, shot->flight.cell)).distance < left;) {
        advance(shot, crossing.distance);
        left -= crossing.distance;
        if (!cross(shot, crossing.face))
            return;
    }
    advance(shot, left);
    if (obstacle.entity)
        meet_entity(shot, &obstacle);
}

// Returns whether it is still in flight.
static bool fly(Sim *sim, EntityRef entity, int ago) {
    Shot shot = shot_of(sim, entity);
    double fall = sim->state.weightless ? 0 : sim->kind->gravity * shot.kind.drop * TICK_SECONDS;
    Vec3 mean = vec3_sub(shot.flight.velocity, vec3(0, fall / 2, 0));
    double speed = sqrt(vec3_dot(mean, mean)), reach = shot.kind.range - shot.flight.flown;
    shot.flight.velocity.y -= fall;
    shot.leg.direction = vec3_scale(mean, speed > 0 ? 1 / speed : 0);
    shot.leg.length = MIN(speed * TICK_SECONDS, reach);
    blame_begin(sim, shot.flight.shooter);
    while (!shot.ended && shot.leg.length > 0)
        fly_leg(&shot, ago);
    if (shot.ended && shot.kind.splash > 0)
        splash(&shot);
    blame_end(sim);
    entity = sim_find(sim, shot.id);
    // One that has come to a halt with no weight would hang there for ever.
    if (shot.ended || speed * TICK_SECONDS >= reach || (speed == 0 && fall == 0) || !entity.slot) {
        sim_remove(sim, shot.id);
        return false;
    }
    *flight_add(sim->entities, entity) = shot.flight;
    place_edit(sim->entities, entity)->position = shot.leg.from;
    return true;
}

void projectiles_spawned(Sim *sim, EntityRef entity) {
    const Projectile *kind = projectile_of(sim->entities, entity);
    if (!kind)
        return;
    const Place *place = place_of(sim->entities, entity);
    *flight_add(sim->entities, entity) =
        (Flight){.velocity = vec3_scale(look_direction(place->yaw, place->pitch), kind->speed),
                 .cell = vec3_cell(place->position),
                 .force = 1};
    entity_flag(sim->entities, entity, &away_fields, true);
}

EntityId projectiles_fire(Sim *sim, NameId archetype, Place muzzle, EntityId shooter, int lag) {
    EntityRef entity = sim_spawn(sim, archetype, muzzle, NULL);
    Flight *flight = flight_add(sim->entities, entity);
    flight->shooter = shooter;
    flight->passed = (CountList){1, {shooter}};
    const Inside *inside = inside_of(sim->entities, sim_find(sim, shooter));
    if (inside)
        flight->passed = (CountList){2, {shooter, inside->holder}};
    Shot shot = shot_of(sim, entity);
    tell_tracer(&shot, shooter);
    while (lag >= 0 && fly(sim, entity, lag))
        lag--;
    return entity.id;
}

void projectiles_step(Sim *sim) {
    for (Cursor each = entities_with(sim->entities, &flight_fields); cursor_next(&each);) {
        if (!projectile_of(sim->entities, each.entity)) {
            flight_drop(sim->entities, each.entity);
            continue;
        }
        // No gun has told of one that a script or the console made.
        if (flight_of(sim->entities, each.entity)->flown == 0) {
            Shot shot = shot_of(sim, each.entity);
            tell_tracer(&shot, 0);
        }
        fly(sim, each.entity, 0);
    }
}
