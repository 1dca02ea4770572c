/* The inspector's tabs of fields, for the selected gear or the template. */
#include "desk.h"

#include <stdio.h>

static const float STRAIGHT_PRESET_SCALE = 40; /* The presets are about a millimetre across. */

static const double MILLIMETRES_PER_INCH = 25.4;

/* Sets of qn_gear_kind, and a mark for a field that is a length. */
enum {
    STRAIGHT = 1 << QN_GEAR_STRAIGHT,
    CYCLOID = 1 << QN_GEAR_CYCLOID,
    DISC = 1 << QN_GEAR_DISC,
    RING = 1 << QN_GEAR_INTERNAL,
    BACKED = RING | 1 << QN_GEAR_RACK,
    WHEELS = 1 << QN_GEAR_EXTERNAL | STRAIGHT | CYCLOID | DISC,
    INVOLUTE = 1 << QN_GEAR_EXTERNAL | BACKED,
    ALL = WHEELS | BACKED,
    LENGTH = 1 << QN_GEAR_KIND_COUNT,
};

/* In points. */
enum { LABEL_WIDTH = 76, NUMBER_WIDTH = 54 };

enum { TAB_TEETH, TAB_BODY, TAB_HUB, TAB_MOUNT, TAB_MAKE };
static const char *const TABS[] = {"Teeth", "Body", "Hub", "Mount", "Make"};

/* A slider covers the useful values. The box beside it takes any that the field allows. */
typedef struct {
    int32_t tab, kinds;
    gears_field field;
    const char *label;
    qn_ui_range slider;
} row;

static const row ROWS[] = {
    {TAB_TEETH, ALL, GEARS_PROFILE, "Profile"},
    {TAB_TEETH, ALL & ~DISC, GEARS_TEETH, "Teeth", {6, 100, 1}},
    {TAB_TEETH, INVOLUTE | CYCLOID, GEARS_MODULE, "Module", {0.5, 8, 0.25}},
    {TAB_TEETH, CYCLOID, GEARS_MATE_TEETH, "Mate", {6, 100, 1}},
    {TAB_TEETH, INVOLUTE, GEARS_PRESSURE_ANGLE, "Pressure", {14, 30, 0.5}},
    {TAB_TEETH, INVOLUTE, GEARS_SHIFT, "Shift", {-1, 1, 0.02}},
    {TAB_TEETH, INVOLUTE | CYCLOID | LENGTH, GEARS_BACKLASH, "Backlash", {0, 1, 0.025}},
    {TAB_TEETH, INVOLUTE, GEARS_CLEARANCE, "Clearance", {0, 0.5, 0.01}},
    {TAB_TEETH, INVOLUTE, GEARS_SHORTENING, "Shortening", {0, 0.6, 0.01}},
    {TAB_TEETH, INVOLUTE & ~BACKED, GEARS_FILLET, "Fillet", {0, 0.5, 0.02}},
    {TAB_TEETH, STRAIGHT | DISC | LENGTH, GEARS_BODY_RADIUS, "Radius", {5, 100, 0.5}},
    {TAB_TEETH, STRAIGHT | LENGTH, GEARS_TOOTH_HEIGHT, "Height", {0.5, 20, 0.25}},
    {TAB_TEETH, STRAIGHT | LENGTH, GEARS_TOOTH_WIDTH, "Tip width", {0.5, 20, 0.25}},
    {TAB_TEETH, STRAIGHT | LENGTH, GEARS_GAP, "Gap", {0.5, 20, 0.25}},
    {TAB_BODY, ALL | LENGTH, GEARS_THICKNESS, "Thickness", {1, 30, 0.5}},
    {TAB_BODY, INVOLUTE, GEARS_HELIX, "Helix", {-45, 45, 1}},
    {TAB_BODY, INVOLUTE, GEARS_HERRINGBONE, "Herringbone"},
    {TAB_BODY, ALL | LENGTH, GEARS_CHAMFER, "Chamfer", {0, 3, 0.1}},
    {TAB_BODY, BACKED | LENGTH, GEARS_RIM, "Rim", {0, 30, 0.5}},
    {TAB_BODY, WHEELS, GEARS_SPOKES, "Spokes", {0, 12, 1}},
    {TAB_BODY, WHEELS | RING, GEARS_BOLTS, "Bolts", {0, 12, 1}},
    {TAB_BODY, WHEELS | RING | LENGTH, GEARS_BOLT_CIRCLE, "Bolt circle", {0, 200, 1}},
    {TAB_BODY, WHEELS | RING | LENGTH, GEARS_BOLT_DIAMETER, "Bolt size", {0, 10, 0.5}},
    {TAB_BODY, ALL, GEARS_METAL, "Metal"},
    {TAB_HUB, WHEELS | LENGTH, GEARS_BORE, "Bore", {0, 40, 0.5}},
    {TAB_HUB, WHEELS, GEARS_BORE_SHAPE, "Bore shape"},
    {TAB_HUB, WHEELS | LENGTH, GEARS_NOTCH_DEPTH, "Notch", {0, 5, 0.1}},
    {TAB_HUB, WHEELS | LENGTH, GEARS_KEY_WIDTH, "Key width", {0, 10, 0.5}},
    {TAB_HUB, WHEELS | LENGTH, GEARS_HUB_LENGTH, "Hub length", {0, 30, 0.5}},
    {TAB_HUB, WHEELS | LENGTH, GEARS_HUB_DIAMETER, "Hub size", {0, 60, 0.5}},
    {TAB_HUB, WHEELS | LENGTH, GEARS_SET_SCREW, "Set screw", {0, 8, 0.5}},
    {TAB_HUB, WHEELS | LENGTH, GEARS_BEARING_DIAMETER, "Bearing", {0, 50, 1}},
    {TAB_HUB, WHEELS | LENGTH, GEARS_BEARING_DEPTH, "Its depth", {0, 15, 0.5}},
    {TAB_MAKE, ALL | LENGTH, GEARS_HOLE_ALLOWANCE, "Holes +", {0, 1, 0.05}},
    {TAB_MAKE, ALL, GEARS_EXPORT_TOLERANCE, "Tolerance", {0.0005, 0.01, 0.0005}},
    {TAB_MOUNT, ALL, GEARS_MOUNT, "Mount"},
    {TAB_MOUNT, ALL, GEARS_RPM, "Motor rpm", {-120, 120, 1}},
    {TAB_MOUNT, ALL, GEARS_LAYER, "Layer", {0, GEARS_LAYERS - 1, 1}},
    {TAB_MOUNT, ALL, GEARS_ANGLE, "Angle", {-180, 180, 5}},
    {TAB_MOUNT, WHEELS, GEARS_HAND, "Clock hand"},
};

