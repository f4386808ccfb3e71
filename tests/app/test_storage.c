// The real server's backups and copies, and players between two servers on one database.
#include "support/cluster.h"
#include "support/program.h"
#include "support/roamer.h"

#include <inttypes.h>

static void tell(Program *server, const char *line) {
    json_object_put(program_ask(server, "%s", line));
}

static size_t count_listed(Program *server, const char *line, const char *key) {
    Json *result = program_ask(server, "%s", line);
    size_t count = json_object_array_length(json_get(result, key));
    json_object_put(result);
    return count;
}

// Returns its path, which the caller frees.
static char *back_up(Program *server) {
    Json *result = program_ask(server, "backup");
    char *path = string_copy(json_object_get_string(json_get(result, "file")));
    json_object_put(result);
    assert_contains(program_await(server, "back"), path);
    return path;
}

static void stop(Program *server) {
    tell(server, "quit");
    assert_int_equal(program_finish(server), 0);
    assert_null(strstr(server->printed.items, cluster_password()));
}

// `place` is the words that name the save.
static const char *run_on(const char *const *place, const char *option, const char *value,
                          int status) {
    const char *printed =
        program_run(WORDS(PERIGEE_SERVER, option, value, place[0], place[1]), "", status);
    assert_null(strstr(printed, cluster_password()));
    return printed;
}

static const char *damaged_copy(const char *path) {
    Error error;
    Buffer bytes = {0};
    assert_ok(os_read_file(path, &bytes, &error), &error);
    for (size_t at = 0; at + 5 < bytes.count; at++)
        if (memcmp(bytes.items + at, "chair", 5) == 0)
            bytes.items[at] = 's';
    const char *copy = test_path("damaged.save");
    assert_ok(os_write_file(copy, buffer_slice(&bytes), FILE_SHARED, &error), &error);
    VEC_FREE(&bytes);
    return copy;
}

static int64_t chairs_in(const char *url) {
    return cluster_ask(url, "SELECT count(*) FROM entities WHERE archetype = 'chair'");
}

TEST(a_backup_is_made_while_running_and_restored_in_either_database) {
    const char *url = cluster_database(), *file = test_path("crew.save");
    const char *config =
        test_file("crew.save.json", "{\"backups\": {\"minutes\": 0, \"keep\": 1}}");
    const char *const in_file[] = {file, NULL}, *const in_database[] = {"--database", url};
    Program *server = program_serve(WORDS(file, "--world", "void"), (char[32]){""});
    tell(server, "spawn chair 0 1 0");
    char *first = back_up(server);
    tell(server, "spawn chair 1 1 0");
    assert_contains(run_on(in_file, "--restore", first, 1), "in use");

    // The schedule removes only what it has made itself.
    const char *other = test_file("crew.save.backups/crew.save-auto-notes.save", "mine");
    test_file("crew.save.json", "{\"backups\": {\"minutes\": 0.0001, \"keep\": 1}}");
    for (int made = 0; made < 2; made++)
        program_await(server, "crew.save-auto-2");
    stop(server);
    Strings names = {0};
    os_list_folder(test_path("crew.save.backups"), &names, &(Error){""});
    assert_int_equal(names.count, 3);
    assert_true(test_file_hash(first) && test_file_hash(other) && test_file_hash(config));
    strings_free(&names);

    run_on(in_file, "--copy-to", url, 0);
    assert_int_equal(chairs_in(url), 2);
    server = program_serve(WORDS("--database", url), (char[32]){""});
    tell(server, "spawn chair 2 1 0");
    char *third = back_up(server);
    assert_contains(run_on(in_database, "--restore", first, 1), "in use");
    stop(server);

    const char *damaged = damaged_copy(first);
    uint64_t before = test_file_hash(file);
    assert_contains(run_on(in_file, "--restore", damaged, 1), "damaged");
    assert_contains(run_on(in_database, "--restore", damaged, 1), "damaged");
    assert_int_equal(test_file_hash(file), before);
    assert_int_equal(chairs_in(url), 3);

    char *kept = string_copy(strstr(run_on(in_file, "--restore", third, 0), file));
    kept[strcspn(kept, "\n")] = '\0';
    assert_int_equal(test_file_hash(kept), before);
    server = program_serve(WORDS(file), (char[32]){""});
    assert_int_equal(count_listed(server, "find chair", "entities"), 3);
    stop(server);

    const char *schema = strstr(run_on(in_database, "--restore", first, 0), "perigee-replaced");
    char *sql =
        string_format("SELECT count(*) FROM \"%.*s\".entities", (int)strcspn(schema, "\n"), schema);
    assert_int_equal(cluster_ask(url, sql), 3);
    assert_int_equal(chairs_in(url), 1);
    free(sql);
    free(kept);
    free(third);
    free(first);
}

