#include "render/mesher/chunk.h"

#include "core/extents.h"
#include "geometry/face.h"
#include "render/scene/scene.h"

#include <stdlib.h>
#include <string.h>

/* Merged faces meet in T-junctions, where rounding could open pinholes. Each is grown by this many
 * cells, which closes them and is too little to see. */
#define OVERLAP 0.002F

enum { DEFAULT_CHUNK_SIZE = 8, DEFAULT_KEPT_CHUNKS = 4096, DEFAULT_GLOW_COLOR = 0xffd9a0 };

static bool spreads_light(const qn_chunk_plan *plan) {
    return plan->desc.spreads_light && !plan->baker.active;
}

qn_mesh_data *qn_chunk_mesh(qn_chunk *chunk, const qn_material *material) {
    material = qn_material_or_plain(material);
    qn_chunk_draft **link = &chunk->workshop->drafts;
    while (*link && (*link)->material && (*link)->material != material) {
        link = &(*link)->next;
    }
    if (!*link) {
        *link = QN_NEW(qn_chunk_draft);
    }
    (*link)->material = material;
    return &(*link)->data;
}

void qn_chunk_light(qn_chunk *chunk, const qn_light *light) {
    *QN_PUSH(chunk->lights) = *light;
}

/* Also turns the corners, so that the two triangles part between the two that are most alike. */
static void light_corners(qn_vertex corners[4], const qn_face_light *light, qn_color glow_color) {
    int32_t sums[4];
    for (int32_t i = 0; i < 4; i++) {
        const qn_brightness brightness = light->corners[i];
        corners[i].baked = qn_brightness_baked(brightness, corners[i].normal, glow_color);
        sums[i] = brightness.from[QN_FROM_SKY] + brightness.from[QN_FROM_LAMPS];
    }
    if (abs(sums[0] - sums[2]) > abs(sums[1] - sums[3])) {
        const qn_vertex first = corners[0];
        memmove(corners, corners + 1, 3 * sizeof first);
        corners[3] = first;
    }
}

static bool is_baked(const qn_chunk_plan *plan, const qn_block_face *face) {
    return plan->baker.active && face->material->shading != QN_SHADE_UNLIT;
}

/* `samples` are those of the faces that are baked. */
static void add_faces(qn_chunk *chunk, const qn_block_faces *faces, const qn_color *samples) {
    const qn_chunk_plan *plan = chunk->workshop->plan;
    for (int32_t i = 0; i < faces->count; i++) {
        const qn_block_face *face = &faces->items[i];
        const float overlap = face->material->surface <= QN_SURFACE_CUTOUT ? OVERLAP : 0;
        qn_mesh_data *data = qn_chunk_mesh(chunk, face->material);
        if (is_baked(plan, face)) {
            qn_vertex corners[4];
            qn_block_face_corners(face, overlap, corners);
            samples += qn_bake_face_mesh(&plan->baker, data, face, corners, samples);
            continue;
        }
        qn_vertex *corners = qn_mesh_push_corners(data);
        qn_block_face_corners(face, overlap, corners);
        if (spreads_light(plan)) {
            light_corners(corners, &face->light, plan->desc.glow_color);
        }
    }
}

/* The light of the cell that a vertex faces into, or of the nearest that has been worked out. */
static qn_color daylight_at(const qn_chunk *chunk, const qn_vertex *vertex) {
    const qn_box known = qn_box_grow(qn_box_of_region(chunk->region), 0.5F);
    const qn_vec3 front = qn_v3_add(vertex->position, qn_v3_scale(vertex->normal, QN_BAKE_LIFT));
    const qn_vec3 place =
        qn_v3_is_finite(front) ? qn_v3_min(qn_v3_max(front, known.min), known.max) : known.min;
    return qn_brightness_baked(qn_daylight_in(&chunk->workshop->daylight, qn_cell_of(place)),
                               qn_v3_is_finite(front) ? qn_v3_normalize(vertex->normal)
                                                      : qn_v3(0, 0, 1),
                               chunk->workshop->plan->desc.glow_color);
}

