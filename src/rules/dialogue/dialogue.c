#include "rules/dialogue/dialogue.h"

#include "rules/dialogue/memories.h"
#include "rules/hands/hands.h"
#include "rules/health/health.h"
#include "rules/tallies/tallies.h"
#include "sim/machine.h"

#include <stdio.h>

// How far beyond their reach someone may stand and still be talking.
#define EARSHOT_SLACK 2.0
// Silent states that lead to each other for ever end the conversation after this many.
enum { SILENCE_LIMIT = 64 };

DEFINE_FIELDS(Talker, talker, TALKER_FIELDS, .turns = true);
DEFINE_FIELDS(Conversation, conversation, CONVERSATION_FIELDS, .turn = 0);
DEFINE_FIELDS(Remark, remark, REMARK_FIELDS, .turn = 0);
DEFINE_FIELDS(Retort, retort, RETORT_FIELDS, .event = 0);

// One person's place in a dialogue, looked up.
typedef struct {
    EntityRef person, talker;
    NameId dialogue;
    const State *state;
} Chat;

// What does not fit is left out whole.
static void append(Text *text, Slice more) {
    size_t used = strlen(text->bytes);
    if (used + more.size < sizeof text->bytes)
        memcpy(text->bytes + used, more.bytes, more.size);
}

static Text filled_in(const Sim *sim, const Text *text, EntityRef listener) {
    Text whole = {""};
    for (Slice rest = slice_of(text->bytes), blank; rest.size;) {
        append(&whole, utterance_take(&rest, &blank));
        NameId tally = 0;
        char number[16];
        if (blank.bytes && text_is(blank, "player")) {
            append(&whole, slice_of(sim_title(sim, listener)));
        } else if (blank.bytes && names_find(&sim->content->names[KIND_TALLY], blank, &tally)) {
            snprintf(number, sizeof number, "%d", tallies_get(sim, tally));
            append(&whole, slice_of(number));
        }
    }
    return whole;
}

// The archetype that can be talked to and has that title, or 0.
static NameId talker_called(const Content *content, const Text *title) {
    for (NameId id = 1; id < names_count(&content->names[KIND_ARCHETYPE]); id++)
        if (text_is(slice_of(title->bytes), content->archetypes[id].title.bytes) &&
            archetype_component(content, id, &talker_fields))
            return id;
    return 0;
}

Remark dialogue_remark(const Sim *sim, const Utterance *utterance, EntityRef talker,
                       EntityRef listener) {
    Remark remark = {.text = filled_in(sim, &utterance->say, listener),
                     .name = utterance->speaker,
                     .talker = talker.id};
    const Talker *own = NULL;
    if (remark.name.bytes[0]) {
        remark.portrait = talker_called(sim->content, &remark.name);
        own = archetype_component(sim->content, remark.portrait, &talker_fields);
    } else if (talker.slot) {
        append(&remark.name, slice_of(sim_title(sim, talker)));
        remark.portrait = talker.slot->archetype;
        own = talker_of(sim->entities, talker);
    }
    remark.picture = utterance->picture || !own ? utterance->picture : own->picture;
    return remark;
}

static bool within_earshot(const Sim *sim, EntityRef person, EntityRef talker) {
    return vec3_distance(place_of(sim->entities, person)->position,
                         place_of(sim->entities, talker)->position) <=
           sim->kind->reach + EARSHOT_SLACK;
}

// Fails if they have no conversation, or one that cannot go on. One that has just begun has no
// state.
static bool chat_of(const Sim *sim, EntityRef person, Chat *chat) {
    const Conversation *conversation = conversation_of(sim->entities, person);
    if (!conversation)
        return false;
    *chat =
        (Chat){person, sim_find(sim, conversation->talker), conversation->dialogue,
               machine_state(&sim->content->machines[conversation->dialogue], conversation->state)};
    return chat->talker.slot && (chat->state || !conversation->state) &&
           within_earshot(sim, person, chat->talker) && !health_dead(sim, person) &&
           !health_dead(sim, chat->talker);
}

