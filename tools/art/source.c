#include "source.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { SOURCE_MAX_BYTES = 1 << 18, NUMBER_MAX = 1024 };

static void split_lines(Source *source) {
    char *text = source->bytes;
    for (int number = 1; text; number++) {
        char *newline = strchr(text, '\n');
        text[strcspn(text, "\r\n")] = '\0';
        text += strspn(text, " ");
        if (*text && *text != '#')
            source->lines[source->count++] = (Line){source->path, number, text};
        text = newline ? newline + 1 : NULL;
    }
}

bool source_load(Source *source, const char *folder, const char *name) {
    *source = (Source){0};
    snprintf(source->path, sizeof source->path, "%s/%s", folder, name);
    FILE *file = fopen(source->path, "rb");
    if (!file) {
        perror(source->path);
        return false;
    }
    source->bytes = calloc(SOURCE_MAX_BYTES + 1, 1);
    size_t size = source->bytes ? fread(source->bytes, 1, SOURCE_MAX_BYTES, file) : 0;
    bool whole = feof(file);
    fclose(file);
    source->lines = calloc(size / 2 + 1, sizeof(Line));
    if (!whole || !source->bytes || !source->lines) {
        fprintf(stderr, "%s: unreadable, or over %d bytes\n", source->path, SOURCE_MAX_BYTES);
        source_free(source);
        return false;
    }
    split_lines(source);
    return true;
}

void source_free(Source *source) {
    free(source->bytes);
    free(source->lines);
}

void line_fail(const Line *line, const char *problem, const char *word) {
    fprintf(stderr, "%s:%d: %s: %s\n", line->file, line->number, problem, word);
    exit(EXIT_FAILURE);
}

Words words_split(const Line *line, char *text, const char *slots[STATEMENT_WORDS]) {
    int count = 0;
    for (const char *word = strtok(text, " "); word; word = strtok(NULL, " ")) {
        if (count == STATEMENT_WORDS)
            line_fail(line, "too many words", word);
        slots[count++] = word;
    }
    return (Words){line, slots, count};
}

const char *words_take(Words *words) {
    if (!words->left)
        line_fail(words->line, "too few words", words->line->text);
    words->left--;
    return *words->next++;
}

void words_take_name(Words *words, char name[NAME_SIZE]) {
    const char *word = words_take(words);
    if (snprintf(name, NAME_SIZE, "%s", word) >= NAME_SIZE)
        line_fail(words->line, "name too long", word);
}

int words_take_number(Words *words) {
    const char *word = words_take(words);
    int sum = 0;
    for (const char *rest = word; *rest;) {
        char *end;
        long term = strtol(rest, &end, 10);
        if (end == rest || term < -NUMBER_MAX || term > NUMBER_MAX)
            line_fail(words->line, "not a number from -1024 to 1024", word);
        sum += (int)term;
        rest = end;
    }
    return sum;
}

void words_expect_end(const Words *words) {
    if (words->left)
        line_fail(words->line, "unexpected word", *words->next);
}
