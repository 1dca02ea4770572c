/* Sheets, animations and sprites. */
#include <quoin/sprite.h>

#include "render/canvas/quads.h"

enum { DEFAULT_TICKS_PER_FRAME = 6 };

static int32_t frames_that_fit(int32_t length, int32_t frame, int32_t margin, int32_t spacing) {
    if (frame <= 0 || margin < 0 || spacing < 0) {
        return 0;
    }
    int64_t room = (int64_t)length - margin + spacing;
    return room > 0 ? (int32_t)(room / ((int64_t)frame + spacing)) : 0;
}

qn_sheet qn_sheet_cut_spaced(qn_texture *texture, int32_t frame_width, int32_t frame_height,
                             int32_t margin, int32_t spacing) {
    qn_sprite all = qn_texture_sprite(texture);
    return (qn_sheet){.texture = texture,
                      .x = margin,
                      .y = margin,
                      .frame_width = frame_width,
                      .frame_height = frame_height,
                      .spacing = spacing,
                      .columns = frames_that_fit(all.width, frame_width, margin, spacing),
                      .rows = frames_that_fit(all.height, frame_height, margin, spacing)};
}

qn_sheet qn_sheet_cut(qn_texture *texture, int32_t frame_width, int32_t frame_height) {
    return qn_sheet_cut_spaced(texture, frame_width, frame_height, 0, 0);
}

qn_sheet qn_sheet_set(const qn_sheet *sheet, int32_t columns, int32_t rows, int32_t index) {
    if (columns <= 0 || rows <= 0) {
        return (qn_sheet){0};
    }
    int32_t sets_across = sheet->columns / columns;
    if (index < 0 || index >= sets_across * (sheet->rows / rows)) {
        return (qn_sheet){0};
    }
    qn_sheet set = *sheet;
    set.x += index % sets_across * columns * (sheet->frame_width + sheet->spacing);
    set.y += index / sets_across * rows * (sheet->frame_height + sheet->spacing);
    set.columns = columns;
    set.rows = rows;
    return set;
}

qn_sprite qn_sheet_frame(const qn_sheet *sheet, int32_t index) {
    return qn_sheet_frame_inline(sheet, index);
}

qn_sprite qn_texture_sprite(qn_texture *texture) {
    if (texture == NULL) {
        return (qn_sprite){0};
    }
    return (qn_sprite){texture, 0, 0, texture->image.width, texture->image.height};
}

static int64_t steps_after(qn_animation animation, int64_t ticks) {
    int32_t pace = animation.ticks_per_frame;
    return ticks > 0 ? ticks / (pace > 0 ? pace : DEFAULT_TICKS_PER_FRAME) : 0;
}

int32_t qn_animation_frame(qn_animation animation, int64_t ticks) {
    int64_t step = steps_after(animation, ticks);
    int64_t last = animation.count - 1;
    if (last <= 0) {
        return animation.first;
    }
    if (animation.playback == QN_PLAY_ONCE) {
        step = step < last ? step : last;
    } else if (animation.playback == QN_PLAY_BOUNCE) {
        step %= 2 * last;
        step = step <= last ? step : 2 * last - step;
    } else {
        step %= animation.count;
    }
    return animation.first + (int32_t)step;
}

void qn_quad_flip(qn_quad *quad, uint32_t flip) {
    if (flip & QN_FLIP_X) {
        quad->corner = qn_v2_add(quad->corner, quad->across);
        quad->across = qn_v2_scale(quad->across, -1);
    }
    if (flip & QN_FLIP_Y) {
        quad->corner = qn_v2_add(quad->corner, quad->down);
        quad->down = qn_v2_scale(quad->down, -1);
    }
    if (flip & QN_FLIP_DIAGONAL) {
        qn_vec2 across = quad->across;
        quad->across = quad->down;
        quad->down = across;
    }
}

static const qn_sprite_style plain_style;

/* Adds a sprite that fills `area`, in the pixels of the pass. */
QN_HOT_INLINE void add_quad(qn_canvas *canvas, qn_sprite sprite, qn_rect area,
                            const qn_sprite_style *style) {
    qn_quad *quad = qn_canvas_add_quad(canvas, sprite.texture, style->blend);
    qn_quad_set(quad, sprite, area, qn_tint_of(style->tint, style->fade));
    if (style->flip != 0) {
        qn_quad_flip(quad, style->flip);
    }
}

