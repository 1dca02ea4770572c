/* Works out static light and ambient occlusion at a chunk's vertices. */
#ifndef QUOIN_RENDER_MESHER_BAKE_H
#define QUOIN_RENDER_MESHER_BAKE_H

#include "render/mesher/blocks.h"
#include "render/mesher/occluders.h"

#define QN_BAKE_LIFT 0.01F /* How far off its surface, in cells, a sample is taken. */
enum { QN_MAX_BAKE_DETAIL = 8 };

/* A light of any kind. It has no padding, so two can be compared as bytes. */
typedef struct {
    int32_t is_sun, is_area;
    qn_vec3 color, position, direction;
    qn_vec3 right, up; /* An area light's edges. */
    float range, cone_scale, cone_offset;
} qn_bake_light;

typedef QN_ARRAY(qn_bake_light) qn_bake_lights;

/* A face that waits for the end of its chunk, when all are sampled at once on every thread. */
typedef struct {
    qn_face face;
    qn_vertex corners[4];
    qn_mesh_data *data;
    int32_t columns, rows, first_sample;
} qn_waiting_face;

/* Zero bakes nothing. */
typedef struct {
    bool active;
    float occlusion, occlusion_reach;
    int32_t detail;
    qn_bake_lights lights, earlier_lights;

    /* For the chunk in hand. */
    const qn_grid *grid;
    const qn_block_set *blocks;
    qn_bake_lights nearby;
    qn_occluders occluders;
    QN_ARRAY(qn_waiting_face) faces;
    QN_ARRAY(qn_color) samples;
} qn_baker;

/* Told that the light inside `box` may have changed. The box may be infinite. */
typedef void qn_light_changed(void *context, qn_box box);

void qn_baker_free(qn_baker *baker);
/* Takes new settings, or NULL for none, and reports where they differ from the old. */
void qn_baker_set(qn_baker *baker, const qn_bake_desc *desc, qn_light_changed *changed,
                  void *context);
/* Reports where the light may change when the blocks in `edited` do. */
void qn_baker_follow_edit(const qn_baker *baker, qn_box edited, qn_light_changed *changed,
                          void *context);

void qn_baker_begin_chunk(qn_baker *baker, const qn_grid *grid, const qn_block_set *blocks,
                          qn_box bounds);
/* The value for qn_vertex.baked. */
qn_color qn_baker_sample(const qn_baker *baker, qn_vec3 position, qn_vec3 normal);
/* Adds a face of whole cells, divided only as finely as the light on it needs. `corners` are the
 * face's own, which may have been moved a little. */
void qn_baker_add_face(qn_baker *baker, qn_mesh_data *data, const qn_face *face,
                       const qn_vertex corners[4]);
/* Only now do the faces reach their meshes. */
void qn_baker_end_chunk(qn_baker *baker);

#endif
