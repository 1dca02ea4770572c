/* Measures text and draws it. Layout is in the pixels of the pass, and glyphs are made at that
 * size, so text is sharp at any scale. */
#include "core/arena.h"
#include "core/language/formats.h"
#include "render/canvas/quads.h"
#include "render/glyphs/markup.h"
#include "render/glyphs/typeset.h"

#include <stdarg.h>
#include <string.h>

enum {
    DEFAULT_SIZE = 16,
    SHORT_TEXT = 256,
    LONGEST_TEXT = 1 << 24, /* Bytes. */
    LARGEST_PHASED_EM = 40, /* Above this, a quarter of a pixel does not show. */
};

typedef struct {
    qn_type_case type;
    qn_line_metrics metrics;
    float pitch;
    float grain; /* Lines start on multiples of this. */
    int32_t phases;
} layout;

static bool is_pixel_face(const qn_text_style *style) {
    return style->font == NULL && style->face >= QN_FACE_PIXEL;
}

/* `grid_scale` takes the current space to the grid, and `grain` the grid to pixels. */
static layout lay_out(qn_canvas *canvas, const qn_text_style *style, float grid_scale,
                      float grain) {
    layout plan = {.grain = 1, .phases = 1};
    float em;
    if (is_pixel_face(style)) {
        float size = style->size > 0 ? style->size : QN_PIXEL_FACE_SIZE;
        float dot = qn_maxf(qn_snap(size * grid_scale / QN_PIXEL_FACE_SIZE), 1) * grain;
        plan.type.gap = qn_minf(dot, floorf((float)QN_LARGEST_EM / QN_PIXEL_FACE_SIZE));
        plan.grain = grain;
        em = plan.type.gap * QN_PIXEL_FACE_SIZE;
    } else {
        float size = style->size > 0 ? style->size : DEFAULT_SIZE;
        em = qn_clampf(qn_snap(size * grid_scale * grain), 1, QN_LARGEST_EM);
        plan.phases = em <= LARGEST_PHASED_EM ? QN_GLYPH_PHASES : 1;
    }
    qn_font *font = style->font ? style->font : qn_glyph_cache_face(canvas->glyphs, style->face);
    plan.type.cache = canvas->glyphs;
    plan.type.sized = (qn_sized_font){font, (int32_t)em};
    plan.type.bold = !style->font && style->face == QN_FACE_BOLD;
    plan.type.markup = style->markup;
    plan.type.wrap_width =
        style->wrap_width > 0 ? style->wrap_width * grid_scale * grain : INFINITY;
    plan.type.most_lines = INFINITY;
    plan.metrics = qn_font_metrics(plan.type.sized);
    float spacing = style->line_spacing > 0 ? style->line_spacing : 1;
    plan.pitch = qn_snap((float)plan.metrics.pitch * spacing / plan.grain) * plan.grain;
    return plan;
}

/* The result lasts until the next text is set. */
static const qn_typesetter *typeset(const layout *plan, const char *text, size_t length) {
    qn_typesetter *setter = qn_glyph_cache_typesetter(plan->type.cache);
    text = text != NULL ? text : "";
    qn_typeset(setter, &plan->type, text, text + (length < LONGEST_TEXT ? length : LONGEST_TEXT));
    return setter;
}

static float height_of(const layout *plan, const qn_typesetter *text) {
    return (float)plan->metrics.height + (float)(text->lines.count - 1) * plan->pitch;
}

static const qn_text_style plain_style;

qn_vec2 qn_string_size(qn_canvas *canvas, const qn_text_style *style, const char *text,
                       size_t length) {
    const qn_output *output = canvas->output;
    style = style != NULL ? style : &plain_style;
    float grain = is_pixel_face(style) ? canvas->pen.from_grid.scale : output->grid_to_output.scale;
    layout plan = lay_out(canvas, style, output->to_grid.scale, grain);
    const qn_typesetter *set = typeset(&plan, text, length);
    float scale = output->to_grid.scale * grain;
    return qn_v2(set->width / scale, height_of(&plan, set) / scale);
}

qn_vec2 qn_text_size(qn_canvas *canvas, const qn_text_style *style, const char *text) {
    return qn_string_size(canvas, style, text, strlen(text));
}

/* One of the coats of paint that text is made of: shadow, outline or the letters themselves. */
typedef struct {
    qn_color color;
    bool outlined;
    float offset;
    float opacity; /* Of the colours that tags give. Zero if the coat ignores them. */
} coat;

static void draw_slugs(qn_canvas *canvas, const layout *plan, const qn_slug *slug,
                       const qn_slug *end, qn_vec2 pen, coat paint) {
    const qn_rect seen = canvas->pen.seen;
    const float reach = 2 * (float)plan->type.sized.em, phases = (float)plan->phases;
    qn_glyph_set set = qn_glyph_set_of(plan->type.cache, plan->type.sized, 0);
    for (; slug < end && pen.x - reach < seen.x + seen.w; pen.x += slug++->advance) {
        if ((slug->flags & QN_SLUG_BLANK) || pen.x + slug->advance + reach < seen.x) {
            continue;
        }
        if (slug->font != set.sized.font || slug->emphasis != set.emphasis) {
            set =
                qn_glyph_set_of(set.cache, qn_type_sized(&plan->type, slug->font), slug->emphasis);
        }
        float stepped = qn_snap((pen.x + slug->offset.x) * phases) / phases;
        float whole = (float)qn_floor(stepped);
        int32_t phase = (int32_t)((stepped - whole) * QN_GLYPH_PHASES);
        const qn_glyph *glyph = qn_glyph_find(&set, slug->index, phase, paint.outlined);
        qn_rect area = {whole + (float)glyph->left, pen.y + slug->offset.y + (float)glyph->top,
                        (float)glyph->sprite.width, (float)glyph->sprite.height};
        if (glyph->sprite.texture != NULL && qn_pen_sees(&canvas->pen, area)) {
            const bool tagged = slug->color.a > 0 && paint.opacity > 0;
            qn_quad_set(qn_canvas_add_quad(canvas, glyph->sprite.texture, QN_BLEND_ALPHA),
                        glyph->sprite, area,
                        tagged ? qn_color_fade(slug->color, paint.opacity) : paint.color);
        }
    }
}

