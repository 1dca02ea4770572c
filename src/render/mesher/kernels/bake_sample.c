/* The light and the occlusion at points, one to a lane. */
#include "render/cpu/wide_maths.h"
#include "render/cpu/wide_vector.h"
#include "render/mesher/bake.h"
#include "world/ray_queries.h"

#include <quoin/ray.h>

#define real wfloat
#define FORMULA WIDE_INLINE
#define positive(x) wf_max(x, wf(0))
#define saturate(x) wf_clamp(x, 0, 1)
#define power_of_two(x) wf_exp2(x)
#include "render/lighting.h"

enum { AREA_STEPS = 4, FULL_LIGHT = 128 };
#define BLOCK_SHARE 0.55F /* Of the sky, which one wall that touches the point hides. */
#define FELT_REACH 0.98F  /* A block beyond this share of the reach changes no baked value. */

typedef struct {
    wint x, y, z;
} wcell;

/* Points just off their surfaces. Places are measured from the occluders' first cell. */
typedef struct {
    const qn_bake_site *site;
    wvec3 place, normal;
    wcell cell;
    wint is_sound; /* The others stand in the middle of the occluders, and get nothing. */
} points;

/* The cells from `cell` on along x, as bits. */
WIDE_INLINE wint occluders_from(const qn_occluders *near, wcell cell) {
    const wint index =
        cell.z * near->layer_words + cell.y * near->row_words + (cell.x >> QN_OCCLUDER_SHIFT);
    return (wint)((wuint)wi_gather(near->words.items, index) >>
                  (wuint)(cell.x & (QN_OCCLUDER_STEP - 1)));
}

/* ---- Shadows ---- */

/* Rays' progress through the cells along one axis. */
typedef struct {
    wint cell, step;
    wfloat to_wall, pace; /* From the origin to the far wall of cell 0; distance for each cell. */
    wfloat next;          /* The distance at which a ray leaves `cell`. */
} stride;

WIDE_INLINE stride start_stride(wfloat origin, wint cell, wfloat speed) {
    const wint moves = wf_abs(speed) > 1e-20F;
    const wint backward = moves & (speed < 0);
    stride s = {cell, backward | 1, wf_from_int(1 + backward) - origin,
                wf_select(moves, 1 / speed, wf(1e30F))};
    s.next = (wf_from_int(cell) + s.to_wall) * s.pace;
    return s;
}

WIDE_INLINE void advance(stride *s, wint lanes) {
    s->cell += s->step & lanes;
    s->next = (wf_from_int(s->cell) + s->to_wall) * s->pace;
}

static bool stops_light(const void *blocks, qn_tile tile) {
    return qn_look_of(blocks, tile)->traits & QN_LOOK_STOPS_LIGHT;
}

WIDE_INLINE wint has_left(wfloat place, wfloat way, int32_t size) {
    return ((place < 0) & (way <= 0)) | ((place > (float)size) & (way >= 0));
}

/* Follows, one by one, the rays that left the occluders at `gone`. Returns those that are hit. */
static wint follow_afar(const points *at, const wvec3 *way, wfloat gone, wfloat end,
                        uint32_t lanes) {
    const qn_bake_site *site = at->site;
    const qn_vec3 first = qn_cell_corner(site->occluders.region.min);
    const wvec3 from = wv_add_scaled(wv_add(at->place, wv(first)), *way, gone);
    const qn_cell size = site->grid->size;
    lanes &= ~wi_bits(has_left(from.x, way->x, size.x) | has_left(from.y, way->y, size.y) |
                      has_left(from.z, way->z, size.z));
    uint32_t hit = 0;
    for (; lanes; lanes &= lanes - 1) {
        const int32_t i = __builtin_ctz(lanes);
        const qn_ray ray = {{from.x[i], from.y[i], from.z[i]}, {way->x[i], way->y[i], way->z[i]}};
        if (qn_ray_cells_where(ray, end[i] - gone[i], site->grid, stops_light, site->blocks,
                               NULL)) {
            hit |= 1U << i;
        }
    }
    return wi_from_bits(hit);
}

