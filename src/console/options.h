// console/options.h: the command line of both programs.
#pragma once
#include "base/geometry.h"
#include "base/text.h"

enum { EXIT_BAD_INPUT = 1, EXIT_USAGE = 2 };

typedef enum {
    OPTION_WORLD,
    OPTION_MAP,
    OPTION_LEVEL,
    OPTION_STACK,
    OPTION_ICONS,
    OPTION_SEED,
    OPTION_PACK,
    OPTION_ROUNDS,
    OPTION_MINUTES,
    OPTION_EVENTS,
    OPTION_TRAITOR,
    OPTION_RESPAWN,
    OPTION_JSON,
    OPTION_RECORD,
    OPTION_VERIFY,
    OPTION_OUTPUT,
    OPTION_AT,
    OPTION_LOOK,
    OPTION_TOP,
    OPTION_RANGE,
    OPTION_SIZE,
    OPTION_NAME,
    OPTION_KEY,
    OPTION_FRAMES,
    OPTION_LISTEN,
    OPTION_MAX_PLAYERS,
    OPTION_CONFIG,
    OPTION_ADMIN,
    OPTION_DATABASE,
    OPTION_RUN,
    OPTION_ADVERTISE,
    OPTION_COPY_TO,
    OPTION_RESTORE,
    OPTION_BOTS,
    OPTION_SECONDS,
    OPTION_CONSOLE,
    OPTION_GRAPH,
    OPTION_SCRIPT,
    OPTION_HELP,
    OPTION_VERSION,
    OPTION_COUNT
} OptionName;

typedef uint64_t OptionSet;
#define WITH(name) ((OptionSet)1 << OPTION_##name)
#define WITH_DMM (WITH(LEVEL) | WITH(STACK) | WITH(ICONS))
#define WITH_SHIFT (WITH(ROUNDS) | WITH(MINUTES) | WITH(EVENTS) | WITH(TRAITOR) | WITH(RESPAWN))
#define WITH_START (WITH(WORLD) | WITH(MAP) | WITH_DMM | WITH(SEED) | WITH(PACK) | WITH_SHIFT)

typedef struct {
    OptionSet given;
    Strings operands, packs, runs;
    const char *world, *map, *icons, *record, *output, *name, *key, *listen, *graph, *script;
    const char *config, *database, *advertise, *copy_to, *restore;
    int64_t level, seed, range, frames, max_players, bots, seconds;
    Vec3 at;
    double yaw, pitch, minutes;
    bool events, traitor, respawn; // each counts only if it is given
    // No words say these two. A world that is played or served has events unless told otherwise,
    // and a menu may want a new round in place of the saved one.
    bool live, afresh;
    int width, height;
} Options;

// What a command takes.
typedef struct {
    const char *name, *synopsis, *summary;
    OptionSet allowed, required;
    size_t least_operands, most_operands;
} Usage;

// `arguments[0]` is the command's name. Failing is wrong usage. Free the options either way.
bool options_parse(const Usage *usage, int count, char **arguments, Options *options, Error *error);
void options_free(Options *options);
// If --help or --version was given, prints it and returns true.
bool options_answer(const Usage *usage, const Options *options);
