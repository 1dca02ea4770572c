/* Draws a layer of cells. */
#include "import/map/painter.h"

#include <quoin/tiles.h>

/* What a cell shows. Zero is nothing. */
typedef struct {
    qn_rect box; /* The cell's. */
    qn_color color;
    qn_sprite sprite;
    qn_rect rect;
    qn_sprite_style ink;
} placed_tile;

static placed_tile place_tile(const map_painter *p, int32_t column, int32_t row) {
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

static void draw_cell(const map_painter *p, int32_t column, int32_t row) {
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
    const map_painter *painter;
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
static bool is_plain_grid(const map_painter *p) {
    const qn_rect reach = p->layer->reach;
    return p->map->orientation == QN_MAP_ORTHOGONAL && reach.x == 0 && reach.y == 0 &&
           reach.w == p->layer->cell_size.x && reach.h == p->layer->cell_size.y;
}

static void draw_plain_grid(const map_painter *p, qn_region near) {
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
static void draw_rows(const map_painter *p, qn_region near) {
    const qn_tilemap *map = p->map;
    for (int32_t y = near.min.y; y <= near.max.y; y++) {
        int32_t row = map->upward ? near.min.y + near.max.y - y : y;
        for (int32_t x = near.min.x; x <= near.max.x; x++) {
            draw_cell(p, map->leftward ? near.min.x + near.max.x - x : x, row);
        }
    }
}

void qn_map_draw_cells(const map_painter *p) {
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
