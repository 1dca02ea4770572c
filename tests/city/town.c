#include "town.h"

#include <string.h>

qn_settings town_settings(const char *assignments) {
    qn_settings settings = qn_settings_default(&city_game.tables);
    qn_path words = qn_path_format("%s", assignments);
    for (char *word = strtok(words.text, " "); word; word = strtok(NULL, " ")) {
        qn_error err;
        assert_ok(qn_settings_assign(&settings, word, &err), err);
    }
    return settings;
}

static qn_sim *create(uint64_t seed, const qn_level *level, const char *assignments) {
    qn_settings settings = town_settings(assignments);
    qn_path assets = source_path("games/city/assets");
    return play_start(&city_game, (qn_sim_desc){.asset_folder = assets.text,
                                                .seed = seed,
                                                .fixed_seed = true,
                                                .level = level,
                                                .settings = &settings});
}

qn_sim *town_generate(uint64_t seed, const char *assignments) {
    return create(seed, NULL, assignments);
}

static qn_tile tile_of(char symbol) {
    int32_t kind = 0;
    while (city_game.tables.cells[kind].symbol != symbol) {
        kind++;
    }
    return qn_tile_make(kind, kind == CELL_BUILDING ? 3 : 0);
}

qn_sim *town_draw(const char *const *rows, const char *assignments) {
    qn_level level = qn_level_empty(&city_game.tables);
    qn_cell size = {(int32_t)strlen(rows[0]), 0, 1};
    while (rows[size.y]) {
        size.y++;
    }
    assert_true(qn_grid_create(&level.grid, size, NULL));
    for (int32_t i = 0; i < size.x * size.y; i++) {
        qn_cell cell = {i % size.x, i / size.x, 0};
        char symbol = rows[size.y - 1 - cell.y][cell.x];
        qn_grid_set(&level.grid, cell, symbol == 'H' ? CELL_PLAZA : tile_of(symbol));
        if (symbol == 'H') {
            qn_level_place(&level, ENTITY_START, cell);
        }
    }
    qn_sim *sim = create(1, &level, assignments);
    qn_level_free(&level);
    return sim;
}

city town_open(qn_sim *sim) {
    return city_open(qn_sim_state_mut(sim), sim);
}

const city_state *town_state(const qn_sim *sim) {
    return qn_sim_state(sim);
}

vehicle *town_seat_player(qn_sim *sim, const char *kind, qn_vec2 at, direction way) {
    city c = town_open(sim);
    city_put_player(&c, at, true);
    vehicle *car = &c.state->vehicles[c.state->players[0].vehicle];
    car->kind = city_find_kind(c.state->kinds, c.state->kind_count, kind);
    car->heading = direction_vector((int32_t)way);
    assert_int_not_equal(car->kind, NONE);
    return car;
}

void town_fill(qn_sim *sim, qn_region region, qn_tile tile) {
    qn_level level = {0};
    qn_level_copy(&level, qn_sim_level(sim));
    qn_grid_fill(&level.grid, region, tile);
    qn_sim_edit(sim, &level);
    qn_level_free(&level);
}
