/* Hands each event to the menu, the app's own keys, or the game. */
#include "app/app.h"

bool qn_app_may_take(const qn_app *app, const qn_event *event) {
    return event->ctrl || !qn_bindings_claim(qn_app_bindings(app, event), event->control);
}

static bool is_developer_key(const qn_app *app, const qn_event *event, qn_control key) {
    return event->control == key && qn_app_has_tool(app, QN_TOOL_DEVELOPER_KEYS) &&
           qn_app_may_take(app, event);
}

static bool presses(const qn_app *app, const qn_event *event, int32_t action) {
    return event->pressed &&
           qn_binding_has(&qn_app_bindings(app, event)->actions[action], event->control);
}

/* Returns whether the press was one of the app's own. */
static bool press_app_key(qn_app *app, const qn_event *event) {
    const bool is_menu_key =
        (event->control == QN_CONTROL_ESCAPE || event->control == QN_CONTROL_PAD_START) &&
        (qn_app_may_take(app, event) || !qn_app_is_live(app) || qn_editor_is_open(app->editor));
    if (is_developer_key(app, event, QN_CONTROL_F6)) {
        app->steps += app->frozen;
        app->frozen = true;
    } else if (event->pressed && is_developer_key(app, event, QN_CONTROL_F5)) {
        app->frozen = !app->frozen;
    } else if (event->pressed && is_menu_key) {
        qn_app_pause(app);
    } else if (presses(app, event, QN_ACTION_QUICK_SAVE) && qn_app_can_save(app)) {
        qn_app_save_game(app, QN_SLOT_QUICK);
    } else if (presses(app, event, QN_ACTION_QUICK_LOAD) && qn_app_is_own(app) &&
               !qn_editor_is_open(app->editor)) {
        qn_app_load_game(app, QN_SLOT_QUICK);
    } else {
        return false;
    }
    return true;
}

/* A screen of the game's is drawn over its panel, so a click there is the screen's alone. */
static bool clicks_on_screen(const qn_app *app, const qn_event *event) {
    return event->pressed && qn_control_is_mouse(event->control) && app->menu.screen &&
           qn_ui_has_pointer(app->menu.ui) && !qn_editor_is_showing(app->editor);
}

/* Whether a press is meant for a widget. The game still sees everything that is let go. */
static bool is_for_widgets(const qn_app *app, const qn_event *event) {
    if (!event->pressed && !event->repeated) {
        return false;
    }
    return qn_control_is_mouse(event->control) ? qn_ui_has_pointer(app->ui)
                                               : qn_ui_has_keyboard(app->ui);
}

static bool is_for_editor(qn_app *app, const qn_event *event) {
    const bool may_open =
        qn_app_can_edit(app) && !qn_ui_has_keyboard(app->menu.ui) && qn_app_may_take(app, event);
    return (may_open || qn_editor_is_showing(app->editor)) && qn_editor_read(app->editor, event);
}

static void read_in_game(qn_app *app, const qn_event *event) {
    const bool was_editing = qn_editor_is_showing(app->editor);
    const bool edits = is_for_editor(app, event);
    /* The key that opens or closes the editor is not also one for its widgets. */
    const bool editing = qn_editor_is_showing(app->editor);
    const bool is_covered = clicks_on_screen(app, event);
    if ((qn_app_is_live(app) || editing) && editing == was_editing && !is_covered) {
        qn_ui_feed_read(&app->ui_input, event);
    }
    if (edits || (!is_covered && is_for_widgets(app, event))) {
        return;
    }
    if (qn_app_is_live(app) && !editing && qn_menu_read(&app->menu, event)) {
        return;
    }
    if ((event->pressed || event->repeated) && press_app_key(app, event)) {
        return;
    }
    qn_devices_read(&app->devices, app->profile.bindings, event);
}

/* The player has turned away or lost the pad in hand, and must not come back to a lost life. */
static bool interrupts(const qn_app *app, const qn_event *event) {
    const bool lost_control = event->kind == QN_EVENT_FOCUS_LOST || app->lost_pad;
    return lost_control && !qn_overseer && qn_app_is_live(app) && !qn_app_is_online(app) &&
           !app->frozen && !qn_editor_is_showing(app->editor) &&
           qn_sim_scene(app->stage.sim) == QN_SCENE_PLAY;
}

/* The pause menu's hints name these two keys. */
static bool freezes_from_menu(const qn_app *app, const qn_event *event) {
    return qn_menu_page(&app->menu) == QN_PAGE_PAUSE && event->pressed &&
           (is_developer_key(app, event, QN_CONTROL_F5) ||
            is_developer_key(app, event, QN_CONTROL_F6));
}

static void read_in_menu(qn_app *app, const qn_event *event) {
    /* The game must see what is let go, but never the press that closes the menu. */
    if (event->kind == QN_EVENT_CONTROL && !event->pressed) {
        qn_devices_read(&app->devices, app->profile.bindings, event);
    }
    if (event->kind == QN_EVENT_POINTER && app->awaits_warp) {
        app->awaits_warp = false;
    } else {
        qn_menu_read(&app->menu, event);
    }
}

