#include "import/map_level/brush.h"

#include "geometry/outline.h"
#include "import/map/layout.h"

#include <quoin/outline.h>

typedef QN_ARRAY(qn_vec2) polygon;

int32_t qn_map_cell_turn(qn_map_cell cell) {
    return (cell & QN_MAP_FLIP_X ? QN_TURN_FLIP_X : 0) |
           (cell & QN_MAP_FLIP_Y ? QN_TURN_FLIP_Y : 0) |
           (cell & QN_MAP_FLIP_DIAGONAL ? QN_TURN_SWAP : 0);
}

static void put(const qn_map_brush *brush, qn_cell cell, qn_tile tile) {
    qn_map_import *import = brush->import;
    qn_grid_set(qn_level_layer_mut(&import->level, brush->layer), cell, tile);
    if (brush->is_icon && import->icons.size.x == 0) {
        qn_grid_create(&import->icons, import->level.grid.size, NULL);
    }
    const qn_tile bit = 1U << brush->layer;
    qn_grid_set(&import->icons, cell,
                (qn_grid_get(&import->icons, cell) & ~bit) | (brush->is_icon ? bit : 0));
}

/* The part of `region` that is on the level; or none, once too much has been painted. */
static qn_region afford(qn_map_import *import, qn_region region, int64_t cost_of_cell) {
    region = qn_grid_clip(&import->level.grid, region);
    const qn_cell size = qn_region_size(region);
    import->paint_left -= cost_of_cell * qn_max(size.x, 0) * qn_max(size.y, 0);
    return import->paint_left < 0 ? QN_NO_CELLS : region;
}

void qn_map_fill(const qn_map_brush *brush, qn_rect rect, const qn_map_object *shape,
                 qn_vec2 offset) {
    qn_map_import *import = brush->import;
    const qn_region region = afford(import, qn_map_import_region(import, rect), 1);
    for (int32_t y = region.min.y; y <= region.max.y; y++) {
        for (int32_t x = region.min.x; x <= region.max.x; x++) {
            const qn_vec2 centre = {import->origin.x + ((float)x + 0.5F) * import->cell_size.x,
                                    import->origin.y + ((float)y + 0.5F) * import->cell_size.y};
            if (!shape || qn_map_object_contains(shape, qn_v2_sub(centre, offset))) {
                put(brush, qn_cell_at(x, y, 0), brush->tile);
            }
        }
    }
}

void qn_map_fill_lattice(const qn_map_brush *brush, const qn_map_object *shape) {
    qn_map_import *import = brush->import;
    const qn_region region =
        shape->cell ? QN_NO_CELLS : afford(import, qn_map_object_reach(import, shape), 1);
    bool covers_any = false;
    for (int32_t y = region.min.y; y <= region.max.y; y++) {
        for (int32_t x = region.min.x; x <= region.max.x; x++) {
            if (qn_map_object_covers(import, shape, qn_cell_at(x, y, 0))) {
                put(brush, qn_cell_at(x, y, 0), brush->tile);
                covers_any = true;
            }
        }
    }
    if (!covers_any) {
        put(brush, qn_map_object_cell(import, shape), brush->tile);
    }
}

static const qn_cell_kind *kind_of(const qn_map_brush *brush, qn_tile tile) {
    return &brush->import->level.tables->cells[qn_tile_kind(tile)];
}

static bool blocks_whole_cell(const qn_cell_kind *kind) {
    return kind->flags & (QN_CELL_SOLID | QN_CELL_PLATFORM) && kind->shape.form == QN_FORM_WHOLE;
}

/* The brush's kind if it takes shapes, else the first like it that does; or QN_NO_KIND. */
static int32_t shaped_kind(const qn_map_brush *brush) {
    const qn_tables *tables = brush->import->level.tables;
    const qn_cell_kind *own = kind_of(brush, brush->tile);
    if (own->shape.form == QN_FORM_BY_VALUE) {
        return qn_tile_kind(brush->tile);
    }
    for (int32_t i = 0; blocks_whole_cell(own) && i < tables->cell_count; i++) {
        if (tables->cells[i].shape.form == QN_FORM_BY_VALUE &&
            tables->cells[i].flags == own->flags) {
            return i;
        }
    }
    return QN_NO_KIND;
}

