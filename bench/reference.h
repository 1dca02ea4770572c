/* The content of the scenes that are timed against other renderers, which peers/ draws too. */
#ifndef QUOIN_BENCH_REFERENCE_H
#define QUOIN_BENCH_REFERENCE_H

#include "block_world.h"

#include <quoin/sprite.h>

/* All their content comes from this hash, so that any renderer can rebuild the same pictures. */
static inline uint32_t reference_hash(int32_t a, int32_t b) {
    uint32_t bits = (uint32_t)a * 0x9e3779b1U + (uint32_t)b * 0x85ebca6bU + 1;
    bits ^= bits >> 16;
    bits *= 0x7feb352dU;
    bits ^= bits >> 15;
    bits *= 0x846ca68bU;
    return bits ^ bits >> 16;
}

/* From 0 up to 1. */
static inline float reference_share(int32_t a, int32_t b) {
    return (float)(reference_hash(a, b) >> 8) / (float)(1 << 24);
}

enum { REFERENCE_SHEET_SIDE = 256 };

/* sprites.c. `discs` is the context of one of its benches. */
enum { DISC_SIDE = 32, DISC_KINDS = 64 };
qn_color reference_disc_texel(int32_t x, int32_t y);
void reference_place_discs(const void *discs, int32_t tick, int32_t first, int32_t count,
                           qn_placed_frame *placed);

/* tiles.c. The first SOLID_TILES of the sheet are opaque. */
enum { TILE_SIDE = 16, SOLID_TILES = 128, TILE_LAYERS = 3 };
qn_color reference_tile_texel(int32_t x, int32_t y);

static inline int32_t reference_tile(int32_t layer, int32_t column, int32_t row) {
    const int32_t kind = (int32_t)(reference_hash(column + 1000 * layer, row) % SOLID_TILES);
    return layer == 0 ? kind : SOLID_TILES + kind;
}

static inline qn_cell reference_scroll(int32_t layer, int32_t tick) {
    return (qn_cell){tick * (layer + 1), tick * (layer + 1) / 2};
}

/* city.c, maze.c and gears.c. */
enum { REFERENCE_LAMPS = 8, REFERENCE_RINGS = 250 };
extern const block_world_desc reference_city, reference_maze;
qn_camera3 reference_city_camera(int32_t tick);
qn_camera3 reference_maze_camera(int32_t tick);
qn_camera3 reference_gears_camera(int32_t tick);
qn_light reference_maze_lamp(int32_t index, int32_t tick);
/* The caller frees it. */
qn_mesh_data reference_ring(int32_t index);

#endif
