#include "art.h"
#include "icon_strips.h"

#include <quoin/autotile.h>

enum { SEA_FRAMES = 8, PLANK_PIXELS = 4, BEAM_TOP = 13 };

static const paint_ink INKS[] = {
    {'k', 0x33203a}, {'w', 0xffffff}, {'r', 0xe8484f}, {'R', 0xa02c48}, {'f', 0xffcfa0},
    {'F', 0xe89a78}, {'n', 0x3f6fd0}, {'N', 0x2b3f86}, {'y', 0xf7c46c}, {'b', 0xe0913c},
    {'B', 0xa85a2c}, {'d', 0x7a4026}, {'g', 0x1f9e78}, {'l', 0x9cf5c8}, {0},
};

static const char WORKER[] = "......kkkk......"
                             "....kkrrrrkk...."
                             "...krrwrrrrRk..."
                             "...kRRRRRRRRk..."
                             "...kFffffffFk..."
                             "...kfkffffkfk..."
                             "...kfkfFFfkfk..."
                             "...kdffddffdk..."
                             "..kkkddddddkkk.."
                             ".kwwkwwwwwwkwwk."
                             ".knnnnnnnnnnnnk."
                             ".kffkwwwwwwkffk."
                             "..kkkNNNNNNkkk.."
                             "....kNNkkNNk...."
                             "....kkk..kkk....";

static const char CRATE[] = ".kkkkkkkkkkkkkk."
                            ".kyyyyyyyyyyyyk."
                            ".kybbbbbbbbbbyk."
                            ".kyyyyyyyyyyyyk."
                            ".kddddddddddddk."
                            ".kbybbbbbbbbybk."
                            ".kbddddddddbbBk."
                            ".kbdBBdBBbbbdBk."
                            ".kbdBBdbbbdBdBk."
                            ".kbdBbbbddBBdBk."
                            ".kbbbbdBBdBBdBk."
                            ".kbbdddddddddBk."
                            ".kbybbbbbbbbyBk."
                            ".kBBBBBBBBBBBBk."
                            ".kkkkkkkkkkkkkk.";

static const char MARK[] = "................"
                           "................"
                           "..gggg....gggg.."
                           "..glll....lllg.."
                           "..gl........lg.."
                           "..gl...gg...lg.."
                           "......gllg......"
                           ".....glwllg....."
                           "......gllg......"
                           "..gl...gg...lg.."
                           "..gl........lg.."
                           "..glll....lllg.."
                           "..gggg....gggg.."
                           "................"
                           "................"
                           "................";

/* A ripple swells and fades in one place, and then in another. */
static qn_color shade_sea(int32_t frame, int32_t x, int32_t y) {
    static const int32_t REACH[SEA_FRAMES] = {1, 3, 2, 0, 1, 2, 1, 0};
    const qn_cell centre = frame < SEA_FRAMES / 2 ? (qn_cell){5, 4} : (qn_cell){11, 12};
    const int32_t aside = qn_max(x - centre.x, centre.x - x - 1);
    if (aside < REACH[frame] && y == centre.y - (aside == 2)) {
        return qn_rgb(REACH[frame] == 3 && aside == 0 ? 0xc8f0f5 : 0x62b8dc);
    }
    const float swell = qn_sin((float)x * QN_TAU / STRIP_SIDE + (y < STRIP_SIDE / 2 ? 0.0F : 3.0F));
    return qn_rgb(y % 8 == 1 + (swell > 0) && x % 8 < 5 ? 0x2a72ab : 0x2f7fb5);
}

/* Under a southern edge: a beam on two piles, and their shade on the water. */
static qn_color shade_beam(int32_t x, int32_t y) {
    const bool pile = x % 8 >= 3 && x % 8 <= 4;
    if (y == BEAM_TOP || pile) {
        return qn_rgb(y == BEAM_TOP ? 0x7a5440 : 0x4d3438);
    }
    return (qn_color){16, 30, 80, y == BEAM_TOP + 1 ? 170 : 100};
}

static qn_color shade_deck(int32_t joins, int32_t x, int32_t y) {
    static const paint_ramp WOOD = {6,
                                    {0x7a5440, 0xb8976f, 0xd2b48a, 0xdbbf94, 0xe2c99f, 0xf0dcb4}};
    if (!(joins & QN_JOIN_S) && y >= BEAM_TOP) {
        return shade_beam(x, y);
    }
    const float depth = strip_depth(joins | QN_JOIN_S, x, y, 0);
    if (depth < 2) {
        return paint_ramp_at(&WOOD, depth < 1 ? 0 : 1);
    }
    if (y % PLANK_PIXELS == PLANK_PIXELS - 1 || x == STRIP_SIDE - 1) {
        return paint_ramp_at(&WOOD, x == STRIP_SIDE - 1 || y == STRIP_SIDE - 1 ? 0.2F : 0.4F);
    }
    const bool nail = y % (2 * PLANK_PIXELS) == 1 && (x == 2 || x == STRIP_SIDE - 3);
    const float grain = paint_speckle((uint64_t)joins, x / 6, y / PLANK_PIXELS);
    return paint_ramp_at(&WOOD, nail ? 0.2F : 0.55F + 0.3F * grain);
}

void make_puzzle(const char *folder) {
    strip_save_shaded(folder, "sea.png", SEA_FRAMES, shade_sea);
    strip_save_shaded(folder, "deck.png", STRIP_JOINED_FRAMES, shade_deck);
    strip_save_figure(folder, "worker.png", 2, WORKER, INKS);
    strip_save_figure(folder, "crate.png", 1, CRATE, INKS);
    qn_image mark = paint_sprite(STRIP_SIDE, MARK, INKS);
    paint_save(&mark, folder, "mark.png");
    const paint_letter_style letters = {24,
                                        .bounce = 1,
                                        .depth = 3,
                                        .fill = paint_ramp_around(0xf7c46c, 5),
                                        .side = 0xa85a2c,
                                        .outline = 0x33203a};
    qn_image logo = paint_lettering("STEVEDORE", &letters);
    paint_save(&logo, folder, "logo.png");

    synth_save_tone(folder, "step.wav",
                    (synth_patch){SYNTH_TRIANGLE, 210, 120, .seconds = 0.05F, .decay = 0.06F},
                    0.2F);
    synth_save_tone(
        folder, "push.wav",
        (synth_patch){SYNTH_NOISE, 900, .seconds = 0.15F, .attack = 0.03F, .lowpass = 600}, 0.35F);
    strip_save_jingle(folder, "stowed.ogg", SYNTH_MARIMBA, "G5 D6");
    strip_save_jingle(folder, "win.ogg", SYNTH_BELL, ". . G4 B4 D5 G5 B5:3");
    strip_save_music(
        folder, 100, SYNTH_GUITAR,
        "G4:2 B4 D5 B4:2 G4:2 | E4:2 G4 B4 E5:4 | C5:2 B4 A4 G4:2 E4:2 | F#4:2 A4:2 D4:4 |"
        "G4:2 B4 D5 G5:2 D5:2 | E5:2 D5 B4 G4:4 | E4:2 G4 A4 C5:2 B4:2 | A4:4 F#4:2 .:2",
        "G2+D3+B3:4 E2+B2+G3:4 C3+E3+G3:4 D3+F#3+A3:4");
}
