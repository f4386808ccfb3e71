// base/memory.h: allocation and growable arrays.
// Inputs are bounded before anything is allocated for them, so running out of memory ends the
// process with a message instead of being handled at every call.
#pragma once
#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>
#include <stdlib.h>
#include <string.h>

#define COUNT_OF(array) (sizeof(array) / sizeof((array)[0]))
// These three evaluate an argument twice, so none may have a side effect.
#define MIN(a, b) ((a) < (b) ? (a) : (b))
#define MAX(a, b) ((a) > (b) ? (a) : (b))
#define CLAMP(value, low, high) MIN(MAX(value, low), high)
#define PRINTF_LIKE(format_at, first_at) __attribute__((format(printf, format_at, first_at)))

// Compiles a hot function once for each x86-64 level and picks one at start-up.
#if defined(__x86_64__) && defined(__linux__) && !defined(__clang__)
#define VECTOR_CLONES __attribute__((target_clones("arch=x86-64-v4", "arch=x86-64-v3", "default")))
#else
#define VECTOR_CLONES
#endif
// Marks the helpers of such a function, so that they are compiled into each clone.
#define ALWAYS_INLINE static inline __attribute__((always_inline))

// All of these are released with free().
__attribute__((returns_nonnull)) void *memory_zeroed(size_t count, size_t size);
__attribute__((returns_nonnull)) void *memory_resize(void *block, size_t count, size_t size);
__attribute__((returns_nonnull)) void *memory_copy(const void *bytes, size_t size);
__attribute__((returns_nonnull)) char *string_copy(const char *text);
__attribute__((returns_nonnull)) char *string_format(const char *format, ...) PRINTF_LIKE(1, 2);

#define NEW(Type) ((Type *)memory_zeroed(1, sizeof(Type)))
#define NEW_ARRAY(Type, count) ((Type *)memory_zeroed(count, sizeof(Type)))

// A growable array; all zeros is an empty one. Growing moves the items.
#define VEC(Type)        \
    struct {             \
        Type *items;     \
        size_t count;    \
        size_t capacity; \
    }

__attribute__((returns_nonnull)) void *vec_grow(void *items, size_t *capacity, size_t needed,
                                                size_t size);

// Makes room for `extra` more items.
#define VEC_RESERVE(vec, extra)                                                                   \
    ((!(vec)->items || (vec)->count + (extra) > (vec)->capacity)                                  \
         ? (void)((vec)->items = vec_grow((vec)->items, &(vec)->capacity, (vec)->count + (extra), \
                                          sizeof(*(vec)->items)))                                 \
         : (void)0)
#define VEC_PUSH(vec, ...)                          \
    do {                                            \
        VEC_RESERVE(vec, 1);                        \
        (vec)->items[(vec)->count] = (__VA_ARGS__); \
        (vec)->count++;                             \
    } while (0)
#define VEC_FREE(vec) (free((vec)->items), memset((vec), 0, sizeof(*(vec))))
#define VEC_SORT(vec, compare) \
    ((vec)->count ? qsort((vec)->items, (vec)->count, sizeof(*(vec)->items), compare) : (void)0)
// NOLINTBEGIN(bugprone-macro-parentheses): `item` is a name being declared.
#define VEC_EACH(item, vec)                              \
    for (__typeof__(*(vec)->items) *item = (vec)->items; \
         item && item < (vec)->items + (vec)->count; item++)
// NOLINTEND(bugprone-macro-parentheses)

// Strings that the list owns.
typedef VEC(char *) Strings;
void strings_sort(Strings *strings);
void strings_free(Strings *strings);
