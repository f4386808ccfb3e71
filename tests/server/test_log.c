// The log, and rolling back by it.
//   server_log [ENTRIES]
// With a count, it only fills a log with that many and says how long searches take.
#include "base/os.h"
#include "base/random.h"
#include "server/moderation/moderation.h"
#include "server/moderation/rollback.h"
#include "sim/worlds.h"
#include "support/meadow.h"
#include "support/staffed.h"
#include "world/grid_codec.h"

#include <inttypes.h>
#include <sqlite3.h>
#include <stdio.h>
#include <time.h>

#define TERMINAL(...) venue_run(&staffed->venue, __VA_ARGS__)
#define AS(...) staffed_run(staffed, __VA_ARGS__)

static int equip(Staffed *staffed, const char *name, double x, double z) {
    int person = staffed_entity(staffed_join(staffed, name));
    run(staffed->world, "set %d {\"lungs\": null}\ngive %d toolbox", person, person);
    put_at(staffed->world, person, x, 1, z);
    return person;
}

static void work(Staffed *staffed, int person, const char *point, const char *tool,
                 const char *step) {
    run(staffed->world, "face %d %s\nhold %d %s\ndo %d %s\ntick 310", person, point, person, tool,
        person, step);
}

static int64_t carried(Staffed *staffed, int person, const char *item) {
    return amount_at(run(staffed->world, "inventory %d", person), "items", item);
}

static int found(Staffed *staffed, const char *filters) {
    assert_contains(TERMINAL("log %s", filters), "\"ok\":true");
    return (int)number_at(staffed->venue.result, "found");
}

TEST(the_log_is_searched_by_all_that_an_entry_has_and_outlives_the_server) {
    Staffed *staffed = staffed_start("search", false, "");
    int ann = equip(staffed, "Ann Lee", 2.5, 2.5), bob = equip(staffed, "Bob", 3.5, 2.5);
    Guest *guests = staffed->venue.party->guests;
    AS(&guests[0], "say Who's there? \"NEAR(x)\" OR kchat; Ünïcode");
    run(staffed->world, "hold %d wrench\nface %d 2.5 1.5 2.5\nswing %d", bob, bob, bob);
    put_at(staffed->world, ann, 10.5, 1, 9.5);
    work(staffed, ann, "11 1.5 9.5", "welder", "cut off the plating");
    AS(staffed_join(staffed, "Mo"), "bring Nobody");
    staffed_end(staffed);

    staffed = staffed_start("search", false, "");
    assert_int_equal(found(staffed, "kind join kind leave"), 6);
    assert_int_equal(found(staffed, "player ann lee kind attack"), 1);
    assert_contains(json_text(staffed->venue.result), "at station 2 1 2: hit Ann Lee for");
    assert_contains(TERMINAL("log kind change"), "turned hull into scaffold, with welder");
    assert_contains(TERMINAL("log player %.8s kind staff", caller_key("Mo").digits),
                    "[refused] bring");
    assert_int_equal(found(staffed, "kind chat text WHO'S üNÏcode \"near(x)\" OR"), 1);
    assert_int_equal(found(staffed, "kind join text kjoin"), 0);
    assert_int_equal(found(staffed, "kind chat text tags:k* \" ) ("), 0);
    assert_int_equal(found(staffed, "kind change near 12 1 10 1"), 1);
    assert_int_equal(found(staffed, "kind change near 13 1 10 1"), 0);
    assert_int_equal(found(staffed, "kind change near -20 1 -20 40 world STATION"), 1);
    assert_int_equal(found(staffed, "kind change world planet"), 0);
    assert_int_equal(found(staffed, "kind join since 1h until 2999-01-01T10:00"), 3);
    assert_int_equal(found(staffed, "kind join until 1 day"), 0);
    assert_int_equal(found(staffed, "since 2999-01-01"), 0);
    assert_int_equal(found(staffed, "kind join limit 2"), 2);
    assert_contains(
        TERMINAL("log kind join before %d", (int)number_at(staffed->venue.result, "before")),
        "\"found\":1}");
    assert_contains(TERMINAL("log kind chats"), "did you mean");
    assert_contains(TERMINAL("log since 2030-02-30"), "a time is");
    assert_contains(TERMINAL("log player Zed"), "unknown player");
    assert_contains(TERMINAL("log Bob"), "is none of player");
    staffed_end(staffed);
}

