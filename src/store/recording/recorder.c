// The tick's part of recording: it only gathers bytes, which it hands to a scribe once a second.
#include "store/recording.h"

#include "base/os.h"
#include "content/bundle.h"
#include "store/recording/scribe.h"

#include <time.h>

enum { LIVE_HASH_TICKS = 5 * TICKS_PER_SECOND };
// The most that waits for the disk.
enum { BACKLOG_BYTES = 32 << 20 };

typedef struct {
    Observer observer;
    Recorder *recorder;
    Sim *sim;
    size_t index;
    Captured captured;
} Tap;

struct Recorder {
    Sim *sim;        // the first
    VEC(Tap *) taps; // one for each world
    Strings packs;
    uint32_t snapshot_ticks;
    bool live, running;
    uint64_t files, began; // how many it has begun, and the tick of the last
    uint64_t tick;
    // Of the play that has not been sealed yet.
    size_t world;
    const CommandType *command;
    Sheaf sheaf;
    size_t captured_bytes; // in that
    Scribe *scribe;
    ScribeReport report;
};

static size_t sealed_bytes(const Sheaf *sheaf) {
    return sheaf->draughts.count ? sheaf->draughts.items[sheaf->draughts.count - 1].end : 0;
}

// Makes a block of the bytes since the last.
static Draught *seal(Recorder *recorder, BlockKind kind) {
    Sheaf *sheaf = &recorder->sheaf;
    VEC_PUSH(&sheaf->draughts,
             (Draught){.kind = kind, .tick = recorder->tick, .end = sheaf->bytes.count});
    return &sheaf->draughts.items[sheaf->draughts.count - 1];
}

static void seal_play(Recorder *recorder) {
    if (recorder->sheaf.bytes.count > sealed_bytes(&recorder->sheaf))
        seal(recorder, BLOCK_PLAY);
    recorder->world = 0;
    recorder->command = NULL;
}

static void seal_worlds(Recorder *recorder, BlockKind kind, size_t first) {
    seal_play(recorder);
    Draught *draught = seal(recorder, kind);
    draught->first_world = first;
    for (size_t i = first; i < recorder->taps.count; i++) {
        Tap *tap = recorder->taps.items[i];
        Capture capture = snapshot_capture(tap->sim, &tap->captured);
        recorder->captured_bytes += capture.blobs.count + capture.entities.count;
        VEC_PUSH(&draught->captures, capture);
    }
}

static void end_file(Recorder *recorder, bool with_hash) {
    if (!recorder->running)
        return;
    seal_play(recorder);
    if (with_hash)
        put_unsigned(&recorder->sheaf.bytes, worlds_hash(recorder->sim));
    seal(recorder, BLOCK_END);
    recorder->running = false;
}

static void take_report(Recorder *recorder) {
    const ScribeReport *report = scribe_wait(recorder->scribe);
    if (report->files == recorder->files && !recorder->report.failed)
        recorder->report = *report;
}

static void hand_over(Recorder *recorder) {
    take_report(recorder);
    seal_play(recorder);
    recorder->captured_bytes = 0;
    if (recorder->sheaf.draughts.count)
        scribe_hand(recorder->scribe, &recorder->sheaf);
}

static void write_all(Recorder *recorder) {
    hand_over(recorder);
    take_report(recorder);
}

static bool is_backed_up(const Recorder *recorder) {
    return recorder->sheaf.bytes.count + recorder->captured_bytes > BACKLOG_BYTES;
}

static void give_up(Recorder *recorder) {
    end_file(recorder, false);
    recorder->report.failed = true;
    error_write(&recorder->report.error, "the disk cannot keep up with the recording");
}

static void keep_writing(Recorder *recorder) {
    if (!scribe_busy(recorder->scribe) || (!recorder->live && is_backed_up(recorder)))
        hand_over(recorder);
    else if (recorder->running && is_backed_up(recorder))
        give_up(recorder);
}

static void on_command(Observer *self, const CommandType *type, const void *arguments) {
    const Tap *tap = (Tap *)self;
    Recorder *recorder = tap->recorder;
    Buffer *out = &recorder->sheaf.bytes;
    if (!recorder->running)
        return;
    if (recorder->world != tap->index) {
        put_unsigned(out, ENTRY_IN_WORLD);
        put_unsigned(out, recorder->world = tap->index);
    }
    put_unsigned(out, type == recorder->command ? ENTRY_SAME_AGAIN : ENTRY_COMMAND);
    if (type != recorder->command)
        put_slice(out, slice_of(type->fields->name));
    recorder->command = type;
    fields_encode(type->fields, arguments, fields_all(type->fields), recorder->sim->content->names,
                  NAMES_AS_TEXT, out);
    if (!recorder->live && is_backed_up(recorder))
        hand_over(recorder);
}

