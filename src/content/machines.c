#include "base/json_edit.h"
#include "content/loading.h"

const char *const once_names[] = {"no", "each", "all", NULL};

DEFINE_FIELDS(MachineRun, machine, MACHINE_FIELDS, .kind = 0);

DEFINE_FIELDS(Effect, effect, EFFECT_FIELDS, .send = 0);

#define CHOOSING_FIELDS(X, S)                                                             \
    X(S, TEXT, locked,                                                                    \
      "In a dialogue: it is shown greyed, with this reason, while its `if` fails", PLAIN) \
    X(S, CHOICE, once, "In a dialogue: it is taken once by each player, or once in all",  \
      .choices = once_names)
DECLARE_FIELDS(ChoosingKeys, choosing, CHOOSING_FIELDS);
DEFINE_FIELDS(ChoosingKeys, choosing, CHOOSING_FIELDS, .once = ONCE_NO);

#define RULE_FIELDS(X, S)                                                \
    X(S, REAL, seconds, "Since the state was entered", RANGE(0, 864000)) \
    X(S, BOOL, retry, "Wait for the conditions", PLAIN)
DECLARE_FIELDS(RuleKeys, rule, RULE_FIELDS);
DEFINE_FIELDS(RuleKeys, rule, RULE_FIELDS, .retry = false);

#define STATE_FIELDS(X, S)                                                \
    X(S, TEXT, note, "Shown beside the name of whatever is in it", PLAIN) \
    X(S, NAME, tag, "A tag of whatever is in it", .kind = KIND_TAG)       \
    X(S, BOOL, final, "It is meant to have no way out", PLAIN)
DECLARE_FIELDS(StateKeys, state, STATE_FIELDS);
DEFINE_FIELDS(StateKeys, state, STATE_FIELDS, .note = {""});

static void declare_keys(Names *names, const Json *object) {
    if (!json_object_is_type(object, json_type_object))
        return;
    json_object_object_foreach (object, key, value) {
        (void)value;
        names_add(names, slice_of(key));
    }
}

static void declare_region(Content *content, const Json *region) {
    const Json *states =
        json_object_is_type(region, json_type_object) ? json_get(region, "states") : NULL;
    declare_keys(&content->names[KIND_STATE], states);
    if (!json_object_is_type(states, json_type_object))
        return;
    json_object_object_foreach (states, name, state) {
        (void)name;
        if (!json_object_is_type(state, json_type_object))
            continue;
        declare_keys(&content->names[KIND_EVENT], json_get(state, "on"));
        Slice tag;
        if (json_get(state, "tag") && json_to_slice(json_get(state, "tag"), &tag, &(Error){""}))
            names_add(&content->names[KIND_TAG], text_trim(tag));
    }
}

void machine_declare(Content *content, const Json *json) {
    declare_keys(&content->names[KIND_EVENT], json_get(json, "on"));
    declare_region(content, json);
    const Json *regions = json_get(json, "regions");
    if (!json_object_is_type(regions, json_type_object))
        return;
    json_object_object_foreach (regions, name, region) {
        (void)name;
        declare_region(content, region);
    }
}

const State *machine_state(const Machine *machine, NameId name) {
    VEC_EACH (state, &machine->states)
        if (state->name == name)
            return state;
    return NULL;
}

bool machine_check_patch(const Content *content, MachineRun run, const Patch *patch, Error *error) {
    run.states.count = 0;
    VEC_EACH (part, patch)
        if (part->values && content->schema.components[part->component] == &machine_fields)
            fields_copy(&machine_fields, part->mask, &run, part->values);
    for (uint32_t i = 0; i < run.states.count; i++)
        if (!machine_state(&content->machines[run.kind], run.states.items[i]))
            return error_set(error, "machine: \"%s\" has no state \"%s\"",
                             content_name(content, KIND_MACHINE, run.kind),
                             content_name(content, KIND_STATE, run.states.items[i]));
    return true;
}

