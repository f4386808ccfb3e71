// The whole way onto real servers, and what a player does with their key and their lists.
#include "base/workers.h"
#include "client/joining/entrance.h"
#include "client/joining/player_key.h"
#include "client/joining/server_list.h"
#include "support/party.h"
#include "support/program.h"

#include <stdio.h>

static void entrance_start(Entrance *entrance, const char *address) {
    Error error;
    *entrance = (Entrance){.network = network_create(),
                           .identity = identity_load(test_path("a.key"), NULL, &error),
                           .visitor = {.name = "Ada", .content = test_content()}};
    assert_ok(entrance->identity && address_parse(address, &entrance->address, &error), &error);
}

static void entrance_end(Entrance *entrance, Connection *connection) {
    connection_destroy(connection);
    network_destroy(entrance->network);
    identity_free(entrance->identity);
}

TEST(a_password_is_given_only_when_asked_for_and_to_a_key_that_is_trusted) {
    char address[32] = "";
    test_file("locked.save.json", "{\"gate\": {\"password\": \"sésame\"}}");
    Program *server = program_serve(WORDS(test_path("locked.save"), "--world", "void"), address);
    Entrance entrance;
    Error error;
    entrance_start(&entrance, address);
    char *pins = known_servers_path(&error);
    entrance.pins = pins;
    assert_null(entrance_enter(&entrance, &error));
    assert_int_equal(entrance.obstacle, ENDING_PASSWORD);
    Fingerprint real = entrance.met, other = digest_spelled(digest_of(slice_of("other")));

    program_run(WORDS(PERIGEE, "key", "trust", address, other.digits), "", 0);
    os_set_environment(PASSWORD_VARIABLE, "sésame");
    assert_null(entrance_enter(&entrance, &error));
    assert_int_equal(entrance.obstacle, ENDING_NEW_KEY);
    assert_contains(error.message, real.digits);
    assert_false(entrance.reached || entrance.visitor.password.bytes[0]);

    assert_ok(identity_pin(pins, address, real, &error), &error);
    Connection *connection = entrance_enter(&entrance, &error);
    assert_ok(connection, &error);
    assert_int_equal(connection->fetched.total, 0);
    entrance_end(&entrance, connection);
    free(pins);
    process_stop(&server->process, false);
    assert_int_equal(program_finish(server), 0);
}

typedef struct {
    Entrance entrance;
    Connection *connection;
    Error error;
} Journey;

static void travel(void *context, size_t index, int worker) {
    (void)index, (void)worker;
    Journey *journey = context;
    journey->connection = entrance_enter(&journey->entrance, &journey->error);
}

// `from` sends whoever greets it on to `to`, which turns away the first who does.
static void send_on(Journey *journey, Party *from, Party *to, Fingerprint key) {
    char first[32], next[32];
    snprintf(first, sizeof first, "127.0.0.1:%d", listener_port(from->listener));
    snprintf(next, sizeof next, "127.0.0.1:%d", listener_port(to->listener));
    entrance_start(&journey->entrance, first);
    journey->entrance.pins = test_path("pins");
    Workers *workers = workers_create(1);
    workers_start(workers, travel, journey, 1);
    for (bool turned_away = false; workers_busy(workers); os_sleep(0.002)) {
        party_frame(from);
        party_frame(to);
        VEC_EACH (peer, server_peers(from->server)) {
            if (!(*peer)->greeted || (*peer)->dropped)
                continue;
            link_put((*peer)->link, &(Message){MESSAGE_TRANSFER,
                                               .transfer = {slice_of(next), slice_of(key.digits)}});
            server_drop(from->server, *peer, "go on");
        }
        VEC_EACH (peer, server_peers(to->server)) {
            if (turned_away || !(*peer)->greeted)
                continue;
            server_drop(to->server, *peer, "not yet");
            turned_away = true;
        }
    }
    workers_wait(workers);
    workers_destroy(workers);
    assert_false(identity_pinned(journey->entrance.pins, next).digits[0]);
}

