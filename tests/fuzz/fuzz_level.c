/* A level file of any bundled game. A small one that loads is played for a moment too. */
#include "fuzz/fuzz.h"
#include "games.h"

#include <quoin/assets.h>

enum { MOST_CELLS_PLAYED = 1 << 14, TICKS_PLAYED = 3 };

static void play(const qn_game *game, const qn_level *level) {
    const qn_path assets = qn_assets_locate(game->tables.game, NULL);
    const qn_sim_desc desc = {.asset_folder = assets.text, .skip_title = true, .level = level};
    qn_error err = {0};
    qn_sim *sim = qn_sim_create(game, &desc, &err);
    if (!sim) {
        fuzz_check_refusal(&err);
        return;
    }
    for (int32_t tick = 0; tick < TICKS_PLAYED; tick++) {
        qn_sim_tick(sim, (qn_input){0});
    }
    qn_sim_destroy(sim);
}

void fuzz_level(const uint8_t *bytes, size_t size) {
    const qn_path path = fuzz_file("input.json", bytes, size);
    qn_game_name name;
    const qn_game *game = qn_level_game(path.text, &name, NULL) ? find_game(name.text) : NULL;
    game = game ? game : all_games[0];
    qn_level level = {0};
    qn_error err = {0};
    if (!qn_level_load(&level, &game->tables, path.text, &err)) {
        fuzz_check_refusal(&err);
        return;
    }
    if (level.grid.size.x * level.grid.size.y * level.grid.size.z <= MOST_CELLS_PLAYED) {
        play(game, &level);
    }
    qn_level_free(&level);
}
