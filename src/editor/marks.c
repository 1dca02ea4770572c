/* What the editor draws over the world: the grid, entities, the selection and the cursor. */
#include "core/extents.h"
#include "editor/kinds.h"
#include "editor/outlines.h"
#include "editor/viewport.h"
#include "stage/joins.h"
#include "stage/kit.h"
#include "world/level.h"
#include "world/tables.h"

#include <quoin/box.h>
#include <quoin/shapes.h>

enum { PATCH_REACH = 2, MAX_PICTURED_SIDE = 64 }; /* Cells. */
enum { LEAST_GRID_POINTS = 7, GRID_REACH_3D = 24, MAJOR_LINE = 8, MAX_MARKED_REGIONS = 256 };

typedef struct {
    const qn_viewport *view;
    const qn_tools *tools;
    qn_canvas *canvas;
    qn_scene *scene; /* NULL in 2D. */
    const qn_level *level;
} marker;

typedef struct {
    qn_color color;
    float width; /* Points. */
    float fill;  /* The opacity inside it, in 2D. */
    bool on_top;
} mark_style;

static bool is_square(const marker *self) {
    return self->view->eye.lattice.kind == QN_SQUARES;
}

static qn_rect rect_of(const marker *self, qn_box box) {
    if (!is_square(self)) { /* Upright, as an entity is drawn. */
        const qn_eye *eye = &self->view->eye;
        const qn_vec2 centre = qn_eye_pixel(eye, qn_v3_xy(qn_box_centre(box)));
        const qn_vec2 size = {(box.max.x - box.min.x) * eye->zoom,
                              (box.max.y - box.min.y) * eye->zoom * eye->lattice.size.y};
        return (qn_rect){centre.x - size.x / 2, centre.y - size.y / 2, size.x, size.y};
    }
    qn_vec2 low = qn_eye_pixel(&self->view->eye, qn_v3_xy(box.min));
    qn_vec2 high = qn_eye_pixel(&self->view->eye, qn_v3_xy(box.max));
    return (qn_rect){low.x, low.y, high.x - low.x, high.y - low.y};
}

static float pixels_wide(const marker *self, mark_style style) {
    return qn_maxf(roundf(style.width * self->view->scale), 1);
}

static void mark_box(const marker *self, qn_box box, mark_style style) {
    const float width = pixels_wide(self, style);
    if (self->scene) {
        qn_scene_outline(
            self->scene, box,
            (qn_line_style){style.color, width, style.on_top ? QN_DEPTH_ON_TOP : QN_DEPTH_TESTED});
        return;
    }
    if (style.fill > 0) {
        qn_draw_rect(self->canvas, rect_of(self, box), qn_color_fade(style.color, style.fill));
    }
    qn_draw_rect_outline(self->canvas, rect_of(self, box), width, style.color);
}

static qn_box box_of(const marker *self, qn_region region) {
    qn_box first = qn_shown_cell_box(self->view->stage->game, &self->level->grid, region.min);
    qn_box last = qn_shown_cell_box(self->view->stage->game, &self->level->grid, region.max);
    return (qn_box){qn_v3_min(first.min, last.min), qn_v3_max(first.max, last.max)};
}

static void mark_region(const marker *self, qn_region region, mark_style style) {
    if (is_square(self)) {
        mark_box(self, box_of(self, region), style);
    } else {
        qn_outline_cells(&self->view->eye, self->canvas, region, pixels_wide(self, style),
                         style.color, style.fill);
    }
}

static void mark_selection(const marker *self, const qn_selection *selection, qn_cell offset) {
    mark_style style = {qn_rgb(QN_EDITOR_SELECTED), 2, 0.22F, true};
    for (int32_t i = 0; i < qn_min(selection->count, MAX_MARKED_REGIONS); i++) {
        mark_region(self, qn_region_moved(selection->items[i], offset), style);
    }
}

