/* What each tool does to the level as the main button is pressed and dragged. */
#include "editor/tools.h"

bool qn_tool_builds(qn_tool tool) {
    return tool == QN_TOOL_PAINT || tool == QN_TOOL_LINE || tool == QN_TOOL_RECTANGLE;
}

static bool replaces(const qn_tools *tools) {
    return tools->drag.kind == QN_DRAG_NONE ? tools->shift : tools->drag.replaces;
}

bool qn_tools_have_height(const qn_tools *tools) {
    bool strokes = qn_tool_builds(tools->tool) || tools->tool == QN_TOOL_ERASE;
    return strokes && !tools->brush.paints_entity && qn_tools_level(tools)->grid.size.z > 1;
}

/* A tall brush builds up from a face, and digs down from a block that it erases or replaces. It
 * digs into the bottom layer, which is a floor if anything is, only when it is pointed there. */
qn_region qn_tools_brush_region(const qn_tools *tools, qn_cell cell) {
    int32_t reach = qn_tools_have_height(tools) ? tools->brush.height - 1 : 0;
    bool digs = tools->tool == QN_TOOL_ERASE || replaces(tools);
    int32_t end = digs ? qn_max(cell.z - reach, qn_min(cell.z, 1)) : cell.z + reach;
    const qn_ink ink =
        qn_tools_ink(tools, tools->drag.kind != QN_DRAG_NONE ? tools->drag.first : cell);
    const bool stamps = qn_tool_builds(tools->tool) && !tools->brush.paints_entity;
    const qn_region block = stamps ? qn_ink_block(&ink, cell) : (qn_region){cell, cell};
    return qn_region_between(block.min, qn_cell_at(block.max.x, block.max.y, end));
}

qn_cell qn_tools_target(const qn_tools *tools, const qn_pick *pick) {
    bool builds = qn_tool_builds(tools->tool) && !replaces(tools);
    return builds || tools->pasting || tools->tool == QN_TOOL_POINTER ? pick->before : pick->cell;
}

qn_cell qn_tools_paste_offset(const qn_tools *tools, const qn_pick *pick) {
    return qn_cell_sub(pick->before, qn_selection_bounds(&tools->clipboard_cells).min);
}

static void answer_link(qn_link_request *link, const qn_pick *pick) {
    link->target = link->wants_living ? pick->entity.bits : pick->placement;
    link->answered = link->target != 0;
}

static void place_entity(qn_tools *tools, qn_cell cell) {
    tools->brush.model.at = qn_cell_corner(cell);
    qn_tools_choose(tools, qn_level_put(qn_session_draft(tools->session), &tools->brush.model));
    qn_session_apply(tools->session);
    qn_level_copy(&tools->drag.level, qn_tools_level(tools));
}

static void erase_entity(qn_tools *tools, uint32_t id) {
    qn_tools_choose(tools, id);
    qn_tools_delete(tools);
}

static void point_at(qn_tools *tools, const qn_pick *pick) {
    qn_tools_choose(tools, pick->placement);
    if (pick->placement == 0 && pick->entity.bits != 0) {
        tools->living = pick->entity;
        tools->selectings++;
    }
}

static void pick_entity(qn_tools *tools, uint32_t id) {
    const qn_level *level = qn_tools_level(tools);
    qn_tools_hold_entity(tools, &level->placements.items[qn_level_find(level, id)]);
}

/* What is picked stays on the layer that it was found on. */
static void pick_cells(qn_tools *tools, qn_region region) {
    const int32_t layer = tools->layer;
    qn_tools_hold_stamp(tools, qn_level_layer(qn_tools_level(tools), layer), region);
    qn_tools_choose_layer(tools, layer);
}

static void flood(qn_tools *tools, qn_cell cell) {
    const qn_ink ink = qn_tools_ink(tools, cell);
    qn_stroke_flood(qn_tools_draft_layer(tools), qn_tools_level(tools)->tables, cell, &ink);
    qn_tools_commit(tools);
}

static qn_drag_kind start_selecting(qn_tools *tools, qn_cell cell) {
    tools->chosen = 0;
    tools->living = (qn_handle){0};
    tools->selectings++;
    if (tools->shift) {
        return QN_DRAG_SELECT;
    }
    if (qn_selection_contains(&tools->selection, cell)) {
        return QN_DRAG_MOVE_CELLS;
    }
    tools->drag.selection.count = 0;
    return QN_DRAG_SELECT;
}

/* Does what a click alone does, and returns what dragging on would do. */
static qn_drag_kind start(qn_tools *tools, const qn_pick *pick, qn_cell cell) {
    switch (tools->tool) {
    case QN_TOOL_POINTER:
        point_at(tools, pick);
        return pick->placement != 0 ? QN_DRAG_MOVE_ENTITY : QN_DRAG_NONE;
    case QN_TOOL_PAINT:
        if (tools->brush.paints_entity) {
            place_entity(tools, cell);
        }
        return tools->brush.paints_entity ? QN_DRAG_MOVE_ENTITY : QN_DRAG_PAINT;
    case QN_TOOL_ERASE:
        if (pick->placement != 0) {
            erase_entity(tools, pick->placement);
        }
        return pick->placement != 0 ? QN_DRAG_NONE : QN_DRAG_ERASE;
    case QN_TOOL_LINE:
        return QN_DRAG_LINE;
    case QN_TOOL_RECTANGLE:
        return QN_DRAG_RECTANGLE;
    case QN_TOOL_FILL:
        flood(tools, cell);
        return QN_DRAG_NONE;
    case QN_TOOL_PICK:
        if (pick->placement != 0) {
            pick_entity(tools, pick->placement);
        }
        return pick->placement != 0 ? QN_DRAG_NONE : QN_DRAG_PICK;
    default:
        return start_selecting(tools, cell);
    }
}

