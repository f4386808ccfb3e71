#include "console/options.h"

#include "base/workers.h"
#include "rules/shift/rounds.h"

#include <getopt.h>
#include <stdio.h>

static const struct {
    const char *name, *value, *summary;
} known[OPTION_COUNT] = {
    [OPTION_WORLD] = {"world", "NAME",
                      "Where a new save starts: station (the default), planet, sea or void"},
    [OPTION_MAP] = {"map", "FILE", "Start from a .pmap, a .dmm, a .vox, a Tiled map or PNG layers"},
    [OPTION_LEVEL] = {"level", "N", "Which level of a .dmm, from 1"},
    [OPTION_STACK] = {"stack", NULL, "Make the levels of a .dmm the decks of one map"},
    [OPTION_ICONS] = {"icons", "DIR", "Dress a .dmm in the .dmi sheets under this folder"},
    [OPTION_SEED] = {"seed", "N", "Where random numbers start"},
    [OPTION_PACK] = {"pack", "DIR", "Load another pack; may be repeated"},
    [OPTION_ROUNDS] = {"rounds", NULL, "Play rounds, each on a fresh station, from a lobby"},
    [OPTION_MINUTES] = {"minutes", "N", "Of a round, until its evacuation; 30 by default, 0 never"},
    [OPTION_EVENTS] = {"events", "on|off",
                       "Meteors and such; on where a world is played or served"},
    [OPTION_TRAITOR] = {"traitor", "on|off", "A secret traitor in the crew; off by default"},
    [OPTION_RESPAWN] = {"respawn", "on|off", "Let the dead join a round again; off by default"},
    [OPTION_JSON] = {"json", NULL, "Print results as JSON"},
    [OPTION_RECORD] = {"record", "FILE", "Record everything for perigee replay"},
    [OPTION_VERIFY] = {"verify", NULL, "Rerun with no window and compare hashes"},
    [OPTION_OUTPUT] = {"output", "FILE", "The file to write; -o for short"},
    [OPTION_AT] = {"at", "X,Y,Z", "Where the eye is"},
    [OPTION_LOOK] = {"look", "YAW,PITCH", "Degrees: yaw 0 is north, 90 east; pitch up"},
    [OPTION_TOP] = {"top", NULL, "Look straight down, with the ceiling off"},
    [OPTION_RANGE] = {"range", "N", "How many blocks it sees; 128 by default"},
    [OPTION_SIZE] = {"size", "WxH", "Pixels; by default 1280x720, or what suits the screen"},
    [OPTION_NAME] = {"name", "NAME", "What other players call you"},
    [OPTION_KEY] = {"key", "FILE", "Use this key, making it if it is missing"},
    [OPTION_FRAMES] = {"frames", "N", "Print \"drawn\" and quit after N frames"},
    [OPTION_LISTEN] = {"listen", "ADDR:PORT", "Where players connect; 127.0.0.1:26713 by default"},
    [OPTION_MAX_PLAYERS] = {"max-players", "N", "How many may play at once; 500 by default"},
    [OPTION_CONFIG] = {"config", "FILE", "The server's settings; SAVE.json by default"},
    [OPTION_ADMIN] = {"admin", NULL, "Give verbs to the server that is running this save"},
    [OPTION_DATABASE] = {"database", "URL", "Keep the save in this PostgreSQL database"},
    [OPTION_RUN] = {"run", "WORLD", "Run only this world of a shared save; may be repeated"},
    [OPTION_ADVERTISE] = {"advertise", "HOST:PORT",
                          "Where other servers send players to reach this one"},
    [OPTION_COPY_TO] = {"copy-to", "SAVE|URL", "Copy the save to a new file or database, and stop"},
    [OPTION_RESTORE] = {"restore", "BACKUP", "Put this backup in the save's place, and stop"},
    [OPTION_BOTS] = {"count", "N", "How many bots; 10 by default"},
    [OPTION_SECONDS] = {"seconds", "S", "How long they play; 60 by default"},
    [OPTION_CONSOLE] = {"console", NULL, "Seek and ask from a terminal, with no window"},
    [OPTION_GRAPH] = {"graph", "NAME", "Print that state machine for Graphviz"},
    [OPTION_SCRIPT] = {"script", "FILE", "Do these operations to the map, with no window"},
    [OPTION_HELP] = {"help", NULL, "Print this"},
    [OPTION_VERSION] = {"version", NULL, "Print the version"},
};

