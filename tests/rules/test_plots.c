// Incidents, their director, goals and the traitor.
#include "rules/plots/announcements.h"
#include "rules/plots/singularity.h"
#include "sim/players.h"
#include "support/hosted.h"
#include "support/station.h"
#include "support/wildlife.h"

#include <stdio.h>

// Keeps the titles of the banners.
typedef struct {
    Observer observer;
    const Sim *sim;
    char titles[2048];
    uint64_t last_tick;
} Crier;

static void note_banner(Observer *self, Audience audience, const FieldTable *type,
                        const void *details) {
    (void)audience;
    Crier *crier = (Crier *)self;
    if (type != &announcement_fields)
        return;
    size_t used = strlen(crier->titles);
    snprintf(crier->titles + used, sizeof crier->titles - used, "%s;",
             ((const Announcement *)details)->title.bytes);
    crier->last_tick = crier->sim->state.tick;
}

static void listen_to(Scenario *world, Crier *crier) {
    *crier = (Crier){.observer.tell = note_banner, .sim = world->sim};
    sim_observe(world->sim, &crier->observer);
}

// Two rooms with something in each, and a shift with these fields.
static Scenario rooms_on_shift(const Content *content, const char *shift) {
    Scenario world = two_rooms(content);
    spawn(&world, "apc 5 1 1 {'controller': {'endless': true, 'reach': 6}}");
    spawn(&world, "apc 16 1 1 {'controller': {'endless': true, 'reach': 6}}");
    spawn(&world, "shift 0 0 0 {'shift': {%s}}", shift);
    return world;
}

static int first_tagged(Scenario *world, const char *tag) {
    Json *found = json_get(run(world, "find %s", tag), "entities");
    assert_true(json_object_array_length(found) > 0);
    return json_object_get_int(json_object_array_get_idx(found, 0));
}

static int64_t all_gas(Scenario *world) {
    Json *total = run(world, "air total");
    return sum_at(total, "held") + sum_at(total, "vented");
}

static int64_t all_fluid(Scenario *world) {
    Json *total = run(world, "fluid total");
    return sum_at(total, "cells") + sum_at(total, "spilled");
}

static Json *goal_named(Scenario *world, const char *verb, const char *name) {
    Json *goals = json_get(run(world, "%s", verb), "goals");
    for (size_t i = json_object_array_length(goals); i--;)
        if (strcmp(text_at(json_object_array_get_idx(goals, i), "goal"), name) == 0)
            return json_object_array_get_idx(goals, i);
    test_fail(name, __FILE__, __LINE__);
}

static bool is_met(Scenario *world, const char *verb, const char *name) {
    run(world, "tick 360");
    return json_object_get_boolean(json_get(goal_named(world, verb, name), "met"));
}

TEST(a_meteor_is_announced_comes_from_afar_and_breaches_even_a_reinforced_hull) {
    Scenario world = scenario_start(NULL, "void");
    run(&world, "fill 0 0 0 11 3 11 reinforced_hull\nfill 1 1 1 10 2 10 nothing\nair fill 5 1 5");
    spawn(&world, "lamps/ceiling 5 2 5");
    Crier crier;
    listen_to(&world, &crier);
    run(&world, "incident stray_meteor\ntick 440");
    assert_string_equal(crier.titles, "Stray meteor;");
    assert_int_equal(count_tagged(&world, "meteor"), 0);
    run(&world, "tick 11");
    assert_true(vec3_distance(position_of(&world, first_tagged(&world, "meteor")), vec3(6, 1, 6)) >
                50);
    assert_true(kpa_at(&world, "5 1 5") > 100);
    run(&world, "tick 900");
    assert_int_equal(count_tagged(&world, "meteor"), 0);
    assert_true(kpa_at(&world, "5 1 5") < 20);
    scenario_end(&world);
}