static const char *const MOUNT_NOTES[] = {
    [QN_COG_PINNED] = "Turns freely on an axle in the board. A rack slides instead.",
    [QN_COG_MOTOR] = "Drives whatever it meshes with.",
    [QN_COG_LOOSE] = "Lies on the board, and falls when gravity is on.",
    [QN_COG_LOCKED] = "Bolted down.",
    [QN_COG_STACKED] = "Turns with the gear on a lower layer whose axle it shares.",
    [QN_COG_CARRIED] = "Rides on a pin in the gear beneath it, like a planet.",
};

static float to_tenths(float value) {
    return roundf(10 * value) / 10;
}

/* Straight teeth of about the size of the involute ones that the fields give. */
static void match_straight_teeth(float *fields) {
    const float pitch = QN_PI * fields[GEARS_MODULE];
    fields[GEARS_BODY_RADIUS] = fields[GEARS_MODULE] * (fields[GEARS_TEETH] / 2 - 1);
    fields[GEARS_TOOTH_HEIGHT] = to_tenths(0.6F * pitch);
    fields[GEARS_TOOTH_WIDTH] = to_tenths(0.2F * pitch);
    fields[GEARS_GAP] = to_tenths(0.35F * pitch);
}

/* Keeps the fields that depend on one another in step. */
static void settle(float *fields, gears_field changed) {
    enum { FEWEST_SPOKES = 3, USUAL_HELIX = 30, ROOMY_RING_TEETH = 48 };
    if (changed == GEARS_SPOKES && fields[GEARS_SPOKES] < FEWEST_SPOKES) {
        fields[GEARS_SPOKES] = fields[GEARS_SPOKES] > FEWEST_SPOKES / 2.0F ? FEWEST_SPOKES : 0;
    } else if (changed == GEARS_HERRINGBONE && fields[GEARS_HERRINGBONE] != 0 &&
               fields[GEARS_HELIX] == 0) {
        fields[GEARS_HELIX] = USUAL_HELIX;
    } else if (changed == GEARS_PROFILE) {
        bool ring = fields[GEARS_PROFILE] == QN_GEAR_INTERNAL;
        fields[GEARS_SHORTENING] = ring ? GEARS_RING_SHORTENING : 0;
        fields[GEARS_TEETH] = qn_maxf(fields[GEARS_TEETH], ring ? ROOMY_RING_TEETH : 0);
        if (fields[GEARS_PROFILE] == QN_GEAR_STRAIGHT) {
            match_straight_teeth(fields);
        } else if (fields[GEARS_PROFILE] == QN_GEAR_DISC) {
            fields[GEARS_BODY_RADIUS] = fields[GEARS_MODULE] * fields[GEARS_TEETH] / 2;
        }
    } else if (changed == GEARS_HUB_LENGTH && fields[GEARS_HUB_DIAMETER] == 0) {
        fields[GEARS_HUB_DIAMETER] = qn_maxf(2 * fields[GEARS_BORE], fields[GEARS_BORE] + 6);
    }
}

