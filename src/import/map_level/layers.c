/* Turns a layer's tiles and objects into a level's cells and entities. */
#include "import/map_level/level.h"

#include <ctype.h>

typedef struct {
    qn_map_import *import;
    int32_t layer_kind;
} layer_pass;

void qn_map_visit_tiles(const qn_map_layer *layer, qn_tile_visitor *visit, void *context) {
    qn_vec2 size = layer->cell_size;
    for (int32_t y = 0; y < layer->rows; y++) {
        for (int32_t x = 0; x < layer->columns; x++) {
            qn_map_cell cell = layer->cells[y * layer->columns + x];
            if (cell) {
                visit(context, cell,
                      (qn_rect){layer->offset.x + (float)(layer->first_column + x) * size.x,
                                layer->offset.y + (float)(layer->first_row + y) * size.y, size.x,
                                size.y});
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

/* The cells whose centres lie in `rect`; along a side too thin for any, the one at its middle. */
static qn_region cells_under(const qn_map_import *import, qn_rect rect) {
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

/* With a `shape`, only the cells whose centres it holds, after it is moved by `offset`. */
static void paint(qn_map_import *import, qn_rect rect, qn_tile_meaning meaning,
                  const qn_map_object *shape, qn_vec2 offset) {
    qn_region region = cells_under(import, rect);
    if (meaning.cell == QN_SCENERY) {
        return;
    }
    int32_t least = import->level.tables->cells[meaning.cell].min_value;
    qn_tile tile = qn_tile_make(meaning.cell, qn_max(meaning.value, least));
    for (int32_t y = region.min.y; y <= region.max.y; y++) {
        for (int32_t x = region.min.x; x <= region.max.x; x++) {
            qn_vec2 centre = {import->origin.x + ((float)x + 0.5F) * import->cell_size.x,
                              import->origin.y + ((float)y + 0.5F) * import->cell_size.y};
            if (!shape || qn_map_object_contains(shape, qn_v2_sub(centre, offset))) {
                qn_grid_set(&import->level.grid, qn_cell_at(x, y, 0), tile);
                qn_grid_set(&import->pictured, qn_cell_at(x, y, 0),
                            meaning.is_icon ? QN_UNPICTURED : tile);
            }
        }
    }
}

/* A tile's own kind comes before its layer's, unless the layer is only scenery. */
static qn_tile_meaning meaning_in(const layer_pass *pass, qn_map_cell cell) {
    qn_tile_meaning meaning = pass->import->meanings[cell & QN_MAP_TILE_BITS];
    bool vague = meaning.entity < 0 && (meaning.cell < 0 || meaning.implied);
    if (pass->layer_kind == QN_SCENERY || (vague && pass->layer_kind >= 0)) {
        meaning.cell = (int16_t)pass->layer_kind;
        meaning.value = 0;
    }
    return meaning;
}

static void paint_tile(void *context, qn_map_cell cell, qn_rect square) {
    const layer_pass *pass = context;
    qn_tile_meaning meaning = meaning_in(pass, cell);
    if (meaning.cell >= 0) {
        paint(pass->import, square, meaning, NULL, qn_v2(0, 0));
    }
}

static qn_rect place_of(const qn_map_layer *layer, const qn_map_object *object) {
    qn_rect bounds = qn_map_object_bounds(object);
    return (qn_rect){bounds.x + layer->offset.x, bounds.y + layer->offset.y, bounds.w, bounds.h};
}

static void paint_object(const layer_pass *pass, const qn_map_layer *layer,
                         const qn_map_object *object) {
    qn_map_import *import = pass->import;
    if (object->shape == QN_OBJECT_TEXT ||
        qn_object_entity_kind(import->level.tables, layer, object) >= 0) {
        return;
    }
    qn_tile_meaning meaning = meaning_in(pass, object->cell);
    int32_t own = qn_object_cell_kind(import->level.tables, object);
    meaning.cell = (int16_t)(own >= 0 ? own : meaning.cell);
    const char *label = object->class_name[0] ? object->class_name : object->name;
    if (meaning.cell < 0) {
        if (label[0] && !object->cell) {
            qn_omit(&import->left_out, "the object \"%.40s\", which is nothing in %s", label,
                    import->level.tables->game);
        }
    } else if (object->shape == QN_OBJECT_POLYLINE) {
        qn_omit(&import->left_out, "polylines, which cover no cells: use polygons");
    } else {
        bool plain = object->shape == QN_OBJECT_POINT ||
                     (object->shape == QN_OBJECT_RECTANGLE && object->rotation == 0);
        paint(import, place_of(layer, object), meaning, plain ? NULL : object, layer->offset);
    }
}

static bool has_int_grid(const qn_tilemap *map) {
    bool found = false;
    for (int32_t i = 0; i < map->tilesets.count; i++) {
        found = found || map->tilesets.items[i].is_int_grid;
    }
    return found;
}

void qn_map_import_cells(qn_map_import *import, const qn_map_layer *layer) {
    layer_pass pass = {import, qn_layer_cell_kind(import->level.tables, import->map, layer)};
    /* Where an IntGrid says what is solid, tiles in a layer called "Walls" are only its dress. */
    if (pass.layer_kind != QN_SCENERY && layer->kind == QN_LAYER_STAMPS &&
        has_int_grid(import->map)) {
        pass.layer_kind = QN_NO_KIND;
    }
    qn_map_visit_tiles(layer, paint_tile, &pass);
    for (int32_t i = 0; i < layer->object_count; i++) {
        paint_object(&pass, layer, &layer->objects[i]);
    }
}

/* An entity starts in the cell at the middle of `rect` or, if it stands, at its foot. */
static qn_placement *place(qn_map_import *import, int32_t kind, qn_rect rect) {
    qn_level *level = &import->level;
    const qn_entity_kind *row = &level->tables->entities[kind];
    qn_cell cell = qn_map_import_cell(import, qn_rect_centre(rect));
    if (row->stands) {
        cell.y = cells_under(import, rect).max.y;
        /* A point on the floor's very edge means the cell above. */
        cell.y -= cell.y == level->grid.size.y ||
                  level->tables->cells[qn_grid_kind(&level->grid, cell)].flags & QN_CELL_SOLID;
    }
    if (!qn_grid_contains(&level->grid, cell)) {
        qn_omit(&import->left_out, "a %s outside the map", row->name);
    } else if (row->unique && qn_level_find_kind(level, kind) >= 0) {
        qn_omit(&import->left_out, "each %s after the first", row->name);
    } else if (level->placements.count <= qn_tables_entity_limit(level->tables)) {
        return qn_level_place(level, kind, cell);
    }
    return NULL;
}

static qn_path lower_case(const char *text) {
    qn_path lower = qn_path_format("%s", text);
    for (char *letter = lower.text; *letter; letter++) {
        *letter = (char)tolower((unsigned char)*letter);
    }
    return lower;
}

static void set_fields(qn_map_import *import, qn_placement *placed, qn_properties properties) {
    const qn_entity_kind *kind = &import->level.tables->entities[placed->kind];
    for (int32_t i = 0; i < properties.count; i++) {
        const qn_property *property = &properties.items[i];
        qn_path name = lower_case(property->name); /* LDtk capitalises its names. */
        qn_path text = lower_case(property->text);
        if (property->type == QN_PROPERTY_COLOR) {
            qn_color color = property->color;
            text = qn_path_format("#%02x%02x%02x", color.r, color.g, color.b);
        }
        int32_t field = qn_field_find(kind->fields, kind->field_count, name.text);
        double value = 0;
        qn_error cause;
        if (field < 0 || property->type == QN_PROPERTY_NULL) {
            continue;
        }
        if (qn_field_parse(&kind->fields[field], text.text, &value, &cause)) {
            placed->fields[field] = (float)value;
        } else {
            qn_omit(&import->left_out, "a property of a %s (%s)", kind->name, cause.message);
        }
    }
}

static void place_tile(void *context, qn_map_cell cell, qn_rect square) {
    qn_map_import *import = context;
    int32_t kind = import->meanings[cell & QN_MAP_TILE_BITS].entity;
    qn_placement *placed = kind >= 0 ? place(import, kind, square) : NULL;
    if (placed) {
        set_fields(import, placed, qn_tilemap_tile(import->map, cell)->properties);
    }
}

void qn_map_import_entities(qn_map_import *import, const qn_map_layer *layer) {
    qn_map_visit_tiles(layer, place_tile, import);
    for (int32_t i = 0; i < layer->object_count; i++) {
        const qn_map_object *object = &layer->objects[i];
        int32_t kind = qn_object_entity_kind(import->level.tables, layer, object);
        qn_rect rect = place_of(layer, object);
        qn_placement *placed = kind >= 0 ? place(import, kind, rect) : NULL;
        if (!placed) {
            continue;
        }
        set_fields(import, placed, object->properties);
        if (import->meanings[object->cell & QN_MAP_TILE_BITS].is_icon) { /* It is exact. */
            placed->at.x = (rect.x - import->origin.x) / import->cell_size.x;
            placed->at.y = (rect.y - import->origin.y) / import->cell_size.y;
        }
    }
}
