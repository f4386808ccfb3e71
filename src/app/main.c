// perigee: the game and its tools.
#include "app/subcommands.h"
#include "base/os.h"

#include <stdio.h>

#define WITH_WINDOW (WITH(SIZE) | WITH(NAME) | WITH(FRAMES))

typedef struct {
    Usage usage;
    bool (*run)(const Options *options, Error *error);
} Subcommand;

static const Subcommand subcommands[] = {
    {{"menu", "perigee menu [OPTIONS]", "Open the main menu. This is what perigee does by itself.",
      WITH_WINDOW | WITH(PACK) | WITH(KEY), 0, 0, 0},
     run_menu},
    {{"play", "perigee play [SAVE] [OPTIONS]", "Play alone.",
      WITH_START | WITH_WINDOW | WITH(RECORD), 0, 0, 1},
     run_play},
    {{"join", "perigee join HOST[:PORT] [OPTIONS]", "Play on a server.",
      WITH_WINDOW | WITH(PACK) | WITH(KEY), 0, 1, 1},
     run_join},
    {{"key", "perigee key [show | export FILE | import FILE | trust HOST[:PORT] FINGERPRINT]",
      "Show, export or import your key, or trust a server's.", WITH(KEY), 0, 0, 3},
     run_key},
    {{"edit", "perigee edit [MAP]... [OPTIONS]", "Edit a map, or packs.",
      WITH_WINDOW | WITH(PACK) | WITH_DMM | WITH(SCRIPT), 0, 0, SIZE_MAX},
     run_edit},
    {{"console", "perigee console [SAVE] [OPTIONS]",
      "Play with no window; time moves only on tick.", WITH_START | WITH(JSON) | WITH(RECORD), 0, 0,
      1},
     run_console},
    {{"shot", "perigee shot [SAVE] [OPTIONS] -o OUT.png", "Take a picture, with no display needed.",
      WITH_START | WITH(AT) | WITH(LOOK) | WITH(TOP) | WITH(RANGE) | WITH(SIZE) | WITH(OUTPUT),
      WITH(OUTPUT), 0, 1},
     run_shot},
    {{"replay", "perigee replay FILE [OPTIONS]", "Watch, search or verify a recording.",
      WITH(VERIFY) | WITH(CONSOLE) | WITH(JSON) | WITH(PACK) | WITH(SIZE) | WITH(FRAMES), 0, 1, 1},
     run_replay},
    {{"import", "perigee import FILE... -o OUT [OPTIONS]",
      "Convert a map to a .pmap, or art to a pack's folder.",
      WITH(OUTPUT) | WITH_DMM | WITH(PACK) | WITH(JSON), WITH(OUTPUT), 1, SIZE_MAX},
     run_import},
    {{"check", "perigee check [DIR|MAP]...", "Check packs, by default the shipped ones, or maps.",
      WITH(PACK) | WITH(GRAPH), 0, 0, SIZE_MAX},
     run_check},
    {{"reference", "perigee reference FOLDER [OPTIONS]",
      "Write JSON Schemas and a Lua reference for editors.", WITH(PACK), 0, 1, 1},
     run_reference},
    {{"bots", "perigee bots HOST[:PORT] [OPTIONS]", "Try a server out with clients that play.",
      WITH(BOTS) | WITH(SECONDS) | WITH(SEED) | WITH(PACK) | WITH(JSON), 0, 1, 1},
     run_bots},
    {{"bench", "perigee bench [NAME]... [OPTIONS]", "Run benchmarks, by default all of them.",
      WITH(SEED) | WITH(MAP) | WITH(LEVEL) | WITH(JSON) | WITH(SIZE), 0, 0, SIZE_MAX},
     run_bench},
};

static void print_help(void) {
    puts("usage: perigee COMMAND [OPTIONS]\n");
    for (size_t i = 0; i < COUNT_OF(subcommands); i++)
        printf("  %-10s %s\n", subcommands[i].usage.name, subcommands[i].usage.summary);
    puts("\n\"perigee COMMAND --help\" lists its options. perigee-server hosts a game.");
}

static const Subcommand *find_subcommand(const char *name, Error *error) {
    Guess guess = {.typed = slice_of(name)};
    for (size_t i = 0; i < COUNT_OF(subcommands); i++) {
        if (text_is(guess.typed, subcommands[i].usage.name))
            return &subcommands[i];
        guess_offer(&guess, subcommands[i].usage.name);
    }
    guess_report(&guess, "command", error);
    return NULL;
}

static int run(const Subcommand *subcommand, int count, char **arguments) {
    const Usage *usage = &subcommand->usage;
    Options options;
    Error error = {""};
    int status = EXIT_SUCCESS;
    if (!options_parse(usage, count, arguments, &options, &error)) {
        log_line("perigee: %s (usage: %s; see --help)", error.message, usage->synopsis);
        status = EXIT_USAGE;
    } else if (!options_answer(usage, &options) && !subcommand->run(&options, &error)) {
        if (error.message[0])
            log_line("perigee: %s", error.message);
        status = EXIT_BAD_INPUT;
    }
    options_free(&options);
    return status;
}

int main(int count, char **arguments) {
    os_survive_failed_writes();
    const char *first = count > 1 ? arguments[1] : "-";
    if (strcmp(first, "--help") == 0 || strcmp(first, "-h") == 0 || strcmp(first, "help") == 0) {
        print_help();
        return EXIT_SUCCESS;
    }
    for (int i = 2; first[0] == '-' && i < count; i++) {
        if (strncmp(arguments[i - 1], "--", 2) != 0 &&
            find_subcommand(arguments[i], &(Error){""})) {
            log_line("perigee: the command comes first: perigee %s %s ...", arguments[i], first);
            return EXIT_USAGE;
        }
    }
    // Options with no command are play's.
    if (first[0] == '-')
        return run(find_subcommand(count > 1 ? "play" : "menu", &(Error){""}), count, arguments);
    Error error;
    const Subcommand *subcommand = find_subcommand(first, &error);
    if (subcommand)
        return run(subcommand, count - 1, arguments + 1);
    log_line("perigee: %s (see --help)", error.message);
    return EXIT_USAGE;
}
