/* quoin/paths.h: cheapest paths and flow fields over one layer of cells.
 *
 * A qn_paths is a cache: keep it outside the game state. Its answers depend only on the costs it
 * holds now, never on the edits that led there, so simulation code may use it. One thread at a
 * time. The z of a cell passed in is ignored, and cells that come back have the z of `from`. */
#ifndef QUOIN_PATHS_H
#define QUOIN_PATHS_H

#include <quoin/grid.h>
#include <quoin/tiling.h>

QN_BEGIN_DECLS

/* A step costs its length times the cost of the cell that it enters, 1 to 255. */
enum { QN_PATH_BLOCKED = 0, QN_PATH_OPEN = 1 };

typedef enum {
    QN_MOVES_8, /* Diagonals too, but never past the corner of a blocked cell. */
    QN_MOVES_4,
} qn_moves;

/* Which of several equally good steps a flow field gives. Either is the same on every machine. */
typedef enum {
    QN_TIES_BY_SEARCH,  /* The first that it finds. For a game whose replays were made so. */
    QN_TIES_BY_HEADING, /* The first in a fixed order, which is several times as fast. */
} qn_flow_ties;

typedef struct qn_paths qn_paths;

typedef struct {
    int32_t width, height; /* Each up to QN_MAX_SIDE. Zero suits qn_paths_follow. */
    qn_moves moves;
    const uint8_t *costs; /* width * height costs, row by row. Default all blocked. */
    qn_flow_ties flow_ties;
    /* For a map that seldom changes. Routes are found several times as fast among many walls, but
     * the first search after a change crosses the whole map nine times. It may alter which of
     * equally cheap routes is found. */
    bool landmarks;
    /* The game's. Hexagons have six steps of length 1, and take no notice of `moves`, `flow_ties`
     * or `landmarks`. */
    qn_tiling tiling;
} qn_paths_desc;

/* Returns NULL if the size is out of range. */
qn_paths *qn_paths_create(const qn_paths_desc *desc, qn_error *err);
void qn_paths_destroy(qn_paths *paths);

/* Cells off the map are blocked, and setting one does nothing. */
uint8_t qn_paths_cost(const qn_paths *paths, qn_cell cell);
void qn_paths_set_cost(qn_paths *paths, qn_cell cell, uint8_t cost);

/* The cost of standing at the x and y of `cell`, judged from that column of `grid` alone. */
typedef uint8_t qn_path_cost(const qn_grid *grid, qn_cell cell);

/* Makes the map as large as `grid`, and true to it through edits, rewinds and new levels. Call it
 * before each use, always with the same `cost`: with no change it costs one comparison. */
void qn_paths_follow(qn_paths *paths, const qn_grid *grid, qn_path_cost *cost);

typedef struct {
    bool found;
    double cost;          /* The length in cells, if every cell costs QN_PATH_OPEN. */
    int32_t count;        /* Cells on the way, both ends included. */
    const qn_cell *cells; /* Each a neighbour of the last. Valid until the next search. */
} qn_route;

/* Finds a cheapest route. There is none if either end is blocked. Fastest on an 8-way map with no
 * cost above QN_PATH_OPEN, which is crossed by jump point search. */
qn_route qn_paths_find(qn_paths *paths, qn_cell from, qn_cell to);

/* A flow field tells any number of chasers their next step toward the nearest goal. It spreads
 * only as far as it is asked about, and follows the edits to its map by itself. */
typedef struct qn_flow qn_flow;

/* `paths` must outlive the field. */
qn_flow *qn_flow_create(const qn_paths *paths);
void qn_flow_destroy(qn_flow *flow);

/* Sets the goals. Cells dearer than `reach` count as cut off; zero means no limit. Repeating the
 * same call keeps the work done so far, so it may be made every tick. */
void qn_flow_aim(qn_flow *flow, const qn_cell *goals, int32_t count, float reach);
/* The cost of the cheapest route from `from` to a goal, or INFINITY. */
double qn_flow_cost(qn_flow *flow, qn_cell from);
/* The next cell on that route: `from` itself if it is a goal or is cut off. */
qn_cell qn_flow_next(qn_flow *flow, qn_cell from);

QN_END_DECLS
#endif
