/* What a matrix does to boxes, normals and handedness. */
#ifndef QUOIN_GEOMETRY_MATRIX_H
#define QUOIN_GEOMETRY_MATRIX_H

#include <quoin/matrix.h>

/* The smallest upright box that holds `box` once a matrix without perspective has moved it. */
qn_box qn_mat4_box(const qn_mat4 *matrix, qn_box box);
/* The matrix whose directions keep normals square to a surface that `matrix` has moved. */
qn_mat4 qn_mat4_for_normals(const qn_mat4 *matrix);
/* The same as the places of x, y and z. Returns whether `matrix` mirrors. */
bool qn_mat4_normal_axes(const qn_mat4 *matrix, qn_vec3 axes[3]);
/* Whether `matrix` turns a right hand into a left one. */
bool qn_mat4_mirrors(const qn_mat4 *matrix);

qn_mat4 qn_mat4_scaling(qn_vec3 factors);

#endif