TEST(a_player_is_sent_on_only_to_the_key_that_was_named) {
    Party *from = party_start(scenario_start(NULL, "void"), 8),
          *to = party_start(scenario_start(NULL, "void"), 8);
    Journey journey;
    send_on(&journey, from, to, digest_spelled(digest_of(slice_of("other"))));
    assert_null(journey.connection);
    assert_contains(journey.error.message, "not the server that you were sent on to");
    entrance_end(&journey.entrance, NULL);

    send_on(&journey, from, to, identity_fingerprint(to->identity));
    assert_ok(journey.connection, &journey.error);
    Fingerprint key = identity_fingerprint(journey.entrance.identity);
    assert_int_equal(players_body(to->world.sim, slice_of(key.digits)).id,
                     journey.connection->self);
    entrance_end(&journey.entrance, journey.connection);
    party_end(from);
    party_end(to);
}

static Fingerprint fingerprint_in(const char *file) {
    Fingerprint fingerprint;
    Error error;
    assert_ok(player_key_fingerprint(file, &fingerprint, &error), &error);
    return fingerprint;
}

TEST(a_key_moves_between_computers_and_none_is_ever_lost) {
    const char *there = test_path("there.key"), *carried = test_path("carried.key");
    Fingerprint first = fingerprint_in(NULL), second = fingerprint_in(there);
    assert_contains(program_run(WORDS(PERIGEE, "key"), "", 0), first.digits);
    program_run(WORDS(PERIGEE, "key", "export", carried), "", 0);
    Error outcome;
    assert_false(player_key_export(there, carried, &outcome));
    assert_false(player_key_import(there, test_file("letter.txt", "Dear Ada"), &outcome));
    assert_contains(outcome.message, "letter.txt: not a key");
    assert_string_equal(fingerprint_in(there).digits, second.digits);

    assert_contains(program_run(WORDS(PERIGEE, "key", "import", carried, "--key", there), "", 0),
                    "there.key.old-1");
    assert_string_equal(fingerprint_in(there).digits, first.digits);
    assert_ok(player_key_import(there, carried, &outcome), &outcome);
    assert_int_equal(os_path_kind(test_path("there.key.old-2")), PATH_MISSING);
    assert_ok(player_key_import(there, test_path("there.key.old-1"), &outcome), &outcome);
    assert_string_equal(fingerprint_in(there).digits, second.digits);
    assert_string_equal(fingerprint_in(test_path("there.key.old-2")).digits, first.digits);
}

static void assert_listed(const char *expected) {
    ServerList list = {0};
    Buffer text = {0};
    Error error;
    assert_ok(server_list_read(&list, &error), &error);
    VEC_EACH (server, &list)
        buffer_print(&text, "%s%s(%s) ", server->favourite ? "*" : "", server->address,
                     server->note);
    assert_string_equal(text.items, expected);
    VEC_FREE(&text);
    server_list_free(&list);
}

TEST(favourites_come_before_the_last_ten_servers_and_keep_their_notes) {
    test_file("config/perigee/favourite_servers",
              "\xef\xbb\xbf# Mine\r\n\r\n  Home.Example \t The crew's \r\n[::1]:7");
    Error error;
    for (int visit = 0; visit < 13; visit++) {
        char address[16];
        snprintf(address, sizeof address, "h:%d", visit < 12 ? visit : 5);
        assert_ok(server_list_note_visit(address, &error), &error);
    }
    assert_ok(server_list_note_visit("home.example:26713", &error), &error);
    assert_ok(server_list_star("h:9", true, &error), &error);
    assert_ok(server_list_star("[::1]:7", false, &error), &error);
    assert_listed(
        "*h:9() *Home.Example(The crew's) h:5() h:11() h:10() h:8() h:7() h:6() h:4() h:3() ");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_password_is_given_only_when_asked_for_and_to_a_key_that_is_trusted),
        cmocka_unit_test(a_player_is_sent_on_only_to_the_key_that_was_named),
        cmocka_unit_test(a_key_moves_between_computers_and_none_is_ever_lost),
        cmocka_unit_test(favourites_come_before_the_last_ten_servers_and_keep_their_notes),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
