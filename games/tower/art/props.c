/* Ladders, plants, lamps and the other things that are flat pictures. */
#include "art.h"

/* clang-format off */
static const char LADDER[] =
    ".dN..........dN."
    ".dNNNNNNNNNNNdN."
    ".dNdddddddddddN."
    ".dN..........dN.";

static const char LADDER_EDGE[] =
    ".dN..."
    ".dNNNN"
    ".dNdd."
    ".dN...";

static const char VINE[] =
    ".......hg..GG..."
    "..GG...hg.Gggh.."
    ".Gggg..hghggh..."
    ".hggghhhg.hh...."
    "..hh..hg........"
    "......hg...p...."
    "......hg..pPp..."
    ".......hg.hp...."
    "...GG..hgh......"
    "..Gggg..hg.GG..."
    "..hggghhhgGggg.."
    "...hh...hghgggh."
    "........hg..hh.."
    "....Gg.hg......."
    "....hghhg......."
    ".......hg.......";

static const char VINE_EDGE[] =
    "hg.GG..."
    "hgGggg.."
    ".hghgh.."
    ".hg....."
    "hgGg.p.."
    "hghgpPp."
    "hg...p.."
    "hg......";

static const char FENCE[] =
    "..w.......w....."
    ".wws.....wws...."
    ".wws.....wws...."
    "swwsssssswwsssss"
    ".wws.....wws...."
    ".wws.....wws...."
    "swwsssssswwsssss"
    ".wws.....wws...."
    ".wws.....wws....";

static const char FLOWERS[] =
    ".......r.r......"
    ".......rRr......"
    "..p.p..qrq......"
    "..pPp...g...y.y."
    "..ppp...g...yYy."
    "...g..G.g...aya."
    "...g..ggg.G..g.."
    ".G.g....ggg..g.G"
    ".ggg....g....ggg"
    "...g....g....g..";

static const char FLOWERS_1[] =
    "....v..........."
    "...vPv.....v...."
    "...vvv....vPv..."
    "...vPv....vvv..."
    "....v..w...v...."
    "....g.wyw..g...."
    "..G.g..w...g.G.."
    "..ggg..g...ggg.."
    "....g..g...g....";

static const char FLOWERS_2[] =
    "....rrrr........"
    "...rwRrwr......."
    "..rrrrrrrq..rr.."
    "..qqqqqqqq.rwrq."
    ".....ws....qqqq."
    "..G..ws..G..ws.."
    "..gg.ws.gg..ws..";

static const char LAMP[] =
    ".......ee......."
    ".....eeEEee....."
    "....eeeeeeee...."
    ".....eYYYye....."
    ".....eYwYye....."
    ".....eYYyae....."
    ".....eyyaae....."
    "......eeee......"
    ".......Ee......."
    ".......Ee......."
    ".......Ee......."
    ".......Ee......."
    ".......Ee......."
    ".......Ee......."
    "......EEee......"
    ".....Eeeeee.....";

static const char PENNANT[] =
    ".......yy......."
    ".......NdRRR...."
    ".......NdrrrRRR."
    ".......Ndryrrrrr"
    ".......Ndrrrqq.."
    ".......Ndqqq...."
    ".......Nd......."
    ".......Nd......."
    ".......Nd......."
    ".......Nd......."
    ".......Nd......."
    ".......Nd......."
    ".......Nd......."
    ".......Nd......."
    ".......Nd......."
    "......NNdd......";

static const char BANNER[] =
    "..yNNNNNNNNNNy.."
    "...qqqqqqqqqq..."
    "...Rrrrrrrrrq..."
    "...Rrrryyrrrq..."
    "...Rrrryyrrrq..."
    "...RryyYYyyrq..."
    "...RryyYYyyrq..."
    "...Rrrryyrrrq..."
    "...Rrrryyrrrq..."
    "...Rrrrrrrrrq..."
    "...Rrrrrrrrrq..."
    "...Rrrryyrrrq..."
    "...Rrry..yrrq..."
    "...Rry....yrq..."
    "...yy......yy..."
    "................";

static const char SIGN[] =
    "..mmmmmmmmmmmm.."
    ".mNNNNNNNNNNNNm."
    ".mNnddnddddnnnm."
    ".mNnnnnnnnnnnnm."
    ".mNnddddnddnnnm."
    ".mNnnnnnnnnnnnm."
    ".mddddddddddddm."
    "..mmmmmmmmmmmm.."
    "......mndm......"
    "......mndm......"
    "......mndm......"
    "......mndm......";

