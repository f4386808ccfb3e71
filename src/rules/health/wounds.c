#include "rules/health/wounds.h"

#include "rules/cinematics/spellbound.h"
#include "rules/health/guards.h"
#include "rules/health/plight.h"
#include "rules/health/stains.h"
#include "rules/items/items.h"
#include "rules/staff/blame.h"
#include "rules/vehicles/vehicles.h"
#include "world/collide.h"

// A blow that does less than this to a part only bruises it.
#define LEAST_CUT 8.0
// Damage a second: for each point of a cut, and how much less of it there is each second.
#define BLEEDING 0.02
#define CLOTTING 0.01
#define ILLNESS_TOXIN 0.4
// The share of its usual healing that a body with a maimed part has.
#define MAIMED_HEALING 0.2
// Bleeding of a point a second leaves a stain this often.
#define DRIP_SECONDS 1.5
// The height of a person's eye, as the corners of parts are given.
#define EYE_IN_PARTS 0.82
enum { LONGEST_ILLNESS = 180, SECONDS_PER_RETCH = 30 };

DEFINE_FIELDS(Armour, armour, ARMOUR_FIELDS, .brute = 0);

static bool is_immune(const Sim *sim, EntityRef entity) {
    return spellbound_of(sim->entities, entity) || vehicles_immune(sim, entity);
}

static double let_through(const Armour *armour, NameId part, Harm kind) {
    if (!armour || !name_list_has(&armour->covers, part))
        return 1;
    return 1 - (kind == HARM_BRUTE ? armour->brute : kind == HARM_BURN ? armour->burn : 0);
}

double wounds_armour(const Sim *sim, EntityRef entity, NameId part, Harm kind) {
    double through = let_through(armour_of(sim->entities, entity), part, kind);
    for (int32_t slot = POCKET_SLOTS; slot < PERSON_SLOTS; slot++)
        through *=
            let_through(armour_of(sim->entities, items_in_slot(sim, entity.id, slot)), part, kind);
    return 1 - through;
}

// The level direction that it travels in, or zero if that is not known.
static Vec3 course_of_wound(const Sim *sim, const Wound *wound) {
    const Place *from = place_of(sim->entities, sim_find(sim, wound->by));
    Vec3 way = from && wound->aimed ? vec3_sub(wound->point, from->position) : vec3(0, 0, 0);
    way.y = 0;
    double length = sqrt(vec3_dot(way, way));
    return length > 0 ? vec3_scale(way, 1 / length) : way;
}

// People have larger heads in some worlds than in others, so their parts go by where the eye is.
static double height_within(const Sim *sim, EntityRef entity, double height, double stature) {
    double share = height / MAX(stature, COLLIDE_SKIN);
    if (!entity_has(sim->entities, entity, &person_fields))
        return share;
    double eye = CLAMP(sim->kind->eye / sim->kind->person_size.y, 0.1, 0.9);
    return share < eye ? share * EYE_IN_PARTS / eye
                       : 1 - (1 - share) * (1 - EYE_IN_PARTS) / (1 - eye);
}

// As a part's corners are given. The point is carried on to where it passes the middle, since a
// body's box is wider than the body, and an arm does not shield the chest from the side.
static Vec3 within_body(const Sim *sim, EntityRef entity, Vec3 point, Vec3 course) {
    const Place *place = place_of(sim->entities, entity);
    const Body *body = body_of(sim->entities, entity);
    Vec3 size = body ? body->size : vec3(1, 1, 1), ahead = yaw_direction(place->yaw);
    Vec3 off = vec3_sub(point, place->position);
    off = vec3_sub(off, vec3_scale(course, vec3_dot(off, course)));
    return vec3(2 * (off.z * ahead.x - off.x * ahead.z) / MAX(size.x, COLLIDE_SKIN),
                height_within(sim, entity, off.y, size.y),
                2 * vec3_dot(off, ahead) / MAX(size.z, COLLIDE_SKIN));
}

