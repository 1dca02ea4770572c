/* Facades, shop fronts, roofs and what stands on them. */
#include "art.h"

enum { STOREY = TILE_PIXELS / STOREYS_PER_TILE };

typedef struct {
    uint32_t wall, frame, glass;
    int32_t windows; /* To a storey. */
    int32_t window_width, window_height;
    bool brick;
} facade;

/* From low and old to tall and new. */
static const facade facades[FACADE_STYLES] = {
    {0xa8553f, 0xe8dcc4, 0x33465c, 5, 12, 17, true},
    {0xd9b884, 0x8a6a48, 0x35506a, 4, 17, 16, true},
    {0xc9c2b8, 0x7f7d80, 0x3c5a74, 6, 13, 17, false},
    {0x8a7f86, 0x4d4750, 0x5d8aa6, 3, 35, 15, false},
    {0x33506e, 0x22344a, 0x5f9fc9, 8, 14, 25, false},
    {0x2e4a4c, 0xc2c9c4, 0x4f9a97, 6, 17, 24, false},
};
static const facade house = {0xefe6d4, 0x6f8a96, 0x3a5068, 4, 14, 14, true};

static void paint_window(qn_image *wall, qn_image *glow, qn_rect pane, const facade *style) {
    float luck = paint_speckle(style->wall, (int32_t)pane.x, (int32_t)pane.y);
    brush_box(wall, (qn_rect){pane.x - 1, pane.y - 1, pane.w + 2, pane.h + 3}, 0,
              qn_rgb(style->frame));
    brush_box(wall, pane, 0, paint_shade(qn_rgb(style->glass), roundf(luck * 3) * 0.08F - 0.1F));
    brush_box(wall, (qn_rect){pane.x, pane.y, pane.w, pane.h / 3}, 0, ink(0xd8ecff, 0.2F));
    if (luck > 0.55F) {
        brush_box(glow, pane, 0, qn_rgb(luck > 0.9F ? 0x9ac4e8 : 0xf2c070));
    }
}

static void paint_facade(sheets *art, int32_t tile, const facade *style) {
    qn_image wall = grainy_tile(style->wall, 0.05F, 0);
    qn_image glow = paint_new(TILE_PIXELS, TILE_PIXELS);
    for (int32_t y = 0; y < TILE_PIXELS && style->brick; y += 4) {
        paint_rect(&wall, 0, y, TILE_PIXELS, 1, ink(0x30201a, 0.13F));
    }
    for (int32_t y = 0; y < TILE_PIXELS; y += STOREY) {
        paint_rect(&wall, 0, y, TILE_PIXELS, 2, ink(style->frame, 0.6F));
        for (int32_t i = 0; i < style->windows; i++) {
            int32_t x = (2 * i + 1) * TILE_PIXELS / (2 * style->windows) - style->window_width / 2;
            int32_t top = y + (STOREY - style->window_height) / 2;
            qn_rect pane = {(float)x, (float)top, (float)style->window_width,
                            (float)style->window_height};
            paint_window(&wall, &glow, pane, style);
        }
    }
    paint_sheet_put(&art->tiles, tile, wall);
    paint_sheet_put(&art->glow, tile, glow);
}

/* A signboard over an awning, windows full of goods, and a door. */
static void paint_shop(qn_image *wall, qn_image *glow, int32_t x, int32_t y, uint32_t color) {
    static const uint32_t goods[] = {0xf0c24b, 0xe8604c, 0x7fc8a9, 0xf3efd8};
    paint_rect(wall, x + 2, y + 1, 60, 9, qn_rgb(color));
    paint_rect(glow, x + 2, y + 1, 60, 9, qn_rgb(color));
    for (int32_t letter = 0; letter < 7; letter++) {
        int32_t height = 3 + (int32_t)(paint_speckle(color, letter, 0) * 3);
        paint_rect(wall, x + 12 + 6 * letter, y + 8 - height, 4, height, qn_rgb(0xfff6e0));
        paint_rect(glow, x + 12 + 6 * letter, y + 8 - height, 4, height, qn_rgb(0xffffff));
    }
    paint_rect(wall, x + 4, y + 12, 42, 16, qn_rgb(0x4f7690));
    paint_rect(glow, x + 4, y + 12, 42, 16, qn_rgb(0xd8b070));
    for (int32_t item = 0; item < 6; item++) {
        paint_rect(wall, x + 7 + 6 * item, y + 22, 4, 6,
                   qn_rgb(goods[(color + (uint32_t)item) % 4]));
    }
    paint_rect(wall, x + 24, y + 12, 2, 16, qn_rgb(0x2b2830));
    paint_rect(wall, x + 49, y + 12, 11, 20, paint_shade(qn_rgb(color), -0.4F));
    paint_rect(wall, x + 51, y + 14, 7, 9, qn_rgb(0x8fb4c8));
}

