/* What is in hand and what is selected. */
#include "editor/tools.h"

#include "world/grid_edits.h"
#include "world/tables.h"

void qn_tools_init(qn_tools *tools, qn_session *session, qn_notifier notifier) {
    const qn_game *game = qn_sim_game(qn_session_sim(session));
    *tools = (qn_tools){session, notifier, .brush.height = 1, .layer = game->tables.cells[0].layer};
    qn_tools_hold_tile(tools, qn_tile_make(qn_min(game->tables.cell_count - 1, 1), 0));
    if (!qn_game_paints_cells(game)) {
        tools->tool = QN_TOOL_POINTER;
    } else if (game->editor.tool_count > 0) {
        tools->tool = QN_TOOL_SELECT;
    }
}

void qn_tools_free(qn_tools *tools) {
    qn_grid_free(&tools->brush.stamp);
    qn_level_free(&tools->drag.level);
    qn_free(tools->drag.selection.items);
    qn_free(tools->selection.items);
    qn_level_free(&tools->clipboard);
    qn_free(tools->clipboard_cells.items);
}

void qn_tools_take(qn_tools *tools, qn_tool tool) {
    tools->tool = tool;
    tools->link = (qn_link_request){0};
    tools->pasting = false;
    tools->brush.paints_entity &= tool == QN_TOOL_PAINT;
    if (tool != QN_TOOL_SELECT) {
        tools->selection.count = 0;
    }
}

static bool paints_tile(qn_tool tool) {
    return qn_tool_builds(tool) || tool == QN_TOOL_FILL;
}

void qn_tools_hold_tile(qn_tools *tools, qn_tile tile) {
    const qn_cell_kind *kinds = qn_tools_level(tools)->tables->cells;
    const qn_cell_kind *kind = &kinds[qn_tile_kind(tile)];
    if (kind->layer != kinds[qn_tile_kind(tools->brush.tile)].layer) {
        qn_tools_choose_layer(tools, kind->layer);
    }
    qn_grid_free(&tools->brush.stamp);
    const int32_t value = qn_max(qn_tile_value(tile), kind->min_value);
    tools->brush.tile =
        qn_tile_with_turn(qn_tile_make(qn_tile_kind(tile), value), qn_tile_turn(tile));
    tools->brush.paints_entity = false;
    if (!paints_tile(tools->tool) && tools->selection.count == 0) {
        qn_tools_take(tools, QN_TOOL_PAINT);
    }
}

void qn_tools_hold_stamp(qn_tools *tools, const qn_grid *from, qn_region region) {
    qn_tile first = 0;
    for (int32_t y = region.min.y; first == 0 && y <= region.max.y; y++) {
        for (int32_t x = region.min.x; first == 0 && x <= region.max.x; x++) {
            first = qn_grid_get(from, qn_cell_at(x, y, region.min.z));
        }
    }
    qn_tools_hold_tile(tools, first);
    const qn_cell size = qn_region_size(region);
    if (first != 0 && size.x * size.y > 1 &&
        qn_grid_create(&tools->brush.stamp, qn_cell_at(size.x, size.y, 1), NULL)) {
        qn_grid_paste_region(&tools->brush.stamp, from, region,
                             qn_cell_sub(qn_cell_at(0, 0, 0), region.min));
    }
}

qn_ink qn_tools_ink(const qn_tools *tools, qn_cell origin) {
    const qn_brush *brush = &tools->brush;
    return (qn_ink){brush->tile, brush->stamp.size.x > 0 ? &brush->stamp : NULL, origin};
}

void qn_tools_choose_layer(qn_tools *tools, int32_t layer) {
    tools->layer = layer;
    tools->hidden_layers &= ~QN_BIT(layer);
}

uint32_t qn_tools_selected_layers(const qn_tools *tools) {
    return (tools->selects_all_layers ? ~tools->hidden_layers : 0) | QN_BIT(tools->layer);
}

static void turn_brush(qn_brush *brush, const qn_tables *tables, int32_t turn) {
    brush->tile = qn_tile_turned(tables, brush->tile, turn);
    const qn_turning turning = qn_turning_of(qn_grid_bounds(&brush->stamp), turn);
    qn_grid turned = {0};
    if (brush->stamp.size.x > 0 && qn_grid_create(&turned, qn_region_size(turning.to), NULL)) {
        qn_turning_paste(&turning, tables, &turned, &brush->stamp, turning.from);
        qn_grid_copy(&brush->stamp, &turned);
        qn_grid_free(&turned);
    }
}

