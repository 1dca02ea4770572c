/* A .vox file as a level of any 3D game, by what the game's tables say. */
#include "import/vox/level.h"
#include "core/parts.h"
#include "import/map_level/names.h"
#include "import/vox/document.h"
#include "world/level.h"

/* Empty cells around and above the voxels: room to jump, and to build. */
enum { MARGIN = 4 };

static int32_t color_distance(qn_color a, qn_color b) {
    return (a.r - b.r) * (a.r - b.r) + (a.g - b.g) * (a.g - b.g) + (a.b - b.b) * (a.b - b.b);
}

static qn_tile nearest_value(const qn_tables *tables, int32_t kind, qn_color color) {
    const qn_cell_kind *cell = &tables->cells[kind];
    int32_t best = cell->min_value;
    for (int32_t value = best + 1; value <= cell->max_value; value++) {
        if (color_distance(color, qn_rgb(cell->value_color(value))) <
            color_distance(color, qn_rgb(cell->value_color(best)))) {
            best = value;
        }
    }
    return qn_tile_make(kind, best);
}

/* The game's coloured kind if it has one, else the harmless solid that looks nearest; else 0. */
static qn_tile nearest_tile(const qn_tables *tables, qn_color color) {
    qn_tile best = 0;
    int32_t least = INT32_MAX;
    for (int32_t kind = 1; kind < tables->cell_count; kind++) {
        const qn_cell_kind *cell = &tables->cells[kind];
        if (cell->value_color) {
            return nearest_value(tables, kind, color);
        }
        const int32_t distance = color_distance(color, qn_rgb(cell->color));
        if ((cell->flags & (QN_CELL_SOLID | QN_CELL_HURTS)) == QN_CELL_SOLID && distance < least) {
            least = distance;
            best = qn_tile_make(kind, cell->min_value);
        }
    }
    return best;
}

/* Turns palette indices into the game's tiles. */
static void repaint(qn_grid *grid, const qn_voxels *voxels, const qn_tables *tables) {
    qn_tile tiles[QN_VOXEL_KINDS] = {0};
    for (int32_t kind = 1; kind < QN_VOXEL_KINDS; kind++) {
        tiles[kind] = nearest_tile(tables, voxels->palette[kind].color);
    }
    qn_tile *row = QN_NEW_ARRAY(qn_tile, grid->size.x);
    for (int32_t z = 0; z < grid->size.z; z++) {
        for (int32_t y = 0; y < grid->size.y; y++) {
            qn_grid_read_row(grid, qn_cell_at(0, y, z), grid->size.x, row);
            for (int32_t x = 0; x < grid->size.x; x++) {
                row[x] = tiles[row[x]];
            }
            qn_grid_write_row(grid, qn_cell_at(0, y, z), grid->size.x, row);
        }
    }
    qn_free(row);
}

/* The entity kind that an object is named after, or -1. */
static int32_t named_kind(const qn_tables *tables, const qn_vox_object *object) {
    return qn_entity_kind_called(tables, qn_vox_text(object->name).text);
}

/* Each goes at the bottom of its object's box, in the middle. */
static void place_named(qn_level *level, const qn_vox_document *document) {
    for (int32_t i = 0; i < document->objects.count; i++) {
        const qn_vox_object *object = &document->objects.items[i];
        if (object->skipped) {
            const qn_region box = qn_vox_object_region(object);
            const qn_cell low = qn_cell_sub(box.min, document->voxels.origin);
            const qn_cell high = qn_cell_sub(box.max, document->voxels.origin);
            qn_level_place(level, named_kind(level->tables, object),
                           qn_cell_at((low.x + high.x) / 2, (low.y + high.y) / 2, low.z));
        }
    }
}

static bool is_taken(const qn_level *level, qn_cell cell) {
    for (int32_t i = 0; i < level->placements.count; i++) {
        if (qn_cell_equal(qn_placement_cell(&level->placements.items[i]), cell)) {
            return true;
        }
    }
    return false;
}

/* The empty cell on top of a column, where z is 0 if the column has no blocks. */
static qn_cell top_of_column(const qn_grid *grid, int32_t x, int32_t y) {
    qn_cell cell = {x, y, grid->size.z};
    while (cell.z > 0 && qn_grid_get(grid, qn_cell_at(x, y, cell.z - 1)) == 0) {
        cell.z--;
    }
    return cell;
}

/* The lowest place under the open sky that is nearest the front left, or the highest that is
 * nearest the back right. If all are taken, the air above one. */
static qn_cell find_place(const qn_level *level, bool lowest) {
    const qn_grid *grid = &level->grid;
    qn_cell best = {0};
    qn_cell in_the_air = {0};
    for (int32_t i = 0; i < grid->size.x * grid->size.y; i++) {
        const qn_cell top = top_of_column(grid, i % grid->size.x, i / grid->size.x);
        const bool better = best.z == 0 || (lowest ? top.z < best.z : top.z >= best.z);
        if (top.z > 0 && better && !is_taken(level, top)) {
            best = top;
        } else if (top.z > 0) {
            in_the_air = qn_cell_at(top.x, top.y, top.z + MARGIN / 2);
        }
    }
    return best.z > 0 ? best : in_the_air;
}

/* The first required kind is taken to be the player, and the others its goals. */
static void place_required(qn_level *level) {
    bool is_first = true;
    for (int32_t kind = 0; kind < level->tables->entity_count; kind++) {
        if (!level->tables->entities[kind].required) {
            continue;
        }
        if (qn_level_find_kind(level, kind) < 0) {
            qn_level_place(level, kind, find_place(level, is_first));
        }
        is_first = false;
    }
}

static bool takes_voxels(const qn_tables *tables) {
    bool has_player = false;
    for (int32_t kind = 0; kind < tables->entity_count; kind++) {
        has_player |= tables->entities[kind].required;
    }
    return has_player && tables->cell_pixels == 0 && nearest_tile(tables, qn_rgb(0)) != 0;
}

static bool make_level(qn_level *level, qn_vox_document *document) {
    const qn_tables *tables = level->tables;
    if (!takes_voxels(tables)) {
        return QN_VOX_FAIL(document,
                           "voxels make a level only for a 3D game played on blocks, "
                           "which %s is not",
                           tables->game);
    }
    int32_t entities = 0;
    for (int32_t i = 0; i < document->objects.count; i++) {
        qn_vox_object *object = &document->objects.items[i];
        object->skipped = named_kind(tables, object) >= 0;
        entities += object->skipped;
    }
    if (entities == document->objects.count) {
        return QN_VOX_FAIL(document, "every object is named after an entity: add some ground");
    }
    if (!qn_vox_fill_grid(document, MARGIN)) {
        return false;
    }
    qn_grid_copy(&level->grid, &document->voxels.grid);
    repaint(&level->grid, &document->voxels, tables);
    place_named(level, document);
    place_required(level);
    qn_error cause;
    return qn_level_check(level, &cause) || QN_VOX_FAIL(document, "%s", cause.message);
}

bool qn_voxels_open_level(qn_level *level, const qn_tables *tables, const char *path,
                          qn_error *err) {
    if (QN_LACKS(QN_PART_MODELS)) {
        return qn_fail_lacking(err, path, "models");
    }
    qn_vox_document document;
    qn_level made = qn_level_empty(tables);
    const bool ok = qn_vox_open(&document, path, err) && make_level(&made, &document);
    if (ok) {
        made.left_out = document.voxels.left_out;
        qn_level_copy(level, &made);
        qn_omissions_warn(&document.voxels.left_out, path);
    }
    qn_level_free(&made);
    qn_vox_close(&document);
    return ok;
}