static bool find_word(const char *const *words, uint32_t count, Guess *guess, uint32_t *index) {
    for (*index = 0; *index < count; ++*index)
        if (text_is(guess->typed, words[*index]))
            return true;
    for (uint32_t i = 0; i < count; i++)
        guess_offer(guess, words[i]);
    return false;
}

static bool find_state(const Content *content, const Machine *machine, Slice name, NameId *id) {
    return names_find(&content->names[KIND_STATE], name, id) && machine_state(machine, *id);
}

static void offer_states(const Content *content, const Machine *machine, Guess *guess) {
    VEC_EACH (state, &machine->states)
        guess_offer(guess, content_name(content, KIND_STATE, state->name));
}

static const Field *find_field(const Schema *schema, Slice text, ComponentId *component,
                               Error *error) {
    const char *dot = memchr(text.bytes, '.', text.size);
    if (!dot) {
        error_write(error, "expected component.field");
        return NULL;
    }
    Slice name = {text.bytes, (size_t)(dot - text.bytes)};
    return schema_require(schema, name, component, error)
               ? fields_require(schema->components[*component],
                                (Slice){dot + 1, text.size - name.size - 1}, error)
               : NULL;
}

// `words` are what follows the condition or the action `word`.
static bool read_operand(const Content *content, Slice word, int kind, Slice words,
                         Operand *operand, Error *error) {
    if (!kind)
        return !words.size || error_set(error, "nothing can follow %.*s", SLICE_PRINT(word));
    int64_t number = 1;
    Slice name = text_take_word(&words);
    if (!content_require(content, (NameKind)kind, name, &operand->name, error) ||
        (words.size && !text_to_integer(words, -INT32_MAX, INT32_MAX, &number, error)))
        return error_prefix(error, "%.*s: ", SLICE_PRINT(word));
    operand->number = (int32_t)number;
    return true;
}

static bool read_condition(const Content *content, const Machine *machine, const Json *json,
                           Condition *condition, Error *error) {
    const Schema *schema = &content->schema;
    Slice text;
    if (!json_to_slice(json, &text, error))
        return false;
    text = text_trim(text);
    condition->negated = text.size && text.bytes[0] == '!';
    text = text_trim((Slice){text.bytes + condition->negated, text.size - condition->negated});
    if (memchr(text.bytes, '.', text.size)) {
        condition->field = find_field(schema, text, &condition->index, error);
        return condition->field &&
               (condition->field->type == FIELD_BOOL ||
                error_set(error, "%.*s is not true or false", SLICE_PRINT(text)));
    }
    condition->kind = CONDITION_STATE;
    if (find_state(content, machine, text, &condition->index))
        return true;
    condition->kind = CONDITION_NAMED;
    Guess guess = {.typed = text_take_word(&text)};
    if (find_word(schema->conditions, schema->condition_count, &guess, &condition->index))
        return read_operand(content, guess.typed, schema->condition_kinds[condition->index], text,
                            &condition->operand, error);
    offer_states(content, machine, &guess);
    guess_report(&guess, "condition", error);
    return false;
}

static bool read_set(const Content *content, const Json *owner, Patch *set, Error *error) {
    const Json *json = json_get(owner, "set");
    return !json || patch_read(set, json, &content->schema, content->names, error) ||
           error_prefix(error, "set: ");
}

static bool read_state_name(const Content *content, const Machine *machine, const Json *json,
                            NameId *id, Error *error) {
    Guess guess = {0};
    if (!json_to_slice(json, &guess.typed, error))
        return false;
    guess.typed = text_trim(guess.typed);
    if (find_state(content, machine, guess.typed, id))
        return true;
    offer_states(content, machine, &guess);
    guess_report(&guess, "state", error);
    return false;
}

