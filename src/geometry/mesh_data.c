/* Building plain meshes. */
#include "core/extents.h"
#include "geometry/face.h"
#include "geometry/matrix.h"

#include <string.h>

void qn_mesh_data_clear(qn_mesh_data *data) {
    data->vertices.count = 0;
    data->indices.count = 0;
}

void qn_mesh_data_free(qn_mesh_data *data) {
    qn_free(data->vertices.items);
    qn_free(data->indices.items);
    *data = (qn_mesh_data){0};
}

uint32_t qn_mesh_add_vertex(qn_mesh_data *data, qn_vertex vertex) {
    *QN_PUSH(data->vertices) = vertex;
    return (uint32_t)data->vertices.count - 1;
}

void qn_mesh_add_triangle(qn_mesh_data *data, uint32_t a, uint32_t b, uint32_t c) {
    QN_RESERVE(data->indices, data->indices.count + 3);
    uint32_t *corners = data->indices.items + data->indices.count;
    corners[0] = a;
    corners[1] = b;
    corners[2] = c;
    data->indices.count += 3;
}

void qn_face_corners(const qn_face *face, qn_vertex corners[4]) {
    qn_face_corners_toward(face, qn_v3_normalize(qn_v3_cross(face->right, face->up)), corners);
}

void qn_mesh_add_corners(qn_mesh_data *data, const qn_vertex corners[4]) {
    memcpy(qn_mesh_push_corners(data), corners, 4 * sizeof *corners);
}

void qn_mesh_add_face(qn_mesh_data *data, const qn_face *face) {
    qn_vertex corners[4];
    qn_face_corners(face, corners);
    qn_mesh_add_corners(data, corners);
}

void qn_mesh_add_box(qn_mesh_data *data, qn_box box, qn_color color) {
    qn_vec3 low = box.min;
    qn_vec3 high = box.max;
    qn_vec3 size = qn_v3_sub(high, low);
    const qn_face faces[] = {
        {{low.x, low.y, low.z}, {size.x, 0, 0}, {0, 0, size.z}},
        {{high.x, low.y, low.z}, {0, size.y, 0}, {0, 0, size.z}},
        {{high.x, high.y, low.z}, {-size.x, 0, 0}, {0, 0, size.z}},
        {{low.x, high.y, low.z}, {0, -size.y, 0}, {0, 0, size.z}},
        {{low.x, low.y, high.z}, {size.x, 0, 0}, {0, size.y, 0}},
        {{low.x, high.y, low.z}, {size.x, 0, 0}, {0, -size.y, 0}},
    };
    for (int32_t i = 0; i < QN_COUNT(faces); i++) {
        qn_face face = faces[i];
        face.color = color;
        qn_mesh_add_face(data, &face);
    }
}

void qn_mesh_add_data(qn_mesh_data *data, const qn_mesh_data *other, qn_mat4 matrix,
                      qn_color tint) {
    uint32_t first = (uint32_t)data->vertices.count;
    int32_t vertex_count = other->vertices.count; /* Read once: `other` may be `data`. */
    int32_t index_count = other->indices.count;
    qn_mat4 for_normals = qn_mat4_for_normals(&matrix);
    for (int32_t i = 0; i < vertex_count; i++) {
        qn_vertex vertex = other->vertices.items[i];
        vertex.position = qn_mat4_point(&matrix, vertex.position);
        vertex.normal = qn_v3_normalize(qn_mat4_direction(&for_normals, vertex.normal));
        vertex.color = qn_color_multiply(qn_color_or_white(vertex.color), qn_color_or_white(tint));
        *QN_PUSH(data->vertices) = vertex;
    }
    int32_t second = qn_mat4_mirrors(&matrix) ? 2 : 1;
    for (int32_t i = 0; i + 2 < index_count; i += 3) {
        const uint32_t *corners = other->indices.items + i;
        qn_mesh_add_triangle(data, first + corners[0], first + corners[second],
                             first + corners[3 - second]);
    }
}

void qn_mesh_compute_normals(qn_mesh_data *data) {
    qn_vertex *vertices = data->vertices.items;
    uint32_t count = (uint32_t)data->vertices.count;
    for (uint32_t i = 0; i < count; i++) {
        vertices[i].normal = qn_v3(0, 0, 0);
    }
    for (int32_t i = 0; i + 2 < data->indices.count; i += 3) {
        const uint32_t *corners = data->indices.items + i;
        if (corners[0] >= count || corners[1] >= count || corners[2] >= count) {
            continue;
        }
        qn_vec3 first = vertices[corners[0]].position;
        qn_vec3 area = qn_v3_cross(qn_v3_sub(vertices[corners[1]].position, first),
                                   qn_v3_sub(vertices[corners[2]].position, first));
        for (int32_t k = 0; k < 3 && qn_v3_is_finite(area); k++) {
            vertices[corners[k]].normal = qn_v3_add(vertices[corners[k]].normal, area);
        }
    }
    for (uint32_t i = 0; i < count; i++) {
        vertices[i].normal = qn_v3_normalize(vertices[i].normal);
    }
}

qn_box qn_mesh_data_bounds(const qn_mesh_data *data) {
    qn_box box = qn_box_empty();
    for (int32_t i = 0; i < data->vertices.count; i++) {
        qn_vec3 position = data->vertices.items[i].position;
        if (qn_v3_is_finite(position)) {
            box = qn_box_include(box, position);
        }
    }
    return qn_box_is_empty(box) ? (qn_box){0} : box;
}
