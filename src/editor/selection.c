#include "editor/selection.h"

#include "core/extents.h"
#include "import/map_level/room_edits.h"
#include "world/grid_edits.h"
#include "world/level.h"
#include "world/records.h"
#include "world/tables.h"

#include <quoin/input.h>

bool qn_selection_contains(const qn_selection *selection, qn_cell cell) {
    for (int32_t i = 0; i < selection->count; i++) {
        if (qn_region_contains(selection->items[i], cell)) {
            return true;
        }
    }
    return false;
}

qn_region qn_selection_bounds(const qn_selection *selection) {
    qn_region bounds = selection->items[0];
    for (int32_t i = 1; i < selection->count; i++) {
        bounds.min = qn_region_between(bounds.min, selection->items[i].min).min;
        bounds.max = qn_region_between(bounds.max, selection->items[i].max).max;
    }
    return bounds;
}

void qn_selection_copy(qn_selection *to, const qn_selection *from, qn_cell offset) {
    QN_RESERVE(*to, from->count);
    to->count = from->count;
    for (int32_t i = 0; i < from->count; i++) {
        to->items[i] = qn_region_moved(from->items[i], offset);
    }
}

void qn_selection_fill(const qn_selection *selection, qn_grid *grid, const qn_ink *ink) {
    for (int32_t i = 0; i < selection->count; i++) {
        qn_stroke_region(grid, selection->items[i], ink);
    }
}

/* Gives each cell of `region` in `grid` what `change` makes of it in `before`. */
static void map_region(qn_grid *grid, const qn_grid *before, qn_region region,
                       qn_tile (*change)(qn_tile)) {
    qn_tile row[QN_MAX_SIDE];
    region = qn_grid_clip(grid, region);
    int32_t width = qn_region_size(region).x;
    for (int32_t z = region.min.z; z <= region.max.z; z++) {
        for (int32_t y = region.min.y; y <= region.max.y; y++) {
            qn_cell first = {region.min.x, y, z};
            qn_grid_read_row(before, first, width, row);
            for (int32_t x = 0; x < width; x++) {
                row[x] = change(row[x]);
            }
            qn_grid_write_row(grid, first, width, row);
        }
    }
}

void qn_selection_map(const qn_selection *selection, qn_grid *grid, qn_tile (*change)(qn_tile)) {
    qn_grid before = {0};
    qn_grid_copy(&before, grid);
    for (int32_t i = 0; i < selection->count; i++) {
        map_region(grid, &before, selection->items[i], change);
    }
    qn_grid_free(&before);
}

bool qn_level_can_spare(const qn_level *level, const qn_placement *placed) {
    return !level->tables->entities[placed->kind].required ||
           qn_level_count_kind(level, placed->kind) > 1;
}

static bool takes_entity(const qn_selection *selection, const qn_level *level, uint32_t layers,
                         const qn_placement *placed) {
    return layers & QN_BIT(qn_tables_main_layer(level->tables)) &&
           qn_selection_contains(selection, qn_placement_cell(placed));
}

static void empty_cells(const qn_selection *selection, qn_level *level, uint32_t layers) {
    for (int32_t layer = 0; layer < qn_tables_layer_count(level->tables); layer++) {
        if (layers & QN_BIT(layer)) {
            qn_selection_fill(selection, qn_level_layer_mut(level, layer), &(qn_ink){0});
        }
    }
}

void qn_selection_erase(const qn_selection *selection, qn_level *level, uint32_t layers) {
    empty_cells(selection, level, layers);
    for (int32_t i = level->placements.count - 1; i >= 0; i--) {
        const qn_placement *placed = &level->placements.items[i];
        if (takes_entity(selection, level, layers, placed) && qn_level_can_spare(level, placed)) {
            qn_level_remove(level, placed->id);
        }
    }
}

uint32_t qn_level_put(qn_level *level, const qn_placement *model) {
    int32_t existing =
        level->tables->entities[model->kind].unique ? qn_level_find_kind(level, model->kind) : -1;
    bool full = level->placements.count >= qn_tables_entity_limit(level->tables);
    if (!qn_grid_contains(&level->grid, qn_placement_cell(model)) || (existing < 0 && full)) {
        return 0;
    }
    const char *name = qn_string_text(model->name);
    const int32_t namesake = name[0] ? qn_level_find_named(level, name) : -1;
    qn_placement *placed = existing >= 0 ? &level->placements.items[existing]
                                         : qn_level_place(level, model->kind, qn_cell_at(0, 0, 0));
    if (existing < 0 && placed->id < QN_FIRST_ADDED_ID && qn_level_is_from_map(level)) {
        placed->id = QN_FIRST_ADDED_ID;
    }
    const qn_placement was = *placed;
    *placed = *model;
    placed->id = was.id;
    if (!name[0] || namesake >= 0) {
        placed->name = was.name;
    }
    return was.id;
}

