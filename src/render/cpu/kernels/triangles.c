/* Transforms a cluster's vertices and finds, WIDE_LANES at a time, the triangles that touch the
 * tile. The few that cross the near plane or leave the guard band are clipped one by one. */
#include "render/cpu/kernels/rasterise.h"
#include "render/cpu/kernels/shading.h"

/* A vertex further out than this sends its triangles to the clipper. It is less than the guard
 * band that they are clipped to, so that an edge shared with an unclipped triangle is never cut. */
static const float SAFE_REACH = 0.9F * GUARD_BAND;

/* Which sides of the tile a vertex is beyond. */
enum { LEFT_OF = 1, RIGHT_OF = 2, ABOVE = 4, BELOW = 8, TOO_NEAR = 16, SIDES = 31 };
enum { NEEDS_CLIPPING = INT32_MIN };

enum { CLUSTER_PACKS = QN_CLUSTER_TRIANGLES / WIDE_LANES };

/* A cluster on its way through a tile. */
typedef struct {
    tile3d *tile;
    const qn_sweep_draw *draw;
    const qn_cluster *cluster;
    const qn_vertex_row *rows, *light;
    /* Triangles that passed the cull and wait to be drawn, closed up so that packs are full. */
    qn_cluster_triangle kept[QN_CLUSTER_TRIANGLES + WIDE_LANES];
    int32_t kept_count;
} cluster_job;

/* Divides by w and snaps to subpixels. Returns a mask of the vertices that are safe to draw. */
WIDE_INLINE wint project(qn_cell origin, screen_vertices *vertices, int32_t packet,
                         wfloat inverse_w) {
    wfloat w = vertices->unprojected[QN_W][packet];
    wfloat depth = vertices->unprojected[QN_DEPTH][packet];
    wfloat x = vertices->unprojected[QN_X][packet] * inverse_w;
    wfloat y = vertices->unprojected[QN_Y][packet] * inverse_w;
    float left = (float)origin.x;
    float top = (float)origin.y;
    wfloat kept_x = wf_clamp(x, left - GUARD_BAND, left + GUARD_BAND);
    wfloat kept_y = wf_clamp(y, top - GUARD_BAND, top + GUARD_BAND);
    const wide_quad projected = {{
        wf_round(kept_x * (float)SUBPIXELS) - origin.x * SUBPIXELS,
        wf_round(kept_y * (float)SUBPIXELS) - origin.y * SUBPIXELS,
        (wint)(depth * inverse_w),
        (wint)inverse_w,
    }};
    quad_table_store(&vertices->projected, packet, projected);
    wfloat reach = wf_max(wf_abs(kept_x - left), wf_abs(kept_y - top));
    return (depth <= w) & (reach < SAFE_REACH);
}

WIDE_INLINE wint sides_beyond(const tile3d *tile, const screen_vertices *vertices, int32_t packet) {
    wfloat x = vertices->unprojected[QN_X][packet];
    wfloat y = vertices->unprojected[QN_Y][packet];
    wfloat w = vertices->unprojected[QN_W][packet];
    return ((x < w * (float)(tile->left - 1)) & LEFT_OF) |
           ((x > w * (float)(tile->left + tile->width)) & RIGHT_OF) |
           ((y < w * (float)(tile->top - 1)) & ABOVE) |
           ((y > w * (float)(tile->top + tile->height)) & BELOW) |
           ((vertices->unprojected[QN_DEPTH][packet] > w) & TOO_NEAR);
}

/* Returns whether any vertex needs clipping. */
static bool transform_vertices(cluster_job *job, const qn_sighting *seen) {
    screen_vertices *vertices = &job->tile->vertices;
    /* Copies, which the stores below cannot be thought to change. */
    const qn_cell origin = {job->tile->left, job->tile->top};
    const int32_t last_vertex = seen->last_vertex;
    const int32_t first = seen->first_vertex / WIDE_LANES;
    const int32_t last = last_vertex / WIDE_LANES;
    wfloat inverse_w[VERTEX_PACKETS];
    for (int32_t packet = first; packet <= last; packet++) {
        wvec3 position = load_rows(job->rows + QN_ROW_POSITION, packet * WIDE_LANES);
#pragma GCC unroll 4
        for (int32_t i = QN_W; i >= QN_X; i--) {
            const float *row = job->draw->to_screen[i];
            vertices->unprojected[i][packet] = wv_plane(position, row[0], row[1], row[2], row[3]);
        }
        inverse_w[packet] = 1.0F / vertices->unprojected[QN_W][packet];
    }
    wint any_unsafe = wi(0);
    for (int32_t packet = first; packet <= last; packet++) {
        const wint used = wi_lanes() <= last_vertex - packet * WIDE_LANES;
        const wint safe = project(origin, vertices, packet, inverse_w[packet]);
        vertices->outside[packet] = used & ~safe & NEEDS_CLIPPING;
        any_unsafe |= vertices->outside[packet];
    }
    if (!wi_any(any_unsafe)) {
        return false;
    }
    for (int32_t packet = first; packet <= last; packet++) {
        vertices->outside[packet] |= sides_beyond(job->tile, vertices, packet);
    }
    return true;
}

