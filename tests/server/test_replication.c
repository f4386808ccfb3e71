#include "net/delta.h"
#include "net/people.h"
#include "sim/landmark.h"
#include "support/busy.h"
#include "support/party.h"
#include "support/voyage.h"

#define FASTEST_SHOVE 1.2 // blocks a second, among cleaning bots

static void assert_same_entity(const Sim *truth, const Sim *copy, EntityId id) {
    Buffer first = {0}, second = {0}, delta = {0};
    const EntityCopy *real = entity_copy(truth->entities, id, &first),
                     *known = entity_copy(copy->entities, id, &second);
    assert_int_equal(known->archetype, real->archetype);
    // Where someone is who has not come to rest is told only roughly, and waits in a crowd.
    if (people_include(truth, sim_find(truth, id))) {
        delta_encode_but(truth->content, known, real, people_parts_told_apart(truth), &delta);
        assert_near(vec3_distance(place_of(truth->entities, sim_find(truth, id))->position,
                                  place_of(copy->entities, sim_find(copy, id))->position),
                    0, LONGEST_PERIOD * TICK_SECONDS * FASTEST_SHOVE);
    } else {
        delta_encode(truth->content, known, real, &delta);
    }
    assert_int_equal(delta.count, 0);
    VEC_FREE(&first);
    VEC_FREE(&second);
    VEC_FREE(&delta);
}

// Lets what has been sent arrive, with no further tick.
static void assert_up_to_date(Party *party, Guest *guest, Cells cells) {
    Sim *truth = party->world.sim;
    Connection *connection = guest->connection;
    for (int round = 0; round < 40; round++) {
        network_pump(party->network, 0);
        relay_advance(guest->relay, connection->now + 10);
        assert_ok(connection_update(connection, connection->now, &guest->trouble), &guest->trouble);
    }
    for (Plane plane = 0; plane < PLANE_COUNT; plane++)
        BOX_EACH (cell, cells)
            assert_int_equal(grid_get(connection->sim->grid, plane, cell),
                             grid_get(truth->grid, plane, cell));
    size_t present = 0;
    for (Cursor each = entities_with(truth->entities, &place_fields); cursor_next(&each);) {
        if (each.entity.slot->space_handle) {
            assert_same_entity(truth, connection->sim, each.entity.id);
            present++;
        }
    }
    assert_int_equal(connection->sim->entities->count, present);
}

static const Cells room = {{{-8, 0, -8}}, {{8, 3, 8}}};

TEST(early_and_late_joiners_end_with_the_servers_world) {
    Party *party = party_start(scenario_start(NULL, "station"), 8);
    busy_build(&party->world);
    Guest *early = party_join(party, "a.key", "Early"), *late = NULL;
    relay_set_delay(early->relay, 0.05, 0.05);
    Random random = 1;
    for (int step = 0; step < 400; step++) {
        busy_step(&party->world, &random);
        party_frame(party);
        if (step == 200)
            late = party_join(party, "b.key", "Late");
    }
    party_wait(party, 90); // for blocked doors to shut, and then for restless things to settle
    assert_present(late);
    assert_up_to_date(party, early, room);
    assert_up_to_date(party, late, room);
    party_end(party);
}

static uint64_t bytes_in(Party *party, const Guest *guest, double seconds) {
    uint64_t before = link_bytes_received(guest->connection->link);
    party_wait(party, seconds);
    return link_bytes_received(guest->connection->link) - before;
}

