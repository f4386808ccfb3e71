#include "base/os.h"
#include "rules/speech/speech.h"
#include "server/gate/bans.h"
#include "server/gate/durations.h"
#include "server/metrics.h"
#include "support/callers.h"

#include <event2/bufferevent.h>
#include <netinet/in.h>
#include <stdio.h>

#define CHATTY "\"limits\": {\"lines_saved\": 1000}"
#define OK "\"ok\":true"
#define HEARD(caller) ((caller)->heard.items)
#define KEY(name) (caller_key(name).digits)

static Scenario hall(void) {
    Scenario world = scenario_start(NULL, "station");
    run(&world, "fill -5 0 -5 5 3 5 hull\nfill -4 1 -4 4 2 4 nothing\nair fill 0 1 0\n"
                "spawn spawn_point 0 1 0");
    return world;
}

// With the admin Ada, and the moderators Mo and Max.
static Venue *staffed(const char *name) {
    return venue_start(
        hall(), name, CHATTY ", \"gate\": {\"admins\": [\"%s\"], \"moderators\": [\"%s\", \"%s\"]}",
        KEY("Ada"), KEY("Mo"), KEY("Max"));
}

TEST(a_password_is_asked_for_before_any_packs_and_guessing_is_slow) {
    Venue *venue =
        venue_start(hall(), "password",
                    "\"gate\": {\"password\": \"sésame #1\", \"allowed\": \"%s Bo\"}, \"limits\": "
                    "{\"guesses_per_minute\": 3}",
                    KEY("Bo"));
    Caller *fetcher = caller_dial(venue, "Cy");
    caller_send(fetcher, (Message){MESSAGE_HELLO, .hello = {.protocol = PROTOCOL_VERSION}});
    venue_wait(venue, 10);
    assert_string_equal(HEARD(fetcher), "password: the server needs a password\n"
                                        "goodbye: the server needs a password\n");
    Caller *in = caller_join(venue, "Ada", " sésame #1 ");
    assert_true(in->body);
    const char *guesses[] = {"sésame", "SÉSAME #1", "sésame #11"};
    for (size_t i = 0; i < COUNT_OF(guesses); i++)
        assert_contains(HEARD(caller_join(venue, "Cy", guesses[i])),
                        "password: that is not the password\ngoodbye");
    assert_contains(HEARD(caller_join(venue, "Di", "sésame #1")), "too many wrong passwords");
    assert_true(caller_join(venue, "Bo", "")->body);
    venue_wait(venue, 20 * TICKS_PER_SECOND);
    assert_true(caller_join(venue, "Di", "sésame #1")->body);
    venue_configure(venue, "\"gate\": {\"password\": \"other\"}");
    assert_false(in->ended);
    assert_contains(HEARD(caller_join(venue, "Cy", "sésame #1")), "not the password");
    venue_end(venue);
}

TEST(the_list_is_edited_by_verbs_and_keeps_its_comments) {
    Venue *venue =
        venue_start(hall(), "listed", "// friends only\n\"gate\": {\"listed_only\": true}");
    assert_contains(HEARD(caller_join(venue, "Ada", "")), KEY("Ada"));
    assert_contains(venue_run(venue, "allow %s Ada's laptop", KEY("Ada")), OK);
    Caller *ada = caller_join(venue, "Ada", "");
    assert_contains(caller_run(venue, ada, "role Ada admin"), "only the host may use role");
    assert_contains(venue_run(venue, "role ada Admin"), OK);
    assert_contains(HEARD(ada), "Your role is now admin");
    assert_contains(caller_run(venue, ada, "role %s admin", KEY("Bo")), "lower than your own");
    assert_contains(caller_run(venue, ada, "role %s moderator", KEY("Bo")), KEY("Bo"));
    assert_contains(venue_run(venue, "disallow Ada"), "staff are always let in");

    venue_restart(venue);
    ada = caller_join(venue, "Ada", "");
    assert_contains(caller_run(venue, ada, "block 0 0 0"), "hull");
    assert_contains(venue_run(venue, "role Ada player"), OK);
    assert_contains(caller_run(venue, ada, "block 0 0 0"), "only the host");
    assert_contains(venue_run(venue, "disallow Ada"), OK);
    assert_contains(HEARD(ada), "goodbye: the server lets in only those on its list");
    Buffer text = {0};
    assert_true(os_read_file(venue->config.path, &text, &(Error){0}));
    assert_contains(text.items, "// friends only");
    assert_null(strstr(text.items, KEY("Ada")));
    VEC_FREE(&text);
    venue_end(venue);
}

