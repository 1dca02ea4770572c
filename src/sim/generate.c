/* Generates levels until the solver has beaten one. */
#include "sim/generate.h"

#include "core/language/speech.h"
#include "sim/driving.h"
#include "world/level.h"
#include "world/tables.h"

/* After so many levels or search budgets, the last level is eased rather than replaced. */
enum { MAX_ATTEMPTS = 64, MAX_BUDGETS = 10 };
enum { DEFAULT_CELL_PIXELS = 16 };

/* In a row from the middle. Without them a game could not be opened to draw its first level. */
static void place_required(qn_level *level) {
    const qn_cell size = level->grid.size;
    for (int32_t kind = 0; kind < level->tables->entity_count; kind++) {
        if (level->tables->entities[kind].required) {
            const int32_t x = (size.x / 2 + level->placements.count) % size.x;
            qn_level_place(level, kind, qn_cell_at(x, size.y / 2, 0));
        }
    }
}

/* For a game with no generator: an empty grid that fills the picture. */
static bool generate_blank(const qn_game *game, qn_level *level, qn_error *err) {
    int32_t cell = game->tables.cell_pixels > 0 ? game->tables.cell_pixels : DEFAULT_CELL_PIXELS;
    int32_t width = game->width > 0 ? game->width : QN_DEFAULT_WIDTH;
    int32_t height = game->height > 0 ? game->height : QN_DEFAULT_HEIGHT;
    const qn_cell size = {qn_max(width / cell, 1), qn_max(height / cell, 1), 1};
    if (!qn_grid_create(&level->grid, size, err)) {
        return false;
    }
    if (game->designed_level_count == 0) {
        place_required(level);
    }
    return true;
}

/* ---- Mistakes in a game's generator ---- */

static bool check_layer(const qn_tables *tables, const qn_grid *grid, qn_error *err) {
    const qn_cell size = grid->size;
    qn_tile *row = QN_NEW_ARRAY(qn_tile, size.x);
    bool ok = true;
    for (int32_t i = 0; ok && i < size.y * size.z; i++) {
        qn_grid_read_row(grid, qn_cell_at(0, i % size.y, i / size.y), size.x, row);
        for (int32_t x = 0; ok && x < size.x; x++) {
            const int32_t kind = qn_tile_kind(row[x]);
            ok =
                kind < tables->cell_count ||
                qn_fail(err, NULL, 0, "wrote cell kind %d at %d, %d, %d, but the game has %d kinds",
                        kind, x, i % size.y, i / size.y, tables->cell_count);
        }
    }
    qn_free(row);
    return ok;
}

static bool check_cells(const qn_level *level, qn_error *err) {
    bool ok = level->grid.size.x > 0 ||
              qn_fail(err, NULL, 0, "made no grid: it must call qn_grid_create");
    for (int32_t i = 0; ok && i < qn_tables_layer_count(level->tables); i++) {
        ok = check_layer(level->tables, qn_level_layer(level, i), err);
    }
    return ok;
}

static bool check_placement(const qn_level *level, const qn_placement *placed, qn_error *err) {
    if (placed->kind < 0 || placed->kind >= level->tables->entity_count) {
        return qn_fail(err, NULL, 0, "placed entity kind %d, but the game has %d kinds",
                       placed->kind, level->tables->entity_count);
    }
    const qn_entity_kind *kind = &level->tables->entities[placed->kind];
    const qn_cell size = level->grid.size;
    return qn_level_holds(level, placed->at) ||
           qn_fail(err, NULL, 0, "placed \"%s\" at %.0f, %.0f, %.0f, off its grid of %dx%dx%d",
                   kind->name, (double)placed->at.x, (double)placed->at.y, (double)placed->at.z,
                   size.x, size.y, size.z);
}

static bool check_generated(const qn_level *level, qn_error *err) {
    qn_error mistake;
    bool ok = check_cells(level, &mistake);
    for (int32_t i = 0; ok && i < level->placements.count; i++) {
        ok = check_placement(level, &level->placements.items[i], &mistake);
    }
    return ok ? qn_level_check(level, err)
              : qn_fail(err, level->tables->game, 0, "the generator %s", mistake.message);
}

