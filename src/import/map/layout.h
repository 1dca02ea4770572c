/* Where a map's cells and objects lie in its picture. */
#ifndef QUOIN_IMPORT_MAP_LAYOUT_H
#define QUOIN_IMPORT_MAP_LAYOUT_H

#include "world/lattice.h"

#include <quoin/tilemap.h>

/* Stamps and objects are skipped, when out of sight, in runs of this many. */
enum { QN_MAP_RUN = 32 };

#define QN_NO_CELLS ((qn_region){{0, 0, 0}, {-1, -1, 0}})

/* The least region, or rectangle, that holds both. An empty one adds nothing. */
qn_region qn_cells_union(qn_region a, qn_region b);
qn_rect qn_areas_union(qn_rect a, qn_rect b);

static inline bool qn_areas_touch(qn_rect a, qn_rect b) {
    return a.x <= b.x + b.w && b.x <= a.x + a.w && a.y <= b.y + b.h && b.y <= a.y + a.h;
}

/* The rectangle that Tiled gives to these cells of its grid. */
qn_rect qn_map_area_of(const qn_tilemap *map, qn_region cells);
/* Takes in every cell of `layer` whose tile may touch `view`, which is in the layer's pixels. */
qn_region qn_map_cells_near(const qn_tilemap *map, const qn_map_layer *layer, qn_rect view);
/* A staggered map counts as hexagons with no side, and an oblique one as squares. */
qn_lattice qn_map_lattice(const qn_tilemap *map);
/* In its layer's pixels. */
qn_rect qn_map_stamp_area(const qn_tilemap *map, const qn_map_layer *layer,
                          const qn_map_stamp *stamp);
/* Sets each layer's `reach` and `run_areas`. */
void qn_map_measure_layers(qn_tilemap *map);

/* NULL if there is none. */
const qn_map_object *qn_tilemap_find_object(const qn_tilemap *map, const char *id);
/* The top left of the rectangle around a cell, and the place of an object's position, in the
 * picture of a layer with no offset. */
qn_vec2 qn_tilemap_cell_corner(const qn_tilemap *map, const qn_map_layer *layer, int32_t column,
                               int32_t row);
qn_vec2 qn_tilemap_project(const qn_tilemap *map, qn_vec2 position);
/* Whether an object's rectangle, ellipse, capsule or polygon holds a point of its layer. */
bool qn_map_object_contains(const qn_map_object *object, qn_vec2 point);
/* The upright rectangle around an object, in its layer. */
qn_rect qn_map_object_bounds(const qn_map_object *object);

/* As qn_draw_tilemap, for one level. */
void qn_draw_map_level(qn_canvas *canvas, const qn_tilemap *map, const qn_map_level *level,
                       const qn_tilemap_style *style);
/* Fills a level's area with its background colour. */
void qn_draw_map_background(qn_canvas *canvas, const qn_map_level *level,
                            const qn_tilemap_style *style);

#endif
