#include "editor/selection.h"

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

void qn_selection_fill(const qn_selection *selection, qn_grid *grid, qn_tile tile) {
    for (int32_t i = 0; i < selection->count; i++) {
        qn_grid_fill(grid, selection->items[i], tile);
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

void qn_selection_erase(const qn_selection *selection, qn_level *level) {
    qn_selection_fill(selection, &level->grid, 0);
    for (int32_t i = level->placements.count - 1; i >= 0; i--) {
        const qn_placement *placed = &level->placements.items[i];
        if (qn_selection_contains(selection, qn_placement_cell(placed)) &&
            qn_level_can_spare(level, placed)) {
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
    qn_placement *placed = existing >= 0 ? &level->placements.items[existing]
                                         : qn_level_place(level, model->kind, qn_cell_at(0, 0, 0));
    uint32_t id = placed->id;
    *placed = *model;
    placed->id = id;
    return id;
}

void qn_selection_paste(const qn_selection *selection, const qn_level *from, qn_level *level,
                        qn_cell offset) {
    for (int32_t i = 0; i < selection->count; i++) {
        qn_grid_paste_region(&level->grid, &from->grid, selection->items[i], offset);
    }
    for (int32_t i = 0; i < from->placements.count; i++) {
        qn_placement copy = from->placements.items[i];
        bool would_move_original =
            level->tables->entities[copy.kind].unique && qn_level_find_kind(level, copy.kind) >= 0;
        if (qn_selection_contains(selection, qn_placement_cell(&copy)) && !would_move_original) {
            copy.at = qn_v3_add(copy.at, qn_cell_corner(offset));
            qn_level_put(level, &copy);
        }
    }
}

void qn_selection_move(const qn_selection *selection, qn_level *level, qn_cell offset) {
    qn_grid before = {0};
    qn_grid_copy(&before, &level->grid);
    qn_selection_fill(selection, &level->grid, 0);
    for (int32_t i = 0; i < selection->count; i++) {
        qn_grid_paste_region(&level->grid, &before, selection->items[i], offset);
    }
    qn_grid_free(&before);
    for (int32_t i = 0; i < level->placements.count; i++) {
        qn_placement *placed = &level->placements.items[i];
        if (qn_selection_contains(selection, qn_placement_cell(placed))) {
            placed->at = qn_v3_add(placed->at, qn_cell_corner(offset));
        }
    }
}
