// base/error.h: what went wrong with someone's input, in words for that person.
// A function that takes an Error returns false or NULL exactly when it has filled it.
#pragma once
#include "base/memory.h"

typedef struct {
    char message[1024];
} Error;

void error_write(Error *error, const char *format, ...) PRINTF_LIKE(2, 3);
// Puts the place, such as "hull.json: ", in front of the cause.
void error_prepend(Error *error, const char *format, ...) PRINTF_LIKE(2, 3);

// The same as expressions that are false, for `return error_set(...)`.
#define error_set(...) (error_write(__VA_ARGS__), false)
#define error_prefix(...) (error_prepend(__VA_ARGS__), false)

// Prints one line on standard error. Control characters are replaced, so that text from a player
// or a file can neither forge a line nor drive the terminal.
void log_line(const char *format, ...) PRINTF_LIKE(1, 2);
