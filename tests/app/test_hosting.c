// The dedicated server as its host meets it: files, signals, the admin socket and HTTP.
#define _GNU_SOURCE // NOLINT(bugprone-reserved-identifier): for prlimit
#include "net/tls.h"
#include "support/program.h"

#include <netinet/in.h>
#include <signal.h>
#include <stdio.h>
#include <sys/resource.h>
#include <sys/stat.h>
#include <unistd.h>

// With its headers. The text holds until the next call.
static const char *fetch(int port, const char *path) {
    static char page[32 << 10];
    struct sockaddr_in address = {.sin_family = AF_INET,
                                  .sin_port = htons((uint16_t)port),
                                  .sin_addr = {htonl(INADDR_LOOPBACK)}};
    int own = socket(AF_INET, SOCK_STREAM, 0);
    assert_true(own >= 0 && connect(own, (struct sockaddr *)&address, sizeof address) == 0);
    dprintf(own, "GET %s HTTP/1.0\r\n\r\n", path);
    FILE *stream = fdopen(own, "r");
    assert_present(stream);
    page[fread(page, 1, sizeof page - 1, stream)] = '\0';
    fclose(stream);
    return page;
}

static double metric(int port, const char *name) {
    char *start = string_format("\n%s ", name);
    const char *line = strstr(fetch(port, "/metrics"), start);
    assert_present(line);
    double value = strtod(line + strlen(start), NULL);
    free(start);
    return value;
}

static int status_port(Program *server) {
    Json *status = program_ask(server, "status");
    Address address;
    assert_true(
        address_parse(json_object_get_string(json_get(status, "http")), &address, &(Error){0}));
    assert_string_equal(address.host, "127.0.0.1");
    json_object_put(status);
    return address.port;
}

static unsigned permissions(const char *path) {
    struct stat status;
    assert_int_equal(stat(path, &status), 0);
    return status.st_mode & 0777;
}

static const char *beside(const char *save, const char *ending) {
    static char path[1024];
    snprintf(path, sizeof path, "%s%s", save, ending);
    return path;
}

TEST(a_server_is_set_up_commanded_killed_and_stopped) {
    char name[300];
    snprintf(name, sizeof name, "%0120d/%0120d.save", 1, 2); // each is too long for a socket
    const char *save = test_file(name, "");
    remove(save);
    char address[32] = "";
    Program *server = program_serve(WORDS(save, "--world", "void"), address);
    assert_int_equal(permissions(beside(save, ".json")), 0600);
    assert_int_equal(permissions(beside(save, ".sock")), 0600);
    const char *printed =
        program_run(WORDS(PERIGEE_SERVER, save, "--admin", "--json"),
                    "\xef\xbb\xbf"
                    "ban address 192.0.2.0/24 7d spam\r\n\n# a comment\nbna\nquit\nstop\n",
                    1);
    assert_contains(printed, "{\"ok\":true,\"ban\":");
    assert_contains(printed, "\n{\"ok\":false,\"error\":\"unknown verb");
    process_stop(&server->process, true);
    program_finish(server);
    assert_contains(program_run(WORDS(PERIGEE_SERVER, save, "--admin"), "who\n", 1), "no server");

    Error error;
    assert_ok(os_write_file(beside(save, ".json"), slice_of("{\"gate\": {\"pasword\": \"x\"}}"),
                            FILE_PRIVATE, &error),
              &error);
    assert_contains(program_run(WORDS(PERIGEE_SERVER, save, "--listen", "127.0.0.1:0"), "", 1),
                    "did you mean \"password\"");
    const char *config =
        test_file("own.json", "{\"server\": {\"listen\": \"127.0.0.1:0\", \"max_players\": 7}, "
                              "\"status\": {\"listen\": \"\"}}");
    server = program_start(WORDS(PERIGEE_SERVER, save, "--config", config));
    Address where;
    assert_int_equal(sscanf(program_await(server, "listening on"), "listening on %31s", address),
                     1);
    assert_ok(address_parse(address, &where, &error), &error);
    printed = program_run(WORDS(PERIGEE_SERVER, save, "--admin"), "bans\nstatus", 0);
    assert_contains(printed, "192.0.2.0/24");
    assert_contains(printed, "max_players: 7");
    kill(server->process.id, SIGHUP);
    program_await(server, "which changed nothing");
    test_file("own.json",
              "{\"server\": {\"listen\": \"127.0.0.1:1\"}, \"status\": {\"listen\": \"\"}}");
    program_await(server, "server.listen takes effect at the next start");

    Network *network = network_create();
    SSL_CTX *identity = identity_load(test_path("player.key"), NULL, &error);
    Link *link = tls_connect(network, &where, identity, &error);
    assert_ok(link, &error);
    link_put(link,
             &(Message){MESSAGE_HELLO,
                        .hello = {PROTOCOL_VERSION, test_content()->hash, slice_of("Ada"), {0}}});
    link_flush(link);
    network_pump(network, 0.01);
    program_await(server, "\"Ada\" joined");
    process_stop(&server->process, false);
    Message message = {0};
    while (message.kind != MESSAGE_GOODBYE)
        AWAIT((network_pump(network, 0), link_receive(link, test_content(), FRAME_LIMIT, &message,
                                                      &error) == RECEIVED_MESSAGE));
    assert_true(text_is(message.words.text, "the server has stopped"));
    assert_int_equal(program_finish(server), 0);
    assert_int_equal(os_path_kind(beside(save, ".sock")), PATH_MISSING);
    link_destroy(link);
    identity_free(identity);
    network_destroy(network);
}

