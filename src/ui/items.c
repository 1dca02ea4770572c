/* The places of an inventory or a hotbar, and the item that is on its way from one to another. */
#include "ui/ui.h"

#include "core/misuse.h"

static const float ROWS_TO_A_SIDE = 1.25F;
static const float GAP = 2, PICTURE_SHARE = 0.82F, COUNT_EMS = 0.8F;
static const float CARRIED_OFFSET = 0.3F; /* Of its side, from the middle of the place in focus. */

static qn_rect picture_room(qn_rect face) {
    const float margin = qn_minf(face.w, face.h) * (1 - PICTURE_SHARE) / 2;
    return ui_inset(face, margin, margin);
}

static void paint_count(qn_ui *ui, qn_rect face, int32_t count) {
    qn_text_style style = qn_ui_text_style(ui, ui->theme.text);
    style.face = ui->theme.heading_face;
    style.size = roundf(style.size * COUNT_EMS);
    style.anchor = QN_BOTTOM_RIGHT;
    style.outline = qn_ui_ink(ui, ui->theme.well);
    qn_draw_text(ui->canvas, qn_v2(face.x + face.w - 2 * GAP, face.y + face.h - GAP), &style, "%d",
                 count);
}

/* A press takes hold of an item, which may yet turn out to be a click. */
static bool is_in_the_air(const qn_ui *ui) {
    return ui->carried.id != 0 && (!ui->carried.is_held || ui->dragging);
}

static void paint_item(qn_ui *ui, const ui_touch *touch, const qn_item *item) {
    const qn_ui_theme *theme = &ui->theme;
    ui_touch face = *touch;
    face.rect = ui_inset(touch->rect, GAP, GAP);
    face.hovered |= is_in_the_air(ui) && item->movable && qn_ui_points_at(ui, touch->rect);
    qn_ui_paint_control(ui, &face);
    if (item->selected) {
        qn_draw_box(ui->canvas, face.rect,
                    &(qn_box_style){.color = theme->accent, .radius = theme->radius, .stroke = 2});
    }
    const bool is_away = ui->carried.id == touch->id && is_in_the_air(ui);
    qn_ui_paint_picture(ui, picture_room(face.rect), item->picture, is_away ? 0.25F : 1);
    if (item->count != 0) {
        paint_count(ui, face.rect, item->count);
    }
}

static bool is_dropped_on(const qn_ui *ui, const ui_touch *touch) {
    const ui_carried *carried = &ui->carried;
    if (carried->id == 0 || carried->id == touch->id || !ui->layout.enabled) {
        return false;
    }
    return carried->is_held ? !ui->input.down && qn_ui_points_at(ui, touch->rect) : touch->clicked;
}

/* Picks the item up, keeps hold of it, or puts it back. */
static void handle(qn_ui *ui, const ui_touch *touch, int32_t place) {
    ui_carried *carried = &ui->carried;
    if (carried->id == 0 && (touch->pressed || touch->clicked)) {
        *carried = (ui_carried){touch->id, place, .is_held = true};
    }
    if (carried->id != touch->id) {
        return;
    }
    if (touch->clicked) {
        carried->id = carried->is_held ? carried->id : 0;
        carried->is_held = false;
    } else if (touch->held && !touch->hovered) {
        carried->is_held = true;
    }
    /* A finger's drag may still scroll the panel, but a mouse's does not. */
    ui->active_changed |= touch->held && !ui->input.by_finger;
}

static bool takes_other_button(qn_ui *ui, const ui_touch *touch) {
    if (!(ui->input.right_clicked && touch->hovered)) {
        return ui->input.other_pressed && touch->focused;
    }
    qn_ui_take_key(ui, QN_UI_KEY_CANCEL); /* In a menu, the right button also goes back. */
    return true;
}

qn_item_use qn_ui_item(qn_ui *ui, int32_t place, const qn_item *item) {
    qn_item_use use = {0};
    if (!qn_expect_given(__func__, "item", item)) {
        return use;
    }
    const float side = qn_ui_next_width(ui, ROWS_TO_A_SIDE * ui->theme.row_height);
    const ui_touch touch = qn_ui_touch(ui, qn_ui_child_id(qn_ui_id_of(ui, "##item"), place),
                                       qn_ui_place(ui, side, roundf(side)));
    ui_carried *carried = &ui->carried;
    if (item->movable && is_dropped_on(ui, &touch)) {
        use = (qn_item_use){.dropped = true, .from = carried->place};
        ui->focus = ui->layout.id == ui->menu ? touch.id : ui->focus;
        carried->id = 0;
    } else if (item->movable && item->picture.texture != NULL) {
        handle(ui, &touch, place);
        if (carried->id == touch.id) {
            carried->seen = true;
            carried->picture = item->picture;
            carried->room = picture_room(ui_inset(touch.rect, GAP, GAP));
        }
    } else {
        use.pressed = touch.clicked;
    }
    use.other = takes_other_button(ui, &touch);
    paint_item(ui, &touch, item);
    return use;
}

/* Under the pointer, or over the widget in focus if the keys are in use. */
static qn_vec2 carried_centre(const qn_ui *ui) {
    for (int32_t i = 0; ui->by_keys && i < ui->stops.count; i++) {
        const ui_spot *stop = &ui->stops.items[i];
        if (stop->id == ui->focus) {
            const float offset = CARRIED_OFFSET * ui->carried.room.w;
            return qn_v2_add(qn_rect_centre(stop->rect), qn_v2(offset, -offset));
        }
    }
    return ui->pointer;
}

void qn_ui_finish_carrying(qn_ui *ui) {
    ui_carried *carried = &ui->carried;
    const bool is_let_go = carried->is_held && (!ui->input.down || ui->active != carried->id);
    if (!carried->seen || is_let_go) {
        carried->id = 0;
    }
    carried->seen = false;
    if (is_in_the_air(ui)) {
        const qn_vec2 centre = carried_centre(ui);
        qn_rect room = carried->room;
        room.x = centre.x - room.w / 2;
        room.y = centre.y - room.h / 2;
        qn_ui_paint_picture(ui, room, carried->picture, 1);
    }
}
