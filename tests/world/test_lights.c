#include "support/maze.h"
#include "support/scenario.h"

// Lamps and blocks stay in the middle, and their light within the whole.
enum { HALF = 26, SIDE = 2 * HALF + 1 };
static const Cells whole = {{{-HALF, -HALF, -HALF}}, {{HALF, HALF, HALF}}};
static const Cells middle = {{{-11, -6, -11}}, {{11, 6, 11}}};

typedef struct {
    Grid *grid;
    VEC(Lamp) lamps;
    VEC(Int3) shades;
} Setting;

static int index_of(Int3 cell) {
    return ((cell.y + HALF) * SIDE + cell.z + HALF) * SIDE + cell.x + HALF;
}

static void spread(const bool *closed, uint8_t *levels, Int3 cell, int level) {
    if (level <= 0 || closed[index_of(cell)] || levels[index_of(cell)] >= level)
        return;
    levels[index_of(cell)] = (uint8_t)level;
    for (Face face = 0; face < FACE_COUNT; face++)
        spread(closed, levels, int3_step(cell, face), level - 1);
}

static void compare_with_plain_spreading(const Setting *setting, const Lights *lights) {
    bool *closed = NEW_ARRAY(bool, SIDE *SIDE *SIDE);
    BOX_EACH (cell, middle)
        closed[index_of(cell)] = grid_opaque(setting->grid, cell);
    VEC_EACH (shade, &setting->shades)
        closed[index_of(*shade)] = true;
    for (int channel = 0; channel < 3; channel++) {
        uint8_t *levels = NEW_ARRAY(uint8_t, SIDE * SIDE * SIDE);
        VEC_EACH (lamp, &setting->lamps)
            spread(closed, levels, lamp->cell, rgbs_color(lamp->color).on[channel]);
        BOX_EACH (cell, whole)
            if (rgbs_color(lights_at(lights, cell)).on[channel] != levels[index_of(cell)])
                fail_msg("channel %d at %d %d %d is %d, not %d", channel, cell.x, cell.y, cell.z,
                         rgbs_color(lights_at(lights, cell)).on[channel], levels[index_of(cell)]);
        free(levels);
    }
    free(closed);
}

static void edit(Setting *setting, Lights *lights, Random *random) {
    Int3 cell = random_cell(random, middle);
    int32_t choice = random_between(random, 0, 9);
    if (choice < 3) {
        Lamp lamp = {cell, (Rgbs)random_between(random, 1, 0xfff), false};
        if (choice == 0 && setting->lamps.count)
            lamp = setting->lamps.items[0]; // a twin in the same cell
        VEC_PUSH(&setting->lamps, lamp);
        lights_add_lamp(lights, lamp.cell, lamp.color);
    } else if (choice < 6 && setting->lamps.count) {
        Lamp *lamp = &setting->lamps.items[random_next(random) % setting->lamps.count];
        lights_remove_lamp(lights, lamp->cell, lamp->color);
        *lamp = setting->lamps.items[--setting->lamps.count];
    } else if (choice == 6) {
        VEC_PUSH(&setting->shades, cell);
        lights_add_shade(lights, cell);
    } else if (choice == 7 && setting->shades.count) {
        lights_remove_shade(lights, setting->shades.items[--setting->shades.count]);
    } else {
        maze_change(setting->grid, random, middle);
    }
}

TEST(light_equals_a_full_recomputation_after_any_edits) {
    for (Random seed = 1; seed <= 3; seed++) {
        Random random = seed * 1000;
        Setting setting = {.grid = maze_create(&random, middle, 30)};
        Lights *lights = lights_create(setting.grid);
        for (int step = 1; step <= 120; step++) {
            edit(&setting, lights, &random);
            if (step % 15 == 0 || random_next(&random) % 3)
                lights_update(lights);
            if (step % 15 == 0)
                compare_with_plain_spreading(&setting, lights);
        }
        lights_destroy(lights);
        grid_destroy(setting.grid);
        VEC_FREE(&setting.lamps);
        VEC_FREE(&setting.shades);
    }
}

static const char *light_at(Scenario *world, int x) {
    return text_at(run(world, "light %d 1 1", x), "rgb");
}

TEST(a_removed_lamp_leaves_no_glow_in_the_next_chunk) {
    Scenario world = scenario_start(NULL, "void");
    int lamp = entity_in(run(&world, "spawn glowstick 31 1 1"));
    assert_string_equal(light_at(&world, 33), "[4,10,5]");
    run(&world, "remove %d", lamp);
    assert_string_equal(light_at(&world, 33), "[0,0,0]");
    scenario_end(&world);
}

TEST(colours_blend_walls_and_shut_doors_stop_them_and_glass_passes_them) {
    Scenario world = scenario_start(NULL, "void");
    run(&world, "fill 0 0 0 10 2 2 hull\nfill 1 1 1 9 1 1 nothing\n"
                "spawn glowstick 1 1 1 {\"light\": {\"color\": [15, 0, 0]}}\n"
                "spawn glowstick 9 1 1 {\"light\": {\"color\": [0, 0, 10]}}");
    assert_string_equal(light_at(&world, 7), "[9,0,8]");
    run(&world, "fill 5 1 1 5 1 1 hull");
    assert_string_equal(light_at(&world, 7), "[0,0,8]");
    run(&world, "fill 5 1 1 5 1 1 reinforced_glass\npane 3 1 1 east glass");
    assert_string_equal(light_at(&world, 7), "[9,0,8]");
    int door = entity_in(run(&world, "fill 5 1 1 5 1 1 nothing\nspawn airlock 5 1 1"));
    assert_string_equal(light_at(&world, 7), "[0,0,8]");
    run(&world, "send %d power_on\nsend %d open\ntick 30", door, door);
    assert_string_equal(light_at(&world, 7), "[9,0,8]");
    run(&world, "send %d close\ntick 30", door);
    assert_string_equal(light_at(&world, 7), "[0,0,8]");
    scenario_end(&world);
}

TEST(a_torch_follows_its_bearer) {
    Scenario world = scenario_start(NULL, "station");
    run(&world, "spawn crew 0 1 1\ntorch 1");
    assert_string_equal(light_at(&world, 0), "[11,10,9]");
    run(&world, "walk 1 90 200");
    assert_string_equal(light_at(&world, 0), "[0,0,0]");
    assert_string_equal(light_at(&world, (int)position_of(&world, 1).x), "[11,10,9]");
    scenario_end(&world);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(light_equals_a_full_recomputation_after_any_edits),
        cmocka_unit_test(a_removed_lamp_leaves_no_glow_in_the_next_chunk),
        cmocka_unit_test(colours_blend_walls_and_shut_doors_stop_them_and_glass_passes_them),
        cmocka_unit_test(a_torch_follows_its_bearer),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
