#include "support/cluster.h"

#include "store/database.h"
#include "support/program.h"

#include <inttypes.h>
#include <netinet/in.h>
#include <pwd.h>
#include <signal.h>
#include <stdio.h>
#include <unistd.h>

bool cluster_flushes;
static char *folder, *programs;
static char password[32], port[8];
static Process server;
static Strings urls; // the first is of the database that every cluster has

static void finish(Process *process, Buffer *printed) {
    printed->count = 0;
    while (process_read(process, printed, 1))
        continue;
    if (process_wait(process) != 0)
        fail_msg("%.*s", SLICE_PRINT(buffer_slice(printed)));
}

// PostgreSQL will not run as root. It must not outlive a test that crashes.
static Process start(const char *program, const char *const *arguments) {
    const char *all[40] = {"setpriv", "--pdeathsig=QUIT"};
    size_t count = 2;
    const struct passwd *nobody = geteuid() ? NULL : getpwnam("nobody");
    char user[32], group[32], *path = string_format("%s/%s", programs, program);
    if (nobody) {
        assert_int_equal(chown(folder, nobody->pw_uid, nobody->pw_gid), 0);
        snprintf(user, sizeof user, "--reuid=%u", nobody->pw_uid);
        snprintf(group, sizeof group, "--regid=%u", nobody->pw_gid);
        all[count++] = user;
        all[count++] = group;
        all[count++] = "--clear-groups";
    }
    for (all[count++] = path; *arguments; arguments++)
        all[count++] = *arguments;
    Process process;
    Error error;
    assert_ok(process_start(&process, all, true, &error), &error);
    free(path);
    return process;
}

void cluster_crash(void) {
    kill(server.id, SIGQUIT);
    process_wait(&server);
    server.id = 0;
}

__attribute__((destructor)) static void clean_up(void) {
    Process remover;
    if (server.id)
        cluster_crash();
    if (folder && process_start(&remover, WORDS("rm", "-rf", folder), true, &(Error){""}))
        process_wait(&remover);
    strings_free(&urls);
    free(programs);
    free(folder);
}

static bool answers(void) {
    Database *database = database_open(urls.items[0], DATABASE_READ, &(Error){""});
    database_close(database);
    return database != NULL;
}

void cluster_start(void) {
    char *data = string_format("%s/data", folder);
    server = start("postgres", WORDS("-D", data, "-p", port, "-h", "127.0.0.1", "-k", "", "-B",
                                     "32MB", "--log_min_messages=panic",
                                     cluster_flushes ? "--fsync=on" : "--fsync=off"));
    free(data);
    AWAIT(answers());
}

static void choose_port(void) {
    struct sockaddr_in address = {.sin_family = AF_INET, .sin_addr.s_addr = htonl(INADDR_LOOPBACK)};
    int probe = socket(AF_INET, SOCK_STREAM, 0);
    assert_int_equal(bind(probe, (struct sockaddr *)&address, sizeof address), 0);
    snprintf(port, sizeof port, "%d", os_socket_port(probe));
    close(probe);
}

static const char *add_url(const char *name) {
    VEC_PUSH(&urls, string_format("postgresql://perigee:%s@127.0.0.1:%s/%s", password, port, name));
    return urls.items[urls.count - 1];
}

static void create(void) {
    Error error;
    Process process;
    Buffer printed = {0};
    assert_ok(process_start(&process, WORDS("pg_config", "--bindir"), true, &error), &error);
    finish(&process, &printed);
    Slice found = text_trim(buffer_slice(&printed));
    programs = string_format("%.*s", SLICE_PRINT(found));
    assert_ok(folder = os_temporary_folder(&error), &error);
    snprintf(password, sizeof password, "secret%016" PRIx64, os_random());
    char *data = string_format("%s/data", folder);
    char *secret = string_format("%s/password", folder);
    assert_ok(os_write_file(secret, slice_of(password), FILE_SHARED, &error), &error);
    process = start("initdb", WORDS("-D", data, "-U", "perigee", "--auth=md5", "--pwfile", secret,
                                    "--no-sync", "--no-locale", "-E", "UTF8"));
    finish(&process, &printed);
    choose_port();
    add_url("postgres");
    cluster_start();
    VEC_FREE(&printed);
    free(secret);
    free(data);
}

const char *cluster_database(void) {
    if (!folder)
        create();
    char name[32], sql[64];
    snprintf(name, sizeof name, "save%zu", urls.count);
    snprintf(sql, sizeof sql, "CREATE DATABASE %s", name);
    cluster_execute(urls.items[0], sql);
    return add_url(name);
}

const char *cluster_password(void) {
    return password;
}

void cluster_execute(const char *url, const char *sql) {
    Error error;
    Database *database = database_open(url, DATABASE_WRITE, &error);
    assert_ok(database && database_execute(database, sql, &error), &error);
    database_close(database);
}

int64_t cluster_ask(const char *url, const char *sql) {
    Error error;
    int64_t answer = 0;
    Database *database = database_open(url, DATABASE_READ, &error);
    assert_ok(database && database_integer(database, sql, NO_VALUES, &answer, &error), &error);
    database_close(database);
    return answer;
}