// getopt_long returns this plus the option, which no short option can be mistaken for.
enum { FIRST_CODE = 256 };

static bool read_numbers(const char *text, const char *separators, double *numbers, int count,
                         double limit, Error *error) {
    for (int i = 0; i < count; i++) {
        Slice part = {text, strcspn(text, separators)};
        if (!part.bytes[part.size] != (i == count - 1))
            return error_set(error, "expected %d numbers", count);
        if (!text_to_real(text_trim(part), &numbers[i], error))
            return false;
        if (fabs(numbers[i]) > limit)
            return error_set(error, "%g is past the limit of %.0f", numbers[i], limit);
        text += part.size + 1;
    }
    return true;
}

static bool read_switch(const char *text, bool *on, Error *error) {
    *on = text_is(slice_of(text), "on");
    return *on || text_is(slice_of(text), "off") || error_set(error, "expected on or off");
}

static bool read_option(OptionName name, const char *value, Options *options, Error *error) {
    const char **texts[OPTION_COUNT] = {
        [OPTION_WORLD] = &options->world,         [OPTION_MAP] = &options->map,
        [OPTION_RECORD] = &options->record,       [OPTION_OUTPUT] = &options->output,
        [OPTION_NAME] = &options->name,           [OPTION_KEY] = &options->key,
        [OPTION_LISTEN] = &options->listen,       [OPTION_GRAPH] = &options->graph,
        [OPTION_ICONS] = &options->icons,         [OPTION_SCRIPT] = &options->script,
        [OPTION_CONFIG] = &options->config,       [OPTION_DATABASE] = &options->database,
        [OPTION_ADVERTISE] = &options->advertise, [OPTION_COPY_TO] = &options->copy_to,
        [OPTION_RESTORE] = &options->restore,
    };
    double pair[2] = {0};
    switch (name) {
    case OPTION_PACK:
        VEC_PUSH(&options->packs, string_copy(value));
        return true;
    case OPTION_RUN:
        VEC_PUSH(&options->runs, string_copy(value));
        return true;
    case OPTION_BOTS:
        return text_to_integer(slice_of(value), 1, 2000, &options->bots, error);
    case OPTION_SECONDS:
        return text_to_integer(slice_of(value), 1, 1000000, &options->seconds, error);
    case OPTION_LEVEL:
        return text_to_integer(slice_of(value), 1, INT32_MAX, &options->level, error);
    case OPTION_SEED:
        return text_to_integer(slice_of(value), INT64_MIN, INT64_MAX, &options->seed, error);
    case OPTION_MINUTES:
        return text_to_real(slice_of(value), &options->minutes, error) &&
               ((options->minutes >= 0 && options->minutes <= MINUTES_LIMIT) ||
                error_set(error, "it runs from 0 to %d", MINUTES_LIMIT));
    case OPTION_EVENTS:
        return read_switch(value, &options->events, error);
    case OPTION_TRAITOR:
        return read_switch(value, &options->traitor, error);
    case OPTION_RESPAWN:
        return read_switch(value, &options->respawn, error);
    case OPTION_RANGE:
        return text_to_integer(slice_of(value), 16, 1024, &options->range, error);
    case OPTION_FRAMES:
        return text_to_integer(slice_of(value), 1, INT32_MAX, &options->frames, error);
    case OPTION_MAX_PLAYERS:
        return text_to_integer(slice_of(value), 1, 10000, &options->max_players, error);
    case OPTION_AT:
        return read_numbers(value, ",", options->at.on, AXIS_COUNT, COORDINATE_LIMIT, error);
    case OPTION_LOOK:
        if (!read_numbers(value, ",", pair, 2, 3600, error))
            return false;
        options->yaw = pair[0];
        options->pitch = pair[1];
        return fabs(pair[1]) <= 90 || error_set(error, "pitch runs from -90 to 90");
    case OPTION_SIZE:
        if (!read_numbers(value, "xX,", pair, 2, 8000, error))
            return false;
        options->width = (int)pair[0];
        options->height = (int)pair[1];
        return MIN(options->width, options->height) >= 16 || error_set(error, "the least is 16x16");
    default:
        if (texts[name])
            *texts[name] = value;
        return true;
    }
}

