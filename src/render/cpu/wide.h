/* The wide type: WIDE_LANES numbers at once, over the compiler's vector extensions.
 *
 * Each file in kernels/ is compiled once per instruction set (see wide_set.h), so only those files
 * include this one. The C operators work lane by lane, also between a vector and a scalar; a
 * comparison gives a `wint` mask of -1 or 0 in each lane; a cast between two wide types keeps the
 * bits. What C has no operator for is wrapped here. */
#ifndef QUOIN_RENDER_CPU_WIDE_H
#define QUOIN_RENDER_CPU_WIDE_H

#include "render/cpu/wide_set.h"

#include <math.h>
#include <string.h>

/* WIDE_NAME gives an exported symbol this build's suffix. X86 names an intrinsic of its width. */
#if defined(QN_WIDE_BUILD_AVX512)
#include <immintrin.h>
#define WIDE_LANES 16
#define WIDE_NAME(name) name##_avx512
#define X86(operation) _mm512_##operation
typedef __m512i x86_int;
#elif defined(QN_WIDE_BUILD_AVX2)
#include <immintrin.h>
#define WIDE_LANES 8
#define WIDE_NAME(name) name##_avx2
#define X86(operation) _mm256_##operation
typedef __m256i x86_int;
#else
#define WIDE_LANES 4
#define WIDE_NAME(name) name##_base
#if defined(__SSE2__) && !defined(QN_WIDE_PORTABLE)
#include <emmintrin.h>
#define X86(operation) _mm_##operation
typedef __m128i x86_int;
#endif
#endif

/* For small functions that must dissolve into their caller's loop. */
#ifdef __OPTIMIZE__
#define WIDE_INLINE static inline __attribute__((always_inline))
#else
#define WIDE_INLINE static inline
#endif

enum { WIDE_BYTES = WIDE_LANES * 4, WIDE_ALL_BITS = (1 << WIDE_LANES) - 1 };

typedef float wfloat __attribute__((vector_size(WIDE_BYTES)));
typedef int32_t wint __attribute__((vector_size(WIDE_BYTES)));
typedef uint32_t wuint __attribute__((vector_size(WIDE_BYTES)));
/* Two 16-bit numbers in each lane, as for two channels of a pixel. */
typedef int16_t wshort __attribute__((vector_size(WIDE_BYTES)));
typedef uint16_t wushort __attribute__((vector_size(WIDE_BYTES)));
/* Four bytes in each lane. */
typedef uint8_t wbyte __attribute__((vector_size(WIDE_BYTES)));

/* ---- Making, loading and storing. No address needs to be aligned. ---- */

WIDE_INLINE wfloat wf(float value) {
    return value - (wfloat){0};
}

WIDE_INLINE wint wi(int32_t value) {
    return value + (wint){0};
}

WIDE_INLINE wfloat wf_load(const float *from) {
    wfloat value;
    memcpy(&value, from, sizeof value);
    return value;
}

WIDE_INLINE wint wi_load(const void *from) {
    wint value;
    memcpy(&value, from, sizeof value);
    return value;
}

WIDE_INLINE void wf_store(float *to, wfloat value) {
    memcpy(to, &value, sizeof value);
}

WIDE_INLINE void wi_store(void *to, wint value) {
    memcpy(to, &value, sizeof value);
}

/* Asks for memory that will soon be needed. */
WIDE_INLINE void prefetch(const void *start, size_t size) {
#pragma GCC unroll 16
    for (size_t offset = 0; offset < size; offset += QN_CACHE_LINE) {
        __builtin_prefetch((const char *)start + offset);
    }
}

/* 0, 1, 2 and so on. */
WIDE_INLINE wint wi_lanes(void) {
    static const int32_t numbers[] = {0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15};
    return wi_load(numbers);
}

