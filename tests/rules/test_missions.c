// The example mission, from a harbour that is only a quay.
#include "rules/health/health.h"
#include "rules/missions/missions.h"
#include "rules/vehicles/vehicles.h"
#include "sim/players.h"
#include "sim/worlds.h"
#include "support/crew.h"
#include "support/voyage.h"

#include <stdio.h>

static const char quay[] =
    "pmap 1\nsize 24 8 12\nat 0..23 0..11 hull\n"
    "place 4 1 5 spawn_point\nplace 5 1 5 spawn_point\nplace 4 1 3 mission_board\n"
    "place 16 1 3 mooring\nplace 16 1 8 mooring\n"
    "place 5 1 7 table {\"terminal\": {\"panel\": \"shop\"}, \"shop\": {\"goods\": [\"lure\"], "
    "\"currency\": \"money\"}}\nend\n";

static Scenario open_quay(Host *host, const char *save) {
    test_file("quay/pack.json", "{\"name\": \"quay\", \"depends\": [\"sea\"]}");
    test_file("quay/worlds/quay.json",
              "{\"inherits\": \"planet\", \"land\": \"\", \"day\": 0, \"map\": \"maps/quay\"}");
    test_file("quay/maps/quay.pmap", quay);
    test_file("quay/entities/lure.json",
              "{\"components\": {\"item\": {}, \"price\": {\"buy\": 100}}}");
    char *packs[] = {(char *)test_path("quay"), PERIGEE_SOURCE_DIR "/examples/cove"};
    return voyage_open(host, &(Options){.world = "quay", .packs = {packs, 2, 2}}, save);
}

static int join(Scenario *world, const char *key) {
    EntityId id = 0;
    Error error;
    assert_ok(submit_join(players_world(world->sim, slice_of(key)),
                          (Join){slice_of(key), slice_of(key)}, &id, &error),
              &error);
    return (int)id;
}

static int64_t money(Scenario *world) {
    return amount_at(run(world, "tallies"), "tallies", "money");
}

static EntityRef craft_of(const Scenario *world, int person) {
    return vehicles_of(world->console.sim, sim_find(world->console.sim, (EntityId)person));
}

static Vec3 craft_position(const Scenario *world, int person) {
    return place_of(world->console.sim->entities, craft_of(world, person))->position;
}

static bool is_shut(Scenario *world) {
    return strcmp(text_at(run(world, "block 44 6 10"), "block"), "gate_bars") == 0;
}

static void collect_bombs(Scenario *world, int pilot) {
    run(world, "drive %d 16 3 6", pilot);
    run(world, "drive %d 26 6 10", pilot);
    run(world, "drive %d 36 3 14", pilot);
    run(world, "tick 12");
}

TEST(the_gate_stays_shut_while_a_bomb_remains_and_a_loss_returns_to_the_checkpoint) {
    Host host;
    Scenario world = open_quay(&host, NULL);
    int ada = join(&world, "Ada");
    assert_contains(refuse(&world, "dive %d leviathan", ada), "not open yet");
    assert_string_equal(text_at(run(&world, "dive %d cove", ada), "world"), "cove");
    assert_near(vec3_distance(craft_position(&world, ada), vec3(6.5, 6, 10.5)), 0, 0.1);
    run(&world, "drive %d 16 3 6", ada);
    run(&world, "drive %d 26 6 10", ada);
    run(&world, "drive %d 41 6 8", ada);
    run(&world, "aim %d 44 7 8", ada);
    run(&world, "fire %d", ada);
    run(&world, "tick 90");
    assert_true(is_shut(&world));

    int64_t before = money(&world);
    health_hurt(world.console.sim, craft_of(&world, ada), 1e6);
    run(&world, "tick 12");
    assert_contains(refuse(&world, "surface %d", ada), "salvaged");
    run(&world, "tick 120");
    assert_true(vec3_distance(craft_position(&world, ada), vec3(26.5, 6, 10.5)) < 2);
    assert_false(vehicles_wrecked(world.console.sim, craft_of(&world, ada)));
    assert_int_equal(money(&world), before - 40);
    assert_true(is_shut(&world));

    run(&world, "drive %d 36 3 14", ada);
    run(&world, "tick 12");
    assert_false(is_shut(&world));
    assert_false(json_object_get_boolean(json_get(run(&world, "quests"), "won")));
    voyage_close(&host, &world);
}

