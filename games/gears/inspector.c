/* The panel of fields for the selected gear, or for the template. */
#include "desk.h"

#include <quoin/number.h>

#include <stdio.h>

static const float STRAIGHT_PRESET_SCALE = 40; /* The presets are about a millimetre across. */

/* Sets of qn_gear_kind. */
enum {
    STRAIGHT = 1 << QN_GEAR_STRAIGHT,
    WHEELS = 1 << QN_GEAR_EXTERNAL | STRAIGHT,
    INVOLUTE = 1 << QN_GEAR_EXTERNAL | 1 << QN_GEAR_INTERNAL | 1 << QN_GEAR_RACK,
    ALL = INVOLUTE | STRAIGHT,
};

/* In points. */
enum { LABEL_WIDTH = 76, NUMBER_WIDTH = 54 };

enum { TAB_TEETH, TAB_BODY, TAB_MOUNT };
static const char *const TABS[] = {"Teeth", "Body", "Mount"};

/* A slider covers the useful values. The box beside it takes any that the field allows. */
typedef struct {
    int32_t tab, kinds;
    gears_field field;
    const char *label;
    qn_ui_range slider;
} row;

static const row ROWS[] = {
    {TAB_TEETH, ALL, GEARS_PROFILE, "Profile"},
    {TAB_TEETH, ALL, GEARS_TEETH, "Teeth", {6, 100, 1}},
    {TAB_TEETH, INVOLUTE, GEARS_MODULE, "Module", {0.5, 8, 0.25}},
    {TAB_TEETH, INVOLUTE, GEARS_PRESSURE_ANGLE, "Pressure", {14, 30, 0.5}},
    {TAB_TEETH, INVOLUTE, GEARS_SHIFT, "Shift", {-1, 1, 0.02}},
    {TAB_TEETH, INVOLUTE, GEARS_BACKLASH, "Backlash", {0, 1, 0.025}},
    {TAB_TEETH, INVOLUTE, GEARS_CLEARANCE, "Clearance", {0, 0.5, 0.01}},
    {TAB_TEETH, INVOLUTE, GEARS_SHORTENING, "Shortening", {0, 0.6, 0.01}},
    {TAB_TEETH, STRAIGHT, GEARS_BODY_RADIUS, "Radius", {5, 100, 0.5}},
    {TAB_TEETH, STRAIGHT, GEARS_TOOTH_HEIGHT, "Height", {0.5, 20, 0.25}},
    {TAB_TEETH, STRAIGHT, GEARS_TOOTH_WIDTH, "Tip width", {0.5, 20, 0.25}},
    {TAB_TEETH, STRAIGHT, GEARS_GAP, "Gap", {0.5, 20, 0.25}},
    {TAB_BODY, ALL, GEARS_THICKNESS, "Thickness", {1, 30, 0.5}},
    {TAB_BODY, INVOLUTE, GEARS_HELIX, "Helix", {-45, 45, 1}},
    {TAB_BODY, INVOLUTE, GEARS_HERRINGBONE, "Herringbone"},
    {TAB_BODY, WHEELS, GEARS_BORE, "Bore", {0, 40, 0.5}},
    {TAB_BODY, WHEELS, GEARS_BORE_SHAPE, "Bore shape"},
    {TAB_BODY, WHEELS, GEARS_SPOKES, "Spokes", {0, 12, 1}},
    {TAB_BODY, ALL, GEARS_METAL, "Metal"},
    {TAB_MOUNT, ALL, GEARS_MOUNT, "Mount"},
    {TAB_MOUNT, ALL, GEARS_RPM, "Motor rpm", {-120, 120, 1}},
    {TAB_MOUNT, ALL, GEARS_LAYER, "Layer", {0, GEARS_LAYERS - 1, 1}},
    {TAB_MOUNT, ALL, GEARS_ANGLE, "Angle", {-180, 180, 5}},
    {TAB_MOUNT, WHEELS, GEARS_HAND, "Clock hand"},
};

