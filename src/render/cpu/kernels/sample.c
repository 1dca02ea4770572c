/* Looks up maps, each pixel in the mipmap level that suits it. Addresses are worked out for a
 * whole batch before any texel is fetched, so that the fetches overlap. */
#include "render/cpu/kernels/bilinear.h"
#include "render/cpu/kernels/shading.h"
#include "render/cpu/kernels/texel_levels.h"

/* Where each pixel's texels are, and how far it lies from the first toward the others. */
typedef struct {
    uint32_t upper[MAX_PACKETS][WIDE_LANES], lower[MAX_PACKETS][WIDE_LANES]; /* In texels. */
    wshort across[MAX_PACKETS], down[MAX_PACKETS];
    int32_t stride; /* If all lie in one level: from `upper` to `lower`, which is not filled. */
} texel_places;

/* What becomes of a coordinate outside 0 to 1. */
typedef enum {
    EDGES_CLAMP,
    EDGES_REPEAT,
    EDGES_REPEAT_BY_MASK, /* Quicker, for a map whose sides are powers of two. */
} edge_rule;

static edge_rule edge_rule_of(const qn_texel_table *table, const map_lookup *lookup) {
    if (lookup->clamp) {
        return EDGES_CLAMP;
    }
    const int32_t lower_bits =
        (table->width & (table->width - 1)) | (table->height & (table->height - 1));
    return lower_bits ? EDGES_REPEAT : EDGES_REPEAT_BY_MASK;
}

/* A coordinate in fixed point, counted from the table's border. */
WIDE_INLINE wint texel_coordinate(wfloat coordinate, wint size, edge_rule edges, bool nearest) {
    const float half = FRACTION_ONE / 2.0F;
    const wfloat extent = wf_from_int(size << FRACTION_BITS);
    if (edges == EDGES_REPEAT_BY_MASK) {
        const wint mask = (size << FRACTION_BITS) - 1;
        return nearest ? (wf_floor(coordinate * extent) & mask) + FRACTION_ONE
                       : wf_round(coordinate * extent + half) & mask;
    }
    const bool clamps = edges == EDGES_CLAMP;
    wfloat along = (clamps ? coordinate : wf_fraction(coordinate)) * extent;
    if (nearest) {
        return wf_truncate(wf_min(wf_max(along, wf(0)), extent - 1)) + FRACTION_ONE;
    }
    along = wf_max(along + half, wf(clamps ? FRACTION_ONE : 0));
    return wf_round(clamps ? wf_min(along, extent) : along);
}

WIDE_INLINE void place_packet(texel_places *places, const map_lookup *at, int32_t i,
                              table_level level, edge_rule edges, bool nearest, bool one_level) {
    wint x = texel_coordinate(at->u[i], level.width, edges, nearest);
    wint y = texel_coordinate(at->v[i], level.height, edges, nearest);
    wint stride = level.width + 2;
    wuint first = (wuint)(level.first_texel + (x >> FRACTION_BITS) + (y >> FRACTION_BITS) * stride);
    wi_store(places->upper[i], (wint)first);
    if (!nearest && !one_level) {
        wi_store(places->lower[i], (wint)(first + (wuint)stride));
    }
    if (!nearest) {
        places->across[i] = share_of(x);
        places->down[i] = weights_of(y);
    }
}

/* The least and the greatest footprint of a batch. */
typedef struct {
    wfloat least, greatest;
} footprint_range;

static footprint_range range_of(const map_lookup *lookup) {
    if (!lookup->footprint) {
        return (footprint_range){wf(0), wf(0)};
    }
    wfloat least = wf(INFINITY);
    wfloat greatest = wf(0);
    for (int32_t i = 0; i < lookup->count; i++) {
        least = wf_min(lookup->footprint[i], least);
        greatest = wf_max(lookup->footprint[i], greatest);
    }
    return (footprint_range){-wf_greatest(-least), wf_greatest(greatest)};
}

