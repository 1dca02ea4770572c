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

/* Zero bakes nothing. */
typedef struct {
    bool active;
    float occlusion, occlusion_reach;
    int32_t detail;
    qn_bake_lights lights, earlier_lights;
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

/* How many cells around a point must be known. */
static inline int32_t qn_baker_margin(const qn_baker *baker) {
    return baker->occlusion > 0 ? (int32_t)ceilf(baker->occlusion_reach) : 1;
}

/* Some points on surfaces, an axis to a row. */
typedef struct {
    float place[3][QN_WIDE_MAX_LANES], normal[3][QN_WIDE_MAX_LANES];
} qn_bake_points;

/* The chunk in hand. Its points are added, and then all are sampled at once. Zero is ready. */
typedef struct {
    const qn_baker *baker;
    const qn_block_set *blocks;
    const qn_grid *grid;
    QN_ARRAY(qn_bake_points) points;
    int32_t point_count;
    qn_box bounds; /* Of the points. */
    qn_bake_lights nearby;
    qn_occluders occluders;
    QN_ARRAY(qn_color) samples; /* For each point, the value for qn_vertex.baked. */
} qn_bake_site;

void qn_bake_site_free(qn_bake_site *site);
void qn_bake_site_begin(qn_bake_site *site, const qn_baker *baker, const qn_block_set *blocks,
                        const qn_grid *grid);
/* Makes room for more points. One that is not within `bounds` is sampled somewhere near them. */
void qn_bake_site_reserve(qn_bake_site *site, int32_t count, qn_box bounds);

static inline void qn_bake_site_add(qn_bake_site *site, qn_vec3 place, qn_vec3 normal) {
    const uint32_t index = (uint32_t)site->point_count++;
    qn_bake_points *block = &site->points.items[index / QN_WIDE_MAX_LANES];
    const uint32_t lane = index % QN_WIDE_MAX_LANES;
    block->place[0][lane] = place.x;
    block->place[1][lane] = place.y;
    block->place[2][lane] = place.z;
    block->normal[0][lane] = normal.x;
    block->normal[1][lane] = normal.y;
    block->normal[2][lane] = normal.z;
}

/* Fills `samples`. `rows` is scratch. */
void qn_bake_site_sample(qn_bake_site *site, qn_rows *rows);
/* Does that for the points from `first`, a multiple of QN_WIDE_MAX_LANES, up to `end`. */
typedef void qn_bake_sample_fn(const qn_bake_site *site, int32_t first, int32_t end);
QN_WIDE_DECLARE(qn_bake_sample_fn, qn_bake_sample);

/* Adds a lattice of points over a face. */
void qn_bake_face_points(qn_bake_site *site, const qn_block_face *face);
/* Adds the face to `data`, divided only as finely as its `samples` need. `corners` are its own,
 * which may have been moved a little. Returns how many samples it took. */
int32_t qn_bake_face_mesh(const qn_baker *baker, qn_mesh_data *data, const qn_block_face *face,
                          const qn_vertex corners[4], const qn_color *samples);

#endif
