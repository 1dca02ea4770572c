/* The editor on a phone: one short bar, whose buttons pull out one panel at a time. */
#include "editor/parts.h"

enum { COMMANDS_WIDTH = 240, BAR_SPACING = 3 };

bool qn_editor_uses_drawers(const qn_editor *editor) {
    return qn_ui_input_of(editor->ui)->by_finger &&
           qn_ui_screen(editor->ui).w < QN_EDITOR_LEAST_WIDTH;
}

qn_vec2 qn_editor_drawer_widths(const qn_editor *editor) {
    static const qn_vec2 WIDTHS[] = {[QN_DRAWER_COMMANDS] = {COMMANDS_WIDTH, 0},
                                     [QN_DRAWER_PALETTE] = {QN_PALETTE_WIDTH, 0},
                                     [QN_DRAWER_INSPECTOR] = {0, QN_INSPECTOR_WIDTH}};
    return WIDTHS[editor->drawer];
}

/* A finger shows no tooltips, so each row has its label. Choosing one shuts the drawer. */
static bool command_row(qn_editor *editor, const qn_command *command, bool selected) {
    const qn_button_style style = {.icon = command->icon, .selected = selected};
    const bool chosen = qn_command_can_run(editor, command) &&
                        qn_ui_styled_button(editor->ui, command->label, &style);
    editor->drawer = chosen ? QN_DRAWER_NONE : editor->drawer;
    return chosen;
}

static void draw_commands(qn_editor *editor) {
    qn_ui *ui = editor->ui;
    qn_ui_begin_panel(
        ui, "commands",
        &(qn_panel){.margin = {0, QN_TOOLBAR_HEIGHT},
                    .width = COMMANDS_WIDTH,
                    .height = qn_ui_screen(ui).h - QN_TOOLBAR_HEIGHT - QN_STATUS_HEIGHT,
                    .docked = true});
    for (qn_tool tool = 0; tool < QN_TOOL_COUNT; tool++) {
        if (command_row(editor, &qn_editor_tools[tool], editor->tools.tool == tool)) {
            qn_tools_take(&editor->tools, tool);
        }
    }
    if (qn_viewport_is_3d(&editor->view)) {
        qn_ui_heading(ui, "View");
        qn_editor_draw_view_rows(editor);
    }
    qn_ui_heading(ui, "Commands");
    for (qn_command_id id = 0; id < QN_DO_HELP; id++) {
        const bool is_on_bar = id == QN_DO_UNDO || id == QN_DO_REDO;
        if (!is_on_bar && command_row(editor, &qn_editor_commands[id], false)) {
            qn_editor_commands[id].run(editor);
        }
    }
    qn_ui_end_panel(ui);
}

static void handle(qn_editor *editor, qn_drawer drawer, qn_ui_icon icon, const char *name) {
    if (qn_ui_tool(editor->ui, icon, name, editor->drawer == drawer)) {
        editor->drawer = editor->drawer == drawer ? QN_DRAWER_NONE : drawer;
    }
}

static void draw_bar(qn_editor *editor) {
    qn_ui *ui = editor->ui;
    qn_panel bar = {.width = qn_ui_screen(ui).w,
                    .height = QN_TOOLBAR_HEIGHT,
                    .docked = true,
                    .horizontal = true};
    qn_ui_begin_panel(ui, "drawers", &bar);
    handle(editor, QN_DRAWER_COMMANDS, qn_editor_tools[editor->tools.tool].icon, "Tools");
    handle(editor, QN_DRAWER_PALETTE, QN_ICON_GRID, "Palette");
    handle(editor, QN_DRAWER_INSPECTOR, QN_ICON_SETTINGS, "Inspector");
    qn_ui_separator(ui);
    qn_command_button(editor, QN_DO_UNDO, false);
    qn_command_button(editor, QN_DO_REDO, false);
    qn_ui_end_panel(ui);

    bar.anchor = QN_TOP_RIGHT;
    bar.width = 0;
    qn_ui_begin_panel(ui, "play", &bar);
    qn_command_wide_button(editor, QN_DO_PLAY, "Play");
    qn_ui_end_panel(ui);
}

/* In the status bar. */
static void draw_verdict(qn_editor *editor) {
    qn_ui *ui = editor->ui;
    qn_ui_theme_of(ui)->row_height = QN_STATUS_HEIGHT - BAR_SPACING;
    qn_ui_begin_panel(ui, "verdict",
                      &(qn_panel){.anchor = QN_BOTTOM_RIGHT,
                                  .margin = {BAR_SPACING, 0},
                                  .height = QN_STATUS_HEIGHT,
                                  .bare = true,
                                  .horizontal = true});
    qn_editor_draw_badge(editor);
    qn_ui_end_panel(ui);
}

void qn_editor_draw_drawers(qn_editor *editor) {
    if (editor->drawer == QN_DRAWER_INSPECTOR) {
        qn_editor_draw_inspector(editor);
    } else if (editor->drawer == QN_DRAWER_PALETTE) {
        qn_editor_draw_palette(editor);
    } else if (editor->drawer == QN_DRAWER_COMMANDS) {
        draw_commands(editor);
    }
    qn_ui_theme *theme = qn_ui_theme_of(editor->ui);
    const qn_ui_theme usual = *theme;
    theme->spacing = BAR_SPACING;
    draw_bar(editor);
    if (editor->stage->game->solver.moves) {
        draw_verdict(editor);
    }
    *theme = usual;
}
