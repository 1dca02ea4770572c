/* The machines that come with the workshop. */
#include "cog.h"

/* One gear of a machine. Zero fields take the default, or are taken from the gear that it
 * `follows`. */
typedef struct {
    int32_t teeth;
    /* The number, from 1, of an earlier gear. On the same layer it meshes with that gear, `toward`
     * degrees from its centre. On another layer, or as a ring, it shares its centre. */
    int32_t follows;
    float toward;
    qn_vec2 at; /* If it follows none. */
    gears_metal metal;
    int32_t spokes, layer;
    qn_cog_mount mount;
    float rpm, module, thickness, helix, angle, bore;
    qn_gear_kind kind;
    gears_hand hand;
} gear_spec;

static const gear_spec WORKSHOP[] = {
    {14, .at = {112, 104}, GEARS_STEEL, .mount = QN_COG_MOTOR, .rpm = 24},
    {44, 1, 80, .spokes = 6},
    {16, 2, .metal = GEARS_STEEL, .layer = 1, .mount = QN_COG_STACKED},
    {40, 3, 18, .metal = GEARS_COPPER, .spokes = 5, .layer = 1},
    {23, 2, 84, .metal = GEARS_BLUED},
    {26, 1, -22, .metal = GEARS_COPPER},
    {21, 6, 14, .metal = GEARS_STEEL},
    {58, 7, 26, .spokes = 6},
    {20, 8, .metal = GEARS_STEEL, .layer = 1, .mount = QN_COG_STACKED},
    {44, 9, -42, .metal = GEARS_BLUED, .spokes = 5, .layer = 1},
    {28, 8, 88, .metal = GEARS_STEEL},
    {32, 11, -8, .metal = GEARS_COPPER, .spokes = 4},
    {19, 4, 70, .layer = 1},
    {12, .at = {45, 285}, GEARS_COPPER, .mount = QN_COG_LOOSE},
    {14, .at = {455, 358}, GEARS_BRASS, .mount = QN_COG_LOOSE},
};

/* 90/12 * 96/12 is 60 from the second hand to the minute hand, and 45/15 * 48/12 is 12 from there
 * to the hour hand, in teeth so large that their axle clears the wheels below. At -1 rpm it keeps
 * true time. */
static const gear_spec CLOCK[] = {
    {12, .at = {190, 108}, GEARS_STEEL, .mount = QN_COG_MOTOR, .rpm = -30, .module = 2,
     .thickness = 5, .bore = 6, .hand = GEARS_SECOND_HAND},
    {90, 1, 100, .spokes = 5},
    {12, 2, .metal = GEARS_STEEL, .layer = 1, .mount = QN_COG_STACKED},
    {96, 3, -8, .spokes = 6, .layer = 1, .angle = -60, .hand = GEARS_MINUTE_HAND},
    {15, 4, .metal = GEARS_STEEL, .layer = 2, .mount = QN_COG_STACKED, .module = 3.5F},
    {45, 5, -38, .metal = GEARS_COPPER, .spokes = 4, .layer = 2},
    {12, 6, .metal = GEARS_STEEL, .layer = 3, .mount = QN_COG_STACKED},
    {48, 5, .metal = GEARS_COPPER, .spokes = 6, .layer = 3, .angle = 55, .hand = GEARS_HOUR_HAND},
};

/* With the ring locked, the carrier turns once for every 1 + 60/24 turns of the sun. */
static const gear_spec PLANETARY[] = {
    {80, .at = {250, 200}, GEARS_STEEL, .spokes = 6},
    {24, 1, .metal = GEARS_COPPER, .layer = 1, .mount = QN_COG_MOTOR, .rpm = 21, .thickness = 14,
     .helix = 25},
    {18, 2, 90, .layer = 1, .mount = QN_COG_CARRIED},
    {18, 2, 210, .layer = 1, .mount = QN_COG_CARRIED},
    {18, 2, 330, .layer = 1, .mount = QN_COG_CARRIED},
    {60, 2, .metal = GEARS_BLUED, .layer = 1, .mount = QN_COG_LOCKED, .helix = -25,
     .kind = QN_GEAR_INTERNAL},
    {24, 1, 20, .spokes = 4},
};

