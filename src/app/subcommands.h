// app/subcommands.h: what `perigee` does. Each returns false for bad input or a failed check, with
// an empty message if it has already said why.
#pragma once
#include "console/options.h"

bool run_menu(const Options *options, Error *error);
bool run_edit(const Options *options, Error *error);
bool run_play(const Options *options, Error *error);
bool run_join(const Options *options, Error *error);
bool run_key(const Options *options, Error *error);
bool run_console(const Options *options, Error *error);
bool run_shot(const Options *options, Error *error);
bool run_replay(const Options *options, Error *error);
bool run_import(const Options *options, Error *error);
bool run_check(const Options *options, Error *error);
bool run_reference(const Options *options, Error *error);
bool run_bots(const Options *options, Error *error);
bool run_bench(const Options *options, Error *error);

// The SAVE that was named, or NULL.
static inline const char *save_operand(const Options *options) {
    return options->operands.count ? options->operands.items[0] : NULL;
}
