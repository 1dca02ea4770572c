/* A sweep is one trip over a picture, tile by tile: a view's colours, or a shadow map's depths.
 * pass3d.c and bins3d.c prepare it; the kernels only read it. */
#ifndef QUOIN_RENDER_CPU_SWEEP_H
#define QUOIN_RENDER_CPU_SWEEP_H

#include "render/cpu/clip.h"
#include "render/cpu/skins.h"

/* An anti-aliased tile is half as high, which keeps its samples in the cache. */
enum { QN_TILE3_WIDTH = 128, QN_TILE3_SHIFT = 7, QN_TILE3_HEIGHT = 1 << QN_TILE3_SHIFT };

enum { QN_SHADOW_PADDING = 2 }; /* Texels that a load may take in past the end of a shadow map. */

/* A tile takes its draws in this order. */
typedef enum {
    QN_PHASE_OPAQUE, /* Depth is written at once, and only what stays visible is shaded. */
    QN_PHASE_CUTOUT, /* Depth is written after shading, where alpha allows. */
    QN_PHASE_LATE,   /* Shaded in order. No depth is written. */
    QN_PHASE_COUNT
} qn_phase;

typedef struct {
    const qn_draw *source;
    const qn_surface *surface;
    const qn_clusters *clusters; /* NULL for cards. */
    /* Rows QN_X to QN_W, from the mesh's space. Pixel centres lie on whole numbers. */
    float to_screen[4][4];
    float aspect; /* The height of its maps over their width. */
    qn_phase phase;
    qn_depth_mode depth;
    qn_shading shading;    /* The surface's, or a cheaper one that gives the same picture. */
    bool evenly_lit;       /* The light is the same all over each triangle. */
    bool joins_pairs;      /* A pair of triangles may be shaded as one. */
    bool merges_triangles; /* Its shader, if any, does not compare neighbouring pixels. */
    bool two_sided, mirrored;
    bool turns; /* Its model matrix does more than move it. */
} qn_sweep_draw;

/* A patch of one draw, and the pixels that it may touch, both ends included. */
typedef struct {
    int32_t draw;
    int32_t cluster;                   /* Or the index of a card. */
    uint8_t first, end;                /* Of the cluster's triangles. */
    uint8_t first_vertex, last_vertex; /* As in the patch. */
    int16_t left, top, right, bottom;
    float nearest; /* None of it has a greater depth. */
} qn_sighting;

/* The balls that the view's point and spot lights reach, padded with empty ones. */
typedef struct {
    float centre[3][QN_MAX_LIGHTS], radius_squared[QN_MAX_LIGHTS];
    int32_t count;
} qn_lamps;

typedef struct {
    const qn_view *view;
    int32_t width, height; /* In pixels. */
    int32_t columns;       /* Of tiles. */
    int32_t row_shift;     /* A tile is 1 << this many pixels high. */
    uint32_t *colors;      /* The viewport's first pixel. */
    ptrdiff_t stride;      /* Pixels from one of its rows to the next. */
    float *depths;         /* If not NULL the sweep fills this shadow map instead. */
    uint32_t *kept_depths; /* If not NULL it gets the bits of the depths, beside the colours. */
    ptrdiff_t kept_stride;

    const qn_sweep_draw *draws;
    const qn_sighting *sightings;
    /* Tile t sees sightings[binned[i]] for i from bin_starts[t] up to bin_starts[t + 1]. */
    const int32_t *bin_starts, *binned;

    const struct qn_shader_job *const *shaders; /* By surface; set for those that have one. */
    const qn_lamps *lamps;
    const qn_skins *skins;
    const float *shadow_maps[QN_MAX_SHADOWS];
} qn_pixel_sweep;

void qn_sweep_draw_fill(qn_sweep_draw *draw, const qn_pixel_sweep *sweep, const qn_mat4 *to_clip,
                        const qn_draw *source, qn_phase phase);

/* Writes a sighting for each patch of a draw that may show, and returns how many. */
typedef int32_t qn_sight_fn(const qn_pixel_sweep *sweep, int32_t draw, qn_sighting *sightings);
QN_WIDE_DECLARE(qn_sight_fn, qn_sight_patches);
QN_WIDE_DECLARE(qn_sight_fn, qn_sight_cards);

/* Draws one tile. `scratch` is qn_sweep_scratch_size bytes, aligned to 64. */
typedef void qn_tile_fn(const qn_pixel_sweep *sweep, int32_t index, void *scratch);
QN_WIDE_DECLARE(qn_tile_fn, qn_sweep_tile);
QN_WIDE_DECLARE(const size_t, qn_sweep_scratch_size);

#endif
