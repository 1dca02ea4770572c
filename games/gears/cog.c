/* One cog: its values, its sizes and its place. */
#include "cog.h"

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
                     placement->fields[GEARS_ANGLE] * COG_TURN / 360};
}

void cog_place_at(qn_placement *placement, double x, double y) {
    placement->at.x = qn_clampf((float)(x / GEARS_CELL_MM - 0.5), 0, GEARS_BOARD_COLUMNS - 1);
    placement->at.y = qn_clampf((float)(y / GEARS_CELL_MM - 0.5), 0, GEARS_BOARD_ROWS - 1);
}

void cog_turn_to(qn_placement *placement, double angle) {
    placement->fields[GEARS_ANGLE] = (float)(remainder(angle, COG_TURN) * 360 / COG_TURN);
}

void cog_mount_as(cog *self, const qn_placement *placement) {
    self->layer = (int32_t)placement->fields[GEARS_LAYER];
    self->mount = (gears_mount)placement->fields[GEARS_MOUNT];
    self->hand = (gears_hand)placement->fields[GEARS_HAND];
    self->rpm = placement->fields[GEARS_RPM];
}

cog cog_from(const qn_placement *placement, qn_error *err) {
    cog self = {.gear = cog_gear(placement), .pose = cog_placed_pose(placement)};
    cog_mount_as(&self, placement);
    self.valid = qn_gear_measure(&self.gear, &self.sizes, err);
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
    return 2 * self->sizes.pitch / COG_TURN;
}

bool cog_is_rack(const cog *self) {
    return self->gear.kind == QN_GEAR_RACK;
}

bool cog_is_ring(const cog *self) {
    return self->gear.kind == QN_GEAR_INTERNAL;
}

bool cog_has_motor(const cog *self) {
    return self->mount == GEARS_MOTOR && !cog_is_rack(self);
}

qn_pose cog_twist(const cog *self) {
    if (self->gear.herringbone || self->gear.kind == QN_GEAR_STRAIGHT) {
        return (qn_pose){0};
    }
    double helix = self->gear.helix * COG_TURN / 360;
    double run = self->gear.thickness * qn_sin_precise(helix) / qn_cos_precise(helix);
    return cog_is_rack(self) ? (qn_pose){.x = -run}
                             : (qn_pose){.angle = 2 * run / self->sizes.pitch_diameter};
}

double cog_half_length(const cog *rack) {
    return rack->gear.teeth * rack->sizes.pitch / 2;
}

bool cog_covers(const cog *self, double x, double y, double margin) {
    qn_pose at = qn_pose_to_local(self->pose, (qn_pose){x, y, 0});
    double tip = self->sizes.tip_diameter / 2;
    if (cog_is_rack(self)) {
        double past_end = fmax(fabs(at.x) - cog_half_length(self), 0);
        return length(past_end, fmax(fmax(at.y - tip, self->sizes.back_height - at.y), 0)) <=
               margin;
    }
    double distance = length(at.x, at.y);
    return distance <= cog_radius(self) + margin &&
           (!cog_is_ring(self) || distance >= tip - margin);
}

static double point_to_edge(qn_pose at) {
    return fmin(fmin(at.x, GEARS_BOARD_WIDTH - at.x), fmin(at.y, GEARS_BOARD_DEPTH - at.y));
}

bool cog_can_be_placed(const cog *self) {
    return point_to_edge(self->pose) >= GEARS_CELL_MM / 2.0;
}

static double rack_room_to_edge(const cog *rack) {
    double room = INFINITY;
    for (int32_t corner = 0; corner < 4; corner++) {
        const qn_pose local = {corner < 2 ? -cog_half_length(rack) : cog_half_length(rack),
                               corner % 2 == 0 ? rack->sizes.back_height : 0};
        room = fmin(room, point_to_edge(qn_pose_to_world(rack->pose, local)));
    }
    return room;
}

double cog_room_to_edge(const cog *self) {
    return cog_is_rack(self) ? rack_room_to_edge(self)
                             : point_to_edge(self->pose) - cog_radius(self);
}

/* The frame pushes with no limit on its force, and would ram such a gear through its neighbours. */
bool cog_fits_frame(const cog *self) {
    if (self->mount == GEARS_LOOSE || (cog_is_rack(self) && self->mount != GEARS_LOCKED)) {
        return cog_room_to_edge(self) > -cog_module(self);
    }
    return self->mount != GEARS_STACKED || 2 * cog_radius(self) <= GEARS_BOARD_DEPTH;
}