TEST(a_power_fault_cuts_cable_and_darkens_rooms_until_their_breakers_are_reset) {
    Scenario world = rooms_on_shift(NULL, "");
    int lamp = spawn(&world, "lamp 4 1 4"), door = spawn(&world, "airlock 6 1 4");
    run(&world, "lay cable 2 0 8 9 0 8\ntick 30");
    assert_true(is_powered(&world, lamp));
    run(&world, "incident power_fault 0\ntick 120");
    assert_int_equal(count_tagged(&world, "tripped"), 2);
    assert_false(is_powered(&world, lamp));
    assert_true(is_powered(&world, door));
    int pieces = 0;
    for (int x = 2; x <= 9; x++)
        pieces += grid_get(world.sim->grid, PLANE_CONDUIT, int3(x, 0, 8)) != 0;
    assert_in_range(pieces, 5, 7);

    spawn(&world, "npc 3 1 3 {'employee': {'job': 'engineer'}}");
    run(&world, "tick 450");
    assert_true(is_powered(&world, lamp));
    scenario_end(&world);
}

TEST(fouled_water_fills_the_mains_loses_nothing_and_is_purged) {
    Scenario world = two_rooms(NULL);
    assert_contains(refuse(&world, "incident fouled_water"), "nowhere");
    run(&world, "lay pipe 2 0 2 8 0 2");
    int silo = spawn(&world, "silo 2 1 2"), tap = spawn(&world, "tap 8 1 2");
    int apart = spawn(&world, "tank 15 1 5");
    run(&world, "fluid %d set water 4000\nfluid %d set water 100\ntick 300", silo, apart);
    Crier crier;
    listen_to(&world, &crier);
    run(&world, "incident fouled_water\ntick 1");
    assert_true(amount_at(run(&world, "fluid %d", tap), "cells", "sewage") > 0);
    assert_true(amount_at(run(&world, "fluid %d", silo), "cells", "sewage") > 1400);
    assert_int_equal(amount_at(run(&world, "fluid %d", apart), "cells", "water"), 100);
    assert_int_equal(all_fluid(&world), 4100);
    run(&world, "tick 9010");
    assert_int_equal(amount_at(run(&world, "fluid total"), "cells", "water"), 4100);
    assert_string_equal(crier.titles, "Fouled water;Water is safe;");
    scenario_end(&world);
}

TEST(boarders_come_armed_and_attack_the_crew_but_not_each_other) {
    Scenario world = rooms_on_shift(NULL, "");
    run(&world, "fill 11 1 1 11 2 10 nothing\nincident boarders 0\ntick 300");
    int boarders = count_tagged(&world, "hostile");
    assert_int_equal(boarders, 2);
    assert_int_equal(
        amount_at(run(&world, "inventory %d", first_tagged(&world, "hostile")), "items", "pistol"),
        1);
    assert_int_equal(count_tagged(&world, "wounded"), 0);
    int victim = spawn(&world, "crew 11 1 5");
    run(&world, "tick 450");
    assert_true(json_object_get_double(field_of(&world, victim, "health", "damage")) > 50);
    scenario_end(&world);
}

TEST(a_singularity_pulls_what_it_can_get_at_and_nothing_through_a_wall_or_a_door) {
    Scenario world = two_rooms(NULL);
    run(&world, "fill 0 0 0 22 0 11 reinforced_hull\nfill 11 1 5 11 1 5 nothing");
    spawn(&world, "airlock 11 1 5");
    int open = spawn(&world, "wrench 4 1 5");
    int hidden[] = {spawn(&world, "wrench 12 1 5"), spawn(&world, "crew 12 1 7")};
    run(&world, "tick 30");
    Vec3 before[] = {position_of(&world, hidden[0]), position_of(&world, hidden[1])};
    spawn(&world, "singularity 8 1 5 {'singularity': {'speed': 0, 'bite': 0.01, 'widest': 2}}");
    run(&world, "tick 240");
    assert_false(exists(&world, open));
    for (size_t i = 0; i < COUNT_OF(hidden); i++)
        assert_near(vec3_distance(position_of(&world, hidden[i]), before[i]), 0, 1e-9);
    scenario_end(&world);
}

