/* Draws the layers of a 2D level by the icons of its cells. */
#include "stage/draw_cells.h"

#include "core/misuse.h"
#include "render/canvas/canvas.h"
#include "stage/icons.h"
#include "stage/layer_view.h"
#include "world/lattice.h"
#include "world/tables.h"

#include <quoin/shapes.h>
#include <quoin/tiles.h>

enum {
    KINDS_AT_HAND = 64,    /* Kinds of cell whose pictures are kept while a frame is drawn. */
    LEAST_CELL_PIXELS = 4, /* From so far away that cells are smaller, one stands for several. */
};

qn_vec2 qn_cell_pixel(const qn_shot *shot, qn_cell cell) {
    return qn_world_pixel(qn_shot_tables(shot), qn_cell_centre(cell));
}

qn_region qn_shot_visible_cells(const qn_shot *shot) {
    const qn_lattice lattice = qn_lattice_of(qn_shot_tables(shot));
    return qn_lattice_cells_near(&lattice, qn_canvas_visible(shot->canvas));
}

typedef struct {
    const qn_cell_kind *kind;
    qn_icon_view view;
} kind_view;

/* One coat of a layer: its cells, or the ground that lies under those of the first. */
typedef struct {
    const qn_shot *shot;
    const qn_grid *grid;
    int32_t layer;
    qn_cell corner;
    bool is_ground;
    kind_view *at_hand;
} cell_coat;

static qn_tile_picture picture_of(const cell_coat *coat, qn_tile tile, qn_cell cell) {
    const qn_shot *shot = coat->shot;
    const qn_tables *tables = qn_shot_tables(shot);
    if (!qn_expect_index("qn_draw_cells", "cell kind", qn_tile_kind(tile), tables->cell_count)) {
        return (qn_tile_picture){0};
    }
    const qn_cell_kind *kind = &tables->cells[qn_tile_kind(tile)];
    kind_view *kept = &coat->at_hand[qn_tile_kind(tile) % KINDS_AT_HAND];
    if (kept->kind != kind) {
        *kept =
            (kind_view){kind, qn_icon_view_at(shot->assets, &kind->icon, qn_sim_ticks(shot->sim))};
    }
    const qn_icon_view *view = &kept->view;
    if (!view->frames.texture) {
        return (qn_tile_picture){.color = qn_rgb(kind->color)};
    }
    if (view->size.x <= 0 || view->size.y <= 0) {
        return (qn_tile_picture){0};
    }
    const qn_sprite sprite =
        qn_icon_choose_frame(shot, &view->frames, kind->icon.set, coat->grid, cell);
    return (qn_tile_picture){sprite,
                             (uint32_t)qn_tile_turn(tile),
                             {view->offset.x / view->size.x, view->offset.y / view->size.y,
                              (float)sprite.width / view->size.x,
                              (float)sprite.height / view->size.y}};
}

static qn_tile_picture picture_in_coat(const void *context, int32_t column, int32_t row) {
    const cell_coat *coat = context;
    const struct qn_map_art *art = coat->shot->map_art;
    const qn_cell cell = qn_cell_add(coat->corner, qn_cell_at(column, row, 0));
    const qn_tile tile = qn_grid_get(coat->grid, cell);
    const bool is_empty = qn_tile_kind(tile) == 0;
    if ((is_empty && !coat->is_ground) || qn_map_art_shows(art, coat->layer, cell, tile)) {
        return (qn_tile_picture){0};
    }
    if (coat->is_ground && !is_empty) {
        return qn_map_art_shows(art, 0, cell, 0) ? (qn_tile_picture){0} : picture_of(coat, 0, cell);
    }
    return picture_of(coat, tile, cell);
}

/* The hexagons or diamonds of a coat that have their feet in a band. */
typedef struct {
    const cell_coat *coat;
    qn_lattice lattice;
    qn_band band;
    qn_rect seen;
} lattice_coat;

/* Its icon is as wide as the cell and stands on the bottom of it, so a tall one reaches up. */
static void draw_lattice_cell(const void *context, qn_cell cell) {
    const lattice_coat *self = context;
    const qn_rect box = qn_lattice_box(&self->lattice, cell);
    const float foot = box.y + box.h;
    if (foot <= self->band.from * box.w || foot > self->band.to * box.w ||
        box.x > self->seen.x + self->seen.w || box.x + box.w < self->seen.x ||
        foot < self->seen.y) {
        return;
    }
    qn_canvas *canvas = self->coat->shot->canvas;
    const qn_tile_picture picture = picture_in_coat(self->coat, cell.x, cell.y);
    if (picture.color.a > 0) {
        qn_vec2 corners[QN_MAX_SIDES];
        const int32_t count = qn_lattice_outline(&self->lattice, cell, corners);
        const qn_color colors[] = {picture.color, picture.color, picture.color};
        for (int32_t i = 2; i < count; i++) { /* Triangles leave no seams. */
            qn_draw_triangle(canvas, (qn_vec2[]){corners[0], corners[i - 1], corners[i]}, colors);
        }
    } else if (picture.sprite.width > 0) {
        const qn_rect part = picture.part;
        const float scale = box.w * part.w / (float)picture.sprite.width;
        const float whole = (float)picture.sprite.height * scale / part.h;
        const qn_rect place = {box.x + part.x * box.w, foot - (1 - part.y) * whole, part.w * box.w,
                               part.h * whole};
        qn_draw_sprite_in(canvas, picture.sprite, place, &(qn_sprite_style){.flip = picture.flip});
    }
}

