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

// In hand_verbs.c.
#define WHO_FIELDS(X, S) X(S, ENTITY, entity, "Which", PLAIN)
DECLARE_FIELDS(WhoArgument, who_argument, WHO_FIELDS);
extern const FieldTable deed_argument_fields, facing_argument_fields, piece_argument_fields;
ANSWER(answer_swing);
ANSWER(answer_kick);
ANSWER(answer_build);
ANSWER(answer_items);
ANSWER(answer_use);
ANSWER(answer_offers);
ANSWER(answer_do);
ANSWER(answer_hold);
ANSWER(answer_drop);
ANSWER(answer_face);
ANSWER(answer_inventory);

// In station_verbs.c.
extern const FieldTable fluid_argument_fields;
ANSWER(answer_air);
ANSWER(answer_air_total);
ANSWER(answer_fluid);
ANSWER(answer_fluid_total);
ANSWER(answer_scan);

// In land_verbs.c.
extern const FieldTable hour_argument_fields, column_argument_fields, reset_argument_fields;
ANSWER(answer_time);
ANSWER(answer_land);
ANSWER(answer_land_reset);
ANSWER(answer_jump);
ANSWER(answer_fly);

#define COMMAND(label) .arguments = &label##_fields, .command = &label##_command
extern const FieldTable no_arguments_fields;

// Each list ends with one that has no name. A name of two words is joined by `_`, which a space may
// stand for.
extern const Verb health_verbs[], arms_verbs[], research_verbs[], shift_verbs[], plot_verbs[],
    service_verbs[], voice_verbs[], vehicle_verbs[], story_verbs[], mission_verbs[],
    learning_verbs[];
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
