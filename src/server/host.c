#include "server/host.h"

#include "base/os.h"
#include "base/workers.h"
#include "console/scripts.h"
#include "content/bundle.h"
#include "content/shipped.h"
#include "rules/rules.h"
#include "server/steward.h"
#include "sim/scripting.h"
#include "sim/worlds.h"
#include "store/database.h"
#include "store/ferry.h"
#include "store/genesis.h"
#include "store/transplant.h"

#include <ctype.h>
#include <inttypes.h>
#include <xxhash.h>

enum { LAST_SAVE_SECONDS = 60 };

Content *host_load_content(const Strings *packs, Error *error) {
    char *shipped = shipped_folder();
    Content *content = rules_load_content(shipped, packs, error);
    free(shipped);
    return content;
}

ImportRequest host_import_request(const Options *options, const Strings *files) {
    return (ImportRequest){.files = files,
                           .level = (int)options->level,
                           .stack = options->given & WITH(STACK),
                           .icons = options->icons};
}

static bool hash_file(const char *path, uint64_t *hash, Error *error) {
    Buffer bytes = {0};
    bool ok = os_read_file(path, &bytes, error);
    *hash = XXH3_64bits_withSeed(bytes.items, bytes.count, *hash) | 1;
    VEC_FREE(&bytes);
    return ok;
}

// Tells maps, and levels of one, apart by their bytes. It is 0 without --map.
static bool map_identity(const Options *options, uint64_t *identity, Error *error) {
    *identity = options->map ? (uint64_t)MAX(options->level, 1) : 0;
    if (options->given & WITH(STACK))
        *identity = UINT64_MAX;
    if (!options->map || os_path_kind(options->map) != PATH_FOLDER)
        return !options->map || hash_file(options->map, identity, error);
    Strings names = {0};
    bool ok = os_list_folder(options->map, &names, error);
    VEC_EACH (name, &names) {
        char *path = string_format("%s/%s", options->map, *name);
        ok = ok && (!text_ends_with(path, ".png") || hash_file(path, identity, error));
        free(path);
    }
    strings_free(&names);
    return ok;
}

static const char *kind_name(const Options *options) {
    return options->world ? options->world : "station";
}

char *host_usual_save(const Options *options, const char *folder, Error *error) {
    uint64_t map = 0;
    if (!map_identity(options, &map, error))
        return NULL;
    Buffer name = {0};
    buffer_print(&name, "%s/%s", folder, kind_name(options));
    if (options->map) {
        const char *slash = strrchr(options->map, '/'), *file = slash ? slash + 1 : options->map;
        buffer_print(&name, "-%.*s-%08" PRIx64, (int)MIN(strcspn(file, "."), 64), file, map >> 32);
    }
    if (options->given & WITH(SEED))
        buffer_print(&name, "-seed%" PRId64, options->seed);
    if (options->given & WITH(ROUNDS))
        buffer_print(&name, "-rounds");
    for (char *at = name.items + strlen(folder) + 1; *at; at++)
        *at = isalnum((unsigned char)*at) ? (char)tolower((unsigned char)*at) : '-';
    buffer_print(&name, ".save");
    char *path = os_data_path(name.items, error);
    VEC_FREE(&name);
    return path;
}

static Map *read_map(const Host *host, const Options *options, NameId kind, Error *error) {
    if (options->world && host->content->worlds[kind].land) {
        error_write(error, "a %s world is generated, and takes no --map", options->world);
        return NULL;
    }
    char *path = (char *)options->map;
    Strings files = {.items = &path, .count = 1};
    ImportRequest request = host_import_request(options, &files);
    return import_map(host->content, &request, NULL, error);
}

static bool start_world(Host *host, const Options *options, WorldState state, Error *error) {
    Map *map = options->map ? read_map(host, options, state.kind, error) : NULL;
    if (options->map && !map)
        return false;
    state.kind = map && !options->world ? map_kind(map) : state.kind;
    state.height = host->content->worlds[state.kind].height;
    state.random = state.seed;
    host->sim = sim_create(game_rules, host->content, state);
    bool ok = map ? map_start(map, host->sim, error) : genesis_start(host->sim, error);
    map_destroy(map);
    return ok;
}

