/* What the generator's files share: a cursor that lays a level down from left to right. */
#ifndef PLATFORMER_BUILDER_H
#define PLATFORMER_BUILDER_H

#include "../rules/platformer.h"

enum {
    LOWEST_FLOOR = 2, /* Heights count cells up from the foot of the level. */
    BASE_FLOOR = 3,
    HIGHEST_FLOOR = 8,
    LONGEST_FEATURE = 16, /* Columns. */
    HARDEST = 6,
    WINDOW_COLUMNS = 3 * STRETCH_COLUMNS,
};

typedef struct {
    qn_level *level;
    qn_rng *rng;
    int32_t x;          /* The next column. */
    int32_t floor;      /* The height of the ground there. */
    int32_t difficulty; /* 0 to HARDEST. */
    int32_t last_feature;
} builder;

/* Each works `ahead` columns from the cursor and `up` cells above the floor, where 0 is the cell
 * that the hero would stand in. */
void builder_set(builder *b, int32_t ahead, int32_t up, platformer_cell kind);
qn_placement *builder_place(builder *b, int32_t ahead, int32_t up, platformer_kind kind);
/* Lays `count` columns of ground `rise` cells higher than the floor, and moves past them. */
void builder_ground(builder *b, int32_t count, int32_t rise);
/* Lays `count` level columns with the usual chance of a bush and a block. */
void builder_meadow(builder *b, int32_t count);

/* features.c. Each can be crossed in both directions, in case the key was missed. */
void builder_feature(builder *b);
/* Returns the key. */
qn_placement *builder_key_perch(builder *b);

/* One piece of an endless level. */
bool platformer_generate_stretch(qn_level *level, qn_rng *rng, qn_error *err);

#endif
