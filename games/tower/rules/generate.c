/* A generated tower: a stone core on an island, with a way of ledges winding round it.
 * The way goes up one face at a time and ends at a corner, so each storey takes a turn. If the
 * view cannot be turned, the way goes to and fro up the front instead. */
#include "tower.h"

enum {
    MARGIN = 7, /* From the core to the edge of the grid. */
    GROUND = 6, /* The height at which the hero starts. */
    RISE = 2,   /* From one ledge to the next. */
    MAX_STOREY = 8,
    CROWN = 10, /* Room above the last storey. */
};

typedef struct {
    qn_level *level;
    qn_rng *rng;
    int32_t core;    /* Cells along a side of it. */
    qn_quarter face; /* The one being built on. */
    bool leftward;   /* The way crosses that face from right to left. */
    int32_t height;  /* Of the feet, on the last ledge. */
    tower_block leaves;
} builder;

/* A cell `along` the face from where the way enters it, and `out` from its wall. */
static qn_cell cell_at(const builder *b, int32_t along, int32_t out, int32_t z) {
    qn_cell size = b->level->grid.size;
    int32_t column = MARGIN + (b->leftward ? b->core - 1 - along : along);
    return qn_quarter_world_cell(b->face, size, qn_cell_at(column, size.z - 1 - z, MARGIN - out));
}

static void fill(const builder *b, qn_cell from, qn_cell to, tower_block block) {
    qn_grid_fill(&b->level->grid, qn_region_between(from, to), (qn_tile)block);
}

/* Puts decoration where there is nothing yet. */
static void adorn(const builder *b, qn_cell cell, tower_block block) {
    if (qn_grid_get(&b->level->grid, cell) == BLOCK_AIR) {
        qn_grid_set(&b->level->grid, cell, (qn_tile)block);
    }
}

/* A square layer that sticks out of the core by `out` on every side. */
static void add_layer(const builder *b, int32_t out, int32_t z, tower_block block) {
    int32_t last = MARGIN + b->core - 1 + out;
    fill(b, qn_cell_at(MARGIN - out, MARGIN - out, z), qn_cell_at(last, last, z), block);
}

static void add_tree(const builder *b, qn_cell foot) {
    fill(b, foot, qn_cell_add(foot, qn_cell_at(0, 0, 2)), BLOCK_TRUNK);
    fill(b, qn_cell_add(foot, qn_cell_at(-1, -1, 3)), qn_cell_add(foot, qn_cell_at(1, 1, 4)),
         b->leaves);
    for (int32_t side = 0; side < QN_HEADINGS; side++) { /* A cross of boughs rounds the crown. */
        qn_cell bough = qn_cell_add(foot, qn_cell_scale(qn_cell_step(side), 2));
        adorn(b, qn_cell_add(bough, qn_cell_at(0, 0, 3)), b->leaves);
    }
    adorn(b, qn_cell_add(foot, qn_cell_at(0, 0, 5)), b->leaves);
}

static void add_island(builder *b) {
    enum { LAWN = 5 };
    for (int32_t z = 0; z < GROUND; z++) {
        int32_t below = GROUND - 1 - z;
        add_layer(b, LAWN - (below < 2 ? 0 : 2 * below - 3), z, BLOCK_EARTH);
    }
    for (int32_t face = 0; face < QN_QUARTERS; face++) {
        b->face = face;
        if (face % 2 == 0) {
            add_tree(b, cell_at(b, -LAWN, LAWN - 1, GROUND));
        }
        for (int32_t along = -LAWN; along < b->core + LAWN; along += qn_rng_range(b->rng, 2, 4)) {
            bool bush = qn_rng_one_in(b->rng, 3);
            adorn(b, cell_at(b, along, LAWN - 2, GROUND), bush ? BLOCK_BUSH : BLOCK_FLOWERS);
        }
    }
}

