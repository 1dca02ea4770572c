/* Between a texture's picture and the CPU renderer's copy of it, a row at a time. */
#include "render/cpu/kernels/paint2d.h"

_Static_assert(sizeof(qn_color) == sizeof(uint32_t), "a colour fills a lane");

/* Colours have red in their lowest byte, and pixels blue. */
WIDE_INLINE wint swap_red_and_blue(wint colors) {
    const wuint both = (wuint)colors & 0xff00ff;
    return (wint)(((wuint)colors ^ both) | both << 16 | both >> 16);
}

qn_alpha_use WIDE_NAME(qn_texels_take_row)(qn_texels *texels, int32_t y, const qn_color *colors) {
    const qn_pixels picture = texels->picture;
    uint64_t *opaque = texels->opaque;
    uint32_t clear = 0;
    uint32_t soft = 0;
    for (int32_t x = 0; x < picture.width; x += WIDE_LANES) {
        wint given = {0};
        if (x + WIDE_LANES <= picture.width) {
            given = wi_load(colors + x);
        } else {
            memcpy(&given, colors + x, (size_t)(picture.width - x) * sizeof *colors);
        }
        const wushort alpha = repeat_bytes(given, 3, 3) >> 8;
        const wint full = swap_red_and_blue(given) | ~0xffffff;
        wi_store(picture.pixels + y * picture.stride + x, modulate(full, (channels){alpha, alpha}));

        const uint32_t is_opaque = wi_bits(wi_byte(given, 3) == UINT8_MAX);
        const uint32_t is_clear = wi_bits(wi_byte(given, 3) == 0);
        clear |= is_clear & lanes_below(picture.width - x);
        soft |= (is_opaque | is_clear) ^ WIDE_ALL_BITS;
        if (opaque) {
            opaque[(x / QN_MASK_BITS + 1) * texels->mask_height + QN_MASK_MARGIN + y] |=
                (uint64_t)is_opaque << (x % QN_MASK_BITS);
        }
    }
    return soft ? QN_ALPHA_SOFT : clear ? QN_ALPHA_KEYED : QN_ALPHA_OPAQUE;
}

/* Each channel becomes (255 * channel + alpha / 2) / alpha. */
WIDE_INLINE wint straight_colors(wint pixels) {
    const wint alpha = wi_byte(pixels, 3);
    const wint divisor = wi_select(alpha == 0, wi(UINT8_MAX), alpha);
    const wfloat per_alpha = 1 / wf_from_int(divisor);
    const wfloat rounding = wf_from_int(divisor >> 1) + 0.5F; /* The half outweighs any error. */
    wint of[3];
#pragma GCC unroll 3
    for (int32_t i = 0; i < 3; i++) {
        of[i] = wf_truncate((wf_from_int(wi_byte(pixels, i)) * UINT8_MAX + rounding) * per_alpha);
    }
    return wi_pack_pixels(of[0], of[1], of[2], alpha);
}

void WIDE_NAME(qn_texels_give_row)(const qn_texels *texels, int32_t y, qn_color *colors) {
    const qn_pixels picture = texels->picture;
    for (int32_t x = 0; x < picture.width; x += WIDE_LANES) {
        const wint straight = straight_colors(wi_load(picture.pixels + y * picture.stride + x));
        if (x + WIDE_LANES <= picture.width) {
            wi_store(colors + x, straight);
        } else {
            memcpy(colors + x, &straight, (size_t)(picture.width - x) * sizeof *colors);
        }
    }
}
