#include "server/steward.h"

#include "base/os.h"
#include "store/renewal.h"
#include "store/transplant.h"

struct Steward {
    Keeper keeper;
    Save *save;
    char *map, *icons;
    ImportRequest import;
    bool wants_events;
};

static bool make_worlds(const Steward *steward, const Sim *first, Sims *fresh, Error *error) {
    char *path = steward->map;
    ImportRequest request = steward->import;
    request.files = &(Strings){.items = &path, .count = 1};
    request.icons = steward->icons;
    Map *map = path ? import_map(first->content, &request, NULL, error) : NULL;
    bool ok = (map || !path) && renewal_make(first, map, fresh, error);
    map_destroy(map);
    return ok;
}

bool steward_next_round(Steward *steward, Sim *first, Error *error) {
    Save *save = steward->save;
    if (save && !save_is_for_rounds(save))
        return error_set(error, "the save is a persistent one, which no round may replace");
    Sims fresh = {0};
    if (!make_worlds(steward, first, &fresh, error))
        return false;
    if (save)
        save_wait(save);
    if (!transplant_in(first, &fresh, error))
        return false;
    if (save)
        save_start_over(save);
    return true;
}

static void switch_events_on(Steward *steward, Sim *first) {
    Sim *station = steward->wants_events ? shift_world(first) : NULL;
    if (!station)
        return;
    steward->wants_events = false;
    if (!shift_in(station)->events_chosen)
        submit_shift_rules(station, (ShiftRules){.events = SETTING_ON, .minutes = -1}, NULL,
                           &(Error){""});
}

static void after_tick(Keeper *self, Sim *first) {
    Steward *steward = (Steward *)self;
    switch_events_on(steward, first);
    Error error;
    if (rounds_next_is_due(first) && !steward_next_round(steward, first, &error)) {
        log_line("no next round yet: %s", error.message);
        submit_round_move(first, (RoundMoveOrder){MOVE_WAIT}, NULL, &error);
    }
}

Steward *steward_create(Sim *first, StewardSetup setup) {
    Steward *steward = NEW(Steward);
    *steward = (Steward){.keeper = {after_tick},
                         .save = setup.save,
                         .map = setup.map ? os_whole_path(setup.map) : NULL,
                         .icons = setup.import.icons ? os_whole_path(setup.import.icons) : NULL,
                         .import = setup.import,
                         .wants_events = setup.wants_events};
    first->worlds->keeper = &steward->keeper;
    switch_events_on(steward, first);
    return steward;
}

void steward_destroy(Steward *steward) {
    if (!steward)
        return;
    free(steward->map);
    free(steward->icons);
    free(steward);
}
