/* Small mazes drawn as text, and ways to play them. */
#ifndef QUOIN_TESTS_MAZE_SKETCH_H
#define QUOIN_TESTS_MAZE_SKETCH_H

#include "maze/rules/maze.h"

/* `rows` ends each row, y = 0 first, with a newline:
 *   # wall   . floor   O hole   = window   + door   L locked door
 *   @ player, facing +x   $ coin   k key   o oil   l listener   w watcher */
qn_level maze_sketch(const char *rows);
/* A simulation that has just begun to play such a level. */
qn_sim *maze_play(const char *rows);
/* Holds the `held` actions for `ticks`, and returns in how many of them `sound` was given out. */
int32_t maze_hold_and_listen(qn_sim *sim, uint32_t held, int32_t ticks, int32_t sound);

#endif
