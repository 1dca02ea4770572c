#include "geometry/solid.h"

#include "geometry/triangulate.h"

#include <string.h>

static const float CREASE_COSINE = 0.9F; /* A wall that bends further than this has an edge. */

void qn_solid_begin_wall(qn_solid *solid, qn_wall_side side, int32_t ring_size) {
    solid->rings.count = 0;
    solid->ring_size = ring_size;
    solid->side = side;
    solid->bent = false;
}

qn_vec3 *qn_solid_ring(qn_solid *solid) {
    QN_RESERVE(solid->rings, solid->rings.count + solid->ring_size);
    solid->rings.count += solid->ring_size;
    return solid->rings.items + solid->rings.count - solid->ring_size;
}

static void add_level_ring(qn_solid *solid, qn_loop loop, double z) {
    qn_vec3 *ring = qn_solid_ring(solid);
    for (int32_t i = 0; i < loop.count; i++) {
        ring[i] = qn_v3(loop.points[i].x, loop.points[i].y, (float)z);
    }
}

static int32_t ring_count(const qn_solid *solid) {
    return solid->rings.count / solid->ring_size;
}

static const qn_vec3 *ring_at(const qn_solid *solid, int32_t index) {
    return solid->rings.items + index * solid->ring_size;
}

/* Adds a vertex on each ring at `column`, and returns the lowest. The wall's way there is that from
 * column `from` to column `to`. */
static uint32_t add_column(qn_solid *solid, int32_t column, int32_t from, int32_t to, float u) {
    const int32_t count = ring_count(solid);
    const float outward = solid->side == QN_WALL_HOLE ? -1 : 1;
    const uint32_t lowest = (uint32_t)solid->walls.vertices.count;
    for (int32_t i = 0; i < count; i++) {
        const qn_vec3 *ring = ring_at(solid, i);
        const qn_vec3 along = qn_v3_sub(ring[to], ring[from]);
        const qn_vec3 up = qn_v3_sub(ring_at(solid, qn_min(i + 1, count - 1))[column],
                                     ring_at(solid, qn_max(i - 1, 0))[column]);
        const qn_vec3 normal = qn_v3_cross(qn_v3_normalize(along), qn_v3_normalize(up));
        *QN_PUSH(solid->walls.vertices) =
            (qn_vertex){.position = ring[column],
                        .normal = qn_v3_scale(qn_v3_normalize(normal), outward),
                        .uv = {u, ring[column].z}};
    }
    return lowest;
}

static void add_wall_triangle(qn_solid *solid, uint32_t a, uint32_t b, uint32_t c) {
    const bool hole = solid->side == QN_WALL_HOLE;
    qn_mesh_add_triangle(&solid->walls, a, hole ? c : b, hole ? b : c);
}

static float length_squared(const qn_solid *solid, uint32_t from, uint32_t to) {
    const qn_vertex *vertices = solid->walls.vertices.items;
    const qn_vec3 edge = qn_v3_sub(vertices[to].position, vertices[from].position);
    return qn_v3_dot(edge, edge);
}

/* A twisted quad is folded along its shorter diagonal, which strays less from the true surface. */
static void join_columns(qn_solid *solid, uint32_t left, uint32_t right) {
    for (int32_t i = 1; i < ring_count(solid); i++, left++, right++) {
        if (length_squared(solid, left, right + 1) <= length_squared(solid, right, left + 1)) {
            add_wall_triangle(solid, left, right, right + 1);
            add_wall_triangle(solid, left, right + 1, left + 1);
        } else {
            add_wall_triangle(solid, left, right, left + 1);
            add_wall_triangle(solid, right, right + 1, left + 1);
        }
    }
}

static void join_rings(qn_solid *solid) {
    const int32_t size = solid->ring_size;
    const qn_vec3 *ring = ring_at(solid, 0);
    uint32_t previous = 0;
    float u = 0;
    /* The first point comes round again at the end, where u has its seam. */
    for (int32_t i = 0; i <= size; i++) {
        const int32_t before = (i + size - 1) % size;
        const int32_t here = i % size;
        const int32_t after = (i + 1) % size;
        const qn_vec3 edge = qn_v3_sub(ring[after], ring[here]);
        const bool smooth = qn_v3_dot(qn_v3_normalize(qn_v3_sub(ring[here], ring[before])),
                                      qn_v3_normalize(edge)) > CREASE_COSINE;
        if (i > 0) {
            const uint32_t column = add_column(solid, here, before, smooth ? after : here, u);
            join_columns(solid, previous, column);
            previous = column;
        }
        if (i == 0 || (!smooth && i < size)) {
            previous = add_column(solid, here, smooth ? before : here, after, u);
        }
        u += qn_v3_length(edge);
    }
}

