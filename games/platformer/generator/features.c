/* The generator's set pieces. Each starts and ends on level ground. */
#include "builder.h"

static void set_row(builder *b, int32_t ahead, int32_t up, int32_t count, platformer_cell kind) {
    for (int32_t i = 0; i < count; i++) {
        builder_set(b, ahead + i, up, kind);
    }
}

static void set_column(builder *b, int32_t ahead, int32_t up, int32_t count, platformer_cell kind) {
    for (int32_t i = 0; i < count; i++) {
        builder_set(b, ahead, up + i, kind);
    }
}

static void maybe_snail(builder *b, int32_t ahead, int32_t up, int32_t odds) {
    if (qn_setting_int(&b->level->settings, SETTING_SNAILS) > 0 && qn_rng_one_in(b->rng, odds)) {
        builder_place(b, ahead, up, KIND_SNAIL);
    }
}

static void add_lift(builder *b, int32_t ahead, int32_t width, qn_cell travel) {
    qn_placement *lift = builder_place(b, ahead, -1, KIND_LIFT);
    lift->fields[FIELD_WIDTH] = (float)width;
    lift->fields[FIELD_RIGHT] = (float)travel.x;
    lift->fields[FIELD_UP] = (float)travel.y;
    lift->fields[FIELD_SECONDS] = 4.5F - 0.25F * (float)b->difficulty;
}

/* A change of floor by `size` cells: up if there is room, else down. */
static int32_t big_step(const builder *b, int32_t size) {
    return b->floor + size <= HIGHEST_FLOOR ? size : qn_max(-size, LOWEST_FLOOR - b->floor);
}

static void stairs(builder *b) {
    int32_t way = b->floor > BASE_FLOOR ? -1 : 1;
    int32_t steps = qn_rng_range(b->rng, 2, 4);
    for (int32_t i = 0; i < steps; i++) {
        b->floor = qn_clamp(b->floor + way, LOWEST_FLOOR, HIGHEST_FLOOR);
        builder_ground(b, 2, 0);
    }
}

/* Later ones are split by a chasm. */
static void pyramid(builder *b) {
    int32_t height = qn_rng_range(b->rng, 3, 4);
    bool split = qn_rng_below(b->rng, HARDEST) < b->difficulty;
    for (int32_t rise = 1; rise <= height; rise++) {
        builder_ground(b, 1, rise);
    }
    builder_place(b, 0, height + 1, KIND_GEM);
    if (split) {
        b->x += 2;
    } else {
        builder_ground(b, 1, height);
    }
    for (int32_t rise = height; rise >= 1; rise--) {
        builder_ground(b, 1, rise);
    }
}

static void planks(builder *b) {
    int32_t width = b->difficulty < 2 ? 3 : 2;
    int32_t gap = b->difficulty < 3 ? 2 : 3;
    for (int32_t i = 0; i < 2; i++) {
        int32_t up = qn_rng_range(b->rng, -1, 1);
        set_row(b, gap, up, width, CELL_PLANK);
        builder_place(b, gap + 1, up + 2, KIND_GEM);
        b->x += gap + width;
    }
    b->x += 2;
}

static void ferry(builder *b) {
    int32_t width = b->difficulty < 3 ? 3 : 2;
    int32_t span = qn_rng_range(b->rng, 8, 10);
    add_lift(b, 0, width, qn_cell_at(span - width, 0, 0));
    builder_place(b, span / 2, 1, KIND_GEM);
    b->x += span;
}

static void elevator(builder *b) {
    int32_t rise = big_step(b, 5);
    add_lift(b, 1, 2, qn_cell_at(0, rise, 0));
    b->x += 4;
    b->floor += rise;
}

static void cliff(builder *b) {
    int32_t rise = big_step(b, qn_rng_range(b->rng, 4, 5));
    b->floor += qn_min(rise, 0);
    set_column(b, 0, 0, rise > 0 ? rise : -rise, CELL_LADDER);
    builder_ground(b, 1, 0);
    b->floor += qn_max(rise, 0);
    builder_ground(b, 1, 0);
}

static void ropes(builder *b) {
    int32_t count = b->difficulty == 0 ? 1 : 2;
    for (int32_t i = 0; i < count; i++) {
        set_column(b, 3, 0, qn_rng_range(b->rng, 5, 6), CELL_ROPE);
        builder_place(b, 3, 3, KIND_GEM);
        b->x += 4;
    }
    b->x += 3;
}

static void spikes(builder *b) {
    int32_t beds = b->difficulty < 2 ? 1 : 2;
    for (int32_t i = 0; i < beds; i++) {
        int32_t width = qn_rng_range(b->rng, 2, b->difficulty < 3 ? 2 : 3);
        set_row(b, 1, 0, width, CELL_SPIKES);
        builder_ground(b, width + 2, 0);
    }
}

/* A row of blocks, with a snail on guard. */
static void arcade(builder *b) {
    set_row(b, 2, 3, qn_rng_range(b->rng, 3, 4), CELL_BLOCK);
    maybe_snail(b, 5, 0, 1);
    builder_ground(b, 8, 0);
}

/* A floating island, with a ladder. Returns the cell on it that is worth the climb. */
static qn_cell island(builder *b) {
    set_column(b, 1, 0, 4, CELL_LADDER);
    set_row(b, 2, 3, 5, CELL_GROUND);
    builder_set(b, 3, 4, CELL_BUSH);
    maybe_snail(b, 5, 0, 2);
    builder_ground(b, 8, 0);
    return qn_cell_at(-3, 4, 0);
}

/* Two planks, one above the other. Returns the cell above the higher. */
static qn_cell lookout(builder *b) {
    set_row(b, 1, 1, 2, CELL_PLANK);
    set_row(b, 4, 3, 3, CELL_PLANK);
    maybe_snail(b, 6, 0, 2);
    builder_ground(b, 8, 0);
    return qn_cell_at(-3, 4, 0);
}

static qn_placement *perch(builder *b, platformer_kind prize) {
    qn_cell spot = qn_rng_one_in(b->rng, 2) ? island(b) : lookout(b);
    return builder_place(b, spot.x, spot.y, prize);
}

static void star_perch(builder *b) {
    perch(b, KIND_STAR);
}

qn_placement *builder_key_perch(builder *b) {
    return perch(b, KIND_KEY);
}

void builder_feature(builder *b) {
    static void (*const features[])(builder *) = {stairs, pyramid, planks, ferry,  elevator,
                                                  cliff,  ropes,   spikes, arcade, star_perch};
    /* Never the same one twice running. */
    int32_t choices = b->last_feature < 0 ? QN_COUNT(features) : QN_COUNT(features) - 1;
    int32_t stride = qn_rng_range(b->rng, 1, choices);
    b->last_feature = (b->last_feature + stride) % QN_COUNT(features);
    features[b->last_feature](b);
    builder_ground(b, 1, 0);
    builder_meadow(b, 2);
}
