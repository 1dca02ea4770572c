/* The solver's bound against random play, with and without turning. */
#include "support/roam.h"
#include "tower/rules/tower.h"

static uint32_t pick_input(qn_rng *rng) {
    static const tower_action ways[] = {DO_LEFT, DO_LEFT, DO_RIGHT,     DO_RIGHT,
                                        DO_UP,   DO_DOWN, DO_TURN_LEFT, DO_TURN_RIGHT};
    uint32_t held = QN_BIT(ways[qn_rng_below(rng, QN_COUNT(ways))]);
    return qn_rng_one_in(rng, 3) ? held : held | QN_BIT(DO_JUMP);
}

static const qn_figure *hero_of(const qn_sim *sim) {
    return &((const tower_state *)qn_sim_state(sim))->hero;
}

static const qn_runner *runner_of(const qn_sim *sim) {
    return &hero_of(sim)->runner;
}

static qn_vec3 feet(const qn_sim *sim) {
    return qn_figure_feet(hero_of(sim), qn_sim_grid(sim)->size);
}

static bool touches(const qn_sim *sim, qn_box gate) {
    qn_figure_world world = tower_world_of(sim);
    return qn_figure_touches(hero_of(sim), &world, gate);
}

static qn_cell random_cell(const qn_level *level, qn_rng *rng) {
    qn_cell cell;
    cell.x = qn_rng_below(rng, level->grid.size.x);
    cell.y = qn_rng_below(rng, level->grid.size.y);
    cell.z = qn_rng_below(rng, level->grid.size.z - 1);
    return cell;
}

static void add_lift(qn_level *level, qn_rng *rng) {
    qn_placement *lift = qn_level_place(level, THING_LIFT, random_cell(level, rng));
    for (int32_t field = LIFT_EAST; field <= LIFT_UP; field++) {
        lift->fields[field] = (float)qn_rng_range(rng, -4, 4);
    }
    lift->fields[LIFT_SECONDS] = 4;
}

static qn_cell add_pad(qn_level *level, qn_rng *rng) {
    qn_cell pad = random_cell(level, rng);
    qn_cell above = qn_cell_add(pad, qn_cell_at(0, 0, 1));
    qn_grid_set(&level->grid, pad, BLOCK_EARTH);
    qn_grid_set(&level->grid, above, BLOCK_AIR);
    return above;
}

static qn_sim *play_random_level(int32_t seed) {
    const qn_tile blocks[] = {BLOCK_EARTH, BLOCK_ROCK, BLOCK_BRICK, BLOCK_LADDER, BLOCK_VINE};
    const qn_cell sizes[] = {{18, 2, 12}, {14, 14, 5}, {6, 6, 16}};
    qn_rng rng = qn_rng_seed((uint64_t)seed);
    qn_level level = qn_level_empty(&tower_game.tables);
    assert_true(qn_grid_create(&level.grid, sizes[seed % QN_COUNT(sizes)], NULL));
    level.settings.numbers[TOWER_TURNING] = seed % 2;
    for (int32_t left = 1 << qn_rng_below(&rng, 6); left > 0; left--) {
        qn_grid_set(&level.grid, random_cell(&level, &rng), blocks[left % QN_COUNT(blocks)]);
    }
    if (qn_rng_one_in(&rng, 2)) {
        add_lift(&level, &rng);
    }
    for (int32_t doors = qn_rng_one_in(&rng, 4) ? 2 : 0; doors > 0; doors--) {
        qn_placement *door = qn_level_place(&level, THING_DOOR, add_pad(&level, &rng));
        door->fields[DOOR_SIDE] = (float)qn_rng_below(&rng, 2);
    }
    qn_level_place(&level, THING_GATE, random_cell(&level, &rng));
    qn_level_place(&level, THING_HERO, add_pad(&level, &rng));
    qn_sim *sim = play_start(&tower_game, (qn_sim_desc){.level = &level, .fixed_seed = true});
    qn_level_free(&level);
    play_hold(sim, pick_input(&rng), seed % 5 * 6); /* The editor asks in mid-air too. */
    return sim;
}

TEST(random_play_touches_no_gate_that_the_bound_denies) {
    const roamer hero = {&tower_game, THING_GATE, pick_input,           feet,
                         runner_of,   touches,    sweep_size(100, 1000)};
    int32_t denied = 0;
    for (int32_t seed = 0; seed < sweep_size(18, 600); seed++) {
        denied += roam_within_bound(&hero, play_random_level(seed), (uint64_t)seed);
    }
    assert_true(denied > 100);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(random_play_touches_no_gate_that_the_bound_denies),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