static void mark_line(const marker *self, qn_vec2 from, qn_vec2 to, int32_t number) {
    qn_color color = qn_color_fade(qn_rgb(0xffffff), number % MAJOR_LINE == 0 ? 0.22F : 0.10F);
    if (self->scene) {
        qn_scene_line(self->scene, qn_v3(from.x, from.y, 0), qn_v3(to.x, to.y, 0),
                      (qn_line_style){.color = color});
        return;
    }
    qn_rect rect = rect_of(self, (qn_box){{from.x, from.y, 0}, {to.x, to.y, 0}});
    qn_draw_rect(self->canvas, (qn_rect){rect.x, rect.y, qn_maxf(rect.w, 1), qn_maxf(rect.h, 1)},
                 color);
}

static void mark_grid(const marker *self) {
    const qn_eye *eye = &self->view->eye;
    if (self->view->hides_grid || eye->zoom < LEAST_GRID_POINTS * self->view->scale) {
        return;
    }
    if (!is_square(self)) {
        qn_outline_each_cell(eye, self->canvas, qn_color_fade(qn_rgb(0xffffff), 0.14F));
        return;
    }
    qn_vec2 reach = self->scene ? qn_v2(GRID_REACH_3D, GRID_REACH_3D)
                                : qn_v2_scale(eye->output, 0.5F / eye->zoom);
    qn_vec2 size = qn_v3_xy(qn_cell_corner(eye->world));
    qn_vec2 low = {qn_clampf(floorf(eye->target.x - reach.x), 0, size.x),
                   qn_clampf(floorf(eye->target.y - reach.y), 0, size.y)};
    qn_vec2 high = {qn_clampf(ceilf(eye->target.x + reach.x), 0, size.x),
                    qn_clampf(ceilf(eye->target.y + reach.y), 0, size.y)};
    for (int32_t x = (int32_t)low.x; x <= (int32_t)high.x && low.y < high.y; x++) {
        mark_line(self, qn_v2((float)x, low.y), qn_v2((float)x, high.y), x);
    }
    for (int32_t y = (int32_t)low.y; y <= (int32_t)high.y && low.x < high.x; y++) {
        mark_line(self, qn_v2(low.x, (float)y), qn_v2(high.x, (float)y), y);
    }
}

/* In 2D, the ground that lies all round a level of squares is dimmed. */
static void mark_bounds(const marker *self) {
    const qn_region all = qn_grid_bounds(&self->level->grid);
    if (!self->scene && is_square(self)) {
        qn_vec2 output = self->view->eye.output;
        qn_rect inside = rect_of(self, box_of(self, all));
        float top = qn_clampf(roundf(inside.y), 0, output.y);
        float bottom = qn_clampf(roundf(inside.y + inside.h), 0, output.y);
        float left = qn_clampf(inside.x, 0, output.x);
        float right = qn_clampf(inside.x + inside.w, 0, output.x);
        const qn_rect outside[] = {{0, 0, output.x, top},
                                   {0, bottom, output.x, output.y - bottom},
                                   {0, top, left, bottom - top},
                                   {right, top, output.x - right, bottom - top}};
        for (int32_t i = 0; i < QN_COUNT(outside); i++) {
            qn_draw_rect(self->canvas, outside[i], qn_color_fade(qn_rgb(0x101218), 0.7F));
        }
    }
    mark_region(self, all, (mark_style){qn_color_fade(qn_rgb(0xffffff), 0.4F), 1});
}

static void mark_placement(const marker *self, const qn_placement *placed, bool lit) {
    const qn_entity_kind *kind = &self->level->tables->entities[placed->kind];
    qn_box box = qn_marker_box(self->level->tables, placed);
    if (placed->id == self->tools->chosen && placed->id != 0) {
        mark_box(self, box, (mark_style){qn_rgb(QN_EDITOR_SELECTED), 2, 0.2F, true});
    } else {
        mark_box(self, box,
                 (mark_style){qn_color_fade(qn_rgb(kind->color), lit ? 1 : 0.75F), lit ? 2 : 1,
                              0.12F, lit});
    }
}

