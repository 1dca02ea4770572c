/* The hero, the sweep of her sword, and the people. */
#include "art.h"

enum { WIDE = 16, HIGH = 24, HEAD_TOP = 4, BODY_TOP = 15, LEGS_TOP = 20 };

typedef struct {
    const char *head, *body, *striding_body, *legs, *striding_legs;
} view;

#define LEGS           \
    ".....BB..BB....." \
    ".....hh..hh....."
#define STRIDE         \
    ".....BB..hh....." \
    ".....BB........." \
    ".....hh........."

static const view FRONT = {
    "........or......"
    ".....ooorrR....."
    "....oorrrrrR...."
    "...orrrrrrrrR..."
    "..orrRRRRRRrrR.."
    "..orRBBbBBBBRR.."
    "..rRBBsBBssBRR.."
    "..rRBksssskSRR.."
    "..rRskssssksRR.."
    "..RrpssssssprR.."
    "...RrRSSSSRrR...",

    "....RrryyrrR...."
    "...orRttttRrR..."
    "...srRttttRRs..."
    "....RBByyBBR...."
    ".....tttTTT.....",

    "....RrryyrrR...."
    "...orRttttRrs..."
    "...rrRttttRR...."
    "...sRBByyBBR...."
    ".....tttTTT.....",
    LEGS,
    STRIDE,
};

static const view BACK = {
    "........or......"
    ".....ooorrR....."
    "....oorrorrR...."
    "...oorrrorrrR..."
    "..oorrrrorrrrR.."
    "..orrrrrRrrrrR.."
    "..orrrrrRrrrRR.."
    "..rrrrrrRrrrRR.."
    "..rrrrrrrrrRRR.."
    "..RrrrrrrrRRRR.."
    "...RRRRRRRRRR...",

    "....orrrrrrR...."
    "...orrrrrrrrR..."
    "...srrRrrRrRs..."
    "....rrRrrRrR...."
    "....RRRRRRRR....",

    "....orrrrrrR...."
    "...orrrrrrrrs..."
    "...rrrRrrRrR...."
    "...srrRrrRrR...."
    "....RRRRRRRR....",
    LEGS,
    STRIDE,
};

static const view SIDE = {
    "...or..........."
    "...roooorr......"
    "....orrrrrrR...."
    "...orrrrrrrrR..."
    "...orrrrRRRRrR.."
    "..orrrrRBBbBBR.."
    "..rrrrRBBBsBB..."
    "..rrrrRBsssks..."
    "..RrrrRSsssks..."
    "..RRrrrRspsss..."
    "...RRRrrRSSS....",

    ".....Rrrrry....."
    "....orrrRtt....."
    "...orrrsRtt....."
    "...rrRRsBBy....."
    "...RRRtttTT.....",

    ".....Rrrrry....."
    "...oorrrRtts...."
    "..orrrrRttts...."
    "..RrRRRBBBy....."
    "....RttttTT.....",

    ".......BB......."
    ".......hhh......",

    ".....BB..BB....."
    "....hB....Bh...."
    "....h.....hh....",
};

/* She rises by a pixel as she strides. `side` says which foot leads, or is zero at rest. */
static qn_image hero(const view *seen, int32_t side, bool mirrored) {
    const int32_t lift = side != 0;
    qn_image image = paint_new(WIDE, HIGH);
    paint_rows(&image, 0, LEGS_TOP - lift, WIDE, lift ? seen->striding_legs : seen->legs, INKS);
    const bool swings_arm = seen == &SIDE ? side > 0 : lift;
    paint_rows(&image, 0, BODY_TOP - lift, WIDE, swings_arm ? seen->striding_body : seen->body,
               INKS);
    if (side < 0 && seen != &SIDE) {
        paint_flip_x(&image);
    }
    paint_rows(&image, 0, HEAD_TOP - lift, WIDE, seen->head, INKS);
    paint_outline(&image, qn_rgb(OUTLINE), false);
    if (mirrored) {
        paint_flip_x(&image);
    }
    return image;
}

static const char *const WAYS[] = {"right", "down", "left", "up"};

