/* Fetching and mixing texels of 0xAARRGGBB, for the 2D kernels and the 3D ones. */
#ifndef QUOIN_RENDER_CPU_KERNELS_BILINEAR_H
#define QUOIN_RENDER_CPU_KERNELS_BILINEAR_H

#include "render/cpu/wide_shuffle.h"

/* Places between texels are in fixed point. */
enum { FRACTION_BITS = 7, FRACTION_ONE = 1 << FRACTION_BITS };

/* A place's fraction in the form that mix_texels takes. */
WIDE_INLINE wshort share_of(wint fixed) {
    return (wshort)wus_repeat_byte(fixed & (FRACTION_ONE - 1), 1);
}

/* A place's fraction for ws_weigh_bytes: the bytes fraction - 1 and -fraction. They are negative
 * because a signed byte reaches -128 but not 128. */
WIDE_INLINE wshort weights_of(wint fixed) {
    return (wshort)(FRACTION_ONE - wus_repeat_byte(fixed & (FRACTION_ONE - 1), 0) * 255);
}

/* Texels being mixed, two channels at a time, as multiples of -1 / FRACTION_ONE. */
typedef struct {
    wshort blue_green, red_alpha;
} mixed_texels;

WIDE_INLINE mixed_texels mix_texels(mixed_texels from, mixed_texels to, wshort share) {
    return (mixed_texels){from.blue_green + ws_mulhrs(to.blue_green - from.blue_green, share),
                          from.red_alpha + ws_mulhrs(to.red_alpha - from.red_alpha, share)};
}

WIDE_INLINE wint round_texels(mixed_texels mixed) {
#if WIDE_LANES > 4
    const wshort share = (wshort){0} + (int16_t)(INT16_MIN / FRACTION_ONE);
    return wi_pack_halves((wushort)ws_mulhrs(mixed.blue_green, share),
                          (wushort)ws_mulhrs(mixed.red_alpha, share));
#else /* Where ws_mulhrs may not round. */
    const int16_t half = FRACTION_ONE / 2;
    return wi_pack_halves((wushort)(half - mixed.blue_green) >> FRACTION_BITS,
                          (wushort)(half - mixed.red_alpha) >> FRACTION_BITS);
#endif
}

/* Two bytes of each lane, from `first` on, as its halves: the reverse of wi_pack_halves. */
WIDE_INLINE wushort wus_spread_bytes(wint value, int32_t first) {
#if WIDE_LANES > 4
    const wuint order = 0x80018000 + (wuint)(first * 0x10001 + (wi_lanes() & 3) * 0x40004);
    return (wushort)X86(shuffle_epi8)((x86_int)value, (x86_int)order);
#else
    return (wushort)ws_pair(wi_byte(value, first), wi_byte(value, first + 1));
#endif
}

/* Mixes each lane's two texels in `upper` and its two in `lower`. `across` is from share_of, and
 * `down` from weights_of. */
WIDE_INLINE mixed_texels mix_square(scattered upper, scattered lower, wshort across, wshort down) {
    const wide_quad square = wide_load_zipped(upper, lower);
    const mixed_texels left = {ws_weigh_bytes((wshort)square.word[0], down),
                               ws_weigh_bytes((wshort)square.word[1], down)};
    const mixed_texels right = {ws_weigh_bytes((wshort)square.word[2], down),
                                ws_weigh_bytes((wshort)square.word[3], down)};
    return mix_texels(left, right, across);
}

#endif
