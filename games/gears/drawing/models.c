/* Dresses a gear's solid for the eye: lathe marks on its face, and a chamfer to catch the light. */
#include "workbench.h"

enum { MOST_TOOTH_POINTS = 400000 }; /* About 8,000 usual teeth. */
static const double CHAMFER_MODULES = 0.14;
static const float LEAST_SHEEN_TURN = 0.002F; /* Radians. Less is not worth a new mesh. */
static const float FOOT_SHADE = 150; /* Of 255: the ambient light that a wall's foot loses. */

/* The solid starts with its highest faces. Those that look up get the marks of the lathe. */
static uint32_t count_face_vertices(const qn_mesh_data *solid) {
    int32_t count = 0;
    while (count < solid->vertices.count && solid->vertices.items[count].normal.z == 1) {
        count++;
    }
    return (uint32_t)count;
}

/* Replaces `out` with the vertices from `first` up to `end`, and their triangles. */
static void copy_part(qn_mesh_data *out, const qn_mesh_data *solid, uint32_t first, uint32_t end) {
    qn_mesh_data_clear(out);
    for (uint32_t i = first; i < end; i++) {
        *QN_PUSH(out->vertices) = solid->vertices.items[i];
    }
    for (int32_t i = 0; i < solid->indices.count; i++) {
        if (solid->indices.items[i] >= first && solid->indices.items[i] < end) {
            *QN_PUSH(out->indices) = solid->indices.items[i] - first;
        }
    }
}

static qn_vec3 rightward(qn_vec3 from, qn_vec3 to) {
    return qn_v3_normalize(qn_v3(to.y - from.y, from.x - to.x, 0));
}

typedef struct {
    qn_mesh_data *face, *sides;
    const qn_vertex *edge; /* The face as it was. */
    float width;
} chamfer;

/* Draws one loop of the face in, and slopes a strip from there down to the wall. */
static void cut_chamfer(const chamfer *cut, int32_t first, int32_t count, bool is_hole) {
    uint32_t strip = (uint32_t)cut->sides->vertices.count;
    for (int32_t i = 0; i < count; i++) {
        qn_vec3 at = cut->edge[first + i].position;
        qn_vec3 before = rightward(cut->edge[first + (i + count - 1) % count].position, at);
        qn_vec3 after = rightward(at, cut->edge[first + (i + 1) % count].position);
        qn_vec3 outward = qn_v3_scale(qn_v3_normalize(qn_v3_add(before, after)), is_hole ? -1 : 1);
        qn_vec3 inset = qn_v3_sub(at, qn_v3_scale(outward, cut->width));
        cut->face->vertices.items[first + i].position = inset;
        qn_mesh_add_vertex(cut->sides,
                           (qn_vertex){inset, qn_v3_normalize(qn_v3(outward.x, outward.y, 3))});
        qn_mesh_add_vertex(cut->sides,
                           (qn_vertex){{at.x, at.y, at.z - cut->width},
                                       qn_v3_normalize(qn_v3(outward.x, outward.y, 0.8F))});
        uint32_t here = strip + 2 * (uint32_t)(is_hole ? (i + 1) % count : i);
        uint32_t next = strip + 2 * (uint32_t)(is_hole ? i : (i + 1) % count);
        qn_mesh_add_triangle(cut->sides, here, here + 1, next + 1);
        qn_mesh_add_triangle(cut->sides, here, next + 1, next);
    }
}

static void dress(const gears_model *model, const qn_cog *self, qn_mesh_data *face,
                  qn_mesh_data *sides) {
    float thickness = (float)self->gear.thickness;
    chamfer cut = {face, sides, model->solid.vertices.items,
                   (float)fmin(CHAMFER_MODULES * qn_cog_module(self), thickness / 4)};
    copy_part(face, &model->solid, 0, count_face_vertices(&model->solid));
    copy_part(sides, &model->solid, (uint32_t)face->vertices.count,
              (uint32_t)model->solid.vertices.count);
    const qn_gear *gear = &self->gear;
    if (gear->chamfer > 0 || gear->hub_length > 0 || gear->bearing_diameter > 0) {
        return; /* It has edges of its own, and its face is not its outline. */
    }
    for (int32_t i = 0; i < sides->vertices.count; i++) {
        qn_vertex *vertex = &sides->vertices.items[i];
        vertex->baked.a = (uint8_t)(FOOT_SHADE * (1 - qn_minf(vertex->position.z / thickness, 1)));
        vertex->position.z *= 1 - cut.width / thickness;
    }
    for (int32_t i = 0; i < model->outline.ends.count; i++) {
        int32_t count = qn_outline_loop(&model->outline, i).count;
        bool is_hole = i != (qn_cog_is_ring(self) ? 1 : 0);
        cut_chamfer(&cut, model->outline.ends.items[i] - count, count, is_hole);
    }
}

