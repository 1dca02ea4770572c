/* Generates levels until the solver has beaten one. */
#include <quoin/game.h>

/* Settings under which nothing can be won are refused after so many levels or search budgets. */
enum { MAX_ATTEMPTS = 64, MAX_BUDGETS = 10 };
enum { DEFAULT_CELL_PIXELS = 16 };

/* For a game with no generator: an empty grid that fills the picture. */
static bool generate_blank(const qn_game *game, qn_level *level, qn_error *err) {
    int32_t cell = game->tables.cell_pixels > 0 ? game->tables.cell_pixels : DEFAULT_CELL_PIXELS;
    int32_t width = game->width > 0 ? game->width : QN_DEFAULT_WIDTH;
    int32_t height = game->height > 0 ? game->height : QN_DEFAULT_HEIGHT;
    return qn_grid_create(&level->grid,
                          qn_cell_at(qn_max(width / cell, 1), qn_max(height / cell, 1), 1), err);
}

static bool generate_once(const qn_game *game, qn_level *level, int32_t attempt, qn_error *err) {
    uint64_t place = qn_hash_mix((uint64_t)level->number, (uint64_t)attempt);
    qn_rng rng = qn_rng_seed(qn_hash_mix(level->seed, place));
    bool ok = game->generate ? game->generate(level, &rng, err) : generate_blank(game, level, err);
    return ok && qn_level_check(level, err);
}

/* Takes what it searches from `ticks_left`. */
static bool is_proved(const qn_game *game, const qn_level *level, const char *asset_folder,
                      int32_t attempt, int64_t *ticks_left) {
    if (!game->solver.moves || !game->generate) {
        return true;
    }
    int64_t patience = game->solver.patience + game->solver.patience * attempt / 4;
    qn_solve_desc desc = {.budget = patience < qn_solver_budget(&game->solver) ? patience : 0};
    qn_solution solution = qn_solve_level(game, level, asset_folder, &desc);
    bool beaten = solution.verdict == QN_VERDICT_YES;
    *ticks_left -= solution.ticks_searched;
    qn_solution_free(&solution);
    return beaten;
}

bool qn_generate(const qn_game *game, const qn_settings *settings, uint64_t seed, int32_t number,
                 const char *asset_folder, qn_level *level, qn_error *err) {
    qn_level blank = qn_level_empty(&game->tables);
    blank.seed = seed;
    blank.number = number;
    if (settings) {
        blank.settings = *settings;
    }
    qn_level candidate = {0};
    bool generated = true;
    bool proved = false;
    int64_t ticks_left = MAX_BUDGETS * qn_solver_budget(&game->solver);
    int32_t attempt = 0;
    for (; generated && !proved && attempt < MAX_ATTEMPTS && ticks_left > 0; attempt++) {
        qn_level_copy(&candidate, &blank);
        generated = generate_once(game, &candidate, attempt, err);
        proved = generated && is_proved(game, &candidate, asset_folder, attempt, &ticks_left);
    }
    if (proved) {
        qn_level_copy(level, &candidate);
    } else if (generated) {
        qn_fail(err, game->tables.game, 0,
                "the solver beat none of %d levels generated with these settings", attempt);
    }
    qn_level_free(&candidate);
    return proved;
}
