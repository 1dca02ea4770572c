/* Which parts of a model a cell shows, by the parts' names and the cell's neighbours. */
#ifndef QUOIN_STAGE_JOINS_H
#define QUOIN_STAGE_JOINS_H

#include <quoin/grid.h>
#include <quoin/model.h>

/* A cell's joins: bit 0 to 3 for each heading of qn_cell_step, and then these. */
enum { JOINS_AROUND = 0x0f, JOINS_ABOVE = 1 << 4, JOINS_BELOW = 1 << 5 };

/* Zero is a part that always shows. */
typedef struct {
    uint8_t needs, forbids;
    bool turns; /* It is a whole piece, which is turned until it fits. */
} qn_join_need;

/* Which neighbours are of `kind`. */
uint32_t qn_cell_joins(const qn_grid *grid, qn_cell cell, int32_t kind);
qn_join_need qn_join_need_of(const char *part_name);
/* The QN_TURN_ bits with which such a part shows, or -1 if it does not. */
int32_t qn_join_turn(qn_join_need need, uint32_t joins);
/* Applies QN_TURN_ bits about z, and then moves to `origin`. */
qn_mat4 qn_turn_matrix(int32_t turn, qn_vec3 origin);

/* Draws the parts that show with these joins. `needs`, if not NULL, saves reading their names. */
void qn_scene_joined(qn_scene *scene, const qn_model *model, const qn_join_need *needs,
                     uint32_t joins, qn_mat4 matrix);
/* For a picture of one piece: alone or in a row, whichever shows more of it. */
uint32_t qn_fullest_joins(const qn_model *model);

#endif
