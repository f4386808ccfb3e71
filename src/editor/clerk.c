#include "editor/clerk.h"

#include "base/os.h"
#include "store/pmap.h"

// It starts after this long a pause, and for someone who never pauses, after that long.
#define PAUSE_SECONDS 0.4
#define LONGEST_SECONDS 10.0

bool map_write_file(const Map *map, const char *path, Error *error) {
    Buffer text = {0};
    pmap_write(map, &text);
    bool ok = os_write_file(path, buffer_slice(&text), FILE_SHARED, error);
    VEC_FREE(&text);
    return ok;
}

static void run_errand(void *context, size_t index, int worker) {
    (void)index;
    (void)worker;
    Errand *errand = context;
    errand->ok = !errand->autosave ||
                 map_write_file(errand->map, errand->autosave, &errand->error) ||
                 error_prefix(&errand->error, "Cannot autosave: ");
    errand->ok &= map_check(errand->map, &errand->flaws, &errand->error);
}

static Key flaw_key(const Flaw *flaw) {
    Int3 at = flaw->cell;
    return (Key){(uint64_t)(uint32_t)at.x << 32 | (uint32_t)at.z,
                 (uint64_t)(flaw->kind + 1) << 32 | (uint32_t)at.y};
}

// An imported map comes with hundreds, among which the mapper's own would be lost.
static void take_flaws(Clerk *clerk, Flaws *found) {
    if (!clerk->has_flaws)
        VEC_EACH (flaw, found)
            table_set_number(&clerk->inherited, flaw_key(flaw), 1);
    clerk->flaws.count = 0;
    VEC_EACH (flaw, found)
        if (!table_number(&clerk->inherited, flaw_key(flaw)))
            VEC_PUSH(&clerk->flaws, *flaw);
    clerk->fresh = clerk->flaws.count;
    VEC_EACH (flaw, found)
        if (table_number(&clerk->inherited, flaw_key(flaw)))
            VEC_PUSH(&clerk->flaws, *flaw);
    clerk->has_flaws = true;
    VEC_FREE(found);
}

void clerk_wait(Clerk *clerk) {
    if (!clerk->errand.map)
        return;
    workers_wait(clerk->workers);
    take_flaws(clerk, &clerk->errand.flaws);
    // The counts of references to overrides are for this thread alone.
    map_destroy(clerk->errand.map);
    free(clerk->errand.autosave);
    clerk->errand.map = NULL;
}

bool clerk_update(Clerk *clerk, const Sketch *sketch, const char *autosave, double now,
                  Error *error) {
    if (clerk->errand.map) {
        if (workers_busy(clerk->workers))
            return true;
        clerk_wait(clerk);
        return clerk->errand.ok || error_set(error, "%s", clerk->errand.error.message);
    }
    uint64_t version = sketch_version(sketch);
    if (version != clerk->seen || !clerk->workers)
        clerk->since = now;
    clerk->seen = version;
    clerk->workers = clerk->workers ? clerk->workers : workers_create(1);
    if (clerk->started && version == clerk->version)
        clerk->due = now + LONGEST_SECONDS;
    else if (!sketch->changing &&
             (now > clerk->since + PAUSE_SECONDS || (clerk->started && now > clerk->due))) {
        clerk->started = true;
        clerk->version = version;
        clerk->due = now + LONGEST_SECONDS;
        clerk->errand = (Errand){.map = sketch_snapshot(sketch),
                                 .autosave = autosave ? string_copy(autosave) : NULL};
        workers_start(clerk->workers, run_errand, &clerk->errand, 1);
    }
    return true;
}

void clerk_free(Clerk *clerk) {
    clerk_wait(clerk);
    if (clerk->workers)
        workers_destroy(clerk->workers);
    VEC_FREE(&clerk->flaws);
    table_free(&clerk->inherited);
    *clerk = (Clerk){0};
}