static bool agrees(const Host *host, const Options *options, WorldState wanted, Error *error) {
    const WorldState *saved = save_origin(host->save);
    if (options->runs.count && save_is_for_rounds(host->save))
        return error_set(error, "is for rounds, which one server must run whole, without --run");
    if (options->world && wanted.kind != saved->kind)
        return error_set(error, "is a %s world, which conflicts with --world",
                         content_name(host->content, KIND_WORLD, saved->kind));
    const Shift *shift = save_is_for_rounds(host->save) ? shift_in(host->sim) : NULL;
    if (options->given & WITH(ROUNDS) && !shift)
        return error_set(error, "is a persistent save, which rounds would erase; name another");
    if (shift && saved->map && !options->map)
        return error_set(error, "holds a round on a map, and needs that --map for the next");
    for (int32_t round = 1; shift && round < shift->round; round++)
        wanted.seed = rounds_next_seed(wanted.seed);
    if (options->given & WITH(SEED) && wanted.seed != saved->seed)
        return error_set(error, "has the seed %" PRId64 ", which conflicts with --seed",
                         (int64_t)saved->seed);
    if (options->map && wanted.map != saved->map)
        return error_set(error,
                         "was started from another map or level, which conflicts with --map");
    return true;
}

static bool open_rounds(Host *host, const Options *options, Error *error) {
    if (!host->sim->kind->map && !options->map)
        return error_set(error, "a %s world has no rounds", kind_name(options));
    if (host->save)
        save_dedicate_to_rounds(host->save);
    return rounds_open(host->sim, NULL, error);
}

static bool open_world(Host *host, const Options *options, const char *save, WorldState state,
                       Error *error) {
    if (options->runs.count && options->given & WITH(ROUNDS))
        return error_set(error, "a round remakes every world, so --rounds takes no --run");
    if (save && database_is_url(save) && !options->database)
        return error_set(error,
                         "only perigee-server opens a database; its --copy-to makes a file of one");
    if (save && !options->database &&
        (text_ends_with(save, ".dmm") || text_ends_with(save, ".pmap") ||
         text_ends_with(save, ".png")))
        return error_set(
            error, "%s is a map, not a save: give it, or the folder of its layers, with --map",
            save);
    if (save && !((host->save = save_open(save, error)) &&
                  save_claim(host->save, host->content, &options->runs, kind_name(options), error)))
        return false;
    if (save && save_has_world(host->save))
        return (host->sim = save_load(host->save, game_rules, host->content, error)) &&
               (agrees(host, options, state, error) ||
                error_prefix(error, "%s: ", save_name(host->save)));
    if (!start_world(host, options, state, error) ||
        (options->given & WITH(ROUNDS) && !open_rounds(host, options, error)))
        return false;
    if (save)
        save_adopt(host->save, host->sim);
    return true;
}

static bool make_named_worlds(const Host *host, const Options *options, Error *error) {
    VEC_EACH (name, &options->runs)
        if (!genesis_require(host->sim, slice_of(*name), error))
            return false;
    return true;
}

// A slip of the fingers must not write a picture or a recording over the save or the map.
static bool check_outputs(const Options *options, const char *save, Error *error) {
    const char *outputs[] = {options->record, options->output};
    for (size_t i = 0; i < COUNT_OF(outputs); i++)
        if (outputs[i] && ((save && os_same_file(outputs[i], save)) ||
                           (options->map && os_same_file(outputs[i], options->map))))
            return error_set(error, "%s would be both read and overwritten", outputs[i]);
    return true;
}

static uint64_t stamp_packs(const Strings *packs) {
    char *shipped = shipped_folder();
    uint64_t stamp = os_path_stamp(shipped);
    VEC_EACH (pack, packs)
        stamp = 31 * stamp + os_path_stamp(*pack);
    free(shipped);
    return stamp;
}

struct PackLook {
    Workers *workers;
    const Strings *packs;
    uint64_t stamp;
};

static void look_at_packs(void *context, size_t index, int worker) {
    (void)index, (void)worker;
    struct PackLook *look = context;
    look->stamp = stamp_packs(look->packs);
}

void host_look_at_packs(Host *host) {
    if (!host->look) {
        host->look = NEW(struct PackLook);
        host->look->workers = workers_create(1);
    }
    workers_wait(host->look->workers);
    host->look->packs = &host->packs;
    workers_start(host->look->workers, look_at_packs, host->look, 1);
}

bool host_packs_changed(const Host *host) {
    if (host->look)
        workers_wait(host->look->workers);
    return host->look && host->look->stamp != host->stamp;
}

static bool has_same_files(const Content *a, const Content *b) {
    Buffer same = {0}, other = {0};
    bundle_write(a, a, BUNDLE_EVERYTHING, &same);
    bundle_write(a, b, BUNDLE_EVERYTHING, &other);
    bool equal = same.count == other.count && memcmp(same.items, other.items, same.count) == 0;
    VEC_FREE(&same);
    VEC_FREE(&other);
    return equal;
}

bool host_reload(Host *host, Error *error) {
    host->stamp = stamp_packs(&host->packs);
    Content *content = host_load_content(&host->packs, error);
    // A note, or a save that is kept beside a pack, is no part of it.
    bool needless = content && has_same_files(host->sim->content, content);
    // The save's thread reads the old content, and the marks of what was removed go with the old
    // world.
    if (needless || !content || (host->save && !save_flush(host->save, error)) ||
        !transplant(host->sim, content, error)) {
        content_destroy(content);
        return needless;
    }
    if (host->save)
        save_adopt(host->save, host->sim);
    content_destroy(host->reloaded);
    host->reloaded = content;
    return true;
}

