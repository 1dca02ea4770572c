/* A map laid out so that one 16-byte load fetches the four texels of a bilinear sample. */
#ifndef QUOIN_RENDER_CPU_TEXEL_TABLE_H
#define QUOIN_RENDER_CPU_TEXEL_TABLE_H

#include "render/map.h"

enum { QN_TABLE_LEVELS = 16 };

/* A texel and the one in the next row. Each channel has 16 bits, with the upper texel in the low
 * byte, so that one instruction mixes the two. */
typedef struct {
    uint16_t blue, red, green, alpha;
} qn_texel_pair;

/* A level has width + 2 columns and height + 1 rows of pairs. They start at texel (-1, -1) and
 * wrap around, so that sampling never has to. Each level is half the one before, rounded down. */
typedef struct {
    int32_t width, height, last_level;
    int32_t first_pair[QN_TABLE_LEVELS];
    QN_ARRAY(qn_texel_pair) pairs;
} qn_texel_table;

/* Brings `map->cpu.data`, which is the map's table, up to date. Takes NULL too. */
void qn_texel_table_refresh(qn_map *map, qn_mipmaps *scratch);

#endif
