/* Finds where on the screen each patch of a draw can be, a patch to a lane. */
#include "render/cpu/sweep.h"
#include "render/cpu/wide_vector.h"

typedef struct {
    wfloat low, high;
} interval;

/* One screen coordinate of a box: at its centre, and from there to a face along each axis. */
typedef struct {
    wfloat centre;
    wvec3 half;
} box_row;

typedef struct {
    interval x, y, depth;
} screen_box;

WIDE_INLINE box_row transform_row(const float row[4], wvec3 centre, wvec3 half) {
    return (box_row){wv_plane(centre, row[0], row[1], row[2], row[3]),
                     wv_multiply(half, wv(qn_v3(row[0], row[1], row[2])))};
}

WIDE_INLINE wfloat at_corner(const box_row *row, int32_t corner) {
    return row->centre + (corner & 1 ? row->half.x : -row->half.x) +
           (corner & 2 ? row->half.y : -row->half.y) + (corner & 4 ? row->half.z : -row->half.z);
}

WIDE_INLINE void widen(interval *range, wfloat value) {
    range->low = wf_min(value, range->low);
    range->high = wf_max(value, range->high);
}

WIDE_INLINE void include_point(screen_box *box, const wfloat at[4], wint counts) {
    /* `widen` passes over NaN. */
    wfloat inverse_w = wf_select(counts, 1.0F / at[QN_W], wf(NAN));
    widen(&box->x, at[QN_X] * inverse_w);
    widen(&box->y, at[QN_Y] * inverse_w);
    widen(&box->depth, at[QN_DEPTH] * inverse_w);
}

/* Includes the points where the box's twelve edges pass through the near plane. */
static void include_crossings(screen_box *box, wfloat corners[8][4]) {
    for (int32_t edge = 0; edge < 8 * 3; edge++) {
        int32_t from = edge / 3;
        int32_t to = from | 1 << edge % 3;
        if (from == to) {
            continue;
        }
        wfloat start = corners[from][QN_W] - corners[from][QN_DEPTH];
        wfloat end = corners[to][QN_W] - corners[to][QN_DEPTH];
        wfloat along = start / (start - end);
        wfloat at[4];
        for (int32_t row = 0; row < 4; row++) {
            at[row] = corners[from][row] + (corners[to][row] - corners[from][row]) * along;
        }
        /* A long edge loses digits on its way to the plane. Then any pixel may be touched. */
        wint crosses = (start >= 0) ^ (end >= 0);
        wint doubtful = crosses & ~(wf_abs(start - end) < at[QN_W] * 1000.0F);
        include_point(box, at, crosses);
        interval *sides[] = {&box->x, &box->y, &box->depth};
        for (int32_t i = 0; i < QN_COUNT(sides); i++) {
            widen(sides[i], wf_select(doubtful, wf(-INFINITY), wf(NAN)));
            widen(sides[i], wf_select(doubtful, wf(INFINITY), wf(NAN)));
        }
    }
}

static screen_box project_boxes(const qn_sweep_draw *draw, int32_t first) {
    const qn_patch_boxes *boxes = &draw->clusters->boxes.items[first / QN_WIDE_MAX_LANES];
    int32_t place = first % QN_WIDE_MAX_LANES;
    wvec3 centre = {wf_load(boxes->centre[0] + place), wf_load(boxes->centre[1] + place),
                    wf_load(boxes->centre[2] + place)};
    wvec3 half = {wf_load(boxes->half_size[0] + place), wf_load(boxes->half_size[1] + place),
                  wf_load(boxes->half_size[2] + place)};
    wfloat corners[8][4];
    for (int32_t i = 0; i < 4; i++) {
        box_row row = transform_row(draw->to_screen[i], centre, half);
#pragma GCC unroll 8
        for (int32_t corner = 0; corner < 8; corner++) {
            corners[corner][i] = at_corner(&row, corner);
        }
    }

    const interval empty = {wf(INFINITY), wf(-INFINITY)};
    screen_box box = {empty, empty, empty};
    wint all_beyond = wi(-1);
    for (int32_t corner = 0; corner < 8; corner++) {
        wint beyond_near = corners[corner][QN_W] >= corners[corner][QN_DEPTH];
        include_point(&box, corners[corner], beyond_near);
        all_beyond &= beyond_near;
    }
    if (!wi_all(all_beyond)) {
        include_crossings(&box, corners);
    }
    return box;
}

int32_t WIDE_NAME(qn_sight_patches)(const qn_pixel_sweep *sweep, int32_t draw,
                                    qn_sighting *sightings) {
    const qn_sweep_draw *subject = &sweep->draws[draw];
    int32_t first_triangle = subject->source->first_index / 3;
    int32_t last_triangle = first_triangle + subject->source->index_count / 3 - 1;
    int32_t first = qn_clusters_find_patch(subject->clusters, first_triangle);
    int32_t last = qn_clusters_find_patch(subject->clusters, last_triangle);

    int32_t count = 0;
    for (int32_t group = first - first % WIDE_LANES; group <= last; group += WIDE_LANES) {
        screen_box box = project_boxes(subject, group);
        /* Rounding outward leaves a pixel of slack for the error of the sums above. */
        wint left = wf_floor(wf_clamp(box.x.low, 0, (float)sweep->width));
        wint top = wf_floor(wf_clamp(box.y.low, 0, (float)sweep->height));
        wint right = wf_floor(wf_clamp(box.x.high + 1, -1, (float)sweep->width - 1));
        wint bottom = wf_floor(wf_clamp(box.y.high + 1, -1, (float)sweep->height - 1));
        wint number = group + wi_lanes();
        wint shows = (left <= right) & (top <= bottom) & (box.depth.high >= 0) & (number >= first) &
                     (number <= last);
        for (uint32_t lanes = wi_bits(shows); lanes; lanes &= lanes - 1) {
            int32_t lane = __builtin_ctz(lanes);
            const qn_patch *patch = &subject->clusters->patches.items[group + lane];
            /* A draw may take only part of its mesh, and so of a patch. */
            int32_t skipped = qn_max(first_triangle - patch->first_in_mesh, 0);
            int32_t taken = qn_min(last_triangle + 1 - patch->first_in_mesh, patch->count);
            sightings[count++] = (qn_sighting){
                .draw = draw,
                .cluster = patch->cluster,
                .first = (uint8_t)(patch->first + skipped),
                .end = (uint8_t)(patch->first + taken),
                .first_vertex = patch->first_vertex,
                .last_vertex = patch->last_vertex,
                .left = (int16_t)left[lane],
                .top = (int16_t)top[lane],
                .right = (int16_t)right[lane],
                .bottom = (int16_t)bottom[lane],
                .nearest = box.depth.high[lane] * 1.001F,
            };
        }
    }
    return count;
}
