/* quoin/players.h: games for up to four, on one machine or online (docs/multiplayer.md). The rules
 * are the same for both, and never learn which players are at this machine. */
#ifndef QUOIN_PLAYERS_H
#define QUOIN_PLAYERS_H

#include <quoin/sim.h>

QN_BEGIN_DECLS

/* A game's `players`. Write it with QN_UP_TO. */
typedef struct {
    const struct qn_online_calls *online;
    int32_t most; /* Default 1. */
    /* Each player at this machine has a view of their own: `aim`, `draw` and `hud` are called once
     * for each, with the shot's `player`. Default one view for all. */
    bool split;
    /* What the Host and Join pages fill in as the relay (docs/relay.md). Default none. */
    const char *relay;
    /* The address of its web page, for the links that invite a friend. Default none, though a page
     * knows its own. */
    const char *site;
} qn_players;

/* As in `.players = {QN_UP_TO(4), .split = true}`. A game without it carries no network code. */
#define QN_UP_TO(count) .online = &qn_online, .most = (count)
extern const struct qn_online_calls qn_online;

/* Players are numbered from 0, and keep their numbers while others come and go, which may be
 * between any two ticks. There is always one, but it need not be player 0. */
bool qn_sim_has_player(const qn_sim *sim, int32_t player);
int32_t qn_sim_player_count(const qn_sim *sim);
/* The lowest number that is in. The solver plays this player, in a copy that the others leave. */
int32_t qn_sim_first_player(const qn_sim *sim);

/* Runs what follows once for each player who is in. Inside it, qn_held, qn_pressed, qn_sim_input
 * and all that is built on them read that player's input. Outside it they read anyone's. */
#define QN_EACH_PLAYER(player, sim)                                                  \
    for (int32_t player = qn_sim_next_player(sim, QN_ANYONE); (player) != QN_ANYONE; \
         (player) = qn_sim_next_player(sim, player))

enum { QN_ANYONE = -1 };

/* Makes those calls read one player's input, or QN_ANYONE's, until the tick ends. */
void qn_sim_read_player(qn_sim *sim, int32_t player);
/* The same for the next who is in after `player`, whom it returns. */
int32_t qn_sim_next_player(qn_sim *sim, int32_t player);
/* Whose input they read now. In an `autopilot`, it is the player to be played. */
int32_t qn_sim_player(const qn_sim *sim);

/* Who made this tick's qn_sim_choice. At one machine, it is the last to have pressed anything. */
int32_t qn_sim_chooser(const qn_sim *sim);

/* ---- For tests and tools ---- */

struct qn_session;

/* As qn_sim_tick and qn_session_tick, which give input to player 0 alone. */
void qn_sim_tick_all(qn_sim *sim, const qn_inputs *inputs);
bool qn_session_tick_all(struct qn_session *session, const qn_inputs *inputs, qn_error *err);
/* As qn_session_demo_input, for each who has a bit in `players`. The autopilot is called for each,
 * with a `memory` of their own. With the solver, each follows their own run. */
qn_inputs qn_session_demo_inputs(struct qn_session *session, uint32_t players);
/* The same for one whose input is delayed. `queued` are their inputs that are already fixed, from
 * the present tick on, and the answer is for the tick after those. */
qn_input qn_session_demo_input_for(struct qn_session *session, int32_t player,
                                   const qn_input *queued, int32_t queued_count);

/* Players come and go so that those with a bit in `players` are in. It is recorded. Fails if that
 * is nobody, or a player past the game's `most`. */
bool qn_session_set_players(struct qn_session *session, uint32_t players, qn_error *err);

QN_END_DECLS
#endif
