/* The mouse on the board: it selects and drags gears, and turns, pans and zooms the view. */
#include "desk.h"

static const float CLICK_POINTS = 4; /* A press that moves further than this is a drag. */

static qn_ray ray_at(const gears_desk *desk, qn_vec2 on_screen) {
    return qn_camera3_ray(&desk->shot->camera3, qn_ui_screen(desk->ui), on_screen);
}

static void hover(const gears_desk *desk, const qn_ui_input *input, qn_vec2 at) {
    gears_pointer *pointer = &desk->bench->pointer;
    const gears_hit hit = gears_pick(desk->bench, desk->sim, ray_at(desk, at));
    pointer->hovered = hit.index < 0 ? 0 : qn_sim_level(desk->sim)->placements.items[hit.index].id;
    if (!input->pressed) {
        return;
    }
    pointer->pressed = pointer->last = at;
    pointer->moved = false;
    if (hit.index < 0) {
        pointer->gesture = input->shift ? GEARS_PANNING : GEARS_ORBITING;
        return;
    }
    const qn_pose pose = gears_body_at(desk->sim, hit.index)->motion.pose;
    pointer->gesture = GEARS_DRAGGING;
    pointer->height = hit.height;
    pointer->grip = qn_v2_sub(gears_point_of(pose), hit.point);
    gears_select(desk, pointer->hovered);
}

static void drag(const gears_desk *desk, const qn_ui_input *input, qn_vec2 at) {
    gears_pointer *pointer = &desk->bench->pointer;
    qn_vec2 step = qn_v2_sub(at, pointer->last);
    qn_vec2 point;
    pointer->moved |= qn_v2_distance(at, pointer->pressed) > CLICK_POINTS;
    if (!pointer->moved || (step.x == 0 && step.y == 0)) {
        return;
    }
    pointer->last = at;
    if (pointer->gesture == GEARS_ORBITING) {
        gears_turn_view(desk->bench, step);
    } else if (pointer->gesture == GEARS_PANNING) {
        gears_pan_view(desk->bench, step);
    } else if (gears_selection(desk) >= 0 &&
               gears_cross_plane(ray_at(desk, at), pointer->height, &point)) {
        gears_move(desk, qn_v2_add(point, pointer->grip), !input->shift);
    }
}

void gears_use_pointer(const gears_desk *desk) {
    gears_pointer *pointer = &desk->bench->pointer;
    const qn_ui_input *input = qn_ui_input_of(desk->ui);
    qn_vec2 at = qn_v2_scale(input->pointer, 1 / input->scale);
    /* A gamepad's pointer stays on the last button pressed. Only the inspector and dialogs scroll.
     */
    const bool clear_of_lists =
        at.x > GEARS_MARGIN + GEARS_INSPECTOR_WIDTH && !qn_ui_has_dialog(desk->ui);
    if (clear_of_lists || !qn_ui_has_pointer(desk->ui)) {
        gears_zoom_view(desk->bench, input->wheel);
        gears_pan_view(desk->bench, qn_v2_scale(input->pan, 1 / input->scale));
    }
    if (pointer->gesture != GEARS_IDLE) {
        drag(desk, input, at);
    } else if (qn_ui_has_pointer(desk->ui)) {
        pointer->hovered = 0;
    } else {
        hover(desk, input, at);
    }
    if (pointer->gesture != GEARS_IDLE && !input->down) {
        if (pointer->gesture == GEARS_DRAGGING) {
            qn_session_end_step(desk->session);
        } else if (!pointer->moved) {
            gears_select(desk, 0);
        }
        pointer->gesture = GEARS_IDLE;
    }
}
