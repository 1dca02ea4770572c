#include "render/mesher/occluders.h"

enum { STRIP_WORDS = QN_ROW_CELLS / QN_OCCLUDER_STEP - 1 }; /* What one reading fills. */

void qn_occluders_gather(qn_occluders *self, qn_rows *rows, const qn_block_set *blocks,
                         const qn_grid *grid, qn_region region) {
    const qn_cell size = qn_region_size(region);
    self->region = region;
    self->row_words = (size.x + QN_OCCLUDER_STEP - 1) / QN_OCCLUDER_STEP;
    self->layer_words = self->row_words * size.y;
    QN_RESERVE(self->words, self->layer_words * size.z);
    qn_block_set unenclosed = *blocks;
    unenclosed.enclosed = false;
    for (int32_t first = 0; first < self->row_words; first += STRIP_WORDS) {
        qn_region strip = region;
        strip.min.x += first * QN_OCCLUDER_STEP;
        strip.max.x = qn_min(strip.min.x + QN_ROW_CELLS - 1, region.max.x);
        QN_WIDE(qn_rows_read)(rows, &unenclosed, grid, strip);
        for (int32_t word = first; word < qn_min(first + STRIP_WORDS, self->row_words); word++) {
            const int32_t shift = (word - first) * QN_OCCLUDER_STEP;
            uint32_t *column = self->words.items + word;
            for (int32_t i = 0; i < size.y * size.z; i++) {
                column[i * self->row_words] = (uint32_t)(rows->bits.items[i].stops_light >> shift);
            }
        }
    }
}
