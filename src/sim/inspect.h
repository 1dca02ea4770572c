/* What tools may do to a session beside editing its level. Whatever changes the state is recorded,
 * so it replays and rewinds. */
#ifndef QUOIN_SIM_INSPECT_H
#define QUOIN_SIM_INSPECT_H

#include "sim/parts.h"

/* The QN_TURN_ bits of the placement that `entity` came from. */
int32_t qn_sim_placed_turn(const qn_sim *sim, const qn_entity *entity);

/* Ticks since the session began. Unlike the simulation's, they go on through a load. */
int64_t qn_session_ticks(const qn_session *session);

/* Makes `size` bytes of a part, from `offset` on, those at `bytes`. They must cover whole values.
 * Fails at the first value that its field, or the game's `check`, does not accept. */
bool qn_session_poke(qn_session *session, qn_part part, size_t offset, const void *bytes,
                     size_t size, qn_error *err);

/* As qn_session_choose, for one of several players. */
bool qn_session_choose_by(qn_session *session, int32_t player, int32_t choice, const char *text,
                          qn_error *err);

/* The rooms of a run are its designed levels in order, and then any other that is being played or
 * was left with edits. Each is given with its edits, and is good until the state next changes. */
int32_t qn_session_room_count(const qn_session *session);
const qn_level *qn_session_room(const qn_session *session, int32_t index);
int32_t qn_session_present_room(const qn_session *session);
/* As qn_session_unsaved, qn_session_set_saved and qn_session_file. */
bool qn_session_room_unsaved(const qn_session *session, int32_t index);
void qn_session_set_room_saved(qn_session *session, int32_t index, bool saved);
const char *qn_session_room_file(const qn_session *session, int32_t index);

/* As qn_sim_go_to, but at once and from any scene. A level's number serves as its name. */
bool qn_session_go_to(qn_session *session, const char *place, qn_error *err);

#endif
