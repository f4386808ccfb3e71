// A real server gives its packs to clients that lack them.
#include "base/os.h"
#include "base/random.h"
#include "client/joining/entrance.h"
#include "content/catalogue.h"
#include "support/hosted.h"
#include "support/party.h"

enum { NOISE_SIZE = 3 << 20 };

static Host host;
static Party *party;

// It does not compress, and only a listener would decode it.
static void write_noise(Random random) {
    uint64_t *noise = NEW_ARRAY(uint64_t, NOISE_SIZE / sizeof *noise);
    for (size_t i = 0; i < NOISE_SIZE / sizeof *noise; i++)
        noise[i] = random_next(&random);
    Error error;
    assert_ok(os_write_file(test_file("mod/audio/noise.wav", ""),
                            (Slice){(const char *)noise, NOISE_SIZE}, FILE_SHARED, &error),
              &error);
    free(noise);
}

static int open_server(__attribute__((unused)) void **state) {
    test_file("mod/pack.json", "{\"name\": \"mod\"}");
    test_file("mod/entities/statue.json", "{\"inherits\": \"chair\", \"title\": \"Old\"}");
    test_file("mod/entities/twin.json", "{\"inherits\": \"chair\", \"title\": \"Old\"}");
    test_file("mod/audio/silence.wav", "");
    test_file("mod/scripts/main.lua", "-- a secret");
    write_noise(1);
    party = party_start(hosted_open(&host, "void", test_path("mod"), NULL, NULL), 8);
    run(&party->world, "spawn statue 2 1 2");
    return 0;
}

static int close_server(__attribute__((unused)) void **state) {
    party->world.sim = NULL; // it is the host's
    party_end(party);
    host_close(&host);
    return 0;
}

static double now(void) {
    return 100 + (double)party->frames * FRAME_SECONDS;
}

// With the shipped packs alone. The party's frames then move them on.
static Guest *set_out(const char *cache) {
    Error error;
    Relay *relay = relay_create(party->network, listener_port(party->listener));
    Entrance entrance = {
        .network = party->network,
        .identity = identity_load(test_path("a.key"), NULL, &error),
        .visitor = {"Ada", test_content(), .cache = {test_path(cache), PACK_CACHE_LIMIT}},
        .address = {"127.0.0.1", relay_port(relay), "loopback"}};
    party_leave(party->guests);
    party->guests[0] = (Guest){entrance_dial(&entrance, now(), &error), relay, false, {""}};
    party->guest_count = 1;
    identity_free(entrance.identity);
    assert_ok(party->guests->connection, &error);
    return party->guests;
}

static void play_until_fetched(const Guest *guest, uint64_t bytes) {
    for (int frame = 0;
         !connection_ready(guest->connection) && guest->connection->fetched.done < bytes; frame++) {
        assert_ok(!guest->ended, &guest->trouble);
        assert_true(frame < 4000);
        party_frame(party);
        assert_true(server_largest_backlog(party->server) < 256 << 10);
    }
}

// Returns how much they fetched, having seen that they then have just the server's data.
static uint64_t arrive(const Guest *guest) {
    play_until_fetched(guest, UINT64_MAX);
    const Content *theirs = guest->connection->content;
    const PackFile *next = theirs->files.items;
    VEC_EACH (file, &host.sim->content->files) {
        if (pack_file_name(file, "scripts").size)
            continue;
        assert_string_equal(next->path, file->path);
        assert_int_equal(next->bytes.count, file->bytes.count);
        assert_memory_equal(next->bytes.items, file->bytes.items, file->bytes.count);
        next++;
    }
    assert_ptr_equal(next, theirs->files.items + theirs->files.count);
    assert_int_equal(guest->connection->fetched.done, guest->connection->fetched.total);
    return guest->connection->fetched.done;
}

static const char *title_seen(const Guest *guest) {
    const Sim *sim = guest->connection->sim;
    assert_present(sim_find(sim, 1).slot);
    return sim_title(sim, sim_find(sim, 1));
}

