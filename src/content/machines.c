#include "content/loading.h"

DEFINE_FIELDS(MachineRun, machine, MACHINE_FIELDS, .kind = 0);

#define RULE_FIELDS(X, S)                                                \
    X(S, REAL, seconds, "Since the state was entered", RANGE(0, 864000)) \
    X(S, BOOL, retry, "Wait for the conditions", PLAIN)
DECLARE_FIELDS(RuleKeys, rule, RULE_FIELDS);
DEFINE_FIELDS(RuleKeys, rule, RULE_FIELDS, .retry = false);

#define STATE_FIELDS(X, S) X(S, TEXT, hint, "What the use key does", PLAIN)
DECLARE_FIELDS(StateKeys, state, STATE_FIELDS);
DEFINE_FIELDS(StateKeys, state, STATE_FIELDS, .hint = {""});

static void declare_keys(Names *names, const Json *object) {
    if (!json_object_is_type(object, json_type_object))
        return;
    json_object_object_foreach (object, key, value) {
        (void)value;
        names_add(names, slice_of(key));
    }
}

void machine_declare(Content *content, const Json *json) {
    const Json *states = json_get(json, "states");
    declare_keys(&content->names[KIND_EVENT], json_get(json, "on"));
    declare_keys(&content->names[KIND_STATE], states);
    if (!json_object_is_type(states, json_type_object))
        return;
    json_object_object_foreach (states, name, state) {
        (void)name;
        if (json_object_is_type(state, json_type_object))
            declare_keys(&content->names[KIND_EVENT], json_get(state, "on"));
    }
}

const State *machine_state(const Machine *machine, NameId name) {
    VEC_EACH (state, &machine->states)
        if (state->name == name)
            return state;
    return NULL;
}

bool machine_check_patch(const Content *content, MachineRun run, const Patch *patch, Error *error) {
    run.state = 0;
    VEC_EACH (part, patch)
        if (part->values && content->schema.components[part->component] == &machine_fields)
            fields_copy(&machine_fields, part->mask, &run, part->values);
    return !run.state || machine_state(&content->machines[run.kind], run.state) ||
           error_set(error, "machine: \"%s\" has no state \"%s\"",
                     content_name(content, KIND_MACHINE, run.kind),
                     content_name(content, KIND_STATE, run.state));
}

// One value stands for a list of one.
static size_t list_length(const Json *list) {
    return json_object_is_type(list, json_type_array) ? json_object_array_length(list) : !!list;
}

static const Json *list_item(const Json *list, size_t index) {
    return json_object_is_type(list, json_type_array) ? json_object_array_get_idx(list, index)
                                                      : list;
}

static bool read_condition(const Schema *schema, const Json *json, Condition *condition,
                           Error *error) {
    Slice text;
    if (!json_to_slice(json, &text, error))
        return false;
    text = text_trim(text);
    condition->negated = text.size && text.bytes[0] == '!';
    text = text_trim((Slice){text.bytes + condition->negated, text.size - condition->negated});
    const char *dot = memchr(text.bytes, '.', text.size);
    if (dot) {
        Slice component = {text.bytes, (size_t)(dot - text.bytes)};
        if (!schema_require(schema, component, &condition->index, error))
            return false;
        condition->field = fields_require(schema->components[condition->index],
                                          (Slice){dot + 1, text.size - component.size - 1}, error);
        return condition->field &&
               (condition->field->type == FIELD_BOOL ||
                error_set(error, "%.*s is not true or false", SLICE_PRINT(text)));
    }
    Guess guess = {.typed = text};
    for (condition->index = 0; condition->index < schema->condition_count; condition->index++) {
        if (text_is(text, schema->conditions[condition->index]))
            return true;
        guess_offer(&guess, schema->conditions[condition->index]);
    }
    guess_report(&guess, "condition", error);
    return false;
}

static bool read_set(const Content *content, const Json *owner, Patch *set, Error *error) {
    const Json *json = json_get(owner, "set");
    return !json || patch_read(set, json, &content->schema, content->names, error) ||
           error_prefix(error, "set: ");
}

static bool require_state(const Content *content, const Machine *machine, Slice name, NameId *id,
                          Error *error) {
    if (names_find(&content->names[KIND_STATE], name, id) && machine_state(machine, *id))
        return true;
    Guess guess = {.typed = name};
    VEC_EACH (state, &machine->states)
        guess_offer(&guess, content_name(content, KIND_STATE, state->name));
    guess_report(&guess, "state", error);
    return false;
}