void qn_solid_add_rim(qn_solid *solid, const qn_vec3 *points, int32_t count, bool downward) {
    for (int32_t i = 0; i < count; i++) {
        qn_outline_add(&solid->rim_loops, qn_v3_xy(points[i]));
    }
    qn_outline_close(&solid->rim_loops);
    *QN_PUSH(solid->rims) = (qn_rim){points[0].z, downward};
}

static void note_rim(qn_solid *solid, const qn_vec3 *ring, bool is_top) {
    for (int32_t i = 1; i < solid->ring_size; i++) {
        if (ring[i].z != ring[0].z) {
            return;
        }
    }
    qn_solid_add_rim(solid, ring, solid->ring_size, is_top == (solid->side == QN_WALL_HOLE));
}

void qn_solid_bend(qn_solid *solid) {
    const int32_t count = ring_count(solid);
    if (count < 2) {
        return;
    }
    if (!solid->bent) {
        note_rim(solid, ring_at(solid, 0), false);
    }
    join_rings(solid);
    memcpy(solid->rings.items, ring_at(solid, count - 1),
           (size_t)solid->ring_size * sizeof(qn_vec3));
    solid->rings.count = solid->ring_size;
    solid->bent = true;
}

void qn_solid_end_wall(qn_solid *solid) {
    qn_solid_bend(solid);
    note_rim(solid, ring_at(solid, 0), true);
}

void qn_solid_raise(qn_solid *solid, qn_wall_side side, qn_loop loop, double bottom, double top) {
    qn_solid_begin_wall(solid, side, loop.count);
    add_level_ring(solid, loop, bottom);
    add_level_ring(solid, loop, top);
    qn_solid_end_wall(solid);
}

void qn_solid_patch(qn_solid *solid, const qn_outline *flat, const qn_vec3 *places, bool downward) {
    qn_corners corners = {0};
    qn_mesh_data patch = {0};
    qn_triangulate(flat, &corners);
    for (int32_t i = 0; i < flat->points.count; i++) {
        qn_mesh_add_vertex(&patch, (qn_vertex){.position = places[i], .uv = flat->points.items[i]});
    }
    for (const int32_t *at = corners.items; at < corners.items + corners.count; at += 3) {
        qn_mesh_add_triangle(&patch, (uint32_t)at[0], (uint32_t)at[downward ? 2 : 1],
                             (uint32_t)at[downward ? 1 : 2]);
    }
    qn_mesh_compute_normals(&patch);
    qn_mesh_add_data(&solid->walls, &patch, qn_mat4_identity(), (qn_color){0});
    qn_mesh_data_free(&patch);
    qn_free(corners.items);
}

/* The flat faces at one height. */
typedef struct {
    float z;
    QN_ARRAY(int32_t) rims;
    int32_t first_vertex, first_index; /* In the mesh. */
} storey;

/* Whether it has the rims of `above`, facing the other way, as the two ends of a spur gear do. */
static bool mirrors(const qn_solid *solid, const storey *self, const storey *above) {
    bool is_alike = self->rims.count == above->rims.count;
    for (int32_t i = 0; is_alike && i < self->rims.count; i++) {
        const int32_t own = self->rims.items[i];
        const int32_t other = above->rims.items[i];
        const qn_loop a = qn_outline_loop(&solid->rim_loops, own);
        const qn_loop b = qn_outline_loop(&solid->rim_loops, other);
        is_alike = solid->rims.items[own].clockwise != solid->rims.items[other].clockwise &&
                   a.count == b.count &&
                   memcmp(a.points, b.points, (size_t)a.count * sizeof *a.points) == 0;
    }
    return is_alike;
}

