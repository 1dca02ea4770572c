/* Writes the starter game's pictures and sounds into the folder named on the command line. */
#include "icon_strips.h"

enum { GRASS_FRAMES = 12, BUSH_FRAMES = 3 };

static const paint_ink INKS[] = {
    {'k', 0x2b2233},
    {'w', 0xffffff},
    {'s', 0xc5d0e0},
    {'r', 0xe8484f},
    {'R', 0xa02c48},
    {'b', 0x9a6642},
    {'B', 0x63402f},
    {'t', 0xd0a070},
    {'f', 0xffe2b8},
    {'p', 0xf59a9a},
    {'o', 0xf59a2c},
    {'g', 0x2f7d4b},
    {0},
};

static const char HEDGEHOG[] = "....k..kk..k...."
                               "...kbkkttkkbk..."
                               ".kkkbtbBbbtbkkk."
                               ".ktbBbbtbBbbbtk."
                               "..kbtbBbbtbBbk.."
                               ".kbBffbbbbffBbk."
                               "ktbbfpffffpfbbtk"
                               ".kBbffffffffbBk."
                               "kbtbfkffffkfbtbk"
                               ".kBbpffkkffpbBk."
                               ".kbBtfffffftBbk."
                               "..kkBttffttBkk.."
                               "....kppkkppk....";

static const char GOOSE[] = "....kkk........."
                            "...kwwwk........"
                            ".kkwkwwk........"
                            "kooowwwk........"
                            ".kkkkwwk........"
                            "....kwsk......k."
                            "....kwsk.....kwk"
                            "...kwwskkkkkkwwk"
                            "..kwwwwwwwwwwwsk"
                            "..kwwwswwwwswwk."
                            "..kwwwwssssswsk."
                            "...kswwwwwwwsk.."
                            "....kkssssskk..."
                            "......kokok....."
                            ".....ookook.....";

static const char APPLE[] = "........Bgg....."
                            ".....kkkBggk...."
                            "....krrrBrrrk..."
                            "...krwwrrrrrRk.."
                            "...krwrrrrrrRk.."
                            "...krrrrrrrrRk.."
                            "...krrrrrrrRRk.."
                            "....kRrrrrRRk..."
                            ".....kRRkRRk...."
                            "......kk.kk.....";

/* Most frames have a tuft or two, and two have a flower. */
static qn_color shade_grass(int32_t frame, int32_t x, int32_t y) {
    const qn_cell spot = {3 + frame * 5 % 10, 3 + frame * 7 % 10};
    const int32_t aside = qn_max(x - spot.x, spot.x - x);
    const int32_t reach = aside + qn_max(y - spot.y, spot.y - y);
    if (frame >= GRASS_FRAMES - 2 && reach <= 1) {
        return qn_rgb(reach == 0 ? 0xffcd45 : (frame % 2 ? 0xffffff : 0xffc8dc));
    }
    if (frame % 3 != 0 && aside <= 2 && aside != 1 &&
        (y == spot.y + 1 || y == spot.y + aside / 2 * 2)) {
        return qn_rgb(0x5fa64e);
    }
    return qn_rgb(paint_speckle((uint64_t)frame, x / 2, y) > 0.95F ? 0x92d066 : 0x7cc05a);
}

/* Round clumps of leaves, lit from the upper left; the later ones lie in front. */
static qn_color shade_bush(int32_t frame, int32_t x, int32_t y) {
    static const paint_ramp LEAF = {5, {0x1f5143, 0x2a6d48, 0x35894d, 0x4fa652, 0x8fd068}};
    static const qn_vec2 CLUMPS[] = {{8, 5}, {4.7F, 8}, {11.3F, 8}, {5.7F, 10.5F}, {10.3F, 10.5F}};
    const float radius = 4.8F;
    const qn_vec2 here = {(float)x + 0.5F, (float)y + 0.5F};
    const float speck = paint_speckle((uint64_t)frame, x, y);
    qn_color color = y > 13 && x > 1 && x < 14 ? (qn_color){16, 40, 40, 70} : PAINT_CLEAR;
    bool covered = false;
    for (int32_t i = 0; i < QN_COUNT(CLUMPS); i++) {
        const qn_vec2 offset = qn_v2_sub(here, CLUMPS[i]);
        if (qn_v2_length(offset) < radius - 1) {
            const float light = 0.72F - 0.05F * offset.x - 0.08F * offset.y - 0.025F * here.y;
            color = frame == 0 && speck > 0.96F ? qn_rgb(0xffe9f0)
                                                : paint_ramp_at(&LEAF, light + 0.25F * speck);
            covered = true;
        } else if (qn_v2_length(offset) < radius && !covered) {
            color = qn_rgb(0x1c3d3a);
        }
    }
    return color;
}

static qn_color shade_pond(int32_t joins, int32_t x, int32_t y) {
    static const uint32_t SHORE[] = {0xd9c48c, 0xb0925f, 0x2f6f9e, 0xb4e8f0, 0x6cc4e4};
    const int32_t depth = qn_floor(strip_depth(joins, x, y, 8));
    if (depth < QN_COUNT(SHORE)) {
        return depth < 0 ? PAINT_CLEAR : qn_rgb(SHORE[depth]);
    }
    return qn_rgb(paint_speckle((uint64_t)joins, x / 4, y) > 0.93F ? 0x8fd8ec : 0x4aa8d8);
}

int main(int argc, char **argv) {
    const char *folder = paint_folder_argument(argc, argv);
    strip_save_shaded(folder, "grass.png", GRASS_FRAMES, shade_grass);
    strip_save_shaded(folder, "bush.png", BUSH_FRAMES, shade_bush);
    strip_save_shaded(folder, "pond.png", STRIP_JOINED_FRAMES, shade_pond);
    strip_save_figure(folder, "hedgehog.png", 2, HEDGEHOG, INKS);
    strip_save_figure(folder, "goose.png", 2, GOOSE, INKS);
    strip_save_figure(folder, "apple.png", 1, APPLE, INKS);

    strip_save_jingle(folder, "munch.ogg", SYNTH_MARIMBA, "G5 C6");
    strip_save_jingle(folder, "win.ogg", SYNTH_BELL, ". . C5 E5 G5 C6:3");
    synth_save_tone(folder, "honk.ogg",
                    (synth_patch){SYNTH_SAW, 330, 440, .sweep = 0.05F, .seconds = 0.28F,
                                  .lowpass = 1500, .resonance = 0.8F},
                    0.5F);
    strip_save_music(
        folder, 112, SYNTH_MARIMBA,
        "E5 G5 C5:2 E5 G5 A5 G5 | E5:2 C5:2 A4:4 | F5 A5 C5:2 F5 E5 D5 C5 | D5:2 B4:2 G4:4 |"
        "E5 G5 C5:2 E5 G5 C6 G5 | A5:2 E5:2 C5:4 | A4 C5 F5:2 E5:2 C5:2 | D5:2 G4 B4 D5:4",
        "C3+E3+G3:4 A2+E3+C4:4 F2+C3+A3:4 G2+D3+B3:4");
    return 0;
}