TEST(slots_are_reserved_and_the_rules_are_told) {
    Venue *venue =
        venue_start(hall(), "slots",
                    "\"server\": {\"max_players\": 2}, \"gate\": {\"reserved_slots\": 1, "
                    "\"reserved\": [\"%s\", \"%s\"], \"rules\": [\"Be kind.\", \"100%%\"]}",
                    KEY("Bo"), KEY("Di"));
    Caller *ada = caller_join(venue, "Ada", "");
    assert_contains(HEARD(ada), "rules: Be kind.\n100%\n");
    assert_string_equal(caller_run(venue, ada, "rules"), "reply: Be kind.\n100%\n\n");
    assert_contains(HEARD(caller_join(venue, "Cy", "")), "the other places are reserved");
    assert_true(caller_join(venue, "Bo", "")->body);
    assert_contains(HEARD(caller_join(venue, "Di", "")), "the server is full, with 2 players");
    ada = caller_join(venue, "Ada", "");
    assert_true(ada->body);
    venue_configure(venue,
                    "\"server\": {\"max_players\": 3}, \"gate\": {\"rules\": \"No fires.\"}");
    assert_contains(HEARD(ada), "rules: No fires.");
    assert_true(caller_join(venue, "Cy", "")->body);
    venue->options = (Options){.given = WITH(MAX_PLAYERS), .max_players = 1};
    venue_restart(venue);
    assert_contains(venue_run(venue, "status"), "\"max_players\":1,");
    venue_end(venue);
}

TEST(a_bad_config_changes_nothing_and_says_what_is_wrong) {
    Venue *venue = venue_start(hall(), "bad", "\"gate\": {\"password\": \"old\"}");
    const char *cases[][2] = {
        {"\"gate\": {\"pasword\": \"\"}",
         "bad.json: gate: unknown key \\\"pasword\\\"; did you mean \\\"password"},
        {"\"gates\": {}", "unknown section \\\"gates\\\"; did you mean \\\"gate"},
        {"\"password\": \"x\"", "belongs in the section \\\"gate"},
        {"\"gate\": {\"admins\": [\"Ada\"]}", "gate: admins: \\\"Ada\\\" is not a key"},
        {"\"gate\": {\"rules\": [\"a\", 2]}", "rules: item 2: expected text"},
        {"\"gate\": [], \"limits\": {\"waiting\": 0}", "limits: waiting: 0 is outside 1 to 4096"},
        {"\"server\": {\"listen\": \"a:b\"}", "server: listen: the port"},
        {"\"gate\": {}\n\"server\": {}", "line 3: broken JSON"},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        venue_configure(venue, "%s", cases[i][0]);
        assert_contains(venue_run(venue, "config reload"), cases[i][1]);
    }
    assert_contains(venue_run(venue, "role %s admin", KEY("Ada")), "broken JSON");
    remove(venue->config.path);
    assert_contains(venue_run(venue, "config reload"), "No such file");
    assert_contains(HEARD(caller_join(venue, "Ada", "")), "needs a password");
    test_file("bad.json", "\xef\xbb\xbf{\r\n/* c */ \"STATUS\": {\"listen\": \"\"},\r\n"
                          "\"Gate\": {\"Password\": \"new\", \"admins\": [\" \",],},\r\n}\r\n");
    assert_contains(venue_run(venue, "config reload"), "\"changed\":[\"gate.password\"]");
    assert_true(caller_join(venue, "Ada", "new")->body);
    venue_end(venue);
}

TEST(the_file_that_is_written_holds_every_setting_at_its_default) {
    Config config, again;
    Error error;
    const char *path = test_path("first.json");
    assert_ok(config_open(&config, path, &(Options){0}, &error) &&
                  config_write_if_missing(&config, &error) &&
                  config_open(&again, path, &(Options){0}, &error),
              &error);
    for (size_t at = 0; service_type_at(at); at++) {
        const ServiceType *type = service_type_at(at);
        const Json *section = json_get(again.document, type->name);
        for (uint32_t i = 0; type->settings && i < type->settings->count; i++)
            assert_non_null(json_get(section, type->settings->fields[i].name));
        for (size_t i = 0; i < LIST_SETTING_LIMIT && type->lists[i].name; i++)
            assert_non_null(json_get(section, type->lists[i].name));
        assert_false(type->settings && fields_differing(type->settings, type->settings->defaults,
                                                        &config_section(&again, type)->record));
    }
    config_free(&config);
    config_free(&again);
}

