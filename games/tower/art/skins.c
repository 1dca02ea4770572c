/* The sides and tops of blocks: a pattern that tiles, then a finish for each open edge. */
#include "art.h"

enum { LAST = TEXELS - 1 };

typedef void pattern(qn_image *tile, const paint_ramp *ramp, int32_t seed);

static void flood(qn_image *tile, qn_color color) {
    paint_rect(tile, 0, 0, TEXELS, TEXELS, color);
}

static void soil(qn_image *tile, const paint_ramp *ramp, int32_t seed) {
    flood(tile, shade(ramp, 2));
    for (int32_t i = 0; i < 4; i++) {
        int32_t x = i % 2 * 8 + roll(seed, i, 0, 4);
        int32_t y = i / 2 * 8 + roll(seed, i, 1, 5);
        int32_t width = 2 + roll(seed, i, 2, 3);
        bool pebble = roll(seed, i, 3, 2) == 0;
        paint_rect(tile, x, y + 1, width + !pebble, 2, shade(ramp, 1));
        if (pebble) {
            paint_rect(tile, x, y, width, 2, shade(ramp, 3));
            paint_dot(tile, x, y, shade(ramp, 4));
        }
        paint_dot(tile, (x + 6) % TEXELS, (y + 4) % TEXELS, shade(ramp, 3));
    }
}

/* Courses of `height`, each shifted by half a stone. A stone cut by the edge is always plain. */
static void courses(qn_image *tile, const paint_ramp *ramp, int32_t seed, int32_t width,
                    int32_t height) {
    flood(tile, shade(ramp, 1));
    for (int32_t y = 0; y < TEXELS; y += height) {
        for (int32_t x = y / height % 2 * -width / 2; x < TEXELS; x += width) {
            int32_t tone = x >= 0 && x + width <= TEXELS && roll(seed, x, y, 3) == 0 ? 3 : 2;
            paint_rect(tile, x, y, width - 1, height - 1, shade(ramp, tone));
            paint_rect(tile, x, y, width - 2, 1, shade(ramp, 3));
        }
    }
}

static void ashlar(qn_image *tile, const paint_ramp *ramp, int32_t seed) {
    courses(tile, ramp, seed, 16, 8);
    paint_rect(tile, 2 + roll(seed, 0, 0, 9), 4, 2, 1, shade(ramp, 1));
    paint_rect(tile, 9 + roll(seed, 1, 0, 5), 12, 2, 1, shade(ramp, 3));
}

static void bricks(qn_image *tile, const paint_ramp *ramp, int32_t seed) {
    courses(tile, ramp, seed, 8, 4);
}

static void boards(qn_image *tile, const paint_ramp *ramp, int32_t seed) {
    courses(tile, ramp, seed, 16, 4);
}

/* A beam on crossed braces, with daylight between them. */
static void trestle(qn_image *tile, const paint_ramp *ramp, int32_t seed) {
    for (int32_t i = 0; i < 2; i++) {
        paint_line(tile, 0, 6 + i, 7, 13 + i, shade(ramp, 2 - i));
        paint_line(tile, LAST, 6 + i, 8, 13 + i, shade(ramp, 2 - i));
    }
    paint_rect(tile, 0, 14, TEXELS, 2, shade(ramp, 1));
    paint_rect(tile, 0, 0, TEXELS, 6, shade(ramp, 0));
    paint_rect(tile, 0, 0, TEXELS, 5, shade(ramp, 2));
    paint_rect(tile, 0, 0, TEXELS, 2, shade(ramp, 3));
    paint_rect(tile, 0, 0, TEXELS, 1, shade(ramp, 4));
    paint_rect(tile, LAST, 1, 1, 4, shade(ramp, 1));
    paint_rect(tile, 3 + roll(seed, 0, 0, 6), 3, 4, 1, shade(ramp, 1));
}

static void shingles(qn_image *tile, const paint_ramp *ramp, int32_t seed) {
    for (int32_t y = 0; y < TEXELS; y++) {
        for (int32_t x = 0; x < TEXELS; x++) {
            static const int32_t SCALE[4][4] = {
                {1, 2, 2, 1}, {2, 2, 2, 2}, {2, 3, 2, 1}, {1, 2, 1, 1}};
            int32_t along = x + y / 4 % 2 * 2;
            int32_t tone = SCALE[y % 4][along % 4];
            bool bright = tone > 1 && roll(seed, along / 4 % 4, y / 4, 7) == 0;
            paint_set(tile, x, y, shade(ramp, tone + bright));
        }
    }
}

