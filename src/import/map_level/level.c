/* Chooses the part of a map that is played, and lays a level's grid over it. */
#include "import/map_level/level.h"

#include "import/map/layout.h"
#include "import/map/store.h"

#include <string.h>

/* A few bytes can ask for a rectangle of any size. So this many cells may be filled, and a few
 * for each that the map's layers hold. */
enum { FREE_CELLS = 1 << 24, CELLS_FOR_EACH = 4 };

bool qn_map_import_includes(const qn_map_import *import, const qn_map_level *level) {
    const qn_map_level *home = import->home;
    return level == home ||
           (import->whole_floor && level->world == home->world && level->depth == home->depth);
}

void qn_map_import_each_layer(qn_map_import *import,
                              void (*step)(void *context, const qn_map_layer *layer),
                              void *context) {
    for (int32_t i = 0; i < import->map->levels.count; i++) {
        const qn_map_level *level = &import->map->levels.items[i];
        for (int32_t j = 0; qn_map_import_includes(import, level) && j < level->layer_count; j++) {
            step(context, &import->map->layers.items[level->first_layer + j]);
        }
    }
}

/* Each is worked out when it is first met, since a room uses few of a world's tiles. */
const qn_tile_meaning *qn_map_import_meaning(const qn_map_import *import, qn_map_cell cell) {
    qn_tile_notes *notes = &import->tiles[cell & QN_MAP_TILE_BITS];
    if (!notes->is_known) {
        notes->meaning = qn_tile_meaning_of(import->level.tables, import->map,
                                            qn_tilemap_tile(import->map, cell));
        notes->is_known = true;
    }
    return &notes->meaning;
}

void qn_map_visit_tiles(const qn_map_import *import, const qn_map_layer *layer,
                        qn_tile_visitor *visit, void *context) {
    const qn_vec2 offset = import->lattice.kind == QN_SQUARES ? layer->offset : qn_v2(0, 0);
    qn_vec2 size = layer->cell_size;
    for (int32_t y = 0; y < layer->rows; y++) {
        for (int32_t x = 0; x < layer->columns; x++) {
            qn_map_cell cell = layer->cells[y * layer->columns + x];
            if (cell) {
                visit(context, cell,
                      (qn_rect){offset.x + (float)(layer->first_column + x) * size.x,
                                offset.y + (float)(layer->first_row + y) * size.y, size.x, size.y});
            }
        }
    }
    for (int32_t i = 0; i < layer->stamp_count; i++) {
        qn_vec2 corner = qn_v2_add(layer->offset, layer->stamps[i].position);
        visit(context, layer->stamps[i].cell, (qn_rect){corner.x, corner.y, size.x, size.y});
    }
}

qn_cell qn_map_import_cell(const qn_map_import *import, qn_vec2 point) {
    qn_cell size = import->level.grid.size;
    float x = (point.x - import->origin.x) / import->cell_size.x;
    float y = (point.y - import->origin.y) / import->cell_size.y;
    return qn_cell_at(qn_floor(qn_clampf(x, -1, (float)size.x)),
                      qn_floor(qn_clampf(y, -1, (float)size.y)), 0);
}

qn_region qn_map_import_region(const qn_map_import *import, qn_rect rect) {
    const float almost_half = 0.499F;
    qn_vec2 inset = {qn_minf(import->cell_size.x * almost_half, rect.w / 2),
                     qn_minf(import->cell_size.y * almost_half, rect.h / 2)};
    const float over_half = 0.501F;
    qn_vec2 far = {qn_minf(import->cell_size.x * over_half, rect.w / 2),
                   qn_minf(import->cell_size.y * over_half, rect.h / 2)};
    return (qn_region){
        qn_map_import_cell(import, qn_v2(rect.x + inset.x, rect.y + inset.y)),
        qn_map_import_cell(import, qn_v2(rect.x + rect.w - far.x, rect.y + rect.h - far.y))};
}

qn_rect qn_map_object_place(const qn_map_import *import, const qn_map_layer *layer,
                            const qn_map_object *object) {
    if (import->lattice.kind != QN_SQUARES) {
        const qn_cell cell = qn_map_object_cell(import, object);
        const qn_vec2 size = import->cell_size;
        return (qn_rect){import->origin.x + (float)cell.x * size.x,
                         import->origin.y + (float)cell.y * size.y, size.x, size.y};
    }
    qn_rect bounds = qn_map_object_bounds(object);
    return (qn_rect){bounds.x + layer->offset.x, bounds.y + layer->offset.y, bounds.w, bounds.h};
}

/* The map's own, unless LDtk's IntGrids all have another. */
static qn_vec2 choose_cell_size(const qn_map_import *import) {
    qn_vec2 usual = import->map->cell_size;
    qn_vec2 size = usual;
    for (int32_t i = 0; i < import->home->layer_count; i++) {
        const qn_map_layer *layer = &import->map->layers.items[import->home->first_layer + i];
        if (layer->kind == QN_LAYER_CELLS && layer->cell_size.x == usual.x) {
            return usual;
        }
        size = layer->kind == QN_LAYER_CELLS ? layer->cell_size : size;
    }
    return size;
}