/* Two cells wide. It juts from the wall on a bracket, or floats clear of it as a sod of earth. */
static void add_ledge(builder *b, int32_t along) {
    int32_t z = b->height - 1;
    enum { SOD, DECK, BRACKET, STYLES };
    int32_t style = qn_rng_below(b->rng, STYLES);
    int32_t out = style == SOD ? qn_rng_range(b->rng, 3, 5) : 1;
    tower_block block = style == DECK ? BLOCK_DECK : BLOCK_STONE;
    fill(b, cell_at(b, along, out, z), cell_at(b, along + 1, out + 1, z),
         style == SOD ? BLOCK_EARTH : block);
    if (style == SOD) {
        adorn(b, cell_at(b, along, out, z + 1), BLOCK_FLOWERS);
    } else if (style == BRACKET) {
        adorn(b, cell_at(b, along, 1, z - 1), BLOCK_ARCH);
        adorn(b, cell_at(b, along + 1, 1, z - 1), BLOCK_ARCH);
    }
}

static void add_stairs(builder *b) {
    for (int32_t along = 0; along < b->core - 1; along += 3) {
        b->height += along == 0 || !qn_rng_one_in(b->rng, 4) ? RISE : 1;
        add_ledge(b, along);
    }
}

static void add_climb(builder *b) {
    b->height += 1;
    add_ledge(b, 0);
    int32_t top = b->height + qn_rng_range(b->rng, 4, 5);
    tower_block block = qn_rng_one_in(b->rng, 2) ? BLOCK_VINE : BLOCK_LADDER;
    fill(b, cell_at(b, 2, 1, b->height), cell_at(b, 2, 1, top - 1), block);
    b->height = top;
    add_ledge(b, 3);
}

static void add_ride(builder *b) {
    enum { TRAVEL = 5, SECONDS = 5 };
    qn_cell corner = qn_region_between(cell_at(b, 1, 1, b->height - 1),
                                       cell_at(b, LIFT_SIDE, LIFT_SIDE, b->height - 1))
                         .min;
    qn_placement *lift = qn_level_place(b->level, THING_LIFT, corner);
    lift->fields[LIFT_UP] = TRAVEL;
    lift->fields[LIFT_SECONDS] = SECONDS;
    b->height += TRAVEL;
    add_ledge(b, 4);
}

/* Leads from the landing at one corner of the face to one at the other. */
static void add_storey(builder *b, bool has_shard) {
    static void (*const ways_up[])(builder *) = {add_ride, add_climb, add_climb, add_stairs,
                                                 add_stairs};
    ways_up[qn_rng_below(b->rng, QN_COUNT(ways_up))](b);
    if (b->face == QN_QUARTER_BACK) {
        /* Over the last ledge, where the front view cannot see it. */
        qn_level_place(b->level, THING_SHARD, cell_at(b, 4, 1, b->height + 1));
    }
    b->height += 1;
    int32_t z = b->height - 1;
    fill(b, cell_at(b, b->core, 1, z), cell_at(b, b->core + 1, 2, z), BLOCK_STONE);
    fill(b, cell_at(b, b->core - 1, 1, z), cell_at(b, b->core, 0, z), BLOCK_STONE);
    adorn(b, cell_at(b, b->core + 1, 2, z + 1), has_shard ? BLOCK_PENNANT : BLOCK_LAMP);
    if (has_shard) {
        qn_level_place(b->level, THING_SHARD, cell_at(b, b->core, 1, z + 2));
    }
    if (qn_setting_bool(&b->level->settings, TOWER_TURNING)) {
        b->face = qn_quarter_turned(b->face, 1);
    } else {
        b->leftward = !b->leftward;
    }
}

