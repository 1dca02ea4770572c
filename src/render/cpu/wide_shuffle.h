/* Moving numbers between the lanes of the wide type, and fetching them from scattered places. */
#ifndef QUOIN_RENDER_CPU_WIDE_SHUFFLE_H
#define QUOIN_RENDER_CPU_WIDE_SHUFFLE_H

#include "render/cpu/wide.h"

/* Lane i takes the value of lane i ^ `distance`, which is constant. */
WIDE_INLINE wfloat wf_swap(wfloat value, int32_t distance) {
#ifdef __clang__
    wfloat swapped = value;
#pragma GCC unroll 16
    for (int32_t lane = 0; lane < WIDE_LANES; lane++) {
        swapped[lane] = value[lane ^ distance];
    }
    return swapped;
#else
    return __builtin_shuffle(value, wi_lanes() ^ distance);
#endif
}

/* The greatest lane, in every lane. */
WIDE_INLINE wfloat wf_greatest(wfloat value) {
#pragma GCC unroll 4
    for (int32_t distance = 1; distance < WIDE_LANES; distance *= 2) {
        value = wf_max(value, wf_swap(value, distance));
    }
    return value;
}

/* Chooses by the sign of each lane of `sign`, which need not be a whole mask. */
WIDE_INLINE wfloat wf_select_sign(wint sign, wfloat if_negative, wfloat otherwise) {
#if WIDE_LANES == 16
    return _mm512_mask_blend_ps((__mmask16)wi_bits(sign), otherwise, if_negative);
#elif WIDE_LANES == 8
    return _mm256_blendv_ps(otherwise, if_negative, (wfloat)sign);
#else
    return wf_select(sign >> 31, if_negative, otherwise);
#endif
}

/* Overwrites the lanes of `*to` whose bit is set in `lanes`. */
WIDE_INLINE void wf_merge(wfloat *to, uint32_t lanes, wfloat value) {
#if WIDE_LANES == 16
    *to = _mm512_mask_blend_ps((__mmask16)lanes, *to, value);
#elif WIDE_LANES == 8
    *to = wf_select_sign((wint)((wuint)wi((int32_t)lanes) << (wuint)(31 - wi_lanes())), value, *to);
#else
    *to = wf_select(wi_from_bits(lanes), value, *to);
#endif
}

/* A bit for each lane where `a` >= `b`. */
WIDE_INLINE uint32_t wf_bits_at_least(wfloat a, wfloat b) {
#if WIDE_LANES == 16
    return _mm512_cmp_ps_mask(a, b, _CMP_GE_OQ);
#else
    return wi_bits(a >= b);
#endif
}

/* Stores the lanes whose bit is set, side by side, and returns how many. It may also overwrite
 * the rest of a whole vector's room. */
WIDE_INLINE int32_t wi_store_chosen(void *to, wint value, uint32_t lanes) {
#if WIDE_LANES == 16
    wi_store(to, (wint)_mm512_maskz_compress_epi32((__mmask16)lanes, (x86_int)value));
    return __builtin_popcount(lanes);
#elif WIDE_LANES == 8
    /* Spreads each bit over a nibble, to pick the chosen lanes' numbers out of a list of all. */
    uint32_t chosen = _pext_u32(0x76543210, _pdep_u32(lanes, 0x11111111) * 15);
    wint order = wi((int32_t)chosen) >> wi_lanes() * 4;
    wi_store(to, (wint)_mm256_permutevar8x32_epi32((x86_int)value, (x86_int)order));
    return __builtin_popcount(lanes);
#else
    int32_t count = 0;
    for (int32_t lane = 0; lane < WIDE_LANES; lane++) {
        int32_t word = value[lane];
        memcpy((int32_t *)to + count, &word, sizeof word);
        count += (int32_t)(lanes >> lane & 1);
    }
    return count;
#endif
}

/* table[index] for each lane, from a table of 16 words. */
WIDE_INLINE wint wi_look_up_16(const int32_t *table, wint index) {
#if WIDE_LANES == 16
    return (wint)_mm512_permutexvar_epi32((x86_int)index, (x86_int)wi_load(table));
#elif WIDE_LANES == 8
    wfloat low = _mm256_permutevar8x32_ps((wfloat)wi_load(table), (x86_int)index);
    wfloat high = _mm256_permutevar8x32_ps((wfloat)wi_load(table + 8), (x86_int)index);
    return (wint)wf_select_sign((wint)((wuint)index << 28), high, low);
#else
    return wi_gather(table, index);
#endif
}

