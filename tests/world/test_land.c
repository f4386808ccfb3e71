#include "base/os.h"
#include "base/random.h"
#include "base/workers.h"
#include "sim/ground.h"
#include "support/meadow.h"
#include "world/grid_codec.h"
#include "world/land.h"

#include <xxhash.h>

// As the first saves of a planet hold it. It must never be edited.
static Scenario frozen_land(void) {
    Scenario world = scenario_start(NULL, "planet");
    Buffer recipe = {0};
    Error error;
    assert_ok(os_read_file(PERIGEE_SOURCE_DIR "/tests/world/first_land.json", &recipe, &error) &&
                  ground_set_land(world.sim, buffer_slice(&recipe), &error),
              &error);
    VEC_FREE(&recipe);
    return world;
}

// Of its blocks and its things, by their names.
static uint64_t hash_of(const Grid *grid, Cells chunks) {
    Buffer bytes = {0};
    LandThings things = {0};
    BOX_EACH (at, chunks) {
        grid_encode(grid, chunk_cells(at), &bytes);
        if (at.y == chunks.min.y)
            land_things(grid->land, grid_survey(grid, at), &things);
    }
    VEC_EACH (thing, &things)
        buffer_print(&bytes, "%s %d %d %d %d",
                     content_name(grid->content, KIND_ARCHETYPE, thing->archetype), thing->cell.x,
                     thing->cell.y, thing->cell.z, thing->variety);
    uint64_t hash = XXH3_64bits(bytes.items, bytes.count);
    VEC_FREE(&bytes);
    VEC_FREE(&things);
    return hash;
}

static Cells chunks_around(int32_t x, int32_t z) {
    Int3 at = int3_shift(int3(x, 0, z), CHUNK_BITS);
    return (Cells){int3(at.x - 1, -3, at.z - 1), int3(at.x + 1, 3, at.z + 1)};
}

TEST(the_ground_under_the_first_saves_never_moves) {
    static const struct {
        int32_t x, z;
        uint64_t hash;
    } golden[] = {
        {0, 0, 0x04c54e556fdd42d7U},
        {-560, 565, 0x2baa0728be39f31fU},
        {186, -214, 0x849187cd8e376ff4U},
        {-126, 283, 0xb8ce8749cb6fe750U},
        {-330, -330, 0x57177cb7d00ef5adU},
        {200, -2000, 0x2fa4eb6fde8175abU},
        {1000000000, -1000000000, 0x5425dee0ea942ca0U},
    };
    Scenario world = frozen_land();
    for (size_t i = 0; i < COUNT_OF(golden); i++)
        assert_int_equal(hash_of(world.sim->grid, chunks_around(golden[i].x, golden[i].z)),
                         golden[i].hash);
    scenario_end(&world);
}

typedef struct {
    const Land *land;
    VEC(Int3) places;
    Chunk **chunks;
} Batch;

static void generate(void *context, size_t index, int worker) {
    (void)worker;
    Batch *batch = context;
    LandSurvey *survey = NEW(LandSurvey);
    Int3 at = batch->places.items[index];
    land_survey(batch->land, at.x * CHUNK_SIDE, at.z * CHUNK_SIDE, 1, survey);
    batch->chunks[index] = land_generate(batch->land, survey, at);
    free(survey);
}

TEST(any_order_and_any_number_of_workers_give_the_same_land) {
    Cells chunks = chunks_around(100, 200);
    Scenario plain = scenario_start(NULL, "planet");
    uint64_t expected = hash_of(plain.sim->grid, chunks);
    for (int threads = 0; threads < 5; threads += 2) {
        Scenario world = scenario_start(NULL, "planet");
        Batch batch = {.land = world.sim->grid->land,
                       .chunks = NEW_ARRAY(Chunk *, (size_t)cells_volume(chunks))};
        Random random = (Random)threads;
        BOX_EACH (at, chunks) {
            VEC_PUSH(&batch.places, at);
            Int3 *other =
                &batch.places.items[random_between(&random, 0, (int32_t)batch.places.count - 1)];
            batch.places.items[batch.places.count - 1] = *other;
            *other = at;
        }
        Workers *workers = workers_create(threads);
        workers_start(workers, generate, &batch, batch.places.count);
        workers_wait(workers);
        workers_destroy(workers);
        for (size_t i = 0; i < batch.places.count; i++)
            grid_adopt(world.sim->grid, batch.chunks[i]);
        assert_int_equal(hash_of(world.sim->grid, chunks), expected);
        VEC_FREE(&batch.places);
        free(batch.chunks);
        scenario_end(&world);
    }
    run(&plain, "land reset planet 1");
    assert_int_not_equal(hash_of(plain.sim->grid, chunks), expected);
    scenario_end(&plain);
}

typedef struct {
    int sea, lake, overhang, cave, sea_cave, ore, plant, ruin;
} Census;