static bool read_actions(const Content *content, Json *list, Rule *rule, Error *error) {
    const Schema *schema = &content->schema;
    for (size_t i = 0; i < json_count(list); i++) {
        Slice words;
        RuleAction action = {0};
        if (!json_to_slice(json_item(list, i), &words, error))
            return false;
        words = text_trim(words);
        Guess guess = {.typed = text_take_word(&words)};
        if (!find_word(schema->actions, schema->action_count, &guess, &action.index)) {
            guess_report(&guess, "action", error);
            return false;
        }
        if (!read_operand(content, guess.typed, schema->action_kinds[action.index], words,
                          &action.operand, error))
            return false;
        VEC_PUSH(&rule->actions, action);
    }
    return true;
}

static bool read_deeds(const Content *content, const Json *json, Rule *rule, Error *error) {
    bool ok = true;
    READ_ON(error, &ok, read_set(content, json, &rule->set, &cause));
    READ_ON(error, &ok,
            read_actions(content, json_get(json, "do"), rule, &cause) ||
                error_prefix(&cause, "do: "));
    return ok;
}

static bool read_conditions(const Content *content, const Machine *machine, Json *list, Rule *rule,
                            Error *error) {
    bool ok = true;
    for (size_t i = 0; i < json_count(list); i++) {
        Condition condition = {0};
        READ_ON(error, &ok,
                read_condition(content, machine, json_item(list, i), &condition, &cause) ||
                    error_prefix(&cause, "if: "));
        VEC_PUSH(&rule->conditions, condition);
    }
    return ok;
}

bool rule_read_clauses(const Content *content, const Json *json, Rule *rule, Error *error) {
    bool ok = read_deeds(content, json, rule, error);
    READ_ON(error, &ok,
            read_conditions(content, &(Machine){0}, json_get(json, "if"), rule, &cause));
    return ok;
}

static bool check_keys(const RuleKeys *keys, const Task *task, bool timed, Error *error) {
    if (!timed && (keys->seconds > 0 || keys->retry))
        return error_set(error, "\"seconds\" and \"retry\" belong to rules under \"after\"; a "
                                "player's time is \"work\"");
    if (timed && keys->seconds <= 0)
        return error_set(error, "a timed rule needs \"seconds\" above 0");
    return !task->takes || task->tool || error_set(error, "\"takes\" needs a \"tool\" to take");
}

static bool read_rule(const Content *content, const Machine *machine, const Json *json, bool timed,
                      Rule *rule, Error *error) {
    static const char *const own_keys[] = {"if", "set", "do", "to", NULL};
    RuleKeys keys = {0};
    ChoosingKeys choosing = {0};
    if (!json_expect(json, json_type_object, error))
        return false;
    rule->task = *(const Task *)task_fields.defaults;
    bool ok = fields_share_json(
        (const FieldTable *[]){&rule_fields, &choosing_fields, &task_fields, &effect_fields, NULL},
        (void *[]){&keys, &choosing, &rule->task, &rule->effect}, json, content->names, own_keys,
        error);
    READ_ON(error, &ok, read_deeds(content, json, rule, &cause));
    ok = ok && check_keys(&keys, &rule->task, timed, error);
    rule->once = (Once)choosing.once;
    rule->locked = choosing.locked;
    rule->ticks = ok ? (uint32_t)MAX(1, keys.seconds * TICKS_PER_SECOND + 0.5) : 0;
    rule->retry = keys.retry;
    READ_ON(error, &ok,
            utterance_check(content, &rule->task.label, &cause) || error_prefix(&cause, "label: "));
    READ_ON(error, &ok,
            utterance_check(content, &rule->locked, &cause) || error_prefix(&cause, "locked: "));

    const Json *to = json_get(json, "to");
    READ_ON(error, &ok,
            !to || read_state_name(content, machine, to, &rule->to, &cause) ||
                error_prefix(&cause, "to: "));
    READ_ON(error, &ok, read_conditions(content, machine, json_get(json, "if"), rule, &cause));
    return ok;
}

