#include "support/scenario.h"

#include "console/scripts.h"
#include "rules/rules.h"
#include "sim/hash.h"
#include "store/recipe.h"

#include <stdio.h>

Scenario scenario_of(Sim *sim) {
    Error error;
    assert_ok(scripts_attach(sim, &error), &error);
    return (Scenario){.console = {.sim = sim, .admin = true}, .sim = sim};
}

Scenario scenario_start(const Content *content, const char *world) {
    content = content ? content : test_content();
    WorldState state = {0};
    Error error;
    assert_ok(content_require(content, KIND_WORLD, slice_of(world), &state.kind, &error), &error);
    state.height = content->worlds[state.kind].height;
    Sim *sim = sim_create(game_rules, content, state);
    assert_ok(!sim->kind->land || recipe_start(sim, &error), &error);
    return scenario_of(sim);
}

void scenario_end(Scenario *scenario) {
    json_object_put(scenario->result);
    sim_destroy(scenario->sim);
    *scenario = (Scenario){0};
}

static bool run_line(Scenario *scenario, Slice line) {
    json_object_put(scenario->result);
    scenario->result = console_run(&scenario->console, line);
    assert_non_null(scenario->result);
    return console_succeeded(scenario->result);
}

Json *run(Scenario *scenario, const char *format, ...) {
    char lines[4096];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(lines, sizeof lines, format, arguments);
    va_end(arguments);
    for (const char *line = strtok(lines, "\n"); line; line = strtok(NULL, "\n"))
        if (!run_line(scenario, slice_of(line)))
            fail_msg("%s: %s", line, text_at(scenario->result, "error"));
    return scenario->result;
}

const char *refuse(Scenario *scenario, const char *format, ...) {
    char line[4096];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(line, sizeof line, format, arguments);
    va_end(arguments);
    uint64_t before = sim_hash(scenario->sim);
    if (run_line(scenario, slice_of(line)))
        fail_msg("%s: was not refused", line);
    assert_int_equal(sim_hash(scenario->sim), before);
    return text_at(scenario->result, "error");
}

const char *text_at(Json *result, const char *key) {
    Json *value = json_get(result, key);
    assert_non_null(value);
    return json_object_is_type(value, json_type_string) ? json_object_get_string(value)
                                                        : json_text(value);
}

int entity_in(const Json *result) {
    assert_non_null(json_get(result, "entity"));
    return json_object_get_int(json_get(result, "entity"));
}

Vec3 position_of(const Scenario *scenario, int entity) {
    const Place *place =
        place_of(scenario->sim->entities, sim_find(scenario->sim, (EntityId)entity));
    assert_present(place);
    return place->position;
}