/* Call after each widget. */
static void follow(const gears_desk *desk, gears_field field, bool changed) {
    if (changed) {
        settle(desk->bench->shown.fields, field);
        gears_change(desk);
    }
    if (qn_ui_committed(desk->ui)) {
        gears_finish_change(desk);
    }
    qn_ui_tooltip(desk->ui, gears_fields[field].help);
}

/* Files and options spell the choices in lower case, and the panel with a capital. */
static bool show_choice(qn_ui *ui, const row *shown, float *value) {
    enum { MOST_CHOICES = 8 };
    const qn_field *field = &gears_fields[shown->field];
    const int32_t count = qn_min((int32_t)qn_field_max(field) + 1, MOST_CHOICES);
    char names[MOST_CHOICES][16];
    const char *options[MOST_CHOICES];
    for (int32_t i = 0; i < count; i++) {
        const char *name = field->choices[i];
        snprintf(names[i], sizeof names[i], "%c%s", name[0] - 'a' + 'A', name + 1);
        options[i] = names[i];
    }
    int32_t index = (int32_t)*value;
    const bool changed = qn_ui_choice(ui, shown->label, &index, options, count);
    *value = (float)index;
    return changed;
}

static bool show_check(qn_ui *ui, const row *shown, float *value) {
    bool on = *value != 0;
    const bool changed = qn_ui_check(ui, shown->label, &on);
    *value = on ? 1 : 0;
    return changed;
}

static double unit_of(const gears_workbench *bench) {
    return bench->inches ? MILLIMETRES_PER_INCH : 1;
}

qn_number_text gears_length_text(const gears_workbench *bench, double millimetres) {
    return qn_number_format_rounded(millimetres / unit_of(bench), bench->inches ? 4 : 2);
}

static void show_number(const gears_desk *desk, const row *shown, float *value) {
    const qn_field *field = &gears_fields[shown->field];
    const qn_ui_theme *theme = qn_ui_theme_of(desk->ui);
    const qn_text_style style = {
        .size = theme->text_size, .color = theme->text_dim, .anchor = QN_LEFT};
    const double unit = shown->kinds & LENGTH ? unit_of(desk->bench) : 1;
    const qn_ui_range whole_range = {field->min / unit, field->max / unit,
                                     field->type == QN_FIELD_INT ? 1 : 0};
    qn_ui_range slider = shown->slider;
    slider.no_readout = true;
    qn_ui_row(desk->ui, (const float[]){LABEL_WIDTH, 0, NUMBER_WIDTH}, 3);
    const qn_rect label = qn_ui_reserve(desk->ui, theme->row_height);
    qn_draw_text(desk->shot->canvas, qn_v2(label.x, label.y + label.h / 2), &style, "%s",
                 shown->label);
    follow(desk, shown->field, qn_ui_slider(desk->ui, "##slid", value, slider));
    float typed = (float)(*value / unit);
    const bool changed = qn_ui_number_float(desk->ui, "##typed", &typed, whole_range);
    *value = changed ? (float)(typed * unit) : *value;
    follow(desk, shown->field, changed);
}

static void show_row(const gears_desk *desk, const row *shown) {
    float *value = &desk->bench->shown.fields[shown->field];
    switch (gears_fields[shown->field].type) {
    case QN_FIELD_CHOICE:
        follow(desk, shown->field, show_choice(desk->ui, shown, value));
        break;
    case QN_FIELD_BOOL:
        follow(desk, shown->field, show_check(desk->ui, shown, value));
        break;
    default:
        show_number(desk, shown, value);
        break;
    }
}

static void show_presets(const gears_desk *desk) {
    static const char *const LABELS[QN_GEAR_STRAIGHT_PRESETS] = {"Preset 1", "Preset 2"};
    qn_ui_columns(desk->ui, QN_GEAR_STRAIGHT_PRESETS);
    for (int32_t i = 0; i < QN_GEAR_STRAIGHT_PRESETS; i++) {
        if (qn_ui_button(desk->ui, LABELS[i])) {
            qn_gear preset = qn_gear_straight_preset(i);
            float *fields = desk->bench->shown.fields;
            fields[GEARS_TEETH] = (float)preset.teeth;
            fields[GEARS_THICKNESS] = (float)preset.thickness * STRAIGHT_PRESET_SCALE;
            fields[GEARS_BODY_RADIUS] = (float)preset.body_radius * STRAIGHT_PRESET_SCALE;
            fields[GEARS_TOOTH_HEIGHT] = (float)preset.tooth_height * STRAIGHT_PRESET_SCALE;
            fields[GEARS_TOOTH_WIDTH] = (float)preset.tooth_width * STRAIGHT_PRESET_SCALE;
            fields[GEARS_GAP] = (float)preset.gap * STRAIGHT_PRESET_SCALE;
            gears_change(desk);
            gears_finish_change(desk);
        }
    }
    qn_ui_columns(desk->ui, 1);
}

