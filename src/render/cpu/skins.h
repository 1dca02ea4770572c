/* The clusters of a view's skinned draws, moved by their joints once for all its sweeps. */
#ifndef QUOIN_RENDER_CPU_SKINS_H
#define QUOIN_RENDER_CPU_SKINS_H

#include "core/arena.h"
#include "render/cpu/clusters.h"

typedef struct {
    const qn_mat4 *joints; /* NULL if no sweep draws it. */
    const qn_clusters *at_rest;
    qn_clusters posed; /* Only its rows and boxes are its own. */
} qn_skinned_clusters;

/* Zero is empty. */
typedef struct {
    QN_ARRAY(qn_skinned_clusters) list; /* By a draw's `skinning`. */
    qn_arena memory;
} qn_skins;

void qn_skins_pose(qn_skins *skins, const qn_view *view);
void qn_skins_free(qn_skins *skins);
/* The clusters that a draw shows, whether or not it is skinned. */
const qn_clusters *qn_skins_clusters_of(const qn_skins *skins, const qn_draw *draw);

/* Fills the rows and boxes of `posed`. */
typedef void qn_skin_fn(const qn_skinned_clusters *skin);
QN_WIDE_DECLARE(qn_skin_fn, qn_skin_clusters);

#endif
