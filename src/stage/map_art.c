/* The map is imported again to learn which cells its art stands for. Where the grid now differs,
 * after an edit or in play, the map's tiles are left out and the game draws the cell itself. */
#include "stage/map_art.h"

#include "core/parts.h"
#include "import/map/layout.h"
#include "import/map_level/level.h"
#include "stage/layer_view.h"
#include "world/tables.h"

#include <quoin/stage.h>

#include <stdio.h>
#include <string.h>

/* As the asset store holds it. Play goes on without a map, so failing to read one is no error of
 * the store's. Nothing else points into it, so a reload frees the old one. */
typedef struct {
    qn_tilemap *file; /* NULL if it could not be read. */
    qn_error trouble; /* Why not. */
    int32_t readings;
} held_map;

typedef struct {
    int32_t layer;    /* Of the game's, with which it is drawn. */
    bool is_backdrop; /* It does not picture the main cells, so edits leave it whole. */
} layer_role;

struct qn_map_art {
    qn_level_art source;
    const held_map *held; /* NULL if the level has no map. */
    int32_t readings;     /* Of `held`, when it was imported. */
    bool is_ready;
    qn_error trouble; /* Why not, until that is taken. */
    qn_map_import import;
    /* Its lowest layer has tiles for open ground, so no picture lies under a tile that goes. */
    bool has_no_backdrop;
    layer_role *roles;  /* For each of the map's layers. */
    const qn_sim *sim;  /* While it is drawn. */
    qn_grid seen;       /* The game's grid as qn_shot_draw_map last saw it. */
    qn_grid unpictured; /* Its cells that the map does not show; the rest are empty. */
};

static void *load_map(const char *path, qn_error *err) {
    (void)err;
    held_map *held = QN_NEW(held_map);
    held->file = qn_tilemap_load(path, &held->trouble);
    return held;
}

static void destroy_map(void *asset) {
    qn_tilemap_destroy(((held_map *)asset)->file);
    qn_free(asset);
}

static bool reload_map(void *asset, const char *path, qn_mixer *mixer, qn_error *err) {
    (void)mixer;
    held_map *held = asset;
    qn_tilemap *fresh = qn_tilemap_load(path, err);
    if (fresh) {
        qn_tilemap_destroy(held->file);
        held->file = fresh;
        held->readings++;
    }
    return fresh != NULL;
}

qn_map_art *qn_map_art_create(void) {
    return QN_NEW(qn_map_art);
}

void qn_map_art_forget(qn_map_art *art) {
    qn_map_import_free(&art->import);
    qn_free(art->roles);
    qn_grid_free(&art->seen);
    qn_grid_free(&art->unpictured);
    *art = (qn_map_art){0};
}

void qn_map_art_destroy(qn_map_art *art) {
    if (art) {
        qn_map_art_forget(art);
        qn_free(art);
    }
}

static bool can_draw(const qn_map_art *art) {
    return !QN_LACKS(QN_PART_MAPS) && art && art->is_ready && art->readings == art->held->readings;
}

typedef struct {
    qn_map_art *art;
    int32_t beneath; /* The game's layer that the last one shown went with. */
    int64_t lead;    /* Tiles over empty cells, less those over others. */
    bool is_lowest;  /* No earlier layer has a tile. */
    bool has_tiles;
} casting;

static void count_tile(void *context, qn_map_cell cell, qn_rect square) {
    casting *self = context;
    const qn_map_import *import = &self->art->import;
    const qn_cell under = qn_map_import_cell(import, qn_rect_centre(square));
    self->lead += qn_grid_get(&import->level.grid, under) == import->open ? 1 : -1;
    self->has_tiles = true;
    if (self->is_lowest) {
        const int32_t kind = qn_map_import_meaning(import, cell)->cell.kind;
        self->art->has_no_backdrop |= kind == qn_tile_kind(import->open);
    }
}

/* A layer that is not named after one of the game's goes with the one beneath it. */
static void cast_layer(void *context, const qn_map_layer *layer) {
    casting *self = context;
    const qn_map_import *import = &self->art->import;
    const qn_tables *tables = import->level.tables;
    layer_role *role = &self->art->roles[layer - import->map->layers.items];
    const int32_t namesake = qn_layer_namesake(tables, import->map, layer);
    role->layer = namesake >= 0 ? namesake : self->beneath;
    const qn_layer_desc desc = qn_tables_layer(tables, role->layer);
    self->beneath = desc.hidden ? self->beneath : role->layer;
    self->lead = 0;
    self->is_lowest = !self->has_tiles;
    qn_map_visit_tiles(import, layer, count_tile, self);
    const int32_t kind = qn_layer_meaning(tables, import->map, layer).kind;
    const bool is_apart = kind == QN_NO_KIND && role->layer != qn_tables_main_layer(tables);
    role->is_backdrop = self->lead > 0 || desc.above || is_apart || kind == QN_SCENERY;
}