void qn_tools_turn(qn_tools *tools, int32_t turn) {
    bool fits = true;
    if (tools->pasting) {
        fits = qn_selection_turn(&tools->clipboard_cells, &tools->clipboard,
                                 tools->clipboard_layers, turn);
    } else if (tools->selection.count > 0) {
        fits = qn_selection_turn(&tools->selection, qn_session_draft(tools->session),
                                 qn_tools_selected_layers(tools), turn);
        qn_tools_commit(tools);
    } else if (!qn_tool_builds(tools->tool) && qn_tools_chosen(tools, qn_tools_level(tools))) {
        qn_placement_turn(qn_tools_chosen(tools, qn_session_draft(tools->session)), turn);
        qn_tools_commit(tools);
    } else if (tools->brush.paints_entity) {
        qn_placement_turn(&tools->brush.model, turn);
    } else {
        turn_brush(&tools->brush, qn_tools_level(tools)->tables, turn);
    }
    if (!fits) {
        qn_tell(tools->notifier, "Turned, it would not fit in the level");
    }
}

void qn_tools_hold_entity(qn_tools *tools, const qn_placement *model) {
    qn_tools_take(tools, QN_TOOL_PAINT);
    tools->brush.model = *model;
    tools->brush.paints_entity = true;
}

void qn_tools_commit(qn_tools *tools) {
    qn_session_apply(tools->session);
    qn_session_end_step(tools->session);
}

qn_placement *qn_tools_chosen(const qn_tools *tools, const qn_level *level) {
    int32_t index = qn_level_find(level, tools->chosen);
    return index >= 0 ? &level->placements.items[index] : NULL;
}

const qn_entity *qn_tools_living(const qn_tools *tools) {
    const qn_sim *sim = qn_session_sim(tools->session);
    return tools->chosen != 0 ? qn_sim_placed(sim, tools->chosen)
                              : qn_entity_get(qn_sim_entities(sim), tools->living);
}

void qn_tools_choose(qn_tools *tools, uint32_t placement) {
    tools->living = (qn_handle){0};
    tools->chosen = placement;
    tools->selection.count = 0;
    if (placement != 0) {
        tools->selectings++;
    }
}

void qn_tools_deselect(qn_tools *tools) {
    qn_tools_choose(tools, 0);
    tools->link = (qn_link_request){0};
    tools->pasting = false;
}

void qn_tools_select_all(qn_tools *tools) {
    qn_tools_take(tools, QN_TOOL_SELECT);
    qn_tools_deselect(tools);
    *QN_PUSH(tools->selection) = qn_grid_bounds(&qn_tools_level(tools)->grid);
    tools->selectings++;
}

void qn_tools_copy(qn_tools *tools) {
    qn_level_copy(&tools->clipboard, qn_tools_level(tools));
    qn_selection_copy(&tools->clipboard_cells, &tools->selection, qn_cell_at(0, 0, 0));
    tools->clipboard_layers = qn_tools_selected_layers(tools);
}

void qn_tools_delete(qn_tools *tools) {
    qn_level *draft = qn_session_draft(tools->session);
    const qn_placement *placed = qn_tools_chosen(tools, draft);
    if (placed && !qn_level_can_spare(draft, placed)) {
        qn_tell(tools->notifier, "A level needs its %s: drag it to move it",
                qn_tools_level(tools)->tables->entities[placed->kind].name);
        return;
    }
    qn_level_remove(draft, tools->chosen);
    qn_selection_erase(&tools->selection, draft, qn_tools_selected_layers(tools));
    tools->chosen = 0;
    qn_tools_commit(tools);
}

void qn_tools_start_pasting(qn_tools *tools) {
    qn_tools_take(tools, QN_TOOL_SELECT);
    tools->pasting = true;
}

/* What was copied from one layer lands on the chosen one. */
static void move_clipboard_to_layer(qn_tools *tools) {
    qn_level *clipboard = &tools->clipboard;
    for (int32_t i = 0; i < qn_tables_layer_count(clipboard->tables); i++) {
        if (tools->clipboard_layers == QN_BIT(i) && i != tools->layer) {
            qn_grid_copy(qn_level_layer_mut(clipboard, tools->layer),
                         qn_level_layer_mut(clipboard, i));
            tools->clipboard_layers = QN_BIT(tools->layer);
            clipboard->placements.count = 0;
        }
    }
}

void qn_tools_paste(qn_tools *tools, qn_cell offset) {
    move_clipboard_to_layer(tools);
    qn_selection_paste(&tools->clipboard_cells, &tools->clipboard, qn_session_draft(tools->session),
                       tools->clipboard_layers, offset);
    qn_selection_copy(&tools->selection, &tools->clipboard_cells, offset);
    tools->pasting = false;
    qn_tools_commit(tools);
}

qn_grid *qn_tools_draft_layer(const qn_tools *tools) {
    return qn_level_layer_mut(qn_session_draft(tools->session), tools->layer);
}

void qn_tools_fill(qn_tools *tools) {
    const qn_ink ink = qn_tools_ink(tools, qn_selection_bounds(&tools->selection).min);
    qn_selection_fill(&tools->selection, qn_tools_draft_layer(tools), &ink);
    qn_tools_commit(tools);
}

void qn_tools_apply(qn_tools *tools, const qn_cell_tool *tool) {
    qn_selection_map(&tools->selection, qn_tools_draft_layer(tools), tool->apply);
    qn_tools_commit(tools);
}
