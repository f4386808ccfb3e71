#include "base/memory.h"

#include <stdarg.h>
#include <stdio.h>

static void *checked(void *block) {
    if (!block) {
        fputs("perigee: out of memory\n", stderr);
        abort();
    }
    return block;
}

void *memory_zeroed(size_t count, size_t size) {
    return checked(calloc(MAX(count, 1), MAX(size, 1)));
}

void *memory_resize(void *block, size_t count, size_t size) {
    size_t bytes = 0;
    bool too_large = __builtin_mul_overflow(count, size, &bytes);
    return checked(too_large ? NULL : realloc(block, MAX(bytes, 1)));
}

void *memory_copy(const void *bytes, size_t size) {
    void *copy = memory_resize(NULL, size, 1);
    return size ? memcpy(copy, bytes, size) : copy;
}

char *string_copy(const char *text) {
    return memory_copy(text, strlen(text) + 1);
}

char *string_format(const char *format, ...) {
    va_list arguments;
    char first_try[256];
    va_start(arguments, format);
    size_t size = (size_t)vsnprintf(first_try, sizeof first_try, format, arguments) + 1;
    va_end(arguments);
    if (size <= sizeof first_try)
        return memory_copy(first_try, size);
    char *text = memory_resize(NULL, size, 1);
    va_start(arguments, format);
    vsnprintf(text, size, format, arguments);
    va_end(arguments);
    return text;
}

void *vec_grow(void *items, size_t *capacity, size_t needed, size_t size) {
    *capacity = MAX(MAX(needed, 4), *capacity * 2);
    return memory_resize(items, *capacity, size);
}

static int compare_strings(const void *a, const void *b) {
    return strcmp(*(char *const *)a, *(char *const *)b);
}

void strings_sort(Strings *strings) {
    VEC_SORT(strings, compare_strings);
}

void strings_free(Strings *strings) {
    VEC_EACH (string, strings)
        free(*string);
    VEC_FREE(strings);
}
