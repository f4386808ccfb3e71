#include "server/storage/backups.h"

#include "base/os.h"
#include "base/os_files.h"
#include "base/workers.h"
#include "server/config.h"
#include "sim/worlds.h"
#include "store/abroad.h"
#include "store/save_copy.h"

#include <stdio.h>

#define SECONDS_BEFORE_RETRY 300.0
#define STAMP_PATTERN "00000000-000000-000.save"

#define BACKUP_SETTINGS_FIELDS(X, S)                                                          \
    X(S, REAL, minutes, "Between two backups; 0 makes none but those of the verb backup",     \
      RANGE(0, 1e6))                                                                          \
    X(S, INT, keep, "How many of those stay; the verb's are never removed", RANGE(1, 100000)) \
    X(S, TEXT, folder, "Where they go, from this file's folder; SAVE.backups if it is empty", PLAIN)
DECLARE_FIELDS(BackupSettings, backup_settings, BACKUP_SETTINGS_FIELDS);
DEFINE_FIELDS(BackupSettings, backup_settings, BACKUP_SETTINGS_FIELDS, .minutes = 60, .keep = 24);

typedef enum { STAGE_IDLE, STAGE_AWAITING_COMMIT, STAGE_COPYING } Stage;

typedef struct {
    Service service;
    Workers *copier; // NULL until the first
    Stage stage;
    uint64_t awaited; // a count of commits
    double last;      // when the last scheduled one began
    double not_before;
    bool failed; // the last that has ended

    // Only the copier touches these while it is at work.
    const Save *save;
    const char *stem; // what each name begins with
    char *folder, *path;
    int32_t keep; // 0 if it was asked for
    bool ok;
    Error error;
} Backups;

static const BackupSettings *settings_of(const Backups *self) {
    return (const BackupSettings *)&self->service.values.record;
}

static char *choose_folder(const Backups *self) {
    const Server *server = self->service.server;
    const char *given = settings_of(self)->folder.bytes;
    if (!*given)
        return string_format("%s.backups", server_setup(server)->home);
    const char *file = server_config(server)->path, *slash = strrchr(file, '/');
    return string_format("%.*s%s", slash && *given != '/' ? (int)(slash + 1 - file) : 0, file,
                         given);
}

// Adds the paths of this save's backups of that sort, oldest first. Nothing else is ever removed.
static void list(const char *folder, const char *stem, const char *sort, Strings *paths) {
    Strings names = {0};
    char *start = string_format("%s-%s-", stem, sort);
    os_list_folder(folder, &names, &(Error){""});
    VEC_EACH (name, &names) {
        size_t size = strlen(start);
        bool fits = strncmp(*name, start, size) == 0;
        for (size_t i = 0; fits && i < sizeof STAMP_PATTERN; i++) {
            char found = (*name)[size + i];
            fits = STAMP_PATTERN[i] == (found >= '0' && found <= '9' ? '0' : found);
        }
        if (fits)
            VEC_PUSH(paths, string_format("%s/%s", folder, *name));
    }
    free(start);
    strings_free(&names);
}

// A clock that was put back must not make the newest the first to go.
static void prune(const Backups *self) {
    Strings paths = {0};
    list(self->folder, self->stem, "auto", &paths);
    size_t left = paths.count;
    VEC_EACH (path, &paths)
        if (left > (size_t)self->keep && strcmp(*path, self->path) != 0)
            left -= remove(*path) == 0;
    strings_free(&paths);
}

// Old ones go only once a new one has been read back.
static void copy(void *context, size_t index, int worker) {
    (void)index, (void)worker;
    Backups *self = context;
    char *partial = string_format("%s/%s.partial", self->folder, self->stem);
    remove(partial);
    self->ok = os_make_folder(self->folder, &self->error) &&
               save_back_up(self->save, partial, &self->error) &&
               save_check(partial, &self->error) && os_move_file(partial, self->path, &self->error);
    remove(partial);
    free(partial);
    if (self->ok && self->keep)
        prune(self);
}

static uint64_t commits_ended(Save *save) {
    SaveHealth health = save_health(save);
    return health.commits + health.failures;
}

// The commit that is under way may be older than this moment, but the next is not.
static void begin(Backups *self, bool scheduled) {
    char *stamp = os_time_stamp();
    free(self->folder);
    free(self->path);
    self->folder = choose_folder(self);
    self->path = string_format("%s/%s-%s-%s.save", self->folder, self->stem,
                               scheduled ? "auto" : "manual", stamp);
    self->keep = scheduled ? settings_of(self)->keep : 0;
    self->awaited = commits_ended(server_setup(self->service.server)->save) + 2;
    self->stage = STAGE_AWAITING_COMMIT;
    free(stamp);
}

static void start_copying(Backups *self) {
    self->copier = self->copier ? self->copier : workers_create_background();
    self->stage = STAGE_COPYING;
    workers_start(self->copier, copy, self, 1);
}

