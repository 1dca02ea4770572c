/* Between items2d.c, which describes the items of a 2D pass, and sort2d.c. */
#ifndef QUOIN_RENDER_CPU_KERNELS_ITEMS2D_H
#define QUOIN_RENDER_CPU_KERNELS_ITEMS2D_H

#include "render/cpu/bins2d.h"
#include "render/cpu/wide_shuffle.h"

/* An item is four words, and these kernels handle one item to a lane. */
enum { ITEM_START, ITEM_END, ITEM_TO_TEXEL, ITEM_FLAGS, ITEM_WORDS, ITEM_COLOR = ITEM_TO_TEXEL };
_Static_assert(sizeof(qn_item2d) == ITEM_WORDS * sizeof(int32_t), "an item is one quad of words");

/* The word that holds the item's bit fields. */
WIDE_INLINE int32_t flags_of(qn_item2d item) {
    int32_t words[ITEM_WORDS];
    memcpy(words, &item, sizeof words);
    return words[ITEM_FLAGS];
}

#define qn_classify_items WIDE_NAME(qn_classify_items)

/* Fills in the items from `first` up to `end`, which all belong to one run. */
void qn_classify_items(const qn_bins2d *bins, int32_t run_index, int32_t first, int32_t end);

#endif
