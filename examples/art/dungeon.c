#include "art.h"
#include "icon_strips.h"

#include <quoin/autotile.h>

enum { FLOOR_FRAMES = 8, WALL_FACE_TOP = 5, HEART_SIDE = 10 };

static const paint_ink INKS[] = {
    {'k', 0x1a1626},
    {'w', 0xffffff},
    {'s', 0xdfe6f0},
    {'S', 0x8b9bb4},
    {'D', 0x56608a},
    {'r', 0xe8484f},
    {'R', 0xa02c48},
    {'y', 0xffcd45},
    {'o', 0xf08a2c},
    {'b', 0xb8733a},
    {'B', 0x7a4526},
    {'g', 0x6fd05a},
    {'G', 0x35944f},
    {'l', 0xc4f58a},
    {'n', 0x3f6fd0},
    {'d', 0x39344f},
    {0},
};

static const char HERO[] = "......kkk.....y."
                           ".....krrRk...yoy"
                           "....kkkRkkk..yoy"
                           "...ksswssSSk.kok"
                           "...kswsssSSk.kBk"
                           "...kskkkkkSk.kbk"
                           "...kskykykSk.kbk"
                           ".k.ksskkkSSkkkbk"
                           "ksk.kkSSSkkksssk"
                           "kskkknnynnDkkkk."
                           "kskSknyyynDk...."
                           "kyykknnynnDk...."
                           ".kBkkBByBBBk...."
                           "..k.kSSkSSk....."
                           "....kkk.kkk.....";

static const char SLIME[] = "......kkkk......"
                            "....kkggggkk...."
                            "...kgllgggggk..."
                            "..kglwlggggggk.."
                            "..kgllgggggggk.."
                            ".kgggwkggwkggGk."
                            ".kgggkkggkkggGk."
                            ".kggggggggggGGk."
                            ".kGggggkkggGGGk."
                            ".kGGGggggGGGGGk."
                            "..kkkkkkkkkkkk..";

static const char POTION[] = "......kkkk......"
                             "......kbBk......"
                             "......kssk......"
                             "......ksSk......"
                             ".....kssSSk....."
                             "....krwrrrRk...."
                             "....krwrrrRk...."
                             "....krrrrRRk...."
                             "....kRrrRRRk...."
                             ".....kkkkkk.....";

static const char GOLD[] = ".......kkkk..w.."
                           "......kywyyk...."
                           "...kkkkooook...."
                           "..kywyykyyykkk.."
                           "..kooookookywyk."
                           "..kyyyykyykoook."
                           "...kkkkkkkkkkk..";

static const char DOOR[] = "DSSSDSSSSSSDSSSD"
                           "SSDDkkkkkkkkDDSD"
                           "SDkkbbBbbBbbkkDD"
                           "DDkbbbBbbBbbbkDd"
                           "SkbbbbBbbBbbbBkD"
                           "SkSSsSSSSSSsSDkD"
                           "DkBBBBBBBBBBBBkd"
                           "SkbbbbBbbBbbbBkD"
                           "SkbbbbBbbBkyyBkD"
                           "DkbbbbBbbBkyoBkd"
                           "SkbbbbBbbBbkkBkD"
                           "SkSSsSSSSSSsSDkD"
                           "DkBBBBBBBBBBBBkd"
                           "SkbbbbBbbBbbbBkD"
                           "DkBbBBBBbBBBBBkd"
                           "dkkkkkkkkkkkkkkd";

static const char STAIRS[] = "SSSSSSSSSSSSSSSD"
                             "SkkkkkkkkkkkkkkD"
                             "SsssdkkkkkkkkkkD"
                             "SsssdkkkkkkkkkkD"
                             "SsssdSSSkkkkkkkD"
                             "SsssdSSSkkkkkkkD"
                             "SsssdSSSkDDDkkkD"
                             "SsssdSSSkDDDkkkD"
                             "SsssdSSSkDDDkddD"
                             "SsssdSSSkDDDkddD"
                             "SsssdSSSkDDDkddD"
                             "SsssdSSSkDDDkddD"
                             "SsssdSSSkDDDkddD"
                             "SsssdSSSkDDDkddD"
                             "SsssdSSSkDDDkddD"
                             "DDDDDDDDDDDDDDDD";

static const char HEARTS[] = ".kkk.kkk...kkk.kkk.."
                             "kdddkdddk.krrrkrrrk."
                             "kdddddddk.krwrrrrRk."
                             "kdddddddk.krrrrrrRk."
                             ".kdddddk...krrrrRk.."
                             "..kdddk.....krrRk..."
                             "...kdk.......kRk...."
                             "....k.........k.....";

/* Warm flagstones, four to a cell or, in some frames, one. */
static qn_color shade_floor(int32_t frame, int32_t x, int32_t y) {
    static const paint_ramp STONE = {6,
                                     {0x4a3a44, 0x634e50, 0x755d58, 0x7f665d, 0x8a7064, 0xa08572}};
    const int32_t side = frame % 3 == 0 ? STRIP_SIDE : STRIP_SIDE / 2;
    const float speck = paint_speckle((uint64_t)frame, x, y);
    if (x % side == side - 1 || y % side == side - 1) {
        return frame == 1 && speck > 0.5F ? qn_rgb(0x56703f) : paint_ramp_at(&STONE, 0.15F);
    }
    const float slab = 0.4F + 0.35F * paint_speckle((uint64_t)frame + 9, x / side, y / side);
    const float lit_edge = y % side == 0 ? 0.2F : 0;
    return paint_ramp_at(&STONE, slab + lit_edge - (speck > 0.94F ? 0.22F : 0));
}

