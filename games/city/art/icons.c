/* Badges for pickups and places, which serve in the world and on the maps; and the logo. */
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

void paint_icons(sheets *art) {
    qn_image star = paint_new(SPRITE_PIXELS, SPRITE_PIXELS);
    brush_star(&star, qn_v2(32, 34), 32, qn_rgb(DARK));
    brush_star(&star, qn_v2(32, 34), 25, qn_rgb(0xffffff));
    put_sprite(art, SPRITE_STAR, star);
    put_sprite(art, SPRITE_CASH, cash());
    put_sprite(art, SPRITE_REPAIR, repair());
    put_sprite(art, SPRITE_BRIBE, bribe());
    put_sprite(art, SPRITE_GEM, gem());
    put_sprite(art, SPRITE_SPRAY, spray());
    put_sprite(art, SPRITE_PHONE, phone(0xe0a21e));
    put_sprite(art, SPRITE_SIDE_JOB, phone(0x5fae3c));
    put_sprite(art, SPRITE_FLAG, flag());
    put_sprite(art, SPRITE_HOME, home());
}

static void add_car(qn_image *logo, const sheets *art, car_body body, int32_t x, uint32_t paint) {
    enum { WIDTH = 2 * SPRITE_PIXELS, TOP = 150 };
    qn_image car = paint_crop(&art->sprites, (int32_t)body * WIDTH, 0, WIDTH, SPRITE_PIXELS);
    for (int32_t i = 0; i < WIDTH * SPRITE_PIXELS; i++) {
        qn_color shaded = qn_color_mix(qn_rgb(0), qn_rgb(paint), (float)car.pixels[i].r / 255);
        car.pixels[i] = qn_color_fade(shaded, (float)car.pixels[i].a / 255);
    }
    paint_stamp(logo, x, TOP, car);
    paint_stamp(
        logo, x, TOP,
        paint_crop(&art->sprites, (int32_t)body * WIDTH, SPRITE_PIXELS, WIDTH, SPRITE_PIXELS));
}

qn_image paint_logo(const sheets *art) {
    qn_image title = paint_lettering(
        "HOT WIRE", &(paint_letter_style){
                        .height = 104,
                        .depth = 12,
                        .fill = {6, {0xe8453c, 0xf0683a, 0xf78f3a, 0xfbb540, 0xfdd65a, 0xfff0a0}},
                        .side = 0x7a1f3d,
                        .outline = DARK});
    qn_image logo = paint_new(title.width, 228);
    float width = (float)logo.width;
    brush_box(&logo, (qn_rect){10, 142, width - 20, 80}, 40, qn_rgb(DARK));
    brush_box(&logo, (qn_rect){14, 146, width - 28, 72}, 36, qn_rgb(0x4b4f5a));
    for (int32_t x = 44; x < logo.width - 70; x += 52) {
        paint_rect(&logo, x, 180, 30, 4, qn_rgb(0xf0c24b));
    }
    add_car(&logo, art, BODY_POLICE, logo.width / 8, 0xffffff);
    add_car(&logo, art, BODY_SPORTS, logo.width * 5 / 8, 0xf0402f);
    paint_stamp(&logo, 0, 0, title);
    return logo;
}
