/* Turns a layer's tiles and shapes into a level's cells. */
#include "import/map_level/brush.h"
#include "world/tables.h"

typedef struct {
    qn_map_import *import;
    const qn_map_layer *layer;
    qn_cell_meaning meaning; /* The layer's own. */
    int32_t namesake;        /* Among the game's layers, or -1. */
    const char *last_guess;  /* So that the next tile need not report it again. */
} layer_pass;

static void note_guess(layer_pass *pass, qn_cell_meaning meaning) {
    qn_map_import *import = pass->import;
    if (meaning.guessed_from && meaning.guessed_from != pass->last_guess) {
        pass->last_guess = meaning.guessed_from;
        qn_omit(&import->guessed, "\"%.40s\" means %s", meaning.guessed_from,
                meaning.kind == QN_SCENERY ? "only scenery"
                                           : import->level.tables->cells[meaning.kind].name);
    }
}

/* A tile's own kind comes before its layer's, unless the layer is only scenery. */
static qn_tile_meaning meaning_in(layer_pass *pass, qn_map_cell cell) {
    qn_tile_meaning meaning = *qn_map_import_meaning(pass->import, cell);
    const bool is_scenery = pass->meaning.kind == QN_SCENERY && !meaning.is_icon;
    if (is_scenery && meaning.cell.kind >= 0 && meaning.cell.kind != QN_SCENERY) {
        note_guess(pass, pass->meaning);
    }
    const bool vague = meaning.entity < 0 && (meaning.cell.kind < 0 || meaning.implied);
    if (is_scenery || (vague && pass->meaning.kind >= 0)) {
        meaning.cell = pass->meaning;
        meaning.value = 0;
    }
    return meaning;
}

/* A kind with flags goes where it has an effect, whichever layer shows it. */
static qn_map_brush brush_for(layer_pass *pass, const qn_tile_meaning *meaning, qn_map_cell cell) {
    const qn_tables *tables = pass->import->level.tables;
    const qn_cell_kind *kind = &tables->cells[meaning->cell.kind];
    note_guess(pass, meaning->cell);
    qn_map_brush brush = {pass->import, pass->namesake >= 0 ? pass->namesake : kind->layer,
                          qn_tile_make(meaning->cell.kind, qn_max(meaning->value, kind->min_value)),
                          meaning->is_icon};
    if (kind->flags && !(meaning->is_icon && pass->namesake >= 0)) {
        brush.layer = qn_tables_main_layer(tables);
    }
    if (meaning->is_icon || kind->shape.form == QN_FORM_PART) {
        brush.tile = qn_tile_with_turn(brush.tile, qn_map_cell_turn(cell));
    }
    return brush;
}

static bool is_painted(const qn_tile_meaning *meaning) {
    return meaning->cell.kind >= 0 && meaning->cell.kind != QN_SCENERY;
}

/* A tile stands on the bottom left of its square. */
static qn_rect picture_of(const qn_tilemap *map, qn_map_cell cell, qn_rect square) {
    const qn_map_tile *tile = qn_tilemap_tile(map, cell);
    const qn_tileset *tileset = &map->tilesets.items[tile->tileset];
    const bool swapped = cell & QN_MAP_FLIP_DIAGONAL;
    const float width = (float)(swapped ? tile->sprite.height : tile->sprite.width);
    const float height = (float)(swapped ? tile->sprite.width : tile->sprite.height);
    return tileset->fits_cell
               ? square
               : (qn_rect){square.x + tileset->offset.x,
                           square.y + square.h - height + tileset->offset.y, width, height};
}

static void paint_tile(void *context, qn_map_cell cell, qn_rect square) {
    layer_pass *pass = context;
    const qn_tile_meaning meaning = meaning_in(pass, cell);
    if (is_painted(&meaning)) {
        const qn_map_brush brush = brush_for(pass, &meaning, cell);
        if (pass->import->lattice.kind != QN_SQUARES ||
            !qn_map_carve_tile(&brush, cell, picture_of(pass->import->map, cell, square))) {
            qn_map_fill(&brush, square, NULL, qn_v2(0, 0));
        }
    }
}

static void paint_shape(const qn_map_brush *brush, const qn_map_layer *layer,
                        const qn_map_object *object) {
    const qn_rect place = qn_map_object_place(brush->import, layer, object);
    const bool plain = object->shape == QN_OBJECT_POINT ||
                       (object->shape == QN_OBJECT_RECTANGLE && object->rotation == 0);
    if (object->shape == QN_OBJECT_POLYLINE) {
        qn_omit(&brush->import->left_out, "polylines, which cover no cells: use polygons");
    } else if (brush->import->lattice.kind != QN_SQUARES) {
        qn_map_fill_lattice(brush, object);
    } else if (!(plain && qn_map_carve_tile(brush, object->cell, place)) &&
               !qn_map_carve_object(brush, object, layer->offset)) {
        qn_map_fill(brush, place, plain ? NULL : object, layer->offset);
    }
}

static void paint_object(layer_pass *pass, const qn_map_object *object) {
    const qn_tables *tables = pass->import->level.tables;
    if (object->shape == QN_OBJECT_TEXT ||
        qn_object_entity_kind(tables, pass->layer, object) >= 0) {
        return;
    }
    qn_tile_meaning meaning = meaning_in(pass, object->cell);
    const qn_cell_meaning own = qn_object_meaning(tables, object);
    meaning.cell = own.kind >= 0 ? own : meaning.cell;
    const char *label = object->class_name[0] ? object->class_name : object->name;
    if (is_painted(&meaning)) {
        const qn_map_brush brush = brush_for(pass, &meaning, object->cell);
        paint_shape(&brush, pass->layer, object);
    } else if (meaning.cell.kind < 0 && !object->cell) {
        qn_omit(&pass->import->left_out, "%s \"%.40s\", which is nothing in %s",
                label[0] ? "the object" : "each plain shape of layer",
                label[0] ? label : pass->layer->name, tables->game);
    }
}

static bool has_int_grid(const qn_tilemap *map) {
    bool found = false;
    for (int32_t i = 0; i < map->tilesets.count; i++) {
        found = found || map->tilesets.items[i].is_int_grid;
    }
    return found;
}

static void paint_layer(void *context, const qn_map_layer *layer) {
    qn_map_import *import = context;
    const qn_tables *tables = import->level.tables;
    layer_pass pass = {import, layer, qn_layer_meaning(tables, import->map, layer),
                       qn_layer_namesake(tables, import->map, layer)};
    /* Where an IntGrid says what is solid, tiles in a layer called "Walls" are only its dress. */
    if (pass.meaning.kind != QN_SCENERY && layer->kind == QN_LAYER_STAMPS &&
        has_int_grid(import->map)) {
        pass.meaning.kind = QN_NO_KIND;
    }
    qn_map_visit_tiles(import, layer, paint_tile, &pass);
    for (int32_t i = 0; i < layer->object_count; i++) {
        paint_object(&pass, &layer->objects[i]);
    }
}

void qn_map_import_cells(qn_map_import *import) {
    qn_map_import_each_layer(import, paint_layer, import);
}