/* The 32-bit word at `words[index]`, for each lane. Plain loads beat the gather instructions. */
WIDE_INLINE wint wi_gather(const void *words, wint index) {
    wint value = {0};
#pragma GCC unroll 16
    for (int32_t lane = 0; lane < WIDE_LANES; lane++) {
        int32_t word;
        memcpy(&word, (const int32_t *)words + index[lane], sizeof word);
        value[lane] = word;
    }
    return value;
}

/* ---- Masks ---- */

/* One bit for each lane, set where the lane is negative, as it is in a true mask. */
WIDE_INLINE uint32_t wi_bits(wint mask) {
#if WIDE_LANES == 16
    return _mm512_movepi32_mask((x86_int)mask);
#elif defined(X86)
    return (uint32_t)X86(movemask_ps)((wfloat)mask);
#else
    wint bits = (mask >> 31) & (wint){1, 2, 4, 8};
    return (uint32_t)(bits[0] | bits[1] | bits[2] | bits[3]);
#endif
}

WIDE_INLINE bool wi_any(wint mask) {
    return wi_bits(mask) != 0;
}

WIDE_INLINE bool wi_all(wint mask) {
    return wi_bits(mask) == WIDE_ALL_BITS;
}

/* A bit for each lane whose number is below `count`, which may be anything. */
WIDE_INLINE uint32_t lanes_below(int32_t count) {
    return count >= WIDE_LANES ? WIDE_ALL_BITS : (1U << (count > 0 ? count : 0)) - 1;
}

/* The mask whose wi_bits are `bits`. */
WIDE_INLINE wint wi_from_bits(uint32_t bits) {
#if WIDE_LANES == 16
    return (wint)_mm512_movm_epi32((__mmask16)bits);
#else
    const wint own_bit = wi(1) << wi_lanes();
    return (wi((int32_t)bits) & own_bit) == own_bit;
#endif
}

WIDE_INLINE wint wi_select(wint mask, wint if_set, wint if_clear) {
    return (if_set & mask) | (if_clear & ~mask);
}

WIDE_INLINE wfloat wf_select(wint mask, wfloat if_set, wfloat if_clear) {
    return (wfloat)wi_select(mask, (wint)if_set, (wint)if_clear);
}

/* ---- Floats ---- */

/* The minimum and maximum give `b` where either is NaN. */
WIDE_INLINE wfloat wf_min(wfloat a, wfloat b) {
#ifdef X86
    return X86(min_ps)(a, b);
#else
    return wf_select(a < b, a, b);
#endif
}

WIDE_INLINE wfloat wf_max(wfloat a, wfloat b) {
#ifdef X86
    return X86(max_ps)(a, b);
#else
    return wf_select(a > b, a, b);
#endif
}

/* NaN becomes `low`. */
WIDE_INLINE wfloat wf_clamp(wfloat value, float low, float high) {
    return wf_min(wf_max(value, wf(low)), wf(high));
}

WIDE_INLINE wfloat wf_abs(wfloat value) {
    return (wfloat)((wint)value & INT32_MAX);
}

/* One over the square root, good to 11 bits. */
WIDE_INLINE wfloat wf_rsqrt(wfloat value) {
#if WIDE_LANES == 16
    return _mm512_rsqrt14_ps(value);
#elif defined(X86)
    return X86(rsqrt_ps)(value);
#else
    return 1.0F / (wfloat){sqrtf(value[0]), sqrtf(value[1]), sqrtf(value[2]), sqrtf(value[3])};
#endif
}

WIDE_INLINE wfloat wf_from_int(wint value) {
    return __builtin_convertvector(value, wfloat);
}

/* The three conversions to integers give some integer, never a trap, for a value out of range. */
WIDE_INLINE wint wf_truncate(wfloat value) {
#ifdef X86
    return (wint)X86(cvttps_epi32)(value);
#else
    return __builtin_convertvector(wf_clamp(value, -0x1p30F, 0x1p30F), wint);
#endif
}