static void take_module(const gears_desk *desk, bool changed, double module) {
    if (changed) {
        desk->bench->shown.fields[GEARS_MODULE] =
            (float)qn_field_clamp(&gears_fields[GEARS_MODULE], module);
    }
    follow(desk, GEARS_MODULE, changed);
}

/* The other two ways to give the size of the teeth: by the inch, and from callipers. */
static void show_other_sizes(const gears_desk *desk) {
    const gears_workbench *bench = desk->bench;
    const qn_gear gear = cog_gear(&bench->shown);
    double pitch = MILLIMETRES_PER_INCH / gear.module;
    const bool by_pitch = qn_ui_number(desk->ui, "Per inch", &pitch, (qn_ui_range){1, 200});
    take_module(desk, by_pitch, MILLIMETRES_PER_INCH / pitch);
    const double module_per_unit = qn_gear_module_for_tip(&gear, unit_of(bench));
    if (module_per_unit > 0) {
        double tip = gear.module / module_per_unit;
        const bool by_tip = qn_ui_number(desk->ui, "Over tips", &tip, (qn_ui_range){0, 4000});
        take_module(desk, by_tip, tip * module_per_unit);
    }
    const qn_gear_standard nearest = qn_gear_nearest_standard(gear.module);
    const bool imperial = nearest.diametral_pitch > 0;
    const qn_path label = qn_path_format(
        imperial ? "Use the nearest standard: %s per inch" : "Use the nearest standard: module %s",
        qn_number_format(imperial ? nearest.diametral_pitch : nearest.module).text);
    if (fabs(nearest.module / gear.module - 1) > 1e-5) {
        take_module(desk, qn_ui_button(desk->ui, label.text), nearest.module);
    }
}

static void show_making(const gears_desk *desk) {
    const double unit = unit_of(desk->bench);
    double kerf = qn_sim_settings(desk->sim)->numbers[GEARS_SETTING_KERF] / unit;
    if (qn_ui_number(desk->ui, "Kerf", &kerf, (qn_ui_range){0, 10 / unit, 0.001})) {
        gears_set_kerf(desk, kerf * unit);
    }
    if (qn_ui_committed(desk->ui)) {
        gears_finish_change(desk);
    }
    qn_ui_tooltip(desk->ui, "The full width of the laser's cut, for every SVG and DXF");
    qn_ui_check(desk->ui, "Inches", &desk->bench->inches);
    qn_ui_tooltip(desk->ui, "Type and show lengths in inches");
}

void gears_show_fields(const gears_desk *desk) {
    gears_workbench *bench = desk->bench;
    int32_t kind = (int32_t)bench->shown.fields[GEARS_PROFILE];
    qn_ui_tabs(desk->ui, "Tabs", &bench->tab, TABS, QN_COUNT(TABS));
    qn_ui_push_id(desk->ui, (int32_t)bench->selected); /* Typing must not outlive its gear. */
    for (const row *shown = ROWS; shown < ROWS + QN_COUNT(ROWS); shown++) {
        if (shown->tab == bench->tab && (shown->kinds & 1 << kind)) {
            qn_ui_push_id(desk->ui, (int32_t)shown->field);
            qn_ui_enable(desk->ui, shown->field != GEARS_RPM ||
                                       bench->shown.fields[GEARS_MOUNT] == QN_COG_MOTOR);
            show_row(desk, shown);
            qn_ui_pop_id(desk->ui);
        }
    }
    qn_ui_enable(desk->ui, true);
    if (bench->tab == TAB_TEETH && (1 << kind & (INVOLUTE | CYCLOID))) {
        show_other_sizes(desk);
    }
    qn_ui_pop_id(desk->ui);
    if (bench->tab == TAB_TEETH && kind == QN_GEAR_STRAIGHT) {
        show_presets(desk);
    } else if (bench->tab == TAB_MAKE) {
        show_making(desk);
    } else if (bench->tab == TAB_MOUNT) {
        qn_ui_note(desk->ui, "%s", MOUNT_NOTES[(int32_t)bench->shown.fields[GEARS_MOUNT]]);
    }
}
