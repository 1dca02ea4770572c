/* Where the things of the scatter benches lie, for Quoin and for the renderers timed beside it. */
#ifndef QUOIN_BENCH_SCATTER_LAYOUT_H
#define QUOIN_BENCH_SCATTER_LAYOUT_H

#include "bench.h"

#include <quoin/image.h>

enum { SCATTER_CORNERS = 10, SCATTER_HOLE_CORNERS = 5, SCATTER_WIDTH = 2 /* Of lines. */ };

typedef struct {
    qn_vec2 centre;
    float extent; /* From half to one and a half times the scene's. */
    float angle;
    qn_color color, end_color;
    qn_rect box; /* The scene's extent across and half that down, on whole pixels. */
    qn_vec2 star[SCATTER_CORNERS];
} scatter_thing;

typedef struct {
    scatter_thing *things; /* The caller frees them. */
    int32_t count;
} scatter_layout;

scatter_layout scatter_lay_out(const bench_setting *setting);
/* The scene's extent a side: an opaque square, or a disc whose outer half fades. */
bool scatter_paint_sprite(const bench_setting *setting, qn_image *image, qn_error *err);

/* The line starts at the star's first corner. */
static inline qn_vec2 scatter_line_end(const scatter_thing *thing) {
    return qn_v2_lerp(thing->star[0], thing->centre, 2);
}

static inline qn_vec2 scatter_hole_corner(const scatter_thing *thing, int32_t corner) {
    return qn_v2_lerp(thing->centre, thing->star[2 * corner], 0.4F);
}

static inline float scatter_rounding(const scatter_thing *thing) {
    return thing->box.w / 10;
}

static inline qn_vec2 scatter_sprite_corner(const scatter_thing *thing) {
    return qn_v2(thing->box.x, thing->box.y - (float)qn_floor(thing->box.h / 2));
}

static inline qn_rect scatter_scaled_square(const scatter_thing *thing) {
    const float side = (float)qn_floor(thing->extent);
    return (qn_rect){(float)qn_floor(thing->centre.x - side / 2),
                     (float)qn_floor(thing->centre.y - side / 2), side, side};
}

#endif
