/* Draws a map's layers. Rectangles are in a layer's pixels until they reach the canvas. */
#include "import/map/layout.h"

#include <quoin/shapes.h>
#include <quoin/tiles.h>

#include <string.h>

enum { MILLISECONDS = 1000 };

typedef struct {
    qn_canvas *canvas;
    const qn_tilemap *map;
    const qn_map_layer *layer;
    const qn_tilemap_style *style;
    qn_vec2 origin, scale; /* From the layer to the canvas. */
    qn_rect view;          /* What can be seen of the layer. */
    qn_sprite_style ink;
} painter;

static qn_vec2 scale_of(const qn_tilemap_style *style) {
    return style->scale.x > 0 && style->scale.y > 0 ? style->scale : qn_v2(1, 1);
}

static qn_rect on_canvas(const painter *p, qn_rect rect) {
    return (qn_rect){p->origin.x + rect.x * p->scale.x, p->origin.y + rect.y * p->scale.y,
                     rect.w * p->scale.x, rect.h * p->scale.y};
}

static bool is_hidden(const painter *p, qn_map_cell cell, qn_vec2 centre) {
    const qn_tilemap_style *style = p->style;
    return style->hides &&
           style->hides(style->context, p->layer, cell, qn_v2_add(centre, p->layer->offset));
}

static bool has_band(const painter *p) {
    return p->style->from_y != 0 || p->style->to_y != 0;
}

static bool is_in_band(const painter *p, float foot) {
    foot += p->layer->offset.y;
    return !has_band(p) || (foot > p->style->from_y && foot <= p->style->to_y);
}

