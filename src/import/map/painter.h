/* What the drawing of a layer's cells and of its other contents share. Rectangles are in the
 * layer's pixels until they reach the canvas. */
#ifndef QUOIN_IMPORT_MAP_PAINTER_H
#define QUOIN_IMPORT_MAP_PAINTER_H

#include "import/map/layout.h"

#include <quoin/shapes.h>

enum { MILLISECONDS = 1000 };

typedef struct {
    qn_canvas *canvas;
    const qn_tilemap *map;
    const qn_map_layer *layer;
    const qn_tilemap_style *style;
    qn_vec2 origin, scale; /* From the layer to the canvas. */
    qn_rect view;          /* What can be seen of the layer. */
    qn_sprite_style ink;
} map_painter;

/* draw_cells.c */
void qn_map_draw_cells(const map_painter *p);
/* draw_objects.c: the picture of an image layer, and a layer's stamps and objects. */
void qn_map_draw_image(const map_painter *p);
void qn_map_draw_objects(const map_painter *p);

static inline qn_rect on_canvas(const map_painter *p, qn_rect rect) {
    return (qn_rect){p->origin.x + rect.x * p->scale.x, p->origin.y + rect.y * p->scale.y,
                     rect.w * p->scale.x, rect.h * p->scale.y};
}

static inline bool is_hidden(const map_painter *p, qn_map_cell cell, qn_vec2 centre) {
    const qn_tilemap_style *style = p->style;
    return style->hides &&
           style->hides(style->context, p->layer, cell, qn_v2_add(centre, p->layer->offset));
}

static inline bool has_band(const map_painter *p) {
    return p->style->from_y != 0 || p->style->to_y != 0;
}

static inline bool is_in_band(const map_painter *p, float foot) {
    foot += p->layer->offset.y;
    return !has_band(p) || (foot > p->style->from_y && foot <= p->style->to_y);
}

static inline const qn_map_tile *shown_tile(const map_painter *p, qn_map_cell cell) {
    const qn_map_tile *tile = qn_tilemap_tile(p->map, cell);
    if (tile->frame_count == 0) {
        return tile;
    }
    const qn_map_frame *frame = tile->frames;
    int64_t length = frame[tile->frame_count - 1].end_ms;
    int64_t elapsed = p->style->tick * MILLISECONDS / QN_TICKS_PER_SECOND;
    while (length > 0 && frame->end_ms <= elapsed % length) {
        frame++;
    }
    return frame->tile ? &p->map->tiles.items[frame->tile] : tile;
}

static inline qn_sprite_style ink_for(const map_painter *p, qn_map_cell cell, float opacity) {
    qn_sprite_style ink = p->ink;
    ink.fade = 1 - p->layer->opacity * opacity;
    ink.flip = (cell & QN_MAP_FLIP_X ? QN_FLIP_X : 0U) | (cell & QN_MAP_FLIP_Y ? QN_FLIP_Y : 0U);
    return ink;
}

/* Draws a sprite over `rect`, turned about `pivot`. */
static inline void draw_turned(const map_painter *p, qn_sprite sprite, qn_rect rect, qn_vec2 pivot,
                               qn_sprite_style ink) {
    qn_rect area = on_canvas(p, rect);
    qn_rect at = on_canvas(p, (qn_rect){pivot.x, pivot.y});
    if (area.w > 0 && area.h > 0) {
        bool swapped = ink.flip & QN_FLIP_DIAGONAL;
        ink.scale = qn_v2(area.w / (float)(swapped ? sprite.height : sprite.width),
                          area.h / (float)(swapped ? sprite.width : sprite.height));
        ink.origin = qn_v2((at.x - area.x) / ink.scale.x, (at.y - area.y) / ink.scale.y);
        qn_draw_sprite(p->canvas, sprite, qn_v2(at.x, at.y), &ink);
    }
}

/* Where a tile that is asked to fill `rect` goes. */
static inline qn_rect fitted(const qn_tilemap *map, const qn_map_tile *tile, qn_rect rect,
                             qn_vec2 pivot) {
    qn_vec2 own = {(float)tile->sprite.width, (float)tile->sprite.height};
    qn_vec2 scale = {rect.w / own.x, rect.h / own.y};
    if (tile->fill == QN_FILL_INSIDE) {
        scale.x = scale.y = qn_minf(scale.x, scale.y);
    } else if (tile->fill == QN_FILL_COVER) {
        scale.x = scale.y = qn_maxf(scale.x, scale.y);
    } else if (tile->fill == QN_FILL_CROP || tile->fill == QN_FILL_OVERFLOW) {
        scale = qn_v2(1, 1);
    }
    qn_vec2 size = tile->fill == QN_FILL_STRETCH ? qn_v2(rect.w, rect.h)
                                                 : qn_v2(own.x * scale.x, own.y * scale.y);
    qn_vec2 offset = map->tilesets.items[tile->tileset].offset;
    return (qn_rect){rect.x + (rect.w - size.x) * pivot.x + offset.x * scale.x,
                     rect.y + (rect.h - size.y) * pivot.y + offset.y * scale.y, size.x, size.y};
}

/* The diagonal flip keeps the bottom left corner in place. */
static inline qn_rect flip_diagonally(qn_rect rect, qn_sprite_style *ink) {
    ink->flip |= QN_FLIP_DIAGONAL;
    return (qn_rect){rect.x, rect.y + rect.h - rect.w, rect.h, rect.w};
}

#endif
