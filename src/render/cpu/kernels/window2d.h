/* Finds the texels for positions in a quad's source rectangle, by the rules in render/frame.h. */
#ifndef QUOIN_RENDER_CPU_KERNELS_WINDOW2D_H
#define QUOIN_RENDER_CPU_KERNELS_WINDOW2D_H

#include "render/cpu/kernels/bilinear.h"
#include "render/cpu/kernels/paint2d.h"

typedef struct {
    const uint32_t *texels; /* The rectangle's top left one. */
    int32_t stride;
    float last_u, last_v;
} window;

WIDE_INLINE window window_for(const patch *area, const qn_quad *quad) {
    return (window){texel_at(area, quad->u, quad->v), area->run->texels->picture.stride,
                    (float)(quad->width - 1), (float)(quad->height - 1)};
}

WIDE_INLINE wint nearest_texel(wfloat position, float last) {
    return wf_truncate(wf_clamp(position + QN_TEXEL_BIAS, 0, last));
}

/* In fixed point, from the centre of the first texel. At the last there is no fraction, so the
 * texel beyond it has no weight. */
WIDE_INLINE wint linear_place(wfloat position, float last) {
    return wf_round(wf_clamp(position - 0.5F, 0, last) * (float)FRACTION_ONE);
}

/* The offsets of the two rows that a linear place lies between. */
WIDE_INLINE wint row_above(const window *source, wint place) {
    return (place >> FRACTION_BITS) * source->stride;
}

WIDE_INLINE wint row_below(const window *source, wint place) {
    return row_above(source, place + (FRACTION_ONE - 1));
}

/* Mixing makes soft edges even from texels that are all opaque or clear. */
WIDE_INLINE ink smooth_ink_for(const patch *area, qn_color tint) {
    ink with = ink_for(area, tint);
    with.keyed = with.keyed && area->run->texels->alpha == QN_ALPHA_OPAQUE;
    return with;
}

#endif
