// Calls for help, what staff do in the world, votes and the rotation of maps.
#include "client/staff/board.h"
#include "rules/ghosts/ghosts.h"
#include "rules/ghosts/haunting.h"
#include "rules/ghosts/respawn.h"
#include "rules/health/health.h"
#include "sim/worlds.h"
#include "support/meadow.h"
#include "support/staffed.h"

#define TERMINAL(...) venue_run(&staffed->venue, __VA_ARGS__)
#define AS(...) staffed_run(staffed, __VA_ARGS__)
#define WAIT(seconds) party_wait(staffed->venue.party, seconds)

// What their panel would show. Free it.
static Board board_of(Staffed *staffed, Guest *guest, int32_t call) {
    Board board = {0};
    tidings_clear(&guest->connection->news);
    REQUEST(guest->connection, Enquire, enquire, .call = call);
    WAIT(0.15);
    VEC_EACH (tiding, &guest->connection->news)
        board_hear(&board, tiding->type, &tiding->record);
    return board;
}

static Int3 cell_of(const Staffed *staffed, const Guest *guest) {
    const Sim *sim = staffed_world_of(staffed, guest);
    return sim_cell(sim, sim_find(sim, guest->connection->self));
}

static bool knows_of(const Guest *guest, int entity) {
    return sim_find(guest->connection->sim, (EntityId)entity).slot;
}

TEST(a_call_is_private_and_waits_through_a_restart_as_its_answer_does) {
    Staffed *staffed = staffed_start("calls", false, "");
    Guest *ann = staffed_join(staffed, "Ann"), *bob = staffed_join(staffed, "Bob");
    assert_contains(AS(ann, "call \"Bob broke door #3\""), "No staff are on");
    assert_contains(AS(ann, "call \"\\u0007\""), "printable");
    for (int i = 0; i < 4; i++)
        AS(ann, "call \"hello\" I said");
    assert_contains(AS(ann, "call anyone?"), "wait for their answer");
    assert_null(strstr(staffed_heard(bob), "door"));
    const char *const forbidden[] = {"calls",           "reply 1 hi", "close 1",
                                     "watch",           "goto Ann",   "bring Ann",
                                     "revive Bob",      "log",        "round end",
                                     "vote cancel",     "next map x", "rollback Ann 1h",
                                     "teleport Bob Ann"};
    for (size_t i = 0; i < COUNT_OF(forbidden); i++)
        assert_contains(AS(bob, "%s", forbidden[i]), "error: only");
    Board board = board_of(staffed, bob, 1);
    assert_true(!board.lines.count && !board.calls.count && !board.players.count);
    board_free(&board);
    staffed_end(staffed);

    staffed = staffed_start("calls", false, "");
    Guest *mo = staffed_join(staffed, "Mo");
    assert_contains(staffed_heard(mo), "open: 1");
    board = board_of(staffed, mo, 1);
    assert_true(board.desk.is_staff && board.calls.count == 1 && board.lines.count == 5);
    assert_string_equal(board.lines.items[0].text, "Ann: Bob broke door #3");
    assert_string_equal(board.lines.items[1].text, "Ann: \"hello\" I said");
    board_free(&board);
    assert_contains(AS(mo, "reply 1 It is mended"), "They are away");
    assert_contains(TERMINAL("calls"), "answered: It is mended");
    assert_contains(TERMINAL("close 1"), "\"ok\":true");
    assert_contains(TERMINAL("close 1"), "no open call 1");
    staffed_end(staffed);

    staffed = staffed_start("calls", false, "");
    ann = staffed_join(staffed, "Ann");
    assert_contains(staffed_heard(ann), "Mo, of the staff, to you alone: It is mended\nYour call");
    assert_contains(TERMINAL("calls"), "\"open\":0");
    TERMINAL("reply Ann One more thing");
    WAIT(0.1);
    assert_contains(staffed_heard(ann), "Host, of the staff, to you alone: One more thing");
    staffed_end(staffed);
}