static void look_at(const Grid *grid, Int3 cell, int32_t ground, Census *census) {
    const char *name = grid_name(grid, PLANE_BLOCK, grid_get(grid, PLANE_BLOCK, cell));
    bool open = !grid_solid(grid, cell), wet = grid_liquid(grid, cell),
         roofed = grid_solid(grid, int3_step(cell, FACE_TOP));
    census->sea += wet && cell.y == -1;
    census->lake += wet && cell.y > 0;
    census->overhang += open && roofed && cell.y > ground && cell.y > 40;
    census->cave += open && !wet && roofed && cell.y < ground - 8;
    census->sea_cave += wet && roofed && cell.y < ground - 8;
    census->ore += text_ends_with(name, "_ore");
    census->ruin += text_ends_with(name, "brick");
    if (grid_block(grid, grid_get(grid, PLANE_BLOCK, cell))->draw == DRAW_PLANT) {
        census->plant++;
        if (!grid_solid(grid, int3_step(cell, FACE_BOTTOM)))
            fail_msg("the plant at %d %d %d hangs", cell.x, cell.y, cell.z);
    }
    for (Face face = 0; wet && face < FACE_COUNT; face++)
        if (face != FACE_TOP && !grid_solid(grid, int3_step(cell, face)) &&
            !grid_liquid(grid, int3_step(cell, face)))
            fail_msg("the water at %d %d %d hangs", cell.x, cell.y, cell.z);
}

TEST(the_planet_has_all_its_parts_and_nothing_hangs) {
    Scenario world = scenario_start(NULL, "planet");
    Grid *grid = world.sim->grid;
    Census census = {0};
    uint32_t biomes = 0;
    LandBoxes ruins = {0};
    land_structures(grid->land, cells_around(int3(0, 0, 0), 500), &ruins);
    assert_true(ruins.count > 3);
    Random random = 5;
    for (size_t i = 0; i < 400; i++) {
        Int3 first = i < ruins.count ? ruins.items[i].min
                                     : int3(random_between(&random, -3000, 3000), 0,
                                            random_between(&random, -3000, 3000));
        for (int step = 0; step < 16; step++) {
            Int3 cell = int3(first.x + step, 0, first.z + step / 2);
            const LandSurvey *survey = grid_survey(grid, int3_shift(cell, CHUNK_BITS));
            int column = (cell.z & CHUNK_MASK) * CHUNK_SIDE + (cell.x & CHUNK_MASK);
            int32_t ground = survey->ground[column];
            biomes |= 1U << survey->biome[column];
            for (cell.y = ground - 40; cell.y < MAX(ground + 16, 0); cell.y++)
                look_at(grid, cell, ground, &census);
        }
        grid_trim(grid, NULL, 0, 0);
    }
    assert_int_equal(biomes + 1,
                     1U << world.sim->content->lands[world.sim->kind->land].biomes.count);
    assert_true(census.sea && census.lake && census.overhang && census.cave);
    assert_true(census.sea_cave && census.ore && census.plant && census.ruin);
    VEC_FREE(&ruins);
    scenario_end(&world);
}

TEST(a_coarse_survey_agrees_with_the_fine_ones) {
    Scenario world = scenario_start(NULL, "planet");
    LandSurvey *coarse = NEW(LandSurvey);
    land_survey(world.sim->grid->land, -256, 999999744, CHUNK_SIDE, coarse);
    for (int i = 0; i < LAYER_CELLS; i += 7) {
        const LandSurvey *fine =
            grid_survey(world.sim->grid, int3_shift(int3(coarse->x + i % CHUNK_SIDE * CHUNK_SIDE, 0,
                                                         coarse->z + i / CHUNK_SIDE * CHUNK_SIDE),
                                                    CHUNK_BITS));
        assert_int_equal(coarse->ground[i], fine->ground[0]);
        assert_int_equal(coarse->water[i], fine->water[0]);
        assert_int_equal(coarse->top[i], fine->top[0]);
    }
    assert_true(coarse->highest > coarse->lowest + 20);
    free(coarse);
    scenario_end(&world);
}

TEST(new_players_stand_on_dry_ground_whatever_the_seed) {
    Scenario world = scenario_start(NULL, "planet");
    for (int seed = 0; seed < 40; seed++) {
        run(&world, "land reset planet %d", seed);
        const Grid *grid = world.sim->grid;
        Int3 cell = land_spawn(grid->land);
        assert_true(grid_solid(grid, int3_step(cell, FACE_BOTTOM)));
        assert_false(grid_solid(grid, cell) || grid_liquid(grid, cell) ||
                     grid_solid(grid, int3_step(cell, FACE_TOP)));
    }
    scenario_end(&world);
}

TEST(a_recipe_from_a_later_version_is_refused) {
    Scenario world = scenario_start(NULL, "planet");
    Error error;
    assert_null(land_open(world.sim->grid, slice_of("{\"version\": 2}"), &error));
    assert_contains(error.message, "version 2");
    scenario_end(&world);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_ground_under_the_first_saves_never_moves),
        cmocka_unit_test(any_order_and_any_number_of_workers_give_the_same_land),
        cmocka_unit_test(the_planet_has_all_its_parts_and_nothing_hangs),
        cmocka_unit_test(a_coarse_survey_agrees_with_the_fine_ones),
        cmocka_unit_test(new_players_stand_on_dry_ground_whatever_the_seed),
        cmocka_unit_test(a_recipe_from_a_later_version_is_refused),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
