/* A glTF mesh's primitives as meshes, or as points and lines. */
#include "core/arena.h"
#include "core/extents.h"
#include "geometry/tint.h"
#include "import/gltf/gltf.h"
#include "render/view.h"

#include <quoin/file.h>

typedef enum { POINTS, LINES, LINE_LOOP, LINE_STRIP, TRIANGLES, TRIANGLE_STRIP, TRIANGLE_FAN } mode;

qn_gltf_elements qn_gltf_attribute(const qn_gltf_primitive *self, const json_t *holder,
                                   const char *name, int32_t least, int32_t most) {
    const qn_gltf_elements elements = qn_gltf_elements_of(self->gltf, holder, name, least, most);
    if (elements.numbers && elements.count < self->file_vertex_count) {
        qn_gltf_fail(self->gltf, holder, name, "%s has %d elements for %d vertices", name,
                     elements.count, self->file_vertex_count);
        return (qn_gltf_elements){0};
    }
    return elements;
}

static qn_vec3 vector_at(qn_gltf_elements elements, int32_t index) {
    const float *at = elements.numbers + index * elements.width;
    return qn_v3(at[0], at[1], at[2]);
}

static qn_color color_at(qn_gltf_elements colors, int32_t index) {
    if (!colors.numbers) {
        return qn_rgb(0xffffff);
    }
    const float *at = colors.numbers + index * colors.width;
    return qn_gltf_color(at, colors.width == 4 ? at[3] : 1);
}

/* The vertices in the order that the primitive names them. */
static qn_gltf_elements read_order(const qn_gltf_primitive *self) {
    const qn_gltf_elements order =
        qn_gltf_elements_of(self->gltf, self->primitive, "indices", 1, 1);
    if (!order.numbers) {
        return (qn_gltf_elements){NULL, self->gltf->job.failed ? 0 : self->file_vertex_count};
    }
    if (!qn_model_job_spend(&self->gltf->job, (double)order.count * sizeof(uint32_t))) {
        return (qn_gltf_elements){0};
    }
    for (int32_t i = 0; i < order.count; i++) {
        if (!(order.numbers[i] >= 0 && order.numbers[i] < (double)self->file_vertex_count)) {
            qn_gltf_fail(self->gltf, self->primitive, "indices",
                         "the index %.0f is out of range: there are %d vertices",
                         (double)order.numbers[i], self->file_vertex_count);
            return (qn_gltf_elements){0};
        }
    }
    return order;
}

static int32_t named_at(qn_gltf_elements order, int32_t place) {
    return order.numbers ? (int32_t)order.numbers[place] : place;
}

static void read_strokes(const qn_gltf_primitive *self, mode kind, qn_gltf_elements positions,
                         qn_gltf_piece *piece) {
    const qn_gltf_elements order = read_order(self);
    const qn_gltf_elements colors = qn_gltf_attribute(self, self->attributes, "COLOR_0", 3, 4);
    const int32_t count = kind == LINES ? order.count / 2 : order.count - (kind == LINE_STRIP);
    if (count <= 0 || !qn_model_job_spend(&self->gltf->job, (double)count * sizeof(qn_stroke))) {
        return;
    }
    qn_stroke *strokes = qn_arena_alloc(&self->gltf->memory, (size_t)count * sizeof *strokes);
    for (int32_t i = 0; i < count; i++) {
        const int32_t first = kind == LINES ? 2 * i : i;
        const int32_t from = named_at(order, first);
        const int32_t to = named_at(order, (first + (kind != POINTS)) % order.count);
        strokes[i] = (qn_stroke){vector_at(positions, from), vector_at(positions, to),
                                 qn_color_multiply(piece->material.color, color_at(colors, from))};
    }
    piece->strokes = strokes;
    piece->stroke_count = count;
}

static void read_triangles(const qn_gltf_primitive *self, mode kind, qn_mesh_data *data) {
    const qn_gltf_elements order = read_order(self);
    const int32_t count = kind == TRIANGLES ? order.count / 3 : order.count - 2;
    const double bytes = order.numbers && kind == TRIANGLES ? 0 : 3.0 * count * sizeof(uint32_t);
    if (count <= 0 || !qn_model_job_spend(&self->gltf->job, bytes)) {
        return;
    }
    QN_RESERVE(data->indices, 3 * count);
    for (int32_t i = 0; i < count; i++) {
        const int32_t places[][3] = {[TRIANGLES] = {3 * i, 3 * i + 1, 3 * i + 2},
                                     [TRIANGLE_STRIP] = {i, i + 1 + i % 2, i + 2 - i % 2},
                                     [TRIANGLE_FAN] = {i + 1, i + 2, 0}};
        for (int32_t k = 0; k < 3; k++) {
            data->indices.items[data->indices.count++] = (uint32_t)named_at(order, places[kind][k]);
        }
    }
}

