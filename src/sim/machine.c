#include "sim/machine.h"

#include "sim/events.h"

static const Machine *definition(const Sim *sim, EntityRef entity) {
    const MachineRun *run = machine_of(sim->entities, entity);
    return &sim->content->machines[run ? run->kind : 0];
}

const State *machine_current(const Sim *sim, EntityRef entity) {
    const MachineRun *run = machine_of(sim->entities, entity);
    if (!run)
        return NULL;
    // A save may name a state that its pack has since lost.
    const Machine *machine = definition(sim, entity);
    const State *state = machine_state(machine, run->state);
    return state ? state : machine_state(machine, machine->initial);
}

static bool holds(const Sim *sim, EntityRef entity, const Condition *condition) {
    if (!condition->field)
        return sim->conditions[condition->index]->holds(sim, entity);
    const char *component = component_read(sim->entities, entity, condition->index);
    return component && *(const bool *)(component + condition->field->offset);
}

static bool allowed(const Sim *sim, EntityRef entity, const Rule *rule) {
    VEC_EACH (condition, &rule->conditions)
        if (holds(sim, entity, condition) == condition->negated)
            return false;
    return true;
}

static void enter(Sim *sim, EntityRef entity, const State *state) {
    machine_add(sim->entities, entity)->state = state->name;
    if (state->after.count)
        *timer_add(sim->entities, entity) = (Timer){.since = sim->state.tick};
    else
        timer_drop(sim->entities, entity);
    sim_patch(sim, entity, &state->set);
}

void machine_start(Sim *sim, EntityRef entity) {
    const State *state = machine_current(sim, entity);
    if (state)
        enter(sim, entity, state);
}

static void fire(Sim *sim, EntityRef entity, const Rule *rule) {
    const State *next = machine_state(definition(sim, entity), rule->to);
    sim_patch(sim, entity, &rule->set);
    if (next) {
        enter(sim, entity, next);
        sim_emit(sim, &state_changed_fields, &(StateChanged){entity.id, next->name});
    }
}

static const Rule *first_allowed(const Sim *sim, EntityRef entity, const Rules *rules,
                                 NameId event) {
    VEC_EACH (rule, rules)
        if (rule->event == event && allowed(sim, entity, rule))
            return rule;
    return NULL;
}

static const Rule *rule_for(const Sim *sim, EntityRef entity, NameId event) {
    const State *state = machine_current(sim, entity);
    const Rule *rule = state ? first_allowed(sim, entity, &state->on, event) : NULL;
    return rule ? rule : first_allowed(sim, entity, &definition(sim, entity)->on, event);
}

bool machine_answers(const Sim *sim, EntityRef entity, NameId event) {
    return rule_for(sim, entity, event) != NULL;
}

bool machine_send(Sim *sim, EntityRef entity, NameId event) {
    const Rule *rule = rule_for(sim, entity, event);
    if (rule)
        fire(sim, entity, rule);
    return rule != NULL;
}

static bool mentions(const Rules *rules, NameId event) {
    VEC_EACH (rule, rules)
        if (rule->event == event)
            return true;
    return false;
}

bool machine_knows(const Sim *sim, EntityRef entity, NameId event) {
    const Machine *machine = definition(sim, entity);
    VEC_EACH (state, &machine->states)
        if (mentions(&state->on, event))
            return true;
    return mentions(&machine->on, event);
}

static void run_timer(Sim *sim, EntityRef entity) {
    for (const Timer *timer; (timer = timer_of(sim->entities, entity));) {
        const State *state = machine_current(sim, entity);
        if (!state || (size_t)timer->rule >= state->after.count) {
            timer_drop(sim->entities, entity);
            return;
        }
        const Rule *rule = &state->after.items[timer->rule];
        if (sim->state.tick < timer->since + rule->ticks)
            return;
        bool fires = allowed(sim, entity, rule);
        if (!fires && rule->retry)
            return;
        int32_t next = ++timer_edit(sim->entities, entity)->rule;
        if (fires)
            fire(sim, entity, rule);
        timer = timer_of(sim->entities, entity);
        if (timer && timer->rule != next) // a new state has started a timer of its own
            return;
    }
}

void machines_step(Sim *sim) {
    for (Cursor each = entities_with(sim->entities, &timer_fields); cursor_next(&each);)
        run_timer(sim, each.entity);
}
