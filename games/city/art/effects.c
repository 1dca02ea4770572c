/* Lights, smoke, markers and street furniture. White ones are tinted by the game. */
#include "art.h"

static qn_image blank(void) {
    return paint_new(SPRITE_PIXELS, SPRITE_PIXELS);
}

/* A white picture whose opacity is a function of position, each way from -1 to 1. */
static qn_image shaded(int32_t width, float (*opacity)(qn_vec2)) {
    qn_image frame = paint_new(width, SPRITE_PIXELS);
    for (int32_t y = 0; y < SPRITE_PIXELS; y++) {
        for (int32_t x = 0; x < width; x++) {
            qn_vec2 at = {(float)(2 * x + 1) / (float)width - 1,
                          (float)(2 * y + 1) / SPRITE_PIXELS - 1};
            paint_set(&frame, x, y, ink(0xffffff, saturate(opacity(at))));
        }
    }
    return frame;
}

static float glow(qn_vec2 at) {
    float near = saturate(1 - qn_v2_length(at) * 1.05F);
    return near * near;
}

static float puff(qn_vec2 at) {
    float billow = qn_noise_fractal(7, at.x * 2 + 9, at.y * 2 + 9, 0, 3);
    return saturate(0.92F - qn_v2_length(at)) * (1.7F + 1.6F * billow);
}

static float beam(qn_vec2 at) {
    float along = (at.x + 1) / 2;
    float across = saturate(1 - fabsf(at.y) / (0.3F + 0.65F * along));
    return saturate(across * 1.7F) * (1 - along) * (1 - along) * saturate(along * 14 - 0.3F) * 1.2F;
}

static float skid(qn_vec2 at) {
    return saturate(2.4F - 3 * fabsf(at.y));
}

static float ring(qn_vec2 at) {
    float radius = qn_v2_length(at);
    float rim = saturate(2 - fabsf(radius - 0.86F) * 28);
    return rim + (radius < 0.86F ? 0.45F * radius * radius : 0);
}

/* A bold ring, edged in black so that it shows on any ground, with a point toward the east. */
static qn_image pointer(void) {
    static const qn_vec2 edge[] = {{63.5F, 32}, {50, 43}, {50, 21}};
    static const qn_vec2 tip[] = {{60.5F, 32}, {51, 39.5F}, {51, 24.5F}};
    const qn_vec2 centre = {32, 32};
    qn_image frame = blank();
    brush_disc(&frame, centre, 21, ink(0x16161b, 0.3F));
    brush_polygon(&frame, edge, QN_COUNT(edge), qn_rgb(0x16161b));
    brush_ring(&frame, centre, 21, 5.5F, qn_rgb(0x16161b));
    brush_polygon(&frame, tip, QN_COUNT(tip), qn_rgb(0xffffff));
    brush_ring(&frame, centre, 21, 3, qn_rgb(0xffffff));
    return frame;
}

static qn_image chevron(void) {
    static const qn_vec2 shape[] = {{52, 32}, {28, 58}, {12, 58}, {36, 32}, {12, 6}, {28, 6}};
    qn_image frame = blank();
    brush_polygon(&frame, shape, QN_COUNT(shape), qn_rgb(0xffffff));
    return frame;
}

static qn_image lamp(void) {
    qn_image frame = blank();
    brush_line(&frame, qn_v2(9, 32), qn_v2(40, 32), 4, qn_rgb(0x2c3038));
    brush_disc(&frame, qn_v2(9, 32), 5, qn_rgb(0x2c3038));
    brush_box(&frame, (qn_rect){36, 25, 24, 14}, 6, qn_rgb(0x2c3038));
    brush_box(&frame, (qn_rect){39, 28, 18, 8}, 4, qn_rgb(0xc9d0d6));
    return frame;
}

static qn_image signal_lens(void) {
    qn_image frame = blank();
    brush_box(&frame, (qn_rect){8, 8, 48, 48}, 14, qn_rgb(0x16161b));
    brush_disc(&frame, qn_v2(32, 32), 17, qn_rgb(0xffffff));
    return frame;
}

void paint_effects(sheets *art) {
    put_sprite(art, SPRITE_BEAM, shaded(2 * SPRITE_PIXELS, beam));
    put_sprite(art, SPRITE_GLOW, shaded(SPRITE_PIXELS, glow));
    put_sprite(art, SPRITE_PUFF, shaded(SPRITE_PIXELS, puff));
    put_sprite(art, SPRITE_SKID, shaded(SPRITE_PIXELS, skid));
    put_sprite(art, SPRITE_RING, shaded(SPRITE_PIXELS, ring));
    put_sprite(art, SPRITE_POINTER, pointer());
    put_sprite(art, SPRITE_CHEVRON, chevron());
    put_sprite(art, SPRITE_LAMP, lamp());
    put_sprite(art, SPRITE_SIGNAL, signal_lens());
}