static void add_core(builder *b) {
    enum { WINDOW_ROWS = 4 };
    bool timbered = false;
    for (int32_t z = GROUND; z < b->height; z++) {
        if (z % WINDOW_ROWS == WINDOW_ROWS - 1) {
            timbered = !timbered && qn_rng_one_in(b->rng, 2);
        }
        qn_tile window = timbered ? BLOCK_WINDOW : BLOCK_LANCET;
        add_layer(b, 0, z, timbered ? BLOCK_PLASTER : BLOCK_BRICK);
        for (int32_t face = 0; face < QN_QUARTERS && z % WINDOW_ROWS == 0; face++) {
            b->face = face;
            qn_grid_set(&b->level->grid, cell_at(b, 1, 0, z), window);
            qn_grid_set(&b->level->grid, cell_at(b, b->core - 2, 0, z), window);
            if (qn_rng_one_in(b->rng, 2)) {
                adorn(b, cell_at(b, b->core / 2, 1, z), BLOCK_BANNER);
            }
        }
    }
}

/* A terrace, and on it a pavilion that shelters the gate. */
static void add_crown(builder *b) {
    enum { PILLAR = 3 };
    int32_t z = b->height + RISE;
    add_layer(b, 0, z - 2, BLOCK_BRICK);
    add_layer(b, 1, z - 1, BLOCK_STONE);
    for (int32_t face = 0; face < QN_QUARTERS; face++) {
        b->face = face;
        fill(b, cell_at(b, 0, 0, z), cell_at(b, 0, 0, z + PILLAR - 1), BLOCK_PILLAR);
    }
    tower_block roof = qn_rng_one_in(b->rng, 2) ? BLOCK_ROOF : BLOCK_SLATE;
    int32_t top = z + PILLAR;
    for (int32_t out = 0; b->core + 2 * out > 0; out--) {
        add_layer(b, out, top++, roof);
    }
    int32_t middle = MARGIN + b->core / 2;
    adorn(b, qn_cell_at(middle, middle, top), BLOCK_PENNANT);
    qn_level_place(b->level, THING_GATE, qn_cell_at(middle, middle, z));
}

int32_t tower_ordinal(const qn_level *level) {
    return level->number > DESIGNED_LEVELS ? level->number - DESIGNED_LEVELS : level->number;
}

bool tower_generate(qn_level *level, qn_rng *rng, qn_error *err) {
    enum { MOST_ADDED = 6 };
    builder b = {.level = level, .rng = rng, .height = GROUND};
    b.core = qn_rng_one_in(rng, 2) ? 5 : 7;
    b.leaves = (tower_block)qn_rng_range(rng, BLOCK_LEAVES, BLOCK_AMBER);
    int32_t added = qn_min(tower_ordinal(level) - 1, MOST_ADDED);
    int32_t storeys = qn_setting_int(&level->settings, TOWER_STOREYS) + added;
    qn_cell size = {b.core + 2 * MARGIN, b.core + 2 * MARGIN,
                    GROUND + storeys * MAX_STOREY + CROWN};
    if (!qn_grid_create(&level->grid, size, err)) {
        return false;
    }
    add_island(&b);
    b.face = QN_QUARTER_FRONT;
    qn_level_place(level, THING_HERO, cell_at(&b, -2, 3, GROUND));
    qn_level_place(level, THING_SIGN, cell_at(&b, -3, 3, GROUND))->fields[SIGN_LESSON] =
        qn_setting_bool(&level->settings, TOWER_TURNING) ? LESSON_TURN : LESSON_SHARDS;
    for (int32_t storey = 0; storey < storeys; storey++) {
        add_storey(&b, storey % 4 == 0);
    }
    add_core(&b);
    add_crown(&b);
    size.z = b.height + CROWN;
    return qn_level_resize(level, size, qn_cell_at(0, 0, 0), err);
}

/* A level that cannot be won from the front alone may be turned, whatever was asked for. */
bool tower_ease(qn_level *level) {
    bool was_turning = qn_setting_bool(&level->settings, TOWER_TURNING);
    level->settings.numbers[TOWER_TURNING] = true;
    return !was_turning;
}
