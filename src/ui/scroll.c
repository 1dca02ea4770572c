/* Scrolling by the wheel and by a bar, for panels and lists. */
#include "ui/ui.h"

static const float ROWS_PER_NOTCH = 2;

/* Draws the bar, and returns the scrolling as dragging it leaves it. */
static float scroll_bar(qn_ui *ui, ui_id id, qn_rect view, float range, float scroll) {
    const float reach = 11;
    const float shortest = 24;
    qn_rect track = ui_inset(ui_cut_right(&view, reach), 0, 3);
    float length = qn_minf(qn_maxf(track.h * view.h / (view.h + range), shortest), track.h);
    float travel = qn_maxf(track.h - length, 1);
    float top = track.y + travel * scroll / range;

    ui_spot last = ui->last;
    bool last_hovered = ui->last_hovered;
    ui_touch touch = qn_ui_touch_part(ui, qn_ui_child_id(id, -1), track);
    ui->last = last;
    ui->last_hovered = last_hovered;
    if (touch.pressed) {
        float grip = ui->pointer.y - top;
        ui->drag_start = grip >= 0 && grip <= length ? grip : length / 2;
    }
    if (touch.held) {
        top = qn_clampf(ui->pointer.y - (float)ui->drag_start, track.y, track.y + travel);
        scroll = (top - track.y) / travel * range;
    }
    bool lit = touch.hovered || touch.held;
    qn_rect thumb = ui_inset((qn_rect){track.x, top, track.w, length}, lit ? 2.5F : 3.5F, 0);
    qn_draw_round_rect(ui->canvas, thumb, reach,
                       qn_color_fade(ui->theme.text_dim, lit ? 0.8F : 0.4F));
    return scroll;
}

/* A finger that is drawn up or down scrolls, and presses nothing. */
static void scroll_by_drag(qn_ui *ui, ui_id id, qn_rect view, ui_memory *memory) {
    const qn_vec2 way = qn_v2_sub(ui->pointer, ui->pressed_at);
    if (ui->input.pressed) {
        memory->scroll_at_press = memory->scroll;
    }
    const ui_id swipe = qn_ui_child_id(id, -2);
    const bool may_let_go = ui->active == ui->focus || ui->active == ui->carried.id;
    const bool is_free = ui->active == 0 || (may_let_go && !ui->active_changed);
    const bool is_on_top = qn_ui_points_at(ui, view) || (ui->active != 0 && ui->layout.style.menu);
    if (is_free && is_on_top && ui->input.down && qn_rect_contains(view, ui->pressed_at) &&
        fabsf(way.y) > qn_maxf(ui->theme.row_height / 3, fabsf(way.x))) {
        ui->active = swipe;
    }
    if (ui->active == swipe) {
        memory->scroll = memory->scroll_at_press - way.y;
    }
}

float qn_ui_scroll(qn_ui *ui, ui_id id, qn_rect view, float content_height) {
    const float negligible = 0.5F;
    ui_memory *memory = qn_ui_memory(ui, id);
    float range = content_height - view.h;
    if (range < negligible) {
        memory->scroll = 0;
        return 0;
    }
    if (ui->input.by_finger || ui->layout.style.menu) {
        scroll_by_drag(ui, id, view, memory);
    }
    if (qn_ui_points_at(ui, view)) {
        memory->scroll -= ui->input.wheel * ROWS_PER_NOTCH * ui->theme.row_height;
        ui->input.wheel = 0;
    }
    memory->scroll = scroll_bar(ui, id, view, range, qn_clampf(memory->scroll, 0, range));
    return memory->scroll;
}
