// base/text.h: words and numbers as people type them, and UTF-8.
#pragma once
#include "base/error.h"

#include "base/bytes.h"

enum { TEXT_REPLACEMENT = 0xfffd };

// Takes one character off the front of `text`, which must not be empty. A byte that is not UTF-8
// yields TEXT_REPLACEMENT.
uint32_t text_take_character(Slice *text);
void text_put_character(Buffer *out, uint32_t character);
size_t text_length(Slice text);
// Whether it is UTF-8 with no control characters.
bool text_is_printable(Slice text);
// A copy with TEXT_REPLACEMENT for whatever is not printable.
char *text_printable(Slice text);

Slice text_trim(Slice text);
Slice text_without_byte_order_mark(Slice text);
// Takes the next run of characters that are not white space; it is empty at the end.
Slice text_take_word(Slice *text);
// Takes a line and its ending, and returns it without that.
Slice text_take_line(Slice *text);
// Takes all up to the first separator, or else all, and returns it without the separator.
Slice text_take_until(Slice *text, char separator);
// What follows the last slash, or else all of it.
const char *text_after_slash(const char *path);
// These two ignore the case of ASCII letters.
bool text_is(Slice text, const char *word);
bool text_ends_with(const char *text, const char *ending);

bool text_to_integer(Slice text, int64_t low, int64_t high, int64_t *value, Error *error);
bool text_to_real(Slice text, double *value, Error *error);

// Finds what someone meant: offer every valid name, then report.
typedef struct {
    Slice typed;
    const char *nearest;
    size_t distance;
} Guess;

void guess_offer(Guess *guess, const char *name);
// Writes `unknown NOUN "typed"; did you mean "nearest"?`.
void guess_report(const Guess *guess, const char *noun, Error *error);
