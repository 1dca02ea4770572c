/* Blocks, ladders, pickups, snails, the flag and puffs of dust. */
#include "art.h"

#include <string.h>

static const char BLOCK[] = ".kkkkkkkkkkkkkk."
                            "kwYYYYYYYYYYYYyk"
                            "kYayyyyyyyyyyaak"
                            "kYyyyyyyyyyyyyak"
                            "kYyyywwwwwwyyyak"
                            "kYyywwYwwYwwyyak"
                            "kYywwwwwwwwwwyak"
                            "kYyrwYwwwwYwryak"
                            "kYyyrwYwwYwryyak"
                            "kYyyyrwwwwryyyak"
                            "kYyyyyrwwryyyyak"
                            "kYyyyyyrryyyyyak"
                            "kYyyyyyyyyyyyyak"
                            "kYayyyyyyyyyyaak"
                            "kyaaaaaaaaaaaark"
                            ".kkkkkkkkkkkkkk.";
static const char KEYHOLE[] = "..kkkk.."
                              ".kkkkkk."
                              ".kkkkkk."
                              ".YkkkkY."
                              "..YkkY.."
                              "...kk..."
                              "..kkkk.."
                              "..kkkk.."
                              "..YYYY..";
static const char KEY[] = ".YYYy........."
                          "YwyyyY........"
                          "Yy..yyYYYYYYYy"
                          "Yy..yyyyyyyyya"
                          "yyYYyaaaaayaya"
                          ".aaaa....ya.ya"
                          ".........aa.aa";
static const char RUNG[] = ".kNmkkkkkkkkNmk."
                           ".kNnNNNNNNNNNmk."
                           ".kNmnnnnnnnnnmk."
                           ".kNmkkkkkkkkNmk."
                           ".kNmk......kNmk."
                           ".kNmk......kNmk."
                           ".knmk......knmk."
                           ".kNmk......kNmk.";
static const char TWIST[] = "ksNnk"
                            "kNnsk"
                            "knsNk"
                            "kmNnk";
static const char KNOT[] = "..sNn.."
                           ".sNNnm."
                           ".Nnnmm."
                           "..sNn.."
                           ".ssNNn."
                           ".s.N.n.";
static const char BALLOON[] = "...pppp..."
                              ".ppPPpppp."
                              ".pPwPpppq."
                              "ppPPpppppq"
                              "pppppppppq"
                              "ppppppppqq"
                              ".ppppppqq."
                              ".qppppqqq."
                              "..qqqqqq.."
                              "....qq...."
                              "...qqqq...";
static const char SPIKE[] = "...kk..."
                            "..kwEk.."
                            "..kwek.."
                            "..kwek.."
                            ".kwEefk."
                            ".kwEefk."
                            ".kEEefk."
                            "kwEEeefk"
                            "kEEeeffk"
                            "kffffffk";
static const char PLANK[] = "kkkkkkkkkkkkkkkk"
                            "sssssssNsssssssN"
                            "NmNNNNNnNNNNNmNn"
                            "NNNnnNNnNnnNNNNn"
                            "nnnnnnnmnnnnnnnm"
                            "kkkkkkkkkkkkkkkk"
                            "......kmmk......"
                            ".......kk.......";
static const char LIFT[] = "kkkkkkkkkkkkkkkk"
                           "wwwwwwwwwwwwwwww"
                           "EEEEEEEEEEEEEEEE"
                           "cCcbccccccccbcCc"
                           "bbbBbbyYYybbBbbb"
                           "kkkkkkayyakkkkkk"
                           "......kaak......"
                           ".......kk.......";
static const char STAR[] = "......Yy......"
                           ".....YYyy....."
                           ".....Ywyy....."
                           "....YwYyyy...."
                           "YYYYYYYyyyyyyy"
                           "yYwYYkYykyyyya"
                           ".yYYYkyykyyya."
                           "..yPyyyyyyPa.."
                           "...yyykkyya..."
                           "...yyyyyyya..."
                           "..yyyyaayyya.."
                           "..yyaa..aaya.."
                           "..aa......aa..";