static void add_draft_points(const qn_chunk *chunk) {
    enum { FARTHEST = 64 }; /* Cells from the chunk. It bounds what a stray vertex can cost. */
    const qn_box limit = qn_box_grow(qn_box_of_region(chunk->region), FARTHEST);
    qn_chunk_workshop *workshop = chunk->workshop;
    for (qn_chunk_draft *draft = workshop->drafts; draft && draft->material; draft = draft->next) {
        const qn_mesh_data *data = &draft->data;
        if (data->vertices.count > 0) {
            const qn_box bounds = qn_mesh_data_bounds(data);
            qn_bake_site_reserve(&workshop->site, data->vertices.count,
                                 (qn_box){qn_v3_min(qn_v3_max(bounds.min, limit.min), limit.max),
                                          qn_v3_min(qn_v3_max(bounds.max, limit.min), limit.max)});
        }
        for (int32_t i = 0; i < data->vertices.count; i++) {
            const qn_vertex *vertex = &data->vertices.items[i];
            qn_bake_site_add(&workshop->site, vertex->position, vertex->normal);
        }
    }
}

/* Returns the samples of the drafts' vertices, and then of the faces. */
static const qn_color *bake(const qn_chunk *chunk, const qn_grid *grid) {
    qn_chunk_workshop *workshop = chunk->workshop;
    const qn_chunk_plan *plan = workshop->plan;
    qn_bake_site_begin(&workshop->site, &plan->baker, &plan->blocks, grid);
    add_draft_points(chunk);
    for (int32_t i = 0; i < workshop->faces.count; i++) {
        if (is_baked(plan, &workshop->faces.items[i])) {
            qn_bake_face_points(&workshop->site, &workshop->faces.items[i]);
        }
    }
    qn_bake_site_sample(&workshop->site, &workshop->rows);
    return workshop->site.samples.items;
}

/* From `samples`, or without them from the daylight. Returns the samples that are left. */
static const qn_color *light_drafts(const qn_chunk *chunk, const qn_color *samples) {
    const qn_chunk_workshop *workshop = chunk->workshop;
    for (qn_chunk_draft *draft = workshop->drafts; draft && draft->material; draft = draft->next) {
        for (int32_t i = 0; i < draft->data.vertices.count; i++) {
            qn_vertex *vertex = &draft->data.vertices.items[i];
            vertex->baked = samples ? *samples++ : daylight_at(chunk, vertex);
        }
    }
    return samples;
}

static void keep_drafts(qn_chunk *chunk) {
    chunk->part_count = 0;
    for (qn_chunk_draft *draft = chunk->workshop->drafts; draft && draft->material;
         draft = draft->next) {
        if (draft->data.indices.count > 0) {
            if (chunk->part_count == chunk->parts.count) {
                *QN_PUSH(chunk->parts) = (qn_chunk_part){.mesh = qn_mesh_create(NULL)};
            }
            qn_chunk_part *part = &chunk->parts.items[chunk->part_count++];
            part->material = draft->material;
            if (chunk->workshop->plan->desc.build) {
                qn_mesh_update(part->mesh, &draft->data);
            } else {
                qn_mesh_update_flat(part->mesh, &draft->data);
            }
        }
        draft->material = NULL;
        qn_mesh_data_clear(&draft->data);
    }
}

static void find_faces(qn_chunk_workshop *workshop, const qn_grid *grid, qn_region region) {
    const qn_chunk_plan *plan = workshop->plan;
    qn_daylight *daylight = spreads_light(plan) ? &workshop->daylight : NULL;
    if (daylight) {
        qn_daylight_spread(daylight, &plan->blocks, grid, region);
    }
    workshop->faces.count = 0;
    for (qn_region slab = region; plan->desc.block_count > 0 && slab.min.z <= region.max.z;
         slab.min.z += QN_MAX_CHUNK_SIZE) {
        slab.max.z = qn_min(slab.min.z + QN_MAX_CHUNK_SIZE - 1, region.max.z);
        QN_WIDE(qn_blocks_find_faces)
        (&workshop->faces, &workshop->rows, &plan->blocks, grid, slab, daylight);
    }
}

