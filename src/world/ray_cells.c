/* Casts rays through a grid. A ray crosses the faces between cells in the order of their distances,
 * x before y before z where they tie. Each distance is worked out afresh from the face's place, so
 * error does not build up, and leaping over blank chunks changes no result. */
#include "world/chunks.h"
#include "world/ray.h"
#include "world/ray_queries.h"

#include <float.h>

static qn_cell nearest_side(floats normal) {
    int32_t axis = fabsf(normal[1]) >= fabsf(normal[0]) ? 1 : 0;
    axis = fabsf(normal[2]) >= fabsf(normal[axis]) ? 2 : axis;
    int32_t side[3] = {0};
    side[axis] = normal[axis] > 0 ? 1 : -1;
    return qn_cell_at(side[0], side[1], side[2]);
}

static bool hit_shape(qn_ray ray, float reach, qn_cell cell, qn_cell_shape shape, qn_hit *hit) {
    const qn_ray local = {qn_v3_sub(ray.origin, qn_cell_corner(cell)), ray.direction};
    entry at;
    if (!enter_box(local, reach, shape.box, &at)) {
        return false;
    }
    float height = qn_v3_dot(shape.normal, qn_ray_at(local, at.distance)) - shape.offset;
    if (height <= 0) {
        return report(hit, ray, at, cell);
    }
    float descent = -qn_v3_dot(shape.normal, ray.direction);
    if (descent <= 0 || at.distance + height / descent > at.leaves) {
        return false;
    }
    float distance = at.distance + height / descent;
    if (hit) {
        *hit = (qn_hit){distance, qn_ray_at(ray, distance), cell,
                        nearest_side(axes_of(shape.normal)), qn_v3_normalize(shape.normal)};
    }
    return true;
}

/* ---- The walk ---- */

typedef struct {
    ints step;     /* -1, 0 or 1. */
    ints far_side; /* From a cell to the face that the ray leaves it by: 0 or 1. */
    floats origin, direction;
    floats pace; /* The distance along the ray for each cell crossed. */
} course;

/* A ray's progress, a cell or a chunk at a time. */
typedef struct {
    ints cell, stride;
    floats next;       /* The distance at which it leaves `cell`. */
    floats face_after; /* Where it will leave the cell one stride on. */
} walk;

INLINE course course_of(qn_ray ray) {
    const floats none = {0};
    course way = {.direction = axes_of(ray.direction)};
    way.far_side = -(way.direction > 1e-30F);
    way.step = way.far_side + (way.direction < -1e-30F);
    /* Along an axis that it does not move on, every face is infinitely far ahead. */
    way.origin = pick(way.step != 0, axes_of(ray.origin), none - 2);
    way.pace = pick(way.step != 0, 1 / way.direction, none + INFINITY);
    return way;
}

INLINE walk walk_from(const course *way, ints cell, ints stride) {
    const floats face = floats_of(cell + way->far_side);
    /* Adding zero clears the sign of -0, so that distances are in the order of their bits. */
    return (walk){cell, stride, (face - way->origin) * way->pace + 0.0F, face + floats_of(stride)};
}

/* Takes a stride, and returns -1 for the axis that it was along. */
INLINE ints cross_face(const course *way, walk *at) {
    const ints next = (ints)at->next;
    /* An axis wins a tie with a later one. */
    const ints crossed = (next - (ints){1, 1, 0} < (ints){next[1], next[2], next[0], next[3]}) &
                         (next - (ints){1, 0, 0} < (ints){next[2], next[0], next[1], next[3]});
    at->next = pick(crossed, (at->face_after - way->origin) * way->pace, at->next);
    at->face_after += (floats)((ints)floats_of(at->stride) & crossed);
    at->cell += at->stride & crossed;
    return crossed;
}

INLINE qn_cell cell_of(ints cell) {
    return (qn_cell){cell[0], cell[1], cell[2]};
}

/* The cell that the ray is in at `distance`, or one a little short of that. */
INLINE floats cell_short_of(const course *way, float distance) {
    const float nearly = 1 - 16 * FLT_EPSILON;
    const float margin = 1.0F / 64; /* Cells. More than the rounding on the largest grid. */
    return way->origin - floats_of(way->step) * margin + way->direction * nearly * distance;
}

/* Moves `at`, which is in a blank chunk, to near the end of the last of those that follow on. An
 * axis that is left behind catches up within that chunk, as its faces are the nearest. Returns
 * false if there is nothing else within `reach`. */