static const char *const MOUNT_NOTES[] = {
    [GEARS_PINNED] = "Turns freely on an axle in the board. A rack slides instead.",
    [GEARS_MOTOR] = "Drives whatever it meshes with.",
    [GEARS_LOOSE] = "Lies on the board, and falls when gravity is on.",
    [GEARS_LOCKED] = "Bolted down.",
    [GEARS_STACKED] = "Turns with the gear on a lower layer whose axle it shares.",
    [GEARS_CARRIED] = "Rides on a pin in the gear beneath it, like a planet.",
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
        }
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

static void show_number(const gears_desk *desk, const row *shown, float *value) {
    const qn_field *field = &gears_fields[shown->field];
    const qn_ui_theme *theme = qn_ui_theme_of(desk->ui);
    const qn_text_style style = {
        .size = theme->text_size, .color = theme->text_dim, .anchor = QN_LEFT};
    const qn_ui_range whole_range = {field->min, field->max, field->type == QN_FIELD_INT ? 1 : 0};
    qn_ui_range slider = shown->slider;
    slider.no_readout = true;
    qn_ui_row(desk->ui, (const float[]){LABEL_WIDTH, 0, NUMBER_WIDTH}, 3);
    const qn_rect label = qn_ui_reserve(desk->ui, theme->row_height);
    qn_draw_text(desk->shot->canvas, qn_v2(label.x, label.y + label.h / 2), &style, "%s",
                 shown->label);
    follow(desk, shown->field, qn_ui_slider(desk->ui, "##slid", value, slider));
    follow(desk, shown->field, qn_ui_number_float(desk->ui, "##typed", value, whole_range));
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

static void show_fields(const gears_desk *desk) {
    gears_workbench *bench = desk->bench;
    int32_t kind = (int32_t)bench->shown.fields[GEARS_PROFILE];
    qn_ui_tabs(desk->ui, "Tabs", &bench->tab, TABS, QN_COUNT(TABS));
    qn_ui_push_id(desk->ui, (int32_t)bench->selected); /* Typing must not outlive its gear. */
    for (const row *shown = ROWS; shown < ROWS + QN_COUNT(ROWS); shown++) {
        if (shown->tab == bench->tab && (shown->kinds & 1 << kind)) {
            qn_ui_push_id(desk->ui, (int32_t)shown->field);
            qn_ui_enable(desk->ui, shown->field != GEARS_RPM ||
                                       bench->shown.fields[GEARS_MOUNT] == GEARS_MOTOR);
            show_row(desk, shown);
            qn_ui_pop_id(desk->ui);
        }
    }
    qn_ui_pop_id(desk->ui);
    if (bench->tab == TAB_TEETH && kind == QN_GEAR_STRAIGHT) {
        show_presets(desk);
    } else if (bench->tab == TAB_MOUNT) {
        qn_ui_note(desk->ui, "%s", MOUNT_NOTES[(int32_t)bench->shown.fields[GEARS_MOUNT]]);
    }
}

static void show_sizes(const gears_desk *desk, const qn_placement *gear) {
    cog self = cog_from(gear, NULL);
    if (cog_is_rack(&self)) {
        qn_ui_note(desk->ui, "%s mm long",
                   qn_number_format_rounded(2 * cog_half_length(&self), 2).text);
    } else if (self.valid) {
        qn_ui_note(desk->ui, "Pitch %s · tip %s · root %s mm%s",
                   qn_number_format_rounded(self.sizes.pitch_diameter, 2).text,
                   qn_number_format_rounded(self.sizes.tip_diameter, 2).text,
                   qn_number_format_rounded(self.sizes.root_diameter, 2).text,
                   self.sizes.undercut ? " · undercut" : "");
    }
}

/* Why a gear does not do what its mount promises, or NULL. */
static const char *advice_for(const cog *self, const gears_body *body) {
    if (gears_clashes(body) && self->gear.kind == QN_GEAR_STRAIGHT) {
        return "It overlaps another gear, or has no room in the frame. Straight teeth mesh with "
               "straight teeth that are about as far apart.";
    }
    if (gears_clashes(body)) {
        return "It overlaps another gear, or has no room in the frame. To mesh, two gears need the "
               "same module and pressure angle, and opposite helices.";
    }
    if (body->flags & (GEARS_BLOCKED | GEARS_SEIZED)) {
        return "Its train cannot turn: look for a closed ring of gears, a locked one, or motors "
               "that disagree.";
    }
    if (body->flags & GEARS_STALLED) {
        return "Something is caught in its train, or a rack has reached the frame.";
    }
    if (self->mount == GEARS_MOTOR && cog_is_rack(self)) {
        return "A rack cannot have a motor. Give one to its pinion.";
    }
    if ((self->mount == GEARS_STACKED || self->mount == GEARS_CARRIED) && body->parent < 0) {
        return "No gear on a lower layer holds it, so it is pinned to the board.";
    }
    if (body->train_size == 1 && self->mount == GEARS_PINNED) {
        return cog_is_rack(self) ? "Nothing drives it. Drag its teeth to a gear that turns."
                                 : "Nothing drives it. Drag it to a gear that turns, or make it a "
                                   "motor under Mount.";
    }
    return NULL;
}

static void show_advice(const gears_desk *desk) {
    const int32_t index = gears_selection(desk);
    const cog *cogs = gears_parts_of(desk->sim)->cogs;
    const char *advice =
        index < 0 ? NULL : advice_for(&cogs[index], gears_body_at(desk->sim, index));
    if (advice) {
        qn_ui_note(desk->ui, "%s", advice);
    }
}

static void show_actions(const gears_desk *desk) {
    bool selected = gears_selection(desk) >= 0;
    qn_ui_columns(desk->ui, 2);
    qn_ui_enable(desk->ui, selected && desk->bench->shown.fields[GEARS_LAYER] < GEARS_LAYERS - 1);
    if (qn_ui_styled_button(desk->ui, "Stack", &(qn_button_style){.icon = QN_ICON_LAYERS})) {
        gears_stack(desk);
    }
    qn_ui_tooltip(desk->ui, "Put the template on this gear's axle");
    qn_ui_enable(desk->ui, selected);
    if (qn_ui_styled_button(desk->ui, "Remove", &(qn_button_style){.icon = QN_ICON_TRASH})) {
        gears_remove(desk);
    }
    qn_ui_enable(desk->ui, true);
    qn_ui_columns(desk->ui, 1);
}

void gears_show_inspector(const gears_desk *desk) {
    gears_workbench *bench = desk->bench;
    const qn_panel panel = {
        .margin = {GEARS_MARGIN, GEARS_MARGIN + (desk->cramped ? GEARS_BAR_HEIGHT : 0)},
        .width = GEARS_INSPECTOR_WIDTH};
    qn_ui_begin_panel(desk->ui, "Inspector", &panel);
    if (qn_ui_styled_button(desk->ui, "Create Gear",
                            &(qn_button_style){QN_BUTTON_PRIMARY, QN_ICON_PLUS})) {
        gears_create(desk);
    }
    qn_ui_tooltip(desk->ui, "Add a gear like the template (N)");
    int32_t index = gears_selection(desk);
    const qn_placement gear = *gears_edited_gear(desk);
    if (!bench->refused) {
        bench->shown = gear;
    }
    char title[32] = "Editing the template";
    if (index >= 0) {
        snprintf(title, sizeof title, "Editing gear %d", index + 1);
    }
    qn_ui_heading(desk->ui, title);
    show_fields(desk);
    qn_ui_separator(desk->ui);
    show_sizes(desk, &gear);
    show_advice(desk);
    show_actions(desk);
    if (bench->message.message[0]) {
        const qn_ui_theme *theme = qn_ui_theme_of(desk->ui);
        qn_ui_text(
            desk->ui,
            &(qn_text_style){.color = bench->message_is_error ? theme->danger : theme->accent},
            "%s", bench->message.message);
    }
    qn_ui_end_panel(desk->ui);
}
