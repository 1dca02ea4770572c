/* The endless level: a window three stretches wide that slides along with the hero.
 * Each stretch is made as a little level of its own, from level ground to a flag on level ground.
 * It is proved at its gate, from the real state, since by then its lifts and snails have moved. */
#include "builder.h"

enum {
    ARRIVAL_BUDGET = 60000, /* Ticks of search, after which a stretch is made anew. */
    MOST_REMAKES = 8,
};

static const float SAFE_COLUMNS = 4; /* No snail is left this near to a flag that is passed. */

static bool is_endless(const qn_sim *sim) {
    return qn_setting_bool(qn_sim_settings(sim), SETTING_ENDLESS) &&
           qn_cell_equal(qn_sim_grid(sim)->size, qn_cell_at(WINDOW_COLUMNS, LEVEL_ROWS, 1));
}

/* Moves the whole world one stretch to the left, and forgets what falls off. */
static void drop_oldest_stretch(platformer_state *game, qn_sim *sim) {
    const float by = STRETCH_COLUMNS;
    qn_grid *grid = qn_sim_grid_mut(sim);
    qn_grid_resize(grid, grid->size, qn_cell_at(-STRETCH_COLUMNS, 0, 0), NULL);
    qn_entities *all = qn_sim_entities_mut(sim);
    QN_EACH_ENTITY(thing, all) {
        thing->position.x -= by;
        thing->previous.x -= by;
        lift_part *lift = qn_entity_component(all, thing, PART_LIFT);
        if (lift != NULL) {
            lift->home.x -= by;
        }
        if (thing->position.x < 0 && thing->kind != KIND_HERO) {
            qn_entity_destroy(all, thing->handle);
        }
    }
    qn_entities_moved(all);
    for (int32_t player = 0; player < QN_MAX_PLAYERS; player++) {
        game->foxes[player].runner.feet.x -= game->foxes[player].life.state != FOX_AWAY ? by : 0;
    }
    game->camera.now.centre.x -= by * TILE;
    game->camera.before.centre.x -= by * TILE;
    game->scrolled += STRETCH_COLUMNS;
    platformer_show(sim, EFFECT_SCROLL, qn_v3(0, 0, 0), -by);
}

static void copy_in(platformer_state *game, qn_sim *sim, const qn_level *stretch, int32_t left) {
    for (int32_t y = 0; y < LEVEL_ROWS; y++) {
        qn_tile row[STRETCH_COLUMNS];
        qn_grid_read_row(&stretch->grid, qn_cell_at(0, y, 0), STRETCH_COLUMNS, row);
        qn_grid_write_row(qn_sim_grid_mut(sim), qn_cell_at(left, y, 0), STRETCH_COLUMNS, row);
    }
    for (int32_t i = 0; i < stretch->placements.count; i++) {
        const qn_placement *placed = &stretch->placements.items[i];
        if (placed->kind == KIND_HERO) {
            continue;
        }
        qn_box box =
            qn_box_moved(qn_placement_box(stretch->tables, placed), qn_v3((float)left, 0, 0));
        qn_entity *entity = qn_entity_spawn(qn_sim_entities_mut(sim), placed->kind,
                                            qn_v3_lerp(box.min, box.max, 0.5F));
        if (entity != NULL) {
            platformer_furnish(game, sim, entity, placed->fields);
        }
    }
}

/* A flag in an endless level is a line to cross, at any height. */
static void make_flags_tall(qn_entities *all) {
    QN_EACH_OF_KIND(flag, all, KIND_FLAG) {
        flag->position.y = flag->previous.y = qn_entity_box(flag).max.y - LEVEL_ROWS / 2.0F;
        flag->size.y = LEVEL_ROWS;
    }
}

/* The first column of stretch `number`, which counts from 1. */
static int32_t left_of(const platformer_state *game, int32_t number) {
    return (number - 1) * STRETCH_COLUMNS - game->scrolled;
}