/* A part of a cell never opens one that is solid already. */
static void put_fitted(const qn_map_brush *brush, qn_cell cell, qn_shape_fit fit, int32_t turn) {
    const qn_tile under = qn_grid_get(qn_level_layer(&brush->import->level, brush->layer), cell);
    const qn_cell_kind *kind = kind_of(brush, under);
    if (fit.value == 0) {
        put(brush, cell, brush->tile);
    } else if (!blocks_whole_cell(kind) || !(kind->flags & QN_CELL_SOLID)) {
        put(brush, cell, qn_tile_with_turn(qn_tile_make(shaped_kind(brush), fit.value), turn));
        fit.exact = fit.exact && kind->shape.form == QN_FORM_WHOLE;
    }
    if (!fit.exact) {
        qn_omit(&brush->import->left_out,
                "the detail of collision shapes beyond one box or slope in a cell");
    }
}

/* Appends the corners of a shape that has an inside, in its layer or tile. */
static void trace(const qn_map_object *shape, polygon *out) {
    enum { ROUND_CORNERS = 16 };
    const qn_vec2 size = shape->size;
    const qn_vec2 middle = {(0.5F - shape->pivot.x) * size.x, (0.5F - shape->pivot.y) * size.y};
    const bool is_round = shape->shape == QN_OBJECT_ELLIPSE || shape->shape == QN_OBJECT_CAPSULE;
    const int32_t first = out->count;
    for (int32_t i = 0; shape->shape == QN_OBJECT_POLYGON && i < shape->point_count; i++) {
        *QN_PUSH(*out) = shape->points[i];
    }
    for (int32_t i = 0; shape->shape == QN_OBJECT_RECTANGLE && i < 4; i++) {
        *QN_PUSH(*out) = qn_v2(middle.x + (i == 1 || i == 2 ? size.x : -size.x) / 2,
                               middle.y + (i >= 2 ? size.y : -size.y) / 2);
    }
    for (int32_t i = 0; is_round && i < ROUND_CORNERS; i++) {
        const qn_vec2 way = qn_v2_from_angle(qn_radians(360.0F * (float)i / ROUND_CORNERS));
        *QN_PUSH(*out) = qn_v2(middle.x + way.x * size.x / 2, middle.y + way.y * size.y / 2);
    }
    const qn_vec2 axis = shape->rotation != 0 ? qn_v2_from_angle(shape->rotation) : qn_v2(1, 0);
    for (int32_t i = first; i < out->count; i++) {
        const qn_vec2 at = out->items[i];
        out->items[i] = qn_v2(shape->position.x + at.x * axis.x - at.y * axis.y,
                              shape->position.y + at.x * axis.y + at.y * axis.x);
    }
}

/* A tile's shapes as one polygon, from 0 to 1 across its picture. Each after the first is reached
 * by a line with no width, there and back. */
static polygon trace_tile(const qn_map_tile *tile) {
    polygon all = {0};
    for (int32_t i = 0; i < tile->shape_count; i++) {
        const int32_t first = all.count;
        trace(&tile->shapes[i], &all);
        if (all.count > first && tile->shape_count > 1) {
            const qn_vec2 ends[] = {all.items[first], all.items[0]};
            *QN_PUSH(all) = ends[0];
            *QN_PUSH(all) = ends[1];
        }
    }
    for (int32_t i = 0; i < all.count; i++) {
        all.items[i].x /= (float)qn_max(tile->sprite.width, 1);
        all.items[i].y /= (float)qn_max(tile->sprite.height, 1);
    }
    return all;
}

/* How many of SAMPLES x SAMPLES points, from edge to edge of the unit cell, lie in the polygon. */
enum { SAMPLES = 7 };

static int32_t samples_inside(const polygon *shape) {
    const float inset = 0.02F;
    const float step = (1 - 2 * inset) / (SAMPLES - 1);
    int32_t inside = 0;
    for (int32_t y = 0; y < SAMPLES; y++) {
        for (int32_t x = 0; x < SAMPLES; x++) {
            inside += qn_loop_contains((qn_loop){shape->items, shape->count},
                                       qn_v2(inset + (float)x * step, inset + (float)y * step));
        }
    }
    return inside;
}

