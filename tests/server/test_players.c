#include "base/os.h"
#include "base/random.h"
#include "support/party.h"

#include <event2/bufferevent.h>
#include <event2/bufferevent_ssl.h>
#include <openssl/ssl.h>

static Party *hall(int max_players) {
    Party *party = party_start(scenario_start(NULL, "station"), max_players);
    run(&party->world, "fill -9 0 -90 9 0 9 hull\nspawn spawn_point 0 1 0");
    return party;
}

static void assert_heard(Party *party, Guest *guest, const char *part) {
    party_wait(party, 0.2);
    char *heard = guest_heard(guest);
    assert_contains(heard, part);
    free(heard);
}

TEST(players_have_names_and_chat) {
    Party *party = hall(8);
    Guest *one = party_join(party, "a.key", "Шлюз"), *twin = party_join(party, "b.key", " Шлюз ");
    assert_heard(party, one, "Шлюз 2 joined");
    assert_true(vec3_distance(position_of(&party->world, 2), position_of(&party->world, 5)) >= 1);
    connection_send(twin->connection, MESSAGE_CHAT, slice_of("100% %s #1 '); DROP TABLE"));
    assert_heard(party, one, "Шлюз 2: 100% %s #1 '); DROP TABLE");
    connection_send(twin->connection, MESSAGE_CHAT, slice_of("hi\nHost: run"));
    assert_heard(party, twin, "printable characters");
    char longest[CHAT_LENGTH_LIMIT + 1];
    memset(longest, 'a', sizeof longest);
    connection_send(twin->connection, MESSAGE_CHAT, (Slice){longest, sizeof longest});
    assert_heard(party, twin, "a chat line is 1 to 500");
    for (int i = 0; i < 20; i++)
        connection_send(twin->connection, MESSAGE_CHAT, slice_of("spam"));
    assert_heard(party, twin, "Too fast");
    party_leave(twin);
    assert_heard(party, one, "Шлюз 2 left");
    assert_null(sim_find(one->connection->sim, 5).slot);
    party_end(party);
}

TEST(a_player_is_their_key) {
    Party *party = hall(2);
    Guest *first = party_join(party, "a.key", "Ada");
    first->connection->controls = (Controls){.forward = 1, .yaw = 30};
    party_wait(party, 1);
    first->connection->controls.forward = 0;
    party_wait(party, 0.5);
    EntityId body = first->connection->self;
    Vec3 left_at = prediction_position(&first->connection->prediction);
    party_leave(first);

    Guest *stranger = party_join(party, "b.key", "Ada"), *back = party_join(party, "a.key", "");
    assert_int_not_equal(stranger->connection->self, body);
    assert_int_equal(back->connection->self, body);
    assert_near(vec3_distance(prediction_position(&back->connection->prediction), left_at), 0,
                1e-9);
    assert_near(back->connection->controls.yaw, 30, 0);
    assert_string_equal(text_at(run(&party->world, "who"), "players"), "{\"Ada\":2,\"Ada 2\":5}");

    assert_contains(party_join(party, "c.key", "")->trouble.message, "the server is full");
    assert_int_equal(party_join(party, "a.key", "")->connection->self, body);
    assert_contains(back->trouble.message, "joined from another window");
    party_end(party);
}

TEST(a_remote_player_is_no_admin) {
    Party *party = hall(8);
    Guest *guest = party_join(party, "a.key", "Ada");
    connection_send(guest->connection, MESSAGE_LINE, slice_of("fill 0 0 0 0 0 0 nothing"));
    assert_heard(party, guest, "only the host may use fill");
    connection_send(guest->connection, MESSAGE_LINE, slice_of("who"));
    assert_heard(party, guest, "Ada");
    assert_true(grid_solid(party->world.sim->grid, int3(0, 0, 0)));
    party_end(party);
}

TEST(links_are_tls_1_3_and_a_changed_server_key_is_refused) {
    Party *party = hall(8);
    Link *link = party_dial(party, "a.key", listener_port(party->listener));
    assert_int_equal(SSL_version(bufferevent_openssl_get_ssl(link_stream(link))), TLS1_3_VERSION);
    Fingerprint real = tls_peer(link), other = real;
    other.digits[63] = other.digits[63] == '0' ? '1' : '0';
    const char *pins = test_path("known_servers");
    Error error;
    assert_ok(identity_check_pin(pins, "one:1", real, &error), &error);
    assert_ok(identity_check_pin(pins, "one:12", other, &error), &error);
    assert_ok(identity_check_pin(pins, "one:1", real, &error), &error);
    uint64_t before = test_file_hash(pins);
    assert_false(identity_check_pin(pins, "ONE:1", other, &error));
    assert_contains(error.message, "has a different key than last time");
    assert_int_equal(test_file_hash(pins), before);
    link_destroy(link);
    party_end(party);
}

// Sends the bytes after a hello, if there is one, and returns why the server said goodbye.
static Error goodbye_for(Party *party, const Hello *hello, Slice messages, Slice raw) {
    Link *link = party_dial(party, "rude.key", listener_port(party->listener));
    if (hello)
        link_put(link, &(Message){MESSAGE_HELLO, .hello = *hello});
    link_put_bytes(link, messages);
    link_flush(link);
    if (raw.size)
        bufferevent_write(link_stream(link), raw.bytes, raw.size);
    party_wait(party, 0.15);
    Error reason = {"no goodbye"};
    Message message;
    while (link_receive(link, test_content(), FRAME_LIMIT, &message, &reason) == RECEIVED_MESSAGE)
        if (message.kind == MESSAGE_GOODBYE)
            error_write(&reason, "%.*s", SLICE_PRINT(message.words.text));
    link_destroy(link);
    return reason;
}