static void import_map(qn_map_art *art, const qn_tables *tables) {
    qn_error err = art->held->trouble;
    art->readings = art->held->readings;
    art->is_ready =
        art->held->file && qn_map_import_create(&art->import, art->held->file,
                                                qn_string_text(art->source.room), tables, &err);
    if (!art->is_ready) {
        qn_fail(&art->trouble, NULL, 0, "%s; the game's own art is shown", err.message);
        fprintf(stderr, "%s\n", art->trouble.message);
        return;
    }
    art->roles = QN_NEW_ARRAY(layer_role, art->import.map->layers.count);
    casting self = {art};
    while (self.beneath + 1 < tables->layer_count && tables->layers[self.beneath].hidden) {
        self.beneath++;
    }
    qn_map_import_each_layer(&art->import, cast_layer, &self);
}

void qn_map_art_follow(qn_map_art *art, qn_assets *assets, const qn_level *level) {
    if (QN_LACKS(QN_PART_MAPS)) {
        return;
    }
    static const qn_asset_type TYPE = {load_map, destroy_map, .reload = reload_map};
    if (strcmp(art->source.file.text, level->art.file.text) != 0 ||
        !qn_string_equal(art->source.room, level->art.room) ||
        (art->held && art->readings != art->held->readings)) {
        qn_map_art_forget(art);
        art->source = level->art;
        if (level->art.file.text[0]) {
            art->held = qn_assets_get(assets, &TYPE, level->art.file.text);
            import_map(art, level->tables);
        }
    }
    if (!qn_cell_equal(art->source.shift, level->art.shift)) {
        art->source.shift = level->art.shift;
        qn_grid_free(&art->seen);
    }
}

bool qn_map_art_take_trouble(qn_map_art *art, qn_error *trouble) {
    *trouble = art->trouble;
    art->trouble.message[0] = '\0';
    return trouble->message[0] != '\0';
}

bool qn_map_art_is_fine(const qn_map_art *art) {
    return can_draw(art) && art->import.cell_size.x > (float)art->import.level.tables->cell_pixels;
}

/* What the map's own art stands for in a cell of the level. False if it has only an icon there. */
static bool pictured_at(const qn_map_art *art, int32_t layer, qn_cell cell, qn_tile *tile) {
    const qn_map_import *import = &art->import;
    cell = qn_cell_sub(cell, art->source.shift);
    *tile = qn_grid_get(qn_level_layer(&import->level, layer), cell);
    return qn_grid_contains(&import->level.grid, cell) &&
           !(qn_grid_get(&import->icons, cell) >> layer & 1);
}

bool qn_map_art_shows(const qn_map_art *art, int32_t layer, qn_cell cell, qn_tile tile) {
    qn_tile pictured = 0;
    return can_draw(art) && pictured_at(art, layer, cell, &pictured) &&
           (tile == pictured || (tile == art->import.open && !art->has_no_backdrop));
}

static void compare_cells(void *context, qn_region region) {
    qn_map_art *art = context;
    const int32_t layer = qn_tables_main_layer(art->import.level.tables);
    for (int32_t y = region.min.y; y <= region.max.y; y++) {
        for (int32_t x = region.min.x; x <= region.max.x; x++) {
            const qn_cell cell = {x, y, 0};
            const qn_tile tile = qn_grid_get(&art->seen, cell);
            qn_grid_set(&art->unpictured, cell,
                        qn_map_art_shows(art, layer, cell, tile) ? 0 : tile);
        }
    }
}

static bool has_changed(const qn_map_art *art, int32_t layer, qn_cell cell) {
    const bool is_main = layer == qn_tables_main_layer(art->import.level.tables);
    qn_tile pictured = 0;
    return pictured_at(art, layer, cell, &pictured) &&
           pictured != (is_main ? art->import.open : 0) &&
           pictured != qn_grid_get(qn_sim_layer(art->sim, layer), cell);
}

/* The level's cell under a point of the map's picture, as one of its layers is drawn. */
static qn_cell cell_under(const qn_map_art *art, const qn_map_layer *layer, qn_vec2 point) {
    const qn_map_import *import = &art->import;
    const qn_vec2 origin = qn_v2_add(import->lattice_origin, layer->offset);
    const qn_cell cell = import->lattice.kind == QN_SQUARES
                             ? qn_map_import_cell(import, point)
                             : qn_lattice_cell(&import->lattice, qn_v2_sub(point, origin));
    return qn_cell_add(cell, art->source.shift);
}

/* A tile goes if the game draws it as an entity, or if it stood for a cell that has changed. */
static bool hides_tile(const void *context, const qn_map_layer *layer, qn_map_cell tile,
                       qn_vec2 point) {
    const qn_map_art *art = context;
    const qn_tables *tables = art->import.level.tables;
    const qn_tile_meaning *meaning = qn_map_import_meaning(&art->import, tile);
    if (meaning->is_icon || meaning->entity >= 0) {
        return true;
    }
    const layer_role *role = &art->roles[layer - art->import.map->layers.items];
    const int32_t kind = meaning->cell.kind;
    const bool names_a_kind = kind != QN_NO_KIND && kind != QN_SCENERY;
    const bool is_decoration = names_a_kind && tables->cells[kind].flags == 0;
    return (names_a_kind || !role->is_backdrop) &&
           has_changed(art, is_decoration ? role->layer : qn_tables_main_layer(tables),
                       cell_under(art, layer, point));
}

