/* A clock's teeth, in the proportions of BS 978 part 2. The flanks are radial. A wheel's tips are
 * the epicycloid that drives its pinion's flanks evenly; a pinion's are arcs that do no work. */
#include "geometry/gear/plan.h"

static const double BOTTOM_CLEARANCE = 0.4; /* Modules. */
static const double KEPT_ADDENDUM = 0.95;   /* Of the height at which a wheel's tips would meet. */

/* In modules. */
typedef struct {
    int32_t most_leaves;
    double width, addendum, tip_arc;
} leaf;

static leaf leaf_of(int32_t leaves) {
    static const leaf LEAVES[] = {{7, 1.05, 0.855, 1.05},
                                  {9, 1.05, 0.67, 0.7},
                                  {10, 1.05, 0.525, 0.525},
                                  {QN_GEAR_MAX_TEETH, 1.25, 0.625, 0.625}};
    const leaf *found = LEAVES;
    while (leaves > found->most_leaves) {
        found++;
    }
    return *found;
}

/* In modules, where a circle of half the pinion's size has taken a point of a wheel's pitch circle,
 * once it has turned by `roll`. `x` is the angle that the point has moved and `y` its radius. */
static qn_point epicycloid(int32_t teeth, int32_t leaves, double roll) {
    const double rolling = leaves / 4.0;
    const double across = rolling * qn_sin_precise(roll);
    const double outward = teeth / 2.0 + rolling * (1 - qn_cos_precise(roll));
    return (qn_point){roll * rolling / (teeth / 2.0) - qn_atan2_precise(across, outward),
                      hypotenuse(across, outward)};
}

/* The roll at which the curve has moved by `angle` or risen to `radius`, whichever is first. */
static double find_roll(int32_t teeth, int32_t leaves, double angle, double radius) {
    enum { BISECTIONS = 44 };
    double low = 0;
    double high = PI;
    for (int32_t i = 0; i < BISECTIONS; i++) {
        const double middle = (low + high) / 2;
        const qn_point at = epicycloid(teeth, leaves, middle);
        if (at.x < angle && at.y < radius) {
            low = middle;
        } else {
            high = middle;
        }
    }
    return low;
}

/* In modules. */
static double addendum_of(int32_t teeth, int32_t mate_teeth) {
    if (teeth < mate_teeth) {
        return leaf_of(teeth).addendum;
    }
    const double point = find_roll(teeth, mate_teeth, PI / 2 / teeth, INFINITY);
    return KEPT_ADDENDUM * (epicycloid(teeth, mate_teeth, point).y - teeth / 2.0);
}

void qn_gear_plan_cycloid_circles(qn_gear_plan *plan) {
    const qn_gear *gear = &plan->gear;
    const double dedendum = gear->teeth > gear->mate_teeth
                                ? PI / 2
                                : addendum_of(gear->mate_teeth, gear->teeth) + BOTTOM_CLEARANCE;
    plan->module = gear->module;
    plan->pitch = PI * gear->module;
    plan->form_radius = plan->pitch_radius = gear->teeth * gear->module / 2;
    plan->tip_radius =
        plan->pitch_radius + gear->module * addendum_of(gear->teeth, gear->mate_teeth);
    plan->root_radius = plan->pitch_radius - gear->module * dedendum;
    plan->centre_distance = (gear->teeth + gear->mate_teeth) * gear->module / 2;
}

static int32_t tip_steps(const qn_gear_plan *plan) {
    return (int32_t)ceil(0.6 / sqrt(plan->gear.tolerance));
}

/* Backlash brings the two sides nearer, so they may meet below the full height. */
static void add_wheel_tip(qn_gear_plan *plan) {
    const qn_gear *gear = &plan->gear;
    const double narrowest = LEAST_WIDTH / gear->teeth;
    const double last = find_roll(gear->teeth, gear->mate_teeth, plan->foot_angle - narrowest,
                                  plan->tip_radius / plan->module);
    for (int32_t i = 0; i <= tip_steps(plan); i++) {
        const qn_point at = epicycloid(gear->teeth, gear->mate_teeth, last * i / tip_steps(plan));
        qn_gear_add_tooth_point(plan, polar(at.y * plan->module, plan->foot_angle - at.x));
        plan->tip_radius = at.y * plan->module;
    }
}

/* One arc, from the flank's end on the pitch circle to the point of the leaf. */
static void add_leaf_tip(qn_gear_plan *plan) {
    const qn_point from = polar(plan->pitch_radius, plan->foot_angle);
    const qn_point chord = {-from.x, plan->tip_radius - from.y};
    const double length = hypotenuse(chord.x, chord.y);
    const double radius = fmax(leaf_of(plan->gear.teeth).tip_arc * plan->module, length / 2);
    const double inward = other_leg(radius, length / 2) / length;
    const qn_point centre = {from.x + chord.x / 2 - chord.y * inward,
                             from.y + chord.y / 2 + chord.x * inward};
    const double start = qn_atan2_precise(from.x - centre.x, from.y - centre.y);
    const double sweep = 2 * arcsine(length / 2 / radius);
    qn_gear_add_tooth_point(plan, from);
    for (int32_t i = 1; i < tip_steps(plan); i++) {
        const qn_point at = polar(radius, start - sweep * i / tip_steps(plan));
        const qn_point point = {centre.x + at.x, centre.y + at.y};
        if (hypotenuse(point.x, point.y) < plan->tip_radius && point.y < plan->tip_radius &&
            qn_atan2_precise(point.x, point.y) < plan->foot_angle) {
            qn_gear_add_tooth_point(plan, point);
        }
    }
    qn_gear_add_tooth_point(plan, (qn_point){0, plan->tip_radius});
}

qn_gear_fault qn_gear_plan_cycloid_tooth(qn_gear_plan *plan) {
    const qn_gear *gear = &plan->gear;
    const bool is_pinion = gear->teeth < gear->mate_teeth;
    const double width =
        (is_pinion ? leaf_of(gear->teeth).width : PI / 2) * plan->module - gear->backlash;
    if (plan->root_radius < plan->module / 4) {
        return QN_GEAR_NO_BODY;
    }
    if (width < plan->module / 2) {
        return QN_GEAR_POINTED;
    }
    plan->foot_angle = width / 2 / plan->pitch_radius;
    qn_gear_add_tooth_point(plan, polar(plan->root_radius, plan->foot_angle));
    (is_pinion ? add_leaf_tip : add_wheel_tip)(plan);
    return QN_GEAR_SOUND;
}
