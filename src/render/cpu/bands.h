/* Shares a picture's tiles among the threads.
 *
 * Each thread starts on a band of tiles that is its own from frame to frame, which keeps pixels,
 * meshes and shadows in that core's cache, and then helps with the others' bands. */
#ifndef QUOIN_RENDER_CPU_BANDS_H
#define QUOIN_RENDER_CPU_BANDS_H

#include <quoin/jobs.h>

/* As qn_jobs_run, with a tile's number for the index. */
void qn_bands_run(qn_job *draw_tile, void *context, int32_t tile_count);

#endif