static void on_tick(Observer *self) {
    Recorder *recorder = ((Tap *)self)->recorder;
    uint64_t age = (recorder->tick = recorder->sim->state.tick) - recorder->began;
    if (recorder->running) {
        bool hashed = !recorder->live || age % LIVE_HASH_TICKS == 0;
        put_unsigned(&recorder->sheaf.bytes, hashed ? ENTRY_HASHED_TICK : ENTRY_TICK);
        put_unsigned(&recorder->sheaf.bytes,
                     hashed ? worlds_hash(recorder->sim) : recording_dice(recorder->sim));
        if (age % recorder->snapshot_ticks == 0)
            seal_worlds(recorder, BLOCK_SNAPSHOT, 0);
    }
    if (age % TICKS_PER_SECOND == 0)
        keep_writing(recorder);
}

static void on_reload(Observer *self, const Content *before) {
    Recorder *recorder = ((Tap *)self)->recorder;
    bool is_new_round = before == recorder->sim->content;
    VEC_EACH (tap, &recorder->taps)
        captured_free(&(*tap)->captured);
    if (is_new_round && recorder->live) {
        end_file(recorder, false);
    } else if (is_new_round && recorder->running) {
        seal_worlds(recorder, BLOCK_RENEWAL, 0);
    } else if (recorder->running) {
        seal_play(recorder);
        bundle_write(before, recorder->sim->content, BUNDLE_EVERYTHING, &recorder->sheaf.bytes);
        seal(recorder, BLOCK_RELOAD);
    }
    if (!is_new_round) // captures point to the content that is about to go
        write_all(recorder);
}

static void on_world(Observer *self, Sim *added);

static void follow(Recorder *recorder, Sim *sim) {
    Tap *tap = NEW(Tap);
    *tap = (Tap){
        {.command = on_command}, .recorder = recorder, .sim = sim, .index = recorder->taps.count};
    if (!tap->index)
        tap->observer = (Observer){
            .command = on_command, .tick = on_tick, .reload = on_reload, .world = on_world};
    VEC_PUSH(&recorder->taps, tap);
    sim_observe(sim, &tap->observer);
}

static void on_world(Observer *self, Sim *added) {
    Recorder *recorder = ((Tap *)self)->recorder;
    follow(recorder, added);
    if (recorder->running)
        seal_worlds(recorder, BLOCK_WORLD, recorder->taps.count - 1);
}

Recorder *recorder_create(Sim *sim, const Strings *packs, bool live) {
    Recorder *recorder = NEW(Recorder);
    recorder->sim = worlds_first(sim);
    recorder->snapshot_ticks = USUAL_SNAPSHOT_SECONDS * TICKS_PER_SECOND;
    recorder->live = live;
    recorder->tick = sim->state.tick;
    recorder->scribe = scribe_create();
    VEC_EACH (pack, packs)
        VEC_PUSH(&recorder->packs, os_whole_path(*pack));
    VEC_EACH (each, worlds_of(sim))
        follow(recorder, *each);
    return recorder;
}

void recorder_space_snapshots(Recorder *recorder, uint32_t ticks) {
    recorder->snapshot_ticks = ticks;
}

static void begin_file(Recorder *recorder, const char *path, FILE *file) {
    Buffer *out = &recorder->sheaf.bytes;
    put_slice(out, slice_of(recording_build));
    put_unsigned(out, recording_content_stamp(recorder->sim->content));
    put_signed(out, time(NULL));
    VEC_EACH (pack, &recorder->packs)
        put_slice(out, slice_of(*pack));
    Draught *origin = seal(recorder, BLOCK_ORIGIN);
    origin->path = string_copy(path);
    origin->file = file;
    recorder->report = (ScribeReport){.files = ++recorder->files};
    recorder->running = true;
    recorder->began = recorder->tick;
    seal_worlds(recorder, BLOCK_SNAPSHOT, 0);
}

void recorder_turn_to(Recorder *recorder, const char *path) {
    end_file(recorder, true);
    if (path && is_backed_up(recorder) && scribe_busy(recorder->scribe))
        give_up(recorder);
    else if (path)
        begin_file(recorder, path, NULL);
    keep_writing(recorder);
}

Recorder *recorder_start(const char *path, Sim *sim, const Strings *packs, Error *error) {
    FILE *file = blocks_create(path, error);
    if (!file)
        return NULL;
    Recorder *recorder = recorder_create(sim, packs, false);
    begin_file(recorder, path, file);
    hand_over(recorder);
    return recorder;
}

bool recorder_is_running(const Recorder *recorder) {
    return recorder->running;
}

bool recorder_is_sound(const Recorder *recorder, Error *error) {
    return !recorder->report.failed || error_set(error, "%s", recorder->report.error.message);
}

uint64_t recorder_size(const Recorder *recorder) {
    return recorder->report.size;
}

bool recorder_finish(Recorder *recorder, Error *error) {
    if (!recorder)
        return true;
    end_file(recorder, true);
    write_all(recorder);
    bool ok = recorder_is_sound(recorder, error);
    scribe_destroy(recorder->scribe);
    VEC_EACH (tap, &recorder->taps) {
        sim_unobserve((*tap)->sim, &(*tap)->observer);
        captured_free(&(*tap)->captured);
        free(*tap);
    }
    VEC_FREE(&recorder->taps);
    VEC_FREE(&recorder->sheaf.draughts);
    VEC_FREE(&recorder->sheaf.bytes);
    strings_free(&recorder->packs);
    free(recorder);
    return ok;
}