void paint_clump(qn_image *image, qn_vec2 centre, float radius, const paint_ramp *ramp) {
    for (int32_t tone = 1; tone <= 3; tone++) {
        float in = (float)(tone - 1) * (tone == 3 ? 0.26F : 0.14F) * radius;
        paint_ellipse(image, qn_v2(centre.x - in * 0.5F, centre.y - in * 0.9F),
                      qn_v2(radius - in, radius - in * 1.2F), shade(ramp, tone));
    }
    paint_rect(image, (int32_t)(centre.x - radius * 0.45F), (int32_t)(centre.y - radius * 0.6F), 2,
               1, shade(ramp, 4));
}

static void leaves(qn_image *tile, const paint_ramp *ramp, int32_t seed) {
    flood(tile, shade(ramp, 2));
    for (int32_t i = 0; i < 5; i++) {
        int32_t x = (i * 7 + roll(seed, i, 0, 3)) % 12;
        int32_t y = i * 3;
        paint_rect(tile, x, y + 1, 1, 1, shade(ramp, 1));
        paint_rect(tile, x + 1, y + 2, 3, 1, shade(ramp, 1));
        paint_rect(tile, x + 4, y + 1, 1, 1, shade(ramp, 1));
        paint_rect(tile, x + 1, y, 3, 2, shade(ramp, 3));
        paint_dot(tile, x + 1, y, shade(ramp, 3 + i % 2));
    }
}

static void plaster(qn_image *tile, const paint_ramp *ramp, int32_t seed) {
    flood(tile, shade(ramp, 3));
    for (int32_t i = 0; i < 2; i++) {
        paint_rect(tile, 1 + roll(seed, i, 0, 10), 2 + i * 7 + roll(seed, i, 1, 4), 4, 2,
                   shade(ramp, 2));
    }
}

static void furrows(qn_image *tile, const paint_ramp *ramp, int32_t seed) {
    flood(tile, shade(ramp, 2));
    for (int32_t x = 1; x < TEXELS; x += 4) {
        int32_t top = 1 + roll(seed, x, 0, 8);
        for (int32_t y = 0; y < TEXELS; y++) {
            int32_t bend = y >= top && y < top + 6;
            paint_set(tile, x + bend, y, shade(ramp, 1));
            paint_set(tile, x + bend + 1, y, shade(ramp, 2 + bend));
        }
    }
}

static void bevel(qn_image *tile, const paint_ramp *ramp, int32_t seed) {
    (void)seed;
    flood(tile, shade(ramp, 1));
    paint_rect(tile, 0, 0, LAST, LAST, shade(ramp, 3));
    paint_rect(tile, 1, 1, LAST - 1, LAST - 1, shade(ramp, 2));
}

/* A carved spiral marks what is solid. */
static void carved(qn_image *tile, const paint_ramp *ramp, int32_t seed) {
    bevel(tile, ramp, seed);
    paint_frame(tile, 4, 4, 9, 9, shade(ramp, 3));
    paint_frame(tile, 3, 3, 9, 9, shade(ramp, 0));
    paint_rect(tile, 6, 6, 3, 3, seed % 2 ? shade(&VERDIGRIS, 3) : shade(ramp, 4));
}

void paint_panes(qn_image *tile, tower_skin skin, const paint_ramp *glass) {
    for (int32_t y = 3; y < 13; y++) {
        for (int32_t x = 5; x < 11; x++) {
            bool corner = skin == SKIN_LANCET && (x == 5 || x == 10) && y == 3;
            bool bar = y == 7 || (skin == SKIN_WINDOW && x == 8);
            if (!corner && !bar) {
                paint_set(tile, x, y, shade(glass, (12 - y) / 3 + (x + y == 11)));
            }
        }
    }
}

static void add_window(qn_image *tile, tower_skin skin, int32_t seed) {
    static const paint_ramp GLASS = {5, {0x3a4a90, 0x4470b8, 0x58a0d8, 0x84d0ec, 0xe0faff}};
    if (skin == SKIN_LANCET) {
        paint_rect(tile, 3, 3, 10, 11, shade(&SANDSTONE, 2));
        paint_rect(tile, 4, 1, 8, 2, shade(&SANDSTONE, 3));
        paint_rect(tile, 6, 0, 4, 1, shade(&SANDSTONE, 4));
        paint_rect(tile, 4, 3, 8, 10, shade(&LILAC, 0));
        paint_rect(tile, 5, 2, 6, 1, shade(&LILAC, 0));
        paint_rect(tile, 2, 13, 12, 2, shade(&SANDSTONE, 3));
        paint_rect(tile, 3, 15, 10, 1, shade(&LILAC, 0));
    } else {
        paint_rect(tile, 1, 3, 14, 10, shade(&VERDIGRIS, 2));
        for (int32_t y = 4; y < 13; y += 2) {
            paint_rect(tile, 1, y, 14, 1, shade(&VERDIGRIS, 1));
        }
        paint_rect(tile, 4, 2, 8, 12, shade(&WOOD, 1));
        paint_rect(tile, 3, 14, 10, 2, shade(&WOOD, 2));
        paint_rows(tile, 3, 13, 10, seed % 2 ? "grgpggrgpg" : "gyggwgyggw", INKS);
    }
    paint_panes(tile, skin, &GLASS);
}

