#include "world/paths/stands.h"

#include "world/person/capsule.h"
#include "world/person/footing.h"

#include <quoin/box.h>

enum { SAMPLES_PER_CELL = 8, WIDEST_RADIUS = 4 };
static const float ROUNDING = 0.002F;

walkway qn_walkway_for(const qn_walker *walker) {
    const qn_person_desc body = qn_person_desc_filled(
        &(qn_person_desc){.height = walker->height, .step_height = walker->step_height});
    const float radius = walker->radius > 0 ? qn_minf(walker->radius, WIDEST_RADIUS) : body.radius;
    return (walkway){.walker = {radius, body.height, body.step_height,
                                qn_clampf(walker->drop, body.step_height, QN_MAX_SIDE),
                                walker->climbs},
                     .width = (int32_t)ceilf(2 * radius)};
}

static inline uint32_t flags_at(const walkway *way, qn_cell cell) {
    return way->terrain.kinds[qn_grid_kind(way->terrain.grid, cell)].flags;
}

static footing ground_under(const walkway *way, qn_vec3 from, float lowest) {
    const uint32_t ladders = way->walker.climbs ? QN_CELL_CLIMB : 0;
    return qn_footing_under(way->terrain, from, lowest, QN_CELL_SOLID | QN_CELL_PLATFORM | ladders);
}

/* A slope that starts below `space` is ground to walk up, and not in the way. */
static bool blocks(const walkway *way, qn_cell cell, qn_box space) {
    if (!(flags_at(way, cell) & QN_CELL_SOLID)) {
        return false;
    }
    const qn_cell_shape shape =
        qn_terrain_shape(way->terrain, qn_grid_get(way->terrain.grid, cell));
    const qn_box own = qn_box_moved(space, qn_v3_scale(qn_cell_corner(cell), -1));
    const bool is_slope = shape.normal.z > GROUND_SLOPE * qn_v3_length(shape.normal);
    if (!qn_box_overlaps(own, shape.box) || (is_slope && shape.box.min.z < own.min.z)) {
        return false;
    }
    const int32_t deepest =
        (shape.normal.x < 0) | (shape.normal.y < 0) << 1 | (shape.normal.z < 0) << 2;
    const qn_vec3 corner = qn_box_corner(qn_box_intersection(own, shape.box), deepest);
    return qn_v3_dot(shape.normal, corner) <= shape.offset;
}

/* Whether the walker fits all the way between two places, at the height of the higher. */
static bool has_room(const walkway *way, qn_vec3 a, qn_vec3 b) {
    const qn_walker *walker = &way->walker;
    qn_box space =
        qn_box_grow((qn_box){qn_v3_min(a, b), qn_v3_max(a, b)}, walker->radius - ROUNDING);
    space.min.z = qn_maxf(a.z, b.z) + qn_minf(walker->step_height, walker->height / 2) + ROUNDING;
    space.max.z = qn_maxf(a.z, b.z) + walker->height - ROUNDING;
    const qn_region near =
        qn_grid_clip(way->terrain.grid, (qn_region){qn_cell_of(space.min), qn_cell_of(space.max)});
    for (int32_t z = near.min.z; z <= near.max.z; z++) {
        for (int32_t y = near.min.y; y <= near.max.y; y++) {
            for (int32_t x = near.min.x; x <= near.max.x; x++) {
                if (blocks(way, qn_cell_at(x, y, z), space)) {
                    return false;
                }
            }
        }
    }
    return true;
}

static float middle_of(const walkway *way) {
    return way->width % 2 ? 0.5F : 0;
}

static bool is_ladder(const walkway *way, qn_cell cell) {
    return way->walker.climbs && (flags_at(way, cell) & QN_CELL_CLIMB);
}

static bool is_whole_solid(const walkway *way, qn_cell cell) {
    const qn_cell_kind *kind = &way->terrain.kinds[qn_grid_kind(way->terrain.grid, cell)];
    return (kind->flags & QN_CELL_SOLID) && kind->shape.form == QN_FORM_WHOLE;
}

bool qn_stand_may_be_in(const walkway *way, qn_cell cell) {
    if (is_whole_solid(way, cell) && qn_grid_contains(way->terrain.grid, cell)) {
        return is_ladder(way, cell);
    }
    return (flags_at(way, cell) | flags_at(way, qn_cell_at(cell.x, cell.y, cell.z - 1))) &
           (QN_CELL_SOLID | QN_CELL_PLATFORM | QN_CELL_CLIMB);
}

bool qn_stand_in(const walkway *way, qn_cell cell, stand *out) {
    qn_vec3 feet = qn_v3_add(qn_cell_corner(cell), qn_v3(middle_of(way), middle_of(way), 0));
    if (!is_ladder(way, cell)) {
        const footing ground =
            ground_under(way, qn_v3(feet.x, feet.y, feet.z + 1 - ROUNDING), feet.z);
        if (!ground.exists) {
            return false;
        }
        feet.z = ground.height;
    }
    const qn_cell underfoot = {cell.x, cell.y, qn_floor(feet.z - ROUNDING)};
    *out = (stand){cell, feet};
    return !((flags_at(way, cell) | flags_at(way, underfoot)) & QN_CELL_HURTS) &&
           has_room(way, feet, feet);
}

