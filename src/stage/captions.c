#include <quoin/captions.h>

#include "geometry/tint.h"
#include "render/canvas/canvas.h"
#include "stage/bindings.h"
#include "stage/caps.h"

#include <quoin/language.h>
#include <quoin/shapes.h>
#include <quoin/timing.h>

#include <string.h>

enum { SLIDE_TICKS = 16, BLINK_TICKS = 24, LONGEST_WORD = 24, PANEL_RADIUS = 4 };

/* Lengths are in ems of the caption's text. */
static const float WIDEST_DIALOGUE = 40;
static const float PORTRAIT_SIDE = 4;
static const float RIBBON_TAIL = 5;
static const float LEAST_LINES = 2;

static const qn_field DIALOGUE[] = {QN_FIELD(qn_dialogue, speaker), QN_FIELD(qn_dialogue, text),
                                    QN_FIELD(qn_dialogue, page, .max = QN_MAX_STRING),
                                    QN_FIELD(qn_dialogue, ticks, .max = QN_MAX_STRING)};
const qn_struct qn_dialogue_struct = QN_STRUCT(qn_dialogue, DIALOGUE);

static const qn_field BANNER[] = {QN_FIELD(qn_banner, title), QN_FIELD(qn_banner, line),
                                  QN_FIELD(qn_banner, ticks, .max = INT32_MAX),
                                  QN_FIELD(qn_banner, length, .max = INT32_MAX)};
const qn_struct qn_banner_struct = QN_STRUCT(qn_banner, BANNER);

typedef struct {
    const char *start, *end;
} span;

/* Where the next blank line begins, or the text ends. */
static const char *page_end(const char *at) {
    for (at += strcspn(at, "\n"); *at; at += 1 + strcspn(at + 1, "\n")) {
        const char after = at[1 + strspn(at + 1, " \t\r")];
        if (after == '\n' || after == '\0') {
            break;
        }
    }
    return at;
}

/* Past the last page it is empty. */
static span page_of(const char *text, int32_t number) {
    span page = {text, text};
    for (int32_t i = 0; i <= number; i++) {
        page.start = page.end + strspn(page.end, " \t\r\n");
        page.end = page_end(page.start);
    }
    return page;
}

static int32_t letters_in(span text) {
    int32_t count = 0;
    for (const char *at = text.start; at < text.end; count++) {
        qn_utf8_next(&at, text.end);
    }
    return count;
}

/* A letter appears in each tick. It goes by the original words, as the rules must. */
static int32_t ticks_to_appear(const qn_dialogue *dialogue) {
    return letters_in(page_of(qn_string_text(dialogue->text), dialogue->page));
}

void qn_dialogue_open(qn_dialogue *dialogue, const char *speaker, const char *text) {
    *dialogue = (qn_dialogue){qn_string_of(speaker), qn_string_of(text)};
}

bool qn_dialogue_is_open(const qn_dialogue *dialogue) {
    return ticks_to_appear(dialogue) > 0;
}

bool qn_dialogue_tick(qn_dialogue *dialogue, bool pressed) {
    const int32_t whole = ticks_to_appear(dialogue);
    if (dialogue->ticks < whole) {
        dialogue->ticks = pressed ? whole : dialogue->ticks + 1;
    } else if (pressed) {
        dialogue->page++;
        dialogue->ticks = 0;
    }
    if (!qn_dialogue_is_open(dialogue)) {
        *dialogue = (qn_dialogue){0};
    }
    return whole > 0;
}

static qn_caption_style with_defaults(const qn_caption_style *given) {
    qn_caption_style style = given ? *given : (qn_caption_style){0};
    const qn_text_style text = style.text;
    const bool is_pixel =
        !text.font && (text.face == QN_FACE_PIXEL || (text.face == QN_FACE_SANS && text.size == 0));
    style.text = (qn_text_style){.face = is_pixel ? QN_FACE_PIXEL : text.face,
                                 .font = text.font,
                                 .size = text.size > 0 ? text.size
                                         : is_pixel    ? QN_PIXEL_FACE_SIZE
                                                       : 2 * QN_PIXEL_FACE_SIZE,
                                 .color = text.color,
                                 .fade = text.fade,
                                 .outline = text.outline};
    style.panel = qn_color_is_zero(style.panel) ? (qn_color){0x14, 0x12, 0x24, 0xf0} : style.panel;
    style.accent = qn_color_is_zero(style.accent) ? qn_rgb(0xffc857) : style.accent;
    return style;
}

static qn_text_style heading_of(const qn_caption_style *style, float scale) {
    qn_text_style heading = style->text;
    heading.face = heading.face == QN_FACE_SANS ? QN_FACE_BOLD : heading.face;
    heading.size *= scale;
    heading.color = style->accent;
    return heading;
}

