/* Each bundled game's start, and its tick and frame over ten seconds of playing itself. */
#include "bench.h"
#include "games.h"

#include <quoin/offscreen.h>
#include <quoin/stage.h>

#include <stdio.h>

enum { SEED = 1, TICKS = 600, TICKS_PER_FRAME = 3 };

typedef struct {
    qn_stage stage;
    qn_input input;
} played_game;

static void *set_up(const bench_setting *setting, qn_error *err) {
    const qn_session_desc desc = {.sim = {.seed = SEED, .fixed_seed = true, .skip_title = true}};
    played_game *played = QN_NEW(played_game);
    if (!qn_stage_open(&played->stage, all_games[setting->amount], &desc, err)) {
        qn_free(played);
        return NULL;
    }
    return played;
}

static void tear_down(void *context) {
    played_game *played = context;
    qn_stage_close(&played->stage);
    qn_free(played);
}

/* Choosing the input is the player's work, so it is not timed. */
static void choose_input(void *context, int32_t sample) {
    (void)sample;
    played_game *played = context;
    played->input = qn_session_demo_input(played->stage.session);
}

/* As in a window: the rules, the keyframes for rewinding, and the art's animation. */
static void tick(void *context, int32_t sample) {
    (void)sample;
    played_game *played = context;
    qn_stage_tick(&played->stage, played->input, NULL);
}

static void play_up_to(void *context, int32_t frame) {
    const played_game *played = context;
    while (qn_sim_ticks(played->stage.sim) < (int64_t)frame * TICKS_PER_FRAME) {
        choose_input(context, frame);
        tick(context, frame);
    }
}

static void draw(void *context, qn_canvas *canvas, int32_t frame) {
    (void)frame;
    const played_game *played = context;
    qn_stage_draw(&played->stage, canvas, 1);
}

/* All that lies between the window's opening and the first frame, with a new seed each time. */
static void start(void *context, int32_t sample) {
    const bench_setting *setting = context;
    const qn_session_desc desc = {.sim = {.seed = (uint64_t)sample}};
    qn_stage stage;
    if (qn_stage_open(&stage, all_games[setting->amount], &desc, NULL)) {
        qn_offscreen *screen =
            qn_offscreen_create(QN_RENDERER_CPU, setting->width, setting->height, NULL);
        qn_stage_draw(&stage, qn_offscreen_begin(screen), 1);
        qn_offscreen_render(screen);
        qn_offscreen_destroy(screen);
        qn_stage_close(&stage);
    }
}

static void *set_up_start(const bench_setting *setting, qn_error *err) {
    played_game *trial = set_up(setting, err);
    if (!trial) {
        return NULL;
    }
    tear_down(trial);
    return qn_copy_bytes(setting, sizeof *setting);
}

static bench bench_of(int32_t game, const char *suffix) {
    bench made = {.amount = game, .set_up = set_up, .tear_down = tear_down};
    snprintf(made.name, sizeof made.name, "%s-%s", all_games[game]->tables.game, suffix);
    return made;
}

bench game_tick_bench(int32_t game) {
    bench ticks = bench_of(game, "tick");
    ticks.about = "One tick of the game playing itself";
    ticks.samples = TICKS;
    ticks.prepare = choose_input;
    ticks.step = tick;
    return ticks;
}

bench game_frame_bench(int32_t game) {
    bench frames = bench_of(game, "frame");
    frames.about = "One frame of the game playing itself";
    frames.samples = TICKS / TICKS_PER_FRAME;
    frames.prepare = play_up_to;
    frames.draw = draw;
    return frames;
}

bench game_start_bench(int32_t game) {
    bench starts = bench_of(game, "start");
    starts.about = "Load the game, draw its first frame on the CPU, and close it";
    starts.samples = 10;
    starts.set_up = set_up_start;
    starts.step = start;
    starts.tear_down = qn_free;
    return starts;
}
