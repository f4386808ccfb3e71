#include "sim/lighting.h"
#include "support/maze.h"
#include "support/meadow.h"

// Edits stay in the first box, and light is compared in the second. The reference knows the third,
// which holds every path to those cells, and all that is above them.
static const Cells edited = {{{-12, -20, -12}}, {{12, 44, 12}}};
static const Cells compared = {{{-20, -36, -20}}, {{20, 50, 20}}};
enum { SIDE = 72, HEIGHT = 160 };
static const Cells known = {{{-SIDE / 2, -52, -SIDE / 2}},
                            {{SIDE / 2 - 1, HEIGHT - 53, SIDE / 2 - 1}}};

static size_t index_of(Int3 cell) {
    Int3 at = int3_sub(cell, known.min);
    return ((size_t)at.y * SIDE + (size_t)at.z) * SIDE + (size_t)at.x;
}

static uint8_t *plain_sky(const Lights *lights) {
    uint8_t *levels = NEW_ARRAY(uint8_t, SIDE * SIDE * HEIGHT);
    VEC(Int3) queue = {0};
    Cells top = {int3(known.min.x, known.max.y, known.min.z), known.max};
    BOX_EACH (column, top) {
        for (Int3 cell = column; cell.y >= known.min.y && !grid_opaque(lights->grid, cell);
             cell.y--) {
            levels[index_of(cell)] = LIGHT_MAX;
            VEC_PUSH(&queue, cell);
        }
    }
    for (size_t i = 0; i < queue.count; i++) {
        int level = levels[index_of(queue.items[i])] - 1;
        for (Face face = 0; level && face < FACE_COUNT; face++) {
            Int3 next = int3_step(queue.items[i], face);
            if (!cells_contain(known, next) || levels[index_of(next)] ||
                grid_opaque(lights->grid, next) || lights_shaded(lights, next))
                continue;
            levels[index_of(next)] = (uint8_t)level;
            VEC_PUSH(&queue, next);
        }
    }
    VEC_FREE(&queue);
    return levels;
}

// Returns how many cells are neither dark nor bright.
static int assert_as_plain(const Lights *lights) {
    uint8_t *levels = plain_sky(lights);
    int dim = 0;
    BOX_EACH (cell, compared) {
        int level = lights_at(lights, cell) >> RGBS_SKY;
        if (level != levels[index_of(cell)])
            fail_msg("%d %d %d has %d, not %d", cell.x, cell.y, cell.z, level,
                     levels[index_of(cell)]);
        dim += level % LIGHT_MAX != 0;
    }
    free(levels);
    return dim;
}

static void change(Lights *lights, Random *random) {
    Int3 cell = random_cell(random, edited);
    Cells box = cells_overlap(
        edited,
        (Cells){cell, int3_add(cell, random_cell(random, (Cells){.max = int3(14, 14, 14)}))});
    switch (random_between(random, 0, 7)) {
    case 0: // a roof, which may be chunks above the ground
        box.min.y = box.max.y = cell.y + random_between(random, 0, 50);
        // fall through
    case 1:
        grid_fill(lights->grid, PLANE_BLOCK, box, block_named(cell.x % 4 ? "stone" : "glass"));
        break;
    case 2:
        box.max = int3(cell.x + 1, edited.max.y, cell.z);
        // fall through
    case 3:
    case 4:
        grid_fill(lights->grid, PLANE_BLOCK, box, 0);
        break;
    case 5:
        (lights_shaded(lights, cell) ? lights_remove_shade : lights_add_shade)(lights, cell);
        break;
    case 6: // as when a client forgets one
        grid_drop(lights->grid, int3_shift(cell, CHUNK_BITS));
        break;
    default:
        grid_trim(lights->grid, NULL, 0, 0);
        lights_trim(lights, cells_around(int3_shift(cell, CHUNK_BITS), cell.x & 1));
    }
}

TEST(it_equals_a_full_recomputation_after_any_edits_in_any_order_of_loading) {
    for (Random seed = 1; seed <= 3; seed++) {
        Random random = seed * 7919;
        Scenario world = scenario_start(NULL, "planet");
        Lights *lights = sim_lights(world.sim);
        int dim = 0;
        for (int step = 1; step <= 60; step++) {
            change(lights, &random);
            if (step % 3)
                lights_at(sim_lights(world.sim), random_cell(&random, compared));
            if (step % 20 == 0)
                dim += assert_as_plain(sim_lights(world.sim));
        }
        assert_true(dim > 1000);
        scenario_end(&world);
    }
}

static int sky_at(Scenario *world, int x, int y, int z) {
    return json_object_get_int(json_get(run(world, "light %d %d %d", x, y, z), "sky"));
}

TEST(a_hut_is_dark_but_for_what_comes_in_at_its_door) {
    Scenario world = meadow_start();
    assert_int_equal(sky_at(&world, 33, 1, 3), 15);
    assert_int_equal(sky_at(&world, 33, -5, 3), 0);
    run(&world, "fill 28 1 0 36 4 6 planks\nfill 29 1 1 35 3 5 nothing");
    assert_int_equal(sky_at(&world, 33, 1, 3), 0);
    run(&world, "fill 28 1 3 28 1 3 nothing");
    assert_int_equal(sky_at(&world, 33, 1, 3), 9);
    run(&world, "fill 33 4 3 33 4 3 glass");
    assert_int_equal(sky_at(&world, 33, 1, 3), 15);
    run(&world, "fill 33 900000 3 33 900000 3 stone");
    assert_int_equal(sky_at(&world, 33, 1, 3), 10);
    scenario_end(&world);
}

TEST(the_chunks_of_a_lamp_that_has_gone_are_freed) {
    Scenario world = meadow_start();
    int lamp = entity_in(run(&world, "spawn glowstick 0 1 0"));
    Lights *lights = sim_lights(world.sim);
    lights_trim(lights, cells_none());
    assert_int_equal(rgbs_color(lights_at(lights, int3(-2, 1, -1))).y, 9);
    run(&world, "remove %d", lamp);
    lights_trim(sim_lights(world.sim), cells_none());
    assert_int_equal(lights->chunks.count + lights->skies.count + lights->roofs.count, 0);
    scenario_end(&world);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(it_equals_a_full_recomputation_after_any_edits_in_any_order_of_loading),
        cmocka_unit_test(a_hut_is_dark_but_for_what_comes_in_at_its_door),
        cmocka_unit_test(the_chunks_of_a_lamp_that_has_gone_are_freed),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
