/* The panel on the left: what to paint with. */
#include "editor/parts.h"

/* With more kinds than this their pictures are smaller. */
enum { MANY_KINDS = 21 };

static int32_t columns_for(const qn_tables *tables) {
    return tables->cell_count + tables->entity_count > MANY_KINDS ? 4 : 3;
}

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
    qn_ui_columns(ui, columns_for(tables));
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
    qn_ui_columns(ui, columns_for(tables));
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
    qn_ui_end_panel(ui);
}
