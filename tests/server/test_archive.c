#include "base/os.h"
#include "server/config.h"
#include "support/hosted.h"

#include <stdio.h>
#include <sys/resource.h>

typedef struct {
    Options options;
    Config config;
    Host host;
    Network *network;
    Listener *listener;
    Server *server;
    Scenario world;
    char *folder;
    Strings files; // as last listed
} Hosting;

static void start(Hosting *hosting, const char *name, const char *settings, Options options) {
    Error error;
    Address address;
    const char *home = test_path(name);
    char *text = string_format("{\"status\": {\"listen\": \"\"}, \"recordings\": {%s}}", settings);
    *hosting =
        (Hosting){options, .network = network_create(), .folder = string_format("%s.rounds", home)};
    assert_ok(
        config_open(&hosting->config, test_file("config.json", text), &hosting->options, &error) &&
            host_open(&hosting->host, &hosting->options, NULL, 1, &error) &&
            address_parse("127.0.0.1:0", &address, &error) &&
            (hosting->listener = listener_open(hosting->network, &address, &error)),
        &error);
    free(text);
    hosting->server = server_create_configured((ServerSetup){.sim = hosting->host.sim,
                                                             .listener = hosting->listener,
                                                             .host = &hosting->host,
                                                             .home = home},
                                               &hosting->config);
    hosting->world = (Scenario){server_console(hosting->server, NULL), hosting->host.sim, NULL};
}

static void pass(const Hosting *hosting, int ticks) {
    while (ticks--)
        server_tick(hosting->server);
}

// Returns the first world's last hash.
static uint64_t stop(Hosting *hosting) {
    Error error;
    server_destroy(hosting->server, hosting->network);
    listener_close(hosting->listener);
    network_destroy(hosting->network);
    config_free(&hosting->config);
    assert_ok(os_path_kind(hosting->folder) == PATH_MISSING ||
                  os_list_folder(hosting->folder, &hosting->files, &error),
              &error);
    VEC_EACH (file, &hosting->files) {
        char *path = string_format("%s/%s", hosting->folder, *file);
        free(*file);
        *file = path;
    }
    free(hosting->folder);
    return hosted_close(&hosting->host, &hosting->world);
}

static uint64_t verify(const char *path) {
    Error error;
    uint64_t hash = replayed_hash(path, test_content(), &error);
    assert_ok(hash, &error);
    return hash;
}

static ReplaySpan span_of(const char *path) {
    Error error;
    Replay *replay = replay_open(path, NULL, &error);
    assert_ok(replay, &error);
    ReplaySpan span = replay_span(replay);
    replay_close(replay);
    return span;
}

// The files are written on a thread, whose news comes with some later tick.
#define TICK_UNTIL(hosting, condition)                            \
    for (int tries = 0; !(condition); tries++, os_sleep(0.005)) { \
        assert_true(tries < 4000);                                \
        pass(hosting, TICKS_PER_SECOND);                          \
    }

static bool has_trouble(Hosting *hosting) {
    return json_get(run(&hosting->world, "recordings"), "trouble");
}

TEST(each_round_has_a_file_of_its_own) {
    Hosting hosting;
    start(&hosting, "rounds", "",
          (Options){.given = WITH(ROUNDS),
                    .map = test_file("room.pmap", "pmap 1\nsize 4 4 4\nplace 1 1 1 spawn_point\n"
                                                  "at 0..3 0..3 hull nothing*2 hull\nend\n")});
    run(&hosting.world, "join Ada\nround start");
    pass(&hosting, 40);
    run(&hosting.world, "round end\nround next");
    pass(&hosting, 20);
    run(&hosting.world, "spawn locker 2 1 2");
    uint64_t hash = stop(&hosting);
    assert_int_equal(hosting.files.count, 2);
    verify(hosting.files.items[0]);
    assert_int_equal(verify(hosting.files.items[1]), hash);
    strings_free(&hosting.files);
}

