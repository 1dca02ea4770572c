/* What each tool does to the level as the main button is pressed and dragged. */
#include "editor/parts.h"
#include "editor/strokes.h"

bool qn_tool_builds(qn_tool tool) {
    return tool == QN_TOOL_PAINT || tool == QN_TOOL_LINE || tool == QN_TOOL_RECTANGLE;
}

static bool paints_tile(qn_tool tool) {
    return qn_tool_builds(tool) || tool == QN_TOOL_FILL;
}

void qn_editor_hold_tile(qn_editor *editor, qn_tile tile) {
    const qn_cell_kind *kind = &editor->game->tables.cells[qn_tile_kind(tile)];
    editor->tile = qn_tile_make(qn_tile_kind(tile), qn_max(qn_tile_value(tile), kind->min_value));
    editor->paints_entity = false;
    if (!paints_tile(editor->tool) && editor->selection.count == 0) {
        qn_editor_take_tool(editor, QN_TOOL_PAINT);
    }
}

void qn_editor_hold_entity(qn_editor *editor, const qn_placement *model) {
    qn_editor_take_tool(editor, QN_TOOL_PAINT);
    editor->model = *model;
    editor->paints_entity = true;
}

static bool replaces(const qn_editor *editor) {
    return editor->drag.kind == QN_DRAG_NONE ? editor->shift : editor->drag.replaces;
}

bool qn_brush_has_height(const qn_editor *editor) {
    bool strokes = qn_tool_builds(editor->tool) || editor->tool == QN_TOOL_ERASE;
    return strokes && !editor->paints_entity && qn_editor_level(editor)->grid.size.z > 1;
}

/* A tall brush builds up from a face, and digs down from a block that it erases or replaces. */
qn_region qn_brush_region(const qn_editor *editor, qn_cell cell) {
    int32_t reach = qn_brush_has_height(editor) ? editor->brush_height - 1 : 0;
    bool digs = editor->tool == QN_TOOL_ERASE || replaces(editor);
    return qn_region_between(cell, qn_cell_at(cell.x, cell.y, cell.z + (digs ? -reach : reach)));
}

qn_cell qn_tool_target(const qn_editor *editor, const qn_pick *pick) {
    bool builds = qn_tool_builds(editor->tool) && !replaces(editor);
    return builds || editor->pasting || editor->tool == QN_TOOL_POINTER ? pick->before : pick->cell;
}

qn_cell qn_paste_offset(const qn_editor *editor, const qn_pick *pick) {
    return qn_cell_sub(pick->before, qn_selection_bounds(&editor->clipboard_cells).min);
}

static void choose(qn_editor *editor, uint32_t placement) {
    editor->chosen = placement;
    editor->selection.count = 0;
    if (placement != 0) {
        editor->tab = QN_TAB_SELECTION;
    }
}

static void paste(qn_editor *editor, const qn_pick *pick) {
    qn_cell offset = qn_paste_offset(editor, pick);
    qn_selection_paste(&editor->clipboard_cells, &editor->clipboard,
                       qn_session_draft(editor->session), offset);
    qn_selection_copy(&editor->selection, &editor->clipboard_cells, offset);
    editor->pasting = false;
    qn_editor_commit(editor);
}

static void place_entity(qn_editor *editor, qn_cell cell) {
    editor->model.at = qn_cell_corner(cell);
    choose(editor, qn_level_put(qn_session_draft(editor->session), &editor->model));
    qn_session_apply(editor->session);
    qn_level_copy(&editor->drag.level, qn_editor_level(editor));
}

static void erase_entity(qn_editor *editor, uint32_t id) {
    choose(editor, id);
    qn_editor_commands[QN_DO_DELETE].run(editor);
}

static void pick_brush(qn_editor *editor, const qn_pick *pick) {
    const qn_level *level = qn_editor_level(editor);
    if (pick->placement != 0) {
        qn_editor_hold_entity(editor,
                              &level->placements.items[qn_level_find(level, pick->placement)]);
    } else {
        qn_editor_hold_tile(editor, qn_grid_get(&level->grid, pick->cell));
    }
}

static qn_drag_kind start_selecting(qn_editor *editor, qn_cell cell) {
    editor->chosen = 0;
    editor->tab = QN_TAB_SELECTION;
    if (editor->shift) {
        return QN_DRAG_SELECT;
    }
    if (qn_selection_contains(&editor->selection, cell)) {
        return QN_DRAG_MOVE_CELLS;
    }
    editor->drag.selection.count = 0;
    return QN_DRAG_SELECT;
}

