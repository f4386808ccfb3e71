// The verbs about missions, shops and tallies.
#include "console/verbs.h"

#include "rules/missions/missions.h"
#include "rules/missions/shops.h"
#include "rules/tallies/tallies.h"
#include "sim/worlds.h"

#define DIVE_FIELDS(X, S) \
    X(S, ENTITY, entity, "Who", PLAIN) X(S, NAME, mission, "Which", .kind = KIND_MISSION)
ARGUMENTS(DiveArgument, dive_argument, DIVE_FIELDS, .entity = 0);
#define CREW_FIELDS(X, S) X(S, ENTITY, entity, "Who", PLAIN) X(S, ENTITY, craft, "Which", PLAIN)
ARGUMENTS(CrewArgument, crew_argument, CREW_FIELDS, .entity = 0);
#define DEAL_FIELDS(X, S)                                     \
    X(S, ENTITY, entity, "Who", PLAIN)                        \
    X(S, CHOICE, deal, "What they do", .choices = deal_names) \
    X(S, NAME, item, "With what", .kind = KIND_ARCHETYPE)
ARGUMENTS(DealArgument, deal_argument, DEAL_FIELDS, .entity = 0);

static ANSWER(answer_missions) {
    const Content *content = console->sim->content;
    Json *names = json_object_new_array(), *states = json_object_new_object();
    for (NameId each = 0; (each = mission_after(content, each));) {
        const char *name = content_name(content, KIND_MISSION, each);
        json_object_array_add(names, json_object_new_string(name));
        json_add_text(states, name, mission_state_names[missions_state(console->sim, each)]);
    }
    json_object_object_add(result, "missions", names);
    json_object_object_add(result, "states", states);
    return true;
}

typedef struct {
    Briefing briefing;
    const Content *content;
    Json *list;
} Listing;

static void list_quest(Briefing *self, const FieldTable *type, const void *record) {
    Listing *listing = (Listing *)self;
    json_object_array_add(listing->list,
                          fields_to_json(type, record, fields_all(type), listing->content->names));
}

static ANSWER(answer_quests) {
    const Sim *sim = console->sim;
    Listing listing = {{list_quest}, sim->content, json_object_new_array()};
    EntityRef first = entities_first(sim->entities, &quest_fields);
    if (first.slot)
        quests_brief(sim, first, &listing.briefing);
    json_object_object_add(result, "quests", listing.list);
    json_add_bool(result, "won", entities_first(sim->entities, &victory_fields).slot != NULL);
    return true;
}

static ANSWER(answer_tallies) {
    const Content *content = console->sim->content;
    Json *all = json_object_new_object();
    for (NameId each = 1; each < names_count(&content->names[KIND_TALLY]); each++)
        json_add_int(all, content_name(content, KIND_TALLY, each), tallies_get(console->sim, each));
    json_object_object_add(result, "tallies", all);
    return true;
}

static bool find_counter(const Sim *sim, EntityId id, const FieldTable *table, EntityId *counter,
                         Error *error) {
    EntityRef person;
    return sim_require(sim, id, &person, error) &&
           ((*counter = shops_counter_near(sim, person, table).id) ||
            error_set(error, "there is no %s near them", table->name));
}

// At a terminal, the crossing is made at once, and the console goes with them.
static bool follow(Console *console, EntityId person, Json *result) {
    if (console->live || console->sim->busy)
        return true;
    sim_tick(console->sim);
    Sim *there = worlds_holding(console->sim, person);
    console->sim = there ? there : console->sim;
    json_add_text(result, "world", world_name(console->sim));
    return true;
}

static bool embark(Console *console, Embark order, Json *result, Error *error) {
    return find_counter(console->sim, order.entity, &mission_board_fields, &order.board, error) &&
           submit_embark(console->sim, order, NULL, error) && follow(console, order.entity, result);
}

static ANSWER(answer_dive) {
    const DiveArgument *dive = arguments;
    return embark(console, (Embark){dive->entity, .mission = dive->mission}, result, error);
}

static ANSWER(answer_crew) {
    const CrewArgument *crew = arguments;
    return embark(console, (Embark){crew->entity, .craft = crew->craft}, result, error);
}

static ANSWER(answer_surface) {
    return follow(console, id, result);
}

static ANSWER(answer_trade) {
    const DealArgument *deal = arguments;
    Trade trade = {deal->entity, 0, deal->deal, deal->item};
    return find_counter(console->sim, deal->entity, &shop_fields, &trade.shop, error) &&
           submit_trade(console->sim, trade, NULL, error) &&
           answer_tallies(console, arguments, id, result, error);
}

const Verb mission_verbs[] = {
    {"missions", "", "The missions in order, and how each stands", &no_arguments_fields,
     .for_players = true, .answer = answer_missions},
    {"quests", "", "The goals that this world has set so far", &no_arguments_fields,
     .answer = answer_quests},
    {"tallies", "", "The numbers of the save, such as its money", &no_arguments_fields,
     .answer = answer_tallies},
    {"tally", "TALLY N", "Add to one", COMMAND(tally_count), .answer = answer_tallies},
    {"dive", "E MISSION", "Have a player at a mission board set out in their own craft",
     &dive_argument_fields, .answer = answer_dive},
    {"crew", "E CRAFT", "Have them join a craft that is out instead", &crew_argument_fields,
     .answer = answer_crew},
    {"surface", "E", "Have them go back to the harbour", COMMAND(resurface),
     .answer = answer_surface},
    {"trade", "E buy|sell|repair|unload [ITEM]", "Have them deal with the shop that they are at",
     &deal_argument_fields, .optional = 1, .answer = answer_trade},
    {0},
};