/* The game draws its own entities, wherever they have gone. */
static bool hides_object(const void *context, const qn_map_layer *layer,
                         const qn_map_object *object) {
    const qn_map_art *art = context;
    return qn_map_import_meaning(&art->import, object->cell)->is_icon ||
           qn_object_entity_kind(art->import.level.tables, layer, object) >= 0;
}

/* Lays the map's hexagons or diamonds on the game's. */
static void fit_lattice(const qn_map_art *art, qn_tilemap_style *style) {
    const qn_map_import *import = &art->import;
    const qn_lattice own = qn_lattice_of(import->level.tables);
    const qn_vec2 first =
        qn_v2_add(import->lattice_origin, qn_lattice_centre(&import->lattice, qn_cell_at(0, 0, 0)));
    style->scale = qn_v2(own.step.x / import->lattice.step.x, own.step.y / import->lattice.step.y);
    style->position = qn_v2_sub(qn_lattice_centre(&own, art->source.shift),
                                qn_v2(first.x * style->scale.x, first.y * style->scale.y));
}

static qn_tilemap_style style_for(const qn_shot *shot) {
    qn_map_art *art = shot->map_art;
    const qn_map_import *import = &art->import;
    const float side = (float)import->level.tables->cell_pixels;
    art->sim = shot->sim;
    qn_tilemap_style style = {.scale = {side / import->cell_size.x, side / import->cell_size.y},
                              .tick = qn_sim_ticks(shot->sim),
                              .hides = hides_tile,
                              .hides_object = hides_object,
                              .context = art};
    style.position = qn_v2((float)art->source.shift.x * side - import->origin.x * style.scale.x,
                           (float)art->source.shift.y * side - import->origin.y * style.scale.y);
    if (import->lattice.kind != QN_SQUARES) {
        fit_lattice(art, &style);
    }
    return style;
}

/* The y in the map's picture of one edge of a band. */
static float band_edge(const qn_map_art *art, const qn_tilemap_style *style, float edge) {
    const qn_map_import *import = &art->import;
    if (import->lattice.kind == QN_SQUARES) {
        return import->origin.y + (edge - (float)art->source.shift.y) * import->cell_size.y;
    }
    return (edge * (float)import->level.tables->cell_pixels - style->position.y) / style->scale.y;
}

void qn_map_art_draw_background(const qn_shot *shot) {
    if (!can_draw(shot->map_art)) {
        return;
    }
    const qn_map_import *import = &shot->map_art->import;
    const qn_tilemap_style style = style_for(shot);
    if (import->home->background.a > 0) {
        qn_canvas_clear(shot->canvas, import->home->background);
    }
    for (int32_t i = 0; import->whole_floor && i < import->map->levels.count; i++) {
        const qn_map_level *level = &import->map->levels.items[i];
        if (level != import->home && qn_map_import_includes(import, level)) {
            qn_draw_map_background(shot->canvas, level, &style);
        }
    }
}

void qn_map_art_draw_layer(const qn_shot *shot, int32_t layer, qn_band band) {
    const qn_map_art *art = shot->map_art;
    if (!can_draw(art)) {
        return;
    }
    const qn_map_import *import = &art->import;
    const qn_tilemap *map = import->map;
    qn_tilemap_style style = style_for(shot);
    style.from_y = band_edge(art, &style, band.from);
    style.to_y = band_edge(art, &style, band.to);
    for (int32_t i = 0; band.from < band.to && i < map->levels.count; i++) {
        const qn_map_level *level = &map->levels.items[i];
        const int32_t count = qn_map_import_includes(import, level) ? level->layer_count : 0;
        for (int32_t j = level->first_layer; j < level->first_layer + count; j++) {
            if (map->layers.items[j].visible && art->roles[j].layer == layer) {
                qn_draw_map_layer(shot->canvas, map, level, &map->layers.items[j], &style);
            }
        }
    }
}

const qn_grid *qn_shot_draw_map(const qn_shot *shot) {
    qn_map_art *art = shot->map_art;
    const qn_grid *grid = qn_sim_grid(shot->sim);
    if (!can_draw(art)) {
        return grid;
    }
    if (!qn_grid_sync(&art->seen, grid, compare_cells, art)) {
        qn_grid_copy(&art->unpictured, grid);
        compare_cells(art, qn_grid_bounds(grid));
    }
    const qn_tables *tables = art->import.level.tables;
    qn_map_art_draw_background(shot);
    for (int32_t i = 0; i < qn_tables_layer_count(tables); i++) {
        qn_layer_start start;
        if (qn_layer_begin(shot, i, &start)) {
            qn_map_art_draw_layer(shot, i, QN_WHOLE_BAND);
            qn_layer_end(shot->canvas, start);
        }
    }
    return &art->unpictured;
}
