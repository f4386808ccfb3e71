#include "base/random.h"
#include "client/outlines.h"
#include "support/meadow.h"
#include "world/land.h"

typedef struct {
    Scenario world;
    Diorama *diorama;
    Swatches swatches;
    InsetModel model;
} Studio;

static Studio studio_of(Scenario world) {
    return (Studio){world, diorama_create(world.sim->grid, outlines_create(world.sim)),
                    .swatches = swatches_make(world.sim->content)};
}

static void studio_end(Studio *studio) {
    diorama_free_model(&studio->model);
    swatches_free(&studio->swatches);
    diorama_destroy(studio->diorama);
    scenario_end(&studio->world);
}

static void build(Studio *studio, DioramaFrame frame) {
    diorama_follow(studio->diorama);
    diorama_prepare(studio->diorama, frame);
    diorama_build(studio->diorama, &studio->swatches, &(Inlays){0}, &studio->model);
}

// The quad that covers the middle of a cell's face, or NULL. No second one may.
static const InsetVertex *quad_on(const InsetModel *model, Int3 cell, Face face) {
    Int3 spot = int3_sub(cell, model->middle);
    for (Axis axis = 0; axis < AXIS_COUNT; axis++)
        spot.on[axis] = INSET_STEPS * spot.on[axis] +
                        INSET_STEPS / 2 * (1 + (axis == face_axis(face) ? face_sign(face) : 0));
    const InsetVertex *found = NULL;
    for (size_t i = 0; i < model->faces[face].count; i += 4) {
        const InsetVertex *quad = &model->faces[face].items[i];
        Int3 a = int3(quad[0].position[0], quad[0].position[1], quad[0].position[2]),
             b = int3(quad[3].position[0], quad[3].position[1], quad[3].position[2]);
        if (cells_contain((Cells){int3_min(a, b), int3_max(a, b)}, spot)) {
            assert_null(found);
            found = quad;
        }
    }
    return found;
}

static Pixel top_color(const InsetModel *model, Int3 cell) {
    const InsetVertex *quad = quad_on(model, cell, FACE_TOP);
    assert_present(quad);
    return quad->color;
}

static bool same_color(Pixel a, Pixel b) {
    return memcmp(&a, &b, sizeof a) == 0;
}

static NameId named(const Studio *studio, NameKind kind, const char *name) {
    NameId id = 0;
    assert_true(names_find(&studio->world.sim->content->names[kind], slice_of(name), &id));
    return id;
}

TEST(every_open_face_under_the_cut_is_covered_once_after_any_edits) {
    static const char *const blocks[] = {"hull", "glass", "stone", "nothing", "nothing"};
    Studio studio = studio_of(scenario_start(NULL, "void"));
    const Grid *grid = studio.world.sim->grid;
    Random random = 5;
    // Where eight chunks meet, a long way out.
    Int3 middle = int3(1 << 30, 0, -(1 << 30));
    Cells near = cells_around(middle, 5);
    for (int round = 0; round < 12; round++) {
        for (int edit = 0; edit < 10; edit++) {
            Int3 at = middle;
            for (Axis axis = 0; axis < AXIS_COUNT; axis++)
                at.on[axis] += random_between(&random, -5, 2);
            run(&studio.world, "fill %d %d %d %d %d %d %s", at.x, at.y, at.z, at.x + edit % 4,
                at.y + edit % 3, at.z + round % 4, blocks[edit % 5]);
        }
        int32_t cut = random_between(&random, -2, 7);
        build(&studio, (DioramaFrame){middle, 12, cut});
        BOX_EACH (cell, near) {
            for (Face face = 0; face < FACE_COUNT; face++) {
                Int3 beyond = int3_step(cell, face);
                bool open = face != FACE_BOTTOM && cell.y < cut && grid_solid(grid, cell) &&
                            (beyond.y == cut || !grid_solid(grid, beyond));
                assert_int_equal(quad_on(&studio.model, cell, face) != NULL, open);
            }
        }
    }
    studio_end(&studio);
}

TEST(equal_colours_merge_down_a_column_and_lower_vertices_are_darker) {
    Studio studio = studio_of(scenario_start(NULL, "void"));
    run(&studio.world, "fill 0 0 0 0 8 0 stone\nfill 0 6 0 0 8 0 sand");
    build(&studio, (DioramaFrame){int3(0, 0, 0), 8, 20});
    assert_int_equal(studio.model.faces[FACE_SOUTH].count, 2 * 4);
    const InsetVertex *quad = quad_on(&studio.model, int3(0, 0, 0), FACE_SOUTH);
    assert_present(quad);
    assert_ptr_equal(quad, quad_on(&studio.model, int3(0, 5, 0), FACE_SOUTH));
    assert_true(quad[2].position[AXIS_Y] < quad[0].position[AXIS_Y]);
    assert_true(quad[2].color.g < quad[0].color.g);
    studio_end(&studio);
}

