/* The panel on the left: what to paint with. */
#include "editor/parts.h"
#include "world/level.h"

#include "ui/tool_widgets.h"

/* With more, pictures are smaller, tooltips name them, and there is a search. */
enum { MANY_KINDS = 21 };
/* With more, groups of cells start closed. */
enum { FOLDED_KINDS = 96 };

static bool has_many_kinds(const qn_tables *tables) {
    return tables->cell_count + tables->entity_count > MANY_KINDS;
}

static bool kind_button(qn_editor *editor, const char *name, qn_icon icon, qn_button_style style) {
    qn_field_text label = qn_label_of(name);
    const char *caption = has_many_kinds(&editor->stage->game->tables) ? "" : label.text;
    style.picture = qn_thumbnail_of(&editor->palette.thumbnails, editor->stage->assets, icon);
    bool pressed =
        qn_ui_styled_button(editor->ui, qn_path_format("%s##%s", caption, name).text, &style);
    qn_ui_tooltip(editor->ui, label.text);
    return pressed;
}

static void draw_cell_kind(qn_editor *editor, int32_t index) {
    const qn_cell_kind *kind = &editor->stage->game->tables.cells[index];
    const qn_brush *brush = &editor->tools.brush;
    const bool is_held = !brush->paints_entity && qn_tile_kind(brush->tile) == index;
    if (kind_button(editor, kind->name, kind->icon,
                    (qn_button_style){.swatch = qn_rgb(kind->color), .selected = is_held})) {
        qn_tools_hold_tile(&editor->tools, qn_tile_make(index, 0));
    }
}

static void draw_entity_kind(qn_editor *editor, int32_t index) {
    const qn_tables *tables = &editor->stage->game->tables;
    const qn_entity_kind *kind = &tables->entities[index];
    const qn_brush *brush = &editor->tools.brush;
    const qn_button_style style = {.icon = qn_kind_symbol(kind),
                                   .swatch = qn_rgb(kind->color),
                                   .selected = brush->paints_entity && brush->model.kind == index};
    if (kind_button(editor, kind->name, kind->icon, style)) {
        qn_placement model = qn_placement_default(tables, index);
        qn_tools_hold_entity(&editor->tools, &model);
    }
}

/* Rows that have scrolled out of sight only take their room. */
static void draw_kinds(qn_editor *editor, const qn_kind_group *group) {
    qn_ui *ui = editor->ui;
    const bool is_dense = has_many_kinds(&editor->stage->game->tables);
    const int32_t columns = is_dense && !qn_editor_uses_drawers(editor) ? 4 : 3;
    const float gap = qn_ui_theme_of(ui)->spacing;
    const float side = roundf((qn_ui_inner_width(ui) + gap) / (float)columns - gap);
    for (int32_t first = 0; first < group->kinds.count; first += columns) {
        qn_ui_columns(ui, 1);
        if (is_dense && !qn_ui_would_show(ui, side)) {
            qn_ui_space(ui, side);
            continue;
        }
        qn_ui_columns(ui, columns);
        for (int32_t i = first; i < qn_min(first + columns, group->kinds.count); i++) {
            (group->of_entities ? draw_entity_kind : draw_cell_kind)(editor, group->kinds.items[i]);
        }
    }
    qn_ui_columns(ui, 1);
}

static void draw_groups(qn_editor *editor, bool of_entities) {
    qn_ui *ui = editor->ui;
    const qn_palette *palette = &editor->palette;
    const bool is_searching = palette->search[0] != '\0';
    const bool start_open =
        of_entities || is_searching || editor->stage->game->tables.cell_count <= FOLDED_KINDS;
    qn_ui_push_id(ui, of_entities + 2 * is_searching);
    for (int32_t i = 0; i < palette->groups.count; i++) {
        const qn_kind_group *group = &palette->groups.items[i];
        if (group->of_entities != of_entities) {
            continue;
        }
        const bool is_bare = !group->name[0] && (start_open || group->kinds.count <= MANY_KINDS) &&
                             (i == 0 || group[-1].of_entities != of_entities);
        if (is_bare || qn_ui_fold(ui, qn_label_of(group->name[0] ? group->name : "others").text,
                                  qn_path_format("%d", group->kinds.count).text, start_open)) {
            draw_kinds(editor, group);
        }
    }
    qn_ui_pop_id(ui);
}

/* Such as "Cells: Ground". `held` is NULL if the brush holds none of these. */
static void draw_heading(qn_ui *ui, const char *heading, const char *held) {
    qn_ui_heading(ui,
                  held ? qn_path_format("%s: %s", heading, qn_label_of(held).text).text : heading);
}