/* How far rays go along an axis before they are in the first or the last of `size` cells. */
WIDE_INLINE wfloat distance_to_rim(const stride *s, int32_t size) {
    return (wf_select(s->step > 0, wf((float)size - 2), wf(1)) + s->to_wall) * s->pace;
}

/* Those of the `lanes` whose ray meets no block within `end`. */
static wint find_open(const points *at, const wvec3 *way, wfloat end, wint lanes) {
    const qn_occluders *near = &at->site->occluders;
    const qn_cell size = qn_region_size(near->region);
    stride x = start_stride(at->place.x, at->cell.x, way->x);
    stride y = start_stride(at->place.y, at->cell.y, way->y);
    stride z = start_stride(at->place.z, at->cell.z, way->z);
    const wfloat rim = wf_min(wf_min(distance_to_rim(&x, size.x), distance_to_rim(&y, size.y)),
                              distance_to_rim(&z, size.z));
    const wfloat last = wf_min(rim, end);
    for (wint going = lanes; wi_any(going);) {
        lanes &= (occluders_from(near, (wcell){x.cell, y.cell, z.cell}) & 1) - 1;
        const wfloat level = wf_min(x.next, y.next);
        const wint along_z = z.next < level;
        const wint along_y = ~along_z & (y.next < x.next);
        going &= wf_min(level, z.next) < last;
        advance(&x, going & ~(along_y | along_z));
        advance(&y, going & along_y);
        advance(&z, going & along_z);
        going &= lanes;
    }
    const uint32_t far = wi_bits(lanes & (rim < end));
    return far ? lanes & ~follow_afar(at, way, rim + 1e-3F, end, far) : lanes;
}

/* ---- Lights ---- */

WIDE_INLINE wfloat where_open(const points *at, wfloat share, wvec3 way, wfloat distance) {
    const wint lit = at->is_sound & (share > 0);
    return wi_any(lit) ? (wfloat)((wint)share & find_open(at, &way, distance, lit)) : wf(0);
}

/* The share of a light that arrives from the point `source`, of which an area light has several.
 * Each is taken as a small disc, whose form factor stays below 1 however near it is. */
static wfloat share_from(const points *at, const qn_bake_light *light, qn_vec3 source) {
    const qn_vec3 first = qn_cell_corner(at->site->occluders.region.min);
    const wvec3 offset = wv_sub(wv(qn_v3_sub(source, first)), at->place);
    const wfloat squared = wv_length_squared(offset);
    wfloat share = falloff(squared, 1 / (light->range * light->range));
    if (!wi_any((share > 0) & (wv_dot(offset, at->normal) > 0))) {
        return wf(0);
    }
    const wfloat distance = wf_sqrt(squared);
    const wvec3 way = wv_scale(offset, 1 / distance);
    const wfloat from_axis = -wv_dot(way, wv(light->direction));
    share *= lambert(wv_dot(way, at->normal));
    if (light->is_area) {
        float area = qn_v3_length(qn_v3_cross(light->right, light->up)) / (AREA_STEPS * AREA_STEPS);
        share *= positive(from_axis) * area / (QN_PI * squared + area);
    } else {
        share *= cone(from_axis, light->cone_scale, light->cone_offset);
    }
    /* Stopping short lets a light lie on a wall. */
    return where_open(at, share, way, distance - 2 * QN_BAKE_LIFT);
}

