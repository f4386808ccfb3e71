#include "base/error.h"

#include "base/text.h"

#include <stdarg.h>
#include <stdio.h>

void error_write(Error *error, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(error->message, sizeof error->message, format, arguments);
    va_end(arguments);
}

static void append(Error *error, const char *separator, const char *place, Slice text) {
    size_t used = strlen(error->message);
    snprintf(error->message + used, sizeof error->message - used, "%s%s%.*s", separator, place,
             SLICE_PRINT(text));
}

Slice error_take_cause(const char **rest) {
    const char *end = strstr(*rest, CAUSE_SEPARATOR);
    Slice cause = {*rest, end ? (size_t)(end - *rest) : strlen(*rest)};
    *rest += cause.size + (end ? strlen(CAUSE_SEPARATOR) : 0);
    return cause;
}

void error_prepend(Error *error, const char *format, ...) {
    Error causes = *error, place;
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(place.message, sizeof place.message, format, arguments);
    va_end(arguments);
    error->message[0] = 0;
    const char *rest = causes.message;
    append(error, "", place.message, error_take_cause(&rest));
    while (*rest)
        append(error, CAUSE_SEPARATOR, place.message, error_take_cause(&rest));
}

void error_add(Error *error, bool *ok, const Error *cause) {
    if (*ok)
        *error = *cause;
    else
        append(error, CAUSE_SEPARATOR, "", slice_of(cause->message));
    *ok = false;
}

void log_line(const char *format, ...) {
    char line[4096];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(line, sizeof line, format, arguments);
    va_end(arguments);
    char *clean = text_printable(slice_of(line));
    fprintf(stderr, "%s\n", clean);
    free(clean);
}
