/* Sweep and prune, in bands. The boxes are dealt into bands across one axis, and each band, which
 * fits the processor's cache, is sorted along another, so that a box is compared only with the few
 * that begin before it ends. There is a sweep for each tag, and a band has a lane for each role, so
 * a crowd that senses none of its own members costs no more than its size. */
#include "world/overlaps.h"

#include <quoin/jobs.h>
#include <quoin/maths.h>

#include <float.h>
#include <string.h>

enum {
    AXES = 3,
    FEW_SENSING = 16, /* So many are quicker compared with every box. */
    BOXES_PER_BAND = 64,
    FETCHED_AHEAD = 4,
    BOXES_PER_SHARE = 4096, /* Fewer are not worth a thread. */
    MEASURED_IN_FULL = 256,
    SAMPLING = 16,
    UNSORTED_BITS = 8, /* Of a float, which saves a pass. A sweep looks as much further. */
};
/* A box's role in the sweep for one tag is one or both of these. */
enum { SENSING = 1, TAGGED = 2, ROLES = 3 };

static const float BAND_WIDTH = 8;  /* In boxes of the mean size. */
static const float FARTHEST = 1e6F; /* Keeps sums and the numbers of bands in range. */
static const float LEAST_MEAN = 0.01F;

typedef struct {
    qn_overlaps *all;
    int32_t room; /* For more pairs. Negative once one has been left out. */
    int32_t axes[AXES];
    float bands_per_cell;
    int32_t band_count; /* A power of two. Bands beyond the last wrap round. */
    uint32_t tags;      /* Those of this sweep. */
    uint32_t swept;     /* Those of earlier sweeps. */
    int32_t share_count;
    qn_band_share *share; /* That of this thread. */
} sweep;

static inline bool meet(const float *low, const float *high, const float *other_low,
                        const float *other_high) {
    int32_t axes = 0;
#pragma GCC unroll 3
    for (int32_t axis = 0; axis < AXES; axis++) {
        axes += qn_maxf(low[axis], other_low[axis]) <= qn_minf(high[axis], other_high[axis]);
    }
    return axes == AXES;
}

/* Lists the pair, unless an earlier sweep has. */
static void add_pair(sweep *s, int32_t sensing, int32_t sensed) {
    const qn_overlap_box *boxes = s->all->boxes.items;
    bool is_listed = s->swept && (boxes[sensing].senses & boxes[sensed].tags & s->swept);
    if (is_listed) {
        return;
    }
    if (s->share->pairs.count >= s->room) {
        s->share->is_full = true;
    } else {
        *QN_PUSH(s->share->pairs) =
            (qn_sort_entry){.key = (uint64_t)sensing << QN_PAIR_BITS | (uint64_t)sensed};
    }
}

/* Moves a share's pairs to the list of them all, as far as there is room. */
static void collect(sweep *s, qn_band_share *share) {
    qn_sorter *all = &s->all->pairs;
    const int32_t count = qn_min(share->pairs.count, s->room);
    if (count > 0) {
        QN_RESERVE(all->entries, all->entries.count + count);
        memcpy(all->entries.items + all->entries.count, share->pairs.items,
               (size_t)count * sizeof(qn_sort_entry));
        all->entries.count += count;
    }
    s->room = share->is_full ? -1 : s->room - share->pairs.count;
    share->pairs.count = 0;
    share->is_full = false;
}

static void compare_with_all(sweep *s, int32_t sensing) {
    const qn_overlap_box *boxes = s->all->boxes.items;
    const qn_overlap_box *self = &boxes[sensing];
    for (int32_t i = 0; i < s->all->boxes.count; i++) {
        if ((self->senses & boxes[i].tags) && i != sensing &&
            meet(self->low, self->high, boxes[i].low, boxes[i].high)) {
            add_pair(s, sensing, i);
        }
    }
}

/* ---- Laying out the bands ---- */

static inline int32_t role_of(const sweep *s, const qn_overlap_box *box) {
    return (box->senses & s->tags ? SENSING : 0) | (box->tags & s->tags ? TAGGED : 0);
}

