// Lists the verbs, finds them by name, and explains them.
#include "console/verbs.h"

#include "console/scripts.h"
#include "rules/items/items.h"

enum { LIVE_TICK_LIMIT = 600 * TICKS_PER_SECOND };

DEFINE_FIELDS(WhoArgument, who_argument, WHO_FIELDS, .entity = 0);
DEFINE_FIELDS(CellArgument, cell_argument, CELL_ARGUMENT_FIELDS, .cell = {{0, 0, 0}});
DEFINE_FIELDS(TextArgument, text_argument, TEXT_ARGUMENT_FIELDS, .text = {"", 0});
DEFINE_MARKER(no_arguments);

bool verb_check_wait(const Console *console, int32_t ticks, Error *error) {
    return !console->live || ticks <= LIVE_TICK_LIMIT ||
           error_set(error, "while a game is running, time moves by at most %d ticks at once",
                     LIVE_TICK_LIMIT);
}

void verb_add_cell(const Sim *sim, EntityRef entity, Json *result) {
    json_object_object_add(result, "cell", json_int3(vec3_cell(items_position(sim, entity))));
}

static void describe_verb(const Verb *verb, Buffer *out) {
    size_t start = out->count;
    buffer_print(out, "%s %-*s %s\n", verb->name, 33 - (int)strlen(verb->name), verb->usage,
                 verb->summary);
    char *joint = memchr(out->items + start, '_', strlen(verb->name));
    if (joint)
        *joint = ' ';
}

static bool describe_topic(const Console *console, Slice topic, Buffer *out, Error *error) {
    Slice words = topic;
    const Verb *verb = verb_take(console_verbs(console), &words);
    verb = verb && !words.size ? verb : verb_require(console_verbs(console), topic, error);
    if (verb)
        describe_verb(verb, out);
    ComponentId component = 0;
    if (!schema_require(&console->sim->content->schema, topic, &component, &(Error){0}))
        return verb != NULL;
    const FieldTable *table = console->sim->content->schema.components[component];
    buffer_print(out, "The component %s has %u fields\n", table->name, table->count);
    for (uint32_t i = 0; i < table->count; i++)
        buffer_print(out, "  %-10s %s\n", table->fields[i].name, table->fields[i].doc);
    return true;
}

// By another of the same name and usage.
static bool is_replaced(const Console *console, const Verb *verb) {
    const Verb *used = verb_take(console_verbs(console), (Slice[]){slice_of(verb->name)});
    return used != verb && strcmp(used->usage, verb->usage) == 0;
}

static ANSWER(answer_help) {
    Slice topic = ((const TextArgument *)arguments)->text;
    Buffer text = {0};
    bool ok = !topic.size || describe_topic(console, topic, &text, error);
    VERB_EACH (verb, console_verbs(console))
        if (!topic.size && console_may_use(console, verb) && !is_replaced(console, verb))
            describe_verb(verb, &text);
    if (!topic.size)
        scripts_describe_verbs(console->sim, console->admin, &text);
    json_object_object_add(result, "help", json_slice(buffer_slice(&text)));
    VEC_FREE(&text);
    return ok;
}

static const Verb help_verbs[] = {
    {"help", "[VERB or COMPONENT]", "List the verbs, or explain one thing", &text_argument_fields,
     .optional = 1, .for_players = true, .outside_world = true, .answer = answer_help},
    {0},
};

#define LIST_ADDRESS(name) name##_verbs,
const Verb *const verb_lists[] = {help_verbs, VERB_LISTS(LIST_ADDRESS) NULL};

// A later list's takes the place of an earlier one's.
static const Verb *find_verb(const Verb *const *lists, Slice first, Slice second) {
    const Verb *found = NULL;
    VERB_EACH (verb, lists) {
        const char *rest = verb->name + MIN(first.size, strlen(verb->name));
        if (strncasecmp(verb->name, first.bytes, first.size) == 0 &&
            rest == verb->name + first.size &&
            (second.size ? *rest == '_' && text_is(second, rest + 1) : !*rest))
            found = verb;
    }
    return found;
}

const Verb *verb_take(const Verb *const *lists, Slice *words) {
    Slice first = text_take_word(words), rest = *words;
    const Verb *verb = find_verb(lists, first, text_take_word(&rest));
    if (verb)
        *words = rest;
    return verb ? verb : find_verb(lists, first, (Slice){0});
}

const Verb *verb_require(const Verb *const *lists, Slice name, Error *error) {
    VERB_EACH (verb, lists)
        if (text_is(name, verb->name))
            return verb;
    Guess guess = {.typed = name};
    VERB_EACH (verb, lists)
        guess_offer(&guess, verb->name);
    guess_report(&guess, "verb", error);
    return NULL;
}