/* Primitives may share one long list of vertices, of which each takes only those that it uses. */
static void take_used_vertices(qn_gltf_primitive *self, qn_mesh_data *data) {
    qn_gltf *gltf = self->gltf;
    while (gltf->vertex_places.count < self->file_vertex_count) {
        *QN_PUSH(gltf->vertex_places) = 0;
    }
    for (int32_t i = 0; i < data->indices.count; i++) {
        int32_t *place = &gltf->vertex_places.items[data->indices.items[i]];
        if (*place == 0) {
            *QN_PUSH(self->sources) = (int32_t)data->indices.items[i];
            *place = self->sources.count;
        }
        data->indices.items[i] = (uint32_t)*place - 1;
    }
    for (int32_t i = 0; i < self->sources.count; i++) {
        gltf->vertex_places.items[self->sources.items[i]] = 0;
    }
}

/* A faceted mesh has a vertex for each corner. Any other keeps the file's order if it can. */
static void choose_vertices(qn_gltf_primitive *self, qn_mesh_data *data, bool faceted) {
    if (faceted) {
        for (int32_t i = 0; i < data->indices.count; i++) {
            *QN_PUSH(self->sources) = (int32_t)data->indices.items[i];
            data->indices.items[i] = (uint32_t)i;
        }
        return;
    }
    take_used_vertices(self, data);
    if (self->sources.count == self->file_vertex_count) {
        for (int32_t i = 0; i < data->indices.count; i++) {
            data->indices.items[i] = (uint32_t)self->sources.items[data->indices.items[i]];
        }
        for (int32_t i = 0; i < self->sources.count; i++) {
            self->sources.items[i] = i;
        }
    }
}

static qn_gltf_elements read_uv_set(const qn_gltf_primitive *self, int32_t set) {
    return qn_gltf_attribute(self, self->attributes, qn_path_format("TEXCOORD_%d", set).text, 2, 2);
}

static qn_vec2 uv_at(qn_gltf_elements set, int32_t index) {
    const float *at = set.numbers ? set.numbers + 2 * index : NULL;
    return at && isfinite(at[0] + at[1]) ? qn_v2(at[0], at[1]) : qn_v2(0, 0);
}

/* Exporters write a normal of no length where theirs could not be worked out. */
static void mend_normals(qn_mesh_data *data) {
    const size_t size = (size_t)data->vertices.count * sizeof(qn_vertex);
    qn_vertex *given = qn_copy_bytes(data->vertices.items, size);
    qn_mesh_compute_normals(data);
    for (int32_t i = 0; i < data->vertices.count; i++) {
        if (qn_v3_length(given[i].normal) > 0) {
            data->vertices.items[i].normal = given[i].normal;
        }
    }
    qn_free(given);
}

static void read_vertices(const qn_gltf_primitive *self, qn_gltf_elements positions,
                          qn_gltf_elements normals, int32_t uv_set, qn_mesh_data *data) {
    const qn_gltf_elements uvs = read_uv_set(self, qn_max(uv_set, 0));
    const qn_gltf_elements colors = qn_gltf_attribute(self, self->attributes, "COLOR_0", 3, 4);
    bool lacks_normals = false;
    QN_RESERVE(data->vertices, self->sources.count);
    for (int32_t i = 0; i < self->sources.count; i++) {
        const int32_t source = self->sources.items[i];
        qn_vertex vertex = {vector_at(positions, source), .uv = uv_at(uvs, source),
                            .color = color_at(colors, source)};
        if (normals.numbers) {
            vertex.normal = qn_v3_normalize(vector_at(normals, source));
            lacks_normals |= !(qn_v3_length(vertex.normal) > 0);
        }
        if (!qn_v3_is_finite(vertex.position)) {
            qn_gltf_fail(self->gltf, self->attributes, "POSITION", "vertex %d is not finite",
                         source);
        }
        data->vertices.items[data->vertices.count++] = vertex;
    }
    if (!normals.numbers) {
        qn_mesh_compute_normals(data);
    } else if (lacks_normals) {
        mend_normals(data);
    }
}