// Returns the seconds for which it lasts.
static int seconds_of_singularity(Scenario *world, double *widest) {
    int seconds = 0;
    for (; count_tagged(world, "singularity"); seconds++) {
        EntityRef hole = sim_find(world->sim, (EntityId)first_tagged(world, "singularity"));
        *widest = fmax(*widest, singularity_radius(singularity_of(world->sim->entities, hole)));
        run(world, "tick 30");
        assert_true(seconds < 400);
    }
    return seconds;
}

TEST(a_freed_singularity_grows_eats_the_hull_loses_no_gas_or_fluid_and_burns_out) {
    Scenario world = two_rooms(NULL);
    int cage = spawn(&world, "containment 10 1 5");
    run(&world, "fluid %d set water 200", spawn(&world, "tank 9 1 5"));
    spawn(&world, "canisters/plasma 9 1 4");
    int64_t gas = all_gas(&world);
    Crier crier;
    listen_to(&world, &crier);
    run(&world, "incident singularity\ntick 600\nsend %d stabilise\ntick 900", cage);
    assert_string_equal(state_of(&world, cage), "holding");
    run(&world, "send %d release\ntick 1203", cage);
    double widest = 0;
    assert_true(seconds_of_singularity(&world, &widest) > 40);
    assert_true(widest > 2.5);
    assert_string_equal(block_at(&world, 11, 1, 5), "nothing");
    assert_int_equal(all_gas(&world), gas);
    assert_int_equal(all_fluid(&world), 200);
    assert_string_equal(crier.titles, "Containment failing;Singularity loose;Singularity gone;");
    scenario_end(&world);
}

TEST(anchors_and_explosives_stop_a_singularity) {
    const char *const remedies[] = {"gravity_anchor 5 1 9\nspawn gravity_anchor 9 1 5",
                                    "charge 5 1 6"};
    for (size_t i = 0; i < COUNT_OF(remedies); i++) {
        Scenario world = two_rooms(NULL);
        run(&world, "spawn singularity 5 1 5\nspawn %s", remedies[i]);
        double widest = 0;
        assert_true(seconds_of_singularity(&world, &widest) < 12);
        scenario_end(&world);
    }
}

// The banners of a shift that has been hurried along.
static Crier directed(const char *shift, bool with_player, uint64_t seed) {
    Scenario world = rooms_on_shift(NULL, shift);
    world.sim->state.random = seed;
    if (with_player)
        player_at(&world, "ann", 100, 1, 100);
    Crier crier;
    listen_to(&world, &crier);
    run(&world, "tick 30");
    run(&world,
        "set %d {\"director\": {\"wait\": 1, \"gap\": 60, \"gentle_gap\": 15, \"usual_length\": "
        "600}}",
        first_tagged(&world, "notes/plot"));
    run(&world, "tick 4500");
    scenario_end(&world);
    return crier;
}

TEST(the_director_follows_its_seed_and_leaves_an_empty_persistent_station_alone) {
    const char *round = "'phase': 'work', 'events': true, 'length': 4800";
    Crier first = directed(round, false, 1), again = directed(round, false, 1);
    Crier other = directed(round, false, 2);
    assert_non_null(strchr(first.titles, ';'));
    assert_string_equal(first.titles, again.titles);
    assert_int_equal(first.last_tick, again.last_tick);
    assert_int_not_equal(first.last_tick, other.last_tick);
    assert_int_equal(directed("'phase': 'work', 'length': 4800", true, 1).titles[0], 0);
    assert_int_equal(directed("'events': true", false, 1).titles[0], 0);
    Crier gentle = directed("'events': true", true, 1);
    assert_contains(gentle.titles, "Power fault");
    assert_null(strstr(gentle.titles, "Boarders"));
    assert_null(strstr(gentle.titles, "Singularity"));
}

