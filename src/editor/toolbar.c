/* The bars along the top and the bottom. */
#include "editor/parts.h"

#include <quoin/shapes.h>

enum { STATUS_MARGIN = 12, STATUS_TEXT = 12, TOOL_SPACING = 3 };

static qn_path tip_for(const qn_command *command) {
    return qn_path_format("%s (%s)", command->label, qn_command_keys(command).text);
}

void qn_command_button(qn_editor *editor, qn_command_id id, bool selected) {
    const qn_command *command = &qn_editor_commands[id];
    qn_ui_enable(editor->ui, qn_command_can_run(editor, command));
    if (qn_ui_tool(editor->ui, command->icon, tip_for(command).text, selected)) {
        command->run(editor);
    }
    qn_ui_enable(editor->ui, true);
}

void qn_command_wide_button(qn_editor *editor, qn_command_id id, const char *label) {
    const qn_command *command = &qn_editor_commands[id];
    qn_ui *ui = editor->ui;
    qn_button_style style = {.icon = command->icon,
                             .look = id == QN_DO_PLAY ? QN_BUTTON_PRIMARY : QN_BUTTON_PLAIN};
    qn_ui_enable(ui, qn_command_can_run(editor, command));
    if (qn_ui_styled_button(ui, label, &style)) {
        command->run(editor);
    }
    qn_ui_tooltip(ui, tip_for(command).text);
    qn_ui_enable(ui, true);
}

void qn_editor_draw_turns(qn_editor *editor) {
    static const char *const LABELS[] = {"", "##back", "X", "Y"};
    qn_ui *ui = editor->ui;
    qn_ui_columns(ui, QN_COUNT(LABELS));
    for (qn_command_id id = QN_DO_TURN; id <= QN_DO_FLIP_Y; id++) {
        const qn_command *command = &qn_editor_commands[id];
        const qn_button_style style = {.icon = id < QN_DO_FLIP_X ? command->icon : QN_ICON_NONE};
        if (qn_ui_styled_button(ui, LABELS[id - QN_DO_TURN], &style)) {
            command->run(editor);
        }
        qn_ui_tooltip(ui, tip_for(command).text);
    }
    qn_ui_columns(ui, 1);
}

void qn_editor_draw_badge(qn_editor *editor) {
    static const struct {
        const char *text, *tip;
        uint32_t color;
    } BADGES[] = {
        [QN_VERDICT_UNKNOWN] = {"Not known", "The solver found no way to win, but there may be one",
                                0xe0a030},
        [QN_VERDICT_YES] = {"Beatable", "The solver has won this level", 0x3fb868},
        [QN_VERDICT_NO] = {"Not beatable", "No input can win this level", 0xe5534b},
        {"Solving...", "The solver is looking for a way to win", 0x7d8596},
    };
    int32_t index =
        editor->prover.answered ? (int32_t)editor->prover.solution.verdict : QN_COUNT(BADGES) - 1;
    qn_ui_badge(editor->ui, BADGES[index].text, qn_rgb(BADGES[index].color));
    qn_ui_tooltip(editor->ui, BADGES[index].tip);
}

static void draw_tools(qn_editor *editor) {
    for (qn_tool tool = 0; tool < QN_TOOL_COUNT; tool++) {
        const qn_command *command = &qn_editor_tools[tool];
        if (qn_command_can_run(editor, command) &&
            qn_ui_tool(editor->ui, command->icon, tip_for(command).text,
                       editor->tools.tool == tool)) {
            qn_tools_take(&editor->tools, tool);
        }
    }
}

void qn_editor_draw_toolbar(qn_editor *editor) {
    qn_ui *ui = editor->ui;
    qn_ui_theme *theme = qn_ui_theme_of(ui);
    const float usual_spacing = theme->spacing;
    theme->spacing = TOOL_SPACING;
    qn_ui_begin_panel(ui, "toolbar",
                      &(qn_panel){.width = qn_ui_screen(ui).w,
                                  .height = QN_TOOLBAR_HEIGHT,
                                  .docked = true,
                                  .horizontal = true});
    for (qn_command_id id = QN_DO_NEW; id <= QN_DO_REDO; id++) {
        qn_command_button(editor, id, false);
    }
    qn_ui_separator(ui);
    draw_tools(editor);
    qn_ui_separator(ui);
    qn_command_button(editor, QN_DO_GRID, !editor->view.hides_grid);
    qn_command_button(editor, QN_DO_FRAME, false);
    qn_command_button(editor, QN_DO_FOLLOW, editor->view.follows_game);
    if (qn_command_can_run(editor, &qn_editor_commands[QN_DO_WORLD])) {
        const qn_button_style style = {QN_BUTTON_QUIET, qn_editor_commands[QN_DO_WORLD].icon,
                                       .selected = editor->world.is_shown};
        const bool has_space = !editor->stage->game->solver.moves; /* Or its badge takes that. */
        if (qn_ui_styled_button(ui, has_space ? "Rooms" : "", &style)) {
            qn_editor_commands[QN_DO_WORLD].run(editor);
        }
        qn_ui_tooltip(ui, tip_for(&qn_editor_commands[QN_DO_WORLD]).text);
    }
    qn_ui_end_panel(ui);

    qn_ui_begin_panel(ui, "play bar",
                      &(qn_panel){.anchor = QN_TOP_RIGHT,
                                  .height = QN_TOOLBAR_HEIGHT,
                                  .docked = true,
                                  .horizontal = true});
    if (editor->stage->game->solver.moves) {
        qn_editor_draw_badge(editor);
        qn_command_button(editor, QN_DO_GHOST, editor->view.ghost.sim != NULL);
        qn_ui_separator(ui);
    }
    qn_command_button(editor, QN_DO_RESTART, false);
    if (editor->stage->local_players == 0) { /* Online, time does not stop. */
        qn_command_button(editor, QN_DO_FREEZE, editor->frozen);
        qn_command_button(editor, QN_DO_STEP, false);
    }
    qn_command_button(editor, QN_DO_HELP, false);
    qn_command_wide_button(editor, QN_DO_PLAY, "Play");
    qn_ui_space(ui, TOOL_SPACING);
    qn_ui_end_panel(ui);
    theme->spacing = usual_spacing;
}

