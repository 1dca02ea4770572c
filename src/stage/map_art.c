/* The map is imported again to learn which cells its art stands for. Where the grid now differs,
 * after an edit or in play, the map's tiles are left out and the game draws the cell itself. */
#include "stage/map_art.h"

#include "import/map_level/level.h"

#include <quoin/stage.h>

#include <stdio.h>
#include <string.h>

struct qn_map_art {
    qn_level_art source;
    qn_tilemap *map;  /* NULL if there is none, or it could not be read. */
    qn_error trouble; /* Why not, until that is taken. */
    qn_map_import import;
    /* For each layer: it lies mostly over empty cells, so edits leave it whole. */
    bool *is_backdrop;
    qn_grid seen;       /* The game's grid as it was last drawn. */
    qn_grid unpictured; /* Its cells that the map does not show; the rest are empty. */
};

qn_map_art *qn_map_art_create(void) {
    return QN_NEW(qn_map_art);
}

void qn_map_art_forget(qn_map_art *art) {
    qn_map_import_free(&art->import);
    qn_tilemap_destroy(art->map);
    qn_free(art->is_backdrop);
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

typedef struct {
    const qn_map_import *import;
    int64_t lead; /* Tiles over empty cells, less those over others. */
} tally;

static void count_tile(void *context, qn_map_cell cell, qn_rect square) {
    (void)cell;
    tally *votes = context;
    qn_vec2 centre = qn_rect_centre(square);
    qn_tile under =
        qn_grid_get(&votes->import->pictured, qn_map_import_cell(votes->import, centre));
    votes->lead += under == votes->import->open ? 1 : -1;
}

static void load(qn_map_art *art, const qn_tables *tables) {
    qn_error err;
    qn_tilemap *map = qn_tilemap_load(art->source.file.text, &err);
    if (!map || !qn_map_import_create(&art->import, map, tables, &err)) {
        qn_fail(&art->trouble, NULL, 0, "%s; the game's own art is shown", err.message);
        fprintf(stderr, "%s\n", art->trouble.message);
        qn_tilemap_destroy(map);
        return;
    }
    art->map = map;
    art->is_backdrop = QN_NEW_ARRAY(bool, map->layers.count + 1);
    for (int32_t i = 0; i < map->layers.count; i++) {
        tally votes = {&art->import};
        qn_map_visit_tiles(&map->layers.items[i], count_tile, &votes);
        art->is_backdrop[i] =
            votes.lead > 0 || qn_layer_cell_kind(tables, map, &map->layers.items[i]) == QN_SCENERY;
    }
}

void qn_map_art_follow(qn_map_art *art, const qn_level *level) {
    if (strcmp(art->source.file.text, level->art.file.text) != 0) {
        qn_map_art_forget(art);
        art->source = level->art;
        if (level->art.file.text[0]) {
            load(art, level->tables);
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
    return art && art->map &&
           art->import.cell_size.x > (float)art->import.level.tables->cell_pixels;
}

static qn_tile pictured_at(const qn_map_art *art, qn_cell cell) {
    const qn_grid *pictured = &art->import.pictured;
    cell = qn_cell_sub(cell, art->source.shift);
    return qn_grid_contains(pictured, cell) ? qn_grid_get(pictured, cell) : QN_UNPICTURED;
}

bool qn_map_art_shows(const qn_map_art *art, qn_cell cell) {
    return art && art->map && pictured_at(art, cell) == qn_grid_get(&art->seen, cell);
}

static void compare_cells(void *context, qn_region region) {
    qn_map_art *art = context;
    for (int32_t y = region.min.y; y <= region.max.y; y++) {
        for (int32_t x = region.min.x; x <= region.max.x; x++) {
            qn_cell cell = {x, y, 0};
            qn_tile tile = qn_grid_get(&art->seen, cell);
            qn_grid_set(&art->unpictured, cell, tile == pictured_at(art, cell) ? 0 : tile);
        }
    }
}

/* A tile goes if the game draws it as an entity, or if it stood for a cell that has changed. */
static bool hides_tile(const void *context, const qn_map_layer *layer, qn_map_cell tile,
                       qn_vec2 point) {
    const qn_map_art *art = context;
    qn_tile_meaning meaning = art->import.meanings[tile & QN_MAP_TILE_BITS];
    if (meaning.is_icon || meaning.entity >= 0) {
        return true;
    }
    qn_cell cell = qn_cell_add(qn_map_import_cell(&art->import, point), art->source.shift);
    qn_tile pictured = pictured_at(art, cell);
    bool was_filled = pictured != art->import.open && pictured != QN_UNPICTURED;
    bool has_changed = pictured != qn_grid_get(&art->seen, cell);
    bool names_a_kind = meaning.cell != QN_NO_KIND && meaning.cell != QN_SCENERY;
    bool is_backdrop = !names_a_kind && art->is_backdrop[layer - art->map->layers.items];
    return was_filled && has_changed && !is_backdrop;
}

/* The game draws its own entities, wherever they have gone. */
static bool hides_object(const void *context, const qn_map_layer *layer,
                         const qn_map_object *object) {
    const qn_map_art *art = context;
    return art->import.meanings[object->cell & QN_MAP_TILE_BITS].is_icon ||
           qn_object_entity_kind(art->import.level.tables, layer, object) >= 0;
}

static void draw(const qn_map_art *art, qn_canvas *canvas, int64_t tick) {
    const qn_map_import *import = &art->import;
    float side = (float)import->level.tables->cell_pixels;
    qn_tilemap_style style = {.scale = {side / import->cell_size.x, side / import->cell_size.y},
                              .tick = tick,
                              .hides = hides_tile,
                              .hides_object = hides_object,
                              .context = art};
    style.position = qn_v2((float)art->source.shift.x * side - import->origin.x * style.scale.x,
                           (float)art->source.shift.y * side - import->origin.y * style.scale.y);
    if (import->home->background.a > 0) {
        qn_canvas_clear(canvas, import->home->background);
    }
    for (int32_t i = 0; i < art->map->levels.count; i++) {
        const qn_map_level *level = &art->map->levels.items[i];
        if (qn_map_import_includes(import, level)) {
            if (level != import->home) {
                qn_draw_map_background(canvas, level, &style);
            }
            qn_draw_map_level(canvas, art->map, level, &style);
        }
    }
}

const qn_grid *qn_shot_draw_map(const qn_shot *shot) {
    qn_map_art *art = shot->map_art;
    const qn_grid *grid = qn_sim_grid(shot->sim);
    if (!art || !art->map) {
        return grid;
    }
    if (!qn_grid_sync(&art->seen, grid, compare_cells, art)) {
        qn_grid_copy(&art->unpictured, grid);
        compare_cells(art, qn_grid_bounds(grid));
    }
    draw(art, shot->canvas, qn_sim_ticks(shot->sim));
    return &art->unpictured;
}
