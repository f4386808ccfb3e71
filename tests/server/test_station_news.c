// What players are told of the air, their scanners, gravity and their own deaths.
#include "net/haze_codec.h"
#include "rules/air/air.h"
#include "rules/ghosts/respawn.h"
#include "rules/health/health.h"
#include "support/party.h"

// It straddles a chunk's border.
static const Cells hall = {{{20, 0, 0}}, {{44, 3, 10}}};

static Party *party_in_hall(void) {
    Party *party = party_start(scenario_start(NULL, "station"), 8);
    run(&party->world, "fill 20 0 0 44 3 10 hull\nfill 21 1 1 43 2 9 nothing\nair fill 30 1 5\n"
                       "spawn spawn_point 24 1 5 {\"place\": {\"yaw\": 90}}");
    return party;
}

static void move_to(Party *party, const Guest *guest, double x) {
    run(&party->world, "set %d {\"place\": {\"position\": [%f, 1, 5.5]}}",
        (int)guest->connection->self, x);
    party_wait(party, 1);
}

// Lets what has been sent arrive, with no further tick.
static void assert_same_haze(Party *party, Guest *guest) {
    Connection *connection = guest->connection;
    for (int round = 0; round < 40; round++) {
        network_pump(party->network, 0);
        relay_advance(guest->relay, connection->now + 10);
        assert_ok(connection_update(connection, connection->now, &guest->trouble), &guest->trouble);
    }
    BOX_EACH (cell, hall)
        assert_int_equal(haze_at(&connection->sim->haze, cell),
                         haze_at(&party->world.sim->haze, cell));
}

static uint64_t bytes_in(Party *party, const Guest *guest, double seconds) {
    uint64_t before = link_bytes_received(guest->connection->link);
    party_wait(party, seconds);
    return link_bytes_received(guest->connection->link) - before;
}

TEST(haze_reaches_early_and_late_joiners_and_is_forgotten_with_its_chunk) {
    Party *party = party_in_hall();
    Guest *early = party_join(party, "a.key", "Early");
    const Haze *known = &early->connection->sim->haze;
    party_wait(party, 0.5);
    assert_int_equal(haze_at(known, int3(40, 1, 5)), HAZE_CLEAR);
    run(&party->world, "air add 40 1 5 plasma 400");
    party_wait(party, 0.5);
    assert_true(haze_at(known, int3(40, 1, 5)) >= HAZE_GAS + HAZE_LEVELS);
    Guest *late = party_join(party, "b.key", "Late");
    party_wait(party, 0.5);
    assert_same_haze(party, early);
    assert_same_haze(party, late);

    move_to(party, early, 1000);
    assert_int_equal(known->layers.count, 0);
    move_to(party, early, 24);
    assert_true(known->layers.count > 0);
    assert_same_haze(party, early);
    party_end(party);
}

TEST(malformed_haze_is_refused_and_changes_nothing) {
    static const Slice bad[] = {
        {"\x00\x01", 2},                     // a length with no mark
        {"\x00\x01\x03", 3},                 // a mark that means nothing
        {"\x00\x01\xff\x01", 4},             // a gas that there is not
        {"\x00\x80\x08\x02\x00\x01\x02", 7}, // a cell too many
        {"\x81\x08\x00\x02", 4},             // a start beyond the end
    };
    Haze haze = {0};
    Error error;
    assert_ok(
        haze_decode(&haze, test_content(), int3(0, 1, 0), (Slice){"\x00\x80\x08\x01", 4}, &error),
        &error);
    for (size_t i = 0; i < COUNT_OF(bad); i++) {
        assert_false(haze_decode(&haze, test_content(), int3(0, 1, 0), bad[i], &error));
        assert_int_equal(haze_at(&haze, int3(0, 1, 0)), HAZE_VACUUM);
    }
    assert_ok(
        haze_decode(&haze, test_content(), int3(0, 1, 0), (Slice){"\x00\x80\x08\x00", 4}, &error),
        &error);
    assert_int_equal(haze.layers.count, 0);
    haze_free(&haze);
}

TEST(a_blast_is_shown_only_to_those_near_it) {
    Party *party = party_in_hall();
    Guest *near = party_join(party, "a.key", "Near"), *far = party_join(party, "b.key", "Far");
    move_to(party, far, 120);
    run(&party->world, "explode 38 1 5 1");
    party_wait(party, 0.3);
    assert_true(near->connection->bursts.count > 0);
    assert_int_equal(near->connection->bursts.items[0].kind, BURST_BLAST);
    assert_int_equal(far->connection->bursts.count, 0);
    party_end(party);
}