static void paste_cells(const qn_selection *selection, const qn_level *from, qn_level *level,
                        uint32_t layers, qn_cell offset) {
    for (int32_t layer = 0; layer < qn_tables_layer_count(level->tables); layer++) {
        for (int32_t i = 0; layers & QN_BIT(layer) && i < selection->count; i++) {
            qn_grid *grid = qn_level_layer_mut(level, layer);
            const qn_region region = qn_grid_clip(&from->grid, selection->items[i]);
            /* A layer that was never written to has no cells to copy. */
            qn_grid_fill(grid, qn_region_moved(region, offset), 0);
            qn_grid_paste_region(grid, qn_level_layer(from, layer), region, offset);
        }
    }
}

typedef struct {
    const qn_level *from;
    uint32_t *ids; /* Of the copy of each of its placements, or zero. */
} copies;

static void relink(const qn_node *value, void *context) {
    const copies *made = context;
    if (qn_node_field(value).type == QN_FIELD_ENTITY) {
        const int32_t index = qn_level_find(made->from, (uint32_t)qn_node_get(value));
        if (index >= 0 && made->ids[index] != 0) {
            qn_node_set(value, made->ids[index]);
        }
    }
}

void qn_selection_paste(const qn_selection *selection, const qn_level *from, qn_level *level,
                        uint32_t layers, qn_cell offset) {
    paste_cells(selection, from, level, layers, offset);
    const int32_t first_new = level->placements.count;
    copies made = {from, QN_NEW_ARRAY(uint32_t, from->placements.count + 1)};
    for (int32_t i = 0; i < from->placements.count; i++) {
        qn_placement copy = from->placements.items[i];
        bool would_move_original =
            level->tables->entities[copy.kind].unique && qn_level_find_kind(level, copy.kind) >= 0;
        if (takes_entity(selection, level, layers, &copy) && !would_move_original) {
            copy.at = qn_v3_add(copy.at, qn_cell_corner(offset));
            made.ids[i] = qn_level_put(level, &copy);
        }
    }
    for (int32_t i = first_new; i < level->placements.count; i++) {
        const qn_node fields = qn_placement_node(level->tables, &level->placements.items[i]);
        qn_node_walk(&fields, relink, &made);
    }
    qn_free(made.ids);
}

void qn_selection_move(const qn_selection *selection, qn_level *level, uint32_t layers,
                       qn_cell offset) {
    qn_level before = {0};
    qn_level_copy(&before, level);
    empty_cells(selection, level, layers);
    paste_cells(selection, &before, level, layers, offset);
    qn_level_free(&before);
    for (int32_t i = 0; i < level->placements.count; i++) {
        qn_placement *placed = &level->placements.items[i];
        if (takes_entity(selection, level, layers, placed)) {
            placed->at = qn_v3_add(placed->at, qn_cell_corner(offset));
        }
    }
}

static void turn_cells(const qn_selection *selection, qn_level *level, uint32_t layers,
                       const qn_turning *turning) {
    for (int32_t layer = 0; layer < qn_tables_layer_count(level->tables); layer++) {
        if (!(layers & QN_BIT(layer))) {
            continue;
        }
        qn_grid *grid = qn_level_layer_mut(level, layer);
        qn_grid before = {0};
        qn_grid_copy(&before, grid);
        qn_selection_fill(selection, grid, &(qn_ink){0});
        for (int32_t i = 0; i < selection->count; i++) {
            qn_turning_paste(turning, level->tables, grid, &before, selection->items[i]);
        }
        qn_grid_free(&before);
    }
}

bool qn_selection_turn(qn_selection *selection, qn_level *level, uint32_t layers, int32_t turn) {
    const qn_region bounds = qn_grid_clip(&level->grid, qn_selection_bounds(selection));
    qn_turning turning = qn_turning_of(bounds, turn);
    const qn_cell spare = qn_cell_sub(qn_grid_bounds(&level->grid).max, turning.to.max);
    turning.to = qn_region_moved(turning.to, qn_cell_at(qn_min(spare.x, 0), qn_min(spare.y, 0), 0));
    if (turning.to.min.x < 0 || turning.to.min.y < 0) {
        return false;
    }
    turn_cells(selection, level, layers, &turning);
    for (int32_t i = 0; i < level->placements.count; i++) {
        qn_placement *placed = &level->placements.items[i];
        if (takes_entity(selection, level, layers, placed)) {
            placed->at = qn_turning_point(&turning, placed->at);
            qn_placement_turn(placed, turn);
        }
    }
    for (int32_t i = 0; i < selection->count; i++) {
        qn_region *region = &selection->items[i];
        *region = qn_region_between(qn_turning_cell(&turning, region->min),
                                    qn_turning_cell(&turning, region->max));
    }
    return true;
}
