#include "base/os.h"
#include "client/chart.h"
#include "client/display.h"
#include "client/minimap.h"
#include "support/meadow.h"

// It loads a graphics driver, as perigee does.
#include "foreign_leaks.c" // NOLINT(bugprone-suspicious-include)

static uint64_t settle(Minimap *minimap, Vec3 foot) {
    minimap_update(minimap, foot, false, 1);
    while (!minimap_settled(minimap)) {
        os_sleep(0.001);
        minimap_update(minimap, foot, false, 1);
    }
    return minimap_model(minimap)->stamp;
}

TEST(a_roof_is_cut_away_but_a_beam_is_not_and_a_jump_moves_nothing) {
    Scenario world = meadow_start();
    Vec3 foot = vec3(0.5, 1, 0.5);
    run(&world, "fill -4 5 0 4 5 0 planks");
    assert_true(minimap_frame(world.sim, foot, false).cut > 6);
    run(&world, "fill -4 5 -4 4 5 4 planks");
    assert_int_equal(minimap_frame(world.sim, foot, false).cut, 3);
    assert_int_equal(minimap_frame(world.sim, vec3(0.5, 2.2, 0.5), false).cut, 3);
    assert_int_equal(minimap_frame(world.sim, vec3(20.5, 200, 0.5), false).middle.y, 1);
    scenario_end(&world);
}

TEST(the_minimap_follows_edits_doors_and_a_walk_and_otherwise_rests) {
    Scenario world = meadow_start();
    Minimap *minimap = minimap_create(world.sim);
    Vec3 foot = vec3(0.5, 1, 0.5);
    uint64_t bare = settle(minimap, foot);
    run(&world, "fill 500 1 0 500 1 0 stone");
    minimap_update(minimap, vec3(2, 1, 0.5), false, 1);
    assert_true(minimap_settled(minimap));
    run(&world, "fill 5 1 5 5 1 5 stone");
    assert_int_not_equal(settle(minimap, foot), bare);
    run(&world, "fill 5 1 5 5 1 5 nothing");
    assert_int_equal(settle(minimap, foot), bare);
    int door = entity_in(run(&world, "spawn airlock 5 1 5"));
    uint64_t shut = settle(minimap, foot);
    assert_int_not_equal(shut, bare);
    run(&world, "send %d power_on\nsend %d open\ntick 30", door, door);
    assert_int_not_equal(settle(minimap, foot), shut);
    settle(minimap, vec3(40.5, 1, 0.5));
    assert_int_equal(minimap_model(minimap)->middle.x, 40);
    minimap_update(minimap, foot, true, 1); // it may end while a build runs
    minimap_destroy(minimap);
    scenario_end(&world);
}

// Whatever picture has been kept from before, a red patch is where its mark would be.
TEST(the_picture_turns_and_glides_with_the_marks) {
    enum { SIDE = 200 };
    Error error;
    Display *display =
        display_open(test_content(), (WindowSetup){WINDOW_OFFSCREEN, SIDE, SIDE, true}, &error);
    assert_ok(display, &error);
    InsetModel model = {.middle = int3(1000000000, 0, 0), .radius = 48, .stamp = 1};
    for (int16_t corner = 0; corner < 4; corner++)
        VEC_PUSH(
            &model.faces[FACE_TOP],
            (InsetVertex){{corner & 1 ? 88 : 72, 0, corner & 2 ? -40 : -56}, {255, 0, 0, 255}});
    Vec3 patch = vec3_add(vec3_of(model.middle), vec3(10, 0, -6));
    for (int frame = 0; frame < 24; frame++) {
        InsetView view = {vec3_add(vec3_of(model.middle), vec3(0.7 * frame, 0, 0)),
                          25 * floor(frame / 3.0), frame < 12 ? 35 : 60, 30};
        Inset inset = {0, 0, SIDE, SIDE, &model, .view = view};
        renderer_draw(display->renderer,
                      &(Scene){.camera = display_camera(display, view.focus, 0, 0)},
                      &(Overlay){.inset = &inset});
        Image image = renderer_read(SIDE, SIDE);
        Vec3 sum = {0};
        for (int i = 0; i < SIDE * SIDE; i++)
            if (image.pixels[i].r > 128 && image.pixels[i].g < 20)
                sum = vec3_add(sum, vec3(i % SIDE + 0.5, floor((double)i / SIDE) + 0.5, 1));
        assert_true(sum.z > 10);
        InsetPoint point = inset_project(&view, patch);
        assert_near(sum.x / sum.z, (1 + point.right) * SIDE / 2, 1);
        assert_near(sum.y / sum.z, (1 - point.up) * SIDE / 2, 1);
        free(image.pixels);
    }
    diorama_free_model(&model);
    display_close(display);
}

