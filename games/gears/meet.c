/* Two cogs: whether they mesh, how far apart, and with which tooth in which gap. */
#include "cog.h"

/* In modules: how much nearer and farther than their true distance two gears still run. */
static const double TIGHTEST = 0.02;
static const double LOOSEST = 0.8;

/* A pair is always looked at from its rack, or else from its larger ring. */
static bool leads(const cog *a, const cog *b) {
    if (cog_is_rack(a) || cog_is_rack(b)) {
        return cog_is_rack(a);
    }
    return cog_is_ring(a) && (!cog_is_ring(b) || cog_radius(a) > cog_radius(b));
}

static void order(const cog **lead, const cog **other) {
    if (leads(*other, *lead)) {
        const cog *swapped = *lead;
        *lead = *other;
        *other = swapped;
    }
}

static double tooth_depth(const cog *self) {
    return fabs(self->sizes.tip_diameter - self->sizes.root_diameter) / 2;
}

/* Straight teeth roll badly, so they get a third of their height as play. */
static double straight_distance(const cog *a, const cog *b) {
    const double pitch_tolerance = 0.1;
    if (a->gear.kind != b->gear.kind ||
        fabs(a->sizes.pitch / b->sizes.pitch - 1) > pitch_tolerance) {
        return 0;
    }
    const double overlap = fmin(tooth_depth(a), tooth_depth(b));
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
    bool hands_agree = gear.helix == (cog_is_ring(a) ? mate.helix : -mate.helix) &&
                       gear.herringbone == mate.herringbone;
    return hands_agree && qn_gear_match(&gear, &mate, &pair, NULL) ? pair.centre_distance : 0;
}

/* Whether `other` reaches at least `depth` into `lead`. */
static bool overlap(const cog *lead, const cog *other, double depth) {
    if (!cog_is_rack(other)) {
        return cog_covers(lead, other->pose.x, other->pose.y, cog_radius(other) - depth);
    }
    for (int32_t tooth = 0; tooth <= other->gear.teeth; tooth++) {
        qn_pose at = qn_pose_to_world(
            other->pose, (qn_pose){.x = tooth * other->sizes.pitch - cog_half_length(other)});
        if (cog_covers(lead, at.x, at.y, other->sizes.pitch / 2 - depth)) {
            return true;
        }
    }
    return false;
}

/* A rack that has run out comes to rest with its end still inside the pinion's tip circle. */
static bool is_past_the_end(const cog *rack, const cog *pinion) {
    const double along = fabs(qn_pose_to_local(rack->pose, pinion->pose).x);
    return along > cog_half_length(rack) + rack->sizes.pitch / 2;
}

cog_contact cog_meet(const cog *a, const cog *b) {
    order(&a, &b);
    if (!a->valid || !b->valid || a->layer != b->layer ||
        cog_distance(a, b) > cog_radius(a) + cog_radius(b) || !overlap(a, b, 0)) {
        return COGS_APART;
    }
    double wanted = cog_meshing_distance(a, b);
    double distance = cog_is_rack(a) ? qn_pose_to_local(a->pose, b->pose).y : cog_distance(a, b);
    double slack = (cog_is_ring(a) ? wanted - distance : distance - wanted) / cog_module(a);
    if (wanted <= 0 || slack <= -TIGHTEST || slack >= LOOSEST) {
        return COGS_CLASH;
    }
    return cog_is_rack(a) && is_past_the_end(a, b) ? COGS_APART : COGS_MESHED;
}

bool cog_only_teeth_overlap(const cog *a, const cog *b) {
    order(&a, &b);
    return !overlap(a, b, fmax(tooth_depth(a), tooth_depth(b)));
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
    if (cog_is_rack(self)) {
        return (cog_half_length(self) - there.x) / self->sizes.pitch - 0.5;
    }
    double angle = qn_atan2_precise(-there.x, there.y); /* From the first tooth, at +y. */
    if (cog_is_rack(other)) {
        angle = there.angle + COG_TURN / 2;
    } else if (cog_is_ring(other)) {
        angle += COG_TURN / 2; /* It touches its ring on the side away from the ring's centre. */
    }
    return angle / COG_TURN * self->gear.teeth;
}

double cog_phase_error(const cog *kept, const cog *moved) {
    double sign = cog_is_ring(kept) || cog_is_ring(moved) ? -1 : 1;
    double error = tooth_toward(moved, kept) + sign * tooth_toward(kept, moved) - 0.5;
    return error - round(error);
}

void cog_advance(cog *self, double teeth) {
    qn_pose step = cog_is_rack(self) ? (qn_pose){.x = -teeth * self->sizes.pitch}
                                     : (qn_pose){.angle = teeth * COG_TURN / self->gear.teeth};
    self->pose = qn_pose_to_world(self->pose, step);
}

void cog_seat_between(cog *planet, const cog *a, const cog *b) {
    order(&a, &b);
    if (!cog_is_ring(a) || cog_is_ring(b)) {
        return;
    }
    cog_advance(planet, cog_phase_error(a, planet));
    /* Its teeth suit both at as many even steps round the sun as sun and ring have teeth. */
    const double turn = COG_TURN * cog_phase_error(b, planet) / (a->gear.teeth + b->gear.teeth);
    const qn_pose seat = qn_pose_to_local(b->pose, planet->pose);
    planet->pose = qn_pose_to_world(b->pose, qn_pose_to_world((qn_pose){.angle = -turn}, seat));
}
