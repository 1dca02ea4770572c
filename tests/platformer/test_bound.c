/* The solver's bound against random play, among everything that a hero can stand or bounce on. */
#include "sketch.h"
#include "support/roam.h"

#include <string.h>

static uint32_t pick_input(qn_rng *rng) {
    static const uint32_t ways[] = {QN_BIT(ACTION_LEFT), QN_BIT(ACTION_RIGHT), QN_BIT(ACTION_RIGHT),
                                    QN_BIT(ACTION_UP), QN_BIT(ACTION_DOWN)};
    uint32_t held = ways[qn_rng_below(rng, QN_COUNT(ways))];
    return qn_rng_one_in(rng, 3) ? held : held | QN_BIT(ACTION_JUMP);
}

static const qn_runner *runner_of(const qn_sim *sim) {
    return &((const platformer_state *)qn_sim_state(sim))->foxes[0].runner;
}

static qn_vec3 feet(const qn_sim *sim) {
    return qn_v3(runner_of(sim)->feet.x, runner_of(sim)->feet.y, 0);
}

static bool touches(const qn_sim *sim, qn_box flag) {
    return qn_box_overlaps(qn_runner_box(runner_of(sim), HERO_TUNING), flag);
}

static void vary_lifts(qn_level *level, qn_rng *rng) {
    for (int32_t i = 0; i < level->placements.count; i++) {
        float *fields = level->placements.items[i].fields;
        if (level->placements.items[i].kind == KIND_LIFT) {
            fields[FIELD_WIDTH] = (float)qn_rng_range(rng, 1, 3);
            fields[FIELD_RIGHT] = (float)qn_rng_range(rng, -6, 6);
            fields[FIELD_UP] = (float)qn_rng_range(rng, -8, 8);
            fields[FIELD_SECONDS] = (float)qn_rng_range(rng, 1, 6) / 2;
        }
    }
}

static void vary_shapes(qn_grid *grid, qn_rng *rng) {
    for (int32_t i = 0; i < grid->size.x * grid->size.y; i++) {
        const qn_cell cell = {i % grid->size.x, i / grid->size.x, 0};
        const int32_t kind = qn_grid_kind(grid, cell);
        if (kind == CELL_SHAPED_GROUND || kind == CELL_SHAPED_PLANK) {
            qn_grid_set(grid, cell, qn_tile_make(kind, qn_rng_below(rng, QN_MAX_TILE_VALUE)));
        }
    }
}

/* Things adrift, from sparse to crowded. The hero starts on a block at the left. */
static qn_sim *play_random_level(int32_t seed) {
    enum { STRIDE = 27, ROWS = 14 };
    static const char *const clutters[] = {"####=|Hs-^", "#=sss",     "###-", "##^^|H",
                                           "#",          "##/`uUDds", "#%~s"};
    const char *clutter = clutters[seed % QN_COUNT(clutters)];
    qn_rng rng = qn_rng_seed((uint64_t)seed);
    int32_t odds = 2 << qn_rng_below(&rng, 6);
    char rows[ROWS * STRIDE + 1] = "";
    for (int32_t i = 0; i < ROWS * STRIDE; i++) {
        rows[i] = clutter[qn_rng_below(&rng, (int32_t)strlen(clutter))];
        rows[i] = qn_rng_one_in(&rng, odds) ? rows[i] : '.';
        rows[i] = i % STRIDE == STRIDE - 1 ? '\n' : rows[i];
    }
    int32_t hero = qn_rng_range(&rng, 1, ROWS - 2) * STRIDE + 1;
    rows[hero - STRIDE] = '.';
    rows[hero] = '@';
    rows[hero + STRIDE] = '#';
    rows[STRIDE - 2] = 'F';
    qn_level level = platformer_sketch(rows);
    vary_lifts(&level, &rng);
    vary_shapes(&level.grid, &rng);
    qn_sim *sim = play_level(&platformer_game, level);
    /* The bound treats a key as it does the flag, and a key is harder to touch. */
    qn_entity_find(qn_sim_entities(sim), KIND_FLAG)->size =
        platformer_game.tables.entities[KIND_KEY].size;
    play_hold(sim, pick_input(&rng), seed % 3 * 10); /* The editor asks in mid-air too. */
    return sim;
}

TEST(random_play_touches_no_flag_that_the_bound_denies) {
    const roamer hero = {&platformer_game, KIND_FLAG, pick_input,           feet,
                         runner_of,        touches,   sweep_size(150, 1500)};
    int32_t denied = 0;
    for (int32_t seed = 0; seed < sweep_size(30, 1000); seed++) {
        qn_sim *sim = play_random_level(seed);
        if (qn_sim_deaths(sim) > 0) {
            qn_sim_destroy(sim);
            continue;
        }
        denied += roam_within_bound(&hero, sim, (uint64_t)seed);
    }
    assert_true(denied > 100);
}

/* A ledge `rows` high, `gap` columns of chasm, and a slow lift that dips under the map. */
static qn_sim *play_dipping_lift(int32_t rows, int32_t gap) {
    const int32_t sky = 5;
    const int32_t bottom = sky + rows;
    qn_level level = platformer_sketch("@\n#\n");
    assert_true(
        qn_level_resize(&level, qn_cell_at(gap + 8, bottom + 1, 1), qn_cell_at(0, sky, 0), NULL));
    qn_level_place(&level, KIND_FLAG, qn_cell_at(gap + 6, bottom, 0));
    qn_placement *lift = qn_level_place(&level, KIND_LIFT, qn_cell_at(gap + 1, bottom, 0));
    lift->fields[FIELD_RIGHT] = 0;
    lift->fields[FIELD_UP] = -2;
    lift->fields[FIELD_SECONDS] = 10;
    return play_level(&platformer_game, level);
}

static bool leap_lands_on_lift(qn_sim *sim, int32_t run_up) {
    play_hold(sim, 0, 230); /* So that the lift is at its lowest as the hero comes down. */
    play_hold(sim, QN_BIT(ACTION_RIGHT), run_up);
    for (int32_t i = 0; i < 120 && qn_sim_deaths(sim) == 0; i++) {
        play_hold(sim, QN_BIT(ACTION_RIGHT) | QN_BIT(ACTION_JUMP), 1);
        if (runner_of(sim)->grounded) {
            return true;
        }
    }
    return false;
}

TEST(a_lift_can_catch_a_hero_whose_feet_are_under_the_map) {
    int32_t landings = 0;
    int32_t denials = 0;
    for (int32_t rows = 2; rows <= 7; rows++) {
        for (int32_t gap = 7; gap <= 12; gap++) {
            for (int32_t run_up = 15; run_up <= 17; run_up++) {
                qn_sim *sim = play_dipping_lift(rows, gap);
                bool denied = platformer_game.solver.cannot_win(qn_sim_state(sim), sim);
                bool landed = leap_lands_on_lift(sim, run_up);
                assert_false(denied && landed);
                denials += denied;
                landings += landed;
                qn_sim_destroy(sim);
            }
        }
    }
    assert_true(landings > 0 && denials > 0);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(random_play_touches_no_flag_that_the_bound_denies),
        cmocka_unit_test(a_lift_can_catch_a_hero_whose_feet_are_under_the_map),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
