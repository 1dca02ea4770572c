/* The list of a level's layers, over the palette. The one that is drawn last is at the top. */
#include "editor/parts.h"

enum { ROW_HEIGHT = 22, ROW_GAP = 2, EYE_WIDTH = 28, MOST_ROWS = 7, MOST_FINGER_ROWS = 2 };

static void draw_layer(qn_editor *editor, int32_t index) {
    qn_ui *ui = editor->ui;
    qn_tools *tools = &editor->tools;
    const bool is_hidden = tools->hidden_layers & QN_BIT(index);
    const qn_field_text name = qn_label_of(editor->stage->game->tables.layers[index].name);
    qn_ui_push_id(ui, index);
    qn_ui_row(ui, (const float[]){qn_maxf(EYE_WIDTH, qn_ui_theme_of(ui)->row_height), 0}, 2);
    if (qn_ui_tool(ui, is_hidden ? QN_ICON_MINUS : QN_ICON_EYE, is_hidden ? "Show" : "Hide",
                   false)) {
        tools->hidden_layers ^= QN_BIT(index);
    }
    const qn_button_style style = {QN_BUTTON_QUIET, .selected = tools->layer == index};
    if (qn_ui_styled_button(ui, name.text, &style)) {
        qn_tools_choose_layer(tools, index);
    }
    qn_ui_pop_id(ui);
}

float qn_editor_draw_layers(qn_editor *editor) {
    const int32_t count = editor->stage->game->tables.layer_count;
    if (count < 2) {
        return 0;
    }
    qn_ui *ui = editor->ui;
    qn_ui_theme *theme = qn_ui_theme_of(ui);
    const qn_ui_theme usual = *theme;
    const bool by_finger = qn_editor_uses_drawers(editor);
    theme->row_height = by_finger ? usual.row_height : ROW_HEIGHT;
    theme->spacing = ROW_GAP;
    theme->padding = usual.spacing;
    const int32_t rows = qn_min(count + 1, by_finger ? MOST_FINGER_ROWS : MOST_ROWS);
    const float height = (float)rows * (theme->row_height + ROW_GAP) + 2 * theme->padding;
    qn_ui_begin_panel(ui, "layers",
                      &(qn_panel){.margin = {0, QN_TOOLBAR_HEIGHT},
                                  .width = QN_PALETTE_WIDTH,
                                  .height = height,
                                  .docked = true});
    for (int32_t i = count - 1; i >= 0; i--) {
        draw_layer(editor, i);
    }
    qn_ui_check(ui, "  Dim the others", &editor->view.dims_other_layers);
    qn_ui_end_panel(ui);
    *theme = usual;
    return height;
}
