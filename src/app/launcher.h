/* The launcher: a row of games, with the chosen one playing itself behind them. */
#ifndef QUOIN_APP_LAUNCHER_H
#define QUOIN_APP_LAUNCHER_H

#include "app/display.h"
#include "app/tick_clock.h"
#include "app/toasts.h"

#include <quoin/stage.h>

typedef struct {
    const qn_game *game;
    qn_texture *cover; /* NULL until it has been drawn, or if the game cannot start. */
} qn_shelf_item;

typedef struct {
    qn_display display;
    qn_shelf_item *items;
    int32_t count, selected;
    int32_t covers_tried;
    qn_stage preview; /* Closed while the selection is changing. */
    bool preview_tried;
    double selected_at, preview_began; /* Seconds on the clock. */
    qn_tick_clock clock;
    qn_toasts toasts;

    qn_vec2 page_size; /* As last drawn. */
    float page_scale;
} qn_launcher;

void qn_launcher_draw(qn_launcher *launcher, qn_canvas *canvas);
/* The game whose card or play button is under a pixel, or -1. */
int32_t qn_launcher_item_at(const qn_launcher *launcher, qn_vec2 pixel);

#endif
