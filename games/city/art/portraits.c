/* The faces of the people in the story. */
#include "art.h"

enum { DARK = 0x1c1820, WHITE = 0xfffaf0, MIDDLE = PORTRAIT_PIXELS / 2 };

static const float mirrors[] = {-1, 1};

/* `out` pixels to the right of the middle. */
static qn_vec2 at(float out, float y) {
    return qn_v2(MIDDLE + out, y);
}

static void band(qn_image *image, float top, qn_vec2 size, float radius, uint32_t color) {
    brush_box(image, (qn_rect){MIDDLE - size.x / 2, top, size.x, size.y}, radius, qn_rgb(color));
}

/* A line from `from` to `to`, and its mirror image. */
static void pair(qn_image *image, qn_vec2 from, qn_vec2 to, float width, uint32_t color) {
    for (int32_t i = 0; i < QN_COUNT(mirrors); i++) {
        brush_line(image, at(mirrors[i] * from.x, from.y), at(mirrors[i] * to.x, to.y), width,
                   qn_rgb(color));
    }
}

static void discs(qn_image *image, qn_vec2 centre, float radius, qn_color color) {
    brush_disc(image, at(-centre.x, centre.y), radius, color);
    brush_disc(image, at(centre.x, centre.y), radius, color);
}

static qn_image backdrop(uint32_t color) {
    qn_image image = paint_new(PORTRAIT_PIXELS, PORTRAIT_PIXELS);
    paint_rect(&image, 0, 0, PORTRAIT_PIXELS, PORTRAIT_PIXELS, paint_shade(qn_rgb(color), -0.2F));
    brush_disc(&image, at(0, 44), 42, qn_rgb(color));
    return image;
}

static void add_bust(qn_image *image, uint32_t skin, uint32_t coat, float head_width) {
    qn_color shadow = paint_shade(qn_rgb(skin), -0.22F);
    band(image, 76, qn_v2(78, 44), 19, coat);
    brush_box(image, (qn_rect){MIDDLE - 9, 62, 18, 23}, 9, shadow);
    discs(image, qn_v2(head_width / 2, 51), 5, shadow);
    band(image, 22, qn_v2(head_width, 52), 20, skin);
    discs(image, qn_v2(9, 49), 2.6F, qn_rgb(DARK));
    brush_line(image, at(-2, 57), at(2, 57), 3.5F, shadow);
}

static qn_image marguerite(void) {
    enum { HAIR = 0xe0dce8, LIPS = 0xc02c48 };
    qn_image image = backdrop(0xf08ab0);
    brush_disc(&image, at(0, 14), 11, qn_rgb(0xc0bccc));
    band(&image, 16, qn_v2(54, 42), 21, HAIR);
    add_bust(&image, 0xf0c4a4, 0x6a3c80, 42);
    pair(&image, qn_v2(3, 25), qn_v2(19, 35), 13, HAIR);
    discs(&image, qn_v2(14, 60), 4.5F, ink(0xf07070, 0.45F));
    for (int32_t i = 0; i < QN_COUNT(mirrors); i++) {
        brush_ring(&image, at(mirrors[i] * 9.5F, 49), 7.5F, 2, qn_rgb(0x8a2c48));
    }
    pair(&image, qn_v2(0, 66), qn_v2(6, 64), 3, LIPS);
    for (int32_t pearl = 0; pearl < 4; pearl++) {
        float out = 2.5F + 4 * (float)pearl;
        discs(&image, qn_v2(out, 89 - 0.045F * out * out), 2.4F, qn_rgb(WHITE));
    }
    return image;
}

