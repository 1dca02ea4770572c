/* Reads textures for shaders. Neighbouring pixels mostly read neighbouring texels, which are then
 * loaded together and dealt out to the lanes; only scattered ones are fetched lane by lane. */
#include "core/arena.h"
#include "render/cpu/kernels/bilinear.h"
#include "render/cpu/shader_job.h"
#include "render/cpu/shader_kit.h"

/* How far the texels of one load may lie from the first, with one more for a right neighbour. */
enum { WINDOW = WIDE_LANES == 16 ? 31 : WIDE_LANES };

#if WIDE_LANES > 4
/* from[index + step] for each lane. */
WIDE_INLINE wint deal(const uint32_t *from, wint index, int32_t step) {
#if WIDE_LANES == 16
    return (wint)_mm512_permutex2var_epi32((x86_int)wi_load(from), (x86_int)(index + step),
                                           (x86_int)wi_load(from + WIDE_LANES));
#else
    return (wint)_mm256_permutevar8x32_epi32((x86_int)wi_load(from + step), (x86_int)index);
#endif
}

WIDE_INLINE bool in_window(const qn_sampled *from, wint offsets, int32_t rows_below) {
    return !sh_any(sh_less_unsigned(sh_int(WINDOW - 1U), (wuint)(offsets - offsets[0]))) &&
           offsets[0] + rows_below * from->stride + WINDOW < from->room;
}

WIDE_INLINE mixed_texels weigh_rows(wint upper, wint lower, wshort down) {
    const wushort even = ((wushort)upper & 0xff) | (wushort)lower << 8;
    const wushort odd = (wushort)upper >> 8 | ((wushort)lower & 0xff00);
    return (mixed_texels){ws_weigh_bytes((wshort)even, down), ws_weigh_bytes((wshort)odd, down)};
}

/* Here the mixed pairs are blue with red, and green with alpha. */
WIDE_INLINE wint mix_window(const qn_sampled *from, wint offsets, wshort across, wshort down) {
    const uint32_t *upper = from->texels + offsets[0];
    const uint32_t *lower = upper + from->stride;
    const wint index = offsets - offsets[0];
    const mixed_texels mixed =
        mix_texels(weigh_rows(deal(upper, index, 0), deal(lower, index, 0), down),
                   weigh_rows(deal(upper, index, 1), deal(lower, index, 1), down), across);
    const wshort share = (wshort){0} + (int16_t)(INT16_MIN / FRACTION_ONE);
    return (wint)((wushort)ws_mulhrs(mixed.blue_green, share) |
                  (wushort)ws_mulhrs(mixed.red_alpha, share) << 8);
}
#endif

/* Offsets count from the corner of any border, so that none is negative. */
WIDE_INLINE wint gather(const uint32_t *corner, wint offsets) {
    uint32_t places[WIDE_LANES];
    wi_store(places, offsets);
    return wi_load_scattered((scattered){corner, places});
}

WIDE_INLINE wint gather_and_mix(const uint32_t *corner, wint offsets, wint stride, wint x, wint y) {
    uint32_t upper[WIDE_LANES];
    uint32_t lower[WIDE_LANES];
    wi_store(upper, offsets);
    wi_store(lower, offsets + (stride & ((y & (FRACTION_ONE - 1)) != 0)));
    return round_texels(mix_square((scattered){corner, upper}, (scattered){corner, lower},
                                   share_of(x), weights_of(y)));
}

/* Whether whole quads may be loaded at the offsets, and in the rows below them. */
WIDE_INLINE bool has_room(const qn_sampled *from, wint offsets, int32_t rows_below) {
    return from->table || !wi_any(from->room - 4 - rows_below * from->stride - offsets);
}

/* For the end of a picture: copies out each lane's four texels, and mixes those. */
__attribute__((noinline)) static wint mix_near_end(const qn_sampled *from, wint offsets, wint x,
                                                   wint y) {
    uint32_t squares[4 * WIDE_LANES + 2] = {0};
    for (int32_t i = 0; i < 4 * WIDE_LANES; i++) {
        const int32_t offset = offsets[i / 4] + i % 2 + i / 2 % 2 * from->stride;
        squares[i] = from->texels[qn_min(offset, from->room - 1)];
    }
    return gather_and_mix(squares, wi_lanes() * 4, wi(2), x, y);
}

WIDE_INLINE wint read_texels(const qn_sampled *from, wint offsets) {
#if WIDE_LANES > 4
    if (in_window(from, offsets, 0)) {
        return deal(from->texels + offsets[0], offsets - offsets[0], 0);
    }
#endif
    return has_room(from, offsets, 0) ? gather(from->texels, offsets)
                                      : wi_gather(from->texels, offsets);
}

/* A place in fixed point, from the centre of the first texel. Only a repeating one can be below
 * zero, in the border. */
WIDE_INLINE wint linear_place(wfloat coordinate, wfloat size, bool repeats) {
    const wfloat extent = size * (float)FRACTION_ONE;
    const wfloat half = wf(FRACTION_ONE / 2.0F);
    if (repeats) {
        return wf_round(wf_max(wf_fma(wf_fraction(coordinate), extent, -half), -half));
    }
    const wfloat along = wf_max(wf_fma(coordinate, extent, -half), wf(0));
    return wf_round(wf_min(along, extent - (float)FRACTION_ONE));
}

WIDE_INLINE wint nearest_place(wfloat coordinate, wfloat size, bool repeats) {
    const wfloat along = (repeats ? wf_fraction(coordinate) : coordinate) * size;
    return wf_truncate(wf_min(wf_max(along, wf(0)), size - 1.0F));
}

