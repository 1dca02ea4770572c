/* The mouse on the board: it selects and drags gears, and turns, pans and zooms the view. */
#include "workbench.h"

#include <quoin/ray.h>

static const float CLICK_POINTS = 4; /* A press that moves further than this is a drag. */

static bool board_point(const gears_desk *desk, qn_vec2 on_screen, float height, qn_vec2 *out) {
    qn_ray ray = qn_camera3_ray(desk->camera, qn_ui_screen(desk->ui), on_screen);
    qn_hit hit;
    if (!qn_ray_ground(ray, INFINITY, height / GEARS_CELL_MM, &hit)) {
        return false;
    }
    *out = qn_v2_scale(qn_v3_xy(hit.point), GEARS_CELL_MM);
    return true;
}

/* The highest gear under the pointer, or -1. Sets the height of its top and the point on it. */
static int32_t pick(const gears_desk *desk, qn_vec2 on_screen, float *height, qn_vec2 *point) {
    const gears_parts *parts = gears_parts_of(desk->sim);
    int32_t picked = -1;
    for (int32_t i = 0; i < parts->count; i++) {
        float top =
            gears_height_of(desk->bench, desk->sim, i) + (float)parts->cogs[i].gear.thickness;
        double margin =
            parts->cogs[i].sound ? 0 : GEARS_CELL_MM; /* One with no shape can be mended. */
        qn_vec2 at;
        if ((picked < 0 || top > *height) && board_point(desk, on_screen, top, &at) &&
            cog_covers(&parts->cogs[i], at.x, at.y, margin)) {
            picked = i;
            *height = top;
            *point = at;
        }
    }
    return picked;
}

static void hover(const gears_desk *desk, const qn_ui_input *input, qn_vec2 at) {
    gears_pointer *pointer = &desk->bench->pointer;
    qn_vec2 point = {0};
    int32_t index = pick(desk, at, &pointer->height, &point);
    pointer->hovered = index < 0 ? 0 : qn_sim_level(desk->sim)->placements.items[index].id;
    gears_zoom_view(desk->bench, input->wheel);
    if (!input->pressed) {
        return;
    }
    pointer->pressed = pointer->last = at;
    pointer->moved = false;
    if (index < 0) {
        pointer->gesture = input->shift ? GEARS_PANNING : GEARS_ORBITING;
        return;
    }
    qn_pose pose = gears_parts_of(desk->sim)->cogs[index].pose;
    pointer->gesture = GEARS_DRAGGING;
    pointer->grip = qn_v2_sub(qn_v2((float)pose.x, (float)pose.y), point);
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
    } else if (gears_selection(desk) >= 0 && board_point(desk, at, pointer->height, &point)) {
        gears_move(desk, qn_v2_add(point, pointer->grip), !input->shift);
    }
}

void gears_use_pointer(const gears_desk *desk) {
    gears_pointer *pointer = &desk->bench->pointer;
    const qn_ui_input *input = qn_ui_input_of(desk->ui);
    qn_vec2 at = qn_v2_scale(input->pointer, 1 / input->scale);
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
