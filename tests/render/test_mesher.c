#include "render/terrain.h"
#include "support/maze.h"

static const Cells space = {{{-8, -8, -8}}, {{39, 12, 39}}};

static Corner plain_corner(const Lights *lights, Face face, Int3 front, int corner) {
    Int3 u = int3_step(front, face_towards(face_u(face), corner & 1));
    Int3 v = int3_step(front, face_towards(face_v(face), corner & 2));
    const Int3 cells[] = {front, u, v, int3_sub(int3_add(u, v), front)};
    bool open[4];
    Corner sum = 0;
    for (int i = 0; i < 4; i++) {
        open[i] = !grid_opaque(lights->grid, cells[i]) && !lights_shaded(lights, cells[i]);
        if (open[i] && (i < 3 || open[1] || open[2]))
            sum += corner_of(lights_at(lights, cells[i]));
    }
    return sum;
}

static Key face_key(Int3 front, Face face, uint32_t sprite) {
    Key key = int3_key(front);
    key.high |= (uint64_t)(sprite * FACE_COUNT + face) << 32;
    return key;
}

static void expect(Table *faces, Int3 front, Face face, uint32_t sprite) {
    Key key = face_key(front, face, sprite);
    table_set_number(faces, key, table_number(faces, key) + 1);
}

// Counts the faces of one cell, one at a time.
static void expect_cell(const Grid *grid, Int3 cell, Table *faces) {
    CellValue type = grid_get(grid, PLANE_BLOCK, cell);
    const Block *block = grid_block(grid, type);
    for (Face face = 0; face < FACE_COUNT; face++) {
        Int3 front = int3_step(cell, face);
        CellValue paint = grid_get(grid, PLANE_SPRITE + face, cell),
                  pane = grid_pane(grid, cell, face);
        NameId own = face == FACE_TOP      ? block->top
                     : face == FACE_BOTTOM ? block->bottom
                                           : block->sprite;
        if (grid_opaque(grid, front))
            continue;
        if (type && grid_get(grid, PLANE_BLOCK, front) != type) {
            expect(faces, front, face, paint ? paint : own);
            if (block->draw == DRAW_CUTOUT)
                expect(faces, cell, face ^ 1, paint ? paint : own);
        }
        if (pane && face_sign(face) < 0 && !grid_opaque(grid, cell)) {
            expect(faces, front, face, grid_block(grid, pane)->sprite);
            expect(faces, cell, face ^ 1, grid_block(grid, pane)->sprite);
        }
    }
}

static void cross_off(const Lights *lights, const Quad *quad, Table *faces) {
    for (int i = 0; i < quad->width * quad->height; i++) {
        Int3 front = int3(quad->front[0], quad->front[1], quad->front[2]);
        front.on[face_u(quad->face)] += i % quad->width;
        front.on[face_v(quad->face)] += i / quad->width;
        Key key = face_key(front, quad->face, quad->sprite);
        uint64_t left = table_number(faces, key);
        assert_true(left > 0);
        if (left > 1)
            table_set_number(faces, key, left - 1);
        else
            table_remove(faces, key);
        for (int corner = 0; corner < 4; corner++)
            assert_int_equal(quad->corners[corner],
                             plain_corner(lights, quad->face, front, corner));
    }
}

static Lights *light_maze(Random *random) {
    Lights *lights = lights_create(maze_create(random, space, 250));
    for (int i = 0; i < 12; i++) {
        Int3 cell = random_cell(random, space);
        lights_add_lamp(lights, cell, (Rgbs)random_between(random, 1, 0xfff));
        lights_add_shade(lights, random_cell(random, space));
    }
    lights_update(lights);
    return lights;
}

static void destroy_maze(Lights *lights) {
    Grid *grid = lights->grid;
    lights_destroy(lights);
    grid_destroy(grid);
}

TEST(quads_cover_exactly_the_faces_that_show_with_the_light_in_front_of_them) {
    Mesher *mesher = mesher_create(CHUNK_SIDE);
    Quads quads = {0};
    for (Random seed = 1; seed <= 4; seed++) {
        Random random = seed * 1000;
        Lights *lights = light_maze(&random);
        Table faces = {0};
        Cells chunk = chunk_cells(int3(0, 0, 0));
        BOX_EACH (cell, chunk)
            expect_cell(lights->grid, cell, &faces);
        assert_true(faces.count > 2000);
        mesher_run(mesher, lights, int3(0, 0, 0), INT32_MAX, &quads);
        assert_true(quads.count < faces.count);
        VEC_EACH (quad, &quads)
            cross_off(lights, quad, &faces);
        assert_int_equal(faces.count, 0);
        table_free(&faces);
        destroy_maze(lights);
    }
    VEC_FREE(&quads);
    mesher_destroy(mesher);
}

TEST(an_evenly_lit_box_is_six_quads) {
    Lights *lights = lights_create(grid_create(test_content()));
    grid_fill(lights->grid, PLANE_BLOCK, chunk_cells(int3(-1, 0, 5)), block_named("hull"));
    Mesher *mesher = mesher_create(CHUNK_SIDE);
    Quads quads = {0};
    mesher_run(mesher, lights, int3(-1, 0, 5), INT32_MAX, &quads);
    assert_int_equal(quads.count, FACE_COUNT);
    VEC_FREE(&quads);
    mesher_destroy(mesher);
    destroy_maze(lights);
}

// The order of quads at one distance is of no account, so this is a sum.
static uint64_t draw(Terrain *terrain) {
    Scene scene = {.camera = {vec3(16, 30, 60), .pitch = -30, .fov = 90, .range = 128, .width = 16,
                              .height = 9}};
    Sight sight = {0};
    sight_open(&sight, camera_frustum(&scene.camera));
    terrain_draw(terrain, &sight, &scene);
    uint64_t sum = 0;
    for (SceneLayer layer = 0; layer < LAYER_COUNT; layer++)
        VEC_EACH (vertex, &scene.layers[layer])
            sum += random_mix(vertex->light + ((uint64_t)vertex->cell << 32) +
                              int3_key(vec3_cell(vec3(vertex->position[0], vertex->position[1],
                                                      vertex->position[2])))
                                  .low);
    scene_free(&scene);
    return sum;
}

TEST(meshes_kept_up_on_workers_equal_fresh_ones_made_without) {
    Random random = 5;
    Lights *lights = light_maze(&random);
    Terrain *kept = terrain_create(lights, INT32_MAX, false, 3);
    uint64_t first = draw(kept), last = 0;
    for (int step = 0; step < 25; step++) {
        if (step % 2)
            maze_change(lights->grid, &random, space);
        else
            lights_add_lamp(lights, random_cell(&random, space), 0x9ab);
        lights_update(lights);
        last = draw(kept);
    }
    terrain_destroy(kept);
    Terrain *fresh = terrain_create(lights, INT32_MAX, false, 0);
    assert_int_not_equal(first, last);
    assert_int_equal(draw(fresh), last);
    terrain_destroy(fresh);
    destroy_maze(lights);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(quads_cover_exactly_the_faces_that_show_with_the_light_in_front_of_them),
        cmocka_unit_test(an_evenly_lit_box_is_six_quads),
        cmocka_unit_test(meshes_kept_up_on_workers_equal_fresh_ones_made_without),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