static void inherit(qn_placement *gear, const qn_placement *from, bool meshes) {
    static const gears_field SHARED[] = {GEARS_MODULE, GEARS_THICKNESS, GEARS_BORE};
    for (int32_t i = 0; i < QN_COUNT(SHARED); i++) {
        gear->fields[SHARED[i]] = from->fields[SHARED[i]];
    }
    const float helix = from->fields[GEARS_HELIX];
    gear->fields[GEARS_HELIX] = meshes && helix != 0 ? -helix : 0;
    gear->at = from->at;
}

static void set_fields(float *fields, const gear_spec *spec) {
    const struct {
        gears_field field;
        float value;
    } given[] = {
        {GEARS_PROFILE, (float)spec->kind},
        {GEARS_TEETH, (float)spec->teeth},
        {GEARS_METAL, (float)spec->metal},
        {GEARS_SPOKES, (float)spec->spokes},
        {GEARS_LAYER, (float)spec->layer},
        {GEARS_MOUNT, (float)spec->mount},
        {GEARS_RPM, spec->rpm},
        {GEARS_MODULE, spec->module},
        {GEARS_THICKNESS, spec->thickness},
        {GEARS_HELIX, spec->helix},
        {GEARS_ANGLE, spec->angle},
        {GEARS_BORE, spec->bore},
        {GEARS_HAND, (float)spec->hand},
    };
    for (int32_t i = 0; i < QN_COUNT(given); i++) {
        if (given[i].value != 0) {
            fields[given[i].field] = given[i].value;
        }
    }
    fields[GEARS_HOLE_ALLOWANCE] = GEARS_USUAL_ALLOWANCE;
    fields[GEARS_HERRINGBONE] = fields[GEARS_HELIX] != 0 ? 1 : 0;
    if (spec->kind == QN_GEAR_INTERNAL) {
        fields[GEARS_SHORTENING] = GEARS_RING_SHORTENING;
    }
}

static qn_placement *add_gear(qn_level *level, const gear_spec *spec) {
    qn_placement *gear = qn_level_place(level, 0, qn_cell_at(0, 0, 0));
    if (spec->follows == 0) {
        set_fields(gear->fields, spec);
        cog_place_at(gear, spec->at.x, spec->at.y);
        return gear;
    }
    const qn_placement *earlier = &level->placements.items[spec->follows - 1];
    bool meshes =
        earlier->fields[GEARS_LAYER] == (float)spec->layer && spec->kind != QN_GEAR_INTERNAL;
    inherit(gear, earlier, meshes);
    set_fields(gear->fields, spec);
    if (meshes) {
        qn_cog other = cog_from(earlier, NULL);
        qn_cog self = cog_from(gear, NULL);
        other.pose.angle = qn_radians(spec->toward);
        qn_pose at =
            qn_pose_to_world(other.pose, (qn_pose){.x = qn_cog_meshing_distance(&other, &self)});
        cog_place_at(gear, at.x, at.y);
    }
    return gear;
}

static void add_gears(qn_level *level, const gear_spec *specs, int32_t count) {
    for (int32_t i = 0; i < count; i++) {
        add_gear(level, &specs[i]);
    }
}

/* Fifty gears, each driven by the last. Rows of nine wind up the board, with an idler between. */
static void add_long_train(qn_level *level) {
    enum { GEARS = 50, PER_ROW = 10 };
    add_gear(level, &(gear_spec){16, .at = {104, 58}, GEARS_STEEL, .mount = QN_COG_MOTOR, .rpm = 30,
                                 .module = 2, .bore = 6});
    for (int32_t i = 1; i < GEARS; i++) {
        int32_t place = i % PER_ROW;
        bool climbs = place == 0 || place == PER_ROW - 1;
        float along = i / PER_ROW % 2 == 0 ? 0 : 180;
        int32_t teeth = climbs ? 16 : 16 + place % 4 * 4;
        add_gear(level, &(gear_spec){teeth, i, climbs ? 90 : along, .metal = (gears_metal)(i % 3),
                                     .spokes = teeth >= 24 ? 5 : 0});
    }
}