static void paint_shops(sheets *art, int32_t sheet) {
    static const uint32_t signs[] = {0xd8433a, 0x2f8f6b, 0x2e6fc0, 0xe89a2e,
                                     0xc44a9a, 0x23a5b8, 0x7a52c4};
    qn_image wall = grainy_tile(0x4a434a, 0, 0);
    qn_image glow = paint_new(TILE_PIXELS, TILE_PIXELS);
    for (int32_t i = 0; i < 2 * STOREYS_PER_TILE; i++) {
        paint_shop(&wall, &glow, i % 2 * TILE_PIXELS / 2, i / 2 * STOREY,
                   signs[(i * (sheet + 2) + sheet) % QN_COUNT(signs)]);
    }
    paint_sheet_put(&art->tiles, TILE_SHOPS + sheet, wall);
    paint_sheet_put(&art->glow, TILE_SHOPS + sheet, glow);
}

typedef struct {
    uint32_t color;
    float speckle;
    int32_t seam_spacing; /* In pixels; 0 for none. */
    bool is_tiled;        /* The seams run both ways. */
} roofing;

/* Felt, gravel, sheet metal and slabs. */
static const roofing roofings[ROOF_STYLES] = {
    {0xa29792, 0.05F, 32}, {0xc4ab8c, 0.05F}, {0x8999a8, 0, 8}, {0xbcc2bd, 0, 32, true}};

static qn_image roof(const roofing *style) {
    qn_image tile = grainy_tile(style->color, 0.13F, style->speckle);
    for (int32_t at = 0; at < TILE_PIXELS && style->seam_spacing > 0; at += style->seam_spacing) {
        paint_rect(&tile, at, 0, 1, TILE_PIXELS, ink(0x20202a, 0.22F));
        paint_rect(&tile, at + 1, 0, 1, TILE_PIXELS, ink(0xffffff, 0.1F));
        if (style->is_tiled) {
            paint_rect(&tile, 0, at, TILE_PIXELS, 1, ink(0x20202a, 0.22F));
        }
    }
    /* Where rain has stood. */
    for (int32_t y = 0; y < TILE_PIXELS; y++) {
        for (int32_t x = 0; x < TILE_PIXELS; x++) {
            float damp = paint_noise(&tile, style->color + 1, x, y, 3, 4);
            paint_dot(&tile, x, y, ink(0x38343c, 0.05F * floorf(saturate(8 * damp - 4.1F) * 2)));
        }
    }
    return tile;
}

static qn_image shingles(void) {
    qn_image tile = grainy_tile(0xe6e2de, 0.06F, 0);
    for (int32_t y = 0; y < TILE_PIXELS; y += 8) {
        for (int32_t x = y % 16 / 2 - 8; x < TILE_PIXELS; x += 8) {
            float wear = roundf(paint_speckle(9, x & (TILE_PIXELS - 1), y) * 3) * 0.05F;
            paint_rect(&tile, x, y, 8, 8, ink(0x302428, wear));
            paint_rect(&tile, x, y, 1, 8, ink(0x302428, 0.2F));
        }
        paint_rect(&tile, 0, y, TILE_PIXELS, 2, ink(0x302428, 0.3F));
    }
    return tile;
}

