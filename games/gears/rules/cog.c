/* One cog: its values, its sizes and its place. */
#include "cog.h"

/* The fields that are a plain number of the gear's. */
static const struct {
    gears_field field;
    size_t offset;
} NUMBERS[] = {
    {GEARS_THICKNESS, offsetof(qn_gear, thickness)},
    {GEARS_MODULE, offsetof(qn_gear, module)},
    {GEARS_PRESSURE_ANGLE, offsetof(qn_gear, pressure_angle)},
    {GEARS_SHIFT, offsetof(qn_gear, shift)},
    {GEARS_BACKLASH, offsetof(qn_gear, backlash)},
    {GEARS_CLEARANCE, offsetof(qn_gear, clearance)},
    {GEARS_SHORTENING, offsetof(qn_gear, shortening)},
    {GEARS_HELIX, offsetof(qn_gear, helix)},
    {GEARS_BODY_RADIUS, offsetof(qn_gear, body_radius)},
    {GEARS_TOOTH_HEIGHT, offsetof(qn_gear, tooth_height)},
    {GEARS_TOOTH_WIDTH, offsetof(qn_gear, tooth_width)},
    {GEARS_GAP, offsetof(qn_gear, gap)},
    {GEARS_BORE, offsetof(qn_gear, bore)},
    {GEARS_FILLET, offsetof(qn_gear, fillet)},
    {GEARS_RIM, offsetof(qn_gear, rim)},
    {GEARS_NOTCH_DEPTH, offsetof(qn_gear, notch_depth)},
    {GEARS_KEY_WIDTH, offsetof(qn_gear, key_width)},
    {GEARS_HUB_DIAMETER, offsetof(qn_gear, hub_diameter)},
    {GEARS_HUB_LENGTH, offsetof(qn_gear, hub_length)},
    {GEARS_SET_SCREW, offsetof(qn_gear, set_screw)},
    {GEARS_BEARING_DIAMETER, offsetof(qn_gear, bearing_diameter)},
    {GEARS_BEARING_DEPTH, offsetof(qn_gear, bearing_depth)},
    {GEARS_CHAMFER, offsetof(qn_gear, chamfer)},
    {GEARS_BOLT_CIRCLE, offsetof(qn_gear, bolt_circle)},
    {GEARS_BOLT_DIAMETER, offsetof(qn_gear, bolt_diameter)},
    {GEARS_HOLE_ALLOWANCE, offsetof(qn_gear, hole_allowance)},
};

double cog_typed_value(float field) {
    return round(field * 1e6) / 1e6;
}

qn_gear cog_gear(const qn_placement *placement) {
    const float *field = placement->fields;
    qn_gear gear = qn_gear_default();
    for (int32_t i = 0; i < QN_COUNT(NUMBERS); i++) {
        *(double *)((char *)&gear + NUMBERS[i].offset) = cog_typed_value(field[NUMBERS[i].field]);
    }
    gear.kind = (qn_gear_kind)field[GEARS_PROFILE];
    gear.teeth = (int32_t)field[GEARS_TEETH];
    gear.herringbone = field[GEARS_HERRINGBONE] != 0 && gear.helix != 0;
    gear.bore_shape = (qn_bore_shape)field[GEARS_BORE_SHAPE];
    gear.spokes = (int32_t)field[GEARS_SPOKES];
    gear.mate_teeth = (int32_t)field[GEARS_MATE_TEETH];
    gear.bolts = (int32_t)field[GEARS_BOLTS];
    gear.tolerance = GEARS_TOLERANCE;
    return gear;
}

static void set_field(qn_placement *placement, gears_field field, double value) {
    placement->fields[field] = (float)qn_field_clamp(&gears_fields[field], value);
}

void cog_set_gear(qn_placement *placement, const qn_gear *gear) {
    for (int32_t i = 0; i < QN_COUNT(NUMBERS); i++) {
        const double value = *(const double *)((const char *)gear + NUMBERS[i].offset);
        if (value != cog_typed_value(placement->fields[NUMBERS[i].field])) {
            set_field(placement, NUMBERS[i].field, value);
        }
    }
    set_field(placement, GEARS_PROFILE, gear->kind);
    set_field(placement, GEARS_TEETH, gear->teeth);
    set_field(placement, GEARS_HERRINGBONE, gear->herringbone);
    set_field(placement, GEARS_BORE_SHAPE, gear->bore_shape);
    set_field(placement, GEARS_SPOKES, gear->spokes);
    set_field(placement, GEARS_BOLTS, gear->bolts);
    if (gear->kind == QN_GEAR_CYCLOID) {
        set_field(placement, GEARS_MATE_TEETH, gear->mate_teeth);
    }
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

void cog_mount_as(qn_cog *self, const qn_placement *placement) {
    self->layer = (int32_t)placement->fields[GEARS_LAYER];
    self->mount = (qn_cog_mount)placement->fields[GEARS_MOUNT];
    self->rpm = placement->fields[GEARS_RPM];
}

qn_cog cog_from(const qn_placement *placement, qn_error *err) {
    qn_cog self = {.gear = cog_gear(placement), .pose = cog_placed_pose(placement)};
    cog_mount_as(&self, placement);
    qn_cog_measure(&self, err);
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

qn_pose cog_twist(const qn_cog *self) {
    if (self->gear.herringbone || self->gear.kind > QN_GEAR_RACK) {
        return (qn_pose){0};
    }
    double helix = self->gear.helix * COG_TURN / 360;
    double run = self->gear.thickness * qn_sin_precise(helix) / qn_cos_precise(helix);
    return qn_cog_is_rack(self) ? (qn_pose){.x = -run}
                                : (qn_pose){.angle = 2 * run / self->sizes.pitch_diameter};
}

static double point_to_edge(qn_pose at) {
    return fmin(fmin(at.x, GEARS_BOARD_WIDTH - at.x), fmin(at.y, GEARS_BOARD_DEPTH - at.y));
}

bool cog_can_be_placed(const qn_cog *self) {
    return point_to_edge(self->pose) >= GEARS_CELL_MM / 2.0;
}

static double rack_room_to_edge(const qn_cog *rack) {
    double room = INFINITY;
    for (int32_t corner = 0; corner < 4; corner++) {
        const qn_pose local = {corner < 2 ? -qn_cog_half_length(rack) : qn_cog_half_length(rack),
                               corner % 2 == 0 ? rack->sizes.back_height : 0};
        room = fmin(room, point_to_edge(qn_pose_to_world(rack->pose, local)));
    }
    return room;
}

double cog_room_to_edge(const qn_cog *self) {
    return qn_cog_is_rack(self) ? rack_room_to_edge(self)
                                : point_to_edge(self->pose) - qn_cog_radius(self);
}

/* The frame pushes with no limit on its force, and would ram such a gear through its neighbours. */
bool cog_fits_frame(const qn_cog *self) {
    if (self->mount == QN_COG_LOOSE || (qn_cog_is_rack(self) && self->mount != QN_COG_LOCKED)) {
        return cog_room_to_edge(self) > -qn_cog_module(self);
    }
    return self->mount != QN_COG_STACKED || 2 * qn_cog_radius(self) <= GEARS_BOARD_DEPTH;
}
