#include "render/cpu/pass3d.h"

#include "render/cpu/sweep.h"
#include "render/cpu/texel_table.h"

#include <quoin/jobs.h>

#include <stdatomic.h>
#include <string.h>

struct qn_pass3d {
    QN_ARRAY(qn_sweep_draw) draws;
    QN_ARRAY(qn_sighting) sightings;
    QN_ARRAY(int32_t) bin_starts, binned;
    QN_ARRAY(float) shadow_maps[QN_MAX_SHADOWS];
    qn_lamps lamps;
    qn_mipmaps mipmaps;
    qn_arena scratch_memory;
    void *scratch[QN_MAX_THREADS];
    double tile_seconds; /* Of the view being drawn. */
};

/* What a sweep draws, and from where. */
typedef struct {
    const qn_mat4 *to_clip;
    const qn_draw *draws;
    int32_t draw_count, solid_count;
} sweep_subject;

qn_pass3d *qn_pass3d_create(void) {
    return QN_NEW(qn_pass3d);
}

void qn_pass3d_destroy(qn_pass3d *pass) {
    qn_free(pass->draws.items);
    qn_free(pass->sightings.items);
    qn_free(pass->bin_starts.items);
    qn_free(pass->binned.items);
    for (int32_t i = 0; i < QN_MAX_SHADOWS; i++) {
        qn_free(pass->shadow_maps[i].items);
    }
    qn_free(pass->mipmaps.texels.items);
    qn_arena_free(&pass->scratch_memory);
    qn_free(pass);
}

/* In doubles, because far from the origin the model's and the camera's moves nearly cancel. */
static void find_to_screen(float to_screen[4][4], const qn_pixel_sweep *sweep,
                           const qn_mat4 *to_clip, const qn_mat4 *model) {
    for (int32_t column = 0; column < 4; column++) {
        double clip[4] = {0};
        for (int32_t k = 0; k < 4; k++) {
            for (int32_t row = 0; row < 4; row++) {
                clip[row] += (double)to_clip->m[k][row] * model->m[column][k];
            }
        }
        to_screen[QN_X][column] = (float)(((clip[3] + clip[0]) * sweep->width - clip[3]) / 2);
        to_screen[QN_Y][column] = (float)(((clip[3] - clip[1]) * sweep->height - clip[3]) / 2);
        to_screen[QN_DEPTH][column] = (float)((clip[3] - clip[2]) / 2);
        to_screen[QN_W][column] = (float)clip[3];
    }
}

static bool turns(const qn_mat4 *model) {
    bool differs = false;
    for (int32_t i = 0; i < 3 * 3; i++) {
        differs = differs || model->m[i / 3][i % 3] != (i / 3 == i % 3 ? 1.0F : 0.0F);
    }
    return differs;
}

static qn_phase phase_of(const qn_surface *surface, bool solid) {
    if (!solid) {
        return QN_PHASE_LATE;
    }
    return surface->kind == QN_SURFACE_CUTOUT ? QN_PHASE_CUTOUT : QN_PHASE_OPAQUE;
}

static float aspect_of(const qn_surface *surface) {
    const qn_map *maps[] = {surface->albedo, surface->normal_map, surface->metal_map,
                            surface->emission_map};
    for (int32_t i = 0; i < QN_COUNT(maps); i++) {
        if (maps[i]) {
            return (float)maps[i]->height / (float)maps[i]->width;
        }
    }
    return 1;
}

static bool is_evenly_lit(const qn_view *view, const qn_draw *draw, const qn_surface *surface) {
    return surface->shading != QN_SHADE_UNLIT && draw->mesh->flat && !draw->mesh->has_baked &&
           draw->light_count == 0 && view->shadow_count == 0 &&
           !(surface->uses & (QN_USES_NORMAL_MAP | QN_USES_SPECULAR));
}