TEST(nothing_is_doubled_by_two_players_or_by_a_restart) {
    Host host;
    const char *save = test_path("two.save");
    Scenario world = open_quay(&host, save);
    int ada = join(&world, "Ada"), bo = join(&world, "Bo");
    int64_t start = money(&world);
    run(&world, "dive %d cove", ada);
    run(&world, "world quay\ndive %d cove", bo);
    assert_true(craft_of(&world, ada).id != craft_of(&world, bo).id);
    collect_bombs(&world, ada);
    run(&world, "drive %d 54 4 7", ada);
    run(&world, "drive %d 54 4 13", bo);
    int chest = voyage_find(&world, "treasure/chest");
    Sim *cove = world.console.sim;
    Error error;
    assert_ok(submit_operate(cove,
                             (Operate){(EntityId)ada, OPERATE_GRAB, .target = (EntityId)chest},
                             NULL, &error),
              &error);
    submit_operate(cove, (Operate){(EntityId)bo, OPERATE_GRAB, .target = (EntityId)chest}, NULL,
                   &error);
    run(&world, "tick 90");
    assert_int_equal(money(&world), start + 200);
    uint64_t hash = voyage_close(&host, &world);

    world = open_quay(&host, save);
    assert_int_equal(worlds_hash(host.sim), hash);
    run(&world, "tick 30\nworld cove\nsurface %d", ada);
    run(&world, "world cove\nsurface %d", bo);
    int sales = 0;
    for (int i = 0; i < 4; i++) {
        char line[32];
        snprintf(line, sizeof line, "trade %d sell", i % 2 ? ada : bo);
        Json *result = console_run(&world.console, slice_of(line));
        sales += console_succeeded(result);
        json_object_put(result);
    }
    assert_int_equal(sales, 1);
    assert_int_equal(money(&world), start + 700);
    voyage_close(&host, &world);

    // Going back pays nothing again, and brings one prize for each craft.
    world = open_quay(&host, save);
    run(&world, "dive %d cove", ada);
    run(&world, "tick 30");
    assert_int_equal(amount_at(run(&world, "inventory %d", (int)craft_of(&world, ada).id), "items",
                               "dash_fitting"),
                     1);
    assert_int_equal(money(&world), start + 700);
    voyage_close(&host, &world);
}

TEST(two_players_share_one_purse_and_nothing_sells_back_at_a_profit) {
    Host host;
    Scenario world = open_quay(&host, NULL);
    int ada = join(&world, "Ada"), bo = join(&world, "Bo");
    run(&world, "trade %d buy lure", ada);
    assert_contains(refuse(&world, "trade %d buy lure", bo), "costs 100, and you have 50");
    assert_contains(refuse(&world, "trade %d buy pistol", bo), "not for sale");
    run(&world, "trade %d sell lure", ada);
    assert_int_equal(money(&world), 100);
    run(&world, "walk %d 90 40", bo);
    assert_contains(refuse(&world, "trade %d buy lure", bo), "too far");
    voyage_close(&host, &world);
}

TEST(a_friend_crews_a_craft_that_is_out_and_can_go_home_alone) {
    Host host;
    Scenario world = open_quay(&host, NULL);
    int ada = join(&world, "Ada"), bo = join(&world, "Bo");
    run(&world, "dive %d cove", ada);
    run(&world, "drive %d 26 6 10", ada);
    EntityId craft = craft_of(&world, ada).id;
    run(&world, "world quay\ncrew %d %d", bo, (int)craft);
    run(&world, "tick 30");
    assert_int_equal(craft_of(&world, bo).id, craft);
    assert_string_equal(text_at(run(&world, "surface %d", bo), "world"), "quay");
    assert_string_equal(voyage_world_of(host.sim, (int)craft), "cove");
    run(&world, "crew %d %d", bo, (int)craft);
    run(&world, "surface %d", ada);
    assert_string_equal(voyage_world_of(host.sim, bo), "quay");
    assert_null(craft_of(&world, bo).slot);
    assert_true(position_of(&world, bo).x < 8 && position_of(&world, (int)craft).x > 14);
    run(&world, "dive %d cove", ada);
    assert_int_equal(craft_of(&world, ada).id, craft);
    assert_true(vec3_distance(craft_position(&world, ada), vec3(26.5, 6, 10.5)) < 2);
    voyage_close(&host, &world);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(
            the_gate_stays_shut_while_a_bomb_remains_and_a_loss_returns_to_the_checkpoint),
        cmocka_unit_test(nothing_is_doubled_by_two_players_or_by_a_restart),
        cmocka_unit_test(two_players_share_one_purse_and_nothing_sells_back_at_a_profit),
        cmocka_unit_test(a_friend_crews_a_craft_that_is_out_and_can_go_home_alone),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