TEST(a_gentle_incident_is_called_off_when_the_last_player_leaves) {
    Scenario world = rooms_on_shift(NULL, "'events': true");
    int player = player_at(&world, "ann", 5, 1, 5);
    run(&world, "tick 1830");
    run(&world, "set %d {\"director\": {\"wait\": 1}}\ntick 30",
        first_tagged(&world, "notes/plot"));
    assert_string_equal(text_at(run(&world, "incidents"), "last"), "power_fault");
    Error error;
    assert_ok(submit_leave(world.sim, (Leave){(EntityId)player}, NULL, &error), &error);
    run(&world, "tick 300");
    assert_int_equal(count_tagged(&world, "tripped"), 0);
    assert_int_equal(json_object_array_length(json_get(run(&world, "incidents"), "coming")), 0);
    scenario_end(&world);
}

TEST(goals_follow_the_station_and_a_standing_one_grows) {
    Scenario world = rooms_on_shift(NULL, "");
    int cook = spawn(&world, "crew 3 1 3 {'employee': {'job': 'cook'}}");
    spawn(&world, "research_console 2 1 9");
    spawn(&world, "boarder 15 1 5");
    assert_true(is_met(&world, "goals", "standing/air"));
    assert_true(is_met(&world, "goals", "standing/power"));
    assert_true(is_met(&world, "goals", "standing/crew_alive"));
    run(&world, "research grant physics 250\nsend %d trip\nfill 22 1 5 22 2 7 nothing\nsend %d die",
        first_tagged(&world, "apc"), cook);
    assert_false(is_met(&world, "goals", "standing/power"));
    assert_false(is_met(&world, "goals", "standing/air"));
    assert_false(is_met(&world, "goals", "standing/crew_alive"));
    assert_string_equal(text_at(goal_named(&world, "goals", "standing/research"), "text"),
                        "Earn 400 research points");

    assert_contains(refuse(&world, "goal save_the_codes"), "lacks");
    int disk = spawn(&world, "code_disk 1 1 1");
    spawn(&world, "shuttle/helm 9 1 9");
    run(&world, "goal save_the_codes");
    assert_false(is_met(&world, "goals", "save_the_codes"));
    put_at(&world, disk, 8.5, 1, 7.5);
    assert_true(is_met(&world, "goals", "save_the_codes"));

    spawn(&world, "cargo_pad 3 1 9");
    run(&world, "tick 1800");
    run(&world, "spawn notes/account 0 0 0 {\"account\": {\"earned\": 300}}\ntick 360");
    assert_string_equal(text_at(goal_named(&world, "goals", "standing/credits"), "text"),
                        "Earn 500 credits by selling through cargo");
    scenario_end(&world);
}

TEST(with_no_players_an_npc_is_the_traitor_and_sabotages_and_steals) {
    Scenario world = rooms_on_shift(NULL, "'phase': 'work', 'traitor': true");
    spawn(&world, "npc 15 1 5 {'employee': {'job': 'captain'}}");
    int cook = spawn(&world, "npc 3 1 3 {'employee': {'job': 'cook'}}");
    spawn(&world, "code_disk 8 1 8");
    run(&world, "fill 11 1 1 11 2 10 nothing");
    assert_int_equal(entity_in(run(&world, "tick 600\ntraitor")), 0);
    assert_int_equal(entity_in(run(&world, "tick 330\ntraitor")), cook);
    assert_contains(refuse(&world, "traitor %d", cook), "already");
    run(&world, "tick 900");
    assert_true(is_met(&world, "traitor", "traitor/steal_codes"));
    assert_int_equal(count_tagged(&world, "tripped"), 1);
    assert_near(number_at(goal_named(&world, "traitor", "traitor/sabotage"), "reached"), 1, 0);
    scenario_end(&world);
}