static void clear_stretch(qn_entities *all, int32_t left) {
    QN_EACH_ENTITY(thing, all) {
        int32_t column = qn_floor(thing->position.x) - left;
        if (thing->kind != KIND_HERO && column >= 0 && column < STRETCH_COLUMNS) {
            qn_entity_destroy(all, thing->handle);
        }
    }
}

/* Each `remake` is another stretch for the same place. All begin with the same safe ground, and the
 * last is nothing else, so that it needs no proof. */
static void lay_stretch(platformer_state *game, qn_sim *sim, int32_t number, int32_t remake) {
    qn_game one_stretch = platformer_game;
    one_stretch.generate = platformer_generate_stretch;
    /* An edited level has no proof at the gate, so only that is proved now. */
    if (!qn_sim_level(sim)->pinned) {
        one_stretch.solver.moves = NULL;
    }
    uint64_t seed = qn_hash_mix(qn_sim_level(sim)->seed, (uint64_t)remake);
    qn_level stretch = {0};
    qn_error err;
    if (qn_generate(&one_stretch, qn_sim_settings(sim), seed, number, qn_sim_asset_folder(sim),
                    &stretch, &err)) {
        if (remake == MOST_REMAKES) {
            platformer_ease(&stretch);
        }
        clear_stretch(qn_sim_entities_mut(sim), left_of(game, number));
        copy_in(game, sim, &stretch, left_of(game, number));
        make_flags_tall(qn_sim_entities_mut(sim));
    } else {
        qn_sim_notice(sim, "%s", err.message);
    }
    qn_level_free(&stretch);
}

static void add_stretch_ahead(platformer_state *game, qn_sim *sim) {
    game->stretches++;
    if (left_of(game, game->stretches) >= WINDOW_COLUMNS) {
        drop_oldest_stretch(game, sim);
    }
    lay_stretch(game, sim, game->stretches, 0);
}

static void rout_snails(const platformer_state *game, qn_sim *sim) {
    QN_EACH_OF_KIND(snail, qn_sim_entities(sim), KIND_SNAIL) {
        float across = snail->position.x - platformer_leader(game)->runner.feet.x;
        if (fabsf(across) < SAFE_COLUMNS) {
            platformer_show(sim, EFFECT_SHELL, snail->position, across < 0 ? -1 : 1);
            qn_entity_destroy(qn_sim_entities_mut(sim), snail->handle);
        }
    }
}

/* The solver plays the first player, who for that long has the leader's fox. */
static bool can_reach_next_flag(platformer_state *game, const qn_sim *sim) {
    const platformer_state real = *game;
    game->leader = qn_sim_first_player(sim);
    game->foxes[real.leader] = real.foxes[game->leader];
    game->foxes[game->leader] = real.foxes[real.leader];
    game->rehearsing = true;
    qn_solution solution = qn_solve(sim, &(qn_solve_desc){.budget = ARRIVAL_BUDGET});
    *game = real;
    bool reached = solution.verdict == QN_VERDICT_YES;
    qn_solution_free(&solution);
    return reached;
}

void platformer_enter_stretch(platformer_state *game, qn_sim *sim) {
    if (game->rehearsing) {
        return; /* The solver's copy stops at this flag, and needs nothing beyond it. */
    }
    int32_t entered = game->stretches;
    add_stretch_ahead(game, sim);
    rout_snails(game, sim);
    bool edited = qn_sim_level(sim)->pinned; /* What the player built stays as it is. */
    for (int32_t remake = 1; !edited && remake <= MOST_REMAKES && !can_reach_next_flag(game, sim);
         remake++) {
        lay_stretch(game, sim, entered, remake);
    }
}

void platformer_begin_endless(platformer_state *game, qn_sim *sim) {
    if (is_endless(sim)) {
        game->stretches = 1; /* The level itself. */
        add_stretch_ahead(game, sim);
    }
}
