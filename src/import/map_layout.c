#include "import/map_layout.h"

#include "import/map_store.h"

#include <quoin/outline.h>

qn_region qn_cells_union(qn_region a, qn_region b) {
    bool a_empty = a.max.x < a.min.x || a.max.y < a.min.y;
    bool b_empty = b.max.x < b.min.x || b.max.y < b.min.y;
    if (a_empty || b_empty) {
        return b_empty ? a : b;
    }
    return (qn_region){{qn_min(a.min.x, b.min.x), qn_min(a.min.y, b.min.y), 0},
                       {qn_max(a.max.x, b.max.x), qn_max(a.max.y, b.max.y), 0}};
}

qn_rect qn_areas_union(qn_rect a, qn_rect b) {
    if (a.w <= 0 || b.w <= 0) {
        return b.w <= 0 ? a : b;
    }
    qn_vec2 least = {qn_minf(a.x, b.x), qn_minf(a.y, b.y)};
    return (qn_rect){least.x, least.y, qn_maxf(a.x + a.w, b.x + b.w) - least.x,
                     qn_maxf(a.y + a.h, b.y + b.h) - least.y};
}

/* A staggered or hexagonal grid, whose sizes Tiled rounds down to whole, even pixels. */
typedef struct {
    qn_vec2 size;
    qn_vec2 slope; /* How far a cell's slanted sides run. */
    qn_vec2 step;  /* From one column or row to the next. */
    qn_vec2 shift; /* Of every other column or row. */
} honeycomb;

static honeycomb honeycomb_of(const qn_tilemap *map) {
    int32_t width = (int32_t)map->cell_size.x & ~1;
    int32_t height = (int32_t)map->cell_size.y & ~1;
    qn_cell side = {map->stagger_x ? map->hexagon_side : 0, map->stagger_x ? 0 : map->hexagon_side};
    qn_cell slope = {(width - side.x) / 2, (height - side.y) / 2};
    qn_vec2 half_step = {(float)(slope.x + side.x), (float)(slope.y + side.y)};
    honeycomb grid = {{(float)width, (float)height}, {(float)slope.x, (float)slope.y}};
    grid.step = map->stagger_x ? qn_v2(half_step.x, grid.size.y) : qn_v2(grid.size.x, half_step.y);
    grid.shift = map->stagger_x ? qn_v2(0, half_step.y) : qn_v2(half_step.x, 0);
    return grid;
}

/* The x of the top corner of an isometric map's first cell. */
static float isometric_origin(const qn_tilemap *map) {
    return floorf((float)map->rows * map->cell_size.x / 2);
}

static qn_vec2 corner_of(const qn_tilemap *map, qn_vec2 size, int32_t column, int32_t row) {
    float x = (float)column;
    float y = (float)row;
    if (map->orientation == QN_MAP_ORTHOGONAL) {
        return qn_v2(x * size.x, y * size.y);
    }
    if (map->orientation == QN_MAP_OBLIQUE) {
        return qn_v2(x * size.x + (y + 1) * map->skew.x, y * size.y + x * map->skew.y);
    }
    if (map->orientation == QN_MAP_ISOMETRIC) {
        return qn_v2(isometric_origin(map) + (x - y - 1) * size.x / 2, (x + y) * size.y / 2);
    }
    honeycomb grid = honeycomb_of(map);
    float shifted = qn_map_is_shifted(map, map->stagger_x ? column : row);
    /* With a side of odd length, each pair of columns gains the pixel that rounding took. */
    float gained =
        map->stagger_x && map->hexagon_side % 2 ? floorf((x + (float)map->stagger_even) / 2) : 0;
    return qn_v2(x * grid.step.x + gained + shifted * grid.shift.x,
                 y * grid.step.y + shifted * grid.shift.y + grid.size.y - size.y);
}

qn_vec2 qn_tilemap_cell_corner(const qn_tilemap *map, const qn_map_layer *layer, int32_t column,
                               int32_t row) {
    return corner_of(map, layer->cell_size, column, row);
}

qn_vec2 qn_tilemap_project(const qn_tilemap *map, qn_vec2 position) {
    qn_vec2 size = map->cell_size;
    if (map->orientation == QN_MAP_ISOMETRIC) {
        return qn_v2(isometric_origin(map) + (position.x - position.y) / size.y * size.x / 2,
                     (position.x + position.y) / 2);
    }
    if (map->orientation == QN_MAP_OBLIQUE) {
        return qn_v2(position.x + position.y / size.y * map->skew.x,
                     position.y + position.x / size.x * map->skew.y);
    }
    return position;
}