TEST(among_two_players_one_is_the_traitor_and_may_have_to_kill) {
    Scenario world = rooms_on_shift(NULL, "'phase': 'work', 'traitor': true");
    int players[] = {player_at(&world, "ann", 3, 1, 3), player_at(&world, "bob", 6, 1, 6)};
    for (size_t i = 0; i < COUNT_OF(players); i++)
        run(&world, "set %d {\"employee\": {\"job\": \"cook\"}}", players[i]);
    int traitor = entity_in(run(&world, "tick 930\ntraitor"));
    assert_true(traitor == players[0] || traitor == players[1]);
    assert_int_equal(amount_at(run(&world, "inventory %d", traitor), "items", "jammer"), 1);
    assert_false(is_met(&world, "traitor", "traitor/kill"));
    run(&world, "send %d die", players[traitor == players[0]]);
    assert_true(is_met(&world, "traitor", "traitor/kill"));
    scenario_end(&world);
}

TEST(a_pack_adds_an_incident_and_its_mistakes_are_named) {
    test_file("rain/pack.json", "{\"name\": \"rain\", \"depends\": [\"station\"]}");
    test_file(
        "rain/incidents/rain.json",
        "{\"title\": \"Rain\", \"where\": \"room\", \"spawns\": [\"salmon\"], \"fewest\": 4}");
    Error error;
    Content *content = test_content_with(test_path("rain"), &error);
    assert_ok(content, &error);
    Scenario world = rooms_on_shift(content, "");
    run(&world, "incident rain\ntick 1");
    assert_int_equal(count_tagged(&world, "salmon"), 4);
    assert_contains(refuse(&world, "incident rian"), "rain");
    scenario_end(&world);
    content_destroy(content);

    test_file("rain/incidents/rain.json", "{\"title\": \"Rain\", \"then\": \"rain\"}");
    assert_null(test_content_with(test_path("rain"), &error));
    assert_contains(error.message, "leads back to itself");
}

TEST(everything_at_once_on_the_station_survives_a_save_and_a_replay) {
    const char *start = "tick 30\nincident meteors 0\nincident power_fault 4\nincident boarders 0\n"
                        "incident fouled_water\nincident singularity/loose\ntick 100";
    Host host;
    Scenario world = hosted_open(&host, "station", NULL, NULL, test_path("plots.rec"));
    run(&world, "%s\ntick 200", start);
    uint64_t unbroken = hosted_close(&host, &world);
    Error error;
    assert_int_equal(replayed_hash(test_path("plots.rec"), test_content(), &error), unbroken);

    world = hosted_open(&host, "station", NULL, test_path("plots.save"), NULL);
    run(&world, "%s", start);
    hosted_close(&host, &world);
    world = hosted_open(&host, NULL, NULL, test_path("plots.save"), NULL);
    run(&world, "tick 200");
    assert_int_equal(hosted_close(&host, &world), unbroken);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_meteor_is_announced_comes_from_afar_and_breaches_even_a_reinforced_hull),
        cmocka_unit_test(a_power_fault_cuts_cable_and_darkens_rooms_until_their_breakers_are_reset),
        cmocka_unit_test(fouled_water_fills_the_mains_loses_nothing_and_is_purged),
        cmocka_unit_test(boarders_come_armed_and_attack_the_crew_but_not_each_other),
        cmocka_unit_test(
            a_singularity_pulls_what_it_can_get_at_and_nothing_through_a_wall_or_a_door),
        cmocka_unit_test(
            a_freed_singularity_grows_eats_the_hull_loses_no_gas_or_fluid_and_burns_out),
        cmocka_unit_test(anchors_and_explosives_stop_a_singularity),
        cmocka_unit_test(
            the_director_follows_its_seed_and_leaves_an_empty_persistent_station_alone),
        cmocka_unit_test(a_gentle_incident_is_called_off_when_the_last_player_leaves),
        cmocka_unit_test(goals_follow_the_station_and_a_standing_one_grows),
        cmocka_unit_test(with_no_players_an_npc_is_the_traitor_and_sabotages_and_steals),
        cmocka_unit_test(among_two_players_one_is_the_traitor_and_may_have_to_kill),
        cmocka_unit_test(a_pack_adds_an_incident_and_its_mistakes_are_named),
        cmocka_unit_test(everything_at_once_on_the_station_survives_a_save_and_a_replay),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