WIDE_INLINE wint wf_floor(wfloat value) {
#if WIDE_LANES == 16
    return (wint)_mm512_cvt_roundps_epi32(value, _MM_FROUND_TO_NEG_INF | _MM_FROUND_NO_EXC);
#elif WIDE_LANES == 8
    return wf_truncate(_mm256_floor_ps(value));
#else
    wint whole = wf_truncate(value);
    return (wint)((wuint)whole + (wuint)(value < wf_from_int(whole)));
#endif
}

/* What is left above the floor: 0 to 1, both included. */
WIDE_INLINE wfloat wf_fraction(wfloat value) {
#if WIDE_LANES == 16
    return _mm512_reduce_ps(value, _MM_FROUND_TO_NEG_INF | _MM_FROUND_NO_EXC);
#elif WIDE_LANES == 8
    return value - _mm256_floor_ps(value);
#else
    return wf_min(value - wf_from_int(wf_floor(value)), wf(1));
#endif
}

WIDE_INLINE wint wf_round(wfloat value) {
#ifdef X86
    return (wint)X86(cvtps_epi32)(value);
#else
    return wf_floor(value + 0.5F);
#endif
}

/* ---- Integers ---- */

WIDE_INLINE wint wi_min(wint a, wint b) {
#if WIDE_LANES > 4
    return (wint)X86(min_epi32)((x86_int)a, (x86_int)b);
#else
    return wi_select(a < b, a, b);
#endif
}

WIDE_INLINE wint wi_max(wint a, wint b) {
#if WIDE_LANES > 4
    return (wint)X86(max_epi32)((x86_int)a, (x86_int)b);
#else
    return wi_select(a > b, a, b);
#endif
}

WIDE_INLINE wint wi_abs(wint value) {
#if WIDE_LANES > 4
    return (wint)X86(abs_epi32)((x86_int)value);
#else
    return (value ^ value >> 31) - (value >> 31);
#endif
}

WIDE_INLINE wint wi_clamp(wint value, int32_t low, int32_t high) {
    return wi_min(wi_max(value, wi(low)), wi(high));
}

/* (a * b) >> 16. */
WIDE_INLINE wushort wus_mulhi(wushort a, wushort b) {
#ifdef X86
    return (wushort)X86(mulhi_epu16)((x86_int)a, (x86_int)b);
#else
    typedef uint32_t doubled __attribute__((vector_size(2 * WIDE_BYTES)));
    doubled product = __builtin_convertvector(a, doubled) * __builtin_convertvector(b, doubled);
    return __builtin_convertvector(product >> 16, wushort);
#endif
}

/* (a * b) >> 15, to within 2: `a` times a fraction `b` of 32768. */
WIDE_INLINE wshort ws_mulhrs(wshort a, wshort b) {
#if WIDE_LANES > 4
    return (wshort)X86(mulhrs_epi16)((x86_int)a, (x86_int)b);
#elif defined(X86)
    return (wshort)_mm_mulhi_epi16((x86_int)a, (x86_int)b) * 2;
#else
    typedef int32_t doubled __attribute__((vector_size(2 * WIDE_BYTES)));
    doubled product = __builtin_convertvector(a, doubled) * __builtin_convertvector(b, doubled);
    return __builtin_convertvector((product + (1 << 14)) >> 15, wshort);
#endif
}

/* In each 16 bits, the two unsigned `bytes` times the two signed `weights`, added up. */
WIDE_INLINE wshort ws_weigh_bytes(wshort bytes, wshort weights) {
#if WIDE_LANES > 4
    return (wshort)X86(maddubs_epi16)((x86_int)bytes, (x86_int)weights);
#else
    wshort low_weights = (wshort)((wushort)weights << 8) >> 8;
    return (bytes & 255) * low_weights + (wshort)((wushort)bytes >> 8) * (weights >> 8);
#endif
}

