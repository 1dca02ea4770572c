/* Bloom: what is bright is blurred down through ever smaller pictures and up again, then added. */
#include "render/canvas/canvas.h"
#include "render/effects/builtin.h"

extern qn_shader_code qn_code_bloom_gather, qn_code_bloom_blur;

/* The largest has this height on any large output, so the glow covers the same share of each. */
enum { LEVELS = 4, FIRST_HEIGHT = 180 };
#define GAIN 2.5F /* White on the screen stands for a light that is far brighter. */

static qn_texture *level_target(qn_canvas *canvas, int32_t level) {
    const qn_vec2 size = qn_canvas_output_size(canvas);
    const float scale = qn_minf(FIRST_HEIGHT / size.y, 0.5F) / (float)(1 << level);
    return qn_builtin_target(canvas, (int32_t)ceilf(size.x * scale),
                             (int32_t)ceilf(size.y * scale));
}

/* `sharper` may be NULL. The largest level is the dearest, and is only mixed. */
static qn_texture *blur_to(qn_canvas *canvas, int32_t level, qn_texture *from, qn_texture *sharper,
                           float spread, float gain) {
    qn_shader *blur = qn_builtin_shader(canvas, &qn_code_bloom_blur);
    qn_texture *target = level_target(canvas, level);
    qn_shader_set_texture(blur, "blurred", from);
    qn_shader_set_texture(blur, "sharper", sharper);
    qn_shader_set(blur, "reach", level == 0 ? 0 : sharper ? 1 : 0.5F);
    qn_shader_set(blur, "share", sharper ? spread : 1);
    qn_shader_set(blur, "gain", gain);
    qn_canvas_effect_into(canvas, blur, target);
    return target;
}

void qn_canvas_bloom(qn_canvas *canvas, qn_bloom bloom) {
    qn_texture *levels[LEVELS] = {level_target(canvas, 0)};
    qn_shader *gather = qn_builtin_shader(canvas, &qn_code_bloom_gather);
    qn_shader_set(gather, "threshold", qn_or_default(bloom.threshold, 0.7F));
    qn_canvas_effect_into(canvas, gather, levels[0]);
    for (int32_t i = 1; i < LEVELS; i++) {
        levels[i] = blur_to(canvas, i, levels[i - 1], NULL, 1, 1);
    }
    qn_texture *glow = levels[LEVELS - 1];
    for (int32_t i = LEVELS - 2; i >= 0; i--) {
        glow = blur_to(canvas, i, glow, levels[i], qn_or_default(bloom.spread, 0.6F),
                       i == 0 ? GAIN * qn_or_default(bloom.strength, 1) : 1);
    }
    /* The glow fills only the room that is left, so white parts keep their edges. */
    qn_canvas_cover(canvas, glow, QN_BLEND_SCREEN);
}