TEST(only_changes_are_sent_and_only_those_nearby) {
    Party *party = party_start(scenario_start(NULL, "void"), 8);
    Scenario *world = &party->world;
    run(world, "fill -20 0 -20 20 0 20 hull\nfill 1000 0 0 1009 2 9 hull\nfill 1001 1 1 1008 1 8 "
               "nothing\nspawn locker 5 1 5");
    for (int i = 1; i <= 8; i++)
        run(world, "spawn cleaning_bot %d 1 %d", 1000 + i, i);
    Guest *guest = party_join(party, "a.key", "");
    const Sim *known = guest->connection->sim;
    party_wait(party, 2);
    assert_true(sim_find(known, 1).slot && !sim_find(known, 2).slot);
    assert_false(grid_solid(known->grid, int3(1000, 0, 0)));
    uint64_t quiet = bytes_in(party, guest, 1);
    assert_in_range(quiet, 1, 300);

    run(world,
        "fill 3 0 3 3 0 3 glass\nset 1 {\"look\": {\"glow\": 1}}\nfill 1000 3 0 1009 3 9 glass");
    assert_in_range(bytes_in(party, guest, 1) - quiet, 10, 50);

    run(world, "set %d {\"place\": {\"position\": [990, 1, 0]}}", (int)guest->connection->self);
    party_wait(party, 1);
    assert_true(!sim_find(known, 1).slot && sim_find(known, 2).slot);
    assert_true(grid_solid(known->grid, int3(1000, 3, 0)) &&
                !grid_solid(known->grid, int3(0, 0, 0)));
    assert_near(prediction_position(&guest->connection->prediction).x, 990, 0);
    party_end(party);
}

TEST(landmarks_are_known_from_anywhere_up_to_their_limit) {
    Party *party = party_start(scenario_start(NULL, "station"), 8);
    Scenario *world = &party->world;
    run(world, "fill -3 0 -3 3 0 3 hull\nspawn chair 2 1 2 {\"landmark\": {}}");
    for (int i = 0; i < LANDMARK_LIMIT + 9; i++)
        run(world, "spawn chair %d 1 9000 {\"landmark\": {}}", i);
    Guest *guest = party_join(party, "a.key", "");
    const Sim *known = guest->connection->sim;
    party_wait(party, 1);
    assert_int_equal(guest->connection->landmarks.count, LANDMARK_LIMIT);
    for (int id = 2; id < 10; id++)
        run(world, "remove %d", id);
    run(world, "set 10 {\"landmark\": null}\nset 11 {\"landmark\": null}");
    run(world, "set 100 {\"label\": {\"name\": \"Home\"}}");
    run(world, "set %d {\"place\": {\"position\": [990, 1, 0]}}", (int)guest->connection->self);
    party_wait(party, 1);
    assert_int_equal(known->entities->count, LANDMARK_LIMIT + 1);
    assert_true(sim_find(known, 1).slot && !sim_find(known, 2).slot && !sim_find(known, 10).slot);
    assert_string_equal(sim_title(known, sim_find(known, 100)), "Home");
    party_end(party);
}

TEST(the_plan_of_a_whole_station_comes_in_time_without_its_entities) {
    Party *party = party_start(scenario_start(NULL, "station"), 8);
    Scenario *world = &party->world;
    run(world, "fill -8 0 -8 500 0 40 hull\nfill 400 1 0 420 2 9 hull\nspawn locker 450 1 5\n"
               "pane 440 1 3 north glass");
    grid_intern(world->sim->grid, PLANE_AREA, slice_of("Far"), &(CellValue){0}, &(Error){""});
    grid_set(world->sim->grid, PLANE_AREA, int3(480, 0, 0), 1);
    Guest *guest = party_join(party, "a.key", "");
    const Sim *known = guest->connection->sim;
    party_wait(party, 1);
    assert_string_equal(grid_area(known->grid, int3(480, 1, 0)), "Far");
    assert_false(sim_find(known, 1).slot);
    // What is left behind stays, and what changes far away is told.
    run(world, "set %d {\"place\": {\"position\": [250, 1, 0]}}", (int)guest->connection->self);
    party_wait(party, 0.5);
    run(world, "fill 448 0 32 479 0 40 nothing\nfill 0 1 0 3 1 0 glass\nfill 600 0 0 600 0 0 hull");
    party_wait(party, 0.5);
    Cells all = {int3(-8, 0, -8), int3(600, 2, 40)};
    BOX_EACH (cell, all) {
        assert_int_equal(grid_get(known->grid, PLANE_BLOCK, cell),
                         grid_get(world->sim->grid, PLANE_BLOCK, cell));
        assert_int_equal(grid_pane(known->grid, cell, FACE_NORTH),
                         grid_pane(world->sim->grid, cell, FACE_NORTH));
    }
    party_end(party);
}

