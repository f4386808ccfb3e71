#include "editor/graph_clauses.h"

#include "base/json_edit.h"

#include <stdio.h>

#define NOT_WIDTH 32.0F
#define NUMBER_WIDTH 58.0F

// The words that an `if` or a `do` may hold, and the kind of operand that each takes.
typedef struct {
    const char *const *words;
    const int *kinds;
    uint32_t count;
    bool negatable;
} Vocabulary;

// "!has money 100" in its parts.
typedef struct {
    bool negated;
    Text verb, name, number;
} Clause;

void graph_offer_fields(Form *form, bool flags) {
    const Schema *schema = &form_content(form)->schema;
    for (ComponentId id = 0; id < schema->component_count; id++) {
        const FieldTable *table = schema->components[id];
        for (uint32_t i = 0; i < table->count; i++) {
            char name[sizeof(Text)];
            snprintf(name, sizeof name, "%s.%s", table->name, table->fields[i].name);
            if (flags ? table->fields[i].type == FIELD_BOOL : !table->fields[i].secret)
                form_offer(form, name, "field", 0);
        }
    }
}

static Text text_of(Slice slice) {
    Text text;
    snprintf(text.bytes, sizeof text.bytes, "%.*s", SLICE_PRINT(slice));
    return text;
}

static Clause clause_read(const char *words) {
    Slice rest = text_trim(slice_of(words));
    Clause clause = {.negated = rest.size && rest.bytes[0] == '!'};
    rest = (Slice){rest.bytes + clause.negated, rest.size - clause.negated};
    clause.verb = text_of(text_take_word(&rest));
    clause.name = text_of(text_take_word(&rest));
    clause.number = text_of(text_trim(rest));
    return clause;
}

static Json *clause_write(const Clause *clause) {
    char *words = string_format("%s%s %s %s", clause->negated ? "!" : "", clause->verb.bytes,
                                clause->name.bytes, clause->number.bytes);
    Json *json = json_slice(text_trim(slice_of(words)));
    free(words);
    return json;
}

// 0 if it takes none.
static NameKind operand_kind(const Vocabulary *vocabulary, const Clause *clause) {
    for (uint32_t i = 0; i < vocabulary->count; i++)
        if (text_is(slice_of(clause->verb.bytes), vocabulary->words[i]))
            return (NameKind)vocabulary->kinds[i];
    return 0;
}

static bool operand_row(Form *form, NameKind kind, Clause *clause) {
    Rect row = form_continued(form);
    const char *typed = NULL, *name = clause->name.bytes, *number = clause->number.bytes;
    // Only what is counted has a use for a number.
    if (kind == KIND_TALLY || kind == KIND_ARCHETYPE || *number)
        typed = form_entry(form, cut_right(&row, NUMBER_WIDTH, FORM_GAP), "number",
                           (SmallLook){*number ? number : "1", "How many", .dim = !*number});
    int64_t value = 0;
    Error error;
    bool numbered =
        typed && text_to_integer(text_trim(slice_of(typed)), -INT32_MAX, INT32_MAX, &value, &error);
    if (numbered)
        clause->number = text_of(text_trim(slice_of(typed)));
    else if (typed)
        form_refuse(form, error.message);
    const char *picked = form_picker(
        form, row, "name", (SmallLook){*name ? name : "(which?)", .left = true, .dim = !*name});
    if (form_opens(form, form_content(form)->names[kind].noun, false))
        form_offer_names(form, kind);
    if (picked)
        clause->name = text_of(slice_of(picked));
    return numbered || picked;
}

// Returns whether it was changed.
static bool clause_rows(Form *form, Rect rect, const Vocabulary *vocabulary, Clause *clause,
                        bool *dropped) {
    Rect cross = cut_right(&rect, FORM_ROW, 0);
    bool turned = vocabulary->negatable &&
                  form_button(form, cut_left(&rect, NOT_WIDTH, FORM_GAP),
                              (SmallLook){"not", "Whether it must not hold", .lit = clause->negated,
                                          .dim = !clause->negated});
    clause->negated ^= turned;
    form_button(form, rect, (SmallLook){clause->verb.bytes, .left = true});
    *dropped = form_button(form, cross, (SmallLook){"×", "Take it off the list", .bare = true});
    NameKind kind = operand_kind(vocabulary, clause);
    return (kind && operand_row(form, kind, clause)) || turned;
}

// Its last control is the picker that adds one.
static bool clauses(Form *form, Json *owner, const char *key, const char *help,
                    const Vocabulary *vocabulary) {
    FormScope outer = form_enter(form, key);
    Json *list = json_member(owner, key), *changed = NULL;
    Rect rect = form_labelled(form, key, help, list);
    for (size_t i = 0; i < json_count(list); i++) {
        char name[24];
        snprintf(name, sizeof name, "%zu", i);
        FormScope listed = form_enter(form, name);
        Clause clause = clause_read(json_words(json_item(list, i)));
        bool dropped = false, edited = clause_rows(form, rect, vocabulary, &clause, &dropped);
        form_leave(form, listed);
        rect = form_continued(form);
        if (changed || (!edited && !dropped))
            continue;
        changed = json_as_list(list);
        if (dropped)
            json_object_array_del_idx(changed, i, 1);
        else
            json_object_array_put_idx(changed, i, clause_write(&clause));
    }
    const char *picked = form_picker(form, rect, "", (SmallLook){"+ add", .dim = true});
    if (picked && !changed) {
        changed = json_as_list(list);
        json_object_array_add(changed, json_object_new_string(picked));
    }
    if (changed)
        json_set(owner, key, json_count(changed) ? json_object_get(changed) : NULL);
    json_object_put(changed);
    form_leave(form, outer);
    return changed;
}

static void offer_words(Form *form, const Vocabulary *vocabulary, const char *otherwise) {
    const Names *names = form_content(form)->names;
    for (uint32_t i = 0; i < vocabulary->count; i++)
        form_offer(form, vocabulary->words[i],
                   vocabulary->kinds[i] ? names[vocabulary->kinds[i]].noun : otherwise, 0);
}

static Vocabulary conditions_of(const Form *form) {
    const Schema *schema = &form_content(form)->schema;
    return (Vocabulary){schema->conditions, schema->condition_kinds, schema->condition_count, true};
}

bool graph_conditions(Form *form, Json *owner) {
    Vocabulary conditions = conditions_of(form);
    return clauses(form, owner, "if", "Conditions that must all hold", &conditions);
}

void graph_offer_conditions(Form *form) {
    Vocabulary conditions = conditions_of(form);
    offer_words(form, &conditions, "condition");
    graph_offer_fields(form, true);
}

bool graph_deeds(Form *form, Json *owner, const FieldTable *const *tables, const char *label) {
    const Schema *schema = &form_content(form)->schema;
    Vocabulary actions = {schema->actions, schema->action_kinds, schema->action_count, false};
    bool changed = clauses(form, owner, "do", "Actions that it runs", &actions);
    if (form_opens(form, "Action", false))
        offer_words(form, &actions, NULL);
    changed |= form_given_fields(form, tables, owner, label);
    Json *set = json_object_to_edit(owner, "set");
    bool edited = form_patch(form, set);
    json_finish_edit(owner, "set", set, edited);
    return changed || edited;
}
