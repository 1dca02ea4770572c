/* Where `quoin run` (src/live) takes a hand in a game's window. No other program links that. */
#ifndef QUOIN_APP_OVERSEER_H
#define QUOIN_APP_OVERSEER_H

#include "platform/events.h"
#include "stage/shot.h"

#include <quoin/game.h>

struct qn_app;

typedef struct {
    /* In place of qn_app_turn. It may put another app where `*app` was. */
    bool (*turn)(struct qn_app **app, qn_error *err);
    /* May change the session that is about to start. */
    void (*describe)(qn_session_desc *desc);
    /* Sees each event first. Returns whether the app must not. */
    bool (*read)(const qn_event *event);
    /* In place of qn_stage_tick_all. */
    bool (*tick)(const qn_inputs *inputs, qn_error *err);
    /* Over the game and the editor. */
    void (*draw)(struct qn_canvas *canvas);
    void (*trace)(qn_report *line);
} qn_overseer_hooks;

/* NULL unless the game was started by `quoin run`. */
extern const qn_overseer_hooks *qn_overseer;

#endif