/* Floats alone would lose a sliver's area, and integers alone a large triangle's. */
WIDE_INLINE wfloat doubled_area(const wint x[3], const wint y[3]) {
    wint ax = x[1] - x[0], ay = y[1] - y[0];
    wint bx = x[2] - x[0], by = y[2] - y[0];
    wfloat rough = wf_from_int(ay) * wf_from_int(bx) - wf_from_int(ax) * wf_from_int(by);
    wint wrapped = (wint)((wuint)ay * (wuint)bx - (wuint)ax * (wuint)by);
    return wf_select_sign((wint)(wf_abs(rough) - 0x1p30F), wf_from_int(wrapped), rough);
}

/* Fetches the corners and returns the lanes that face the eye and span a pixel of the tile. */
WIDE_INLINE uint32_t cull_triangles(const cluster_job *job, const screen_vertices *vertices,
                                    const qn_cluster_triangle *corners, screen_triangles *out) {
    const wint *x = out->x;
    const wint *y = out->y;
#pragma GCC unroll 3
    for (int32_t i = 0; i < 3; i++) {
        const wide_quad corner = quad_table_look_up(&vertices->projected, corners, i);
        out->x[i] = corner.word[0];
        out->y[i] = corner.word[1];
        out->depth[i] = (wfloat)corner.word[2];
        out->inverse_w[i] = (wfloat)corner.word[3];
    }
    const int32_t reach = job->tile->antialiased ? SAMPLE_REACH : 0;
    const int32_t round_up = SUBPIXELS - 1 - reach;
    out->left = wi_max((wi_min(wi_min(x[0], x[1]), x[2]) + round_up) >> SUBPIXEL_BITS, wi(0));
    out->top = wi_max((wi_min(wi_min(y[0], y[1]), y[2]) + round_up) >> SUBPIXEL_BITS, wi(0));
    out->right = wi_min((wi_max(wi_max(x[0], x[1]), x[2]) + reach) >> SUBPIXEL_BITS,
                        wi(job->tile->width - 1));
    out->bottom = wi_min((wi_max(wi_max(y[0], y[1]), y[2]) + reach) >> SUBPIXEL_BITS,
                         wi(job->tile->height - 1));
    wint culled = (out->right - out->left) | (out->bottom - out->top);

    out->area = doubled_area(x, y);
    if (!job->draw->two_sided) {
        culled |= job->draw->mirrored ? ~(wint)out->area : (wint)out->area;
    }
    wint has_no_area = (wint)wf_abs(out->area) - 1;
    return wi_bits(culled | has_no_area) ^ WIDE_ALL_BITS;
}

/* Lights the cluster's vertices, which waits until one of its triangles turns out to be needed. */
static void light_cluster(cluster_job *job) {
    tile3d *tile = job->tile;
    if (tile->lit_count == MAX_LIT_CLUSTERS) {
        qn_flush_tile(tile);
        tile->lit_count = 0;
    }
    qn_vertex_row *light = tile->vertex_light[tile->lit_count++];
    tile->batch.draw = job->draw;
    qn_light_vertices(&tile->batch, job->rows, job->cluster->vertex_count, light);
    job->light = light;
}