static uint64_t hash_of_cells(const Sim *sim) {
    Buffer bytes = {0};
    grid_encode(sim->grid, (Cells){int3(0, 0, 0), int3(11, 3, 11)}, &bytes);
    uint64_t hash = 0;
    VEC_EACH (byte, &bytes)
        hash = random_mix(hash + (uint8_t)*byte);
    VEC_FREE(&bytes);
    return hash;
}

TEST(a_chain_of_explosions_is_rolled_back_and_nothing_exists_twice) {
    Staffed *staffed = staffed_start("blast", false, "");
    Scenario *world = staffed->world;
    int eve = equip(staffed, "Eve", 3.5, 2.5);
    run(world,
        "paint 2 0 3 top sprites/items/charge\npane 3 1 3 east glass\nlay cable 1 0 1 6 0 1");
    int locker = spawn(
        world,
        "locker 1 1 2 {'container': {'starts_with': ['crowbar']}, 'label': {'name': 'Mine'}}");
    int door = spawn(world, "airlock 2 1 1 {'reader': {'all': ['engineering']}}");
    run(world, "send %d weld", door);
    int charge = spawn(world, "charge 2 1 2");
    spawn(world, "charge 1 1 3");
    uint64_t before = hash_of_cells(world->sim);
    int crowbars = count_tagged(world, "crowbar");
    run(world, "face %d 2.5 1.1 2.5\ndo %d Arm: ten seconds", eve, eve);
    put_at(world, eve, 10.5, 1, 10.5);
    run(world, "tick 340");
    assert_false(sim_find(world->sim, (EntityId)locker).slot ||
                 sim_find(world->sim, (EntityId)door).slot);
    assert_int_equal(found(staffed, "player Eve kind blast"), 2);
    assert_contains(TERMINAL("log kind use"), "Demolition charge: Arm");
    staffed_end(staffed);

    staffed = staffed_start("blast", false, "");
    world = staffed->world;
    uint64_t wrecked = hash_of_cells(world->sim);
    char *preview = string_copy(TERMINAL("rollback Eve 1h"));
    assert_true(wrecked != before && hash_of_cells(world->sim) == wrecked);
    assert_contains(preview, "\"panes\":1,");
    assert_contains(preview, "\"fixtures_restored\":2,");
    *strstr(preview, "\"reply\"") = '\0';
    assert_contains(TERMINAL("rollback eve 1h apply"), preview);
    free(preview);
    assert_int_equal(hash_of_cells(world->sim), before);
    assert_string_equal(json_object_get_string(field_of(world, locker, "label", "name")), "Mine");
    assert_contains(json_text(field_of(world, door, "reader", "all")), "engineering");
    assert_contains(json_text(field_of(world, door, "machine", "states")), "\"welded");
    assert_near(number_at(run(world, "health %d", door), "damage"), 0, 0);
    assert_int_equal(count_tagged(world, "crowbar"), crowbars);
    assert_false(sim_find(world->sim, (EntityId)charge).slot);
    assert_contains(TERMINAL("rollback Eve forever apply"), "\"changes\":0,\"blocks\":0");
    staffed_end(staffed);
}

TEST(a_large_rollback_is_read_while_the_game_goes_on) {
    enum { SIDE = 40 };
    Staffed *staffed = staffed_start("large", false, "");
    Guest *mo = staffed_join(staffed, "Mo");
    const Sim *sim = staffed->world->sim;
    for (int i = 0; i < SIDE * SIDE; i++)
        journal_add(chronicle_journal(staffed->venue.party->server),
                    (Entry){ENTRY_CHANGE, .name = slice_of("Eve"), .key = slice_of("abcdef0123"),
                            .world = slice_of("station"), .seed = sim->state.seed,
                            .cell = int3(20 + i % SIDE, 0, i / SIDE), .part = slice_of("block"),
                            .was = slice_of("hull"), .now = slice_of("nothing")});
    assert_contains(TERMINAL("rollback"), "usage");
    assert_contains(TERMINAL("rollback Eve 1h"), "\"busy\":true");
    while (strstr(TERMINAL("rollback"), "busy"))
        continue;
    assert_contains(TERMINAL("rollback"), "\"changes\":1600,\"blocks\":1600");
    assert_string_equal(block_at(staffed->world, 59, 0, 39), "nothing");

    const char *heard = AS(mo, "rollback Eve 1h apply");
    for (int ticks = 0; !strstr(heard, "Rolled back"); heard = staffed_heard(mo)) {
        assert_true(ticks++ < 100000);
        party_wait(staffed->venue.party, TICK_SECONDS);
    }
    assert_string_equal(block_at(staffed->world, 59, 0, 39), "hull");
    assert_contains(TERMINAL("rollback Eve 1h apply"), "\"changes\":0");
    staffed_end(staffed);
}

