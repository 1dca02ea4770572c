/* Chooses each lane's mipmap level from its footprint: a pixel's length squared, where the map's
 * width is 1. */
#ifndef QUOIN_RENDER_CPU_KERNELS_TEXEL_LEVELS_H
#define QUOIN_RENDER_CPU_KERNELS_TEXEL_LEVELS_H

#include "render/cpu/kernels/bilinear.h"
#include "render/cpu/texel_table.h"

/* Twice the level of detail, in fixed point. A float's bits are nearly its logarithm. */
WIDE_INLINE wint doubled_detail(wfloat footprint, float width) {
    const int32_t one = 127 << FRACTION_BITS;
    return wi_max(((wint)(footprint * (width * width)) >> (23 - FRACTION_BITS)) - one, wi(0));
}

/* Which level to take: this is added to the doubled level of detail before rounding down. */
typedef enum {
    FINER_LEVEL = 0,
    NEAREST_LEVEL = FRACTION_ONE,
    COARSER_LEVEL = 2 * FRACTION_ONE,
} level_choice;

/* The sizes and the start of the level that each pixel reads. */
typedef struct {
    wint width, height, first_texel;
} table_level;

WIDE_INLINE table_level level_at(const qn_texel_table *table, wint level) {
    return (table_level){wi_max(wi(table->width) >> level, wi(1)),
                         wi_max(wi(table->height) >> level, wi(1)),
                         wi_look_up_16(table->first_texel, level)};
}

WIDE_INLINE wint level_for(const qn_texel_table *table, wfloat footprint, level_choice choice) {
    wint doubled = doubled_detail(footprint, (float)table->width) + (int32_t)choice;
    return wi_min(doubled >> (FRACTION_BITS + 1), wi(table->last_level));
}

#endif