/* Whether the last gear is on the board and touches only the gear that it follows. */
static bool has_room(const qn_level *level, int32_t follows) {
    int32_t last = level->placements.count - 1;
    qn_cog self = cog_from(&level->placements.items[last], NULL);
    bool clear = cog_room_to_edge(&self) > GEARS_CELL_MM;
    for (int32_t i = 0; clear && i < last; i++) {
        qn_cog other = cog_from(&level->placements.items[i], NULL);
        clear = i == follows - 1 ||
                qn_cog_distance(&self, &other) > qn_cog_radius(&self) + qn_cog_radius(&other) + 1;
    }
    return clear;
}

/* Grows a tree of gears from one motor. */
static void add_surprise(qn_level *level, qn_rng *rng) {
    enum { GEARS = 22, TRIES = 300 };
    add_gear(level,
             &(gear_spec){16, .at = {280, 200}, GEARS_STEEL, .mount = QN_COG_MOTOR, .rpm = 20});
    for (int32_t i = 0; i < TRIES && level->placements.count < GEARS; i++) {
        gear_spec spec = {0};
        spec.teeth = qn_rng_range(rng, 12, qn_rng_one_in(rng, 2) ? 50 : 28);
        spec.follows = qn_rng_range(rng, 1, level->placements.count);
        spec.toward = qn_rng_float(rng, 0, 360);
        spec.metal = (gears_metal)qn_rng_below(rng, GEARS_METAL_COUNT);
        spec.spokes = spec.teeth > 20 ? qn_rng_range(rng, 3, 6) : 0;
        uint32_t id = add_gear(level, &spec)->id;
        if (!has_room(level, spec.follows)) {
            qn_level_remove(level, id);
        }
    }
}

void gears_place_gearbox(qn_level *level, const qn_gearbox *box) {
    for (const qn_cog *cog = box->cogs; cog < box->cogs + box->count; cog++) {
        qn_placement *gear = qn_level_place(level, 0, qn_cell_at(0, 0, 0));
        cog_set_gear(gear, &cog->gear);
        cog_place_at(gear, GEARS_BOARD_WIDTH / 2.0 + cog->pose.x,
                     GEARS_BOARD_DEPTH / 2.0 + cog->pose.y);
        gear->fields[GEARS_MOUNT] = (float)cog->mount;
        gear->fields[GEARS_LAYER] = (float)cog->layer;
        gear->fields[GEARS_RPM] = cog->mount == QN_COG_MOTOR ? cog->rpm : gear->fields[GEARS_RPM];
        gear->fields[GEARS_METAL] = (float)((cog - box->cogs) % 2 == 0 ? GEARS_STEEL : GEARS_BRASS);
        if (cog->mount == QN_COG_CARRIED || cog->mount == QN_COG_LOCKED) {
            gear->fields[GEARS_METAL] = cog->mount == QN_COG_LOCKED ? GEARS_BLUED : GEARS_COPPER;
        }
    }
}

bool gears_generate(qn_level *level, qn_rng *rng, qn_error *err) {
    if (!qn_grid_create(&level->grid, qn_cell_at(GEARS_BOARD_COLUMNS, GEARS_BOARD_ROWS, 1), err)) {
        return false;
    }
    switch ((gears_machine)qn_setting_int(&level->settings, GEARS_SETTING_MACHINE)) {
    case GEARS_WORKSHOP:
        add_gears(level, WORKSHOP, QN_COUNT(WORKSHOP));
        break;
    case GEARS_CLOCK:
        add_gears(level, CLOCK, QN_COUNT(CLOCK));
        break;
    case GEARS_PLANETARY:
        add_gears(level, PLANETARY, QN_COUNT(PLANETARY));
        break;
    case GEARS_LONG_TRAIN:
        add_long_train(level);
        break;
    case GEARS_SURPRISE:
        add_surprise(level, rng);
        break;
    default:
        break;
    }
    return true;
}
