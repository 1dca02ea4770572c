/* A worm whose thread is straight in a section along its axis (form ZA), and the wheel that a hob
 * of the same form cuts. Turning a worm only slides its thread along, so in each plane square to
 * the wheel's axis it is a rack, and the wheel's gap there is all that this rack sweeps. */
#include "geometry/gear/walls.h"

static const double USUAL_DIAMETER = 10; /* Modules. */
/* Modules that the hob is wider on each side, to make room for the facets of both solids. */
static const double HOB_RELIEF = 0.008;
static const double COARSENESS = 8;  /* Times the tolerance: these surfaces curve both ways. */
static const double LEAST_TIP = 0.1; /* Modules. */
enum { SWEEP_STEPS = 96, MOST_LEVELS = 64 };

void qn_gear_plan_worm_circles(qn_gear_plan *plan) {
    const qn_gear *gear = &plan->gear;
    const bool is_worm = gear->kind == QN_GEAR_WORM;
    const double wheel_radius = (is_worm ? gear->mate_teeth : gear->teeth) * gear->module / 2;
    plan->module = gear->module;
    plan->pitch = PI * gear->module;
    plan->worm_radius =
        (gear->worm_diameter > 0 ? gear->worm_diameter : USUAL_DIAMETER * gear->module) / 2;
    plan->lead = plan->pitch * (is_worm ? gear->teeth : gear->mate_teeth);
    plan->centre_distance = plan->worm_radius + wheel_radius;
    plan->pitch_radius = is_worm ? plan->worm_radius : wheel_radius;
    plan->tip_radius = plan->pitch_radius + gear->module;
    plan->root_radius = plan->pitch_radius - (1 + gear->clearance) * gear->module;
    const double girth = 2 * PI * plan->worm_radius;
    /* The one that is given is square to the thread, and this one is along the worm's axis. */
    plan->pressure_angle = qn_atan2_precise(tangent(radians(gear->pressure_angle)),
                                            girth / hypotenuse(girth, plan->lead));
}

/* A wheel's teeth rise beside its throat, up to this. */
static double outer_radius(const qn_gear_plan *wheel) {
    return wheel->tip_radius + wheel->module / 2;
}

void qn_gear_measure_worm(const qn_gear_plan *plan, qn_gear_sizes *sizes) {
    sizes->lead = plan->lead;
    sizes->lead_angle = degrees(qn_atan2_precise(plan->lead, 2 * PI * plan->worm_radius));
    if (plan->gear.kind == QN_GEAR_WORM_WHEEL) {
        const double throat = plan->worm_radius - plan->module;
        sizes->outer_diameter =
            2 * fmin(outer_radius(plan),
                     plan->centre_distance - other_leg(throat, plan->gear.thickness / 2));
    }
}

/* Along the worm's axis, at `radius` from it, with no backlash. */
static double thread_half_width(const qn_gear_plan *plan, double radius) {
    return plan->pitch / 4 - (radius - plan->worm_radius) * tangent(plan->pressure_angle);
}

static double signed_lead(const qn_gear_plan *plan) {
    return plan->gear.left_handed ? -plan->lead : plan->lead;
}

static double thread_angle(const qn_gear_plan *worm, double radius) {
    return (thread_half_width(worm, radius) - worm->gear.backlash / 2) * 2 * PI / worm->lead;
}

qn_gear_fault qn_gear_plan_worm_tooth(qn_gear_plan *plan) {
    const double least = LEAST_WIDTH * PI * plan->module / plan->lead;
    const double tip_angle = thread_angle(plan, plan->tip_radius);
    plan->foot_angle = thread_angle(plan, plan->root_radius);
    if (plan->foot_angle > PI / plan->gear.teeth - least) {
        return QN_GEAR_NO_ROOT_LAND;
    }
    if (plan->root_radius < plan->module / 2) {
        return QN_GEAR_NO_BODY;
    }
    if (tip_angle < least) {
        return QN_GEAR_POINTED;
    }
    plan->tolerance *= COARSENESS;
    const int32_t steps = qn_gear_arc_steps(plan, plan->tip_radius, plan->foot_angle - tip_angle);
    for (int32_t i = 0, count = qn_clamp(steps, 4, MOST_LEVELS); i <= count; i++) {
        const double radius =
            plan->root_radius + (plan->tip_radius - plan->root_radius) * i / count;
        qn_gear_add_tooth_point(plan, polar(radius, thread_angle(plan, radius)));
    }
    const int32_t crest = qn_min(qn_gear_arc_steps(plan, plan->tip_radius, tip_angle), MOST_LEVELS);
    for (int32_t i = crest - 1; i >= 0; i--) {
        qn_gear_add_tooth_point(plan, polar(plan->tip_radius, tip_angle * i / crest));
    }
    plan->twist = 2 * PI / signed_lead(plan);
    const double step = 2 * PI / qn_gear_arc_steps(plan, plan->tip_radius, 2 * PI);
    plan->layers = (int32_t)fmin(ceil(fabs(plan->twist) * plan->gear.thickness / step), 1e6);
    plan->core_radius = plan->root_radius - 4 * plan->tolerance;
    return QN_GEAR_SOUND;
}

/* The wheel. A slice is `z` above its middle. */

static double hob_radius(const qn_gear_plan *wheel) {
    return wheel->centre_distance - wheel->root_radius;
}

static double slice_root(const qn_gear_plan *wheel, double z) {
    return wheel->centre_distance - other_leg(hob_radius(wheel), z);
}

/* The angle from a gap's middle to its counter-clockwise side, at `radius`. The other side is that
 * of the slice at -z, mirrored. */
