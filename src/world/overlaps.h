/* Finds which of many boxes meet, in time that follows their number and that of the pairs. */
#ifndef QUOIN_WORLD_OVERLAPS_H
#define QUOIN_WORLD_OVERLAPS_H

#include "core/sort.h"

/* One with no tags and no senses takes no part. */
typedef struct {
    float low[3], high[3];
    uint32_t tags, senses;
} qn_overlap_box;

/* A box in one band of the sweep. Its axes are along the band, across it, and the third. */
typedef struct {
    float low[3], high[3];
    union {
        int32_t role; /* Until it is in the lane of that role. */
        int32_t rank; /* From then on: its place in the order of `low[0]`. */
    };
    int32_t box;
} qn_band_entry;

/* What one thread needs to sweep a share of the bands. */
typedef struct {
    qn_sorter order;
    QN_ARRAY(qn_band_entry) lanes;
    QN_ARRAY(qn_sort_entry) pairs;
    bool is_full; /* It left some out. */
} qn_band_share;

enum { QN_BAND_SHARES = 8 };

/* Zero is empty. It keeps its memory from one search to the next. */
typedef struct {
    QN_ARRAY(qn_overlap_box) boxes; /* The caller fills these. */
    qn_sorter pairs; /* An entry's key holds the sensing box, and below that the sensed one. */

    QN_ARRAY(int32_t) band_ends;
    QN_ARRAY(qn_band_entry) entries;
    qn_band_share shares[QN_BAND_SHARES];
} qn_overlaps;

enum { QN_PAIR_BITS = 20 };

/* Fills `pairs`, in order, with each box that senses a tag of another that it overlaps or touches.
 * Returns false if there are more than `most`, having listed that many. */
bool qn_overlaps_find(qn_overlaps *self, int32_t most);
void qn_overlaps_free(qn_overlaps *self);

static inline int32_t qn_pair_sensing(qn_sort_entry pair) {
    return (int32_t)(pair.key >> QN_PAIR_BITS);
}

static inline int32_t qn_pair_sensed(qn_sort_entry pair) {
    return (int32_t)(pair.key % (1U << QN_PAIR_BITS));
}

#endif