static void move_entity(qn_tools *tools, qn_level *draft, qn_cell offset) {
    const qn_placement *was = qn_tools_chosen(tools, &tools->drag.level);
    qn_placement *placed = qn_tools_chosen(tools, draft);
    if (was && placed) {
        placed->at = qn_v3_add(was->at, qn_cell_corner(offset));
    }
}

static void move_cells(qn_tools *tools, qn_level *draft, qn_cell offset) {
    const qn_drag *drag = &tools->drag;
    qn_level_copy(draft, &drag->level);
    draft->pinned = qn_tools_level(tools)->pinned;
    qn_selection_move(&drag->selection, draft, qn_tools_selected_layers(tools), offset);
    qn_selection_copy(&tools->selection, &drag->selection, offset);
}

static void stroke(const qn_tools *tools, qn_grid *grid, qn_cell from, qn_cell to) {
    qn_drag_kind kind = tools->drag.kind;
    const qn_ink ink = kind == QN_DRAG_ERASE ? (qn_ink){0} : qn_tools_ink(tools, tools->drag.first);
    qn_region column = qn_tools_brush_region(tools, from);
    for (int32_t z = column.min.z - from.z; z <= column.max.z - from.z; z++) {
        qn_cell start = {from.x, from.y, from.z + z};
        qn_cell end = {to.x, to.y, to.z + z};
        if (kind == QN_DRAG_RECTANGLE) {
            qn_stroke_region(grid, qn_region_between(start, end), &ink);
        } else {
            qn_stroke_line(grid, start, end, &ink);
        }
    }
}

/* Freehand tools add to what they have done; the others start again from the level as it was. */
static void continue_to(qn_tools *tools, qn_cell cell) {
    qn_drag *drag = &tools->drag;
    qn_level *draft = qn_session_draft(tools->session);
    if (drag->kind == QN_DRAG_PAINT || drag->kind == QN_DRAG_ERASE) {
        stroke(tools, qn_tools_draft_layer(tools), drag->last, cell);
    } else if (drag->kind == QN_DRAG_LINE || drag->kind == QN_DRAG_RECTANGLE) {
        qn_grid_copy(qn_tools_draft_layer(tools), qn_level_layer_mut(&drag->level, tools->layer));
        stroke(tools, qn_tools_draft_layer(tools), drag->first, cell);
    } else if (drag->kind == QN_DRAG_SELECT) {
        qn_selection_copy(&tools->selection, &drag->selection, qn_cell_at(0, 0, 0));
        *QN_PUSH(tools->selection) = qn_region_between(drag->first, cell);
    } else if (drag->kind == QN_DRAG_MOVE_CELLS) {
        move_cells(tools, draft, qn_cell_sub(cell, drag->first));
    } else if (drag->kind == QN_DRAG_MOVE_ENTITY) {
        move_entity(tools, draft, qn_cell_sub(cell, drag->first));
    }
    drag->last = cell;
    qn_session_apply(tools->session);
}

bool qn_tools_press(qn_tools *tools, const qn_pick *pick) {
    if (!pick->found) {
        return false;
    }
    if (tools->link.asker != 0) {
        answer_link(&tools->link, pick);
        return tools->link.answered;
    }
    if (tools->pasting) {
        qn_tools_paste(tools, qn_tools_paste_offset(tools, pick));
        return true;
    }
    qn_drag *drag = &tools->drag;
    qn_cell cell = qn_tools_target(tools, pick);
    qn_level_copy(&drag->level, qn_tools_level(tools));
    qn_selection_copy(&drag->selection, &tools->selection, qn_cell_at(0, 0, 0));
    drag->pick = *pick;
    drag->replaces = tools->shift;
    drag->first = drag->last = cell;
    if (tools->tool != QN_TOOL_POINTER && !tools->brush.paints_entity) {
        qn_tools_choose_layer(tools, tools->layer); /* No work is done unseen. */
    }
    drag->kind = start(tools, pick, cell);
    continue_to(tools, cell);
    return drag->kind != QN_DRAG_NONE || tools->tool != QN_TOOL_POINTER;
}

/* An entity climbs over what it is dragged across, and a box is spanned between any two cells. */
static bool keeps_layers(const qn_tools *tools) {
    const qn_drag_kind kind = tools->drag.kind;
    const bool spans_box =
        kind == QN_DRAG_SELECT || (kind == QN_DRAG_RECTANGLE && tools->brush.height == 1);
    return kind != QN_DRAG_MOVE_ENTITY && !spans_box;
}

void qn_tools_drag(qn_tools *tools, const qn_pick *pick) {
    const qn_drag *drag = &tools->drag;
    qn_cell cell = qn_tools_target(tools, pick);
    if (keeps_layers(tools)) {
        cell = qn_pick_in_layer(&drag->pick, pick, cell, drag->first.z);
    }
    if (qn_tools_level(tools)->edition != drag->level.edition) {
        qn_tools_release(tools); /* The game, still running, went on to another level. */
    } else if (pick->found && !qn_cell_equal(cell, drag->last)) {
        continue_to(tools, cell);
    }
}

void qn_tools_release(qn_tools *tools) {
    if (tools->drag.kind == QN_DRAG_PICK) {
        pick_cells(tools, qn_region_between(tools->drag.first, tools->drag.last));
    }
    tools->drag.kind = QN_DRAG_NONE;
    qn_session_end_step(tools->session);
}
