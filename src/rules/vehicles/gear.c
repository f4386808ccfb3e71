#include "rules/vehicles/gear.h"

#include "rules/arms/arms.h"
#include "rules/arms/projectiles.h"
#include "rules/hands/hands.h"
#include "rules/staff/blame.h"
#include "rules/vehicles/upkeep.h"
#include "sim/machine.h"

// A torpedo is turned towards what lies within this tangent of where it was aimed, and this near.
#define SEEKING_TANGENT 0.16
#define SEEKING_RANGE 36.0
// A shot may come this many ticks early, as requests arrive unevenly.
enum { EARLY_TICKS = 3 };
// Something behind the craft counts as this many times further from its grabber than one ahead.
#define BEHIND_PENALTY 3.0
#define SHIELD_CHARGE 2.0
// For each block. It bites this far ahead and around the hull, every so many ticks.
#define DRILL_CHARGE 0.04
#define DRILL_AHEAD 0.9
#define DRILL_MARGIN 0.3
enum { TICKS_PER_BITE = 6 };
// What is towed closes this share of the line's stretch each second, up to a speed; and the line
// parts at this many times its length.
#define TOW_STIFFNESS 4.0
#define FASTEST_TOW 16.0
#define LINE_PARTS_AT 3.5

DEFINE_FIELDS(Grabbed, grabbed, GRABBED_FIELDS, .craft = 0);
DEFINE_FIELDS(Drilled, drilled, DRILLED_FIELDS, .block = 0);

Vec3 gear_target_point(const Sim *sim, EntityRef target) {
    Box box = body_of(sim->entities, target) ? sim_body_box(sim, target) : aim_box(sim, target);
    return box_middle(box);
}

static Vec3 way_to(Vec3 from, Vec3 to) {
    double distance = vec3_distance(from, to);
    return distance > 0 ? vec3_scale(vec3_sub(to, from), 1 / distance) : vec3(0, 1, 0);
}

static bool is_clear(const Sim *sim, Vec3 from, Vec3 to) {
    return !collide_ray(sim->grid, from, way_to(from, to), vec3_distance(from, to), &(RayHit){0});
}

bool gear_sees(const Sim *sim, EntityRef craft, EntityRef target) {
    return is_clear(sim, sim_middle(sim, craft), gear_target_point(sim, target));
}

static const Projectile *torpedo_of(const Sim *sim, EntityRef craft) {
    const Vehicle *vehicle = vehicle_of(sim->entities, craft);
    return vehicle ? archetype_component(sim->content, vehicle->torpedo, &projectile_fields) : NULL;
}

Vec3 gear_lead(const Sim *sim, EntityRef craft, EntityRef target) {
    const Projectile *torpedo = torpedo_of(sim, craft);
    const Motion *motion = motion_of(sim->entities, target);
    Vec3 from = sim_middle(sim, craft), now = gear_target_point(sim, target), then = now;
    for (int pass = 0; torpedo && motion && pass < 3; pass++)
        then = vec3_add(
            now, vec3_scale(motion->velocity, MIN(vec3_distance(from, then) / torpedo->speed, 3)));
    return way_to(from, is_clear(sim, from, then) ? then : now);
}

// Of two that are as good, the older, since the order of a search depends on history.
typedef struct {
    EntityRef entity;
    double cost;
} Choice;

static bool is_better(const Choice *best, EntityId id, double cost) {
    return cost < best->cost || (cost == best->cost && id < best->entity.id);
}