static int32_t list_coats(const qn_text_style *style, const layout *plan, coat coats[3]) {
    float opacity = qn_clampf(1 - style->fade, 0, 1);
    bool outlined = style->outline.a > 0;
    int32_t count = 0;
    if (style->shadow.a > 0) {
        coats[count++] =
            (coat){qn_color_fade(style->shadow, opacity), outlined, (float)plan->metrics.outline};
    }
    if (outlined) {
        coats[count++] = (coat){qn_color_fade(style->outline, opacity), true, 0};
    }
    const qn_color letters = qn_tint_of(style->color, style->fade);
    coats[count++] = (coat){letters, false, 0, (float)letters.a / UINT8_MAX};
    return count;
}

/* `position`, along one axis, moved back by `shift` to a multiple of the grain from `origin`. */
static float place(const layout *plan, float position, float shift, float origin) {
    return qn_snap((position - shift - origin) / plan->grain) * plan->grain + origin;
}

static bool has_outlines(const qn_typesetter *text) {
    for (int32_t i = 0; i < text->slugs.count; i++) {
        if (text->slugs.items[i].font != NULL) {
            return true;
        }
    }
    return false;
}

static void draw_lines(qn_canvas *canvas, const layout *plan, const qn_text_style *style,
                       const qn_typesetter *text, qn_vec2 point) {
    const qn_pen *pen = &canvas->pen;
    const qn_vec2 anchor = qn_anchor_fraction(style->anchor);
    const float reach = 2 * (float)plan->type.sized.em;
    coat coats[3];
    const int32_t coat_count = list_coats(style, plan, coats);
    float top = place(plan, point.y, height_of(plan, text) * anchor.y, pen->from_grid.offset.y);
    for (int32_t i = 0; i < text->lines.count && top - reach < pen->seen.y + pen->seen.h; i++) {
        const qn_text_line *line = &text->lines.items[i];
        const bool flush_right = line->right_to_left && anchor.x == 0;
        const float shift = flush_right ? line->width - text->width : line->width * anchor.x;
        const float left = place(plan, point.x, shift, pen->from_grid.offset.x);
        for (int32_t j = 0; j < coat_count && top + reach > pen->seen.y; j++) {
            const qn_vec2 start = {left + coats[j].offset,
                                   top + (float)plan->metrics.baseline + coats[j].offset};
            draw_slugs(canvas, plan, text->slugs.items + line->first, text->slugs.items + line->end,
                       start, coats[j]);
        }
        top += plan->pitch;
    }
}

void qn_draw_string(qn_canvas *canvas, qn_vec2 position, const qn_text_style *style,
                    const char *text, size_t length) {
    const qn_pen *pen = &canvas->pen;
    style = style != NULL ? style : &plain_style;
    if (!is_pixel_face(style) && pen->small) {
        qn_canvas_leave_small(canvas);
    }
    layout plan = lay_out(canvas, style, pen->to_grid.scale, pen->from_grid.scale);
    const qn_vec2 point = qn_pen_point(pen, position);
    if (qn_anchor_fraction(style->anchor).y == 0) {
        plan.type.most_lines = (pen->seen.y + pen->seen.h - point.y) / plan.pitch + 2;
    }
    const qn_typesetter *set = typeset(&plan, text, length);
    if (pen->small && has_outlines(set)) { /* The pixel face has fallen back on a finer font. */
        qn_canvas_leave_small(canvas);
        qn_draw_string(canvas, position, style, text, length);
    } else {
        draw_lines(canvas, &plan, style, set, point);
    }
}

const char *qn_markup_text(qn_canvas *canvas, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    const char *text = qn_markup_format(&canvas->frame.arena, format, arguments);
    va_end(arguments);
    return text;
}

void qn_draw_text(qn_canvas *canvas, qn_vec2 position, const qn_text_style *style,
                  const char *format, ...) {
    char short_text[SHORT_TEXT];
    char *text = short_text;
    va_list arguments;
    va_start(arguments, format);
    if (style != NULL && style->markup) {
        const char *tagged = qn_markup_format(&canvas->frame.arena, format, arguments);
        va_end(arguments);
        qn_draw_string(canvas, position, style, tagged, strlen(tagged));
        return;
    }
    int length = qn_format(text, sizeof short_text, format, arguments);
    va_end(arguments);
    if (length >= SHORT_TEXT) {
        text = qn_arena_alloc(&canvas->frame.arena, (size_t)length + 1);
        va_start(arguments, format);
        qn_format(text, (size_t)length + 1, format, arguments);
        va_end(arguments);
    }
    if (length > 0) {
        qn_draw_string(canvas, position, style, text, (size_t)length);
    }
}
