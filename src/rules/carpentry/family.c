// Putting pieces up, and taking them down.
#include "rules/carpentry/carpentry.h"

#include "rules/hands/hands.h"
#include "rules/health/health.h"
#include "rules/items/stock.h"
#include "rules/staff/blame.h"
#include "sim/walking.h"

// How far down a leg goes, in blocks; and what a piece's position may add to the distance to its
// joint, with the server a few steps behind.
#define LONGEST_LEG 12.0
#define REACH_SLACK 4.5

DEFINE_FIELDS(Buildable, buildable, BUILDABLE_FIELDS, .cost = 1);
DEFINE_FIELDS(Support, support, SUPPORT_FIELDS, .holds = 0);

static void add_leg(Sim *sim, EntityRef piece, const Leg *leg) {
    Place place = *place_of(sim->entities, piece);
    double lowest = place.position.y - LONGEST_LEG;
    place.position = vec3_add(place.position, vec3_facing(leg->at, yaw_direction(place.yaw)));
    while (leg->archetype && place.position.y > lowest &&
           sim_check_cell(sim, vec3_cell(vec3_sub(place.position, vec3(0, SHAPE_REACH, 0))),
                          &(Error){""}) &&
           !grid_solid(sim->grid, vec3_cell(vec3_sub(place.position, vec3(0, 0.01, 0))))) {
        EntityRef post = sim_spawn(sim, leg->archetype, place, NULL);
        const Solid *solid = solids_find(&sim->solids, post.id);
        place.position.y -= solid ? MAX(solid->bounds.max.y - place.position.y, 0.5) : 1;
        *place_edit(sim->entities, post) = place;
        support_add(sim->entities, post)->holds = piece.id;
        sim_reindex(sim, post);
    }
}

static bool can_afford(const Sim *sim, EntityRef person, const Buildable *buildable, Error *error) {
    EntityRef held = hands_held(sim, person);
    if (buildable->tool &&
        !(held.slot &&
          archetype_has_tag(&sim->content->archetypes[held.slot->archetype], buildable->tool)))
        return error_set(error, "You need this in your hand: %s",
                         content_name(sim->content, KIND_TAG, buildable->tool));
    int32_t count = stock_count(sim, person, buildable->material, &(NameList){0});
    return !buildable->material || count >= buildable->cost ||
           error_set(error, "That takes %d %s, and you have %d", buildable->cost,
                     content_name(sim->content, KIND_ARCHETYPE, buildable->material), count);
}

static bool apply_erect(Sim *sim, const Erect *order, EntityId *result, Error *error) {
    EntityRef person;
    if (!sim_require(sim, order->entity, &person, error))
        return false;
    if (!hands_of(sim->entities, person) || !person.slot->space_handle)
        return error_set(error, "You cannot build now");
    const Place *host = place_of(sim->entities, sim_find(sim, order->host));
    if (vec3_distance(hands_eye(sim, person), host ? host->position : order->position) >
        sim->kind->reach + BUILDING_REACH + (host ? SHAPE_REACH : REACH_SLACK))
        return error_set(error, "That is too far away");
    Proposal proposal = {.order = *order};
    carpentry_judge(sim, &proposal);
    if (proposal.refusal)
        return error_set(error, "%s", proposal.refusal);
    if (vec3_distance(hands_eye(sim, person), proposal.place.position) >
        sim->kind->reach + BUILDING_REACH + REACH_SLACK)
        return error_set(error, "That is too far away");
    const Buildable *buildable = carpentry_buildable(sim->content, order->piece);
    if (!can_afford(sim, person, buildable, error))
        return false;
    blame_begin(sim, person.id);
    blame_note(sim,
               (BlameNote){NOTE_STOCK, .item = buildable->material, .amount = -buildable->cost});
    stock_spend(sim, person, buildable->material, &(NameList){0}, buildable->cost);
    EntityRef piece = sim_spawn(sim, order->piece, proposal.place, NULL);
    VEC_EACH (leg, &shapes_kind(sim, piece)->legs)
        add_leg(sim, piece, leg);
    blame_end(sim);
    // So that a reset of the land leaves the ground under it.
    grid_touch(sim->grid, int3_shift(vec3_cell(proposal.place.position), CHUNK_BITS));
    walking_wake_box(sim,
                     solids_find(&sim->solids, piece.id)
                         ? solids_find(&sim->solids, piece.id)->bounds
                         : (Box){0},
                     true);
    hands_gesture(sim, person, GESTURE_SWING);
    sim_sound(sim, buildable->sound, proposal.place.position);
    *result = piece.id;
    return true;
}
DEFINE_COMMAND(Erect, erect, ERECT_FIELDS, .entity = 0);

static void take_legs(Sim *sim, EntityRef piece) {
    const Solid *own = solids_find(&sim->solids, piece.id);
    if (!own || !shapes_kind(sim, piece)->legs.count)
        return;
    Box under = own->bounds;
    under.min.y -= LONGEST_LEG;
    EntityIds legs = {0};
    SolidSearch search = solids_near(&sim->solids, under);
    for (const Solid *solid; (solid = solids_next(&search));) {
        const Support *support = support_of(sim->entities, sim_find(sim, solid->id));
        if (support && support->holds == piece.id &&
            !shapes_kind(sim, sim_find(sim, solid->id))->legs.count)
            VEC_PUSH(&legs, solid->id);
    }
    VEC_EACH (id, &legs)
        sim_remove(sim, *id);
    VEC_FREE(&legs);
}

// What is damaged gives back less.
static void refund(Sim *sim, EntityRef piece, EntityRef actor) {
    const Buildable *buildable = buildable_of(sim->entities, piece);
    const Health *health = health_of(sim->entities, piece);
    int32_t amount =
        buildable
            ? (int32_t)(buildable->cost * (health ? 1 - health->damage / health->limit : 1) + 0.5)
            : 0;
    if (amount > 0 && items_defaults(sim, buildable->material))
        items_make(sim, buildable->material, amount, (NameList){0}, actor,
                   place_of(sim->entities, actor.slot ? actor : piece)->position);
}

const Family carpentry_family = {
    .components = (const FieldTable *const[]){&buildable_fields, &support_fields, NULL},
    .requests = (const CommandType *const[]){&erect_command, NULL},
    .actions = (const ActionType[]){{"refund", refund}, {0}},
    .removing = take_legs,
};