EntityRef gear_quarry(const Sim *sim, EntityRef craft, Vec3 direction) {
    Vec3 from = sim_middle(sim, craft), end = vec3_add(from, vec3_scale(direction, SEEKING_RANGE));
    Choice best = {.cost = SEEKING_TANGENT};
    SpaceSearch search =
        space_near(&sim->space, box_grow(box_union((Box){from, from}, (Box){end, end}),
                                         SEEKING_TANGENT * SEEKING_RANGE));
    for (const Occupant *other; (other = space_next(&search));) {
        Vec3 off = vec3_sub(box_middle(other->box), from);
        double ahead = vec3_dot(off, direction);
        if (!(other->walker || other->solid) || ahead < 1 || ahead > SEEKING_RANGE)
            continue;
        // Whoever aims at one part of something large means that part.
        double girth = other->box.max.x - other->box.min.x;
        double cost =
            vec3_distance(off, vec3_scale(direction, ahead)) / (ahead + 4 * MIN(girth, 2));
        EntityRef entity = sim_find(sim, other->id);
        if (is_better(&best, other->id, cost) && health_of(sim->entities, entity) &&
            !health_dead(sim, entity) && !vehicle_of(sim->entities, entity) &&
            !hands_of(sim->entities, entity) && gear_sees(sim, craft, entity))
            best = (Choice){entity, cost};
    }
    return best.entity;
}

bool gear_fire(Sim *sim, EntityRef person, const Operate *operate, EntityId *result, Error *error) {
    EntityRef craft = vehicles_of(sim, person);
    Vehicle vehicle = *vehicle_of(sim->entities, craft);
    int32_t most = vehicles_rating(sim, craft).torpedoes;
    const Upkeep *upkeep = upkeep_of(sim->entities, craft);
    if (!most || !torpedo_of(sim, craft))
        return error_set(error, "The %s is unarmed", sim_title(sim, craft));
    if (upkeep->fired >= most)
        return error_set(error, "The next torpedo is still being made");
    if (upkeep->fire_wait > EARLY_TICKS)
        return error_set(error, "The tube is not ready yet");
    Upkeep *after = upkeep_add(sim->entities, craft);
    after->fired++;
    after->fire_wait += gun_ticks(vehicle.interval);
    Place muzzle = {sim_middle(sim, craft), operate->yaw, operate->pitch};
    EntityRef quarry = gear_quarry(sim, craft, look_direction(muzzle.yaw, muzzle.pitch));
    if (quarry.slot) {
        Vec3 way = gear_lead(sim, craft, quarry);
        muzzle = (Place){muzzle.position, direction_yaw(way), direction_pitch(way)};
    }
    sim_sound_named(sim, "craft/fire", muzzle.position);
    *result = projectiles_fire(sim, vehicle.torpedo, muzzle, person.id, 0);
    return true;
}

bool gear_is_towable(const Sim *sim, EntityRef entity) {
    return machine_is(sim, entity, "towable");
}

static NameId grab_event(const Sim *sim) {
    return content_find(sim->content, KIND_EVENT, "grab");
}

// A tender that is under way is nobody's cargo.
static bool can_be_stowed(const Sim *sim, EntityRef entity) {
    const Upkeep *upkeep = upkeep_of(sim->entities, entity);
    return item_of(sim->entities, entity) && entity.slot->space_handle &&
           !entity_has(sim->entities, entity, &crewed_fields) && !(upkeep && upkeep->mother);
}

static bool answers_grab(const Sim *sim, EntityRef craft, EntityRef entity) {
    NameId event = machine_of(sim->entities, entity) ? grab_event(sim) : 0;
    return event && machine_rule(sim, entity, event, vehicles_pilot(sim, craft));
}

static bool is_grabbable(const Sim *sim, EntityRef craft, EntityRef entity) {
    return entity.slot && entity.slot->space_handle && entity.id != craft.id &&
           (can_be_stowed(sim, entity) || gear_is_towable(sim, entity) ||
            answers_grab(sim, craft, entity));
}

static Reach reach_to(const Sim *sim, EntityRef craft, EntityRef target, double reach) {
    Vec3 from = sim_middle(sim, craft);
    Box box = box_grow(box_union(aim_box(sim, target), sim_body_box(sim, target)), 0.05);
    return box_distance(box, from) > reach ? REACH_TOO_FAR
                                           : aim_reach(sim, from, box, target.id, reach);
}

