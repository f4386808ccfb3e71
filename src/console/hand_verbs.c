// The verbs that let a person at a terminal do all that one at a window can with their hands.
#include "console/verbs.h"

#include "rules/carpentry/carpentry.h"
#include "rules/crafting/crafting.h"
#include "rules/hands/holding.h"
#include "sim/players.h"

#define DEED_FIELDS(X, S) X(S, ENTITY, entity, "Who", PLAIN) X(S, SLICE, what, "What", PLAIN)
ARGUMENTS(DeedArgument, deed_argument, DEED_FIELDS, .entity = 0);
#define FACING_FIELDS(X, S)            \
    X(S, ENTITY, entity, "Who", PLAIN) \
    X(S, REAL, x, "Where", ANYWHERE)   \
    X(S, REAL, y, "Where", ANYWHERE)   \
    X(S, REAL, z, "Where", ANYWHERE)
ARGUMENTS(FacingArgument, facing_argument, FACING_FIELDS, .entity = 0);

#define PIECE_FIELDS(X, S)                            \
    X(S, ENTITY, entity, "Who", PLAIN)                \
    X(S, NAME, piece, "What", .kind = KIND_ARCHETYPE) \
    X(S, INT, turn, "How many steps it is pivoted by", RANGE(-1000, 1000))
ARGUMENTS(PieceArgument, piece_argument, PIECE_FIELDS, .entity = 0);
#define STEPS_FIELDS(X, S)                         \
    X(S, ENTITY, entity, "Who", PLAIN)             \
    X(S, REAL, yaw, "Which way", RANGE(-360, 360)) \
    X(S, INT, ticks, "How long", RANGE(0, 100000))
ARGUMENTS(StepsArgument, steps_argument, STEPS_FIELDS, .ticks = 1);

static void count_items(const Sim *sim, EntityId holder, Json *counts) {
    for (int32_t slot = 0; slot < SLOT_LIMIT; slot++) {
        EntityRef entity = items_in_slot(sim, holder, slot);
        const Item *item = item_of(sim->entities, entity);
        if (!item)
            continue;
        Buffer name = {0};
        items_name(sim->content, entity.slot->archetype, &item->modifiers, &name);
        json_add_int(counts, name.items,
                     json_object_get_int64(json_get(counts, name.items)) + item->amount);
        VEC_FREE(&name);
        count_items(sim, entity.id, counts);
    }
}

static ANSWER(answer_items) {
    Json *counts = json_object_new_object();
    count_items(console->sim, id, counts);
    json_object_object_add(result, "items", counts);
    return true;
}

static ANSWER(answer_inventory) {
    EntityRef holder;
    return sim_require(console->sim, ((const WhoArgument *)arguments)->entity, &holder, error) &&
           answer_items(console, arguments, holder.id, result, error);
}

static ANSWER(answer_face) {
    const FacingArgument *facing = arguments;
    EntityRef person;
    if (!sim_require(console->sim, facing->entity, &person, error))
        return false;
    Vec3 way = vec3_sub(vec3(facing->x, facing->y, facing->z), hands_eye(console->sim, person));
    return submit_walk(
        console->sim,
        (Walk){.entity = person.id, .yaw = direction_yaw(way), .pitch = direction_pitch(way)}, NULL,
        error);
}

static Aim aim_of(const Sim *sim, EntityRef person) {
    const Place *place = place_of(sim->entities, person);
    return aim_from(sim, person.id, hands_eye(sim, person),
                    look_direction(place->yaw, place->pitch), AIM_HEIGHT);
}

static bool strike(Sim *sim, const WhoArgument *who, OrderKind kind, Json *result, Error *error) {
    EntityRef person;
    if (!sim_require(sim, who->entity, &person, error))
        return false;
    Order order = {.entity = person.id, .kind = kind, .target = aim_of(sim, person).entity};
    json_add_count(result, "entity", order.target);
    return submit_order(sim, order, NULL, error);
}

static ANSWER(answer_swing) {
    return strike(console->sim, arguments, ORDER_SWING, result, error);
}

ANSWER(answer_kick) {
    return strike(console->sim, arguments, ORDER_KICK, result, error);
}

static ANSWER(answer_build) {
    const PieceArgument *wanted = arguments;
    Sim *sim = console->sim;
    EntityRef person;
    if (!sim_require(sim, wanted->entity, &person, error))
        return false;
    const Place *place = place_of(sim->entities, person);
    Proposal proposal = carpentry_propose(sim, person, wanted->piece, hands_eye(sim, person),
                                          look_direction(place->yaw, place->pitch), wanted->turn);
    if (!submit_erect(sim, proposal.order, &id, error))
        return false;
    json_add_count(result, "entity", id);
    json_add_count(result, "host", proposal.order.host);
    return true;
}

