#include "store/recording/scribe.h"

#include "base/workers.h"

#include <errno.h>

struct Scribe {
    Workers *thread;
    Sheaf sheaf;
    char *path;
    FILE *file; // NULL between files, and after a failure
    VEC(Likeness) worlds;
    Buffer start; // the file's first snapshot, or its round's, which later ones are much like
    ScribeReport report;
};

Scribe *scribe_create(void) {
    Scribe *scribe = NEW(Scribe);
    scribe->thread = workers_create_background();
    return scribe;
}

static void fail(Scribe *scribe) {
    if (!scribe->report.failed)
        error_write(&scribe->report.error, "%s: the recording could not be written in full: %s",
                    scribe->path, strerror(errno));
    scribe->report.failed = true;
}

static void close_file(Scribe *scribe) {
    if (scribe->file && fclose(scribe->file) != 0)
        fail(scribe);
    scribe->file = NULL;
}

void scribe_destroy(Scribe *scribe) {
    workers_destroy(scribe->thread);
    close_file(scribe);
    VEC_EACH (world, &scribe->worlds)
        likeness_free(world);
    VEC_FREE(&scribe->worlds);
    VEC_FREE(&scribe->start);
    VEC_FREE(&scribe->sheaf.draughts);
    VEC_FREE(&scribe->sheaf.bytes);
    free(scribe->path);
    free(scribe);
}

static void begin_file(Scribe *scribe, const Draught *origin) {
    close_file(scribe);
    free(scribe->path);
    scribe->path = origin->path;
    scribe->start.count = 0;
    ScribeReport *report = &scribe->report;
    *report = (ScribeReport){.files = report->files + 1};
    scribe->file = origin->file ? origin->file : blocks_create(origin->path, &report->error);
    report->failed = !scribe->file;
}

static void write_block(Scribe *scribe, const Draught *draught, Slice bytes, Slice like) {
    if (!scribe->file)
        return;
    size_t size = blocks_write(scribe->file, draught->kind, draught->tick, bytes, like);
    scribe->report.size += size;
    if (!size)
        fail(scribe);
    if (!size || draught->kind == BLOCK_END)
        close_file(scribe);
}

// The likenesses are kept up even with no file, since later captures build on them.
static void write_worlds(Scribe *scribe, Draught *draught) {
    Buffer bytes = {0};
    for (size_t i = 0; i < draught->captures.count; i++) {
        size_t world = draught->first_world + i;
        while (scribe->worlds.count <= world)
            VEC_PUSH(&scribe->worlds, (Likeness){0});
        likeness_absorb(&scribe->worlds.items[world], &draught->captures.items[i]);
        likeness_write(&scribe->worlds.items[world], &bytes);
    }
    VEC_FREE(&draught->captures);
    bool is_later = draught->kind == BLOCK_SNAPSHOT && scribe->start.count;
    write_block(scribe, draught, buffer_slice(&bytes),
                is_later ? buffer_slice(&scribe->start) : (Slice){0});
    if (!is_later && block_holds_worlds(draught->kind)) {
        Buffer old = scribe->start;
        scribe->start = bytes;
        bytes = old;
    }
    VEC_FREE(&bytes);
}

static void write_sheaf(void *context, size_t index, int worker) {
    (void)index, (void)worker;
    Scribe *scribe = context;
    Sheaf *sheaf = &scribe->sheaf;
    size_t start = 0;
    VEC_EACH (draught, &sheaf->draughts) {
        if (draught->kind == BLOCK_ORIGIN)
            begin_file(scribe, draught);
        if (draught->captures.count)
            write_worlds(scribe, draught);
        else
            write_block(scribe, draught, (Slice){sheaf->bytes.items + start, draught->end - start},
                        (Slice){0});
        start = draught->end;
    }
    sheaf->draughts.count = sheaf->bytes.count = 0;
}

bool scribe_busy(Scribe *scribe) {
    return workers_busy(scribe->thread);
}

const ScribeReport *scribe_wait(Scribe *scribe) {
    workers_wait(scribe->thread);
    return &scribe->report;
}

void scribe_hand(Scribe *scribe, Sheaf *sheaf) {
    Sheaf empty = scribe->sheaf;
    scribe->sheaf = *sheaf;
    *sheaf = empty;
    VEC_RESERVE(&scribe->sheaf.bytes, 0);
    workers_start(scribe->thread, write_sheaf, scribe, 1);
}
