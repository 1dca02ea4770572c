/* One light on its way to a batch: between light.c and beam.c. */
#ifndef QUOIN_RENDER_CPU_KERNELS_BEAM_H
#define QUOIN_RENDER_CPU_KERNELS_BEAM_H

#include "render/cpu/kernels/shading.h"

typedef struct {
    const qn_view_light *light;
    int32_t count;
    uint8_t packets[MAX_PACKETS]; /* Those that it reaches. */
    wint cookie[MAX_PACKETS];     /* In the order of that list. */
    /* By the batch's own numbers. */
    wfloat strength[MAX_PACKETS], facing[MAX_PACKETS];
    wvec3 to_light[MAX_PACKETS]; /* Only from a lamp to a surface that shines. */
} beam;

#define qn_cast_shadow WIDE_NAME(qn_cast_shadow)
#define qn_project_cookie WIDE_NAME(qn_project_cookie)

/* Weakens the beam where it is partly in shadow, and drops the packets that are wholly so. */
void qn_cast_shadow(const shading_batch *batch, beam *ray);
/* Fills `cookie`. */
void qn_project_cookie(const shading_batch *batch, beam *ray);

#endif
