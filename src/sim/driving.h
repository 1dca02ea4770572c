/* What the app, the solver and the editor do with a simulation. */
#ifndef QUOIN_SIM_DRIVING_H
#define QUOIN_SIM_DRIVING_H

#include <quoin/screen.h>
#include <quoin/sim.h>
#include <quoin/solver.h>

/* "title", "play" or "game_over". */
const char *qn_scene_id_name(qn_scene_id scene);
/* Whether it is fading to the game-over scene or the title. */
bool qn_sim_is_ending(const qn_sim *sim);
/* A bit for each player who is in. */
uint32_t qn_sim_players(const qn_sim *sim);
/* The others leave, as they do for the solver's runs. */
void qn_sim_keep_first_player(qn_sim *sim);
/* A tick in which all who are in do the same. */
void qn_sim_tick_alike(qn_sim *sim, qn_input input);
/* The sounds that the last tick gave out. */
const qn_sound_event *qn_sim_sounds(const qn_sim *sim, int32_t *count);

typedef enum { QN_ASK_NO_SAVE, QN_ASK_SAVE, QN_ASK_LOAD } qn_save_action;

typedef struct {
    qn_save_action action;
    int32_t slot;
} qn_save_request;

qn_save_request qn_sim_save_request(const qn_sim *sim);
/* A copy that gives out no sound or effects and never changes level; it may go to another thread.
 */
qn_sim *qn_sim_clone_silent(const qn_sim *sim, qn_error *err);
/* A silent simulation at the start of `level`. */
qn_sim *qn_sim_create_silent(const qn_game *game, const qn_level *level, const char *asset_folder,
                             qn_error *err);
/* Makes `edited` the level, and carries the differences into the world being played: changed cells
 * are written, and the entities of changed placements are spawned anew. A new size or edition
 * starts the level afresh. To have it recorded and undoable, go through quoin/session.h. */
void qn_sim_edit(qn_sim *sim, const qn_level *edited);
/* What the last tick asked of the menu. */
qn_menu_item qn_sim_menu_request(const qn_sim *sim);
/* "unknown", "yes" or "no". */
const char *qn_verdict_name(qn_verdict verdict);
/* The hints' `budget`, or its default. */
int64_t qn_solver_budget(const qn_solver_hints *hints);

#endif