/* `shape` is in the map's pixels. */
static void carve(const qn_map_brush *brush, const polygon *shape) {
    qn_map_import *import = brush->import;
    const qn_rect bounds = qn_loop_bounds((qn_loop){shape->items, shape->count});
    const qn_region around = {
        qn_map_import_cell(import, qn_v2(bounds.x, bounds.y)),
        qn_map_import_cell(import, qn_v2(bounds.x + bounds.w, bounds.y + bounds.h))};
    const qn_region region = afford(import, around, shape->count);
    polygon local = {QN_NEW_ARRAY(qn_vec2, shape->count), shape->count};
    for (int32_t y = region.min.y; y <= region.max.y; y++) {
        for (int32_t x = region.min.x; x <= region.max.x; x++) {
            for (int32_t i = 0; i < shape->count; i++) {
                const qn_vec2 at = qn_v2_sub(shape->items[i], import->origin);
                local.items[i] = qn_v2(at.x / import->cell_size.x - (float)x,
                                       at.y / import->cell_size.y - (float)y);
            }
            const int32_t inside = samples_inside(&local);
            if (inside == SAMPLES * SAMPLES) {
                put(brush, qn_cell_at(x, y, 0), brush->tile);
            } else if (inside > 0 && shaped_kind(brush) >= 0) {
                put_fitted(brush, qn_cell_at(x, y, 0), qn_cell_shape_fit(local.items, local.count),
                           0);
            }
        }
    }
    qn_free(local.items);
}

bool qn_map_carve_object(const qn_map_brush *brush, const qn_map_object *object, qn_vec2 offset) {
    if (object->shape != QN_OBJECT_POLYGON || object->point_count < 3 || shaped_kind(brush) < 0) {
        return false;
    }
    polygon shape = {0};
    trace(object, &shape);
    for (int32_t i = 0; i < shape.count; i++) {
        shape.items[i] = qn_v2_add(shape.items[i], offset);
    }
    carve(brush, &shape);
    qn_free(shape.items);
    return true;
}

static bool is_one_cell(const qn_map_import *import, qn_rect rect) {
    const qn_vec2 size = import->cell_size;
    return rect.w == size.x && rect.h == size.y && fmodf(rect.x - import->origin.x, size.x) == 0 &&
           fmodf(rect.y - import->origin.y, size.y) == 0;
}

/* Shapes with no inside, such as a point or a line, stand for the whole tile. */
static qn_shape_fit fit_of_tile(const qn_map_import *import, qn_map_cell cell) {
    qn_tile_notes *notes = &import->tiles[cell & QN_MAP_TILE_BITS];
    if (!notes->is_fitted) {
        const polygon shape = trace_tile(qn_tilemap_tile(import->map, cell));
        notes->fit =
            shape.count >= 3 ? qn_cell_shape_fit(shape.items, shape.count) : (qn_shape_fit){0};
        notes->is_fitted = true;
        qn_free(shape.items);
    }
    return notes->fit;
}

static bool carve_large_tile(const qn_map_brush *brush, qn_map_cell cell, qn_rect rect) {
    const polygon shape = trace_tile(qn_tilemap_tile(brush->import->map, cell));
    for (int32_t i = 0; i < shape.count; i++) {
        qn_vec2 at = shape.items[i];
        at = cell & QN_MAP_FLIP_DIAGONAL ? qn_v2(at.y, at.x) : at;
        shape.items[i] = qn_v2(rect.x + (cell & QN_MAP_FLIP_X ? 1 - at.x : at.x) * rect.w,
                               rect.y + (cell & QN_MAP_FLIP_Y ? 1 - at.y : at.y) * rect.h);
    }
    if (shape.count >= 3) {
        carve(brush, &shape);
    }
    qn_free(shape.items);
    return shape.count >= 3;
}

bool qn_map_carve_tile(const qn_map_brush *brush, qn_map_cell cell, qn_rect rect) {
    qn_map_import *import = brush->import;
    if (qn_tilemap_tile(import->map, cell)->shape_count == 0) {
        return false;
    }
    const qn_cell_kind *kind = kind_of(brush, brush->tile);
    if (shaped_kind(brush) < 0) {
        if (blocks_whole_cell(kind) && fit_of_tile(import, cell).value != 0) {
            qn_omit(&import->left_out,
                    "collision shapes, so their cells are whole: no kind like \"%s\" is "
                    "QN_FORM_BY_VALUE",
                    kind->name);
        } else if (!blocks_whole_cell(kind) && !is_one_cell(import, rect)) {
            carve_large_tile(brush, cell, rect); /* A wide doorway opens all that it covers. */
        }
        return false;
    }
    if (!is_one_cell(import, rect)) {
        return carve_large_tile(brush, cell, rect);
    }
    put_fitted(brush, qn_map_import_cell(import, qn_rect_centre(rect)), fit_of_tile(import, cell),
               qn_map_cell_turn(cell));
    return true;
}
