/* A level that was saved from a map keeps a hash of the cells, and one of the entities, that the
 * map gave. Each part that is still as the map gave it follows the map. */
#include "core/parts.h"
#include "import/map_level/level.h"
#include "world/records.h"
#include "world/tables.h"

static const uint64_t CELLS = UINT32_MAX;
static const uint64_t ENTITIES = ~(uint64_t)UINT32_MAX;

uint64_t qn_level_fingerprint(const qn_level *level) {
    qn_grid blank = {0};
    qn_grid_create(&blank, level->grid.size, NULL);
    uint64_t cells = 0;
    for (int32_t i = 0; i < qn_tables_layer_count(level->tables); i++) {
        const qn_grid *layer = qn_level_layer(level, i);
        cells = qn_hash_mix(cells, layer->size.x > 0 ? layer->hash : blank.hash);
    }
    qn_grid_free(&blank);
    uint64_t entities = 0;
    for (int32_t i = 0; i < level->placements.count; i++) {
        entities = qn_placement_hash(entities, level->tables, &level->placements.items[i]);
    }
    return (cells & CELLS) | (entities & ENTITIES);
}

static void take_cells(qn_level *level, const qn_level *from) {
    qn_grid_copy(&level->grid, &from->grid);
    for (int32_t i = 0; i < QN_MAX_LAYERS; i++) {
        qn_grid_copy(&level->layers[i], &from->layers[i]);
    }
}

static void take_entities(qn_level *level, const qn_level *from) {
    level->placements.count = 0;
    for (int32_t i = 0; i < from->placements.count; i++) {
        *QN_PUSH(level->placements) = from->placements.items[i];
    }
}

/* Returns the parts in which the two now differ though the map has changed. */
static uint64_t follow(qn_level *level, const qn_level *fresh) {
    const uint64_t saved = level->art.cells_hash;
    const uint64_t own = qn_level_fingerprint(level);
    const uint64_t now = qn_level_fingerprint(fresh);
    qn_level followed = {0};
    qn_level_copy(&followed, level);
    if (((own ^ saved) & CELLS) == 0) {
        take_cells(&followed, fresh);
    }
    if (((own ^ saved) & ENTITIES) == 0 && qn_cell_equal(level->art.shift, (qn_cell){0})) {
        take_entities(&followed, fresh);
    }
    qn_level_confine(&followed);
    if (saved != now && qn_level_check(&followed, NULL)) {
        qn_level_copy(level, &followed);
    }
    qn_level_free(&followed);
    level->art.cells_hash = now;
    const uint64_t apart = qn_level_fingerprint(level) ^ now;
    return ((saved ^ now) & CELLS ? apart & CELLS : 0) |
           (saved && (saved ^ now) & ENTITIES ? apart & ENTITIES : 0);
}

void qn_level_follow_map(qn_level *level, const char *path) {
    if (QN_LACKS(QN_PART_MAPS)) {
        return;
    }
    /* A map that cannot be read is reported when its art is wanted. */
    qn_tilemap *file = level->art.file.text[0] ? qn_tilemap_load(level->art.file.text, NULL) : NULL;
    qn_map_import import = {0};
    if (file &&
        qn_map_import_create(&import, file, qn_string_text(level->art.room), level->tables, NULL)) {
        const uint64_t apart = follow(level, &import.level);
        const char *map = qn_path_name(file->path);
        if (apart) {
            const char *part = apart & CELLS ? "cells" : "entities";
            qn_omit(&level->left_out,
                    "the %s of %s, which differ from this level's: open the map to play it as it "
                    "is now",
                    apart & CELLS && apart & ENTITIES ? "cells and entities" : part, map);
            qn_omissions_warn(&level->left_out, path);
        }
    }
    qn_map_import_free(&import);
    qn_tilemap_destroy(file);
}
