/* Finds the triangles that are halves of one even face, which kernels draw as one. */
#include "render/cpu/clusters.h"

/* Whether four values are those of an even slope at the corners of a parallelogram. */
static inline bool is_even(qn_vec3 a, qn_vec3 b, qn_vec3 c, qn_vec3 d) {
    const float tolerance = 2e-4F; /* Of the diagonal. */
    const qn_vec3 diagonal = qn_v3_sub(c, a);
    const qn_vec3 error = qn_v3_sub(qn_v3_sub(b, a), qn_v3_sub(c, d));
    return qn_v3_dot(error, error) <= qn_v3_dot(diagonal, diagonal) * (tolerance * tolerance);
}

static inline bool is_even_color(qn_color a, qn_color b, qn_color c, qn_color d) {
    return a.r + c.r == b.r + d.r && a.g + c.g == b.g + d.g && a.b + c.b == b.b + d.b &&
           a.a + c.a == b.a + d.a;
}

static inline qn_vec3 uv_of(const qn_vertex *vertex) {
    return qn_v3(vertex->uv.x, vertex->uv.y, 0);
}

/* `indices` are those of two triangles. */
static bool form_pair(const qn_mesh *mesh, const uint32_t indices[6]) {
    if (indices[3] != indices[0] || indices[4] != indices[2]) {
        return false;
    }
    const qn_vertex *a = &mesh->data.vertices.items[indices[0]];
    const qn_vertex *b = &mesh->data.vertices.items[indices[1]];
    const qn_vertex *c = &mesh->data.vertices.items[indices[2]];
    const qn_vertex *d = &mesh->data.vertices.items[indices[5]];
    return is_even(a->position, b->position, c->position, d->position) &&
           is_even(uv_of(a), uv_of(b), uv_of(c), uv_of(d)) &&
           (mesh->flat || is_even(a->normal, b->normal, c->normal, d->normal)) &&
           (!mesh->has_colors || is_even_color(a->color, b->color, c->color, d->color)) &&
           (!mesh->has_baked || is_even_color(a->baked, b->baked, c->baked, d->baked));
}

void qn_cluster_mark_pairs(qn_cluster *cluster, const qn_mesh *mesh, int32_t first) {
    for (int32_t i = 1; i < cluster->triangle_count; i++) {
        if (form_pair(mesh, &mesh->data.indices.items[(first + i - 1) * 3])) {
            cluster->triangles[i - 1].pair = (uint8_t)i;
            cluster->triangles[i].pair = (uint8_t)i;
            i++;
        }
    }
}
