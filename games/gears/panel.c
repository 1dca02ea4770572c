/* The toolbars, the shortcuts, and the files that go in and out. */
#include "workbench.h"

#include <string.h>

enum { ROOMY_WIDTH = 900, INSPECTOR_REACH = 280, QUESTION_WIDTH = 360 }; /* Points. */

static const char *const FORMATS[] = {".stl", ".obj", ".glb", ".svg", ".dxf", ".csv"};
static const char *const FORMAT_NAMES[] = {"STL", "OBJ", "GLB", "SVG", "DXF", "CSV"};
static const char *const MACHINE_NAMES[] = {"Workshop",    "Clock",    "Planetary set",
                                            "Fifty gears", "Surprise", "Empty board"};

static qn_gear gear_to_export(const gears_desk *desk) {
    int32_t index = gears_selection(desk);
    const gears_parts *parts = gears_parts_of(desk->sim);
    qn_gear gear = index < 0 ? cog_gear(&desk->bench->template_gear)
                             : cog_fitted_gear(parts->cogs, parts->count, index);
    gear.tolerance = qn_gear_default().tolerance;
    return gear;
}

static void ask_for_file(const gears_desk *desk, gears_errand errand) {
    gears_workbench *bench = desk->bench;
    const char *machine = bench->file.text[0] ? bench->file.text : NULL;
    qn_file_request request = {"Open a machine", machine, ".json"};
    qn_path suggestion =
        qn_path_format("gear-%d%s", gear_to_export(desk).teeth, FORMATS[bench->export_format]);
    if (errand == GEARS_SAVING) {
        request = (qn_file_request){"Save the machine", machine ? machine : "machine.json", ".json",
                                    true};
    } else if (errand == GEARS_EXPORTING) {
        request = (qn_file_request){"Export the gear", suggestion.text,
                                    FORMATS[bench->export_format], true};
    }
    bench->errand = errand;
    qn_ui_ask_for_file(desk->ui, &request);
}

/* `file` is empty for a bundled machine. */
static void offer_level(const gears_desk *desk, const qn_level *level, const char *file) {
    qn_level_copy(&desk->bench->next_level, level);
    desk->bench->next_file = qn_path_format("%s", file);
}

static void open_next_level(const gears_desk *desk) {
    gears_workbench *bench = desk->bench;
    qn_session_open(desk->session, &bench->next_level);
    qn_level_free(&bench->next_level);
    bench->file = bench->next_file;
    gears_select(desk, 0);
    gears_frame_machine(bench, desk->sim);
    if (bench->file.text[0]) {
        gears_say(bench, false, "Opened %s", qn_path_name(bench->file.text));
    }
}

static void ask_about_unsaved(const gears_desk *desk) {
    qn_ui *ui = desk->ui;
    qn_ui_begin_dialog(ui, "Replace this machine?", QUESTION_WIDTH);
    qn_ui_label(ui, "It has changes that are not in a file.");
    qn_ui_columns(ui, 2);
    bool keeps = qn_ui_styled_button(ui, "Keep it", &(qn_button_style){QN_BUTTON_PRIMARY});
    bool replaces = qn_ui_styled_button(ui, "Replace", &(qn_button_style){QN_BUTTON_DANGER});
    if (qn_ui_end_dialog(ui) || keeps) {
        qn_level_free(&desk->bench->next_level);
    } else if (replaces) {
        open_next_level(desk);
    }
}

static void take_offered_level(const gears_desk *desk) {
    if (!desk->bench->next_level.tables) {
        return;
    }
    if (qn_session_unsaved(desk->session)) {
        ask_about_unsaved(desk);
    } else {
        open_next_level(desk);
    }
}

static bool run_errand(const gears_desk *desk, const char *path, qn_error *err) {
    if (desk->bench->errand == GEARS_EXPORTING) {
        qn_gear gear = gear_to_export(desk);
        return qn_gear_export(&gear, path, err);
    }
    if (desk->bench->errand == GEARS_SAVING) {
        gears_keep_positions(desk);
        return qn_session_save_level(desk->session, path, err);
    }
    qn_level level = {0};
    bool loaded = qn_level_load(&level, &gears_game.tables, path, err);
    if (loaded) {
        offer_level(desk, &level, path);
    }
    qn_level_free(&level);
    return loaded;
}

