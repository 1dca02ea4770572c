#include "cog.h"

static const double TURN = 6.283185307179586;
/* In modules: how much nearer and farther than their true distance two gears still run. */
static const double TIGHTEST = 0.02;
static const double LOOSEST = 0.8;

qn_gear cog_gear(const qn_placement *placement) {
    const float *field = placement->fields;
    qn_gear gear = qn_gear_default();
    gear.kind = (qn_gear_kind)field[GEARS_PROFILE];
    gear.teeth = (int32_t)field[GEARS_TEETH];
    gear.thickness = field[GEARS_THICKNESS];
    gear.module = field[GEARS_MODULE];
    gear.pressure_angle = field[GEARS_PRESSURE_ANGLE];
    gear.shift = field[GEARS_SHIFT];
    gear.backlash = field[GEARS_BACKLASH];
    gear.clearance = field[GEARS_CLEARANCE];
    gear.shortening = field[GEARS_SHORTENING];
    gear.helix = field[GEARS_HELIX];
    gear.herringbone = field[GEARS_HERRINGBONE] != 0 && gear.helix != 0;
    gear.body_radius = field[GEARS_BODY_RADIUS];
    gear.tooth_height = field[GEARS_TOOTH_HEIGHT];
    gear.tooth_width = field[GEARS_TOOTH_WIDTH];
    gear.gap = field[GEARS_GAP];
    gear.bore = field[GEARS_BORE];
    gear.bore_shape = (qn_bore_shape)field[GEARS_BORE_SHAPE];
    gear.spokes = (int32_t)field[GEARS_SPOKES];
    gear.tolerance = GEARS_TOLERANCE;
    return gear;
}

qn_pose cog_placed_pose(const qn_placement *placement) {
    return (qn_pose){(placement->at.x + 0.5) * GEARS_CELL_MM,
                     (placement->at.y + 0.5) * GEARS_CELL_MM,
                     placement->fields[GEARS_ANGLE] * TURN / 360};
}

void cog_place_at(qn_placement *placement, double x, double y) {
    placement->at.x = qn_clampf((float)(x / GEARS_CELL_MM - 0.5), 0, GEARS_BOARD_COLUMNS - 1);
    placement->at.y = qn_clampf((float)(y / GEARS_CELL_MM - 0.5), 0, GEARS_BOARD_ROWS - 1);
}

cog cog_from(const qn_placement *placement, qn_error *err) {
    cog self = {
        .gear = cog_gear(placement),
        .pose = cog_placed_pose(placement),
        .layer = (int32_t)placement->fields[GEARS_LAYER],
        .mount = (gears_mount)placement->fields[GEARS_MOUNT],
    };
    self.sound = qn_gear_measure(&self.gear, &self.sizes, err);
    return self;
}

bool cog_same_shape(const qn_placement *a, const qn_placement *b) {
    for (int32_t i = 0; i < GEARS_SHAPE_FIELDS; i++) {
        if (a->fields[i] != b->fields[i]) {
            return false;
        }
    }
    return true;
}

static double length(double x, double y) {
    return sqrt(x * x + y * y);
}

double cog_radius(const cog *self) {
    return self->sizes.outer_diameter / 2;
}

double cog_distance(const cog *a, const cog *b) {
    return length(a->pose.x - b->pose.x, a->pose.y - b->pose.y);
}

double cog_module(const cog *self) {
    return 2 * self->sizes.pitch / TURN;
}

static bool is_rack(const cog *self) {
    return self->gear.kind == QN_GEAR_RACK;
}

static bool is_ring(const cog *self) {
    return self->gear.kind == QN_GEAR_INTERNAL;
}

static double half_length(const cog *rack) {
    return rack->gear.teeth * rack->sizes.pitch / 2;
}

bool cog_covers(const cog *self, double x, double y, double margin) {
    qn_pose at = qn_pose_to_local(self->pose, (qn_pose){x, y, 0});
    double tip = self->sizes.tip_diameter / 2;
    if (is_rack(self)) {
        double past_end = fmax(fabs(at.x) - half_length(self), 0);
        return length(past_end, fmax(fmax(at.y - tip, self->sizes.back_height - at.y), 0)) <=
               margin;
    }
    double distance = length(at.x, at.y);
    return distance <= cog_radius(self) + margin && (!is_ring(self) || distance >= tip - margin);
}

bool cog_fits_frame(const cog *self) {
    const double width = GEARS_BOARD_COLUMNS * GEARS_CELL_MM;
    const double height = GEARS_BOARD_ROWS * GEARS_CELL_MM;
    if (self->mount != GEARS_LOOSE && self->mount != GEARS_STACKED && !is_rack(self)) {
        return true;
    }
    qn_pose span = {2 * cog_radius(self), 2 * cog_radius(self), 0};
    if (is_rack(self)) {
        span = qn_pose_to_world((qn_pose){.angle = self->pose.angle},
                                (qn_pose){.x = 2 * half_length(self)});
    }
    return self->pose.x >= 0 && self->pose.x <= width && self->pose.y >= 0 &&
           self->pose.y <= height && fabs(span.x) <= width && fabs(span.y) <= height;
}

/* A pair is always looked at from its rack, or else from its larger ring. */
static bool leads(const cog *a, const cog *b) {
    if (is_rack(a) || is_rack(b)) {
        return is_rack(a);
    }
    return is_ring(a) && (!is_ring(b) || cog_radius(a) > cog_radius(b));
}

