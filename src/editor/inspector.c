/* The panel on the right: what is selected, the level, and its look. */
#include "editor/parts.h"
#include "world/level.h"
#include "world/tables.h"

#include "world/records.h"

#include <ctype.h>
#include <string.h>

qn_form qn_editor_form(qn_editor *editor, uint64_t owner) {
    return (qn_form){editor->ui, editor->stage, &editor->tools, &editor->inspector.forms, owner};
}

void qn_editor_end_form(qn_editor *editor, const qn_form *form) {
    if (form->committed) {
        qn_session_end_step(editor->stage->session);
    }
    if (qn_string_text(form->follows)[0]) {
        editor->inspector.follows = form->follows;
    }
}

void qn_editor_track_widget(qn_editor *editor, bool changed) {
    if (changed) {
        qn_session_apply(editor->stage->session);
    }
    if (qn_ui_committed(editor->ui)) {
        qn_session_end_step(editor->stage->session);
    }
}

static void write_setting(const qn_form *form, const qn_node *value, const void *bytes) {
    memcpy(value->at, bytes, value->size);
    qn_session_apply(form->stage->session);
}

int32_t qn_editor_setting_group(qn_editor *editor, qn_setting_group group, const char *heading) {
    const qn_node settings = qn_settings_node(&qn_session_draft(editor->stage->session)->settings);
    qn_form form = qn_editor_form(editor, 0);
    form.write = write_setting;
    int32_t count = 0;
    for (int32_t i = 0; i < qn_node_count(&settings); i++) {
        const qn_node setting = qn_node_child(&settings, i);
        if (setting.row->group != group) {
            continue;
        }
        if (count++ == 0) {
            qn_ui_heading(editor->ui, heading);
        }
        qn_form_node(&form, &setting);
    }
    qn_editor_end_form(editor, &form);
    return count;
}

static void draw_cells(qn_editor *editor) {
    qn_ui *ui = editor->ui;
    qn_region bounds = qn_selection_bounds(&editor->tools.selection);
    qn_cell size = qn_region_size(bounds);
    qn_ui_heading(ui, "Selected cells");
    qn_ui_value(ui, "Extent", size.z > 1 ? "%d x %d x %d" : "%d x %d", size.x, size.y, size.z);
    const qn_editor_hints *hints = &editor->stage->game->editor;
    for (int32_t i = 0; i < hints->tool_count; i++) {
        const qn_cell_tool *tool = &hints->tools[i];
        if (qn_ui_button(ui, qn_path_format("%s (%c)", tool->label, toupper(tool->key)).text)) {
            qn_tools_apply(&editor->tools, tool);
        }
    }
    const char *held =
        editor->stage->game->tables.cells[qn_tile_kind(editor->tools.brush.tile)].name;
    qn_command_wide_button(editor, QN_DO_FILL, qn_path_format("Fill with %s", held).text);
    qn_ui_columns(ui, 2);
    for (qn_command_id id = QN_DO_CUT; id <= QN_DO_DELETE; id++) {
        qn_command_wide_button(editor, id, qn_editor_commands[id].label);
    }
    qn_ui_columns(ui, 1);
    qn_editor_draw_turns(editor);
    if (qn_tables_layer_count(&editor->stage->game->tables) > 1) {
        qn_ui_check(ui, "All layers", &editor->tools.selects_all_layers);
        qn_ui_tooltip(ui, "Moves, turns, copies and deletes every layer that is on show");
    }
    qn_ui_note(ui, "Drag with Shift to select more.");
}

static void draw_selection_tab(qn_editor *editor) {
    qn_placement *placed =
        qn_tools_chosen(&editor->tools, qn_session_draft(editor->stage->session));
    if (placed) {
        qn_editor_draw_placement(editor, placed);
    } else if (editor->tools.selection.count > 0) {
        draw_cells(editor);
    } else {
        qn_ui_note(editor->ui, "Nothing is selected. Click an entity with the arrow (V), or "
                               "drag over cells with the select tool (M).");
    }
}

static void draw_look_tab(qn_editor *editor) {
    qn_ui *ui = editor->ui;
    const qn_tables *tables = &editor->stage->game->tables;
    if (qn_viewport_is_3d(&editor->view)) {
        qn_ui_check(ui, "True light", &editor->view.shows_true_light);
        qn_ui_tooltip(ui, "Shows fog and darkness as the player sees them");
    }
    uint64_t before = qn_sim_level_hash(editor->stage->sim);
    int32_t count = qn_editor_setting_group(editor, QN_GROUP_LIGHT, "Light and fog");
    editor->view.shows_true_light |= qn_sim_level_hash(editor->stage->sim) != before;
    for (int32_t i = 0; i < tables->entity_count; i++) {
        qn_path label = qn_path_format("Place a %s", tables->entities[i].name);
        if (qn_kind_symbol(&tables->entities[i]) == QN_ICON_LIGHT &&
            qn_ui_styled_button(ui, label.text, &(qn_button_style){.icon = QN_ICON_LIGHT})) {
            qn_placement model = qn_placement_default(tables, i);
            qn_tools_hold_entity(&editor->tools, &model);
        }
    }
    count += qn_editor_setting_group(editor, QN_GROUP_MATERIAL, "Materials");
    if (count == 0) {
        qn_ui_note(ui, "This game has no light or material settings.");
    }
}

void qn_editor_draw_inspector(qn_editor *editor) {
    static const char *const TABS[] = {"Selection", "Level", "Look", "Live"};
    qn_ui *ui = editor->ui;
    qn_ui_begin_panel(
        ui, "inspector",
        &(qn_panel){.anchor = QN_TOP_RIGHT,
                    .margin = {0, QN_TOOLBAR_HEIGHT},
                    .width = QN_INSPECTOR_WIDTH,
                    .height = qn_ui_screen(ui).h - QN_TOOLBAR_HEIGHT - QN_STATUS_HEIGHT,
                    .docked = true});
    if (editor->inspector.selectings != editor->tools.selectings) {
        editor->inspector.selectings = editor->tools.selectings;
        editor->world.is_shown = false;
        const bool stays_live = editor->inspector.tab == QN_TAB_LIVE && editor->tools.chosen != 0;
        editor->inspector.tab =
            stays_live || editor->tools.living.bits != 0 ? QN_TAB_LIVE : QN_TAB_SELECTION;
    }
    editor->tools.link.shown = false;
    qn_ui_tabs(ui, "tabs", &editor->inspector.tab, TABS, QN_COUNT(TABS));
    if (editor->inspector.tab == QN_TAB_SELECTION) {
        draw_selection_tab(editor);
    } else if (editor->inspector.tab == QN_TAB_LEVEL) {
        qn_editor_draw_level_tab(editor);
    } else if (editor->inspector.tab == QN_TAB_LIVE) {
        qn_editor_draw_live_page(editor);
    } else {
        draw_look_tab(editor);
    }
    qn_ui_end_panel(ui);
    if (qn_string_text(editor->inspector.follows)[0]) {
        qn_document_go_to(&editor->document, qn_string_text(editor->inspector.follows));
        editor->inspector.follows = (qn_string){0};
    }
    if (!editor->tools.link.shown) {
        editor->tools.link = (qn_link_request){0};
    }
}
