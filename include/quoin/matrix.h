/* quoin/matrix.h: matrices and transforms, for drawing. Their last bits may differ between
 * machines, so keep them out of simulation code. */
#ifndef QUOIN_MATRIX_H
#define QUOIN_MATRIX_H

#include <quoin/box.h>

QN_BEGIN_DECLS

/* Indexed m[column][row], as in OpenGL and glTF. */
typedef struct {
    float m[4][4];
} qn_mat4;

/* A place in the world, or inside a parent. Zero leaves things where they are.
 * It scales, then turns about x, about y and about z, then moves. */
typedef struct qn_transform {
    qn_vec3 position;
    qn_vec3 rotation;                  /* Radians about each axis, counter-clockwise. */
    qn_vec3 scale;                     /* Default 1 on each axis. */
    const struct qn_transform *parent; /* Optional. Followed up to QN_MAX_NESTING deep. */
} qn_transform;

/* The matrix that takes points from the transform's own space to the world. */
qn_mat4 qn_transform_matrix(const qn_transform *transform);

/* The same in one expression: QN_PLACE(.position = {1, 2, 0}, .rotation.z = heading). C only. */
#define QN_PLACE(...) qn_transform_matrix(&(qn_transform){__VA_ARGS__})

qn_mat4 qn_mat4_identity(void);
qn_mat4 qn_mat4_translation(qn_vec3 offset);
/* Counter-clockwise when `axis` points at the viewer. */
qn_mat4 qn_mat4_rotation(qn_vec3 axis, float angle);
/* Takes the unit axes to `x`, `y` and `z`, and the origin to `origin`. */
qn_mat4 qn_mat4_from_axes(qn_vec3 x, qn_vec3 y, qn_vec3 z, qn_vec3 origin);
/* Does `child`, then `parent`. */
qn_mat4 qn_mat4_multiply(qn_mat4 parent, qn_mat4 child);
qn_mat4 qn_mat4_inverse(qn_mat4 matrix);

/* These two take a matrix without perspective. */
qn_vec3 qn_mat4_point(const qn_mat4 *matrix, qn_vec3 point);
qn_vec3 qn_mat4_direction(const qn_mat4 *matrix, qn_vec3 direction);

QN_END_DECLS
#endif
