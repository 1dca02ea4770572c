/* A map laid out so that one 16-byte load fetches the four texels of a bilinear sample. */
#ifndef QUOIN_RENDER_CPU_TEXEL_TABLE_H
#define QUOIN_RENDER_CPU_TEXEL_TABLE_H

#include "render/view.h"

enum { QN_TABLE_LEVELS = 16 };

/* A texel and the one in the next row, each 0xAARRGGBB. */
typedef struct {
    uint32_t upper, lower;
} qn_texel_pair;

/* A level has width + 2 columns and height + 1 rows of pairs. They start at texel (-1, -1) and
 * wrap around, so that sampling never has to. Levels past the map's last one repeat it. */
typedef struct {
    int32_t first_pair[QN_TABLE_LEVELS], width[QN_TABLE_LEVELS], height[QN_TABLE_LEVELS];
    QN_ARRAY(qn_texel_pair) pairs;
} qn_texel_table;

/* Brings `map->cpu.data`, which is the map's table, up to date. Takes NULL too. */
void qn_texel_table_refresh(qn_map *map);

#endif
