#include "app/play.h"

#include "app/random_input.h"
#include "app/report.h"
#include "app/slots.h"
#include "core/files.h"
#include "core/parts.h"
#include "platform/host.h"
#include "sim/inspect.h"
#include "sim/sim.h"
#include "stage/assets.h"
#include "stage/shot.h"

#include <quoin/language.h>
#include <quoin/offscreen.h>

#include <time.h>

enum { HEADLESS_SEED = 1, RANDOM_SEEDS = 1000000000 };

/* Short enough to read out to a friend. */
static uint64_t fresh_seed(void) {
    return ((uint64_t)time(NULL) + (uint64_t)(qn_clock_seconds() * 1e6)) % RANDOM_SEEDS;
}

/* quoin_ship_game puts this file among the assets that it installs. */
#define PACKAGE_MARK ".packaged"

uint32_t qn_play_tools(const qn_play *play) {
    const qn_game *game = play->invocation.game;
    const qn_path assets = qn_assets_locate(game->tables.game, NULL);
    const bool packaged = QN_ALWAYS_PACKAGED || play->as_player ||
                          qn_file_stat(qn_path_join(assets.text, PACKAGE_MARK).text).exists;
    const uint32_t absent = QN_LACKS(QN_PART_EDITOR) ? QN_TOOL_EDITOR : 0;
    return (packaged ? game->shell.tools : QN_TOOLS_ALL) & ~absent;
}

bool qn_play_use_language(const qn_play *play, const qn_stage *stage, const char *otherwise,
                          qn_error *err) {
    const char *code = play->language ? play->language : otherwise;
    return qn_assets_use_language(stage->assets, code) || !play->language ||
           qn_fail(err, "--language", 0, "the game has no languages/%s.po among its assets", code);
}

void qn_draw_game_panel(const qn_stage *stage, const qn_shot *shot, qn_ui *ui,
                        const qn_ui_input *input) {
    qn_ui_begin(ui, shot->canvas, input);
    if (stage->game->panel && qn_sim_scene(stage->sim) == QN_SCENE_PLAY) {
        stage->game->panel(shot, ui, stage->session);
    }
    qn_ui_end(ui);
}

qn_session_desc qn_play_describe(const qn_play *play) {
    /* Those who join, or follow a link, play the run from its start. */
    const bool may_be_shared = play->headless
                                   ? qn_online_is_asked(&play->online)
                                   : qn_host_is_page() || play->invocation.game->players.online;
    qn_session_desc desc = {
        .sim = qn_start_describe(&play->start, play->invocation.asset_folder),
        .replay = play->replay,
        .load = play->load,
        .record = play->record || may_be_shared,
        .no_rewind = play->headless || !(qn_play_tools(play) & (QN_TOOL_REWIND | QN_TOOL_EDITOR))};
    if (!play->start.seed_given && !play->start.level_path) {
        desc.sim.seed = play->headless ? HEADLESS_SEED : fresh_seed();
    }
    desc.sim.skip_title |= play->demo || play->edit;
    return desc;
}

bool qn_play_seat_players(const qn_play *play, const qn_stage *stage, qn_error *err) {
    return play->players == 0 || qn_online_is_asked(&play->online) ||
           qn_session_replay_left(stage->session) > 0 ||
           qn_session_set_players(stage->session, QN_BIT(play->players) - 1, err);
}

qn_inputs qn_play_own_inputs(const qn_play *play, const qn_stage *stage) {
    const uint32_t here = qn_stage_local_players(stage);
    if (play->mashes) {
        return qn_random_inputs(stage->game, play->mash_seed, qn_sim_ticks(stage->sim), here);
    }
    return play->demo ? qn_session_demo_inputs(stage->session, here) : (qn_inputs){0};
}

bool qn_play_choose(const qn_play *play, const qn_stage *stage, qn_error *err) {
    const int32_t choice = play->mashes ? qn_random_choice(stage->sim, play->mash_seed) : 0;
    return choice == 0 || qn_session_choose(stage->session, choice, NULL, err);
}

bool qn_play_is_over(const qn_play *play, const qn_stage *stage) {
    /* Online, a saved game that the host loads must not move the end. */
    const int64_t ticks =
        stage->local_players != 0 ? qn_session_ticks(stage->session) : qn_sim_ticks(stage->sim);
    return (play->ticks_given && ticks >= play->ticks) ||
           (play->replay && qn_session_replay_left(stage->session) == 0);
}

static bool claim_replay(const qn_play *play, qn_error *err) {
    return qn_file_claim(play->record, "the replay", ".replay", err);
}

static bool claim_screenshot(const qn_play *play, qn_error *err) {
    return qn_file_claim(play->screenshot, "the screenshot", ".png", err);
}

/* To save over the game that was loaded is to go on with it. */
static bool claim_saved_game(const qn_play *play, qn_error *err) {
    const bool goes_on = play->save && play->load && qn_file_is_same(play->save, play->load);
    return goes_on || qn_file_claim(play->save, "the saved game", ".save .json", err);
}

bool qn_claim_trace(const char *path, qn_error *err) {
    return qn_file_claim(path, "the trace", ".jsonl .json", err);
}

/* Each is claimed again as it is written, since the editor may have saved under its name. */
bool qn_play_claim_outputs(const qn_play *play, qn_error *err) {
    qn_file_adopt(play->edit_path);
    qn_file_adopt(play->replay);
    return claim_replay(play, err) && claim_screenshot(play, err) && claim_saved_game(play, err) &&
           qn_claim_trace(play->display.trace, err);
}

static bool write_replay(const qn_play *play, const qn_stage *stage, qn_error *err) {
    return !play->record ||
           (claim_replay(play, err) && qn_session_save_replay(stage->session, play->record, err));
}

static bool write_saved_game(const qn_play *play, const qn_stage *stage, qn_renderer *renderer,
                             qn_error *err) {
    qn_image frame = {0};
    if (renderer) {
        qn_renderer_read(renderer, &frame, NULL);
    }
    qn_image picture = qn_save_picture(&frame);
    qn_saved_game *saved = qn_saved_game_take(stage->sim);
    const bool written =
        claim_saved_game(play, err) &&
        qn_saved_game_write(saved, picture.pixels ? &picture : NULL, play->save, err);
    qn_saved_game_destroy(saved);
    qn_image_free(&picture);
    qn_image_free(&frame);
    return written;
}

void qn_play_rescue_replay(const qn_play *play, const qn_stage *stage) {
    qn_error err;
    if (stage->sim && qn_sim_ticks(stage->sim) > 0 && !write_replay(play, stage, &err)) {
        qn_failure(play->invocation.name, &err);
    }
}

bool qn_play_write_results(const qn_play *play, const qn_stage *stage, qn_renderer *renderer,
                           const qn_online_tally *tally, qn_error *err) {
    if (!write_replay(play, stage, err) ||
        (play->save && !write_saved_game(play, stage, renderer, err))) {
        return false;
    }
    if (play->screenshot &&
        !(claim_screenshot(play, err) && qn_renderer_save(renderer, play->screenshot, err))) {
        return false;
    }
    if (play->report) {
        qn_report *report = qn_report_create();
        qn_report_sim(report, stage->sim);
        qn_report_online(report, tally);
        qn_report_finish(report, stdout);
    }
    return true;
}
