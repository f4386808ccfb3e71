#include "server/profile.h"

#include "base/os.h"
#include "rules/rules.h"

// The verb answers for the last whole spell and the one under way.
enum { SPELL_TICKS = 10 * TICKS_PER_SECOND };

const double tick_bounds[TICK_BOUND_COUNT] = {0.001, 0.002, 0.004, 0.008, 0.016, 0.033, 0.1, 0.5};

static const char *const part_names[TICK_PART_COUNT] = {
    "scripts",        "server_hearing", "server_aftermath", "server_services",
    "server_telling", "server_saving",  "server_sending"};

static Profile *profile_of(Meter *meter) {
    return (Profile *)((char *)meter - offsetof(Profile, meter));
}

static void stepped(Meter *meter, size_t system) {
    Profile *profile = profile_of(meter);
    double now = os_seconds();
    profile->systems.items[system].seconds += now - profile->lapped;
    profile->lapped = now;
}

static void script_begins(Meter *meter) {
    profile_of(meter)->script_began = os_seconds();
}

static void script_ends(Meter *meter, const char *pack) {
    Profile *profile = profile_of(meter);
    size_t at = 0;
    while (at < profile->packs.count && strcmp(profile->packs.items[at].name, pack) != 0)
        at++;
    if (at == profile->packs.count)
        VEC_PUSH(&profile->packs, (Expense){.name = string_copy(pack)});
    profile->packs.items[at].seconds += os_seconds() - profile->script_began;
}

static void start(Service *service) {
    Profile *profile = (Profile *)service;
    profile->meter = (Meter){stepped, script_begins, script_ends};
    for (const char *const *name = game_rule_names; *name; name++)
        VEC_PUSH(&profile->systems, (Expense){.name = string_copy(*name)});
    profile->family_count = profile->systems.count;
    for (TickPart part = 0; part < TICK_PART_COUNT; part++)
        VEC_PUSH(&profile->systems, (Expense){.name = string_copy(part_names[part])});
}

static void expenses_free(Expenses *expenses) {
    VEC_EACH (expense, expenses)
        free(expense->name);
    VEC_FREE(expenses);
}

static void stop(Service *service) {
    expenses_free(&((Profile *)service)->systems);
    expenses_free(&((Profile *)service)->packs);
}

static void attach(const Profile *profile, Meter *meter) {
    server_setup(profile->service.server)->sim->worlds->meter = meter;
}

void profile_begin_tick(Profile *profile) {
    attach(profile, &profile->meter);
    profile->lapped = os_seconds();
    if (profile->ticks)
        profile->longest_gap[1] = MAX(profile->longest_gap[1], profile->lapped - profile->began);
    profile->began = profile->lapped;
}

void profile_lap(Profile *profile, TickPart part) {
    stepped(&profile->meter, profile->family_count + part);
}

static void mark(Expenses *expenses) {
    VEC_EACH (expense, expenses) {
        expense->marks[0] = expense->marks[1];
        expense->marks[1] = expense->seconds;
    }
}

void profile_end_tick(Profile *profile) {
    attach(profile, NULL);
    double took = profile->lapped - profile->began;
    profile->seconds += took;
    profile->longest[1] = MAX(profile->longest[1], took);
    for (size_t i = 0; i < TICK_BOUND_COUNT; i++)
        profile->within[i] += took <= tick_bounds[i];
    if (++profile->ticks % SPELL_TICKS)
        return;
    mark(&profile->systems);
    mark(&profile->packs);
    profile->marks[0] = profile->marks[1];
    profile->marks[1] = profile->ticks;
    profile->longest[0] = profile->longest[1];
    profile->longest_gap[0] = profile->longest_gap[1];
    profile->longest[1] = profile->longest_gap[1] = 0;
}

static double lately(const Expense *expense) {
    return expense->seconds - expense->marks[0];
}

static int dearest_first(const void *a, const void *b) {
    return (lately(a) < lately(b)) - (lately(a) > lately(b));
}

static Json *milliseconds(double seconds) {
    return json_real(round(seconds * 1e6) / 1e3);
}

// It leaves out what comes to less than `least` a tick.
static Json *describe(const Expenses *expenses, double ticks, double least) {
    Expenses sorted = {0};
    VEC_EACH (expense, expenses)
        if (lately(expense) >= least * ticks)
            VEC_PUSH(&sorted, *expense);
    VEC_SORT(&sorted, dearest_first);
    Json *costs = json_object_new_object();
    VEC_EACH (expense, &sorted)
        json_object_object_add(costs, expense->name, milliseconds(lately(expense) / ticks));
    VEC_FREE(&sorted);
    return costs;
}

static ANSWER(answer_profile) {
    const Profile *profile = (const Profile *)service_of(console->server, &profile_service);
    uint64_t ticks = profile->ticks - profile->marks[0];
    if (!ticks)
        return error_set(error, "there has been no tick yet");
    double total = 0;
    VEC_EACH (system, &profile->systems)
        total += lately(system);
    json_object_object_add(result, "ticks", json_object_new_uint64(ticks));
    json_object_object_add(result, "mean_ms", milliseconds(total / (double)ticks));
    json_object_object_add(result, "longest_ms",
                           milliseconds(MAX(profile->longest[0], profile->longest[1])));
    json_object_object_add(result, "longest_gap_ms",
                           milliseconds(MAX(profile->longest_gap[0], profile->longest_gap[1])));
    json_object_object_add(result, "systems", describe(&profile->systems, (double)ticks, 5e-7));
    json_object_object_add(result, "packs", describe(&profile->packs, (double)ticks, 0));
    return true;
}

static const Verb verbs[] = {
    {"profile", "", "The milliseconds of a tick lately, by system and by pack",
     &no_arguments_fields, .answer = answer_profile},
    {0},
};

const ServiceType profile_service = {
    .name = "profile", .size = sizeof(Profile), .verbs = verbs, .start = start, .stop = stop};
