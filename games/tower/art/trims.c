/* What spills over a block's open edges into the next cell. */
#include "art.h"

static qn_image blank(void) {
    return paint_new(TEXELS, TEXELS);
}

static qn_image tufts(int32_t choice) {
    qn_image tile = blank();
    for (int32_t x = 0; x < TEXELS; x++) {
        int32_t height = qn_max(roll(choice, x, 0, 7) - 3, 0);
        paint_rect(&tile, x, TEXELS - height, 1, height, shade(&GRASS, 2 + x % 2));
    }
    if (choice == 0) {
        paint_rows(&tile, 9, 10, 3,
                   ".w."
                   "wyw"
                   ".w."
                   ".g."
                   ".gg"
                   ".g.",
                   INKS);
    }
    return tile;
}

/* Clods that taper downward, and a root or a creeper. */
static qn_image clods(int32_t choice) {
    qn_image tile = blank();
    for (int32_t x = 0; x < TEXELS; x += 4) {
        int32_t length = 1 + roll(choice, x, 1, 4) + (x == 4 || x == 8 ? choice + 1 : 0);
        paint_rect(&tile, x, 0, 4, length, shade(&SOIL, 1));
        paint_rect(&tile, x + 1, length, 2, 2, shade(&SOIL, 0));
        paint_rect(&tile, x + 3, 1, 1, length - 1, shade(&SOIL, 0));
    }
    for (int32_t y = 3; choice % 2 == 1 && y < TEXELS - choice; y++) {
        int32_t x = 4 * choice + y / 3 % 2;
        paint_dot(&tile, x, y, choice == 1 ? shade(&SOIL, 0) : shade(&GRASS, 1));
        paint_rect(&tile, x - 1, y, choice == 3 && y % 4 == 0 ? 3 : 0, 1, shade(&GRASS, 2));
    }
    return tile;
}

static qn_image corbels(int32_t choice) {
    qn_image tile = blank();
    paint_rect(&tile, 1, 0, 14, 1, shade(&SANDSTONE, 0));
    for (int32_t x = 2; x < TEXELS; x += 8) {
        paint_rect(&tile, x, 1, 4, 2, shade(&SANDSTONE, 1));
    }
    if (choice == 0) {
        paint_rows(&tile, 6, 0, 4,
                   "ghg."
                   ".hgG"
                   "gh.."
                   ".h.."
                   ".hg."
                   "Gh.."
                   ".h.."
                   ".g..",
                   INKS);
    }
    return tile;
}

/* Battlements, for the top of a wall. Upside down they are the ragged foot of one. */
static qn_image merlons(int32_t choice, bool ragged) {
    qn_image tile = blank();
    for (int32_t x = 0; x < TEXELS; x += 8) {
        int32_t height = ragged ? 4 * roll(choice, x, 7, 3) : 4;
        paint_rect(&tile, x + 1, TEXELS - height, 6, height, shade(&LILAC, ragged ? 0 : 2));
        paint_rect(&tile, x + 1, TEXELS - height, 5, qn_min(height, 3),
                   shade(&LILAC, ragged ? 1 : 4));
    }
    if (ragged) {
        paint_flip_y(&tile);
    }
    return tile;
}

/* Moss in the joints of a wall. */
static qn_image moss(int32_t choice) {
    qn_image tile = blank();
    for (int32_t i = 0; i < 4 + 2 * choice; i++) {
        int32_t x = 2 + roll(choice, i, 8, 10);
        int32_t y = 3 + roll(choice, i, 9, 3) * 4;
        paint_rect(&tile, x, y, 3, 1, shade(&GRASS, 1));
        paint_rect(&tile, x + 1, y + i % 2, 1, 2, shade(&GRASS, i % 2 ? 0 : 2));
    }
    return tile;
}

/* Leaves that bulge up from the tile's lower edge by `height`. */
static qn_image fringe(const paint_ramp *ramp, int32_t tone, float height, int32_t choice) {
    qn_image tile = blank();
    for (int32_t i = 0; i < 2; i++) {
        qn_vec2 centre = {4 + 8 * (float)i, TEXELS};
        float rise = height + (float)roll(choice, i, 2, 3) - 1;
        paint_ellipse(&tile, centre, qn_v2(4.4F, rise), shade(ramp, tone + (tone > 2 ? 1 : -1)));
        paint_ellipse(&tile, centre, qn_v2(4, rise - 1), shade(ramp, tone));
    }
    return tile;
}

static void paint_leaf_trims(qn_image *atlas, int32_t row, const paint_ramp *ramp) {
    for (int32_t choice = 0; choice < TRIM_CHOICES; choice++) {
        qn_image below = fringe(ramp, 1, 5, choice);
        paint_flip_y(&below);
        put_tile(atlas, EXTRA_ABOVE + choice, row, fringe(ramp, 3, 3, choice));
        put_tile(atlas, EXTRA_BELOW + choice, row, below);
    }
    qn_image side = fringe(ramp, 2, 5, 1);
    paint_turn(&side);
    put_tile(atlas, EXTRA_RIGHT, row, side);
}

/* The slope of a roof, flared at the eaves. */
static qn_image eaves(const paint_ramp *ramp) {
    qn_image tile = blank();
    for (int32_t y = 0; y < TEXELS; y++) {
        int32_t width = 1 + y * y / 48 + y / 3;
        paint_rect(&tile, 0, y, width, 1, shade(ramp, y >= 14 ? 0 : 2 - (y % 4 == 3)));
        paint_rect(&tile, width - 1, y, y >= 14 ? 0 : 2, 1, shade(ramp, 3));
    }
    return tile;
}

void paint_trims(qn_image *atlas) {
    static const paint_ramp LAMPLIGHT = {5, {0xffa840, 0xffc850, 0xffe070, 0xfff0a0, 0xffffe0}};
    for (int32_t choice = 0; choice < TRIM_CHOICES; choice++) {
        put_tile(atlas, EXTRA_ABOVE + choice, SKINS + SKIN_EARTH, tufts(choice));
        put_tile(atlas, EXTRA_BELOW + choice, SKINS + SKIN_EARTH, clods(choice));
        put_tile(atlas, EXTRA_BELOW + choice, SKINS + SKIN_STONE, corbels(choice));
        put_tile(atlas, EXTRA_ABOVE + choice, SKINS + SKIN_BRICK, merlons(choice, false));
        put_tile(atlas, EXTRA_BELOW + choice, SKINS + SKIN_BRICK, merlons(choice, true));
        put_tile(atlas, EXTRA_MOSS + choice, SKINS + SKIN_BRICK, moss(choice));
    }
    paint_leaf_trims(atlas, SKINS + SKIN_LEAVES, &FOLIAGE);
    paint_leaf_trims(atlas, SKINS + SKIN_BLOSSOM, &PETALS);
    paint_leaf_trims(atlas, SKINS + SKIN_AMBER, &AMBER);
    put_tile(atlas, EXTRA_RIGHT, SKINS + SKIN_ROOF, eaves(&TERRACOTTA));
    put_tile(atlas, EXTRA_RIGHT, SKINS + SKIN_SLATE, eaves(&VERDIGRIS));
    for (tower_skin skin = SKIN_WINDOW; skin <= SKIN_LANCET; skin += SKIN_LANCET - SKIN_WINDOW) {
        qn_image lit = blank();
        paint_panes(&lit, skin, &LAMPLIGHT);
        put_tile(atlas, EXTRA_LIT, SKINS + (int32_t)skin, lit);
    }
}
