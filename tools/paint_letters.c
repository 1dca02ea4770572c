/* Lettering: capitals drawn as thick strokes, so that they can be any size. */
#include "paint.h"

#include <string.h>

/* A glyph is a list of points, each an x digit and a y digit (0 at the top, GLYPH_HEIGHT at the
 * foot). The pen goes from each point to the next, and a space lifts it. */
enum { GLYPH_HEIGHT = 8, SPACE_WIDTH = 1, MARGIN = 2, LETTER_GAP = 2 };

static const char *const LETTERS[] = {
    "080220305258 0555",
    "00304142330300 033354574808 0008",
    "5140100107184857",
    "00305256380800",
    "50000858 0434",
    "500008 0434",
    "51401001071848575535",
    "0008 5058 0454",
    "0008",
    "4047381807",
    "0008 501404 2458",
    "000848",
    "0800346068",
    "08005850",
    "104051574818070110",
    "08004051544505",
    "104051574818070110 3668",
    "08004051534404 2458",
    "514010010314445557481807",
    "0060 3038",
    "000718485750",
    "003860",
    "0028446880",
    "0058 5008",
    "003460 3438",
    "00500858",
};
static const char *const DIGITS[] = {
    "104051574818070110",          "022028",     "0110405153070858",
    "0110405153445557481807 2444", "4840050656", "500003435457481807",
    "40100107184857554404",        "005028",     "14030110405153441405071848575544",
    "18485751401001031454",
};

static const char *glyph_of(char letter) {
    if (letter >= 'A' && letter <= 'Z') {
        return LETTERS[letter - 'A'];
    }
    return letter >= '0' && letter <= '9' ? DIGITS[letter - '0'] : "";
}

/* Draws a glyph whose point 0, 0 lies at `origin`, and returns its width in glyph units. */
static float draw_glyph(qn_image *image, const char *glyph, qn_vec2 origin, float unit, float pen) {
    float width = glyph[0] == '\0' ? SPACE_WIDTH : 0;
    bool pen_down = false;
    qn_vec2 from = origin;
    while (*glyph != '\0') {
        if (*glyph == ' ') {
            pen_down = false;
            glyph++;
        }
        qn_vec2 point = qn_v2((float)(glyph[0] - '0'), (float)(glyph[1] - '0'));
        qn_vec2 to = qn_v2_add(origin, qn_v2(roundf(point.x * unit), roundf(point.y * unit)));
        paint_stroke(image, pen_down ? from : to, to, pen, qn_rgb(0xffffff));
        width = qn_maxf(width, point.x);
        from = to;
        pen_down = true;
        glyph += 2;
    }
    return width;
}

/* Colours the shape `mask` into `image`: its thickness, its face, and a lit top edge. */
static void dress(qn_image *image, const qn_image *mask, int32_t top,
                  const paint_letter_style *style) {
    for (int32_t y = 0; y < mask->height; y++) {
        for (int32_t x = 0; x < mask->width; x++) {
            if (paint_get(mask, x, y).a == 0) {
                continue;
            }
            float level = 1 - (float)(y - top) / (float)style->height;
            qn_color face = paint_ramp_at(&style->fill, level);
            bool lit = paint_get(mask, x, y - 1).a == 0;
            paint_rect(image, x, y + 1, 1, style->depth, qn_rgb(style->side));
            paint_set(image, x, y, lit ? paint_shade(face, 0.7F) : face);
        }
    }
}

qn_image paint_lettering(const char *text, const paint_letter_style *style) {
    float pen = roundf((float)style->height * (style->weight > 0 ? style->weight : 0.24F));
    float unit = ((float)style->height - pen) / GLYPH_HEIGHT;
    int32_t top = MARGIN + (int32_t)ceilf(style->bounce);
    int32_t height = style->height + style->depth + 2 * top;
    int32_t widest = (int32_t)strlen(text) * (style->height + LETTER_GAP + 1) + 2 * MARGIN;
    qn_image line = paint_new(widest, height);
    float left = MARGIN;
    for (int32_t i = 0; text[i] != '\0'; i++) {
        int32_t letter_top = top + (int32_t)roundf(style->bounce * qn_sin((float)i * 1.9F));
        qn_image mask = paint_new(widest, height);
        qn_vec2 origin = qn_v2(left + pen / 2, (float)letter_top + pen / 2);
        left += roundf(draw_glyph(&mask, glyph_of(text[i]), origin, unit, pen) * unit);
        left += pen + LETTER_GAP;
        dress(&line, &mask, letter_top, style);
        qn_image_free(&mask);
    }
    paint_outline(&line, qn_rgb(style->outline), true);
    paint_outline(&line, qn_rgb(style->outline), false);
    qn_image fitted = paint_crop(&line, 0, 0, (int32_t)left - LETTER_GAP + MARGIN, height);
    qn_image_free(&line);
    return fitted;
}