TEST(staff_act_only_on_those_below_them) {
    Venue *venue = staffed("ranks");
    Caller *ada = caller_join(venue, "Ada", ""), *mo = caller_join(venue, "Mo", ""),
           *max = caller_join(venue, "Max", ""), *bo = caller_join(venue, "Bo", ""),
           *twin = caller_join(venue, "Bo 2", "");
    assert_null(strstr(caller_run(venue, bo, "who"), KEY("Mo")));
    assert_contains(caller_run(venue, mo, "who"), KEY("Bo"));
    assert_int_equal(caller_count(mo, "127.0.0.1"), 2);
    const char *lines[] = {"kick Ada",  "kick Max",           "mute Max 1h", "ban Ada forever",
                           "unmute Mo", "ban address Max 1d", "ban Mo 1h"};
    for (size_t i = 0; i < COUNT_OF(lines); i++)
        assert_contains(caller_run(venue, mo, "%s", lines[i]), "only on those of a lower role");
    assert_contains(caller_run(venue, mo, "fill 0 0 0 0 0 0 nothing"), "only the host");
    assert_contains(caller_run(venue, mo, "kick %d", (int)bo->body), "unknown player");
    assert_contains(caller_run(venue, mo, "kick Bo 2 too loud"), "kicked: Bo 2");
    assert_contains(HEARD(twin), "goodbye: you were kicked: too loud");
    assert_contains(caller_run(venue, mo, "kick Bo 2"), "Bo 2 is not here");
    assert_contains(caller_run(venue, mo, "seen"), KEY("Bo 2"));
    assert_contains(caller_run(venue, ada, "mute \"Bo\" 2 hours"), "2 hours");
    assert_contains(caller_run(venue, mo, "unmute Bo"), "Ada gave that mute");
    assert_contains(caller_run(venue, mo, "mute Bo 1s"), "Ada gave that mute");
    assert_contains(caller_run(venue, mo, "ban address 127.0.0.0/8 1h"), "127.0.0.0/8");
    assert_contains(HEARD(bo), "goodbye: your address is banned from this server for 1 hour");
    assert_false(ada->ended || mo->ended || max->ended);
    assert_contains(caller_run(venue, ada, "kick %.8s", KEY("Max")), "kicked: Max");
    assert_contains(venue_run(venue, "kick %d", (int)ada->body), OK);
    assert_false(ada->ended);
    venue_end(venue);
}

static void say_in_every_way(Venue *venue, Caller *caller) {
    caller_send(caller, (Message){MESSAGE_CHAT, .words = {slice_of("psst")}});
    caller_request(caller, &speak_command, &(Speak){.text = slice_of("psst")});
    caller_run(venue, caller, "say psst");
}

TEST(a_mute_stops_all_speech_until_it_is_lifted_or_runs_out) {
    Venue *venue = staffed("mutes");
    Caller *mo = caller_join(venue, "Mo", ""), *bo = caller_join(venue, "Bo", "");
    caller_run(venue, mo, "mute Bo 10m shouting");
    assert_contains(HEARD(bo), "You are muted for 10 minutes: shouting");
    venue_restart(venue);
    mo = caller_join(venue, "Mo", "");
    bo = caller_join(venue, "Bo", "");
    assert_contains(HEARD(bo), "You are muted for 10 minutes");
    say_in_every_way(venue, bo);
    assert_int_equal(caller_count(bo, "You are muted"), 3);
    assert_int_equal(caller_count(mo, "psst"), 0);
    caller_run(venue, mo, "unmute bo");
    assert_contains(HEARD(bo), "You may speak again");
    say_in_every_way(venue, bo);
    assert_int_equal(caller_count(mo, "said: psst"), 3);

    caller_run(venue, mo, "mute Bo 1s");
    assert_contains(HEARD(bo), "You are muted");
    for (uint64_t end = bans_now() + 1; bans_now() < end;)
        os_sleep(0.05);
    venue_wait(venue, TICKS_PER_SECOND + 1);
    assert_contains(HEARD(bo), "You may speak again");
    venue_end(venue);
}

