#include "render/mesher/chunk.h"

#include "render/scene/scene.h"

/* Merged faces meet in T-junctions, where rounding could open pinholes. Each is grown by this many
 * cells, which closes them and is too little to see. */
#define OVERLAP 0.002F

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

static void add_block_face(void *context, const qn_material *material, const qn_face *face) {
    qn_chunk *chunk = context;
    qn_face grown = *face;
    if (material->surface <= QN_SURFACE_CUTOUT) {
        qn_vec3 right = qn_v3_scale(qn_v3_normalize(face->right), OVERLAP);
        qn_vec3 up = qn_v3_scale(qn_v3_normalize(face->up), OVERLAP);
        grown.corner = qn_v3_sub(face->corner, qn_v3_add(right, up));
        grown.right = qn_v3_add(face->right, qn_v3_scale(right, 2));
        grown.up = qn_v3_add(face->up, qn_v3_scale(up, 2));
    }
    qn_vertex corners[4];
    qn_face_corners(&grown, corners);
    qn_mesh_data *data = qn_chunk_mesh(chunk, material);
    if (chunk->workshop->baker.active && material->shading != QN_SHADE_UNLIT) {
        qn_baker_add_face(&chunk->workshop->baker, data, face, corners);
    } else {
        qn_mesh_add_corners(data, corners);
    }
}

static void bake_drafts(qn_chunk_workshop *workshop) {
    for (qn_chunk_draft *draft = workshop->drafts; draft && draft->material; draft = draft->next) {
        for (int32_t i = 0; i < draft->data.vertices.count; i++) {
            qn_vertex *vertex = &draft->data.vertices.items[i];
            vertex->baked = qn_baker_sample(&workshop->baker, vertex->position, vertex->normal);
        }
    }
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
            qn_mesh_update(part->mesh, &draft->data);
        }
        draft->material = NULL;
        qn_mesh_data_clear(&draft->data);
    }
}

void qn_chunk_build(qn_chunk *chunk, const qn_grid *grid) {
    qn_chunk_workshop *workshop = chunk->workshop;
    const qn_mesher_desc *desc = &workshop->desc;
    chunk->lights.count = 0;
    qn_box space = qn_box_grow(qn_box_of_region(chunk->region), qn_v3_length(desc->overhang));
    qn_baker_begin_chunk(&workshop->baker, grid, &workshop->blocks, space);
    if (desc->build) {
        desc->build(desc->context, chunk, grid, chunk->region);
        if (workshop->baker.active) {
            bake_drafts(workshop);
        }
    }
    if (desc->block_count > 0) {
        qn_blocks_find_faces(&workshop->blocks, grid, chunk->region, add_block_face, chunk);
        qn_baker_end_chunk(&workshop->baker);
    }
    keep_drafts(chunk);
    chunk->stale = false;
}

void qn_chunk_free(qn_chunk *chunk) {
    for (int32_t i = 0; i < chunk->parts.count; i++) {
        qn_mesh_destroy(chunk->parts.items[i].mesh);
    }
    qn_free(chunk->parts.items);
    qn_free(chunk->lights.items);
}

void qn_chunk_workshop_free(qn_chunk_workshop *workshop) {
    while (workshop->drafts) {
        qn_chunk_draft *draft = workshop->drafts;
        workshop->drafts = draft->next;
        qn_mesh_data_free(&draft->data);
        qn_free(draft);
    }
    qn_baker_free(&workshop->baker);
}
