/* quoin/save.h: saved games, for a program that keeps them its own way. A game that runs through
 * qn_run needs none of this: its menus save and load (docs/saves.md). */
#ifndef QUOIN_SAVE_H
#define QUOIN_SAVE_H

#include <quoin/image.h>
#include <quoin/session.h>

QN_BEGIN_DECLS

typedef struct qn_saved_game qn_saved_game;

/* Copies the state, as quickly as a snapshot does. The copy may go to another thread. */
qn_saved_game *qn_saved_game_take(const qn_sim *sim);
/* Replaces the file in one step. `picture` may be NULL. Fails, naming the field, if the state holds
 * a value that its table does not accept, since that could not be loaded. */
bool qn_saved_game_write(const qn_saved_game *saved, const qn_image *picture, const char *path,
                         qn_error *err);
void qn_saved_game_destroy(qn_saved_game *saved);

/* Goes on from a saved game, at its tick. The load is recorded, so a replay holds the saved game
 * and rewinding goes back through it. The player's own settings, records that are better now, and
 * edits to the same levels are kept. A failure changes nothing. */
bool qn_session_load(qn_session *session, const char *path, qn_error *err);

QN_END_DECLS
#endif
