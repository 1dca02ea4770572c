/* A box moves along one axis at a time and tests only the layers of cells that its leading face
 * enters. Faces that it slides along are never tested, which is why no join can catch it. */
#include <quoin/collision.h>

enum { X, Y, Z, AXES, NO_OBSTACLE = -1 };

/* Slanted motion goes in steps this long, so that it keeps close to its straight line. */
static const float LONGEST_STEP = 0.5F;

/* A box whose axes can be counted through. */
typedef struct {
    float min[AXES], max[AXES];
} extent;

typedef struct {
    const qn_space *space;
    extent box;
    int32_t ignored; /* The obstacle that is moving the box. */
} mover;

static extent extent_of(const qn_space *space, qn_box box) {
    if (space->flat) {
        return (extent){{box.min.x, box.min.y, 0}, {box.max.x, box.max.y, 1}};
    }
    return (extent){{box.min.x, box.min.y, box.min.z}, {box.max.x, box.max.y, box.max.z}};
}

static void shift(extent *box, int32_t axis, float distance) {
    box->min[axis] += distance;
    box->max[axis] += distance;
}

static float face(const extent *box, int32_t axis, int32_t side) {
    return side > 0 ? box->max[axis] : box->min[axis];
}

static bool is_down(const qn_space *space, int32_t axis, int32_t side) {
    return space->flat ? axis == Y && side > 0 : axis == Z && side < 0;
}

static bool overlap_along(const extent *a, const extent *b, int32_t axis) {
    return a->min[axis] < b->max[axis] - QN_SKIN && b->min[axis] < a->max[axis] - QN_SKIN;
}

/* Whether the two would meet if one moved far enough along `axis`. */
static bool in_line(const extent *a, const extent *b, int32_t axis) {
    return overlap_along(a, b, (axis + 1) % AXES) && overlap_along(a, b, (axis + 2) % AXES);
}

/* From a's face on `side` to b's opposite one. */
static float gap_between(const extent *a, const extent *b, int32_t axis, int32_t side) {
    return (face(b, axis, -side) - face(a, axis, side)) * (float)side;
}

qn_space qn_space_of(const qn_grid *grid, const qn_tables *tables) {
    return (qn_space){.grid = grid,
                      .kinds = tables->cells,
                      .sides = QN_CELL_SOLID,
                      .flat = tables->cell_pixels > 0};
}

uint32_t qn_space_flags(const qn_space *space, qn_cell cell) {
    if (space->read != NULL) {
        return space->read(space->context, cell);
    }
    const qn_grid *grid = space->grid;
    if (qn_grid_contains(grid, cell)) {
        return space->kinds[qn_grid_kind(grid, cell)].flags;
    }
    qn_cell footprint = {cell.x, space->flat ? 0 : cell.y, 0};
    return qn_grid_contains(grid, footprint) ? 0 : space->sides;
}

/* The cells that a box overlaps by more than the skin, and always at least one. */
typedef struct {
    int32_t first[AXES], last[AXES];
} cell_range;

static cell_range cells_under(const extent *box) {
    cell_range range;
    for (int32_t axis = 0; axis < AXES; axis++) {
        range.first[axis] = qn_floor(box->min[axis] + QN_SKIN);
        range.last[axis] = qn_max(-qn_floor(QN_SKIN - box->max[axis]) - 1, range.first[axis]);
    }
    return range;
}

uint32_t qn_space_touching(const qn_space *space, qn_box box) {
    extent body = extent_of(space, box);
    cell_range range = cells_under(&body);
    uint32_t flags = 0;
    for (int32_t z = range.first[Z]; z <= range.last[Z]; z++) {
        for (int32_t y = range.first[Y]; y <= range.last[Y]; y++) {
            for (int32_t x = range.first[X]; x <= range.last[X]; x++) {
                flags |= qn_space_flags(space, qn_cell_at(x, y, z));
            }
        }
    }
    for (int32_t i = 0; i < space->obstacle_count; i++) {
        extent other = extent_of(space, space->obstacles[i].box);
        if (!space->obstacles[i].one_way && in_line(&body, &other, X) &&
            overlap_along(&body, &other, X)) {
            flags |= QN_CELL_SOLID;
        }
    }
    return flags;
}

