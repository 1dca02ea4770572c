/* Levels are made column by column. The engine has the solver beat each one before it is played,
 * and asks for another if it cannot, so nothing here has to be sure of itself. */
#include "builder.h"

enum {
    START_COLUMNS = 8, /* Level ground with nothing dangerous on it. */
    FINISH_COLUMNS = 13,
    COLUMNS_PER_LEVEL = 20,
    LONGEST_LEVEL = 20, /* Levels after this one grow no longer. */
    BLOCK_HEIGHT = 3,
    GENTLE_COLUMNS = 22,   /* The first screen of level 1 has no set piece. */
    PRACTICE_COLUMNS = 16, /* Nor has most of it anything that kills. */
    OBSTACLE_COLUMNS = 7,  /* The most that a chasm or a pillar takes, with its landing. */
};

static qn_cell cell_of(const builder *b, int32_t ahead, int32_t up) {
    return qn_cell_at(b->x + ahead, LEVEL_ROWS - 1 - b->floor - up, 0);
}

void builder_set(builder *b, int32_t ahead, int32_t up, platformer_cell kind) {
    qn_grid_set(&b->level->grid, cell_of(b, ahead, up), (qn_tile)kind);
}

qn_placement *builder_place(builder *b, int32_t ahead, int32_t up, platformer_kind kind) {
    return qn_level_place(b->level, (int32_t)kind, cell_of(b, ahead, up));
}

void builder_ground(builder *b, int32_t count, int32_t rise) {
    for (int32_t i = 0; i < count; i++, b->x++) {
        for (int32_t up = -b->floor; up < rise; up++) {
            builder_set(b, 0, up, CELL_GROUND);
        }
    }
}

/* One time in the setting's number, which hardens with the level if `hardens`. */
static bool roll(builder *b, int32_t setting, bool hardens) {
    enum { FINENESS = 2 * HARDEST }; /* The hardest levels have half as many again. */
    int32_t odds = qn_setting_int(&b->level->settings, setting);
    return odds > 0 &&
           qn_rng_below(b->rng, odds * FINENESS) < FINENESS + (hardens ? b->difficulty : 0);
}

void builder_meadow(builder *b, int32_t count) {
    for (int32_t i = 0; i < count; i++) {
        if (roll(b, SETTING_BUSHES, false)) {
            builder_set(b, 0, 0, CELL_BUSH);
        }
        if (roll(b, SETTING_BLOCKS, false)) {
            builder_set(b, 0, BLOCK_HEIGHT, CELL_BLOCK);
        }
        builder_ground(b, 1, 0);
    }
}

/* A block just before an obstacle would cut the jump short. */
static void clear_run_up(builder *b) {
    builder_set(b, -1, BLOCK_HEIGHT, CELL_AIR);
}

static void add_chasm(builder *b) {
    clear_run_up(b);
    b->x += qn_rng_range(b->rng, 2, qn_min(2 + (b->difficulty + 1) / 2, 4));
    bool is_high = b->floor > BASE_FLOOR + 1; /* Then the far side tends to be lower. */
    int32_t step = qn_rng_range(b->rng, -1, 1) - (is_high ? 1 : 0);
    b->floor = qn_clamp(b->floor + qn_max(step, -1), LOWEST_FLOOR, HIGHEST_FLOOR);
    builder_ground(b, 1, 0);
    builder_meadow(b, 2);
}

static void add_pillar(builder *b) {
    int32_t height = qn_rng_range(b->rng, 2, b->difficulty > 1 ? 3 : 2);
    int32_t width = qn_rng_range(b->rng, 1, 2);
    clear_run_up(b);
    if (roll(b, SETTING_BUSHES, false)) {
        builder_set(b, 0, height, CELL_BUSH);
    }
    builder_ground(b, width, height);
    builder_ground(b, 1, 0);
    builder_meadow(b, 2);
}

/* A snail gets some room to be seen in. */
static void add_snail(builder *b) {
    builder_meadow(b, 3);
    builder_place(b, 0, 0, KIND_SNAIL);
    builder_meadow(b, 3);
}

/* Takes the floor up or down by `rows`. */
static void add_slope(builder *b, int32_t rows, bool gentle) {
    static const platformer_cell pieces[2][2][2] = {{{CELL_DOWN}, {CELL_DOWN_HIGH, CELL_DOWN_LOW}},
                                                    {{CELL_UP}, {CELL_UP_LOW, CELL_UP_HIGH}}};
    const bool rises = rows > 0;
    for (int32_t left = rises ? rows : -rows; left > 0; left--) {
        b->floor -= rises ? 0 : 1;
        for (int32_t i = 0; i < (gentle ? 2 : 1); i++) {
            builder_set(b, 0, 0, pieces[rises][gentle][i]);
            builder_ground(b, 1, 0);
        }
        b->floor += rises ? 1 : 0;
    }
}

/* A hill or, from high ground, a dale. It ends within a row of where it began. */
static void add_hill(builder *b, bool peaceful) {
    const int32_t most_rows = 3;
    int32_t way = b->floor > BASE_FLOOR + 1 ? -1 : 1;
    int32_t there = qn_rng_range(b->rng, 1, most_rows);
    int32_t back = qn_rng_range(b->rng, qn_max(there - 1, 1), there);
    clear_run_up(b);
    add_slope(b, way * there, there < most_rows && !qn_rng_one_in(b->rng, 3));
    if (!peaceful && roll(b, SETTING_SNAILS, true)) {
        builder_place(b, 1, 0, KIND_SNAIL);
    } else if (there > 1) {
        builder_place(b, 1, 1, KIND_GEM);
    }
    builder_meadow(b, 3);
    add_slope(b, -way * back, qn_rng_one_in(b->rng, 2));
    builder_ground(b, 1, 0);
    builder_meadow(b, 2);
}

