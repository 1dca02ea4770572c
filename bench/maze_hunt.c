/* The maze game's frame with lantern shadows and creatures on every side, as the player turns
 * round. The small maze is cut from the large one about the start, so both show the same. */
#include "bench.h"
#include "maze/rules/maze.h"

#include <quoin/stage.h>

enum { LARGE_SIDE = 512, SMALL_SIDE = 30, CROWD_RADIUS = 4, FRAMES = 120 };

static qn_cell start_of(const qn_level *level) {
    return qn_cell_of(level->placements.items[qn_level_find_kind(level, KIND_PLAYER)].at);
}

/* They have no speed, so that the player lives to the last frame. */
static void add_crowd(qn_level *level) {
    qn_cell start = start_of(level);
    for (int32_t y = 1 - CROWD_RADIUS; y < CROWD_RADIUS; y += 2) {
        for (int32_t x = -CROWD_RADIUS; x <= CROWD_RADIUS; x += 2) {
            qn_cell cell = qn_cell_add(start, qn_cell_at(x, y, 0));
            if (qn_grid_contains(&level->grid, cell) &&
                !maze_is_solid(&level->grid, cell, FEET_LAYER)) {
                qn_level_place(level, x % 4 ? KIND_WATCHER : KIND_LISTENER, cell)
                    ->fields[CREATURE_SPEED] = 0;
            }
        }
    }
}

static bool crop(qn_level *level, int32_t side, qn_error *err) {
    qn_cell start = start_of(level);
    qn_cell shift = {-qn_clamp(start.x - side / 2, 0, LARGE_SIDE - side),
                     -qn_clamp(start.y - side / 2, 0, LARGE_SIDE - side), 0};
    if (!qn_level_resize(level, qn_cell_at(side, side, LAYER_COUNT), shift, err)) {
        return false;
    }
    if (qn_level_find_kind(level, KIND_COIN) < 0) {
        qn_level_place(level, KIND_COIN, qn_cell_at(0, 0, FEET_LAYER));
    }
    return true;
}

static bool make_level(qn_level *level, int32_t side, qn_error *err) {
    qn_settings settings = qn_settings_default(&maze_game.tables);
    settings.numbers[SET_WIDTH] = settings.numbers[SET_HEIGHT] = LARGE_SIDE;
    if (!qn_settings_set(&settings, "generator", "rooms", err) ||
        !qn_generate(&maze_game, &settings, 1, 1, NULL, level, err)) {
        return false;
    }
    add_crowd(level);
    return crop(level, side, err);
}

static void *set_up(const bench_setting *setting, qn_error *err) {
    qn_level level = {0};
    qn_stage stage;
    qn_session_desc desc = {.sim = {.level = &level, .skip_title = true}};
    bool is_open =
        make_level(&level, setting->amount, err) && qn_stage_open(&stage, &maze_game, &desc, err);
    qn_level_free(&level);
    return is_open ? qn_copy_bytes(&stage, sizeof stage) : NULL;
}

static void draw(void *context, qn_canvas *canvas, int32_t frame) {
    qn_stage *stage = context;
    while (qn_sim_ticks(stage->sim) < frame) {
        qn_stage_tick(stage, (qn_input){.look_x = QN_LOOK_PER_TURN / FRAMES}, NULL);
    }
    qn_stage_draw(stage, canvas, 1);
}

static void tear_down(void *context) {
    qn_stage_close(context);
    qn_free(context);
}

const bench maze_hunt_bench = {
    .name = "maze-hunt",
    .about = "A tick and a frame of a 30x30 maze, with creatures in the lantern's light",
    .amount = SMALL_SIDE,
    .samples = FRAMES,
    .set_up = set_up,
    .draw = draw,
    .tear_down = tear_down,
};

const bench maze_hunt_512_bench = {
    .name = "maze-hunt-512",
    .about = "The same in a 512x512 maze",
    .amount = LARGE_SIDE,
    .samples = FRAMES,
    .set_up = set_up,
    .draw = draw,
    .tear_down = tear_down,
};
