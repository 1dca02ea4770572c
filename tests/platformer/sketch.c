#include "sketch.h"

#include "support/play.h"

#include <string.h>

static void put(qn_level *level, char symbol, qn_cell cell) {
    static const char entities[] = "@FsgSkL-"; /* In the order of the kinds. */
    const char *entity = strchr(entities, symbol == 'j' ? 'k' : symbol);
    if (entity != NULL) {
        qn_placement *placed = qn_level_place(level, (int32_t)(entity - entities), cell);
        if (symbol == 'j') {
            placed->fields[FIELD_COLOR] = 1;
        }
    }
    for (int32_t kind = 0; kind < level->tables->cell_count; kind++) {
        if (level->tables->cells[kind].symbol == symbol) {
            qn_grid_set(&level->grid, cell, (qn_tile)kind);
        }
    }
}

qn_level platformer_sketch(const char *rows) {
    int32_t stride = (int32_t)(strchr(rows, '\n') - rows) + 1;
    int32_t length = (int32_t)strlen(rows);
    qn_level level = qn_level_empty(&platformer_game.tables);
    assert_int_equal(length % stride, 0);
    assert_true(qn_grid_create(&level.grid, qn_cell_at(stride - 1, length / stride, 1), NULL));
    for (int32_t i = 0; i < length; i++) {
        put(&level, rows[i], qn_cell_at(i % stride, i / stride, 0));
    }
    return level;
}

qn_sim *platformer_play(const char *rows) {
    return play_level(&platformer_game, platformer_sketch(rows));
}
