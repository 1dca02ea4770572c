/* Looks up maps, each pixel in the mipmap level that suits it. Addresses are worked out for a
 * whole batch before any texel is fetched, so that the fetches overlap. */
#include "render/cpu/kernels/shading.h"
#include "render/cpu/texel_table.h"

enum { FRACTION_BITS = 8, FRACTION_ONE = 1 << FRACTION_BITS };

/* Where each pixel's texels are, and how far it lies from the first toward the others. */
typedef struct {
    uint32_t offsets[MAX_PACKETS][WIDE_LANES]; /* In bytes. */
    wshort across[MAX_PACKETS], down[MAX_PACKETS];
} texel_places;

/* The low byte of each lane as a fraction of 32768, in both its halves. */
WIDE_INLINE wshort fraction_of(wint fixed) {
    wint fraction = fixed & (FRACTION_ONE - 1);
    return (wshort)(fraction << 7 | fraction << 23);
}

/* Twice the level of detail, in fixed point. A float's bits are nearly its logarithm. */
WIDE_INLINE wint doubled_detail(wfloat texels_squared) {
    const int32_t one = 127 << FRACTION_BITS;
    const int32_t last = 2 * (QN_TABLE_LEVELS - 2) * FRACTION_ONE;
    return wi_clamp(((wint)texels_squared >> (23 - FRACTION_BITS)) - one, 0, last);
}

/* A coordinate in fixed point, counted from the table's border. */
WIDE_INLINE wint texel_coordinate(wfloat coordinate, wint size, bool clamps, bool nearest) {
    wfloat extent = wf_from_int(size << FRACTION_BITS);
    wfloat along = (clamps ? coordinate : wf_fraction(coordinate)) * extent;
    if (nearest) {
        return wf_truncate(wf_min(wf_max(along, wf(0)), extent - 1)) + FRACTION_ONE;
    }
    const float half = FRACTION_ONE / 2.0F;
    along = clamps ? wf_min(wf_max(along, wf(half)), extent - half) : wf_max(along, wf(0));
    return wf_round(along + half);
}

/* Which level to take: this is added to the doubled level of detail before rounding down. */
typedef enum {
    FINER_LEVEL = 0,
    NEAREST_LEVEL = FRACTION_ONE,
    COARSER_LEVEL = 2 * FRACTION_ONE,
} level_choice;

WIDE_INLINE void find_places(const qn_texel_table *table, const map_lookup *lookup,
                             level_choice choice, texel_places *places, bool nearest) {
    const map_lookup at = *lookup;
    const float width_squared = (float)table->width[0] * (float)table->width[0];
    for (int32_t i = 0; i < at.count; i++) {
        wint level = wi(0);
        if (at.footprint) {
            level = (doubled_detail(at.footprint[i] * width_squared) + (int32_t)choice) >>
                    (FRACTION_BITS + 1);
        }
        wint width = wi_look_up_16(table->width, level);
        wint x = texel_coordinate(at.u[i], width, at.clamp, nearest);
        wint y = texel_coordinate(at.v[i], wi_look_up_16(table->height, level), at.clamp, nearest);
        wint pair = wi_look_up_16(table->first_pair, level) + (x >> FRACTION_BITS) +
                    (y >> FRACTION_BITS) * (width + 2);
        wi_store(places->offsets[i], (wint)((wuint)pair * (uint32_t)sizeof(qn_texel_pair)));
        if (!nearest) {
            places->across[i] = fraction_of(x);
            places->down[i] = fraction_of(y);
        }
    }
}

/* Texels are mixed two channels at a time: blue with red, then green with alpha. */
WIDE_INLINE wshort even_channels(wint texels) {
    return (wshort)texels & 255;
}

WIDE_INLINE wshort odd_channels(wint texels) {
    return (wshort)((wushort)texels >> 8);
}

WIDE_INLINE wint join_channels(wshort even, wshort odd) {
    return (wint)((wushort)even | (wushort)odd << 8);
}

WIDE_INLINE wshort mix_channels(wshort from, wshort to, wshort fraction) {
    return from + ws_mulhrs(to - from, fraction);
}