static qn_rect honeycomb_area(const qn_tilemap *map, qn_cell first, qn_vec2 count) {
    honeycomb grid = honeycomb_of(map);
    qn_rect area = {(float)first.x * grid.step.x, (float)first.y * grid.step.y,
                    count.x * grid.step.x, count.y * grid.step.y};
    area.w += map->stagger_x ? grid.slope.x : 0;
    area.h += map->stagger_x ? 0 : grid.slope.y;
    if ((map->stagger_x ? count.x : count.y) > 1) {
        area.w += grid.shift.x;
        area.h += grid.shift.y;
    }
    return area;
}

qn_rect qn_map_area_of(const qn_tilemap *map, qn_region cells) {
    qn_vec2 size = map->cell_size;
    qn_vec2 first = {(float)cells.min.x, (float)cells.min.y};
    qn_vec2 count = {(float)(cells.max.x + 1 - cells.min.x),
                     (float)(cells.max.y + 1 - cells.min.y)};
    if (map->orientation == QN_MAP_STAGGERED || map->orientation == QN_MAP_HEXAGONAL) {
        return honeycomb_area(map, cells.min, count);
    }
    if (map->orientation == QN_MAP_ISOMETRIC) {
        float across = count.x + count.y;
        return (qn_rect){truncf((first.x - first.y - count.y) * size.x / 2) + isometric_origin(map),
                         truncf((first.x + first.y) * size.y / 2), floorf(across * size.x / 2),
                         floorf(across * size.y / 2)};
    }
    qn_vec2 corners[4];
    for (int32_t i = 0; i < QN_COUNT(corners); i++) {
        qn_vec2 cell = {first.x + (i & 1 ? count.x : 0), first.y + (i & 2 ? count.y : 0)};
        corners[i] = qn_tilemap_project(map, qn_v2(cell.x * size.x, cell.y * size.y));
    }
    return qn_loop_bounds((qn_loop){corners, QN_COUNT(corners)});
}

static int32_t clamp_to_cells(float place, int32_t first, int32_t count) {
    return qn_floor(fminf(fmaxf(place, (float)(first - 1)), (float)(first + count)));
}

qn_region qn_map_cells_near(const qn_tilemap *map, const qn_map_layer *layer, qn_rect view) {
    /* Apart from staggering, which the margin covers, every grid is a lattice of two steps. */
    qn_vec2 origin = corner_of(map, layer->cell_size, 0, 0);
    qn_vec2 across = qn_v2_scale(qn_v2_sub(corner_of(map, layer->cell_size, 2, 0), origin), 0.5F);
    qn_vec2 down = qn_v2_scale(qn_v2_sub(corner_of(map, layer->cell_size, 0, 2), origin), 0.5F);
    float area = qn_v2_cross(across, down);
    qn_region all = {
        {layer->first_column, layer->first_row, 0},
        {layer->first_column + layer->columns - 1, layer->first_row + layer->rows - 1, 0}};
    if (area == 0) {
        return all;
    }
    qn_rect reach = layer->reach;
    qn_vec2 corners[4];
    for (int32_t i = 0; i < QN_COUNT(corners); i++) {
        qn_vec2 point = {i & 1 ? view.x + view.w - reach.x : view.x - reach.x - reach.w,
                         i & 2 ? view.y + view.h - reach.y : view.y - reach.y - reach.h};
        point = qn_v2_sub(point, origin);
        corners[i] = qn_v2(qn_v2_cross(point, down) / area, qn_v2_cross(across, point) / area);
    }
    qn_rect span = qn_loop_bounds((qn_loop){corners, QN_COUNT(corners)});
    return (qn_region){
        {qn_max(clamp_to_cells(span.x, all.min.x, layer->columns), all.min.x),
         qn_max(clamp_to_cells(span.y, all.min.y, layer->rows), all.min.y), 0},
        {qn_min(clamp_to_cells(span.x + span.w + 1, all.min.x, layer->columns), all.max.x),
         qn_min(clamp_to_cells(span.y + span.h + 1, all.min.y, layer->rows), all.max.y), 0}};
}

static qn_vec2 turned(qn_vec2 point, float angle) {
    qn_vec2 axis = angle != 0 ? qn_v2_from_angle(angle) : qn_v2(1, 0);
    return qn_v2(point.x * axis.x - point.y * axis.y, point.x * axis.y + point.y * axis.x);
}

