/* Generators and the solver. Each sample is another seed. */
#include "bench.h"
#include "games.h"

#include <quoin/dungeon.h>

typedef struct {
    const char *game;
    int32_t number;
    const char *settings[3]; /* As for --set. */
} recipe;

enum { PLATFORMER, MAZE, CITY, TOWER };

/* Usual, and then large. The platformer's levels and the towers grow only so far. */
static const recipe RECIPES[][2] = {
    [PLATFORMER] = {{"platformer", 1}, {"platformer", 10}},
    [MAZE] = {{"maze", 1}, {"maze", 1, {"width=95", "height=95", "carve=3500"}}},
    [CITY] = {{"city", 1}, {"city", 1, {"width=304", "height=228"}}},
    [TOWER] = {{"tower", 1}, {"tower", 1, {"storeys=24"}}},
};

typedef struct {
    const qn_game *game;
    qn_settings settings;
    int32_t number;
    qn_level level;
} foundry;

static void *set_up(const bench_setting *setting, qn_error *err) {
    const recipe *chosen = &RECIPES[setting->amount][setting->large];
    const qn_game *game = find_game(chosen->game);
    foundry made = {game, qn_settings_default(&game->tables), chosen->number};
    for (int32_t i = 0; i < QN_COUNT(chosen->settings) && chosen->settings[i]; i++) {
        if (!qn_settings_assign(&made.settings, chosen->settings[i], err)) {
            return NULL;
        }
    }
    if (!qn_generate(game, &made.settings, 0, made.number, NULL, &made.level, err)) {
        return NULL;
    }
    return qn_copy_bytes(&made, sizeof made);
}

static void generate(void *context, int32_t sample) {
    foundry *self = context;
    qn_generate(self->game, &self->settings, (uint64_t)sample, self->number, NULL, &self->level,
                NULL);
}

static void solve(void *context, int32_t sample) {
    (void)sample;
    const foundry *self = context;
    qn_solution solution = qn_solve_level(self->game, &self->level, NULL, NULL);
    qn_solution_free(&solution);
}

static void tear_down(void *context) {
    qn_level_free(&((foundry *)context)->level);
    qn_free(context);
}

#define FOUNDRY(which) \
    .amount = (which), .samples = 40, .set_up = set_up, .tear_down = tear_down, .has_large = true

const bench platformer_level_bench = {"platformer-level", "Generate a level and prove it",
                                      FOUNDRY(PLATFORMER), .step = generate};
const bench maze_level_bench = {"maze-level", "Generate a 30x30 maze and prove it", FOUNDRY(MAZE),
                                .step = generate};
const bench tower_level_bench = {"tower-level", "Generate a tower of 6 storeys and prove it",
                                 FOUNDRY(TOWER), .step = generate};
const bench city_level_bench = {"city-level", "Generate a 96x72 city", FOUNDRY(CITY),
                                .step = generate};
const bench solve_bench = {"solve", "Only the solver's share of platformer-level",
                           FOUNDRY(PLATFORMER), .prepare = generate, .step = solve};

static void *set_up_dungeon(const bench_setting *setting, qn_error *err) {
    (void)err;
    const int32_t side = bench_side(setting, 100);
    const qn_dungeon_desc desc = {.style = (qn_dungeon_style)setting->amount,
                                  .width = side,
                                  .height = side,
                                  .carve = side * side / 3,
                                  .locks = QN_DUNGEON_MAX_LOCKS,
                                  .holes = side / 4};
    return qn_copy_bytes(&desc, sizeof desc);
}

static void plan_dungeon(void *context, int32_t sample) {
    qn_dungeon_desc *desc = context;
    desc->seed = (uint64_t)sample;
    qn_dungeon dungeon;
    if (qn_dungeon_generate(&dungeon, desc, NULL)) {
        qn_dungeon_free(&dungeon);
    }
}

#define DUNGEON(style)                                                                \
    .amount = (style), .samples = 40, .set_up = set_up_dungeon, .step = plan_dungeon, \
    .tear_down = qn_free, .has_large = true

const bench dungeon_walker_bench = {"dungeon-walker", "A 100x100 plan carved by a random walk",
                                    DUNGEON(QN_DUNGEON_WALKER)};
const bench dungeon_perfect_bench = {"dungeon-perfect", "A 100x100 perfect maze with four locks",
                                     DUNGEON(QN_DUNGEON_PERFECT)};
const bench dungeon_rooms_bench = {"dungeon-rooms", "A 100x100 plan of rooms with four locks",
                                   DUNGEON(QN_DUNGEON_ROOMS)};