/* The low 16 bits of `low` and of `high`, as the halves of each lane. */
WIDE_INLINE wshort ws_pair(wint low, wint high) {
    return (wshort)((wuint)high << 16 | ((wuint)low & 0xffff));
}

/* The two halves of each lane, without a sign. */
WIDE_INLINE wint wi_low_half(wint value) {
    return value & 0xffff;
}

WIDE_INLINE wint wi_high_half(wint value) {
    return (wint)((wuint)value >> 16);
}

/* Each lane, which is below 256, in both of its halves: as their lower `byte`, 0, or upper, 1. */
WIDE_INLINE wushort wus_repeat_byte(wint value, int32_t byte) {
#if WIDE_LANES > 4
    wint order = (byte == 0 ? 0x01000100 : 0x00010001) + (wi_lanes() & 3) * 0x04040404;
    return (wushort)X86(shuffle_epi8)((x86_int)value, (x86_int)order);
#else
    return (wushort)ws_pair(value, value) << byte * 8;
#endif
}

/* One byte of each lane, counted from the lowest. */
WIDE_INLINE wint wi_byte(wint value, int32_t byte) {
#if WIDE_LANES > 4
    const int32_t three_zeros = -256; /* A negative byte of the order selects zero. */
    wint order = three_zeros + byte + (wi_lanes() & 3) * 4;
    return (wint)X86(shuffle_epi8)((x86_int)value, (x86_int)order);
#else
    return value >> byte * 8 & 255;
#endif
}

/* 0xAARRGGBB from four channels, each held to 0 to 255. */
WIDE_INLINE wint wi_pack_pixels(wint red, wint green, wint blue, wint alpha) {
#if WIDE_LANES > 4
    x86_int planes = X86(packus_epi16)(X86(packs_epi32)((x86_int)blue, (x86_int)green),
                                       X86(packs_epi32)((x86_int)red, (x86_int)alpha));
    wint transposed = 0x0c080400 + (wi_lanes() & 3) * 0x01010101;
    return (wint)X86(shuffle_epi8)(planes, (x86_int)transposed);
#elif defined(X86)
    x86_int planes = _mm_packus_epi16(_mm_packs_epi32((x86_int)blue, (x86_int)red),
                                      _mm_packs_epi32((x86_int)green, (x86_int)alpha));
    x86_int pairs = _mm_unpacklo_epi8(planes, _mm_srli_si128(planes, 8));
    return (wint)_mm_unpacklo_epi16(pairs, _mm_srli_si128(pairs, 8));
#else
    return (wint)((wuint)wi_clamp(alpha, 0, 255) << 24) | wi_clamp(red, 0, 255) << 16 |
           wi_clamp(green, 0, 255) << 8 | wi_clamp(blue, 0, 255);
#endif
}

/* The four bytes of each lane from the two halves of `low` and of `high`, all below 256. */
WIDE_INLINE wint wi_pack_halves(wushort low, wushort high) {
#if WIDE_LANES > 4
    wint order = 0x09080100 + (wi_lanes() & 3) * 0x02020202;
    return (wint)X86(shuffle_epi8)(X86(packus_epi16)((x86_int)low, (x86_int)high), (x86_int)order);
#elif defined(X86)
    x86_int pairs = _mm_packus_epi16((x86_int)low, (x86_int)high);
    return (wint)_mm_unpacklo_epi16(pairs, _mm_srli_si128(pairs, 8));
#else
    return (wint)ws_pair((wint)low | (wint)low >> 8, (wint)high | (wint)high >> 8);
#endif
}

/* Adds bytes, stopping at 255. */
WIDE_INLINE wbyte wb_add_saturated(wbyte a, wbyte b) {
#ifdef X86
    return (wbyte)X86(adds_epu8)((x86_int)a, (x86_int)b);
#else
    wbyte sum = a + b;
    return sum | (wbyte)(sum < a);
#endif
}

#endif
