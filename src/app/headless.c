/* A run with no window, sound or live input, as fast as it will go. */
#include "app/menu.h"
#include "app/play.h"
#include "app/ui_feed.h"
#include "platform/stop_signals.h"
#include "sim/inspect.h"
#include "stage/assets.h"
#include "stage/shot.h"

#include <quoin/offscreen.h>
#include <quoin/progress.h>
#include <quoin/scene.h>

#include <inttypes.h>

enum { DEFAULT_WIDTH = 1280, DEFAULT_HEIGHT = 720 };

/* What draws a frame as a window would show it. It must not move. */
typedef struct {
    qn_offscreen *offscreen; /* NULL if nothing is drawn. */
    qn_profile profile;
    qn_menu menu;
    qn_ui *ui;
    bool has_drawn;
} easel;

static bool open_easel(easel *self, const qn_play *play, const qn_stage *stage, qn_error *err) {
    if (!self->offscreen) {
        return true;
    }
    const bool has_profile = qn_profile_init(&self->profile, stage->game, err);
    qn_menu_init(&self->menu, &self->profile, NULL);
    self->menu.tools = qn_play_tools(play);
    self->menu.offers =
        QN_MENU_USUAL_OFFERS | (self->menu.tools & QN_TOOL_EDITOR ? QN_BIT(QN_MENU_EDIT) : 0);
    for (int32_t player = 0; player < QN_MAX_PLAYERS; player++) {
        stage->bindings[player].no_rewind = !(self->menu.tools & QN_TOOL_REWIND);
    }
    self->ui = qn_ui_create();
    return has_profile;
}

static void close_easel(easel *self) {
    if (self->ui) {
        qn_ui_destroy(self->ui);
        qn_menu_free(&self->menu);
        qn_profile_free(&self->profile);
    }
}

static bool draw_frame(easel *self, const qn_play *play, const qn_stage *stage, qn_error *err) {
    /* A panel takes its size from the frame before. */
    const int32_t frames = stage->game->panel && !self->has_drawn ? 2 : 1;
    qn_ui_input idle = qn_ui_feed_start(NULL);
    for (int32_t i = 0; i < frames; i++) {
        qn_canvas *canvas = qn_offscreen_begin(self->offscreen);
        qn_scene_set_antialiasing(canvas, play->display.antialiasing != QN_ANTIALIASING_OFF);
        qn_shot shot = qn_stage_draw(stage, canvas, 1);
        idle.scale = qn_ui_scale_for(qn_canvas_output_size(canvas), 1);
        shot.menu = &self->menu;
        qn_draw_game_panel(stage, &shot, self->ui, &idle);
        qn_menu_draw(&self->menu, &shot);
        qn_offscreen_render(self->offscreen);
    }
    self->has_drawn = true;
    return qn_renderer_check(qn_offscreen_renderer(self->offscreen), err) &&
           qn_assets_check(stage->assets, err);
}

static bool film(easel *self, const qn_play *play, const qn_stage *stage, qn_error *err) {
    const double seconds = (double)qn_session_ticks(stage->session) / QN_TICKS_PER_SECOND;
    return !play->video || !qn_video_wants(play->video, seconds) ||
           (draw_frame(self, play, stage, err) &&
            qn_video_add(play->video, qn_offscreen_renderer(self->offscreen), seconds, err));
}

static bool run_ticks(const qn_play *play, qn_stage *stage, easel *picture, qn_error *err) {
    qn_progress progress = {0};
    bool ok = true;
    while (ok && !qn_play_is_over(play, stage)) {
        qn_progress_show(&progress, "Tick %" PRId64, qn_sim_ticks(stage->sim));
        const qn_inputs inputs = qn_play_own_inputs(play, stage);
        ok = qn_play_choose(play, stage, err) && qn_stage_tick_all(stage, &inputs, err) &&
             film(picture, play, stage, err) &&
             (!qn_stop_signal_came() ||
              qn_fail(err, NULL, 0, "interrupted at tick %" PRId64, qn_sim_ticks(stage->sim)));
        const char *notice = qn_sim_last_notice(stage->sim);
        if (notice) {
            qn_progress_clear(&progress);
            fprintf(stderr, "%s: %s\n", play->invocation.name, notice);
        }
    }
    qn_progress_clear(&progress);
    return ok;
}

/* Nothing is heard, but a run that passes here must not complain in a window. */
static bool check_sounds(const qn_stage *stage, qn_error *err) {
    for (int32_t i = 0; i < stage->game->sound_count; i++) {
        qn_assets_sound(stage->assets, stage->game->sounds[i].file);
    }
    return qn_assets_check(stage->assets, err);
}

static bool run_stage(const qn_play *play, qn_offscreen *offscreen, qn_error *err) {
    const qn_session_desc desc = qn_play_describe(play);
    qn_stage stage;
    if (!qn_stage_open(&stage, play->invocation.game, &desc, err)) {
        return false;
    }
    qn_renderer *renderer = offscreen ? qn_offscreen_renderer(offscreen) : NULL;
    easel picture = {offscreen};
    qn_online_tally tally = {0};
    qn_catch_stop_signals(play->record || play->video);
    const bool ran = (!play->language || qn_play_use_language(play, &stage, NULL, err)) &&
                     qn_play_seat_players(play, &stage, err) && check_sounds(&stage, err) &&
                     open_easel(&picture, play, &stage, err) &&
                     (qn_online_is_asked(&play->online)
                          ? stage.game->players.online->run_headless(play, &stage, &tally, err)
                          : run_ticks(play, &stage, &picture, err)) &&
                     (!offscreen || draw_frame(&picture, play, &stage, err)) &&
                     film(&picture, play, &stage, err);
    close_easel(&picture);
    if (!ran) {
        qn_play_rescue_replay(play, &stage);
    }
    const bool done = ran && qn_play_write_results(play, &stage, renderer, &tally, err);
    qn_catch_stop_signals(false);
    qn_stage_close(&stage);
    return done;
}

bool qn_play_headless(const qn_play *play, qn_error *err) {
    const qn_display_options *display = &play->display;
    if (!play->screenshot && !play->video && !display->renderer_given) {
        return run_stage(play, NULL, err);
    }
    const qn_cell usual = play->video ? qn_cell_at(QN_DEFAULT_WIDTH, QN_DEFAULT_HEIGHT, 0)
                                      : qn_cell_at(DEFAULT_WIDTH, DEFAULT_HEIGHT, 0);
    const qn_cell size = display->size.x > 0 ? display->size : usual;
    qn_offscreen *offscreen =
        qn_offscreen_create((qn_renderer_kind)display->renderer, size.x, size.y, err);
    bool done = offscreen && run_stage(play, offscreen, err);
    qn_offscreen_destroy(offscreen);
    return done;
}
