// Console lines, with the JSON in them. A line that is refused must change nothing.
#include "console/verbs.h"
#include "fuzz/target.h"
#include "sim/hash.h"
#include "support/busy.h"

// These may rightly take minutes.
static bool is_long_work(Slice line) {
    line = text_without_byte_order_mark(line);
    Slice verb = text_take_word(&line);
    return text_is(verb, "tick") || text_is(verb, "walk") || text_is(verb, "fill");
}

static void try_input(Slice input) {
    Scenario world = scenario_start(NULL, "void");
    busy_build(&world);
    world.console.live = true;
    uint64_t before = sim_hash(world.sim);
    Json *result = is_long_work(input) ? NULL : console_run(&world.console, input);
    // A verb such as drive lets time pass, and may then fall short.
    if (result && !console_succeeded(result) && !world.sim->state.tick &&
        sim_hash(world.sim) != before)
        abort();
    json_object_put(result);
    run(&world, "tick 2\nlight 0 1 1");
    scenario_end(&world);
}

static const char *example_of(const Field *field) {
    switch (field->type) {
    case FIELD_INT3:
    case FIELD_VEC3:
        return "1 1 2";
    case FIELD_BOOL:
        return "on";
    case FIELD_CHOICE:
        return field->choices[0];
    case FIELD_NAME:
    case FIELD_NAMES:
        return content_name(test_content(), (NameKind)field->kind, 1);
    default:
        return "3";
    }
}

static void sow(Seeds *seeds) {
    seeds_add_text(seeds, "spawn locker 1 1 1 {'label': {'name': 'A'}, 'look': null}");
    seeds_add_text(seeds, "set 3 {'place': {'position': [1.5, 1, 2.5], 'yaw': 90}}");
    VERB_EACH (verb, verb_lists) {
        Buffer *line = seeds_add(seeds);
        buffer_print(line, "%s", verb->name);
        for (uint32_t i = 0; i < verb->arguments->count; i++)
            buffer_print(line, " %s", example_of(&verb->arguments->fields[i]));
    }
}

DEFINE_TARGET(console);