static void draw_lattice_cells(const qn_shot *shot, int32_t layer, qn_band band) {
    enum { TALLEST = 4 }; /* Of an icon, in widths of a cell. */
    kind_view at_hand[KINDS_AT_HAND] = {0};
    cell_coat coat = {shot, qn_sim_layer(shot->sim, layer), layer, {0}, layer == 0, at_hand};
    const lattice_coat self = {&coat, qn_lattice_of(qn_shot_tables(shot)), band,
                               qn_canvas_visible(shot->canvas)};
    const qn_vec2 size = self.lattice.size;
    const float top = qn_maxf(self.seen.y, band.from * size.x - size.y);
    const float bottom = qn_minf(self.seen.y + self.seen.h + TALLEST * size.x, band.to * size.x);
    if (top > bottom) {
        return;
    }
    const qn_rect area = {self.seen.x, top, self.seen.w, bottom - top};
    const qn_region cells =
        qn_grid_clip(qn_sim_grid(shot->sim), qn_lattice_cells_near(&self.lattice, area));
    if (coat.is_ground) {
        qn_lattice_sweep(&self.lattice, cells, draw_lattice_cell, &self);
        coat.is_ground = false;
    }
    qn_lattice_sweep(&self.lattice, cells, draw_lattice_cell, &self);
}

/* Kind 0 is drawn only in the first layer, where it lies under the others and all round. */
static void draw_square_cells(const qn_shot *shot, int32_t layer, qn_band band) {
    const qn_grid *grid = qn_sim_layer(shot->sim, layer);
    const qn_region visible = qn_shot_visible_cells(shot);
    qn_region region =
        shot->editing || layer > 0 ? qn_grid_clip(qn_sim_grid(shot->sim), visible) : visible;
    region.min.y =
        qn_floor(qn_maxf(qn_minf(band.from, (float)region.max.y + 1), (float)region.min.y));
    region.max.y =
        qn_floor(qn_minf(qn_maxf(band.to, (float)region.min.y) - 1, (float)region.max.y));
    const float side = (float)qn_shot_tables(shot)->cell_pixels;
    kind_view at_hand[KINDS_AT_HAND] = {0};
    cell_coat coat = {shot, grid, layer, region.min, layer == 0, at_hand};
    const qn_tile_layer tiles = {
        .columns = region.max.x - region.min.x + 1,
        .rows = region.max.y - region.min.y + 1,
        .pictures = picture_in_coat,
        .context = &coat,
        .position = {(float)region.min.x * side, (float)region.min.y * side},
        .cell_size = {side, side},
        .least_pixels =
            LEAST_CELL_PIXELS * shot->canvas->pen.to_grid.scale / qn_canvas_scale(shot->canvas)};
    if (tiles.columns <= 0 || tiles.rows <= 0) {
        return;
    }
    if (coat.is_ground) {
        qn_draw_tiles(shot->canvas, &tiles);
        coat.is_ground = false;
    }
    qn_draw_tiles(shot->canvas, &tiles);
}

static void draw_band(const qn_shot *shot, int32_t layer, qn_band band) {
    qn_layer_start start;
    if (qn_layer_begin(shot, layer, &start)) {
        qn_map_art_draw_layer(shot, layer, band);
        if (qn_shot_tables(shot)->tiling.kind == QN_SQUARES) {
            draw_square_cells(shot, layer, band);
        } else {
            draw_lattice_cells(shot, layer, band);
        }
        qn_layer_end(shot->canvas, start);
    }
}

void qn_draw_layers(const qn_shot *shot, qn_layer_place wanted, qn_band band) {
    const qn_tables *tables = qn_shot_tables(shot);
    for (int32_t i = 0; i < qn_tables_layer_count(tables); i++) {
        const qn_layer_desc layer = qn_tables_layer(tables, i);
        const qn_layer_place unless_above = layer.sorted ? QN_LAYERS_AMONG : QN_LAYERS_BELOW;
        if ((layer.above ? QN_LAYERS_ABOVE : unless_above) == wanted) {
            draw_band(shot, i, band);
        }
    }
}

void qn_draw_cells(const qn_shot *shot) {
    qn_map_art_draw_background(shot);
    qn_draw_layers(shot, QN_LAYERS_BELOW, QN_WHOLE_BAND);
}

void qn_draw_cells_above(const qn_shot *shot) {
    qn_draw_layers(shot, QN_LAYERS_ABOVE, QN_WHOLE_BAND);
}
