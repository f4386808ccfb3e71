// The verbs about dialogues and cinematics.
#include "console/verbs.h"

#include "rules/cinematics/cinematics.h"
#include "rules/dialogue/dialogue.h"
#include "rules/hands/hands.h"
#include "sim/machine.h"

#define ADDRESS_FIELDS(X, S)                 \
    X(S, ENTITY, entity, "Who talks", PLAIN) \
    X(S, ENTITY, target, "To whom; without it, they only listen", PLAIN)
ARGUMENTS(AddressArgument, address_argument, ADDRESS_FIELDS, .target = 0);

#define PICK_FIELDS(X, S)                      \
    X(S, ENTITY, entity, "Who answers", PLAIN) \
    X(S, SLICE, choice, "Its name, or its number from 1", PLAIN)
ARGUMENTS(PickArgument, pick_argument, PICK_FIELDS, .entity = 0);

static const char *choice_name(const Sim *sim, const Retort *retort) {
    return retort->event ? content_name(sim->content, KIND_EVENT, retort->event) : "leave";
}

static bool tell_exchange(const Sim *sim, EntityId person, Json *result) {
    Exchange exchange;
    bool talking = dialogue_exchange(sim, sim_find(sim, person), &exchange);
    json_add_bool(result, "talking", talking);
    if (!talking)
        return true;
    json_add_text(result, "speaker", exchange.remark.name.bytes);
    json_add_text(result, "says", exchange.remark.text.bytes);
    Json *choices = json_object_new_array();
    for (const Retort *each = exchange.retorts; each < exchange.retorts + exchange.count; each++) {
        Json *choice = json_object_new_object();
        json_add_text(choice, "name", choice_name(sim, each));
        json_add_text(choice, "label", each->label.bytes);
        if (each->locked.bytes[0])
            json_add_text(choice, "locked", each->locked.bytes);
        json_object_array_add(choices, choice);
    }
    json_object_object_add(result, "choices", choices);
    return true;
}

// The event of the offer that begins its dialogue, or 0.
static NameId talk_event(const Sim *sim, EntityRef target, EntityRef person) {
    const Rule *rules[OFFER_LIMIT];
    size_t count = machine_choices(sim, target, person, rules, OFFER_LIMIT);
    for (size_t i = 0; i < count; i++)
        VEC_EACH (action, &rules[i]->actions)
            if (strcmp(sim->content->schema.actions[action->index], "talk") == 0)
                return rules[i]->event;
    return 0;
}

static ANSWER(answer_talk) {
    const AddressArgument *address = arguments;
    Sim *sim = console->sim;
    EntityRef person, target;
    if (!sim_require(sim, address->entity, &person, error))
        return false;
    if (!address->target)
        return tell_exchange(sim, person.id, result);
    if (!sim_require(sim, address->target, &target, error))
        return false;
    Order order = {person.id, ORDER_ACT, target.id, .event = talk_event(sim, target, person)};
    if (!order.event)
        return error_set(error, "%s has nothing to say", sim_title(sim, target));
    return submit_order(sim, order, NULL, error) && tell_exchange(sim, order.entity, result);
}

static bool find_choice(const Sim *sim, const Exchange *exchange, Slice typed, NameId *event,
                        Error *error) {
    Guess guess = {.typed = typed};
    int64_t number = 0;
    text_to_integer(typed, 1, RETORT_LIMIT, &number, &(Error){""});
    for (size_t i = 0; i < exchange->count; i++) {
        const char *name = choice_name(sim, &exchange->retorts[i]);
        *event = exchange->retorts[i].event;
        if (number == (int64_t)i + 1 || text_is(typed, name))
            return true;
        guess_offer(&guess, name);
    }
    *event = 0;
    if (text_is(typed, "leave"))
        return true;
    guess_report(&guess, "choice", error);
    return false;
}

static ANSWER(answer_choose) {
    const PickArgument *pick = arguments;
    Sim *sim = console->sim;
    EntityRef person;
    Exchange exchange;
    if (!sim_require(sim, pick->entity, &person, error))
        return false;
    if (!dialogue_exchange(sim, person, &exchange))
        return error_set(error, "You are not talking to anyone");
    Choose choose = {.entity = person.id, .turn = exchange.remark.turn};
    return find_choice(sim, &exchange, text_trim(pick->choice), &choose.event, error) &&
           submit_choose(sim, choose, NULL, error) && tell_exchange(sim, choose.entity, result);
}

static bool tell_screening(const Sim *sim, EntityId watcher, Json *result) {
    EntityRef entity = sim_find(sim, watcher);
    Screening screening = cinematics_screening(sim, entity);
    const Cinematic *cinematic = &sim->content->cinematics[screening.cinematic];
    json_add_text(result, "watching",
                  content_name(sim->content, KIND_CINEMATIC, screening.cinematic));
    if (!screening.cinematic)
        return true;
    double tick = (double)(sim->state.tick - screening.began);
    json_add_int(result, "ticks_left", floor_to_int(cinematic->ticks - tick));
    const Beat *beat = cinematic_words(cinematic, tick);
    if (beat) {
        Remark remark = dialogue_remark(sim, &beat->utterance, (EntityRef){0}, entity);
        json_add_text(result, "speaker", remark.name.bytes);
        json_add_text(result, "says", remark.text.bytes);
    }
    return true;
}

static ANSWER(answer_screening) {
    return tell_screening(console->sim, id, result);
}

static ANSWER(answer_watching) {
    const WhoArgument *who = arguments;
    EntityRef watcher;
    return sim_require(console->sim, who->entity, &watcher, error) &&
           tell_screening(console->sim, watcher.id, result);
}

// With nothing to skip it succeeds, so that a script need not know what it has set off.
static ANSWER(answer_skip) {
    const WhoArgument *who = arguments;
    Sim *sim = console->sim;
    EntityRef watcher;
    if (!sim_require(sim, who->entity, &watcher, error))
        return false;
    NameId skipped = cinematics_screening(sim, watcher).cinematic;
    json_add_text(result, "skipped", content_name(sim->content, KIND_CINEMATIC, skipped));
    return (!skipped || submit_skip_scene(sim, (SkipScene){.entity = who->entity}, NULL, error)) &&
           tell_screening(sim, who->entity, result);
}

const Verb story_verbs[] = {
    {"talk", "E [TARGET]", "Have a person talk to someone within reach, or hear the last again",
     &address_argument_fields, .optional = 1, .answer = answer_talk},
    {"choose", "E CHOICE", "Have a person answer, by the choice's name or number; or leave",
     &pick_argument_fields, .answer = answer_choose},
    {"play", "CINEMATIC [E]", "Play a cinematic as if E had set it off, or to everyone",
     COMMAND(play_scene), .optional = 1, .answer = answer_screening},
    {"watching", "E", "The cinematic that a person sees, and what is being said in it",
     &who_argument_fields, .answer = answer_watching},
    {"skip", "E", "Have a person skip the cinematic that they see, if any", &who_argument_fields,
     .answer = answer_skip},
    {0},
};