static void report(Backups *self) {
    self->stage = STAGE_IDLE;
    self->failed = !self->ok;
    if (self->ok)
        log_line("backed up to %s", self->path);
    else
        log_line("no backup was made: %s", self->error.message);
    if (self->keep && self->ok)
        self->last = os_seconds();
    else if (self->keep)
        self->not_before =
            os_seconds() + MIN(SECONDS_BEFORE_RETRY, 60 * settings_of(self)->minutes);
}

// A backup holds all of a shared save, so one of its servers is enough.
static bool is_due(const Backups *self) {
    const Server *server = self->service.server;
    const Holding *first = holdings_first(&server_setup(server)->sim->worlds->abroad->holdings);
    double minutes = settings_of(self)->minutes;
    return server_config(server) && minutes > 0 && (!first || first->ours) &&
           os_seconds() >= MAX(self->last + 60 * minutes, self->not_before);
}

static void tick(Service *service, uint32_t ticks) {
    (void)ticks;
    Backups *self = (Backups *)service;
    if (self->stage == STAGE_COPYING && !workers_busy(self->copier))
        report(self);
    else if (self->stage == STAGE_AWAITING_COMMIT &&
             commits_ended(server_setup(service->server)->save) >= self->awaited)
        start_copying(self);
    else if (self->stage == STAGE_IDLE && self->save && is_due(self))
        begin(self, true);
    if (self->stage == STAGE_AWAITING_COMMIT)
        server_setup(service->server)->sim->worlds->abroad->urgent = true;
}

// The schedule outlasts a restart.
static void start(Service *service) {
    Backups *self = (Backups *)service;
    const ServerSetup *setup = server_setup(service->server);
    if (!setup->save || !setup->home)
        return;
    self->save = setup->save;
    self->stem = strrchr(setup->home, '/') ? strrchr(setup->home, '/') + 1 : setup->home;
    self->stem += strspn(self->stem, "."); // hidden files are not listed
    Strings paths = {0};
    char *folder = choose_folder(self);
    list(folder, self->stem, "auto", &paths);
    double age = paths.count ? os_file_age(paths.items[paths.count - 1]) : 0;
    self->last = os_seconds() - MAX(age, 0);
    strings_free(&paths);
    free(folder);
}

// One that was asked for is made, even by a server that is told to stop at once.
static void stop(Service *service) {
    Backups *self = (Backups *)service;
    if (self->stage == STAGE_AWAITING_COMMIT && !self->keep) {
        save_flush(server_setup(service->server)->save, &(Error){""});
        start_copying(self);
    }
    if (self->stage == STAGE_COPYING) {
        workers_wait(self->copier);
        report(self);
    }
    workers_destroy(self->copier);
    free(self->folder);
    free(self->path);
}

static bool healthy(const Service *service, Error *error) {
    return !((const Backups *)service)->failed || error_set(error, "the last backup failed");
}

static Backups *require_backups(const Console *console, Error *error) {
    Backups *self = (Backups *)service_of(console->server, &backups_service);
    if (!self->save)
        error_write(error, "only perigee-server makes backups");
    return self->save ? self : NULL;
}

static ANSWER(answer_backup) {
    Backups *self = require_backups(console, error);
    if (!self)
        return false;
    if (self->stage != STAGE_IDLE)
        return error_set(error, "a backup is being made, to %s", self->path);
    begin(self, false);
    json_object_object_add(result, "file", json_object_new_string(self->path));
    return true;
}

static ANSWER(answer_backups) {
    const Backups *self = require_backups(console, error);
    if (!self)
        return false;
    Strings paths = {0};
    char *folder = choose_folder(self);
    list(folder, self->stem, "auto", &paths);
    list(folder, self->stem, "manual", &paths);
    Json *files = json_object_new_array();
    VEC_EACH (path, &paths)
        json_object_array_add(files, json_object_new_string(*path));
    json_object_object_add(result, "files", files);
    json_object_object_add(result, "busy", json_object_new_boolean(self->stage != STAGE_IDLE));
    if (self->stage == STAGE_IDLE && self->failed)
        json_object_object_add(result, "failed", json_object_new_string(self->error.message));
    strings_free(&paths);
    free(folder);
    return true;
}

static const Verb verbs[] = {
    {"backup", "", "Begin a copy of the whole save, while play goes on", &no_arguments_fields,
     .outside_world = true, .answer = answer_backup},
    {"backups", "", "The backups that there are, and whether one is being made",
     &no_arguments_fields, .outside_world = true, .answer = answer_backups},
    {0}};

const ServiceType backups_service = {.name = "backups",
                                     .summary = "Copies of the save, made while the server runs",
                                     .size = sizeof(Backups),
                                     .settings = &backup_settings_fields,
                                     .verbs = verbs,
                                     .start = start,
                                     .stop = stop,
                                     .tick = tick,
                                     .healthy = healthy};
