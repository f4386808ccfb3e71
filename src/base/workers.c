#include "base/workers.h"

#include "base/memory.h"
#include "base/os.h"
#include "base/text.h"

#include <pthread.h>

typedef struct {
    Workers *pool;
    pthread_t thread;
    int number;
} Worker;

struct Workers {
    pthread_mutex_t lock;
    pthread_cond_t started, finished;
    Chore job;
    void *context;
    size_t count, taken, done;
    bool stopping, gives_way;
    int threads;
    Worker *each;
};

#define WORKERS_VARIABLE "PERIGEE_WORKERS"
enum { WORKER_LIMIT = 256 };

static bool read_setting(int64_t *count, Error *error) {
    const char *given = getenv(WORKERS_VARIABLE);
    return !given || !*given || text_to_integer(slice_of(given), 1, WORKER_LIMIT, count, error) ||
           error_prefix(error, WORKERS_VARIABLE ": ");
}

bool workers_check_setting(Error *error) {
    return read_setting(&(int64_t){0}, error);
}

int workers_wanted(void) {
    int64_t count = 0;
    return read_setting(&count, &(Error){""}) && count ? (int)count : os_core_count();
}

// Called, and returns, with the lock held.
static void run_jobs(Workers *pool, int worker) {
    while (pool->taken < pool->count) {
        size_t index = pool->taken++;
        pthread_mutex_unlock(&pool->lock);
        pool->job(pool->context, index, worker);
        pthread_mutex_lock(&pool->lock);
        if (++pool->done == pool->count)
            pthread_cond_signal(&pool->finished);
    }
}

static void *worker_main(void *argument) {
    const Worker *worker = argument;
    Workers *pool = worker->pool;
    if (pool->gives_way)
        os_give_way();
    pthread_mutex_lock(&pool->lock);
    for (run_jobs(pool, worker->number); !pool->stopping; run_jobs(pool, worker->number))
        pthread_cond_wait(&pool->started, &pool->lock);
    pthread_mutex_unlock(&pool->lock);
    return NULL;
}

static Workers *create(int threads, bool gives_way) {
    Workers *pool = NEW(Workers);
    pool->gives_way = gives_way;
    pthread_mutex_init(&pool->lock, NULL);
    pthread_cond_init(&pool->started, NULL);
    pthread_cond_init(&pool->finished, NULL);
    pool->each = NEW_ARRAY(Worker, (size_t)threads);
    for (; pool->threads < threads; pool->threads++) {
        Worker *worker = &pool->each[pool->threads];
        *worker = (Worker){.pool = pool, .number = pool->threads + 1};
        if (pthread_create(&worker->thread, NULL, worker_main, worker) != 0)
            break;
    }
    return pool;
}

Workers *workers_create(int threads) {
    return create(threads, false);
}

Workers *workers_create_background(void) {
    return create(1, true);
}

void workers_destroy(Workers *workers) {
    if (!workers)
        return;
    pthread_mutex_lock(&workers->lock);
    workers->stopping = true;
    pthread_cond_broadcast(&workers->started);
    pthread_mutex_unlock(&workers->lock);
    for (int i = 0; i < workers->threads; i++)
        pthread_join(workers->each[i].thread, NULL);
    pthread_mutex_destroy(&workers->lock);
    pthread_cond_destroy(&workers->started);
    pthread_cond_destroy(&workers->finished);
    free(workers->each);
    free(workers);
}

int workers_size(const Workers *workers) {
    return workers->threads + 1;
}

void workers_start(Workers *workers, Chore job, void *context, size_t count) {
    pthread_mutex_lock(&workers->lock);
    workers->job = job;
    workers->context = context;
    workers->count = count;
    workers->taken = workers->done = 0;
    pthread_cond_broadcast(&workers->started);
    pthread_mutex_unlock(&workers->lock);
}

bool workers_busy(Workers *workers) {
    pthread_mutex_lock(&workers->lock);
    bool busy = workers->done < workers->count;
    pthread_mutex_unlock(&workers->lock);
    return busy;
}

void workers_wait(Workers *workers) {
    pthread_mutex_lock(&workers->lock);
    run_jobs(workers, 0);
    while (workers->done < workers->count)
        pthread_cond_wait(&workers->finished, &workers->lock);
    pthread_mutex_unlock(&workers->lock);
}
