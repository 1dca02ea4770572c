/* The shortcuts. The arrows are also a gamepad's directions, and cancel is its east button. */
#include "desk.h"

#include <quoin/document.h>
#include <quoin/prompt.h>

#include <string.h>

/* Goes round the gears, by way of the template. */
static void select_next(const gears_desk *desk, int32_t step) {
    const qn_level *level = qn_sim_level(desk->sim);
    const int32_t stops = level->placements.count + 1;
    const int32_t stop = (gears_selection(desk) + 1 + step + stops) % stops;
    gears_select(desk, stop == 0 ? 0 : level->placements.items[stop - 1].id);
}

static void add_teeth(const gears_desk *desk, int32_t count) {
    gears_workbench *bench = desk->bench;
    bench->shown = *gears_edited_gear(desk);
    float *teeth = &bench->shown.fields[GEARS_TEETH];
    *teeth = (float)qn_field_clamp(&gears_fields[GEARS_TEETH], *teeth + (float)count);
    gears_change(desk);
    gears_finish_change(desk);
}

/* A pad has no Space and no F. */
static void press_pad_cancel(const gears_desk *desk) {
    if (desk->bench->pointer.gesture == GEARS_DRAGGING) {
        gears_remove(desk);
    } else {
        gears_frame_machine(desk->bench, desk->sim);
    }
}

static void press_key(const gears_desk *desk, qn_ui_key key) {
    switch (key) {
    case QN_UI_KEY_DELETE:
        gears_remove(desk);
        break;
    case QN_UI_KEY_UNDO:
        qn_session_undo(desk->session);
        break;
    case QN_UI_KEY_REDO:
        qn_session_redo(desk->session);
        break;
    case QN_UI_KEY_SAVE:
        gears_save(desk, false);
        break;
    case QN_UI_KEY_OPEN:
        qn_document_browse(desk->shot->document);
        break;
    case QN_UI_KEY_LEFT:
    case QN_UI_KEY_RIGHT:
        select_next(desk, key == QN_UI_KEY_RIGHT ? 1 : -1);
        break;
    case QN_UI_KEY_UP:
    case QN_UI_KEY_DOWN:
        add_teeth(desk, key == QN_UI_KEY_UP ? 1 : -1);
        break;
    case QN_UI_KEY_CANCEL:
        if (qn_shot_uses_pad(desk->shot)) {
            press_pad_cancel(desk);
        }
        break;
    default:
        break;
    }
}

void gears_use_keys(const gears_desk *desk) {
    const qn_ui_input *input = qn_ui_input_of(desk->ui);
    for (int32_t i = 0; i < input->key_count; i++) {
        press_key(desk, input->keys[i].key);
    }
    if (strchr(input->typed, ' ') && desk->bench->pointer.gesture == GEARS_DRAGGING) {
        gears_remove(desk);
    }
    if (qn_ui_pressed_letter(desk->ui, 'w')) {
        gears_select(desk, 0);
    }
    if (qn_ui_pressed_letter(desk->ui, 'n')) {
        gears_create(desk);
    }
    if (qn_ui_pressed_letter(desk->ui, 'g')) {
        gears_switch_gravity(desk);
    }
    if (qn_ui_pressed_letter(desk->ui, 'r')) {
        gears_open_designer(desk);
    }
    if (qn_ui_pressed_letter(desk->ui, 'f')) {
        gears_frame_machine(desk->bench, desk->sim);
    }
}
