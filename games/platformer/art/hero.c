/* The fox. Each frame is a tail, a body and a head, outlined together. */
#include "art.h"

enum { HEAD_WIDTH = 12, BODY_WIDTH = 12, TAIL_WIDTH = 5, BODY_TOP = 11 };

static const char HEAD[] = ".d......d..."
                           ".dd....dd..."
                           ".oPo...oPo.."
                           ".oPollloPo.."
                           "roolllllloo."
                           "rooooooooool"
                           "roookoookoo."
                           "wwookowwkwwk"
                           ".wwPwwwwwww."
                           "..swwwwwws..";
static const char HEAD_HURT[] = "............"
                                "dd........dd"
                                ".dPo....oPd."
                                ".oPollllooo."
                                ".oolllllloo."
                                ".okoooooko.."
                                ".ookoookooo."
                                "wwkwwkwwkwww"
                                ".wwwwqwwwww."
                                "..swwqwwws..";
static const char HEAD_HAPPY[] = ".d........d."
                                 ".dd......dd."
                                 ".oPo....oPo."
                                 ".oPolllloPo."
                                 ".oolllllloo."
                                 ".ookooookoo."
                                 "ookokookokoo"
                                 "wwwwwkkwwwww"
                                 ".wPwwqqwwPw."
                                 "..swwppwws..";
static const char HEAD_BACK[] = ".d........d."
                                ".dd......dd."
                                ".odo....odo."
                                ".ooolllloo.."
                                ".oolllllloo."
                                ".oooolloooo."
                                "oooooooooooo"
                                "wroooooooorw"
                                ".wrroooorrw."
                                "..rrrrrrrr..";

static const char STAND[] = "...bcccccb.."
                            "...cbbbbb..."
                            "...cowwwo..."
                            "...dowwwod.."
                            "....owwwo..."
                            "....roooo..."
                            "....r..ro..."
                            "....dd.ddd..";
static const char STRIDE[] = ".ccbcccccb.."
                             "c..bbbbbb..."
                             "...oowwwood."
                             "..d.owwwo..."
                             "....owwwo..."
                             "..rrrooooo.d"
                             ".dr.....oodd"
                             ".d..........";
static const char PASS[] = "..cbcccccb.."
                           ".cc.bbbbb..."
                           "....oowwo..."
                           "....odwwo..."
                           "....oowwo..."
                           "....roooo..."
                           "...drroo...."
                           "......ddd...";
static const char REACH[] = "cc.bcccccb.."
                            "..cbbbbbb..."
                            "....ooowo..."
                            "....owodd..."
                            "....owwwo..."
                            "...oooorr..."
                            "..oo....rd.."
                            "..dd....dd..";
static const char LEAP[] = "...bcccccb.d"
                           "..cbbbbbboo."
                           ".ccoowwwo..."
                           ".cd.owwwo..."
                           "....owwwoo.."
                           "....rooooo.."
                           "...rr...dd.."
                           "...dd.......";
static const char DROP[] = "dc.bcccccb.d"
                           ".oobbbbbboo."
                           "....owwwo..."
                           "....owwwo..."
                           "....owwwo..."
                           "...rroooooo."
                           "...r.....od."
                           "..dd......d.";
static const char SQUAT[] = "............"
                            "............"
                            "............"
                            "............"
                            "............"
                            "..cbcccccb.."
                            "..roowwwoo.."
                            "..ddd...ddd.";
static const char CLIMB[] = "do.ccccccb.."
                            ".oobbccbb..."
                            "...oocoooo.."
                            "...ooloorod."
                            "...ollloo..."
                            "...olwlrro.."
                            "...owww.dd.."
                            "...ddw......";

static const char TAIL_UP[] = "ww..."
                              "wwl.."
                              "slo.."
                              "looo."
                              "rooo."
                              ".rroo";
static const char TAIL_OUT[] = "....."
                               "....."
                               "wwl.."
                               "wsloo"
                               ".rooo"
                               "..rr.";

typedef struct {
    const char *head, *body, *tail;
    int32_t nod; /* Pixels by which the head sinks. */
    bool blinks, mirrored;
} pose;

