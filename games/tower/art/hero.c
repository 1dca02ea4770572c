/* The hero, a small wanderer in a scarlet hood, put together from parts for each pose. */
#include "art.h"

/* clang-format off */
static const char HEAD[] =
    "..XX.........."
    ".Xxxxxx......."
    "yX.xzzxxxx...."
    "y.xzxxxxxxx..."
    "..xxxxxxxxxxx."
    ".XxxXXXXXXXxx."
    ".XxXwwwwwwwwx."
    ".XxXwwwkwwkwx."
    ".XxXwwwkwwkwx."
    ".Xxxwwpwwwwpx."
    "..Xxxswwwwsx..";

static const char HOOD[] =
    "......yy......"
    ".....xXXx....."
    "....xzxXxx...."
    "...xzxxXxxx..."
    "..xzxxxXxxxx.."
    ".XxxxxxxxxxxX."
    ".XxxxxxxxxxxX."
    ".XxxxxxxxxxxX."
    ".XxxxxxxxxxxX."
    ".XXxxxxxxxxXX."
    "..XXXXXXXXXX..";

static const char COAT[] =
    ".ayYYYYyy."
    "..ayyyyya."
    "..Xxxyxx.."
    ".XXxxxxxx."
    ".XXXxxxXX.";

static const char SCARF_DOWN[] =
    "...yy"
    "..yya"
    "..ya."
    "..y.."
    ".....";

static const char SCARF_OUT[] =
    "yy..."
    ".yyyy"
    "..aay"
    "....."
    ".....";

static const char SCARF_UP[] =
    "y...."
    "yy..."
    ".yy.."
    "..yyy"
    "...ay";
/* clang-format on */

enum { HEAD_WIDTH = 14, COAT_WIDTH = 10, SCARF_WIDTH = 5 };

typedef struct {
    const char *head, *scarf;
    int32_t sink;     /* Pixels by which the body is lowered. */
    qn_cell feet[2];  /* From between them, on the ground. */
    qn_cell hands[2]; /* From the middle of the coat. */
    bool eyes_shut;
} pose;

static const pose POSE_PARTS[POSES] = {
    [POSE_STAND] = {HEAD, SCARF_DOWN, 0, {{-3, 0}, {1, 0}}, {{-3, 0}, {3, 0}}},
    [POSE_BLINK] = {HEAD, SCARF_DOWN, 0, {{-3, 0}, {1, 0}}, {{-3, 0}, {3, 0}}, true},
    [POSE_WALK] = {HEAD, SCARF_OUT, 1, {{-5, 0}, {3, 0}}, {{-5, -1}, {4, -1}}},
    [POSE_WALK + 1] = {HEAD, SCARF_DOWN, 0, {{-3, -1}, {0, 0}}, {{-2, 0}, {3, 0}}},
    [POSE_WALK + 2] = {HEAD, SCARF_OUT, 1, {{-4, 0}, {2, 0}}, {{1, 0}, {3, -1}}},
    [POSE_WALK + 3] = {HEAD, SCARF_OUT, 0, {{-2, 0}, {1, -1}}, {{-2, 0}, {3, 0}}},
    [POSE_JUMP] = {HEAD, SCARF_DOWN, -1, {{-4, 0}, {2, -2}}, {{-5, 0}, {5, -3}}},
    [POSE_FALL] = {HEAD, SCARF_UP, 0, {{-4, -1}, {2, 0}}, {{-6, -2}, {5, -2}}},
    [POSE_CROUCH] = {HEAD, SCARF_DOWN, 3, {{-4, 0}, {2, 0}}, {{-4, -1}, {4, -1}}},
    [POSE_CLIMB] = {HOOD, SCARF_DOWN, 0, {{-3, -2}, {1, 0}}, {{-6, -2}, {5, -6}}},
    [POSE_CLIMB + 1] = {HOOD, SCARF_DOWN, 0, {{-3, 0}, {1, -2}}, {{-7, -6}, {4, -2}}},
    [POSE_CHEER] = {HEAD, SCARF_UP, -1, {{-4, 0}, {2, 0}}, {{-8, -6}, {7, -6}}, true},
};

static qn_image posed(const pose *p) {
    const int32_t middle = HERO_TEXELS / 2;
    const int32_t ground = HERO_TEXELS - 1;
    const int32_t neck = ground - 7 + p->sink;
    qn_image frame = paint_new(HERO_TEXELS, HERO_TEXELS);
    for (int32_t i = 0; i < 2; i++) {
        paint_rect(&frame, middle + p->feet[i].x, ground - 3 + p->feet[i].y, 2, 3, ink('e'));
    }
    paint_rows(&frame, middle - 8, neck - (p->scarf == SCARF_UP ? 3 : 0), SCARF_WIDTH, p->scarf,
               INKS);
    paint_rows(&frame, middle - 5, neck, COAT_WIDTH, COAT, INKS);
    paint_rows(&frame, middle - 7, neck - 11, HEAD_WIDTH, p->head, INKS);
    if (p->eyes_shut) {
        paint_rows(&frame, middle - 1, neck - 4, 6,
                   "wwwwww"
                   "kkwwkk",
                   INKS);
    }
    for (int32_t i = 0; i < 2; i++) {
        paint_rect(&frame, middle + p->hands[i].x, neck + 2 + p->hands[i].y, 2, 2, ink('w'));
    }
    paint_outline(&frame, ink('k'), false);
    return frame;
}

/* A pale rim outside the dark line keeps the hero clear of leaves, roofs and the night. */
static qn_image rimmed(const pose *p) {
    qn_image frame = posed(p);
    paint_outline(&frame, ink('w'), false);
    return frame;
}

/* Dark with a pale edge, so that it shows against any wall. */
static qn_image silhouette(const pose *p) {
    qn_image frame = posed(p);
    for (int32_t y = 0; y < HERO_TEXELS; y++) {
        for (int32_t x = 0; x < HERO_TEXELS; x++) {
            if (paint_get(&frame, x, y).a > 0) {
                paint_set(&frame, x, y, qn_color_fade(ink('k'), 0.8F));
            }
        }
    }
    paint_outline(&frame, qn_color_fade(ink('w'), 0.75F), false);
    return frame;
}

void make_hero(const char *folder) {
    qn_image sheet = paint_new(POSES * HERO_TEXELS, 2 * HERO_TEXELS);
    for (int32_t i = 0; i < POSES; i++) {
        paint_sheet_put(&sheet, i, rimmed(&POSE_PARTS[i]));
        paint_sheet_put(&sheet, POSES + i, silhouette(&POSE_PARTS[i]));
    }
    paint_save(&sheet, folder, "hero.png");
}
