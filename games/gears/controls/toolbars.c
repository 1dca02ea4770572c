/* The bar of files and machines at the top, and that of switches at the bottom. On a small screen
 * both fold into one sheet. */
#include "desk.h"

#include <quoin/document.h>

/* The list always shows its title, so that the machine that is open can be chosen afresh. */
static const char *const MACHINE_NAMES[] = {
    "Machines", "Workshop", "Clock", "Planetary set", "Fifty gears", "Surprise", "Empty board"};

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

static void show_machine_choice(const gears_desk *desk) {
    int32_t machine = 0;
    if (qn_ui_choice(desk->ui, "##Machine", &machine, MACHINE_NAMES, QN_COUNT(MACHINE_NAMES)) &&
        machine > 0) {
        gears_open_preset(desk, (gears_machine)(machine - 1), NULL);
    }
    if (qn_ui_tool(desk->ui, QN_ICON_DICE, "Grow a machine at random", false)) {
        gears_open_preset(desk, GEARS_SURPRISE, NULL);
    }
}

static void show_file_tools(const gears_desk *desk) {
    if (qn_ui_tool(desk->ui, QN_ICON_FOLDER, "Open a machine (Ctrl+O)", false)) {
        qn_document_browse(desk->shot->document);
    }
    if (qn_ui_tool(desk->ui, QN_ICON_SAVE, "Save as… (Ctrl+S just saves)", false)) {
        gears_save(desk, true);
    }
}

static void show_exports(const gears_desk *desk) {
    qn_ui *ui = desk->ui;
    gears_show_format_choice(desk);
    qn_ui_tooltip(ui, "STL, 3MF, OBJ and GLB are solids to print; SVG and DXF are outlines to cut");
    const qn_button_style style = {.icon = desk->folded ? QN_ICON_NONE : QN_ICON_CUBE};
    if (qn_ui_styled_button(ui, "Export gear", &style)) {
        gears_export_gear(desk);
    }
    qn_ui_tooltip(ui, "Save the selected gear, or the template");
    if (qn_ui_button(ui, "Export all")) {
        gears_export_machine(desk);
    }
    qn_ui_tooltip(ui, "Save every part, with plates and spacers, the assembly and a sheet to cut");
}

static bool show_switch(qn_ui *ui, const char *label, bool on) {
    return qn_ui_styled_button(ui, label, &(qn_button_style){QN_BUTTON_QUIET, .selected = on});
}

static void show_gravity(const gears_desk *desk) {
    if (show_switch(desk->ui, "Gravity",
                    qn_setting_bool(qn_sim_settings(desk->sim), GEARS_SETTING_GRAVITY))) {
        gears_switch_gravity(desk);
    }
    qn_ui_tooltip(desk->ui, "Gears whose mount is loose fall toward the front (G)");
}

static void show_views(qn_ui *ui, gears_views *views) {
    views->no_labels ^= show_switch(ui, "Speeds", !views->no_labels);
    views->pitch_circles ^= show_switch(ui, "Pitch circles", views->pitch_circles);
    views->colliders ^= show_switch(ui, "Colliders", views->colliders);
    views->wireframe ^= show_switch(ui, "Wireframe", views->wireframe);
    views->vertices ^= show_switch(ui, "Vertices", views->vertices);
}

static void begin_bar(qn_ui *ui, const char *name, qn_anchor anchor) {
    qn_ui_begin_panel(
        ui, name,
        &(qn_panel){.anchor = anchor, .margin = {GEARS_MARGIN, GEARS_MARGIN}, .horizontal = true});
}

static void show_bars(const gears_desk *desk) {
    qn_ui *ui = desk->ui;
    begin_bar(ui, "Tools", QN_TOP_RIGHT);
    qn_ui_next_size(ui, 140, 0);
    show_machine_choice(desk);
    qn_ui_separator(ui);
    show_history_tools(desk);
    show_file_tools(desk);
    qn_ui_separator(ui);
    qn_ui_next_size(ui, 70, 0);
    show_exports(desk);
    qn_ui_end_panel(ui);

    begin_bar(ui, "Views", QN_BOTTOM_RIGHT);
    show_gravity(desk);
    qn_ui_separator(ui);
    show_views(ui, &desk->bench->views);
    qn_ui_end_panel(ui);
}

static void show_sheet_switch(const gears_desk *desk, const char *label, gears_sheet sheet) {
    const bool is_open = desk->bench->sheet == sheet;
    if (qn_ui_styled_button(desk->ui, label, &(qn_button_style){.selected = is_open})) {
        desk->bench->sheet = is_open ? GEARS_SHEET_NONE : sheet;
    }
}

static void show_folded_bar(const gears_desk *desk) {
    begin_bar(desk->ui, "Sheets", QN_TOP_LEFT);
    show_sheet_switch(desk, "Gear", GEARS_SHEET_GEAR);
    show_sheet_switch(desk, "Machine", GEARS_SHEET_MACHINE);
    show_history_tools(desk);
    if (qn_ui_tool(desk->ui, QN_ICON_EYE, "Show the whole machine (F)", false)) {
        gears_frame_machine(desk->bench, desk->sim);
    }
    qn_ui_end_panel(desk->ui);
}

static void show_machine_sheet(const gears_desk *desk) {
    qn_ui *ui = desk->ui;
    const qn_panel panel = gears_side_panel(desk);
    const float tool = qn_ui_theme_of(ui)->row_height;
    qn_ui_begin_panel(ui, "Machine", &panel);
    qn_ui_row(ui, (const float[]){0, tool, tool, tool}, 4);
    show_machine_choice(desk);
    show_file_tools(desk);
    qn_ui_row(ui, (const float[]){70, 0, 0}, 3);
    show_exports(desk);
    qn_ui_columns(ui, 2);
    show_gravity(desk);
    show_views(ui, &desk->bench->views);
    qn_ui_end_panel(ui);
}

void gears_show_toolbars(const gears_desk *desk) {
    (desk->folded ? show_folded_bar : show_bars)(desk);
    if (desk->folded && desk->bench->sheet == GEARS_SHEET_MACHINE) {
        show_machine_sheet(desk);
    }
}