static wfloat share_of(const points *at, const qn_bake_light *light) {
    if (light->is_sun) {
        const wvec3 way = wv(qn_v3_scale(light->direction, -1));
        return where_open(at, lambert(wv_dot(way, at->normal)), way, wf(INFINITY));
    }
    if (!light->is_area) {
        return share_from(at, light, light->position);
    }
    wfloat share = {0};
    for (int32_t row = 0; row < AREA_STEPS; row++) {
        qn_vec3 middle = qn_v3_add(light->position,
                                   qn_v3_scale(light->up, ((float)row + 0.5F) / AREA_STEPS - 0.5F));
        for (int32_t column = 0; column < AREA_STEPS; column++) {
            qn_vec3 aside = qn_v3_scale(light->right, ((float)column + 0.5F) / AREA_STEPS - 0.5F);
            share += share_from(at, light, qn_v3_add(middle, aside));
        }
    }
    return wf_min(share, wf(1));
}

/* ---- Occlusion ---- */

/* From a point to the cells that lie a number of steps along one axis from its own. */
typedef struct {
    wfloat gap;     /* Squared, to their nearest wall. */
    wfloat forward; /* To their centres, times the normal. */
    int32_t side;   /* 0 for steps that go back, else 1. */
} offset;

WIDE_INLINE offset offset_to(int32_t steps, wfloat place, wint cell, wfloat normal) {
    const wfloat low = wf_from_int(cell + steps) - place;
    const wfloat gap = steps < 0 ? low + 1 : steps > 0 ? low : wf(0);
    return (offset){gap * gap, (low + 0.5F) * normal, steps >= 0};
}

WIDE_INLINE void keep_nearer(wfloat *nearest, wint lanes, wfloat squared) {
    *nearest = wf_select(lanes & (squared < *nearest), squared, *nearest);
}

/* Keeps, for each side, the squared distance to the nearest block in front of the surface. */
WIDE_INLINE void note_row(wfloat nearest[QN_SIDE_COUNT], const points *at, wint blocks,
                          int32_t steps, offset y, offset z) {
#pragma GCC unroll 3
    for (int32_t dx = -steps; dx <= steps; dx++, blocks >>= 1) {
        const offset x = offset_to(dx, at->place.x, at->cell.x, at->normal.x);
        const wint counts = -(blocks & 1) & (x.forward + y.forward + z.forward > 0);
        const wfloat squared = x.gap + y.gap + z.gap;
        const wint along_z = z.gap > wf_max(x.gap, y.gap);
        const wint along_y = ~along_z & (y.gap > x.gap);
        keep_nearer(&nearest[QN_SIDE_WEST + x.side], counts & ~(along_y | along_z), squared);
        keep_nearer(&nearest[QN_SIDE_SOUTH + y.side], counts & along_y, squared);
        keep_nearer(&nearest[QN_SIDE_BOTTOM + z.side], counts & along_z, squared);
    }
}

/* A wall in each direction hides some of the sky, more the nearer it is, and two that meet at the
 * point give 1. Measuring to the blocks, instead of casting rays, leaves no noise. */
WIDE_INLINE wfloat occlusion_within(const points *at, float reach, int32_t steps) {
    const wfloat far = wf(reach * reach);
    const wfloat most_forward = wf_abs(at->normal.x) * ((float)steps + 0.5F);
    wfloat nearest[QN_SIDE_COUNT] = {far, far, far, far, far, far};
    bool is_near_any = false;
    for (int32_t dz = -steps; dz <= steps; dz++) {
        const offset z = offset_to(dz, at->place.z, at->cell.z, at->normal.z);
#pragma GCC unroll 3
        for (int32_t dy = -steps; dy <= steps; dy++) {
            const offset y = offset_to(dy, at->place.y, at->cell.y, at->normal.y);
            const wint may_count = (y.gap + z.gap < far * (FELT_REACH * FELT_REACH)) &
                                   (y.forward + z.forward + most_forward > 0);
            if (!wi_any(may_count)) {
                continue;
            }
            const wcell first = {at->cell.x - steps, at->cell.y + dy, at->cell.z + dz};
            const wint blocks = occluders_from(&at->site->occluders, first) & may_count;
            if (wi_any((blocks & ((2 << 2 * steps) - 1)) != 0)) {
                note_row(nearest, at, blocks, steps, y, z);
                is_near_any = true;
            }
        }
    }
    wfloat open = wf(1);
    for (int32_t side = 0; side < QN_SIDE_COUNT && is_near_any; side++) {
        const wfloat closeness = 1 - wf_sqrt(nearest[side]) * (1 / reach);
        open *= 1 - BLOCK_SHARE * closeness * closeness;
    }
    return wf_min((1 - open) * (1 / (1 - (1 - BLOCK_SHARE) * (1 - BLOCK_SHARE))), wf(1));
}