static void upload(qn_mesh **mesh, const qn_mesh_data *data) {
    if (*mesh) {
        qn_mesh_update(*mesh, data);
    } else {
        *mesh = qn_mesh_create(data);
    }
}

void gears_model_set_sheen(gears_model *model, const qn_cog *self, float angle) {
    if (fabsf(angle - model->sheen) < LEAST_SHEEN_TURN) {
        return;
    }
    model->sheen = angle;
    qn_vec2 axis = qn_v2_scale(qn_v2_from_angle(angle), 1 / (float)self->sizes.outer_diameter);
    for (int32_t i = 0; i < model->face_data.vertices.count; i++) {
        qn_vertex *vertex = &model->face_data.vertices.items[i];
        qn_vec2 at = qn_v3_xy(vertex->position);
        vertex->uv = qn_v2(0.5F + qn_v2_dot(axis, at), 0.5F - qn_v2_cross(axis, at));
    }
    upload(&model->face, &model->face_data);
}

static void free_model(gears_model *model) {
    if (model->sides) {
        qn_mesh_destroy(model->face);
        qn_mesh_destroy(model->sides);
        qn_mesh_data_free(&model->solid);
        qn_mesh_data_free(&model->face_data);
        qn_outline_free(&model->outline);
        qn_outline_free(&model->pieces);
        *model = (gears_model){0};
    }
}

static void update_model(gears_workbench *bench, gears_model *model, const qn_cog *self) {
    const uint64_t hash = qn_hash_bytes(&self->gear, sizeof self->gear, 0);
    if (model->sides && hash == model->made_from) {
        return;
    }
    model->made_from = hash;
    model->sheen = NAN;
    qn_gear_mesh(&self->gear, &model->solid, NULL);
    qn_gear_outline(&self->gear, &model->outline, NULL);
    qn_gear_pieces(&self->gear, &model->pieces, NULL);
    dress(model, self, &model->face_data, &bench->scratch);
    upload(&model->sides, &bench->scratch);
}

/* Shares out MOST_TOOTH_POINTS: first among the gears that run, and then those that do not fit. */
static void choose_gears(const qn_sim *sim, bool *chosen) {
    const gears_parts *parts = gears_parts_of(sim);
    int32_t left = MOST_TOOTH_POINTS;
    for (int32_t clashing = 0; clashing <= 1; clashing++) {
        for (int32_t i = 0; i < parts->count; i++) {
            const int32_t cost = parts->cogs[i].sizes.tooth_points;
            if (gears_clashes(gears_body_at(sim, i)) == clashing && cost <= left) {
                chosen[i] = true;
                left -= cost;
            }
        }
    }
}

void gears_update_models(const qn_shot *shot) {
    gears_workbench *bench = shot->art;
    const qn_sim *sim = shot->sim;
    const gears_review *review = gears_review_of(bench, sim);
    const qn_placement *placements = qn_sim_level(sim)->placements.items;
    bool chosen[GEARS_MAX] = {0};
    choose_gears(sim, chosen);
    for (int32_t i = 0; i < GEARS_MAX; i++) {
        if (i < review->count && review->cogs[i].valid &&
            (chosen[i] || placements[i].id == gears_marked(shot))) {
            update_model(bench, &bench->models[i], &review->cogs[i]);
        } else {
            free_model(&bench->models[i]);
        }
    }
}

void gears_free_models(gears_workbench *bench) {
    for (int32_t i = 0; i < GEARS_MAX; i++) {
        free_model(&bench->models[i]);
    }
}