static void paint_fan(qn_image *tile, qn_vec2 hub, float radius) {
    brush_disc(tile, hub, radius, qn_rgb(0x33373f));
    for (int32_t blade = 0; blade < 5; blade++) {
        qn_vec2 arm = qn_v2_scale(qn_v2_from_angle((float)blade * QN_TAU / 5), radius * 0.62F);
        brush_line(tile, hub, qn_v2_add(hub, arm), radius * 0.36F, qn_rgb(0x8b929c));
    }
    brush_ring(tile, hub, radius, 2, qn_rgb(0xeef0f0));
}

/* The tops of a cooling fan, a skylight, solar panels and a stairhead. */
static qn_image roof_props(void) {
    qn_image tile = grainy_tile(0xc5cacd, 0.05F, 0);
    paint_fan(&tile, qn_v2(32, 32), 23);
    for (int32_t i = 0; i < 6; i++) {
        qn_rect pane = {69 + 19 * (float)(i % 3), i < 3 ? 5 : 33, 16, 26};
        brush_box(&tile, pane, 1, qn_rgb(i < 3 ? 0x93c6e0 : 0x5f9cc0));
    }
    for (int32_t i = 0; i < 16; i++) {
        int32_t row = i / 4;
        qn_rect cell = {3 + 15 * (float)(i % 4), 67 + 15 * (float)row, 13.5F, 13.5F};
        brush_box(&tile, cell, 1, qn_rgb(i % 3 ? 0x27406e : 0x30508a));
    }
    brush_box(&tile, (qn_rect){68, 68, 56, 56}, 1, qn_rgb(0x8a8288));
    for (int32_t slat = 0; slat < 6; slat++) {
        paint_rect(&tile, 76, 76 + 5 * slat, 24, 3, qn_rgb(0x4a4650));
    }
    paint_fan(&tile, qn_v2(110, 111), 8);
    return tile;
}

static void paint_helipad(sheets *art) {
    qn_image tile = grainy_tile(0x44525a, 0.06F, 0);
    qn_image glow = paint_new(TILE_PIXELS, TILE_PIXELS);
    brush_ring(&tile, qn_v2(64, 64), 48, 6, qn_rgb(0xf0c24b));
    paint_rect(&tile, 44, 38, 9, 52, qn_rgb(0xeceae0));
    paint_rect(&tile, 75, 38, 9, 52, qn_rgb(0xeceae0));
    paint_rect(&tile, 44, 60, 40, 8, qn_rgb(0xeceae0));
    for (int32_t i = 0; i < 4; i++) {
        qn_vec2 lamp = {i % 2 ? 119 : 9, i / 2 ? 119 : 9};
        brush_disc(&tile, lamp, 4, qn_rgb(0xd8433a));
        brush_disc(&glow, lamp, 5, qn_rgb(0xff4030));
    }
    paint_sheet_put(&art->tiles, TILE_HELIPAD, tile);
    paint_sheet_put(&art->glow, TILE_HELIPAD, glow);
}

static qn_image awning(void) {
    qn_image tile = grainy_tile(0xffffff, 0, 0);
    for (int32_t x = 0; x < TILE_PIXELS; x += 32) {
        paint_rect(&tile, x, 0, 16, TILE_PIXELS, qn_rgb(0x9a9aa4));
    }
    return tile;
}

void paint_buildings(sheets *art) {
    for (int32_t i = 0; i < FACADE_STYLES; i++) {
        paint_facade(art, TILE_FACADE + i, &facades[i]);
    }
    paint_facade(art, TILE_HOUSE, &house);
    for (int32_t i = 0; i < SHOP_STYLES / STOREYS_PER_TILE; i++) {
        paint_shops(art, i);
    }
    for (int32_t i = 0; i < ROOF_STYLES; i++) {
        paint_sheet_put(&art->tiles, TILE_ROOF + i, roof(&roofings[i]));
    }
    paint_sheet_put(&art->tiles, TILE_SHINGLES, shingles());
    paint_sheet_put(&art->tiles, TILE_ROOF_PROPS, roof_props());
    paint_sheet_put(&art->tiles, TILE_AWNING, awning());
    paint_helipad(art);
}
