#include "server/prefetch.h"

#include "base/workers.h"
#include "world/land.h"

enum { BATCH_LIMIT = 48, THREAD_LIMIT = 4 };
// Seconds ahead of a moving player.
#define LOOK_AHEAD 0.5

typedef struct {
    Int3 at;
    Chunk *chunk;
} Fetch;

struct Prefetch {
    Workers *workers; // started when first needed
    Land *land;       // of the batch
    VEC(Fetch) batch;
    VEC(size_t) columns; // where each begins in the batch
    LandSurvey surveys[THREAD_LIMIT + 1];
};

Prefetch *prefetch_create(void) {
    return NEW(Prefetch);
}

// Those of another land, or with no grid to go to, are thrown away.
static void finish_batch(Prefetch *prefetch, Grid *grid) {
    VEC_EACH (fetch, &prefetch->batch) {
        if (grid && grid->land == prefetch->land)
            grid_adopt(grid, fetch->chunk);
        else
            chunk_free(fetch->chunk);
    }
    prefetch->batch.count = prefetch->columns.count = 0;
    land_release(prefetch->land);
    prefetch->land = NULL;
}

void prefetch_destroy(Prefetch *prefetch) {
    if (prefetch->workers)
        workers_wait(prefetch->workers);
    finish_batch(prefetch, NULL);
    workers_destroy(prefetch->workers);
    VEC_FREE(&prefetch->batch);
    VEC_FREE(&prefetch->columns);
    free(prefetch);
}

static void generate_column(void *context, size_t column, int worker) {
    Prefetch *prefetch = context;
    LandSurvey *survey = &prefetch->surveys[worker];
    Fetch *fetches = prefetch->batch.items;
    size_t first = prefetch->columns.items[column], end = column + 1 < prefetch->columns.count
                                                              ? prefetch->columns.items[column + 1]
                                                              : prefetch->batch.count;
    Int3 origin = chunk_origin(fetches[first].at);
    land_survey(prefetch->land, origin.x, origin.z, 1, survey);
    for (size_t i = first; i < end; i++)
        fetches[i].chunk = land_generate(prefetch->land, survey, fetches[i].at);
}

// Column by column, since the chunks of one share a survey.
static void want_around(Prefetch *prefetch, const Grid *grid, Int3 middle) {
    for (int column = 0; column < 9 && prefetch->batch.count < BATCH_LIMIT; column++) {
        size_t first = prefetch->batch.count;
        for (int y = -1; y <= 1; y++) {
            Int3 at = int3_add(middle, int3(column / 3 - 1, y, column % 3 - 1));
            if (!grid_loaded(grid, at))
                VEC_PUSH(&prefetch->batch, (Fetch){at, NULL});
        }
        if (prefetch->batch.count > first)
            VEC_PUSH(&prefetch->columns, first);
    }
}

void prefetch_update(Prefetch *prefetch, Sim *sim) {
    if (!sim->grid->land || (prefetch->workers && workers_busy(prefetch->workers)))
        return;
    finish_batch(prefetch, sim->grid);
    for (Cursor each = entities_with(sim->entities, &player_fields); cursor_next(&each);) {
        const Motion *motion = motion_of(sim->entities, each.entity);
        Vec3 position = place_of(sim->entities, each.entity)->position;
        Vec3 ahead = motion ? vec3_scale(motion->velocity, LOOK_AHEAD) : vec3(0, 0, 0);
        if (each.entity.slot->space_handle)
            want_around(prefetch, sim->grid,
                        int3_shift(vec3_cell(vec3_add(position, ahead)), CHUNK_BITS));
    }
    if (!prefetch->batch.count)
        return;
    prefetch->land = land_hold(sim->grid->land);
    // The tick never waits for them, so even a lone worker is a thread.
    if (!prefetch->workers)
        prefetch->workers = workers_create(CLAMP(workers_wanted() - 1, 1, THREAD_LIMIT));
    workers_start(prefetch->workers, generate_column, prefetch, prefetch->columns.count);
}
