/* The panel on the left: what to paint with and, in 3D, what to look at. */
#include "editor/parts.h"

enum { COLUMNS = 3 };

static bool kind_button(const qn_editor *editor, const char *name, qn_icon icon, uint32_t color,
                        bool selected) {
    qn_button_style style = {.picture = qn_editor_icon(editor, icon), .selected = selected};
    if (!icon.file) {
        style.swatch = qn_rgb(color);
    }
    bool pressed = qn_ui_styled_button(editor->host.ui, qn_path_format("##%s", name).text, &style);
    qn_ui_tooltip(editor->host.ui, qn_label_of(name).text);
    return pressed;
}

static void draw_cells(qn_editor *editor) {
    qn_ui *ui = editor->host.ui;
    const qn_tables *tables = &editor->game->tables;
    int32_t held = editor->paints_entity ? -1 : qn_tile_kind(editor->tile);
    qn_ui_heading(
        ui, held < 0
                ? "Cells"
                : qn_path_format("Cells: %s", qn_label_of(tables->cells[held].name).text).text);
    qn_ui_columns(ui, COLUMNS);
    for (int32_t i = 0; i < tables->cell_count; i++) {
        const qn_cell_kind *kind = &tables->cells[i];
        if (kind_button(editor, kind->name, kind->icon, kind->color, i == held)) {
            qn_editor_hold_tile(editor, qn_tile_make(i, 0));
        }
    }
    qn_ui_columns(ui, 1);
    const qn_cell_kind *kind = &tables->cells[qn_tile_kind(editor->tile)];
    int32_t value = qn_tile_value(editor->tile);
    if (held >= 0 && kind->value_name &&
        qn_ui_slider_int(ui, qn_label_of(kind->value_name).text, &value,
                         (qn_ui_range){kind->min_value, kind->max_value, 1})) {
        editor->tile = qn_tile_make(qn_tile_kind(editor->tile), value);
    }
}

static void draw_entities(qn_editor *editor) {
    qn_ui *ui = editor->host.ui;
    const qn_tables *tables = &editor->game->tables;
    int32_t held = editor->paints_entity ? editor->model.kind : -1;
    qn_ui_heading(
        ui,
        held < 0
            ? "Entities"
            : qn_path_format("Entities: %s", qn_label_of(tables->entities[held].name).text).text);
    qn_ui_push_id(ui, 1);
    qn_ui_columns(ui, COLUMNS);
    for (int32_t i = 0; i < tables->entity_count; i++) {
        const qn_entity_kind *kind = &tables->entities[i];
        if (!kind->transient &&
            kind_button(editor, kind->name, kind->icon, kind->color, i == held)) {
            qn_placement model = qn_placement_default(tables, i);
            qn_editor_hold_entity(editor, &model);
        }
    }
    qn_ui_columns(ui, 1);
    qn_ui_pop_id(ui);
}

static void draw_sides(qn_editor *editor) {
    static const char *const SIDES[QN_SIDE_COUNT] = {"Front", "Right", "Back", "Left", "Top"};
    qn_ui *ui = editor->host.ui;
    qn_ui_columns(ui, 2);
    for (qn_view_side side = 0; side < QN_SIDE_COUNT; side++) {
        qn_button_style style = {0};
        if (side < QN_SIDE_TOP && editor->flat_views[side]) {
            style.picture = qn_texture_sprite(editor->flat_views[side]);
        }
        if (qn_ui_styled_button(ui, SIDES[side], &style)) {
            qn_eye_face(&editor->eye, side);
        }
    }
    if (qn_ui_button(ui, "Free")) {
        qn_eye_face_corner(&editor->eye);
    }
    qn_ui_columns(ui, 1);
}

static void draw_view(qn_editor *editor) {
    qn_ui *ui = editor->host.ui;
    int32_t depth = qn_editor_level(editor)->grid.size.z;
    int32_t layers = qn_editor_layers(editor);
    qn_ui_heading(ui, "View");
    if (depth > 1 && qn_ui_slider_int(ui, "Layers", &layers, (qn_ui_range){1, depth, 1})) {
        editor->hidden_layers = depth - layers;
    }
    draw_sides(editor);
}

void qn_editor_draw_palette(qn_editor *editor) {
    qn_ui *ui = editor->host.ui;
    qn_ui_begin_panel(
        ui, "palette",
        &(qn_panel){.margin = {0, QN_TOOLBAR_HEIGHT},
                    .width = QN_PALETTE_WIDTH,
                    .height = qn_ui_screen(ui).h - QN_TOOLBAR_HEIGHT - QN_STATUS_HEIGHT,
                    .docked = true});
    draw_cells(editor);
    if (editor->game->tables.entity_count > 0) {
        draw_entities(editor);
    }
    if (editor->eye.cell_pixels == 0) {
        draw_view(editor);
    }
    qn_ui_end_panel(ui);
}
