// perigee play and perigee join.
#include "app/edit.h"
#include "app/subcommands.h"
#include "base/os.h"
#include "client/joining/foyer.h"
#include "client/main_menu.h"

static bool run_game(LaunchPlan plan, Error *error) {
    os_catch_stop();
    const Options *options = plan.options;
    Preferences preferences = preferences_load();
    plan.name = options->name ? options->name : preferences.settings.name.bytes;
    Foyer foyer = {
        .window = launch_window(options), .preferences = &preferences, .frames = options->frames};
    GameEnd end = GAME_QUIT;
    bool ok = foyer_visit(&foyer, &plan, &end, error);
    if (ok && end == GAME_LEFT)
        ok = main_menu_run(options, foyer.display, edit_in, error);
    display_close(foyer.display);
    return ok && (end != GAME_LOST || error_set(error, "%s", ""));
}

bool run_play(const Options *options, Error *error) {
    return run_game((LaunchPlan){.options = options, .save = save_operand(options)}, error);
}

bool run_join(const Options *options, Error *error) {
    return run_game((LaunchPlan){.options = options, .join = options->operands.items[0]}, error);
}