/* A dark top with a pale rim and, where the floor lies to the south, a face of bricks. */
static qn_color shade_wall(int32_t joins, int32_t x, int32_t y) {
    static const paint_ramp BRICK = {5, {0x29243d, 0x454368, 0x56608a, 0x6b78a0, 0x8b9bb4}};
    const bool has_face = !(joins & QN_JOIN_S);
    if (has_face && y >= WALL_FACE_TOP) {
        const int32_t course = (y - WALL_FACE_TOP) / 4;
        const int32_t row = (y - WALL_FACE_TOP) % 4;
        const int32_t along = (x + course * 4) % STRIP_SIDE;
        const float tone =
            0.6F - 0.12F * (float)course + 0.2F * paint_speckle(3, along / 8, course);
        return paint_ramp_at(&BRICK, row == 0 || along % 8 == 0 ? 0 : tone + (row == 1 ? 0.2F : 0));
    }
    const float depth = qn_minf(strip_depth(joins | QN_JOIN_S, x, y, 0),
                                has_face ? (float)(WALL_FACE_TOP - y) + 0.5F : STRIP_SIDE);
    if (depth < 3) {
        return paint_ramp_at(&BRICK, depth < 1 ? 0 : (depth < 2 ? 1 : 0.5F));
    }
    return qn_rgb(paint_speckle(5, x, y) > 0.9F ? 0x39344f : 0x2c2842);
}

static void make_pictures(const char *folder) {
    strip_save_shaded(folder, "floor.png", FLOOR_FRAMES, shade_floor);
    strip_save_shaded(folder, "wall.png", STRIP_JOINED_FRAMES, shade_wall);
    strip_save_figure(folder, "hero.png", 2, HERO, INKS);
    strip_save_figure(folder, "slime.png", 2, SLIME, INKS);
    strip_save_figure(folder, "potion.png", 1, POTION, INKS);
    strip_save_figure(folder, "gold.png", 1, GOLD, INKS);

    qn_image door = paint_sprite(STRIP_SIDE, DOOR, INKS);
    qn_image open_door = paint_crop(&door, 0, 0, STRIP_SIDE, STRIP_SIDE);
    for (int32_t y = 2; y < STRIP_SIDE; y++) {
        for (int32_t x = 4; x < STRIP_SIDE - 2; x++) {
            paint_set(&open_door, x, y, y < 4 ? (qn_color){16, 12, 40, 110} : PAINT_CLEAR);
        }
    }
    paint_save(&door, folder, "door.png");
    paint_save(&open_door, folder, "open_door.png");
    qn_image stairs = paint_sprite(STRIP_SIDE, STAIRS, INKS);
    paint_save(&stairs, folder, "stairs.png");
    qn_image hearts = paint_new(2 * HEART_SIDE, HEART_SIDE);
    paint_rows(&hearts, 0, 1, 2 * HEART_SIDE, HEARTS, INKS);
    paint_save(&hearts, folder, "hearts.png");

    const paint_letter_style letters = {24, .depth = 3, .fill = paint_ramp_around(0xf0a03c, 5),
                                        .side = 0x7a4526, .outline = 0x1a1626};
    qn_image logo = paint_lettering("UNDERCROFT", &letters);
    paint_save(&logo, folder, "logo.png");
}

void make_dungeon(const char *folder) {
    make_pictures(folder);
    synth_save_tone(folder, "step.wav",
                    (synth_patch){SYNTH_NOISE, .seconds = 0.05F, .decay = 0.05F, .lowpass = 900},
                    0.15F);
    synth_save_tone(folder, "door.wav",
                    (synth_patch){SYNTH_SAW, 70, 130, .seconds = 0.25F, .tremolo = 0.8F,
                                  .tremolo_hz = 35, .lowpass = 1100},
                    0.3F);
    synth_save_tone(folder, "strike.wav",
                    (synth_patch){SYNTH_NOISE, 5000, 400, .seconds = 0.16F, .decay = 0.2F}, 0.45F);
    synth_save_tone(folder, "hurt.wav",
                    (synth_patch){SYNTH_SQUARE, 260, 80, .seconds = 0.2F, .lowpass = 1800}, 0.4F);
    strip_save_jingle(folder, "take.ogg", SYNTH_BELL, "A5 E6");
    strip_save_jingle(folder, "stairs.ogg", SYNTH_MARIMBA, "A5 E5 C5 A4 E4 A3");
    strip_save_music(folder, 84, SYNTH_MUSIC_BOX,
                     "A4:3 C5 E5:4 | F5:3 E5 C5:4 | D5:3 F5 A4:4 | G#4:4 B4:4 |"
                     "A4:3 C5 E5:4 | A5:3 F5 C5:4 | D5:2 C5:2 B4:2 A4:2 | G#4:4 E4:4",
                     "A2+E3+C4:4 F2+C3+A3:4 D3+F3+A3:4 E2+B2+G#3:4");
}
