// rules/scanner/scanner.h: what a scanner tells about the conduits and the air in a cell.
#pragma once
#include "sim/commands.h"

#define SCANNER_FIELDS(X, S) \
    X(S, INT, reach, "Blocks within which it shows hidden conduits", RANGE(1, 16))
// It works while it is held.
DECLARE_COMPONENT(Scanner, scanner, SCANNER_FIELDS);

#define READING_FIELDS(X, S)                                                           \
    X(S, INT3, cell, "Where", ANYWHERE)                                                \
    X(S, NAME, conduit, "What it is about, or none for the air", .kind = KIND_CONDUIT) \
    X(S, TEXT, contents, "In words", PLAIN)                                            \
    X(S, BOOL, flows, "Whether it has a direction", PLAIN)                             \
    X(S, CHOICE, towards, "Which", .choices = face_names)
DECLARE_FIELDS(Reading, reading, READING_FIELDS);

typedef struct {
    size_t count;
    Reading items[1 + 2 * LANE_COUNT];
} Readings;

extern const Family scanner_family;

// The air in a cell, then the pieces in it, and then those in the block under it.
void scanner_read(Sim *sim, Int3 cell, Readings *readings);
