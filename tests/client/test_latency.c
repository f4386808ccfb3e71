#include "rules/vehicles/vehicles.h"
#include "support/party.h"

// Two players in a long hall, each 150 to 170 ms from the server and back.
static Party *distant_party(void) {
    Party *party = party_start(scenario_start(NULL, "station"), 8);
    run(&party->world,
        "fill 0 0 0 80 3 12 hull\nfill 1 1 1 79 2 11 nothing\n"
        "spawn spawn_point 20 1 3 {\"place\": {\"yaw\": 90}}\nspawn spawn_point 20 1 10");
    relay_set_delay(party_join(party, "a.key", "Walker")->relay, 0.075, 0.01);
    relay_set_delay(party_join(party, "b.key", "Watcher")->relay, 0.075, 0.01);
    party_wait(party, 3);
    assert_near(party->guests[0].connection->round_trip, 0.19, 0.04); // with the wait for a tick
    return party;
}

static Vec3 own_view(const Party *party) {
    return prediction_position(&party->guests[0].connection->prediction);
}

static Vec3 others_view(const Party *party) {
    const Connection *watcher = party->guests[1].connection;
    EntityRef walker = sim_find(watcher->sim, party->guests[0].connection->self);
    assert_present(walker.slot);
    return tracks_pose(&watcher->tracks, walker.id, connection_shown_tick(watcher),
                       place_of(watcher->sim->entities, walker))
        .position;
}

static void assert_all_agree(Party *party) {
    party_wait(party, 1.5);
    Vec3 truth = position_of(&party->world, (int)party->guests[0].connection->self);
    assert_near(vec3_distance(own_view(party), truth), 0, 1e-4);
    assert_near(vec3_distance(others_view(party), truth), 0, 0);
}

TEST(a_player_moves_at_once_and_is_never_corrected) {
    Party *party = distant_party();
    Connection *walker = party->guests[0].connection;
    Vec3 start = own_view(party);
    walker->controls.forward = 1;
    party_wait(party, 2 * TICK_SECONDS);
    assert_true(own_view(party).x > start.x);
    assert_near(position_of(&party->world, (int)walker->self).x, start.x, 0);
    // Running in curves, into the walls and along them.
    walker->controls.run = true;
    for (int frame = 0; frame < 1200; frame++) {
        Vec3 before = own_view(party);
        walker->controls.yaw = 60 + 50 * sin(frame / 70.0);
        party_frame(party);
        assert_true(vec3_distance(before, own_view(party)) <=
                    walker->sim->kind->run * FRAME_SECONDS * 1.001);
    }
    walker->controls.forward = 0;
    assert_all_agree(party);
    assert_true(own_view(party).x > 50);
    assert_near(walker->prediction.worst_correction, 0, 0);
    party_end(party);
}

TEST(others_see_an_even_walk_across_a_chunk_border) {
    Party *party = distant_party();
    Connection *walker = party->guests[0].connection;
    walker->controls.forward = 1;
    party_wait(party, 1);
    double even = walker->sim->kind->walk * FRAME_SECONDS;
    for (int frame = 0; frame < 1200; frame++) {
        Vec3 before = others_view(party);
        party_frame(party);
        assert_near(others_view(party).x - before.x, even, even * 0.55);
        assert_true(own_view(party).x - others_view(party).x < 0.4 * walker->sim->kind->walk);
    }
    assert_true(others_view(party).x > 40);
    walker->controls.forward = 0;
    assert_all_agree(party);
    party_end(party);
}

TEST(a_wall_that_the_client_did_not_know_of_is_glided_back_from) {
    Party *party = distant_party();
    Connection *walker = party->guests[0].connection;
    walker->controls.forward = 1;
    while (position_of(&party->world, (int)walker->self).x < 24.6)
        party_frame(party);
    run(&party->world, "fill 25 1 1 25 2 11 glass");
    for (int frame = 0; frame < 120; frame++) {
        Vec3 before = own_view(party);
        party_frame(party);
        assert_true(vec3_distance(before, own_view(party)) < 0.06);
    }
    assert_true(walker->prediction.worst_correction > 0.05);
    assert_all_agree(party);
    assert_near(own_view(party).x, 24.7, 1e-4);
    party_end(party);
}

