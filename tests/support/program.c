#include "support/program.h"

#include <stdio.h>

// Only a hang takes this long.
#define PATIENCE_SECONDS 60.0
// What a program exits with after a sanitizer's report.
enum { SANITIZER_STATUS = 99 };

static VEC(Program *) programs;
static char *awaited;

__attribute__((destructor)) static void clean_up(void) {
    VEC_EACH (program, &programs) {
        process_stop(&(*program)->process, false);
        process_wait(&(*program)->process);
        VEC_FREE(&(*program)->printed);
        free(*program);
    }
    VEC_FREE(&programs);
    free(awaited);
}

Program *program_start(const char *const *arguments) {
    if (!programs.count) {
        os_survive_failed_writes();
        os_set_environment("XDG_DATA_HOME", test_path("data"));
        os_set_environment("ALSOFT_DRIVERS", "null");
        os_set_environment("XDG_CONFIG_HOME", test_path("config"));
        os_set_environment("XDG_STATE_HOME", test_path("state"));
        os_set_environment("XDG_CACHE_HOME", test_path("cache"));
        char *options = string_format("exitcode=%d", SANITIZER_STATUS);
        os_set_environment("ASAN_OPTIONS", options);
        free(options);
    }
    Program *program = NEW(Program);
    VEC_PUSH(&programs, program);
    buffer_print(&program->printed, "%s", "");
    Error error;
    assert_ok(process_start(&program->process, arguments, true, &error), &error);
    return program;
}

const char *program_await(Program *program, const char *part) {
    Buffer *printed = &program->printed;
    for (double end = os_seconds() + PATIENCE_SECONDS;;) {
        const char *found = strstr(printed->items, part),
                   *last = found ? strchr(found, '\n') : NULL;
        if (last) {
            while (found > printed->items && found[-1] != '\n')
                found--;
            free(awaited);
            awaited = string_format("%.*s", (int)(last - found), found);
            printed->count -= (size_t)(last + 1 - printed->items);
            memmove(printed->items, last + 1, printed->count + 1);
            return awaited;
        }
        if (!process_read(&program->process, printed, 1) || os_seconds() > end)
            fail_msg("no \"%s\" in: %s", part, printed->items);
    }
}

int program_finish(Program *program) {
    process_end_input(&program->process);
    for (double end = os_seconds() + PATIENCE_SECONDS;
         process_read(&program->process, &program->printed, 1);)
        if (os_seconds() > end)
            process_stop(&program->process, true);
    int status = process_wait(&program->process);
    if (status == SANITIZER_STATUS)
        fail_msg("%s", program->printed.items);
    return status;
}

const char *program_run(const char *const *arguments, const char *input, int status) {
    Program *program = program_start(arguments);
    process_write(&program->process, slice_of(input));
    int ended_with = program_finish(program);
    if (ended_with != status)
        fail_msg("%s %s ended with %d, not %d: %s", arguments[0], arguments[1], ended_with, status,
                 program->printed.items);
    return program->printed.items;
}

Program *program_serve(const char *const *arguments, char address[32]) {
    const char *all[16] = {PERIGEE_SERVER, "--json", "--listen",
                           *address ? address : "127.0.0.1:0"};
    for (size_t i = 0; arguments[i]; i++)
        all[4 + i] = arguments[i];
    Program *server = program_start(all);
    assert_int_equal(sscanf(program_await(server, "listening on"), "listening on %31s", address),
                     1);
    return server;
}

Json *program_ask(Program *program, const char *format, ...) {
    char line[1024];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(line, sizeof line, format, arguments);
    va_end(arguments);
    assert_true(process_write(&program->process, slice_of(line)) &&
                process_write(&program->process, slice_of("\n")));
    const char *answer = program_await(program, "{\"ok\":");
    assert_contains(answer, "{\"ok\":true");
    Error error;
    Json *result = json_parse(slice_of(answer), &error);
    assert_ok(result, &error);
    return result;
}

Place program_place(Program *program, int entity) {
    Json *result = program_ask(program, "get %d", entity);
    Place place = {0};
    Error error;
    assert_ok(fields_from_json(&place_fields, &place,
                               json_get(json_get(result, "components"), "place"), NULL, NULL, NULL,
                               &error),
              &error);
    json_object_put(result);
    return place;
}

bool program_is_in(Program *program, int entity, const char *state) {
    Json *result = program_ask(program, "get %d", entity);
    char *quoted = string_format("\"%s\"", state);
    bool is =
        strstr(json_text(json_get(json_get(json_get(result, "components"), "machine"), "states")),
               quoted) != NULL;
    free(quoted);
    json_object_put(result);
    return is;
}
