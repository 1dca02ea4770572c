/* Puts cells and entities in random places, for generators. */
#include <quoin/level.h>

static int32_t cell_count(const qn_grid *grid) {
    return grid->size.x * grid->size.y * grid->size.z;
}

static qn_cell cell_number(const qn_grid *grid, int32_t index) {
    const qn_cell size = grid->size;
    return qn_cell_at(index % size.x, index / size.x % size.y, index / size.x / size.y);
}

void qn_grid_scatter(qn_grid *grid, qn_rng *rng, qn_tile tile, int32_t count) {
    for (int32_t i = 0; i < count && cell_count(grid) > 0; i++) {
        qn_grid_set(grid, cell_number(grid, qn_rng_below(rng, cell_count(grid))), tile);
    }
}

int32_t qn_level_scatter(qn_level *level, qn_rng *rng, int32_t kind, int32_t cell_kind,
                         int32_t count) {
    /* In a copy of the grid, a cell with an entity on it stops being of the kind wanted. */
    const qn_tile other_kind = cell_kind == 0 ? 1 : 0;
    qn_grid vacant = {0};
    qn_grid_copy(&vacant, &level->grid);
    for (int32_t i = 0; i < level->placements.count; i++) {
        qn_grid_set(&vacant, qn_placement_cell(&level->placements.items[i]), other_kind);
    }
    QN_ARRAY(int32_t) places = {0};
    for (int32_t i = 0; i < cell_count(&vacant); i++) {
        if (qn_grid_kind(&vacant, cell_number(&vacant, i)) == cell_kind) {
            *QN_PUSH(places) = i;
        }
    }
    int32_t placed = 0;
    for (; placed < count && places.count > 0; placed++) {
        int32_t *chosen = &places.items[qn_rng_below(rng, places.count)];
        qn_level_place(level, kind, cell_number(&vacant, *chosen));
        *chosen = places.items[--places.count];
    }
    qn_free(places.items);
    qn_grid_free(&vacant);
    return placed;
}
