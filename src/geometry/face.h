/* The corners of a face, for callers that make many. */
#ifndef QUOIN_GEOMETRY_FACE_H
#define QUOIN_GEOMETRY_FACE_H

#include "geometry/tint.h"

#include <quoin/mesh.h>

/* qn_face_corners, for a face whose normal is known. */
static inline void qn_face_corners_toward(const qn_face *face, qn_vec3 normal,
                                          qn_vertex corners[4]) {
    const qn_rect uv = face->uv.w != 0 || face->uv.h != 0 ? face->uv : (qn_rect){0, 0, 1, 1};
    const qn_color color = qn_color_or_white(face->color);
    const qn_vec3 bottom_right = qn_v3_add(face->corner, face->right);
    corners[0] = (qn_vertex){face->corner, normal, {uv.x, uv.y + uv.h}, color};
    corners[1] = (qn_vertex){bottom_right, normal, {uv.x + uv.w, uv.y + uv.h}, color};
    corners[2] = (qn_vertex){qn_v3_add(bottom_right, face->up), normal, {uv.x + uv.w, uv.y}, color};
    corners[3] = (qn_vertex){qn_v3_add(face->corner, face->up), normal, {uv.x, uv.y}, color};
}

/* Adds two triangles, and returns their four corners to be filled in. */
static inline qn_vertex *qn_mesh_push_corners(qn_mesh_data *data) {
    const uint32_t first = (uint32_t)data->vertices.count;
    QN_RESERVE(data->vertices, data->vertices.count + 4);
    QN_RESERVE(data->indices, data->indices.count + 6);
    uint32_t *indices = data->indices.items + data->indices.count;
    data->vertices.count += 4;
    data->indices.count += 6;
    indices[0] = indices[3] = first;
    indices[1] = first + 1;
    indices[2] = indices[4] = first + 2;
    indices[5] = first + 3;
    return data->vertices.items + first;
}

#endif