TEST(staff_watch_unseen_by_the_living_and_the_dead_and_come_back) {
    Staffed *staffed = staffed_start("watch", false, "");
    Guest *mo = staffed_join(staffed, "Mo"), *ann = staffed_join(staffed, "Ann"),
          *bob = staffed_join(staffed, "Bob");
    int body = staffed_entity(mo);
    Int3 home = cell_of(staffed, mo);
    run(staffed->world, "give %d steel 7\nwound %d brute 1000", body, staffed_entity(bob));
    REQUEST(bob->connection, Rise, rise, .entity = 0);
    assert_contains(AS(mo, "watch Mo"), "nobody else");
    AS(mo, "watch Ann");
    int watcher = staffed_entity(mo);
    WAIT(0.3);
    assert_true(watcher != body && connection_bodiless(mo->connection));
    assert_true(connection_bodiless(bob->connection) && knows_of(mo, staffed_entity(bob)));
    assert_false(knows_of(ann, watcher) || knows_of(bob, watcher) || knows_of(ann, body));
    assert_null(connection_brief(mo->connection, &afterlife_fields, 0));
    REQUEST(mo->connection, Respawn, respawn, .entity = 0);
    REQUEST(bob->connection, Haunt, haunt, .target = (EntityId)watcher);
    TERMINAL("world new annex void");
    staffed_heard(bob);
    assert_contains(AS(mo, "teleport Ann 3 1 3 annex"), "Ann is at 3 1 3 in annex");
    WAIT(0.3);
    assert_string_equal(world_name(staffed_world_of(staffed, mo)), "annex");
    assert_int_equal(staffed_entity(mo), watcher);
    assert_contains(AS(ann, "who"), "in.Mo: \"station\"");
    assert_false(knows_of(ann, watcher));
    AS(mo, "unwatch");
    assert_null(strstr(staffed_heard(bob), "Mo"));
    assert_int_equal(staffed_entity(mo), body);
    assert_true(int3_equal(cell_of(staffed, mo), home) && knows_of(bob, body));
    assert_int_equal(amount_at(run(staffed->world, "inventory %d", body), "items", "steel"), 7);
    assert_contains(AS(mo, "unwatch"), "not watching");

    AS(mo, "watch");
    party_leave(mo);
    WAIT(0.2);
    assert_int_equal(staffed_entity(mo = staffed_join(staffed, "Mo")), body);
    AS(mo, "watch");
    TERMINAL("role Mo player");
    WAIT(0.2);
    assert_int_equal(staffed_entity(mo), body);
    staffed_end(staffed);
}

TEST(staff_teleport_and_revive) {
    Staffed *staffed = staffed_start("aid", false, "");
    Guest *mo = staffed_join(staffed, "Mo"), *ann = staffed_join(staffed, "Ann Lee");
    int body = staffed_entity(ann);
    assert_contains(AS(mo, "goto 2 1 8"), "Mo is at 2 1 8");
    assert_contains(AS(mo, "goto 0 1 8"), "no room");
    assert_contains(AS(mo, "goto 2 9 8"), "outside this world");
    assert_contains(AS(mo, "goto 2 1 8 nowhere"), "no world called nowhere");
    assert_contains(TERMINAL("goto 2 1 8"), "in the game");
    AS(mo, "bring ann lee");
    double apart = vec3_distance(position_of(staffed->world, body),
                                 position_of(staffed->world, staffed_entity(mo)));
    assert_true(apart > 0.6 && apart < 1.5);
    TERMINAL("teleport Ann Lee 9 1 2");
    WAIT(0.5);
    assert_true(
        int3_equal(vec3_cell(prediction_position(&ann->connection->prediction)), int3(9, 1, 2)));

    run(staffed->world, "give %d steel 3\nwound %d brute 40", body, body);
    AS(mo, "revive Ann Lee");
    assert_near(number_at(run(staffed->world, "health %d", body), "damage"), 0, 0);
    run(staffed->world, "wound %d brute 1000", body);
    REQUEST(ann->connection, Rise, rise, .entity = 0);
    WAIT(0.2);
    assert_int_not_equal(staffed_entity(ann), body);
    AS(mo, "revive Ann Lee");
    assert_int_equal(staffed_entity(ann), body);
    assert_true(health_is_able(staffed->host.sim, sim_find(staffed->host.sim, (EntityId)body)));
    run(staffed->world, "hold %d steel\nwound %d brute 1000", body, body);
    REQUEST(ann->connection, Rise, rise, .entity = 0);
    WAIT(0.2);
    run(staffed->world, "remove %d", body);
    AS(mo, "revive Ann Lee");
    assert_false(connection_bodiless(ann->connection) || connection_dead(ann->connection));
    assert_contains(TERMINAL("log kind death"), "\"found\":2");
    staffed_end(staffed);
}

