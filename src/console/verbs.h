// console/verbs.h: the table of verbs, for this folder only.
#pragma once
#include "console/console.h"

typedef struct Verb {
    const char *name, *usage, *summary;
    // Its words fill these fields in order: three for a cell, and the rest of the line for text.
    const FieldTable *arguments;
    uint32_t optional; // how many fields at the end may be left out
    bool for_players;
    // If there is one, it is submitted with the arguments first.
    const CommandType *command;
    // `entity` is that command's result.
    bool (*answer)(Console *console, const void *arguments, EntityId entity, Json *result,
                   Error *error);
} Verb;

// Ends with one that has no name.
extern const Verb verbs[];

const Verb *verb_require(Slice name, Error *error);
