/* One chunk of a mesher, and how it is built. */
#ifndef QUOIN_RENDER_MESHER_CHUNK_H
#define QUOIN_RENDER_MESHER_CHUNK_H

#include "render/mesher/bake.h"

typedef struct {
    const qn_material *material;
    qn_mesh *mesh;
} qn_chunk_part;

/* The triangles for one material, while a chunk is being built. Drafts never move. */
typedef struct qn_chunk_draft {
    const qn_material *material; /* NULL while it is not in use. */
    qn_mesh_data data;
    struct qn_chunk_draft *next;
} qn_chunk_draft;

/* What all chunks are built by. Threads share it. */
typedef struct {
    qn_mesher_desc desc;
    qn_block_set blocks;
    qn_baker baker;
} qn_chunk_plan;

/* What one thread builds chunks with. Zero, with a plan, is ready for use. */
typedef struct {
    const qn_chunk_plan *plan;
    qn_rows rows;
    qn_block_faces faces;
    qn_bake_site site;
    qn_daylight daylight;
    qn_chunk_draft *drafts;
} qn_chunk_workshop;

typedef enum {
    QN_CHUNK_STALE,
    QN_CHUNK_PACKED, /* Its faces are found, and wait in an eighth of the space of vertices. */
    QN_CHUNK_READY,
} qn_chunk_stage;

struct qn_chunk {
    qn_chunk_workshop *workshop; /* While it is being built. */
    qn_region region;            /* At most QN_MAX_CHUNK_SIZE along x and y, and of any height. */
    qn_chunk_stage stage;
    qn_block_faces faces;          /* While it is packed. */
    QN_ARRAY(qn_chunk_part) parts; /* Those past `part_count` keep their meshes for later. */
    int32_t part_count;
    QN_ARRAY(qn_light) lights;
    uint64_t frame_stamp; /* Of the last frame that drew it. */
};

/* Makes a stale or packed chunk ready. */
void qn_chunk_build(qn_chunk *chunk, qn_chunk_workshop *workshop, const qn_grid *grid);
/* Packs a stale chunk, or builds it if it has more than plain blocks. */
void qn_chunk_prepare(qn_chunk *chunk, qn_chunk_workshop *workshop, const qn_grid *grid);
/* Gives the scene its meshes and lights, moved by `offset`. */
void qn_chunk_draw(const qn_chunk *chunk, qn_scene *scene, qn_vec3 offset);
void qn_chunk_free(qn_chunk *chunk);
/* Copies `desc`, and fills in its defaults. */
void qn_chunk_plan_init(qn_chunk_plan *plan, const qn_mesher_desc *desc);
void qn_chunk_plan_free(qn_chunk_plan *plan);
void qn_chunk_workshop_free(qn_chunk_workshop *workshop);

#endif
