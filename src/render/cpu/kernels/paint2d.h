/* What the 2D kernels share: a tile being painted, and arithmetic on premultiplied pixels. */
#ifndef QUOIN_RENDER_CPU_KERNELS_PAINT2D_H
#define QUOIN_RENDER_CPU_KERNELS_PAINT2D_H

#include "render/cpu/bins2d.h"
#include "render/cpu/wide.h"

/* Rows have room past their end, so that a vector may start on any pixel. */
enum { PATCH_STRIDE = QN_BIN_SIDE + QN_WIDE_MAX_LANES };

/* The part of one item that lies in a tile. */
typedef struct {
    uint32_t *pixels; /* The tile's copy of the patch's top left pixel. */
    int32_t x, y;     /* That pixel in the target. */
    int32_t width, height;
    const qn_item2d *item;
    const qn_run2d *run;
} patch;

/* How a shape lies on some pixels. PART is also the answer when in doubt. */
typedef enum { COVERS_NONE, COVERS_PART, COVERS_ALL } covering;

#define qn_box_covers WIDE_NAME(qn_box_covers)
#define qn_figure_covers WIDE_NAME(qn_figure_covers)

/* ALL is with the shape's one colour. */
covering qn_box_covers(const qn_round_box *box, qn_blend blend, qn_bounds pixels);
covering qn_figure_covers(const qn_figure2d *figure, const qn_vec2 *points, qn_bounds pixels);

WIDE_INLINE qn_vec2 half_size_of(qn_bounds pixels) {
    return qn_v2((float)(pixels.x1 - pixels.x0) / 2, (float)(pixels.y1 - pixels.y0) / 2);
}

WIDE_INLINE qn_vec2 middle_of(qn_bounds pixels) {
    return qn_v2((float)(pixels.x0 + pixels.x1) / 2, (float)(pixels.y0 + pixels.y1) / 2);
}

#define qn_paint_stretch WIDE_NAME(qn_paint_stretch)
#define qn_paint_warp WIDE_NAME(qn_paint_warp)
#define qn_paint_shaded WIDE_NAME(qn_paint_shaded)
#define qn_paint_mosaic WIDE_NAME(qn_paint_mosaic)
#define qn_paint_fill WIDE_NAME(qn_paint_fill)
#define qn_paint_box WIDE_NAME(qn_paint_box)
#define qn_paint_figure WIDE_NAME(qn_paint_figure)
#define qn_paint_triangle WIDE_NAME(qn_paint_triangle)

/* Their loops work on copies of what is `given`, which stores to the pixels cannot be thought to
 * change. */
void qn_paint_stretch(const patch *area, const qn_quad *quad);
void qn_paint_warp(const patch *area, const qn_quad *quad);
void qn_paint_shaded(const patch *area, const qn_quad *quad);
void qn_paint_mosaic(const patch *given, const qn_mosaic *mosaic, const qn_mosaic_cell *cells);
void qn_paint_fill(const patch *given, qn_color color);
void qn_paint_box(const patch *given, const qn_round_box *shape);
void qn_paint_figure(const patch *given, const qn_figure2d *shape, const qn_vec2 *points,
                     qn_marks *marks);
void qn_paint_triangle(const patch *given, const qn_flat_triangle *triangle);

/* Pixels with room to multiply: blue and red, then green and alpha, in 16 bits each. */
typedef struct {
    wushort even, odd;
} channels;

WIDE_INLINE channels split(wint pixels) {
    return (channels){(wushort)pixels & 0xff, (wushort)pixels >> 8};
}

WIDE_INLINE wint join(channels parts) {
    return (wint)(parts.even | parts.odd << 8);
}

/* a * b / 255, rounded to the nearest. */
WIDE_INLINE wushort scale_bytes(wushort a, wushort b) {
    return wus_mulhi(a * b + 128, (wushort){0} + 257);
}

WIDE_INLINE wint modulate(wint pixels, channels factors) {
    channels parts = split(pixels);
    return join(
        (channels){scale_bytes(parts.even, factors.even), scale_bytes(parts.odd, factors.odd)});
}

/* A share is a fraction of this, in both halves of a lane. */
enum { WHOLE_SHARE = INT16_MAX };

/* Two bytes of each lane, the one numbered `low` and then `high`, in both of its halves. */
WIDE_INLINE wushort repeat_bytes(wint value, int32_t low, int32_t high) {
#if WIDE_LANES > 4
    const wint order = (low | high << 8) * 0x10001 + (wi_lanes() & 3) * 0x04040404;
    return (wushort)X86(shuffle_epi8)((x86_int)value, (x86_int)order);
#else
    const wint half = wi_byte(value, low) | wi_byte(value, high) << 8;
    return (wushort)ws_pair(half, half);
#endif
}

/* `amount` is from 0 to WHOLE_SHARE. */
WIDE_INLINE wshort share_in_halves(wint amount) {
    return WIDE_LANES > 4 ? (wshort)repeat_bytes(amount, 0, 1) : (wshort)(amount | amount << 16);
}

/* `part` is from 0 to 1. */
WIDE_INLINE wshort share_of_part(wfloat part) {
    return share_in_halves(wf_round(part * (float)WHOLE_SHARE));
}

/* A share of each level, which is from -255 to 255, rounded to the nearest. */
WIDE_INLINE wushort take_share(wushort levels, wshort share) {
#if WIDE_LANES == 4 && defined(X86) /* Where ws_mulhrs does not round. */
    return (wushort)(((wshort)_mm_mulhi_epi16((x86_int)(levels << 2), (x86_int)share) + 1) >> 1);
#else
    return (wushort)ws_mulhrs((wshort)levels, share);
#endif
}