static bool make_grid(qn_map_import *import, qn_error *err) {
    qn_rect area = {0};
    for (int32_t i = 0; i < import->map->levels.count; i++) {
        const qn_map_level *level = &import->map->levels.items[i];
        area = qn_map_import_includes(import, level) ? qn_areas_union(area, level->area) : area;
    }
    if (import->map->orientation != QN_MAP_ORTHOGONAL) {
        area = qn_map_import_lay_lattice(import);
    }
    import->origin = qn_v2(area.x, area.y);
    import->cell_size = choose_cell_size(import);
    qn_cell size = {(int32_t)qn_minf(ceilf(area.w / import->cell_size.x), QN_MAX_AREA),
                    (int32_t)qn_minf(ceilf(area.h / import->cell_size.y), QN_MAX_AREA), 1};
    qn_error cause;
    if (!qn_grid_create(&import->level.grid, size, &cause)) {
        return qn_fail(err, import->map->path, 0, "%s", cause.message);
    }
    const qn_tables *tables = import->level.tables;
    int32_t open = qn_open_cell_kind(tables);
    import->open = qn_tile_make(open, tables->cells[open].min_value);
    import->paint_left = FREE_CELLS + CELLS_FOR_EACH * import->map->store->cell_count;
    import->paint_left -= import->open ? (int64_t)size.x * size.y : 0;
    if (import->open && import->paint_left >= 0) {
        qn_grid_fill(&import->level.grid, qn_grid_bounds(&import->level.grid), import->open);
    }
    return true;
}

static int32_t find_room(const qn_tilemap *file, const char *name, const qn_tables *tables) {
    if (!name[0]) {
        return qn_map_first_room(file, tables);
    }
    for (int32_t i = 0; i < qn_map_room_count(file); i++) {
        if (strcmp(qn_map_room_name(qn_map_room_at(file, i)).text, name) == 0) {
            return i;
        }
    }
    return -1;
}

static bool lacks_required(qn_map_room room, const qn_tables *tables) {
    int32_t held = 0;
    int32_t required = 0;
    for (int32_t kind = 0; kind < tables->entity_count; kind++) {
        required += tables->entities[kind].required;
        held += tables->entities[kind].required && qn_map_room_holds(room, tables, kind);
    }
    return held > 0 && held < required;
}

/* Rooms adjoin if they are of one world and one floor. */
static void set_site(qn_map_import *import, qn_map_room room) {
    const qn_vec2 corner = qn_v2_add(room.position, import->origin);
    const qn_path area = qn_path_format("%s %d/%d", qn_path_name(import->file->path),
                                        room.level->world, room.level->depth);
    import->level.site = (qn_level_site){qn_string_of(area.text),
                                         { qn_floor(corner.x / import->cell_size.x + 0.5F),
                                           qn_floor(corner.y / import->cell_size.y + 0.5F),
                                           0 }};
}

static bool check_kinds(const qn_tilemap *map, const qn_tables *tables, qn_error *err) {
    if (tables->cell_pixels == 0) {
        return qn_fail(err, map->path, 0, "a tile map can be a level of a 2D game, and %s is 3D",
                       tables->game);
    }
    if (tables->cell_count == 0) {
        return qn_fail(err, map->path, 0, "%s has no kinds of cell for a map to fill",
                       tables->game);
    }
    return qn_map_check_tiling(map, tables, err);
}

bool qn_map_import_create(qn_map_import *import, const qn_tilemap *file, const char *room,
                          const qn_tables *tables, qn_error *err) {
    *import = (qn_map_import){.file = file, .level = qn_level_empty(tables)};
    const int32_t index = find_room(file, room, tables);
    if (index < 0) {
        return qn_fail(err, file->path, 0, "it has no map or level called \"%s\"", room);
    }
    const qn_map_room chosen = qn_map_room_at(file, index);
    import->map = chosen.map;
    import->home = chosen.level;
    import->left_out = chosen.map->left_out;
    import->whole_floor = !room[0] && lacks_required(chosen, tables);
    if (!check_kinds(chosen.map, tables, err) || !make_grid(import, err)) {
        return false;
    }
    import->tiles = QN_NEW_ARRAY(qn_tile_notes, chosen.map->tiles.count);
    import->tiles[0] = (qn_tile_notes){{{QN_NO_KIND}, QN_NO_KIND}, .is_known = true};
    qn_map_import_cells(import);
    if (import->paint_left < 0) {
        return qn_fail(err, chosen.map->path, 0,
                       "it fills more than the limit of %d cells beyond its tile layers",
                       FREE_CELLS);
    }
    qn_map_import_entities(import);
    qn_map_import_settings(import);
    if (room[0] && qn_map_room_count(file) > 1 && import->lattice.kind == QN_SQUARES) {
        set_site(import, chosen);
    }
    qn_level_confine(&import->level);
    return true;
}

void qn_map_import_free(qn_map_import *import) {
    qn_level_free(&import->level);
    qn_grid_free(&import->icons);
    qn_free(import->tiles);
    *import = (qn_map_import){0};
}
