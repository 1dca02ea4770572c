/* Sliders and number fields. */
#include "ui/menu.h"
#include "ui/tool_widgets.h"

#include <quoin/number.h>

#include <float.h>
#include <stdio.h>
#include <string.h>

enum { NUMBER_TEXT = 48, STEPS_IN_RANGE = 200, MOST_DECIMALS = 6, KEY_PRESSES_IN_RANGE = 20 };

static const double UNLIMITED_STEP = 0.01;
static const float POINTS_PER_STEP = 3; /* When a number is dragged. */

static bool has_limits(qn_ui_range range) {
    return range.low < range.high;
}

static double limited(qn_ui_range range, double value) {
    return has_limits(range) ? fmin(fmax(value, range.low), range.high) : value;
}

/* The range's step; by default the power of ten that gives about the usual number of them. */
static double step_of(qn_ui_range range) {
    if (range.step > 0) {
        return range.step;
    }
    return has_limits(range) ? pow(10, round(log10((range.high - range.low) / STEPS_IN_RANGE)))
                             : UNLIMITED_STEP;
}

static double on_step(qn_ui_range range, double value) {
    double step = step_of(range);
    double origin = range.step > 0 ? range.low : 0;
    return limited(range, origin + round((value - origin) / step) * step);
}

/* A NaN that is left alone is no change, though it is unequal to itself. */
static bool differs(double changed, double value) {
    return changed != value && !isnan(changed);
}

/* A value held in a float, and as near to its step as a float can be, has not changed. */
static double unless_same(double changed, double value) {
    return (float)changed == value && fabs(changed - value) < 1 ? value : changed;
}

static int decimals_of(double value) {
    int decimals = 0;
    while (decimals < MOST_DECIMALS && fabs(value - round(value)) > FLT_EPSILON * fabs(value)) {
        value *= 10;
        decimals++;
    }
    return decimals;
}

typedef struct {
    char text[NUMBER_TEXT];
} number_text;

/* With the step's decimals, and more if the value was typed with more. */
static number_text format_number(qn_ui_range range, double value, const char *suffix) {
    number_text result;
    int decimals = qn_max(decimals_of(step_of(range)), decimals_of(value));
    value += 0.0; /* Turns -0 into 0. */
    snprintf(result.text, sizeof result.text, "%.*f%s", decimals, value, suffix ? suffix : "");
    return result;
}

/* Accepts a decimal comma, and the suffix. Anything else that is not a number changes nothing. */
static double parse_number(qn_ui_range range, const char *text, double otherwise) {
    number_text copy;
    snprintf(copy.text, sizeof copy.text, "%s", text);
    char *comma = strchr(copy.text, ',');
    if (comma != NULL) {
        *comma = '.';
    }
    char *number = copy.text + strspn(copy.text, " ");
    char *end = number + strspn(number, "0123456789+-.eE");
    bool only_number =
        end[strspn(end, " ")] == '\0' || (range.suffix && strcmp(end, range.suffix) == 0);
    *end = '\0';
    double value = 0;
    if (!only_number || !qn_number_parse(number, &value)) {
        return otherwise;
    }
    return range.step > 0 ? on_step(range, value) : limited(range, value);
}

static double step_by_keys(qn_ui *ui, const ui_touch *touch, qn_ui_range range, double value,
                           double stride) {
    int32_t direction = qn_ui_take_step(ui, touch, QN_UI_KEY_LEFT, QN_UI_KEY_RIGHT);
    return direction != 0 ? on_step(range, value + direction * fmax(stride, step_of(range)))
                          : value;
}

static float knob_radius(const qn_ui *ui) {
    return roundf(ui->theme.row_height / (qn_ui_in_rows(ui) ? 5.0F : 4.0F));
}

static void paint_slider(qn_ui *ui, const ui_touch *touch, qn_rect track, float fraction) {
    const qn_ui_theme *theme = &ui->theme;
    const float thickness = roundf(theme->row_height / 7);
    float radius = knob_radius(ui);
    qn_vec2 knob = {track.x + track.w * fraction, qn_rect_centre(track).y};
    qn_rect bar = ui_inset(track, -radius, (track.h - thickness) / 2);
    qn_draw_round_rect(ui->canvas, bar, thickness, qn_ui_ink(ui, theme->control_hover));
    bar.w = knob.x - bar.x;
    qn_draw_round_rect(ui->canvas, bar, thickness, qn_ui_ink(ui, theme->accent));
    if (touch->hovered || touch->held) {
        qn_draw_circle(ui->canvas, knob, radius + 4, qn_color_fade(theme->accent, 0.3F));
    }
    qn_draw_circle(ui->canvas, knob, radius,
                   ui->layout.enabled ? theme->text : theme->control_hover);
    if (!qn_ui_in_rows(ui)) {
        qn_ui_paint_focus(ui, touch);
    }
}

/* Room for either end of the range, so that the track keeps its length as the value changes. */
static float readout_width(const qn_ui *ui, qn_ui_range range) {
    const float least_ems = 2.6F;
    number_text low = format_number(range, range.low, range.suffix);
    number_text high = format_number(range, range.high, range.suffix);
    float widest = qn_maxf(qn_ui_text_width(ui, qn_ui_whole(low.text)),
                           qn_ui_text_width(ui, qn_ui_whole(high.text)));
    return ceilf(qn_maxf(widest, ui->theme.text_size * least_ems)) + ui->theme.spacing;
}

/* Sets `control` to the track and the readout. In a menu the whole row takes the focus, but only a
 * press on the track moves the knob. */
