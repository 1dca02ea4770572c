/* Works out once what all of a sweep's tiles want to know of a draw. */
#include "render/cpu/sweep.h"
#include "render/shader/shader.h"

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

static float aspect_of(const qn_surface *surface) {
    const qn_surface_maps maps = qn_maps_of(surface);
    for (int32_t i = 0; i < QN_COUNT(maps.all); i++) {
        if (maps.all[i]) {
            return (float)maps.all[i]->height / (float)maps.all[i]->width;
        }
    }
    return 1;
}

static bool is_evenly_lit(const qn_view *view, const qn_draw *draw, const qn_surface *surface) {
    return surface->shading != QN_SHADE_UNLIT && draw->mesh->flat && !draw->mesh->has_baked &&
           draw->light_count == 0 && view->shadow_count == 0 && !surface->reverse_back &&
           !(surface->uses & (QN_USES_NORMAL_MAP | QN_USES_SPECULAR | QN_USES_SHADER));
}

void qn_sweep_draw_fill(qn_sweep_draw *draw, const qn_pixel_sweep *sweep, const qn_mat4 *to_clip,
                        const qn_draw *source, qn_phase phase) {
    const qn_surface *surface = &sweep->view->surfaces[source->surface];
    const bool evenly_lit = is_evenly_lit(sweep->view, source, surface);
    *draw = (qn_sweep_draw){
        .source = source,
        .surface = surface,
        .clusters = source->of_cards ? NULL : qn_skins_clusters_of(sweep->skins, source),
        .aspect = aspect_of(surface),
        .phase = phase,
        .depth = phase == QN_PHASE_LATE ? surface->depth : QN_DEPTH_TESTED,
        .shading = evenly_lit ? QN_SHADE_VERTEX : surface->shading,
        .evenly_lit = evenly_lit,
        /* Light is not even between vertices, and a cut-out needs each triangle's own depth. */
        .joins_pairs =
            (surface->shading != QN_SHADE_VERTEX || evenly_lit) && phase != QN_PHASE_CUTOUT,
        .merges_triangles = !surface->shader || !surface->shader->code->pixels.derives,
        .two_sided = surface->two_sided || sweep->depths,
        .mirrored = source->mirrored,
        .turns = !source->in_place && turns(&source->model),
    };
    find_to_screen(draw->to_screen, sweep, to_clip, &source->model);
}
