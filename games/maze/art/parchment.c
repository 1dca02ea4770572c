/* The scrap of hide that the map is drawn on. */
#include "art.h"

enum { SIDE = 224 };

static qn_color parchment_at(qn_vec2 at) {
    const float tear = 5; /* How far the edge wanders, in pixels. */
    float ragged = qn_noise_fractal(1, at.x / 22, at.y / 22, 0, 4);
    float edge = qn_minf(qn_minf(at.x, SIDE - at.x), qn_minf(at.y, SIDE - at.y));
    float inset = edge - tear + 2 * tear * ragged;
    if (inset < 0) {
        return PAINT_CLEAR;
    }
    float stain = qn_noise_fractal(2, at.x / 50, at.y / 50, 0, 5);
    float from_fold = qn_minf(fabsf(at.x - 0.52F * SIDE), fabsf(at.y - 0.47F * SIDE));
    float fold = 1 - ramp(0, 2.5F, from_fold + 2 * stain);
    float scorch = 1 - ramp(0, 16, inset);
    float level = 0.95F + 0.3F * stain - 0.1F * fold - 0.6F * scorch * scorch;
    return lit(qn_rgb(0x74603e), level);
}

void make_parchment(const char *folder) {
    qn_image sheet = paint_new(SIDE, SIDE);
    for (int32_t y = 0; y < SIDE; y++) {
        for (int32_t x = 0; x < SIDE; x++) {
            paint_set(&sheet, x, y, parchment_at(qn_v2((float)x + 0.5F, (float)y + 0.5F)));
        }
    }
    paint_save(&sheet, folder, "parchment.png");
}
