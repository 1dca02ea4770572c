/* Turns a gearbox's stages into cogs, and finds a compact place for each axle. */
#include "geometry/machine/search.h"

static const float MOTOR_RPM = 60;
enum { DIRECTIONS = 16, RING_BOLTS = 4 };

/* `hand` is 1 or -1. */
static qn_cog *add_cog(const qn_gearbox_desc *desc, qn_gearbox *box, int32_t teeth, double shift,
                       double hand) {
    qn_cog *cog = &box->cogs[box->count++];
    *cog = (qn_cog){.gear = qn_gear_default()};
    cog->gear.teeth = teeth;
    cog->gear.shift = shift + 0.0; /* Adding zero turns -0 into 0. */
    cog->gear.helix = hand * desc->helix + 0.0;
    cog->gear.herringbone = desc->herringbone && hand != 0;
    cog->gear.module = desc->module;
    cog->gear.thickness = desc->thickness;
    cog->gear.pressure_angle = desc->pressure_angle;
    cog->gear.backlash = desc->backlash;
    cog->gear.bore = desc->axle;
    cog->gear.hole_allowance = desc->hole_allowance;
    return cog;
}

/* Measures both, with their tips as the pair needs, and returns their distance. */
static double match(qn_cog *a, qn_cog *b) {
    qn_gear_pair pair = {0};
    qn_cog_match(a, b, &pair, NULL);
    qn_cog_measure(a, NULL);
    qn_cog_measure(b, NULL);
    return pair.centre_distance;
}

/* The axles of a compound train. Axle i has the pinion of stage i and the wheel of the one before.
 */
typedef struct {
    int32_t count;
    double reach[QN_GEARBOX_MAX_STAGES + 1]; /* Of its larger gear. */
    double span[QN_GEARBOX_MAX_STAGES];      /* To the next. */
    double room;                             /* That an axle needs beside a wheel. */
    qn_point places[QN_GEARBOX_MAX_STAGES + 1], best[QN_GEARBOX_MAX_STAGES + 1];
    double least;
} chain;

/* Of the box around the axles from `first` on. A long side counts for more than a short one. */
static double size_from(const chain *axles, int32_t first) {
    qn_point low = {INFINITY, INFINITY};
    qn_point high = {-INFINITY, -INFINITY};
    for (int32_t i = first; i < axles->count; i++) {
        const qn_point at = axles->places[i];
        low = (qn_point){fmin(low.x, at.x - axles->reach[i]), fmin(low.y, at.y - axles->reach[i])};
        high =
            (qn_point){fmax(high.x, at.x + axles->reach[i]), fmax(high.y, at.y + axles->reach[i])};
    }
    return fmax(high.x - low.x, high.y - low.y) + (high.x - low.x) / 8 + (high.y - low.y) / 6;
}

static bool is_clear(const chain *axles, int32_t index) {
    const qn_point at = axles->places[index];
    for (int32_t i = index + 2; i < axles->count; i++) {
        if (hypotenuse(at.x - axles->places[i].x, at.y - axles->places[i].y) <
            fmax(axles->reach[i], axles->reach[index]) + axles->room) {
            return false;
        }
    }
    return true;
}

/* From the output back, since the largest wheels decide most. */
static void place_axle(chain *axles, int32_t index) {
    const int32_t directions = index == axles->count - 2 ? DIRECTIONS / 4 + 1 : DIRECTIONS;
    for (int32_t way = 0; way < directions; way++) {
        const qn_point step = polar(axles->span[index], PI + 2 * PI * way / DIRECTIONS);
        const qn_point from = axles->places[index + 1];
        axles->places[index] = (qn_point){from.x + step.x, from.y + step.y};
        const double size = size_from(axles, index);
        if (size > axles->least - 1e-6 || !is_clear(axles, index)) {
            continue;
        }
        if (index > 0) {
            place_axle(axles, index - 1);
            continue;
        }
        axles->least = size;
        for (int32_t i = 0; i < axles->count; i++) {
            axles->best[i] = axles->places[i];
        }
    }
}

/* Wheels grow toward the output, where the torque is. That also keeps each clear of the next axle.
 */
static void sort_stages(qn_gearbox *box) {
    for (int32_t i = 1; i < box->stage_count; i++) {
        for (int32_t at = i; at > 0 && box->stages[at].driven < box->stages[at - 1].driven; at--) {
            const qn_gearbox_stage moved = box->stages[at];
            box->stages[at] = box->stages[at - 1];
            box->stages[at - 1] = moved;
        }
    }
}

