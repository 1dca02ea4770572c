#include "import/map/layout.h"

#include "geometry/outline.h"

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

/* A staggered or hexagonal grid, whose slanted sides Tiled rounds down to whole pixels. */
typedef struct {
    qn_vec2 size;
    qn_vec2 slope; /* How far a cell's slanted sides run. */
    qn_vec2 step;  /* From one column or row to the next. */
    qn_vec2 shift; /* Of every other column or row. */
} honeycomb;

static honeycomb honeycomb_of(const qn_tilemap *map) {
    qn_cell side = {map->stagger_x ? map->hexagon_side : 0, map->stagger_x ? 0 : map->hexagon_side};
    qn_cell slope = {((int32_t)map->cell_size.x - side.x) / 2,
                     ((int32_t)map->cell_size.y - side.y) / 2};
    qn_vec2 half_step = {(float)(slope.x + side.x), (float)(slope.y + side.y)};
    honeycomb grid = {.slope = {(float)slope.x, (float)slope.y}};
    grid.size = qn_v2_add(half_step, grid.slope);
    grid.step = map->stagger_x ? qn_v2(half_step.x, grid.size.y) : qn_v2(grid.size.x, half_step.y);
    grid.shift = map->stagger_x ? qn_v2(0, half_step.y) : qn_v2(half_step.x, 0);
    return grid;
}

qn_lattice qn_map_lattice(const qn_tilemap *map) {
    if (map->orientation == QN_MAP_STAGGERED || map->orientation == QN_MAP_HEXAGONAL) {
        const honeycomb grid = honeycomb_of(map);
        return (qn_lattice){map->stagger_x ? QN_HEX_COLUMNS : QN_HEX_ROWS, map->stagger_even,
                            grid.size, grid.step};
    }
    return (qn_lattice){map->orientation == QN_MAP_ISOMETRIC ? QN_DIAMONDS : QN_SQUARES, false,
                        map->cell_size, map->cell_size};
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
    const bool is_odd = (map->stagger_x ? column : row) & 1;
    const float shifted = is_odd != map->stagger_even ? 1 : 0;
    return qn_v2(x * grid.step.x + shifted * grid.shift.x,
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
