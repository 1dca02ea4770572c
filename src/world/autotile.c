/* Which neighbours a cell joins, and which of the 47 pieces shows that. */
#include <quoin/autotile.h>

enum { SIDES = 4, KINDS_IN_RULE = 64 };

/* In the order of the QN_JOIN_ bits. */
static const qn_cell NEIGHBOURS[2 * SIDES] = {{0, -1}, {1, 0}, {0, 1},  {-1, 0},
                                              {1, -1}, {1, 1}, {-1, 1}, {-1, -1}};

/* Every set of bits in which each corner has both of its sides, in rising order. */
static const uint8_t PIECES[QN_AUTOTILE_PIECES] = {
    0x00, 0x01, 0x02, 0x03, 0x04, 0x05, 0x06, 0x07, 0x08, 0x09, 0x0a, 0x0b, 0x0c, 0x0d, 0x0e, 0x0f,
    0x13, 0x17, 0x1b, 0x1f, 0x26, 0x27, 0x2e, 0x2f, 0x37, 0x3f, 0x4c, 0x4d, 0x4e, 0x4f, 0x5f, 0x6e,
    0x6f, 0x7f, 0x89, 0x8b, 0x8d, 0x8f, 0x9b, 0x9f, 0xaf, 0xbf, 0xcd, 0xcf, 0xdf, 0xef, 0xff,
};

static uint32_t without_loose_corners(uint32_t joins) {
    uint32_t sides = joins & QN_JOIN_SIDES;
    /* Corner i lies between side i and the next one clockwise. */
    uint32_t next_sides = sides >> 1 | sides << (SIDES - 1);
    return joins & (sides | (sides & next_sides) << SIDES);
}

static bool joins_cell(const qn_grid *grid, qn_cell neighbour, int32_t own_kind,
                       qn_join_rule rule) {
    if (!qn_grid_contains(grid, neighbour)) {
        return rule.outside;
    }
    int32_t kind = qn_grid_kind(grid, neighbour);
    if (rule.kinds == 0) {
        return kind == own_kind;
    }
    return kind < KINDS_IN_RULE && (rule.kinds >> kind & 1) != 0;
}

static uint32_t gather(const qn_grid *grid, qn_cell cell, qn_join_rule rule, int32_t count) {
    int32_t own_kind = qn_grid_kind(grid, cell);
    uint32_t joins = 0;
    for (int32_t i = 0; i < count; i++) {
        joins |= (uint32_t)joins_cell(grid, qn_cell_add(cell, NEIGHBOURS[i]), own_kind, rule) << i;
    }
    return joins;
}

uint32_t qn_autotile_sides(const qn_grid *grid, qn_cell cell, qn_join_rule rule) {
    return gather(grid, cell, rule, SIDES);
}

uint32_t qn_autotile_joins(const qn_grid *grid, qn_cell cell, qn_join_rule rule) {
    return without_loose_corners(gather(grid, cell, rule, QN_COUNT(NEIGHBOURS)));
}

int32_t qn_autotile_piece(uint32_t joins) {
    uint32_t shown = without_loose_corners(joins);
    int32_t piece = QN_AUTOTILE_PIECES - 1; /* Most cells of most maps are inner ones. */
    while (PIECES[piece] > shown) {
        piece--;
    }
    return piece;
}

uint32_t qn_autotile_piece_joins(int32_t piece) {
    return PIECES[qn_clamp(piece, 0, QN_AUTOTILE_PIECES - 1)];
}
