// support/program.h: runs our programs as a user would, with a data folder of the test's own.
#pragma once
#include "base/os.h"
#include "sim/components.h"
#include "support/support.h"

#define PERIGEE (PERIGEE_BUILD_DIR "/perigee")
#define PERIGEE_SERVER (PERIGEE_BUILD_DIR "/perigee-server")
#define WORDS(...) ((const char *const[]){__VA_ARGS__, NULL})

typedef struct {
    Process process;
    Buffer printed; // standard output and error, from the last thing awaited on
} Program;

// It is killed when the test ends, if it has not been finished.
Program *program_start(const char *const *arguments);
// Waits for a line that holds `part`, and returns it. The text holds until the next call.
const char *program_await(Program *program, const char *part);
// Ends its input, waits for it to end, and returns its exit status.
int program_finish(Program *program);
// All of that at once. Returns what it printed, having checked its status.
const char *program_run(const char *const *arguments, const char *input, int status);

// Starts perigee-server on a free port of loopback, and gives "127.0.0.1:PORT".
Program *program_serve(const char *const *arguments, char address[32]);
// Sends a console line to a program started with --json. Release the result.
Json *program_ask(Program *program, const char *format, ...) PRINTF_LIKE(2, 3);
Place program_place(Program *program, int entity);
// Whether that is one of the states of the entity's machine.
bool program_is_in(Program *program, int entity, const char *state);

// Waits for something that must come about. Only a fault takes this many tries.
#define AWAIT(condition)                       \
    for (int tries = 0; !(condition); tries++) \
    tries < 600 ? os_sleep(0.05) : test_fail("never came about: " #condition, __FILE__, __LINE__)