TEST(play_goes_on_after_the_line_has_been_dead_for_seconds) {
    Party *party = distant_party();
    Guest *guest = &party->guests[0];
    guest->connection->controls.forward = 1;
    party_wait(party, 1);
    relay_set_delay(guest->relay, 4, 0);
    party_wait(party, 0.1);
    relay_set_delay(guest->relay, 0.075, 0.01);
    party_wait(party, 8);
    const Prediction *prediction = &guest->connection->prediction;
    assert_false(guest->ended);
    assert_in_range(prediction->sent - prediction->acknowledged, 1, 10);
    guest->connection->controls.forward = 0;
    assert_all_agree(party);
    party_end(party);
}

TEST(a_pilot_is_never_corrected_by_rock_currents_or_a_dash) {
    Party *party = party_start(scenario_start(NULL, "dive"), 8);
    run(&party->world,
        "fill 0 0 0 60 14 24 sea_rock\nfill 1 1 1 59 13 23 nothing\nfill 25 1 1 28 5 23 sea_rock\n"
        "spawn spawn_point 5 6 12 {\"place\": {\"yaw\": 90}}\n"
        "spawn current 20 1 12 {\"current\": {\"size\": [8, 12, 20], \"velocity\": [1, -2, 5]}}");
    Guest *guest = party_join(party, "a.key", "Pilot");
    Connection *pilot = guest->connection;
    relay_set_delay(guest->relay, 0.075, 0.01);
    party_wait(party, 0.5);
    int craft = (int)connection_craft(pilot).id;
    run(&party->world, "give %d dash_fitting 1", craft);
    party_wait(party, 1);
    assert_near(pilot->controls.yaw, 90, 0);
    pilot->prediction.worst_correction = 0;
    pilot->controls.forward = 1;
    pilot->controls.run = true;
    double fastest = 0;
    for (int frame = 0; frame < 900; frame++) {
        pilot->controls.yaw = 90 + 70 * sin(frame / 70.0);
        pilot->controls.pitch = -40 * sin(frame / 110.0);
        party_frame(party);
        fastest = MAX(fastest, vec3_length(pilot->prediction.stride.velocity));
    }
    pilot->controls = (Controls){.yaw = pilot->controls.yaw};
    party_wait(party, 5);
    assert_near(fastest, 26, 0.01);
    assert_true(own_view(party).x > 20);
    assert_near(vec3_distance(own_view(party), position_of(&party->world, craft)), 0, 1e-4);
    assert_near(pilot->prediction.worst_correction, 0, 0);

    Connection *gunner = party_join(party, "b.key", "Gunner")->connection;
    Sim *sim = party->world.sim;
    Error error;
    assert_ok(
        vehicles_board(sim, sim_find(sim, (EntityId)craft), sim_find(sim, gunner->self), &error),
        &error);
    party_wait(party, 0.5);
    Vec3 before = position_of(&party->world, craft);
    gunner->controls.forward = 1;
    REQUEST(gunner, Operate, operate, .kind = OPERATE_FIRE, .yaw = 270);
    party_wait(party, 1);
    assert_int_equal(connection_craft(gunner).id, craft);
    assert_near(vec3_distance(position_of(&party->world, craft), before), 0, 0);
    assert_int_equal(upkeep_of(sim->entities, sim_find(sim, (EntityId)craft))->fired, 1);
    party_end(party);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_player_moves_at_once_and_is_never_corrected),
        cmocka_unit_test(others_see_an_even_walk_across_a_chunk_border),
        cmocka_unit_test(a_pilot_is_never_corrected_by_rock_currents_or_a_dash),
        cmocka_unit_test(a_wall_that_the_client_did_not_know_of_is_glided_back_from),
        cmocka_unit_test(play_goes_on_after_the_line_has_been_dead_for_seconds),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