static bool add_rule(const Content *content, const Machine *machine, const Json *json, NameId event,
                     bool timed, Rules *rules, Error *error) {
    VEC_PUSH(rules, (Rule){.event = event});
    Rule *rule = &rules->items[rules->count - 1];
    return read_rule(content, machine, json, timed, rule, error) &&
           (!timed || rules->count == 1 || rule->ticks >= rule[-1].ticks ||
            error_set(error, "comes sooner than the rule before it"));
}

static bool read_rules(const Content *content, const Machine *machine, Json *list, NameId event,
                       bool timed, Rules *rules, Error *error) {
    bool ok = true;
    for (size_t i = 0; i < json_count(list); i++)
        READ_ON(error, &ok,
                add_rule(content, machine, json_item(list, i), event, timed, rules, &cause) ||
                    error_prefix(&cause, "rule %zu: ", i + 1));
    return ok;
}

static bool read_events(const Content *content, const Machine *machine, const Json *owner,
                        Rules *rules, Error *error) {
    const Json *on = json_get(owner, "on");
    if (!on)
        return true;
    if (!json_expect(on, json_type_object, error))
        return error_prefix(error, "on: ");
    bool ok = true;
    json_object_object_foreach (on, name, list) {
        NameId event = 0;
        READ_ON(error, &ok,
                (content_require(content, KIND_EVENT, slice_of(name), &event, &cause) &&
                 read_rules(content, machine, list, event, false, rules, &cause)) ||
                    error_prefix(&cause, "on: %s: ", name));
    }
    return ok;
}

static bool read_state(const Content *content, const Machine *machine, const Json *json,
                       State *state, Error *error) {
    static const char *const own_keys[] = {"set", "do", "on", "after", NULL};
    StateKeys keys = {0};
    if (!json_expect(json, json_type_object, error))
        return false;
    Rule *entry = &state->entry;
    entry->task = *(const Task *)task_fields.defaults;
    bool ok = fields_share_json((const FieldTable *[]){&state_fields, &utterance_fields,
                                                       &task_fields, &effect_fields, NULL},
                                (void *[]){&keys, &state->utterance, &entry->task, &entry->effect},
                                json, content->names, own_keys, error);
    READ_ON(error, &ok, read_deeds(content, json, entry, &cause));
    READ_ON(error, &ok,
            utterance_check(content, &state->utterance.say, &cause) ||
                error_prefix(&cause, "say: "));
    state->note = keys.note;
    state->tag = keys.tag;
    state->final = keys.final;
    READ_ON(error, &ok, read_events(content, machine, json, &state->on, &cause));
    READ_ON(error, &ok,
            read_rules(content, machine, json_get(json, "after"), 0, true, &state->after, &cause) ||
                error_prefix(&cause, "after: "));
    return ok;
}

// The first pass, after which every rule can name any state.
static bool list_states(const Content *content, const Json *region, Machine *machine,
                        Error *error) {
    const Json *states = json_get(region, "states");
    if (machine->initial.count == NAME_LIST_LIMIT)
        return error_set(error, "a machine has at most %d regions", NAME_LIST_LIMIT);
    if (!json_expect(states, json_type_object, error))
        return error_prefix(error, "states: ");
    json_object_object_foreach (states, name, json) {
        (void)json;
        State state = {.region = machine->initial.count};
        if (!content_require(content, KIND_STATE, slice_of(name), &state.name, error))
            return error_prefix(error, "states: ");
        if (machine_state(machine, state.name))
            return error_set(error, "states: there are two states called \"%s\"", name);
        VEC_PUSH(&machine->states, state);
    }
    NameId *initial = &machine->initial.items[machine->initial.count];
    if (!read_state_name(content, machine, json_get(region, "initial"), initial, error))
        return error_prefix(error, "initial: ");
    return machine_state(machine, *initial)->region == machine->initial.count++ ||
           error_set(error, "initial: that state is in another region");
}