INLINE bool leap(const course *way, walk *at, const qn_grid *grid, float reach) {
    const qn_cell shift = grid->chunk_shift;
    const ints side = {1 << shift.x, 1 << shift.y, 1 << shift.z, 1};
    const ints last_cell = (at->cell & -side) | ((side - 1) & -way->far_side);
    const ints to_first = (side - 1) * way->step;
    walk chunks = walk_from(way, last_cell, way->step * side);
    walk blank;
    qn_cell corner;
    do {
        blank = chunks;
        cross_face(way, &chunks);
        corner = cell_of(chunks.cell & -side);
        if (!qn_grid_contains(grid, corner) || least(blank.next) > reach) {
            return false;
        }
    } while (grid->chunks[qn_grid_chunk_of(grid, corner)] == qn_blank_chunk);
    const floats step = floats_of(way->step);
    const floats here = floats_of(at->cell);
    const floats first = floats_of(blank.cell - to_first);
    const floats behind = pick(first * step > here * step, first, here);
    const floats point = cell_short_of(way, least(blank.next));
    *at = walk_from(way, ints_of(pick(point * step > behind * step, point, behind)), way->step);
    return true;
}

/* ---- Casting ---- */

/* Which cells stop a ray. Without `kinds` they are all whole. */
typedef struct {
    qn_tile_test *stops;
    const void *context;
    const qn_cell_kind *kinds;
} cell_test;

/* For a cell whose tile stops rays, which the ray came into `at`. */
INLINE bool hit_cell(qn_ray ray, float reach, qn_cell cell, qn_tile tile, const qn_cell_kind *kinds,
                     entry at, qn_hit *hit) {
    const qn_cell_shape *shape = kinds ? &kinds[qn_tile_kind(tile)].shape : NULL;
    if (!shape || shape->form == QN_FORM_WHOLE) {
        return report(hit, ray, at, cell);
    }
    return hit_shape(ray, reach, cell, qn_cell_shape_of(shape, tile), hit);
}

INLINE ints first_cell(qn_ray ray, float distance, qn_cell size) {
    const floats last = floats_of((ints){size.x, size.y, size.z} - 1);
    floats point = axes_of(ray.origin) + axes_of(ray.direction) * distance;
    point = pick(point > 0, point, (floats){0});
    return ints_of(pick(point < last, point, last));
}

INLINE bool walk_cells(qn_ray ray, float reach, qn_grid grid, cell_test test, qn_hit *hit) {
    entry in;
    if (!enter_box(ray, reach, (qn_box){{0, 0, 0}, qn_cell_corner(grid.size)}, &in)) {
        return false;
    }
    const bool blank_stops = test.stops(test.context, 0);
    const float farthest = qn_minf(reach, FLT_MAX);
    const course way = course_of(ray);
    walk at = walk_from(&way, first_cell(ray, in.distance, grid.size), way.step);
    ints crossed = in.axis == (ints){0, 1, 2, 3};
    float distance = in.distance;
    for (;;) {
        const qn_cell cell = cell_of(at.cell);
        if (!qn_grid_contains(&grid, cell) || distance > farthest) {
            return false;
        }
        const qn_tile *chunk = grid.chunks[qn_grid_chunk_of(&grid, cell)];
        const qn_tile tile = chunk[qn_grid_slot_of(&grid, cell)];
        if (__builtin_expect(tile != 0 || blank_stops, false)) {
            in = (entry){distance, axis_of(crossed)};
            if (test.stops(test.context, tile) &&
                hit_cell(ray, reach, cell, tile, test.kinds, in, hit)) {
                return true;
            }
        } else if (chunk == qn_blank_chunk && !leap(&way, &at, &grid, farthest)) {
            return false;
        }
        distance = qn_maxf(least(at.next), distance);
        crossed = cross_face(&way, &at);
    }
}

/* The walk is compiled for each shape of chunk, so that it shifts by constants. */
static bool cast(const qn_ray *ray, float reach, const qn_grid *grid, const cell_test *test,
                 qn_hit *hit) {
    qn_grid known = *grid;
    if (grid->size.z == 1) {
        known.chunk_shift = QN_FLAT_CHUNK_SHIFT;
        return walk_cells(*ray, reach, known, *test, hit);
    }
    known.chunk_shift = QN_DEEP_CHUNK_SHIFT;
    return walk_cells(*ray, reach, known, *test, hit);
}

bool qn_ray_cells_where(qn_ray ray, float reach, const qn_grid *grid, qn_tile_test *stops,
                        const void *context, qn_hit *hit) {
    return cast(&ray, reach, grid, &(cell_test){stops, context}, hit);
}

typedef struct {
    const qn_tables *tables;
    uint32_t flags;
} flag_test;

static bool has_flags(const void *context, qn_tile tile) {
    const flag_test *test = context;
    int32_t kind = qn_tile_kind(tile);
    if (!test->tables) {
        return kind != 0;
    }
    return kind < test->tables->cell_count && (test->tables->cells[kind].flags & test->flags) != 0;
}

bool qn_ray_cells(qn_ray ray, float reach, const qn_grid *grid, const qn_tables *tables,
                  uint32_t flags, qn_hit *hit) {
    const cell_test test = {has_flags, &(flag_test){tables, flags}, tables ? tables->cells : NULL};
    return cast(&ray, reach, grid, &test, hit);
}