static bool list_offers(const Sim *sim, EntityId id, Offers *offers, Error *error) {
    EntityRef person;
    if (!sim_require(sim, id, &person, error))
        return false;
    const Inside *inside = inside_of(sim->entities, person);
    const Place *place = place_of(sim->entities, person);
    Vec3 eye = hands_eye(sim, person), direction = look_direction(place->yaw, place->pitch);
    Aim aim = inside ? (Aim){.entity = inside->holder, .box = {eye, eye}} : aim_of(sim, person);
    offers_list(sim, person, eye, direction, &aim, offers);
    return true;
}

static ANSWER(answer_offers) {
    Offers offers;
    if (!list_offers(console->sim, ((const WhoArgument *)arguments)->entity, &offers, error))
        return false;
    Json *list = json_object_new_object();
    for (size_t i = 0; i < offers.count; i++) {
        const Offer *offer = &offers.items[i];
        char *remark = offer->needs ? string_format("needs %s", offer->needs)
                                    : string_copy(offer->refusal ? offer->refusal : "ready");
        json_add_text(list, offer->label, remark);
        free(remark);
    }
    json_object_object_add(result, "offers", list);
    return true;
}

static ANSWER(answer_use) {
    Offers offers;
    if (!list_offers(console->sim, ((const WhoArgument *)arguments)->entity, &offers, error))
        return false;
    size_t first = 0;
    while (first < offers.count && !offers.items[first].by_hand)
        first++;
    EntityId used = 0;
    if (first < offers.count &&
        !submit_order(console->sim, offers.items[first].order, &used, error))
        return false;
    json_add_count(result, "entity", used);
    return true;
}

static ANSWER(answer_do) {
    const DeedArgument *deed = arguments;
    Offers offers;
    if (!list_offers(console->sim, deed->entity, &offers, error))
        return false;
    Guess guess = {.typed = deed->what};
    for (size_t i = 0; i < offers.count; i++) {
        if (text_is(deed->what, offers.items[i].label))
            return submit_order(console->sim, offers.items[i].order, NULL, error);
        guess_offer(&guess, offers.items[i].label);
    }
    guess_report(&guess, "offer", error);
    return false;
}

static ANSWER(answer_hold) {
    const DeedArgument *deed = arguments;
    Sim *sim = console->sim;
    EntityRef person;
    NameId tag = 0;
    if (!sim_require(sim, deed->entity, &person, error) ||
        !content_require(sim->content, KIND_TAG, deed->what, &tag, error))
        return false;
    EntityRef item = holding_find(sim, person.id, tag);
    const Hands *hands = hands_of(sim->entities, person);
    if (!item.slot || !hands)
        return error_set(error, "they carry no %.*s", SLICE_PRINT(deed->what));
    return holding_take_up(sim, person, item, error);
}

static ANSWER(answer_drop) {
    return submit_order(
        console->sim,
        (Order){.entity = ((const WhoArgument *)arguments)->entity, .kind = ORDER_DROP}, NULL,
        error);
}

static ANSWER(answer_walk) {
    const StepsArgument *steps = arguments;
    Sim *sim = console->sim;
    if (!verb_check_wait(console, steps->ticks, error))
        return false;
    // With no ticks to walk for, it only turns.
    Walk walk = {.entity = steps->entity, .forward = steps->ticks > 0, .yaw = steps->yaw};
    for (int32_t done = 0; done < MAX(steps->ticks, 1); done++) {
        if (!submit_walk(sim, walk, NULL, error))
            return false;
        if (steps->ticks)
            sim_tick(sim);
    }
    verb_add_cell(sim, sim_find(sim, steps->entity), result);
    return true;
}

const Verb hand_verbs[] = {
    {"walk", "E YAW [TICKS]", "Walk that way while time moves on; 0 only turns",
     &steps_argument_fields, .optional = 1, .outside_world = true, .answer = answer_walk},
    {"face", "E X Y Z", "Have a person look at a point", &facing_argument_fields,
     .answer = answer_face},
    {"use", "E", "Have a person use or take what they look at", &who_argument_fields,
     .answer = answer_use},
    {"offers", "E", "What a person could do to what they look at", &who_argument_fields,
     .answer = answer_offers},
    {"do", "E LABEL", "Have them do one of those", &deed_argument_fields, .answer = answer_do},
    {"swing", "E", "Have them hit what they look at", &who_argument_fields, .answer = answer_swing},
    {"kick", "E", "Have them kick it", &who_argument_fields, .answer = answer_kick},
    {"build", "E PIECE [TURNS]", "Have them put up a piece where they look", &piece_argument_fields,
     .optional = 1, .answer = answer_build},
    {"hold", "E ITEM", "Have them hold something that they carry", &deed_argument_fields,
     .answer = answer_hold},
    {"drop", "E", "Have them drop what they hold", &who_argument_fields, .answer = answer_drop},
    {"give", "E ITEM [N]", "Make items in a person or a container", COMMAND(give), .optional = 1,
     .answer = answer_items},
    {"craft", "E RECIPE [N]", "Have a person make something", COMMAND(craft), .optional = 1,
     .answer = answer_items},
    {"inventory", "E", "All that is in a person or a container", &who_argument_fields,
     .answer = answer_inventory},
    {"torch", "E", "Switch a person's torch", COMMAND(torch)},
    {0},
};