bool qn_space_fits(const qn_space *space, qn_box box) {
    return (qn_space_touching(space, box) & QN_CELL_SOLID) == 0;
}

static bool cell_blocks(const qn_space *space, qn_cell cell, bool landing) {
    const uint32_t ladder = QN_CELL_PLATFORM | QN_CELL_CLIMB;
    uint32_t flags = qn_space_flags(space, cell);
    if ((flags & QN_CELL_SOLID) != 0) {
        return true;
    }
    if (!landing || (flags & QN_CELL_PLATFORM) == 0) {
        return false;
    }
    qn_cell above = qn_cell_add(cell, space->flat ? qn_cell_at(0, -1, 0) : qn_cell_at(0, 0, 1));
    return (flags & ladder) != ladder || (qn_space_flags(space, above) & ladder) != ladder;
}

/* Finds the blocking cell in `layer` that is nearest the middle of the box. */
static bool find_blocker(const mover *m, const cell_range *layer, bool landing, qn_cell *found) {
    const extent *box = &m->box;
    qn_vec3 middle = qn_v3_scale(
        qn_v3(box->min[X] + box->max[X], box->min[Y] + box->max[Y], box->min[Z] + box->max[Z]),
        0.5F);
    float nearest = INFINITY;
    for (int32_t z = layer->first[Z]; z <= layer->last[Z]; z++) {
        for (int32_t y = layer->first[Y]; y <= layer->last[Y]; y++) {
            for (int32_t x = layer->first[X]; x <= layer->last[X]; x++) {
                qn_cell cell = {x, y, z};
                if (!cell_blocks(m->space, cell, landing)) {
                    continue;
                }
                qn_vec3 offset = qn_v3_sub(qn_cell_centre(cell), middle);
                if (qn_v3_dot(offset, offset) < nearest) {
                    nearest = qn_v3_dot(offset, offset);
                    *found = cell;
                }
            }
        }
    }
    return nearest < INFINITY;
}

/* How much of `reach` the cells leave free. A face within the skin of a cell is backed out. */
static float reach_among_cells(const mover *m, int32_t axis, int32_t side, float reach,
                               qn_stop *stop) {
    bool landing = is_down(m->space, axis, side) && !m->space->ignore_platforms;
    /* Mirrored when `side` is negative, so that the face always moves toward larger numbers. */
    float lead = face(&m->box, axis, side) * (float)side;
    for (int32_t line = -qn_floor(QN_SKIN - lead); (float)line <= lead + reach; line++) {
        cell_range layer = cells_under(&m->box);
        layer.first[axis] = layer.last[axis] = side > 0 ? line : -line - 1;
        qn_cell cell = {0};
        if (find_blocker(m, &layer, landing, &cell)) {
            *stop = (qn_stop){.side = side, .obstacle = NO_OBSTACLE, .cell = cell};
            return (float)line - lead;
        }
    }
    return reach;
}

static float reach_among_obstacles(const mover *m, int32_t axis, int32_t side, float reach,
                                   qn_stop *stop) {
    const qn_space *space = m->space;
    bool landing = is_down(space, axis, side) && !space->ignore_platforms;
    for (int32_t i = 0; i < space->obstacle_count; i++) {
        if (i == m->ignored || (space->obstacles[i].one_way && !landing)) {
            continue;
        }
        extent other = extent_of(space, space->obstacles[i].box);
        float gap = gap_between(&m->box, &other, axis, side);
        if (gap >= -QN_SKIN && gap < reach && in_line(&m->box, &other, axis)) {
            *stop = (qn_stop){.side = side, .obstacle = i};
            reach = gap;
        }
    }
    return reach;
}

/* Moves as much of `distance` along `axis` as is free, and returns that much. */
static float advance(mover *m, int32_t axis, float distance, qn_stop *stop) {
    if (distance == 0) {
        return 0;
    }
    int32_t side = distance > 0 ? 1 : -1;
    float reach = reach_among_cells(m, axis, side, fabsf(distance), stop);
    float moved = reach_among_obstacles(m, axis, side, reach, stop) * (float)side;
    shift(&m->box, axis, moved);
    return moved;
}

