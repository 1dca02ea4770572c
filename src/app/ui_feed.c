#include "app/ui_feed.h"

#include "app/look.h"

#include <string.h>

/* The editing keys go by position and the shortcuts by the layout's letters. */
static const struct {
    qn_control control;
    uint32_t shortcut;
    qn_ui_key key;
} keys[] = {
    {QN_CONTROL_LEFT, 0, QN_UI_KEY_LEFT},
    {QN_CONTROL_RIGHT, 0, QN_UI_KEY_RIGHT},
    {QN_CONTROL_UP, 0, QN_UI_KEY_UP},
    {QN_CONTROL_DOWN, 0, QN_UI_KEY_DOWN},
    {QN_CONTROL_PAD_LEFT, 0, QN_UI_KEY_LEFT},
    {QN_CONTROL_PAD_RIGHT, 0, QN_UI_KEY_RIGHT},
    {QN_CONTROL_PAD_UP, 0, QN_UI_KEY_UP},
    {QN_CONTROL_PAD_DOWN, 0, QN_UI_KEY_DOWN},
    {QN_CONTROL_HOME, 0, QN_UI_KEY_HOME},
    {QN_CONTROL_END, 0, QN_UI_KEY_END},
    {QN_CONTROL_BACKSPACE, 0, QN_UI_KEY_BACKSPACE},
    {QN_CONTROL_DELETE, 0, QN_UI_KEY_DELETE},
    {QN_CONTROL_TAB, 0, QN_UI_KEY_TAB},
    {QN_CONTROL_RETURN, 0, QN_UI_KEY_ACCEPT},
    {QN_CONTROL_KEYPAD_ENTER, 0, QN_UI_KEY_ACCEPT},
    {QN_CONTROL_PAD_A, 0, QN_UI_KEY_ACCEPT},
    {QN_CONTROL_ESCAPE, 0, QN_UI_KEY_CANCEL},
    {QN_CONTROL_PAD_B, 0, QN_UI_KEY_CANCEL},
    {QN_CONTROL_NONE, 'a', QN_UI_KEY_SELECT_ALL},
    {QN_CONTROL_NONE, 'c', QN_UI_KEY_COPY},
    {QN_CONTROL_NONE, 'x', QN_UI_KEY_CUT},
    {QN_CONTROL_NONE, 'v', QN_UI_KEY_PASTE},
    {QN_CONTROL_NONE, 'z', QN_UI_KEY_UNDO},
    {QN_CONTROL_NONE, 'y', QN_UI_KEY_REDO},
    {QN_CONTROL_NONE, 's', QN_UI_KEY_SAVE},
    {QN_CONTROL_NONE, 'o', QN_UI_KEY_OPEN},
};

float qn_ui_scale_for(qn_vec2 size, float density) {
    const float fitting = qn_minf(size.x / QN_PAGE_WIDTH, size.y / QN_PAGE_HEIGHT);
    return qn_maxf(floorf(fitting * 4) / 4, density);
}

static const char *read_clipboard(void *window) {
    return qn_window_clipboard(window);
}

static void write_clipboard(void *window, const char *text) {
    qn_window_set_clipboard(window, text);
}

qn_ui_input qn_ui_feed_start(qn_window *window) {
    return (qn_ui_input){.pointer = {-QN_MAX_SIDE, -QN_MAX_SIDE},
                         .read_clipboard = window ? read_clipboard : NULL,
                         .write_clipboard = window ? write_clipboard : NULL,
                         .clipboard_context = window};
}

static void add_keystroke(qn_ui_input *input, qn_ui_key key, const qn_event *event) {
    if (input->key_count < QN_UI_MAX_KEYSTROKES) {
        const bool redo = key == QN_UI_KEY_UNDO && event->shift;
        input->keys[input->key_count++] =
            (qn_ui_keystroke){redo ? QN_UI_KEY_REDO : key, event->shift, event->ctrl};
    }
}

