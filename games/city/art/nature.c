/* Grass, water, stone and trees. */
#include "art.h"

static qn_image grass(void) {
    qn_image tile = grainy_tile(0x6a9a4a, 0.2F, 0.05F);
    qn_rng rng = qn_rng_seed(3);
    for (int32_t i = 0; i < 160; i++) {
        int32_t x = qn_rng_below(&rng, TILE_PIXELS - 2);
        int32_t y = qn_rng_below(&rng, TILE_PIXELS - 2);
        paint_rect(&tile, x, y, 1, 3, ink(i % 2 ? 0x3f7038 : 0x9cc465, 0.55F));
        if (i % 27 == 0) {
            paint_rect(&tile, x, y, 2, 2, qn_rgb(i % 2 ? 0xf3efd8 : 0xf0cf55));
        }
    }
    return tile;
}

/* Light gathers where two noise fields cross zero, which looks like ripples. */
static qn_image water(void) {
    static const paint_ramp blues = {
        8, {0x236187, 0x26688e, 0x296f95, 0x2d779c, 0x3482a6, 0x4191b2, 0x5ba8c4, 0x8cc8da}};
    qn_image tile = paint_new(TILE_PIXELS, TILE_PIXELS);
    for (int32_t y = 0; y < TILE_PIXELS; y++) {
        for (int32_t x = 0; x < TILE_PIXELS; x++) {
            float swell = paint_noise(&tile, 5, x, y, 3, 2);
            float ridge = 1 - fabsf(paint_noise(&tile, 6, x, 2 * y, 6, 2) - 0.5F) * 9;
            float crest = saturate(ridge) * saturate(ridge) * saturate(swell * 2 - 0.5F);
            paint_set(&tile, x, y, paint_ramp_at(&blues, swell * 0.45F + crest * 0.7F));
        }
    }
    return tile;
}

static qn_image stone(void) {
    qn_image tile = grainy_tile(0xd8d4cc, 0.08F, 0);
    for (int32_t x = 0; x < TILE_PIXELS; x += 16) {
        paint_rect(&tile, x, 0, 1, TILE_PIXELS, ink(0x5a5550, 0.3F));
    }
    return tile;
}

/* Clumps of leaves, laid from the rim up to the crown, each lighter than those under it. */
static qn_image tree(uint32_t leaf) {
    enum { CLUMPS = 64, LEAVES = 9 };
    qn_image tile = paint_new(TILE_PIXELS, TILE_PIXELS);
    qn_color rim = paint_shade(qn_rgb(leaf), -0.4F);
    qn_rng rng = qn_rng_seed(leaf);
    brush_disc(&tile, qn_v2(64, 64), 48, rim);
    for (int32_t i = 0; i < CLUMPS; i++) {
        float height = (float)i / CLUMPS;
        float reach = 46 * sqrtf(1 - height) + qn_rng_float(&rng, -3, 3);
        qn_vec2 at =
            qn_v2_add(qn_v2(64, 64), qn_v2_scale(qn_v2_from_angle((float)i * 2.4F), reach));
        float shade = roundf(height * 4) * 0.1F - 0.2F;
        float radius = qn_rng_float(&rng, 9, 13);
        paint_ellipse(&tile, at, qn_v2(radius, radius), paint_shade(qn_rgb(leaf), shade - 0.14F));
        for (int32_t j = 0; j < LEAVES; j++) {
            float spread = qn_rng_float(&rng, 1, radius - 3);
            qn_vec2 tip = qn_v2_add(at, qn_v2_scale(qn_v2_from_angle((float)j * 2.4F), spread));
            paint_ellipse(&tile, qn_v2(tip.x - 1, tip.y - 1), qn_v2(3.5F, 3),
                          paint_shade(qn_rgb(leaf), shade + (j % 3 ? 0 : 0.1F)));
        }
    }
    return tile;
}

/* A motor launch, or a yacht with its sail furled. */
static qn_image boat(bool yacht) {
    static const qn_vec2 hull[] = {{6, 14},   {70, 9},  {100, 16}, {123, 32},
                                   {100, 48}, {70, 55}, {6, 50}};
    static const qn_vec2 deck[] = {{11, 18}, {70, 14}, {98, 20}, {114, 32},
                                   {98, 44}, {70, 50}, {11, 46}};
    qn_image frame = paint_new(2 * SPRITE_PIXELS, SPRITE_PIXELS);
    brush_soft_box(&frame, (qn_rect){5, 9, 112, 48}, 22, 9, ink(0x0a2038, 0.5F));
    brush_polygon(&frame, hull, QN_COUNT(hull), qn_rgb(yacht ? 0xf4f1e6 : 0xd8503c));
    brush_polygon(&frame, deck, QN_COUNT(deck), qn_rgb(0xc49a68));
    for (int32_t y = 21; y < 46; y += 5) {
        paint_rect(&frame, 12, y, 84, 1, ink(0x5a3c20, 0.35F));
    }
    brush_box(&frame, (qn_rect){40, 19, 44, 26}, 7, qn_rgb(0x24384e));
    brush_box(&frame, (qn_rect){38, 20, 36, 24}, 5, qn_rgb(0xf4f1e6));
    if (yacht) {
        brush_line(&frame, qn_v2(20, 32), qn_v2(80, 32), 6, qn_rgb(0x2e6fc0));
        brush_disc(&frame, qn_v2(82, 32), 3.5F, qn_rgb(0xe0e4e8));
    } else {
        brush_ring(&frame, qn_v2(24, 32), 6, 4, qn_rgb(0xf08a30));
    }
    return frame;
}

void paint_nature(sheets *art) {
    static const uint32_t leaves[TREE_STYLES] = {0x3f8a45, 0x6c9e38, 0xd08a3c};
    paint_sheet_put(&art->tiles, TILE_GRASS, grass());
    paint_sheet_put(&art->tiles, TILE_WATER, water());
    paint_sheet_put(&art->tiles, TILE_STONE, stone());
    for (int32_t i = 0; i < BOAT_STYLES; i++) {
        put_sprite(art, SPRITE_BOAT + 2 * i, boat(i == 0));
    }
    for (int32_t i = 0; i < TREE_STYLES; i++) {
        paint_sheet_put(&art->tiles, TILE_TREE + i, tree(leaves[i]));
    }
}
