// base/error.h: what went wrong with someone's input, in words for that person.
// A function that takes an Error returns false or NULL exactly when it has filled it.
#pragma once
#include "base/bytes.h"

// Stands between the causes of an error that has several, so that it still shows on one line.
#define CAUSE_SEPARATOR " • "

typedef struct {
    char message[4096];
} Error;

void error_write(Error *error, const char *format, ...) PRINTF_LIKE(2, 3);
// Puts the place, such as "hull.json: ", in front of each cause.
void error_prepend(Error *error, const char *format, ...) PRINTF_LIKE(2, 3);

// Takes the first cause off the rest of a message.
Slice error_take_cause(const char **rest);
// For reading on after a mistake. Adds `cause` to the error, or starts it if all was `*ok` so far,
// which it then is not.
void error_add(Error *error, bool *ok, const Error *cause);

// error_write and error_prepend as expressions that are false, for `return error_set(...)`.
#define error_set(...) (error_write(__VA_ARGS__), false)
#define error_prefix(...) (error_prepend(__VA_ARGS__), false)

// Runs a step of reading that writes to `cause`, and goes on whether or not it fails.
#define READ_ON(error, ok, step)          \
    do {                                  \
        Error cause;                      \
        if (!(step))                      \
            error_add(error, ok, &cause); \
    } while (0)

// Prints one line on standard error. Control characters are replaced, so that text from a player
// or a file can neither forge a line nor drive the terminal.
void log_line(const char *format, ...) PRINTF_LIKE(1, 2);