TEST(a_rollback_leaves_what_others_did_since_and_takes_back_the_loot) {
    Staffed *staffed = staffed_start("hands", false, "");
    Scenario *world = staffed->world;
    int eve = equip(staffed, "Eve", 3.5, 2.5), bob = equip(staffed, "Bob", 3.5, 3.5);
    run(world, "fill 4 1 2 4 1 4 scaffold\ngive %d steel 4\ngive %d mallet\ngive %d wood 50", bob,
        eve, eve);
    work(staffed, eve, "4 1.5 2.5", "wrench", "take down the scaffold");
    work(staffed, bob, "4.5 1 2.5", "steel", "put up scaffold");
    work(staffed, bob, "4 1.5 2.5", "wrench", "take down the scaffold");
    put_at(world, eve, 5.5, 1, 3.5);
    work(staffed, eve, "5 1.5 3.5", "wrench", "take down the scaffold");
    work(staffed, eve, "4.7 1.5 4.1", "wrench", "take down the scaffold");
    work(staffed, eve, "6.5 1 3.5", "steel", "put up scaffold");
    put_at(world, bob, 4.5, 1, 4.5);
    assert_int_equal(carried(staffed, eve, "steel"), 4);
    assert_contains(TERMINAL("rollback Eve 2d until 1d apply"), "\"changes\":0");
    assert_contains(TERMINAL("rollback Eve 1h now"), "usage");
    assert_contains(TERMINAL("rollback Eve 1h apply"),
                    "\"changes\":2,\"changed_since\":1,\"in_the_way\":1,\"blocks\":2");
    assert_string_equal(block_at(world, 4, 1, 2), "nothing");
    assert_string_equal(block_at(world, 4, 1, 3), "scaffold");
    assert_string_equal(block_at(world, 6, 1, 3), "nothing");
    assert_int_equal(carried(staffed, eve, "steel"), 4);
    put_at(world, bob, 1.5, 1, 9.5);
    assert_contains(TERMINAL("rollback Eve 1h apply"), "\"items_taken\":{\"steel\":2}");
    assert_string_equal(block_at(world, 4, 1, 4), "scaffold");
    assert_int_equal(carried(staffed, eve, "steel"), 2);
    staffed_end(staffed);
}

TEST(a_door_that_was_taken_apart_is_as_new_and_a_window_that_was_shot_is_whole) {
    Staffed *staffed = staffed_start("door", false, "");
    Scenario *world = staffed->world;
    int eve = equip(staffed, "Eve", 3.5, 2.5), door = spawn(world, "airlock 4 1 2");
    run(world, "send %d weld\nsend %d panel\npane 3 1 4 south glass", door, door);
    static const char *const steps[][2] = {{"crowbar", "take out the electronics"},
                                           {"wirecutters", "strip the wires"},
                                           {"wrench", "unanchor"},
                                           {"welder", "cut up"}};
    for (size_t i = 0; i < COUNT_OF(steps); i++)
        work(staffed, eve, "4.5 1.5 2.5", steps[i][0], steps[i][1]);
    run(world, "give %d pistol\nhold %d pistol\nface %d 3.5 1.5 5", eve, eve, eve);
    for (int shot = 0; shot < 4; shot++)
        run(world, "shoot %d\ntick 20", eve);
    assert_contains(TERMINAL("log kind change limit 1"), "removed glass (pane north), with pistol");
    assert_contains(TERMINAL("rollback Eve 1h apply"),
                    "\"panes\":1,\"conduits\":0,\"fixtures_removed\":0,\"fixtures_restored\":1");
    assert_contains(json_text(field_of(world, door, "machine", "states")), "unwelded");
    assert_int_equal(carried(staffed, eve, "door_electronics") + carried(staffed, eve, "steel"), 0);
    assert_contains(json_text(staffed->venue.result), "\"cable\":5");
    staffed_end(staffed);
}