static const qn_map_tile *shown_tile(const painter *p, qn_map_cell cell) {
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

static qn_sprite_style ink_for(const painter *p, qn_map_cell cell, float opacity) {
    qn_sprite_style ink = p->ink;
    ink.fade = 1 - p->layer->opacity * opacity;
    ink.flip = (cell & QN_MAP_FLIP_X ? QN_FLIP_X : 0U) | (cell & QN_MAP_FLIP_Y ? QN_FLIP_Y : 0U);
    return ink;
}

/* Draws a sprite over `rect`, turned about `pivot`. */
static void draw_turned(const painter *p, qn_sprite sprite, qn_rect rect, qn_vec2 pivot,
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
static qn_rect fitted(const qn_tilemap *map, const qn_map_tile *tile, qn_rect rect, qn_vec2 pivot) {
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
static qn_rect flip_diagonally(qn_rect rect, qn_sprite_style *ink) {
    ink->flip |= QN_FLIP_DIAGONAL;
    return (qn_rect){rect.x, rect.y + rect.h - rect.w, rect.h, rect.w};
}

/* What a cell shows. Zero is nothing. */
typedef struct {
    qn_rect box; /* The cell's. */
    qn_color color;
    qn_sprite sprite;
    qn_rect rect;
    qn_sprite_style ink;
} placed_tile;

static placed_tile place_tile(const painter *p, int32_t column, int32_t row) {
    const qn_map_layer *layer = p->layer;
    qn_map_cell cell =
        layer->cells[(row - layer->first_row) * layer->columns + column - layer->first_column];
    if (cell == 0) {
        return (placed_tile){0};
    }
    qn_vec2 corner = qn_tilemap_cell_corner(p->map, layer, column, row);
    qn_rect box = {corner.x, corner.y, layer->cell_size.x, layer->cell_size.y};
    if (!is_in_band(p, box.y + box.h) || is_hidden(p, cell, qn_rect_centre(box))) {
        return (placed_tile){0};
    }
    const qn_map_tile *tile = shown_tile(p, cell);
    const qn_tileset *tileset = &p->map->tilesets.items[tile->tileset];
    const qn_color color =
        tileset->is_int_grid ? qn_color_fade(tile->color, layer->opacity) : (qn_color){0};
    if (tile->sprite.width == 0 || tile->sprite.height == 0) {
        return (placed_tile){box, color};
    }
    qn_vec2 size = {(float)tile->sprite.width, (float)tile->sprite.height};
    qn_rect rect = {box.x + tileset->offset.x, box.y + box.h - size.y + tileset->offset.y, size.x,
                    size.y};
    rect = tileset->fits_cell ? fitted(p->map, tile, box, qn_v2(0.5F, 0.5F)) : rect;
    qn_sprite_style ink = ink_for(p, cell, 1);
    if (p->map->orientation == QN_MAP_HEXAGONAL &&
        cell & (QN_MAP_FLIP_DIAGONAL | QN_MAP_TURN_120)) {
        ink.rotation = qn_radians((cell & QN_MAP_FLIP_DIAGONAL ? 60.0F : 0) +
                                  (cell & QN_MAP_TURN_120 ? 120.0F : 0));
    } else if (cell & QN_MAP_FLIP_DIAGONAL) {
        rect = flip_diagonally(rect, &ink);
    }
    return (placed_tile){box, color, tile->sprite, rect, ink};
}

static void draw_cell(const painter *p, int32_t column, int32_t row) {
    const placed_tile tile = place_tile(p, column, row);
    if (tile.color.a > 0) {
        qn_draw_rect(p->canvas, on_canvas(p, tile.box), tile.color);
    }
    if (tile.ink.rotation != 0) {
        draw_turned(p, tile.sprite, tile.rect, qn_rect_centre(tile.rect), tile.ink);
    } else {
        qn_draw_sprite_in(p->canvas, tile.sprite, on_canvas(p, tile.rect), &tile.ink);
    }
}

typedef struct {
    const painter *painter;
    qn_cell corner;
} grid_part;

static qn_tile_picture picture_at(const void *context, int32_t column, int32_t row) {
    const grid_part *part = context;
    const placed_tile tile =
        place_tile(part->painter, part->corner.x + column, part->corner.y + row);
    const qn_vec2 size = part->painter->layer->cell_size;
    return (qn_tile_picture){tile.sprite,
                             tile.ink.flip,
                             {(tile.rect.x - tile.box.x) / size.x,
                              (tile.rect.y - tile.box.y) / size.y, tile.rect.w / size.x,
                              tile.rect.h / size.y},
                             tile.color};
}

/* Whether the layer is a plain grid, in which no tile reaches out of its cell. */
static bool is_plain_grid(const painter *p) {
    const qn_rect reach = p->layer->reach;
    return p->map->orientation == QN_MAP_ORTHOGONAL && reach.x == 0 && reach.y == 0 &&
           reach.w == p->layer->cell_size.x && reach.h == p->layer->cell_size.y;
}

static void draw_plain_grid(const painter *p, qn_region near) {
    const qn_vec2 corner = qn_tilemap_cell_corner(p->map, p->layer, near.min.x, near.min.y);
    const qn_rect first =
        on_canvas(p, (qn_rect){corner.x, corner.y, p->layer->cell_size.x, p->layer->cell_size.y});
    const qn_tile_layer tiles = {.columns = near.max.x - near.min.x + 1,
                                 .rows = near.max.y - near.min.y + 1,
                                 .pictures = picture_at,
                                 .context = &(grid_part){p, near.min},
                                 .position = {first.x, first.y},
                                 .cell_size = {first.w, first.h},
                                 .tint = qn_color_fade(p->layer->tint, p->layer->opacity),
                                 .blend = p->layer->blend};
    if (tiles.columns > 0 && tiles.rows > 0) {
        qn_draw_tiles(p->canvas, &tiles);
    }
}

static void draw_swept_cell(const void *context, qn_cell cell) {
    draw_cell(context, cell.x, cell.y);
}

/* Only grids of squares have a render order. */
static void draw_rows(const painter *p, qn_region near) {
    const qn_tilemap *map = p->map;
    for (int32_t y = near.min.y; y <= near.max.y; y++) {
        int32_t row = map->upward ? near.min.y + near.max.y - y : y;
        for (int32_t x = near.min.x; x <= near.max.x; x++) {
            draw_cell(p, map->leftward ? near.min.x + near.max.x - x : x, row);
        }
    }
}

static void draw_cells(const painter *p) {
    const qn_tilemap *map = p->map;
    qn_region near = qn_map_cells_near(map, p->layer, p->view);
    if (has_band(p) && map->orientation == QN_MAP_ORTHOGONAL) {
        const float height = p->layer->cell_size.y;
        const float from = (p->style->from_y - p->layer->offset.y) / height - 1;
        const float to = (p->style->to_y - p->layer->offset.y) / height;
        const qn_region all = near;
        near.min.y =
            qn_floor(qn_clampf(from, (float)all.min.y, (float)qn_max(all.min.y, all.max.y + 1)));
        near.max.y = qn_floor(qn_minf(qn_maxf(to, (float)all.min.y - 1), (float)all.max.y));
    }
    const qn_lattice lattice = qn_map_lattice(map);
    if (is_plain_grid(p)) {
        draw_plain_grid(p, near);
    } else if (lattice.kind == QN_SQUARES) {
        draw_rows(p, near);
    } else {
        qn_lattice_sweep(&lattice, near, draw_swept_cell, p);
    }
}

/* Covers the visible part of `area` with copies of a sprite, one of which lies at `first`. */
static void draw_repeated(const painter *p, qn_sprite sprite, qn_rect first, qn_rect area,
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
static void draw_tiled(const painter *p, qn_sprite sprite, qn_rect area,
                       const qn_sprite_style *ink) {
    if (sprite.width > 0 && sprite.height > 0 && area.w > 0 && area.h > 0) {
        qn_rect first = {area.x, area.y, (float)sprite.width, (float)sprite.height};
        qn_canvas_push_clip(p->canvas, on_canvas(p, area));
        draw_repeated(p, sprite, first, area, ink);
        qn_canvas_pop_clip(p->canvas);
    }
}

/* LDtk repeats the edges and the middle, and stretches nothing. */
static void draw_nine_slices(const painter *p, const qn_map_tile *tile, qn_rect box,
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

static void draw_image(const painter *p) {
    const qn_map_layer *layer = p->layer;
    qn_rect first = {0, 0, layer->image_size.x, layer->image_size.y};
    qn_rect area = {layer->repeat_x ? p->view.x : 0, layer->repeat_y ? p->view.y : 0,
                    layer->repeat_x ? p->view.w : first.w, layer->repeat_y ? p->view.h : first.h};
    if (layer->image.texture && is_in_band(p, first.h)) {
        draw_repeated(p, layer->image, first, area, &p->ink);
    }
}

static void draw_stamp(const painter *p, int32_t index) {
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

static void draw_label(const painter *p, const qn_map_object *object, qn_rect rect) {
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

static void draw_picture(const painter *p, const qn_map_object *object, qn_rect box, qn_vec2 at) {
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

static void draw_object(const painter *p, int32_t index) {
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

static void draw_runs(const painter *p, int32_t count, void (*draw)(const painter *, int32_t)) {
    for (int32_t first = 0; first < count; first += QN_MAP_RUN) {
        bool seen = qn_areas_touch(p->layer->run_areas[first / QN_MAP_RUN], p->view);
        for (int32_t i = first; seen && i < qn_min(first + QN_MAP_RUN, count); i++) {
            draw(p, i);
        }
    }
}

static qn_rect seen_from(qn_canvas *canvas, qn_vec2 origin, qn_vec2 scale) {
    qn_rect view = qn_canvas_visible(canvas);
    return (qn_rect){(view.x - origin.x) / scale.x, (view.y - origin.y) / scale.y, view.w / scale.x,
                     view.h / scale.y};
}

/* LDtk draws a distant layer smaller, by its factor across, about the middle of its level. */
static void shrink(painter *p, const qn_map_level *level) {
    const float least = 0.01F;
    const qn_vec2 share = p->layer->parallax;
    const float factor = qn_maxf(1 - share.x, least);
    const qn_vec2 inset = qn_v2_sub(p->layer->offset, qn_v2(level->area.x, level->area.y));
    p->origin.x += (share.x * level->area.w / 2 + (factor - 1) * inset.x) * p->scale.x;
    p->origin.y += (share.y * level->area.h / 2 + (factor - 1) * inset.y) * p->scale.y;
    p->scale = qn_v2_scale(p->scale, factor);
}

static const qn_tilemap_style PLAIN_STYLE;

void qn_draw_map_layer(qn_canvas *canvas, const qn_tilemap *map, const qn_map_level *level,
                       const qn_map_layer *layer, const qn_tilemap_style *style) {
    style = style ? style : &PLAIN_STYLE;
    painter p = {canvas, map, layer, style, style->position, scale_of(style)};
    p.ink =
        (qn_sprite_style){.tint = layer->tint, .fade = 1 - layer->opacity, .blend = layer->blend};
    qn_rect view = seen_from(canvas, p.origin, p.scale);
    qn_vec2 offset = layer->offset;
    if (!style->no_parallax) {
        offset.x += layer->parallax.x * (view.x + view.w / 2 - level->parallax_origin.x);
        offset.y += layer->parallax.y * (view.y + view.h / 2 - level->parallax_origin.y);
    }
    if (layer->tint.a == 0 || view.w <= 0 || view.h <= 0) {
        return;
    }
    /* LDtk hides the tiles that lie past a level's edge, but not the entities. */
    const bool clipped = map->is_ldtk && layer->kind != QN_LAYER_OBJECTS;
    if (clipped) {
        qn_canvas_push_clip(canvas, on_canvas(&p, level->area));
    }
    p.origin = qn_v2(p.origin.x + offset.x * p.scale.x, p.origin.y + offset.y * p.scale.y);
    if (layer->shrinks && !style->no_parallax) {
        shrink(&p, level);
    }
    p.view = seen_from(canvas, p.origin, p.scale);
    if (layer->kind == QN_LAYER_CELLS) {
        draw_cells(&p);
    } else if (layer->kind == QN_LAYER_IMAGE) {
        draw_image(&p);
    }
    draw_runs(&p, layer->stamp_count, draw_stamp);
    draw_runs(&p, layer->object_count, draw_object);
    if (clipped) {
        qn_canvas_pop_clip(canvas);
    }
}

void qn_draw_map_level(qn_canvas *canvas, const qn_tilemap *map, const qn_map_level *level,
                       const qn_tilemap_style *style) {
    style = style ? style : &PLAIN_STYLE;
    if (map->is_ldtk &&
        !qn_areas_touch(level->area, seen_from(canvas, style->position, scale_of(style)))) {
        return;
    }
    for (int32_t i = 0; i < level->layer_count; i++) {
        const qn_map_layer *layer = &map->layers.items[level->first_layer + i];
        if (layer->visible) {
            qn_draw_map_layer(canvas, map, level, layer, style);
        }
    }
}

void qn_draw_tilemap(qn_canvas *canvas, const qn_tilemap *map, const qn_tilemap_style *style) {
    for (int32_t i = 0; i < map->parts.count; i++) {
        const qn_map_part *part = &map->parts.items[i];
        qn_tilemap_style moved = style ? *style : PLAIN_STYLE;
        moved.position.x += part->position.x * scale_of(&moved).x;
        moved.position.y += part->position.y * scale_of(&moved).y;
        qn_draw_tilemap(canvas, part->map, &moved);
    }
    for (int32_t i = 0; i < map->levels.count; i++) {
        qn_draw_map_level(canvas, map, &map->levels.items[i], style);
    }
}

void qn_draw_map_background(qn_canvas *canvas, const qn_map_level *level,
                            const qn_tilemap_style *style) {
    style = style ? style : &PLAIN_STYLE;
    const painter p = {.origin = style->position, .scale = scale_of(style)};
    qn_draw_rect(canvas, on_canvas(&p, level->area), level->background);
}