static void mark_icon(const marker *self, qn_icon icon, qn_cell cell, int32_t turn) {
    const qn_sprite picture = qn_icon_picture(self->view->stage->assets, icon);
    qn_rect place = rect_of(self, box_of(self, (qn_region){cell, cell}));
    if (!is_square(self) && picture.width > 0) { /* It stands on the bottom of the cell. */
        const float height = place.w * (float)picture.height / (float)picture.width;
        place = (qn_rect){place.x, place.y + place.h - height, place.w, height};
    }
    qn_draw_sprite_in(self->canvas, picture, place,
                      &(qn_sprite_style){.fade = 0.3F, .flip = (uint32_t)turn});
}

static void mark_tile(const marker *self, qn_tile tile, qn_cell cell) {
    mark_icon(self, self->level->tables->cells[qn_tile_kind(tile)].icon, cell, qn_tile_turn(tile));
}

/* Faint pictures of the cells in `region` of `grid`, with its first one at `corner`. */
static void mark_tiles(const marker *self, const qn_grid *grid, qn_region region, qn_cell corner) {
    const qn_cell size = qn_region_size(region);
    for (int32_t y = 0; y < qn_min(size.y, MAX_PICTURED_SIDE); y++) {
        for (int32_t x = 0; x < qn_min(size.x, MAX_PICTURED_SIDE); x++) {
            const qn_tile tile = qn_grid_get(grid, qn_cell_add(region.min, qn_cell_at(x, y, 0)));
            if (tile != 0) {
                mark_tile(self, tile, qn_cell_add(corner, qn_cell_at(x, y, 0)));
            }
        }
    }
}

static void mark_model(const marker *self, qn_cell cell) {
    const qn_brush *brush = &self->tools->brush;
    const qn_tables *tables = self->level->tables;
    qn_placement placed = brush->model;
    placed.at = qn_cell_corner(cell);
    const qn_icon *icon = brush->paints_entity ? &tables->entities[placed.kind].icon
                                               : &tables->cells[qn_tile_kind(brush->tile)].icon;
    const qn_model *model = qn_icon_model(self->view->stage->assets, icon);
    if (!model) {
        return;
    }
    if (brush->paints_entity) {
        const float yaw = qn_placement_facing(tables, &placed);
        qn_scene_model(self->scene, model, qn_box_matrix(qn_placement_box(tables, &placed), yaw));
    } else if (icon->set == QN_ICON_JOINED) {
        const qn_grid *grid = qn_level_layer(self->level, self->tools->layer);
        qn_scene_joined(self->scene, model, NULL,
                        qn_cell_joins(grid, cell, qn_tile_kind(brush->tile)),
                        qn_cell_matrix(cell, 0));
    } else {
        qn_scene_model(self->scene, model, qn_cell_matrix(cell, qn_tile_turn(brush->tile)));
    }
}

/* A faint picture of what the brush would put in `cell`. */
static void mark_brush(const marker *self, qn_cell cell) {
    const qn_brush *brush = &self->tools->brush;
    if (self->scene) {
        mark_model(self, cell);
    } else if (brush->paints_entity) {
        mark_icon(self, self->level->tables->entities[brush->model.kind].icon, cell,
                  brush->model.turn);
    } else if (brush->stamp.size.x > 0) {
        mark_tiles(self, &brush->stamp, qn_grid_bounds(&brush->stamp),
                   qn_tools_brush_region(self->tools, cell).min);
    } else {
        mark_tile(self, brush->tile, cell);
    }
}

static void mark_clipboard(const marker *self, qn_cell offset) {
    const qn_tools *tools = self->tools;
    for (int32_t layer = 0; !self->scene && layer < qn_tables_layer_count(self->level->tables);
         layer++) {
        for (int32_t i = 0;
             tools->clipboard_layers & QN_BIT(layer) && i < tools->clipboard_cells.count; i++) {
            const qn_region region = tools->clipboard_cells.items[i];
            mark_tiles(self, qn_level_layer(&tools->clipboard, layer), region,
                       qn_cell_add(region.min, offset));
        }
    }
    mark_selection(self, &tools->clipboard_cells, offset);
}