static bool add_map_pack(Host *host, const Options *options, Error *error) {
    char *path = (char *)options->map, *folder = NULL;
    ImportRequest request = host_import_request(options, &(Strings){.items = &path, .count = 1});
    if (path && !import_find_pack(host->content, &request, &folder, error))
        return false;
    if (!folder)
        return true;
    VEC_PUSH(&host->packs, folder);
    host->stamp = stamp_packs(&host->packs);
    content_destroy(host->content);
    return (host->content = host_load_content(&host->packs, error));
}

static Setting setting_of(const Options *options, OptionSet option, bool on) {
    return !(options->given & option) ? SETTING_AS_IT_IS : on ? SETTING_ON : SETTING_OFF;
}

// Switching off what a world does not have asks for nothing.
static bool set_shift_rules(const Host *host, const Options *options, Error *error) {
    ShiftRules rules = {.events = setting_of(options, WITH(EVENTS), options->events),
                        .traitor = setting_of(options, WITH(TRAITOR), options->traitor),
                        .respawn = setting_of(options, WITH(RESPAWN), options->respawn),
                        .minutes = options->given & WITH(MINUTES) ? options->minutes : -1};
    Sim *station = shift_world(host->sim);
    bool wanted = station ? options->given & WITH_SHIFT & ~WITH(ROUNDS)
                          : rules.events == SETTING_ON || rules.traitor == SETTING_ON;
    return !wanted || submit_shift_rules(station ? station : host->sim, rules, NULL, error);
}

static bool start_steward(Host *host, const Options *options, bool resumed, Error *error) {
    host->steward = steward_create(
        host->sim, (StewardSetup){host->save, options->map, host_import_request(options, NULL),
                                  options->live && !(options->given & WITH(EVENTS))});
    return !options->afresh || !resumed || steward_next_round(host->steward, host->sim, error);
}

static bool start_scripts(Sim *first, Error *error) {
    VEC_EACH (world, worlds_of(first))
        scripting_end_outages(*world);
    return scripts_attach(first, error) && worlds_share_scripts(first, error);
}

bool host_open(Host *host, const Options *options, const char *save, uint64_t default_seed,
               Error *error) {
    *host = (Host){.stamp = stamp_packs(&options->packs)};
    host->content = host_load_content(&options->packs, error);
    VEC_EACH (pack, &options->packs)
        VEC_PUSH(&host->packs, string_copy(*pack));
    WorldState state = {.seed =
                            options->given & WITH(SEED) ? (uint64_t)options->seed : default_seed};
    bool ok = host->content && add_map_pack(host, options, error) &&
              content_require(host->content, KIND_WORLD, slice_of(kind_name(options)), &state.kind,
                              error) &&
              map_identity(options, &state.map, error) &&
              open_world(host, options, save, state, error) && start_scripts(host->sim, error) &&
              make_named_worlds(host, options, error) && check_outputs(options, save, error) &&
              set_shift_rules(host, options, error) &&
              start_steward(host, options, host->save && save_has_world(host->save), error) &&
              (!options->record ||
               (host->recorder = recorder_start(options->record, host->sim, &host->packs, error)));
    if (!ok)
        host_close(host);
    else
        ferry_start(host->sim);
    return ok;
}

// A database that is being restarted comes back; a full disk does not mend itself.
static bool save_at_last(Save *save, Error *error) {
    bool ok = save_flush(save, error);
    if (ok || !save_is_shared(save) || save_health(save).lost)
        return ok;
    log_line("%s; trying for %d seconds more", error->message, LAST_SAVE_SECONDS);
    for (double end = os_seconds() + LAST_SAVE_SECONDS;
         !ok && !save_health(save).lost && os_seconds() < end;) {
        os_sleep(0.5);
        ok = save_flush(save, error);
    }
    return ok;
}

bool host_finish(Host *host, Error *error) {
    bool recorded = recorder_finish(host->recorder, error);
    host->recorder = NULL;
    return (!host->save || save_at_last(host->save, error)) && recorded;
}

void host_close(Host *host) {
    if (host->look) {
        workers_wait(host->look->workers);
        workers_destroy(host->look->workers);
        free(host->look);
    }
    recorder_finish(host->recorder, &(Error){0});
    save_close(host->save);
    sim_destroy(host->sim);
    steward_destroy(host->steward);
    content_destroy(host->content);
    content_destroy(host->reloaded);
    strings_free(&host->packs);
    *host = (Host){0};
}