typedef struct {
    pattern *side, *top;
    const paint_ramp *ramp;
} skin_recipe;

static const skin_recipe RECIPES[SKINS] = {
    [SKIN_EARTH] = {soil, leaves, &SOIL},
    [SKIN_STONE] = {ashlar, ashlar, &SANDSTONE},
    [SKIN_DECK] = {trestle, boards, &WOOD},
    [SKIN_ROOF] = {shingles, shingles, &TERRACOTTA},
    [SKIN_SLATE] = {shingles, shingles, &VERDIGRIS},
    [SKIN_LEAVES] = {leaves, leaves, &FOLIAGE},
    [SKIN_BLOSSOM] = {leaves, leaves, &PETALS},
    [SKIN_AMBER] = {leaves, leaves, &AMBER},
    [SKIN_PLASTER] = {plaster, plaster, &LIME},
    [SKIN_WINDOW] = {plaster, plaster, &LIME},
    [SKIN_BRICK] = {bricks, bricks, &LILAC},
    [SKIN_LANCET] = {bricks, bricks, &LILAC},
    [SKIN_BARK] = {furrows, furrows, &BARK},
    [SKIN_ROCK] = {carved, carved, &BASALT},
    [SKIN_PAINTED] = {bevel, bevel, &CHALK},
};

/* Turf that hangs over the edge in square tongues, `deep` pixels at the least. */
static void add_turf(qn_image *tile, const paint_ramp *under, int32_t deep, int32_t seed) {
    for (int32_t x = 0; x < TEXELS; x++) {
        int32_t length = deep + roll(seed, x / 2, 9, 3) + (x / 4 % 2) * (deep / 3);
        paint_rect(tile, x, 0, 1, length + 2, shade(under, 1));
        paint_rect(tile, x, 0, 1, length + 1, shade(&GRASS, 1));
        paint_rect(tile, x, 0, 1, length, shade(&GRASS, 2));
        paint_rect(tile, x, 0, 1, qn_min(length, 2 + (roll(seed, x, 3, 3) == 0)), shade(&GRASS, 3));
        paint_dot(tile, x, 0, shade(&GRASS, 4));
    }
}

static void add_edges(qn_image *tile, int32_t open, int32_t width, qn_color lit, qn_color dark) {
    if (open & OPEN_LEFT) {
        paint_rect(tile, 0, 0, width, TEXELS, lit);
    }
    if (open & OPEN_RIGHT) {
        paint_rect(tile, TEXELS - width, 0, width, TEXELS, dark);
    }
    if (open & OPEN_BELOW) {
        paint_rect(tile, 0, TEXELS - width, TEXELS, width, dark);
    }
}

/* Long and short corner stones, which the engine is named for. */
static void add_quoins(qn_image *tile, int32_t open) {
    for (int32_t y = 0; y < TEXELS; y += 4) {
        int32_t width = y % 8 == 0 ? 6 : 3;
        if (open & OPEN_LEFT) {
            paint_rect(tile, 0, y, width + 1, 4, shade(&LILAC, 1));
            paint_rect(tile, 0, y, width, 3, shade(&LILAC, 4));
        }
        if (open & OPEN_RIGHT) {
            paint_rect(tile, LAST - width, y, width + 1, 4, shade(&LILAC, 1));
            paint_rect(tile, TEXELS - width, y, width, 3,
                       qn_color_mix(shade(&LILAC, 3), shade(&LILAC, 4), 0.6F));
        }
    }
}

