/* Finds where on the screen a sweep's draws are, and sorts them into its tiles, on every thread. */
#ifndef QUOIN_RENDER_CPU_BINS3D_H
#define QUOIN_RENDER_CPU_BINS3D_H

#include "render/cpu/sweep.h"

#include <quoin/jobs.h>

/* What a sweep draws, and from where. */
typedef struct {
    const qn_mat4 *to_clip;
    const int32_t *chosen; /* Indices in the view's draws, or NULL for the first `count`. */
    int32_t count, solid_count;
} qn_sweep_subject;

typedef struct {
    const qn_draw *source;
    qn_mesh *mesh;          /* NULL for cards. */
    int32_t most_sightings; /* At first, as many as it has triangles or cards. */
    qn_phase phase;
} qn_listed_draw;

/* Draws in a row that one thread sights and bins. */
typedef struct {
    int32_t first_draw, end_draw;
    int32_t first_sighting, end_sighting;
} qn_draw_batch;

enum { QN_BATCHES_FOR_A_THREAD = 4 };

/* Working memory, kept between frames. Zero is empty. */
typedef struct {
    QN_ARRAY(qn_listed_draw) listed, cutouts;
    QN_ARRAY(qn_mesh *) changed;
    qn_draw_batch batches[QN_BATCHES_FOR_A_THREAD * QN_MAX_THREADS];
    int32_t batch_count;
    QN_ARRAY(qn_sweep_draw) draws;
    QN_ARRAY(qn_sighting) sightings;
    QN_ARRAY(int32_t) cursors; /* For each batch, one for each tile. */
    QN_ARRAY(int32_t) starts, binned;
} qn_bins3d;

/* Sets the sweep's tiles, draws, sightings and bins. Returns how many tiles it has. */
int32_t qn_bins3d_fill(qn_bins3d *bins, qn_pixel_sweep *sweep, const qn_sweep_subject *subject);
void qn_bins3d_free(qn_bins3d *bins);

#endif
