/* The logo: slender letters on the wind, with a wind rose for the O. */
#include "art.h"

enum { ROSE = 67, LETTER_HEIGHT = 31, GUST_MARGIN = 8 };

/* One point of the rose, lit on one side and shaded on the other. */
static void add_point(qn_image *rose, float angle, float length, const paint_ramp *ramp) {
    const qn_vec2 middle = {ROSE / 2.0F, ROSE / 2.0F};
    const float waist = 5.5F;
    qn_vec2 way = qn_v2_from_angle(angle);
    qn_vec2 tip = qn_v2_add(middle, qn_v2_scale(way, length));
    qn_vec2 base = qn_v2_add(middle, qn_v2_scale(way, waist));
    qn_vec2 side = qn_v2_scale(qn_v2_left(way), waist);
    const qn_vec2 lit[] = {middle, qn_v2_add(base, side), tip};
    const qn_vec2 shaded[] = {middle, tip, qn_v2_sub(base, side)};
    paint_polygon(rose, lit, QN_COUNT(lit), shade(ramp, 4));
    paint_polygon(rose, shaded, QN_COUNT(shaded), shade(ramp, 2));
}

static qn_image wind_rose(void) {
    static const paint_ramp NORTH = {5, {0, 0, 0xa8183c, 0, 0xf02c48}};
    const qn_vec2 middle = {ROSE / 2.0F, ROSE / 2.0F};
    qn_image rose = paint_new(ROSE, ROSE);
    paint_ellipse(&rose, middle, qn_v2(17, 17), ink('w'));
    paint_ellipse(&rose, middle, qn_v2(13, 13), shade(&VERDIGRIS, 0));
    qn_image star = paint_new(ROSE, ROSE);
    for (int32_t i = 0; i < 4; i++) {
        add_point(&star, ((float)i + 0.5F) * QN_PI / 2, 15, &VERDIGRIS);
    }
    for (int32_t i = 0; i < 4; i++) {
        float length = i % 2 == 0 ? 33 : 22;
        add_point(&star, (float)(i - 1) * QN_PI / 2, length, i == 0 ? &NORTH : &AMBER);
    }
    paint_ellipse(&star, middle, qn_v2(2.5F, 2.5F), ink('k'));
    paint_outline(&star, ink('k'), false);
    paint_stamp(&rose, 0, 0, star);
    paint_outline(&rose, ink('k'), false);
    return rose;
}

/* A line of wind from `from` to `to` along row `y`, which ends in a curl. */
static void add_gust(qn_image *logo, float from, float to, float y) {
    enum { STEPS = 24 };
    const float radius = 4.5F;
    float way = to > from ? 1 : -1;
    qn_image gust = paint_new(logo->width, logo->height);
    qn_vec2 last = {from, y};
    for (int32_t step = 0; step <= STEPS; step++) {
        float angle = (float)step / STEPS * 1.5F * QN_PI;
        float reach = radius * (1 - 0.3F * (float)step / STEPS);
        qn_vec2 next = {to + way * reach * qn_sin(angle), y + radius - reach * qn_cos(angle)};
        paint_stroke(&gust, last, next, 2, ink('C'));
        last = next;
    }
    paint_outline(&gust, ink('k'), false);
    paint_stamp(logo, 0, 0, gust);
}

void make_logo(const char *folder) {
    const paint_letter_style style = {
        .height = LETTER_HEIGHT,
        .weight = 0.13F,
        .depth = 1,
        .fill = {5, {0x62cdbc, 0xa8f0d4, 0xfffaf0, 0xfffaf0, 0xfffaf0}},
        .side = 0x2a7a8c,
        .outline = INK_RGB,
    };
    const int32_t top = (ROSE - LETTER_HEIGHT) / 2 - 2;
    const int32_t rose_overlap = 12; /* Its picture is wider than its points. */
    qn_image before = paint_lettering("WINDR", &style);
    qn_image after = paint_lettering("SE", &style);
    int32_t rose_left = before.width - rose_overlap;
    int32_t after_left = rose_left + ROSE - rose_overlap;
    qn_image logo = paint_new(after_left + after.width, ROSE);
    float under = (float)(top + LETTER_HEIGHT + 8);
    add_gust(&logo, (float)rose_left + 22, GUST_MARGIN, under);
    add_gust(&logo, (float)after_left - 10, (float)logo.width - GUST_MARGIN, under);
    paint_stamp(&logo, 0, top, before);
    paint_stamp(&logo, after_left, top, after);
    paint_stamp(&logo, rose_left, 0, wind_rose());
    paint_save(&logo, folder, "logo.png");
}