static Text name_of(const Sim *sim, const Chat *chat, const Rule *rule) {
    Text name = {""};
    const Content *content = sim->content;
    snprintf(name.bytes, sizeof name.bytes, "%.100s: %.70s: %.70s",
             content_name(content, KIND_MACHINE, chat->dialogue),
             content_name(content, KIND_STATE, chat->state->name),
             content_name(content, KIND_EVENT, rule->event));
    return name;
}

static bool is_spent(const Sim *sim, const Chat *chat, const Rule *rule) {
    if (!rule->once)
        return false;
    Text name = name_of(sim, chat, rule);
    return memories_spent(sim, &name, rule->once, chat->person.id);
}

static bool is_open(const Sim *sim, const Chat *chat, const Rule *rule) {
    return machine_allows(sim, chat->talker, chat->person, rule) && !is_spent(sim, chat, rule);
}

// The state's rules and then the dialogue's own, by number; or NULL after the last.
static const Rule *rule_at(const Sim *sim, const Chat *chat, size_t index) {
    const Rules *own = &chat->state->on, *shared = &sim->content->machines[chat->dialogue].on;
    return index < own->count                   ? &own->items[index]
           : index - own->count < shared->count ? &shared->items[index - own->count]
                                                : NULL;
}

// The first for that event that may be taken; or else the first that is shown as locked; or NULL.
static const Rule *rule_for(const Sim *sim, const Chat *chat, NameId event, bool *open) {
    const Rule *rule = NULL, *locked = NULL;
    for (size_t i = 0; (rule = rule_at(sim, chat, i)); i++) {
        *open = rule->event == event && is_open(sim, chat, rule);
        if (*open)
            return rule;
        if (!locked && rule->event == event && rule->locked.bytes[0] && !is_spent(sim, chat, rule))
            locked = rule;
    }
    return locked;
}

static void list_retorts(const Sim *sim, const Chat *chat, Exchange *exchange) {
    const Rule *rule = NULL;
    bool any_open = false, open = false;
    for (size_t i = 0; exchange->count < RETORT_LIMIT && (rule = rule_at(sim, chat, i)); i++) {
        if (rule_for(sim, chat, rule->event, &open) != rule)
            continue;
        exchange->retorts[exchange->count++] =
            (Retort){rule->event,
                     rule->task.label.bytes[0] ? filled_in(sim, &rule->task.label, chat->person)
                                               : (Text){"Continue"},
                     open ? (Text){""} : filled_in(sim, &rule->locked, chat->person)};
        any_open |= open;
    }
    if (!any_open && exchange->count < RETORT_LIMIT)
        exchange->retorts[exchange->count++] = (Retort){.label = {"Goodbye"}};
}

bool dialogue_exchange(const Sim *sim, EntityRef person, Exchange *exchange) {
    Chat chat;
    if (!chat_of(sim, person, &chat) || !chat.state)
        return false;
    exchange->remark = dialogue_remark(sim, &chat.state->utterance, chat.talker, person);
    exchange->remark.turn = conversation_of(sim->entities, person)->turn;
    exchange->count = 0;
    list_retorts(sim, &chat, exchange);
    return true;
}

// Returns whether the conversation goes on: what is done may remove either of them.
static bool perform(Sim *sim, Chat *chat, const Rule *rule) {
    machine_perform(sim, chat->talker, rule, chat->person.id);
    return chat_of(sim, sim_find(sim, chat->person.id), chat);
}

static bool enter(Sim *sim, Chat *chat, NameId name) {
    const State *state = machine_state(&sim->content->machines[chat->dialogue], name);
    conversation_add(sim->entities, chat->person)->state = name;
    return state && perform(sim, chat, &state->entry) && chat->state;
}

static bool take(Sim *sim, Chat *chat, const Rule *rule) {
    Text name = name_of(sim, chat, rule);
    memories_keep(sim, &name, rule->once, chat->person.id);
    return perform(sim, chat, rule) &&
           (rule->to ? enter(sim, chat, rule->to) : chat->state != NULL);
}