/* The highest in the column of `cell`, from there down. None lies beyond a whole solid cell. */
static bool stand_below(const walkway *way, qn_cell cell, float highest, stand *out) {
    for (; cell.z >= 0; cell.z--) {
        if (qn_stand_in(way, cell, out) && out->feet.z <= highest) {
            return true;
        }
        if (is_whole_solid(way, cell)) {
            return false;
        }
    }
    return false;
}

bool qn_stand_near(const walkway *way, qn_vec3 feet, stand *out) {
    if (!(qn_v3_length(feet) < 4 * QN_MAX_SIDE)) {
        return false;
    }
    const float shift = 0.5F - middle_of(way);
    const float highest = feet.z + qn_minf(way->walker.step_height, way->walker.height / 2);
    qn_cell centre = qn_cell_of(qn_v3(feet.x + shift, feet.y + shift, highest));
    centre.z = qn_min(centre.z, way->terrain.grid->size.z);
    const int32_t around = way->width / 2 + 1;
    float nearest = INFINITY;
    for (int32_t y = -around; y <= around; y++) {
        for (int32_t x = -around; x <= around; x++) {
            stand found;
            if (!stand_below(way, qn_cell_add(centre, qn_cell_at(x, y, 0)), highest, &found)) {
                continue;
            }
            /* Its own cell wins on a slope, where a neighbour may be nearer in height. */
            const float below = qn_maxf(feet.z - found.feet.z - 1, 0);
            const float distance = qn_v2_distance(qn_v3_xy(feet), qn_v3_xy(found.feet)) + below;
            if (distance < nearest) {
                nearest = distance;
                *out = found;
            }
        }
    }
    return nearest < INFINITY;
}

/* Follows the ground from one place to the other, as the middle of the feet would. */
static bool can_walk(const walkway *way, qn_vec3 from, qn_vec3 to) {
    const qn_walker *walker = &way->walker;
    const qn_vec2 whole = qn_v3_xy(qn_v3_sub(to, from));
    const int32_t samples = SAMPLES_PER_CELL * (int32_t)qn_v2_length(whole);
    const qn_vec2 stride = qn_v2_scale(whole, 1 / (float)samples);
    const qn_vec2 aside =
        qn_v2_scale(qn_v2_left(qn_v2_normalize(whole)), qn_minf(walker->radius, 0.5F));
    footing last = {from.z};
    for (int32_t i = 1; i <= samples; i++) {
        qn_vec3 at = qn_v3_lerp(from, to, (float)i / (float)samples);
        at.z = last.height + walker->step_height + qn_v2_length(stride) + ROUNDING;
        const footing next =
            ground_under(way, at, last.height - walker->drop - qn_v2_length(stride));
        const float uphill = qn_maxf(qn_v2_dot(next.slope, stride), qn_v2_dot(last.slope, stride));
        const float rise = next.height - last.height - qn_maxf(uphill, 0);
        /* Whoever steps onto a slope from its side meets it higher up than their middle does. */
        const float flank = rise > ROUNDING && i > 1 ? fabsf(qn_v2_dot(next.slope, aside)) : 0;
        const float fall = last.height - next.height - qn_v2_length(next.slope) / SAMPLES_PER_CELL;
        if (!next.exists || rise + flank > walker->step_height + ROUNDING ||
            fall > walker->drop + ROUNDING) {
            return false;
        }
        last = next;
    }
    return fabsf(last.height - to.z) < ROUNDING;
}

static bool is_level_with(const walkway *way, qn_cell cell, float height) {
    stand there;
    return qn_stand_in(way, cell, &there) && there.feet.z == height;
}

bool qn_stand_leads_to(const walkway *way, const stand *from, const stand *to) {
    const qn_cell a = from->cell;
    const qn_cell b = to->cell;
    if (a.x == b.x && a.y == b.y) {
        return is_ladder(way, a.z < b.z ? a : b);
    }
    if (a.x != b.x && a.y != b.y) {
        return from->feet.z == to->feet.z &&
               is_level_with(way, qn_cell_at(a.x, b.y, a.z), to->feet.z) &&
               is_level_with(way, qn_cell_at(b.x, a.y, a.z), to->feet.z) &&
               has_room(way, from->feet, to->feet);
    }
    const bool is_by_ladder = (is_ladder(way, a) || is_ladder(way, b)) && a.z == b.z &&
                              qn_v2_distance(qn_v3_xy(from->feet), qn_v3_xy(to->feet)) == 1 &&
                              fabsf(from->feet.z - to->feet.z) <= way->walker.step_height;
    return has_room(way, from->feet, to->feet) &&
           (is_by_ladder || can_walk(way, from->feet, to->feet));
}