static qn_image sitting(const view *seen, bool mirrored) {
    const int32_t drop = 3;
    qn_image image = paint_new(WIDE, HIGH);
    paint_rows(&image, 0, BODY_TOP + drop - 1, WIDE, seen->body, INKS);
    paint_rows(&image, 0, HEAD_TOP + drop + 1, WIDE, seen->head, INKS);
    paint_recolor(&image, ink('k'), ink('S')); /* Her eyes are shut. */
    paint_outline(&image, qn_rgb(OUTLINE), false);
    if (mirrored) {
        paint_flip_x(&image);
    }
    return image;
}

typedef struct {
    const char *prefix, *inks;
} hood;

static const hood HOODS[] = {{"", "orR"}, {"blue_", "uUn"}, {"violet_", "ivV"}, {"gold_", "lyY"}};

static qn_image in_hood(const hood *worn, qn_image image) {
    for (int32_t i = 0; worn->inks[i] != '\0'; i++) {
        paint_recolor(&image, ink(HOODS[0].inks[i]), ink(worn->inks[i]));
    }
    return image;
}

static void make_hero(const char *folder, qn_image *markers) {
    static const view *const VIEWS[] = {&SIDE, &FRONT, &SIDE, &BACK};
    static const int32_t STEPS[] = {1, 0, -1, 0};
    ase_file file = {WIDE, HIGH, foot_shadow(WIDE, HIGH, 12)};
    for (int32_t row = 0; row < QN_COUNT(HOODS) * QN_COUNT(WAYS); row++) {
        const hood *worn = &HOODS[row / QN_COUNT(WAYS)];
        const int32_t way = row % QN_COUNT(WAYS);
        ase_add_tag(&file, "%sstand_%s", worn->prefix, WAYS[way]);
        ase_add_frame(&file, 500, in_hood(worn, hero(VIEWS[way], 0, way == 2)));
        if (VIEWS[way] == &FRONT && worn == HOODS) {
            put_marker(markers, MARKER_HERO, &file, 0, 3);
        }
        ase_add_tag(&file, "%swalk_%s", worn->prefix, WAYS[way]);
        for (int32_t i = 0; i < QN_COUNT(STEPS); i++) {
            ase_add_frame(&file, 110, in_hood(worn, hero(VIEWS[way], STEPS[i], way == 2)));
        }
        ase_add_tag(&file, "%ssit_%s", worn->prefix, WAYS[way]);
        ase_add_frame(&file, 500, in_hood(worn, sitting(VIEWS[way], way == 2)));
    }
    ase_write(&file, folder, "hero.aseprite");
}

/* ---- The sword, swung to the right from the middle of the picture's left side ---- */

enum { SWEEP = 28 };

static qn_vec2 along_blade(float angle, float distance) {
    return qn_v2_add(qn_v2(3, SWEEP / 2.0F), qn_v2_scale(qn_v2_from_angle(angle), distance));
}

static qn_image sweep(float angle, float trail) {
    qn_image image = paint_new(SWEEP, SWEEP);
    for (int32_t y = 0; y < SWEEP; y++) {
        for (int32_t x = 0; x < SWEEP; x++) {
            const qn_vec2 at =
                qn_v2_sub(qn_v2((float)x + 0.5F, (float)y + 0.5F), along_blade(0, 0));
            const float behind = (angle - qn_atan2(at.y, at.x)) / trail;
            const float inside = 21 - 3 * fabsf(at.y) / 5 - qn_v2_length(at);
            if (behind > 0 && behind < 1 && inside > 0 && inside < 8 * (1 - behind)) {
                paint_set(&image, x, y, ink(inside < 4 * (1 - behind) ? 'w' : 'c'));
            }
        }
    }
    const float tip = 20 - 6 * fabsf(qn_sin(angle));
    const qn_vec2 across = qn_v2_from_angle(angle + QN_PI / 2);
    const qn_vec2 edge = qn_v2_scale(across, 0.5F);
    const qn_vec2 guard = along_blade(angle, tip - 11);
    qn_image sword = paint_new(SWEEP, SWEEP);
    paint_stroke(&sword, guard, along_blade(angle, tip - 2), 2.8F, ink('g'));
    paint_stroke(&sword, qn_v2_sub(guard, edge), qn_v2_sub(along_blade(angle, tip), edge), 1.1F,
                 ink('w'));
    paint_stroke(&sword, qn_v2_add(guard, qn_v2_scale(across, 2)),
                 qn_v2_sub(guard, qn_v2_scale(across, 2)), 1.8F, ink('y'));
    paint_outline(&sword, qn_rgb(OUTLINE), false);
    paint_stamp(&image, 0, 0, sword);
    return image;
}

