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

void error_prepend(Error *error, const char *format, ...) {
    Error causes = *error, place;
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(place.message, sizeof place.message, format, arguments);
    va_end(arguments);
    error->message[0] = 0;
    const char *line = causes.message;
    do {
        size_t size = strcspn(line, "\n");
        append(error, line == causes.message ? "" : "\n", place.message, (Slice){line, size});
        line += size + (line[size] != 0);
    } while (*line);
}

void error_add(Error *error, bool *ok, const Error *cause) {
    if (*ok)
        *error = *cause;
    else
        append(error, "\n", "", slice_of(cause->message));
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
