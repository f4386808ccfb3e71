// import/tables.h: what the type paths of a .dmm and its access, and the colours of a PNG layer,
// stand for.
#pragma once
#include "content/content.h"

// How an object is joined to others.
typedef enum {
    ROLE_NONE,
    ROLE_THIN_DOOR, // stands on the edge that its dir points to
    ROLE_SHUTTER,   // is worked by the buttons with its id
    ROLE_BUTTON,
    ROLE_LAMP, // is worked by the switches of its area
    ROLE_SWITCH,
    ROLE_PAIR,     // joins the airlock on its tile to the one it faces, or to those with its id
    ROLE_SEAL,     // holds air back in its doorway
    ROLE_FIRELOCK, // the same, but only as part of a row from wall to wall
    ROLE_BELT,     // is worked by the levers with its id
    ROLE_LEVER,
    ROLE_STORAGE, // is charged from the terminal that points at it
    ROLE_TERMINAL,
    ROLE_VALVE,     // its inlet and outlet are one run of pipe
    ROLE_VENT,      // is off behind a shutter that is open to space
    ROLE_SIPHON,    // is off unless it stands on a turf that stores gas
    ROLE_CONNECTOR, // joins the portable on its tile to its pipe
    ROLE_PORTABLE,
    ROLE_DECAL,   // lies on the floor, over those before it
    ROLE_RAILING, // stands on the edge that its dir points to
    ROLE_DESK,    // stands on the furniture of its tile
    ROLE_LADDER,
    ROLE_STAIRS, // rise towards their dir, from the tile behind
} Role;

// What an object has on one side for its conduit. A pipe has only its own.
typedef enum { OPENING_NONE, OPENING_OWN, OPENING_OUTLET, OPENING_SIDE, OPENING_COUNT } Opening;

enum { KPA_LIMIT = 1000000, MOLE_LIMIT = 250000 };

#define PATH_RULE_FIELDS(X, S)                                                                \
    X(S, NAME, entity, "The archetype that it places", .kind = KIND_ARCHETYPE)                \
    X(S, NAME, floor, "The block underfoot", .kind = KIND_BLOCK)                              \
    X(S, NAME, wall, "The block that fills the tile", .kind = KIND_BLOCK)                     \
    X(S, NAME, pane, "What a pane on one edge is made of", .kind = KIND_BLOCK)                \
    X(S, NAME, tiles, "The sprite on the floor", .kind = KIND_SPRITE)                         \
    X(S, NAME, paint, "The sprite on the walls", .kind = KIND_SPRITE)                         \
    X(S, TEXT, name, "What an area or an object is called", PLAIN)                            \
    X(S, NAMES, all, "Access of which a card needs all", .kind = KIND_ACCESS)                 \
    X(S, NAMES, any, "Access of which a card needs one", .kind = KIND_ACCESS)                 \
    X(S, NAME, state, "A state that its machine starts in", .kind = KIND_STATE)               \
    X(S, CHOICE, role, "How it is joined to others", .choices = role_names)                   \
    X(S, INT, dir, "Its dir where the map gives none", RANGE(0, 10))                          \
    X(S, INT, amount, "How many it is where the map does not say", RANGE(0, 1000))            \
    X(S, BOOL, generic, "Its tiles give way to its area's, or it is only a stand-in", PLAIN)  \
    X(S, BOOL, outdoors, "It needs no ceiling where it is open to space", PLAIN)              \
    X(S, BOOL, arrivals, "New players appear here before anywhere else", PLAIN)               \
    X(S, NAME, job, "It is a post, where one with this job starts", .kind = KIND_JOB)         \
    X(S, NAME, shuttle, "It is a dock, for a cabin with this map", .kind = KIND_MAP)          \
    X(S, INT, rank, "The dock with the lowest gets the shuttle", RANGE(0, 1000))              \
    X(S, NAME, with, "A second archetype for the same wall", .kind = KIND_ARCHETYPE)          \
    X(S, NAME, unfed, "What it is where it could not work", .kind = KIND_ARCHETYPE)           \
    X(S, NAME, conduit, "What it is a piece of, or is joined to", .kind = KIND_CONDUIT)       \
    X(S, CHOICE, front, "What it has towards its dir", .choices = opening_names)              \
    X(S, CHOICE, right, "What it has on its right", .choices = opening_names)                 \
    X(S, CHOICE, back, "What it has behind it", .choices = opening_names)                     \
    X(S, CHOICE, left, "What it has on its left", .choices = opening_names)                   \
    X(S, BOOL, flipped, "Right and left change places, or a belt runs backwards", PLAIN)      \
    X(S, BOOL, drawn, "In maps that do so, an icon_state such as 1-4 names its sides", PLAIN) \
    X(S, COUNTS, layers, "It joins only what shares one of these, if it has any", PLAIN)      \
    X(S, INT, color, "Unless 0, it joins nothing that has another", RANGE(0, 1000))           \
    X(S, BOOL, bare, "The floor under it has no tiles, so that it shows", PLAIN)              \
    X(S, REAL, kpa, "The pressure at which its blower stops", RANGE(0, KPA_LIMIT))            \
    X(S, NAMES, only, "The gases that its blower moves", .kind = KIND_GAS)                    \
    X(S, NAME, sprite, "Its picture, in place of its archetype's", .kind = KIND_SPRITE)       \
    X(S, INT3, tint, "Unless black, multiplies its colours", RANGE(0, 255))                   \
    X(S, BOOL, up, "Its conduit joins one on the deck above", PLAIN)                          \
    X(S, BOOL, down, "Its conduit joins one on the deck below", PLAIN)                        \
    X(S, BOOL, opening, "It is a hole where there is a room below", PLAIN)                    \
    X(S, BOOL, airless, "It has no gas but its moles", PLAIN)                                 \
    X(S, AMOUNTS, moles, "The gas over a turf or in a tank", .kind = KIND_GAS, RANGE(0, MOLE_LIMIT))