static void make_sword(const char *folder) {
    static const struct {
        float angle, trail;
        int32_t milliseconds;
    } POSES[] = {
        {-QN_PI / 4, 0.5F, 34}, {0, 1.3F, 50}, {QN_PI / 4, 1.9F, 66}, {QN_PI / 4, 0.5F, 100}};
    ase_file file = {SWEEP, SWEEP};
    for (int32_t way = 0; way < QN_COUNT(WAYS); way++) {
        ase_add_tag(&file, "swing_%s", WAYS[way]);
        for (int32_t i = 0; i < QN_COUNT(POSES); i++) {
            qn_image image = sweep(POSES[i].angle, POSES[i].trail);
            for (int32_t turn = 0; turn < way; turn++) {
                paint_turn(&image);
            }
            ase_add_frame(&file, POSES[i].milliseconds, image);
        }
    }
    ase_write(&file, folder, "sword.aseprite");
}

/* ---- People ---- */

static const char GRAN[] = "......eeeg......"
                           "......eegg......"
                           ".....eweeeg....."
                           "....eweeeeeg...."
                           "...eeegssgeeg..."
                           "...egssssssgg..."
                           "...gskksskksg..."
                           "....pssSSssp...."
                           "....SssRRssS...."
                           "...ivVSSSSVvV..."
                           "..ivvvvyyvvvVV.."
                           "..ivvVvvvvVvVVb."
                           "..sVVttvVttVVsb."
                           "...UUttttTTUn.B."
                           "...UUtttTTTUn.B."
                           "...UUUUUUUnnn.B."
                           ".....hh..hh...B.";

static const char FISHER[] = "......lyyY......"
                             ".....lyyyyY....."
                             ".....rrrrRR....."
                             "..llyyyyyyyyYY.."
                             ".lyyyyyyyyyYYYY."
                             "...YSSSSSSSSY..."
                             "...esksssskse..."
                             "...eskspSskse..."
                             "...eeeeSSeeeg..."
                             "...eweeeeeeeg..."
                             "..uueeweeeggUU.."
                             "..ttuueeeguuTT.."
                             "..uuUuueguUnUU.."
                             "..ssUUUUUUUnSS.."
                             "....UUUyYUUn...."
                             "....UUUnnUUn...."
                             "....jFF..FFj...."
                             "....jjj..jjj....";

static const char GIRL[] = ".....lyyyyY....."
                           "..P.lyyyyyyY.P.."
                           ".lPPyyyyyyyyPPY."
                           ".yyYyysyysyYyyY."
                           ".yY.ysssssSY.yY."
                           ".Y..skssssks..Y."
                           "....skssssks...."
                           "....pssRRssp...."
                           ".....SSSSSS....."
                           "....uuwwwwuU...."
                           "...suuuuuuuUs..."
                           "....uuuuuuUU...."
                           "...uuuUuuUuUU..."
                           "...wwwwwwweee..."
                           ".....RR..RR.....";

/* The second frame breathes out: all above the waist sinks by a pixel. */
static void add_person(ase_file *file, const char *name, const char *rows) {
    enum { WAIST = 17 };
    qn_image out = outlined(WIDE, HIGH, WIDE, rows);
    for (int32_t y = WAIST; y >= 0; y--) {
        for (int32_t x = 0; x < WIDE; x++) {
            paint_set(&out, x, y, paint_get(&out, x, y - 1));
        }
    }
    ase_add_tag(file, "%s", name);
    ase_add_frame(file, 700, outlined(WIDE, HIGH, WIDE, rows));
    ase_add_frame(file, 500, out);
}

void make_figures(const char *folder, qn_image *markers) {
    make_hero(folder, markers);
    make_sword(folder);
    ase_file file = {WIDE, HIGH, foot_shadow(WIDE, HIGH, 13)};
    add_person(&file, "gran", GRAN);
    put_marker(markers, MARKER_GRAN, &file, 0, 4);
    add_person(&file, "fisher", FISHER);
    put_marker(markers, MARKER_FISHER, &file, 0, 3);
    add_person(&file, "girl", GIRL);
    put_marker(markers, MARKER_GIRL, &file, 0, 6);
    ase_write(&file, folder, "people.aseprite");
}