static void add_mirrored_faces(const storey *self, const storey *above, qn_mesh_data *out) {
    const int32_t count = self->first_vertex - above->first_vertex;
    QN_RESERVE(out->vertices, self->first_vertex + count);
    for (int32_t i = above->first_vertex; i < self->first_vertex; i++) {
        qn_vertex *vertex = &out->vertices.items[out->vertices.count++];
        *vertex = out->vertices.items[i];
        vertex->position.z = self->z;
        vertex->normal.z = -vertex->normal.z;
    }
    for (int32_t i = above->first_index; i < self->first_index; i += 3) {
        const uint32_t *corners = out->indices.items + i;
        const uint32_t shift = (uint32_t)count;
        qn_mesh_add_triangle(out, corners[0] + shift, corners[2] + shift, corners[1] + shift);
    }
}

/* Fills between its rims. The vertices keep the order of the rims' points. */
static void add_faces(const qn_solid *solid, const storey *self, qn_mesh_data *out) {
    qn_outline flat = {0};
    qn_corners vertex_of = {0}; /* For each point of `flat`. */
    for (const int32_t *rim = self->rims.items; rim < self->rims.items + self->rims.count; rim++) {
        const qn_loop loop = qn_outline_loop(&solid->rim_loops, *rim);
        const int32_t first = out->vertices.count;
        for (int32_t i = 0; i < loop.count; i++) {
            const qn_vec2 at = loop.points[i];
            const int32_t taken = solid->rims.items[*rim].clockwise ? loop.count - 1 - i : i;
            *QN_PUSH(out->vertices) =
                (qn_vertex){.position = {at.x, at.y, self->z}, .uv = {at.x, -at.y}};
            qn_outline_add(&flat, loop.points[taken]);
            *QN_PUSH(vertex_of) = first + taken;
        }
        qn_outline_close(&flat);
    }
    qn_corners corners = {0};
    qn_triangulate(&flat, &corners);
    for (const int32_t *at = corners.items; at < corners.items + corners.count; at += 3) {
        const qn_vec2 *points = flat.points.items;
        const float turn = qn_v2_cross(qn_v2_sub(points[at[1]], points[at[0]]),
                                       qn_v2_sub(points[at[2]], points[at[0]]));
        for (int32_t i = 0; i < 3; i++) {
            *QN_PUSH(out->indices) = (uint32_t)vertex_of.items[at[i]];
            out->vertices.items[vertex_of.items[at[i]]].normal.z = turn < 0 ? -1 : 1;
        }
    }
    qn_free(corners.items);
    qn_free(vertex_of.items);
    qn_outline_free(&flat);
}

static float highest_rim_below(const qn_solid *solid, float z) {
    float highest = -INFINITY;
    for (int32_t i = 0; i < solid->rims.count; i++) {
        highest = solid->rims.items[i].z < z ? qn_maxf(highest, solid->rims.items[i].z) : highest;
    }
    return highest;
}

static void add_storeys(const qn_solid *solid, qn_mesh_data *out) {
    storey above = {INFINITY};
    for (;;) {
        storey next = {
            highest_rim_below(solid, above.z), {0}, out->vertices.count, out->indices.count};
        for (int32_t rim = 0; rim < solid->rims.count; rim++) {
            if (solid->rims.items[rim].z == next.z) {
                *QN_PUSH(next.rims) = rim;
            }
        }
        if (next.rims.count == 0) {
            break;
        }
        if (mirrors(solid, &next, &above)) {
            add_mirrored_faces(&next, &above, out);
        } else {
            add_faces(solid, &next, out);
        }
        qn_free(above.rims.items);
        above = next;
    }
    qn_free(above.rims.items);
}

void qn_solid_finish(qn_solid *solid, qn_mesh_data *out) {
    qn_mesh_data_clear(out);
    add_storeys(solid, out);
    const uint32_t first = (uint32_t)out->vertices.count;
    QN_RESERVE(out->vertices, out->vertices.count + solid->walls.vertices.count);
    memcpy(out->vertices.items + first, solid->walls.vertices.items,
           (size_t)solid->walls.vertices.count * sizeof(qn_vertex));
    out->vertices.count += solid->walls.vertices.count;
    for (int32_t i = 0; i < solid->walls.indices.count; i++) {
        *QN_PUSH(out->indices) = first + solid->walls.indices.items[i];
    }
    qn_mesh_data_free(&solid->walls);
    qn_free(solid->rims.items);
    qn_outline_free(&solid->rim_loops);
    qn_free(solid->rings.items);
    *solid = (qn_solid){0};
}
