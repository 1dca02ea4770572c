/* Works out what holds each cog and what is in mesh, and fits the gears to each other. */
#include "geometry/machine/machine.h"

enum { RING_BOLTS = 8 };
static const double PIN_WALL = 2.5; /* Between a pin and the edge of its carrier. */

qn_gear_train *qn_machine_create(const qn_cog *cogs, int32_t count) {
    qn_gear_train *machine = QN_NEW(qn_gear_train);
    machine->count = qn_clamp(count, 0, QN_MACHINE_MAX_COGS);
    for (int32_t i = 0; i < machine->count; i++) {
        machine->cogs[i] = cogs[i];
        machine->cogs[i].valid &= cogs[i].mount != QN_COG_LOOSE && cogs[i].layer >= 0 &&
                                  cogs[i].layer < QN_MACHINE_LAYERS;
    }
    for (int32_t i = 0; i < machine->count; i++) {
        machine->holders[i] =
            machine->cogs[i].valid ? qn_cog_holder(machine->cogs, machine->count, i) : -1;
        for (int32_t earlier = 0; earlier < i; earlier++) {
            if (qn_cog_meet(&machine->cogs[earlier], &machine->cogs[i]) == QN_COGS_MESHED) {
                *QN_PUSH(machine->links) = (qn_cog_link){earlier, i};
            }
        }
    }
    return machine;
}

void qn_machine_destroy(qn_gear_train *machine) {
    qn_free(machine->links.items);
    qn_free(machine);
}

int32_t qn_machine_base(const qn_gear_train *machine, int32_t index) {
    while (machine->cogs[index].mount == QN_COG_STACKED && machine->holders[index] >= 0 &&
           is_wheel(&machine->cogs[index]) && is_wheel(&machine->cogs[machine->holders[index]])) {
        index = machine->holders[index];
    }
    return index;
}

int32_t qn_machine_carrier(const qn_gear_train *machine, int32_t index) {
    const int32_t base = qn_machine_base(machine, index);
    return machine->cogs[base].mount == QN_COG_CARRIED ? machine->holders[base] : -1;
}

void qn_machine_layers(const qn_cog *cogs, int32_t count, double heights[QN_MACHINE_LAYERS + 1]) {
    heights[0] = 0;
    for (int32_t layer = 0; layer < QN_MACHINE_LAYERS; layer++) {
        double tallest = 0;
        for (int32_t i = 0; i < count; i++) {
            if (cogs[i].valid && cogs[i].layer == layer) {
                tallest = fmax(tallest, cogs[i].sizes.length + LAYER_GAP);
            }
        }
        heights[layer + 1] = heights[layer] + tallest;
    }
}

/* Gives `cog` the gear, without its spokes if they are in the way. Else it stays as it is. */
static bool change_gear(qn_cog *cog, qn_gear gear) {
    qn_cog changed = *cog;
    changed.gear = gear;
    if (!qn_cog_measure(&changed, NULL)) {
        changed.gear.spokes = 0;
        if (!qn_cog_measure(&changed, NULL)) {
            return false;
        }
    }
    *cog = changed;
    return true;
}

/* A compound has the narrowest of its gears' bores, any shape that one of them has, and the hub of
 * the uppermost. */
static void fit_stacked(qn_gear_train *machine, int32_t index) {
    const int32_t base = qn_machine_base(machine, index);
    qn_gear gear = machine->cogs[index].gear;
    for (int32_t i = 0; i < machine->count; i++) {
        const qn_gear *other = &machine->cogs[i].gear;
        if (i == index || qn_machine_base(machine, i) != base) {
            continue;
        }
        if (other->bore > 0 && (gear.bore == 0 || other->bore < gear.bore)) {
            gear.bore = other->bore;
        }
        if (other->bore_shape > gear.bore_shape) {
            gear.bore_shape = other->bore_shape;
        }
        gear.notch_depth = fmax(gear.notch_depth, other->notch_depth);
        gear.key_width = fmax(gear.key_width, other->key_width);
        gear.hole_allowance = fmax(gear.hole_allowance, other->hole_allowance);
        if (machine->cogs[i].layer > machine->cogs[index].layer) {
            gear.hub_length = gear.set_screw = 0;
        }
    }
    if (index != base) {
        const qn_gear *first = &machine->cogs[base].gear;
        gear.bearing_diameter = first->bearing_depth > 0 ? 0 : first->bearing_diameter;
        gear.bearing_depth = 0;
    }
    change_gear(&machine->cogs[index], gear);
}

static double to_microns(double length) {
    return round(length * 1000) / 1000;
}

static void add_pin_hole(qn_cog *carrier, const qn_cog *planet) {
    qn_gear gear = carrier->gear;
    const qn_pose at = qn_pose_to_local(carrier->pose, planet->pose);
    const double pin = rod_for(planet->gear.bore, planet->gear.hole_allowance);
    const qn_gear_hole hole = {to_microns(at.x), to_microns(at.y),
                               pin + fmax(RUNNING_CLEARANCE - gear.hole_allowance, 0)};
    if (is_wheel(planet) && pin > 0 && gear.hole_count < QN_GEAR_MAX_HOLES) {
        gear.holes[gear.hole_count++] = hole;
        change_gear(carrier, gear); /* A hole that it has already does not fit again. */
    }
}