qn_rect qn_map_object_bounds(const qn_map_object *object) {
    qn_vec2 size = object->size;
    qn_rect own = {-object->pivot.x * size.x, -object->pivot.y * size.y, size.x, size.y};
    if (object->point_count > 0) {
        own = qn_loop_bounds((qn_loop){object->points, object->point_count});
    }
    qn_vec2 corners[4];
    for (int32_t i = 0; i < QN_COUNT(corners); i++) {
        qn_vec2 corner = {own.x + (i & 1 ? own.w : 0), own.y + (i & 2 ? own.h : 0)};
        corners[i] = qn_v2_add(object->position, turned(corner, object->rotation));
    }
    return qn_loop_bounds((qn_loop){corners, QN_COUNT(corners)});
}

bool qn_map_object_contains(const qn_map_object *object, qn_vec2 point) {
    point = turned(qn_v2_sub(point, object->position), -object->rotation);
    qn_vec2 half = qn_v2_scale(object->size, 0.5F);
    qn_vec2 off = {fabsf(point.x + object->pivot.x * object->size.x - half.x),
                   fabsf(point.y + object->pivot.y * object->size.y - half.y)};
    float radius = qn_minf(half.x, half.y);
    switch (object->shape) {
    case QN_OBJECT_POLYGON:
        return qn_loop_contains((qn_loop){object->points, object->point_count}, point);
    case QN_OBJECT_ELLIPSE:
        return radius > 0 && qn_v2_length(qn_v2(off.x / half.x, off.y / half.y)) <= 1;
    case QN_OBJECT_CAPSULE:
        return qn_v2_length(qn_v2(qn_maxf(off.x - half.x + radius, 0),
                                  qn_maxf(off.y - half.y + radius, 0))) <= radius;
    case QN_OBJECT_RECTANGLE:
        return off.x <= half.x && off.y <= half.y;
    default:
        return false;
    }
}

/* What any of the map's tiles may cover, however it is flipped, around a cell's top left. */
static qn_rect reach_of_tiles(const qn_tilemap *map) {
    qn_vec2 cell = map->cell_size;
    qn_rect reach = {0, 0, cell.x, cell.y};
    for (int32_t i = 1; i < map->tiles.count; i++) {
        const qn_map_tile *tile = &map->tiles.items[i];
        const qn_tileset *tileset = &map->tilesets.items[tile->tileset];
        float side = tileset->fits_cell ? qn_maxf(cell.x, cell.y)
                                        : (float)qn_max(tile->sprite.width, tile->sprite.height);
        float spare = map->orientation == QN_MAP_HEXAGONAL ? side : 0; /* For turning. */
        spare += tileset->fits_cell ? qn_v2_length(tileset->offset) * side : 0;
        reach = qn_areas_union(reach, (qn_rect){tileset->offset.x - spare,
                                                tileset->offset.y + cell.y - side - spare,
                                                side + 2 * spare, side + 2 * spare});
    }
    return reach;
}

static qn_rect stamp_area(const qn_tilemap *map, const qn_map_stamp *stamp) {
    qn_sprite sprite = qn_tilemap_tile(map, stamp->cell)->sprite;
    return (qn_rect){stamp->position.x, stamp->position.y, (float)sprite.width,
                     (float)sprite.height};
}

/* Generous, since text and tile offsets may stray from the object's rectangle. */
static qn_rect object_area(const qn_tilemap *map, const qn_map_object *object) {
    const qn_map_tile *tile = qn_tilemap_tile(map, object->cell);
    float radius = fabsf(object->size.x) + fabsf(object->size.y);
    if (object->cell) {
        radius += radius * qn_v2_length(map->tilesets.items[tile->tileset].offset);
        radius += (float)(tile->sprite.width + tile->sprite.height);
    }
    qn_vec2 centre = qn_tilemap_project(map, object->position);
    return (qn_rect){centre.x - radius, centre.y - radius, 2 * radius, 2 * radius};
}

void qn_map_measure_layers(qn_tilemap *map) {
    qn_rect reach = reach_of_tiles(map);
    for (int32_t i = 0; i < map->layers.count; i++) {
        qn_map_layer *layer = &map->layers.items[i];
        layer->reach =
            map->is_ldtk ? (qn_rect){0, 0, layer->cell_size.x, layer->cell_size.y} : reach;
        int32_t count = layer->stamp_count + layer->object_count;
        qn_rect *areas = QN_MAP_ARRAY(map, qn_rect, (count + QN_MAP_RUN - 1) / QN_MAP_RUN);
        for (int32_t j = 0; j < count; j++) {
            qn_rect area = layer->kind == QN_LAYER_STAMPS ? stamp_area(map, &layer->stamps[j])
                                                          : object_area(map, &layer->objects[j]);
            areas[j / QN_MAP_RUN] = qn_areas_union(areas[j / QN_MAP_RUN], area);
        }
        layer->run_areas = areas;
    }
}
