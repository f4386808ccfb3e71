// console/verbs.h: the table of verbs.
#pragma once
#include "console/console.h"

typedef struct Verb {
    const char *name, *usage, *summary;
    // Its words fill these fields in order: three for a cell, and the rest of the line for text.
    const FieldTable *arguments;
    uint32_t optional; // how many fields at the end may be left out
    bool for_players, for_moderators;
    bool outside_world; // it is about time, light, files or the console, so scripts do not have it
    // If there is one, it is submitted with the arguments first.
    const CommandType *command;
    // `entity` is that command's result.
    bool (*answer)(Console *console, const void *arguments, EntityId entity, Json *result,
                   Error *error);
} Verb;

#define ARGUMENTS(Type, label, FIELDS, ...) \
    DECLARE_FIELDS(Type, label, FIELDS);    \
    DEFINE_FIELDS(Type, label, FIELDS, __VA_ARGS__)

// Every answer has the same parameters, and few need them all.
#define ANSWER(name)                                                                              \
    bool name(__attribute__((unused)) Console *console,                                           \
              __attribute__((unused)) const void *arguments, __attribute__((unused)) EntityId id, \
              __attribute__((unused)) Json *result, __attribute__((unused)) Error *error)

#define COMMAND(label) .arguments = &label##_fields, .command = &label##_command

// Arguments that many verbs have.
#define WHO_FIELDS(X, S) X(S, ENTITY, entity, "Which", PLAIN)
DECLARE_FIELDS(WhoArgument, who_argument, WHO_FIELDS);
#define CELL_ARGUMENT_FIELDS(X, S) X(S, INT3, cell, "Where", ANYWHERE)
DECLARE_FIELDS(CellArgument, cell_argument, CELL_ARGUMENT_FIELDS);
#define TEXT_ARGUMENT_FIELDS(X, S) X(S, SLICE, text, "What", PLAIN)
DECLARE_FIELDS(TextArgument, text_argument, TEXT_ARGUMENT_FIELDS);
extern const FieldTable no_arguments_fields;

// A server's own verbs of these names build on them.
ANSWER(answer_who);
ANSWER(answer_kick);
// Refuses a wait that would hold up a running game.
bool verb_check_wait(const Console *console, int32_t ticks, Error *error);
// Adds the cell that it is in, or that whatever carries it is in.
void verb_add_cell(const Sim *sim, EntityRef entity, Json *result);

// Each is a NAME_verbs in NAME_verbs.c, which ends with a verb that has no name. A name of two
// words is joined by `_`, which a space may stand for.
// clang-format off
#define VERB_LISTS(X)                                                                           \
    X(sim) X(station) X(land) X(world) X(hand) X(player) X(health) X(arms) X(research) X(shift) \
    X(plot) X(service) X(voice) X(vehicle) X(story) X(mission) X(learning)
// clang-format on
#define LIST_DECLARATION(name) extern const Verb name##_verbs[];
VERB_LISTS(LIST_DECLARATION)
extern const Verb *const verb_lists[];
// NOLINTBEGIN(bugprone-macro-parentheses): `verb` is a name being declared.
#define VERB_EACH(verb, lists)                             \
    for (const Verb *const *list = (lists); *list; list++) \
        for (const Verb *verb = *list; verb->name; verb++)
// NOLINTEND(bugprone-macro-parentheses)

static inline const Verb *const *console_verbs(const Console *console) {
    return console->verbs ? console->verbs : verb_lists;
}

static inline bool console_may_use(const Console *console, const Verb *verb) {
    return console->admin || verb->for_players || (console->moderator && verb->for_moderators);
}

const Verb *verb_require(const Verb *const *lists, Slice name, Error *error);
// The verb that a line starts with, whose words it takes; or NULL, having taken the first word.
const Verb *verb_take(const Verb *const *lists, Slice *words);
// `given` has a key for each argument.
bool verb_run(Console *console, const Verb *verb, const Json *given, Json *result, Error *error);
