/* Puts one colour on a strip of a tile, as far as a shape covers each pixel. */
#ifndef QUOIN_RENDER_CPU_KERNELS_BRUSH2D_H
#define QUOIN_RENDER_CPU_KERNELS_BRUSH2D_H

#include "render/cpu/kernels/paint2d.h"

/* Blending a colour is moving each pixel part of the way to its opaque form. */
typedef struct {
    channels opaque;
    wfloat strength; /* That part at full coverage, of WHOLE_SHARE. */
} brush;

WIDE_INLINE brush brush_of(qn_color color) {
    const float strength = (float)color.a * ((float)WHOLE_SHARE / UINT8_MAX);
    color.a = UINT8_MAX;
    return (brush){split(wi((int32_t)qn_pack_pixel(color))), wf(strength)};
}

/* The brush that leaves alone the lanes which are not in the mask. */
WIDE_INLINE brush brush_within(brush with, wint lanes) {
    with.strength = (wfloat)((wint)with.strength & lanes);
    return with;
}

/* `coverage` is from 0 to 1. */
WIDE_INLINE void brush_row(uint32_t *pixels, brush with, wfloat coverage) {
    const wshort share = share_in_halves(wf_round(coverage * with.strength));
    wi_store(pixels, mix_pixels(wi_load(pixels), with.opaque, share));
}

/* Blends `source` over the pixels, of which it leaves the share `kept`. For a loop that keeps both,
 * unpacking takes a step less than fade_pixels. */
WIDE_INLINE void blend_evenly(uint32_t *pixels, wint source, wshort kept) {
#ifdef X86
    const x86_int behind = (x86_int)wi_load(pixels);
    const x86_int shares = (x86_int)kept;
    const wushort low = take_share((wushort)X86(unpacklo_epi8)(behind, (x86_int){0}),
                                   (wshort)X86(unpacklo_epi32)(shares, shares));
    const wushort high = take_share((wushort)X86(unpackhi_epi8)(behind, (x86_int){0}),
                                    (wshort)X86(unpackhi_epi32)(shares, shares));
    wi_store(pixels, add_bytes(source, (wint)X86(packus_epi16)((x86_int)low, (x86_int)high)));
#else
    wi_store(pixels, add_bytes(source, fade_pixels(wi_load(pixels), kept)));
#endif
}

WIDE_INLINE void blend_rows(uint32_t *pixels, int32_t count, wint source, wshort kept) {
    for (; count >= 2; count -= 2, pixels += 2 * PATCH_STRIDE) {
        blend_evenly(pixels, source, kept);
        blend_evenly(pixels + PATCH_STRIDE, source, kept);
    }
    if (count > 0) {
        blend_evenly(pixels, source, kept);
    }
}

/* Rows that are all covered alike. */
WIDE_INLINE void brush_rows(uint32_t *pixels, int32_t count, brush with, wfloat coverage) {
    const int32_t too_faint = WHOLE_SHARE / (2 * UINT8_MAX); /* To change any pixel. */
    const wint amount = wf_round(coverage * with.strength);
    if (wi_bits(amount - too_faint) == WIDE_ALL_BITS) {
        return;
    }
    if (wi_bits(amount - (WHOLE_SHARE - too_faint)) == 0) {
        for (; count > 0; count--, pixels += PATCH_STRIDE) {
            wi_store(pixels, join(with.opaque));
        }
    } else {
        const wshort share = share_in_halves(amount);
        blend_rows(pixels, count, fade_pixels(join(with.opaque), share), WHOLE_SHARE - share);
    }
}

/* Its rows are quicker to paint than to sort out. */
WIDE_INLINE bool is_tiny(const patch *area) {
    return area->width <= 8 && area->height <= 8;
}

WIDE_INLINE wfloat square_root(wfloat value) {
#ifdef X86
    return X86(sqrt_ps)(value);
#else
    return value * wf_rsqrt(wf_max(value, wf(1e-12F)));
#endif
}

/* The first row whose centre is below `y` on a line of `slope`. A centre on the line goes to the
 * side that OpenGL gives it to: the right, or below if the line is level. */
WIDE_INLINE wint row_past_line(wfloat y, float slope) {
    return slope > 0 ? wf_floor(y + 0.5F) : -wf_floor(0.5F - y);
}

#endif
