/* A map laid out so that two loads fetch the four texels of a bilinear sample. */
#ifndef QUOIN_RENDER_CPU_TEXEL_TABLE_H
#define QUOIN_RENDER_CPU_TEXEL_TABLE_H

#include "render/map.h"

enum { QN_TABLE_LEVELS = 16 };

/* A level has a border of one texel, copied from the opposite side, so that sampling never has to
 * wrap. Each level is half the one before, rounded down. */
typedef struct {
    int32_t width, height, last_level;
    int32_t first_texel[QN_TABLE_LEVELS];
    QN_ARRAY(uint32_t) texels; /* 0xAARRGGBB, with straight alpha. */
} qn_texel_table;

/* Brings `map->cpu.data`, which is the map's table, up to date. Takes NULL too. */
void qn_texel_table_refresh(qn_map *map, qn_mipmaps *scratch);

#endif
