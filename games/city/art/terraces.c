/* What people do with a flat roof. The pool and the signs shine at night. */
#include "art.h"

static qn_image decking(void) {
    qn_image tile = grainy_tile(0xb98f60, 0.08F, 0);
    for (int32_t y = 0; y < TILE_PIXELS; y += 8) {
        paint_rect(&tile, 0, y, TILE_PIXELS, 1, ink(0x4a3524, 0.35F));
    }
    paint_frame(&tile, 0, 0, TILE_PIXELS, TILE_PIXELS, qn_rgb(0x5a4430));
    paint_frame(&tile, 1, 1, TILE_PIXELS - 2, TILE_PIXELS - 2, qn_rgb(0x5a4430));
    return tile;
}

static void add_parasol(qn_image *tile, qn_vec2 pole, uint32_t color) {
    enum { PANELS = 8, RADIUS = 17 };
    brush_disc(tile, qn_v2(pole.x - 2, pole.y - 3), RADIUS, ink(0x15161c, 0.25F));
    for (int32_t i = 0; i < PANELS; i++) {
        qn_vec2 from = qn_v2_scale(qn_v2_from_angle((float)i * QN_TAU / PANELS), RADIUS);
        qn_vec2 to = qn_v2_scale(qn_v2_from_angle((float)(i + 1) * QN_TAU / PANELS), RADIUS);
        const qn_vec2 panel[] = {pole, qn_v2_add(pole, from), qn_v2_add(pole, to)};
        brush_polygon(tile, panel, QN_COUNT(panel), qn_rgb(i % 2 ? color : 0xfffaf0));
    }
}

static qn_image garden(qn_image *glow) {
    static const uint32_t leaves[] = {0x3f8a45, 0x6c9e38, 0x2f7040, 0xd870b0};
    qn_image tile = decking();
    brush_box(&tile, (qn_rect){7, 7, 114, 58}, 5, qn_rgb(0x74a84e));
    for (int32_t i = 0; i < 9; i++) {
        qn_vec2 bush = {15 + 12.3F * (float)i, 18 + 12 * paint_speckle(5, i, 0)};
        brush_disc(&tile, bush, 9, paint_shade(qn_rgb(leaves[i % 4]), -0.2F));
        brush_disc(&tile, qn_v2(bush.x + 1, bush.y + 1), 6, qn_rgb(leaves[i % 4]));
        brush_disc(glow, qn_v2(bush.x, 68), 2.5F, qn_rgb(0xffd890));
    }
    add_parasol(&tile, qn_v2(36, 96), 0xe8604c);
    add_parasol(&tile, qn_v2(90, 94), 0xf0b83b);
    return tile;
}

static qn_image pool(qn_image *glow) {
    const qn_rect water = {13, 13, 102, 60};
    qn_image tile = decking();
    brush_box(&tile, (qn_rect){8, 8, 112, 70}, 14, qn_rgb(0xf4f1e6));
    brush_box(&tile, water, 10, qn_rgb(0x2aa8d0));
    brush_soft_box(&tile, (qn_rect){22, 22, 86, 44}, 10, 12, qn_rgb(0x62d4ea));
    brush_ring(&tile, qn_v2(84, 40), 7, 5, qn_rgb(0xf08ab0));
    brush_box(glow, water, 10, qn_rgb(0x1478a0));
    for (int32_t i = 0; i < 3; i++) {
        brush_box(&tile, (qn_rect){14 + 20 * (float)i, 87, 13, 31}, 3, qn_rgb(0xfffaf0));
    }
    add_parasol(&tile, qn_v2(99, 102), 0x2e6fc0);
    return tile;
}

static qn_image court(void) {
    const qn_color line = ink(0xfffaf0, 0.9F);
    qn_image tile = grainy_tile(0x3f8f78, 0.04F, 0);
    paint_rect(&tile, 10, 26, 108, 76, qn_rgb(0xd06a4a));
    for (int32_t thickness = 0; thickness < 2; thickness++) {
        paint_frame(&tile, 10 + thickness, 26 + thickness, 108, 76, line);
        paint_frame(&tile, 36 + thickness, 36 + thickness, 56, 56, line);
    }
    paint_rect(&tile, 36, 63, 56, 2, line);
    paint_rect(&tile, 63, 19, 3, 90, qn_rgb(0x24242c));
    return tile;
}

static qn_image neon_sign(const char *word, uint32_t letters, uint32_t border) {
    const qn_rect tube = {9, 9, 110, 110};
    qn_image tile = grainy_tile(0x2a2838, 0.04F, 0);
    qn_image text = paint_lettering(
        word, &(paint_letter_style){
                  .height = 34, .weight = 0.18F, .fill = {1, {letters}}, .outline = 0x16161b});
    brush_box(&tile, tube, 20, qn_rgb(border));
    brush_box(&tile, (qn_rect){14, 14, 100, 100}, 15, qn_rgb(0x241c34));
    paint_stamp(&tile, (TILE_PIXELS - text.width) / 2, 54, text);
    brush_star(&tile, qn_v2(64, 35), 13, qn_rgb(0xffd24a));
    brush_line(&tile, qn_v2(36, 100), qn_v2(92, 100), 4, qn_rgb(border));
    return tile;
}

static qn_image water_tank(void) {
    enum { STAVES = 12, RADIUS = 60 };
    const qn_vec2 peak = {64, 64};
    qn_image tile = paint_new(TILE_PIXELS, TILE_PIXELS);
    brush_disc(&tile, peak, RADIUS + 2, qn_rgb(0x4a3428));
    for (int32_t i = 0; i < STAVES; i++) {
        qn_vec2 from = qn_v2_from_angle((float)i * QN_TAU / STAVES);
        qn_vec2 to = qn_v2_from_angle((float)(i + 1) * QN_TAU / STAVES);
        const qn_vec2 stave[] = {peak, qn_v2_add(peak, qn_v2_scale(from, RADIUS)),
                                 qn_v2_add(peak, qn_v2_scale(to, RADIUS))};
        brush_polygon(&tile, stave, QN_COUNT(stave), paint_shade(qn_rgb(0xa8744c), 0.25F * from.y));
    }
    brush_disc(&tile, peak, 8, qn_rgb(0xd5d9de));
    return tile;
}

static void put_terrace(sheets *art, int32_t tile, qn_image (*draw)(qn_image *glow)) {
    qn_image glow = paint_new(TILE_PIXELS, TILE_PIXELS);
    paint_sheet_put(&art->tiles, tile, draw(&glow));
    paint_sheet_put(&art->glow, tile, glow);
}

void paint_terraces(sheets *art) {
    static const struct {
        const char *word;
        uint32_t letters, border;
    } signs[SIGN_STYLES] = {
        {"BAR", 0xff6ab8, 0x40d8f0}, {"EAT", 0x70f0a0, 0xff7848}, {"24H", 0xffe070, 0xb878ff}};
    put_terrace(art, TILE_TERRACE, garden);
    put_terrace(art, TILE_TERRACE + 1, pool);
    paint_sheet_put(&art->tiles, TILE_TERRACE + 2, court());
    for (int32_t i = 0; i < SIGN_STYLES; i++) {
        paint_sheet_put(&art->tiles, TILE_SIGN + i,
                        neon_sign(signs[i].word, signs[i].letters, signs[i].border));
    }
    paint_sheet_put(&art->tiles, TILE_WATER_TANK, water_tank());
}
