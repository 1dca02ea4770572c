/* The logo: the fox's face for the first O, and a foxglove in flower at each end. */
#include "art.h"

enum { MOST_WIDTH = 400, HEIGHT = 62, LETTERS_TOP = 17, FACE_WIDTH = 22, STALK_WIDTH = 26 };

/* The left half. It is mirrored, and drawn at twice this size. */
static const char HALF_FACE[] = ".d........."
                                ".dd........"
                                ".ddd......."
                                ".oPdo......"
                                ".oPPoo....."
                                ".oPPoolllll"
                                ".ooPollllll"
                                ".oooollllll"
                                ".ooooooolll"
                                "roooooooool"
                                "rooookwoooo"
                                "wwoookkoooo"
                                ".wwwokkoooo"
                                "wwwwwwwwooo"
                                ".swPPwwwwok"
                                "..swwwwwwkk"
                                "...sswwwwww"
                                ".....sswwww"
                                ".......ssss";

static const char BELL[] = "..Pp."
                           ".PPpp"
                           "PPppq"
                           "Pppqq"
                           "wqwq.";

static void outline_twice(qn_image *image) {
    paint_outline(image, ink('k'), true);
    paint_outline(image, ink('k'), false);
}

static qn_image face(void) {
    qn_image half = paint_sprite(FACE_WIDTH / 2, HALF_FACE, INKS);
    qn_image whole = paint_new(FACE_WIDTH + 2, half.height + 2);
    paint_blit(&whole, 1, 1, &half);
    paint_flip_x(&half);
    paint_stamp(&whole, 1 + FACE_WIDTH / 2, 1, half);
    paint_enlarge(&whole, 2);
    outline_twice(&whole);
    return whole;
}

/* The stem's x at a height. It leans outward toward its tip. */
static float stem_at(int32_t y) {
    float up = 1 - (float)y / HEIGHT;
    return 11 + 6 * up * up;
}

static qn_image foxglove(void) {
    qn_image stalk = paint_new(STALK_WIDTH, HEIGHT);
    paint_stroke(&stalk, qn_v2(11, 57), qn_v2(21, 48), 5, ink('h'));
    paint_stroke(&stalk, qn_v2(13, 55), qn_v2(21, 47), 2, ink('g'));
    paint_stroke(&stalk, qn_v2(11, 58), qn_v2(4, 51), 4, ink('h'));
    paint_stroke(&stalk, qn_v2(9, 55), qn_v2(4, 50), 2, ink('g'));
    for (int32_t y = 3; y < HEIGHT - 2; y++) {
        paint_rect(&stalk, (int32_t)stem_at(y), y, 2, 1, ink(y < 10 ? 'G' : 'g'));
    }
    for (int32_t y = 40; y >= 10; y -= 3) {
        bool left = y % 2 == 0;
        int32_t spread = y > 22 ? 1 : 0;
        qn_image bell = paint_sprite(5, BELL, INKS);
        if (!left) {
            paint_flip_x(&bell);
        }
        paint_stamp(&stalk, (int32_t)stem_at(y) + (left ? -4 - spread : 1 + spread), y, bell);
    }
    paint_rect(&stalk, (int32_t)stem_at(7) - 2, 7, 2, 2, ink('P'));
    paint_rect(&stalk, (int32_t)stem_at(5) + 2, 5, 2, 2, ink('P'));
    paint_outline(&stalk, ink('k'), true);
    return stalk;
}

/* Stamps `part` at `*pen`, and moves the pen on to overlap its outline. */
static void append(qn_image *logo, int32_t *pen, int32_t top, qn_image part) {
    int32_t width = part.width;
    paint_stamp(logo, *pen, top, part);
    *pen += width - 3;
}

void make_logo(const char *folder) {
    const paint_letter_style style = {
        .height = 30,
        .weight = 0.23F,
        .bounce = 2,
        .depth = 3,
        .fill = {5, {0xc23a6b, 0xf56a8f, 0xf56a8f, 0xffb3c7, 0xffb3c7}},
        .side = 0x60409e,
        .outline = OUTLINE_RGB,
    };
    qn_image line = paint_new(MOST_WIDTH, HEIGHT);
    qn_image first_stalk = foxglove();
    int32_t pen = 0;
    paint_flip_x(&first_stalk);
    append(&line, &pen, 0, first_stalk);
    append(&line, &pen, LETTERS_TOP, paint_lettering("F", &style));
    pen -= 2;
    append(&line, &pen, LETTERS_TOP - 5, face());
    append(&line, &pen, LETTERS_TOP, paint_lettering("XGLOVE", &style));
    qn_image logo = paint_crop(&line, 0, 0, pen + STALK_WIDTH, HEIGHT);
    paint_stamp(&logo, pen, 0, foxglove());
    qn_image_free(&line);
    paint_save(&logo, folder, "logo.png");
}