/* Adds the subject's draws that belong to `phase`, and their sightings. */
static void add_draws(qn_pass3d *pass, const qn_pixel_sweep *sweep, const sweep_subject *subject,
                      qn_phase phase) {
    for (int32_t i = 0; i < subject->draw_count; i++) {
        const qn_draw *source = &subject->draws[i];
        const qn_surface *surface = &sweep->view->surfaces[source->surface];
        if (phase_of(surface, i < subject->solid_count) != phase) {
            continue;
        }
        const bool evenly_lit = is_evenly_lit(sweep->view, source, surface);
        qn_sweep_draw *draw = QN_PUSH(pass->draws);
        *draw = (qn_sweep_draw){
            .source = source,
            .surface = surface,
            .clusters = qn_clusters_of(source->mesh),
            .aspect = aspect_of(surface),
            .phase = phase,
            .depth = phase == QN_PHASE_LATE ? surface->depth : QN_DEPTH_TESTED,
            .shading = evenly_lit ? QN_SHADE_VERTEX : surface->shading,
            .evenly_lit = evenly_lit,
            /* Light is not even between vertices, and a cut-out needs each triangle's own depth. */
            .joins_pairs =
                (surface->shading != QN_SHADE_VERTEX || evenly_lit) && phase != QN_PHASE_CUTOUT,
            .two_sided = surface->two_sided || sweep->depths,
            .turns = turns(&source->model),
        };
        find_to_screen(draw->to_screen, sweep, subject->to_clip, &source->model);
        QN_RESERVE(pass->sightings, pass->sightings.count + draw->clusters->patches.count);
        pass->sightings.count += QN_WIDE(qn_sight_patches)(
            sweep, pass->draws.count - 1, pass->sightings.items + pass->sightings.count);
    }
}

/* Advances the cursor of each tile that a sighting touches, noting it there if `binned` is set. */
static void deal_sightings(const qn_pass3d *pass, int32_t columns, int32_t *cursors,
                           int32_t *binned) {
    for (int32_t i = 0; i < pass->sightings.count; i++) {
        const qn_sighting seen = pass->sightings.items[i];
        for (int32_t y = seen.top / QN_TILE3_HEIGHT; y <= seen.bottom / QN_TILE3_HEIGHT; y++) {
            for (int32_t x = seen.left / QN_TILE3_WIDTH; x <= seen.right / QN_TILE3_WIDTH; x++) {
                int32_t place = cursors[y * columns + x]++;
                if (binned) {
                    binned[place] = i;
                }
            }
        }
    }
}

/* A counting sort by tile, which keeps the order of the draws. */
static void fill_bins(qn_pass3d *pass, qn_pixel_sweep *sweep, int32_t tile_count) {
    QN_RESERVE(pass->bin_starts, tile_count + 2);
    int32_t *starts = pass->bin_starts.items;
    memset(starts, 0, (size_t)(tile_count + 2) * sizeof *starts);
    deal_sightings(pass, sweep->columns, starts + 2, NULL);
    for (int32_t i = 2; i < tile_count + 2; i++) {
        starts[i] += starts[i - 1];
    }
    QN_RESERVE(pass->binned, starts[tile_count + 1]);
    deal_sightings(pass, sweep->columns, starts + 1, pass->binned.items);

    sweep->sightings = pass->sightings.items;
    sweep->bin_starts = starts;
    sweep->binned = pass->binned.items;
}

/* Each worker starts on a band of the picture that is its own from frame to frame, which keeps
 * pixels, meshes and shadows in that core's cache, and then helps with the others' bands. */
typedef struct {
    const qn_pixel_sweep *sweep;
    void *const *scratch;
    int32_t band_count;
    struct {
        _Alignas(64) atomic_int next;
        int32_t end;
    } bands[QN_MAX_THREADS];
} tile_queue;

static void work_through_bands(void *context, int32_t index, int32_t worker) {
    (void)index;
    tile_queue *queue = context;
    for (int32_t step = 0; step < queue->band_count; step++) {
        int32_t band = (worker + step) % queue->band_count;
        atomic_int *next = &queue->bands[band].next;
        for (int32_t tile = (*next)++; tile < queue->bands[band].end; tile = (*next)++) {
            QN_WIDE(qn_sweep_tile)(queue->sweep, tile, queue->scratch[worker]);
        }
    }
}