static double gap_side(const qn_gear_plan *wheel, double z, double radius) {
    const double nearest = slice_root(wheel, z);
    const double reach = arccosine(fmin(nearest / radius, 1)); /* It is in the hob this far. */
    const double widening = wheel->gear.backlash / 2 + HOB_RELIEF * wheel->module;
    double widest = -INFINITY;
    for (int32_t i = 0; i <= SWEEP_STEPS; i++) {
        const double turn = reach * (2.0 * i / SWEEP_STEPS - 1);
        const qn_point at = polar(radius, turn);
        const double below_axis = wheel->centre_distance - at.y;
        const double thread = signed_lead(wheel) * qn_atan2_precise(z, below_axis) / (2 * PI) +
                              thread_half_width(wheel, hypotenuse(below_axis, z)) + widening;
        widest = fmax(widest, turn + (thread - at.x) / wheel->pitch_radius);
    }
    return widest;
}

static double tooth_width(const qn_gear_plan *wheel, double z, double radius) {
    return radius *
           (2 * PI / wheel->gear.teeth - gap_side(wheel, z, radius) - gap_side(wheel, -z, radius));
}

/* Lower than the throat allows, where the teeth would else be pointed. */
static double slice_tip(const qn_gear_plan *wheel, double z) {
    enum { BISECTIONS = 16 };
    double low = slice_root(wheel, z);
    double high = fmin(outer_radius(wheel),
                       wheel->centre_distance - other_leg(wheel->worm_radius - wheel->module, z));
    if (tooth_width(wheel, z, high) >= LEAST_TIP * wheel->module) {
        return high;
    }
    for (int32_t i = 0; i < BISECTIONS; i++) {
        const double middle = (low + high) / 2;
        if (tooth_width(wheel, z, middle) >= LEAST_TIP * wheel->module) {
            low = middle;
        } else {
            high = middle;
        }
    }
    return low;
}

static int32_t level_count(const qn_gear_plan *wheel) {
    return qn_clamp((int32_t)ceil(0.45 / sqrt(wheel->gear.tolerance)), 8, MOST_LEVELS);
}

/* The levels crowd toward the root, where the flank bends most. */
static double level_radius(const qn_gear_plan *wheel, double root, double tip, int32_t level) {
    const double share = (double)level / (level_count(wheel) - 1);
    return root + (tip - root) * share * (0.15 + 0.85 * share);
}

/* The plan's own tooth is only the middle slice's, for its measures. */
qn_gear_fault qn_gear_plan_worm_wheel_tooth(qn_gear_plan *plan) {
    const double edge = plan->gear.thickness / 2;
    const double least = LEAST_TIP * plan->module;
    if (plan->root_radius < plan->module || plan->worm_radius < 2 * plan->module) {
        return QN_GEAR_NO_BODY;
    }
    if (edge > 0.9 * (plan->worm_radius - plan->module) ||
        slice_root(plan, edge) > outer_radius(plan) - 2 * least) {
        return QN_GEAR_FACE_TOO_WIDE;
    }
    if (gap_side(plan, 0, plan->root_radius) * plan->root_radius < LEAST_WIDTH * plan->module) {
        return QN_GEAR_NO_ROOT_LAND;
    }
    if (tooth_width(plan, 0, plan->tip_radius) < least) {
        return QN_GEAR_POINTED;
    }
    if (slice_tip(plan, edge) < slice_root(plan, edge) + least) {
        return QN_GEAR_FACE_TOO_WIDE;
    }
    for (int32_t level = 0; level < level_count(plan); level++) {
        const double radius = level_radius(plan, plan->root_radius, plan->tip_radius, level);
        const double angle = PI / plan->gear.teeth - gap_side(plan, 0, radius);
        if (2 * angle * radius < least) {
            return QN_GEAR_CUT_THROUGH;
        }
        plan->foot_angle = level == 0 ? angle : plan->foot_angle;
        qn_gear_add_tooth_point(plan, polar(radius, angle));
    }
    const double step = sqrt(8 * COARSENESS * plan->tolerance * plan->worm_radius) / 2;
    plan->layers = 2 * (int32_t)ceil(edge / step);
    return QN_GEAR_SOUND;
}

static void add_slice(const qn_gear_plan *wheel, double z, float height, qn_vec3 *ring) {
    const int32_t levels = level_count(wheel);
    const double turn = 2 * PI / wheel->gear.teeth;
    const double root = slice_root(wheel, z);
    const double tip = slice_tip(wheel, z);
    for (int32_t level = 0; level < levels; level++) {
        const double radius = level_radius(wheel, root, tip, level);
        const double right = gap_side(wheel, z, radius) - turn / 2;
        const double left = turn / 2 - gap_side(wheel, -z, radius);
        for (int32_t tooth = 0; tooth < wheel->gear.teeth; tooth++) {
            const qn_vec2 rising = rounded(polar(radius, -(tooth * turn + right)));
            const qn_vec2 falling = rounded(polar(radius, -(tooth * turn + left)));
            ring[2 * levels * tooth + level] = qn_v3(rising.x, rising.y, height);
            ring[2 * levels * (tooth + 1) - 1 - level] = qn_v3(falling.x, falling.y, height);
        }
    }
}

void qn_gear_add_worm_wheel_walls(const qn_gear_plan *plan, double z, qn_solid *solid) {
    const double thickness = plan->gear.thickness;
    qn_solid_begin_wall(solid, QN_WALL_OUTER, 2 * level_count(plan) * plan->gear.teeth);
    for (int32_t i = 0; i <= plan->layers; i++) {
        const double height = i == plan->layers ? thickness : thickness * i / plan->layers;
        add_slice(plan, height - thickness / 2, (float)(z + height), qn_solid_ring(solid));
    }
    qn_solid_end_wall(solid);
}
