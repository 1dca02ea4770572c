/* Maps of hexagons and diamonds as levels. A tile goes by its column and row, and an object by the
 * cell that it is over. The offsets of layers only move the picture. */
#include "import/map/layout.h"
#include "import/map_level/level.h"

static const char *in_tiled_words(qn_tiling_kind kind, bool shifts_even) {
    static const char *const WORDS[][2] = {
        [QN_SQUARES] = {"orthogonal", "orthogonal"},
        [QN_DIAMONDS] = {"isometric", "isometric"},
        [QN_HEX_ROWS] = {"hexagonal with stagger axis Y and index odd",
                         "hexagonal with stagger axis Y and index even"},
        [QN_HEX_COLUMNS] = {"hexagonal with stagger axis X and index odd",
                            "hexagonal with stagger axis X and index even"}};
    return WORDS[kind][shifts_even];
}

bool qn_map_check_tiling(const qn_tilemap *map, const qn_tables *tables, qn_error *err) {
    if (map->orientation == QN_MAP_STAGGERED || map->orientation == QN_MAP_OBLIQUE) {
        return qn_fail(err, map->path, 0,
                       "only an orthogonal, isometric or hexagonal map can be a level; "
                       "\"quoin render\" draws this one");
    }
    const qn_lattice own = qn_map_lattice(map);
    const qn_tiling wanted = tables->tiling;
    const bool shifts_alike =
        !qn_tiling_is_hexagonal(own.kind) || own.shifts_even == wanted.shifts_even;
    return (own.kind == wanted.kind && shifts_alike) ||
           qn_fail(err, map->path, 0, "this map is %s, but the tables.tiling of %s is %s",
                   in_tiled_words(own.kind, own.shifts_even), tables->game,
                   in_tiled_words(wanted.kind, wanted.shifts_even));
}

static qn_region cells_of(const qn_tilemap *map) {
    qn_region all = QN_NO_CELLS;
    for (int32_t i = 0; i < map->layers.count; i++) {
        const qn_map_layer *layer = &map->layers.items[i];
        const qn_cell first = {layer->first_column, layer->first_row, 0};
        const qn_cell last = qn_cell_add(first, qn_cell_at(layer->columns - 1, layer->rows - 1, 0));
        all = qn_cells_union(all, (qn_region){first, last});
    }
    if (all.max.x < all.min.x || all.max.y < all.min.y) {
        return (qn_region){{0, 0, 0}, {map->columns - 1, map->rows - 1, 0}};
    }
    /* An infinite map may start anywhere, but the same rows must stay shifted. */
    all.min = qn_cell_sub(all.min, qn_cell_at(all.min.x & 1, all.min.y & 1, 0));
    return all;
}

qn_rect qn_map_import_lay_lattice(qn_map_import *import) {
    const qn_tilemap *map = import->map;
    const qn_region cells = cells_of(map);
    import->lattice = qn_map_lattice(map);
    const qn_vec2 to_first = qn_v2_sub(qn_lattice_centre(&import->lattice, cells.min),
                                       qn_lattice_centre(&import->lattice, qn_cell_at(0, 0, 0)));
    import->lattice_origin = qn_v2_add(qn_tilemap_project(map, qn_v2(0, 0)), to_first);
    const qn_vec2 size = map->cell_size;
    const qn_cell count = qn_region_size(cells);
    return (qn_rect){(float)cells.min.x * size.x, (float)cells.min.y * size.y,
                     (float)count.x * size.x, (float)count.y * size.y};
}

/* From an object's coordinates, which Tiled slants in an isometric map, to the lattice's. */
static qn_vec2 on_lattice(const qn_map_import *import, qn_vec2 position) {
    return qn_v2_sub(qn_tilemap_project(import->map, position), import->lattice_origin);
}

qn_cell qn_map_object_cell(const qn_map_import *import, const qn_map_object *object) {
    const qn_rect bounds = qn_map_object_bounds(object);
    qn_vec2 point = on_lattice(import, qn_rect_centre(bounds));
    if (object->cell) { /* A picture is upright, and stands on the bottom of its cell. */
        const float rise = qn_minf(bounds.h, import->lattice.size.y) / 2;
        const qn_vec2 foot = {bounds.x + bounds.w / 2, bounds.y + bounds.h - rise};
        point = qn_v2_add(on_lattice(import, object->position), qn_v2_sub(foot, object->position));
    }
    return qn_lattice_cell(&import->lattice, point);
}

bool qn_map_object_covers(const qn_map_import *import, const qn_map_object *object, qn_cell cell) {
    const qn_lattice *lattice = &import->lattice;
    qn_vec2 middle = qn_v2_add(qn_lattice_centre(lattice, cell), import->lattice_origin);
    if (lattice->kind == QN_DIAMONDS) { /* A cell is as long as a tile is high, both ways. */
        middle = qn_v2_sub(middle, qn_tilemap_project(import->map, qn_v2(0, 0)));
        middle = qn_v2_scale(qn_lattice_position(lattice, middle), lattice->size.y);
    }
    return qn_map_object_contains(object, middle);
}

qn_region qn_map_object_reach(const qn_map_import *import, const qn_map_object *object) {
    const qn_rect bounds = qn_map_object_bounds(object);
    const qn_vec2 first = on_lattice(import, qn_v2(bounds.x, bounds.y));
    const qn_vec2 last = on_lattice(import, qn_v2(bounds.x + bounds.w, bounds.y + bounds.h));
    const qn_cell margin = {1, 1, 0};
    return (qn_region){qn_cell_sub(qn_lattice_cell(&import->lattice, first), margin),
                       qn_cell_add(qn_lattice_cell(&import->lattice, last), margin)};
}