/* Does what a click alone does, and returns what dragging on would do. */
static qn_drag_kind start(qn_editor *editor, const qn_pick *pick, qn_cell cell) {
    switch (editor->tool) {
    case QN_TOOL_POINTER:
        choose(editor, pick->placement);
        return pick->placement != 0 ? QN_DRAG_MOVE_ENTITY : QN_DRAG_PAN;
    case QN_TOOL_PAINT:
        if (editor->paints_entity) {
            place_entity(editor, cell);
        }
        return editor->paints_entity ? QN_DRAG_MOVE_ENTITY : QN_DRAG_PAINT;
    case QN_TOOL_ERASE:
        if (pick->placement != 0) {
            erase_entity(editor, pick->placement);
        }
        return pick->placement != 0 ? QN_DRAG_NONE : QN_DRAG_ERASE;
    case QN_TOOL_LINE:
        return QN_DRAG_LINE;
    case QN_TOOL_RECTANGLE:
        return QN_DRAG_RECTANGLE;
    case QN_TOOL_FILL:
        qn_stroke_flood(&qn_session_draft(editor->session)->grid, cell, editor->tile);
        qn_editor_commit(editor);
        return QN_DRAG_NONE;
    case QN_TOOL_PICK:
        pick_brush(editor, pick);
        return QN_DRAG_NONE;
    default:
        return start_selecting(editor, cell);
    }
}

static void move_entity(qn_editor *editor, qn_level *draft, qn_cell offset) {
    const qn_placement *was = qn_editor_chosen(editor, &editor->drag.level);
    qn_placement *placed = qn_editor_chosen(editor, draft);
    if (was && placed) {
        placed->at = qn_v3_add(was->at, qn_cell_corner(offset));
    }
}

static void move_cells(qn_editor *editor, qn_level *draft, qn_cell offset) {
    const qn_drag *drag = &editor->drag;
    qn_level_copy(draft, &drag->level);
    draft->pinned = qn_editor_level(editor)->pinned;
    qn_selection_move(&drag->selection, draft, offset);
    qn_selection_copy(&editor->selection, &drag->selection, offset);
}

static void stroke(const qn_editor *editor, qn_grid *grid, qn_cell from, qn_cell to) {
    qn_drag_kind kind = editor->drag.kind;
    qn_region column = qn_brush_region(editor, qn_cell_at(0, 0, 0));
    for (int32_t z = column.min.z; z <= column.max.z; z++) {
        qn_cell start = {from.x, from.y, from.z + z};
        qn_cell end = {to.x, to.y, to.z + z};
        if (kind == QN_DRAG_RECTANGLE) {
            qn_grid_fill(grid, qn_region_between(start, end), editor->tile);
        } else {
            qn_stroke_line(grid, start, end, kind == QN_DRAG_ERASE ? 0 : editor->tile);
        }
    }
}

/* Freehand tools add to what they have done; the others start again from the level as it was. */
static void continue_to(qn_editor *editor, qn_cell cell) {
    qn_drag *drag = &editor->drag;
    qn_level *draft = qn_session_draft(editor->session);
    if (drag->kind == QN_DRAG_PAINT || drag->kind == QN_DRAG_ERASE) {
        stroke(editor, &draft->grid, drag->last, cell);
    } else if (drag->kind == QN_DRAG_LINE || drag->kind == QN_DRAG_RECTANGLE) {
        qn_grid_copy(&draft->grid, &drag->level.grid);
        stroke(editor, &draft->grid, drag->first, cell);
    } else if (drag->kind == QN_DRAG_SELECT) {
        qn_selection_copy(&editor->selection, &drag->selection, qn_cell_at(0, 0, 0));
        *QN_PUSH(editor->selection) = qn_region_between(drag->first, cell);
    } else if (drag->kind == QN_DRAG_MOVE_CELLS) {
        move_cells(editor, draft, qn_cell_sub(cell, drag->first));
    } else if (drag->kind == QN_DRAG_MOVE_ENTITY) {
        move_entity(editor, draft, qn_cell_sub(cell, drag->first));
    }
    drag->last = cell;
    qn_session_apply(editor->session);
}

void qn_tool_press(qn_editor *editor, const qn_pick *pick) {
    if (!pick->found) {
        return;
    }
    if (editor->pasting) {
        paste(editor, pick);
        return;
    }
    qn_drag *drag = &editor->drag;
    qn_cell cell = qn_tool_target(editor, pick);
    drag->replaces = editor->shift;
    drag->first = drag->last = cell;
    drag->kind = start(editor, pick, cell);
    continue_to(editor, cell);
}

void qn_tool_drag(qn_editor *editor, const qn_pick *pick) {
    qn_cell cell = qn_tool_target(editor, pick);
    if (qn_editor_level(editor)->edition != editor->drag.level.edition) {
        qn_editor_end_drag(editor); /* The game, still running, went on to another level. */
    } else if (pick->found && !qn_cell_equal(cell, editor->drag.last)) {
        continue_to(editor, cell);
    }
}
