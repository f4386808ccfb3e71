// How a player's own view moves when something other than their keys moves them.
#include "support/party.h"

// A long hall, with one player 100 ms from the server and back, who faces east.
static Party *party_in_hall(void) {
    Party *party = party_start(scenario_start(NULL, "station"), 8);
    run(&party->world, "fill 0 0 0 30 3 6 hull\nfill 1 1 1 29 2 5 nothing\nair fill 5 1 3\n"
                       "spawn spawn_point 10 1 3 {\"place\": {\"yaw\": 90}}");
    relay_set_delay(party_join(party, "a.key", "")->relay, 0.05, 0.005);
    party_wait(party, 2);
    return party;
}

// All are eastwards, in blocks or blocks a second.
typedef struct {
    double gone, fastest, slowest;
} Journey;

static Journey watch(Party *party, double seconds) {
    const Prediction *prediction = &party->guests[0].connection->prediction;
    Journey journey = {.slowest = INFINITY};
    for (int frame = 0; frame < seconds / FRAME_SECONDS; frame++) {
        double before = prediction_position(prediction).x;
        party_frame(party);
        double moved = prediction_position(prediction).x - before;
        journey = (Journey){journey.gone + moved, fmax(journey.fastest, moved / FRAME_SECONDS),
                            fmin(journey.slowest, moved / FRAME_SECONDS)};
    }
    return journey;
}

static void assert_settles(Party *party) {
    Connection *connection = party->guests[0].connection;
    connection->controls.forward = 0;
    party_wait(party, 4);
    assert_near(vec3_distance(prediction_position(&connection->prediction),
                              position_of(&party->world, (int)connection->self)),
                0, 0.01);
    party_end(party);
}

TEST(a_belt_carries_a_player_evenly_whether_they_stand_or_walk) {
    for (int walks = 0; walks < 2; walks++) {
        Party *party = party_in_hall();
        for (int x = 9; x < 24; x++) {
            int belt = entity_in(
                run(&party->world, "spawn conveyor %d 1 3 {\"place\": {\"yaw\": 90}}", x));
            run(&party->world, "send %d power_on\nsend %d start", belt, belt);
        }
        party->guests[0].connection->controls.forward = walks;
        assert_true(watch(party, 1).slowest > -0.1);
        Journey journey = watch(party, 1.5);
        double speed = 1.5 + walks * party->world.sim->kind->walk;
        assert_near(journey.slowest, speed, 0.4);
        assert_near(journey.fastest, speed, 0.4);
        party_wait(party, 8);
        assert_settles(party);
    }
}

TEST(wind_drags_a_player_with_no_jump_and_no_step_back) {
    for (int walks = 0; walks < 2; walks++) {
        Party *party = party_in_hall();
        run(&party->world, "fill 14 3 3 14 3 3 nothing");
        party->guests[0].connection->controls.forward = 0.2 * walks;
        Journey journey = watch(party, 1.2);
        assert_true(journey.gone > 0.5 + 0.6 * walks && journey.slowest > -0.5 &&
                    journey.fastest < 12);
        run(&party->world, "fill 14 3 3 14 3 3 hull");
        assert_settles(party);
    }
}

TEST(a_blast_throws_a_player_with_no_jump_and_no_step_back) {
    for (int walks = 0; walks < 2; walks++) {
        Party *party = party_in_hall();
        run(&party->world, "fill 1 0 1 29 0 5 reinforced_hull\nfill 1 3 1 29 3 5 reinforced_hull");
        party->guests[0].connection->controls.forward = walks;
        run(&party->world, "explode 9 1 3 3");
        Journey journey = watch(party, 1.5);
        assert_true(journey.gone > 0.5 && journey.slowest > -0.5 && journey.fastest < 25);
        assert_settles(party);
    }
}

TEST(a_player_rides_a_disposal_pipe_and_walks_on_from_its_outlet) {
    Party *party = party_in_hall();
    Connection *connection = party->guests[0].connection;
    Sim *sim = party->world.sim;
    run(&party->world,
        "lay disposal_pipe 11 0 3 25 0 3\nspawn outlet 25 1 3 {\"place\": {\"yaw\": 90}}");
    int chute = entity_in(run(&party->world, "spawn chute 11 1 3"));
    Order climb = {.kind = ORDER_ACT, .target = (EntityId)chute};
    assert_true(names_find(&sim->content->names[KIND_EVENT], slice_of("climb"), &climb.event));
    connection_order(connection, climb);
    party_wait(party, 2.5);
    assert_true(connection->shut_in == (EntityId)chute && !connection_riding(connection));
    party_wait(party, 2.7);
    assert_true(connection_riding(connection));
    party_wait(party, 2);
    assert_true(!connection->shut_in && prediction_position(&connection->prediction).x > 25);
    assert_settles(party);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_belt_carries_a_player_evenly_whether_they_stand_or_walk),
        cmocka_unit_test(wind_drags_a_player_with_no_jump_and_no_step_back),
        cmocka_unit_test(a_blast_throws_a_player_with_no_jump_and_no_step_back),
        cmocka_unit_test(a_player_rides_a_disposal_pipe_and_walks_on_from_its_outlet),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
