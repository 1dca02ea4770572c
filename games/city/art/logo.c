/* The title, over a chase. */
#include "art.h"

enum { DARK = 0x16161b };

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
