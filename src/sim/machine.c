#include "sim/machine.h"

#include "sim/events.h"

// Events that cause each other for ever are cut off after this many.
enum { CASCADE_LIMIT = 20000 };

typedef struct {
    EntityId entity;
    NameId event;
} Posted;

// One event or timer, and all that follows from it, in the order it was caused.
typedef struct {
    Sim *sim;
    EntityId actor;
    VEC(Posted) posted;
} Cascade;

static const Machine *definition(const Sim *sim, EntityRef entity) {
    const MachineRun *run = machine_of(sim->entities, entity);
    return &sim->content->machines[run ? run->kind : 0];
}

// A save may name states that its pack has since lost, or lack those of a new region.
static const State *state_of(const Machine *machine, const MachineRun *run, uint32_t region) {
    for (uint32_t i = 0; i < run->states.count; i++) {
        const State *state =
            machine_state(machine, run->states.items[(region + i) % run->states.count]);
        if (state && state->region == region)
            return state;
    }
    return machine_state(machine, machine->initial.items[region]);
}

static const State *region_state(const Sim *sim, EntityRef entity, uint32_t region) {
    const Machine *machine = definition(sim, entity);
    return region < machine->initial.count
               ? state_of(machine, machine_of(sim->entities, entity), region)
               : NULL;
}

const State *machine_current(const Sim *sim, EntityRef entity) {
    return region_state(sim, entity, 0);
}

void machine_notes(const Sim *sim, EntityRef entity, Buffer *out) {
    const char *comma = "";
    const State *state = NULL;
    for (uint32_t region = 0; (state = region_state(sim, entity, region)); region++) {
        if (state->note.bytes[0]) {
            buffer_print(out, "%s%s", comma, state->note.bytes);
            comma = ", ";
        }
    }
}

static bool holds(const Sim *sim, EntityRef entity, EntityRef actor, const Condition *condition) {
    if (condition->kind == CONDITION_NAMED) {
        const ConditionType *type = sim->conditions[condition->index];
        if (!type)
            return sim->is_copy ? !condition->negated
                                : sim->queries[condition->index]->holds(sim, entity, actor,
                                                                        condition->operand);
        return (type->secret && sim->is_copy) || type->holds(sim, entity, actor);
    }
    if (condition->kind == CONDITION_STATE) {
        const State *state = machine_state(definition(sim, entity), condition->index);
        return state && region_state(sim, entity, state->region) == state;
    }
    const char *component = component_read(sim->entities, entity, condition->index);
    return component && *(const bool *)(component + condition->field->offset);
}

bool machine_allows(const Sim *sim, EntityRef entity, EntityRef actor, const Rule *rule) {
    VEC_EACH (condition, &rule->conditions)
        if (holds(sim, entity, actor, condition) == condition->negated)
            return false;
    return true;
}

static const Rule *first_allowed(const Sim *sim, EntityRef entity, EntityRef actor,
                                 const Rules *rules, NameId event) {
    VEC_EACH (rule, rules)
        if (rule->event == event && machine_allows(sim, entity, actor, rule))
            return rule;
    return NULL;
}

// Those of each region's state in turn, then the machine's own, and then NULL.
static const Rules *rules_in_force(const Sim *sim, EntityRef entity, uint32_t index) {
    const State *state = region_state(sim, entity, index);
    const Machine *machine = definition(sim, entity);
    return state ? &state->on : index == machine->initial.count ? &machine->on : NULL;
}

const Rule *machine_rule(const Sim *sim, EntityRef entity, NameId event, EntityRef actor) {
    const Rule *rule = NULL;
    const Rules *rules = NULL;
    for (uint32_t i = 0; !rule && (rules = rules_in_force(sim, entity, i)); i++)
        rule = first_allowed(sim, entity, actor, rules, event);
    return rule;
}

