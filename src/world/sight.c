/* Symmetric shadow casting. Each quarter of the view is scanned in rows of growing depth, and a
 * wall narrows or splits the wedge of light that goes on to the next row. */
#include <quoin/sight.h>

/* Sideways distance per unit of depth, as a fraction with a positive denominator. */
typedef struct {
    int32_t across, depth;
} slope;

typedef struct {
    const qn_sight_desc *desc;
    int32_t radius;
    qn_cell forward;
} quarter;

static int32_t divide_down(int32_t numerator, int32_t denominator) {
    return numerator / denominator - (numerator % denominator < 0);
}

/* The first and last column at `depth` that a wedge touches; a tie counts as not touching. */
static int32_t first_column(slope edge, int32_t depth) {
    return divide_down(2 * depth * edge.across + edge.depth, 2 * edge.depth);
}

static int32_t last_column(slope edge, int32_t depth) {
    return -first_column((slope){-edge.across, edge.depth}, depth);
}

static bool holds_centre(slope low, slope high, int32_t column, int32_t depth) {
    return column * low.depth >= depth * low.across && column * high.depth <= depth * high.across;
}

static qn_cell cell_in_quarter(const quarter *view, int32_t column, int32_t depth) {
    qn_cell step = {view->forward.x * depth - view->forward.y * column,
                    view->forward.y * depth + view->forward.x * column, 0};
    return qn_cell_add(view->desc->eye, step);
}

static void scan_row(const quarter *view, int32_t depth, slope low, slope high) {
    if (depth > view->radius) {
        return;
    }
    const qn_sight_desc *desc = view->desc;
    int32_t first = first_column(low, depth);
    int32_t last = last_column(high, depth);
    bool is_in_gap = false;
    for (int32_t column = first; column <= last; column++) {
        qn_cell cell = cell_in_quarter(view, column, depth);
        bool is_wall = desc->is_opaque(desc->context, cell);
        bool is_near = column * column + depth * depth <= view->radius * view->radius;
        if (is_near && (is_wall || holds_centre(low, high, column, depth))) {
            desc->see(desc->context, cell);
        }
        slope near_side = {2 * column - 1, 2 * depth};
        if (is_wall && is_in_gap) {
            scan_row(view, depth + 1, low, near_side);
        } else if (!is_wall && !is_in_gap && column > first) {
            low = near_side;
        }
        is_in_gap = !is_wall;
    }
    if (is_in_gap) {
        scan_row(view, depth + 1, low, high);
    }
}

void qn_sight_cast(const qn_sight_desc *desc) {
    desc->see(desc->context, desc->eye);
    for (int32_t i = 0; i < QN_HEADINGS; i++) {
        quarter view = {desc, qn_min(desc->radius, QN_MAX_SIGHT), qn_cell_step(i)};
        scan_row(&view, 1, (slope){-1, 1}, (slope){1, 1});
    }
}
