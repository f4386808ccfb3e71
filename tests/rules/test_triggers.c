#include "sim/players.h"
#include "store/map_checks.h"
#include "store/pmap.h"
#include "support/scenario.h"

#define LINKED " {\"wiring\": {\"channel\": \"a\"}}\n"
enum { DOOR = 2, LAMP };

static bool is_open(const Sim *sim) {
    return leaves_of(sim->entities, sim_find(sim, DOOR))->open;
}

static bool is_lit(const Sim *sim) {
    return light_of(sim->entities, sim_find(sim, LAMP))->on;
}

static void go_to(Scenario *scenario, int entity, double x) {
    run(scenario, "set %d {\"place\": {\"position\": [%f, 1, 1.5]}}", entity, x);
    run(scenario, "tick 25");
}

TEST(a_trigger_works_what_it_is_linked_to) {
    Error error;
    Map *map = pmap_read(test_content(),
                         slice_of("pmap 1\nsize 12 4 3\nat 0..11 0..2 hull*4\n"
                                  "at 1..10 1 hull nothing*2 hull\nplace 1 1 1 spawn_point\n"
                                  "place 9 1 1 shutter" LINKED "place 7 1 1 lamp" LINKED
                                  "place 4 1 1 triggers/doors" LINKED
                                  "place 4 1 1 triggers/lights" LINKED "end\n"),
                         &error);
    assert_ok(map, &error);
    Sim *sim = map_world(map);
    assert_ok(map_start(map, sim, &error), &error);
    map_destroy(map);
    Scenario scenario = scenario_of(sim);
    go_to(&scenario, entity_in(run(&scenario, "spawn astronaut 2 1 1")), 4.5);
    assert_false(is_open(sim));
    EntityId player = 0;
    assert_ok(submit_join(sim, (Join){slice_of("key"), slice_of("Ada")}, &player, &error), &error);
    go_to(&scenario, (int)player, 4.5);
    assert_true(is_open(sim) && is_lit(sim));
    go_to(&scenario, (int)player, 1.5);
    assert_false(is_open(sim) || is_lit(sim));
    scenario_end(&scenario);
}

int main(void) {
    const struct CMUnitTest tests[] = {cmocka_unit_test(a_trigger_works_what_it_is_linked_to)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