/* For each lane's word of `indices`, the entry that its `byte` names in a table of 64 words. */
WIDE_INLINE wint wi_look_up_64(const void *table, const void *indices, int32_t byte) {
    const int32_t *words = table;
#if WIDE_LANES == 16
    wint index = wi_load(indices) >> byte * 8;
    __m512i low = _mm512_permutex2var_epi32((x86_int)wi_load(words), (x86_int)index,
                                            (x86_int)wi_load(words + 16));
    __m512i high = _mm512_permutex2var_epi32((x86_int)wi_load(words + 32), (x86_int)index,
                                             (x86_int)wi_load(words + 48));
    return (wint)_mm512_mask_blend_epi32(_mm512_test_epi32_mask((x86_int)index, (x86_int)wi(32)),
                                         low, high);
#else
    wint value = {0};
#pragma GCC unroll 8
    for (int32_t lane = 0; lane < WIDE_LANES; lane++) {
        int32_t word;
        memcpy(&word, words + ((const uint8_t *)indices)[lane * 4 + byte], sizeof word);
        value[lane] = word;
    }
    return value;
#endif
}

/* Four words that lie together, and the same four for every lane. */
typedef int32_t word_quad __attribute__((vector_size(16)));
typedef struct {
    wint word[4];
} wide_quad;

WIDE_INLINE word_quad load_quad(const int32_t *at) {
    word_quad quad;
    memcpy(&quad, at, sizeof quad);
    return quad;
}

/* The quads at every fourth of `offsets`, side by side. */
WIDE_INLINE wint join_quads(const int32_t *base, const uint32_t *offsets) {
    word_quad first = load_quad(base + offsets[0]);
#if WIDE_LANES == 16
    __m512i all = _mm512_castsi128_si512((__m128i)first);
    all = _mm512_inserti32x4(all, (__m128i)load_quad(base + offsets[4]), 1);
    all = _mm512_inserti32x4(all, (__m128i)load_quad(base + offsets[8]), 2);
    return (wint)_mm512_inserti32x4(all, (__m128i)load_quad(base + offsets[12]), 3);
#elif WIDE_LANES == 8
    return (wint)_mm256_set_m128i((__m128i)load_quad(base + offsets[4]), (__m128i)first);
#else
    return first;
#endif
}

/* From four vectors of quads to a vector for each word of a quad. */
WIDE_INLINE wide_quad transpose_quads(wint a, wint b, wint c, wint d) {
#ifdef X86
    x86_int ab_low = X86(unpacklo_epi32)((x86_int)a, (x86_int)b);
    x86_int cd_low = X86(unpacklo_epi32)((x86_int)c, (x86_int)d);
    x86_int ab_high = X86(unpackhi_epi32)((x86_int)a, (x86_int)b);
    x86_int cd_high = X86(unpackhi_epi32)((x86_int)c, (x86_int)d);
    return (wide_quad){{
        (wint)X86(unpacklo_epi64)(ab_low, cd_low),
        (wint)X86(unpackhi_epi64)(ab_low, cd_low),
        (wint)X86(unpacklo_epi64)(ab_high, cd_high),
        (wint)X86(unpackhi_epi64)(ab_high, cd_high),
    }};
#else
    return (wide_quad){{
        {a[0], b[0], c[0], d[0]},
        {a[1], b[1], c[1], d[1]},
        {a[2], b[2], c[2], d[2]},
        {a[3], b[3], c[3], d[3]},
    }};
#endif
}

/* Fetches each lane's quad from `offsets[lane]` words past `base`. Loading whole quads and
 * transposing them is much faster than four gathers. */
WIDE_INLINE wide_quad wide_load_quads(const void *base, const uint32_t *offsets) {
    return transpose_quads(join_quads(base, offsets), join_quads(base, offsets + 1),
                           join_quads(base, offsets + 2), join_quads(base, offsets + 3));
}

