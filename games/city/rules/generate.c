/* Makes a city: a lattice of streets on an island, cut by a river, and then its blocks. */
#include "city.h"

enum { SHORE = 2, MAX_LINES = MAX_CITY_SIDE / 4 + 1 };

typedef struct {
    qn_grid *grid;
    qn_rng *rng;
    uint64_t seed;
    int32_t width, height;
    int32_t columns[MAX_LINES], rows[MAX_LINES]; /* Where the streets run. */
    int32_t column_count, row_count;
    qn_vec2 downtown;
} plan;

static int32_t kind_at(const plan *p, qn_cell cell) {
    return qn_grid_contains(p->grid, cell) ? qn_grid_kind(p->grid, cell) : CELL_WATER;
}

static int32_t count_beside(const plan *p, qn_cell cell, int32_t kind) {
    int32_t count = 0;
    for (int32_t way = 0; way < DIRECTIONS; way++) {
        count += kind_at(p, qn_cell_beside(cell, way)) == kind;
    }
    return count;
}

/* From 0 in the suburbs to 1 in the heart of a downtown. A large city has several. */
static float bustle(const plan *p, qn_cell cell) {
    qn_vec2 at = centre_of(cell);
    float radius = qn_minf(0.27F * (float)(p->width + p->height), 40);
    float central = 1 - qn_v2_distance(at, p->downtown) / radius;
    float outlying =
        qn_minf(-central, 1) * (0.3F + 1.2F * qn_noise(p->seed, at.x / 45, at.y / 45, 0));
    float rough = 0.15F * qn_noise(p->seed + 1, at.x / 9, at.y / 9, 0);
    return qn_clampf((central > 0 ? central : outlying) + rough, 0, 1);
}

static int32_t space_streets(plan *p, int32_t size, int32_t lines[MAX_LINES]) {
    int32_t count = 0;
    int32_t last = size - 1 - SHORE;
    for (int32_t at = SHORE; at <= last - 4; at += qn_rng_range(p->rng, 4, 6)) {
        lines[count++] = at;
    }
    lines[count++] = last;
    return count;
}

static bool is_bridge_row(const plan *p, int32_t row) {
    return row % 2 == 0 || row == p->row_count - 1;
}

/* Some streets are left out, and some stop short, more often the farther from downtown. */
static void lay_street(plan *p, qn_cell from, qn_cell to, bool essential) {
    if (!essential && qn_rng_float(p->rng, 0, 1) < 0.24F - 0.17F * bustle(p, from)) {
        if (qn_rng_one_in(p->rng, 2)) {
            return;
        }
        to = qn_cell_at((from.x + to.x) / 2, (from.y + to.y) / 2, 0);
    }
    qn_grid_fill(p->grid, qn_region_between(from, to), CELL_ROAD);
}

static void lay_streets(plan *p) {
    p->column_count = space_streets(p, p->width, p->columns);
    p->row_count = space_streets(p, p->height, p->rows);
    for (int32_t row = 0; row < p->row_count; row++) {
        for (int32_t column = 0; column < p->column_count; column++) {
            qn_cell corner = {p->columns[column], p->rows[row], 0};
            bool coastal = column == 0 || column == p->column_count - 1;
            if (column + 1 < p->column_count) {
                bool essential = row % 4 == 0 || row == p->row_count - 1;
                lay_street(p, corner, qn_cell_at(p->columns[column + 1], corner.y, 0), essential);
            }
            if (row + 1 < p->row_count) {
                lay_street(p, corner, qn_cell_at(corner.x, p->rows[row + 1], 0), coastal);
            }
        }
    }
}

static int32_t river_middle(const plan *p, float course, int32_t y) {
    float swing = qn_minf((float)p->width / 7, 14);
    return (int32_t)(course + swing * qn_noise(p->seed + 2, (float)y / 26, 0.5F, 0));
}

static qn_vec2 beside_downtown_bridge(const plan *p, float course) {
    int32_t row = 0;
    while ((float)p->rows[row] < p->downtown.y - 8 || !is_bridge_row(p, row)) {
        row++;
    }
    return centre_of(
        qn_cell_at(river_middle(p, course, p->rows[row] + 1) - 3, p->rows[row] + 1, 0));
}

/* The river runs from south to north, between promenades. Every other street bridges it. */
static void dig_river(plan *p, float course) {
    int32_t row = 0;
    for (int32_t y = 0; y < p->height; y++) {
        if (y > p->rows[row] && row + 1 < p->row_count) {
            row++;
        }
        int32_t middle = river_middle(p, course, y);
        bool bridged = y == p->rows[row] && is_bridge_row(p, row);
        for (int32_t x = middle - 2; x <= middle + 2; x++) {
            qn_tile bank = x == middle - 2 || x == middle + 2 ? CELL_PLAZA : CELL_WATER;
            qn_grid_set(p->grid, qn_cell_at(x, y, 0), bridged ? CELL_ROAD : bank);
        }
    }
}

static void shape_coast(plan *p) {
    for (int32_t y = 0; y < p->height; y++) {
        for (int32_t x = 0; x < p->width; x++) {
            qn_cell cell = {x, y, 0};
            int32_t inland = qn_min(qn_min(x, p->width - 1 - x), qn_min(y, p->height - 1 - y));
            if (inland == 0) {
                qn_grid_set(p->grid, cell, CELL_WATER);
            } else if (inland < SHORE && kind_at(p, cell) == CELL_GRASS) {
                qn_grid_set(p->grid, cell, (x + y) % 3 ? CELL_GRASS : CELL_TREE);
            }
        }
    }
}