/* Rolls for each column up to `end`. */
static void add_country(builder *b, int32_t end) {
    while (b->x < end) {
        bool roomy = end - b->x >= OBSTACLE_COLUMNS;
        bool gentle = b->difficulty == 0 && b->x < GENTLE_COLUMNS;
        bool practice = b->difficulty == 0 && b->x < PRACTICE_COLUMNS;
        if (!gentle && end - b->x >= LONGEST_FEATURE && roll(b, SETTING_FEATURES, false)) {
            clear_run_up(b);
            builder_feature(b);
        } else if (end - b->x >= LONGEST_FEATURE && roll(b, SETTING_HILLS, false)) {
            add_hill(b, gentle);
        } else if (roomy && !practice && roll(b, SETTING_SNAILS, true)) {
            add_snail(b);
        } else if (roomy && !practice && roll(b, SETTING_CHASMS, true)) {
            add_chasm(b);
        } else if (roomy && roll(b, SETTING_PILLARS, false)) {
            add_pillar(b);
        } else {
            builder_meadow(b, 1);
        }
    }
}

static builder begin(qn_level *level, qn_rng *rng) {
    builder b = {level, rng, .floor = BASE_FLOOR, .difficulty = qn_min(level->number - 1, HARDEST),
                 .last_feature = -1};
    builder_place(&b, 3, 0, KIND_HERO);
    builder_set(&b, 1, 0, CELL_BUSH);
    builder_set(&b, 5, 0, CELL_SIGN);
    builder_ground(&b, START_COLUMNS, 0);
    return b;
}

/* A stretch ends as it began, on the base floor, so that any two fit together. */
static void add_stretch(qn_level *level, qn_rng *rng) {
    builder b = begin(level, rng);
    add_country(&b, STRETCH_COLUMNS - (HIGHEST_FLOOR - BASE_FLOOR));
    while (b.x < STRETCH_COLUMNS) {
        b.floor += qn_clamp(BASE_FLOOR - b.floor, -1, 1);
        builder_ground(&b, 1, 0);
    }
    builder_place(&b, -1, 0, KIND_FLAG);
}

bool platformer_generate_stretch(qn_level *level, qn_rng *rng, qn_error *err) {
    if (!qn_grid_create(&level->grid, qn_cell_at(STRETCH_COLUMNS, LEVEL_ROWS, 1), err)) {
        return false;
    }
    add_stretch(level, rng);
    return true;
}

static void add_quest(qn_level *level, qn_rng *rng) {
    builder b = begin(level, rng);
    int32_t finish = level->grid.size.x - FINISH_COLUMNS;
    int32_t room = finish - b.x - LONGEST_FEATURE;
    float color = (float)qn_rng_below(rng, KEY_COLORS);
    if (room > 0 && qn_setting_int(&level->settings, SETTING_FEATURES) > 0) {
        add_country(&b, b.x + qn_rng_range(rng, room / 2, room * 3 / 4));
        builder_key_perch(&b)->fields[FIELD_COLOR] = color;
    } else {
        add_country(&b, (b.x + finish) / 2);
        builder_place(&b, 0, 0, KIND_KEY)->fields[FIELD_COLOR] = color;
        builder_ground(&b, 1, 0);
    }
    add_country(&b, finish);
    builder_place(&b, 3, 0, KIND_LOCK)->fields[FIELD_COLOR] = color;
    builder_place(&b, 9, 0, KIND_FLAG);
    builder_set(&b, 6, 0, CELL_BUSH);
    builder_set(&b, 11, 0, CELL_BUSH);
    builder_ground(&b, FINISH_COLUMNS, 0);
}

bool platformer_generate(qn_level *level, qn_rng *rng, qn_error *err) {
    bool endless = qn_setting_bool(&level->settings, SETTING_ENDLESS);
    int32_t growth = COLUMNS_PER_LEVEL * (qn_min(level->number, LONGEST_LEVEL) - 1);
    int32_t columns =
        endless ? WINDOW_COLUMNS : qn_setting_int(&level->settings, SETTING_LENGTH) + growth;
    if (!qn_grid_create(&level->grid, qn_cell_at(columns, LEVEL_ROWS, 1), err)) {
        return false;
    }
    (endless ? add_stretch : add_quest)(level, rng);
    return true;
}

/* The easiest level there is: the same errands on level ground, with nothing in the way. */
bool platformer_ease(qn_level *level) {
    const uint64_t before = level->grid.hash;
    qn_grid_fill(&level->grid, qn_grid_bounds(&level->grid), CELL_AIR);
    builder b = {level, .floor = BASE_FLOOR};
    builder_ground(&b, level->grid.size.x, 0);
    int32_t kept = 0;
    for (int32_t i = 0; i < level->placements.count; i++) {
        qn_placement placed = level->placements.items[i];
        placed.at.y = (float)cell_of(&b, 0, 0).y;
        if (placed.kind != KIND_SNAIL && placed.kind != KIND_LIFT) {
            level->placements.items[kept++] = placed;
        }
    }
    level->placements.count = kept;
    return level->grid.hash != before;
}