size_t machine_choices(const Sim *sim, EntityRef entity, EntityRef actor, const Rule **rules,
                       size_t room) {
    size_t count = 0;
    const Rules *in_force = NULL;
    for (uint32_t i = 0; (in_force = rules_in_force(sim, entity, i)); i++)
        VEC_EACH (rule, in_force)
            if (count < room && rule->task.label.bytes[0] &&
                machine_rule(sim, entity, rule->event, actor) == rule)
                rules[count++] = rule;
    return count;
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

// `next` is the region's next timed rule plus one, or 0 for none.
static void set_timer(Sim *sim, EntityRef entity, uint32_t region, uint64_t since, uint64_t next) {
    if (!next && !timer_of(sim->entities, entity))
        return;
    Timer *timer = timer_add(sim->entities, entity);
    timer->since.items[region] = next ? since : 0;
    timer->rule.items[region] = next;
    uint64_t count = NAME_LIST_LIMIT;
    while (count && !timer->rule.items[count - 1])
        count--;
    timer->since.count = timer->rule.count = count;
    if (!count)
        timer_drop(sim->entities, entity);
}

// Writes out the state of every region, with this one in its own.
static void move_to(Sim *sim, EntityRef entity, const State *state) {
    NameList states = {definition(sim, entity)->initial.count, {0}};
    for (uint32_t region = 0; region < states.count; region++)
        states.items[region] =
            (region == state->region ? state : region_state(sim, entity, region))->name;
    machine_add(sim->entities, entity)->states = states;
    set_timer(sim, entity, state->region, sim->state.tick, state->after.count != 0);
}

void machine_show(Sim *sim, EntityRef entity) {
    const Rule *rule =
        first_allowed(sim, entity, (EntityRef){0}, &definition(sim, entity)->show, 0);
    if (rule)
        sim_patch(sim, entity, &rule->set);
}

void machine_start(Sim *sim, EntityRef entity) {
    const State *state = NULL;
    for (uint32_t region = 0; (state = region_state(sim, entity, region)); region++) {
        if (!region || state->after.count)
            move_to(sim, entity, state);
        if (state->entry.set.count)
            sim_patch(sim, entity, &state->entry.set);
    }
    machine_show(sim, entity);
}

static bool is_on(const Wiring *wiring, const Text *channel) {
    return wiring && strcmp(wiring->channel.bytes, channel->bytes) == 0;
}

static void post_to_linked(Cascade *cascade, EntityRef from, NameId event) {
    Entities *entities = cascade->sim->entities;
    const Wiring *own = wiring_of(entities, from);
    if (!own || !own->channel.bytes[0])
        return;
    Text channel = own->channel;
    for (Cursor each = entities_with(entities, &wiring_fields); cursor_next(&each);)
        if (each.entity.id != from.id && is_on(wiring_of(entities, each.entity), &channel))
            VEC_PUSH(&cascade->posted, (Posted){each.entity.id, event});
}

// Everything but a change of state.
static void perform(Cascade *cascade, EntityRef entity, const Rule *rule) {
    Sim *sim = cascade->sim;
    Vec3 position = place_of(sim->entities, entity)->position;
    if (rule->set.count)
        sim_patch(sim, entity, &rule->set);
    VEC_EACH (action, &rule->actions) {
        EntityRef doer = sim_find(sim, cascade->actor);
        if (sim->actions[action->index])
            sim->actions[action->index]->run(sim, entity, doer);
        else
            sim->operations[action->index]->run(sim, entity, doer, action->operand);
    }
    EntityRef actor = sim_find(sim, cascade->actor); // which an action may have removed
    for (Rulebook family = sim->rules; rule->task.gives && *family; family++)
        if ((*family)->give)
            (*family)->give(sim, &rule->task, actor, position);
    sim_sound(sim, rule->task.sound, vec3_add(position, vec3(0, 0.5, 0)));
    if (rule->effect.refuse.bytes[0] && actor.slot)
        sim_emit(sim, &refused_fields, &(Refused){actor.id, slice_of(rule->effect.refuse.bytes)});
    if (rule->effect.send)
        VEC_PUSH(&cascade->posted, (Posted){entity.id, rule->effect.send});
    if (rule->effect.signal)
        post_to_linked(cascade, entity, rule->effect.signal);
}

static void become(Cascade *cascade, EntityRef entity, NameId archetype) {
    Sim *sim = cascade->sim;
    Place place = *place_of(sim->entities, entity);
    sim_remove(sim, entity.id);
    VEC_PUSH(&cascade->posted,
             (Posted){sim_spawn(sim, archetype, place, NULL).id, sim->kind->map_event});
}

static void finish(Cascade *cascade, EntityRef entity, const Effect *effect) {
    if (effect->become)
        become(cascade, entity, effect->become);
    else if (effect->vanish)
        sim_remove(cascade->sim, entity.id);
}

static void fire(Cascade *cascade, EntityRef entity, const Rule *rule) {
    Sim *sim = cascade->sim;
    const State *next = machine_state(definition(sim, entity), rule->to);
    if (rule->event && !rule->effect.refuse.bytes[0])
        sim_emit(sim, &fired_fields, &(Fired){entity.id, rule->event, cascade->actor});
    if (next)
        move_to(sim, entity, next);
    perform(cascade, entity, rule);
    if (next) {
        perform(cascade, entity, &next->entry);
        sim_emit(sim, &state_changed_fields, &(StateChanged){entity.id, next->name});
    }
    machine_show(sim, entity);
    const Effect *end =
        next && !rule->effect.become && !rule->effect.vanish ? &next->entry.effect : &rule->effect;
    finish(cascade, entity, end);
}

static void deliver(Cascade *cascade) {
    Sim *sim = cascade->sim;
    for (size_t i = 0; i < cascade->posted.count && cascade->posted.count <= CASCADE_LIMIT; i++) {
        Posted posted = cascade->posted.items[i];
        EntityRef entity = sim_find(sim, posted.entity);
        const Rule *rule =
            entity.slot ? machine_rule(sim, entity, posted.event, sim_find(sim, cascade->actor))
                        : NULL;
        if (rule)
            fire(cascade, entity, rule);
    }
    VEC_FREE(&cascade->posted);
}

static void run_cascade(Cascade *cascade, EntityRef entity, const Rule *rule) {
    fire(cascade, entity, rule);
    deliver(cascade);
}

void machine_perform(Sim *sim, EntityRef entity, const Rule *rule, EntityId actor) {
    Cascade cascade = {.sim = sim, .actor = actor};
    perform(&cascade, entity, rule);
    machine_show(sim, entity);
    finish(&cascade, entity, &rule->effect);
    deliver(&cascade);
}

void machine_send(Sim *sim, EntityRef entity, NameId event, EntityId actor) {
    const Rule *rule = entity.slot ? machine_rule(sim, entity, event, sim_find(sim, actor)) : NULL;
    if (rule)
        run_cascade(&(Cascade){.sim = sim, .actor = actor}, entity, rule);
}

bool machine_tell(Sim *sim, EntityRef entity, const char *event) {
    NameId id = content_find(sim->content, KIND_EVENT, event);
    bool known = id && machine_knows(sim, entity, id);
    if (known)
        machine_send(sim, entity, id, 0);
    return known;
}

void machine_tell_by(Sim *sim, EntityRef entity, const char *event, EntityId actor) {
    NameId id = content_find(sim->content, KIND_EVENT, event);
    if (id)
        machine_send(sim, entity, id, actor);
}

// Returns whether it is worth looking again. A state that has just been entered has nothing due.
static bool run_timer(Sim *sim, EntityId id, uint32_t region) {
    EntityRef entity = sim_find(sim, id);
    const Timer *timer = timer_of(sim->entities, entity);
    if (!timer || !timer->rule.items[region])
        return false;
    uint64_t since = timer->since.items[region], next = timer->rule.items[region];
    const State *state = region_state(sim, entity, region);
    const Rule *rule = state && next <= state->after.count ? &state->after.items[next - 1] : NULL;
    if (rule && sim->state.tick < since + rule->ticks)
        return false;
    bool fires = rule && machine_allows(sim, entity, (EntityRef){0}, rule);
    if (rule && !fires && rule->retry)
        return false;
    set_timer(sim, entity, region, since, rule && next < state->after.count ? next + 1 : 0);
    if (fires)
        run_cascade(&(Cascade){.sim = sim}, entity, rule);
    return true;
}

void machines_step(Sim *sim) {
    // Listed first, since one machine may start and stop the timers of others.
    EntityIds *timed = &sim->scratch;
    timed->count = 0;
    for (Cursor each = entities_with(sim->entities, &timer_fields); cursor_next(&each);)
        VEC_PUSH(timed, each.entity.id);
    VEC_EACH (id, timed) {
        const Timer *timer = timer_of(sim->entities, sim_find(sim, *id));
        for (uint32_t region = 0, count = timer ? (uint32_t)timer->rule.count : 0; region < count;
             region++)
            while (run_timer(sim, *id, region))
                continue;
    }
}

bool machine_has_tag(const Sim *sim, EntityRef entity, NameId tag) {
    const State *state = NULL;
    for (uint32_t region = 0; tag && (state = region_state(sim, entity, region)); region++)
        if (state->tag == tag)
            return true;
    return archetype_has_tag(&sim->content->archetypes[entity.slot->archetype], tag);
}

bool machine_is(const Sim *sim, EntityRef entity, const char *tag) {
    NameId id = content_find(sim->content, KIND_TAG, tag);
    return entity.slot && id && machine_has_tag(sim, entity, id);
}
