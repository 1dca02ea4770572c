/* Poses, and the shapes of rigid bodies. */
#include "physics/shape.h"

qn_pose qn_pose_to_world(qn_pose frame, qn_pose local) {
    double sine = qn_sin_precise(frame.angle);
    double cosine = qn_cos_precise(frame.angle);
    return (qn_pose){frame.x + local.x * cosine - local.y * sine,
                     frame.y + local.x * sine + local.y * cosine, frame.angle + local.angle};
}

qn_pose qn_pose_to_local(qn_pose frame, qn_pose world) {
    return qn_pose_to_world((qn_pose){.angle = -frame.angle},
                            (qn_pose){world.x - frame.x, world.y - frame.y, world.angle});
}

static qn_piece_bound bound_of(qn_loop piece) {
    qn_piece_bound bound = {0};
    for (int32_t i = 0; i < piece.count; i++) {
        bound.centre =
            qn_v2_add(bound.centre, qn_v2_scale(piece.points[i], 1 / (float)piece.count));
    }
    for (int32_t i = 0; i < piece.count; i++) {
        bound.radius = qn_maxf(bound.radius, qn_v2_distance(bound.centre, piece.points[i]));
        bound.farthest = qn_maxf(bound.farthest, qn_v2_length(piece.points[i]));
    }
    return bound;
}

/* Sums over the triangles that join each edge to the origin. */
static float moment_of(const qn_outline *pieces) {
    double area = 0;
    double moment = 0;
    for (int32_t index = 0; index < pieces->ends.count; index++) {
        qn_loop piece = qn_outline_loop(pieces, index);
        for (int32_t i = 0; i < piece.count; i++) {
            qn_vec2 a = piece.points[i];
            qn_vec2 b = piece.points[(i + 1) % piece.count];
            area += qn_v2_cross(a, b);
            moment += qn_v2_cross(a, b) * (qn_v2_dot(a, a) + qn_v2_dot(a, b) + qn_v2_dot(b, b)) / 6;
        }
    }
    return area > 0 ? (float)(moment / area) : 1;
}

qn_rigid_shape *qn_rigid_shape_create(const qn_outline *pieces, float safe_step) {
    qn_rigid_shape *shape = QN_NEW(qn_rigid_shape);
    shape->bounds = QN_NEW_ARRAY(qn_piece_bound, pieces->ends.count);
    shape->inner_radius = INFINITY;
    shape->moment = moment_of(pieces);
    shape->safe_step = safe_step;
    for (int32_t index = 0; index < pieces->ends.count; index++) {
        qn_loop piece = qn_outline_loop(pieces, index);
        qn_piece_bound bound = bound_of(piece);
        shape->bounds[index] = bound;
        shape->outer_radius = qn_maxf(shape->outer_radius, bound.farthest);
        shape->inner_radius =
            qn_minf(shape->inner_radius, qn_v2_length(bound.centre) - bound.radius);
        for (int32_t i = 0; i < piece.count; i++) {
            qn_outline_add(&shape->pieces, piece.points[i]);
        }
        qn_outline_close(&shape->pieces);
    }
    return shape;
}

void qn_rigid_shape_destroy(qn_rigid_shape *shape) {
    if (shape) {
        qn_outline_free(&shape->pieces);
        qn_free(shape->bounds);
        qn_free(shape);
    }
}