static ui_touch place_slider(qn_ui *ui, const char *label, float readout, qn_rect *control) {
    const float natural = 160;
    if (!qn_ui_in_rows(ui)) {
        *control = qn_ui_place_labelled(ui, label, natural);
        qn_rect track = {control->x, control->y, control->w - readout, control->h};
        return qn_ui_touch(ui, qn_ui_id_of(ui, label), track);
    }
    const float width = qn_minf(2 * natural, qn_ui_next_width(ui, 0) / 2);
    ui_touch touch = qn_ui_menu_row(ui, qn_ui_id_of(ui, label), qn_ui_shown(label), width, control);
    *control = ui_cut_right(control, width);
    touch.held &= ui->pressed_at.x >= control->x && ui->pressed_at.x < control->x + width - readout;
    touch.hovered = false;
    return touch;
}

static double slider(qn_ui *ui, const char *label, double value, qn_ui_range range) {
    const float digits = range.no_readout ? 0 : readout_width(ui, range);
    qn_rect rect;
    ui_touch touch = place_slider(ui, label, digits, &rect);
    qn_rect whole = rect;
    qn_rect readout = ui_cut_right(&rect, digits);
    qn_rect track = ui_inset(rect, knob_radius(ui), 0);
    double span = range.high - range.low;

    double changed = step_by_keys(ui, &touch, range, value, span / KEY_PRESSES_IN_RANGE);
    if (touch.held && span > 0) {
        changed =
            on_step(range, range.low + span * (ui->pointer.x - track.x) / qn_maxf(track.w, 1));
    }
    changed = unless_same(changed, value);
    qn_ui_report(ui, &touch, differs(changed, value));
    touch.rect = ui_inset(whole, -2, 0);
    paint_slider(ui, &touch, track,
                 span > 0 ? (float)((limited(range, changed) - range.low) / span) : 0);
    number_text shown =
        format_number(range, round(changed / step_of(range)) * step_of(range), range.suffix);
    if (!range.no_readout) {
        qn_ui_paint_text(ui, readout, qn_ui_whole(shown.text), QN_RIGHT, ui->theme.text);
    }
    return changed;
}

static double drag_number(qn_ui *ui, const ui_touch *touch, qn_ui_range range, double value) {
    if (touch->pressed) {
        ui->drag_start = value;
    }
    if (!touch->held || !ui->dragging) {
        return step_by_keys(ui, touch, range, value, 0);
    }
    double steps = (ui->pointer.x - ui->pressed_at.x) / POINTS_PER_STEP;
    return on_step(range, ui->drag_start + steps * step_of(range));
}

static double number(qn_ui *ui, const char *label, double value, qn_ui_range range) {
    const float natural = 72;
    ui_touch touch =
        qn_ui_touch(ui, qn_ui_id_of(ui, label), qn_ui_place_labelled(ui, label, natural));
    double changed = value;
    qn_ui_point_in_text(ui, &touch);
    if (ui->editing.id != touch.id) {
        changed = drag_number(ui, &touch, range, value);
        changed = unless_same(changed, value);
        qn_ui_report(ui, &touch, differs(changed, value));
        if (qn_ui_wants_editing(ui, &touch) || (touch.clicked && !ui->dragging)) {
            qn_ui_start_editing(ui, touch.id, format_number(range, value, NULL).text, NUMBER_TEXT);
            ui->editing.holds_back = true;
        }
    }
    const char *typed = "";
    ui_edit_state state = qn_ui_edit(ui, &touch, &typed);
    if (qn_ui_has_new_text(ui, touch.id, state) &&
        strcmp(typed, format_number(range, value, NULL).text) != 0) {
        changed = parse_number(range, typed, value);
        ui->committed = differs(changed, value);
    }
    if (state != UI_EDIT_TYPING) {
        qn_ui_paint_field(ui, &touch, format_number(range, changed, range.suffix).text);
    }
    return changed;
}

/* `slider` or `number`, which returns the value as the user leaves it. */
typedef double number_widget(qn_ui *ui, const char *label, double value, qn_ui_range range);

static bool edit_float(number_widget *edit, qn_ui *ui, const char *label, float *value,
                       qn_ui_range range) {
    const float before = *value;
    const double edited = edit(ui, label, before, range);
    if (differs(edited, before)) {
        *value = (float)fmin(fmax(edited, -FLT_MAX), FLT_MAX);
    }
    return differs(*value, before);
}

static bool edit_int(number_widget *edit, qn_ui *ui, const char *label, int32_t *value,
                     qn_ui_range range) {
    range.step = fmax(round(range.step), 1);
    const int32_t before = *value;
    *value = (int32_t)fmin(fmax(round(edit(ui, label, before, range)), INT32_MIN), INT32_MAX);
    return *value != before;
}

bool qn_ui_slider(qn_ui *ui, const char *label, float *value, qn_ui_range range) {
    return edit_float(slider, ui, label, value, range);
}

bool qn_ui_slider_int(qn_ui *ui, const char *label, int32_t *value, qn_ui_range range) {
    return edit_int(slider, ui, label, value, range);
}

bool qn_ui_number(qn_ui *ui, const char *label, double *value, qn_ui_range range) {
    double before = *value;
    *value = number(ui, label, before, range);
    return differs(*value, before);
}

bool qn_ui_number_float(qn_ui *ui, const char *label, float *value, qn_ui_range range) {
    return edit_float(number, ui, label, value, range);
}

bool qn_ui_number_int(qn_ui *ui, const char *label, int32_t *value, qn_ui_range range) {
    return edit_int(number, ui, label, value, range);
}