static void draw_cells(qn_editor *editor) {
    qn_ui *ui = editor->ui;
    qn_brush *brush = &editor->tools.brush;
    const qn_cell_kind *kind = &editor->stage->game->tables.cells[qn_tile_kind(brush->tile)];
    const qn_cell stamp = brush->stamp.size;
    const qn_path held = stamp.x > 0 ? qn_path_format("%d x %d stamp", stamp.x, stamp.y)
                                     : qn_path_format("%s", kind->name);
    draw_heading(ui, "Cells", brush->paints_entity ? NULL : held.text);
    draw_groups(editor, false);
    int32_t value = qn_tile_value(brush->tile);
    if (!brush->paints_entity && stamp.x == 0 && kind->value_name &&
        qn_ui_slider_int(ui, qn_label_of(kind->value_name).text, &value,
                         (qn_ui_range){kind->min_value, kind->max_value, 1})) {
        brush->tile = qn_tile_with_turn(qn_tile_make(qn_tile_kind(brush->tile), value),
                                        qn_tile_turn(brush->tile));
    }
}

static void draw_entities(qn_editor *editor) {
    const qn_brush *brush = &editor->tools.brush;
    const qn_entity_kind *kinds = editor->stage->game->tables.entities;
    draw_heading(editor->ui, "Entities",
                 brush->paints_entity ? kinds[brush->model.kind].name : NULL);
    draw_groups(editor, true);
}

static void draw_advice(const qn_editor *editor) {
    const qn_command *tool = &qn_editor_tools[editor->tools.tool];
    qn_ui *ui = editor->ui;
    qn_ui_separator(ui);
    if (editor->tools.pasting) {
        qn_ui_note(ui, "Click where it should go.");
        return;
    }
    if (editor->tools.brush.paints_entity) {
        qn_ui_note(ui, "Click to place it.");
        return;
    }
    bool on_faces = qn_editor_level(editor)->grid.size.z > 1 && qn_tool_builds(editor->tools.tool);
    qn_ui_note(ui, "%s%s", tool->advice, on_faces ? " Shift replaces a block." : "");
}

/* Stays in sight under the kinds as they scroll. Returns its height. */
static float draw_foot(qn_editor *editor) {
    qn_ui *ui = editor->ui;
    qn_palette *palette = &editor->palette;
    const qn_game *game = editor->stage->game;
    const qn_ui_theme *theme = qn_ui_theme_of(ui);
    const bool searches = has_many_kinds(&game->tables);
    const bool has_sheets = palette->sheets.count > 0;
    const int32_t rows = qn_game_paints_cells(game) + (searches || has_sheets);
    if (rows == 0) {
        return 0;
    }
    const float height =
        (float)rows * (theme->row_height + theme->spacing) - theme->spacing + 2 * theme->padding;
    qn_ui_begin_panel(ui, "brush tools",
                      &(qn_panel){.anchor = QN_BOTTOM_LEFT,
                                  .margin = {0, QN_STATUS_HEIGHT},
                                  .width = QN_PALETTE_WIDTH,
                                  .height = height,
                                  .docked = true});
    qn_ui_row(ui, (const float[]){0, theme->row_height + theme->spacing},
              1 + (searches && has_sheets));
    if (searches && qn_ui_search(ui, "Search", palette->search, sizeof palette->search)) {
        qn_palette_find(palette, &game->tables);
    }
    if (has_sheets) {
        const qn_button_style style = {.icon = QN_ICON_GRID, .selected = palette->shows_sheet};
        palette->shows_sheet ^= qn_ui_styled_button(ui, searches ? "" : "Tile sheet", &style);
        qn_ui_tooltip(ui, "Pick a stamp from a tile sheet");
    }
    if (qn_game_paints_cells(game)) {
        qn_editor_draw_turns(editor);
    }
    qn_ui_end_panel(ui);
    return height;
}

void qn_editor_draw_palette(qn_editor *editor) {
    qn_ui *ui = editor->ui;
    const qn_game *game = editor->stage->game;
    if (!editor->palette.is_listed) {
        editor->palette.sheet_press = editor->palette.sheet_drag = qn_cell_at(-1, -1, 0);
        qn_palette_find(&editor->palette, &game->tables);
    }
    const float top = QN_TOOLBAR_HEIGHT + qn_editor_draw_layers(editor);
    const float bottom = qn_ui_screen(ui).h - QN_STATUS_HEIGHT - draw_foot(editor);
    qn_ui_begin_panel(
        ui, "palette",
        &(qn_panel){
            .margin = {0, top}, .width = QN_PALETTE_WIDTH, .height = bottom - top, .docked = true});
    if (qn_game_paints_cells(game)) {
        draw_cells(editor);
    }
    if (game->tables.entity_count > 0) {
        draw_entities(editor);
    }
    if (editor->palette.groups.count == 0 && editor->palette.search[0]) {
        qn_ui_note(ui, "Nothing has such a name.");
    }
    draw_advice(editor);
    qn_ui_end_panel(ui);
}