static bool read_rule(const Content *content, const Machine *machine, const Json *json, Rule *rule,
                      Error *error) {
    static const char *const own_keys[] = {"if", "set", "to", NULL};
    RuleKeys keys = {0};
    if (!fields_from_json(&rule_fields, &keys, json, content->names, own_keys, NULL, error))
        return false;
    if (rule->event && (keys.seconds > 0 || keys.retry))
        return error_set(error, "\"seconds\" and \"retry\" belong to rules under \"after\"");
    if (!rule->event && keys.seconds <= 0)
        return error_set(error, "a timed rule needs \"seconds\" above 0");
    rule->ticks = (uint32_t)MAX(1, keys.seconds * TICKS_PER_SECOND + 0.5);
    rule->retry = keys.retry;

    const Json *to = json_get(json, "to"), *conditions = json_get(json, "if");
    Slice name;
    if (to && !(json_to_slice(to, &name, error) &&
                require_state(content, machine, text_trim(name), &rule->to, error)))
        return error_prefix(error, "to: ");
    for (size_t i = 0; i < list_length(conditions); i++) {
        Condition condition = {0};
        if (!read_condition(&content->schema, list_item(conditions, i), &condition, error))
            return error_prefix(error, "if: ");
        VEC_PUSH(&rule->conditions, condition);
    }
    return read_set(content, json, &rule->set, error);
}

static bool read_rules(const Content *content, const Machine *machine, const Json *list,
                       NameId event, Rules *rules, Error *error) {
    for (size_t i = 0; i < list_length(list); i++) {
        VEC_PUSH(rules, (Rule){.event = event});
        Rule *rule = &rules->items[rules->count - 1];
        if (!read_rule(content, machine, list_item(list, i), rule, error))
            return error_prefix(error, "rule %zu: ", i + 1);
        if (!event && i && rule->ticks < rule[-1].ticks)
            return error_set(error, "rule %zu: comes sooner than the rule before it", i + 1);
    }
    return true;
}

static bool read_events(const Content *content, const Machine *machine, const Json *owner,
                        Rules *rules, Error *error) {
    const Json *on = json_get(owner, "on");
    if (!on)
        return true;
    if (!json_expect(on, json_type_object, error))
        return error_prefix(error, "on: ");
    json_object_object_foreach (on, name, list) {
        NameId event = 0;
        if (!content_require(content, KIND_EVENT, slice_of(name), &event, error) ||
            !read_rules(content, machine, list, event, rules, error))
            return error_prefix(error, "on: %s: ", name);
    }
    return true;
}

static bool read_state(const Content *content, const Machine *machine, const Json *json,
                       State *state, Error *error) {
    static const char *const own_keys[] = {"set", "on", "after", NULL};
    StateKeys keys = {0};
    if (!fields_from_json(&state_fields, &keys, json, content->names, own_keys, NULL, error))
        return false;
    state->hint = keys.hint;
    return read_set(content, json, &state->set, error) &&
           read_events(content, machine, json, &state->on, error) &&
           (read_rules(content, machine, json_get(json, "after"), 0, &state->after, error) ||
            error_prefix(error, "after: "));
}

static bool list_states(const Content *content, const Json *states, Machine *machine,
                        Error *error) {
    if (!json_expect(states, json_type_object, error))
        return false;
    json_object_object_foreach (states, name, json) {
        (void)json;
        State state = {0};
        if (!content_require(content, KIND_STATE, slice_of(name), &state.name, error))
            return false;
        if (machine_state(machine, state.name))
            return error_set(error, "there are two states called \"%s\"", name);
        VEC_PUSH(&machine->states, state);
    }
    return true;
}

bool machine_read(const Content *content, const Json *json, Machine *machine, Error *error) {
    static const char *const keys[] = {"initial", "on", "states", NULL};
    if (!json_only_keys(json, keys, error))
        return false;
    const Json *states = json_get(json, "states");
    if (!list_states(content, states, machine, error))
        return error_prefix(error, "states: ");
    VEC_EACH (state, &machine->states) {
        const char *name = content_name(content, KIND_STATE, state->name);
        if (!read_state(content, machine, json_get(states, name), state, error))
            return error_prefix(error, "states: %s: ", name);
    }
    Slice initial;
    if (!json_to_slice(json_get(json, "initial"), &initial, error) ||
        !require_state(content, machine, text_trim(initial), &machine->initial, error))
        return error_prefix(error, "initial: ");
    return read_events(content, machine, json, &machine->on, error);
}

static void free_rules(Rules *rules) {
    VEC_EACH (rule, rules) {
        VEC_FREE(&rule->conditions);
        patch_free(&rule->set);
    }
    VEC_FREE(rules);
}

void machine_free(Machine *machine) {
    free_rules(&machine->on);
    VEC_EACH (state, &machine->states) {
        patch_free(&state->set);
        free_rules(&state->on);
        free_rules(&state->after);
    }
    VEC_FREE(&machine->states);
}
