/* Two drawings of gears, side by side, from the outlines that the engine cuts. */
#include "art.h"

#include <quoin/gear.h>

enum {
    SHEET_WIDTH = 768,
    SHEET_HEIGHT = 1024,
    BORDER = 36,
    MODULE = 18
}; /* Pixels, before shrinking. */

static const uint32_t PAPER = 0x2A5590;
static const uint32_t GRID = 0x35629E;
static const uint32_t INK = 0xDCEBFF;

static void ink_line(qn_image *sheet, qn_vec2 from, qn_vec2 to, float width) {
    paint_stroke(sheet, from, to, width, qn_rgb(INK));
}

static void ink_gear(qn_image *sheet, const qn_gear *gear, qn_vec2 centre) {
    qn_outline outline = {0};
    qn_gear_outline(gear, &outline, NULL);
    for (int32_t index = 0; index < outline.ends.count; index++) {
        const qn_loop loop = qn_outline_loop(&outline, index);
        for (int32_t i = 0; i < loop.count; i++) {
            const qn_vec2 from = loop.points[i];
            const qn_vec2 to = loop.points[(i + 1) % loop.count];
            ink_line(sheet, qn_v2(centre.x + from.x, centre.y - from.y),
                     qn_v2(centre.x + to.x, centre.y - to.y), 4);
        }
    }
    qn_outline_free(&outline);
}

/* With its dashed pitch circle and a cross on its centre. */
static void ink_wheel(qn_image *sheet, const qn_gear *gear, qn_vec2 centre) {
    const float radius = (float)gear->module * (float)gear->teeth / 2;
    const int32_t dashes = 2 * gear->teeth;
    ink_gear(sheet, gear, centre);
    for (int32_t i = 0; i < dashes; i++) {
        const qn_vec2 from = qn_v2_from_angle(QN_TAU * (float)i / (float)dashes);
        const qn_vec2 to = qn_v2_from_angle(QN_TAU * ((float)i + 0.5F) / (float)dashes);
        ink_line(sheet, qn_v2_add(centre, qn_v2_scale(from, radius)),
                 qn_v2_add(centre, qn_v2_scale(to, radius)), 2);
    }
    const float arm = radius + 2 * (float)gear->module;
    ink_line(sheet, qn_v2(centre.x - arm, centre.y), qn_v2(centre.x + arm, centre.y), 1.5F);
    ink_line(sheet, qn_v2(centre.x, centre.y - arm), qn_v2(centre.x, centre.y + arm), 1.5F);
}

static qn_image new_sheet(const char *title) {
    enum { SQUARE = 32, TITLE_HEIGHT = 84 };
    const int32_t foot = SHEET_HEIGHT - BORDER - TITLE_HEIGHT;
    qn_image sheet = paint_new(SHEET_WIDTH, SHEET_HEIGHT);
    paint_rect(&sheet, 0, 0, SHEET_WIDTH, SHEET_HEIGHT, qn_rgb(PAPER));
    for (int32_t at = SQUARE; at < SHEET_HEIGHT; at += SQUARE) {
        paint_rect(&sheet, at, 0, 2, SHEET_HEIGHT, qn_rgb(GRID));
        paint_rect(&sheet, 0, at, SHEET_WIDTH, 2, qn_rgb(GRID));
    }
    for (int32_t inset = BORDER; inset < BORDER + 4; inset++) {
        paint_frame(&sheet, inset, inset, SHEET_WIDTH - 2 * inset, SHEET_HEIGHT - 2 * inset,
                    qn_rgb(INK));
    }
    paint_rect(&sheet, BORDER, foot, SHEET_WIDTH - 2 * BORDER, 4, qn_rgb(INK));
    const paint_letter_style style = {
        .height = 36, .weight = 0.12F, .fill = {1, {INK}}, .outline = PAPER};
    paint_stamp(&sheet, 2 * BORDER, foot + 22, paint_lettering(title, &style));
    return sheet;
}

static qn_gear drawn_gear(int32_t teeth, int32_t spokes) {
    qn_gear gear = qn_gear_default();
    gear.teeth = teeth;
    gear.spokes = spokes;
    gear.module = MODULE;
    gear.bore = 60;
    gear.bore_shape = QN_BORE_KEYED;
    gear.tolerance = 0.01;
    return gear;
}

/* Each gear has a tooth at its top, so the upper of a pair has an odd number, and a gap below. */
void make_blueprint(const char *folder) {
    const float middle = SHEET_WIDTH / 2.0F;
    const qn_gear wheel = drawn_gear(28, 5);
    const qn_gear pinion = drawn_gear(13, 0);
    qn_image pair = new_sheet("SPUR PAIR 28 TO 13");
    ink_wheel(&pair, &pinion, qn_v2(middle, 220));
    ink_wheel(&pair, &wheel, qn_v2(middle, 220 + MODULE * (28 + 13) / 2.0F));

    const qn_gear driver = drawn_gear(29, 6);
    qn_gear rack = drawn_gear(11, 0);
    rack.kind = QN_GEAR_RACK;
    qn_image drive = new_sheet("RACK AND PINION");
    ink_wheel(&drive, &driver, qn_v2(middle, 420));
    ink_gear(&drive, &rack, qn_v2(middle, 420 + MODULE * 29 / 2.0F));

    qn_image both = paint_new(2 * SHEET_WIDTH, SHEET_HEIGHT);
    paint_stamp(&both, 0, 0, pair);
    paint_stamp(&both, SHEET_WIDTH, 0, drive);
    both = shrink(both, 2);
    paint_save(&both, folder, "blueprint.png");
}
