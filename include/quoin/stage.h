/* quoin/stage.h: a game set up to be watched: its session, its assets and its art. The app, the
 * launcher and the benches all show a game through one, and so can a test. */
#ifndef QUOIN_STAGE_H
#define QUOIN_STAGE_H

#include <quoin/assets.h>
#include <quoin/game.h>

QN_BEGIN_DECLS

/* Made by qn_stage_open. Read its fields freely. */
typedef struct {
    const qn_game *game;
    qn_session *session;
    const qn_sim *sim;
    qn_assets *assets;
    void *art;
    struct qn_map_art *map_art;
    struct qn_particles *particles; /* NULL unless the game has `bursts`. */
    struct qn_bindings *bindings;   /* What prompts show, for each player. At first the defaults. */
    uint32_t local_players;         /* Online, a bit for the player at this machine. Else zero. */
} qn_stage;

/* Loads the art and starts the session. The asset folder defaults to what qn_assets_locate finds.
 * The first level is made on another thread while the game's `load` runs on this one.
 * A missing or broken asset is a failure, after which there is nothing to close. */
bool qn_stage_open(qn_stage *stage, const qn_game *game, const qn_session_desc *desc,
                   qn_error *err);
void qn_stage_close(qn_stage *stage);

/* Runs one tick of the session and animates the art. */
bool qn_stage_tick(qn_stage *stage, qn_input input, qn_error *err);

/* For a 2D game's `draw`: shows the art of the Tiled or LDtk map that the level came from, if any.
 * Returns the cells that the game must still draw: the whole grid if there is no such map, and
 * else those that differ from it. */
const qn_grid *qn_shot_draw_map(const qn_shot *shot);

/* Aims the camera, and draws the world and then the HUD. */
qn_shot qn_stage_draw(const qn_stage *stage, qn_canvas *canvas, float blend);

/* The name that players see. */
const char *qn_game_title(const qn_game *game);

QN_END_DECLS
#endif