static const char LIFT[] =
    "YYYYYYYYYYYYYYYY"
    "yyyyyyyyyyyyyyyy"
    "aaaaaaaaaaaaaaaa"
    "bccCcccbbccCcccb"
    "bcCwCccbbcCwCccb"
    "bccCcccbbccCcccb"
    "aaaaaaaaaaaaaaaa"
    "dddddddddddddddd"
    ".r.w.r.w.r.w.r.w"
    "................"
    "................"
    "................"
    "................"
    "................"
    "................"
    "................";
/* clang-format on */

typedef struct {
    int32_t prop, width, height;
    const char *rows;
    bool repeats; /* Up the tile. Otherwise it stands on the tile's floor. */
} drawing;

static const drawing DRAWINGS[] = {
    {PROP_LADDER, 16, 4, LADDER, true},
    {PROP_LADDER_EDGE, 6, 4, LADDER_EDGE, true},
    {PROP_VINE, 16, 16, VINE, false},
    {PROP_VINE_EDGE, 8, 8, VINE_EDGE, true},
    {PROP_FENCE, 16, 9, FENCE, false},
    {PROP_FLOWERS, 16, 10, FLOWERS, false},
    {PROP_FLOWERS + 1, 16, 9, FLOWERS_1, false},
    {PROP_FLOWERS + 2, 16, 7, FLOWERS_2, false},
    {PROP_LAMP, 16, 16, LAMP, false},
    {PROP_PENNANT, 16, 16, PENNANT, false},
    {PROP_BANNER, 16, 16, BANNER, false},
    {PROP_SIGN, 16, 12, SIGN, false},
    {PROP_LIFT, 16, 16, LIFT, false},
};

static qn_image drawn(const drawing *picture) {
    qn_image tile = paint_new(TEXELS, TEXELS);
    int32_t top = TEXELS - picture->height;
    for (int32_t y = top; y >= (picture->repeats ? 0 : top); y -= picture->height) {
        paint_rows(&tile, 0, y, picture->width, picture->rows, INKS);
    }
    return tile;
}

typedef enum { SHAFT, FOOT, HEAD } post_part;

/* A round post. Its foot and its head flare, a trunk's smoothly and a pillar's in steps. */
static qn_image post(const paint_ramp *ramp, post_part part, bool fluted) {
    qn_image tile = paint_new(TEXELS, TEXELS);
    for (int32_t y = 0; y < TEXELS; y++) {
        int32_t from_end = part == FOOT ? TEXELS - 1 - y : y;
        int32_t flare =
            fluted ? 3 - from_end / 2 * 2 : qn_max(7 - from_end, 0) * qn_max(7 - from_end, 0) / 12;
        int32_t half = 4 + (part == SHAFT ? 0 : qn_max(flare, 0));
        for (int32_t x = -half; x < half; x++) {
            bool groove =
                fluted ? half == 4 && x % 2 != 0 : roll(4, x, (y + 2 * x + 16) / 4 % 4, 3) == 0;
            int32_t tone = x < 2 - half ? 4 : 3 - (x >= 0) - (x == half - 1);
            paint_set(&tile, TEXELS / 2 + x, y, shade(ramp, tone - groove - !fluted * (tone > 2)));
        }
    }
    return tile;
}

/* Fills the top left corner, outside a quarter circle. */
static qn_image arch(void) {
    qn_image tile = paint_new(TEXELS, TEXELS);
    for (int32_t y = 0; y < TEXELS; y++) {
        for (int32_t x = 0; x < TEXELS; x++) {
            qn_vec2 out = {TEXELS - (float)x - 0.5F, TEXELS - (float)y - 0.5F};
            float past = qn_v2_length(out) - (TEXELS - 1.5F);
            bool joint = (int32_t)(qn_atan2(out.y, out.x) * 14) % 5 == 4;
            int32_t tone =
                past < 1 || (past < 4 && joint) || (int32_t)past == 4 ? 1 : 2 + (past < 4);
            paint_set(&tile, x, y, past < 0 ? PAINT_CLEAR : shade(&SANDSTONE, tone));
        }
    }
    return tile;
}

static qn_image bush(void) {
    qn_image tile = paint_new(TEXELS, TEXELS);
    paint_clump(&tile, qn_v2(8, 9), 5.5F, &FOLIAGE);
    paint_clump(&tile, qn_v2(12, 13), 4, &FOLIAGE);
    paint_clump(&tile, qn_v2(4.5F, 13), 4.5F, &FOLIAGE);
    paint_dot(&tile, 10, 8, ink('p'));
    paint_dot(&tile, 6, 13, ink('P'));
    paint_dot(&tile, 13, 13, ink('p'));
    return tile;
}

