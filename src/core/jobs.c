/* The worker pool. Between the stages of one frame a worker spins, since waking from sleep takes
 * longer than many jobs; after that it sleeps. */
#include <quoin/jobs.h>

#include "core/os.h"

#include <quoin/maths.h>

#include <stdatomic.h>

static const double SPIN_SECONDS = 150e-6;

typedef struct {
    qn_thread *thread;
    int32_t number;
} worker;

static struct {
    atomic_int threads; /* Zero until first asked for. */
    atomic_bool busy;   /* Held by the one caller that is using the pool. */
    bool started;
    worker workers[QN_MAX_THREADS];
    qn_mutex *mutex;
    qn_signal *changed;
    atomic_int sleepers;
    atomic_bool stopping;

    qn_job *job;
    void *context;
    int32_t count;
    atomic_int unclaimed; /* Pieces that nobody has begun. Above zero, the fields above are set. */
    atomic_int unfinished;
} pool;

static bool has_work(void) {
    return atomic_load(&pool.unclaimed) > 0 || atomic_load(&pool.stopping);
}

static bool is_finished(void) {
    return atomic_load(&pool.unfinished) == 0;
}

static void wait_until(bool (*ready)(void)) {
    double give_up = qn_clock_seconds() + SPIN_SECONDS;
    while (qn_clock_seconds() < give_up) {
        if (ready()) {
            return;
        }
    }
    qn_mutex_lock(pool.mutex);
    atomic_fetch_add(&pool.sleepers, 1);
    while (!ready()) {
        qn_signal_wait(pool.changed, pool.mutex);
    }
    atomic_fetch_sub(&pool.sleepers, 1);
    qn_mutex_unlock(pool.mutex);
}

static void wake_sleepers(void) {
    if (atomic_load(&pool.sleepers) > 0) {
        qn_mutex_lock(pool.mutex);
        qn_mutex_unlock(pool.mutex);
        qn_signal_wake_all(pool.changed);
    }
}

static void do_pieces(int32_t number) {
    int done = 0;
    for (int left = atomic_fetch_sub(&pool.unclaimed, 1); left > 0;
         left = atomic_fetch_sub(&pool.unclaimed, 1)) {
        pool.job(pool.context, pool.count - left, number);
        done++;
    }
    if (done > 0 && atomic_fetch_sub(&pool.unfinished, done) == done && number != 0) {
        wake_sleepers();
    }
}

static void work(void *context) {
    const worker *self = context;
    while (!atomic_load(&pool.stopping)) {
        do_pieces(self->number);
        wait_until(has_work);
    }
}

static void stop_workers(void) {
    if (!pool.started) {
        return;
    }
    atomic_store(&pool.stopping, true);
    wake_sleepers();
    for (int32_t i = 1; i < QN_MAX_THREADS; i++) {
        qn_thread_join(pool.workers[i].thread);
        pool.workers[i].thread = NULL;
    }
    atomic_store(&pool.stopping, false);
    pool.started = false;
}

static void start_workers(void) {
    if (!pool.mutex) {
        pool.mutex = qn_mutex_create();
        pool.changed = qn_signal_create();
    }
    for (int32_t i = 1; i < qn_jobs_threads(); i++) {
        pool.workers[i].number = i;
        pool.workers[i].thread = qn_thread_start(work, &pool.workers[i], "quoin worker");
    }
    pool.started = true;
}

void qn_jobs_run(qn_job *job, void *context, int32_t count) {
    if (count <= 1 || qn_jobs_threads() == 1 || atomic_exchange(&pool.busy, true)) {
        for (int32_t i = 0; i < count; i++) {
            job(context, i, 0);
        }
        return;
    }
    if (!pool.started) {
        start_workers();
    }
    pool.job = job;
    pool.context = context;
    pool.count = count;
    atomic_store(&pool.unfinished, count);
    atomic_store(&pool.unclaimed, count);
    wake_sleepers();
    do_pieces(0);
    wait_until(is_finished);
    atomic_store(&pool.busy, false);
}

static int32_t usable_threads(int32_t wanted) {
    return qn_clamp(wanted > 0 ? wanted : qn_os_core_count(), 1, QN_MAX_THREADS);
}

int32_t qn_jobs_threads(void) {
    if (atomic_load(&pool.threads) == 0) {
        atomic_store(&pool.threads, usable_threads(0));
    }
    return atomic_load(&pool.threads);
}

void qn_jobs_set_threads(int32_t count) {
    stop_workers();
    atomic_store(&pool.threads, usable_threads(count));
}
