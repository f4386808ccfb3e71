// How conduits, haze, bursts and machines are drawn. No tick runs, so each test sets the haze and
// the fields itself, as a server would in a client's copy.
#include "client/looks.h"
#include "client/scanner_panel.h"
#include "client/view.h"
#include "rules/fluids/fluids.h"
#include "rules/health/health.h"
#include "rules/power/power.h"
#include "support/scenario.h"

static Scenario world;
static View *view;
static Viewpoint viewpoint;

// A hall with a bare floor and a closet behind its east wall, seen from its west end.
static int enter_hall(void **state) {
    (void)state;
    world = scenario_start(NULL, "station");
    run(&world, "fill 0 0 0 31 3 31 hull\nfill 1 1 1 27 2 30 nothing\nfill 29 1 1 30 2 30 nothing");
    air_refresh_haze(world.sim);
    view = view_create(world.sim, INT32_MAX);
    viewpoint =
        (Viewpoint){.camera = {vec3(4.5, 1.6, 15.5), 90, 0, VIEW_FOV, 0, VIEW_RANGE, 0, 1280, 720}};
    return 0;
}

static int leave_hall(void **state) {
    (void)state;
    view_destroy(view);
    scenario_end(&world);
    return 0;
}

static const Scene *look_after(double seconds) {
    viewpoint.seconds += seconds;
    view_build(view, &viewpoint);
    return &view->scene;
}

static NameId named(NameKind kind, const char *name) {
    NameId id = 0;
    assert_true(names_find(&world.sim->content->names[kind], slice_of(name), &id));
    return id;
}

static EntityRef spawn(const char *what) {
    return sim_find(world.sim, (EntityId)entity_in(run(&world, "spawn %s", what)));
}

static void fill_haze(int32_t west, int32_t east, uint32_t mark) {
    HazeMarks marks = {0};
    for (int z = 1; z < CHUNK_MASK; z++)
        memset(&marks.at[z][west], (int)mark, (size_t)east - (size_t)west + 1);
    for (int y = 1; y <= 2; y++)
        haze_put(&world.sim->haze, int3(0, y, 0), &marks);
}

// How many times over these would cover the screen, if each faces the eye.
static double screens_of(const Figures *figures) {
    double tall = tan(VIEW_FOV / 2 * RADIANS_PER_DEGREE), wide = tall * 1280 / 720, total = 0;
    VEC_EACH (figure, figures) {
        double depth = figure->corner[AXIS_X], left = figure->corner[AXIS_Z],
               top = figure->corner[AXIS_Y];
        double across =
            fmin((left + figure->across[AXIS_Z]) / depth, wide) - fmax(left / depth, -wide);
        double down = fmin(top / depth, tall) - fmax((top + figure->down[AXIS_Y]) / depth, -tall);
        total += fmax(across, 0) * fmax(down, 0) / (4 * wide * tall);
    }
    return total;
}

TEST(conduits_show_on_a_bare_floor_and_under_tiles_only_to_a_scanner) {
    Grid *grid = world.sim->grid;
    for (int32_t x = 7; x <= 9; x++)
        piece_lay(grid, int3(x, 0, 15), named(KIND_CONDUIT, "cable"));
    piece_lay(grid, int3(29, 0, 15), named(KIND_CONDUIT, "cable"));
    assert_in_range(look_after(0)->figures.count, 3, 20);
    grid_fill(grid, PLANE_SPRITE + FACE_TOP, (Cells){int3(7, 0, 15), int3(9, 0, 15)},
              (CellValue)named(KIND_SPRITE, "sprites/floors/command"));
    assert_int_equal(look_after(0)->figures.count + view->scene.veils.count, 0);

    EntityRef holder = spawn("crew 4 1 15");
    viewpoint.self = holder.id;
    assert_int_equal(look_after(0)->veils.count, 0);
    hands_add(world.sim->entities, holder)->held = named(KIND_ARCHETYPE, "scanner");
    size_t traces = look_after(0)->veils.count;
    assert_true(traces >= 3);
    piece_lay(grid, int3(20, 3, 15), named(KIND_CONDUIT, "cable")); // beyond its reach
    assert_int_equal(look_after(0)->veils.count, traces);
    static Readings readings;
    readings =
        (Readings){1, {{int3(8, 0, 15), named(KIND_CONDUIT, "cable"), {""}, true, FACE_EAST}}};
    viewpoint.readings = &readings;
    assert_int_equal(look_after(0)->veils.count, traces + 1);
}

TEST(all_lanes_lie_side_by_side_within_their_block) {
    const Content *content = world.sim->content;
    const Pipework *pipework = &view->pipework;
    const Conduit *first = content->conduits + 1,
                  *end = content->conduits + names_count(&content->names[KIND_CONDUIT]);
    for (const Conduit *one = first; one < end; one++) {
        double middle = pipework->offsets[one->lane], half = one->width * pipework->scale / 2;
        assert_true(middle > half && middle < 1 - half);
        for (const Conduit *other = first; other < one; other++)
            assert_true(other->lane == one->lane || fabs(pipework->offsets[other->lane] - middle) >
                                                        half + other->width * pipework->scale / 2);
    }
}

TEST(a_direction_is_told_as_the_player_sees_it) {
    assert_contains(scanner_direction(FACE_EAST, 100), "↑");
    assert_contains(scanner_direction(FACE_EAST, 0), "→");
    assert_contains(scanner_direction(FACE_EAST, -90), "↓");
    assert_contains(scanner_direction(FACE_NORTH, 90), "←");
    assert_contains(scanner_direction(FACE_TOP, 90), "up");
}

