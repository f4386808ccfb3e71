#include "support/maze.h"
#include "world/grid_codec.h"

static const Cells space = {{{-36, -4, -36}}, {{35, 3, 35}}};

TEST(blocks_and_their_masks_agree_with_an_array) {
    static CellValue expected[8][72][72];
    Grid *grid = grid_create(test_content());
    Random random = 1;
    for (int step = 0; step < 150; step++) {
        Cells cells = step % 40 ? random_cells(&random, space, 50) : space;
        CellValue block = (CellValue)random_between(&random, 0, 6);
        grid_fill(grid, PLANE_BLOCK, cells, block);
        BOX_EACH (cell, cells)
            expected[cell.y + 4][cell.z + 36][cell.x + 36] = block;
        for (int probe = 0; probe < 300; probe++) {
            Int3 cell = random_cell(&random, space);
            block = expected[cell.y + 4][cell.z + 36][cell.x + 36];
            assert_int_equal(grid_get(grid, PLANE_BLOCK, cell), block);
            assert_int_equal(grid_solid(grid, cell), grid_block(grid, block)->solid);
            assert_int_equal(grid_opaque(grid, cell), grid_block(grid, block)->draw == DRAW_OPAQUE);
        }
    }
    grid_destroy(grid);
}

TEST(a_uniform_chunk_stores_no_array) {
    Grid *grid = grid_create(test_content());
    grid_set(grid, PLANE_BLOCK, int3(3, 3, 3), block_named("glass"));
    grid_fill(grid, PLANE_BLOCK, chunk_cells(int3(0, 0, 0)), block_named("hull"));
    const Chunk *chunk = grid_chunk(grid, int3(0, 0, 0));
    assert_present(chunk);
    for (int y = 0; y < CHUNK_SIDE; y++)
        assert_true(chunk->layers[y]->shared);
    assert_null(chunk->details);
    grid_destroy(grid);
}

TEST(far_chunks_that_share_a_place_in_the_ring_stay_apart) {
    Grid *grid = grid_create(test_content());
    Int3 near = int3(1, 1, 1), far = int3(1 + RING_SIDE * CHUNK_SIDE * 3000000, 1, 1);
    grid_set(grid, PLANE_BLOCK, near, 1);
    grid_set(grid, PLANE_BLOCK, far, 2);
    assert_true(grid_get(grid, PLANE_BLOCK, near) == 1 && grid_get(grid, PLANE_BLOCK, far) == 2);
    grid_drop(grid, int3_shift(far, CHUNK_BITS));
    assert_true(grid_get(grid, PLANE_BLOCK, near) == 1 && grid_get(grid, PLANE_BLOCK, far) == 0);
    grid_destroy(grid);
}

static void send_changes(Grid *from, Grid *to) {
    Buffer bytes = {0};
    Error error;
    for (Cells cells; grid_take_change(from, WATCH_NETWORK, &cells); bytes.count = 0) {
        grid_encode(from, cells, &bytes);
        assert_ok(grid_decode(to, buffer_slice(&bytes), &error), &error);
    }
    VEC_FREE(&bytes);
}

TEST(a_copy_that_is_sent_only_the_changes_stays_equal) {
    Random random = 2;
    Grid *grid = maze_create(&random, space, 200), *copy = grid_create(test_content());
    grid_watch(grid, WATCH_NETWORK);
    for (int step = 0; step < 60; step++) {
        maze_change(grid, &random, space);
        grid_fill(grid, PLANE_PANE, random_cells(&random, space, 9), 0);
        if (step % 3 == 2)
            send_changes(grid, copy);
    }
    for (Plane plane = 0; plane < PLANE_COUNT; plane++)
        BOX_EACH (cell, space)
            assert_int_equal(grid_get(copy, plane, cell), grid_get(grid, plane, cell));
    grid_destroy(grid);
    grid_destroy(copy);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(blocks_and_their_masks_agree_with_an_array),
        cmocka_unit_test(a_uniform_chunk_stores_no_array),
        cmocka_unit_test(far_chunks_that_share_a_place_in_the_ring_stay_apart),
        cmocka_unit_test(a_copy_that_is_sent_only_the_changes_stays_equal),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