static const char ALERT[] = "wp"
                            "pp"
                            "pp"
                            "pq"
                            ".."
                            "pq";
static const char GEM[] = "..CwCCCc.."
                          ".CwwCCccb."
                          "CwwCCCccbb"
                          "cccCCcbbbB"
                          ".ccCCcbbB."
                          "..cCCcbB.."
                          "...cCbB..."
                          "....cB....";
static const char HEART[] = ".ppp.ppp."
                            "pwPpppppq"
                            "pPppppppq"
                            "ppppppppq"
                            ".ppppppq."
                            "..ppppq.."
                            "...ppq..."
                            "....q....";
static const char DUST[] = "..ww.."
                           ".wwww."
                           "wwwwww"
                           "wwwwws"
                           ".wwws."
                           "..ss..";
static const char SPARKLE[] = "...w..."
                              "...w..."
                              "..www.."
                              "wwwwwww"
                              "..www.."
                              "...w..."
                              "...w...";
static const char SIGN[] = ".sssssssss..."
                           "sNNNNNmNNNN.."
                           "NNmmmmmmNNNN."
                           "NNmmmmmmmNNNn"
                           "NNmmmmmmNNNn."
                           "nNNNNNmNNnn.."
                           ".nnnnnnnnn..."
                           "....mm......."
                           "....nm......."
                           "....nm......."
                           "....nm......."
                           "....nm.......";
static const char SHELL[] = "..VVVVv.."
                            ".VwVvvvv."
                            "VVvuuuvvu"
                            "VvuVVvuvu"
                            "VvuVuvuvu"
                            "vvuvvuvvu"
                            "vvvuvvvuu"
                            ".vvvuuuu.";
static const char SNAIL[] = ".........ww.ww"
                            ".........wk.wk"
                            "..........G.G."
                            "..........G.G."
                            ".........GGGGG"
                            ".........GGGGG"
                            ".........GPGkG"
                            ".........GGGGg"
                            "........GGGGg."
                            ".GGGGGGGGGGGg."
                            "gggggggggggg..";
static const char SNAIL_BUNCHED[] = "........ww.ww."
                                    "........wk.wk."
                                    ".........G.G.."
                                    "..........GG.."
                                    ".........GGGGG"
                                    ".........GGGGG"
                                    ".........GPGkG"
                                    ".........GGGGg"
                                    "........GGGGg."
                                    "..GGGGGGGGGGg."
                                    ".gggg.ggg.gg..";

static qn_image tile_with(int32_t x, int32_t y, int32_t width, const char *rows) {
    qn_image tile = paint_new(TILE, TILE);
    paint_rows(&tile, x, y, width, rows, INKS);
    return tile;
}

static qn_image outlined(qn_image tile) {
    paint_outline(&tile, ink('k'), false);
    return tile;
}

/* A band of light that crosses the tile over frames 1 to 3. */
static qn_image glinting(qn_image tile, int32_t frame) {
    for (int32_t y = 0; y < TILE && frame > 0; y++) {
        for (int32_t x = frame * 8 - 3 - y; x <= frame * 8 - y; x++) {
            qn_color under = paint_get(&tile, x, y);
            qn_color outline = ink('k');
            if (under.a > 0 && memcmp(&under, &outline, sizeof under) != 0) {
                paint_set(&tile, x, y, paint_shade(under, 0.6F));
            }
        }
    }
    return tile;
}

static qn_image blank_block(void) {
    qn_image tile = tile_with(0, 0, TILE, BLOCK);
    paint_rect(&tile, 3, 3, 10, 10, ink('y'));
    return tile;
}