static void next_round(Staffed *staffed) {
    run(staffed->world, "round next");
    WAIT(0.2);
    run(staffed->world, "round start");
}

#define ROTATION                                                                      \
    "\"rounds\": {\"maps\": [\"hall.pmap\", \"broken.pmap\", \"maps/lockers.pmap\", " \
    "\"chairs.pmap\"]}"

TEST(rounds_go_through_the_maps_unless_a_vote_says_otherwise) {
    test_file("broken.pmap", "pmap 1\nsize 1\n");
    staffed_map("maps/lockers.pmap", "place 2 1 2 locker");
    staffed_map("chairs.pmap", "place 2 1 2 chair");
    Staffed *staffed = staffed_start("rota", true, ROTATION);
    run(staffed->world, "round start\nround end");
    next_round(staffed);
    assert_int_equal(count_tagged(staffed->world, "locker"), 1);
    staffed_end(staffed);

    staffed = staffed_start("rota", true, ROTATION);
    assert_contains(TERMINAL("shift"), "\"phase\":\"work\",\"round\":2");
    assert_contains(TERMINAL("maps"), "\"map\":\"lockers\",\"coming\":[\"chairs\",\"hall\"");
    Guest *mo = staffed_join(staffed, "Mo"), *ann = staffed_join(staffed, "Ann"),
          *bob = staffed_join(staffed, "Bob");
    assert_contains(AS(ann, "vote end"), "Ann calls a vote: End the round?");
    AS(ann, "vote yes");
    assert_contains(AS(bob, "vote map"), "open already");
    assert_contains(AS(bob, "vote 3"), "from 1 to 2");
    assert_contains(AS(bob, "vote"), "choices.1: \"Yes: 1\"");
    party_leave(ann);
    WAIT(0.1);
    AS(ann = staffed_join(staffed, "Ann"), "vote 1");
    assert_contains(TERMINAL("vote"), "Yes: 1");
    TERMINAL("tick 300"), TERMINAL("tick 300"), TERMINAL("tick 300"), TERMINAL("tick 300");
    TERMINAL("tick 200");
    assert_contains(AS(bob, "vote end"), "next vote can be called in");
    assert_contains(TERMINAL("log kind vote"), "The round goes on: 1 of 3");
    AS(mo, "vote end");
    assert_contains(AS(bob, "vote YES"), "ends the round, with 2 of 3");
    Board board = board_of(staffed, ann, 0);
    assert_string_equal(board.poll.question.bytes, "Which map is next?");
    assert_string_equal(board.choices.items[1].title.bytes, "hall");
    board_free(&board);
    AS(ann, "vote chairs");
    AS(ann, "vote hall");
    next_round(staffed);
    assert_contains(staffed_heard(bob), "hall, with 1 of 1 votes");
    assert_contains(AS(bob, "maps"), "map: hall");
    assert_contains(AS(mo, "next map chair"), "did you mean \"chairs\"");
    AS(mo, "next map chairs");
    AS(mo, "watch");
    AS(mo, "round end");
    assert_contains(AS(bob, "vote"), "there is no vote");
    next_round(staffed);
    assert_int_equal(count_tagged(staffed->world, "chair"), 1);
    assert_contains(AS(mo, "unwatch"), "not watching");
    staffed_end(staffed);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_call_is_private_and_waits_through_a_restart_as_its_answer_does),
        cmocka_unit_test(staff_watch_unseen_by_the_living_and_the_dead_and_come_back),
        cmocka_unit_test(staff_teleport_and_revive),
        cmocka_unit_test(rounds_go_through_the_maps_unless_a_vote_says_otherwise),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
