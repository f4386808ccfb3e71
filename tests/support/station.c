#include "support/station.h"

#include "store/pmap.h"

#include <stdio.h>

double number_at(Json *result, const char *key) {
    assert_present(json_get(result, key));
    return json_object_get_double(json_get(result, key));
}

int64_t sum_at(Json *result, const char *key) {
    int64_t sum = 0;
    assert_present(json_get(result, key));
    json_object_object_foreach (json_get(result, key), name, amount) {
        (void)name;
        sum += json_object_get_int64(amount);
    }
    return sum;
}

int64_t amount_at(Json *result, const char *key, const char *name) {
    assert_present(json_get(result, key));
    return json_object_get_int64(json_get(json_get(result, key), name));
}

double kpa_at(Scenario *world, const char *cell) {
    return number_at(run(world, "air %s", cell), "kpa");
}

bool is_powered(Scenario *world, int entity) {
    return json_object_get_boolean(json_get(run(world, "power %d", entity), "powered"));
}

const char *state_of(Scenario *world, int entity) {
    return text_at(run(world, "get %d", entity), "state");
}

Json *field_of(Scenario *world, int entity, const char *component, const char *field) {
    Json *fields = json_get(json_get(run(world, "get %d", entity), "components"), component);
    assert_present(fields);
    assert_present(json_get(fields, field));
    return json_get(fields, field);
}

int spawn(Scenario *world, const char *format, ...) {
    char line[1024];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(line, sizeof line, format, arguments);
    va_end(arguments);
    for (char *quote = line; (quote = strchr(quote, '\''));)
        *quote = '"';
    return entity_in(run(world, "spawn %s", line));
}

Scenario two_rooms(const Content *content) {
    Scenario world = scenario_start(content, "void");
    run(&world, "fill 0 0 0 22 3 11 hull\nfill 1 1 1 10 2 10 nothing\nfill 12 1 1 21 2 10 nothing\n"
                "air fill 5 1 5\nair fill 15 1 5");
    return world;
}

Scenario scenario_from_map(const char *lines) {
    Scenario world = scenario_start(NULL, "station");
    char *text = string_format("pmap 1\nsize 40 4 40\n%s\nend\n", lines);
    for (char *quote = text; (quote = strchr(quote, '\''));)
        *quote = '"';
    Error error;
    Map *map = pmap_read(test_content(), slice_of(text), &error);
    assert_ok(map, &error);
    assert_ok(map_start(map, world.sim, &error), &error);
    map_destroy(map);
    free(text);
    return world;
}
