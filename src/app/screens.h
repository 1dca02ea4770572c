/* The title and game-over screens that every game gets, drawn over its own picture. */
#ifndef QUOIN_APP_SCREENS_H
#define QUOIN_APP_SCREENS_H

#include "app/bindings.h"

#include <quoin/stage.h>

/* Draws whichever belongs to the present scene, then the fade between scenes. */
void qn_draw_scene_screen(const qn_stage *stage, qn_canvas *canvas, const qn_bindings *bindings);

#endif