static bool is_spanning(const qn_drag *drag) {
    return drag->kind == QN_DRAG_LINE || drag->kind == QN_DRAG_RECTANGLE ||
           drag->kind == QN_DRAG_SELECT || drag->kind == QN_DRAG_PICK;
}

static qn_path describe_hover(qn_editor *editor) {
    if (is_spanning(&editor->tools.drag)) {
        qn_cell size =
            qn_region_size(qn_region_between(editor->tools.drag.first, editor->tools.drag.last));
        return qn_path_format(size.z > 1 ? "%d x %d x %d cells" : "%d x %d cells", size.x, size.y,
                              size.z);
    }
    const qn_level *level = qn_editor_level(editor);
    qn_pick pick = qn_editor_hover(editor);
    if (!pick.found || !qn_grid_contains(&level->grid, pick.cell)) {
        return qn_path_format("F1 lists the keys");
    }
    const qn_grid *grid = qn_level_layer(level, editor->tools.layer);
    const char *name = level->tables->cells[qn_grid_kind(grid, pick.cell)].name;
    if (pick.placement != 0) {
        name = level->tables
                   ->entities[level->placements.items[qn_level_find(level, pick.placement)].kind]
                   .name;
    }
    qn_path layer = level->grid.size.z > 1 ? qn_path_format(", %d", pick.cell.z) : (qn_path){""};
    return qn_path_format("%d, %d%s   %s", pick.cell.x, pick.cell.y, layer.text,
                          qn_label_of(name).text);
}

static qn_path describe_file(const qn_editor *editor) {
    const char *path = qn_document_path(&editor->document);
    const char *name = path[0] ? qn_path_name(path) : "No file yet";
    const bool is_unsaved = qn_session_unsaved(editor->stage->session);
    const int32_t others = qn_rooms_unsaved(editor->stage->session) - is_unsaved;
    if (others > 0) {
        return qn_path_format("%s%s   Other rooms unsaved: %d", name,
                              is_unsaved ? " (unsaved)" : "", others);
    }
    if (is_unsaved) {
        return qn_path_format("%s (unsaved)", name);
    }
    return qn_path_format(path[0] && !editor->document.watch.info.exists ? "%s (new)" : "%s", name);
}

void qn_editor_draw_status(qn_editor *editor, qn_canvas *canvas) {
    const qn_ui_theme *theme = qn_ui_theme_of(editor->ui);
    qn_rect screen = qn_ui_screen(editor->ui);
    qn_rect bar = {0, screen.h - QN_STATUS_HEIGHT, screen.w, QN_STATUS_HEIGHT};
    qn_draw_rect(canvas, bar, qn_color_mix(theme->panel, qn_rgb(0), 0.3F));
    float middle = bar.y + bar.h / 2;
    bool unsaved = qn_rooms_unsaved(editor->stage->session) > 0;
    qn_text_style style = {.size = STATUS_TEXT,
                           .color = unsaved ? qn_rgb(QN_EDITOR_ACCENT) : theme->text_dim,
                           .anchor = QN_LEFT};
    qn_draw_text(canvas, qn_v2(STATUS_MARGIN, middle), &style, "%s", describe_file(editor).text);
    if (qn_editor_uses_drawers(editor)) {
        return;
    }
    style.color = theme->text_dim;
    style.anchor = QN_CENTRE;
    qn_draw_text(canvas, qn_v2(bar.w / 2, middle), &style, "%s", describe_hover(editor).text);
    style.anchor = QN_RIGHT;
    const qn_session *session = editor->stage->session;
    qn_draw_text(canvas, qn_v2(bar.w - STATUS_MARGIN, middle), &style, "%s   %s   Entities %d",
                 qn_game_title(editor->stage->game),
                 qn_label_of(qn_room_title(session, qn_session_present_room(session)).text).text,
                 qn_editor_level(editor)->placements.count);
}