/* Grasses over the scraps of road that the river cut off from the coast road. */
static void drop_unreachable_roads(plan *p) {
    QN_ARRAY(qn_cell) open = {0};
    bool *reached = QN_NEW_ARRAY(bool, p->width * p->height);
    *QN_PUSH(open) = qn_cell_at(SHORE, SHORE, 0);
    while (open.count > 0) {
        qn_cell cell = open.items[--open.count];
        if (kind_at(p, cell) == CELL_ROAD && !reached[cell.y * p->width + cell.x]) {
            reached[cell.y * p->width + cell.x] = true;
            for (int32_t way = 0; way < DIRECTIONS; way++) {
                *QN_PUSH(open) = qn_cell_beside(cell, way);
            }
        }
    }
    for (int32_t i = 0; i < p->width * p->height; i++) {
        qn_cell cell = {i % p->width, i / p->width, 0};
        if (!reached[i] && kind_at(p, cell) == CELL_ROAD) {
            qn_grid_set(p->grid, cell, CELL_GRASS);
        }
    }
    qn_free(reached);
    qn_free(open.items);
}

static qn_tile garden_tile(plan *p, qn_cell cell, bool has_houses) {
    if (has_houses && count_beside(p, cell, CELL_ROAD) > 0 && !qn_rng_one_in(p->rng, 4)) {
        return qn_tile_make(CELL_HOUSE, qn_rng_range(p->rng, 1, 2));
    }
    bool secluded = count_beside(p, cell, CELL_ROAD) == 0;
    if (!has_houses && secluded &&
        qn_noise(p->seed + 3, (float)cell.x / 3.3F, (float)cell.y / 3.3F, 0) > 0.12F) {
        return CELL_WATER;
    }
    return qn_rng_one_in(p->rng, 2) ? CELL_TREE : CELL_GRASS;
}

static qn_tile lot_tile(plan *p, qn_cell cell) {
    float busy = bustle(p, cell);
    int32_t luck = qn_rng_below(p->rng, 100);
    if (luck < 11) {
        return count_beside(p, cell, CELL_ROAD) > 0 ? CELL_CAR_PARK : CELL_PLAZA;
    }
    if (luck < 19) {
        return luck % 2 ? CELL_PLAZA : CELL_TREE;
    }
    int32_t tallest = 4 + (int32_t)(busy * busy * busy * (luck > 88 ? 34 : 14));
    return qn_tile_make(CELL_BUILDING, qn_rng_range(p->rng, tallest / 3 + 1, tallest));
}

/* A lot is up to two cells a side, as far as the block has grass left for it. */
static void build_lot(plan *p, qn_region block, qn_cell corner) {
    qn_tile tile = lot_tile(p, corner);
    int32_t shape = qn_rng_below(p->rng, 4);
    qn_cell last = {corner.x + shape % 2, corner.y + shape / 2, 0};
    for (qn_cell part = corner; part.y <= last.y; part.y++) {
        for (part.x = corner.x; part.x <= last.x; part.x++) {
            if (qn_region_contains(block, part) && kind_at(p, part) == CELL_GRASS) {
                qn_grid_set(p->grid, part, tile);
            }
        }
    }
}

static void build_block(plan *p, qn_region block) {
    bool park = qn_rng_one_in(p->rng, 9);
    bool town = !park && bustle(p, block.min) > qn_rng_float(p->rng, 0.2F, 0.35F);
    for (int32_t y = block.min.y; y <= block.max.y; y++) {
        for (int32_t x = block.min.x; x <= block.max.x; x++) {
            qn_cell cell = {x, y, 0};
            if (kind_at(p, cell) != CELL_GRASS) {
                continue;
            }
            if (town) {
                build_lot(p, block, cell);
            } else {
                qn_grid_set(p->grid, cell, garden_tile(p, cell, !park));
            }
        }
    }
}

static void build_blocks(plan *p) {
    for (int32_t row = 0; row + 1 < p->row_count; row++) {
        for (int32_t column = 0; column + 1 < p->column_count; column++) {
            build_block(p, (qn_region){{p->columns[column], p->rows[row], 0},
                                       {p->columns[column + 1] - 1, p->rows[row + 1] - 1, 0}});
        }
    }
}

bool city_generate(qn_level *level, qn_rng *rng, qn_error *err) {
    plan p = {.grid = &level->grid, .rng = rng, .seed = qn_rng_next(rng)};
    p.width = qn_setting_int(&level->settings, SETTING_WIDTH);
    p.height = qn_setting_int(&level->settings, SETTING_HEIGHT);
    if (!qn_grid_create(p.grid, qn_cell_at(p.width, p.height, 1), err)) {
        return false;
    }
    float river = (float)p.width * qn_rng_float(rng, 0.5F, 0.6F);
    p.downtown.x = river - qn_minf((float)p.width / 6, 13);
    p.downtown.y = (float)p.height * qn_rng_float(rng, 0.4F, 0.6F);
    lay_streets(&p);
    dig_river(&p, river);
    shape_coast(&p);
    drop_unreachable_roads(&p);
    build_blocks(&p);
    city_furnish(level, rng, beside_downtown_bridge(&p, river));
    return true;
}
