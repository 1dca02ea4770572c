#include "maze/sketch.h"

#include "support/play.h"

#include <string.h>

static void draw_column(qn_level *level, qn_cell column, char symbol) {
    static const char things[] = "@$kolw"; /* In the order of the entity kinds. */
    qn_tile filling = symbol == '+' ? CELL_DOOR : CELL_AIR;
    filling = symbol == 'L' ? qn_tile_make(CELL_LOCKED_DOOR, LOCK_GOLD) : filling;
    filling = strchr("#=", symbol) ? CELL_WALL : filling;
    const qn_tile stack[LAYER_COUNT] = {symbol == 'O' ? CELL_AIR : CELL_FLOOR, filling,
                                        symbol == '=' ? CELL_BARS : filling,
                                        filling == CELL_AIR ? CELL_AIR : CELL_WALL, CELL_CEILING};
    for (int32_t z = 0; z < LAYER_COUNT; z++) {
        qn_grid_set(&level->grid, qn_cell_at(column.x, column.y, z), stack[z]);
    }
    if (strchr(things, symbol)) {
        qn_level_place(level, (int32_t)(strchr(things, symbol) - things), column);
    }
}

qn_level maze_sketch(const char *rows) {
    int32_t width = (int32_t)strcspn(rows, "\n");
    int32_t height = (int32_t)strlen(rows) / (width + 1);
    qn_level level = qn_level_empty(&maze_game.tables);
    assert_true(qn_grid_create(&level.grid, qn_cell_at(width, height, LAYER_COUNT), NULL));
    for (int32_t y = 0; y < height; y++) {
        for (int32_t x = 0; x < width; x++) {
            draw_column(&level, qn_cell_at(x, y, FEET_LAYER), rows[y * (width + 1) + x]);
        }
    }
    return level;
}

qn_sim *maze_play(const char *rows) {
    return play_level(&maze_game, maze_sketch(rows));
}

int32_t maze_hold_and_listen(qn_sim *sim, uint32_t held, int32_t ticks, int32_t sound) {
    int32_t heard = 0;
    for (int32_t tick = 0; tick < ticks; tick++) {
        qn_sim_tick(sim, (qn_input){.held = held});
        int32_t count = 0;
        const qn_sound_event *events = qn_sim_sounds(sim, &count);
        for (int32_t i = 0; i < count; i++) {
            heard += events[i].sound == sound;
        }
    }
    return heard;
}
