/* The engine's page on which keys and buttons are bound. */
#include "app/hints.h"
#include "app/menu.h"
#include "stage/wording.h"
#include "world/field_values.h"

#include <quoin/language.h>

#include <string.h>

enum { PAD_COLUMN = 190, KEYS_LISTED = 3, RESET_KEY = QN_MENU_ITEM_COUNT };

static void draw_keys(const qn_shot *shot, qn_ui *ui, qn_binding keys, int32_t most, float indent) {
    const qn_ui_theme *theme = qn_ui_theme_of(ui);
    const qn_rect row = qn_ui_last_rect(ui);
    keys.count = qn_min(keys.count, most);
    const qn_hint hint = {.keys = keys};
    const float width = qn_hint_width(shot->canvas, theme, &hint);
    qn_draw_hint(shot->canvas, theme, &hint,
                 qn_v2(row.x + row.w - QN_ROW_INSET - indent - width, row.y + row.h / 2));
}

/* A narrow page has room only for the device in use. */
static void draw_binding(const qn_shot *shot, qn_ui *ui, const qn_binding *binding) {
    if (shot->menu->layout >= QN_LAYOUT_LEFT_KEYS) {
        draw_keys(shot, ui, qn_binding_of_device(binding, false), KEYS_LISTED, 0);
        return;
    }
    if (qn_ui_last_rect(ui).w < 3 * PAD_COLUMN) {
        draw_keys(shot, ui, qn_binding_of_device(binding, shot->bindings->show_pad), 2, 0);
        return;
    }
    draw_keys(shot, ui, qn_binding_of_device(binding, false), KEYS_LISTED, PAD_COLUMN);
    draw_keys(shot, ui, qn_binding_of_device(binding, true), 2, 0);
}

static void binding_row(const qn_shot *shot, qn_ui *ui, int32_t index, const qn_action *action) {
    qn_menu *menu = shot->menu;
    qn_ui_push_id(ui, index);
    if (qn_ui_button(ui, qn_tr(action->label ? action->label : qn_label_of(action->name).text))) {
        menu->listening = menu->moved = true;
        menu->listening_since = qn_clock_seconds();
        menu->action = index;
    }
    qn_ui_pop_id(ui);
    qn_ui_tooltip(ui, qn_tr("Choose an action to give it a new key or button"));
    if (menu->listening && menu->action == index) {
        qn_ui_theme theme = *qn_ui_theme_of(ui);
        theme.danger = theme.accent;
        qn_draw_warning(shot->canvas, &theme, qn_ui_last_rect(ui), qn_tr("Press a key or button"));
    } else {
        draw_binding(shot, ui, &menu->profile->bindings[menu->layout].actions[index]);
    }
}

static void layout_row(qn_menu *menu, qn_ui *ui) {
    qn_path names[QN_LAYOUT_COUNT];
    const char *options[QN_LAYOUT_COUNT];
    int32_t layouts[QN_LAYOUT_COUNT];
    int32_t count = 0;
    int32_t index = 0;
    for (int32_t layout = 0; layout < QN_LAYOUT_COUNT; layout++) {
        if (qn_game_has_layout(menu->profile->game, layout)) {
            index = layout == menu->layout ? count : index;
            names[count] = qn_layout_name(layout);
            options[count] = names[count].text;
            layouts[count++] = layout;
        }
    }
    if (count > 1) {
        menu->moved |= qn_ui_choice(ui, qn_tr("Controls of"), &index, options, count);
        qn_ui_tooltip(ui, qn_tr("The halves are for two players who share the keyboard"));
        menu->layout = layouts[index];
    }
}

/* A half goes back with the other, which may have been given one of its keys. */
static void reset_layout(qn_profile *profile, int32_t chosen) {
    for (int32_t layout = 0; layout < QN_LAYOUT_COUNT; layout++) {
        if (layout == chosen || qn_min(layout, chosen) >= QN_LAYOUT_LEFT_KEYS) {
            qn_bindings defaults;
            qn_layout_reset(&defaults, profile->game, layout, NULL);
            memcpy(profile->bindings[layout].actions, defaults.actions, sizeof defaults.actions);
        }
    }
}

void qn_menu_controls(const qn_shot *shot, qn_ui *ui) {
    qn_menu *menu = shot->menu;
    if (!menu) {
        return;
    }
    layout_row(menu, ui);
    const qn_bindings *bindings = &menu->profile->bindings[menu->layout];
    for (int32_t i = 0; i < QN_BOUND_ACTIONS; i++) {
        const qn_action *action = qn_bindings_action(bindings, i);
        if (action && i != QN_ACTION_CONFIRM) {
            binding_row(shot, ui, i, action);
        }
    }
    if (qn_menu_is_sure(menu, shot, qn_ui_button(ui, qn_tr("Reset to defaults")), RESET_KEY)) {
        reset_layout(menu->profile, menu->layout);
        menu->changed = true;
    }
}

void qn_controls_widgets(const qn_shot *shot, qn_ui *ui) {
    qn_menu_begin_wide(shot, ui, qn_tr("Controls"));
    qn_menu_controls(shot, ui);
    qn_menu_row(shot, ui, QN_MENU_BACK, NULL);
    qn_ui_end_panel(ui);
}