static void put_blocks(qn_image *sheet) {
    for (int32_t i = 0; i < SPIN_FRAMES; i++) {
        paint_sheet_put(sheet, FRAME_BLOCK + i, glinting(tile_with(0, 0, TILE, BLOCK), i));
        paint_sheet_put(sheet, FRAME_GEM + i, glinting(outlined(tile_with(3, 4, 10, GEM)), i));
    }
    qn_image spent = blank_block();
    swap_inks(&spent, "wYyar", "NNnmd");
    paint_sheet_put(sheet, FRAME_SPENT_BLOCK, spent);
    for (int32_t color = 0; color < KEY_COLORS; color++) {
        qn_image key = outlined(tile_with(1, 4, 14, KEY));
        qn_image lock = blank_block();
        paint_rows(&lock, 4, 4, 8, KEYHOLE, INKS);
        swap_inks(&key, KEY_INKS[0], KEY_INKS[color]);
        swap_inks(&lock, KEY_INKS[0], KEY_INKS[color]);
        paint_sheet_put(sheet, FRAME_KEY + color, key);
        paint_sheet_put(sheet, FRAME_LOCK + color, lock);
    }
}

static qn_image rope_between(int32_t top, int32_t bottom) {
    qn_image tile = paint_new(TILE, TILE);
    for (int32_t y = top; y < bottom; y += 4) {
        paint_rows(&tile, 6, y, 5, TWIST, INKS);
    }
    return tile;
}

static void put_climbables(qn_image *sheet) {
    qn_image ladder = tile_with(0, 0, TILE, RUNG);
    paint_rows(&ladder, 0, TILE / 2, TILE, RUNG, INKS);
    paint_sheet_put(sheet, FRAME_LADDER, ladder);
    paint_sheet_put(sheet, FRAME_ROPE, rope_between(0, TILE));
    paint_sheet_put(sheet, FRAME_ROPE_TOP, rope_between(8, TILE));
    paint_sheet_put(sheet, FRAME_ROPE_TOP, outlined(tile_with(3, 1, 10, BALLOON)));
    paint_sheet_put(sheet, FRAME_ROPE_END, outlined(tile_with(5, 8, 7, KNOT)));
    paint_sheet_put(sheet, FRAME_ROPE_END, rope_between(0, 8));
}

/* Closes the left end of a strip with a rounded outline. */
static void cap_left_end(qn_image *tile) {
    paint_rect(tile, 0, 1, 1, 4, ink('k'));
    paint_set(tile, 0, 0, PAINT_CLEAR);
    paint_set(tile, 0, 5, PAINT_CLEAR);
}

/* Bit 0 of the frame says that the strip goes on to the right, and bit 1 to the left. */
static void put_strip(qn_image *sheet, int32_t first, const char *rows) {
    for (int32_t frame = 0; frame < 4; frame++) {
        qn_image tile = tile_with(0, 0, TILE, rows);
        for (int32_t bit = 2; bit > 0; bit--) {
            if ((frame & bit) == 0) {
                cap_left_end(&tile);
            }
            paint_flip_x(&tile);
        }
        paint_sheet_put(sheet, first + frame, tile);
    }
}

static qn_image pole_from(int32_t top) {
    qn_image tile = paint_new(TILE, TILE);
    paint_rect(&tile, 6, top, 4, TILE, ink('k'));
    paint_rect(&tile, 7, top, 1, TILE, ink('w'));
    paint_rect(&tile, 8, top, 1, TILE, ink('e'));
    return tile;
}

static qn_image waving_flag(int32_t frame) {
    qn_image tile = paint_new(TILE, TILE);
    for (int32_t x = 0; x < 14; x++) {
        float wave = (float)x * 0.55F - (float)frame * QN_TAU / SPIN_FRAMES;
        int32_t top = 3 + x / 3 + (int32_t)roundf(qn_sin(wave) * (float)x * 0.11F);
        int32_t height = 10 - 2 * (x / 3);
        paint_rect(&tile, x, top, 1, height, ink(qn_cos(wave) > 0.4F ? 'q' : 'p'));
        paint_dot(&tile, x, top, ink('P'));
        paint_rect(&tile, x, top + height / 2 - 1, 1, x >= 2 && x <= 4 ? 2 : 0, ink('w'));
    }
    return outlined(tile);
}