WIDE_INLINE void place_packets(const qn_texel_table *given, const map_lookup *lookup,
                               footprint_range range, level_choice choice, texel_places *places,
                               edge_rule edges, bool nearest) {
    /* Copies, which the stores below cannot be thought to change. */
    const qn_texel_table table = *given;
    const map_lookup at = *lookup;
    const wint finest = level_for(&table, range.least, choice);
    /* Most batches lie within one level, which is then looked up once. */
    if (wi_all(finest == level_for(&table, range.greatest, choice))) {
        const table_level level = level_at(&table, finest);
        for (int32_t i = 0; i < at.count; i++) {
            place_packet(places, &at, i, level, edges, nearest, true);
        }
        places->stride = level.width[0] + 2;
        return;
    }
    places->stride = 0;
    for (int32_t i = 0; i < at.count; i++) {
        place_packet(places, &at, i, level_at(&table, level_for(&table, at.footprint[i], choice)),
                     edges, nearest, false);
    }
}

/* The commonest rule gets loops of its own. */
WIDE_INLINE void find_places(const qn_texel_table *table, const map_lookup *lookup,
                             footprint_range range, level_choice choice, texel_places *places,
                             bool nearest) {
    const edge_rule edges = edge_rule_of(table, lookup);
    if (edges == EDGES_REPEAT_BY_MASK) {
        place_packets(table, lookup, range, choice, places, EDGES_REPEAT_BY_MASK, nearest);
    } else {
        place_packets(table, lookup, range, choice, places, edges, nearest);
    }
}

WIDE_INLINE mixed_texels bilinear_at(const uint32_t *stored, const texel_places *places,
                                     int32_t i) {
    if (places->stride > 0) {
        return mix_square((scattered){stored, places->upper[i]},
                          (scattered){stored + places->stride, places->upper[i]}, places->across[i],
                          places->down[i]);
    }
    return mix_square((scattered){stored, places->upper[i]}, (scattered){stored, places->lower[i]},
                      places->across[i], places->down[i]);
}

/* Everything about a lookup that maps of one size share. */
typedef struct {
    texel_places fine, coarse;
    wshort coarse_share[MAX_PACKETS];
    bool blends_levels;
} lookup_plan;

static void plan_lookup(const qn_texel_table *table, const map_lookup *lookup, lookup_plan *plan) {
    const footprint_range range = range_of(lookup);
    const bool trilinear = lookup->sampling == QN_SAMPLE_TRILINEAR;
    const float width = (float)table->width;
    if (lookup->sampling == QN_SAMPLE_NEAREST) {
        find_places(table, lookup, range, NEAREST_LEVEL, &plan->fine, true);
    } else {
        find_places(table, lookup, range, trilinear ? FINER_LEVEL : NEAREST_LEVEL, &plan->fine,
                    false);
    }
    /* Where the whole batch is magnified, one level is enough. */
    plan->blends_levels = trilinear && wi_any(doubled_detail(range.greatest, width) > 1);
    if (plan->blends_levels) {
        find_places(table, lookup, range, COARSER_LEVEL, &plan->coarse, false);
        for (int32_t i = 0; i < lookup->count; i++) {
            plan->coarse_share[i] = share_of(doubled_detail(lookup->footprint[i], width) >> 1);
        }
    }
}

static void fetch_nearest(const uint32_t *stored, const lookup_plan *plan, int32_t count,
                          wint *texels) {
    for (int32_t i = 0; i < count; i++) {
        texels[i] = wi_load_scattered((scattered){stored, plan->fine.upper[i]});
    }
}

static void fetch_bilinear(const uint32_t *stored, const lookup_plan *plan, int32_t count,
                           wint *texels) {
    for (int32_t i = 0; i < count; i++) {
        texels[i] = round_texels(bilinear_at(stored, &plan->fine, i));
    }
}

static void fetch_trilinear(const uint32_t *stored, const lookup_plan *plan, int32_t count,
                            wint *texels) {
    for (int32_t i = 0; i < count; i++) {
        texels[i] =
            round_texels(mix_texels(bilinear_at(stored, &plan->fine, i),
                                    bilinear_at(stored, &plan->coarse, i), plan->coarse_share[i]));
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
        if (!planned || planned->width != table->width || planned->height != table->height ||
            planned->last_level != table->last_level) {
            plan_lookup(table, lookup, &plan);
            planned = table;
        }
        if (lookup->sampling == QN_SAMPLE_NEAREST) {
            fetch_nearest(table->texels.items, &plan, lookup->count, reads[i].texels);
        } else if (plan.blends_levels) {
            fetch_trilinear(table->texels.items, &plan, lookup->count, reads[i].texels);
        } else {
            fetch_bilinear(table->texels.items, &plan, lookup->count, reads[i].texels);
        }
    }
}
