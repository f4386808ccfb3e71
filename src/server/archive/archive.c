#include "server/archive/archive.h"

#include "base/workers.h"
#include "server/archive/shelf.h"

DEFINE_FIELDS(RecordingsSettings, recordings, RECORDINGS_FIELDS, .record = true, .keep_mib = 2048,
              .free_mib = 256, .minutes = 120, .snapshot_seconds = USUAL_SNAPSHOT_SECONDS);

enum {
    TIDYING_TICKS = 5 * TICKS_PER_SECOND,
    RETRYING_TICKS = 60 * TICKS_PER_SECOND,
    // A file takes no more than this share of the room, so that little goes at a time.
    FILES_IN_THE_ROOM = 4,
    SHORTEST_TICKS = 10 * TICKS_PER_SECOND,
};

// The thread's alone while that is busy.
typedef struct {
    const char *folder;
    uint64_t most;
    ShelfState state;
    bool ok;
    Error error;
} Tidying;

typedef struct {
    Service service;
    char *folder;       // NULL for a server that keeps none
    Recorder *recorder; // NULL until it first records
    char *path;         // of the file that is being written, or NULL
    uint64_t number;    // of the newest
    uint32_t began, retry_at;
    Workers *thread;
    Tidying tidying;
    ShelfState shelf;
    Error shelf_trouble, trouble; // why nothing is being recorded; or empty
} Archive;

static const RecordingsSettings *settings_of(const Archive *archive) {
    return (const RecordingsSettings *)&archive->service.values.record;
}

static uint64_t room_of(const Archive *archive) {
    return (uint64_t)settings_of(archive)->keep_mib << 20;
}

static void tidy(void *context, size_t index, int worker) {
    (void)index, (void)worker;
    Tidying *tidying = context;
    tidying->ok = shelf_tidy(tidying->folder, tidying->most, &tidying->state, &tidying->error);
}

// It leaves a margin for what is written before the next time.
static void begin_tidying(Archive *archive) {
    archive->tidying =
        (Tidying){.folder = archive->folder, .most = room_of(archive) - room_of(archive) / 32};
    workers_start(archive->thread, tidy, &archive->tidying, 1);
}

static void finish_tidying(Archive *archive) {
    workers_wait(archive->thread);
    const Tidying *tidying = &archive->tidying;
    archive->shelf = tidying->state;
    archive->number = MAX(archive->number, tidying->state.newest);
    archive->shelf_trouble = tidying->ok ? (Error){""} : tidying->error;
    if (tidying->ok && tidying->state.free_bytes >> 20 < (uint64_t)settings_of(archive)->free_mib)
        error_write(&archive->shelf_trouble, "the disk has less than %d MiB free",
                    settings_of(archive)->free_mib);
}

static void turn_to(Archive *archive, char *path, uint32_t ticks) {
    recorder_turn_to(archive->recorder, path);
    free(archive->path);
    archive->path = path;
    archive->began = ticks;
}

static void pause_for(Archive *archive, const Error *trouble, uint32_t ticks) {
    if (!archive->trouble.message[0])
        log_line("not recording: %s; trying again every minute", trouble->message);
    archive->trouble = *trouble;
    archive->retry_at = ticks + RETRYING_TICKS;
    turn_to(archive, NULL, ticks);
}

static bool is_file_done(const Archive *archive, uint32_t ticks) {
    return !recorder_is_running(archive->recorder) ||
           ticks - archive->began >= settings_of(archive)->minutes * 60 * TICKS_PER_SECOND ||
           (ticks - archive->began >= SHORTEST_TICKS &&
            recorder_size(archive->recorder) >= room_of(archive) / FILES_IN_THE_ROOM);
}

static void tick(Service *self, uint32_t ticks) {
    Archive *archive = (Archive *)self;
    if (!archive->recorder || !settings_of(archive)->record)
        return;
    if (ticks % TIDYING_TICKS == 1 && !workers_busy(archive->thread)) {
        finish_tidying(archive);
        begin_tidying(archive);
    }
    if (ticks < archive->retry_at)
        return;
    Error error;
    if (archive->shelf_trouble.message[0]) {
        pause_for(archive, &archive->shelf_trouble, ticks);
    } else if (archive->path && !recorder_is_sound(archive->recorder, &error)) {
        pause_for(archive, &error, ticks);
    } else if (is_file_done(archive, ticks)) {
        turn_to(archive, shelf_path(archive->folder, ++archive->number), ticks);
    } else if (archive->trouble.message[0] && recorder_size(archive->recorder)) {
        archive->trouble.message[0] = '\0';
        log_line("recording again, in %s", archive->path);
    }
}

static void configure(Archive *archive) {
    const ServerSetup *setup = server_setup(archive->service.server);
    const RecordingsSettings *settings = settings_of(archive);
    if (archive->folder && settings->record && !archive->recorder) {
        const Strings none = {0};
        archive->recorder =
            recorder_create(setup->sim, setup->host ? &setup->host->packs : &none, true);
        archive->thread = workers_create_background();
        begin_tidying(archive);
        finish_tidying(archive);
    }
    if (!archive->recorder)
        return;
    recorder_space_snapshots(archive->recorder,
                             (uint32_t)settings->snapshot_seconds * TICKS_PER_SECOND);
    archive->retry_at = 0;
    if (!settings->record) {
        turn_to(archive, NULL, 0);
        archive->trouble.message[0] = '\0';
    }
}

static void reconfigured(Service *self, const SectionValues *before) {
    (void)before;
    configure((Archive *)self);
}

static void start(Service *self) {
    const ServerSetup *setup = server_setup(self->server);
    Archive *archive = (Archive *)self;
    if (setup->listener && setup->home)
        archive->folder = string_format("%s.rounds", setup->home);
    configure(archive);
    tick(self, 0);
}

static void stop(Service *self) {
    Archive *archive = (Archive *)self;
    Error error;
    if (!recorder_finish(archive->recorder, &error) && archive->path)
        log_line("%s", error.message);
    if (archive->thread)
        workers_wait(archive->thread);
    workers_destroy(archive->thread);
    free(archive->folder);
    free(archive->path);
}

static bool healthy(const Service *self, Error *error) {
    return !((const Archive *)self)->trouble.message[0] ||
           error_set(error, "rounds are not being recorded; the verb recordings says why");
}

static ANSWER(answer_recordings) {
    const Archive *archive = (const Archive *)service_of(console->server, &archive_service);
    json_object_object_add(result, "recording", json_object_new_boolean(archive->path != NULL));
    if (archive->path)
        json_object_object_add(result, "file", json_object_new_string(archive->path));
    if (archive->trouble.message[0])
        json_object_object_add(result, "trouble", json_object_new_string(archive->trouble.message));
    json_object_object_add(result, "files", json_object_new_uint64(archive->shelf.files));
    json_object_object_add(result, "bytes", json_object_new_uint64(archive->shelf.bytes));
    return true;
}

static const Verb verbs[] = {
    {"recordings", "", "The file that this round is recorded in, and the room that all take",
     &no_arguments_fields, .outside_world = true, .answer = answer_recordings},
    {0},
};

const ServiceType archive_service = {.name = "recordings",
                                     .summary = "Rounds are recorded in a folder beside the save",
                                     .size = sizeof(Archive),
                                     .settings = &recordings_fields,
                                     .verbs = verbs,
                                     .start = start,
                                     .reconfigured = reconfigured,
                                     .stop = stop,
                                     .tick = tick,
                                     .healthy = healthy};
