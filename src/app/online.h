/* What the app asks of online play (online/). It is reached only through the table that QN_UP_TO
 * names, so a game for one player links none of it, and no network library. */
#ifndef QUOIN_APP_ONLINE_H
#define QUOIN_APP_ONLINE_H

#include <quoin/stage.h>

struct qn_app;
struct qn_play;
struct qn_ui;

/* --host, --join, --relay and --code. */
typedef struct {
    const char *host, *join, *relay, *code;
} qn_online_options;

static inline bool qn_online_is_asked(const qn_online_options *options) {
    return options->host || options->join || options->relay;
}

/* Figures for --report and --trace. */
typedef struct {
    const char *phase; /* NULL when not online. */
    int64_t rollbacks, stalled_ticks, late_inputs;
    int64_t bytes_sent;
    bool is_waiting; /* To be let in, for the others, or to catch up with them. */
    int32_t player;  /* At this machine, from 1. Zero for one who watches. */
} qn_online_tally;

/* What a window has of online play: the pages' forms, and the connection if there is one. */
typedef struct qn_lobby qn_lobby;

typedef struct qn_online_calls {
    /* Plays `stage`, whose session it may replace, to --ticks. Nothing is left open. */
    bool (*run_headless)(const struct qn_play *play, qn_stage *stage, qn_online_tally *tally,
                         qn_error *err);

    /* Connects at once if the options say so, which is all that can fail. */
    qn_lobby *(*open)(struct qn_app *app, qn_error *err);
    void (*close)(qn_lobby *lobby);
    /* Goes online or comes back, if a page has asked for that. */
    void (*grant_wish)(qn_lobby *lobby);
    /* While online: plays the ticks that are due. */
    void (*advance)(qn_lobby *lobby);
    /* Gives `stage` the simulation to draw, and returns the blend to draw it with. */
    float (*show)(qn_lobby *lobby, qn_stage *stage);
    void (*draw_badge)(const qn_lobby *lobby, struct qn_canvas *canvas);
    void (*host_widgets)(qn_lobby *lobby, const qn_shot *shot, struct qn_ui *ui);
    void (*join_widgets)(qn_lobby *lobby, const qn_shot *shot, struct qn_ui *ui);
    qn_online_tally (*tally)(const qn_lobby *lobby);
} qn_online_calls;

#endif
