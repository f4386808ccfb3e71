#include "support/party.h"

#include "base/os.h"

static SSL_CTX *load_key(const char *name) {
    Error error;
    SSL_CTX *identity = identity_load(test_path(name), NULL, &error);
    assert_ok(identity, &error);
    return identity;
}

Party *party_start(Scenario world, int max_players) {
    os_survive_failed_writes();
    Party *party = NEW(Party);
    Address address;
    Error error;
    party->world = world;
    party->network = network_create();
    assert_ok(address_parse("127.0.0.1:0", &address, &error), &error);
    assert_ok(party->listener = listener_open(party->network, &address, &error), &error);
    listener_start(party->listener, party->identity = load_key("server.key"));
    party->server = server_create(
        (ServerSetup){.sim = world.sim, .listener = party->listener, .max_players = max_players});
    return party;
}

void party_leave(Guest *guest) {
    connection_destroy(guest->connection);
    relay_destroy(guest->relay);
    *guest = (Guest){0};
}

void party_end(Party *party) {
    for (int i = 0; i < party->guest_count; i++)
        party_leave(&party->guests[i]);
    server_destroy(party->server, party->network);
    listener_close(party->listener);
    network_destroy(party->network);
    identity_free(party->identity);
    scenario_end(&party->world);
    free(party);
}

Link *party_dial(Party *party, const char *key, int port) {
    Error error;
    SSL_CTX *identity = load_key(key);
    Link *link =
        tls_connect(party->network, &(Address){"127.0.0.1", port, "loopback"}, identity, &error);
    identity_free(identity);
    assert_ok(link, &error);
    return link;
}

static double now_of(const Party *party) {
    return 100 + (double)party->frames * FRAME_SECONDS;
}

Guest *party_join(Party *party, const char *key, const char *name) {
    assert_true(party->guest_count < GUEST_LIMIT);
    Relay *relay = relay_create(party->network, listener_port(party->listener));
    Link *link = party_dial(party, key, relay_port(relay));
    Guest *guest = &party->guests[party->guest_count++];
    *guest = (Guest){connection_create(link, party->world.sim->content, name, now_of(party)),
                     relay,
                     false,
                     {""}};
    for (int frame = 0; !connection_ready(guest->connection) && !guest->ended; frame++) {
        assert_true(frame < 2000);
        party_frame(party);
    }
    return guest;
}

void party_frame(Party *party) {
    if (++party->frames % FRAMES_PER_TICK == 0)
        server_tick(party->server);
    for (Guest *guest = party->guests; guest < party->guests + party->guest_count; guest++) {
        if (!guest->connection)
            continue;
        relay_advance(guest->relay, now_of(party));
        if (!guest->ended)
            guest->ended = !connection_update(guest->connection, now_of(party), &guest->trouble);
    }
    // One pass for each hop, and for each block of a large write.
    for (int pass = 0; pass < 8; pass++)
        network_pump(party->network, 0);
}

void party_wait(Party *party, double seconds) {
    for (int frame = 0; frame < seconds / FRAME_SECONDS; frame++)
        party_frame(party);
}

char *guest_heard(Guest *guest) {
    Buffer lines = {0};
    buffer_print(&lines, "%s", "");
    VEC_EACH (line, &guest->connection->heard)
        buffer_print(&lines, "%s\n", line->text);
    connection_forget_heard(guest->connection);
    return lines.items;
}