/* Adds a sprite that fills `rect`, in the current space, if it can be seen. */
QN_HOT_INLINE void add_upright(qn_canvas *canvas, qn_sprite sprite, qn_rect rect,
                               const qn_sprite_style *style) {
    qn_rect area = qn_pen_snap_rect(&canvas->pen, rect);
    if (area.w > 0 && area.h > 0 && qn_pen_sees(&canvas->pen, area)) {
        add_quad(canvas, sprite, area, style);
    }
}

/* `local` is the sprite's rectangle about `position`, before it is turned. */
QN_HOT_INLINE void add_rotated(qn_canvas *canvas, qn_sprite sprite, qn_vec2 position, qn_rect local,
                               const qn_sprite_style *style) {
    const qn_pen *pen = &canvas->pen;
    qn_vec2 right = qn_v2_scale(qn_v2_from_angle(style->rotation), qn_pen_scale(pen));
    qn_vec2 down = {-right.y, right.x};
    qn_vec2 offset = qn_v2_add(qn_v2_scale(right, local.x), qn_v2_scale(down, local.y));
    qn_vec2 corner = qn_v2_add(qn_pen_point(pen, position), offset);
    float reach = (local.w + local.h) * qn_pen_scale(pen);
    if (!qn_pen_sees(pen, (qn_rect){corner.x - reach, corner.y - reach, 2 * reach, 2 * reach})) {
        return;
    }
    qn_quad *quad = qn_canvas_add_quad(canvas, sprite.texture, style->blend);
    qn_quad_set(quad, sprite, (qn_rect){corner.x, corner.y}, qn_tint_of(style->tint, style->fade));
    quad->across = qn_v2_scale(right, local.w);
    quad->down = qn_v2_scale(down, local.h);
    qn_quad_flip(quad, style->flip);
}

static void add_transformed(qn_canvas *canvas, const qn_sprite *source, qn_vec2 position,
                            const qn_sprite_style *given) {
    const qn_sprite sprite = *source;
    qn_sprite_style style = *given;
    qn_vec2 scale = style.scale.x == 0 && style.scale.y == 0 ? qn_v2(1, 1) : style.scale;
    bool turned = style.flip & QN_FLIP_DIAGONAL;
    qn_rect local = {-style.origin.x * scale.x, -style.origin.y * scale.y,
                     (float)(turned ? sprite.height : sprite.width) * scale.x,
                     (float)(turned ? sprite.width : sprite.height) * scale.y};
    if (local.w < 0) {
        local = (qn_rect){local.x + local.w, local.y, -local.w, local.h};
        style.flip ^= QN_FLIP_X;
    }
    if (local.h < 0) {
        local = (qn_rect){local.x, local.y + local.h, local.w, -local.h};
        style.flip ^= QN_FLIP_Y;
    }
    if (style.rotation == 0) {
        qn_rect rect = {position.x + local.x, position.y + local.y, local.w, local.h};
        add_upright(canvas, sprite, rect, &style);
    } else if (local.w > 0 && local.h > 0) {
        add_rotated(canvas, sprite, position, local, &style);
    }
}

/* Most sprites keep their size on the grid, so only their corner needs snapping. Returns false if
 * the sprite cannot be seen, and else sets `area` in the pixels of the pass. */
QN_HOT_INLINE bool place_unscaled(const qn_pen *pen, qn_vec2 position, qn_vec2 size,
                                  qn_rect *area) {
    qn_vec2 at = qn_v2_add(position, pen->to_grid.offset);
    if (!(at.x < pen->grid_high.x && at.x + size.x > pen->grid_low.x && at.y < pen->grid_high.y &&
          at.y + size.y > pen->grid_low.y)) {
        return false;
    }
    at = qn_map_point(pen->from_grid,
                      qn_v2((float)qn_floor(at.x + 0.5F), (float)qn_floor(at.y + 0.5F)));
    *area = (qn_rect){at.x, at.y, size.x * pen->from_grid.scale, size.y * pen->from_grid.scale};
    return true;
}

QN_HOT_INLINE void add_unscaled(qn_canvas *canvas, qn_sprite sprite, qn_vec2 position,
                                const qn_sprite_style *style) {
    qn_rect area;
    if (place_unscaled(&canvas->pen, position, qn_v2((float)sprite.width, (float)sprite.height),
                       &area)) {
        add_quad(canvas, sprite, area, style);
    }
}

QN_HOT_INLINE bool keeps_size(const qn_pen *pen, const qn_sprite_style *style) {
    return pen->to_grid.scale == 1 && style->rotation == 0 && style->scale.x == 0 &&
           style->scale.y == 0 && !(style->flip & QN_FLIP_DIAGONAL);
}

