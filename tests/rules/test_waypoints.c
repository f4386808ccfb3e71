#include "client/map_marks.h"
#include "rules/ghosts/respawn.h"
#include "rules/hands/hands.h"
#include "rules/waypoints/waypoints.h"
#include "server/host.h"
#include "sim/hash.h"
#include "support/meadow.h"
#include "support/party.h"

static const Int3 red = {{255, 0, 0}};

static Order marking(int person, int stone, const char *name) {
    return (Order){(EntityId)person,       ORDER_MARK,   (EntityId)stone,
                   .name = slice_of(name), .color = red, .beacon = true};
}

static int only_stone(Scenario *world) {
    Json *found = json_get(run(world, "find standing_waystone"), "entities");
    assert_int_equal(json_object_array_length(found), 1);
    return json_object_get_int(json_object_array_get_idx(found, 0));
}

TEST(one_is_carved_from_stone_and_placed_and_taken_up_again) {
    Scenario world = meadow_start();
    run(&world, "spawn crew 0 1 0\nfill 2 1 0 2 1 0 stone\nface 1 2.5 1.5 0.5\n"
                "do 1 carve a waystone\ntick 100");
    assert_string_equal(block_at(&world, 2, 1, 0), "nothing");
    run(&world, "hold 1 waystone\nface 1 2.5 1 0.5\ndo 1 place");
    EntityRef stone = sim_find(world.sim, (EntityId)only_stone(&world));
    assert_null(json_get(json_get(run(&world, "inventory 1"), "items"), "waystone"));
    Error error;
    assert_ok(submit_order(world.sim, marking(1, (int)stone.id, "  Home "), NULL, &error), &error);
    run(&world, "face 1 2.5 1.5 0.5\nuse 1"); // which, with no panel, changes nothing
    assert_string_equal(sim_title(world.sim, stone), "Home");
    assert_true(int3_equal(look_of(world.sim->entities, stone)->tint, red));
    assert_string_equal(text_at(run(&world, "light 2 2 0"), "rgb"), "[7,0,0]");
    assert_ok(submit_order(world.sim, marking(1, (int)stone.id, ""), NULL, &error), &error);
    assert_string_equal(sim_title(world.sim, stone), "Waystone");
    run(&world, "do 1 take up\ntick 40");
    assert_int_equal(count_tagged(&world, "standing_waystone"), 0);
    assert_string_equal(text_at(json_get(run(&world, "inventory 1"), "items"), "waystone"), "1");
    scenario_end(&world);
}

static void assert_refused(Scenario *world, Order order, const char *why) {
    uint64_t before = sim_hash(world->sim);
    Error error;
    assert_false(submit_order(world->sim, order, NULL, &error));
    assert_contains(error.message, why);
    assert_int_equal(sim_hash(world->sim), before);
}

TEST(bad_names_and_other_things_and_far_stones_are_refused) {
    Scenario world = meadow_start();
    run(&world, "spawn crew 0 1 0\nspawn standing_waystone 2 1 0\nspawn chair 0 1 2\n"
                "spawn standing_waystone 20 1 0\nspawn shuttle/beacon 0 1 -2");
    static const char *const names[] = {"two\nlines", "\x1b[2J", "\xff",
                                        "1234567890123456789012345"};
    for (size_t i = 0; i < COUNT_OF(names); i++)
        assert_refused(&world, marking(1, 2, names[i]), "24 printable characters");
    assert_refused(&world, marking(1, 3, "Seat"), "cannot be named");
    assert_refused(&world, marking(1, 5, "Bus"), "cannot be named");
    assert_refused(&world, marking(1, 4, "Far"), "too far");
    Error error;
    assert_ok(submit_order(world.sim, marking(1, 2, "éééééééééééééééééééééééé"), NULL, &error),
              &error);
    scenario_end(&world);
}

