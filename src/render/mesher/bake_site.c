/* Gathers what the points of one chunk can see, and has them sampled on every thread. */
#include "render/mesher/bake.h"

#include <quoin/jobs.h>

enum {
    JOB_POINTS = 512,
    FARTHEST_GATHERED = 32, /* Cells from the points. Beyond, rays are followed one by one. */
};

void qn_bake_site_free(qn_bake_site *site) {
    qn_free(site->nearby.items);
    qn_free(site->occluders.words.items);
    qn_free(site->points.items);
    qn_free(site->samples.items);
}

void qn_bake_site_begin(qn_bake_site *site, const qn_baker *baker, const qn_block_set *blocks,
                        const qn_grid *grid) {
    site->baker = baker;
    site->blocks = blocks;
    site->grid = grid;
    site->point_count = 0;
    site->bounds = qn_box_empty();
}

void qn_bake_site_reserve(qn_bake_site *site, int32_t count, qn_box bounds) {
    const int32_t blocks = (site->point_count + count) / QN_WIDE_MAX_LANES + 1;
    QN_RESERVE(site->points, blocks);
    site->bounds = qn_box_union(site->bounds, bounds);
}

/* Lists the lights that reach the points, and returns a box around the ways to them. */
static qn_box find_lights(qn_bake_site *site) {
    const qn_bake_lights *lights = &site->baker->lights;
    qn_box crossed = site->bounds;
    site->nearby.count = 0;
    for (int32_t i = 0; i < lights->count; i++) {
        const qn_bake_light *light = &lights->items[i];
        const float size = (qn_v3_length(light->right) + qn_v3_length(light->up)) / 2;
        const float reach = light->range + size + QN_BAKE_LIFT;
        if (light->is_sun) {
            const qn_vec3 way = qn_v3_scale(light->direction, -FARTHEST_GATHERED);
            crossed = qn_box_include(crossed, qn_v3_add(site->bounds.min, way));
            crossed = qn_box_include(crossed, qn_v3_add(site->bounds.max, way));
        } else if (qn_box_distance_squared(site->bounds, light->position) < reach * reach) {
            crossed = qn_box_union(crossed,
                                   qn_box_grow((qn_box){light->position, light->position}, size));
        } else {
            continue;
        }
        *QN_PUSH(site->nearby) = *light;
    }
    return crossed;
}

static void gather_occluders(qn_bake_site *site, qn_rows *rows, qn_box crossed) {
    crossed = qn_box_intersection(crossed, qn_box_grow(site->bounds, FARTHEST_GATHERED));
    crossed = qn_box_intersection(crossed, qn_box_of_region(qn_grid_bounds(site->grid)));
    qn_box wanted = qn_box_grow(site->bounds, (float)qn_baker_margin(site->baker) + QN_BAKE_LIFT);
    if (!qn_box_is_empty(crossed)) {
        wanted = qn_box_union(wanted, qn_box_grow(crossed, 1));
    }
    qn_occluders_gather(&site->occluders, rows, site->blocks, site->grid,
                        (qn_region){qn_cell_of(wanted.min), qn_cell_of(wanted.max)});
}

static void sample_some(void *context, int32_t index, int32_t worker) {
    (void)worker;
    const qn_bake_site *site = context;
    const int32_t first = index * JOB_POINTS;
    QN_WIDE(qn_bake_sample)(site, first, qn_min(first + JOB_POINTS, site->point_count));
}

void qn_bake_site_sample(qn_bake_site *site, qn_rows *rows) {
    const int32_t count = site->point_count;
    if (count == 0) {
        return;
    }
    while (site->point_count % QN_WIDE_MAX_LANES != 0) {
        qn_bake_site_add(site, site->bounds.min, qn_v3(0, 0, 0));
    }
    QN_RESERVE(site->samples, site->point_count);
    site->point_count = count;
    gather_occluders(site, rows, find_lights(site));
    qn_jobs_run(sample_some, site, (count + JOB_POINTS - 1) / JOB_POINTS);
}