WIDE_INLINE wint fade_pixels(wint pixels, wshort share) {
    const channels parts = split(pixels);
    return join((channels){take_share(parts.even, share), take_share(parts.odd, share)});
}

/* No channel leaves its byte, so the steps of two are added at once. */
WIDE_INLINE wint mix_pixels(wint from, channels to, wshort share) {
    const channels parts = split(from);
    return (wint)((wushort)from + take_share(to.even - parts.even, share) +
                  (take_share(to.odd - parts.odd, share) << 8));
}

WIDE_INLINE wint add_bytes(wint a, wint b) {
    return (wint)wb_add_saturated((wbyte)a, (wbyte)b);
}

/* Of what is behind premultiplied pixels. GCC would make `~source` an instruction that waits for
 * the last row's result, and so halve the speed of every loop. */
WIDE_INLINE wshort share_kept_by(wint source) {
    return WHOLE_SHARE - (wshort)(repeat_bytes(source, 3, 3) >> 1);
}

/* A source of zero changes nothing, whatever the blend, which is how lanes are left out. */
WIDE_INLINE wint blend_pixels(wint source, wint behind, qn_blend blend) {
    const int32_t rgb = 0xffffff;
    if (blend == QN_BLEND_ALPHA) {
        return add_bytes(source, fade_pixels(behind, share_kept_by(source)));
    }
    if (blend == QN_BLEND_ADD) {
        return add_bytes(source & rgb, behind);
    }
    if (blend == QN_BLEND_SCREEN) {
        return ~modulate(~behind, split(~(source & rgb)));
    }
    const wint grey = (wint)(UINT16_MAX - repeat_bytes(source, 3, 3));
    return modulate(behind, split(add_bytes(source, grey) | ~rgb));
}

WIDE_INLINE void blend_into(uint32_t *pixels, wint source, qn_blend blend) {
    wi_store(pixels, blend_pixels(source, wi_load(pixels), blend));
}

/* Stores those pixels that are opaque, given that the rest are clear. */
WIDE_INLINE void store_opaque(uint32_t *pixels, wint source) {
#if WIDE_LANES == 16
    _mm512_mask_storeu_epi32(pixels, (__mmask16)wi_bits(source), (x86_int)source);
#elif WIDE_LANES == 8
    wi_store(pixels,
             (wint)_mm256_blendv_ps((wfloat)wi_load(pixels), (wfloat)source, (wfloat)source));
#else
    wi_store(pixels, source | (wi_load(pixels) & ~(source >> 31)));
#endif
}

/* How a quad's texels go onto the tile. */
typedef struct {
    channels tint;
    qn_blend blend;
    bool tinted;
    bool keyed; /* Plain, and each texel is opaque or clear. */
} ink;

WIDE_INLINE ink ink_for(const patch *area, qn_color color) {
    uint32_t tint = qn_premultiply(color);
    ink result = {split(wi((int32_t)tint)), area->run->batch.blend, tint != UINT32_MAX, false};
    result.keyed = !result.tinted && result.blend == QN_BLEND_ALPHA &&
                   area->run->texels->alpha != QN_ALPHA_SOFT;
    return result;
}

WIDE_INLINE void put_texels(uint32_t *pixels, wint texels, const ink *with) {
    if (with->keyed) {
        store_opaque(pixels, texels);
    } else {
        blend_into(pixels, with->tinted ? modulate(texels, with->tint) : texels, with->blend);
    }
}

/* A patch is painted in strips, a vector wide. */
enum { MOST_STRIPS = QN_BIN_SIDE / WIDE_LANES };

/* Where the first strip starts, from the patch's left edge: zero, or less to align the strips if
 * that takes no more of them. */
WIDE_INLINE int32_t first_strip(const patch *area) {
    const int32_t lead = area->x & (WIDE_LANES - 1);
    return lead <= (-area->width & (WIDE_LANES - 1)) ? -lead : 0;
}

/* The lanes of the vector that starts `offset` pixels into a patch's rows which lie inside it. */
WIDE_INLINE wint lanes_inside(const patch *area, int32_t offset) {
    return (wuint)(wi_lanes() + offset) < (uint32_t)area->width;
}

/* Paints texels at their own size, from `texels` on, which is the one at the patch's corner. */
WIDE_INLINE void paint_unscaled(const patch *given, const uint32_t *texels, const ink *with) {
    const patch area = *given;
    const int64_t stride = area.run->texels->picture.stride;
    for (int32_t x = first_strip(&area); x < area.width; x += WIDE_LANES) {
        const wint inside = lanes_inside(&area, x);
        const uint32_t *from = texels + x;
        uint32_t *to = area.pixels + x;
#pragma GCC unroll 4
        for (int32_t left = area.height; left > 0; left--, from += stride, to += PATCH_STRIDE) {
            put_texels(to, wi_load(from) & inside, with);
        }
    }
}

WIDE_INLINE const uint32_t *texel_at(const patch *area, int32_t u, int32_t v) {
    const qn_pixels *picture = &area->run->texels->picture;
    return picture->pixels + (int64_t)v * picture->stride + u;
}

/* The centres of a vector of pixels, along a row or down a column. */
WIDE_INLINE wfloat centres_from(int32_t first) {
    return wf_from_int(wi_lanes() + first) + 0.5F;
}

#endif