static bool read_states(const Content *content, const Json *region, Machine *machine,
                        Error *error) {
    bool ok = true;
    json_object_object_foreach (json_get(region, "states"), name, json) {
        NameId id = content_find(content, KIND_STATE, name);
        READ_ON(error, &ok,
                read_state(content, machine, json, (State *)machine_state(machine, id), &cause) ||
                    error_prefix(&cause, "states: %s: ", name));
    }
    return ok;
}

// A machine with one region may hold its states itself.
static bool each_region(const Content *content, const Json *json, Machine *machine,
                        bool (*read)(const Content *, const Json *, Machine *, Error *),
                        Error *error) {
    static const char *const keys[] = {"initial", "states", NULL};
    const Json *regions = json_get(json, "regions");
    if (!regions)
        return read(content, json, machine, error);
    if (json_get(json, "states") || json_get(json, "initial"))
        return error_set(error, "with \"regions\", the states belong inside them");
    if (!json_expect(regions, json_type_object, error))
        return error_prefix(error, "regions: ");
    bool ok = true;
    json_object_object_foreach (regions, name, region)
        READ_ON(error, &ok,
                (json_only_keys(region, keys, &cause) && read(content, region, machine, &cause)) ||
                    error_prefix(&cause, "regions: %s: ", name));
    return ok && (machine->initial.count || error_set(error, "regions: there are none"));
}

static bool add_readout(const Schema *schema, const char *label, const Json *json, Machine *machine,
                        Error *error) {
    Readout readout = {0};
    Slice text;
    if (!text_set(&readout.label, slice_of(label), error) || !json_to_slice(json, &text, error))
        return false;
    readout.field = find_field(schema, text_trim(text), &readout.component, error);
    if (!readout.field)
        return false;
    VEC_PUSH(&machine->panel, readout);
    return !readout.field->secret || error_set(error, "that field is kept from players");
}

static bool read_panel(const Schema *schema, const Json *panel, Machine *machine, Error *error) {
    if (!panel)
        return true;
    if (!json_expect(panel, json_type_object, error))
        return false;
    bool ok = json_object_object_length(panel) <= READOUT_LIMIT ||
              error_set(error, "more than the limit of %d lines", READOUT_LIMIT);
    json_object_object_foreach (panel, label, json)
        READ_ON(error, &ok,
                add_readout(schema, label, json, machine, &cause) ||
                    error_prefix(&cause, "%s: ", label));
    return ok;
}

// Rules name states, so they are read only once those are sound.
bool machine_read(const Content *content, const Json *json, Machine *machine, Error *error) {
    static const char *const keys[] = {"initial", "states", "regions", "on", "show", "panel", NULL};
    bool ok = json_only_keys(json, keys, error);
    READ_ON(error, &ok,
            read_panel(&content->schema, json_get(json, "panel"), machine, &cause) ||
                error_prefix(&cause, "panel: "));
    Error unlisted;
    if (!each_region(content, json, machine, list_states, &unlisted)) {
        error_add(error, &ok, &unlisted);
        return false;
    }
    READ_ON(error, &ok, each_region(content, json, machine, read_states, &cause));
    READ_ON(error, &ok, read_events(content, machine, json, &machine->on, &cause));
    READ_ON(
        error, &ok,
        read_rules(content, machine, json_get(json, "show"), 0, false, &machine->show, &cause) ||
            error_prefix(&cause, "show: "));
    return ok;
}

void rule_free(Rule *rule) {
    VEC_FREE(&rule->conditions);
    VEC_FREE(&rule->actions);
    patch_free(&rule->set);
}

static void free_rules(Rules *rules) {
    VEC_EACH (rule, rules)
        rule_free(rule);
    VEC_FREE(rules);
}

void machine_free(Machine *machine) {
    free_rules(&machine->on);
    free_rules(&machine->show);
    VEC_EACH (state, &machine->states) {
        rule_free(&state->entry);
        free_rules(&state->on);
        free_rules(&state->after);
    }
    VEC_FREE(&machine->states);
    VEC_FREE(&machine->panel);
    machine->initial = (NameList){0};
}