/* The usual reach gets loops of its own. */
static wfloat occlusion_at(const points *at, float reach) {
    return reach <= 1 ? occlusion_within(at, reach, 1)
                      : occlusion_within(at, reach, (int32_t)ceilf(reach));
}

/* ---- Points ---- */

/* Holds places far enough inside `size` cells that all that they feel lies there too. */
WIDE_INLINE wfloat held_within(wfloat place, int32_t size, int32_t margin, wint *is_sound) {
    const wfloat held = wf_clamp(place, (float)margin, (float)(size - margin) - 0.005F);
    *is_sound &= wf_abs(place) < 4 * QN_MAX_SIDE;
    return held;
}

WIDE_INLINE points load_points(const qn_bake_site *site, int32_t first) {
    const qn_bake_points *block = &site->points.items[first / QN_WIDE_MAX_LANES];
    const int32_t lane = first % QN_WIDE_MAX_LANES;
    const wvec3 given = {wf_load(block->place[0] + lane), wf_load(block->place[1] + lane),
                         wf_load(block->place[2] + lane)};
    points at;
    at.site = site;
    at.normal = (wvec3){wf_load(block->normal[0] + lane), wf_load(block->normal[1] + lane),
                        wf_load(block->normal[2] + lane)};
    at.is_sound = wi_lanes() < site->point_count - first;
    const qn_region region = site->occluders.region;
    const qn_cell size = qn_region_size(region);
    const int32_t margin = qn_baker_margin(site->baker);
    const wvec3 place =
        wv_add_scaled(wv_sub(given, wv(qn_cell_corner(region.min))), at.normal, wf(QN_BAKE_LIFT));
    at.place.x = held_within(place.x, size.x, margin, &at.is_sound);
    at.place.y = held_within(place.y, size.y, margin, &at.is_sound);
    at.place.z = held_within(place.z, size.z, margin, &at.is_sound);
    at.cell = (wcell){wf_truncate(at.place.x), wf_truncate(at.place.y), wf_truncate(at.place.z)};
    return at;
}

void WIDE_NAME(qn_bake_sample)(const qn_bake_site *site, int32_t first, int32_t end) {
    const qn_baker *baker = site->baker;
    for (; first < end; first += WIDE_LANES) {
        const points at = load_points(site, first);
        wvec3 light = {wf(0.5F), wf(0.5F), wf(0.5F)}; /* So that truncating rounds. */
        for (int32_t i = 0; i < site->nearby.count; i++) {
            const qn_bake_light *source = &site->nearby.items[i];
            light = wv_add_scaled(light, wv(source->color), FULL_LIGHT * share_of(&at, source));
        }
        const wfloat occlusion = baker->occlusion > 0
                                     ? baker->occlusion * occlusion_at(&at, baker->occlusion_reach)
                                     : wf(0);
        /* Red comes first in a qn_color, where blue does in a pixel. */
        const wint colors = wi_pack_pixels(
            wf_truncate(wf_min(light.z, wf(255))), wf_truncate(wf_min(light.y, wf(255))),
            wf_truncate(wf_min(light.x, wf(255))), wf_truncate(255 * occlusion + 0.5F));
        wi_store(site->samples.items + first, colors & at.is_sound);
    }
}
