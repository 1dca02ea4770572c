/* The dialog that finds a gearbox for a ratio, and shows the answer whenever a value changes. */
#include "desk.h"

enum { WIDTH = 400 }; /* Points. */
enum { LARGEST = GEARS_BOARD_DEPTH - 2 * GEARS_CELL_MM };

static void search(gears_designer *designer) {
    designer->found = qn_gearbox_design(&designer->desc, &designer->box, &designer->refusal);
}

void gears_open_designer(const gears_desk *desk) {
    gears_designer *designer = &desk->bench->designer;
    if (designer->desc.ratio == 0) {
        designer->desc = (qn_gearbox_desc){.ratio = 10,
                                           .module = 1,
                                           .thickness = 6,
                                           .max_teeth = 120,
                                           .max_stages = QN_GEARBOX_MAX_STAGES,
                                           .max_size = LARGEST};
    }
    designer->open = designer->starting = true;
    search(designer);
}

static bool show_values(qn_ui *ui, gears_designer *designer) {
    qn_gearbox_desc *desc = &designer->desc;
    if (designer->starting) {
        qn_ui_focus_next(ui);
    }
    designer->starting = false;
    bool changed = qn_ui_number(ui, "Ratio, to 1", &desc->ratio, (qn_ui_range){1, 1e6});
    changed |= qn_ui_check(ui, "Planetary", &desc->planetary);
    changed |= qn_ui_number(ui, "Module", &desc->module, (qn_ui_range){0.3, 8, 0.05});
    changed |= qn_ui_number(ui, "Thickness", &desc->thickness, (qn_ui_range){1, 50, 0.1, " mm"});
    changed |=
        qn_ui_number(ui, "Largest size", &desc->max_size, (qn_ui_range){10, LARGEST, 1, " mm"});
    changed |= qn_ui_number_int(ui, "Most teeth", &desc->max_teeth,
                                (qn_ui_range){12, QN_GEARBOX_MAX_TEETH, 1});
    changed |= qn_ui_number_int(ui, "Most stages", &desc->max_stages,
                                (qn_ui_range){1, QN_GEARBOX_MAX_STAGES, 1});
    return changed;
}

static void show_answer(qn_ui *ui, const qn_gearbox *box) {
    const qn_number_text ratio =
        qn_number_format_rounded((double)box->numerator / (double)box->denominator, 6);
    if (fabs(box->error) < 1e-10) {
        qn_ui_label(ui, "Exactly %s:1", ratio.text);
    } else {
        qn_ui_label(ui, "%s:1, which is %lld/%lld: %s%% off", ratio.text, (long long)box->numerator,
                    (long long)box->denominator, qn_number_format_rounded(box->error, 6).text);
    }
    qn_path stages = {""};
    for (const qn_gearbox_stage *at = box->stages; at < box->stages + box->stage_count; at++) {
        stages = qn_path_format(at->planets > 0 ? "%s%d in a ring of %d · " : "%s%d drives %d · ",
                                stages.text, at->driver, at->driven);
    }
    qn_ui_note(ui, "%s%d by %d mm", stages.text, (int32_t)ceil(box->width),
               (int32_t)ceil(box->depth));
}

void gears_show_designer(const gears_desk *desk) {
    gears_designer *designer = &desk->bench->designer;
    qn_ui *ui = desk->ui;
    if (!designer->open) {
        return;
    }
    qn_ui_begin_dialog(ui, "A gearbox from a ratio",
                       qn_minf(WIDTH, qn_ui_screen(ui).w - 2 * GEARS_MARGIN));
    if (show_values(ui, designer)) {
        search(designer);
    }
    qn_ui_separator(ui);
    if (designer->found) {
        show_answer(ui, &designer->box);
    } else {
        qn_ui_text(ui, &(qn_text_style){.color = qn_ui_theme_of(ui)->danger}, "%s",
                   designer->refusal.message);
    }
    qn_ui_columns(ui, 2);
    const bool cancels = qn_ui_button(ui, "Cancel");
    qn_ui_enable(ui, designer->found);
    const bool builds = qn_ui_styled_button(ui, "Build it", &(qn_button_style){QN_BUTTON_PRIMARY});
    designer->open = !(qn_ui_end_dialog(ui) || cancels || builds);
    if (builds) {
        desk->bench->sheet = GEARS_SHEET_NONE;
        gears_open_preset(desk, GEARS_EMPTY, &designer->box);
    }
}