WIDE_INLINE wuint sample_linear(const qn_sampled *from, wfloat u, wfloat v, bool repeats) {
    const wint x = linear_place(u, wf((float)from->width), repeats);
    const wint y = linear_place(v, wf((float)from->height), repeats);
    const wint offsets = (y >> FRACTION_BITS) * from->stride + (x >> FRACTION_BITS);
    if (!sh_any(sh_less_unsigned(sh_int(0U), (wuint)((x | y) & (FRACTION_ONE - 1))))) {
        return (wuint)read_texels(from, offsets);
    }
#if WIDE_LANES > 4
    if (in_window(from, offsets, 1)) {
        return (wuint)mix_window(from, offsets, share_of(x), weights_of(y));
    }
#endif
    if (!repeats && !has_room(from, offsets, 1)) {
        return (wuint)mix_near_end(from, offsets, x, y);
    }
    const int32_t border = repeats ? from->stride + 1 : 0;
    return (wuint)gather_and_mix(from->texels - border, offsets + border, wi(from->stride), x, y);
}

static wuint sample_repeating(const qn_sampler *sampler, wfloat u, wfloat v) {
    return sample_linear(sampler->picture, u, v, true);
}

static wuint sample_clamped(const qn_sampler *sampler, wfloat u, wfloat v) {
    return sample_linear(sampler->picture, u, v, false);
}

static wuint sample_nearest(const qn_sampler *sampler, wfloat u, wfloat v) {
    const qn_sampled *from = sampler->picture;
    const wint x = nearest_place(u, wf((float)from->width), from->table != NULL);
    const wint y = nearest_place(v, wf((float)from->height), from->table != NULL);
    return (wuint)read_texels(from, y * from->stride + x);
}

/* ---- Mipmaps ---- */

typedef struct {
    wint width, height, stride, first; /* The last is the top left texel, in the table. */
} table_level;

WIDE_INLINE table_level level_of(const qn_texel_table *table, wint level) {
    level = wi_clamp(level, 0, table->last_level);
    const wint width = wi_max(wi(table->width) >> level, wi(1));
    return (table_level){width, wi_max(wi(table->height) >> level, wi(1)), width + 2,
                         wi_look_up_16(table->first_texel, level) + width + 3};
}

WIDE_INLINE wint sample_one_level(const qn_texel_table *table, wfloat u, wfloat v, wint level) {
    const table_level in = level_of(table, level);
    const wint x = linear_place(u, wf_from_int(in.width), true);
    const wint y = linear_place(v, wf_from_int(in.height), true);
    const wint offsets = in.first + (y >> FRACTION_BITS) * in.stride + (x >> FRACTION_BITS);
    return gather_and_mix(table->texels.items, offsets, in.stride, x, y);
}

WIDE_INLINE wint mix_levels(wint fine, wint coarse, wint share) {
    const wushort of_coarse = wus_repeat_byte(share, 0);
    const wushort of_fine = FRACTION_ONE - of_coarse;
    const wushort even = ((wushort)fine & 0xff) * of_fine + ((wushort)coarse & 0xff) * of_coarse;
    const wushort odd = ((wushort)fine >> 8) * of_fine + ((wushort)coarse >> 8) * of_coarse;
    return (wint)((even + FRACTION_ONE / 2) >> FRACTION_BITS |
                  (odd + FRACTION_ONE / 2) >> FRACTION_BITS << 8);
}

static wuint sample_level(const qn_sampler *sampler, wfloat u, wfloat v, wfloat level) {
    const qn_texel_table *table = sampler->picture->table;
    if (!table || !wi_any(level > 0)) {
        return sampler->sample(sampler, u, v);
    }
    const wint fixed = wf_round(wf_clamp(level, 0, (float)table->last_level) * (float)FRACTION_ONE);
    if (sampler->picture->nearest) {
        const table_level in = level_of(table, (fixed + (FRACTION_ONE / 2 - 1)) >> FRACTION_BITS);
        const wint x = nearest_place(u, wf_from_int(in.width), true);
        const wint y = nearest_place(v, wf_from_int(in.height), true);
        return (wuint)gather(table->texels.items, in.first + y * in.stride + x);
    }
    const wint fine = sample_one_level(table, u, v, fixed >> FRACTION_BITS);
    const wint share = fixed & (FRACTION_ONE - 1);
    if (!wi_any(share != 0)) {
        return (wuint)fine;
    }
    const wint coarse = sample_one_level(table, u, v, (fixed >> FRACTION_BITS) + 1);
    return (wuint)mix_levels(fine, coarse, share);
}

/* A texel outside the picture is taken from its edge. */
static wuint fetch(const qn_sampler *sampler, wint x, wint y, wint level) {
    const qn_sampled *from = sampler->picture;
    if (!from->table || !wi_any(level > 0)) {
        return (wuint)read_texels(from, wi_clamp(y, 0, from->height - 1) * from->stride +
                                            wi_clamp(x, 0, from->width - 1));
    }
    const table_level in = level_of(from->table, level);
    x = wi_min(wi_max(x, wi(0)), in.width - 1);
    y = wi_min(wi_max(y, wi(0)), in.height - 1);
    return (wuint)gather(from->table->texels.items, in.first + y * in.stride + x);
}

const qn_sampler *WIDE_NAME(qn_samplers_for)(const qn_sampled *pictures, int32_t count,
                                             qn_arena *arena) {
    qn_sampler *samplers = qn_arena_alloc(arena, (size_t)count * sizeof *samplers);
    for (int32_t i = 0; i < count; i++) {
        const qn_sampled *picture = &pictures[i];
        samplers[i] = (qn_sampler){picture->table ? sample_repeating : sample_clamped,
                                   sample_level,
                                   fetch,
                                   picture->width,
                                   picture->height,
                                   picture};
        if (picture->nearest) {
            samplers[i].sample = sample_nearest;
        }
    }
    return samplers;
}