// Goes by `next` through the states that say nothing. Returns whether it comes to one that does.
static bool find_words(Sim *sim, Chat *chat) {
    NameId next = content_find(sim->content, KIND_EVENT, "next");
    for (int i = 0; !chat->state->utterance.say.bytes[0]; i++) {
        bool open = false;
        const Rule *rule = rule_for(sim, chat, next, &open);
        if (i == SILENCE_LIMIT || !rule || !open || !take(sim, chat, rule))
            return false;
    }
    return true;
}

static void end(Sim *sim, EntityId person) {
    if (conversation_of(sim->entities, sim_find(sim, person)))
        conversation_drop(sim->entities, sim_find(sim, person));
}

static bool apply_choose(Sim *sim, const Choose *choose, EntityId *result, Error *error) {
    EntityRef person;
    Chat chat;
    if (!sim_require(sim, choose->entity, &person, error))
        return false;
    *result = person.id;
    if (!choose->event) {
        end(sim, person.id);
        return true;
    }
    if (!chat_of(sim, person, &chat) || !chat.state)
        return error_set(error, "You are not talking to anyone");
    if (choose->turn != conversation_of(sim->entities, person)->turn)
        return error_set(error, "You have answered that already");
    bool open = false;
    const Rule *rule = rule_for(sim, &chat, choose->event, &open);
    if (!rule)
        return error_set(error, "You cannot say that now");
    if (!open)
        return error_set(error, "%s", filled_in(sim, &rule->locked, person).bytes);
    conversation_add(sim->entities, person)->turn = (choose->turn + 1) % 1000000000;
    if (!take(sim, &chat, rule) || !find_words(sim, &chat))
        end(sim, choose->entity);
    return true;
}
DEFINE_COMMAND(Choose, choose, CHOOSE_FIELDS, .event = 0);

// An action must not remove its entity, and a dialogue may; so it is entered when the world
// settles.
static void talk(Sim *sim, EntityRef entity, EntityRef actor) {
    const Talker *talker = talker_of(sim->entities, entity);
    if (!talker || !talker->dialogue || !hands_of(sim->entities, actor))
        return;
    *conversation_add(sim->entities, actor) =
        (Conversation){.talker = entity.id, .dialogue = talker->dialogue};
    Vec3 way = vec3_sub(place_of(sim->entities, actor)->position,
                        place_of(sim->entities, entity)->position);
    if (talker->turns && (way.x != 0 || way.z != 0)) {
        place_add(sim->entities, entity)->yaw = direction_yaw(way);
        sim_reindex(sim, entity);
    }
}

static void settle(Sim *sim) {
    for (Cursor each = entities_with(sim->entities, &conversation_fields); cursor_next(&each);) {
        Chat chat;
        if (conversation_of(sim->entities, each.entity)->state)
            continue;
        if (!chat_of(sim, each.entity, &chat) ||
            !enter(sim, &chat, sim->content->machines[chat.dialogue].initial.items[0]) ||
            !find_words(sim, &chat))
            end(sim, each.entity.id);
    }
}

static void step(Sim *sim) {
    Chat chat;
    for (Cursor each = entities_with(sim->entities, &conversation_fields); cursor_next(&each);)
        if (!chat_of(sim, each.entity, &chat))
            end(sim, each.entity.id);
}

static void brief(const Sim *sim, EntityRef player, Briefing *briefing) {
    Exchange exchange;
    if (!dialogue_exchange(sim, player, &exchange))
        return;
    briefing->put(briefing, &remark_fields, &exchange.remark);
    for (size_t i = 0; i < exchange.count; i++)
        briefing->put(briefing, &retort_fields, &exchange.retorts[i]);
}

const Family dialogue_family = {
    .components =
        (const FieldTable *const[]){&talker_fields, &conversation_fields, &keepsake_fields, NULL},
    .requests = (const CommandType *const[]){&choose_command, NULL},
    .news = (const FieldTable *const[]){&remark_fields, &retort_fields, NULL},
    .actions = (const ActionType[]){{"talk", talk}, {0}},
    .brief = brief,
    .step = step,
    .settle = settle,
};