/* Sweeps along the axis in which the most boxes fit end to end, and bands across the next. */
static void choose_bands(sweep *s) {
    float low[AXES] = {FARTHEST, FARTHEST, FARTHEST};
    float high[AXES] = {-FARTHEST, -FARTHEST, -FARTHEST};
    float lengths[AXES] = {0};
    int32_t measured = 0;
    int32_t count = 0;
    for (int32_t i = 0; i < s->all->boxes.count; i++) {
        const qn_overlap_box *box = &s->all->boxes.items[i];
        /* Of many boxes, a sample will do. */
        if (role_of(s, box) == 0 || (count++ >= MEASURED_IN_FULL && count % SAMPLING != 0)) {
            continue;
        }
        measured++;
#pragma GCC unroll 3
        for (int32_t axis = 0; axis < AXES; axis++) {
            low[axis] = qn_minf(low[axis], box->low[axis]);
            high[axis] = qn_maxf(high[axis], box->high[axis]);
            lengths[axis] += qn_minf(box->high[axis] - box->low[axis], FARTHEST);
        }
    }
    float mean[AXES];
    float fit[AXES];
    for (int32_t axis = 0; axis < AXES; axis++) {
        mean[axis] = qn_maxf(lengths[axis] / (float)measured, LEAST_MEAN);
        fit[axis] = (high[axis] - low[axis]) / mean[axis];
        int32_t place = axis;
        for (; place > 0 && fit[axis] > fit[s->axes[place - 1]]; place--) {
            s->axes[place] = s->axes[place - 1];
        }
        s->axes[place] = axis;
    }
    s->bands_per_cell = 1 / (BAND_WIDTH * mean[s->axes[1]]);
    s->band_count = 1;
    while ((float)s->band_count * BAND_WIDTH < fit[s->axes[1]] &&
           s->band_count * BOXES_PER_BAND < count) {
        s->band_count *= 2;
    }
}

static inline int32_t band_of(const sweep *s, float across) {
    return (int32_t)(qn_clampf(across, -FARTHEST, FARTHEST) * s->bands_per_cell);
}

/* The bands that a box lies in: `count` from `first` on. */
typedef struct {
    int32_t first, count;
} band_span;

static inline band_span bands_of(const sweep *s, const qn_overlap_box *box) {
    int32_t first = band_of(s, box->low[s->axes[1]]);
    int32_t count = band_of(s, box->high[s->axes[1]]) - first + 1;
    return (band_span){first, qn_min(count, s->band_count)};
}

/* Leaves in `band_ends` where each band begins, for fill_bands to move on. */
static void measure_bands(const sweep s) {
    qn_overlaps *all = s.all;
    QN_RESERVE(all->band_ends, s.band_count + 1);
    int32_t *starts = memset(all->band_ends.items, 0, (size_t)(s.band_count + 1) * sizeof *starts);
    const qn_overlap_box *end = all->boxes.items + all->boxes.count;
    for (const qn_overlap_box *box = all->boxes.items; box < end; box++) {
        const band_span span = role_of(&s, box) ? bands_of(&s, box) : (band_span){0};
        for (int32_t band = span.first; band < span.first + span.count; band++) {
            starts[(band & (s.band_count - 1)) + 1]++;
        }
    }
    for (int32_t band = 0; band < s.band_count; band++) {
        starts[band + 1] += starts[band];
    }
    QN_RESERVE(all->entries, starts[s.band_count] + FETCHED_AHEAD);
}

static void fill_bands(const sweep s) {
    const qn_overlap_box *boxes = s.all->boxes.items;
    qn_band_entry *entries = s.all->entries.items;
    int32_t *ends = s.all->band_ends.items;
    for (int32_t i = 0, count = s.all->boxes.count; i < count; i++) {
        const qn_overlap_box *box = &boxes[i];
        const int32_t role = role_of(&s, box);
        const band_span span = role ? bands_of(&s, box) : (band_span){0};
        for (int32_t band = span.first; band < span.first + span.count; band++) {
            qn_band_entry *entry = &entries[ends[band & (s.band_count - 1)]++];
            __builtin_prefetch(entry + FETCHED_AHEAD, 1);
            *entry =
                (qn_band_entry){{box->low[s.axes[0]], box->low[s.axes[1]], box->low[s.axes[2]]},
                                {box->high[s.axes[0]], box->high[s.axes[1]], box->high[s.axes[2]]},
                                .role = role,
                                .box = i};
        }
    }
}

/* ---- Sweeping ---- */

typedef struct {
    qn_band_entry *first, *end;
    int32_t role;
} lane;

/* Sorts a band into the lane of each role, from 1 on. */
static void fill_lanes(const qn_overlaps *all, int32_t band, qn_band_share *share, lane *lanes) {
    const int32_t first = band > 0 ? all->band_ends.items[band - 1] : 0;
    const int32_t count = all->band_ends.items[band] - first;
    const qn_band_entry *entries = all->entries.items + first;
    QN_RESERVE(share->order.entries, count);
    QN_RESERVE(share->lanes, ROLES * count + 1);
    share->order.entries.count = count;
    qn_sort_entry *order = share->order.entries.items;
    for (int32_t i = 0; i < count; i++) {
        order[i] = (qn_sort_entry){qn_sort_key(entries[i].low[0]) >> UNSORTED_BITS, i};
    }
    qn_sorter_sort(&share->order);
    for (int32_t role = 1; role <= ROLES; role++) {
        qn_band_entry *start = share->lanes.items + (role - 1) * count;
        lanes[role] = (lane){start, start, role};
    }
    for (int32_t rank = 0; rank < count; rank++) {
        const qn_band_entry *entry = &entries[order[rank].index];
        qn_band_entry *copy = lanes[entry->role].end++;
        *copy = *entry;
        copy->rank = rank;
    }
}