static qn_image water(void) {
    qn_image tile = paint_new(TEXELS, TEXELS);
    for (int32_t x = 1; x < TEXELS - 1; x++) {
        for (int32_t y = 0; y < TEXELS; y++) {
            int32_t along = (y + roll(2, x / 2, 0, TEXELS)) % TEXELS;
            bool foam = along < 3 || x == 1 || x == TEXELS - 2;
            paint_set(&tile, x, y,
                      qn_color_fade(qn_rgb(foam        ? 0xf0ffff
                                           : along < 9 ? 0x7fdcf4
                                                       : 0x4cb8ec),
                                    0.85F));
        }
    }
    return tile;
}

static qn_image rotor(int32_t frame) {
    qn_image tile = paint_new(TEXELS, TEXELS);
    int32_t half = 8 - 3 * frame;
    paint_rect(&tile, 5, 0, 6, 3, ink('a'));
    paint_rect(&tile, 7, 3, 2, 6, ink('d'));
    paint_rect(&tile, 8 - half, 7, 2 * half, 2, ink('w'));
    paint_rect(&tile, 7, 7, 2, 3, ink('y'));
    return tile;
}

/* An eight-sided crystal, whose front ridge moves across it as it spins. */
static qn_image shard(int32_t frame) {
    qn_image tile = paint_new(TEXELS, TEXELS);
    const qn_vec2 top = {8, 0.5F};
    const qn_vec2 foot = {8, 15.5F};
    const qn_vec2 left = {2.5F, 7};
    const qn_vec2 right = {13.5F, 7};
    const qn_vec2 ridge = {4 + 2.6F * (float)frame, 8};
    paint_polygon(&tile, (qn_vec2[]){top, right, foot, left}, 4, ink('a'));
    paint_polygon(&tile, (qn_vec2[]){top, right, ridge}, 3, ink('y'));
    paint_polygon(&tile, (qn_vec2[]){foot, left, ridge}, 3, shade(&AMBER, 3));
    paint_polygon(&tile, (qn_vec2[]){top, left, ridge}, 3, ink('Y'));
    paint_rect(&tile, 6, 4, 2, 2, ink('w'));
    paint_outline(&tile, shade(&AMBER, 0), false);
    return tile;
}

static qn_image glow(void) {
    qn_image tile = paint_new(TEXELS, TEXELS);
    for (int32_t y = 0; y < TEXELS; y++) {
        for (int32_t x = 0; x < TEXELS; x++) {
            float left =
                qn_maxf(1 - qn_v2_length(qn_v2((float)x - 7.5F, (float)y - 7.5F)) / 7.5F, 0);
            paint_set(&tile, x, y,
                      (qn_color){255, 255, 255, (uint8_t)qn_maxf(255 * left * left, 1)});
        }
    }
    return tile;
}

static qn_image socket(void) {
    const qn_vec2 corners[] = {{8, 1}, {12.5F, 7}, {8, 15}, {3.5F, 7}};
    qn_image tile = paint_new(TEXELS, TEXELS);
    paint_polygon(&tile, corners, QN_COUNT(corners), qn_color_fade(ink('k'), 0.75F));
    paint_outline(&tile, ink('w'), false);
    return tile;
}

void paint_props(qn_image *atlas) {
    for (int32_t i = 0; i < QN_COUNT(DRAWINGS); i++) {
        put_tile(atlas, DRAWINGS[i].prop, PROP_ROW, drawn(&DRAWINGS[i]));
    }
    for (int32_t i = 0; i < 3; i++) {
        put_tile(atlas, PROP_TRUNK + i, PROP_ROW, post(&BARK, (post_part)i, false));
        put_tile(atlas, PROP_PILLAR + i, PROP_ROW, post(&SANDSTONE, (post_part)i, true));
        put_tile(atlas, PROP_ROTOR + i, PROP_ROW, rotor(i));
    }
    for (int32_t frame = 0; frame < PROP_GLOW - PROP_SHARD; frame++) {
        put_tile(atlas, PROP_SHARD + frame, PROP_ROW, shard(frame));
    }
    put_tile(atlas, PROP_ARCH, PROP_ROW, arch());
    put_tile(atlas, PROP_BUSH, PROP_ROW, bush());
    put_tile(atlas, PROP_WATER, PROP_ROW, water());
    put_tile(atlas, PROP_GLOW, PROP_ROW, glow());
    put_tile(atlas, PROP_SOCKET, PROP_ROW, socket());
}