EntityRef gear_prize(const Sim *sim, EntityRef craft, double reach, Vec3 direction) {
    Vec3 from = sim_middle(sim, craft);
    Choice best = {.cost = INFINITY};
    SpaceSearch search = space_near(&sim->space, box_grow((Box){from, from}, reach + 1));
    for (const Occupant *other; (other = space_next(&search));) {
        EntityRef entity = sim_find(sim, other->id);
        if (!is_grabbable(sim, craft, entity))
            continue;
        Vec3 point = gear_target_point(sim, entity);
        double astray = (1 - vec3_dot(way_to(from, point), direction)) / 2;
        double cost = (vec3_distance(from, point) + reach) *
                      (1 + (BEHIND_PENALTY - 1) * sqrt(MAX(astray, 0)));
        if (is_better(&best, other->id, cost) && reach_to(sim, craft, entity, reach) == REACH_CLEAR)
            best = (Choice){entity, cost};
    }
    return best.entity;
}

static void hook(Sim *sim, EntityRef craft, EntityRef load) {
    if (!walker_of(sim->entities, load)) {
        *walker_add(sim->entities, load) = (Walker){.speed = 0, .collides = true, .squeezes = true};
        sim_reindex(sim, load);
    }
    upkeep_add(sim->entities, craft)->towing = load.id;
}

static bool check_grab(const Sim *sim, EntityRef craft, EntityRef target, const Fitting *rating,
                       Error *error) {
    if (!is_grabbable(sim, craft, target))
        return error_set(error, "There is nothing to grab");
    Reach reach = reach_to(sim, craft, target, rating->reach);
    if (reach != REACH_CLEAR)
        return error_set(error, reach == REACH_TOO_FAR ? "That is too far away"
                                                       : "Something is in the way");
    if (gear_is_towable(sim, target))
        return rating->tow_line > 0 || error_set(error, "That is too heavy: it needs a tow line");
    const Item *item = item_of(sim->entities, target);
    return !can_be_stowed(sim, target) ||
           items_room(sim, craft, target.slot->archetype, item->modifiers) >= item->amount ||
           error_set(error, "The hold is full");
}

bool gear_grab(Sim *sim, EntityRef person, const Operate *operate, EntityId *result, Error *error) {
    EntityRef craft = vehicles_of(sim, person);
    if (!operate->target && (*result = upkeep_of(sim->entities, craft)->towing)) {
        upkeep_add(sim->entities, craft)->towing = 0;
        sim_sound_named(sim, "craft/grab", sim_middle(sim, craft));
        return true;
    }
    Fitting rating = vehicles_rating(sim, craft);
    EntityRef target = operate->target ? sim_find(sim, operate->target)
                                       : gear_prize(sim, craft, rating.reach,
                                                    look_direction(operate->yaw, operate->pitch));
    if (!check_grab(sim, craft, target, &rating, error))
        return false;
    Grabbed news = {.craft = craft.id, .position = gear_target_point(sim, target)};
    bool tows = gear_is_towable(sim, target);
    if (tows)
        hook(sim, craft, target);
    if (answers_grab(sim, craft, target))
        machine_send(sim, target, grab_event(sim), vehicles_pilot(sim, craft).id);
    target = sim_find(sim, *result = target.id);
    craft = sim_find(sim, craft.id);
    if (!tows && craft.slot && can_be_stowed(sim, target)) {
        NameId archetype = target.slot->archetype;
        int32_t amount = item_of(sim->entities, target)->amount;
        if (items_stow(sim, target, craft, &(Error){""}))
            news = (Grabbed){craft.id, news.position, archetype, amount};
    }
    sim_sound_named(sim, news.item ? "craft/stow" : "craft/grab", news.position);
    sim_tell(sim, (Audience){.position = news.position, .range = SEEKING_RANGE}, &grabbed_fields,
             &news);
    return true;
}