/* Stores the quads of the first `count` lanes, one after another. */
WIDE_INLINE void wide_store_quads(void *to, wide_quad quads, int32_t count) {
    quads = transpose_quads(quads.word[0], quads.word[1], quads.word[2], quads.word[3]);
#pragma GCC unroll 16
    for (int32_t lane = 0; lane < WIDE_LANES; lane++) {
        if (lane < count) {
            memcpy((char *)to + (size_t)lane * sizeof(word_quad),
                   (const word_quad *)&quads.word[lane % 4] + lane / 4, sizeof(word_quad));
        }
    }
}

/* For each lane, four words of a record from its word `first` on. The records are `size` bytes
 * each, and the last of `count` stands in for any beyond it. */
WIDE_INLINE wide_quad wide_load_records(const void *records, size_t size, int32_t count,
                                        int32_t first) {
    uint32_t offsets[WIDE_LANES];
#pragma GCC unroll 16
    for (int32_t lane = 0; lane < WIDE_LANES; lane++) {
        offsets[lane] = (uint32_t)(lane < count ? lane : count - 1) * (uint32_t)(size / 4);
    }
    return wide_load_quads((const int32_t *)records + first, offsets);
}

/* Four words for each of 64 entries, laid out as this build looks them up fastest. */
typedef union {
    wint by_word[4][64 / WIDE_LANES]; /* For 16 lanes, which look a word up in registers. */
    word_quad by_entry[64];
} quad_table;

/* Sets the entries from `packet` * WIDE_LANES on. */
WIDE_INLINE void quad_table_store(quad_table *table, int32_t packet, wide_quad quads) {
#if WIDE_LANES == 16
#pragma GCC unroll 4
    for (int32_t i = 0; i < 4; i++) {
        table->by_word[i][packet] = quads.word[i];
    }
#else
    wide_store_quads(&table->by_entry[packet * WIDE_LANES], quads, WIDE_LANES);
#endif
}

/* As wi_look_up_64, for all four words of the entries. */
WIDE_INLINE wide_quad quad_table_look_up(const quad_table *table, const void *indices,
                                         int32_t byte) {
#if WIDE_LANES == 16
    return (wide_quad){{
        wi_look_up_64(table->by_word[0], indices, byte),
        wi_look_up_64(table->by_word[1], indices, byte),
        wi_look_up_64(table->by_word[2], indices, byte),
        wi_look_up_64(table->by_word[3], indices, byte),
    }};
#else
    uint32_t offsets[WIDE_LANES];
#pragma GCC unroll 8
    for (int32_t lane = 0; lane < WIDE_LANES; lane++) {
        offsets[lane] = ((const uint8_t *)indices)[lane * 4 + byte] * 4U;
    }
    return wide_load_quads(table->by_entry, offsets);
#endif
}

/* In every quad, the first eight bytes of `even` and of `odd` in turn. */
WIDE_INLINE wint zip_bytes(wint even, wint odd) {
#ifdef X86
    return (wint)X86(unpacklo_epi8)((x86_int)even, (x86_int)odd);
#else
    return (wint)__builtin_shufflevector((wbyte)even, (wbyte)odd, 0, 16, 1, 17, 2, 18, 3, 19, 4, 20,
                                         5, 21, 6, 22, 7, 23);
#endif
}

/* A place for each lane, `offsets[lane]` words past `base`. Four words may be read at each. */
typedef struct {
    const void *base;
    const uint32_t *offsets;
} scattered;

/* As wi_gather, and quicker where the offsets are already in memory. */
WIDE_INLINE wint wi_load_scattered(scattered from) {
    return wide_load_quads(from.base, from.offsets).word[0];
}

/* Fetches for each lane two words from each of two places, and zips their bytes into its quad. */
WIDE_INLINE wide_quad wide_load_zipped(scattered even, scattered odd) {
    wint quads[4];
#pragma GCC unroll 4
    for (int32_t i = 0; i < 4; i++) {
        quads[i] = zip_bytes(join_quads(even.base, even.offsets + i),
                             join_quads(odd.base, odd.offsets + i));
    }
    return transpose_quads(quads[0], quads[1], quads[2], quads[3]);
}

#endif
