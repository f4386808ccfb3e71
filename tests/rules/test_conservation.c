// Random building, doors, blasts, saving and loading, against plain references.
#include "support/station.h"

#include "base/random.h"
#include "rules/air/ducts.h"
#include "rules/fluids/fluids.h"
#include "rules/items/items.h"
#include "rules/rules.h"
#include "sim/hash.h"

enum { SIDE = 9, DOORS = 6, WORKS = 24 };

static void build(Scenario *world) {
    run(world, "fill -9 0 -9 9 3 9 reinforced_hull\nfill -8 1 -8 8 2 8 nothing\nair fill 0 1 "
               "0\nfill 0 1 -8 0 2 8 hull\nfill -8 1 0 8 2 0 hull");
    static const int doors[DOORS][2] = {{0, -4}, {0, 4}, {-4, 0}, {4, 0}, {5, 0}, {9, 4}};
    for (int i = 0; i < DOORS; i++)
        run(world, "fill %d 1 %d %d 1 %d nothing\nspawn airlock %d 1 %d\nsend %d power_on",
            doors[i][0], doors[i][1], doors[i][0], doors[i][1], doors[i][0], doors[i][1], i + 1);
    run(world,
        "lay supply_pipe -7 0 2 7 0 2\nlay scrubber_pipe -7 0 2 7 0 2\nlay pipe -7 0 -2 7 0 "
        "-2\nlay sewage_pipe 6 0 -7 6 0 7\nlay cable -7 0 5 7 0 5\nlay disposal_pipe -7 0 7 7 0 7");
    static const char *const works[] = {
        "vent -3 1 2",
        "vent 3 1 2",
        "scrubber 5 1 2",
        "canisters/air -7 1 2 {'machine': {'states': ['joined']}}",
        "canisters/carbon_dioxide 3 1 -5",
        "silo -7 1 -2 {'fluid_holder': {'starts_with': {'water': 3000, 'oil': 500}}}",
        "pump -4 1 -2",
        "valve 2 1 -2",
        "tank 6 1 -2",
        "tap 4 1 -2",
        "drain 6 1 -3",
        "filter -2 1 -2",
        "engine -7 1 5 {'machine': {'states': ['running']}}",
        "apc 1 1 5",
        "lockers/engineering -5 1 -6",
        "lockers/emergency 5 1 6",
        "chute -7 1 7",
        "outlet 7 1 7",
        "fuel_tank -3 1 -7",
        "gravity_generator 2 1 4"};
    for (size_t i = 0; i < COUNT_OF(works); i++)
        spawn(world, "%s", works[i]);
    for (int i = -7; i <= 7; i += 2)
        spawn(world, "steel %d 1 3 {'item': {'amount': 7}}", i);
}

static void act_at_random(Scenario *world, Random *random) {
    static const char *const blocks[] = {"nothing", "nothing",  "hull",
                                         "glass",   "scaffold", "porous"};
    static const char *const conduits[] = {"pipe", "supply_pipe", "scrubber_pipe", "sewage_pipe"};
    static const char *const seals[] = {"airlock", "firelock", "flaps", "valve"};
    int x = random_between(random, -SIDE, SIDE), y = random_between(random, 0, 3),
        z = random_between(random, -SIDE, SIDE);
    int pick = random_between(random, 0, 23), id = random_between(random, 1, DOORS + WORKS);
    char *lines[] = {
        string_format("tick %d", pick),
        string_format("tick %d", pick),
        string_format("fill %d %d %d %d %d %d %s", x, y, z, x + pick % 3, y + pick / 20,
                      z + pick / 8, blocks[pick % 6]),
        string_format("fill %d 1 %d %d 2 %d hull", x, z, x + pick % 2 * 5, z + (1 - pick % 2) * 5),
        string_format("pane %d %d %d %s %s", x, y, z, face_names[pick % 6],
                      pick < 16 ? "glass" : "nothing"),
        string_format("send %d use", 1 + pick % DOORS),
        string_format("send %d use", id),
        string_format("spawn %s %d 1 %d", seals[pick % 4], x, z),
        string_format("lay %s %d 0 %d %d 0 %d", conduits[pick % 4], x, z, x, z / 3),
        string_format("cut %s %d 0 -2 %d 0 2", conduits[pick % 4], x, x),
        string_format(pick < 5 ? "explode %d 1 %d 2.5" : "air %d 1 %d", x, z),
        string_format("remove %d", pick < 3 && id <= DOORS + 14 ? id : 0),
    };
    json_object_put(
        console_run(&world->console, slice_of(lines[random_next(random) % COUNT_OF(lines)])));
    for (size_t i = 0; i < COUNT_OF(lines); i++)
        free(lines[i]);
}

typedef struct {
    Amounts gases, fluids;
    int64_t items;
} Totals;

