#include "render/cpu/pass3d.h"

#include "core/arena.h"
#include "render/cpu/bands.h"
#include "render/cpu/bins3d.h"
#include "render/cpu/shader_job.h"
#include "render/cpu/texel_table.h"

struct qn_pass3d {
    qn_bins3d bins;
    QN_ARRAY(float) shadow_maps[QN_MAX_SHADOWS];
    qn_lamps lamps;
    qn_table_maker tables;
    qn_skins skins;
    qn_arena scratch_memory;
    void *scratch[QN_MAX_THREADS];
    double tile_seconds; /* Of the view being drawn. */
};

qn_pass3d *qn_pass3d_create(void) {
    return QN_NEW(qn_pass3d);
}

void qn_pass3d_destroy(qn_pass3d *pass) {
    qn_bins3d_free(&pass->bins);
    for (int32_t i = 0; i < QN_MAX_SHADOWS; i++) {
        qn_free(pass->shadow_maps[i].items);
    }
    qn_table_maker_free(&pass->tables);
    qn_skins_free(&pass->skins);
    qn_arena_free(&pass->scratch_memory);
    qn_free(pass);
}

typedef struct {
    const qn_pixel_sweep *sweep;
    void *const *scratch;
} tile_job;

static void draw_tile(void *context, int32_t tile, int32_t worker) {
    const tile_job *job = context;
    QN_WIDE(qn_sweep_tile)(job->sweep, tile, job->scratch[worker]);
}

static void run_sweep(qn_pass3d *pass, qn_pixel_sweep *sweep, const qn_sweep_subject *subject) {
    const int32_t tile_count = qn_bins3d_fill(&pass->bins, sweep, subject);
    const double start = qn_clock_seconds();
    qn_bands_run(draw_tile, &(tile_job){sweep, pass->scratch}, tile_count);
    pass->tile_seconds += qn_clock_seconds() - start;
}

static void draw_shadow(qn_pass3d *pass, qn_pixel_sweep *sweep, int32_t index) {
    const qn_shadow *shadow = &sweep->view->shadows[index];
    const int32_t area = shadow->size * shadow->size;
    QN_RESERVE(pass->shadow_maps[index], area * shadow->face_count + QN_SHADOW_PADDING);
    sweep->shadow_maps[index] = pass->shadow_maps[index].items;
    sweep->width = sweep->height = shadow->size;
    for (int32_t i = 0; i < shadow->face_count; i++) {
        const qn_shadow_face *face = &shadow->faces[i];
        sweep->depths = pass->shadow_maps[index].items + i * area;
        run_sweep(pass, sweep,
                  &(qn_sweep_subject){&face->to_clip, face->casters, face->caster_count,
                                      face->caster_count});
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

static const qn_shader_job *const *prepare_shaders(const qn_view *view, qn_arena *arena) {
    const qn_shader_job **jobs =
        qn_arena_alloc(arena, (size_t)view->surface_count * sizeof(void *));
    for (int32_t i = 0; i < view->surface_count; i++) {
        const qn_shader_use *use = view->surfaces[i].shader;
        jobs[i] = use ? qn_shader_job_prepare(use, &use->code->pixels, NULL, arena) : NULL;
    }
    return jobs;
}

void qn_pass3d_draw(qn_pass3d *pass, const qn_view *view, qn_pixels target, qn_pixels depth,
                    qn_render_stats *stats) {
    double start = qn_clock_seconds();
    pass->tile_seconds = 0;
    qn_texel_tables_refresh(&pass->tables, view);
    list_lamps(&pass->lamps, view);
    qn_skins_pose(&pass->skins, view);
    qn_pixel_sweep sweep = {.view = view, .lamps = &pass->lamps, .skins = &pass->skins};
    qn_arena_reset(&pass->scratch_memory);
    for (int32_t worker = 0; worker < qn_jobs_threads(); worker++) {
        pass->scratch[worker] =
            qn_arena_alloc(&pass->scratch_memory, QN_WIDE(qn_sweep_scratch_size));
    }
    sweep.shaders = prepare_shaders(view, &pass->scratch_memory);

    for (int32_t i = 0; i < view->shadow_count; i++) {
        draw_shadow(pass, &sweep, i);
    }

    sweep.depths = NULL;
    sweep.width = view->width;
    sweep.height = view->height;
    sweep.stride = target.stride;
    sweep.colors = target.pixels + view->y * sweep.stride + view->x;
    sweep.kept_stride = depth.stride;
    sweep.kept_depths = depth.pixels ? depth.pixels + view->y * sweep.kept_stride + view->x : NULL;
    run_sweep(pass, &sweep,
              &(qn_sweep_subject){&view->to_clip, NULL, view->draw_count, view->solid_count});
    stats->triangles_3d += (int32_t)view->triangle_count;
    stats->draw_3d_ms += pass->tile_seconds * 1000;
    stats->setup_3d_ms += (qn_clock_seconds() - start - pass->tile_seconds) * 1000;
}
