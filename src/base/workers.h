// base/workers.h: a pool of threads that share out one batch of jobs at a time.
#pragma once
#include "base/error.h"

#include <stddef.h>

typedef struct Workers Workers;

// `worker` is below the pool's size, and no two jobs run with the same one at once.
typedef void (*Chore)(void *context, size_t index, int worker);

// How many may work on one large job: PERIGEE_WORKERS, or else one for each core.
int workers_wanted(void);
// Fails if that variable is set to something else than such a number.
bool workers_check_setting(Error *error);

// With no threads, a batch runs inside workers_wait.
Workers *workers_create(int threads);
// One thread, which gives way to ticks and frames when cores are short.
Workers *workers_create_background(void);
void workers_destroy(Workers *workers);
// Its threads, and the one that waits.
int workers_size(const Workers *workers);

// Starts jobs 0 to count - 1 and returns at once. The batch before must have been waited for.
void workers_start(Workers *workers, Chore job, void *context, size_t count);
bool workers_busy(Workers *workers);
// Helps with the batch until it is done.
void workers_wait(Workers *workers);