static const pose POSES[HERO_FRAMES] = {
    [HERO_IDLE] = {HEAD, STAND, TAIL_UP},
    [HERO_IDLE + 1] = {HEAD, STAND, TAIL_OUT, .nod = 1},
    [HERO_BLINK] = {HEAD, STAND, TAIL_UP, .blinks = true},
    [HERO_WALK] = {HEAD, STRIDE, TAIL_OUT},
    [HERO_WALK + 1] = {HEAD, PASS, TAIL_UP, .nod = 1},
    [HERO_WALK + 2] = {HEAD, REACH, TAIL_OUT},
    [HERO_WALK + 3] = {HEAD, PASS, TAIL_UP, .nod = 1},
    [HERO_JUMP] = {HEAD, LEAP, TAIL_OUT},
    [HERO_FALL] = {HEAD, DROP, TAIL_UP},
    [HERO_FALL + 1] = {HEAD, DROP, TAIL_OUT},
    [HERO_CROUCH] = {HEAD, SQUAT, TAIL_UP, .nod = 5},
    [HERO_CROUCH + 1] = {HEAD, SQUAT, TAIL_OUT, .nod = 6},
    [HERO_CLIMB] = {HEAD_BACK, CLIMB},
    [HERO_CLIMB + 1] = {HEAD_BACK, CLIMB, .mirrored = true},
    [HERO_HURT] = {HEAD_HURT, DROP, TAIL_OUT},
    [HERO_CHEER] = {HEAD_HAPPY, LEAP, TAIL_UP},
};

static qn_image draw_pose(const pose *p) {
    qn_image frame = paint_new(HERO_WIDTH, HERO_HEIGHT);
    int32_t head_left = p->head == HEAD ? 3 : 2;
    if (p->tail != NULL) {
        paint_rows(&frame, 1, BODY_TOP + 1, TAIL_WIDTH, p->tail, INKS);
    }
    paint_rows(&frame, 2, BODY_TOP, BODY_WIDTH, p->body, INKS);
    paint_rows(&frame, head_left, 1 + p->nod, HEAD_WIDTH, p->head, INKS);
    if (p->blinks) {
        paint_rect(&frame, head_left + 4, 7, 5, 1, ink('o'));
    }
    paint_outline(&frame, ink('k'), false);
    if (p->mirrored) {
        paint_flip_x(&frame);
    }
    return frame;
}

void dress_fox(qn_image *image, int32_t row) {
    /* Three shades of fur, then two of the scarf. */
    static const char *const COATS[HERO_COATS + HERO_RAINBOW_ROWS] = {
        "lorcb", "wEepq", "VvuYy", "YyaGh", "Ppqcb", "Yyacb", "Gghcb", "Ccbcb", "Vvucb"};
    swap_inks(image, COATS[0], COATS[row]);
}

static void make_bubble(const char *folder) {
    const qn_vec2 middle = {BUBBLE_SIZE / 2.0F, BUBBLE_SIZE / 2.0F};
    qn_image sheet = paint_new(SPIN_FRAMES * BUBBLE_SIZE, BUBBLE_SIZE);
    for (int32_t i = 0; i < SPIN_FRAMES; i++) {
        const float wobble = 0.6F * qn_sin(QN_TAU * (float)i / SPIN_FRAMES);
        qn_image frame = paint_new(BUBBLE_SIZE, BUBBLE_SIZE);
        paint_ellipse(&frame, middle, qn_v2(12 + wobble, 12 - wobble),
                      qn_color_fade(ink('C'), 0.3F));
        paint_outline(&frame, ink('w'), false);
        paint_rows(&frame, 6, 6, 4,
                   "..ww"
                   ".w.."
                   "w..."
                   "w...",
                   INKS);
        paint_rows(&frame, 19, 19, 3,
                   "..C"
                   "..C"
                   "CC.",
                   INKS);
        paint_sheet_put(&sheet, i, frame);
    }
    paint_save(&sheet, folder, "bubble.png");
}

void make_hero(const char *folder) {
    const int32_t rows = HERO_COATS + HERO_RAINBOW_ROWS;
    qn_image sheet = paint_new(HERO_FRAMES * HERO_WIDTH, rows * HERO_HEIGHT);
    for (int32_t i = 0; i < rows * HERO_FRAMES; i++) {
        qn_image frame = draw_pose(&POSES[i % HERO_FRAMES]);
        dress_fox(&frame, i / HERO_FRAMES);
        paint_sheet_put(&sheet, i, frame);
    }
    paint_save(&sheet, folder, "hero.png");
    make_bubble(folder);
}
