/* Snapshots, rewind, editor strokes and level files, on a square platformer level of noise. */
#include "bench.h"
#include "games.h"

#include <quoin/import.h>
#include <quoin/stage.h>

enum { USUAL_SIDE = 256, LARGE_SIDE = 4096, SKY_ROWS = 4, REWIND_SAMPLES = 600 };

typedef struct {
    qn_stage stage;
    qn_snapshot *snapshot;
    qn_path file;
} workshop;

static void fill_with_caves(qn_level *level) {
    qn_tile ground = (qn_tile)qn_cell_kind_find(level->tables, "ground");
    qn_tile row[LARGE_SIDE];
    for (int32_t y = SKY_ROWS; y < level->grid.size.y; y++) {
        for (int32_t x = 0; x < level->grid.size.x; x++) {
            bool solid = y == SKY_ROWS || qn_hash_mix((uint64_t)x / 3, (uint64_t)y / 2) % 3 == 0;
            row[x] = solid ? ground : 0;
        }
        qn_grid_write_row(&level->grid, qn_cell_at(0, y, 0), level->grid.size.x, row);
    }
    qn_level_place(level, qn_entity_kind_find(level->tables, "hero"),
                   qn_cell_at(2, SKY_ROWS - 1, 0));
    qn_level_place(level, qn_entity_kind_find(level->tables, "flag"),
                   qn_cell_at(level->grid.size.x - 2, SKY_ROWS - 1, 0));
}

static void tear_down(void *context) {
    workshop *self = context;
    qn_file_remove(self->file.text, NULL);
    qn_snapshot_destroy(self->snapshot);
    qn_stage_close(&self->stage);
    qn_free(self);
}

static workshop *open_workshop(int32_t side, qn_error *err) {
    const qn_game *game = find_game("platformer");
    qn_level level = qn_level_empty(&game->tables);
    qn_grid_create(&level.grid, qn_cell_at(side, side, 1), NULL);
    fill_with_caves(&level);
    workshop *self = QN_NEW(workshop);
    self->file = bench_file(".json");
    qn_session_desc desc = {.sim = {.level = &level, .skip_title = true}};
    bool ok = qn_stage_open(&self->stage, game, &desc, err) &&
              qn_level_save(&level, self->file.text, err);
    qn_level_free(&level);
    for (int32_t tick = 0; ok && tick < 4 * REWIND_SAMPLES; tick++) {
        ok = qn_stage_tick(&self->stage, (qn_input){0}, err);
    }
    if (!ok) {
        tear_down(self);
        return NULL;
    }
    return self;
}

static void *set_up(const bench_setting *setting, qn_error *err) {
    return open_workshop(setting->large ? LARGE_SIDE : USUAL_SIDE, err);
}

static void flip_cell(void *context, int32_t sample) {
    const workshop *self = context;
    qn_grid *grid = &qn_session_draft(self->stage.session)->grid;
    qn_cell cell = {4 + sample % 16, SKY_ROWS + 1 + sample / 16 % 8, 0};
    qn_grid_set(grid, cell, !qn_grid_get(grid, cell));
    qn_session_apply(self->stage.session);
}

static void take_snapshot(void *context, int32_t sample) {
    (void)sample;
    workshop *self = context;
    self->snapshot = qn_sim_save(self->stage.sim, self->snapshot);
}

static void rewind_a_frame(void *context, int32_t sample) {
    (void)sample;
    qn_session_rewind(((const workshop *)context)->stage.session, 2);
}

static void draw_stroke(void *context, qn_canvas *canvas, int32_t tick) {
    flip_cell(context, tick);
    qn_stage_draw(&((const workshop *)context)->stage, canvas, 1);
}

static void save(void *context, int32_t sample) {
    (void)sample;
    const workshop *self = context;
    qn_level_save(qn_sim_level(self->stage.sim), self->file.text, NULL);
}

static void load(void *context, int32_t sample) {
    (void)sample;
    const workshop *self = context;
    qn_level level = {0};
    qn_level_load(&level, &self->stage.game->tables, self->file.text, NULL);
    qn_level_free(&level);
}

/* The level goes to Tiled's format and back. */
static bool write_map(const workshop *self, qn_error *err) {
    return qn_level_write(qn_sim_level(self->stage.sim), qn_sim_asset_folder(self->stage.sim),
                          qn_path_format("%s.tmx", self->file.text).text, err);
}

static bool read_map(const workshop *self, qn_error *err) {
    qn_level level = {0};
    const bool ok = qn_level_open(&level, &self->stage.game->tables,
                                  qn_path_format("%s.tmx", self->file.text).text, err);
    qn_level_free(&level);
    return ok;
}

static void tear_down_map(void *context) {
    const workshop *self = context;
    qn_file_remove(qn_path_format("%s.tmx", self->file.text).text, NULL);
    qn_file_remove(qn_path_format("%s.tiles.png", self->file.text).text, NULL);
    tear_down(context);
}

static void *set_up_map(const bench_setting *setting, qn_error *err) {
    workshop *self = open_workshop(bench_side(setting, USUAL_SIDE), err);
    if (self && !(write_map(self, err) && read_map(self, err))) {
        tear_down_map(self);
        return NULL;
    }
    return self;
}

static void export_map(void *context, int32_t sample) {
    (void)sample;
    write_map(context, NULL);
}

static void import_map(void *context, int32_t sample) {
    (void)sample;
    read_map(context, NULL);
}

#define MAP .samples = 10, .set_up = set_up_map, .tear_down = tear_down_map, .has_large = true

const bench export_tmx_bench = {"export-tmx", "Write a 256x256 level for Tiled, with its tiles",
                                MAP, .step = export_map};
const bench import_tmx_bench = {"import-tmx", "Open that map as a level", MAP, .step = import_map};

#define WORKSHOP .set_up = set_up, .tear_down = tear_down, .has_large = true

const bench snapshot_bench = {"snapshot", "Save the state of a 256x256 level after a change",
                              WORKSHOP, .prepare = flip_cell, .step = take_snapshot};
const bench rewind_bench = {"rewind", "Go back by one frame of rewinding", WORKSHOP,
                            .samples = REWIND_SAMPLES, .step = rewind_a_frame};
const bench stroke_bench = {"stroke",
                            "Paint a cell of a 256x256 level and draw the frame that shows it",
                            WORKSHOP, .draw = draw_stroke};
const bench save_bench = {"save", "Write a 256x256 level to disk", WORKSHOP, .samples = 8,
                          .step = save};
const bench load_bench = {"load", "Read a 256x256 level", WORKSHOP, .samples = 8, .step = load};