static void put_flag(qn_image *sheet) {
    qn_image ball = paint_new(TILE, TILE);
    paint_ellipse(&ball, qn_v2(8, 5), qn_v2(3, 3), ink('a'));
    paint_ellipse(&ball, qn_v2(7.5F, 4.5F), qn_v2(2.4F, 2.4F), ink('y'));
    paint_dot(&ball, 7, 3, ink('w'));
    qn_image plinth = paint_new(TILE, TILE);
    paint_rect(&plinth, 3, 12, 10, 4, ink('f'));
    paint_rect(&plinth, 3, 12, 9, 3, ink('e'));
    paint_rect(&plinth, 3, 12, 9, 1, ink('E'));
    paint_sheet_put(sheet, FRAME_POLE, pole_from(0));
    paint_sheet_put(sheet, FRAME_POLE_TOP, pole_from(6));
    paint_sheet_put(sheet, FRAME_POLE_TOP, outlined(ball));
    paint_sheet_put(sheet, FRAME_POLE_BASE, pole_from(0));
    paint_sheet_put(sheet, FRAME_POLE_BASE, outlined(plinth));
    for (int32_t i = 0; i < SPIN_FRAMES; i++) {
        paint_sheet_put(sheet, FRAME_FLAG + i, waving_flag(i));
    }
}

static qn_image snail(int32_t frame, bool angry) {
    qn_image tile = tile_with(1, 4, 14, frame == 0 ? SNAIL : SNAIL_BUNCHED);
    paint_rows(&tile, 1 + frame, 6 - frame, 9, SHELL, INKS);
    if (angry) {
        swap_inks(&tile, "VvuGg", "Ppqlo");
    }
    return outlined(tile);
}

static void put_snails(qn_image *sheet) {
    for (int32_t i = 0; i < 2; i++) {
        paint_sheet_put(sheet, FRAME_SNAIL + i, snail(i, false));
        paint_sheet_put(sheet, FRAME_SNAIL_ANGRY + i, snail(i, true));
    }
    paint_sheet_put(sheet, FRAME_SNAIL_SHELL, outlined(tile_with(3, 7, 9, SHELL)));
    paint_sheet_put(sheet, FRAME_ALERT, outlined(tile_with(7, 5, 2, ALERT)));
}

void make_things(const char *folder) {
    qn_image sheet = new_sheet(THING_FRAMES);
    put_blocks(&sheet);
    put_climbables(&sheet);
    put_strip(&sheet, FRAME_PLANK, PLANK);
    put_strip(&sheet, FRAME_LIFT, LIFT);
    put_flag(&sheet);
    put_snails(&sheet);
    put_hud(&sheet);
    paint_sheet_put(&sheet, FRAME_DUST, tile_with(5, 5, 6, DUST));
    paint_sheet_put(&sheet, FRAME_SPARKLE, tile_with(5, 5, 7, SPARKLE));
    paint_sheet_put(&sheet, FRAME_HEART, outlined(tile_with(3, 4, 9, HEART)));
    paint_sheet_put(&sheet, FRAME_SPIKES, tile_with(0, 6, 8, SPIKE));
    paint_sheet_put(&sheet, FRAME_SPIKES, tile_with(8, 6, 8, SPIKE));
    paint_sheet_put(&sheet, FRAME_STAR, outlined(tile_with(1, 1, 14, STAR)));
    paint_sheet_put(&sheet, FRAME_SIGN, outlined(tile_with(2, 4, 13, SIGN)));
    paint_save(&sheet, folder, "things.png");
}