TEST(all_of_metastation_can_be_drawn_within_seconds_of_joining) {
    Options options = {.map = test_corpus("ss13/maps/MetaStation.dmm")};
    if (!options.map)
        skip();
    Host host;
    Party *party = party_start(voyage_open(&host, &options, NULL), 8);
    const Sim *known = party_join(party, "a.key", "")->connection->sim;
    party_wait(party, 3);
    const Grid *truth = host.sim->grid;
    BOX_EACH (cell, truth->bounds) {
        assert_int_equal(grid_get(known->grid, PLANE_BLOCK, cell),
                         grid_get(truth, PLANE_BLOCK, cell));
        assert_int_equal(grid_pane(known->grid, cell, FACE_WEST),
                         grid_pane(truth, cell, FACE_WEST));
        assert_string_equal(grid_area(known->grid, cell), grid_area(truth, cell));
    }
    assert_true(known->entities->count < host.sim->entities->count);
    party->world.sim = NULL; // it is the host's
    party_end(party);
    host_close(&host);
}

TEST(secret_fields_stay_on_the_server) {
    Party *party = party_start(scenario_start(NULL, "station"), 8);
    Guest *one = party_join(party, "a.key", "One"), *other = party_join(party, "b.key", "Other");
    party_wait(party, 0.2);
    const Sim *truth = party->world.sim, *known = one->connection->sim;
    const Player *real = player_of(truth->entities, sim_find(truth, other->connection->self));
    const Player *seen = player_of(known->entities, sim_find(known, other->connection->self));
    assert_present(real && seen);
    assert_int_equal(strlen(real->key.bytes), 64);
    assert_string_equal(seen->key.bytes, "");
    party_end(party);
}

TEST(a_slow_client_is_resynchronised_and_slows_nobody) {
    Party *party = party_start(scenario_start(NULL, "station"), 8);
    Scenario *world = &party->world;
    run(world, "fill -30 0 -30 30 3 30 hull\nfill -29 1 -29 29 2 29 nothing");
    for (int i = 0; i < 400; i++)
        run(world, "spawn cleaning_bot %d 1 %d", i % 20 * 2 - 19, i / 20 * 2 - 19);
    Guest *slow = party_join(party, "a.key", "Slow"), *quick = party_join(party, "b.key", "Quick");
    relay_stall(slow->relay, true);
    size_t largest = 0;
    for (int tick = 0; tick < 240; tick++) {
        run(world, "fill %d 0 5 %d 0 5 glass", tick / 10, tick / 10);
        party_wait(party, TICK_SECONDS);
        largest = MAX(largest, server_largest_backlog(party->server));
        assert_in_range(world->sim->state.tick - quick->connection->sim->state.tick, 0, 2);
    }
    assert_in_range(largest, 20 << 10, 100 << 10);
    run(world, "remove 1\nremove 200\nspawn chair 25 1 25");
    relay_stall(slow->relay, false);
    // The kernel opens the window again by its own clock, and not by ours.
    for (int tick = 0;
         tick < 3000 && slow->connection->sim->state.tick + 2 < world->sim->state.tick; tick++)
        party_wait(party, TICK_SECONDS);
    party_wait(party, 2);
    assert_up_to_date(party, slow, (Cells){int3(-30, 0, 0), int3(30, 1, 9)});
    party_end(party);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(early_and_late_joiners_end_with_the_servers_world),
        cmocka_unit_test(only_changes_are_sent_and_only_those_nearby),
        cmocka_unit_test(landmarks_are_known_from_anywhere_up_to_their_limit),
        cmocka_unit_test(the_plan_of_a_whole_station_comes_in_time_without_its_entities),
        cmocka_unit_test(all_of_metastation_can_be_drawn_within_seconds_of_joining),
        cmocka_unit_test(secret_fields_stay_on_the_server),
        cmocka_unit_test(a_slow_client_is_resynchronised_and_slows_nobody),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
