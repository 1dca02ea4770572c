/* The mouse: which button does what, and the camera's share of it. */
#include "editor/parts.h"

static const float ZOOM_PER_NOTCH = 1.2F;

static bool is_over_world(const qn_editor *editor) {
    return editor->open && editor->eye_placed && editor->question == QN_ASK_NOTHING &&
           qn_rect_contains(editor->area, editor->pointer) && !editor->pointer_on_widget;
}

static const qn_grid *shown_grid(qn_editor *editor) {
    return qn_slice_of(&editor->level_slice, &qn_editor_level(editor)->grid,
                       qn_editor_layers(editor));
}

/* The one whose pin, or whose body as the game draws it, is under the cursor; or NULL. */
static const qn_placement *placement_in_front(const qn_editor *editor) {
    uint32_t id = qn_editor_pin_at(editor, editor->pointer);
    if (id == 0 && editor->game->editor.pick) {
        const qn_ray ray = qn_eye_ray(&editor->eye, editor->pointer);
        id = editor->game->editor.pick(editor->host.stage->art, editor->sim, ray);
    }
    const qn_level *level = qn_editor_level(editor);
    int32_t index = qn_level_find(level, id);
    return index >= 0 ? &level->placements.items[index] : NULL;
}

qn_pick qn_editor_hover(qn_editor *editor) {
    bool edits = editor->drag.kind > QN_DRAG_ORBIT;
    if (!edits && !is_over_world(editor)) {
        return (qn_pick){0};
    }
    qn_pick pick = qn_pick_at(&editor->eye, editor->game, qn_editor_level(editor),
                              edits ? &editor->drag.shown : shown_grid(editor),
                              qn_editor_layers(editor), editor->pointer);
    const qn_placement *placed = edits ? NULL : placement_in_front(editor);
    if (placed && !pick.found) { /* It stands out against the sky. */
        pick.found = true;
        pick.cell = pick.before = qn_placement_cell(placed);
    }
    pick.placement = placed ? placed->id : pick.placement;
    return pick;
}

void qn_editor_end_drag(qn_editor *editor) {
    editor->drag.kind = QN_DRAG_NONE;
    qn_session_end_step(editor->session);
}

static void press(qn_editor *editor, qn_control button) {
    qn_drag *drag = &editor->drag;
    drag->button = button;
    if (button != QN_CONTROL_MOUSE_LEFT) {
        bool orbits = button == QN_CONTROL_MOUSE_RIGHT && !editor->shift && qn_editor_is_3d(editor);
        drag->kind = orbits ? QN_DRAG_ORBIT : QN_DRAG_PAN;
        return;
    }
    qn_pick pick = qn_editor_hover(editor);
    qn_level_copy(&drag->level, qn_editor_level(editor));
    qn_grid_copy(&drag->shown, shown_grid(editor));
    qn_selection_copy(&drag->selection, &editor->selection, qn_cell_at(0, 0, 0));
    qn_tool_press(editor, &pick);
}

static void move(qn_editor *editor, qn_vec2 position) {
    qn_vec2 step = qn_v2_sub(position, editor->pointer);
    editor->pointer = position;
    if (editor->drag.kind == QN_DRAG_PAN) {
        qn_eye_pan(&editor->eye, step);
        editor->follows_game = false;
    } else if (editor->drag.kind == QN_DRAG_ORBIT) {
        qn_eye_orbit(&editor->eye, qn_v2_scale(step, 1 / editor->scale));
    } else if (editor->drag.kind != QN_DRAG_NONE) {
        qn_pick pick = qn_editor_hover(editor);
        qn_tool_drag(editor, &pick);
    }
}

static void read_button(qn_editor *editor, const qn_event *event) {
    editor->pointer = event->position;
    editor->shift = event->shift;
    if (event->released && event->control == editor->drag.button) {
        qn_editor_end_drag(editor);
    } else if (event->pressed && editor->drag.kind == QN_DRAG_NONE && is_over_world(editor)) {
        press(editor, event->control);
    }
}

bool qn_editor_read_mouse(qn_editor *editor, const qn_event *event) {
    if (event->kind == QN_EVENT_POINTER) {
        move(editor, event->position);
        return true;
    }
    if (event->kind == QN_EVENT_WHEEL) {
        if (is_over_world(editor)) {
            qn_eye_zoom(&editor->eye, powf(ZOOM_PER_NOTCH, event->motion.y), editor->pointer);
        }
        return true;
    }
    if (event->kind != QN_EVENT_CONTROL || event->control < QN_CONTROL_MOUSE_LEFT ||
        qn_control_is_pad(event->control)) {
        return false;
    }
    if (event->control <= QN_CONTROL_MOUSE_RIGHT) {
        read_button(editor, event);
    }
    return true;
}
