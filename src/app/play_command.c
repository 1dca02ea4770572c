/* The `play` and `edit` commands: their options, and which of those go together. */
#include "app/overseer.h"
#include "app/play.h"
#include "platform/host.h"
#include "sim/sim.h"

#include <quoin/jobs.h>
#include <quoin/preview.h>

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
    if (play->headless && qn_host_is_page()) {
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
            qn_play_claim_outputs(play, &err) && start_video(play, &err) &&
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