static void read_key(qn_ui_input *input, const qn_event *event) {
    /* Windows reports AltGr, which types a letter, as Ctrl and Alt. */
    const bool is_letter = event->symbol >= 'a' && event->symbol <= 'z' && !event->alt;
    const bool is_shortcut = is_letter && event->ctrl;
    for (int32_t i = 0; i < QN_COUNT(keys); i++) {
        if (keys[i].shortcut ? is_shortcut && event->symbol == keys[i].shortcut
                             : event->control == keys[i].control) {
            add_keystroke(input, keys[i].key, event);
            return;
        }
    }
    if (is_shortcut) {
        add_keystroke(input, QN_UI_KEY_SHORTCUT, event);
    } else if (is_letter) {
        input->letters |= 1U << (event->symbol - 'a');
    }
}

static void read_control(qn_ui_input *input, const qn_event *event) {
    input->shift = event->shift;
    if (event->control == QN_CONTROL_MOUSE_LEFT) {
        input->pointer = event->position;
        input->down = event->value > 0;
        input->pressed |= event->pressed;
        input->released |= event->released;
    } else if (event->control == QN_CONTROL_MOUSE_MIDDLE) {
        input->pointer = event->position;
        input->panning = event->value > 0;
    } else if (event->pressed || event->repeated) {
        read_key(input, event);
    }
}

static void read_other_button(qn_ui_input *input, const qn_event *event) {
    input->right_clicked |= event->pressed && event->control == QN_CONTROL_MOUSE_RIGHT;
    input->other_pressed |= event->pressed && event->control == QN_CONTROL_PAD_X;
}

void qn_ui_feed_read(qn_ui_input *input, const qn_event *event) {
    read_other_button(input, event);
    if (event->kind == QN_EVENT_CONTROL) {
        read_control(input, event);
    } else if (event->kind == QN_EVENT_POINTER) {
        if (input->panning) {
            input->pan = qn_v2_add(input->pan, qn_v2_sub(event->position, input->pointer));
        }
        input->pointer = event->position;
    } else if (event->kind == QN_EVENT_WHEEL) {
        input->wheel += event->motion.y;
    } else if (event->kind == QN_EVENT_TEXT) {
        const size_t used = strlen(input->typed);
        const size_t added = strlen(event->text) + 1;
        if (used + added <= sizeof input->typed) {
            memcpy(input->typed + used, event->text, added);
        }
    }
}

static qn_control menu_key_for(qn_control control) {
    static const qn_control twins[][2] = {
        {QN_CONTROL_W, QN_CONTROL_UP},
        {QN_CONTROL_STICK_UP, QN_CONTROL_UP},
        {QN_CONTROL_S, QN_CONTROL_DOWN},
        {QN_CONTROL_STICK_DOWN, QN_CONTROL_DOWN},
        {QN_CONTROL_A, QN_CONTROL_LEFT},
        {QN_CONTROL_STICK_LEFT, QN_CONTROL_LEFT},
        {QN_CONTROL_D, QN_CONTROL_RIGHT},
        {QN_CONTROL_STICK_RIGHT, QN_CONTROL_RIGHT},
        {QN_CONTROL_SPACE, QN_CONTROL_RETURN},
        {QN_CONTROL_KEYPAD_ENTER, QN_CONTROL_RETURN},
        {QN_CONTROL_PAD_A, QN_CONTROL_RETURN},
        {QN_CONTROL_PAD_B, QN_CONTROL_ESCAPE},
        {QN_CONTROL_PAD_START, QN_CONTROL_ESCAPE},
        {QN_CONTROL_MOUSE_RIGHT, QN_CONTROL_ESCAPE},
    };
    for (int32_t i = 0; i < QN_COUNT(twins); i++) {
        if (twins[i][0] == control) {
            return twins[i][1];
        }
    }
    return control;
}

void qn_ui_feed_menu(qn_ui_input *input, const qn_event *event, bool is_typing) {
    qn_event key = *event;
    key.control = is_typing ? key.control : menu_key_for(key.control);
    /* A held key repeats a direction, but never accepts or goes back twice. */
    key.repeated &= key.control != QN_CONTROL_RETURN && key.control != QN_CONTROL_ESCAPE;
    read_other_button(input, event);
    qn_ui_feed_read(input, &key);
}

void qn_ui_feed_consume(qn_ui_input *input) {
    input->pressed = input->released = input->right_clicked = input->other_pressed = false;
    input->wheel = 0;
    input->pan = qn_v2(0, 0);
    input->typed[0] = '\0';
    input->key_count = 0;
    input->letters = 0;
}
