/* The endless level: a window three stretches wide that slides along with the hero.
 * Each stretch is made as a little level of its own, from level ground to a flag on level ground,
 * so the engine proves it like any other before it is copied in. */
#include "builder.h"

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
    for (qn_entity *e = qn_entity_next(all, NULL); e != NULL; e = qn_entity_next(all, e)) {
        e->position.x -= by;
        e->previous.x -= by;
        lift_part *lift = qn_entity_component(all, e, PART_LIFT);
        if (lift != NULL) {
            lift->home.x -= by;
        }
        if (e->position.x < 0) {
            qn_entity_destroy(all, e->handle);
        }
    }
    qn_entities_moved(all);
    game->runner.feet.x -= by;
    game->camera.centre.x -= by * TILE;
    game->last_camera.centre.x -= by * TILE;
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
        qn_box box =
            qn_box_moved(qn_placement_box(stretch->tables, placed), qn_v3((float)left, 0, 0));
        qn_entity *entity = placed->kind == KIND_HERO
                                ? NULL
                                : qn_entity_spawn(qn_sim_entities_mut(sim), placed->kind,
                                                  qn_v3_lerp(box.min, box.max, 0.5F));
        if (entity != NULL) {
            platformer_furnish(game, sim, entity, placed->fields);
        }
    }
}

/* A flag in an endless level is a line to cross, at any height. */
static void make_flags_tall(qn_entities *all) {
    for (qn_entity *e = qn_entity_next(all, NULL); e != NULL; e = qn_entity_next(all, e)) {
        if (e->kind == KIND_FLAG) {
            e->position.y = e->previous.y = qn_entity_box(e).max.y - LEVEL_ROWS / 2.0F;
            e->size.y = LEVEL_ROWS;
        }
    }
}

void platformer_extend_endless(platformer_state *game, qn_sim *sim) {
    if (game->stretches * STRETCH_COLUMNS - game->scrolled >= WINDOW_COLUMNS) {
        drop_oldest_stretch(game, sim);
    }
    int32_t left = game->stretches * STRETCH_COLUMNS - game->scrolled;
    game->stretches++;

    /* While a stretch is being proved, nothing needs to lie beyond it. */
    qn_game one_stretch = platformer_game;
    one_stretch.generate = platformer_generate_stretch;
    qn_level stretch = {0};
    qn_error err;
    if (qn_generate(&one_stretch, qn_sim_settings(sim), qn_sim_level(sim)->seed, game->stretches,
                    qn_sim_asset_folder(sim), &stretch, &err)) {
        copy_in(game, sim, &stretch, left);
        make_flags_tall(qn_sim_entities_mut(sim));
    } else {
        qn_sim_notice(sim, "%s", err.message);
    }
    qn_level_free(&stretch);
}

void platformer_begin_endless(platformer_state *game, qn_sim *sim) {
    if (is_endless(sim)) {
        game->stretches = 1; /* The level itself. */
        platformer_extend_endless(game, sim);
    }
}