// The air is counted cell by cell, and not by the rooms' own sums.
static Totals totals_of(Sim *sim) {
    Totals totals = {ducts_total(sim), fluids_total(sim), 0};
    Mixture cells = {0}, rooms = air_in_rooms(sim), vented = air_vented(sim);
    Cells all = {int3(-SIDE, 0, -SIDE), int3(SIDE + 5, 4, SIDE + 5)};
    BOX_EACH (cell, all) {
        Mixture there = air_at(sim, cell);
        for (int i = 0; i < AMOUNT_LIMIT; i++)
            assert_true(there.of[i] >= 0);
        amounts_add(&cells, &there, 1);
    }
    assert_memory_equal(&cells, &rooms, sizeof cells);
    amounts_add(&totals.gases, &cells, 1);
    amounts_add(&totals.gases, &vented, 1);
    totals.gases.of[HEAT] = 0;
    Amounts spilled = fluids_spilled(sim);
    amounts_add(&totals.fluids, &spilled, 1);
    for (Cursor each = entities_with(sim->entities, &item_fields); cursor_next(&each);)
        totals.items += item_of(sim->entities, each.entity)->amount;
    return totals;
}

// An open cell that is in no room must have a way out of the bounds, by a plain search.
static void assert_what_is_enclosed_is_in_a_room(Sim *sim) {
    Cells all = {int3(-SIDE - 1, -1, -SIDE - 1), int3(SIDE + 6, 5, SIDE + 6)};
    Table outside = {0};
    VEC(Int3) waiting = {0};
    VEC_PUSH(&waiting, all.min);
    while (waiting.count) {
        Int3 cell = waiting.items[--waiting.count];
        if (!cells_contain(all, cell) || air_room(sim, cell).litres > 0 ||
            table_count(&outside, int3_key(cell), true) > 1)
            continue;
        for (uint32_t ways = air_ways_out(sim, cell); ways; ways &= ways - 1)
            VEC_PUSH(&waiting, int3_step(cell, (Face)__builtin_ctz(ways)));
    }
    BOX_EACH (cell, all)
        assert_int_equal(air_is_open(sim, cell),
                         (air_room(sim, cell).litres > 0) +
                             (table_find(&outside, int3_key(cell)) != NULL));
    table_free(&outside);
    VEC_FREE(&waiting);
}

static void reopen(Scenario *world, const char *path) {
    Error error;
    run(world, "save");
    save_close(world->console.save);
    scenario_end(world);
    Save *save = save_open(path, &error);
    assert_ok(save, &error);
    Sim *sim = save_load(save, game_rules, test_content(), &error);
    assert_ok(sim, &error);
    *world = scenario_of(sim);
    world->console.save = save;
}

TEST(gas_fluid_and_items_stay_exact_and_a_world_that_is_reloaded_goes_on_the_same) {
    for (Random seed = 0; seed < 8; seed++) {
        Error error;
        const char *path = test_path((char[]){(char)('a' + seed), 0});
        Scenario steady = scenario_start(NULL, "void"), stopping = scenario_start(NULL, "void");
        assert_ok(stopping.console.save = save_open(path, &error), &error);
        save_adopt(stopping.console.save, stopping.sim);
        build(&steady);
        build(&stopping);
        Totals start = totals_of(steady.sim);
        Random one = seed, other = seed;
        for (int step = 1; step <= 400; step++) {
            act_at_random(&steady, &one);
            act_at_random(&stopping, &other);
            if (step % 25 == 0) {
                reopen(&stopping, path);
                assert_what_is_enclosed_is_in_a_room(steady.sim);
            }
            assert_int_equal(sim_hash(steady.sim), sim_hash(stopping.sim));
            Totals now = totals_of(steady.sim);
            assert_memory_equal(&now, &start, sizeof now);
        }
        Mixture vented = air_vented(steady.sim);
        Amounts spilled = fluids_spilled(steady.sim);
        assert_true(amounts_total(&vented) > 0 && amounts_total(&spilled) > 0);
        save_close(stopping.console.save);
        scenario_end(&steady);
        scenario_end(&stopping);
    }
}

TEST(heat_is_exact_too_while_nothing_gets_out) {
    Scenario world = two_rooms(NULL);
    run(&world, "fill 11 1 5 11 1 5 nothing\nspawn airlock 11 1 5\nsend 1 power_on\nair heat 2 1 2 "
                "5000\nair heat 20 1 2 3\nair add 3 1 9 vapour 900");
    Mixture start = air_in_rooms(world.sim);
    Random random = 5;
    for (int step = 0; step < 200; step++) {
        int x = random_between(&random, 0, 1) * 11 + random_between(&random, 1, 10),
            z = random_between(&random, 1, 10);
        run(&world, "fill %d 1 %d %d 2 %d %s\nsend 1 use\ntick 7", x, z, x, z,
            step % 3 ? "nothing" : "hull");
        Mixture now = air_in_rooms(world.sim);
        assert_memory_equal(&now, &start, sizeof now);
    }
    scenario_end(&world);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(
            gas_fluid_and_items_stay_exact_and_a_world_that_is_reloaded_goes_on_the_same),
        cmocka_unit_test(heat_is_exact_too_while_nothing_gets_out),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
