/* What floats over a 3D world: the sides to look from, the layers to show, the brush's height. */
#include "editor/parts.h"

enum { BAR_MARGIN = 10, LAYERS_WIDTH = 170, TALLEST_BRUSH = 16 };

static void side_button(qn_editor *editor, qn_view_side side, qn_sprite picture) {
    static const char *const SIDES[QN_FROM_COUNT] = {"Front", "Right", "Back", "Left", "Top"};
    qn_button_style style = {.picture = picture, .selected = qn_eye_faces(&editor->view.eye, side)};
    if (qn_ui_styled_button(editor->ui, SIDES[side], &style)) {
        qn_eye_face(&editor->view.eye, side);
    }
}

static void draw_flat_views(qn_editor *editor) {
    qn_ui *ui = editor->ui;
    qn_ui_begin_panel(
        ui, "flat views",
        &(qn_panel){.anchor = QN_TOP_RIGHT,
                    .margin = {QN_INSPECTOR_WIDTH + BAR_MARGIN, QN_TOOLBAR_HEIGHT + BAR_MARGIN},
                    .width = QN_FLAT_VIEW_SIZE + BAR_MARGIN,
                    .bare = true});
    for (qn_view_side side = 0; side < QN_FROM_TOP; side++) {
        side_button(editor, side, qn_texture_sprite(editor->view.flat_views[side]));
    }
    qn_ui_end_panel(ui);
}

static void brush_slider(qn_editor *editor) {
    qn_ui *ui = editor->ui;
    int32_t tallest = qn_min(qn_editor_level(editor)->grid.size.z, TALLEST_BRUSH);
    qn_ui_slider_int(ui, "Brush height", &editor->tools.brush.height, (qn_ui_range){1, tallest, 1});
    qn_ui_tooltip(ui, "Layers that a stroke builds up, or digs down when it erases or replaces");
}

static void side_buttons(qn_editor *editor, qn_view_side first) {
    for (qn_view_side side = first; side < QN_FROM_COUNT; side++) {
        side_button(editor, side, (qn_sprite){0});
    }
    if (qn_ui_styled_button(editor->ui, "Free",
                            &(qn_button_style){.selected = !editor->view.eye.orthographic})) {
        qn_eye_face_corner(&editor->view.eye);
    }
}

static void layers_slider(qn_editor *editor) {
    int32_t depth = qn_editor_level(editor)->grid.size.z;
    int32_t layers = qn_viewport_layers(&editor->view);
    if (depth > 1) {
        qn_ui_next_size(editor->ui, LAYERS_WIDTH, 0);
        if (qn_ui_slider_int(editor->ui, "Layers", &layers, (qn_ui_range){1, depth, 1})) {
            editor->view.hidden_layers = depth - layers;
        }
    }
}

void qn_editor_draw_view_bar(qn_editor *editor) {
    qn_ui *ui = editor->ui;
    bool has_flat_views = editor->view.flat_views[0] != NULL;
    if (qn_tools_have_height(&editor->tools)) {
        qn_ui_begin_panel(
            ui, "brush",
            &(qn_panel){.margin = {QN_PALETTE_WIDTH + BAR_MARGIN, QN_TOOLBAR_HEIGHT + BAR_MARGIN},
                        .horizontal = true});
        brush_slider(editor);
        qn_ui_end_panel(ui);
    }
    if (has_flat_views) {
        draw_flat_views(editor);
    }
    qn_ui_begin_panel(
        ui, "view",
        &(qn_panel){.anchor = QN_BOTTOM_LEFT,
                    .margin = {QN_PALETTE_WIDTH + BAR_MARGIN, QN_STATUS_HEIGHT + BAR_MARGIN},
                    .horizontal = true});
    side_buttons(editor, has_flat_views ? QN_FROM_TOP : 0);
    layers_slider(editor);
    qn_ui_end_panel(ui);
}

void qn_editor_draw_view_rows(qn_editor *editor) {
    qn_ui_columns(editor->ui, 3);
    side_buttons(editor, 0);
    qn_ui_columns(editor->ui, 1);
    layers_slider(editor);
    if (qn_tools_have_height(&editor->tools)) {
        brush_slider(editor);
    }
}
