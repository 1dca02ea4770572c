/* Layer blend modes, by the formulas of the W3C's "Compositing and Blending". Channels are 0 to 1.
 */
#include "import/blend.h"

#include "geometry/srgb.h"

static float screen(float below, float above) {
    return below + above - below * above;
}

static float hard_light(float base, float light) {
    return light <= 0.5F ? base * 2 * light : screen(base, 2 * light - 1);
}

static float soft_light(float base, float light) {
    if (light <= 0.5F) {
        return base - (1 - 2 * light) * base * (1 - base);
    }
    const float lifted = base <= 0.25F ? ((16 * base - 12) * base + 4) * base : sqrtf(base);
    return base + (2 * light - 1) * (lifted - base);
}

/* At most 1, and zero over zero is zero. */
static float ratio(float top, float bottom) {
    if (top <= 0) {
        return 0;
    }
    return top >= bottom ? 1 : top / bottom;
}

static float blend_channel(qn_layer_mode blend, float below, float above) {
    switch (blend) {
    case QN_MODE_MULTIPLY:
        return below * above;
    case QN_MODE_SCREEN:
        return screen(below, above);
    case QN_MODE_OVERLAY:
        return hard_light(above, below);
    case QN_MODE_DARKEN:
        return qn_minf(below, above);
    case QN_MODE_LIGHTEN:
        return qn_maxf(below, above);
    case QN_MODE_DODGE:
        return ratio(below, 1 - above);
    case QN_MODE_BURN:
        return 1 - ratio(1 - below, above);
    case QN_MODE_HARD_LIGHT:
        return hard_light(below, above);
    case QN_MODE_SOFT_LIGHT:
        return soft_light(below, above);
    case QN_MODE_DIFFERENCE:
        return fabsf(below - above);
    case QN_MODE_EXCLUSION:
        return below + above - 2 * below * above;
    case QN_MODE_ADDITION:
        return qn_minf(below + above, 1);
    case QN_MODE_SUBTRACT:
        return qn_maxf(below - above, 0);
    case QN_MODE_DIVIDE:
        return ratio(below, above);
    default:
        return above;
    }
}

static qn_vec3 grey(float level) {
    return qn_v3(level, level, level);
}

static float least(qn_vec3 rgb) {
    return qn_minf(rgb.x, qn_minf(rgb.y, rgb.z));
}

static float greatest(qn_vec3 rgb) {
    return qn_maxf(rgb.x, qn_maxf(rgb.y, rgb.z));
}

static float luminosity(qn_vec3 rgb) {
    return qn_v3_dot(rgb, qn_v3(0.3F, 0.59F, 0.11F));
}

/* `rgb` with the luminosity of `model`, paled if that would take a channel out of range. */
static qn_vec3 with_luminosity(qn_vec3 rgb, qn_vec3 model) {
    const float level = luminosity(model);
    const qn_vec3 tint = qn_v3_sub(rgb, grey(luminosity(rgb)));
    const float room = qn_minf(ratio(level, -least(tint)), ratio(1 - level, greatest(tint)));
    return qn_v3_add(grey(level), qn_v3_scale(tint, room));
}

static qn_vec3 with_saturation(qn_vec3 rgb, qn_vec3 model) {
    const float spread = greatest(rgb) - least(rgb);
    const float scale = spread > 0 ? (greatest(model) - least(model)) / spread : 0;
    return qn_v3_scale(qn_v3_sub(rgb, grey(least(rgb))), scale);
}

static qn_vec3 blend_colors(qn_layer_mode blend, qn_vec3 below, qn_vec3 above) {
    switch (blend) {
    case QN_MODE_HUE:
        return with_luminosity(with_saturation(above, below), below);
    case QN_MODE_SATURATION:
        return with_luminosity(with_saturation(below, above), below);
    case QN_MODE_COLOR:
        return with_luminosity(above, below);
    case QN_MODE_LUMINOSITY:
        return with_luminosity(below, above);
    default:
        return qn_v3(blend_channel(blend, below.x, above.x), blend_channel(blend, below.y, above.y),
                     blend_channel(blend, below.z, above.z));
    }
}

static qn_vec3 rgb_of(qn_color color) {
    return qn_v3_scale(qn_v3(color.r, color.g, color.b), 1.0F / UINT8_MAX);
}

qn_color qn_mode_mix(qn_color below, qn_color above, qn_layer_mode blend, float opacity) {
    const float cover = opacity * (float)above.a / UINT8_MAX;
    if (cover <= 0) {
        return below;
    }
    if (cover >= 1 && blend == QN_MODE_NORMAL) {
        return above;
    }
    /* The mode counts only as far as there is something below. */
    const float backing = (float)below.a / UINT8_MAX;
    const qn_vec3 blended = blend_colors(blend, rgb_of(below), rgb_of(above));
    const qn_vec3 paint = qn_v3_lerp(rgb_of(above), blended, backing);
    const float alpha = screen(backing, cover);
    const qn_vec3 rgb = qn_v3_lerp(rgb_of(below), paint, cover / alpha);
    return (qn_color){qn_level_to_byte(rgb.x), qn_level_to_byte(rgb.y), qn_level_to_byte(rgb.z),
                      qn_level_to_byte(alpha)};
}