bool gear_raise_shield(Sim *sim, EntityRef craft, Error *error) {
    double seconds = MIN(vehicles_rating(sim, craft).shield, 3600);
    if (seconds <= 0)
        return error_set(error, "No shield is fitted");
    if (upkeep_of(sim->entities, craft)->shield_wait)
        return error_set(error, "The shield is not ready yet");
    if (!upkeep_spend(sim, craft, SHIELD_CHARGE))
        return error_set(error, "The battery is too low");
    Upkeep *upkeep = upkeep_add(sim->entities, craft);
    upkeep->shield_left = gun_ticks(seconds);
    upkeep->shield_wait = gun_ticks(seconds + SHIELD_SECONDS);
    upkeep->shielded = true;
    upkeep->held = 0;
    sim_sound_named(sim, "craft/shield", sim_middle(sim, craft));
    return true;
}

bool gear_switch_drill(Sim *sim, EntityRef craft, Error *error) {
    if (vehicles_rating(sim, craft).drill <= 0)
        return error_set(error, "No drill is fitted");
    Upkeep *upkeep = upkeep_add(sim->entities, craft);
    upkeep->drilling = !upkeep->drilling;
    sim_sound_named(sim, "craft/switch", sim_middle(sim, craft));
    return true;
}

static void drill(Sim *sim, EntityRef craft) {
    const Place *place = place_of(sim->entities, craft);
    Vec3 ahead = vec3_scale(look_direction(place->yaw, place->pitch), DRILL_AHEAD);
    Box hull = box_grow(sim_body_box(sim, craft), DRILL_MARGIN);
    Cells cells = box_cells((Box){vec3_add(hull.min, ahead), vec3_add(hull.max, ahead)});
    double hardest = vehicles_rating(sim, craft).drill;
    bool any = false;
    BOX_EACH (cell, cells) {
        CellValue value = grid_get(sim->grid, PLANE_BLOCK, cell);
        const Block *block = grid_block(sim->grid, value);
        if (!value || !block->solid || block->hardness >= hardest ||
            !upkeep_spend(sim, craft, DRILL_CHARGE))
            continue;
        sim_tell(
            sim, (Audience){.position = cell_middle(cell), .range = SEEKING_RANGE}, &drilled_fields,
            &(Drilled){cell, value < names_count(&sim->content->names[KIND_BLOCK]) ? value : 0});
        grid_remove_block(sim->grid, cell);
        any = true;
    }
    if (!any)
        return;
    walking_wake(sim, cells);
    sim_sound_named(sim, "craft/drill", vec3_add(sim_middle(sim, craft), ahead));
}

static void tow(Sim *sim, EntityRef craft, EntityRef load) {
    double line = vehicles_rating(sim, craft).tow_line;
    bool holds =
        walker_of(sim->entities, load) && load.slot->space_handle && gear_is_towable(sim, load);
    Vec3 from = sim_middle(sim, craft), to = holds ? gear_target_point(sim, load) : from;
    double distance = vec3_distance(from, to);
    if (!holds || distance > LINE_PARTS_AT * line) {
        upkeep_add(sim->entities, craft)->towing = 0;
        sim_sound_named(sim, "craft/grab", from);
    } else if (distance > line) {
        Vec3 pull =
            vec3_scale(way_to(to, from), MIN(TOW_STIFFNESS * (distance - line), FASTEST_TOW));
        Motion *motion = motion_add(sim->entities, load);
        // It rides up over what it snags on.
        pull.y += motion->bumped && pull.y > -1 ? TOW_STIFFNESS : 0;
        motion->drift = pull;
    }
}

void gear_step(Sim *sim, EntityRef craft) {
    Upkeep upkeep = *upkeep_add(sim->entities, craft);
    if (upkeep.drilling && sim->state.tick % TICKS_PER_BITE == 0) {
        blame_begin(sim, vehicles_pilot(sim, craft).id);
        drill(sim, craft);
        blame_end(sim);
    }
    if (upkeep.towing)
        tow(sim, craft, sim_find(sim, upkeep.towing));
}
