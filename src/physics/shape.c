/* The shapes of rigid bodies. */
#include "physics/shape.h"

static qn_bound bound_piece(qn_loop piece) {
    qn_bound bound = {0};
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

/* The least circle around two others. */
static qn_bound bound_both(const qn_bound *a, const qn_bound *b) {
    const qn_bound *larger = a->radius > b->radius ? a : b;
    const qn_bound *smaller = larger == a ? b : a;
    const float apart = qn_v2_distance(a->centre, b->centre);
    const float growth = (apart + smaller->radius - larger->radius) / 2;
    qn_bound both = {larger->centre, larger->radius, qn_maxf(a->farthest, b->farthest)};
    if (growth > 0 && apart > 0) {
        both.centre = qn_v2_lerp(larger->centre, smaller->centre, growth / apart);
        both.radius += growth;
    }
    return both;
}

/* The shape's bounds have room for the whole tree, so they do not move. */
static qn_bound bound_run(qn_rigid_shape *shape, int32_t first, int32_t count) {
    qn_bound bound;
    if (count == 1) {
        bound = bound_piece(qn_outline_loop(&shape->pieces, first));
    } else {
        qn_bound *halves = shape->bounds.items + shape->bounds.count;
        shape->bounds.count += 2;
        halves[0] = bound_run(shape, first, count / 2);
        halves[1] = bound_run(shape, first + count / 2, count - count / 2);
        bound = bound_both(&halves[0], &halves[1]);
        bound.halves = halves;
    }
    bound.first_piece = first;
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

static void add_piece(qn_rigid_shape *shape, qn_loop piece) {
    qn_vec2 before = piece.points[piece.count - 1];
    for (int32_t i = 0; i < piece.count; i++) {
        const qn_vec2 backward = qn_v2_normalize(qn_v2_sub(before, piece.points[i]));
        shape->normals[shape->pieces.points.count] = qn_v2_left(backward);
        qn_outline_add(&shape->pieces, piece.points[i]);
        before = piece.points[i];
    }
    qn_outline_close(&shape->pieces);
}

qn_rigid_shape *qn_rigid_shape_create(const qn_outline *pieces, float safe_step) {
    const int32_t count = pieces->ends.count;
    if (count == 0) {
        return NULL;
    }
    qn_rigid_shape *shape = QN_NEW(qn_rigid_shape);
    shape->normals = QN_NEW_ARRAY(qn_vec2, pieces->points.count);
    for (int32_t i = 0; i < count; i++) {
        add_piece(shape, qn_outline_loop(pieces, i));
    }
    QN_RESERVE(shape->bounds, 2 * count - 1);
    qn_bound *whole = QN_PUSH(shape->bounds);
    *whole = bound_run(shape, 0, count);
    shape->reach = whole->farthest;
    shape->moment = moment_of(pieces);
    shape->safe_step = safe_step;
    return shape;
}

void qn_rigid_shape_destroy(qn_rigid_shape *shape) {
    if (shape) {
        qn_outline_free(&shape->pieces);
        qn_free(shape->normals);
        qn_free(shape->bounds.items);
        qn_free(shape);
    }
}
