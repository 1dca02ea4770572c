/* A rigid shape's convex pieces, and a circle around each. */
#ifndef QUOIN_PHYSICS_SHAPE_H
#define QUOIN_PHYSICS_SHAPE_H

#include <quoin/rigid.h>

typedef struct {
    qn_vec2 centre;
    float radius;
    float farthest; /* From the origin. */
} qn_piece_bound;

struct qn_rigid_shape {
    qn_outline pieces;
    qn_piece_bound *bounds;           /* One for each piece. */
    float inner_radius, outer_radius; /* However it turns, it stays between these two circles. */
    float moment;                     /* Of inertia, for a mass of 1. */
    float safe_step;
};

#endif
