#include "base/text.h"

#include <ctype.h>
#include <errno.h>
#include <inttypes.h>
#include <math.h>

uint32_t text_take_character(Slice *text) {
    static const uint32_t least[] = {0, 0, 0x80, 0x800, 0x10000};
    const uint8_t *at = (const uint8_t *)text->bytes;
    size_t size = at[0] < 0x80 ? 1 : at[0] < 0xe0 ? 2 : at[0] < 0xf0 ? 3 : 4;
    uint32_t character = size == 1 ? at[0] : at[0] & (0xffU >> (size + 1));
    bool valid = size <= text->size && (size == 1 || (at[0] >= 0xc0 && at[0] < 0xf8));
    for (size_t i = 1; valid && i < size; i++) {
        valid = (at[i] & 0xc0) == 0x80;
        character = character << 6 | (at[i] & 0x3f);
    }
    if (!valid || character < least[size] || character > 0x10ffff || character >> 11 == 0x1b) {
        size = 1;
        character = TEXT_REPLACEMENT;
    }
    text->bytes += size;
    text->size -= size;
    return character;
}

void text_put_character(Buffer *out, uint32_t character) {
    static const uint32_t leads[] = {0, 0xc0, 0xe0, 0xf0};
    int extra = (character >= 0x80) + (character >= 0x800) + (character >= 0x10000);
    VEC_PUSH(out, (char)(leads[extra] | character >> (6 * extra)));
    while (extra--)
        VEC_PUSH(out, (char)(0x80 | (character >> (6 * extra) & 0x3f)));
}

size_t text_length(Slice text) {
    size_t length = 0;
    for (; text.size; length++)
        text_take_character(&text);
    return length;
}

static bool is_control(uint32_t character) {
    return character < 0x20 || (character >= 0x7f && character < 0xa0);
}

bool text_is_printable(Slice text) {
    while (text.size) {
        size_t before = text.size;
        uint32_t character = text_take_character(&text);
        if (is_control(character) || (character == TEXT_REPLACEMENT && before - text.size == 1))
            return false;
    }
    return true;
}

char *text_printable(Slice text) {
    Buffer out = {0};
    while (text.size) {
        uint32_t character = text_take_character(&text);
        text_put_character(&out, is_control(character) ? TEXT_REPLACEMENT : character);
    }
    VEC_PUSH(&out, '\0');
    return out.items;
}

Slice text_trim(Slice text) {
    while (text.size && isspace((unsigned char)text.bytes[0]))
        text = (Slice){text.bytes + 1, text.size - 1};
    while (text.size && isspace((unsigned char)text.bytes[text.size - 1]))
        text.size--;
    return text;
}

Slice text_without_byte_order_mark(Slice text) {
    if (text.size >= 3 && memcmp(text.bytes, "\xef\xbb\xbf", 3) == 0)
        return (Slice){text.bytes + 3, text.size - 3};
    return text;
}

Slice text_take_word(Slice *text) {
    *text = text_trim(*text);
    Slice word = {text->bytes, 0};
    while (word.size < text->size && !isspace((unsigned char)word.bytes[word.size]))
        word.size++;
    if (word.size)
        *text = text_trim((Slice){word.bytes + word.size, text->size - word.size});
    return word;
}

Slice text_take_line(Slice *text) {
    Slice line = {text->bytes, 0};
    while (line.size < text->size && line.bytes[line.size] != '\n' && line.bytes[line.size] != '\r')
        line.size++;
    size_t taken = line.size;
    taken += taken < text->size && line.bytes[taken] == '\r';
    taken += taken < text->size && line.bytes[taken] == '\n';
    if (taken)
        *text = (Slice){text->bytes + taken, text->size - taken};
    return line;
}

Slice text_take_until(Slice *text, char separator) {
    const char *end = text->size ? memchr(text->bytes, separator, text->size) : NULL;
    Slice front = {text->bytes, end ? (size_t)(end - text->bytes) : text->size};
    size_t taken = front.size + (end != NULL);
    if (taken)
        *text = (Slice){text->bytes + taken, text->size - taken};
    return front;
}

const char *text_after_slash(const char *path) {
    const char *slash = strrchr(path, '/');
    return slash ? slash + 1 : path;
}