TEST(bans_reach_those_who_have_left_and_outlast_a_restart) {
    Venue *venue = staffed("bans");
    caller_hang_up(venue, caller_join(venue, "Bo", ""));
    caller_hang_up(venue, caller_join(venue, "Cy Dale", ""));
    assert_contains(venue_run(venue, "ban Bo stealing"), "a time must follow the name");
    assert_contains(venue_run(venue, "ban Cy Dal 1d"), "unknown player");
    assert_contains(venue_run(venue, "ban address Bo 3d \"griefing\" 100%%s"), "127.0.0.1");
    venue_restart(venue);
    assert_contains(HEARD(caller_join(venue, "Bo", "")),
                    "you are banned from this server for 3 days: \"griefing\" 100%s");
    assert_contains(HEARD(caller_join(venue, "Bo's other key", "")), "your address is banned");
    assert_true(caller_join(venue, "Mo", "")->body);
    assert_contains(venue_run(venue, "bans 127.0.0.0/8"), "\"count\":1");
    assert_contains(venue_run(venue, "bans GRIEF"), KEY("Bo"));
    assert_contains(venue_run(venue, "unban 127.0.0.0/8"), "there is no ban of just that");
    assert_contains(venue_run(venue, "unban bo"), OK);
    assert_true(caller_join(venue, "Bo", "")->body);

    assert_contains(venue_run(venue, "ban address Cy Dale 1d"), "their address is not known");
    assert_contains(venue_run(venue, "ban Cy Dale forever"), OK);
    assert_contains(venue_run(venue, "ban %s 1w", KEY("Never seen")), OK);
    assert_contains(HEARD(caller_join(venue, "Cy Dale", "")), "banned from this server for good");
    assert_contains(HEARD(caller_join(venue, "Never seen", "")), "for 1 week");
    assert_contains(venue_run(venue, "bans"), "\"count\":2");
    venue_end(venue);
}

TEST(a_damaged_list_of_bans_lets_nobody_slip_in_and_is_not_written_over) {
    const char *path = test_file("damaged.bans", "{\"sanctions\": [{\"adress\": \"10.0.0.1\"}]}");
    uint64_t before = test_file_hash(path);
    Venue *venue = staffed("damaged");
    assert_contains(HEARD(caller_join(venue, "Bo", "")), "the server is closed");
    assert_true(caller_join(venue, "Ada", "")->body);
    assert_contains(venue_run(venue, "ban address 10.0.0.2 1d"), "sanction 1: unknown key");
    assert_int_equal(test_file_hash(path), before);
    assert_false(metrics_check_health(venue->party->server, &(Error){0}));
    test_file("damaged.bans", "{\"sanctions\": [{\"address\": \"127.0.0.1\", \"until\": 1000}]}\n");
    venue_wait(venue, TICKS_PER_SECOND);
    assert_true(caller_join(venue, "Bo", "")->body);
    assert_true(metrics_check_health(venue->party->server, &(Error){0}));
    venue_end(venue);
}

static IpRange range_of(const char *text) {
    IpRange range;
    Error error;
    assert_ok(ip_parse(slice_of(text), &range, &error), &error);
    return range;
}

TEST(addresses_and_times_are_read_as_people_write_them) {
    const char *same[][2] = {{"192.0.2.7", "192.0.2.7"},
                             {" 192.0.2.77/26", "192.0.2.64/26"},
                             {"::FFFF:192.0.2.7", "192.0.2.7"},
                             {"[2001:DB8:1:2:3::9]", "2001:db8:1:2::/64"},
                             {"2001:db8:ffff::/33", "2001:db8:8000::/33"}};
    for (size_t i = 0; i < COUNT_OF(same); i++)
        assert_string_equal(ip_text(range_of(same[i][0])).bytes, same[i][1]);
    const char *wrong[] = {"",          "1.2.3",      "1.2.3.256", "1.2.3.4/33",
                           "0.0.0.0/0", "1.2.3.4:80", "::/0",      "::ffff:0:0/96"};
    for (size_t i = 0; i < COUNT_OF(wrong); i++)
        assert_false(ip_parse(slice_of(wrong[i]), &(IpRange){0}, &(Error){0}));
    assert_true(ip_contains(range_of("2001:db8::/32"), range_of("2001:db8:5::1")));
    assert_false(ip_contains(range_of("192.0.2.64/26"), range_of("192.0.2.128")));
    assert_false(ip_contains(range_of("::/16"), range_of("192.0.2.7")));

    const char *times[][2] = {{"90s", "90 seconds"},
                              {"30 MINS", "30 minutes"},
                              {"1.5h", "90 minutes"},
                              {"1 Day", "1 day"},
                              {"2w", "2 weeks"}};
    uint64_t seconds = 0;
    for (size_t i = 0; i < COUNT_OF(times); i++) {
        assert_true(duration_take((Slice[]){slice_of(times[i][0])}, &seconds, &(Error){0}));
        assert_string_equal(duration_text(seconds).bytes, times[i][1]);
    }
    const char *no_times[] = {"", "10", "0m", "-1h", "h", "1h30m", "999y", "soon"};
    for (size_t i = 0; i < COUNT_OF(no_times); i++)
        assert_false(duration_take((Slice[]){slice_of(no_times[i])}, &seconds, &(Error){0}));
}

