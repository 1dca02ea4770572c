#include "app/play.h"

#include "app/overseer.h"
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

#include <quoin/jobs.h>
#include <quoin/language.h>
#include <quoin/offscreen.h>
#include <quoin/preview.h>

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
                                   : qn_host_makes_links() || play->invocation.game->players.online;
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

/* A long game must not be lost to a typing mistake found at its end. Each is claimed again as it is
 * written, since the editor may have been told to save under its name. */
static bool claim_outputs(const qn_play *play, qn_error *err) {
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

static const char *find_online_conflict(const qn_play *play) {
    const qn_online_options *online = &play->online;
    if (!qn_online_is_asked(online)) {
        return online->code ? "--code needs --host, --join or --relay" : NULL;
    }
    if (!play->invocation.game->players.online) {
        return "this game is for one player, and cannot be played online";
    }
    if (!!online->host + !!online->join + !!online->relay > 1) {
        return "give only one of --host, --join and --relay";
    }
    if (online->join && !online->code) {
        return "--join needs the host's --code";
    }
    if (play->replay || play->frozen || qn_overseer) {
        return "an online game cannot be a --replay, be --frozen, or be started by `quoin run`";
    }
    if (play->headless && qn_host_makes_links()) {
        return "a page plays online only in its window: leave out --headless";
    }
    if (play->headless && play->video_path) {
        return "to film an online game without a window, --record it and film the --replay";
    }
    return play->ticks_given && play->ticks == 0 ? "online, --ticks must be at least 1" : NULL;
}

/* What is wrong with the combination of options, or NULL. */
static const char *find_conflict(const qn_play *play) {
    const qn_start *start = &play->start;
    if (play->replay &&
        (start->seed_given || start->level_path || start->assignments.count > 0 || play->demo)) {
        return "--replay holds its own level, settings and input: leave out --seed, --level, "
               "--set and --demo";
    }
    if (play->replay && (play->load || play->mashes)) {
        return "--replay holds its own start and input: leave out --load and --random-input";
    }
    if (play->replay && play->players > 0) {
        return "--replay holds its own players: leave out --players";
    }
    if (play->demo && play->mashes) {
        return "give --demo or --random-input, not both";
    }
    if (play->headless && !play->ticks_given && !play->replay) {
        return "--headless needs --ticks or --replay";
    }
    if (play->headless && (play->display.trace || play->frozen)) {
        return "--trace and --frozen need a window: leave out --headless";
    }
    if (play->edit && !(qn_play_tools(play) & QN_TOOL_EDITOR)) {
        return "this game was packaged without the editor";
    }
    if (play->frozen && !(qn_play_tools(play) & QN_TOOL_DEVELOPER_KEYS)) {
        return "--frozen needs the developer keys, which this game was packaged without";
    }
    return find_online_conflict(play);
}

static bool open_window_and_play(const qn_play *play, qn_error *err) {
    qn_display display;
    qn_display_options options = play->display;
    options.trace = NULL; /* Opening it empties it, so it waits until the game's files are read. */
    if (!qn_display_open(&display, &options, qn_game_title(play->invocation.game), err)) {
        return false;
    }
    bool played = qn_play_in_window(play, &display, err);
    qn_display_close(&display);
    return played;
}

static bool start_video(qn_play *play, qn_error *err) {
    play->video = play->video_path ? qn_video_create(play->video_path, err) : NULL;
    return play->video || !play->video_path;
}

static int check_options(const qn_play *play) {
    const qn_game *game = play->invocation.game;
    const int32_t most = qn_most_players(game);
    if (play->players > most) {
        return qn_usage_error(play->invocation.name, "--players: %s is for %s%d player%s",
                              qn_game_title(game), most > 1 ? "up to " : "", most,
                              most > 1 ? "s" : "");
    }
    const char *conflict = find_conflict(play);
    return conflict ? qn_usage_error(play->invocation.name, "%s", conflict) : QN_EXIT_DONE;
}

static int run(qn_play *play) {
    if (check_options(play) != QN_EXIT_DONE) {
        qn_start_free(&play->start);
        return QN_EXIT_USAGE;
    }
    qn_jobs_set_threads(play->threads);
    int status = qn_start_load(&play->start, &play->invocation);
    if (status == QN_EXIT_DONE) {
        qn_error err;
        bool done =
            claim_outputs(play, &err) && start_video(play, &err) &&
            (play->headless ? qn_play_headless(play, &err) : open_window_and_play(play, &err));
        done = qn_video_finish(play->video, done ? &err : NULL) && done;
        status = done ? QN_EXIT_DONE : qn_failure(play->invocation.name, &err);
    }
    qn_start_free(&play->start);
    return status;
}

/* Reads the options that `play` and `edit` share, after `level`, in which they differ. */
static bool parse(qn_play *play, qn_option level, const char *about, int argc, char **argv,
                  int *status) {
    const qn_option options[] = {
        level,
        qn_start_seed_option(&play->start, false),
        qn_start_set_option(&play->start),
        qn_display_renderer_option(&play->display),
        qn_display_antialiasing_option(&play->display),
        qn_display_size_option(&play->display),
        {"--threads", .value = "N", .help = "Threads to work on (default one for each core)",
         .integer = &play->threads, .min = 1, .max = QN_MAX_THREADS},
        {"--fps", .value = "N", .help = "Frames a second (default the display's)",
         .integer = &play->display.frame_rate, .min = QN_MIN_FRAME_RATE, .max = QN_MAX_FRAME_RATE},
        {"--record", .value = "FILE", .help = "Write the run as a replay", .text = &play->record},
        {"--replay", .value = "FILE", .help = "Play a replay, and end with it",
         .text = &play->replay},
        {"--save", .value = "FILE", .help = "Write a saved game as the run ends",
         .text = &play->save},
        {"--load", .value = "FILE", .help = "Go on from a saved game; --ticks still counts from 0",
         .text = &play->load},
        {"--players", .value = "N", .help = "Start with this many players (default 1)",
         .integer = &play->players, .min = 1, .max = QN_MAX_PLAYERS},
        {"--host", .value = "[ADDRESS:]PORT",
         .help = "Let others join; start when --players are in", .text = &play->online.host},
        {"--join", .value = "ADDRESS:PORT", .help = "Join a host", .text = &play->online.join},
        {"--relay", .value = "ADDRESS:PORT",
         .help = "Meet at a relay, where the first to come hosts", .text = &play->online.relay},
        {"--code", .value = "TEXT", .help = "The online game's secret (default a host makes one)",
         .text = &play->online.code},
        {"--random-input", .value = "SEED", .help = "Each player mashes the controls, repeatably",
         .given = &play->mashes, .seed = &play->mash_seed},
        {"--headless", .help = "No window, sound, input or saved files; runs at full speed",
         .flag = &play->headless},
        {"--ticks", .value = "N", .help = "End after this many ticks, 60 to the second",
         .given = &play->ticks_given, .integer = &play->ticks, .max = INT32_MAX},
        {"--frozen", .help = "Start frozen: F6 runs one tick and F5 plays on",
         .flag = &play->frozen},
        {"--demo", .help = "The game plays itself", .flag = &play->demo},
        {"--language", .value = "CODE", .help = "Such as es (default the player's setting)",
         .text = &play->language},
        {"--as-player", .help = "With only the tools that the packaged game has",
         .flag = &play->as_player},
        {"--screenshot", .value = "OUT.png", .help = "Write the last frame",
         .text = &play->screenshot},
        {"--video", .value = "OUT.gif", .help = "Film the run; with ffmpeg, also as .mp4 or .webm",
         .text = &play->video_path},
        {"--report", .help = "Print how the run ended, as JSON", .flag = &play->report},
        qn_display_trace_option(&play->display),
        {"--assets", .value = "DIR", .help = "Take the game's assets from this folder",
         .text = &play->invocation.asset_folder},
    };
    const qn_command_line line = {
        .about = about, .options = options, .option_count = QN_COUNT(options)};
    return qn_start_parse(&play->invocation, line, argc, argv, status);
}

int qn_command_play(const qn_invocation *invocation, int argc, char **argv) {
    qn_play play = {.invocation = *invocation};
    int status = QN_EXIT_DONE;
    if (!parse(&play, qn_start_level_option(&play.start),
               "Plays the game. --seed and --level skip the title screen.", argc, argv, &status)) {
        return status;
    }
    play.edit_path = play.start.level_path;
    return run(&play);
}

int qn_command_edit(const qn_invocation *invocation, int argc, char **argv) {
    qn_play play = {.invocation = *invocation, .edit = true};
    const qn_option level = {
        "FILE", .help = "A level, map or art file to open, or the name for a new level",
        .text = &play.edit_path};
    int status = QN_EXIT_DONE;
    if (!parse(&play, level, "Opens the game in its editor. Tab plays and edits in turn.", argc,
               argv, &status)) {
        return status;
    }
    qn_brought_file file = {0};
    qn_error err;
    /* A level that does not exist yet is a name to save to. */
    bool opens = play.edit_path &&
                 (qn_file_stat(play.edit_path).exists || qn_preview_accepts(play.edit_path));
    if (opens && !qn_brought_open(&file, &invocation->game->tables, play.edit_path, &err)) {
        return qn_failure(invocation->name, &err);
    }
    if (file.is_level) {
        play.start.level_path = play.edit_path;
        qn_level_copy(&play.start.level, &file.level);
        qn_brought_close(&file);
    } else if (opens) {
        play.art_to_show = &file;
        play.edit_path = NULL;
    }
    status = run(&play);
    qn_brought_close(&file);
    return status;
}
