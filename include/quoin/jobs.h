/* quoin/jobs.h: one pool of worker threads, shared by the renderer and by games. */
#ifndef QUOIN_JOBS_H
#define QUOIN_JOBS_H

#include <quoin/base.h>

QN_BEGIN_DECLS

enum { QN_MAX_THREADS = 32 };

/* Does piece `index` of some work. `worker`, below qn_jobs_threads(), picks per-thread scratch. */
typedef void qn_job(void *context, int32_t index, int32_t worker);

/* Runs `job` for each index below `count`, in any order and on any thread, and waits for all.
 * While the pool is busy, as inside another job, the caller does all the pieces as worker 0. */
void qn_jobs_run(qn_job *job, void *context, int32_t count);

/* The number of threads that work, the caller included. */
int32_t qn_jobs_threads(void);
/* Sets that number while no job runs. Zero, the default, means one for each core. */
void qn_jobs_set_threads(int32_t count);

QN_END_DECLS
#endif
