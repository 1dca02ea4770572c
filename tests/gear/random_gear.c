#include "gear/random_gear.h"

/* One time in `n` a random value, and otherwise `usual`. */
static double sometimes(qn_rng *rng, int32_t n, double usual, float low, float high) {
    return qn_rng_one_in(rng, n) ? qn_rng_float(rng, low, high) : usual;
}

static void draw_involute(qn_rng *rng, qn_gear *gear) {
    gear->module = qn_exp(qn_rng_float(rng, -3, 3));
    gear->pressure_angle = sometimes(rng, 2, 20, 10, 35);
    gear->shift = sometimes(rng, 2, 0, -1, 1.5F);
    gear->backlash = gear->module * sometimes(rng, 2, 0, 0, 0.5F);
    gear->clearance = sometimes(rng, 3, 0.25, 0, 0.5F);
    gear->fillet = sometimes(rng, 4, 0.38, 0, 0.5F);
    gear->helix = sometimes(rng, 4, 0, -45, 45);
    gear->herringbone = gear->helix != 0 && qn_rng_one_in(rng, 2);
    gear->rim = gear->module * sometimes(rng, 2, 0, 0.05F, 5);
    gear->thickness = gear->module * qn_rng_float(rng, 0.2F, 8);
}

static void draw_straight(qn_rng *rng, qn_gear *gear) {
    gear->body_radius = qn_exp(qn_rng_float(rng, -1, 4));
    gear->module = 2 * gear->body_radius / gear->teeth;
    gear->tooth_height = gear->module * qn_rng_float(rng, 0, 4);
    gear->tooth_width = gear->module * qn_rng_float(rng, 0, 3.5F);
    gear->gap = gear->module * qn_rng_float(rng, 0, 3.5F);
}

qn_gear random_gear(qn_rng *rng) {
    qn_gear gear = qn_gear_default();
    gear.kind = qn_rng_one_in(rng, 3) ? QN_GEAR_EXTERNAL : (qn_gear_kind)qn_rng_below(rng, 4);
    gear.teeth = (int32_t)qn_exp(qn_rng_float(rng, 1.1F, 5));
    (gear.kind == QN_GEAR_STRAIGHT ? draw_straight : draw_involute)(rng, &gear);
    gear.bore = gear.teeth * gear.module * sometimes(rng, 2, 0, 0.05F, 1);
    gear.bore_shape = (qn_bore_shape)qn_rng_below(rng, 3);
    gear.notch_depth = gear.bore * sometimes(rng, 3, 0, 0.02F, 0.5F);
    gear.key_width = gear.bore * sometimes(rng, 3, 0, 0.05F, 1);
    gear.spokes = qn_rng_one_in(rng, 5) ? qn_rng_range(rng, 3, 12) : 0;
    return gear;
}
