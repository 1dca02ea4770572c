/* The nearest cell along every line of sight, for each of the four views. */
#include "world/projection.h"

#include <quoin/box.h>
#include <quoin/memory.h>
#include <quoin/projection.h>

enum { DECIDES = QN_CELL_SOLID | QN_CELL_PLATFORM | QN_CELL_OPAQUE | QN_CELL_CLIMB };

typedef struct {
    int16_t depth;
    uint16_t kind;
} sighting;

struct qn_projection {
    const qn_cell_kind *kinds;
    qn_grid grid;
    sighting *pictures[QN_QUARTERS]; /* Row by row from the top. */
    int64_t cells_read;
};

qn_quarter qn_quarter_turned(qn_quarter view, int32_t steps) {
    return (qn_quarter)(((uint32_t)view + (uint32_t)steps) % QN_QUARTERS);
}

qn_vec3 qn_quarter_point(qn_quarter view, qn_cell size, qn_vec3 world) {
    qn_vec3 back = qn_v3_sub(qn_cell_corner(size), world);
    const float across[QN_QUARTERS] = {world.x, world.y, back.x, back.y};
    const float away[QN_QUARTERS] = {world.y, back.x, back.y, world.x};
    return qn_v3(across[view], back.z, away[view]);
}

qn_vec3 qn_quarter_world_point(qn_quarter view, qn_cell size, qn_vec3 seen) {
    qn_vec3 far = qn_cell_corner(size);
    const float x[QN_QUARTERS] = {seen.x, far.x - seen.z, far.x - seen.x, seen.z};
    const float y[QN_QUARTERS] = {seen.z, seen.x, far.y - seen.z, far.y - seen.x};
    return qn_v3(x[view], y[view], far.z - seen.y);
}

qn_cell qn_quarter_cell(qn_quarter view, qn_cell size, qn_cell world) {
    return qn_cell_of(qn_quarter_point(view, size, qn_cell_centre(world)));
}

qn_cell qn_quarter_world_cell(qn_quarter view, qn_cell size, qn_cell seen) {
    return qn_cell_of(qn_quarter_world_point(view, size, qn_cell_centre(seen)));
}

qn_box qn_quarter_box(qn_quarter view, qn_cell size, qn_box world) {
    qn_vec3 a = qn_quarter_point(view, size, world.min);
    qn_vec3 b = qn_quarter_point(view, size, world.max);
    return (qn_box){qn_v3_min(a, b), qn_v3_max(a, b)};
}

/* The grid's width, height and depth in a view. */
static qn_cell extent_of(const qn_projection *projection, qn_quarter view) {
    qn_cell size = projection->grid.size;
    return view % 2 == 0 ? qn_cell_at(size.x, size.z, size.y) : qn_cell_at(size.y, size.z, size.x);
}

qn_projection *qn_projection_create(const qn_cell_kind *kinds) {
    qn_projection *projection = QN_NEW(qn_projection);
    projection->kinds = kinds;
    return projection;
}

void qn_projection_destroy(qn_projection *projection) {
    if (!projection) {
        return;
    }
    for (qn_quarter view = 0; view < QN_QUARTERS; view++) {
        qn_free(projection->pictures[view]);
    }
    qn_grid_free(&projection->grid);
    qn_free(projection);
}

/* The first cell that decides anything, looking away from the camera from `from`. */
static sighting look(qn_projection *projection, qn_quarter view, qn_cell from) {
    static const qn_cell AWAY[QN_QUARTERS] = {{0, 1, 0}, {-1, 0, 0}, {0, -1, 0}, {1, 0, 0}};
    const qn_grid *grid = &projection->grid;
    qn_cell cell = qn_quarter_world_cell(view, grid->size, from);
    for (int32_t depth = from.z; qn_grid_contains(grid, cell); depth++) {
        int32_t kind = qn_grid_kind(grid, cell);
        projection->cells_read++;
        if (projection->kinds[kind].flags & DECIDES) {
            return (sighting){(int16_t)depth, (uint16_t)kind};
        }
        cell = qn_cell_add(cell, AWAY[view]);
    }
    return (sighting){.depth = QN_NO_DEPTH};
}

/* Looks again along each line of sight that gets as far as `region`. */
static void refresh(void *context, qn_region region) {
    qn_projection *projection = context;
    qn_cell size = projection->grid.size;
    for (qn_quarter view = 0; view < QN_QUARTERS; view++) {
        qn_region seen = qn_region_between(qn_quarter_cell(view, size, region.min),
                                           qn_quarter_cell(view, size, region.max));
        int32_t width = extent_of(projection, view).x;
        for (int32_t y = seen.min.y; y <= seen.max.y; y++) {
            for (int32_t x = seen.min.x; x <= seen.max.x; x++) {
                sighting *known = &projection->pictures[view][y * width + x];
                if (known->depth >= seen.min.z) {
                    *known = look(projection, view, qn_cell_at(x, y, seen.min.z));
                }
            }
        }
    }
}

void qn_projection_follow(qn_projection *projection, const qn_grid *grid) {
    if (qn_grid_sync(&projection->grid, grid, refresh, projection)) {
        return;
    }
    for (qn_quarter view = 0; view < QN_QUARTERS; view++) {
        qn_cell extent = extent_of(projection, view);
        qn_free(projection->pictures[view]);
        projection->pictures[view] = QN_NEW_ARRAY(sighting, extent.x * extent.y);
    }
    if (grid->size.x > 0) {
        refresh(projection, qn_grid_bounds(grid));
    }
}

qn_cell qn_projection_size(const qn_projection *projection) {
    return projection->grid.size;
}

int64_t qn_projection_cells_read(const qn_projection *projection) {
    return projection->cells_read;
}

qn_nearest qn_projection_at(const qn_projection *projection, qn_quarter view, int32_t x,
                            int32_t y) {
    qn_cell extent = extent_of(projection, view);
    if ((uint32_t)x >= (uint32_t)extent.x || (uint32_t)y >= (uint32_t)extent.y) {
        return (qn_nearest){0, QN_NO_DEPTH};
    }
    sighting known = projection->pictures[view][y * extent.x + x];
    return (qn_nearest){known.depth == QN_NO_DEPTH ? 0 : projection->kinds[known.kind].flags,
                        known.depth};
}

uint32_t qn_projection_real(const qn_projection *projection, qn_quarter view, qn_cell seen) {
    const qn_grid *grid = &projection->grid;
    qn_cell cell = qn_quarter_world_cell(view, grid->size, seen);
    return qn_grid_contains(grid, cell) ? projection->kinds[qn_grid_kind(grid, cell)].flags : 0;
}

bool qn_projection_hides(const qn_projection *projection, qn_quarter view, qn_cell seen) {
    /* The first step settles it, unless the nearest thing is a ladder. */
    int32_t nearest = qn_projection_at(projection, view, seen.x, seen.y).depth;
    for (int32_t depth = nearest; depth < seen.z; depth++) {
        if (qn_is_block(qn_projection_real(projection, view, qn_cell_at(seen.x, seen.y, depth)))) {
            return true;
        }
    }
    return false;
}