TEST(its_name_and_colour_are_saved) {
    static const char name[] = "\"}; remove 1 # \\";
    Host host;
    Error error;
    Options options = {.world = "void"};
    assert_ok(host_open(&host, &options, test_path("stones.save"), 0, &error), &error);
    Scenario world = {.console = {.sim = host.sim, .admin = true}, .sim = host.sim};
    run(&world, "fill 0 0 0 2 0 0 hull\nspawn crew 0 1 0\nspawn standing_waystone 1 1 0");
    assert_ok(submit_order(host.sim, marking(1, 2, name), NULL, &error), &error);
    uint64_t hash = sim_hash(host.sim);
    assert_ok(host_finish(&host, &error), &error);
    json_object_put(world.result);
    host_close(&host);
    assert_ok(host_open(&host, &options, test_path("stones.save"), 0, &error), &error);
    assert_int_equal(sim_hash(host.sim), hash);
    assert_string_equal(sim_title(host.sim, sim_find(host.sim, 2)), name);
    host_close(&host);
}

TEST(a_player_far_away_sees_what_another_has_named) {
    Party *party = party_start(meadow_start(), 2);
    Connection *ann = party_join(party, "ann.key", "Ann")->connection,
               *bob = party_join(party, "bob.key", "Bob")->connection;
    MapMarks marks = {0};
    map_marks_list(&marks, bob);
    assert_true(marks.marks.count == 1 && marks.marks.items[0].is_player);
    put_at(&party->world, (int)ann->self, 0.5, 1, 0.5);
    put_at(&party->world, (int)bob->self, 5000.5, 1, 0.5);
    int stone = entity_in(run(&party->world, "spawn standing_waystone 1 1 0"));
    party_wait(party, 0.3);
    connection_order(ann, marking(0, stone, "Camp"));
    party_wait(party, 0.3);
    connection_order(bob, marking(0, stone, "Mine"));
    party_wait(party, 0.3);
    map_marks_list(&marks, bob);
    const Mark *mark = marks.marks.items;
    assert_string_equal(mark->name, "Camp");
    assert_true(mark->beacon && mark->color.r == 255 && mark->color.g == 0);
    run(&party->world, "remove %d", stone);
    party_wait(party, 0.3);
    map_marks_list(&marks, bob);
    VEC_EACH (each, &marks.marks)
        assert_true(each->is_player);
    map_marks_free(&marks);
    party_end(party);
}

TEST(a_corpse_is_on_the_map_from_afar_until_it_is_emptied_and_cannot_be_renamed) {
    Party *party = party_start(meadow_start(), 1);
    Scenario *world = &party->world;
    Connection *ann = party_join(party, "ann.key", "Ann")->connection;
    int self = (int)ann->self;
    put_at(world, self, 5000.5, 1, 0.5);
    run(world, "give %d wood 3\nsend %d die", self, self);
    REQUEST(ann, Respawn, respawn, .entity = 0);
    party_wait(party, 1.5);
    MapMarks marks = {0};
    map_marks_list(&marks, ann);
    assert_int_equal(marks.marks.count, 1);
    assert_string_equal(marks.marks.items[0].name, "Ann's body");
    assert_true(vec3_distance(marks.marks.items[0].position, position_of(world, self)) > 1000);
    int corpse = json_object_get_int(
        json_object_array_get_idx(json_get(run(world, "find dead"), "entities"), 0));
    put_at(world, self, 5002.5, 1, 0.5);
    assert_refused(world, marking(self, corpse, "Mine"), "cannot be named");
    run(world, "face %d 5000.5 1.1 0.5\nuse %d", self, self);
    party_wait(party, 3.5);
    map_marks_list(&marks, ann);
    assert_int_equal(marks.marks.count, 0);
    map_marks_free(&marks);
    party_end(party);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(one_is_carved_from_stone_and_placed_and_taken_up_again),
        cmocka_unit_test(bad_names_and_other_things_and_far_stones_are_refused),
        cmocka_unit_test(
            a_corpse_is_on_the_map_from_afar_until_it_is_emptied_and_cannot_be_renamed),
        cmocka_unit_test(its_name_and_colour_are_saved),
        cmocka_unit_test(a_player_far_away_sees_what_another_has_named),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