// It connects, and never begins a handshake.
static Link *loiter(Venue *venue) {
    struct sockaddr_in address = {.sin_family = AF_INET,
                                  .sin_port =
                                      htons((uint16_t)listener_port(venue->party->listener)),
                                  .sin_addr = {htonl(INADDR_LOOPBACK)}};
    Error error;
    int socket = os_connect((struct sockaddr *)&address, sizeof address, 5, NULL, &error);
    assert_ok(socket >= 0, &error);
    Link *link =
        link_create(bufferevent_socket_new(venue->party->network, socket, BEV_OPT_CLOSE_ON_FREE));
    venue_wait(venue, 2);
    return link;
}

static int count_closed(Venue *venue, int tries) {
    Link *links[16];
    int closed = 0;
    for (int i = 0; i < tries; i++)
        links[i] = loiter(venue);
    for (int i = 0; i < tries; i++) {
        closed += link_status(links[i]) == LINK_CLOSED;
        link_destroy(links[i]);
    }
    venue_wait(venue, 2);
    return closed;
}

TEST(connections_are_limited_in_all_and_by_address_but_not_from_loopback) {
#define FEW "\"waiting_per_address\": 3, \"players_per_address\": 1, \"connections_per_minute\": 8"
    Venue *venue = venue_start(hall(), "limits", "\"limits\": {" FEW "}");
    assert_int_equal(count_closed(venue, 10), 0);
    venue_configure(venue, "\"limits\": {" FEW ", \"limit_loopback\": true}");
    assert_true(caller_join(venue, "Ada", "")->body);
    assert_contains(HEARD(caller_join(venue, "Bo", "")), "at most 1 players from one address");
    venue_wait(venue, 2 * TICKS_PER_SECOND);
    assert_int_equal(count_closed(venue, 5), 2);
    assert_int_equal(count_closed(venue, 3), 0);
    assert_int_equal(count_closed(venue, 3), 3);

    venue_configure(venue, "\"limits\": {\"waiting\": 2}");
    Link *oldest = loiter(venue), *newer = loiter(venue);
    assert_true(caller_join(venue, "Bo", "")->body);
    assert_int_equal(link_status(oldest), LINK_CLOSED);
    assert_int_not_equal(link_status(newer), LINK_CLOSED);
    link_destroy(oldest);
    link_destroy(newer);
    venue_end(venue);
}

TEST(another_version_is_told_who_has_to_update) {
    Venue *venue = staffed("versions");
    Caller *older = caller_dial(venue, "Bo"), *newer = caller_dial(venue, "Bo");
    caller_send(older, (Message){MESSAGE_HELLO, .hello = {.protocol = PROTOCOL_VERSION - 1}});
    Buffer hello = {0};
    put_unsigned(&hello, MESSAGE_HELLO);
    put_unsigned(&hello, 1 | 1 << 20); // with a field that this version does not know
    put_signed(&hello, PROTOCOL_VERSION + 1);
    put_slice(&hello, slice_of("news"));
    link_put_bytes(newer->link, buffer_slice(&hello));
    link_flush(newer->link);
    VEC_FREE(&hello);
    venue_wait(venue, 5);
    assert_contains(HEARD(older), "goodbye: your game is older than the server: update it");
    assert_contains(HEARD(newer), "goodbye: the server is older than your game: ask its host");
    venue_end(venue);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_password_is_asked_for_before_any_packs_and_guessing_is_slow),
        cmocka_unit_test(the_list_is_edited_by_verbs_and_keeps_its_comments),
        cmocka_unit_test(slots_are_reserved_and_the_rules_are_told),
        cmocka_unit_test(a_bad_config_changes_nothing_and_says_what_is_wrong),
        cmocka_unit_test(the_file_that_is_written_holds_every_setting_at_its_default),
        cmocka_unit_test(staff_act_only_on_those_below_them),
        cmocka_unit_test(a_mute_stops_all_speech_until_it_is_lifted_or_runs_out),
        cmocka_unit_test(bans_reach_those_who_have_left_and_outlast_a_restart),
        cmocka_unit_test(a_damaged_list_of_bans_lets_nobody_slip_in_and_is_not_written_over),
        cmocka_unit_test(addresses_and_times_are_read_as_people_write_them),
        cmocka_unit_test(connections_are_limited_in_all_and_by_address_but_not_from_loopback),
        cmocka_unit_test(another_version_is_told_who_has_to_update),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
