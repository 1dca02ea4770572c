/* Flames, a glow, and the pattern that the lantern throws. */
#include "art.h"

enum { GLOW_SIDE = 64, COOKIE_SIDE = 128 };

/* From -1 to 1 across a picture. */
static qn_vec2 centred(const qn_image *image, int32_t index) {
    int32_t row = index / image->width;
    return qn_v2((2 * (float)(index % image->width) + 1) / (float)image->width - 1,
                 (2 * (float)row + 1) / (float)image->height - 1);
}

/* The noise rises by one period over the frames, so they loop. */
static qn_image draw_flame(int32_t frame) {
    static const paint_ramp heat_colors = {
        6, {0x8a1c04, 0xd2480a, 0xf58218, 0xffb43c, 0xffdf80, 0xfff8d8}};
    const int32_t period = 4;
    qn_image flame = paint_new(FLAME_WIDTH, FLAME_HEIGHT);
    for (int32_t i = 0; i < FLAME_WIDTH * FLAME_HEIGHT; i++) {
        qn_vec2 at = centred(&flame, i);
        float up = (1 - at.y) / 2;
        float drift = 1.6F * at.y + (float)(period * frame) / FLAME_FRAMES;
        float across = at.x + up * qn_noise_fractal(1, at.x, drift, period, 2);
        float girth = 0.85F * sqrtf(ramp(-0.02F, 0.25F, up)) * (1.02F - up);
        float heat = (1 - fabsf(across) / girth) * (1.2F - up) +
                     0.6F * up * qn_noise(2, 2 * at.x, drift, period);
        if (heat > 0) {
            flame.pixels[i] = qn_color_fade(paint_ramp_at(&heat_colors, heat * 1.1F),
                                            roundf(6 * ramp(0, 0.35F, heat)) / 6);
        }
    }
    return flame;
}

static qn_image draw_glow(void) {
    qn_image glow = paint_new(GLOW_SIDE, GLOW_SIDE);
    for (int32_t i = 0; i < GLOW_SIDE * GLOW_SIDE; i++) {
        float left = qn_maxf(0, 1 - qn_v2_length(centred(&glow, i)));
        glow.pixels[i] = qn_color_fade(qn_rgb(0xffffff), left * left);
    }
    return glow;
}

/* A bright core, the rings of a bull's-eye lens, soot, and the shadows of the cage's bars. */
static qn_image draw_cookie(void) {
    qn_image cookie = paint_new(COOKIE_SIDE, COOKIE_SIDE);
    for (int32_t i = 0; i < COOKIE_SIDE * COOKIE_SIDE; i++) {
        qn_vec2 at = centred(&cookie, i);
        float radius = qn_v2_length(at);
        float soot = qn_noise_fractal(3, 3 * at.x, 3 * at.y, 0, 3);
        float level = 0.55F + 0.45F * (1 - ramp(0.2F, 0.55F, radius)) +
                      0.07F * qn_sin(radius * 34) * ramp(0.15F, 0.4F, radius);
        float bar = 1 - ramp(0.01F, 0.07F, fabsf(fabsf(at.x) - fabsf(at.y)));
        level *= (1 - 0.55F * bar * ramp(0.35F, 0.6F, radius)) * (1 + 0.4F * soot * radius);
        cookie.pixels[i] = lit(qn_rgb(0xffffff), level);
    }
    return cookie;
}

void make_lights(const char *folder) {
    qn_image flames = paint_new(FLAME_WIDTH * FLAME_FRAMES, FLAME_HEIGHT);
    for (int32_t frame = 0; frame < FLAME_FRAMES; frame++) {
        paint_sheet_put(&flames, frame, draw_flame(frame));
    }
    qn_image glow = draw_glow();
    qn_image cookie = draw_cookie();
    paint_save(&flames, folder, "flame.png");
    paint_save(&glow, folder, "glow.png");
    paint_save(&cookie, folder, "cookie.png");
}