TEST(a_hall_full_of_gas_covers_the_screen_only_a_few_times_and_tints_those_in_it) {
    uint32_t plasma = HAZE_GAS + HAZE_LEVELS * named(KIND_GAS, "plasma") + HAZE_LEVELS - 1;
    fill_haze(29, 30, plasma);
    assert_int_equal(look_after(0)->veils.count, 0);
    fill_haze(6, 27, plasma);
    double outside = screens_of(&look_after(1)->veils);
    assert_true(outside > 0.5 && outside < 2.5);
    assert_near(view->scene.mist.share, 0, 0);
    fill_haze(1, 27, plasma);
    assert_true(screens_of(&look_after(2)->veils) < 1.5);
    assert_true(view->scene.mist.share > 0.5 &&
                view->scene.mist.color.x > view->scene.mist.color.y);
}

TEST(fire_lights_its_surroundings_with_a_few_lamps_until_it_is_out) {
    fill_haze(8, 27, HAZE_FIRE + HAZE_LEVELS - 1);
    double flames = screens_of(&look_after(0)->figures);
    assert_in_range(100 * flames, 10, 150);
    Int3 light = rgbs_color(lights_at(view->lights, int3(5, 1, 15)));
    assert_true(light.x > 5 && light.x > light.z);
    assert_in_range(view->lights->lamp_counts.count, 1, FIRE_LAMP_LIMIT);
    uint64_t built = terrain_meshes_built(view->terrain);
    look_after(1);
    assert_int_equal(terrain_meshes_built(view->terrain), built);
    fill_haze(1, 27, HAZE_CLEAR);
    assert_int_equal(look_after(1)->figures.count, 0);
    assert_int_equal(view->lights->lamp_counts.count, 0);
}

TEST(a_blast_flashes_shakes_all_but_the_calm_and_leaves_nothing) {
    look_after(0);
    for (int i = 0; i < 2 * BURST_LIMIT; i++)
        view_burst(view, &(Burst){.kind = i % 2 ? BURST_GUST : BURST_POUR,
                                  .position = vec3(12, 1.5, 15),
                                  .size = 5});
    view_burst(view, &(Burst){.kind = BURST_BLAST, .position = vec3(9.5, 1.5, 15.5), .size = 3});
    assert_true(look_after(0.1)->figures.count > 0 && view->scene.veils.count > 0);
    assert_true(lights_at(view->lights, int3(5, 1, 15)) && view->scene.camera.yaw != 90);
    viewpoint.calm = true;
    assert_near(look_after(0.1)->camera.yaw, 90, 0);
    assert_int_equal(look_after(2)->figures.count + view->scene.veils.count, 0);
    assert_int_equal(view->lights->lamp_counts.count, 0);
}

TEST(a_look_follows_power_a_suit_and_the_fluid_in_a_gauge) {
    Entities *entities = world.sim->entities;
    EntityRef plant = spawn("treatment 8 1 8"), lamp = spawn("emergency_lamp 9 1 8"),
              person = spawn("crew 10 1 8"), tank = spawn("tank 11 1 8");
    power_add(entities, plant)->on = true;
    assert_true(looks_shown(world.sim, plant).glow > 0 && looks_shown(world.sim, plant).fps > 0);
    power_add(entities, plant)->on = false;
    assert_true(looks_shown(world.sim, plant).glow == 0 && looks_shown(world.sim, plant).fps == 0);

    lungs_add(entities, person)->suited = true;
    assert_int_equal(looks_shown(world.sim, person).sprite,
                     named(KIND_SPRITE, "sprites/people/suited"));
    health_add(entities, person)->dead = true;
    assert_int_not_equal(looks_shown(world.sim, person).sprite,
                         named(KIND_SPRITE, "sprites/people/suited"));

    Look fluid;
    assert_false(looks_gauge(world.sim, tank, &fluid));
    fluid_holder_add(entities, tank)->fluid = named(KIND_FLUID, "water");
    fluid_holder_add(entities, tank)->percent = 50;
    assert_true(looks_gauge(world.sim, tank, &fluid) && fluid.tint.z > fluid.tint.x);
    assert_near(fluid.size.y, gauge_add(entities, tank)->size.y / 2, 1e-9);

    run(&world, "send %d power_off", (int)lamp.id);
    assert_true(!power_allows(world.sim, lamp) && looks_shown(world.sim, lamp).glow == 1);
}

#define IN_HALL(test) cmocka_unit_test_setup_teardown(test, enter_hall, leave_hall)

int main(void) {
    const struct CMUnitTest tests[] = {
        IN_HALL(conduits_show_on_a_bare_floor_and_under_tiles_only_to_a_scanner),
        IN_HALL(all_lanes_lie_side_by_side_within_their_block),
        cmocka_unit_test(a_direction_is_told_as_the_player_sees_it),
        IN_HALL(a_hall_full_of_gas_covers_the_screen_only_a_few_times_and_tints_those_in_it),
        IN_HALL(fire_lights_its_surroundings_with_a_few_lamps_until_it_is_out),
        IN_HALL(a_blast_flashes_shakes_all_but_the_calm_and_leaves_nothing),
        IN_HALL(a_look_follows_power_a_suit_and_the_fluid_in_a_gauge),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
