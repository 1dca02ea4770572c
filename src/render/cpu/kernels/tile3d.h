/* What a worker holds while it draws one tile of a sweep.
 *
 * The tile is cut into blocks of one pixel a lane. Rasterising leaves a list of fragments, each
 * the pixels that one triangle won in one block; a flush shades them and empties the list. */
#ifndef QUOIN_RENDER_CPU_KERNELS_TILE3D_H
#define QUOIN_RENDER_CPU_KERNELS_TILE3D_H

#include "render/cpu/sweep.h"
#include "render/cpu/wide_shuffle.h"
#include "render/cpu/wide_vector.h"

enum {
    BLOCK_WIDTH = WIDE_LANES == 4 ? 2 : 4,
    BLOCK_HEIGHT = WIDE_LANES / BLOCK_WIDTH,
    BLOCK_COLUMNS = QN_TILE3_WIDTH / BLOCK_WIDTH,
    BLOCK_ROWS = QN_TILE3_HEIGHT / BLOCK_HEIGHT,
    TILE_BLOCKS = BLOCK_COLUMNS * BLOCK_ROWS,

    /* Shading goes region by region: few enough pixels to stay in cache and see few lights. */
    REGION_WIDTH = 32,
    REGION_HEIGHT = 16,
    REGION_PIXELS = REGION_WIDTH * REGION_HEIGHT,
    REGION_COLUMNS = QN_TILE3_WIDTH / REGION_WIDTH,
    TILE_REGIONS = REGION_COLUMNS * (QN_TILE3_HEIGHT / REGION_HEIGHT),
    MAX_PACKETS = REGION_PIXELS / WIDE_LANES,

    /* A tile that runs out of any of these flushes early, which costs only time. */
    MAX_FRAGMENTS = 16384,
    MAX_PACKS = 4096 / WIDE_LANES,
    MAX_LIT_CLUSTERS = 128,
};

/* at_origin + per_x * x + per_y * y, in the tile's pixels, with a triangle in each lane. */
typedef struct {
    wfloat per_x, per_y, at_origin;
} gradient;

/* What shading needs of WIDE_LANES triangles of one cluster. */
typedef struct {
    gradient weights[3]; /* Of each corner. Dividing by their sum corrects for perspective. */
    gradient depth;
    qn_cluster_triangle triangles[WIDE_LANES];
    const qn_sweep_draw *draw;
    int32_t first_of_draw; /* The triangles from this one up to the pack's own share its draw. */
    uint32_t clockwise;    /* A bit for each triangle that runs so on the screen. */
    const qn_vertex_row *rows;
    const qn_vertex_row *light; /* Three rows, for a surface that is lit at its vertices. */
} triangle_pack;

typedef struct {
    uint16_t triangle; /* pack * WIDE_LANES + lane */
    uint16_t block;
    uint16_t lanes;  /* A bit for each pixel. */
    uint16_t packet; /* Only for a batch's followers. */
} fragment;

/* The visible fragments of each region. Each holds a pixel or more, and one spare place takes
 * those that are written but not kept. */
typedef struct {
    fragment fragments[TILE_REGIONS][REGION_PIXELS + 1];
    fragment *ends[TILE_REGIONS];
} region_lists;

/* Packets of one draw that go through the stages of shading together. A packet is a block's worth
 * of pixels, or of vertices. Stages fill only the arrays that the surface needs. */
typedef struct {
    const qn_pixel_sweep *sweep;
    const qn_sweep_draw *draw;
    int32_t count;
    /* Each packet's first fragment, and a spare. Its `lanes` are all the packet's that count. */
    fragment leaders[MAX_PACKETS + 1];
    fragment followers[REGION_PIXELS]; /* Their other fragments. */
    int32_t follower_count;

    wvec3 position[MAX_PACKETS], normal[MAX_PACKETS];
    wvec3 tangent[MAX_PACKETS]; /* A normal map turns these into the bumped normals. */
    wfloat tangent_sign[MAX_PACKETS];
    wfloat u[MAX_PACKETS], v[MAX_PACKETS];
    wfloat footprint[MAX_PACKETS]; /* A pixel's length squared, where the map's width is 1. */
    wvec3 color[MAX_PACKETS];
    wfloat alpha[MAX_PACKETS], depth[MAX_PACKETS];
    wint albedo[MAX_PACKETS], bumps[MAX_PACKETS], metal[MAX_PACKETS], glow[MAX_PACKETS];
    wvec3 light[MAX_PACKETS], shine[MAX_PACKETS], to_eye[MAX_PACKETS];
    wfloat openness[MAX_PACKETS]; /* The share of ambient light that is let in. */
    wfloat metallic[MAX_PACKETS], smoothness[MAX_PACKETS];
    wfloat unfogged[MAX_PACKETS]; /* The share of the colour that shows through fog. */
    wfloat second_u[MAX_PACKETS], second_v[MAX_PACKETS], second_footprint[MAX_PACKETS];
} shading_batch;

enum { VERTEX_PACKETS = QN_CLUSTER_VERTICES / WIDE_LANES };

/* A cluster's vertices on the screen. */
typedef struct {
    wfloat unprojected[4][VERTEX_PACKETS];
    quad_table projected;         /* x, y, depth and inverse_w, as in screen_triangles. */
    wint outside[VERTEX_PACKETS]; /* Filled only if some vertex needs clipping. */
} screen_vertices;

/* A bit for each pixel of a block, for each sample in turn. */
typedef uint64_t sample_mask;
enum { SAMPLE_SHIFT = 16 };

