/* What goes over a game's own picture: its panel, and the title and game-over screens. */
#ifndef QUOIN_APP_SCREENS_H
#define QUOIN_APP_SCREENS_H

#include <quoin/stage.h>
#include <quoin/ui.h>

/* Runs the game's own panel, if it has one and is being played. */
void qn_draw_game_panel(const qn_stage *stage, const qn_shot *shot, qn_ui *ui,
                        const qn_ui_input *input);

/* Draws whichever belongs to the present scene, then the fade between scenes. */
void qn_draw_scene_screen(const qn_stage *stage, qn_canvas *canvas);

#endif
