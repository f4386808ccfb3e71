// Brine Harbour: its site, its ferry, and what its people's choices lead to.
#include "sim/players.h"
#include "support/voyage.h"

typedef struct {
    Host host;
    Scenario world;
    int player;
} Visit;

static void arrive(Visit *visit, const char *kind, int64_t seed) {
    Options options = {.world = kind, .seed = seed, .given = WITH(SEED)};
    visit->world = voyage_open(&visit->host, &options, NULL);
    EntityId id = 0;
    Error error;
    assert_ok(submit_join(visit->host.sim, (Join){slice_of("key"), slice_of("Kit")}, &id, &error),
              &error);
    visit->player = (int)id;
    run(&visit->world, "tick 3");
}

static int64_t tally(Visit *visit, const char *name) {
    return amount_at(run(&visit->world, "tallies"), "tallies", name);
}

static size_t count_of(Visit *visit, const char *tag) {
    return json_object_array_length(json_get(run(&visit->world, "find %s", tag), "entities"));
}

static void skip_scene(Visit *visit, const char *name) {
    assert_string_equal(text_at(run(&visit->world, "watching %d", visit->player), "watching"),
                        name);
    run(&visit->world, "skip %d\ntick 2", visit->player);
}

// Puts the player beside it.
static int go_to(Visit *visit, const char *tag) {
    Scenario *world = &visit->world;
    int target = voyage_find(world, tag);
    const Sim *sim = world->console.sim;
    Vec3 at = place_of(sim->entities, sim_find(sim, (EntityId)target))->position;
    run(world, "set %d {\"place\": {\"position\": [%f, %f, %f]}}", visit->player, at.x, at.y,
        at.z - 1.2);
    return target;
}

// The choices are parted by spaces.
static void talk(Visit *visit, const char *tag, const char *choices) {
    run(&visit->world, "talk %d %d", visit->player, go_to(visit, tag));
    for (const char *at = choices; *at; at += strspn(at, " ")) {
        int length = (int)strcspn(at, " ");
        run(&visit->world, "choose %d %.*s", visit->player, length, at);
        at += length;
    }
}

static void win(Visit *visit, const char *mission) {
    run(&visit->world, "world dives/%s\nspawn notes/victory 0 0 0\nworld sea\ntick 8", mission);
}

static void take_ferry(Visit *visit, const char *to) {
    run(&visit->world, "send %d use\ntick 100", go_to(visit, "harbour/ferry"));
    assert_string_equal(voyage_world_of(visit->host.sim, visit->player), to);
    run(&visit->world, "world %s\ntick 10", to);
    const Sim *sim = visit->world.console.sim;
    EntityRef bell = sim_find(sim, (EntityId)voyage_find(&visit->world, "harbour/ferry"));
    assert_true(vec3_distance(
                    place_of(sim->entities, bell)->position,
                    place_of(sim->entities, sim_find(sim, (EntityId)visit->player))->position) < 2);
}

TEST(the_ferry_joins_any_planets_shore_to_the_same_town) {
    for (int64_t seed = 1; seed <= 3; seed++) {
        Visit visit;
        Scenario *world = &visit.world;
        arrive(&visit, "planet", seed);
        Int3 bell = sim_cell(world->sim,
                             sim_find(world->sim, (EntityId)voyage_find(world, "harbour/ferry")));
        assert_int_equal(bell.y, 1);
        assert_true(number_at(run(world, "land %d %d", bell.x, bell.z), "depth") > 0);
        take_ferry(&visit, "sea");
        skip_scene(&visit, "harbour/opening");
        assert_int_equal(number_at(run(world, "land 68 44"), "ground"), 10);
        assert_string_equal(text_at(run(world, "block 20 -4 44"), "block"), "water");
        run(world, "give %d treasure/nautilus", visit.player);
        take_ferry(&visit, "planet");
        assert_int_equal(
            amount_at(run(world, "inventory %d", visit.player), "items", "treasure/nautilus"), 1);
        voyage_close(&visit.host, world);
    }
}

