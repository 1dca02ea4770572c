/* quoin/grid.h: the one grid. A 2D map is a 3D grid one cell deep.
 * Cells are stored in chunks that copies share until one of them writes, so a copy is free and
 * a snapshot costs what changed. Different copies may be used on different threads. */
#ifndef QUOIN_GRID_H
#define QUOIN_GRID_H

#include <quoin/maths.h>
#include <quoin/random.h>

QN_BEGIN_DECLS

/* What a cell holds: a kind (an index into the game's cell kinds; 0 is empty), a turn, and a value
 * that belongs to the kind, such as a building's storeys. A bare kind is a tile too. */
typedef uint32_t qn_tile;

enum { QN_MAX_CELL_KINDS = 1 << 13, QN_MAX_TILE_VALUE = 0xffff };

/* A turn is these bits, applied in this order, as in Tiled. Seen with x to the right and y down,
 * a quarter turn clockwise is QN_TURN_SWAP | QN_TURN_FLIP_X. */
enum {
    QN_TURN_SWAP = 1 << 2,   /* x and y change places. */
    QN_TURN_FLIP_X = 1 << 0, /* Left and right change places. */
    QN_TURN_FLIP_Y = 1 << 1,
    QN_TURN_COUNT = 8,
};

static inline qn_tile qn_tile_make(int32_t kind, int32_t value) {
    return (qn_tile)kind | (qn_tile)value << 16;
}
static inline int32_t qn_tile_kind(qn_tile tile) {
    return (int32_t)(tile % QN_MAX_CELL_KINDS);
}
static inline int32_t qn_tile_value(qn_tile tile) {
    return (int32_t)(tile >> 16);
}
static inline int32_t qn_tile_turn(qn_tile tile) {
    return (int32_t)(tile / QN_MAX_CELL_KINDS % QN_TURN_COUNT);
}
static inline qn_tile qn_tile_with_turn(qn_tile tile, int32_t turn) {
    return tile ^ (qn_tile)(qn_tile_turn(tile) ^ turn) * QN_MAX_CELL_KINDS;
}

/* Zero is a grid with no cells. Copy with qn_grid_copy, never by assignment. */
typedef struct {
    qn_cell size;
    uint64_t hash; /* Of the contents, kept up to date by every write. */
    /* The rest is private. */
    qn_cell chunk_shift, chunk_count;
    qn_tile **chunks;
} qn_grid;

/* Makes an empty grid. Fails past QN_MAX_SIDE or QN_MAX_AREA. */
bool qn_grid_create(qn_grid *grid, qn_cell size, qn_error *err);
/* Frees what `to` held and makes it equal to `from`. */
void qn_grid_copy(qn_grid *to, const qn_grid *from);
void qn_grid_free(qn_grid *grid);
/* Changes the size and moves the contents by `shift`. What no longer fits is dropped. */
bool qn_grid_resize(qn_grid *grid, qn_cell size, qn_cell shift, qn_error *err);

static inline bool qn_grid_contains(const qn_grid *grid, qn_cell cell) {
    return (uint32_t)cell.x < (uint32_t)grid->size.x && (uint32_t)cell.y < (uint32_t)grid->size.y &&
           (uint32_t)cell.z < (uint32_t)grid->size.z;
}

static inline qn_region qn_grid_bounds(const qn_grid *grid) {
    qn_region all = {{0, 0, 0}, {grid->size.x - 1, grid->size.y - 1, grid->size.z - 1}};
    return all;
}

/* Private: which chunk holds `cell`, and where in it. */
static inline int32_t qn_grid_chunk_of(const qn_grid *grid, qn_cell cell) {
    qn_cell shift = grid->chunk_shift;
    int32_t row = (cell.z >> shift.z) * grid->chunk_count.y + (cell.y >> shift.y);
    return row * grid->chunk_count.x + (cell.x >> shift.x);
}

static inline int32_t qn_grid_slot_of(const qn_grid *grid, qn_cell cell) {
    qn_cell shift = grid->chunk_shift;
    int32_t x = cell.x & ((1 << shift.x) - 1);
    int32_t y = cell.y & ((1 << shift.y) - 1);
    int32_t z = cell.z & ((1 << shift.z) - 1);
    return (((z << shift.y) + y) << shift.x) + x;
}

/* The tile at `cell`; 0 off the grid. */
static inline qn_tile qn_grid_get(const qn_grid *grid, qn_cell cell) {
    if (!qn_grid_contains(grid, cell)) {
        return 0;
    }
    return grid->chunks[qn_grid_chunk_of(grid, cell)][qn_grid_slot_of(grid, cell)];
}

static inline int32_t qn_grid_kind(const qn_grid *grid, qn_cell cell) {
    return qn_tile_kind(qn_grid_get(grid, cell));
}

/* Writes off the grid are ignored. */
void qn_grid_set(qn_grid *grid, qn_cell cell, qn_tile tile);
void qn_grid_fill(qn_grid *grid, qn_region region, qn_tile tile);
/* Writes `tile` to `count` random cells, which need not all differ. */
void qn_grid_scatter(qn_grid *grid, qn_rng *rng, qn_tile tile, int32_t count);
/* The part of `region` that is on the grid. If there is none, some `min` is above its `max`. */
qn_region qn_grid_clip(const qn_grid *grid, qn_region region);
/* Read or write `count` cells along x from `first`, which must all lie on the grid. */
void qn_grid_read_row(const qn_grid *grid, qn_cell first, int32_t count, qn_tile *out);
void qn_grid_write_row(qn_grid *grid, qn_cell first, int32_t count, const qn_tile *tiles);

/* Told that cells inside `region` differ. */
typedef void qn_grid_changed(void *context, qn_region region);

/* Keeps a cache (meshes, path tables, a projection) true to a grid through edits, rewinds and
 * new levels. The cache owns `seen`, zero at first. This makes `seen` equal to `now` and then calls
 * `changed` with a tight region for each chunk that differed. If the sizes differed it makes no
 * call and returns false: rebuild everything. With no change it costs one comparison. */
bool qn_grid_sync(qn_grid *seen, const qn_grid *now, qn_grid_changed *changed, void *context);

QN_END_DECLS
#endif