/* No grid is longer than QN_MAX_SIDE, and a NaN goes nowhere. */
static float sane(float distance) {
    return isnan(distance) ? 0 : qn_clampf(distance, -QN_MAX_SIDE, QN_MAX_SIDE);
}

qn_sweep qn_sweep_box(const qn_space *space, qn_box box, qn_vec3 motion) {
    const extent start = extent_of(space, box);
    const float wanted[AXES] = {sane(motion.x), sane(motion.y), space->flat ? 0 : sane(motion.z)};
    float longest = qn_maxf(fabsf(wanted[X]), qn_maxf(fabsf(wanted[Y]), fabsf(wanted[Z])));
    int32_t steps = 1 + (int32_t)(longest / LONGEST_STEP);
    mover m = {space, start, NO_OBSTACLE};
    float moved[AXES] = {0};
    qn_stop stops[AXES] = {{0}};
    for (int32_t step = 0; step < steps; step++) {
        for (int32_t axis = 0; axis < AXES; axis++) {
            if (wanted[axis] == 0 || stops[axis].side != 0) {
                continue;
            }
            float share = (wanted[axis] - moved[axis]) / (float)(steps - step);
            moved[axis] += advance(&m, axis, share, &stops[axis]);
            /* Measured from the start, so that rounding does not add up over the steps. */
            m.box.min[axis] = start.min[axis] + moved[axis];
            m.box.max[axis] = start.max[axis] + moved[axis];
        }
    }
    return (qn_sweep){{moved[X], moved[Y], moved[Z]}, stops[X], stops[Y], stops[Z]};
}

static bool rests_on(const mover *m, const extent *support) {
    int32_t axis = m->space->flat ? Y : Z;
    int32_t down = m->space->flat ? 1 : -1;
    return fabsf(gap_between(&m->box, support, axis, down)) <= QN_SKIN &&
           in_line(&m->box, support, axis);
}

/* How far `pusher` shoves the box when it moves `distance` along `axis`. */
static float shove(const mover *m, const extent *pusher, int32_t axis, float distance) {
    int32_t side = distance > 0 ? 1 : -1;
    float gap = gap_between(pusher, &m->box, axis, side);
    bool meets = gap >= -QN_SKIN && gap < fabsf(distance) && in_line(pusher, &m->box, axis);
    return meets ? (fabsf(distance) - gap) * (float)side : 0;
}

/* Replays one obstacle's motion against the box. A box rides on one obstacle at most. */
static void follow_obstacle(mover *m, bool *riding, qn_carry *result) {
    const qn_space *space = m->space;
    const qn_obstacle *obstacle = &space->obstacles[m->ignored];
    const float motion[AXES] = {obstacle->motion.x, obstacle->motion.y,
                                space->flat ? 0 : obstacle->motion.z};
    extent pusher =
        extent_of(space, qn_box_moved(obstacle->box, qn_v3_scale(obstacle->motion, -1)));
    bool carries = !*riding && rests_on(m, &pusher);
    float moved[AXES] = {0};
    for (int32_t axis = 0; axis < AXES; axis++) {
        bool rising = is_down(space, axis, motion[axis] > 0 ? -1 : 1);
        float push = rising || !obstacle->one_way ? shove(m, &pusher, axis, motion[axis]) : 0;
        qn_stop stop = {0};
        moved[axis] = advance(m, axis, sane(carries ? motion[axis] : push), &stop);
        result->crushed |= !obstacle->one_way && fabsf(push) - fabsf(moved[axis]) > QN_SKIN;
        shift(&pusher, axis, motion[axis]);
    }
    *riding |= carries;
    result->moved = qn_v3_add(result->moved, qn_v3(moved[X], moved[Y], moved[Z]));
}

qn_carry qn_carry_box(const qn_space *space, qn_box box) {
    mover m = {space, extent_of(space, box), 0};
    qn_carry result = {0};
    bool riding = false;
    for (; m.ignored < space->obstacle_count; m.ignored++) {
        const qn_obstacle *obstacle = &space->obstacles[m.ignored];
        bool moves = qn_v3_dot(obstacle->motion, obstacle->motion) > 0;
        if (moves && !(obstacle->one_way && space->ignore_platforms)) {
            follow_obstacle(&m, &riding, &result);
        }
    }
    return result;
}
