/* A game's blocks as one table of looks, and which of them each tile has. */
#ifndef QUOIN_RENDER_MESHER_LOOKS_H
#define QUOIN_RENDER_MESHER_LOOKS_H

#include <quoin/mesher.h>

enum {
    QN_LOOK_DRAWN = 1 << 0,
    QN_LOOK_OPAQUE = 1 << 1,
    QN_LOOK_STOPS_LIGHT = 1 << 2,
    QN_LOOK_GLOWS = 1 << 3
};

typedef struct {
    const qn_material *sides[QN_SIDE_COUNT];
    uint8_t traits; /* QN_LOOK_ bits. */
    uint8_t glow;
} qn_block_look;

/* The looks of one kind, which follow each other in the order of its values. */
typedef struct {
    int32_t first, last_value;
} qn_kind_looks;

typedef struct {
    QN_ARRAY(qn_block_look) looks;
    qn_kind_looks *kinds; /* For the first `count` kinds. Owned. */
    int32_t count;
    bool enclosed;
} qn_block_set;

void qn_block_set_fill(qn_block_set *set, const qn_mesher_desc *desc);
void qn_block_set_free(qn_block_set *set);

static inline const qn_block_look *qn_look_of(const qn_block_set *set, qn_tile tile) {
    if (qn_tile_kind(tile) >= set->count) {
        return set->looks.items; /* The first is nothing at all. */
    }
    const qn_kind_looks kind = set->kinds[qn_tile_kind(tile)];
    return &set->looks.items[kind.first + qn_min(qn_tile_value(tile), kind.last_value)];
}

#endif
