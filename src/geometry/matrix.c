/* Matrices and transforms, on top of cglm. */
#include "geometry/matrix.h"

#include <quoin/matrix.h>

#define CGLM_ALL_UNALIGNED /* A qn_mat4 is aligned only as a float is. */
#include <cglm/affine.h>
#include <cglm/euler.h>
#include <cglm/mat4.h>

static qn_vec3 column(const qn_mat4 *matrix, int32_t index) {
    return qn_v3(matrix->m[index][0], matrix->m[index][1], matrix->m[index][2]);
}

qn_mat4 qn_mat4_from_axes(qn_vec3 x, qn_vec3 y, qn_vec3 z, qn_vec3 origin) {
    return (qn_mat4){{{x.x, x.y, x.z, 0},
                      {y.x, y.y, y.z, 0},
                      {z.x, z.y, z.z, 0},
                      {origin.x, origin.y, origin.z, 1}}};
}

qn_mat4 qn_mat4_identity(void) {
    return qn_mat4_translation(qn_v3(0, 0, 0));
}

qn_mat4 qn_mat4_translation(qn_vec3 offset) {
    return qn_mat4_from_axes(qn_v3(1, 0, 0), qn_v3(0, 1, 0), qn_v3(0, 0, 1), offset);
}

qn_mat4 qn_mat4_scaling(qn_vec3 factors) {
    return qn_mat4_from_axes(qn_v3(factors.x, 0, 0), qn_v3(0, factors.y, 0), qn_v3(0, 0, factors.z),
                             qn_v3(0, 0, 0));
}

qn_mat4 qn_mat4_rotation(qn_vec3 axis, float angle) {
    qn_mat4 result;
    glm_rotate_make(result.m, angle, (vec3){axis.x, axis.y, axis.z});
    return result;
}

qn_mat4 qn_mat4_multiply(qn_mat4 parent, qn_mat4 child) {
    qn_mat4 result;
    glm_mat4_mul(parent.m, child.m, result.m);
    return result;
}

qn_mat4 qn_mat4_inverse(qn_mat4 matrix) {
    qn_mat4 result;
    glm_mat4_inv(matrix.m, result.m);
    return result;
}

qn_vec3 qn_mat4_direction(const qn_mat4 *matrix, qn_vec3 direction) {
    qn_vec3 x = qn_v3_scale(column(matrix, 0), direction.x);
    qn_vec3 y = qn_v3_scale(column(matrix, 1), direction.y);
    qn_vec3 z = qn_v3_scale(column(matrix, 2), direction.z);
    return qn_v3_add(qn_v3_add(x, y), z);
}

qn_vec3 qn_mat4_point(const qn_mat4 *matrix, qn_vec3 point) {
    return qn_v3_add(qn_mat4_direction(matrix, point), column(matrix, 3));
}

qn_box qn_mat4_box(const qn_mat4 *matrix, qn_box box) {
    qn_vec3 size = qn_v3_sub(box.max, box.min);
    float moved[3];
    for (int32_t row = 0; row < 3; row++) {
        moved[row] = fabsf(matrix->m[0][row]) * size.x + fabsf(matrix->m[1][row]) * size.y +
                     fabsf(matrix->m[2][row]) * size.z;
    }
    return qn_box_around(qn_mat4_point(matrix, qn_box_centre(box)),
                         qn_v3(moved[0], moved[1], moved[2]));
}

bool qn_mat4_mirrors(const qn_mat4 *matrix) {
    return qn_v3_dot(qn_v3_cross(column(matrix, 0), column(matrix, 1)), column(matrix, 2)) < 0;
}

/* The cofactors: the inverse's transpose without the division, so a flattened mesh has one too. */
bool qn_mat4_normal_axes(const qn_mat4 *matrix, qn_vec3 axes[3]) {
    qn_vec3 x = qn_v3_cross(column(matrix, 1), column(matrix, 2));
    qn_vec3 y = qn_v3_cross(column(matrix, 2), column(matrix, 0));
    qn_vec3 z = qn_v3_cross(column(matrix, 0), column(matrix, 1));
    float longest = sqrtf(qn_maxf(qn_v3_dot(x, x), qn_maxf(qn_v3_dot(y, y), qn_v3_dot(z, z))));
    const bool mirrors = qn_v3_dot(z, column(matrix, 2)) < 0;
    const float scale = (mirrors ? -1.0F : 1.0F) / (longest > 0 ? longest : 1);
    axes[0] = qn_v3_scale(x, scale);
    axes[1] = qn_v3_scale(y, scale);
    axes[2] = qn_v3_scale(z, scale);
    return mirrors;
}

qn_mat4 qn_mat4_for_normals(const qn_mat4 *matrix) {
    qn_vec3 axes[3];
    qn_mat4_normal_axes(matrix, axes);
    return qn_mat4_from_axes(axes[0], axes[1], axes[2], qn_v3(0, 0, 0));
}

static float or_one(float value) {
    return value != 0 ? value : 1;
}

static qn_mat4 local_matrix(const qn_transform *transform) {
    qn_mat4 turn;
    glm_euler_zyx((vec3){transform->rotation.x, transform->rotation.y, transform->rotation.z},
                  turn.m);
    return qn_mat4_from_axes(qn_v3_scale(column(&turn, 0), or_one(transform->scale.x)),
                             qn_v3_scale(column(&turn, 1), or_one(transform->scale.y)),
                             qn_v3_scale(column(&turn, 2), or_one(transform->scale.z)),
                             transform->position);
}

qn_mat4 qn_transform_matrix(const qn_transform *transform) {
    qn_mat4 matrix = local_matrix(transform);
    for (int32_t depth = 0; transform->parent && depth < QN_MAX_NESTING; depth++) {
        transform = transform->parent;
        matrix = qn_mat4_multiply(local_matrix(transform), matrix);
    }
    return matrix;
}