static size_t nearest_part(const Hurts *hurts, Vec3 point) {
    size_t nearest = 0;
    double least = INFINITY;
    for (size_t i = 0; i < hurts->count; i++) {
        const BodyPart *part = hurts->parts[i].kind;
        Vec3 gap;
        for (Axis axis = 0; axis < AXIS_COUNT; axis++)
            gap.on[axis] =
                point.on[axis] - CLAMP(point.on[axis], part->from.on[axis], part->to.on[axis]);
        gap.y *= 4; // height says most about what was hit
        if (vec3_dot(gap, gap) < least) {
            least = vec3_dot(gap, gap);
            nearest = i;
        }
    }
    return nearest;
}

static ByPart share_out(const Sim *sim, EntityRef entity, const Hurts *hurts, const Wound *wound) {
    if (!wound->aimed)
        return hurts_spread(hurts, PART_USE_NONE, wound->damage);
    ByPart damage = {0};
    size_t part = entity_has(sim->entities, entity, &prone_fields)
                      ? 0
                      : nearest_part(hurts, within_body(sim, entity, wound->point,
                                                        course_of_wound(sim, wound)));
    damage.of[part] = wound->damage;
    return damage;
}

// Returns the share that armour stopped.
static double strike_parts(Sim *sim, EntityRef entity, Hurts *hurts, ByPart damage,
                           const Wound *wound) {
    NameId blood = anatomy_of(sim->entities, entity)->blood;
    double stopped = 0;
    bool cuts = false;
    for (size_t i = 0; i < hurts->count; i++) {
        double less = damage.of[i] * (1 - CLAMP(wound->piercing, 0, 1)) *
                      wounds_armour(sim, entity, hurts->parts[i].name, wound->kind);
        stopped += less;
        damage.of[i] -= less;
        if (blood && wound->kind == HARM_BRUTE && damage.of[i] >= LEAST_CUT) {
            hurts->parts[i].bleeding += BLEEDING * damage.of[i];
            cuts = true;
        }
    }
    if (cuts) {
        stains_drop(sim, blood, entity);
        stains_spatter(sim, blood, wound->point, course_of_wound(sim, wound));
    }
    if (!health_dead(sim, entity)) {
        hurts_add(hurts, wound->kind, &damage);
        hurts_write(sim, entity, hurts);
    }
    return stopped / wound->damage;
}

double health_wound(Sim *sim, EntityRef entity, Wound wound) {
    if (!entity.slot || is_immune(sim, entity))
        return 0;
    if (wound.by)
        sim_offend(sim, (Offence){OFFENCE_ASSAULT, wound.by, entity.id,
                                  place_of(sim->entities, entity)->position});
    wound.damage = guards_let_through(sim, entity, &wound);
    blame_note(sim, (BlameNote){NOTE_HURT, entity, wound.damage, .text = harm_names[wound.kind],
                                .by = wound.by});
    double stopped = 0;
    if (wound.damage > 0 && injuries_apply_to(sim, entity)) {
        Hurts hurts = hurts_read(sim, entity);
        stopped = strike_parts(sim, entity, &hurts, share_out(sim, entity, &hurts, &wound), &wound);
    } else {
        health_hurt(sim, entity, wound.damage);
    }
    plight_stun(sim, sim_find(sim, entity.id), wound.stun);
    return stopped;
}

static bool apply_inflict(Sim *sim, const Inflict *inflict, EntityId *result, Error *error) {
    EntityRef entity;
    if (!sim_require(sim, inflict->entity, &entity, error))
        return false;
    if (!health_of(sim->entities, entity))
        return error_set(error, "%s cannot be hurt", sim_title(sim, entity));
    Wound wound = {(Harm)inflict->kind, .damage = inflict->damage};
    *result = entity.id;
    if (!inflict->part) {
        health_wound(sim, entity, wound);
        return true;
    }
    Hurts hurts = injuries_apply_to(sim, entity) ? hurts_read(sim, entity) : (Hurts){0};
    for (size_t i = 0; i < hurts.count; i++) {
        if (hurts.parts[i].name != inflict->part)
            continue;
        ByPart damage = {0};
        damage.of[i] = wound.damage;
        if (wound.damage > 0)
            strike_parts(sim, entity, &hurts, damage, &wound);
        return true;
    }
    return error_set(error, "%s has no %s", sim_title(sim, entity),
                     content_name(sim->content, KIND_BODY_PART, inflict->part));
}
DEFINE_COMMAND(Inflict, inflict, INFLICT_FIELDS, .entity = 0);

