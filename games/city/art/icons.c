/* Badges for pickups and places, which serve in the world and on the maps. */
#include "art.h"

enum { DARK = 0x16161b, LIGHT = 0xfffaf0 };

static qn_image badge(uint32_t color) {
    qn_image frame = paint_new(SPRITE_PIXELS, SPRITE_PIXELS);
    brush_disc(&frame, qn_v2(32, 32), 30, qn_rgb(DARK));
    brush_disc(&frame, qn_v2(32, 32), 27.5F, paint_shade(qn_rgb(color), 0.35F));
    brush_disc(&frame, qn_v2(32, 32), 24.5F, qn_rgb(color));
    return frame;
}

static void trace(qn_image *frame, const qn_vec2 *points, int32_t count, float width) {
    for (int32_t i = 1; i < count; i++) {
        brush_line(frame, points[i - 1], points[i], width, qn_rgb(LIGHT));
    }
}

static qn_image cash(void) {
    static const qn_vec2 letter[] = {{40, 23}, {36, 20}, {28, 20}, {24, 24}, {25, 29},
                                     {39, 35}, {40, 40}, {36, 44}, {28, 44}, {24, 41}};
    qn_image frame = badge(0x2f9e58);
    trace(&frame, letter, QN_COUNT(letter), 5);
    brush_line(&frame, qn_v2(32, 14), qn_v2(32, 50), 3.5F, qn_rgb(LIGHT));
    return frame;
}

static qn_image repair(void) {
    enum { ORANGE = 0xe8762e };
    qn_image frame = badge(ORANGE);
    brush_line(&frame, qn_v2(21, 43), qn_v2(36, 28), 7, qn_rgb(LIGHT));
    brush_disc(&frame, qn_v2(38, 26), 10, qn_rgb(LIGHT));
    brush_line(&frame, qn_v2(39, 25), qn_v2(45, 19), 7.5F, qn_rgb(ORANGE));
    return frame;
}

static qn_image bribe(void) {
    qn_image frame = badge(0x2e6fd8);
    brush_star(&frame, qn_v2(32, 33), 20, qn_rgb(LIGHT));
    return frame;
}

static qn_image gem(void) {
    static const qn_vec2 stone[] = {{23, 19}, {41, 19}, {49, 29}, {32, 50}, {15, 29}};
    static const qn_vec2 facet[] = {{25, 29}, {32, 20}, {39, 29}, {32, 48}};
    qn_image frame = badge(0x8a4fd0);
    brush_polygon(&frame, stone, QN_COUNT(stone), qn_rgb(LIGHT));
    brush_polygon(&frame, facet, QN_COUNT(facet), qn_rgb(0xa8e4f4));
    return frame;
}

static qn_image spray(void) {
    qn_image frame = badge(0xd8449a);
    brush_box(&frame, (qn_rect){20, 25, 16, 25}, 4, qn_rgb(LIGHT));
    brush_box(&frame, (qn_rect){25, 17, 6, 7}, 1, qn_rgb(LIGHT));
    for (int32_t i = -1; i <= 1; i++) {
        brush_line(&frame, qn_v2(36, 20 + 2 * (float)i), qn_v2(44, 21 + 6 * (float)i), 2.2F,
                   qn_rgb(LIGHT));
    }
    return frame;
}

static qn_image phone(uint32_t color) {
    static const qn_vec2 grip[] = {{21, 22}, {22, 31}, {27, 37}, {33, 42}, {42, 43}};
    qn_image frame = badge(color);
    trace(&frame, grip, QN_COUNT(grip), 7);
    brush_line(&frame, qn_v2(23, 20), qn_v2(26, 25), 9, qn_rgb(LIGHT));
    brush_line(&frame, qn_v2(39, 38), qn_v2(44, 41), 9, qn_rgb(LIGHT));
    return frame;
}

static qn_image flag(void) {
    qn_image frame = badge(0xe0a21e);
    brush_line(&frame, qn_v2(21, 18), qn_v2(21, 49), 3, qn_rgb(DARK));
    for (int32_t i = 0; i < 12; i++) {
        bool dark = (i % 4 + i / 4) % 2;
        paint_rect(&frame, 23 + i % 4 * 6, 18 + i / 4 * 6, 6, 6, qn_rgb(dark ? DARK : LIGHT));
    }
    return frame;
}

static qn_image home(void) {
    enum { TEAL = 0x23a5b8 };
    static const qn_vec2 house[] = {{32, 14}, {50, 32}, {44, 32}, {44, 47},
                                    {20, 47}, {20, 32}, {14, 32}};
    qn_image frame = badge(TEAL);
    brush_polygon(&frame, house, QN_COUNT(house), qn_rgb(LIGHT));
    paint_rect(&frame, 29, 36, 7, 11, qn_rgb(TEAL));
    return frame;
}

static qn_image arrow(void) {
    static const qn_vec2 edge[] = {{61, 32}, {5, 58}, {17, 32}, {5, 6}};
    static const qn_vec2 face[] = {{52, 32}, {13, 50}, {21, 32}, {13, 14}};
    qn_image frame = paint_new(SPRITE_PIXELS, SPRITE_PIXELS);
    brush_polygon(&frame, edge, QN_COUNT(edge), qn_rgb(DARK));
    brush_polygon(&frame, face, QN_COUNT(face), qn_rgb(0xffffff));
    return frame;
}

void paint_icons(sheets *art) {
    qn_image star = paint_new(SPRITE_PIXELS, SPRITE_PIXELS);
    brush_star(&star, qn_v2(32, 34), 32, qn_rgb(DARK));
    brush_star(&star, qn_v2(32, 34), 25, qn_rgb(0xffffff));
    paint_sheet_put(&art->icons, ICON_STAR, star);
    paint_sheet_put(&art->icons, ICON_ARROW, arrow());
    paint_sheet_put(&art->icons, ICON_CASH, cash());
    paint_sheet_put(&art->icons, ICON_REPAIR, repair());
    paint_sheet_put(&art->icons, ICON_BRIBE, bribe());
    paint_sheet_put(&art->icons, ICON_GEM, gem());
    paint_sheet_put(&art->icons, ICON_SPRAY, spray());
    paint_sheet_put(&art->icons, ICON_PHONE, phone(0xe0a21e));
    paint_sheet_put(&art->icons, ICON_SIDE_JOB, phone(0x5fae3c));
    paint_sheet_put(&art->icons, ICON_FLAG, flag());
    paint_sheet_put(&art->icons, ICON_HOME, home());
}
