/* A gear's parameters worked out into one tooth and a few radii, from which every shape is made. */
#ifndef QUOIN_GEOMETRY_GEAR_PLAN_H
#define QUOIN_GEOMETRY_GEAR_PLAN_H

#include <quoin/gear.h>

static const double PI = 3.14159265358979323846;

static inline double radians(double degrees) {
    return degrees * PI / 180;
}

static inline double tangent(double angle) {
    return qn_sin_precise(angle) / qn_cos_precise(angle);
}

/* The other leg of a right triangle, or zero if there is none. */
static inline double other_leg(double hypotenuse, double leg) {
    return sqrt(fmax(hypotenuse * hypotenuse - leg * leg, 0));
}

static inline double hypotenuse(double a, double b) {
    return sqrt(a * a + b * b);
}

static inline double arcsine(double sine) {
    return qn_atan2_precise(sine, other_leg(1, sine));
}

static inline double involute(double angle) {
    return tangent(angle) - angle;
}

typedef struct {
    double x, y;
} qn_point;

/* `angle` runs clockwise from +y, so that a small one is on the right of the first tooth. */
static inline qn_point polar(double radius, double angle) {
    return (qn_point){radius * qn_sin_precise(angle), radius * qn_cos_precise(angle)};
}

/* What can be wrong with values that are each within their limits, in the order it is checked. */
typedef enum {
    QN_GEAR_GAP_MISFITS,
    QN_GEAR_TIPS_TOUCH,
    QN_GEAR_NO_ROOT_LAND,
    QN_GEAR_NO_BODY,
    QN_GEAR_NO_FLANK,
    QN_GEAR_POINTED,
    QN_GEAR_CUT_THROUGH,
    QN_GEAR_NO_HELIX,
    QN_GEAR_TOO_TWISTED,
    QN_GEAR_NOTCH_MISFITS,
    QN_GEAR_BORE_PAST_ROOT,
    QN_GEAR_NO_ROOM_FOR_SPOKES,
    QN_GEAR_SOUND,
} qn_gear_fault;

enum { QN_GEAR_CURVE_DEPTH = 6, QN_GEAR_TOOTH_POINTS = 6 * ((1 << QN_GEAR_CURVE_DEPTH) + 1) };

/* Lengths and angles (in radians) are those of a section square to the axis. */
typedef struct {
    qn_gear gear;
    double module;    /* The normal one. A straight gear is given one too, as its scale. */
    double tolerance; /* As a length. */
    double pressure_angle;
    double pitch;
    double pitch_radius, base_radius, tip_radius, root_radius; /* For a rack, heights. */
    double form_radius; /* Where the involute gives way to the fillet. */
    double back;        /* A ring's outer radius, or the height of a rack's underside. */
    double core_radius; /* Of the circle that fits inside the feet of the teeth. */
    bool undercut;

    /* The first tooth, from its right foot over the tip to its left foot. It is symmetric, and y
     * only moves toward the tip, so points i and count - 1 - i cut it into trapezoids. */
    qn_point tooth[QN_GEAR_TOOTH_POINTS];
    int32_t tooth_count;
    double foot_angle;
    int32_t land_count; /* Points on the root circle between two teeth. */

    double twist;   /* Radians that the section turns per unit of height; a rack slides instead. */
    int32_t layers; /* Of the whole wall, or of each half of a herringbone's. */

    double notch_height; /* The y of the flat, or of the keyway's floor. */
    double key_half_width;
    double hub_radius, window_radius, spoke_half_width;
} qn_gear_plan;

/* The radii and the pitch alone, which any values within their limits have. */
void qn_gear_plan_circles(qn_gear_plan *plan, const qn_gear *gear);
qn_gear_fault qn_gear_plan_tooth(qn_gear_plan *plan);
/* The whole plan, for values within their limits. */
qn_gear_fault qn_gear_plan_try(qn_gear_plan *plan, const qn_gear *gear);

bool qn_gear_check_limits(const qn_gear *gear, qn_error *err);
/* The whole plan, or a refusal. */
bool qn_gear_plan_make(qn_gear_plan *plan, const qn_gear *gear, qn_error *err);

/* How many chords follow an arc to within the tolerance. */
int32_t qn_gear_arc_steps(const qn_gear_plan *plan, double radius, double angle);

/* Appends the section's loops, counter-clockwise. The first is the teeth: each tooth's points and
 * then its land's, and for a rack the bar's four corners last. Then a ring's rim; or the windows,
 * each an outer and an inner arc of equally many points, and the bore. */
void qn_gear_plan_loops(const qn_gear_plan *plan, qn_outline *out);
/* Steps through the loop of the teeth by its points on the root, passing under each tooth. */
int32_t qn_gear_next_root_point(const qn_gear_plan *plan, int32_t index);

#endif