/* In a level of many layers, a patch of grid under the cursor's cell, and a plumb line to what lies
 * below, show how high it is. */
static void mark_height(const marker *self, qn_cell cell) {
    qn_vec3 corner = qn_cell_corner(cell);
    for (int32_t i = -PATCH_REACH; i <= PATCH_REACH + 1 && !self->view->hides_grid; i++) {
        qn_line_style faint = {.color = qn_color_fade(qn_rgb(QN_EDITOR_ACCENT), 0.55F)};
        qn_scene_line(self->scene, qn_v3_add(corner, qn_v3((float)i, -PATCH_REACH, 0)),
                      qn_v3_add(corner, qn_v3((float)i, PATCH_REACH + 1, 0)), faint);
        qn_scene_line(self->scene, qn_v3_add(corner, qn_v3(-PATCH_REACH, (float)i, 0)),
                      qn_v3_add(corner, qn_v3(PATCH_REACH + 1, (float)i, 0)), faint);
    }
    qn_vec3 foot = qn_v3_add(corner, qn_v3(0.5F, 0.5F, 0));
    qn_scene_line(self->scene, foot, qn_v3(foot.x, foot.y, 0),
                  (qn_line_style){.color = qn_rgb(QN_EDITOR_ACCENT)});
}

static void mark_cursor(const marker *self, const qn_pick *pick) {
    const qn_tools *tools = self->tools;
    qn_cell cell =
        tools->drag.kind != QN_DRAG_NONE ? tools->drag.last : qn_tools_target(tools, pick);
    if (tools->pasting) {
        mark_clipboard(self, qn_tools_paste_offset(tools, pick));
        return;
    }
    if (tools->tool == QN_TOOL_POINTER || tools->link.asker != 0 ||
        !qn_grid_contains(&self->level->grid, cell)) {
        return;
    }
    if (qn_tool_builds(tools->tool) || tools->tool == QN_TOOL_FILL) {
        mark_brush(self, cell);
    }
    if (self->scene && self->level->grid.size.z > 1 && qn_tool_builds(tools->tool)) {
        mark_height(self, cell);
    }
    uint32_t color = tools->tool == QN_TOOL_ERASE ? 0xff6b5e : QN_EDITOR_ACCENT;
    const qn_region region = tools->drag.kind == QN_DRAG_PICK
                                 ? qn_region_between(tools->drag.first, cell)
                                 : qn_tools_brush_region(tools, cell);
    mark_region(self, region, (mark_style){qn_rgb(color), 2, 0.12F, true});
}

void qn_viewport_draw_marks(const qn_viewport *view, const qn_viewport_frame *frame,
                            qn_scene *scene) {
    const qn_tools *tools = frame->tools;
    bool is_3d = qn_viewport_is_3d(view);
    marker self = {view, tools, frame->canvas, is_3d ? scene : NULL, qn_tools_level(tools)};
    if (is_3d && !self.scene) {
        return;
    }
    qn_canvas_use_pixels(frame->canvas);
    mark_grid(&self);
    mark_bounds(&self);
    for (int32_t i = 0; i < self.level->placements.count; i++) {
        const qn_placement *placed = &self.level->placements.items[i];
        if (qn_placement_cell(placed).z < qn_viewport_layers(view)) {
            mark_placement(&self, placed, placed->id == frame->hover.placement);
        }
    }
    const qn_entity *living = qn_tools_living(tools);
    if (living) {
        mark_box(&self, qn_entity_box(living),
                 (mark_style){qn_rgb(QN_EDITOR_SELECTED), 1, 0, true});
    }
    mark_selection(&self, &tools->selection, qn_cell_at(0, 0, 0));
    if (frame->hover.found) {
        mark_cursor(&self, &frame->hover);
    }
    qn_viewport_draw_links(view, frame);
    qn_viewport_draw_pins(view, frame->canvas, tools->chosen);
}
