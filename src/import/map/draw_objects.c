/* Draws what lies freely on a layer: images, stamps and objects. */
#include "import/map/painter.h"

#include <string.h>

/* Covers the visible part of `area` with copies of a sprite, one of which lies at `first`. */
static void draw_repeated(const map_painter *p, qn_sprite sprite, qn_rect first, qn_rect area,
                          const qn_sprite_style *ink) {
    /* No copy is drawn smaller than a pixel, which bounds their number. */
    float pixel = 1 / (qn_canvas_scale(p->canvas) * qn_minf(p->scale.x, p->scale.y));
    first.w = qn_maxf(first.w, pixel);
    first.h = qn_maxf(first.h, pixel);
    qn_vec2 low = {qn_maxf(area.x, p->view.x), qn_maxf(area.y, p->view.y)};
    qn_vec2 high = {qn_minf(area.x + area.w, p->view.x + p->view.w),
                    qn_minf(area.y + area.h, p->view.y + p->view.h)};
    first.x += floorf((low.x - first.x) / first.w) * first.w;
    first.y += floorf((low.y - first.y) / first.h) * first.h;
    int32_t columns = (int32_t)qn_clampf(ceilf((high.x - first.x) / first.w), 0, QN_MAX_SIDE);
    int32_t rows = (int32_t)qn_clampf(ceilf((high.y - first.y) / first.h), 0, QN_MAX_SIDE);
    for (int32_t y = 0; y < rows && low.y < high.y && low.x < high.x; y++) {
        for (int32_t x = 0; x < columns; x++) {
            qn_rect copy = {first.x + (float)x * first.w, first.y + (float)y * first.h, first.w,
                            first.h};
            qn_draw_sprite_in(p->canvas, sprite, on_canvas(p, copy), ink);
        }
    }
}

/* Fills `area` with copies of a sprite from its top left, and crops the last ones. */
static void draw_tiled(const map_painter *p, qn_sprite sprite, qn_rect area,
                       const qn_sprite_style *ink) {
    if (sprite.width > 0 && sprite.height > 0 && area.w > 0 && area.h > 0) {
        qn_rect first = {area.x, area.y, (float)sprite.width, (float)sprite.height};
        qn_canvas_push_clip(p->canvas, on_canvas(p, area));
        draw_repeated(p, sprite, first, area, ink);
        qn_canvas_pop_clip(p->canvas);
    }
}

/* LDtk repeats the edges and the middle, and stretches nothing. */
static void draw_nine_slices(const map_painter *p, const qn_map_tile *tile, qn_rect box,
                             const qn_sprite_style *ink) {
    enum { TOP, RIGHT, BOTTOM, LEFT };
    const qn_sprite all = tile->sprite;
    const int16_t *border = tile->borders;
    const int32_t us[] = {0, border[LEFT], all.width - border[RIGHT], all.width};
    const int32_t vs[] = {0, border[TOP], all.height - border[BOTTOM], all.height};
    const float xs[] = {0, border[LEFT], box.w - (float)border[RIGHT], box.w};
    const float ys[] = {0, border[TOP], box.h - (float)border[BOTTOM], box.h};
    for (int32_t y = 0; y < 3; y++) {
        for (int32_t x = 0; x < 3; x++) {
            const qn_sprite slice = {all.texture, all.x + us[x], all.y + vs[y], us[x + 1] - us[x],
                                     vs[y + 1] - vs[y]};
            draw_tiled(
                p, slice,
                (qn_rect){box.x + xs[x], box.y + ys[y], xs[x + 1] - xs[x], ys[y + 1] - ys[y]}, ink);
        }
    }
}

void qn_map_draw_image(const map_painter *p) {
    const qn_map_layer *layer = p->layer;
    qn_rect first = {0, 0, layer->image_size.x, layer->image_size.y};
    qn_rect area = {layer->repeat_x ? p->view.x : 0, layer->repeat_y ? p->view.y : 0,
                    layer->repeat_x ? p->view.w : first.w, layer->repeat_y ? p->view.h : first.h};
    if (layer->image.texture && is_in_band(p, first.h)) {
        draw_repeated(p, layer->image, first, area, &p->ink);
    }
}