/* Returns the first of `count` new packs. */
static triangle_pack *add_packs(cluster_job *job, int32_t count) {
    tile3d *tile = job->tile;
    if (!job->light && job->draw->shading == QN_SHADE_VERTEX && !tile->sweep->depths) {
        light_cluster(job);
    }
    if (tile->pack_count + count > MAX_PACKS >> tile->antialiased || tile->fragment_count == 0) {
        qn_flush_tile(tile);
        tile->pack_count = 0;
    }
    triangle_pack *packs = &tile->packs[tile->pack_count];
    const bool continues_draw = tile->pack_count > 0 && packs[-1].draw == job->draw;
    const int32_t first = continues_draw ? packs[-1].first_of_draw : tile->pack_count * WIDE_LANES;
    for (int32_t i = 0; i < count; i++) {
        packs[i].first_of_draw = first;
        packs[i].draw = job->draw;
        packs[i].rows = job->rows;
        packs[i].light = job->light;
    }
    tile->pack_count += count;
    return packs;
}

WIDE_INLINE void set_up(const cluster_job *job, const screen_triangles *triangles, uint32_t lanes,
                        block_boxes *boxes, triangle_pack *pack) {
    (job->tile->antialiased ? qn_set_up_samples : qn_set_up_triangles)(triangles, lanes, boxes,
                                                                       pack);
}

/* ---- Clipped triangles ---- */

/* A polygon is drawn as a fan of pieces. */
static const qn_cluster_triangle FAN[QN_WIDE_MAX_LANES] = {
    {{0, 1, 2}}, {{0, 2, 3}}, {{0, 3, 4}}, {{0, 4, 5}}, {{0, 5, 6}}, {{0, 6, 7}},
};

/* Turns weights of the pieces' corners into weights of the uncut triangle's. */
static void weigh_by_uncut_corners(triangle_pack *pack, const qn_polygon *polygon,
                                   const qn_cluster_triangle *corners) {
    gradient weights[3] = {0};
    for (int32_t uncut = 0; uncut < 3; uncut++) {
        float shares[QN_CLUSTER_VERTICES] = {0};
        for (int32_t i = 0; i < polygon->count; i++) {
            shares[i] = (float)polygon->corners[i].shares[uncut];
        }
        for (int32_t corner = 0; corner < 3; corner++) {
            wfloat share = (wfloat)wi_look_up_64(shares, corners, corner);
            weights[uncut].per_x += pack->weights[corner].per_x * share;
            weights[uncut].per_y += pack->weights[corner].per_y * share;
            weights[uncut].at_origin += pack->weights[corner].at_origin * share;
        }
    }
    memcpy(pack->weights, weights, sizeof weights);
}

static void clip_triangle(const cluster_job *job, qn_cluster_triangle triangle,
                          qn_polygon *polygon) {
    polygon->count = 3;
    for (int32_t i = 0; i < 3; i++) {
        int32_t vertex = triangle.corners[i];
        polygon->corners[i] = (qn_clip_corner){0};
        polygon->corners[i].shares[i] = 1;
        for (int32_t row = 0; row < 4; row++) {
            polygon->corners[i].at[row] =
                job->tile->vertices.unprojected[row][vertex / WIDE_LANES][vertex % WIDE_LANES];
        }
    }
    qn_clip_polygon(polygon, qn_v2((float)job->tile->left, (float)job->tile->top), GUARD_BAND);
}

static void draw_clipped(cluster_job *job, qn_cluster_triangle triangle) {
    triangle.pair = 0;
    qn_polygon polygon;
    clip_triangle(job, triangle, &polygon);
    screen_vertices vertices = {0};
    for (int32_t packet = 0; packet * WIDE_LANES < QN_MAX_CLIPPED_CORNERS; packet++) {
        for (int32_t row = 0; row < 4; row++) {
            wfloat values = wf(1);
            for (int32_t i = packet * WIDE_LANES;
                 i < qn_min(polygon.count, (packet + 1) * WIDE_LANES); i++) {
                values[i % WIDE_LANES] = (float)polygon.corners[i].at[row];
            }
            vertices.unprojected[row][packet] = values;
        }
        project((qn_cell){job->tile->left, job->tile->top}, &vertices, packet,
                1.0F / vertices.unprojected[QN_W][packet]);
    }

    for (int32_t first = 0; first < polygon.count - 2; first += WIDE_LANES) {
        const qn_cluster_triangle *corners = FAN + first;
        screen_triangles pieces;
        uint32_t lanes = cull_triangles(job, &vertices, corners, &pieces) &
                         lanes_below(polygon.count - 2 - first);
        if (lanes) {
            triangle_pack *pack = add_packs(job, 1);
            block_boxes boxes;
            set_up(job, &pieces, lanes, &boxes, pack);
            weigh_by_uncut_corners(pack, &polygon, corners);
            for (int32_t lane = 0; lane < WIDE_LANES; lane++) {
                pack->triangles[lane] = triangle;
            }
            qn_rasterise(job->tile, pack, &boxes);
        }
    }
}