static bool report_unknown(OptionSet allowed, const char *argument, Error *error) {
    argument += strspn(argument, "-");
    Guess guess = {.typed = {argument, strcspn(argument, "=")}};
    for (OptionName name = 0; name < OPTION_COUNT; name++)
        if (allowed >> name & 1)
            guess_offer(&guess, known[name].name);
    guess_report(&guess, "option", error);
    return false;
}

static bool check_complete(const Usage *usage, const Options *options, Error *error) {
    OptionSet missing = usage->required & ~options->given;
    if (missing)
        return error_set(error, "--%s is needed", known[__builtin_ctzll(missing)].name);
    if (options->operands.count < usage->least_operands)
        return error_set(error, "too few arguments");
    // It may hold a password.
    if (options->operands.count > usage->most_operands &&
        strstr(options->operands.items[usage->most_operands], "://"))
        return error_set(error, "a URL is one argument too many");
    if (options->operands.count > usage->most_operands)
        return error_set(error, "\"%s\" is one argument too many",
                         options->operands.items[usage->most_operands]);
    if (options->given & WITH_DMM && usage->allowed & WITH(MAP) && !options->map)
        return error_set(error, "--%s goes with --map",
                         known[__builtin_ctzll(options->given & WITH_DMM)].name);
    OptionSet of_rounds = options->given & (WITH(MINUTES) | WITH(RESPAWN));
    if (of_rounds && !(options->given & WITH(ROUNDS)))
        return error_set(error, "--%s goes with --rounds", known[__builtin_ctzll(of_rounds)].name);
    if (options->given & WITH(LEVEL) && options->given & WITH(STACK))
        return error_set(error, "--stack takes every level, and so no --level");
    return workers_check_setting(error);
}

bool options_parse(const Usage *usage, int count, char **arguments, Options *options,
                   Error *error) {
    *options =
        (Options){.max_players = 500, .bots = 10, .seconds = 60, .width = 1280, .height = 720};
    OptionSet allowed = usage->allowed | WITH(HELP) | WITH(VERSION);
    struct option table[OPTION_COUNT + 1] = {0}, *entry = table;
    for (OptionName name = 0; name < OPTION_COUNT; name++)
        if (allowed >> name & 1)
            *entry++ = (struct option){known[name].name,
                                       known[name].value ? required_argument : no_argument, NULL,
                                       FIRST_CODE + (int)name};
    opterr = 0;
    optind = 0; // starts afresh
    const char *shorts = allowed & WITH(OUTPUT) ? ":ho:" : ":h";
    for (int code; (code = getopt_long(count, arguments, shorts, table, NULL)) != -1;) {
        if (code == ':')
            return error_set(error, "%s needs a value", arguments[optind - 1]);
        if (code == '?')
            return report_unknown(allowed,
                                  optopt && optopt < FIRST_CODE ? (char[]){(char)optopt, 0}
                                                                : arguments[optind - 1],
                                  error);
        OptionName name = code == 'h'   ? OPTION_HELP
                          : code == 'o' ? OPTION_OUTPUT
                                        : (OptionName)(code - FIRST_CODE);
        options->given |= (OptionSet)1 << name;
        if (!read_option(name, optarg, options, error))
            return error_prefix(error, "--%s %s: ", known[name].name, known[name].value);
    }
    for (int i = optind; i < count; i++)
        VEC_PUSH(&options->operands, string_copy(arguments[i]));
    return options->given & (WITH(HELP) | WITH(VERSION)) || check_complete(usage, options, error);
}

void options_free(Options *options) {
    strings_free(&options->operands);
    strings_free(&options->packs);
    strings_free(&options->runs);
}

bool options_answer(const Usage *usage, const Options *options) {
    if (options->given & WITH(VERSION))
        puts("Perigee " PERIGEE_VERSION);
    if (!(options->given & WITH(HELP)))
        return options->given & WITH(VERSION);
    printf("usage: %s\n%s\n\n", usage->synopsis, usage->summary);
    for (OptionName name = 0; name < OPTION_COUNT; name++)
        if (usage->allowed >> name & 1)
            printf("  --%s %-*s %s\n", known[name].name, 18 - (int)strlen(known[name].name),
                   known[name].value ? known[name].value : "", known[name].summary);
    return true;
}
