/* One run of a game, as `play` and `edit` ask for it, with a window or without. */
#ifndef QUOIN_APP_PLAY_H
#define QUOIN_APP_PLAY_H

#include "app/display.h"
#include "app/online.h"
#include "app/start.h"
#include "app/video/video.h"
#include "editor/brought.h"

#include <quoin/stage.h>
#include <quoin/ui.h>

typedef struct qn_play {
    qn_invocation invocation;
    qn_start start;
    qn_display_options display;
    int32_t threads;
    int32_t players; /* Zero unless --players is given. */
    qn_online_options online;
    int32_t ticks;
    bool ticks_given;
    const char *record, *replay, *screenshot, *language;
    const char *save, *load;
    const char *video_path;
    qn_video *video; /* While that is being recorded. */
    bool mashes;     /* --random-input, from `mash_seed`. */
    uint64_t mash_seed;
    bool headless, frozen, demo, report;
    bool edit;                    /* Open in the editor. */
    const char *edit_path;        /* The file that the editor saves to, which may not exist yet. */
    qn_brought_file *art_to_show; /* Zero once the editor has taken it over. */
    bool from_launcher;
    bool as_player; /* As if the game were packaged. */
} qn_play;

/* The session that the options ask for. It points into `play`. */
qn_session_desc qn_play_describe(const qn_play *play);
/* The QN_TOOL_ bits that this run's player gets. */
uint32_t qn_play_tools(const qn_play *play);
/* Takes the language of --language, which the game must have, or else `otherwise`. */
bool qn_play_use_language(const qn_play *play, const qn_stage *stage, const char *otherwise,
                          qn_error *err);
/* Runs the game's own panel, if it has one and is being played. */
void qn_draw_game_panel(const qn_stage *stage, const qn_shot *shot, qn_ui *ui,
                        const qn_ui_input *input);
/* Claims the files that the run will write, so that a long game is not lost to a mistyped name. */
bool qn_play_claim_outputs(const qn_play *play, qn_error *err);
/* qn_file_claim for --trace. */
bool qn_claim_trace(const char *path, qn_error *err);
/* Brings in the players of --players, on a stage that has just opened. */
bool qn_play_seat_players(const qn_play *play, const qn_stage *stage, qn_error *err);
/* What --demo or --random-input gives the players at this machine next; else nothing. */
qn_inputs qn_play_own_inputs(const qn_play *play, const qn_stage *stage);
/* Before each tick: lets --random-input choose on a screen that is open. */
bool qn_play_choose(const qn_play *play, const qn_stage *stage, qn_error *err);
/* Whether --ticks or the end of --replay has ended the run. */
bool qn_play_is_over(const qn_play *play, const qn_stage *stage);
/* Writes the replay, the saved game, the screenshot and the report, as asked. `renderer` drew the
 * last frame. */
bool qn_play_write_results(const qn_play *play, const qn_stage *stage, qn_renderer *renderer,
                           const qn_online_tally *tally, qn_error *err);
/* For a run that has failed: writes what it recorded, if anything, and says if it cannot. */
void qn_play_rescue_replay(const qn_play *play, const qn_stage *stage);

bool qn_play_headless(const qn_play *play, qn_error *err);
/* Returns when the run is over, the player leaves, or the window is closed. */
bool qn_play_in_window(const qn_play *play, qn_display *display, qn_error *err);

#endif
