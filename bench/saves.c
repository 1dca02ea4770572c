/* Saved games, large level files and doors. */
#include "bench.h"
#include "city/rules/tables.h"
#include "games.h"

#include <quoin/offscreen.h>
#include <quoin/save.h>
#include <quoin/stage.h>

typedef struct {
    qn_path file;
    qn_stage stage;
    qn_level level;
    qn_game game;
    qn_offscreen *screen;
    int32_t period; /* Ticks from one change of room to the next. */
} desk;

static void tear_down(void *context) {
    desk *self = context;
    qn_file_remove(self->file.text, NULL);
    if (self->stage.session) {
        qn_stage_close(&self->stage);
    }
    qn_level_free(&self->level);
    if (self->screen) {
        qn_offscreen_destroy(self->screen);
    }
    qn_free(self);
}

static void *kept_if(bool ok, desk *self) {
    if (!ok) {
        tear_down(self);
    }
    return ok ? self : NULL;
}

/* ---- The city ---- */

static bool write_city(const desk *self, qn_error *err) {
    qn_saved_game *saved = qn_saved_game_take(qn_session_sim(self->stage.session));
    const bool ok = qn_saved_game_write(saved, NULL, self->file.text, err);
    qn_saved_game_destroy(saved);
    return ok;
}

static void *set_up_city(const bench_setting *setting, qn_error *err) {
    enum { SIDE = 512, EACH = 10000, WARM_UP_TICKS = 600 };
    (void)setting;
    qn_settings settings = qn_settings_default(&city_game.tables);
    settings.numbers[SETTING_WIDTH] = settings.numbers[SETTING_HEIGHT] = SIDE;
    settings.numbers[SETTING_CARS] = settings.numbers[SETTING_PEOPLE] = EACH;
    const qn_session_desc desc = {
        .sim = {.seed = 2, .fixed_seed = true, .skip_title = true, .settings = &settings}};
    desk *self = QN_NEW(desk);
    self->file = bench_file(".save");
    bool ok = qn_stage_open(&self->stage, &city_game, &desc, err);
    for (int32_t i = 0; ok && i < WARM_UP_TICKS; i++) {
        ok = qn_stage_tick(&self->stage, qn_session_demo_input(self->stage.session), err);
    }
    return kept_if(ok && write_city(self, err) &&
                       qn_session_load(self->stage.session, self->file.text, err),
                   self);
}

static void save_city(void *context, int32_t sample) {
    (void)sample;
    write_city(context, NULL);
}

static void load_city(void *context, int32_t sample) {
    (void)sample;
    const desk *self = context;
    qn_session_load(self->stage.session, self->file.text, NULL);
}

#define CITY .samples = 20, .set_up = set_up_city, .tear_down = tear_down

const bench city_save_bench = {"city-save", "Save a game of 10,000 cars and 10,000 people", CITY,
                               .step = save_city};
const bench city_load_bench = {"city-load", "Load it", CITY, .step = load_city};

/* ---- A landscape ---- */

/* Hills of rock under earth and grass, with lakes between them. */
static void *set_up_landscape(const bench_setting *setting, qn_error *err) {
    enum { SIDE = 1024, HEIGHT = 64, SEA_LEVEL = 26, SOIL = 4 };
    enum { AIR, ROCK, EARTH, GRASS, LAKE };
    static const qn_cell_kind CELLS[] = {
        {"air", '.'}, {"rock", '#'}, {"earth", 'e'}, {"grass", 'g'}, {"water", '~'}};
    static const qn_tables TABLES = {"landscape", .cells = QN_TABLE(CELLS)};
    (void)setting;
    desk *self = QN_NEW(desk);
    self->file = bench_file(".json");
    self->level = qn_level_empty(&TABLES);
    const bool ok = qn_grid_create(&self->level.grid, qn_cell_at(SIDE, SIDE, HEIGHT), err);
    for (int32_t i = 0; ok && i < SIDE * SIDE; i++) {
        qn_cell at = {i % SIDE, i / SIDE, 0};
        const float hill = qn_noise_fractal(1, (float)at.x / 96, (float)at.y / 96, 0, 5);
        const int32_t top = qn_min((int32_t)((1 + hill) * HEIGHT / 2), HEIGHT - 1);
        for (; at.z <= qn_max(top, SEA_LEVEL); at.z++) {
            const qn_tile ground = at.z == top ? GRASS : at.z > top - SOIL ? EARTH : ROCK;
            qn_grid_set(&self->level.grid, at, at.z > top ? LAKE : ground);
        }
    }
    return kept_if(ok && qn_level_save(&self->level, self->file.text, err), self);
}

static void save_landscape(void *context, int32_t sample) {
    (void)sample;
    const desk *self = context;
    qn_level_save(&self->level, self->file.text, NULL);
}

static void load_landscape(void *context, int32_t sample) {
    (void)sample;
    desk *self = context;
    qn_level_load(&self->level, self->level.tables, self->file.text, NULL);
}

#define LANDSCAPE .samples = 5, .set_up = set_up_landscape, .tear_down = tear_down

const bench landscape_save_bench = {"landscape-save", "Save a level of 1024x1024x64 cells of hills",
                                    LANDSCAPE, .step = save_landscape};
const bench landscape_load_bench = {"landscape-load", "Load it", LANDSCAPE, .step = load_landscape};

/* ---- Doors ---- */

static void go_round_the_rooms(void *state, qn_sim *sim) {
    static const char *const PLACES[] = {"village/cottage", "house/doorstep", "woods/cave",
                                         "cave/mouth"};
    (void)state;
    if (qn_sim_fade(sim) == 0) {
        qn_sim_go_to(sim, PLACES[(qn_sim_ticks(sim) / (2 * QN_FADE_TICKS) + 1) % QN_COUNT(PLACES)]);
    }
}

/* The frame is described, since that is where a room's art is found, but not rendered. */
static void show_tick(void *context, int32_t sample) {
    (void)sample;
    desk *self = context;
    qn_stage_tick(&self->stage, (qn_input){0}, NULL);
    qn_stage_draw(&self->stage, qn_offscreen_begin(self->screen), 1);
}

static int32_t ticks_to_next_room(desk *self) {
    const int32_t room = qn_sim_level(self->stage.sim)->number;
    int32_t ticks = 0;
    for (; qn_sim_level(self->stage.sim)->number == room && ticks < 4 * QN_FADE_TICKS; ticks++) {
        show_tick(self, 0);
    }
    return ticks;
}

static void *set_up_rooms(const bench_setting *setting, qn_error *err) {
    desk *self = QN_NEW(desk);
    self->game = adventure_game;
    self->game.tick = go_round_the_rooms;
    self->screen = qn_offscreen_create(QN_RENDERER_CPU, setting->width, setting->height, err);
    const qn_session_desc desc = {.sim = {.skip_title = true}};
    const bool ok = self->screen && qn_stage_open(&self->stage, &self->game, &desc, err);
    for (int32_t i = 0; ok && i < 2; i++) {
        self->period = ticks_to_next_room(self);
    }
    return kept_if(ok, self);
}

static void walk_to_door(void *context, int32_t sample) {
    const desk *self = context;
    for (int32_t i = 1; i < self->period; i++) {
        show_tick(context, sample);
    }
}

const bench room_bench = {"room",
                          "Enter a room of the adventure: that tick, and describing its frame",
                          .samples = 40,
                          .set_up = set_up_rooms,
                          .prepare = walk_to_door,
                          .step = show_tick,
                          .tear_down = tear_down};