static bool senses(lane one, lane other) {
    return (one.role & SENSING) && (other.role & TAGGED);
}

/* Two boxes may share several bands. They count in the one where their overlap begins. */
static bool meet_in_band(const sweep *s, int32_t band, const qn_band_entry *a,
                         const qn_band_entry *b) {
    return meet(a->low, a->high, b->low, b->high) &&
           (band_of(s, qn_maxf(a->low[1], b->low[1])) & (s->band_count - 1)) == band;
}

/* Compares each of `leaders` with those of `others` that begin within its length. */
static void sweep_lanes(sweep *s, int32_t band, lane leaders, lane others) {
    for (const qn_band_entry *a = leaders.first; a < leaders.end && !s->share->is_full; a++) {
        while (others.first < others.end && others.first->rank <= a->rank) {
            others.first++;
        }
        float reach = a->high[0] + fabsf(a->high[0]) * (FLT_EPSILON * (2 << UNSORTED_BITS));
        for (const qn_band_entry *b = others.first; b < others.end && b->low[0] <= reach; b++) {
            if (!meet_in_band(s, band, a, b)) {
                continue;
            }
            if (senses(leaders, others)) {
                add_pair(s, a->box, b->box);
            }
            if (senses(others, leaders)) {
                add_pair(s, b->box, a->box);
            }
        }
    }
}

static void sweep_band(sweep *s, int32_t band) {
    lane lanes[ROLES + 1];
    fill_lanes(s->all, band, s->share, lanes);
    for (int32_t role = 1; role <= ROLES; role++) {
        for (int32_t other = 1; other <= ROLES; other++) {
            lane leaders = lanes[role];
            lane others = lanes[other];
            if (others.first < others.end && (senses(leaders, others) || senses(others, leaders))) {
                sweep_lanes(s, band, leaders, others);
            }
        }
    }
}

static void sweep_share(void *context, int32_t index, int32_t worker) {
    (void)worker;
    sweep own = *(const sweep *)context;
    qn_band_share share = own.all->shares[index]; /* A copy, away from those of other threads. */
    own.share = &share;
    for (int32_t band = index; band < own.band_count; band += own.share_count) {
        sweep_band(&own, band);
    }
    own.all->shares[index] = share;
}

/* The lowest of `tags`, and any others of them that every box treats as it treats that one. */
static uint32_t first_alike(const qn_overlaps *all, uint32_t tags) {
    uint32_t lowest = tags & (~tags + 1);
    for (int32_t i = 0; i < all->boxes.count && tags != lowest; i++) {
        const qn_overlap_box *box = &all->boxes.items[i];
        tags &= box->tags & lowest ? box->tags : ~box->tags;
        tags &= box->senses & lowest ? box->senses : ~box->senses;
    }
    return tags;
}

static void sweep_tags(sweep *s, uint32_t tags) {
    for (; s->swept != tags && s->room >= 0; s->swept |= s->tags) {
        s->tags = first_alike(s->all, tags & ~s->swept);
        choose_bands(s);
        measure_bands(*s);
        fill_bands(*s);
        /* It follows from the boxes and not the machine, since it decides what is left out. */
        const int32_t entries = s->all->band_ends.items[s->band_count - 1];
        s->share_count = qn_clamp(entries / BOXES_PER_SHARE, 1, QN_BAND_SHARES);
        qn_jobs_run(sweep_share, s, s->share_count);
        for (int32_t i = 0; i < s->share_count; i++) {
            collect(s, &s->all->shares[i]);
        }
    }
}

bool qn_overlaps_find(qn_overlaps *self, int32_t most) {
    const qn_overlap_box *boxes = self->boxes.items;
    uint32_t tags = 0;
    uint32_t sensed = 0;
    int32_t sensing = 0;
    for (int32_t i = 0; i < self->boxes.count; i++) {
        tags |= boxes[i].tags;
        sensed |= boxes[i].senses;
        sensing += boxes[i].senses != 0;
    }
    self->pairs.entries.count = 0;
    sweep s = {.all = self, .room = most, .tags = tags & sensed, .share = self->shares};
    if (sensing > FEW_SENSING && s.tags != 0) {
        sweep_tags(&s, s.tags);
        qn_sorter_sort(&self->pairs);
    } else {
        for (int32_t i = 0; i < self->boxes.count; i++) {
            if (boxes[i].senses & s.tags) {
                compare_with_all(&s, i);
            }
        }
        collect(&s, s.share);
    }
    return s.room >= 0;
}

void qn_overlaps_free(qn_overlaps *self) {
    qn_free(self->boxes.items);
    qn_sorter_free(&self->pairs);
    qn_free(self->band_ends.items);
    qn_free(self->entries.items);
    for (qn_band_share *share = self->shares; share < self->shares + QN_BAND_SHARES; share++) {
        qn_sorter_free(&share->order);
        qn_free(share->lanes.items);
        qn_free(share->pairs.items);
    }
}
