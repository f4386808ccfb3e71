// An entity as a save holds it, behind the row's checksum: its archetype, and then JSON.
#include "fuzz/target.h"
#include "sim/entity_copy.h"
#include "store/stored_entity.h"
#include "support/busy.h"

static void try_input(Slice input) {
    Scenario world = scenario_start(NULL, "void");
    run(&world, "fill -2 0 -2 2 0 2 hull\nspawn crew 0 1 0\nspawn locker 1 1 0");
    StoredEntity stored = {.id = ++world.sim->state.last_entity};
    stored.archetype = text_take_word(&input);
    stored.overrides = input;
    if (stored_entity_restore(world.sim, stored, &(Error){""}))
        run(&world, "tick 3\nhash");
    scenario_end(&world);
}

static void sow(Seeds *seeds) {
    Scenario world = scenario_start(NULL, "void");
    Random random = 1;
    busy_build(&world);
    for (int step = 0; step < 100; step++)
        busy_step(&world, &random);
    Buffer copies = {0};
    for (Cursor each = entities_with(world.sim->entities, &place_fields); cursor_next(&each);) {
        const EntityCopy *copy = entity_copy(world.sim->entities, each.entity.id, &copies);
        Json *json = copy_to_json(test_content(), copy);
        buffer_print(seeds_add(seeds), "%s %s",
                     content_name(test_content(), KIND_ARCHETYPE, copy->archetype),
                     json_text(json));
        json_object_put(json);
    }
    VEC_FREE(&copies);
    scenario_end(&world);
}

DEFINE_TARGET(entity);