TEST(pieces_are_rolled_back_in_any_world_but_not_into_another_round) {
    Staffed *staffed = staffed_start("pieces", true, "");
    Scenario *world = staffed->world;
    Guest *guest = staffed_join(staffed, "Eve");
    run(world,
        "round start\njob %d assistant\nworld new yard planet\nworld yard\n"
        "fill -9 200 -9 9 200 9 stone",
        staffed_entity(guest));
    party_wait(staffed->venue.party, 0.1);
    assert_contains(TERMINAL("teleport Eve 0 201 0 yard"), "\"ok\":true");
    party_wait(staffed->venue.party, 0.2);
    int eve = staffed_entity(guest);
    run(world, "give %d mallet\ngive %d wood 50\nhold %d mallet", eve, eve, eve);
    int piece = entity_in(run(world, "face %d 0.5 201 -3\nbuild %d pieces/foundation", eve, eve));
    assert_contains(TERMINAL("rollback Eve 1h apply"), "\"fixtures_removed\":1");
    assert_null(worlds_holding(world->sim, (EntityId)piece));
    run(world, "build %d pieces/foundation\nround end\nround next\ntick 1", eve);
    assert_contains(TERMINAL("rollback Eve 1h apply"), "\"changes\":0,\"other_rounds\":1");
    staffed_end(staffed);
}

typedef struct {
    EntryReader reader;
    int count;
} Counter;

static void count_entry(EntryReader *self, const Entry *entry) {
    (void)entry;
    ((Counter *)self)->count++;
}

// To the end, however many goes that takes. Gives the longest of them.
static int count_matches(Journal *journal, LogSearch search, double *longest) {
    Counter counter = {{count_entry}, 0};
    Error error;
    int32_t limit = search.limit;
    do {
        double began = os_seconds();
        search.limit = limit - counter.count;
        assert_ok(journal_search(journal, &search, &counter.reader, &search.before, &error),
                  &error);
        *longest = MAX(*longest, os_seconds() - began);
    } while (search.before && counter.count < limit);
    return counter.count;
}

// From 500 players, of whom the even ones talk and the odd ones build. The first is unlike the
// rest.
static void fill_log(Journal *journal, int64_t count, uint64_t moment) {
    static const char *const words[] = {"the",    "door", "air", "help",
                                        "engine", "who",  "is",  "gone"};
    Random random = 1;
    for (int64_t i = 0; i < count; i++) {
        char key[65], text[80];
        int player = random_between(&random, 0, 499);
        snprintf(key, sizeof key, "%016" PRIx64 "%048d", random_mix((uint64_t)player + 1), 0);
        snprintf(text, sizeof text, "%s %s %s w%d",
                 i ? words[random_between(&random, 0, 7)] : "needle",
                 words[random_between(&random, 0, 7)], player % 2 ? "built" : "said",
                 random_between(&random, 0, 9999));
        journal_add(journal,
                    (Entry){player % 2 ? ENTRY_CHANGE : ENTRY_CHAT, .time = moment,
                            .name = {key, 6}, .key = slice_of(key), .world = slice_of("station"),
                            .cell = int3(random_between(&random, 0, 255), 1,
                                         random_between(&random, 0, 255)),
                            .text = slice_of(text), .part = slice_of(player % 2 ? "block" : ""),
                            .was = slice_of(player % 2 ? "hull" : "")});
        if ((count - 1 - i) % (count > 100000 ? 20000 : 500) == 0) // a search waits for the writer
            count_matches(journal, (LogSearch){.limit = 1}, &(double){0});
    }
}