static size_t files_in(const char *cache) {
    Strings names = {0};
    Error error;
    assert_ok(os_list_folder(test_path(cache), &names, &error), &error);
    size_t count = names.count;
    strings_free(&names);
    return count;
}

TEST(a_client_fetches_only_what_it_lacks_and_only_once) {
    Guest *guest = set_out("cache");
    assert_in_range(arrive(guest), NOISE_SIZE, NOISE_SIZE + (512 << 10));
    assert_string_equal(title_seen(guest), "Old");
    assert_int_equal(files_in("cache"), 3); // the catalogue, the noise, and one for both statues
    assert_int_equal(arrive(set_out("cache")), 0);

    // What has been damaged there is fetched again.
    static const char statue[] = "{\"inherits\": \"chair\", \"title\": \"Old\"}";
    char *name = string_format("cache/%s", digest_spelled(digest_of(slice_of(statue))).digits);
    test_file(name, "{\"inherits\": \"chair\", \"title\": \"Bad\"}");
    free(name);
    assert_int_equal(arrive(set_out("cache")), strlen(statue));
}

TEST(a_download_outlasts_a_stall_and_a_reload) {
    Guest *guest = set_out("slow");
    play_until_fetched(guest, NOISE_SIZE / 4);
    relay_stall(guest->relay, true);
    party_wait(party, 20); // twice what a silent stranger is given
    assert_true(guest->connection->fetched.done < NOISE_SIZE);
    test_file("mod/entities/statue.json", "{\"inherits\": \"chair\", \"title\": \"New\"}");
    write_noise(2);
    Error error;
    assert_ok(host_reload(&host, &error), &error);
    relay_stall(guest->relay, false);
    arrive(guest);
    assert_string_equal(title_seen(guest), "New");
}

// Asks for the offer, and then for those files, that many times. Returns the server's goodbye.
static Error goodbye_for_wanting(Slice numbers, int times) {
    Link *link = party_dial(party, "rude.key", listener_port(party->listener));
    link_put(link, &(Message){MESSAGE_HELLO, .hello = {.protocol = PROTOCOL_VERSION}});
    Error reason = {""}, error;
    Digest catalogue = {{0}};
    for (int round = 0; !reason.message[0]; round++) {
        assert_true(round < 100);
        link_flush(link);
        party_wait(party, 0.5);
        for (Message message; link_receive(link, test_content(), FRAME_LIMIT, &message, &error);) {
            if (message.kind == MESSAGE_OFFER)
                memcpy(&catalogue, message.offer.catalogue.bytes, sizeof catalogue);
            if (message.kind == MESSAGE_GOODBYE)
                error_write(&reason, "%.*s", SLICE_PRINT(message.words.text));
        }
        for (int i = 0; i < times; i++)
            link_put(link, &(Message){MESSAGE_WANT, .want = {digest_slice(&catalogue), numbers}});
    }
    link_destroy(link);
    return reason;
}

TEST(a_stranger_gets_each_file_once_and_nothing_else) {
    party_leave(party->guests);
    static const char again_and_again[200] = {0};
    Error reason = goodbye_for_wanting((Slice){again_and_again, sizeof again_and_again}, 1);
    assert_contains(reason.message, "more than the packs hold");
    reason = goodbye_for_wanting(slice_of("\xff\xff\x03"), 1);
    assert_contains(reason.message, "not offered");
    reason = goodbye_for_wanting(slice_of("\x01"), 2);
    assert_contains(reason.message, "out of turn");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_client_fetches_only_what_it_lacks_and_only_once),
        cmocka_unit_test(a_download_outlasts_a_stall_and_a_reload),
        cmocka_unit_test(a_stranger_gets_each_file_once_and_nothing_else),
    };
    return cmocka_run_group_tests(tests, open_server, close_server);
}