static void draft_afresh(qn_chunk *chunk, const qn_grid *grid) {
    const qn_chunk_plan *plan = chunk->workshop->plan;
    find_faces(chunk->workshop, grid, chunk->region);
    if (plan->desc.build) {
        plan->desc.build(plan->desc.context, chunk, grid, chunk->region);
    }
    const qn_color *samples = plan->baker.active ? bake(chunk, grid) : NULL;
    if (samples || spreads_light(plan)) {
        samples = light_drafts(chunk, samples);
    }
    add_faces(chunk, &chunk->workshop->faces, samples);
}

void qn_chunk_build(qn_chunk *chunk, qn_chunk_workshop *workshop, const qn_grid *grid) {
    chunk->workshop = workshop;
    chunk->lights.count = 0;
    if (chunk->stage == QN_CHUNK_PACKED) {
        add_faces(chunk, &chunk->faces, NULL);
    } else {
        draft_afresh(chunk, grid);
    }
    keep_drafts(chunk);
    chunk->stage = QN_CHUNK_READY;
}

void qn_chunk_prepare(qn_chunk *chunk, qn_chunk_workshop *workshop, const qn_grid *grid) {
    if (workshop->plan->desc.build || workshop->plan->baker.active) {
        qn_chunk_build(chunk, workshop, grid);
        return;
    }
    find_faces(workshop, grid, chunk->region);
    const qn_block_faces *found = &workshop->faces;
    QN_RESERVE(chunk->faces, found->count);
    chunk->faces.count = found->count;
    if (found->count > 0) {
        memcpy(chunk->faces.items, found->items, (size_t)found->count * sizeof(qn_block_face));
    }
    chunk->stage = QN_CHUNK_PACKED;
}

void qn_chunk_draw(const qn_chunk *chunk, qn_scene *scene, qn_vec3 offset) {
    for (int32_t i = 0; i < chunk->lights.count; i++) {
        qn_light light = chunk->lights.items[i];
        light.position = qn_v3_add(light.position, offset);
        qn_scene_light(scene, &light);
    }
    for (int32_t i = 0; i < chunk->part_count; i++) {
        const qn_chunk_part *part = &chunk->parts.items[i];
        qn_scene_mesh(scene, part->mesh, part->material, qn_mat4_translation(offset));
    }
}

void qn_chunk_free(qn_chunk *chunk) {
    for (int32_t i = 0; i < chunk->parts.count; i++) {
        qn_mesh_destroy(chunk->parts.items[i].mesh);
    }
    qn_free(chunk->faces.items);
    qn_free(chunk->parts.items);
    qn_free(chunk->lights.items);
}

void qn_chunk_plan_init(qn_chunk_plan *plan, const qn_mesher_desc *desc) {
    const int32_t usual_size = desc->spreads_light ? QN_MAX_CHUNK_SIZE : DEFAULT_CHUNK_SIZE;
    *plan = (qn_chunk_plan){.desc = *desc};
    qn_mesher_desc *own = &plan->desc;
    own->blocks = NULL;
    own->chunk_size =
        desc->chunk_size > 0 ? qn_clamp(desc->chunk_size, 2, QN_MAX_CHUNK_SIZE) : usual_size;
    own->kept_chunks = desc->kept_chunks > 0 ? desc->kept_chunks : DEFAULT_KEPT_CHUNKS;
    own->looks_around = qn_max(desc->looks_around, 1);
    if (qn_color_is_zero(desc->glow_color)) {
        own->glow_color = qn_rgb(DEFAULT_GLOW_COLOR);
    }
    qn_block_set_fill(&plan->blocks, desc);
}

void qn_chunk_plan_free(qn_chunk_plan *plan) {
    qn_baker_free(&plan->baker);
    qn_block_set_free(&plan->blocks);
}

void qn_chunk_workshop_free(qn_chunk_workshop *workshop) {
    while (workshop->drafts) {
        qn_chunk_draft *draft = workshop->drafts;
        workshop->drafts = draft->next;
        qn_mesh_data_free(&draft->data);
        qn_free(draft);
    }
    qn_rows_free(&workshop->rows);
    qn_free(workshop->faces.items);
    qn_bake_site_free(&workshop->site);
    qn_daylight_free(&workshop->daylight);
}