static void lay_out_train(const qn_gearbox_desc *desc, qn_gearbox *box) {
    chain axles = {box->stage_count + 1, .least = INFINITY,
                   .room = sleeve_radius(desc->axle) + 2 * PASSING_ROOM};
    for (int32_t i = 0; i < box->stage_count; i++) {
        const qn_gearbox_stage stage = box->stages[i];
        const double shift = fmax(qn_gearbox_least_shift(desc, stage.driver), 0);
        const double hand = i % 2 == 0 ? 1 : -1; /* The thrusts on a compound gear cancel. */
        qn_cog *pinion = add_cog(desc, box, stage.driver, shift, hand);
        qn_cog *wheel = add_cog(desc, box, stage.driven,
                                fmax(-shift, qn_gearbox_least_shift(desc, stage.driven)), -hand);
        pinion->layer = wheel->layer = i;
        pinion->mount = QN_COG_STACKED;
        axles.span[i] = match(pinion, wheel);
        axles.reach[i] = fmax(axles.reach[i], qn_cog_radius(pinion));
        axles.reach[i + 1] = qn_cog_radius(wheel);
    }
    place_axle(&axles, axles.count - 2);
    for (int32_t i = 0; i < box->count; i++) {
        const qn_point at = axles.best[(i + 1) / 2];
        box->cogs[i].pose = (qn_pose){at.x, at.y};
    }
}

/* Its carrier lies beneath it, and is stacked on the next stage's sun. */
static void lay_out_planetary_stage(const qn_gearbox_desc *desc, qn_gearbox *box, int32_t index) {
    const qn_gearbox_stage stage = box->stages[index];
    const int32_t layer = 2 * (box->stage_count - index) - 1;
    const double shift = fmax(qn_gearbox_least_shift(desc, stage.driver), 0) -
                         fmax(qn_gearbox_least_shift(desc, stage.planet_teeth), 0);
    qn_cog *sun = add_cog(desc, box, stage.driver, shift, 1);
    qn_cog *ring = add_cog(desc, box, stage.driven, -shift, -1);
    qn_cog *planet = add_cog(desc, box, stage.planet_teeth, -shift, -1);
    sun->layer = ring->layer = planet->layer = layer;
    ring->mount = QN_COG_LOCKED;
    ring->gear.kind = QN_GEAR_INTERNAL;
    planet->mount = QN_COG_CARRIED;
    const double orbit = match(sun, planet);
    match(ring, planet);
    ring->gear.bolts = RING_BOLTS;
    ring->gear.bolt_circle = 1; /* This and the carrier's size are worked out at the end. */
    for (int32_t i = 0; i < stage.planets; i++) {
        const qn_point at = polar(orbit, 2 * PI * i / stage.planets);
        planet[i] = *planet;
        planet[i].pose = (qn_pose){at.x, at.y};
    }
    box->count += stage.planets - 1;
    qn_cog *carrier = add_cog(desc, box, stage.driver + stage.planet_teeth, 0, 0);
    carrier->gear.kind = QN_GEAR_DISC;
    carrier->gear.body_radius = orbit + desc->module;
    carrier->layer = layer - 1;
    carrier->mount = layer > 1 ? QN_COG_STACKED : QN_COG_PINNED;
    qn_cog_measure(carrier, NULL);
}

/* A large wheel is lightened, with a web for the pinion that stands on it. */
static void add_spokes(qn_gearbox *box) {
    enum { FEWEST_TEETH = 56, SPOKES = 5 };
    for (int32_t i = 1; i < box->count; i += 2) {
        qn_cog wheel = box->cogs[i];
        wheel.gear.spokes = SPOKES;
        wheel.gear.hub_diameter =
            ceil(box->cogs[i + 1 < box->count ? i + 1 : 0].sizes.outer_diameter);
        if (wheel.gear.teeth >= FEWEST_TEETH && qn_cog_measure(&wheel, NULL)) {
            box->cogs[i] = wheel;
        }
    }
}

void qn_gearbox_lay_out(const qn_gearbox_desc *desc, qn_gearbox *box) {
    box->count = 0;
    sort_stages(box);
    for (int32_t i = 0; desc->planetary && i < box->stage_count; i++) {
        lay_out_planetary_stage(desc, box, i);
    }
    if (!desc->planetary) {
        lay_out_train(desc, box);
        add_spokes(box);
    }
    qn_cog *input = &box->cogs[0];
    qn_cog *output = &box->cogs[box->count - 1];
    input->mount = QN_COG_MOTOR;
    input->rpm = MOTOR_RPM;
    input->gear.bore_shape = output->gear.bore_shape = QN_BORE_FLAT;
    qn_gear_train *machine = qn_machine_create(box->cogs, box->count);
    qn_machine_fit_planetary_frames(machine);
    for (int32_t i = 0; i < box->count; i++) {
        box->cogs[i] = machine->cogs[i];
    }
    qn_machine_destroy(machine);
}
