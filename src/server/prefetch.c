#include "server/prefetch.h"

#include "base/workers.h"
#include "world/land.h"

enum { BATCH_LIMIT = 48 };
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
    LandSurvey survey;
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
    prefetch->batch.count = 0;
    land_release(prefetch->land);
    prefetch->land = NULL;
}

void prefetch_destroy(Prefetch *prefetch) {
    if (prefetch->workers)
        workers_wait(prefetch->workers);
    finish_batch(prefetch, NULL);
    workers_destroy(prefetch->workers);
    VEC_FREE(&prefetch->batch);
    free(prefetch);
}

static void generate(void *context, size_t index, int worker) {
    (void)index, (void)worker;
    Prefetch *prefetch = context;
    LandSurvey *survey = &prefetch->survey;
    VEC_EACH (fetch, &prefetch->batch) {
        Int3 origin = chunk_origin(fetch->at);
        if (fetch == prefetch->batch.items || survey->x != origin.x || survey->z != origin.z)
            land_survey(prefetch->land, origin.x, origin.z, 1, survey);
        fetch->chunk = land_generate(prefetch->land, survey, fetch->at);
    }
}

// Column by column, since the chunks of one share a survey.
static void want_around(Prefetch *prefetch, const Grid *grid, Int3 middle) {
    for (int i = 0; i < 27 && prefetch->batch.count < BATCH_LIMIT; i++) {
        Int3 at = int3_add(middle, int3(i / 9 - 1, i % 3 - 1, i / 3 % 3 - 1));
        if (!grid_loaded(grid, at))
            VEC_PUSH(&prefetch->batch, (Fetch){at, NULL});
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
    prefetch->workers = prefetch->workers ? prefetch->workers : workers_create(1);
    workers_start(prefetch->workers, generate, prefetch, 1);
}
