/* Materials that have a shader. Their vertices are moved here, for both renderers, so that culling
 * and shadows see them where they are. */
#include "render/canvas/shading.h"
#include "render/cpu/shader_job.h"
#include "render/scene/scene.h"

#include <string.h>

/* A record has four rows for each location of the vertex stage in material.glsl. */
enum { ROW_POSITION = 0, ROW_NORMAL = 4, ROW_UV = 8, ROW_COLOR = 12, ROWS = 16 };
enum { BATCH_VERTICES = 256 };

const qn_shader_use *qn_scene_take_shader(qn_scene *scene, const qn_material *material) {
    qn_shader *shader = material->shader;
    if (!qn_shader_is_ready(shader, QN_SHADER_MATERIAL)) {
        return NULL;
    }
    if (shader->taken.stamp != shader->stamp || shader->taken.scene_stamp != scene->stamp) {
        qn_shader_use *use = qn_canvas_take_shader(scene->canvas, shader);
        const qn_vec3 eye = scene->view.eye;
        qn_shader_use_set(use, "iEye", (float[]){eye.x, eye.y, eye.z}, 3);
        const float size[] = {(float)scene->view.width, (float)scene->view.height, 1};
        qn_shader_use_set(use, "iResolution", QN_TABLE(size));
        qn_shader_use_hide(use, scene->target, QN_READS_NOTHING);
        shader->taken = (qn_taken_shader){use, shader->stamp, scene->stamp};
    }
    return shader->taken.use;
}

bool qn_material_moves_vertices(const qn_material *material) {
    return qn_shader_is_ready(material->shader, QN_SHADER_MATERIAL) &&
           material->shader->code->vertices.exists;
}

static void spread(const qn_vertex *vertex, float *lane, int32_t lanes) {
    const qn_color color = vertex->color;
    const float rows[ROWS] = {[ROW_POSITION] = vertex->position.x,
                              vertex->position.y,
                              vertex->position.z,
                              [ROW_NORMAL] = vertex->normal.x,
                              vertex->normal.y,
                              vertex->normal.z,
                              [ROW_UV] = vertex->uv.x,
                              vertex->uv.y,
                              [ROW_COLOR] = (float)color.r / 255,
                              (float)color.g / 255,
                              (float)color.b / 255,
                              (float)color.a / 255};
    for (int32_t row = 0; row < ROWS; row++) {
        lane[row * lanes] = rows[row];
    }
}

static qn_vec3 vector_at(const float *lane, int32_t row, int32_t lanes) {
    return qn_v3(lane[row * lanes], lane[(row + 1) * lanes], lane[(row + 2) * lanes]);
}

static uint8_t channel_at(const float *lane, int32_t channel, int32_t lanes) {
    return (uint8_t)(qn_clampf(lane[(ROW_COLOR + channel) * lanes], 0, 1) * 255 + 0.5F);
}

static void collect(qn_vertex *vertex, const float *lane, int32_t lanes) {
    vertex->position = vector_at(lane, ROW_POSITION, lanes);
    vertex->normal = qn_v3_normalize(vector_at(lane, ROW_NORMAL, lanes));
    vertex->uv = qn_v3_xy(vector_at(lane, ROW_UV, lanes));
    vertex->color = (qn_color){channel_at(lane, 0, lanes), channel_at(lane, 1, lanes),
                               channel_at(lane, 2, lanes), channel_at(lane, 3, lanes)};
}

/* The last vertex fills the lanes that are left over. */
static void move_batch(const qn_shader_job *job, qn_vertex *vertices, int32_t count) {
    _Alignas(QN_CACHE_LINE) float records[BATCH_VERTICES * ROWS];
    const int32_t lanes = qn_wide_lanes();
    const int32_t packets = (count + lanes - 1) / lanes;
    for (int32_t i = 0; i < packets * lanes; i++) {
        const int32_t lane = i & (lanes - 1);
        spread(&vertices[qn_min(i, count - 1)], records + (i - lane) * ROWS + lane, lanes);
    }
    qn_shader_job_run(job, records, ROWS, packets);
    for (int32_t i = 0; i < count; i++) {
        const int32_t lane = i & (lanes - 1);
        collect(&vertices[i], records + (i - lane) * ROWS + lane, lanes);
    }
}

qn_mesh *qn_scene_move_vertices(qn_scene *scene, const qn_mesh *mesh, const qn_material *material,
                                const qn_mat4 *model) {
    qn_shader_use *use = qn_shader_use_copy(qn_scene_take_shader(scene, material), &scene->scratch);
    qn_shader_use_set(use, "iModel", (const float *)model, 16);
    const qn_shader_job *job =
        qn_shader_job_prepare(use, &use->code->vertices, NULL, &scene->scratch);

    const int32_t count = mesh->data.vertices.count;
    qn_mesh_data moved = mesh->data;
    QN_RESERVE(scene->bending.vertices, count);
    moved.vertices.items = memcpy(scene->bending.vertices.items, mesh->data.vertices.items,
                                  (size_t)count * sizeof(qn_vertex));
    for (int32_t first = 0; first < count; first += BATCH_VERTICES) {
        move_batch(job, moved.vertices.items + first, qn_min(count - first, BATCH_VERTICES));
    }
    return qn_scene_reshaped(scene, mesh, &moved);
}
