#include "server/steward.h"

#include "base/os.h"
#include "rules/shift/rota.h"
#include "store/renewal.h"
#include "store/transplant.h"

#include <stdio.h>

#define OWN_MAP "station"

struct Steward {
    Keeper keeper;
    Save *save;
    char *map, *icons;
    ImportRequest import;
    bool wants_events;
    Strings rotation; // whole paths, or OWN_MAP
};

Text steward_map_title(const char *path) {
    Slice name = text_trim(slice_of(path));
    while (name.size && name.bytes[name.size - 1] == '/')
        name.size--;
    for (size_t i = name.size; i--;) {
        if (name.bytes[i] == '/') {
            name = (Slice){name.bytes + i + 1, name.size - i - 1};
            break;
        }
    }
    Text title = {""};
    snprintf(title.bytes, sizeof title.bytes, "%.*s", SLICE_PRINT(name));
    char *ending = strrchr(title.bytes, '.');
    if (ending)
        memset(ending, 0, strlen(ending));
    return text_is_printable(slice_of(title.bytes)) ? title : (Text){""};
}

void steward_set_maps(Steward *steward, const Strings *maps, const char *beside) {
    char *whole = os_whole_path(beside);
    int folder = (int)(strrchr(whole, '/') - whole);
    strings_free(&steward->rotation);
    VEC_EACH (map, maps) {
        Slice name = text_trim(slice_of(*map));
        bool is_own = text_is(name, OWN_MAP);
        char *path = is_own ? string_copy(OWN_MAP)
                     : name.bytes[0] == '/'
                         ? string_format("%.*s", SLICE_PRINT(name))
                         : string_format("%.*s/%.*s", folder, whole, SLICE_PRINT(name));
        if (!is_own && os_path_kind(path) == PATH_MISSING)
            log_line("the map %s is missing, and will be skipped while it is", path);
        VEC_PUSH(&steward->rotation, path);
    }
    free(whole);
}

size_t steward_map_count(const Steward *steward) {
    return steward->rotation.count;
}

Text steward_present_map(const Steward *steward, const Sim *first) {
    Text title = rota_in(first).map;
    return title.bytes[0] ? title : steward_map_title(steward->map ? steward->map : OWN_MAP);
}

// The count, if it is not in the rotation.
static size_t find_map(const Steward *steward, Text title) {
    size_t at = 0;
    while (at < steward->rotation.count &&
           !text_is(slice_of(title.bytes), steward_map_title(steward->rotation.items[at]).bytes))
        at++;
    return at;
}

static const char *coming_path(const Steward *steward, const Sim *first, size_t index) {
    size_t count = steward->rotation.count, chosen = find_map(steward, rota_in(first).next),
           present = find_map(steward, steward_present_map(steward, first));
    size_t next = chosen < count ? chosen : present < count ? present + 1 : 0;
    return steward->rotation.items[(next + index) % count];
}

Text steward_coming_map(const Steward *steward, const Sim *first, size_t index) {
    return steward_map_title(coming_path(steward, first, index));
}

// `file` is NULL for the world's own map. The command line's way of reading is for its own.
static bool make_worlds_from(const Steward *steward, const Sim *first, const char *file,
                             Sims *fresh, Error *error) {
    char *path = (char *)file;
    bool is_usual = file && steward->map && os_same_file(file, steward->map);
    ImportRequest request = is_usual ? steward->import : (ImportRequest){0};
    request.files = &(Strings){.items = &path, .count = 1};
    request.icons = is_usual ? steward->icons : NULL;
    Map *map = path ? import_map(first->content, &request, NULL, error) : NULL;
    bool ok = (map || !path) &&
              (!map || is_usual || map_kind(map) == first->state.kind ||
               error_set(error, "%s: it is a map for another kind of world", file)) &&
              renewal_make(first, map, fresh, error);
    map_destroy(map);
    return ok;
}

static bool make_worlds(const Steward *steward, const Sim *first, Sims *fresh, Error *error) {
    for (size_t i = 0; i < steward->rotation.count; i++) {
        const char *path = coming_path(steward, first, i);
        Text title = steward_map_title(path);
        if (make_worlds_from(steward, first, strcmp(path, OWN_MAP) ? path : NULL, fresh, error)) {
            rota_for_writing(fresh->items[0])->map = title;
            return true;
        }
        log_line("skipped the map %s: %s", title.bytes, error->message);
    }
    return make_worlds_from(steward, first, steward->map, fresh, error);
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
    strings_free(&steward->rotation);
    free(steward->map);
    free(steward->icons);
    free(steward);
}
