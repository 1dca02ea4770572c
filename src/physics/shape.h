/* A rigid shape's convex pieces, under a tree of circles that finds those near a place. */
#ifndef QUOIN_PHYSICS_SHAPE_H
#define QUOIN_PHYSICS_SHAPE_H

#include <quoin/rigid.h>

/* A circle around a run of pieces. Unless that is one piece, two halves share the run. */
typedef struct qn_bound {
    qn_vec2 centre;
    float radius;
    float farthest; /* Of any of their points from the shape's origin. */
    int32_t first_piece;
    const struct qn_bound *halves; /* Two, or NULL. */
} qn_bound;

struct qn_rigid_shape {
    qn_outline pieces;
    qn_vec2 *normals; /* For each of the pieces' points, out of the edge that ends there. */
    QN_ARRAY(qn_bound) bounds; /* The first is around them all. */
    float reach;               /* From the origin to the farthest point. */
    float moment;              /* Of inertia, for a mass of 1. */
    float safe_step;
};

#endif