static void show_file_chooser(const gears_desk *desk) {
    gears_workbench *bench = desk->bench;
    qn_path path;
    qn_error err;
    if (qn_ui_file_chooser(desk->ui, &path) != QN_FILE_CHOSEN) {
        return;
    }
    if (!run_errand(desk, path.text, &err)) {
        gears_say(bench, true, "%s", err.message);
    } else if (bench->errand == GEARS_EXPORTING) {
        gears_say(bench, false, "Exported %s", qn_path_name(path.text));
    } else if (bench->errand == GEARS_SAVING) {
        gears_say(bench, false, "Saved %s", qn_path_name(path.text));
        bench->file = path;
    }
}

static void open_machine(const gears_desk *desk, int32_t machine) {
    qn_level level = qn_level_empty(&gears_game.tables);
    level.seed = qn_hash_mix(qn_sim_level(desk->sim)->seed, (uint64_t)qn_sim_ticks(desk->sim));
    level.settings.numbers[GEARS_SETTING_MACHINE] = machine;
    qn_rng rng = qn_rng_seed(level.seed);
    if (gears_generate(&level, &rng, NULL)) {
        offer_level(desk, &level, "");
    }
    qn_level_free(&level);
}

static void switch_gravity(const gears_desk *desk) {
    double *gravity = &qn_session_draft(desk->session)->settings.numbers[GEARS_SETTING_GRAVITY];
    *gravity = 1 - *gravity;
    qn_session_apply(desk->session);
    qn_session_end_step(desk->session);
}

static void show_history_tools(const gears_desk *desk) {
    qn_ui_enable(desk->ui, qn_session_can_undo(desk->session));
    if (qn_ui_tool(desk->ui, QN_ICON_UNDO, "Undo (Ctrl+Z)", false)) {
        qn_session_undo(desk->session);
    }
    qn_ui_enable(desk->ui, qn_session_can_redo(desk->session));
    if (qn_ui_tool(desk->ui, QN_ICON_REDO, "Redo (Ctrl+Y)", false)) {
        qn_session_redo(desk->session);
    }
    qn_ui_enable(desk->ui, true);
}

static void show_toolbar(const gears_desk *desk) {
    qn_ui *ui = desk->ui;
    qn_ui_begin_panel(ui, "Tools",
                      &(qn_panel){.anchor = QN_TOP_RIGHT, .margin = {12, 12}, .horizontal = true});
    int32_t machine = qn_setting_int(qn_sim_settings(desk->sim), GEARS_SETTING_MACHINE);
    qn_ui_next_size(ui, 140, 0);
    if (qn_ui_choice(ui, "##Machine", &machine, MACHINE_NAMES, QN_COUNT(MACHINE_NAMES))) {
        open_machine(desk, machine);
    }
    if (qn_ui_tool(ui, QN_ICON_DICE, "Grow a machine at random", false)) {
        open_machine(desk, GEARS_SURPRISE);
    }
    qn_ui_separator(ui);
    show_history_tools(desk);
    if (qn_ui_tool(ui, QN_ICON_FOLDER, "Open a machine (Ctrl+O)", false)) {
        ask_for_file(desk, GEARS_OPENING);
    }
    if (qn_ui_tool(ui, QN_ICON_SAVE, "Save the machine (Ctrl+S)", false)) {
        ask_for_file(desk, GEARS_SAVING);
    }
    qn_ui_separator(ui);
    qn_ui_next_size(ui, 70, 0);
    qn_ui_choice(ui, "##Format", &desk->bench->export_format, FORMAT_NAMES, QN_COUNT(FORMAT_NAMES));
    if (qn_ui_styled_button(ui, "Export gear", &(qn_button_style){.icon = QN_ICON_CUBE})) {
        ask_for_file(desk, GEARS_EXPORTING);
    }
    qn_ui_end_panel(ui);
}

static bool show_switch(qn_ui *ui, const char *label, bool on) {
    return qn_ui_styled_button(ui, label, &(qn_button_style){QN_BUTTON_QUIET, .selected = on});
}