static void assert_dropped_for(Party *party, const Hello *hello, Message message,
                               const char *cause) {
    Buffer bytes = {0};
    message_put(&bytes, &message);
    Error reason = goodbye_for(party, hello, buffer_slice(&bytes), (Slice){0});
    assert_contains(reason.message, cause);
    VEC_FREE(&bytes);
}

TEST(a_malformed_message_or_an_impossible_move_costs_only_that_client) {
    Party *party = hall(8);
    Guest *bystander = party_join(party, "a.key", "Ada");
    bystander->connection->controls.forward = 1;
    const Hello good = {PROTOCOL_VERSION, test_content()->hash, slice_of("Rude"), {0}};
    assert_dropped_for(party, NULL,
                       (Message){MESSAGE_HELLO, .hello = {99, good.content, good.name, {0}}},
                       "protocol");
    assert_dropped_for(party, NULL,
                       (Message){MESSAGE_HELLO, .hello = {good.protocol, 1, good.name, {0}}},
                       "other packs");
    assert_dropped_for(
        party, NULL,
        (Message){MESSAGE_HELLO, .hello = {good.protocol, good.content, slice_of("a\x1b"), {0}}},
        "a name is");
    assert_dropped_for(party, NULL, (Message){MESSAGE_INPUT, .input = {.number = 1}},
                       "must be a hello");
    assert_dropped_for(party, &good, (Message){MESSAGE_INPUT, .input = {1, .forward = 50}},
                       "50 is outside -1 to 1");
    assert_dropped_for(party, &good, (Message){MESSAGE_INPUT, .input = {1, .yaw = NAN}},
                       "not a finite number");
    assert_dropped_for(party, &good, (Message){MESSAGE_INPUT, .input = {.number = 7}},
                       "out of order");
    assert_dropped_for(party, &good, (Message){MESSAGE_ACK, .ack = {.number = 1}},
                       "a player does not send");
    Error reason = goodbye_for(party, &good, (Slice){0}, (Slice){"\x7f\xff\xff\xfe", 4});
    assert_contains(reason.message, "outside the limit");
    Random random = 1;
    for (int i = 0; i < 30; i++) {
        uint64_t noise[] = {random_next(&random) & 0xffffffffffff0f0fU, random_next(&random)};
        goodbye_for(party, i % 3 ? &good : NULL, (Slice){(const char *)noise, sizeof noise},
                    (Slice){0});
    }
    assert_false(bystander->ended);
    assert_true(position_of(&party->world, (int)bystander->connection->self).z < -10);
    party_end(party);
}

TEST(sending_steps_faster_does_not_make_a_player_faster) {
    Party *party = hall(8);
    Link *link = party_dial(party, "rude.key", listener_port(party->listener));
    link_put(link,
             &(Message){MESSAGE_HELLO,
                        .hello = {PROTOCOL_VERSION, test_content()->hash, slice_of(""), {0}}});
    for (uint64_t number = 1; number <= 10 * TICKS_PER_SECOND * FRAMES_PER_TICK; number++) {
        link_put(link, &(Message){MESSAGE_INPUT, .input = {number, .forward = 1, .run = true}});
        link_flush(link);
        party_frame(party);
    }
    double honest = 10 * party->world.sim->kind->run;
    assert_near(0.5 - position_of(&party->world, 2).z, honest, honest * 0.03);
    link_destroy(link);
    party_end(party);
}

TEST(a_silent_client_is_dropped_and_a_removed_body_is_explained) {
    Party *party = hall(8);
    Guest *silent = party_join(party, "a.key", "Silent"),
          *removed = party_join(party, "b.key", "Removed");
    silent->ended = true; // so that it is no longer updated
    party_wait(party, SILENCE_SECONDS + 1);
    assert_string_equal(text_at(run(&party->world, "who"), "players"), "{\"Removed\":5}");
    run(&party->world, "remove 5");
    party_wait(party, 0.2);
    assert_contains(removed->trouble.message, "your body was removed");
    party_end(party);
}

TEST(a_new_player_stands_on_something_and_in_nothing) {
    Party *party = party_start(scenario_start(NULL, "void"), 8);
    int first = (int)party_join(party, "a.key", "")->connection->self;
    party_wait(party, 1);
    assert_near(position_of(&party->world, first).y, 1, 0);
    run(&party->world, "spawn spawn_point 2 1 2\nspawn chair 2 1 2\nspawn spawn_point 500 1 0");
    Vec3 second = position_of(&party->world, (int)party_join(party, "b.key", "")->connection->self);
    assert_near(vec3_distance(second, cell_foot(int3(2, 1, 2))), 1.2, 0.3);
    party_end(party);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(players_have_names_and_chat),
        cmocka_unit_test(a_player_is_their_key),
        cmocka_unit_test(a_remote_player_is_no_admin),
        cmocka_unit_test(links_are_tls_1_3_and_a_changed_server_key_is_refused),
        cmocka_unit_test(a_malformed_message_or_an_impossible_move_costs_only_that_client),
        cmocka_unit_test(sending_steps_faster_does_not_make_a_player_faster),
        cmocka_unit_test(a_silent_client_is_dropped_and_a_removed_body_is_explained),
        cmocka_unit_test(a_new_player_stands_on_something_and_in_nothing),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