static void draw_panel(qn_canvas *canvas, qn_rect rect, const qn_caption_style *style) {
    if (style->frame.texture) {
        qn_draw_nine_slice(canvas, style->frame, style->border, rect,
                           &(qn_sprite_style){.fade = style->text.fade});
        return;
    }
    const qn_color rim = qn_color_mix(style->panel, style->accent, 0.55F);
    qn_draw_slab(canvas, rect, PANEL_RADIUS, rim, &style->text);
    qn_draw_slab(canvas, qn_rect_grow(rect, -qn_cap_dot(&style->text)), PANEL_RADIUS - 1,
                 style->panel, &style->text);
}

/* A translation may have more pages than the original, whose last then shows them all. */
static span translated_page(const qn_dialogue *dialogue) {
    const char *original = qn_string_text(dialogue->text);
    span page = page_of(qn_tr(original), dialogue->page);
    if (letters_in(page_of(original, dialogue->page + 1)) == 0) {
        page.end += strlen(page.end);
    }
    return page;
}

/* Words appear whole, so that none begins on one line and jumps to the next. */
static size_t bytes_showing(const qn_dialogue *dialogue, span page) {
    const int64_t letters = (int64_t)letters_in(page) * dialogue->ticks / ticks_to_appear(dialogue);
    const char *at = page.start;
    for (int64_t i = 0; i < letters && at < page.end; i++) {
        qn_utf8_next(&at, page.end);
    }
    const size_t rest_of_word = strcspn(at, " \n");
    return (size_t)(at - page.start) + (rest_of_word <= LONGEST_WORD ? rest_of_word : 0);
}

/* A bobbing arrow, made of bars so that it suits pixel art too. */
static void draw_more_mark(const qn_shot *shot, qn_vec2 tip, const qn_caption_style *style) {
    const float dot = qn_cap_dot(&style->text);
    tip.y -= qn_sim_ticks(shot->sim) / BLINK_TICKS % 2 ? dot : 0;
    for (int32_t row = 0; row < 3; row++) {
        const float up = (float)row * dot;
        qn_draw_rect(shot->canvas, (qn_rect){tip.x - up, tip.y - up, dot + 2 * up, dot},
                     style->accent);
    }
}

/* The engine's own touch controls fill the lower corners. */
static bool thumbs_are_below(const qn_shot *shot) {
    return shot->bindings && shot->bindings->touch && !qn_sim_game(shot->sim)->shell.touch;
}

void qn_draw_dialogue(const qn_shot *shot, const qn_dialogue *dialogue,
                      const qn_caption_style *style) {
    if (!qn_dialogue_is_open(dialogue)) {
        return;
    }
    qn_canvas *canvas = shot->canvas;
    qn_caption_style look = with_defaults(style);
    const float em = look.text.size;
    const qn_rect screen = qn_rect_grow(qn_canvas_visible(canvas), -roundf(em / 2));
    const float width =
        floorf(qn_minf(screen.w, look.width > 0 ? look.width : WIDEST_DIALOGUE * em));
    const float side = look.portrait.texture ? PORTRAIT_SIDE * em : 0;
    const float indent = side > 0 ? side + 2 * em : em;
    const float line = qn_text_size(canvas, &look.text, "X").y;
    const char *speaker = qn_tr(qn_string_text(dialogue->speaker));
    const span page = translated_page(dialogue);
    look.text.wrap_width = width - indent - 2 * em;
    const float words =
        qn_string_size(canvas, &look.text, page.start, (size_t)(page.end - page.start)).y;
    const float name = speaker[0] ? line : 0;
    const float height =
        ceilf(qn_maxf(name + qn_maxf(words, LEAST_LINES * line), side) + 1.5F * em);
    const qn_anchor side_of_screen = look.at_top || thumbs_are_below(shot) ? QN_TOP : QN_BOTTOM;
    qn_rect box = qn_rect_anchor(screen, side_of_screen, qn_v2(width, height), qn_v2(0, 0));
    box.x = floorf(box.x);

    draw_panel(canvas, box, &look);
    if (side > 0) {
        qn_draw_sprite_in(canvas, look.portrait,
                          qn_rect_anchor(box, QN_LEFT, qn_v2(side, side), qn_v2(em, 0)),
                          &(qn_sprite_style){.fade = look.text.fade});
    }
    const qn_vec2 pen = {box.x + indent, box.y + roundf(0.75F * em)};
    const qn_text_style heading = heading_of(&look, 1);
    qn_draw_text(canvas, pen, &heading, "%s", speaker);
    qn_draw_string(canvas, qn_v2(pen.x, pen.y + name), &look.text, page.start,
                   bytes_showing(dialogue, page));
    if (!look.no_arrow && dialogue->ticks >= ticks_to_appear(dialogue)) {
        draw_more_mark(shot, qn_v2(box.x + box.w - 1.25F * em, box.y + box.h - em), &look);
    }
}

