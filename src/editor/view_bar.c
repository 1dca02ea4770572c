/* The bar that floats over a 3D world: the sides to look from, and the layers to show. */
#include "editor/parts.h"

enum { BAR_MARGIN = 10, LAYERS_WIDTH = 170 };

static void draw_sides(qn_editor *editor) {
    static const char *const SIDES[QN_FROM_COUNT] = {"Front", "Right", "Back", "Left", "Top"};
    qn_ui *ui = editor->host.ui;
    for (qn_view_side side = 0; side < QN_FROM_COUNT; side++) {
        qn_button_style style = {0};
        if (side < QN_FROM_TOP && editor->flat_views[side]) {
            style.picture = qn_texture_sprite(editor->flat_views[side]);
            qn_ui_next_size(ui, QN_FLAT_VIEW_SIZE + BAR_MARGIN, QN_FLAT_VIEW_SIZE + 3 * BAR_MARGIN);
        }
        if (qn_ui_styled_button(ui, SIDES[side], &style)) {
            qn_eye_face(&editor->eye, side);
        }
    }
    if (qn_ui_button(ui, "Free")) {
        qn_eye_face_corner(&editor->eye);
    }
}

void qn_editor_draw_view_bar(qn_editor *editor) {
    qn_ui *ui = editor->host.ui;
    qn_ui_begin_panel(
        ui, "view",
        &(qn_panel){.anchor = QN_BOTTOM_LEFT,
                    .margin = {QN_PALETTE_WIDTH + BAR_MARGIN, QN_STATUS_HEIGHT + BAR_MARGIN},
                    .horizontal = true});
    draw_sides(editor);
    int32_t depth = qn_editor_level(editor)->grid.size.z;
    int32_t layers = qn_editor_layers(editor);
    if (depth > 1) {
        qn_ui_next_size(ui, LAYERS_WIDTH, 0);
        if (qn_ui_slider_int(ui, "Layers", &layers, (qn_ui_range){1, depth, 1})) {
            editor->hidden_layers = depth - layers;
        }
    }
    qn_ui_end_panel(ui);
}