static void draw_stamp(const map_painter *p, int32_t index) {
    const qn_map_stamp *stamp = &p->layer->stamps[index];
    qn_sprite sprite = qn_tilemap_tile(p->map, stamp->cell)->sprite;
    qn_rect rect = qn_map_stamp_area(p->map, p->layer, stamp);
    qn_vec2 centre = qn_v2_add(stamp->position, qn_v2_scale(p->layer->cell_size, 0.5F));
    if (is_in_band(p, stamp->position.y + p->layer->cell_size.y) &&
        !is_hidden(p, stamp->cell, centre)) {
        qn_sprite_style ink = ink_for(p, stamp->cell, stamp->opacity);
        qn_draw_sprite_in(p->canvas, sprite, on_canvas(p, rect), &ink);
    }
}

static void draw_label(const map_painter *p, const qn_map_object *object, qn_rect rect) {
    const float largest = 1024; /* Output pixels, beyond which no glyph is made. */
    qn_rect area = on_canvas(p, rect);
    qn_text_style style = object->text_style;
    qn_vec2 along = qn_anchor_fraction(style.anchor);
    style.size = qn_clampf(style.size * p->scale.y, 1, largest / qn_canvas_scale(p->canvas));
    style.wrap_width *= p->scale.x;
    style.fade = 1 - p->layer->opacity * object->opacity;
    qn_canvas_push_clip(p->canvas, area);
    qn_draw_string(p->canvas, qn_v2(area.x + area.w * along.x, area.y + area.h * along.y), &style,
                   object->text, strlen(object->text));
    qn_canvas_pop_clip(p->canvas);
}

static void draw_picture(const map_painter *p, const qn_map_object *object, qn_rect box,
                         qn_vec2 at) {
    const qn_map_tile *tile = shown_tile(p, object->cell);
    if (tile->sprite.width == 0 || tile->sprite.height == 0) {
        return;
    }
    qn_sprite_style ink = ink_for(p, object->cell, object->opacity);
    qn_rect rect = fitted(p->map, tile, box, p->map->is_ldtk ? object->pivot : qn_v2(0.5F, 0.5F));
    rect = object->cell & QN_MAP_FLIP_DIAGONAL ? flip_diagonally(rect, &ink) : rect;
    /* An upright sprite is snapped to whole pixels before it is sampled. Tiled samples a stretched
     * one where it really lies, which the slightest of turns brings about. */
    const float slightest_turn = 1e-12F;
    bool stretched = rect.w != (float)tile->sprite.width || rect.h != (float)tile->sprite.height;
    ink.rotation =
        object->rotation == 0 && stretched && !p->map->is_ldtk ? slightest_turn : object->rotation;
    bool cropped = tile->fill == QN_FILL_COVER || tile->fill == QN_FILL_CROP;
    if (cropped) {
        qn_canvas_push_clip(p->canvas, on_canvas(p, box));
    }
    if (tile->fill == QN_FILL_REPEAT) {
        draw_tiled(p, tile->sprite, box, &ink);
    } else if (tile->fill == QN_FILL_NINE_SLICE) {
        draw_nine_slices(p, tile, box, &ink);
    } else if (ink.rotation != 0) {
        draw_turned(p, tile->sprite, rect, at, ink);
    } else {
        qn_draw_sprite_in(p->canvas, tile->sprite, on_canvas(p, rect), &ink);
    }
    if (cropped) {
        qn_canvas_pop_clip(p->canvas);
    }
}

static void draw_object(const map_painter *p, int32_t index) {
    const qn_map_object *object = &p->layer->objects[index];
    qn_vec2 at = qn_tilemap_project(p->map, object->position);
    qn_rect box = {at.x - object->pivot.x * object->size.x, at.y - object->pivot.y * object->size.y,
                   object->size.x, object->size.y};
    const qn_tilemap_style *style = p->style;
    if (!object->visible || !is_in_band(p, box.y + box.h) ||
        (style->hides_object && style->hides_object(style->context, p->layer, object))) {
        return;
    }
    if (object->shape == QN_OBJECT_TEXT && qn_areas_touch(box, p->view)) {
        draw_label(p, object, box);
    } else if (object->cell) {
        draw_picture(p, object, box, at);
    }
}

static void draw_runs(const map_painter *p, int32_t count,
                      void (*draw)(const map_painter *, int32_t)) {
    for (int32_t first = 0; first < count; first += QN_MAP_RUN) {
        bool seen = qn_areas_touch(p->layer->run_areas[first / QN_MAP_RUN], p->view);
        for (int32_t i = first; seen && i < qn_min(first + QN_MAP_RUN, count); i++) {
            draw(p, i);
        }
    }
}

void qn_map_draw_objects(const map_painter *p) {
    draw_runs(p, p->layer->stamp_count, draw_stamp);
    draw_runs(p, p->layer->object_count, draw_object);
}