DECLARE_FIELDS(PathRule, path_rule, PATH_RULE_FIELDS);

#define COLOR_RULE_FIELDS(X, S)                                                \
    X(S, NAME, entity, "The archetype that it places", .kind = KIND_ARCHETYPE) \
    X(S, REAL, yaw, "The way that entity faces", RANGE(-360, 360))             \
    X(S, NAME, block, "The block in its cell", .kind = KIND_BLOCK)             \
    X(S, NAME, tiles, "The sprite on top of that block", .kind = KIND_SPRITE)
DECLARE_FIELDS(ColorRule, color_rule, COLOR_RULE_FIELDS);

typedef struct {
    enum { PATH_UNLISTED, PATH_UNMAPPED, PATH_MAPPED } state;
    bool has_variants; // some rules are for this path with a certain edit
    PathRule rule;
} PathListing;

// Changes the rule of whatever has a certain run of segments in its path, a certain area, or a
// certain edit.
typedef struct {
    enum { TRAIT_ALWAYS, TRAIT_SEGMENTS, TRAIT_AREA, TRAIT_EDIT, TRAIT_NUMBER } kind;
    Slice word, value; // the segments or the variable, and what that must equal
    char *key;         // which those two borrow from
    FieldMask mask;
    PathRule changes;
    NameId gas; // what a number is moles of; without one it is the kpa
} Trait;

typedef struct {
    Strings paths; // it is for what lies under any of these
    VEC(Trait) traits;
} TraitGroup;

typedef struct {
    VEC(TraitGroup) trait_groups;
    VEC(NameId) spare_conduits; // for a network whose own lane is taken
    Names paths;
    VEC(PathListing) listings; // by the numbers of the paths
    Table color_numbers;       // an index of `colors`, plus one
    VEC(ColorRule) colors;
    Names icon_paths;
    VEC(Strings) icons; // by their numbers: each "SHEET STATE...", of which the first found is worn
    Names accesses;     // as maps write them
    Table access_names; // ours, by the numbers of those
} ImportTables;

// These add to tables that start as all zeros; later rules replace earlier ones. Errors name the
// file.
bool tables_add_packs(ImportTables *tables, const Content *content, Error *error);
bool tables_add(ImportTables *tables, const Content *content, const char *file, Slice text,
                Error *error);
void tables_free(ImportTables *tables);

typedef struct {
    const PathRule *rule; // NULL when nothing maps the path
    size_t prefix;        // how many of its letters the rule is for
    bool may_vary;        // whether a name or an icon_state could change the answer
} PathMatch;

// Finds the longest listed run of whole segments. The two edits may be empty.
PathMatch tables_match(const ImportTables *tables, Slice path, Slice name, Slice icon_state);
// The icons of the longest listed run of whole segments, or NULL.
const Strings *tables_icons(const ImportTables *tables, Slice path);
// 0 for a number or name that is not listed.
NameId tables_access(const ImportTables *tables, Slice written);
// NULL for a colour that is not listed.
const ColorRule *tables_color(const ImportTables *tables, Pixel pixel);
