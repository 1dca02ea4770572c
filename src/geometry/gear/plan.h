/* A gear's parameters worked out into one tooth and a few radii, from which every shape is made. */
#ifndef QUOIN_GEOMETRY_GEAR_PLAN_H
#define QUOIN_GEOMETRY_GEAR_PLAN_H

#include <quoin/gear.h>

static const double PI = 3.14159265358979323846;

static inline double radians(double degrees) {
    return degrees * PI / 180;
}

static inline double degrees(double angle) {
    return angle * 180 / PI;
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

static inline double arccosine(double cosine) {
    return qn_atan2_precise(other_leg(1, cosine), cosine);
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

static inline qn_vec2 rounded(qn_point point) {
    return qn_v2((float)point.x, (float)point.y);
}

static inline qn_vec2 turned(qn_vec2 point, double sine, double cosine) {
    return rounded(
        (qn_point){point.x * cosine - point.y * sine, point.x * sine + point.y * cosine});
}

/* Sets of qn_gear_kind. */
enum {
    KINDS_STRAIGHT = 1 << QN_GEAR_STRAIGHT,
    KINDS_BEVEL = 1 << QN_GEAR_BEVEL,
    KINDS_WORM = 1 << QN_GEAR_WORM,
    KINDS_WORM_PAIR = KINDS_WORM | 1 << QN_GEAR_WORM_WHEEL,
    KINDS_BACKED = 1 << QN_GEAR_INTERNAL | 1 << QN_GEAR_RACK,
    KINDS_INVOLUTE = 1 << QN_GEAR_EXTERNAL | KINDS_BACKED,
    KINDS_FLAT_WHEEL =
        1 << QN_GEAR_EXTERNAL | KINDS_STRAIGHT | 1 << QN_GEAR_CYCLOID | 1 << QN_GEAR_DISC,
    KINDS_FLAT = KINDS_FLAT_WHEEL | KINDS_BACKED,
    KINDS_WHEEL = KINDS_FLAT_WHEEL | KINDS_BEVEL | KINDS_WORM_PAIR,
    KINDS_ALL = KINDS_WHEEL | KINDS_BACKED,
    KINDS_WITH_MODULE = KINDS_ALL & ~(KINDS_STRAIGHT | 1 << QN_GEAR_DISC),
    KINDS_WITH_BOLTS = KINDS_FLAT_WHEEL | 1 << QN_GEAR_INTERNAL | 1 << QN_GEAR_WORM_WHEEL,
};

static inline bool is_among(const qn_gear *gear, int32_t kinds) {
    return (kinds & 1 << gear->kind) != 0;
}

/* In modules: the narrowest tip, neck, root land or wall that still counts as one. */
static const double LEAST_WIDTH = 0.02;
static const double USUAL_BOLT = 3; /* Millimetres. */

/* What can be wrong with values that are each within their limits, in the order it is checked. */
typedef enum {
    QN_GEAR_GAP_MISFITS,
    QN_GEAR_TIPS_TOUCH,
    QN_GEAR_NO_CONE,
    QN_GEAR_FACE_TOO_WIDE,
    QN_GEAR_NO_ROOT_LAND,
    QN_GEAR_NO_BODY,
    QN_GEAR_NO_FLANK,
    QN_GEAR_POINTED,
    QN_GEAR_CUT_THROUGH,
    QN_GEAR_NO_HELIX,
    QN_GEAR_TOO_TWISTED,
    QN_GEAR_NOTCH_MISFITS,
    QN_GEAR_BORE_PAST_ROOT,
    QN_GEAR_SEAT_MISFITS,
    QN_GEAR_HUB_MISFITS,
    QN_GEAR_SCREW_MISFITS,
    QN_GEAR_CHAMFER_MISFITS,
    QN_GEAR_HOLES_MISFIT,
    QN_GEAR_NO_ROOM_FOR_SPOKES,
    QN_GEAR_SOUND,
} qn_gear_fault;

enum { QN_GEAR_MAX_BOLTS = 24 };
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

    double cone_angle, cone_distance; /* Of a bevel gear's pitch cone. */
    double worm_radius, lead, centre_distance;

    /* Holes are given with their allowance. */
    double bore_radius, seat_radius, screw_radius;
    double notch_height; /* The y of the flat, or of the keyway's floor. */
    double key_half_width;
    qn_gear_hole holes[QN_GEAR_MAX_BOLTS + QN_GEAR_MAX_HOLES];
    int32_t hole_count;
    double least_wall;

    double web_radius; /* Of the middle, that has no windows. */
    double window_radius, spoke_half_width;
} qn_gear_plan;

/* The radii and the pitch alone, which any values within their limits have. */
void qn_gear_plan_circles(qn_gear_plan *plan, const qn_gear *gear);
qn_gear_fault qn_gear_plan_tooth(qn_gear_plan *plan);
/* Everything but the teeth: the bore, the hub, other holes and the spokes. */
qn_gear_fault qn_gear_plan_body(qn_gear_plan *plan);
/* The whole plan, for values within their limits. */
qn_gear_fault qn_gear_plan_try(qn_gear_plan *plan, const qn_gear *gear);

bool qn_gear_check_limits(const qn_gear *gear, qn_error *err);
/* The whole plan, or a refusal. */
bool qn_gear_plan_make(qn_gear_plan *plan, const qn_gear *gear, qn_error *err);

/* How many chords follow an arc to within the tolerance. */
int32_t qn_gear_arc_steps(const qn_gear_plan *plan, double radius, double angle);

/* Adds a point to the right side of the first tooth, from its foot up. */
void qn_gear_add_tooth_point(qn_gear_plan *plan, qn_point point);

/* The circles and the tooth of the kinds that have a file of their own. */
void qn_gear_plan_cycloid_circles(qn_gear_plan *plan);
qn_gear_fault qn_gear_plan_cycloid_tooth(qn_gear_plan *plan);
void qn_gear_plan_bevel_circles(qn_gear_plan *plan);
qn_gear_fault qn_gear_plan_bevel_tooth(qn_gear_plan *plan);
void qn_gear_plan_worm_circles(qn_gear_plan *plan);
qn_gear_fault qn_gear_plan_worm_tooth(qn_gear_plan *plan);
qn_gear_fault qn_gear_plan_worm_wheel_tooth(qn_gear_plan *plan);
/* Each corrects `sizes`, which were filled in as for a flat gear. */
void qn_gear_measure_bevel(const qn_gear_plan *plan, qn_gear_sizes *sizes);
void qn_gear_measure_worm(const qn_gear_plan *plan, qn_gear_sizes *sizes);

/* Along the axis, without the hub. */
double qn_gear_body_length(const qn_gear_plan *plan);
/* How far the bore reaches from the axis, with its seat and its chamfer. */
double qn_gear_mouth_reach(const qn_gear_plan *plan);
/* The radius within which a face is plain but for the bore. */
double qn_gear_plain_radius(const qn_gear_plan *plan);
/* Where a chamfer of the tips starts. Beyond it, a tooth only narrows. */
double qn_gear_shoulder(const qn_gear_plan *plan);

/* A tier's gear, with the bore that runs through the compound. */
qn_gear qn_gear_of_tier(const qn_gear_tier *tiers, int32_t index, bool with_hub);
void qn_gear_turn_outline(qn_outline *outline, double angle);

/* Each of these appends loops that run counter-clockwise. */

/* Each tooth's points and then its land's, and for a rack the bar's four corners last. */
void qn_gear_add_teeth_loop(const qn_gear_plan *plan, qn_outline *out);
/* The windows between the spokes, and the holes for bolts and pins. */
void qn_gear_add_openings(const qn_gear_plan *plan, qn_outline *out);
void qn_gear_add_bore_loop(const qn_gear_plan *plan, qn_outline *out);
void qn_gear_add_circle(const qn_gear_plan *plan, qn_outline *out, qn_point centre, double radius);

/* Replaces `out` with the section of one tier, as it lies in qn_gear_compound_mesh's solid. */
bool qn_gear_compound_outline(const qn_gear_tier *tiers, int32_t index, qn_outline *out,
                              qn_error *err);

#endif