TEST(the_log_keeps_to_its_caps_and_leaves_other_files_alone) {
    Error error;
    const char *path = test_path("capped.log");
    Journal *journal = journal_open(path, (JournalCaps){.days = 2, .megabytes = 1}, &error);
    assert_ok(journal, &error);
    LogSearch all = {.limit = INT32_MAX}, said = {.limit = INT32_MAX, .words = slice_of("said")},
              chat = {.limit = INT32_MAX, .kinds = 1 << ENTRY_CHAT};
    double longest = 0;
    fill_log(journal, 100, (uint64_t)time(NULL) - (uint64_t)3 * 86400);
    assert_int_equal(count_matches(journal, all, &longest), 0);
    fill_log(journal, 10000, 0);
    int kept = count_matches(journal, all, &longest);
    assert_true(kept > 1000 && kept < 8000);
    assert_int_equal(count_matches(journal, said, &longest),
                     count_matches(journal, chat, &longest));
    journal_close(journal);
    assert_true(os_file_size(path) < 3 << 19);

    sqlite3 *database = NULL;
    sqlite3_open(path, &database);
    assert_int_equal(sqlite3_exec(database, "PRAGMA user_version = 2", NULL, NULL, NULL),
                     SQLITE_OK);
    sqlite3_close(database);
    const char *const others[] = {path, test_file("output.log", "listening\n"),
                                  test_file("empty.log", "")};
    for (size_t i = 0; i < COUNT_OF(others); i++) {
        uint64_t hash = test_file_hash(others[i]);
        assert_null(journal_open(others[i], (JournalCaps){1, 1}, &error));
        assert_contains(error.message, i ? others[i] : "version 2");
        assert_int_equal(test_file_hash(others[i]), hash);
    }
}

static int measure(int64_t count) {
    Error error;
    Journal *journal = journal_open(test_path("large.log"), (JournalCaps){36500, 1000000}, &error);
    assert_ok(journal, &error);
    setvbuf(stdout, NULL, _IOLBF, 0);
    double began = os_seconds();
    fill_log(journal, count, 0);
    printf("%" PRId64 " entries in %.1f s, %" PRIu64 " MiB\n", count, os_seconds() - began,
           os_file_size(test_path("large.log")) >> 20);
    Text key;
    snprintf(key.bytes, sizeof key.bytes, "%016" PRIx64 "%048d", random_mix(2), 0);
    const struct {
        const char *title;
        LogSearch search;
    } cases[] = {
        {"player", {.key = key}},
        {"kind", {.kinds = 1 << ENTRY_CHAT}},
        {"a word in the oldest entry", {.words = slice_of("needle")}},
        {"near",
         {.is_near = true, .middle = int3(99, 1, 99), .radius = 2, .world = slice_of("station")}},
        {"player, near and a word",
         {key, .is_near = true, .middle = int3(99, 1, 99), .radius = 5, .words = slice_of("door")}},
        {"two common words that never meet", {.words = slice_of("said built")}},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        LogSearch search = cases[i].search;
        double longest = 0;
        search.limit = 20;
        began = os_seconds();
        int matches = count_matches(journal, search, &longest);
        printf("%s: %d in %.1f ms, at most %.1f at a go\n", cases[i].title, matches,
               1000 * (os_seconds() - began), 1000 * longest);
    }
    Counter counter = {{count_entry}, 0};
    began = os_seconds();
    assert_ok(journal_changes(journal, &(LogSearch){key, .limit = ROLLBACK_LIMIT}, &counter.reader,
                              &error),
              &error);
    printf("a rollback's %d changes: %.1f ms\n", counter.count, 1000 * (os_seconds() - began));
    journal_close(journal);
    return 0;
}

int main(int count, char **arguments) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_log_is_searched_by_all_that_an_entry_has_and_outlives_the_server),
        cmocka_unit_test(a_chain_of_explosions_is_rolled_back_and_nothing_exists_twice),
        cmocka_unit_test(a_large_rollback_is_read_while_the_game_goes_on),
        cmocka_unit_test(a_rollback_leaves_what_others_did_since_and_takes_back_the_loot),
        cmocka_unit_test(a_door_that_was_taken_apart_is_as_new_and_a_window_that_was_shot_is_whole),
        cmocka_unit_test(pieces_are_rolled_back_in_any_world_but_not_into_another_round),
        cmocka_unit_test(the_log_keeps_to_its_caps_and_leaves_other_files_alone),
    };
    int64_t entries = 0;
    if (count > 1 && text_to_integer(slice_of(arguments[1]), 1, INT32_MAX, &entries, &(Error){""}))
        return measure(entries);
    return cmocka_run_group_tests(tests, NULL, NULL);
}
