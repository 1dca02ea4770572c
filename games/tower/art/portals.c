/* The gate, a ring of stone that fills with light, and the doors. */
#include "art.h"

static const qn_vec2 HUB = {PORTAL_TEXELS / 2.0F, 28};
static const float INNER = 13;
static const float OUTER = 18;

/* `frame` is negative for the shut gate. */
static qn_color gate_pixel(qn_vec2 out, int32_t frame, int32_t x, int32_t y) {
    static const paint_ramp LIGHT = {5, {0x4a6fd8, 0x45b0ec, 0x7fe8ec, 0xc8fff0, 0xffffff}};
    float radius = qn_v2_length(out);
    float turns = qn_atan2(out.y, out.x) / QN_TAU + 1;
    if (radius > OUTER) {
        return PAINT_CLEAR;
    }
    if (radius > INNER) {
        bool joint = fmodf(turns * 12 + 0.55F, 1) < 0.1F;
        bool rim = radius > OUTER - 1 || radius < INNER + 1;
        return shade(&SANDSTONE, joint || rim ? 1 : 3 + (out.x + out.y < -8) - (out.x + out.y > 8));
    }
    if (frame < 0) {
        return PAINT_CLEAR;
    }
    float swirl = qn_sin(QN_TAU * (3 * turns + radius / 9 + (float)frame / GATE_FRAMES));
    return paint_ramp_dither(&LIGHT, qn_clampf(1.05F - radius / 17 + 0.2F * swirl, 0, 1), x, y);
}

static qn_image gate(int32_t frame) {
    qn_image image = paint_new(PORTAL_TEXELS, PORTAL_TEXELS);
    for (int32_t y = 0; y < PORTAL_TEXELS; y++) {
        for (int32_t x = 0; x < PORTAL_TEXELS; x++) {
            qn_vec2 out = qn_v2_sub(qn_v2((float)x + 0.5F, (float)y + 0.5F), HUB);
            paint_set(&image, x, y, gate_pixel(out, frame, x, y));
        }
    }
    /* Points of a wind rose, which light up with it. */
    for (int32_t point = 0; point < 3; point++) {
        qn_vec2 way = qn_v2_from_angle(-(float)point * QN_PI / 2);
        qn_vec2 across = {-way.y * 3.2F, way.x * 3.2F};
        qn_vec2 base = qn_v2_add(HUB, qn_v2_scale(way, 16));
        qn_vec2 tip = qn_v2_add(HUB, qn_v2_scale(way, point == 1 ? 27 : 23));
        qn_vec2 heel = qn_v2_add(HUB, qn_v2_scale(way, 11));
        paint_polygon(&image, (qn_vec2[]){tip, qn_v2_add(base, across), heel}, 3,
                      ink(frame < 0 ? 'e' : 'a'));
        paint_polygon(&image, (qn_vec2[]){tip, qn_v2_sub(base, across), heel}, 3,
                      ink(frame < 0 ? 'E' : 'y'));
    }
    for (int32_t step = 0; step < 2; step++) {
        paint_rect(&image, 12 - 4 * step, 42 + 3 * step, 24 + 8 * step, 3, shade(&SANDSTONE, 2));
        paint_rect(&image, 12 - 4 * step, 42 + 3 * step, 24 + 8 * step, 1, shade(&SANDSTONE, 4));
    }
    paint_outline(&image, shade(&LILAC, 0), false);
    return image;
}

/* A shape with a round top that stands on the picture's floor. */
static void doorway(qn_image *image, int32_t half, qn_color color) {
    const int32_t spring = 29;
    paint_ellipse(image, qn_v2(HUB.x, (float)spring), qn_v2((float)half, (float)half), color);
    paint_rect(image, PORTAL_TEXELS / 2 - half, spring, 2 * half, PORTAL_TEXELS - spring, color);
}

static qn_image door(const paint_ramp *ramp) {
    qn_image image = paint_new(PORTAL_TEXELS, PORTAL_TEXELS);
    doorway(&image, 11, shade(&SANDSTONE, 0));
    doorway(&image, 10, shade(&SANDSTONE, 3));
    for (int32_t y = 27; y < PORTAL_TEXELS; y += 5) {
        paint_rect(&image, 14, y, 20, 1, shade(&SANDSTONE, 1));
    }
    doorway(&image, 8, shade(ramp, 0));
    doorway(&image, 7, shade(ramp, 2));
    for (int32_t x = 20; x < 30; x += 4) {
        paint_rect(&image, x - 1, 24, 1, 24, shade(ramp, 1));
        paint_rect(&image, x, 25, 1, 23, shade(ramp, 3));
    }
    paint_rect(&image, 17, 33, 14, 1, shade(ramp, 0));
    paint_rect(&image, 17, 43, 14, 1, shade(ramp, 0));
    paint_ellipse(&image, qn_v2(HUB.x, 28), qn_v2(3.2F, 3.2F), shade(ramp, 0));
    paint_ellipse(&image, qn_v2(HUB.x, 28), qn_v2(2.2F, 2.2F), ink('Y'));
    paint_rect(&image, 28, 37, 2, 2, ink('y'));
    return image;
}

void make_portals(const char *folder) {
    const paint_ramp *const colors[DOOR_COLORS] = {&TERRACOTTA, &VERDIGRIS, &AMBER, &PETALS};
    qn_image sheet = paint_new((PORTAL_DOOR + DOOR_COLORS) * PORTAL_TEXELS, PORTAL_TEXELS);
    for (int32_t frame = -1; frame < GATE_FRAMES; frame++) {
        paint_sheet_put(&sheet, PORTAL_OPEN + frame, gate(frame));
    }
    for (int32_t i = 0; i < DOOR_COLORS; i++) {
        paint_sheet_put(&sheet, PORTAL_DOOR + i, door(colors[i]));
    }
    paint_save(&sheet, folder, "portals.png");
}
