/* Drawable meshes: checked copies of plain mesh data, with what renderers want to know of them. */
#include "render/mesh.h"

#include "core/extents.h"
#include "geometry/primitives.h"
#include "render/rig.h"

#include <string.h>

qn_mesh *qn_mesh_create(const qn_mesh_data *data) {
    qn_mesh *mesh = QN_NEW(qn_mesh);
    qn_mesh_update(mesh, data);
    return mesh;
}

void qn_mesh_release(qn_mesh *mesh) {
    qn_attachment_release(&mesh->cpu);
    qn_attachment_release(&mesh->gl);
    qn_mesh_data_free(&mesh->data);
    qn_free(mesh->tangents.items);
    qn_free(mesh->second_uv.items);
    qn_mesh_rig_destroy(mesh->rig);
    *mesh = (qn_mesh){0};
    qn_mesh_clear(mesh);
}

void qn_mesh_destroy(qn_mesh *mesh) {
    if (mesh) {
        qn_mesh_release(mesh);
        qn_free(mesh);
    }
}

/* Mends all but its position, and notes what it has. */
static inline void admit_vertex(qn_mesh *mesh, qn_vertex *vertex) {
    if (!qn_v3_is_finite(vertex->normal)) {
        vertex->normal = qn_v3(0, 0, 1);
    }
    if (!isfinite(vertex->uv.x) || !isfinite(vertex->uv.y)) {
        vertex->uv = qn_v2(0, 0);
    }
    vertex->color = qn_color_or_white(vertex->color);
    mesh->has_colors |= !qn_color_is_white(vertex->color);
    mesh->has_baked |= !qn_color_is_zero(vertex->baked);
}

static void copy_vertices(qn_mesh *mesh, const qn_mesh_data *data) {
    QN_RESERVE(mesh->data.vertices, data->vertices.count);
    for (int32_t i = 0; i < data->vertices.count; i++) {
        qn_vertex vertex = data->vertices.items[i];
        if (!qn_v3_is_finite(vertex.position)) {
            vertex.position = mesh->bounds.min;
        }
        admit_vertex(mesh, &vertex);
        mesh->data.vertices.items[i] = vertex;
    }
    mesh->data.vertices.count = data->vertices.count;
}

static bool is_drawable(const qn_mesh_data *data, uint32_t index) {
    return index < (uint32_t)data->vertices.count &&
           qn_v3_is_finite(data->vertices.items[index].position);
}

static bool same_normal(const qn_vertex *a, const qn_vertex *b) {
    return a->normal.x == b->normal.x && a->normal.y == b->normal.y && a->normal.z == b->normal.z;
}

static inline bool is_flat(const qn_vertex *vertices, const uint32_t corners[3]) {
    return same_normal(&vertices[corners[0]], &vertices[corners[1]]) &&
           same_normal(&vertices[corners[0]], &vertices[corners[2]]);
}

static void copy_triangles(qn_mesh *mesh, const qn_mesh_data *data) {
    const qn_vertex *vertices = mesh->data.vertices.items;
    QN_RESERVE(mesh->data.indices, data->indices.count);
    for (int32_t i = 0; i + 2 < data->indices.count; i += 3) {
        const uint32_t *corners = data->indices.items + i;
        if (is_drawable(data, corners[0]) && is_drawable(data, corners[1]) &&
            is_drawable(data, corners[2])) {
            memcpy(mesh->data.indices.items + mesh->data.indices.count, corners,
                   3 * sizeof *corners);
            mesh->data.indices.count += 3;
            mesh->flat = mesh->flat && is_flat(vertices, corners);
        }
    }
}

qn_mesh *qn_mesh_adopt(qn_mesh_data *data) {
    qn_mesh *mesh = qn_mesh_create(NULL);
    qn_vertex *vertices = data->vertices.items;
    qn_box bounds = qn_box_empty();
    for (int32_t i = 0; i < data->vertices.count; i++) {
        admit_vertex(mesh, &vertices[i]);
        bounds = qn_box_include(bounds, vertices[i].position);
    }
    for (int32_t i = 0; i < data->indices.count && mesh->flat; i += 3) {
        mesh->flat = is_flat(vertices, data->indices.items + i);
    }
    mesh->bounds = bounds;
    mesh->data = *data;
    *data = (qn_mesh_data){0};
    return mesh;
}

void qn_mesh_clear(qn_mesh *mesh) {
    qn_mesh_data_clear(&mesh->data);
    mesh->tangents.count = 0;
    mesh->second_uv.count = 0;
    qn_mesh_rig_destroy(mesh->rig);
    mesh->rig = NULL;
    mesh->bounds = (qn_box){0};
    mesh->flat = true;
    mesh->has_colors = false;
    mesh->has_baked = false;
    mesh->stamp = qn_next_stamp();
}

void qn_mesh_update(qn_mesh *mesh, const qn_mesh_data *data) {
    qn_mesh_clear(mesh);
    if (data) {
        mesh->bounds = qn_mesh_data_bounds(data);
        copy_vertices(mesh, data);
        copy_triangles(mesh, data);
    }
}

