#include "content/dialogue_flaws.h"

#include "content/utterance.h"

static bool always_holds(const Rule *rule) {
    return !rule->conditions.count && !rule->once;
}

// `state` is NULL for the machine's own rules.
static const char *choice_flaw(const Content *content, const State *state, const Rules *rules,
                               const Rule *rule) {
    bool next = rule_is_next(content, rule);
    for (const Rule *earlier = rules->items; earlier < rule; earlier++)
        if (earlier->event == rule->event && always_holds(earlier))
            return "a rule above it always holds, so it is never reached";
    VEC_EACH (condition, &rule->conditions)
        if (condition->kind == CONDITION_STATE)
            return "a dialogue is in one state at a time, so a condition cannot name one";
    if (!next && !rule->task.label.bytes[0])
        return "a choice needs a \"label\", unless its event is \"next\"";
    if (!next && state && !state->utterance.say.bytes[0])
        return "it is never offered, since its state has nothing to \"say\"";
    if (rule->task.tool || rule->task.work > 0)
        return "a choice takes no tool and no work; use \"carries\" and \"take\"";
    if (rule->locked.bytes[0] && !rule->conditions.count)
        return "\"locked\" needs an \"if\"";
    return NULL;
}

static const char *state_flaw(const State *state) {
    bool falls_through = !state->on.count || state->final;
    size_t sure = 0;
    VEC_EACH (rule, &state->on) {
        falls_through |= always_holds(rule);
        sure += always_holds(rule) || rule->locked.bytes[0];
    }
    if (state->region)
        return "a dialogue has only one region";
    if (state->after.count)
        return "a dialogue waits for an answer, and has no \"after\"";
    if (sure > RETORT_LIMIT)
        return "it has more than the 9 choices that can be shown";
    if (!state->utterance.say.bytes[0] && !falls_through)
        return "if none of its rules holds, nothing is said; end with a \"next\" that has no "
               "\"if\", or mark it \"final\": true";
    return NULL;
}

static void check_rules(const Content *content, NameId id, const State *state, Strings *flaws) {
    const Machine *machine = &content->machines[id];
    const Rules *rules = state ? &state->on : &machine->on;
    bool is_dialogue = machine_is_dialogue(machine);
    VEC_EACH (rule, rules) {
        const char *flaw = is_dialogue ? choice_flaw(content, state, rules, rule)
                           : rule->once || rule->locked.bytes[0]
                               ? "\"once\" and \"locked\" are for dialogues, and no state here has "
                                 "anything to \"say\""
                               : NULL;
        if (flaw)
            VEC_PUSH(flaws,
                     string_format(
                         "%s: %s%s%son: %s: %s", content_file(content, KIND_MACHINE, id)->origin,
                         state ? "states: " : "",
                         content_name(content, KIND_STATE, state ? state->name : 0),
                         state ? ": " : "", content_name(content, KIND_EVENT, rule->event), flaw));
    }
}

void dialogue_find_flaws(const Content *content, NameId machine, Strings *flaws) {
    bool is_dialogue = machine_is_dialogue(&content->machines[machine]);
    VEC_EACH (state, &content->machines[machine].states) {
        const char *flaw = is_dialogue ? state_flaw(state) : NULL;
        if (flaw)
            VEC_PUSH(flaws, string_format("%s: states: %s: %s",
                                          content_file(content, KIND_MACHINE, machine)->origin,
                                          content_name(content, KIND_STATE, state->name), flaw));
        check_rules(content, machine, state, flaws);
    }
    check_rules(content, machine, NULL, flaws);
}