static bool generate_once(const qn_game *game, qn_level *level, int32_t attempt, qn_error *err) {
    uint64_t place = qn_hash_mix((uint64_t)level->number, (uint64_t)attempt);
    qn_rng rng = qn_rng_seed(qn_hash_mix(level->seed, place));
    qn_error cause = {""};
    const qn_speech *speech = qn_speech_use(NULL); /* A level is the same in every language. */
    const bool made =
        game->generate ? game->generate(level, &rng, &cause) : generate_blank(game, level, &cause);
    qn_speech_use(speech);
    if (made) {
        return check_generated(level, err);
    }
    return cause.message[0] != '\0'
               ? qn_fail(err, NULL, 0, "%s", cause.message)
               : qn_fail(err, game->tables.game, 0,
                         "the generator returned false without a message from qn_fail");
}

/* ---- Proving ---- */

typedef struct {
    const qn_game *game;
    const char *asset_folder;
    qn_solve_desc search;
    int64_t ticks_left; /* For new levels. */
} prover;

static bool is_cancelled(const prover *self) {
    return self->search.cancelled && self->search.cancelled(self->search.context);
}

/* A `patience` of zero is the whole budget. */
static bool is_proved(prover *self, const qn_level *level, int64_t patience) {
    const qn_game *game = self->game;
    if (!game->solver.moves || !game->generate) {
        return true;
    }
    self->search.budget = patience < qn_solver_budget(&game->solver) ? patience : 0;
    qn_solution solution = qn_solve_level(game, level, self->asset_folder, &self->search);
    bool beaten = solution.verdict == QN_VERDICT_YES;
    self->ticks_left -= solution.ticks_searched;
    qn_solution_free(&solution);
    return beaten;
}

static bool ease_until_proved(prover *self, qn_level *level) {
    bool proved = false;
    while (!proved && self->game->solver.ease && !is_cancelled(self) &&
           self->game->solver.ease(level)) {
        proved = is_proved(self, level, 0);
    }
    return proved;
}

static bool find_level(prover *self, const qn_level *blank, qn_level *level, qn_error *err) {
    const qn_game *game = self->game;
    int32_t attempt = 0;
    for (; attempt < MAX_ATTEMPTS && self->ticks_left > 0 && !is_cancelled(self); attempt++) {
        qn_level_copy(level, blank);
        if (!generate_once(game, level, attempt, err)) {
            return false;
        }
        if (is_proved(self, level, game->solver.patience + game->solver.patience * attempt / 4)) {
            return true;
        }
    }
    return ease_until_proved(self, level) ||
           qn_fail(err, game->tables.game, 0,
                   "the solver beat none of %d levels generated with these settings", attempt);
}

bool qn_generate_unless(const qn_generate_desc *desc, qn_level *level, qn_error *err) {
    qn_level blank = qn_level_empty(&desc->game->tables);
    blank.seed = desc->seed;
    blank.number = desc->number;
    if (desc->settings) {
        blank.settings = *desc->settings;
    }
    prover self = {.game = desc->game,
                   .asset_folder = desc->asset_folder,
                   .search = {.cancelled = desc->cancelled, .context = desc->context},
                   .ticks_left = MAX_BUDGETS * qn_solver_budget(&desc->game->solver)};
    qn_level candidate = {0};
    bool found = find_level(&self, &blank, &candidate, err);
    if (found) {
        qn_level_copy(level, &candidate);
    }
    qn_level_free(&candidate);
    return found;
}

bool qn_generate(const qn_game *game, const qn_settings *settings, uint64_t seed, int32_t number,
                 const char *asset_folder, qn_level *level, qn_error *err) {
    const qn_generate_desc desc = {game, settings, seed, number, asset_folder, NULL, NULL};
    return qn_generate_unless(&desc, level, err);
}

static bool is_lost(const qn_game *game, const qn_level *level, const char *asset_folder) {
    qn_sim *sim = qn_sim_create_silent(game, level, asset_folder, NULL);
    bool lost = sim && game->solver.cannot_win(qn_sim_state(sim), sim);
    qn_sim_destroy(sim);
    return lost;
}

void qn_ease_while_lost(const qn_game *game, qn_level *level, const char *asset_folder) {
    bool can_ease = game->solver.ease && game->solver.cannot_win;
    while (can_ease && is_lost(game, level, asset_folder)) {
        can_ease = game->solver.ease(level);
    }
}