TEST(a_password_is_never_shown_however_its_url_is_mistyped) {
    static const char *const forms[] = {
        "postgresql://ada:%s/x@127.0.0.1:1/save", "postgresql://ada:x@%s@127.0.0.1:1/save",
        "postgresql://ada:%s%%zz@127.0.0.1:1/save", "PostgreSQL://ada:%s@127.0.0.1:1/save",
        "host=127.0.0.1 port=1 password=%s"};
    for (size_t i = 0; i < COUNT_OF(forms); i++) {
        const char *at = strstr(forms[i], "%s");
        char *url =
            string_format("%.*s%s%s", (int)(at - forms[i]), forms[i], cluster_password(), at + 2);
        assert_contains(run_on(WORDS("--database", url), "--copy-to", test_path("none.save"), 2),
                        "%40");
        free(url);
    }
    const char *right = cluster_database();
    char *wrong = string_format("%s?password=x%s", right, cluster_password());
    assert_contains(run_on(WORDS("--database", wrong), "--copy-to", test_path("none.save"), 1),
                    "password authentication failed");
    assert_int_equal(os_path_kind(test_path("none.save")), PATH_MISSING);
    free(wrong);
}

static bool is_in(Roamer *roamer, const char *address) {
    return roamer_update(roamer) && strcmp(roamer->entrance.address.text, address) == 0;
}

TEST(a_player_is_sent_to_the_server_that_has_their_body_and_never_gets_another) {
    const char *url = cluster_database();
    char here[32] = "", there[32] = "";
    Program *first =
        program_serve(WORDS("--database", url, "--world", "void", "--run", "void"), here);
    const char *const second_words[] = {
        "--database", url, "--run", "dive", "--key", test_path("second.key"), NULL};
    Program *second = program_serve(second_words, there);
    Network *network = network_create();
    Roamer ada;
    roamer_start(&ada, network, "Ada", there);
    AWAIT(is_in(&ada, here)); // new players start in the first world
    EntityId body = ada.connection->self;
    tell(first, "save");
    json_object_put(program_ask(first, "travel %" PRIu64 " dive", body));
    AWAIT(is_in(&ada, there));
    assert_int_equal(ada.connection->self, body);
    assert_int_equal(ada.transfers, 2);
    roamer_redial(&ada, here);
    AWAIT(is_in(&ada, there));

    process_stop(&second->process, true);
    program_finish(second);
    AWAIT(!roamer_update(&ada) && strstr(ada.trouble.message, "which no server runs"));
    there[0] = '\0';
    second = program_serve(second_words, there);
    AWAIT(is_in(&ada, there));
    assert_int_equal(ada.connection->self, body);
    assert_int_equal(cluster_ask(url, "SELECT count(player) FROM entities"), 1);

    // One that finds itself struck out says so and stops.
    cluster_execute(
        url, "DELETE FROM servers WHERE server IN (SELECT server FROM holds WHERE world = 2)");
    program_await(second, "another server has taken over");
    assert_int_equal(program_finish(second), 1);
    roamer_end(&ada);
    network_destroy(network);
    stop(first);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_backup_is_made_while_running_and_restored_in_either_database),
        cmocka_unit_test(a_password_is_never_shown_however_its_url_is_mistyped),
        cmocka_unit_test(a_player_is_sent_to_the_server_that_has_their_body_and_never_gets_another),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
