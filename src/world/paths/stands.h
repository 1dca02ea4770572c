/* Where a walker can stand in a 3D grid, and which of those places lead to which. */
#ifndef QUOIN_WORLD_PATHS_STANDS_H
#define QUOIN_WORLD_PATHS_STANDS_H

#include <quoin/floors.h>

typedef struct {
    qn_terrain terrain;
    qn_walker walker; /* With its defaults filled in. */
    int32_t width;    /* In whole cells. One of even width stands on the corners of cells. */
} walkway;

/* A cell holds at most one. */
typedef struct {
    qn_cell cell;
    qn_vec3 feet;
} stand;

walkway qn_walkway_for(const qn_walker *walker);
/* False for most cells that hold none, and quickly. */
bool qn_stand_may_be_in(const walkway *way, qn_cell cell);
bool qn_stand_in(const walkway *way, qn_cell cell, stand *out);
/* The nearest under `feet`, or under a neighbouring cell. */
bool qn_stand_near(const walkway *way, qn_vec3 feet, stand *out);
/* Whether the walker can go straight from one to the other: along x or y, one cell diagonally, or
 * one cell up or down. */
bool qn_stand_leads_to(const walkway *way, const stand *from, const stand *to);

#endif