TEST(readings_go_to_whoever_holds_a_scanner_and_only_when_they_change) {
    Party *party = party_in_hall();
    Guest *holder = party_join(party, "a.key", "Holder"),
          *other = party_join(party, "b.key", "Other");
    Connection *connection = holder->connection;
    const Readings *readings = &connection->readings;
    move_to(party, other, 40);
    run(&party->world, "lay cable 25 0 3 25 0 7\ngive %d scanner", (int)connection->self);
    connection->controls.pitch = -31;
    party_wait(party, 1);
    assert_int_equal(readings->count, 2);
    assert_true(!readings->items[0].conduit && int3_equal(readings->items[0].cell, int3(25, 1, 5)));
    assert_contains(readings->items[0].contents.bytes, "kPa");
    assert_string_equal(content_name(connection->content, KIND_CONDUIT, readings->items[1].conduit),
                        "cable");
    assert_int_equal(other->connection->readings.count, 0);

    run(&party->world, "set %d {\"lungs\": null}\nset %d {\"lungs\": null}", (int)connection->self,
        (int)other->connection->self);
    party_wait(party, 3);
    uint64_t scanning = bytes_in(party, holder, 1);
    connection_order(connection, (Order){.kind = ORDER_SELECT, .slot = 5});
    party_wait(party, 1);
    assert_int_equal(readings->count, 0);
    assert_near((double)scanning, (double)bytes_in(party, holder, 1), 30);
    party_end(party);
}

TEST(the_weightless_are_predicted_as_the_server_moves_them) {
    Party *party = party_in_hall();
    int generator = entity_in(run(&party->world, "spawn gravity_generator 42 1 1"));
    run(&party->world, "send %d power_on", generator);
    Guest *guest = party_join(party, "a.key", "");
    Connection *connection = guest->connection;
    relay_set_delay(guest->relay, 0.05, 0);
    party_wait(party, 1);
    assert_false(connection->sim->state.weightless);
    run(&party->world, "send %d power_off", generator);
    party_wait(party, 2);
    assert_true(connection->sim->state.weightless);
    Guest *late = party_join(party, "b.key", "");
    assert_true(late->connection->sim->state.weightless);
    party_leave(late);

    connection->controls = (Controls){.forward = 1, .yaw = 90, .pitch = 20};
    party_wait(party, 0.5);
    connection->prediction.worst_correction = 0;
    party_wait(party, 1);
    connection->controls.forward = 0;
    party_wait(party, 1);
    assert_true(position_of(&party->world, (int)connection->self).x > 25.5);
    assert_near(connection->prediction.worst_correction, 0, 1e-9);

    run(&party->world, "send %d power_on", generator);
    party_wait(party, 2);
    assert_false(connection->sim->state.weightless);
    assert_near(prediction_position(&connection->prediction).y, 1, 0.01);
    party_end(party);
}

TEST(only_the_dead_respawn_and_they_can_play_again) {
    Party *party = party_in_hall();
    Guest *guest = party_join(party, "a.key", "");
    Connection *connection = guest->connection;
    move_to(party, guest, 40);
    REQUEST(connection, Respawn, respawn, .entity = 0);
    party_wait(party, 0.5);
    assert_near(prediction_position(&connection->prediction).x, 40, 0.01);

    health_hurt(party->world.sim, sim_find(party->world.sim, connection->self), 1000);
    party_wait(party, 0.5);
    assert_true(connection_dead(connection));
    connection->controls.forward = 1;
    connection_order(connection, (Order){.kind = ORDER_SWING});
    party_wait(party, 0.5);
    assert_near(prediction_position(&connection->prediction).x, 40, 0.01);

    connection->controls.forward = 0;
    party_wait(party, 0.2);
    REQUEST(connection, Respawn, respawn, .entity = 0);
    REQUEST(connection, Respawn, respawn, .entity = 0);
    party_wait(party, 1);
    assert_true(!guest->ended && !connection_dead(connection));
    assert_non_null(
        hands_of(connection->sim->entities, sim_find(connection->sim, connection->self)));
    assert_near(prediction_position(&connection->prediction).x, 24.5, 0.01);
    connection->controls = (Controls){.forward = 1, .yaw = 90};
    party_wait(party, 1);
    assert_true(position_of(&party->world, (int)connection->self).x > 26);
    party_end(party);
}

TEST(one_who_dies_in_a_locker_is_told_and_can_respawn) {
    Party *party = party_in_hall();
    Guest *guest = party_join(party, "a.key", "");
    Connection *connection = guest->connection;
    Sim *sim = party->world.sim;
    EntityRef locker =
        sim_find(sim, (EntityId)entity_in(run(&party->world, "spawn locker 26 1 5")));
    items_put(sim, sim_find(sim, connection->self), locker, 0);
    party_wait(party, 0.5);
    assert_true(connection->shut_in && !connection_riding(connection) &&
                !connection_dead(connection));
    health_hurt(sim, sim_find(sim, connection->self), 1000);
    party_wait(party, 0.5);
    assert_true(connection_dead(connection));
    REQUEST(connection, Respawn, respawn, .entity = 0);
    party_wait(party, 0.5);
    assert_true(!connection->shut_in && !connection_dead(connection));
    party_end(party);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(haze_reaches_early_and_late_joiners_and_is_forgotten_with_its_chunk),
        cmocka_unit_test(malformed_haze_is_refused_and_changes_nothing),
        cmocka_unit_test(a_blast_is_shown_only_to_those_near_it),
        cmocka_unit_test(readings_go_to_whoever_holds_a_scanner_and_only_when_they_change),
        cmocka_unit_test(the_weightless_are_predicted_as_the_server_moves_them),
        cmocka_unit_test(only_the_dead_respawn_and_they_can_play_again),
        cmocka_unit_test(one_who_dies_in_a_locker_is_told_and_can_respawn),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