static void draw_tiles(qn_pass3d *pass, const qn_pixel_sweep *sweep, int32_t tile_count) {
    double start = qn_clock_seconds();
    tile_queue queue = {sweep, pass->scratch, qn_min(qn_jobs_threads(), tile_count)};
    for (int32_t band = 0; band < queue.band_count; band++) {
        atomic_init(&queue.bands[band].next, tile_count * band / queue.band_count);
        queue.bands[band].end = tile_count * (band + 1) / queue.band_count;
    }
    qn_jobs_run(work_through_bands, &queue, queue.band_count);
    pass->tile_seconds += qn_clock_seconds() - start;
}

static void run_sweep(qn_pass3d *pass, qn_pixel_sweep *sweep, const sweep_subject *subject) {
    pass->draws.count = pass->sightings.count = 0;
    QN_RESERVE(pass->draws, subject->draw_count);
    sweep->draws = pass->draws.items;
    for (qn_phase phase = QN_PHASE_OPAQUE; phase < QN_PHASE_COUNT; phase++) {
        add_draws(pass, sweep, subject, phase);
    }
    sweep->columns = (sweep->width + QN_TILE3_WIDTH - 1) / QN_TILE3_WIDTH;
    int32_t tile_count = sweep->columns * ((sweep->height + QN_TILE3_HEIGHT - 1) / QN_TILE3_HEIGHT);
    fill_bins(pass, sweep, tile_count);
    draw_tiles(pass, sweep, tile_count);
}

static void refresh_tables(const qn_view *view, qn_mipmaps *scratch) {
    qn_view_refresh_maps(view);
    for (int32_t i = 0; i < view->surface_count; i++) {
        qn_texel_table_refresh(view->surfaces[i].albedo, scratch);
        qn_texel_table_refresh(view->surfaces[i].normal_map, scratch);
        qn_texel_table_refresh(view->surfaces[i].metal_map, scratch);
        qn_texel_table_refresh(view->surfaces[i].emission_map, scratch);
    }
    for (int32_t i = 0; i < view->light_count; i++) {
        qn_texel_table_refresh(view->lights[i].cookie, scratch);
    }
}

static void list_lamps(qn_lamps *lamps, const qn_view *view) {
    *lamps = (qn_lamps){.count = view->light_count - view->sun_count};
    for (int32_t i = 0; i < lamps->count; i++) {
        const qn_view_light *light = &view->lights[view->sun_count + i];
        lamps->centre[0][i] = light->ball_centre.x;
        lamps->centre[1][i] = light->ball_centre.y;
        lamps->centre[2][i] = light->ball_centre.z;
        lamps->radius_squared[i] = light->ball_radius * light->ball_radius;
    }
}

void qn_pass3d_draw(qn_pass3d *pass, const qn_view *view, qn_pixels target,
                    qn_render_stats *stats) {
    double start = qn_clock_seconds();
    pass->tile_seconds = 0;
    refresh_tables(view, &pass->mipmaps);
    list_lamps(&pass->lamps, view);
    qn_pixel_sweep sweep = {.view = view, .lamps = &pass->lamps};
    qn_arena_reset(&pass->scratch_memory);
    for (int32_t worker = 0; worker < qn_jobs_threads(); worker++) {
        pass->scratch[worker] =
            qn_arena_alloc(&pass->scratch_memory, QN_WIDE(qn_sweep_scratch_size));
    }

    for (int32_t i = 0; i < view->shadow_count; i++) {
        const qn_shadow *shadow = &view->shadows[i];
        QN_RESERVE(pass->shadow_maps[i], shadow->size * shadow->size + QN_SHADOW_PADDING);
        sweep.shadow_maps[i] = sweep.depths = pass->shadow_maps[i].items;
        sweep.width = sweep.height = shadow->size;
        run_sweep(pass, &sweep,
                  &(sweep_subject){&shadow->to_clip, shadow->casters, shadow->caster_count,
                                   shadow->caster_count});
    }

    sweep.depths = NULL;
    sweep.width = view->width;
    sweep.height = view->height;
    sweep.stride = target.stride;
    sweep.colors = target.pixels + view->y * sweep.stride + view->x;
    run_sweep(pass, &sweep,
              &(sweep_subject){&view->to_clip, view->draws, view->draw_count, view->solid_count});
    stats->triangles_3d += (int32_t)view->triangle_count;
    stats->draw_3d_ms += pass->tile_seconds * 1000;
    stats->setup_3d_ms += (qn_clock_seconds() - start - pass->tile_seconds) * 1000;
}