TEST(a_lasting_world_goes_on_in_new_files_with_no_gap_and_after_a_restart) {
    for (size_t files = 3; files <= 6; files += 3) {
        Hosting hosting;
        start(&hosting, "lasting", "\"minutes\": 0.1, \"snapshot_seconds\": 2",
              (Options){.world = "void"});
        for (int second = 0; second < 15; second++) {
            run(&hosting.world, "spawn crew %d 9 0\nfill %d 0 0 %d 0 0 hull", second, second,
                second);
            pass(&hosting, TICKS_PER_SECOND);
        }
        uint64_t hash = stop(&hosting), tick = 0;
        assert_int_equal(hosting.files.count, files);
        for (size_t i = files - 3; i < files; i++) {
            ReplaySpan span = span_of(hosting.files.items[i]);
            assert_true(span.first_tick == tick && span.snapshots > 1);
            tick = span.last_tick;
            assert_true((verify(hosting.files.items[i]) == hash) == (i == files - 1));
        }
        strings_free(&hosting.files);
    }
}

TEST(the_oldest_make_room_and_no_other_file_is_touched) {
    static char filler[400 << 10];
    memset(filler, 'x', sizeof filler - 1);
    const char *oldest = test_file("full.rounds/999998-2030-01-01-000000.rec", filler),
               *older = test_file("full.rounds/999999-2001-01-01-000000.rec", filler),
               *old = test_file("full.rounds/1000000-2001-01-01-000000.rec", filler),
               *renamed = test_file("full.rounds/000001-2001-01-01-000000-keep.rec", filler);
    Hosting hosting;
    start(&hosting, "full", "\"keep_mib\": 1", (Options){.world = "void"});
    assert_contains(text_at(run(&hosting.world, "recordings"), "file"), "/1000001-");
    stop(&hosting);
    assert_true(!os_file_size(oldest) && os_file_size(older) && os_file_size(old));
    assert_true(os_file_size(renamed));
    strings_free(&hosting.files);
}

TEST(nothing_is_written_if_it_is_switched_off_or_the_disk_is_nearly_full) {
    for (int off = 0; off < 2; off++) {
        Hosting hosting;
        start(&hosting, "none", off ? "\"record\": false" : "\"free_mib\": 1000000000",
              (Options){.world = "void"});
        pass(&hosting, 40);
        assert_string_equal(text_at(run(&hosting.world, "recordings"), "recording"), "false");
        assert_int_equal(has_trouble(&hosting), !off);
        stop(&hosting);
        assert_int_equal(hosting.files.count, 0);
    }
}

TEST(a_write_that_fails_leaves_a_file_that_plays_and_the_server_records_again_later) {
    Hosting hosting;
    struct rlimit usual;
    os_survive_failed_writes();
    start(&hosting, "tight", "", (Options){.world = "void"});
    run(&hosting.world, "fill 0 0 0 9 0 9 hull\nspawn cleaning_bot 4 1 4");
    assert_int_equal(getrlimit(RLIMIT_FSIZE, &usual), 0);
    assert_int_equal(setrlimit(RLIMIT_FSIZE, &(struct rlimit){3000, usual.rlim_max}), 0);
    TICK_UNTIL(&hosting, has_trouble(&hosting))
    assert_int_equal(setrlimit(RLIMIT_FSIZE, &usual), 0);
    clearerr(stderr);
    assert_contains(text_at(hosting.world.result, "trouble"), "could not be written");
    TICK_UNTIL(&hosting, !has_trouble(&hosting))
    uint64_t hash = stop(&hosting);
    assert_int_equal(hosting.files.count, 2);
    ReplaySpan span = span_of(hosting.files.items[0]);
    assert_true(!span.whole && span.last_tick >= TICKS_PER_SECOND);
    Error error;
    char expected[64];
    assert_false(replayed_hash(hosting.files.items[0], test_content(), &error));
    snprintf(expected, sizeof expected, "matches up to tick %d,", (int)span.last_tick);
    assert_contains(error.message, expected);
    assert_int_equal(verify(hosting.files.items[1]), hash);
    strings_free(&hosting.files);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(each_round_has_a_file_of_its_own),
        cmocka_unit_test(a_lasting_world_goes_on_in_new_files_with_no_gap_and_after_a_restart),
        cmocka_unit_test(the_oldest_make_room_and_no_other_file_is_touched),
        cmocka_unit_test(nothing_is_written_if_it_is_switched_off_or_the_disk_is_nearly_full),
        cmocka_unit_test(
            a_write_that_fails_leaves_a_file_that_plays_and_the_server_records_again_later),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
