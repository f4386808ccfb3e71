#include "base/json.h"

#include "base/names.h"

#include <limits.h>
#include <stdio.h>

enum { NESTING_LIMIT = 64 };

static size_t line_at(Slice text, size_t offset) {
    size_t line = 1;
    for (size_t i = 0; i < MIN(offset, text.size); i++)
        line += text.bytes[i] == '\n';
    return line;
}

// Steps over the string or comment that starts at `at`, or else over one character.
static const char *skip_token(const char *at) {
    if (*at == '"' || *at == '\'') {
        const char *end = at + 1;
        while (*end && *end != *at)
            end += end[0] == '\\' && end[1] ? 2 : 1;
        return *end ? end + 1 : end;
    }
    const char *ending = at[0] != '/' ? NULL : at[1] == '*' ? "*/" : "\n";
    const char *end = ending && at[1] ? strstr(at + 2, ending) : NULL;
    return end ? end + strlen(ending) : at + 1;
}

// json-c keeps the last of two equal keys without a word. `text` is JSON that it has accepted.
static bool check_keys(const char *text, Error *error) {
    Table seen = {0}; // the hash of a key, with where its object starts
    const char *open[NESTING_LIMIT + 1] = {text};
    size_t depth = 0;
    Slice key = {text, 0};
    bool ok = true;
    for (const char *at = text, *next; ok && *at; at = next) {
        next = skip_token(at);
        if (*at == '{' && depth < NESTING_LIMIT)
            open[++depth] = at;
        else if (*at == '}' && depth)
            depth--;
        else if (*at == '"' || *at == '\'')
            key = (Slice){at + 1, (size_t)(next - at - 2)};
        if (*at != ':')
            continue;
        Key own = {names_key(key).low, (uint64_t)(open[depth] - text)};
        ok = !table_number(&seen, own) ||
             error_set(error, "line %zu: the key \"%.*s\" is there twice",
                       line_at(slice_of(text), (size_t)(at - text)), SLICE_PRINT(key));
        table_set_number(&seen, own, 1);
    }
    table_free(&seen);
    return ok;
}

// json-c takes no "**/" for the end of a comment, and after one with no end it gives whichever
// object came last. So it is shown none.
static bool blank_comments(char *text, Error *error) {
    if (!strstr(text, "/*"))
        return true;
    for (char *at = text, *next; *at; at = next) {
        next = at + (skip_token(at) - at);
        if (at[0] != '/' || at[1] != '*')
            continue;
        if (next == at + 1)
            return error_set(error, "line %zu: broken JSON: a comment is never closed",
                             line_at(slice_of(text), (size_t)(at - text)));
        for (; at < next; at++)
            *at = *at == '\n' ? *at : ' ';
    }
    return true;
}

Json *json_parse(Slice text, Error *error) {
    text = text_without_byte_order_mark(text);
    if (text.size && (text.size >= INT_MAX || memchr(text.bytes, 0, text.size))) {
        error_write(error, "not UTF-8 text; save it as UTF-8");
        return NULL;
    }
    // The line end closes a last comment, and the NUL tells json-c that no more will come.
    Buffer whole = {0};
    buffer_append(&whole, text.bytes, text.size);
    buffer_append(&whole, "\n", 2);
    if (!blank_comments(whole.items, error)) {
        VEC_FREE(&whole);
        return NULL;
    }
    json_tokener *tokener = json_tokener_new_ex(NESTING_LIMIT);
    Json *value = json_tokener_parse_ex(tokener, whole.items, (int)whole.count);
    enum json_tokener_error status = json_tokener_get_error(tokener);
    size_t end = json_tokener_get_parse_end(tokener);
    json_tokener_free(tokener);

    bool ok = false;
    if (status != json_tokener_success)
        error_write(error, "line %zu: broken JSON: %s", line_at(text, end),
                    json_tokener_error_desc(status));
    else if (end < text.size)
        error_write(error, "line %zu: broken JSON: text after the end", line_at(text, end));
    else
        ok = json_expect(value, json_type_object, error) && check_keys(whole.items, error);
    VEC_FREE(&whole);
    if (ok)
        return value;
    json_object_put(value);
    return NULL;
}

Json *json_get(const Json *object, const char *key) {
    json_object_object_foreach (object, name, value)
        if (text_is(slice_of(name), key))
            return value;
    return NULL;
}

static bool require_key(const char *name, const char *const *keys, Error *error) {
    Guess guess = {.typed = slice_of(name)};
    for (const char *const *key = keys; *key; key++)
        if (text_is(guess.typed, *key))
            return true;
    for (; *keys; keys++)
        guess_offer(&guess, *keys);
    guess_report(&guess, "key", error);
    return false;
}

bool json_only_keys(const Json *object, const char *const *keys, Error *error) {
    if (!json_expect(object, json_type_object, error))
        return false;
    bool ok = true;
    json_object_object_foreach (object, name, value) {
        (void)value;
        READ_ON(error, &ok, require_key(name, keys, &cause));
    }
    return ok;
}

bool json_expect(const Json *value, json_type type, Error *error) {
    static const char *const words[] = {
        [json_type_null] = "nothing",          [json_type_boolean] = "true or false",
        [json_type_double] = "a number",       [json_type_int] = "a whole number",
        [json_type_object] = "an {object}",    [json_type_array] = "a [list]",
        [json_type_string] = "text in quotes",
    };
    json_type found = json_object_get_type(value);
    if (found == type || (type == json_type_double && found == json_type_int))
        return true;
    return error_set(error, "expected %s, found %s", words[type], words[found]);
}

bool json_to_slice(const Json *value, Slice *text, Error *error) {
    if (!json_expect(value, json_type_string, error))
        return false;
    *text =
        (Slice){json_object_get_string((Json *)value), (size_t)json_object_get_string_len(value)};
    return true;
}

Json *json_real(double value) {
    // Minus zero keeps its point, or it would come back as the whole number 0.
    if (value == 0 && signbit(value))
        return json_object_new_double_s(value, "-0.0");
    if (fabs(value) < 1e15 && value == (double)(int64_t)value)
        return json_object_new_int64((int64_t)value);
    char digits[32];
    snprintf(digits, sizeof digits, "%.15g", value);
    if (strtod(digits, NULL) != value)
        snprintf(digits, sizeof digits, "%.17g", value);
    return json_object_new_double_s(value, digits);
}

Json *json_slice(Slice text) {
    return json_object_new_string_len(text.size ? text.bytes : "", (int)text.size);
}

Json *json_int3(Int3 value) {
    Json *list = json_object_new_array_ext(AXIS_COUNT);
    for (Axis axis = 0; axis < AXIS_COUNT; axis++)
        json_object_array_add(list, json_object_new_int(value.on[axis]));
    return list;
}

const char *json_text(Json *value) {
    return json_object_to_json_string_ext(value,
                                          JSON_C_TO_STRING_PLAIN | JSON_C_TO_STRING_NOSLASHESCAPE);
}

void json_add_text(Json *object, const char *key, const char *text) {
    json_object_object_add(object, key, json_object_new_string(text));
}

void json_add_bool(Json *object, const char *key, bool value) {
    json_object_object_add(object, key, json_object_new_boolean(value));
}

void json_add_int(Json *object, const char *key, int64_t value) {
    json_object_object_add(object, key, json_object_new_int64(value));
}

void json_add_count(Json *object, const char *key, uint64_t value) {
    json_object_object_add(object, key, json_object_new_uint64(value));
}

void json_add_hundredths(Json *object, const char *key, double value) {
    json_object_object_add(object, key, json_real(round(value * 100) / 100));
}