/* The widest bolts that leave the rim a wall. */
static void add_bolt_holes(qn_cog *ring) {
    static const double BOLTS[] = {3, 2.5, 2, 1.6};
    const double rim = (ring->sizes.outer_diameter - ring->sizes.root_diameter) / 2;
    qn_gear gear = ring->gear;
    for (int32_t i = 0; i < QN_COUNT(BOLTS) && gear.bolts == 0; i++) {
        if (BOLTS[i] + gear.hole_allowance + 2.05 * LEAST_WALL < rim) {
            gear.bolts = RING_BOLTS;
            gear.bolt_diameter = BOLTS[i];
            change_gear(ring, gear);
        }
    }
}

static void fit(qn_gear_train *machine) {
    qn_cog *cogs = machine->cogs;
    for (int32_t i = 0; i < machine->links.count; i++) {
        const qn_cog_link link = machine->links.items[i];
        qn_gear_pair pair;
        qn_cog_match(&cogs[link.first], &cogs[link.second], &pair, NULL);
    }
    for (int32_t i = 0; i < machine->count; i++) {
        if (cogs[i].valid) {
            fit_stacked(machine, i);
        }
    }
    for (int32_t i = 0; i < machine->count; i++) {
        if (cogs[i].mount == QN_COG_CARRIED && machine->holders[i] >= 0) {
            add_pin_hole(&cogs[machine->holders[i]], &cogs[i]);
        }
        if (cogs[i].valid && cogs[i].mount == QN_COG_LOCKED && qn_cog_is_ring(&cogs[i])) {
            add_bolt_holes(&cogs[i]);
        }
    }
}

void qn_machine_fit(qn_cog *cogs, int32_t count) {
    qn_gear_train *machine = qn_machine_create(cogs, count);
    fit(machine);
    for (int32_t i = 0; i < machine->count; i++) {
        cogs[i] = machine->cogs[i].valid ? machine->cogs[i] : cogs[i];
    }
    qn_machine_destroy(machine);
}

static void spread_phase(qn_gear_train *machine, int32_t index, bool *in_step) {
    in_step[index] = true;
    for (int32_t i = 0; i < machine->links.count; i++) {
        const qn_cog_link link = machine->links.items[i];
        const int32_t other = link.first == index ? link.second : link.first;
        if ((link.first == index || link.second == index) && !in_step[other]) {
            qn_cog *moved = &machine->cogs[other];
            qn_cog_advance(moved, qn_cog_phase_error(&machine->cogs[index], moved));
            spread_phase(machine, other, in_step);
        }
    }
}

qn_gear_train *qn_machine_create_assembled(const qn_cog *cogs, int32_t count) {
    qn_gear_train *machine = qn_machine_create(cogs, count);
    bool in_step[QN_MACHINE_MAX_COGS] = {0};
    /* What has bolts or pins in it keeps its angle. */
    for (int32_t i = 0; i < machine->count; i++) {
        const int32_t kept = machine->cogs[i].mount == QN_COG_LOCKED ? i : -1;
        const int32_t first = qn_max(kept, qn_machine_carrier(machine, i));
        if (first >= 0 && !in_step[first]) {
            spread_phase(machine, first, in_step);
        }
    }
    for (int32_t i = 0; i < machine->count; i++) {
        if (!in_step[i]) {
            spread_phase(machine, i, in_step);
        }
    }
    fit(machine);
    return machine;
}

static void fit_disc(qn_gear_train *machine, int32_t index) {
    qn_cog *disc = &machine->cogs[index];
    qn_gear gear = disc->gear;
    gear.body_radius = 0;
    for (int32_t i = 0; i < machine->count; i++) {
        const qn_cog *planet = &machine->cogs[i];
        if (planet->mount == QN_COG_CARRIED && machine->holders[i] == index) {
            const double reach = qn_cog_distance(planet, disc) + planet->gear.bore / 2 + PIN_WALL;
            gear.body_radius = fmax(gear.body_radius, ceil(reach));
        }
    }
    change_gear(disc, gear);
}

/* The bolts' spacers must also clear the carriers and planets of the other stages. */
static void fit_bolted_ring(qn_gear_train *machine, int32_t index) {
    qn_cog *ring = &machine->cogs[index];
    qn_gear gear = ring->gear;
    const double bolt = gear.bolt_diameter > 0 ? gear.bolt_diameter : USUAL_BOLT;
    double widest_root = 0;
    for (const qn_cog *other = machine->cogs; other < machine->cogs + machine->count; other++) {
        if (other->valid && qn_cog_is_ring(other) && share_axis(other, ring)) {
            widest_root = fmax(widest_root, other->sizes.root_diameter);
        }
    }
    const double margin = fmax(sleeve_radius(bolt) + 2 * PASSING_ROOM, 1.25 * gear.module);
    gear.bolt_circle = ceil(widest_root + 2 * margin);
    gear.rim = (gear.bolt_circle - ring->sizes.root_diameter) / 2 + margin;
    change_gear(ring, gear);
}

void qn_machine_fit_planetary_frames(qn_gear_train *machine) {
    for (int32_t i = 0; i < machine->count; i++) {
        const qn_cog *cog = &machine->cogs[i];
        if (cog->valid && cog->gear.kind == QN_GEAR_DISC) {
            fit_disc(machine, i);
        } else if (cog->valid && qn_cog_is_ring(cog) && cog->gear.bolt_circle > 0) {
            fit_bolted_ring(machine, i);
        }
    }
}
