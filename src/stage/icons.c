#include <quoin/icons.h>

#include "core/arena.h"
#include "core/language/formats.h"
#include "core/misuse.h"
#include "render/canvas/canvas.h"
#include "sim/inspect.h"
#include "stage/assets.h"
#include "stage/icons.h"
#include "stage/kit.h"
#include "stage/layer_view.h"
#include "stage/map_art.h"
#include "world/lattice.h"
#include "world/tables.h"

#include <quoin/autotile.h>
#include <quoin/box.h>
#include <quoin/prompt.h>
#include <quoin/shapes.h>
#include <quoin/stage.h>
#include <quoin/tiles.h>

#include <stdarg.h>
#include <stdlib.h>

enum {
    KINDS_AT_HAND = 64, /* Kinds of cell whose pictures are kept while a frame is drawn. */
    LABEL_BYTES = 512,
    LABEL_MARGIN = 4,
    FRAME_TICKS = 20,
    LEAST_CELL_PIXELS = 4, /* From so far away that cells are smaller, one stands for several. */
};

static const qn_tables *tables_of(const qn_shot *shot) {
    return &qn_sim_game(shot->sim)->tables;
}

/* What an icon shows at some moment. */
typedef struct {
    qn_sheet frames;
    qn_vec2 size;   /* Of a frame before its clear edges were trimmed. */
    qn_vec2 offset; /* Of what is left, in that. */
} icon_view;

static qn_aseprite_frame animated_picture(qn_assets *assets, const qn_icon *icon, int64_t ticks,
                                          qn_vec2 *size) {
    const qn_aseprite *animation = qn_assets_aseprite(assets, icon->file);
    const qn_aseprite_tag *tag = icon->tag ? qn_aseprite_find_tag(animation, icon->tag) : NULL;
    if (icon->tag && !tag) {
        qn_assets_fail(assets, icon->file, "it has no tag \"%s\"", icon->tag);
    }
    *size = qn_v2((float)animation->width, (float)animation->height);
    return animation->frames.items[qn_aseprite_frame_at(animation, tag, ticks)];
}

static icon_view view_of(qn_assets *assets, const qn_icon *icon, int64_t ticks) {
    icon_view view = {0};
    if (!icon->file || qn_icon_model(assets, icon)) {
        return view;
    }
    const bool is_animated = qn_path_has_extension(icon->file, ".aseprite .ase .json");
    const qn_aseprite_frame picture =
        is_animated ? animated_picture(assets, icon, ticks, &view.size)
                    : (qn_aseprite_frame){qn_texture_sprite(qn_assets_texture(assets, icon->file))};
    const qn_rect part = icon->part;
    const int32_t width = part.w > 0 ? (int32_t)part.w : picture.sprite.width;
    const int32_t height = part.h > 0 ? (int32_t)part.h : picture.sprite.height;
    const int32_t frame_width = icon->set == QN_ICON_SINGLE ? width : qn_min(width, height);
    view.frames = (qn_sheet){.texture = picture.sprite.texture,
                             .x = picture.sprite.x + (int32_t)part.x,
                             .y = picture.sprite.y + (int32_t)part.y,
                             .frame_width = frame_width,
                             .frame_height = height,
                             .columns = frame_width > 0 ? width / frame_width : 1,
                             .rows = 1};
    if (is_animated && part.w <= 0 && icon->set == QN_ICON_SINGLE) {
        view.offset = picture.offset;
    } else {
        view.size = qn_v2((float)frame_width, (float)height);
    }
    return view;
}

qn_sheet qn_icon_frames(qn_assets *assets, const qn_icon *icon) {
    return view_of(assets, icon, 0).frames;
}

static qn_sprite choose_frame(const qn_shot *shot, const qn_sheet *frames, qn_icon_set set,
                              const qn_grid *grid, qn_cell cell) {
    uint64_t frame = 0;
    if (set == QN_ICON_JOINED) {
        frame = qn_autotile_sides(grid, cell, (qn_join_rule){0});
    } else if (set != QN_ICON_SINGLE) {
        frame = qn_hash_bytes(&cell, sizeof cell, 0) % (uint64_t)frames->columns;
    }
    if (set == QN_ICON_ANIMATED) {
        frame += (uint64_t)(qn_sim_ticks(shot->sim) / FRAME_TICKS);
    }
    return qn_sheet_frame(frames, (int32_t)(frame % (uint64_t)frames->columns));
}