static qn_image dex(void) {
    enum { HAIR = 0xc85c24 };
    qn_image image = backdrop(0x58c0e8);
    add_bust(&image, 0xe8b48c, 0xffc81f, 40);
    pair(&image, qn_v2(12, 78), qn_v2(4, 96), 6, DARK);
    pair(&image, qn_v2(18, 32), qn_v2(19, 46), 5, HAIR);
    for (int32_t tuft = 0; tuft < 4; tuft++) {
        float out = 9 * (float)tuft - 14;
        brush_line(&image, at(out, 28), at(out + 8, 17 + (float)tuft), 13, qn_rgb(HAIR));
    }
    pair(&image, qn_v2(8, 49), qn_v2(12, 49), 12, DARK);
    pair(&image, qn_v2(0, 45), qn_v2(20, 45), 3, DARK);
    brush_line(&image, at(-13, 51), at(-9, 46), 1.6F, qn_rgb(0x9ad8f0));
    brush_line(&image, at(7, 51), at(11, 46), 1.6F, qn_rgb(0x9ad8f0));
    brush_line(&image, at(-6, 66), at(8, 64), 6, qn_rgb(0x8a4838));
    brush_line(&image, at(-6, 65.5F), at(8, 63.5F), 3.6F, qn_rgb(WHITE));
    return image;
}

static qn_image odile(void) {
    enum { CAP = 0x2c3040 };
    qn_image image = backdrop(0x80d890);
    pair(&image, qn_v2(20, 38), qn_v2(23, 68), 15, DARK);
    add_bust(&image, 0xa06c48, WHITE, 39);
    pair(&image, qn_v2(13, 82), qn_v2(29, 84), 3.5F, CAP);
    pair(&image, qn_v2(0, 91), qn_v2(36, 92), 3.5F, CAP);
    band(&image, 13, qn_v2(46, 26), 15, CAP);
    band(&image, 29, qn_v2(48, 10), 4, 0x444a60);
    pair(&image, qn_v2(3, 49), qn_v2(14, 48), 12, DARK);
    discs(&image, qn_v2(9, 49), 4, qn_rgb(WHITE));
    brush_disc(&image, at(-7.5F, 49), 2.2F, qn_rgb(DARK));
    brush_disc(&image, at(10.5F, 49), 2.2F, qn_rgb(DARK));
    pair(&image, qn_v2(0, 66), qn_v2(5, 65), 3.6F, 0x6c2030);
    return image;
}

static qn_image voss(void) {
    enum { UNIFORM = 0x28386c, BRAID = 0xffd24a, WHISKERS = 0x6c6c78 };
    qn_image image = backdrop(0xe86858);
    add_bust(&image, 0xeca890, UNIFORM, 50);
    pair(&image, qn_v2(22, 82), qn_v2(33, 86), 6, BRAID);
    band(&image, 10, qn_v2(62, 18), 9, UNIFORM);
    band(&image, 24, qn_v2(50, 8), 1, BRAID);
    band(&image, 30, qn_v2(52, 8), 4, DARK);
    brush_star(&image, at(0, 18), 6.5F, qn_rgb(BRAID));
    pair(&image, qn_v2(5, 46), qn_v2(15, 42), 4, WHISKERS);
    pair(&image, qn_v2(3, 62), qn_v2(13, 66), 7, WHISKERS);
    pair(&image, qn_v2(0, 68), qn_v2(4, 69), 2, 0x8a3838);
    return image;
}

qn_image paint_portraits(void) {
    qn_image sheet = paint_new(PORTRAIT_COUNT * PORTRAIT_PIXELS, PORTRAIT_PIXELS);
    paint_sheet_put(&sheet, PORTRAIT_MARGUERITE, marguerite());
    paint_sheet_put(&sheet, PORTRAIT_DEX, dex());
    paint_sheet_put(&sheet, PORTRAIT_ODILE, odile());
    paint_sheet_put(&sheet, PORTRAIT_VOSS, voss());
    /* Each is cut to a disc. */
    for (int32_t y = 0; y < sheet.height; y++) {
        for (int32_t x = 0; x < sheet.width; x++) {
            qn_vec2 point = {(float)(x % PORTRAIT_PIXELS) + 0.5F, (float)y + 0.5F};
            float cover = saturate(MIDDLE - 0.5F - qn_v2_distance(point, at(0, MIDDLE)));
            paint_set(&sheet, x, y,
                      cover > 0 ? qn_color_fade(paint_get(&sheet, x, y), cover) : PAINT_CLEAR);
        }
    }
    return sheet;
}