static void order(const cog **lead, const cog **other) {
    if (leads(*other, *lead)) {
        const cog *swapped = *lead;
        *lead = *other;
        *other = swapped;
    }
}

/* Straight teeth roll badly, so they get a third of their height as play. */
static double straight_distance(const cog *a, const cog *b) {
    const double pitch_tolerance = 0.1;
    if (a->gear.kind != b->gear.kind ||
        fabs(a->sizes.pitch / b->sizes.pitch - 1) > pitch_tolerance) {
        return 0;
    }
    double overlap = fmin(a->sizes.tip_diameter - a->sizes.root_diameter,
                          b->sizes.tip_diameter - b->sizes.root_diameter) /
                     2;
    return cog_radius(a) + cog_radius(b) - overlap * 2 / 3;
}

double cog_meshing_distance(const cog *a, const cog *b) {
    order(&a, &b);
    if (a->gear.kind == QN_GEAR_STRAIGHT || b->gear.kind == QN_GEAR_STRAIGHT) {
        return straight_distance(a, b);
    }
    qn_gear gear = a->gear;
    qn_gear mate = b->gear;
    qn_gear_pair pair;
    bool hands_agree = gear.helix == (is_ring(a) ? mate.helix : -mate.helix) &&
                       gear.herringbone == mate.herringbone;
    return hands_agree && qn_gear_match(&gear, &mate, &pair, NULL) ? pair.centre_distance : 0;
}

static bool overlap(const cog *lead, const cog *other) {
    if (!is_rack(other)) {
        return cog_covers(lead, other->pose.x, other->pose.y, cog_radius(other));
    }
    for (int32_t tooth = 0; tooth <= other->gear.teeth; tooth++) {
        qn_pose at = qn_pose_to_world(
            other->pose, (qn_pose){.x = tooth * other->sizes.pitch - half_length(other)});
        if (cog_covers(lead, at.x, at.y, other->sizes.pitch / 2)) {
            return true;
        }
    }
    return false;
}

cog_contact cog_meet(const cog *a, const cog *b) {
    order(&a, &b);
    if (!a->sound || !b->sound || a->layer != b->layer ||
        cog_distance(a, b) > cog_radius(a) + cog_radius(b) || !overlap(a, b)) {
        return COGS_APART;
    }
    double wanted = cog_meshing_distance(a, b);
    double distance = is_rack(a) ? qn_pose_to_local(a->pose, b->pose).y : cog_distance(a, b);
    double slack = (is_ring(a) ? wanted - distance : distance - wanted) / cog_module(a);
    return wanted > 0 && slack > -TIGHTEST && slack < LOOSEST ? COGS_MESHED : COGS_CLASH;
}

qn_gear cog_fitted_gear(const cog *cogs, int32_t count, int32_t index) {
    const cog *self = &cogs[index];
    qn_gear fitted = self->gear;
    for (int32_t i = 0; i < count; i++) {
        if (i == index || cog_meet(self, &cogs[i]) != COGS_MESHED) {
            continue;
        }
        qn_gear mate = cogs[i].gear;
        qn_gear_pair pair;
        bool follows = leads(&cogs[i], self);
        qn_gear_match(follows ? &mate : &fitted, follows ? &fitted : &mate, &pair, NULL);
    }
    return fitted;
}

/* Which tooth, counted counter-clockwise and in fractions, lies in the direction of `other`. */
static double tooth_toward(const cog *self, const cog *other) {
    qn_pose there = qn_pose_to_local(self->pose, other->pose);
    if (is_rack(self)) {
        return (half_length(self) - there.x) / self->sizes.pitch - 0.5;
    }
    double angle = qn_atan2_precise(-there.x, there.y); /* From the first tooth, at +y. */
    if (is_rack(other)) {
        angle = there.angle + TURN / 2;
    } else if (is_ring(other)) {
        angle += TURN / 2; /* It touches its ring on the side away from the ring's centre. */
    }
    return angle / TURN * self->gear.teeth;
}

double cog_phase_error(const cog *kept, const cog *moved) {
    double sign = is_ring(kept) || is_ring(moved) ? -1 : 1;
    double error = tooth_toward(moved, kept) + sign * tooth_toward(kept, moved) - 0.5;
    return error - round(error);
}

void cog_advance(cog *self, double teeth) {
    qn_pose step = is_rack(self) ? (qn_pose){.x = -teeth * self->sizes.pitch}
                                 : (qn_pose){.angle = teeth * TURN / self->gear.teeth};
    self->pose = qn_pose_to_world(self->pose, step);
}

bool cog_has_motor(const cog *self) {
    return self->mount == GEARS_MOTOR && !is_rack(self);
}

qn_pose cog_twist(const cog *self) {
    if (self->gear.herringbone || self->gear.kind == QN_GEAR_STRAIGHT) {
        return (qn_pose){0};
    }
    double helix = self->gear.helix * TURN / 360;
    double run = self->gear.thickness * qn_sin_precise(helix) / qn_cos_precise(helix);
    return is_rack(self) ? (qn_pose){.x = -run}
                         : (qn_pose){.angle = 2 * run / self->sizes.pitch_diameter};
}