static qn_region visible_cells(const qn_shot *shot) {
    const qn_lattice lattice = qn_lattice_of(tables_of(shot));
    return qn_lattice_cells_near(&lattice, qn_canvas_visible(shot->canvas));
}

typedef struct {
    const qn_cell_kind *kind;
    icon_view view;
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
    const qn_tables *tables = tables_of(shot);
    if (!qn_expect_index("qn_draw_cells", "cell kind", qn_tile_kind(tile), tables->cell_count)) {
        return (qn_tile_picture){0};
    }
    const qn_cell_kind *kind = &tables->cells[qn_tile_kind(tile)];
    kind_view *kept = &coat->at_hand[qn_tile_kind(tile) % KINDS_AT_HAND];
    if (kept->kind != kind) {
        *kept = (kind_view){kind, view_of(shot->assets, &kind->icon, qn_sim_ticks(shot->sim))};
    }
    const icon_view *view = &kept->view;
    if (!view->frames.texture) {
        return (qn_tile_picture){.color = qn_rgb(kind->color)};
    }
    if (view->size.x <= 0 || view->size.y <= 0) {
        return (qn_tile_picture){0};
    }
    const qn_sprite sprite = choose_frame(shot, &view->frames, kind->icon.set, coat->grid, cell);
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
    const lattice_coat self = {&coat, qn_lattice_of(tables_of(shot)), band,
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
    const qn_region visible = visible_cells(shot);
    qn_region region =
        shot->editing || layer > 0 ? qn_grid_clip(qn_sim_grid(shot->sim), visible) : visible;
    region.min.y =
        qn_floor(qn_maxf(qn_minf(band.from, (float)region.max.y + 1), (float)region.min.y));
    region.max.y =
        qn_floor(qn_minf(qn_maxf(band.to, (float)region.min.y) - 1, (float)region.max.y));
    const float side = (float)tables_of(shot)->cell_pixels;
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
    if (qn_layer_begin(shot->canvas, layer, &start)) {
        qn_map_art_draw_layer(shot, layer, band);
        if (tables_of(shot)->tiling.kind == QN_SQUARES) {
            draw_square_cells(shot, layer, band);
        } else {
            draw_lattice_cells(shot, layer, band);
        }
        qn_layer_end(shot->canvas, start);
    }
}

typedef enum { BELOW, AMONG, ABOVE } height;

static void draw_layers(const qn_shot *shot, height wanted, qn_band band) {
    const qn_tables *tables = tables_of(shot);
    for (int32_t i = 0; i < qn_tables_layer_count(tables); i++) {
        const qn_layer_desc layer =
            tables->layer_count > 0 ? tables->layers[i] : (qn_layer_desc){0};
        const height unless_above = layer.sorted ? AMONG : BELOW;
        if ((layer.above ? ABOVE : unless_above) == wanted && (!layer.hidden || shot->editing)) {
            draw_band(shot, i, band);
        }
    }
}

void qn_draw_cells(const qn_shot *shot) {
    qn_map_art_draw_background(shot);
    draw_layers(shot, BELOW, QN_WHOLE_BAND);
}

void qn_draw_cells_above(const qn_shot *shot) {
    draw_layers(shot, ABOVE, QN_WHOLE_BAND);
}

typedef struct {
    float foot;
    const qn_entity *entity;
} standing_entity;

/* Among equals, the kinds that come first in the table are on top. */
static int compare_feet(const void *left, const void *right) {
    const standing_entity *a = left;
    const standing_entity *b = right;
    if (a->foot != b->foot) {
        return a->foot < b->foot ? -1 : 1;
    }
    if (a->entity->kind != b->entity->kind) {
        return b->entity->kind - a->entity->kind;
    }
    return a->entity->handle.bits < b->entity->handle.bits ? -1 : 1;
}

/* In the units of a band. */
static float foot_of(const qn_lattice *unit, qn_box box) {
    const float hair =
        1.0F / 256; /* Puts it before the cell that it stands on, despite rounding. */
    if (unit->kind == QN_SQUARES) {
        return box.max.y;
    }
    return qn_lattice_point(unit, qn_v3_xy(qn_box_centre(box))).y +
           (box.max.y - box.min.y) * unit->size.y / 2 + hair;
}

void qn_draw_sorted(const qn_shot *shot,
                    void (*draw)(const qn_shot *shot, const qn_entity *entity)) {
    enum { MARGIN = 8 }; /* Cells by which a picture may reach beyond its entity's box. */
    const qn_entities *all = qn_sim_entities(shot->sim);
    standing_entity *order = qn_arena_alloc(&shot->canvas->frame.arena,
                                            (size_t)(qn_entity_count(all) + 1) * sizeof *order);
    const qn_region seen = visible_cells(shot);
    const qn_box near = {{(float)(seen.min.x - MARGIN), (float)(seen.min.y - MARGIN), -QN_MAX_SIDE},
                         {(float)(seen.max.x + MARGIN), (float)(seen.max.y + MARGIN), QN_MAX_SIDE}};
    const qn_lattice unit = qn_unit_lattice_of(tables_of(shot));
    int32_t count = 0;
    QN_EACH_ENTITY(entity, all) {
        const qn_box box = qn_box_around(qn_entity_shown_at(entity, shot->blend), entity->size);
        if (qn_box_overlaps(box, near)) {
            order[count++] = (standing_entity){foot_of(&unit, box), entity};
        }
    }
    qsort(order, (size_t)count, sizeof *order, compare_feet);
    qn_band band = QN_WHOLE_BAND;
    for (int32_t i = 0; i < count; i++) {
        if (order[i].foot > band.from) {
            draw_layers(shot, AMONG, (qn_band){band.from, order[i].foot});
            band.from = order[i].foot;
        }
        if (draw) {
            draw(shot, order[i].entity);
        } else {
            qn_draw_entity(shot, order[i].entity, NULL);
        }
    }
    draw_layers(shot, AMONG, band);
}

void qn_draw_entity_as(const qn_shot *shot, const qn_entity *entity, const char *tag, int64_t ticks,
                       const qn_sprite_style *style) {
    if (!qn_expect_given("qn_draw_entity", "entity", entity) ||
        !qn_expect_index("qn_draw_entity", "kind", entity->kind, tables_of(shot)->entity_count)) {
        return;
    }
    const qn_entity_kind *kind = &tables_of(shot)->entities[entity->kind];
    const float side = (float)tables_of(shot)->cell_pixels;
    const qn_vec2 centre = qn_world_pixel(tables_of(shot), qn_entity_shown_at(entity, shot->blend));
    const qn_vec2 size = {entity->size.x * side,
                          entity->size.y * qn_lattice_of(tables_of(shot)).size.y};
    qn_icon icon = kind->icon;
    icon.tag = tag ? tag : icon.tag;
    const icon_view view = view_of(shot->assets, &icon, ticks);
    if (!view.frames.texture) {
        const qn_rect box = {centre.x - size.x / 2, centre.y - size.y / 2, size.x, size.y};
        qn_draw_round_rect(shot->canvas, box, side / 4, qn_rgb(kind->color));
        return;
    }
    /* Its handle stands in for a cell, so that it keeps its looks as it moves. */
    const qn_cell identity = {(int32_t)(entity->handle.bits & INT32_MAX), 0, 0};
    const qn_sprite sprite =
        choose_frame(shot, &view.frames, icon.set, qn_sim_grid(shot->sim), identity);
    qn_sprite_style standing =
        style ? *style : (qn_sprite_style){.flip = (uint32_t)qn_sim_placed_turn(shot->sim, entity)};
    const qn_vec2 trimmed = qn_v2_sub(view.size, qn_v2((float)sprite.width, (float)sprite.height));
    const qn_vec2 offset = {standing.flip & QN_FLIP_X ? trimmed.x - view.offset.x : view.offset.x,
                            standing.flip & QN_FLIP_Y ? trimmed.y - view.offset.y : view.offset.y};
    standing.origin = qn_v2_sub(qn_v2(view.size.x / 2, view.size.y), offset);
    qn_draw_sprite(shot->canvas, sprite, qn_v2(centre.x, centre.y + size.y / 2), &standing);
}

void qn_draw_entity(const qn_shot *shot, const qn_entity *entity, const qn_sprite_style *style) {
    qn_draw_entity_as(shot, entity, NULL, qn_sim_ticks(shot->sim), style);
}

void qn_draw_entities(const qn_shot *shot) {
    const qn_entities *all = qn_sim_entities(shot->sim);
    for (int32_t kind = tables_of(shot)->entity_count - 1; kind >= 0; kind--) {
        QN_EACH_OF_KIND(entity, all, kind) {
            qn_draw_entity(shot, entity, NULL);
        }
    }
}

typedef float veil_thickness(const void *context, qn_cell cell);

static void draw_veil(const qn_shot *shot, qn_color color, veil_thickness *thickness,
                      const void *context) {
    /* A square between the centres of four cells. Its corners 0 to 2 and 1 to 3 are triangles. */
    static const qn_cell CORNERS[] = {{-1, -1, 0}, {0, -1, 0}, {-1, 0, 0}, {0, 0, 0}};
    if (shot->editing) {
        return;
    }
    const qn_region region = visible_cells(shot);
    for (int32_t y = region.min.y; y <= region.max.y + 1; y++) {
        for (int32_t x = region.min.x; x <= region.max.x + 1; x++) {
            qn_vec2 points[QN_COUNT(CORNERS)];
            qn_color colors[QN_COUNT(CORNERS)];
            for (int32_t i = 0; i < QN_COUNT(CORNERS); i++) {
                const qn_cell cell = qn_cell_add(qn_cell_at(x, y, 0), CORNERS[i]);
                points[i] = qn_cell_pixel(shot, cell);
                colors[i] = qn_color_fade(color, qn_clampf(thickness(context, cell), 0, 1));
            }
            qn_draw_triangle(shot->canvas, points, colors);
            qn_draw_triangle(shot->canvas, points + 1, colors + 1);
        }
    }
}

typedef struct {
    const qn_shot *shot;
    float (*thickness)(const qn_shot *shot, qn_cell cell);
} own_veil;

static float own_thickness(const void *context, qn_cell cell) {
    const own_veil *veil = context;
    return veil->thickness(veil->shot, cell);
}

void qn_draw_veil(const qn_shot *shot, qn_color color,
                  float (*thickness)(const qn_shot *shot, qn_cell cell)) {
    draw_veil(shot, color, own_thickness, &(own_veil){shot, thickness});
}

typedef struct {
    float amount, reach;
    int32_t count;
    qn_vec2 glows[QN_MAX_GLOWS];
} darkness;

static float darkness_at(const void *context, qn_cell cell) {
    const float clear = 0.2F; /* The share of a glow's reach that it lights in full. */
    const darkness *night = context;
    const qn_vec2 centre = qn_v3_xy(qn_cell_centre(cell));
    float thickness = night->amount;
    for (int32_t i = 0; i < night->count; i++) {
        const float share = qn_v2_distance(night->glows[i], centre) / night->reach;
        thickness *= qn_clampf((share - clear) / (1 - clear), 0, 1);
    }
    return thickness;
}

void qn_draw_darkness(const qn_shot *shot, qn_color color, float amount, uint32_t tags,
                      float reach) {
    if (amount <= 0) {
        return;
    }
    const qn_box lit = qn_box_grow(qn_box_of_region(visible_cells(shot)), reach + 1);
    darkness night = {amount, reach};
    QN_EACH_ENTITY(entity, qn_sim_entities(shot->sim)) {
        const qn_vec3 at = qn_entity_shown_at(entity, shot->blend);
        const bool glows = entity->tags & tags && reach > 0;
        if (glows && night.count < QN_MAX_GLOWS && qn_box_distance_squared(lit, at) == 0) {
            night.glows[night.count++] = qn_v3_xy(at);
        }
    }
    draw_veil(shot, color, darkness_at, &night);
}

void qn_draw_label(const qn_shot *shot, qn_anchor anchor, const char *format, ...) {
    char text[LABEL_BYTES];
    va_list arguments;
    va_start(arguments, format);
    qn_format(text, sizeof text, format, arguments);
    va_end(arguments);
    const qn_prompt_style style = {
        .text = {QN_FACE_PIXEL, .anchor = anchor, .outline = qn_rgb(0x1a1626)}, .bare = true};
    const qn_vec2 at = qn_canvas_anchor(shot->canvas, anchor, qn_v2(LABEL_MARGIN, LABEL_MARGIN));
    qn_draw_prompt(shot, at, &style, text);
}

qn_vec2 qn_cell_pixel(const qn_shot *shot, qn_cell cell) {
    return qn_world_pixel(tables_of(shot), qn_cell_centre(cell));
}

void qn_aim_at(qn_shot *shot, qn_vec3 point) {
    const qn_lattice lattice = qn_lattice_of(tables_of(shot));
    const qn_rect level = qn_lattice_area(&lattice, qn_grid_bounds(qn_sim_grid(shot->sim)));
    shot->camera2.centre = qn_lattice_point(&lattice, qn_v3_xy(point));
    shot->camera2 = qn_camera2_clamp(shot->camera2, shot->size, level);
}
