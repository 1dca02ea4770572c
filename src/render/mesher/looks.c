#include "render/mesher/looks.h"

static qn_block_look look_like(const qn_block *block) {
    qn_block_look look = {.glow = (uint8_t)qn_clamp(block->glow, 0, QN_FULL_GLOW)};
    for (int32_t side = 0; side < QN_SIDE_COUNT; side++) {
        look.sides[side] = block->sides[side] ? block->sides[side] : block->material;
        look.traits |= look.sides[side] ? QN_LOOK_DRAWN : 0;
    }
    if (look.traits && !block->see_through) {
        look.traits |= QN_LOOK_OPAQUE | QN_LOOK_STOPS_LIGHT;
    }
    look.traits |= block->stops_light ? QN_LOOK_STOPS_LIGHT : 0;
    look.traits |= look.glow > 0 ? QN_LOOK_GLOWS : 0;
    return look;
}

void qn_block_set_fill(qn_block_set *set, const qn_mesher_desc *desc) {
    *set = (qn_block_set){.enclosed = desc->enclosed,
                          .count = qn_clamp(desc->block_count, 0, QN_MAX_CELL_KINDS)};
    set->kinds = QN_NEW_ARRAY(qn_kind_looks, set->count);
    *QN_PUSH(set->looks) = (qn_block_look){0};
    for (int32_t kind = 0; kind < set->count; kind++) {
        const qn_block *block = &desc->blocks[kind];
        const bool varies = block->by_value && block->value_count > 0;
        const int32_t values = varies ? block->value_count : 1;
        set->kinds[kind] = (qn_kind_looks){set->looks.count, values - 1};
        for (int32_t value = 0; value < values; value++) {
            *QN_PUSH(set->looks) = look_like(varies ? &block->by_value[value] : block);
        }
    }
}

void qn_block_set_free(qn_block_set *set) {
    qn_free(set->looks.items);
    qn_free(set->kinds);
}