TEST(a_colour_is_named_or_painted_or_the_mean_of_the_texture) {
    test_file("inks/pack.json", "{\"name\": \"inks\"}");
    test_file("inks/blocks/ink.json", "{\"inherits\": \"hull\", \"color\": [1, 2, 3]}");
    Error error;
    Content *content = test_content_with(test_path("inks"), &error);
    assert_ok(content, &error);
    Studio studio = studio_of(scenario_start(content, "void"));
    run(&studio.world, "fill 0 0 0 0 0 0 ink\nfill 1 0 0 1 0 0 sand\nfill 2 0 0 2 0 0 hull");
    NameId sand = named(&studio, KIND_SPRITE, "sprites/land/sand");
    grid_set(studio.world.sim->grid, PLANE_SPRITE + FACE_TOP, int3(2, 0, 0), (CellValue)sand);
    build(&studio, (DioramaFrame){int3(0, 0, 0), 8, 20});
    assert_true(same_color(top_color(&studio.model, int3(0, 0, 0)), (Pixel){1, 2, 3, 255}));
    double red = 0;
    for (int i = 0; i < SPRITE_SIDE * SPRITE_SIDE; i++)
        red += content->cells.items[content->sprites[sand].first].pixels[i].r;
    for (int x = 1; x <= 2; x++)
        assert_near(top_color(&studio.model, int3(x, 0, 0)).r, red / SPRITE_SIDE / SPRITE_SIDE, 1);
    studio_end(&studio);
    content_destroy(content);
}

TEST(a_land_is_tinted_and_hides_its_caves_until_the_cut_opens_them) {
    Studio studio = studio_of(meadow_start());
    run(&studio.world, "fill 0 -9 0 3 -8 3 nothing");
    build(&studio, (DioramaFrame){int3(0, 1, 0), 16, 30});
    assert_null(quad_on(&studio.model, int3(1, -10, 1), FACE_TOP));
    Pixel grass = top_color(&studio.model, int3(1, 0, 1));
    assert_true(grass.g > grass.r && grass.g > grass.b);

    build(&studio, (DioramaFrame){int3(0, 70, 0), 16, 100}); // far above, it lies at the bottom
    assert_true(same_color(top_color(&studio.model, int3(1, 100 - DIORAMA_HEIGHT, 1)), grass));

    TintTable *tints = studio.world.sim->tints;
    memset(&tints[named(&studio, KIND_TINT, "grass")], 0, sizeof *tints);
    assert_true(swatches_follow(&studio.swatches, tints));
    build(&studio, (DioramaFrame){int3(0, 1, 0), 16, 30});
    assert_int_equal(top_color(&studio.model, int3(1, 0, 1)).g, 0);

    build(&studio, (DioramaFrame){int3(0, -9, 0), 16, -7});
    assert_null(quad_on(&studio.model, int3(1, 0, 1), FACE_TOP));
    assert_true(top_color(&studio.model, int3(1, -10, 1)).g >
                2 * top_color(&studio.model, int3(5, -8, 1)).g);
    studio_end(&studio);
}

TEST(a_tree_shows_until_it_is_taken) {
    Studio studio = studio_of(meadow_start());
    Grid *grid = studio.world.sim->grid;
    NameId oak = named(&studio, KIND_ARCHETYPE, "trees/oak");
    LandThings things = {0};
    for (int x = 0; x < 20; x++)
        land_things(grid->land, grid_survey(grid, int3(x, 0, 0)), &things);
    Int3 cell = {0};
    VEC_EACH (thing, &things)
        cell = thing->archetype == oak ? thing->cell : cell;
    assert_int_equal(cell.y, 1);
    DioramaFrame frame = {cell, 4, 30};
    build(&studio, frame);
    size_t with_tree = studio.model.faces[FACE_SOUTH].count;
    grid_set(grid, PLANE_TAKEN, cell, 1);
    build(&studio, frame);
    assert_true(studio.model.faces[FACE_SOUTH].count < with_tree);
    VEC_FREE(&things);
    studio_end(&studio);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_open_face_under_the_cut_is_covered_once_after_any_edits),
        cmocka_unit_test(equal_colours_merge_down_a_column_and_lower_vertices_are_darker),
        cmocka_unit_test(a_colour_is_named_or_painted_or_the_mean_of_the_texture),
        cmocka_unit_test(a_land_is_tinted_and_hides_its_caves_until_the_cut_opens_them),
        cmocka_unit_test(a_tree_shows_until_it_is_taken),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