static void read_event(qn_app *app, const qn_event *event) {
    if (qn_overseer && qn_overseer->read(event)) {
        return;
    }
    if (event->kind == QN_EVENT_FOCUS_LOST) {
        app->next_chores = 0; /* A browser's page may be gone before they are next due. */
    }
    app->meter.shown ^=
        event->pressed && !app->menu.listening && is_developer_key(app, event, QN_CONTROL_F3);
    if (event->kind == QN_EVENT_CLOSE) {
        app->display->closed = false; /* Until any unsaved work is dealt with. */
        qn_app_ask_to_leave(app, true);
    } else if (event->kind == QN_EVENT_DROP && qn_app_can_edit(app)) {
        /* Going to fetch the file took the focus away, and that opened the menu. */
        qn_editor_read(app->editor, event);
        if (qn_editor_is_showing(app->editor)) {
            qn_menu_close(&app->menu);
        }
    } else if (freezes_from_menu(app, event)) {
        qn_menu_close(&app->menu);
        qn_editor_freeze(app->editor, 0);
        app->frozen = true;
        app->steps += event->control == QN_CONTROL_F6;
    } else if (qn_app_in_menu(app)) {
        read_in_menu(app, event);
    } else if (interrupts(app, event)) {
        qn_app_pause(app);
    } else {
        read_in_game(app, event);
    }
}

bool qn_app_pad_points(const qn_app *app) {
    const bool all_panel =
        app->stage.game->editor.in_panel && qn_sim_scene(app->stage.sim) == QN_SCENE_PLAY;
    return !qn_app_in_menu(app) && (all_panel || qn_editor_is_showing(app->editor));
}

static void glide_pad_mouse(qn_app *app) {
    const qn_cell size = qn_window_size(app->display->window);
    qn_event moves[QN_PAD_MOUSE_EVENTS];
    const int32_t count = qn_pad_mouse_glide(&app->pad_mouse, qn_v2((float)size.x, (float)size.y),
                                             qn_clock_seconds(), moves);
    for (int32_t i = 0; i < count; i++) {
        qn_app_redraw(app);
        read_event(app, &moves[i]);
    }
}

static bool shows_dialog(const qn_app *app) {
    return qn_editor_is_asking(app->editor) || qn_ui_has_dialog(app->ui);
}

/* In a dialog, A takes the answer in focus unless the player has aimed the pointer since it came
 * up. A stick that was used before may have left the pointer where "Discard" now is. */
static bool takes_answer(const qn_app *app, const qn_event *event) {
    return shows_dialog(app) && !app->pad_mouse.is_aimed && event->control == QN_CONTROL_PAD_A;
}

static void read_while_pad_points(qn_app *app, qn_event *event) {
    /* The game sees what is let go, also of what was pressed before the pad began to point. */
    if (qn_control_is_pad(event->control) && event->value == 0) {
        qn_devices_read(&app->devices, app->profile.bindings, event);
    }
    if (takes_answer(app, event) || qn_pad_mouse_translate(&app->pad_mouse, event)) {
        read_event(app, event);
    }
}

static qn_touch_mode touch_mode(const qn_app *app) {
    if (qn_app_in_menu(app) || qn_editor_is_showing(app->editor) || shows_dialog(app)) {
        return QN_TOUCH_OFF;
    }
    if (!qn_app_is_live(app) || app->menu.is_waiting) {
        return QN_TOUCH_MENU_ONLY;
    }
    return qn_sim_scene(app->stage.sim) == QN_SCENE_PLAY && !qn_menu_screen_points(&app->menu)
               ? QN_TOUCH_PLAYING
               : QN_TOUCH_OFF;
}

void qn_app_prepare_touch(qn_app *app) {
    qn_touch_pad *pad = &app->touch_pad;
    qn_display *display = app->display;
    const qn_cell size = qn_window_size(display->window);
    pad->density = qn_window_density(display->window);
    pad->screen = qn_v2_scale(qn_v2((float)size.x, (float)size.y), 1 / pad->density);
    pad->can_rewind = qn_app_has_tool(app, QN_TOOL_REWIND) && !qn_app_is_online(app);
    qn_touch_pad_set_mode(pad, touch_mode(app), &app->devices.inputs[QN_DEVICE_KEYS]);
    display->gestures.is_eager =
        pad->mode == QN_TOUCH_PLAYING && (app->stage.game->uses & QN_USES_POINTER);
}

static void read_finger(qn_app *app, const qn_event *finger) {
    qn_app_prepare_touch(app);
    if (!qn_touch_pad_read(&app->touch_pad, finger, &app->devices.inputs[QN_DEVICE_KEYS])) {
        qn_display_point_with(app->display, finger);
    }
    if (app->touch_pad.wants_menu) {
        app->touch_pad.wants_menu = false;
        qn_app_pause(app);
    }
}

void qn_app_read_events(qn_app *app) {
    qn_event event;
    const qn_event f11 = {.control = QN_CONTROL_F11};
    app->display->keeps_f11 =
        app->menu.listening || qn_bindings_claim(qn_app_bindings(app, &f11), f11.control);
    while (qn_display_next_event(app->display, &event)) {
        qn_app_redraw(app);
        if (qn_app_read_for_seats(app, &event)) {
            continue;
        }
        qn_pad_mouse_watch(&app->pad_mouse, &event);
        app->pad_mouse.is_aimed &= shows_dialog(app);
        if (event.kind == QN_EVENT_FINGER) {
            read_finger(app, &event);
        } else if (qn_app_pad_points(app)) {
            read_while_pad_points(app, &event);
        } else {
            read_event(app, &event);
        }
    }
    if (qn_app_pad_points(app)) {
        glide_pad_mouse(app);
    }
}