static void fetch_bilinear(const qn_texel_table *table, const texel_places *places, int32_t count,
                           wint *texels) {
    const qn_texel_pair *pairs = table->pairs.items;
    for (int32_t i = 0; i < count; i++) {
        wide_quad quad = wide_load_quads(pairs, places->offsets[i], sizeof *pairs);
        const wint *texel = quad.word;
        wshort down = places->down[i];
        wshort even_left = mix_channels(even_channels(texel[0]), even_channels(texel[1]), down);
        wshort even_right = mix_channels(even_channels(texel[2]), even_channels(texel[3]), down);
        wshort odd_left = mix_channels(odd_channels(texel[0]), odd_channels(texel[1]), down);
        wshort odd_right = mix_channels(odd_channels(texel[2]), odd_channels(texel[3]), down);
        texels[i] = join_channels(mix_channels(even_left, even_right, places->across[i]),
                                  mix_channels(odd_left, odd_right, places->across[i]));
    }
}

static void fetch_nearest(const qn_texel_table *table, const texel_places *places, int32_t count,
                          wint *texels) {
    const qn_texel_pair *pairs = table->pairs.items;
    for (int32_t i = 0; i < count; i++) {
        texels[i] = wide_load_quads(pairs, places->offsets[i], sizeof *pairs).word[0];
    }
}

/* Everything about a lookup that maps of one size share. */
typedef struct {
    texel_places fine, coarse;
    wshort coarse_share[MAX_PACKETS];
    bool blends_levels;
} lookup_plan;

/* Returns false if the whole batch is magnified, so that one level is enough. */
static bool find_coarse_shares(const qn_texel_table *table, const map_lookup *lookup,
                               wshort *shares) {
    wint any_detail = wi(0);
    const float width_squared = (float)table->width[0] * (float)table->width[0];
    for (int32_t i = 0; i < lookup->count; i++) {
        wint detail = doubled_detail(lookup->footprint[i] * width_squared) >> 1;
        shares[i] = fraction_of(detail);
        any_detail |= detail;
    }
    return wi_any(any_detail != 0);
}

static void plan_lookup(const qn_texel_table *table, const map_lookup *lookup, lookup_plan *plan) {
    const bool trilinear = lookup->sampling == QN_SAMPLE_TRILINEAR;
    if (lookup->sampling == QN_SAMPLE_NEAREST) {
        find_places(table, lookup, NEAREST_LEVEL, &plan->fine, true);
    } else {
        find_places(table, lookup, trilinear ? FINER_LEVEL : NEAREST_LEVEL, &plan->fine, false);
    }
    plan->blends_levels = trilinear && find_coarse_shares(table, lookup, plan->coarse_share);
    if (plan->blends_levels) {
        find_places(table, lookup, COARSER_LEVEL, &plan->coarse, false);
    }
}

static void blend_in_coarse(const qn_texel_table *table, const lookup_plan *plan, int32_t count,
                            wint *texels) {
    wint coarse[MAX_PACKETS];
    fetch_bilinear(table, &plan->coarse, count, coarse);
    for (int32_t i = 0; i < count; i++) {
        wshort share = plan->coarse_share[i];
        texels[i] =
            join_channels(mix_channels(even_channels(texels[i]), even_channels(coarse[i]), share),
                          mix_channels(odd_channels(texels[i]), odd_channels(coarse[i]), share));
    }
}

void qn_sample_maps(const map_lookup *lookup, const map_read *reads, int32_t read_count) {
    lookup_plan plan;
    const qn_texel_table *planned = NULL;
    for (int32_t i = 0; i < read_count; i++) {
        if (!reads[i].map) {
            continue;
        }
        const qn_texel_table *table = reads[i].map->cpu.data;
        if (!planned || planned->width[0] != table->width[0] ||
            planned->height[0] != table->height[0]) {
            plan_lookup(table, lookup, &plan);
            planned = table;
        }
        if (lookup->sampling == QN_SAMPLE_NEAREST) {
            fetch_nearest(table, &plan.fine, lookup->count, reads[i].texels);
        } else {
            fetch_bilinear(table, &plan.fine, lookup->count, reads[i].texels);
        }
        if (plan.blends_levels) {
            blend_in_coarse(table, &plan, lookup->count, reads[i].texels);
        }
    }
}