TEST(the_toy_boat_can_be_walked_to_and_earns_a_discount) {
    Visit visit;
    Scenario *world = &visit.world;
    arrive(&visit, "sea", 0);
    skip_scene(&visit, "harbour/opening");
    talk(&visit, "harbour/pim", "");
    refuse(world, "choose %d give", visit.player);
    static const char *const way[] = {"27 1 52", "27 1 45", "33 1 42", "33 1 39",
                                      "44 5 39", "57 9 39", "57 9 45"};
    for (size_t i = 0; i < COUNT_OF(way); i++)
        run(world, "drive %d %s", visit.player, way[i]);
    run(world, "face %d 57.5 9.2 47.5\nuse %d", visit.player, visit.player);
    talk(&visit, "harbour/pim", "give");
    assert_int_equal(tally(&visit, "discount"), 5);
    assert_int_equal(count_of(&visit, "harbour/toy_boat"), 0);

    talk(&visit, "harbour/tobin", "next take");
    talk(&visit, "harbour/wren", "next letter");
    talk(&visit, "harbour/tobin", "yes");
    assert_int_equal(
        amount_at(run(world, "inventory %d", visit.player), "items", "treasure/goblet"), 1);
    voyage_close(&visit.host, world);
}

TEST(a_bought_witness_cannot_gaol_voss_and_each_fate_ends_the_story) {
    static const struct {
        const char *choices, *scene;
        size_t vosses, crowns;
    } fates[] = {{"refund gaol", "harbour/ending_gaol", 0, 0},
                 {"nets", "harbour/ending_nets", 1, 0},
                 {"ferry", "harbour/ending_ferry", 0, 1}};
    for (size_t i = 0; i < COUNT_OF(fates); i++) {
        Visit visit;
        Scenario *world = &visit.world;
        arrive(&visit, "sea", 0);
        skip_scene(&visit, "harbour/opening");
        talk(&visit, "harbour/voss", "next pay hundred");
        assert_int_equal(tally(&visit, "debt"), 9900);
        win(&visit, "wreck");
        talk(&visit, "harbour/voss", "next wreck accept");
        assert_int_equal(tally(&visit, "money"), 850);
        assert_int_equal(count_of(&visit, "harbour/ilse"), 0);
        win(&visit, "grotto");
        skip_scene(&visit, "harbour/turn");
        talk(&visit, "harbour/ilse", "next confess");
        win(&visit, "leviathan");
        run(world, "tally money 9900");
        talk(&visit, "harbour/voss", "next pay all");
        refuse(world, "choose %d gaol", visit.player);
        assert_int_equal(tally(&visit, "ending"), 0);
        talk(&visit, "harbour/voss", fates[i].choices);
        run(world, "tick 2");
        skip_scene(&visit, fates[i].scene);
        assert_int_equal(tally(&visit, "ending"), 1);
        assert_int_equal(count_of(&visit, "harbour/voss"), fates[i].vosses);
        assert_int_equal(count_of(&visit, "treasure/crown"), fates[i].crowns);
        voyage_close(&visit.host, world);
    }
}

TEST(a_swimmer_can_climb_out_and_walk_into_a_house) {
    Visit visit;
    Scenario *world = &visit.world;
    arrive(&visit, "sea", 0);
    skip_scene(&visit, "harbour/opening");
    run(world, "walk %d 270 60\ntick 90", visit.player);
    assert_true(position_of(world, visit.player).y < 0);
    run(world, "set %d {\"place\": {\"position\": [21, -1, 56.5]}}", visit.player);
    for (int i = 0; i < 40 && position_of(world, visit.player).x < 25; i++)
        run(world, "jump %d\nwalk %d 90 5", visit.player, visit.player);
    run(world, "drive %d 28 1 61\ndrive %d 37 1 61", visit.player, visit.player);
    assert_string_equal(
        grid_area(world->sim->grid,
                  sim_cell(world->sim, sim_find(world->sim, (EntityId)visit.player))),
        "The Bent Hook");
    voyage_close(&visit.host, world);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_ferry_joins_any_planets_shore_to_the_same_town),
        cmocka_unit_test(the_toy_boat_can_be_walked_to_and_earns_a_discount),
        cmocka_unit_test(a_swimmer_can_climb_out_and_walk_into_a_house),
        cmocka_unit_test(a_bought_witness_cannot_gaol_voss_and_each_fate_ends_the_story)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
