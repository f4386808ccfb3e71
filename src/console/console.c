#include "console/verbs.h"

#include "base/json_edit.h"
#include "console/scripts.h"
#include "sim/events.h"
#include "sim/scripting.h"

#include <ctype.h>

// A long wait would otherwise answer with more events than anyone reads.
enum { EVENTS_SHOWN = 50 };

static Slice without_comment(Slice line) {
    bool quoted = false;
    for (size_t i = 0; i < line.size; i++) {
        if (line.bytes[i] == '#' && !quoted)
            return (Slice){line.bytes, i};
        quoted ^= line.bytes[i] == '"';
        i += quoted && line.bytes[i] == '\\';
    }
    return line;
}

static bool take_number(FieldType type, Slice *words, Json **json, Error *error) {
    Slice word = text_take_word(words);
    int64_t whole = 0;
    double real = 0;
    if (!word.size)
        return error_set(error, "a number is missing");
    if (type == FIELD_REAL ? !text_to_real(word, &real, error)
                           : !text_to_integer(word, INT64_MIN, INT64_MAX, &whole, error))
        return false;
    *json = type == FIELD_REAL ? json_object_new_double(real) : json_object_new_int64(whole);
    return true;
}

// Words become JSON, so that they are checked, and refused, exactly as content is.
static bool take_field(const Field *field, Slice *words, Json **json, Error *error) {
    switch (field->type) {
    case FIELD_SLICE:
        *json = json_slice(*words);
        words->size = 0;
        return true;
    case FIELD_NAME:
    case FIELD_TEXT:
    case FIELD_CHOICE:
        *json = json_slice(text_take_word(words));
        return true;
    case FIELD_INT3:
        *json = json_object_new_array();
        for (Axis axis = 0; axis < AXIS_COUNT; axis++) {
            Json *number = NULL;
            if (!take_number(FIELD_INT, words, &number, error))
                return false;
            json_object_array_add(*json, number);
        }
        return true;
    default:
        return take_number(field->type, words, json, error);
    }
}

static bool take_arguments(const Verb *verb, Slice words, Json *object, Error *error) {
    const FieldTable *table = verb->arguments;
    for (uint32_t i = 0; i < table->count; i++) {
        if (!words.size)
            return i + verb->optional >= table->count || error_set(error, "too few arguments");
        Json *value = NULL;
        bool ok = take_field(&table->fields[i], &words, &value, error);
        json_object_object_add(object, table->fields[i].name, value);
        if (!ok)
            return false;
    }
    return !words.size || error_set(error, "too many arguments");
}

bool verb_run(Console *console, const Verb *verb, const Json *given, Json *result, Error *error) {
    Record arguments;
    memcpy(&arguments, verb->arguments->defaults, verb->arguments->size);
    EntityId entity = 0;
    return fields_from_json(verb->arguments, &arguments, given, console->sim->content->names, NULL,
                            NULL, error) &&
           (!verb->command ||
            sim_submit(console->sim, verb->command, &arguments, &entity, error)) &&
           (!verb->answer || verb->answer(console, &arguments, entity, result, error));
}

static bool check_user(const Console *console, Slice verb, bool for_players, Error *error) {
    return console->admin || for_players ||
           error_set(error, "only the host may use %.*s", SLICE_PRINT(verb));
}

static bool run_pack_verb(Console *console, Slice name, Slice words, Json *result, Error *error) {
    bool for_players = false;
    if (!scripts_have_verb(console->sim, name, &for_players)) {
        Guess guess = {.typed = name};
        VERB_EACH (verb, console_verbs(console))
            guess_offer(&guess, verb->name);
        scripts_offer_verbs(console->sim, &guess);
        guess_report(&guess, "verb", error);
        return false;
    }
    if (!check_user(console, name, for_players, error) ||
        !submit_call(console->sim, (Call){name, console->player, words}, NULL, error))
        return false;
    json_add_text(result, "reply", scripts_reply(console->sim));
    return true;
}

static bool run_words(Console *console, Slice words, Json *given, Json *result, Error *error) {
    Slice name = text_take_word(&(Slice){words.bytes, words.size});
    const Verb *verb = verb_take(console_verbs(console), &words);
    if (!verb)
        return run_pack_verb(console, name, words, result, error);
    if (!check_user(console, slice_of(verb->name), console_may_use(console, verb), error))
        return false;
    if (!take_arguments(verb, words, given, error)) {
        Error cause = *error;
        return error_set(error, "%.900s; usage: %s %s", cause.message, verb->name, verb->usage);
    }
    return verb_run(console, verb, given, result, error);
}

typedef struct {
    Observer observer;
    Sim *sim;
    Json *events;
    uint64_t count;
} Witness;