bool text_is(Slice text, const char *word) {
    for (size_t i = 0; i < text.size; i++)
        if (!word[i] || tolower((unsigned char)text.bytes[i]) != tolower((unsigned char)word[i]))
            return false;
    return !word[text.size];
}

bool text_ends_with(const char *text, const char *ending) {
    size_t size = strlen(text), tail = strlen(ending);
    return size >= tail && text_is((Slice){text + size - tail, tail}, ending);
}

enum { NUMBER_ROOM = 64 };

// Leaves `digits` empty, which is no number, if the text does not fit.
static void terminate(Slice text, char digits[NUMBER_ROOM]) {
    memset(digits, 0, NUMBER_ROOM);
    if (text.size && text.size < NUMBER_ROOM)
        memcpy(digits, text.bytes, text.size);
}

bool text_to_integer(Slice text, int64_t low, int64_t high, int64_t *value, Error *error) {
    char digits[NUMBER_ROOM], *end = NULL;
    terminate(text, digits);
    errno = 0;
    *value = strtoll(digits, &end, 10);
    if (!text.size || (size_t)(end - digits) != text.size)
        return error_set(error, "\"%.*s\" is not a whole number", SLICE_PRINT(text));
    if (errno || *value < low || *value > high)
        return error_set(error, "%s is outside %" PRId64 " to %" PRId64, digits, low, high);
    return true;
}

bool text_to_real(Slice text, double *value, Error *error) {
    char digits[NUMBER_ROOM], *end = NULL;
    terminate(text, digits);
    *value = strtod(digits, &end);
    if (!text.size || (size_t)(end - digits) != text.size || !isfinite(*value))
        return error_set(error, "\"%.*s\" is not a number", SLICE_PRINT(text));
    return true;
}

enum { LONGEST_COMPARED = 96 };

// The fewest letters to add, drop, change or swap with their neighbour.
static size_t edit_distance(Slice a, Slice b) {
    size_t rows[3][LONGEST_COMPARED + 1] = {0};
    size_t a_size = MIN(a.size, LONGEST_COMPARED), b_size = MIN(b.size, LONGEST_COMPARED);
    for (size_t i = 0; i <= a_size; i++) {
        size_t *row = rows[i % 3];
        const size_t *last = rows[(i + 2) % 3], *before_last = rows[(i + 1) % 3];
        for (size_t j = 0; j <= b_size; j++) {
            if (!i || !j) {
                row[j] = i + j;
                continue;
            }
            bool same =
                tolower((unsigned char)a.bytes[i - 1]) == tolower((unsigned char)b.bytes[j - 1]);
            row[j] = MIN(MIN(last[j], row[j - 1]) + 1, last[j - 1] + !same);
            if (i > 1 && j > 1 && a.bytes[i - 1] == b.bytes[j - 2] &&
                a.bytes[i - 2] == b.bytes[j - 1])
                row[j] = MIN(row[j], before_last[j - 2] + 1);
        }
    }
    return rows[a_size % 3][b_size];
}

void guess_offer(Guess *guess, const char *name) {
    size_t distance = edit_distance(guess->typed, slice_of(name));
    for (const char *slash = strchr(name, '/'); slash; slash = strchr(slash + 1, '/')) {
        size_t without_folders = edit_distance(guess->typed, slice_of(slash + 1)) + 1;
        distance = MIN(distance, without_folders);
    }
    if (*name && (!guess->nearest || distance < guess->distance)) {
        guess->nearest = name;
        guess->distance = distance;
    }
}

void guess_report(const Guess *guess, const char *noun, Error *error) {
    Slice typed = {guess->typed.bytes, MIN(guess->typed.size, 200)};
    if (!guess->nearest)
        error_write(error, "unknown %s \"%.*s\"", noun, SLICE_PRINT(typed));
    else if (guess->distance <= (typed.size + 2) / 3)
        error_write(error, "unknown %s \"%.*s\"; did you mean \"%s\"?", noun, SLICE_PRINT(typed),
                    guess->nearest);
    else
        error_write(error, "unknown %s \"%.*s\"; nothing is like it, but the nearest is \"%s\"",
                    noun, SLICE_PRINT(typed), guess->nearest);
}