void qn_banner_show(qn_banner *banner, const char *title, const char *line, int32_t ticks) {
    *banner = (qn_banner){qn_string_of(title), qn_string_of(line), .length = qn_max(ticks, 0)};
}

void qn_banner_tick(qn_banner *banner) {
    if (banner->ticks >= banner->length - 1) {
        *banner = (qn_banner){0};
    } else {
        banner->ticks++;
    }
}

/* Returns where the middle of its top edge is. */
static qn_vec2 draw_signboard(const qn_shot *shot, qn_vec2 size, float shown,
                              const qn_caption_style *style) {
    const float em = style->text.size;
    const float half = ceilf(size.x / 2 + 1.5F * em);
    const float rest = style->top > 0 ? style->top : 2.75F * em;
    const qn_vec2 top = {floorf(qn_canvas_screen_size(shot->canvas).x / 2),
                         floorf(qn_lerp(-size.y, rest, qn_ease(QN_EASE_BACK, shown)))};
    draw_panel(shot->canvas, (qn_rect){top.x - half, top.y, 2 * half, size.y}, style);
    return top;
}

/* A stripe of a band. A ribbon's ends fade out beyond `rect`. */
static void draw_stripe(qn_canvas *canvas, qn_rect rect, qn_color color,
                        const qn_caption_style *style) {
    qn_draw_rect(canvas, rect, color);
    if (style->ribbon) {
        const float tail = RIBBON_TAIL * style->text.size;
        const qn_color clear = qn_color_fade(color, 0);
        qn_draw_box(canvas, (qn_rect){rect.x - tail, rect.y, tail, rect.h},
                    &(qn_box_style){clear, color, QN_GRADIENT_RIGHT});
        qn_draw_box(canvas, (qn_rect){rect.x + rect.w, rect.y, tail, rect.h},
                    &(qn_box_style){color, clear, QN_GRADIENT_RIGHT});
    }
}

/* Likewise. Across the whole screen, its words slide in from the left and out to the right. */
static qn_vec2 draw_band(qn_canvas *canvas, qn_vec2 size, float shown, bool is_arriving,
                         const qn_caption_style *style) {
    const qn_vec2 screen = qn_canvas_screen_size(canvas);
    const float dot = qn_cap_dot(&style->text);
    const float middle = floorf(screen.x / 2);
    const float half = ceilf((style->ribbon ? size.x : screen.x + 1) / 2);
    const float top = floorf(style->top > 0 ? style->top : 0.26F * screen.y);
    const qn_rect band = {middle - half, top, 2 * half, size.y};
    const qn_color rule = qn_color_fade(style->accent, shown);
    draw_stripe(canvas, band, qn_color_fade(style->panel, shown), style);
    draw_stripe(canvas, (qn_rect){band.x, top - dot, band.w, dot}, rule, style);
    draw_stripe(canvas, (qn_rect){band.x, top + band.h, band.w, dot}, rule, style);
    const float slide = style->ribbon ? 0 : 7 * style->text.size * (1 - shown) * (1 - shown);
    return qn_v2(floorf(middle + (is_arriving ? -slide : slide)), top);
}

void qn_draw_banner(const qn_shot *shot, const qn_banner *banner, const qn_caption_style *style) {
    if (banner->ticks >= banner->length) {
        return;
    }
    qn_caption_style look = with_defaults(style);
    const char *title = qn_tr(qn_string_text(banner->title));
    const char *line = qn_tr(qn_string_text(banner->line));
    const float shown =
        qn_minf((float)qn_min(banner->ticks + 1, banner->length - banner->ticks) / SLIDE_TICKS, 1);
    look.text.anchor = QN_TOP;
    look.text.wrap_width = qn_canvas_screen_size(shot->canvas).x - 4 * look.text.size;
    look.text.fade = look.frame.texture ? 0 : 1 - shown;
    const qn_text_style heading = heading_of(&look, 2);
    const qn_vec2 upper = qn_text_size(shot->canvas, &heading, title);
    const qn_vec2 lower = line[0] ? qn_text_size(shot->canvas, &look.text, line) : qn_v2(0, 0);
    const float padding = roundf(look.text.size / 2);
    const qn_vec2 size = {qn_maxf(upper.x, lower.x), ceilf(upper.y + lower.y) + 2 * padding};
    const qn_vec2 top = look.frame.texture ? draw_signboard(shot, size, shown, &look)
                                           : draw_band(shot->canvas, size, shown,
                                                       banner->ticks < SLIDE_TICKS, &look);
    const float title_top = top.y + roundf(padding * (line[0] ? 0.75F : 1));
    qn_draw_text(shot->canvas, qn_v2(top.x, title_top), &heading, "%s", title);
    qn_draw_text(shot->canvas, qn_v2(top.x, title_top + upper.y), &look.text, "%s", line);
}