static void add_spread(Hurts *hurts, Harm kind, PartUse use, double damage) {
    ByPart shares = hurts_spread(hurts, use, damage);
    hurts_add(hurts, kind, &shares);
}

static void suffer(Sim *sim, EntityRef entity, Harm kind, PartUse use, double damage) {
    const Health *health = health_of(sim->entities, entity);
    if (!health || health->dead || damage == 0 ||
        (damage < 0 ? health->damage == 0 : is_immune(sim, entity)))
        return;
    if (!injuries_apply_to(sim, entity)) {
        health_set_damage(sim, entity, health->damage + damage);
        return;
    }
    Hurts hurts = hurts_read(sim, entity);
    if (damage > 0)
        add_spread(&hurts, kind, use, damage);
    else
        hurts_heal_any(&hurts, -damage);
    hurts_write(sim, entity, &hurts);
}

void health_suffer(Sim *sim, EntityRef entity, Harm kind, double damage) {
    suffer(sim, entity, kind, PART_USE_NONE, damage);
}

void wounds_from_fall(Sim *sim, EntityRef entity, double damage) {
    suffer(sim, entity, HARM_BRUTE, PART_USE_WALKING, damage);
}

void wounds_make_ill(Sim *sim, EntityRef entity, int32_t seconds) {
    if (!injuries_apply_to(sim, entity))
        return;
    Hurts hurts = hurts_read(sim, entity);
    hurts.ill = MIN(hurts.ill + seconds, LONGEST_ILLNESS);
    hurts_write(sim, entity, &hurts);
}

void wounds_mend(Sim *sim, EntityRef entity, double amount) {
    if (injuries_of(sim->entities, entity) && injuries_apply_to(sim, entity)) {
        Hurts hurts = hurts_read(sim, entity);
        if (hurts.ill || hurts_bleeding(&hurts) > 0)
            return;
        bool maimed = false;
        for (size_t i = 0; i < hurts.count; i++)
            maimed |= hurts_severity(&hurts, i) >= 1;
        amount *= maimed ? MAIMED_HEALING : 1;
    }
    health_hurt(sim, entity, -amount);
}

static void bleed(Sim *sim, EntityRef entity, Hurts *hurts) {
    double bleeding = hurts_bleeding(hurts);
    if (bleeding <= 0)
        return;
    add_spread(hurts, HARM_SUFFOCATION, PART_USE_NONE, bleeding);
    for (size_t i = 0; i < hurts->count; i++)
        hurts->parts[i].bleeding = MAX(hurts->parts[i].bleeding - CLOTTING, 0);
    if (sim->state.tick / TICKS_PER_SECOND % (uint64_t)ceil(DRIP_SECONDS / bleeding) == 0)
        stains_drop(sim, anatomy_of(sim->entities, entity)->blood, entity);
}

static void sicken(Sim *sim, EntityRef entity, Hurts *hurts) {
    if (!hurts->ill)
        return;
    add_spread(hurts, HARM_TOXIN, PART_USE_NONE, ILLNESS_TOXIN);
    if (--hurts->ill % SECONDS_PER_RETCH != SECONDS_PER_RETCH / 2)
        return;
    sim_sound_named(sim, "body/retch", place_of(sim->entities, entity)->position);
    stains_drop(sim, anatomy_of(sim->entities, entity)->vomit, entity);
}

void wounds_progress(Sim *sim, EntityRef entity) {
    const Health *health = health_of(sim->entities, entity);
    if (!health || (health->damage == 0 && !health->dead && !injuries_of(sim->entities, entity) &&
                    !plight_of(sim->entities, entity)))
        return;
    if (!injuries_apply_to(sim, entity) || is_immune(sim, entity) ||
        !items_root(sim, entity).slot->space_handle)
        return;
    Hurts hurts = hurts_read(sim, entity);
    if (health->dead || !(hurts.ill || hurts.numbed || hurts_bleeding(&hurts) > 0)) {
        plight_review(sim, entity); // since a save, a script or the console may have set its damage
        return;
    }
    bleed(sim, entity, &hurts);
    sicken(sim, entity, &hurts);
    hurts.numbed -= hurts.numbed > 0;
    hurts_write(sim, entity, &hurts);
}