/* Without these the renderer works out its own. */
static void read_tangents(const qn_gltf_primitive *self, qn_mesh *mesh) {
    const qn_gltf_elements tangents = qn_gltf_attribute(self, self->attributes, "TANGENT", 4, 4);
    for (int32_t i = 0; tangents.numbers && i < self->sources.count; i++) {
        const int32_t source = self->sources.items[i];
        const qn_vec3 direction = qn_v3_normalize(vector_at(tangents, source));
        if (!(qn_v3_length(direction) > 0)) {
            mesh->tangents.count = 0;
            return;
        }
        *QN_PUSH(mesh->tangents) =
            (qn_tangent){direction, tangents.numbers[4 * source + 3] < 0 ? -1 : 1};
    }
}

static const qn_mesh *read_mesh(qn_gltf_primitive *self, mode kind, qn_gltf_elements positions,
                                const qn_gltf_look *look, int32_t target_count) {
    qn_model_job *job = &self->gltf->job;
    const qn_gltf_elements normals = qn_gltf_attribute(self, self->attributes, "NORMAL", 3, 3);
    qn_mesh_data data = {0};
    read_triangles(self, kind, &data);
    choose_vertices(self, &data, !normals.numbers);
    if (qn_model_job_spend(job, (double)self->sources.count * sizeof(qn_vertex))) {
        read_vertices(self, positions, normals, look->uv_sets[0], &data);
    }
    if (job->failed || data.indices.count == 0) {
        qn_mesh_data_free(&data);
        return NULL;
    }
    qn_mesh *mesh = qn_model_add_mesh(job->model, &data);
    if (look->uv_sets[1] >= 0) {
        const qn_gltf_elements uvs = read_uv_set(self, look->uv_sets[1]);
        for (int32_t i = 0; i < self->sources.count; i++) {
            *QN_PUSH(mesh->second_uv) = uv_at(uvs, self->sources.items[i]);
        }
    }
    if (look->material.normal_map && normals.numbers) {
        read_tangents(self, mesh);
    }
    qn_gltf_read_rig(self, mesh, target_count, !normals.numbers);
    return mesh;
}

static qn_gltf_piece read_primitive(qn_gltf *gltf, const json_t *json, int32_t target_count) {
    qn_gltf_primitive self = {gltf, json, json_object_get(json, "attributes")};
    const qn_gltf_elements positions = qn_gltf_elements_of(gltf, self.attributes, "POSITION", 3, 3);
    const int32_t kind = qn_gltf_whole(gltf, json, "mode", TRIANGLES);
    if (kind > TRIANGLE_FAN) {
        qn_gltf_fail(gltf, json, "mode", "\"mode\" must be from 0 to %d", TRIANGLE_FAN);
    }
    if (positions.count == 0 || gltf->job.failed) {
        return (qn_gltf_piece){0};
    }
    self.file_vertex_count = positions.count;
    const qn_gltf_look *look =
        qn_gltf_look_of(gltf, qn_gltf_index(gltf, json, "material", "materials"));
    qn_gltf_piece piece = {.material = look->material};
    if (kind >= TRIANGLES) {
        piece.mesh = read_mesh(&self, (mode)kind, positions, look, target_count);
    } else {
        read_strokes(&self, (mode)kind, positions, &piece);
        if (target_count > 0 || json_object_get(self.attributes, "JOINTS_0")) {
            qn_omit(&gltf->job.model->left_out, "the skinning and morphing of points and lines");
        }
    }
    qn_free(self.sources.items);
    return piece;
}

int32_t qn_gltf_target_count(const json_t *mesh) {
    const json_t *first = json_array_get(json_object_get(mesh, "primitives"), 0);
    return (int32_t)json_array_size(json_object_get(first, "targets"));
}

const qn_gltf_piece *qn_gltf_pieces_of(qn_gltf *gltf, int32_t mesh) {
    const json_t *json = qn_gltf_item(gltf, "meshes", mesh);
    const json_t *primitives = json_object_get(json, "primitives");
    const size_t count = json_array_size(primitives);
    if (!gltf->meshes[mesh] &&
        qn_model_job_spend(&gltf->job, (double)count * (sizeof(qn_gltf_piece) + sizeof(qn_mesh)))) {
        qn_gltf_piece *pieces = qn_arena_alloc(&gltf->memory, count * sizeof *pieces);
        for (size_t i = 0; i < count; i++) {
            pieces[i] =
                read_primitive(gltf, json_array_get(primitives, i), qn_gltf_target_count(json));
        }
        gltf->meshes[mesh] = pieces;
    }
    return gltf->meshes[mesh];
}
