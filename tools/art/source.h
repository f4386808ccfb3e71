// source.h: the text of an art source as lines of words, and mistakes reported against them.
#pragma once

#include <stdbool.h>

enum { NAME_SIZE = 32, PATH_SIZE = 1024, STATEMENT_SIZE = 256, STATEMENT_WORDS = 32 };

typedef struct {
    const char *file;
    int number;
    const char *text; // without its indentation; never empty or a comment
} Line;

typedef struct {
    char path[PATH_SIZE];
    char *bytes;
    Line *lines;
    int count;
} Source;

// The words of a line that are still to be read. A copy can be read again.
typedef struct {
    const Line *line;
    const char *const *next;
    int left;
} Words;

// The lines point into `source`, so it must not move. On failure it says why and returns false.
bool source_load(Source *source, const char *folder, const char *name);
void source_free(Source *source);

// Reports a mistake in a source and exits: no sprite after it could be trusted.
_Noreturn void line_fail(const Line *line, const char *problem, const char *word);

// Splits `text` in place at spaces.
Words words_split(const Line *line, char *text, const char *slots[STATEMENT_WORDS]);
const char *words_take(Words *words);
void words_take_name(Words *words, char name[NAME_SIZE]);
// An integer or a sum of integers, such as `20-2`.
int words_take_number(Words *words);
void words_expect_end(const Words *words);