QN_HOT_INLINE void draw_sprite(qn_canvas *canvas, qn_sprite sprite, qn_vec2 position,
                               const qn_sprite_style *style) {
    if (!qn_canvas_can_read(canvas, sprite)) {
        return;
    }
    if (style == NULL && keeps_size(&canvas->pen, &plain_style)) {
        add_unscaled(canvas, sprite, position, &plain_style);
    } else if (style != NULL && keeps_size(&canvas->pen, style)) {
        add_unscaled(canvas, sprite, qn_v2_sub(position, style->origin), style);
    } else {
        qn_sprite copy = sprite;
        add_transformed(canvas, &copy, position, style != NULL ? style : &plain_style);
    }
}

void qn_draw_sprite(qn_canvas *canvas, qn_sprite sprite, qn_vec2 position,
                    const qn_sprite_style *style) {
    draw_sprite(canvas, sprite, position, style);
}

void qn_draw_frame(qn_canvas *canvas, const qn_sheet *sheet, int32_t index, qn_vec2 position,
                   const qn_sprite_style *style) {
    draw_sprite(canvas, qn_sheet_frame_inline(sheet, index), position, style);
}

/* The style and the sheet are looked at once, and the quads written in one sweep. */
static void add_unscaled_frames(qn_canvas *canvas, qn_sheet sheet, const qn_placed_frame *frames,
                                int32_t count, const qn_sprite_style *style) {
    const qn_pen pen = canvas->pen;
    const qn_vec2 size = {(float)sheet.frame_width, (float)sheet.frame_height};
    const qn_vec2 origin = style->origin;
    const qn_color tint = qn_tint_of(style->tint, style->fade);
    qn_frame *frame = &canvas->frame;
    qn_canvas_use_batch(canvas, QN_BATCH_QUADS, sheet.texture, style->blend);
    QN_RESERVE(frame->quads, frame->quads.count + count);
    qn_quad *quads = frame->quads.items + frame->quads.count;
    int32_t added = 0;
    for (int32_t i = 0; i < count; i++) {
        qn_sprite sprite = qn_sheet_frame_inline(&sheet, frames[i].index);
        qn_rect area;
        if (sprite.texture != NULL &&
            place_unscaled(&pen, qn_v2_sub(frames[i].position, origin), size, &area)) {
            qn_quad_set(qn_item_to_write(&quads[added++]), sprite, area, tint);
        }
    }
    canvas->batch->count += added;
    frame->quads.count += added;
}

void qn_draw_frames(qn_canvas *canvas, const qn_sheet *sheet, const qn_placed_frame *frames,
                    int32_t count, const qn_sprite_style *style) {
    style = style != NULL ? style : &plain_style;
    if (count > 0 && style->flip == 0 && keeps_size(&canvas->pen, style) &&
        qn_canvas_can_read_sheet(canvas, sheet)) {
        add_unscaled_frames(canvas, *sheet, frames, count, style);
        return;
    }
    for (int32_t i = 0; i < count; i++) {
        qn_draw_frame(canvas, sheet, frames[i].index, frames[i].position, style);
    }
}

void qn_draw_sprite_in(qn_canvas *canvas, qn_sprite sprite, qn_rect rect,
                       const qn_sprite_style *style) {
    if (qn_canvas_can_read(canvas, sprite)) {
        add_upright(canvas, sprite, rect, style != NULL ? style : &plain_style);
    }
}

void qn_draw_nine_slice(qn_canvas *canvas, qn_sprite sprite, int32_t border, qn_rect rect,
                        const qn_sprite_style *style) {
    float edge = qn_minf((float)border, qn_minf(rect.w, rect.h) / 2);
    const int32_t us[] = {0, border, sprite.width - border, sprite.width};
    const int32_t vs[] = {0, border, sprite.height - border, sprite.height};
    const float xs[] = {0, edge, rect.w - edge, rect.w};
    const float ys[] = {0, edge, rect.h - edge, rect.h};
    for (int32_t row = 0; row < 3; row++) {
        for (int32_t column = 0; column < 3; column++) {
            qn_sprite slice = {sprite.texture, sprite.x + us[column], sprite.y + vs[row],
                               us[column + 1] - us[column], vs[row + 1] - vs[row]};
            qn_rect place = {rect.x + xs[column], rect.y + ys[row], xs[column + 1] - xs[column],
                             ys[row + 1] - ys[row]};
            qn_draw_sprite_in(canvas, slice, place, style);
        }
    }
}