/* ---- Whole triangles ---- */

/* Each step is a long chain, so it is taken for all the packs in turn, which lets them overlap. */
static void draw_kept(cluster_job *job) {
    const int32_t count = (job->kept_count + WIDE_LANES - 1) / WIDE_LANES;
    if (count == 0) {
        return;
    }
    wi_store(job->kept + job->kept_count, wi(0)); /* Triangles without area fill the last pack. */
    job->kept_count = 0;
    screen_triangles triangles[CLUSTER_PACKS];
    uint32_t lanes[CLUSTER_PACKS];
    for (int32_t i = 0; i < count; i++) {
        lanes[i] =
            cull_triangles(job, &job->tile->vertices, job->kept + i * WIDE_LANES, &triangles[i]);
    }
    triangle_pack *packs = add_packs(job, count);
    block_boxes boxes[CLUSTER_PACKS];
    for (int32_t i = 0; i < count; i++) {
        memcpy(packs[i].triangles, job->kept + i * WIDE_LANES, sizeof packs[i].triangles);
        set_up(job, &triangles[i], lanes[i], &boxes[i], &packs[i]);
    }
    for (int32_t i = 0; i < count; i++) {
        qn_rasterise(job->tile, &packs[i], &boxes[i]);
    }
}

WIDE_INLINE void keep(cluster_job *job, const qn_cluster_triangle *triangles, uint32_t lanes) {
    job->kept_count += wi_store_chosen(job->kept + job->kept_count, wi_load(triangles), lanes);
}

/* Of the `lanes` of `triangles`, draws those that need clipping, and keeps the others that are
 * `wanted`. They stay in order, for blending. Inlined, it would crowd the common loop's registers.
 */
__attribute__((noinline)) static void keep_or_clip(cluster_job *job,
                                                   const qn_cluster_triangle *triangles,
                                                   uint32_t lanes, uint32_t wanted) {
    wint a = wi_look_up_64(job->tile->vertices.outside, triangles, 0);
    wint b = wi_look_up_64(job->tile->vertices.outside, triangles, 1);
    wint c = wi_look_up_64(job->tile->vertices.outside, triangles, 2);
    lanes &= wi_bits((a & b & c & SIDES) == 0);
    uint32_t clipped = lanes & wi_bits(a | b | c);
    wanted &= lanes & ~clipped;
    for (; clipped; clipped &= clipped - 1) {
        int32_t lane = __builtin_ctz(clipped);
        uint32_t earlier = (1U << lane) - 1;
        keep(job, triangles, wanted & earlier);
        wanted &= ~earlier;
        draw_kept(job);
        draw_clipped(job, triangles[lane]);
    }
    keep(job, triangles, wanted);
}

void qn_draw_patch(tile3d *tile, const qn_sighting *seen) {
    const qn_sweep_draw *draw = &tile->sweep->draws[seen->draw];
    cluster_job job;
    job.tile = tile;
    job.draw = draw;
    job.cluster = &draw->clusters->list.items[seen->cluster];
    job.rows = &draw->clusters->rows.items[seen->cluster * draw->clusters->row_count];
    job.light = NULL;
    job.kept_count = 0;
    bool clips = transform_vertices(&job, seen);

    /* Culling has a loop of its own, because one long chain of steps would overlap badly. */
    const int32_t start = seen->first, end = seen->end;
    uint32_t wanted[CLUSTER_PACKS];
    for (int32_t first = start & -WIDE_LANES; first < end; first += WIDE_LANES) {
        screen_triangles unused;
        wanted[first / WIDE_LANES] =
            cull_triangles(&job, &tile->vertices, job.cluster->triangles + first, &unused);
    }
    for (int32_t first = start & -WIDE_LANES; first < end; first += WIDE_LANES) {
        const uint32_t lanes = lanes_below(end - first) & ~lanes_below(start - first);
        const qn_cluster_triangle *triangles = job.cluster->triangles + first;
        if (clips) {
            keep_or_clip(&job, triangles, lanes, wanted[first / WIDE_LANES]);
        } else {
            keep(&job, triangles, lanes & wanted[first / WIDE_LANES]);
        }
    }
    draw_kept(&job);
}
