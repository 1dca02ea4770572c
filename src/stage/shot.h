/* The steps of qn_stage_draw, for the app and the editor to come between. */
#ifndef QUOIN_STAGE_SHOT_H
#define QUOIN_STAGE_SHOT_H

#include <quoin/stage.h>

/* Gives a begun canvas the game's virtual screen, and lets the game aim its camera. */
qn_shot qn_stage_aim(const qn_stage *stage, qn_canvas *canvas, float blend);
/* The same for one player's view. That is the first's at this machine. */
qn_shot qn_stage_aim_for(const qn_stage *stage, qn_canvas *canvas, float blend, int32_t player);

/* The mouse, as the game sees it. */
typedef struct {
    int32_t player; /* Whose it is. */
    qn_vec2 pixel;  /* Of the output. */
    qn_vec2 point;  /* Of that player's virtual screen, or with QN_USES_WORLD_POINTER the world. */
    float scale;    /* How far `point` moves for each output pixel. */
    qn_vec2 aim;    /* With QN_USES_AIM: the way from the player to it, of length 1, or zero. */
} qn_stage_mouse;

/* Takes its `point` along over the last frame. A finger arrives and presses between two frames. */
static inline void qn_stage_mouse_move(qn_stage_mouse *mouse, qn_vec2 pixel) {
    mouse->point =
        qn_v2_add(mouse->point, qn_v2_scale(qn_v2_sub(pixel, mouse->pixel), mouse->scale));
    mouse->pixel = pixel;
}

/* As qn_stage_draw, and works out the mouse's `point`, `scale` and `aim` from the rest. */
qn_shot qn_stage_draw_under(const qn_stage *stage, qn_canvas *canvas, float blend,
                            qn_stage_mouse *mouse);
/* Gives the game's virtual screen to a target that was pushed on the shot's canvas. */
void qn_shot_use_screen(qn_shot *shot);
/* Draws the world from the shot's camera, and the HUD if the scene has one. */
void qn_shot_draw_world(const qn_shot *shot);
void qn_shot_draw_hud(const qn_shot *shot);

/* Steps the art after a tick that is shown. */
void qn_stage_animate(const qn_stage *stage);
/* A bit for each player who is seen and heard here. One who only watches follows the first. */
uint32_t qn_stage_local_players(const qn_stage *stage);

/* As qn_stage_tick, with every player's input. */
bool qn_stage_tick_all(qn_stage *stage, const qn_inputs *inputs, qn_error *err);

#endif