static void show_switches(const gears_desk *desk) {
    qn_ui *ui = desk->ui;
    gears_views *views = &desk->bench->views;
    qn_ui_begin_panel(
        ui, "Views",
        &(qn_panel){.anchor = QN_BOTTOM_RIGHT, .margin = {12, 12}, .horizontal = true});
    if (show_switch(ui, "Gravity",
                    qn_setting_bool(qn_sim_settings(desk->sim), GEARS_SETTING_GRAVITY))) {
        switch_gravity(desk);
    }
    qn_ui_tooltip(ui, "Gears whose mount is loose fall toward the front");
    qn_ui_separator(ui);
    views->no_labels ^= show_switch(ui, "Speeds", !views->no_labels);
    views->pitch_circles ^= show_switch(ui, "Pitch circles", views->pitch_circles);
    views->colliders ^= show_switch(ui, "Colliders", views->colliders);
    views->wireframe ^= show_switch(ui, "Wireframe", views->wireframe);
    views->vertices ^= show_switch(ui, "Vertices", views->vertices);
    qn_ui_end_panel(ui);
}

static void press_key(const gears_desk *desk, qn_ui_key key) {
    switch (key) {
    case QN_UI_KEY_DELETE:
        gears_remove(desk);
        break;
    case QN_UI_KEY_UNDO:
        qn_session_undo(desk->session);
        break;
    case QN_UI_KEY_REDO:
        qn_session_redo(desk->session);
        break;
    case QN_UI_KEY_SAVE:
        ask_for_file(desk, GEARS_SAVING);
        break;
    case QN_UI_KEY_OPEN:
        ask_for_file(desk, GEARS_OPENING);
        break;
    default:
        break;
    }
}

static void use_keyboard(const gears_desk *desk) {
    const qn_ui_input *input = qn_ui_input_of(desk->ui);
    for (int32_t i = 0; i < input->key_count; i++) {
        press_key(desk, input->keys[i].key);
    }
    if (strchr(input->typed, ' ') && desk->bench->pointer.gesture == GEARS_DRAGGING) {
        gears_remove(desk);
    }
    if (strpbrk(input->typed, "wW")) {
        gears_select(desk, 0);
    }
    if (strpbrk(input->typed, "nN")) {
        gears_create(desk);
    }
    if (strpbrk(input->typed, "gG")) {
        switch_gravity(desk);
    }
    if (strpbrk(input->typed, "fF")) {
        gears_frame_machine(desk->bench, desk->sim);
    }
}

static const char *hint(const gears_desk *desk) {
    if (desk->bench->pointer.gesture == GEARS_DRAGGING) {
        return "Bring it near a gear with the same teeth to mesh them\nShift: no snapping · Space: "
               "remove";
    }
    return "Drag a gear to move it, or the board to look around\nWheel: zoom · Shift+drag: pan · "
           "F: show all · W: template";
}

static void use_brass_theme(qn_ui_theme *theme) {
    theme->panel = qn_rgb(0x221D19);
    theme->border = qn_rgb(0x473C31);
    theme->control = qn_rgb(0x382F27);
    theme->control_hover = qn_rgb(0x4D4135);
    theme->well = qn_rgb(0x15110E);
    theme->text = qn_rgb(0xF4EBD8);
    theme->text_dim = qn_rgb(0xB8AA93);
    theme->accent = qn_rgb(0xE2AE4E);
    theme->on_accent = qn_rgb(0x24170A);
    theme->danger = qn_rgb(0xF5705C);
    theme->label_share = 0.315F;
}

void gears_panel(const qn_shot *shot, struct qn_ui *ui, qn_session *session) {
    const gears_desk desk = {shot->art,
                             shot->sim,
                             session,
                             ui,
                             shot->canvas,
                             &shot->camera3,
                             qn_ui_screen(ui).w < ROOMY_WIDTH};
    use_brass_theme(qn_ui_theme_of(ui));
    qn_text_style hint_style = {
        .size = 12, .color = qn_rgb(0xE4DAC6), .outline = qn_rgb(0x1A120C), .line_spacing = 1.2F};
    desk.bench->cover = desk.cramped ? INSPECTOR_REACH / qn_ui_screen(ui).w : 0;
    qn_ui_label_at(ui, desk.cramped ? QN_BOTTOM_RIGHT : QN_BOTTOM_LEFT,
                   qn_v2(16, desk.cramped ? 62 : 16), &hint_style, "%s", hint(&desk));
    gears_show_inspector(&desk);
    show_toolbar(&desk);
    show_switches(&desk);
    take_offered_level(&desk);
    show_file_chooser(&desk);
    gears_use_pointer(&desk);
    if (!qn_ui_has_keyboard(ui)) {
        use_keyboard(&desk);
    }
}