static void note_event(Observer *self, const FieldTable *type, const void *details) {
    Witness *witness = (Witness *)self;
    if (type == &fired_fields || ++witness->count > EVENTS_SHOWN) // the first only echoes the line
        return;
    Json *event = json_object_new_object();
    json_add_count(event, "tick", witness->sim->state.tick);
    json_object_object_add(
        event, type->name,
        fields_to_json(type, details, fields_all(type), witness->sim->content->names));
    witness->events = witness->events ? witness->events : json_object_new_array();
    json_object_array_add(witness->events, event);
}

static bool run_line(Console *console, Slice words, Json *result, Error *error) {
    Witness witness = {.observer.event = note_event, .sim = console->sim};
    Json *given = json_object_new_object();
    sim_observe(console->sim, &witness.observer);
    bool ok = run_words(console, words, given, result, error);
    sim_unobserve(witness.sim, &witness.observer);
    json_object_put(given);
    if (witness.events)
        json_object_object_add(result, "events", witness.events);
    if (witness.count > EVENTS_SHOWN)
        json_add_count(result, "more_events", witness.count - EVENTS_SHOWN);
    return ok;
}

static Json *new_result(bool ok) {
    Json *result = json_object_new_object();
    json_add_bool(result, "ok", ok);
    return result;
}

Json *console_run(Console *console, Slice line) {
    Slice words = text_trim(without_comment(text_without_byte_order_mark(line)));
    if (!words.size)
        return NULL;
    Error error;
    Json *result = new_result(true);
    bool ok = line.size <= CONSOLE_LINE_LIMIT
                  ? run_line(console, words, result, &error)
                  : error_set(&error, "a line may have at most %d bytes", CONSOLE_LINE_LIMIT);
    if (console->ran)
        console->ran(console, words, ok);
    if (ok)
        return result;
    json_object_put(result);
    result = new_result(false);
    json_add_text(result, "error", error.message);
    return result;
}

static void describe_value(const char *key, Json *value, Buffer *out) {
    if (strcmp(key, "help") == 0) {
        buffer_print(out, "%s", json_object_get_string(value));
    } else if (strcmp(key, "events") == 0) {
        for (size_t i = 0; i < json_object_array_length(value); i++)
            buffer_print(out, "event: %s\n", json_text(json_object_array_get_idx(value, i)));
    } else if (strcmp(key, "lines") == 0 && json_object_is_type(value, json_type_array)) {
        for (size_t i = 0; i < json_object_array_length(value); i++) {
            char *shown = text_printable(slice_of(json_words(json_object_array_get_idx(value, i))));
            buffer_print(out, "%s\n", shown);
            free(shown);
        }
    } else if (json_object_is_type(value, json_type_object)) {
        json_object_object_foreach (value, name, part) {
            char *shown = text_printable(slice_of(name));
            buffer_print(out, "%s.%s: %s\n", key, shown, json_text(part));
            free(shown);
        }
    } else {
        bool is_text = json_object_is_type(value, json_type_string);
        char *shown =
            text_printable(slice_of(is_text ? json_object_get_string(value) : json_text(value)));
        if (*shown)
            buffer_print(out, "%s: %s\n", key, shown);
        free(shown);
    }
}

void console_describe(const Json *result, Buffer *out) {
    size_t before = out->count;
    json_object_object_foreach (result, key, value)
        if (strcmp(key, "ok") != 0)
            describe_value(key, value, out);
    if (out->count == before)
        buffer_print(out, "ok\n");
}

static void offer(const char *word, Slice start, Strings *words) {
    if (*word && strncasecmp(word, start.bytes, start.size) == 0)
        VEC_PUSH(words, string_copy(word));
}

static char *common_ending(const Strings *words, size_t typed) {
    if (!words->count)
        return string_copy("");
    const char *first = words->items[0];
    size_t shared = strlen(first);
    VEC_EACH (word, words)
        while (strncasecmp(first, *word, shared) != 0)
            shared--;
    return string_format("%.*s%s", (int)(shared - typed), first + typed,
                         words->count == 1 ? " " : "");
}

char *console_complete(const Content *content, Slice line, Strings *words) {
    Slice last = {line.bytes + line.size, 0};
    while (last.size < line.size && !isspace((unsigned char)last.bytes[-1]))
        last = (Slice){last.bytes - 1, last.size + 1};
    Slice before = text_trim((Slice){line.bytes, line.size - last.size});
    VERB_EACH (verb, verb_lists)
        if (!before.size)
            offer(verb->name, last, words);
    const Verb *verb = before.size ? verb_take(verb_lists, &before) : NULL;
    for (uint32_t i = 0; verb && i < verb->arguments->count; i++) {
        const Field *field = &verb->arguments->fields[i];
        if (before.size) {
            for (int count = field->type == FIELD_INT3 ? AXIS_COUNT : 1; count; count--)
                text_take_word(&before);
            continue;
        }
        if (field->type == FIELD_NAME)
            VEC_EACH (text, &content->names[field->kind].texts)
                offer(*text, last, words);
        for (const char *const *choice = field->choices; choice && *choice; choice++)
            offer(*choice, last, words);
        break;
    }
    return common_ending(words, last.size);
}