TEST(health_and_metrics_follow_the_server_and_a_second_one_starts_too) {
    test_file("busy/pack.json", "{\"name\": \"busy\"}");
    test_file("busy/scripts/work.lua",
              "perigee.timer('toil', function() for _ = 1, 1e5 do end end)\n"
              "perigee.verb('plan', 'Count later', function() perigee.after(0.1, 'toil') end)\n");
    test_file("one.save.json", "{\"status\": {\"listen\": \"127.0.0.1:0\"}}");
    Program *server =
        program_serve(WORDS(test_path("one.save"), "--world", "void", "--pack", test_path("busy")),
                      (char[32]){""});
    int port = status_port(server);
    assert_contains(fetch(port, "/health"), "200 OK");
    assert_contains(fetch(port, "/other"), "404");
    json_object_put(program_ask(server, "plan"));
    AWAIT(strstr(fetch(port, "/metrics"), "{pack=\"busy\"}"));
    assert_true(metric(port, "perigee_pack_seconds_total{pack=\"busy\"}") > 0);
    assert_true(metric(port, "perigee_system_seconds_total{system=\"air\"}") > 0);
    assert_true(metric(port, "perigee_tick_seconds_count") > 0);
    assert_true(metric(port, "process_resident_memory_bytes") > 1e6);
    assert_near(metric(port, "perigee_max_players"), 500, 0);
    Json *profile = program_ask(server, "profile");
    assert_non_null(json_get(json_get(profile, "packs"), "busy"));
    json_object_put(profile);

    struct rlimit usual;
    assert_int_equal(prlimit(server->process.id, RLIMIT_FSIZE, NULL, &usual), 0);
    prlimit(server->process.id, RLIMIT_FSIZE, &(struct rlimit){0, usual.rlim_max}, NULL);
    AWAIT(strstr(fetch(port, "/health"), "503 "));
    assert_contains(fetch(port, "/health"), "cannot save");
    assert_true(metric(port, "perigee_save_failures_total") > 0);
    prlimit(server->process.id, RLIMIT_FSIZE, &usual, NULL);
    AWAIT(metric(port, "perigee_healthy") == 1);

    char *same = string_format("{\"status\": {\"listen\": \"127.0.0.1:%d\"}}", port);
    test_file("two.save.json", same);
    free(same);
    Program *second =
        program_serve(WORDS(test_path("two.save"), "--world", "void"), (char[32]){""});
    assert_int_not_equal(status_port(second), port);
    assert_contains(fetch(status_port(second), "/health"), "200 OK");
    assert_string_equal(
        program_run(WORDS(PERIGEE_SERVER, test_path("two.save"), "--admin"), "stop\n", 0), "ok\n");
    assert_int_equal(program_finish(second), 0);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_server_is_set_up_commanded_killed_and_stopped),
        cmocka_unit_test(health_and_metrics_follow_the_server_and_a_second_one_starts_too),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