/* An anti-aliased tile draws here, in place of its `depth` and `color`. */
typedef struct {
    struct {
        wfloat depth[QN_SAMPLES];
        wint color[QN_SAMPLES];
    } blocks[TILE_BLOCKS / 2];
    sample_mask of_fragment[MAX_FRAGMENTS], of_packet[MAX_PACKETS];
} tile_samples;

typedef struct {
    wfloat depth[TILE_BLOCKS]; /* 0 is the far plane and 1 the near one. */
    wint color[TILE_BLOCKS];
    const qn_pixel_sweep *sweep;
    int32_t left, top, width, height; /* In the sweep's pixels. */
    qn_phase phase;
    bool antialiased;
    float hidden_depth; /* Every pixel is known to have something nearer than this. */

    /* A patch fills only those that it uses. Its idle lanes read the others, which are left from
     * earlier patches and so are within the guard band too. */
    screen_vertices vertices;
    int32_t fragment_count, pack_count, lit_count;
    fragment fragments[MAX_FRAGMENTS];
    triangle_pack packs[MAX_PACKS];
    qn_vertex_row vertex_light[MAX_LIT_CLUSTERS][3];
    region_lists regions;
    shading_batch batch;
    tile_samples samples;
} tile3d;

/* Those of the rows that it uses. */
WIDE_INLINE int32_t blocks_in(const tile3d *tile) {
    return (tile->height + BLOCK_HEIGHT - 1) / BLOCK_HEIGHT * BLOCK_COLUMNS;
}

WIDE_INLINE size_t region_of(size_t block) {
    size_t row = block / (BLOCK_COLUMNS * REGION_HEIGHT / BLOCK_HEIGHT);
    return row * REGION_COLUMNS + block % BLOCK_COLUMNS / (REGION_WIDTH / BLOCK_WIDTH);
}

/* Where each lane lies in its block. */
WIDE_INLINE wint lane_x(void) {
    return wi_lanes() & (BLOCK_WIDTH - 1);
}

WIDE_INLINE wint lane_y(void) {
    return (wint)((wuint)wi_lanes() / BLOCK_WIDTH);
}

/* Loading a block's corner into every lane is quicker than converting it from an integer. */
static const float EVEN_NUMBERS[QN_TILE3_WIDTH / 2] = {
    0,  2,  4,   6,   8,   10,  12,  14,  16,  18,  20,  22,  24,  26,  28,  30,
    32, 34, 36,  38,  40,  42,  44,  46,  48,  50,  52,  54,  56,  58,  60,  62,
    64, 66, 68,  70,  72,  74,  76,  78,  80,  82,  84,  86,  88,  90,  92,  94,
    96, 98, 100, 102, 104, 106, 108, 110, 112, 114, 116, 118, 120, 122, 124, 126};

/* Where each lane of a block lies in the tile. */
WIDE_INLINE wfloat block_x(size_t block) {
    return wf_from_int(lane_x()) + EVEN_NUMBERS[block % BLOCK_COLUMNS * (BLOCK_WIDTH / 2)];
}

WIDE_INLINE wfloat block_y(size_t block) {
    return wf_from_int(lane_y()) + EVEN_NUMBERS[block / BLOCK_COLUMNS * (BLOCK_HEIGHT / 2)];
}

/* The gradient of the triangle in `lane`, in every lane. */
WIDE_INLINE gradient spread(const gradient *plane, size_t lane) {
    return (gradient){wf(plane->per_x[lane]), wf(plane->per_y[lane]), wf(plane->at_origin[lane])};
}

WIDE_INLINE wfloat value_at(gradient plane, wfloat x, wfloat y) {
    return plane.at_origin + plane.per_y * y + plane.per_x * x;
}

/* The gradient of the triangle in `lane`, at a block of pixels. */
WIDE_INLINE wfloat gradient_at(const gradient *plane, size_t lane, wfloat x, wfloat y) {
    return value_at(spread(plane, lane), x, y);
}

/* How much more a gradient is at sample `k` than at the centre of a pixel. */
WIDE_INLINE wfloat step_to_sample(gradient plane, int32_t k) {
    return plane.per_x * ((float)QN_SAMPLE_PLACES[k][0] / 16) +
           plane.per_y * ((float)QN_SAMPLE_PLACES[k][1] / 16);
}

/* The vectors in three rows, from vertex `first` on. */
WIDE_INLINE wvec3 load_rows(const qn_vertex_row *rows, int32_t first) {
    return (wvec3){wf_load(rows[0].of + first), wf_load(rows[1].of + first),
                   wf_load(rows[2].of + first)};
}

#define qn_draw_patch WIDE_NAME(qn_draw_patch)
#define qn_draw_cards WIDE_NAME(qn_draw_cards)
#define qn_flush_tile WIDE_NAME(qn_flush_tile)
#define qn_spread_samples WIDE_NAME(qn_spread_samples)
#define qn_flush_samples WIDE_NAME(qn_flush_samples)
#define qn_average_samples WIDE_NAME(qn_average_samples)

/* Rasterises a patch into fragments. */
void qn_draw_patch(tile3d *tile, const qn_sighting *seen);
/* Blends the card that `binned` starts with, and some that follow it among `most` sightings. No
 * fragments may be waiting. Returns how many it took. */
int32_t qn_draw_cards(tile3d *tile, const int32_t *binned, int32_t most);
/* Shades the fragments and forgets them. The triangle packs stay valid. */
void qn_flush_tile(tile3d *tile);

/* For an anti-aliased tile: starts its samples as its `color`, shades its fragments, and at the end
 * fills `color` and any `depth` that is kept. */
void qn_spread_samples(tile3d *tile);
void qn_flush_samples(tile3d *tile);
void qn_average_samples(tile3d *tile);

#endif
