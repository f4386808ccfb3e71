// The mark of a dive's goal leads round rock.
#include "client/mission/course.h"
#include "support/scenario.h"

static const Passing passing = {{{5.5, 5.5, 5.5}}, {{35.5, 5.5, 5.5}}, 1.7};

// A cave with a wall across it at X 20.
static Scenario split_cave(void) {
    Scenario world = scenario_start(NULL, "void");
    run(&world, "fill 0 0 0 40 12 40 hull\nfill 1 1 1 39 11 39 nothing\nfill 20 1 1 20 11 39 hull");
    return world;
}

// Long enough for a fresh search to end.
static Bearing settle(Course *course, const Scenario *world, Passing from) {
    for (int frame = 0; frame < 40; frame++)
        course_advance(course, world->sim->grid, from, 0.1);
    return course_bearing(course, world->sim->grid, from);
}

TEST(it_prefers_a_gap_that_fits_and_takes_a_narrow_one_if_it_must) {
    Scenario world = split_cave();
    Course course = {0};
    assert_near(vec3_distance(settle(&course, &world, passing).position, passing.goal), 0, 0);
    run(&world, "fill 20 5 15 20 5 15 nothing");
    assert_near(vec3_distance(settle(&course, &world, passing).position, vec3(20.5, 5.5, 15.5)), 0,
                2);
    run(&world, "fill 20 5 35 20 6 36 nothing");
    Bearing bearing = settle(&course, &world, passing);
    assert_near(vec3_distance(bearing.position, vec3(20.5, 6, 36)), 0, 2);
    assert_near(bearing.beyond, hypot(15, 30), 8);
    course_free(&course);
    scenario_end(&world);
}

TEST(a_goal_in_sight_is_marked_where_it_is) {
    Scenario world = split_cave();
    Course course = {0};
    Passing near = {vec3(25.5, 3.5, 30.5), passing.goal, passing.width};
    Bearing bearing = settle(&course, &world, near);
    assert_near(vec3_distance(bearing.position, passing.goal) + bearing.beyond, 0, 0);
    course_free(&course);
    scenario_end(&world);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(it_prefers_a_gap_that_fits_and_takes_a_narrow_one_if_it_must),
        cmocka_unit_test(a_goal_in_sight_is_marked_where_it_is),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