/* Corner posts, a braced beam under the eaves, and a plinth of stone. */
static void add_timbers(qn_image *tile, int32_t open) {
    add_edges(tile, open & ~OPEN_BELOW, 3, shade(&LIME, 1), shade(&LIME, 1));
    if (open & OPEN_ABOVE) {
        for (int32_t i = 0; i < 2; i++) {
            paint_line(tile, i, 9, 7 + i, 2, shade(&WOOD, 2));
            paint_line(tile, LAST - i, 9, 8 - i, 2, shade(&WOOD, 2));
        }
        paint_rect(tile, 0, 0, TEXELS, 2, shade(&WOOD, 1));
        paint_rect(tile, 0, 10, TEXELS, 3, shade(&LIME, 1));
        paint_rect(tile, 0, 10, TEXELS, 2, shade(&WOOD, 2));
    }
    add_edges(tile, open & ~OPEN_BELOW, 2, shade(&WOOD, 2), shade(&WOOD, 1));
    if (open & OPEN_BELOW) {
        qn_image plinth = paint_new(TEXELS, TEXELS);
        bricks(&plinth, &SANDSTONE, open);
        paint_stamp(tile, 0, 9, plinth);
    }
}

static void finish_wall(qn_image *tile, tower_skin skin, int32_t open, int32_t seed) {
    if (skin == SKIN_BRICK || skin == SKIN_LANCET) {
        add_quoins(tile, open);
    } else {
        add_timbers(tile, open);
    }
    if (skin == SKIN_WINDOW || skin == SKIN_LANCET) {
        add_window(tile, skin, seed);
    }
}

static void finish_leaves(qn_image *tile, const paint_ramp *ramp, int32_t open, int32_t seed) {
    for (int32_t x = 0; x < TEXELS; x++) {
        if (open & OPEN_ABOVE) {
            paint_rect(tile, x, 0, 1, 3 + roll(seed, x / 2, 5, 3), shade(ramp, 3));
        }
        if (open & OPEN_BELOW) {
            paint_rect(tile, x, 11 + roll(seed, x / 2, 6, 3), 1, 5, shade(ramp, 1));
        }
    }
}

/* A bright lip on whatever can be stood on. */
static void add_lip(qn_image *tile, tower_skin skin, int32_t seed) {
    const paint_ramp *ramp = RECIPES[skin].ramp;
    if (skin == SKIN_EARTH || skin == SKIN_BARK) {
        add_turf(tile, ramp, skin == SKIN_EARTH ? 4 : 2, seed);
    } else if (skin == SKIN_STONE) {
        paint_rect(tile, 0, 0, TEXELS, 4, shade(ramp, 1));
        paint_rect(tile, 0, 0, TEXELS, 3, shade(ramp, 4));
        paint_rows(tile, 3, 0, 9, seed % 2 ? "GGGGGGGG..gGggGg....g..g..." : "..GGG.......g.....",
                   INKS);
    } else if (skin == SKIN_ROOF || skin == SKIN_SLATE) {
        paint_rect(tile, 0, 0, TEXELS, 2, shade(ramp, 3));
        paint_rect(tile, 0, 0, TEXELS, 1, shade(ramp, 4));
    }
}

static void finish(qn_image *tile, tower_skin skin, int32_t open, int32_t seed) {
    const paint_ramp *ramp = RECIPES[skin].ramp;
    if (skin >= SKIN_PLASTER && skin <= SKIN_LANCET) {
        finish_wall(tile, skin, open, seed);
    } else if (skin == SKIN_DECK) {
        add_edges(tile, open & ~OPEN_BELOW, 2, shade(ramp, 3), shade(ramp, 1));
    } else if (skin == SKIN_ROOF || skin == SKIN_SLATE) {
        add_edges(tile, open & OPEN_BELOW, 2, PAINT_CLEAR, shade(ramp, 0));
    } else if (skin >= SKIN_LEAVES && skin <= SKIN_AMBER) {
        finish_leaves(tile, ramp, open, seed);
    } else if (skin != SKIN_ROCK && skin != SKIN_PAINTED) {
        add_edges(tile, open, skin == SKIN_STONE ? 1 : 2, shade(ramp, 3), shade(ramp, 1));
    }
    if (open & OPEN_ABOVE) {
        add_lip(tile, skin, seed);
    }
}

void paint_skins(qn_image *atlas) {
    for (tower_skin skin = 0; skin < SKINS; skin++) {
        const skin_recipe *recipe = &RECIPES[skin];
        for (int32_t column = 0; column < 2 * EDGE_SETS; column++) {
            qn_image tile = paint_new(TEXELS, TEXELS);
            int32_t seed = column * 2 + column / EDGE_SETS;
            recipe->side(&tile, recipe->ramp, seed);
            finish(&tile, skin, column % EDGE_SETS, seed);
            put_tile(atlas, column, (int32_t)skin, tile);
        }
        qn_image top = paint_new(TEXELS, TEXELS);
        recipe->top(&top, skin == SKIN_EARTH ? &GRASS : recipe->ramp, 1);
        put_tile(atlas, EXTRA_TOP, SKINS + (int32_t)skin, top);
    }
}
