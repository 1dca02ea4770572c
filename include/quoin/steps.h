/* quoin/steps.h: for 2D games in which things go from cell to cell, one turn at a time.
 * An entity counts as being in its new cell at once, and slides there for the eye. */
#ifndef QUOIN_STEPS_H
#define QUOIN_STEPS_H

#include <quoin/solver.h>

QN_BEGIN_DECLS

enum { QN_STEP_TICKS = 10 }; /* How long a slide takes, and how often a held key repeats. */

/* The game's table of actions starts with QN_STEP_ACTIONS. Its own follow, numbered from
 * QN_STEP_ACTION_COUNT. */
enum { QN_STEP_LEFT, QN_STEP_RIGHT, QN_STEP_UP, QN_STEP_DOWN, QN_STEP_ACTION_COUNT };

/* clang-format off */
#define QN_STEP_ACTIONS                                     \
    {"left", "Left", "Left, A, Pad Left, Stick Left"},      \
    {"right", "Right", "Right, D, Pad Right, Stick Right"}, \
    {"up", "Up", "Up, W, Pad Up, Stick Up"},                \
    {"down", "Down", "Down, S, Pad Down, Stick Down"}
/* clang-format on */

/* Call once a tick. It slides every entity that has a velocity, and returns true when the player
 * takes a turn, with the direction in `step`. A new press cuts the slides short, so no tap is
 * lost. There are no turns while the level fades out. */
bool qn_sim_turn(qn_sim *sim, qn_cell *step);

/* The offset of one cell in a QN_STEP_ direction. */
qn_cell qn_step_offset(int32_t direction);
/* A step from `from` that gets nearer to `to` and is not blocked, or zero. It plans no way round
 * an obstacle: quoin/paths.h does. */
qn_cell qn_step_toward(const qn_sim *sim, qn_cell from, qn_cell to);
/* Whether `cell` is solid or off the grid. */
bool qn_sim_blocked(const qn_sim *sim, qn_cell cell);

/* In a turn, sends the entity to the cell that is `step` away: -1, 0 or 1 along x and y. */
void qn_entity_step(qn_entity *entity, qn_cell step);
/* The cell that it stands in or is sliding to. */
qn_cell qn_entity_cell(const qn_entity *entity);
/* The first entity of `kind` whose cell that is, or NULL. */
qn_entity *qn_entity_at(const qn_entities *all, int32_t kind, qn_cell cell);
/* Steps along x and y from `cell` to the nearest entity of `kind`, walls aside; 0 with none. */
int32_t qn_steps_to_nearest(const qn_entities *all, int32_t kind, qn_cell cell);

/* Ready-made solver hints. The moves are a turn in each direction. The key covers the grid and
 * the cell and kind of each entity, and nothing of the game's own state. */
int32_t qn_step_moves(const void *state, const qn_sim *sim, qn_move *out);
uint64_t qn_step_key(const void *state, const qn_sim *sim);

QN_END_DECLS
#endif