void qn_mesh_data_copy(qn_mesh_data *to, const qn_mesh_data *from) {
    qn_mesh_data_clear(to);
    if (from->indices.count == 0) {
        return;
    }
    QN_RESERVE(to->vertices, from->vertices.count);
    QN_RESERVE(to->indices, from->indices.count);
    to->vertices.count = from->vertices.count;
    to->indices.count = from->indices.count;
    memcpy(to->vertices.items, from->vertices.items,
           (size_t)to->vertices.count * sizeof(qn_vertex));
    memcpy(to->indices.items, from->indices.items, (size_t)to->indices.count * sizeof(uint32_t));
}

void qn_mesh_update_flat(qn_mesh *mesh, const qn_mesh_data *data) {
    qn_mesh_clear(mesh);
    qn_mesh_data_copy(&mesh->data, data);
    qn_box bounds = qn_box_empty();
    bool has_baked = false;
    for (int32_t i = 0; i < data->vertices.count; i++) {
        bounds = qn_box_include(bounds, data->vertices.items[i].position);
        has_baked = has_baked || !qn_color_is_zero(data->vertices.items[i].baked);
    }
    mesh->bounds = bounds;
    mesh->has_baked = has_baked;
}

/* Adds the triangle's own tangent, and its vote on the sign, to its three corners. */
static void gather_tangent(qn_mesh *mesh, const uint32_t corners[3]) {
    const qn_vertex *a = &mesh->data.vertices.items[corners[0]];
    const qn_vertex *b = &mesh->data.vertices.items[corners[1]];
    const qn_vertex *c = &mesh->data.vertices.items[corners[2]];
    qn_vec2 to_b = qn_v2_sub(b->uv, a->uv);
    qn_vec2 to_c = qn_v2_sub(c->uv, a->uv);
    /* v grows downward, so an unmirrored picture winds the other way from its triangle. */
    float sign = qn_v2_cross(to_b, to_c) <= 0 ? 1 : -1;
    qn_vec3 along_u = qn_v3_sub(qn_v3_scale(qn_v3_sub(c->position, a->position), to_b.y),
                                qn_v3_scale(qn_v3_sub(b->position, a->position), to_c.y));
    along_u = qn_v3_scale(qn_v3_normalize(along_u), sign);
    for (int32_t k = 0; k < 3; k++) {
        qn_tangent *tangent = &mesh->tangents.items[corners[k]];
        tangent->direction = qn_v3_add(tangent->direction, along_u);
        tangent->sign += sign;
    }
}

static qn_tangent square_to(qn_vec3 normal, qn_tangent sum) {
    qn_vec3 direction =
        qn_v3_sub(sum.direction, qn_v3_scale(normal, qn_v3_dot(normal, sum.direction)));
    if (!(qn_v3_dot(direction, direction) > 1e-12F)) {
        direction = qn_v3_cross(fabsf(normal.y) < 0.9F ? qn_v3(0, 1, 0) : qn_v3(0, 0, 1), normal);
    }
    return (qn_tangent){qn_v3_normalize(direction), sum.sign < 0 ? -1 : 1};
}

void qn_mesh_need_tangents(qn_mesh *mesh) {
    int32_t count = mesh->data.vertices.count;
    if (mesh->tangents.count == count) {
        return;
    }
    QN_RESERVE(mesh->tangents, count);
    mesh->tangents.count = count;
    memset(mesh->tangents.items, 0, (size_t)count * sizeof(qn_tangent));
    for (int32_t i = 0; i < mesh->data.indices.count; i += 3) {
        gather_tangent(mesh, mesh->data.indices.items + i);
    }
    for (int32_t i = 0; i < count; i++) {
        mesh->tangents.items[i] =
            square_to(mesh->data.vertices.items[i].normal, mesh->tangents.items[i]);
    }
    mesh->stamp = qn_next_stamp();
}

static qn_mesh *create_shape(qn_primitive shape) {
    qn_mesh_data data = {0};
    switch (shape) {
    case QN_PRIMITIVE_QUAD:
        qn_mesh_add_quad(&data, qn_v2(1, 1), 1);
        break;
    case QN_PRIMITIVE_SPHERE:
        qn_mesh_add_sphere(&data, 0.5F, 32);
        break;
    case QN_PRIMITIVE_CAPSULE:
        qn_mesh_add_capsule(&data, 0.25F, 1, 0);
        break;
    case QN_PRIMITIVE_CYLINDER:
        qn_mesh_add_cylinder(&data, 0.5F, 1, 0);
        break;
    default:
        qn_mesh_add_cube(&data, 1);
    }
    qn_mesh *mesh = qn_mesh_create(&data);
    qn_mesh_data_free(&data);
    return mesh;
}

const qn_mesh *qn_mesh_primitive(qn_primitive shape) {
    static qn_mesh *shapes[QN_PRIMITIVE_COUNT];
    if ((uint32_t)shape >= QN_PRIMITIVE_COUNT) {
        shape = QN_PRIMITIVE_CUBE;
    }
    if (!shapes[shape]) {
        shapes[shape] = create_shape(shape);
    }
    return shapes[shape];
}