static bool chart_shows(const Chart *chart, double x, double z, Pixel color) {
    const Image *image = &chart->picture.image;
    int across = (int)((x - chart->west) / chart->blocks_per_pixel),
        down = (int)((z - chart->north) / chart->blocks_per_pixel);
    return memcmp(&image->pixels[down * image->width + across], &color, sizeof color) == 0;
}

static void name_area(Grid *grid, Cells floor, const char *name) {
    CellValue area = 0;
    assert_true(grid_intern(grid, PLANE_AREA, slice_of(name), &area, &(Error){""}));
    grid_fill(grid, PLANE_AREA, floor, area);
}

TEST(a_deck_shows_doorways_and_names_each_room_from_inside_it) {
    Scenario world = scenario_start(NULL, "void");
    // A corridor round a hall, with a doorway between them and a low stretch in the north.
    run(&world, "fill 0 0 0 20 3 20 hull\nfill 1 1 1 19 2 19 nothing\nfill 3 1 3 17 2 17 hull\n"
                "fill 4 1 4 16 2 16 nothing\nfill 3 1 10 3 1 10 nothing\nfill 5 2 1 9 2 2 hull");
    Grid *grid = world.sim->grid;
    name_area(grid, (Cells){int3(0, 0, 0), int3(20, 0, 20)}, "Ring");
    name_area(grid, (Cells){int3(3, 0, 3), int3(17, 0, 17)}, "Hall");
    Swatches swatches = swatches_make(world.sim->content);
    Chart chart = {0};
    chart_draw_deck(&chart, world.sim, &swatches, int3(1, 1, 1));
    assert_true(chart_shows(&chart, 3.5, 10.5, COLOR_DOOR));
    assert_false(chart_shows(&chart, 7.5, 1.5, COLOR_DOOR));
    assert_true(chart_shows(&chart, -0.5, 10.5, INSET_BACKDROP));
    assert_int_equal(chart.rooms.count, 2);
    assert_near(vec3_distance(chart.rooms.items[0].middle, vec3(10.5, 1, 10.5)), 0, 0);
    assert_string_equal(grid_area(grid, vec3_cell(chart.rooms.items[1].middle)), "Ring");

    run(&world, "fill 1000000 0 0 1000000 0 0 hull");
    chart_draw_deck(&chart, world.sim, &swatches, int3(1, 1, 1));
    assert_true(chart.picture.image.width <= 2050 && chart.rooms.count == 2);
    chart_free(&chart);
    swatches_free(&swatches);
    scenario_end(&world);
}

TEST(captions_never_overlap) {
    Error error;
    Canvas *canvas = canvas_create(&error);
    assert_ok(canvas, &error);
    canvas_begin(canvas, 1280, 720);
    MapMarks marks = {0};
    size_t drawn = 0;
    for (int i = 0; i < 300; i++)
        drawn +=
            map_marks_caption(&marks, canvas, (Point){(float)(i * 37 % 400), (float)(i * 53 % 300)},
                              (Caption){"Cargo bay", FONT_SMALL, (float)(i % 80)});
    assert_true(drawn > 10 && drawn < 100);
    // Each is a plate, and then its eight letters.
    const OverlayVertices *shapes = &canvas_overlay(canvas)->shapes;
    assert_int_equal(shapes->count, drawn * 9 * 4);
    for (size_t i = 0; i < drawn; i++) {
        for (size_t j = 0; j < i; j++) {
            const OverlayVertex *a = &shapes->items[i * 9 * 4], *b = &shapes->items[j * 9 * 4];
            assert_true(a[3].x <= b->x || b[3].x <= a->x || a[3].y <= b->y || b[3].y <= a->y);
        }
    }
    map_marks_free(&marks);
    canvas_destroy(canvas);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_roof_is_cut_away_but_a_beam_is_not_and_a_jump_moves_nothing),
        cmocka_unit_test(the_minimap_follows_edits_doors_and_a_walk_and_otherwise_rests),
        cmocka_unit_test(the_picture_turns_and_glides_with_the_marks),
        cmocka_unit_test(a_deck_shows_doorways_and_names_each_room_from_inside_it),
        cmocka_unit_test(captions_never_overlap),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
