/* The engine's page on which players at this machine join and leave. */
#include "app/look.h"
#include "app/menu.h"

#include <quoin/language.h>

static qn_path describe_device(const qn_seats *seats, int32_t player) {
    const int32_t device = qn_seats_device(seats, player);
    const int32_t layout = qn_seats_layout(seats, player);
    if (layout >= QN_LAYOUT_LEFT_KEYS) {
        return qn_layout_name(layout);
    }
    if (device >= QN_DEVICE_KEYS) {
        return qn_path_format("%s", device == QN_DEVICE_KEYS ? qn_tr("Keyboard")
                                                             : qn_tr("Needs a gamepad"));
    }
    return qn_path_format(seats->plugged & QN_BIT(device) ? qn_tr("Gamepad %d")
                                                          : qn_tr("Gamepad %d, unplugged"),
                          device + 1);
}

static void player_row(const qn_shot *shot, qn_ui *ui, int32_t player) {
    qn_menu *menu = shot->menu;
    const bool may_leave = qn_seats_are_shared(menu->seats);
    qn_ui_push_id(ui, player);
    const bool pressed = qn_ui_button(ui, qn_layout_name(player).text);
    qn_ui_pop_id(ui);
    qn_ui_tooltip(ui, may_leave ? qn_tr("Choose a player who is leaving") : NULL);
    const int32_t key = player + 1;
    if (may_leave && qn_menu_is_sure(menu, shot, pressed, key)) {
        qn_seats_leave(menu->seats, player);
        menu->moved = true;
    } else if (menu->confirming != key) {
        const qn_ui_theme *theme = qn_ui_theme_of(ui);
        const qn_rect row = qn_ui_last_rect(ui);
        const qn_text_style style = qn_theme_text(theme, false, theme->text_size, QN_RIGHT);
        qn_draw_text(shot->canvas, qn_v2(row.x + row.w - QN_ROW_INSET, row.y + row.h / 2), &style,
                     "%s", describe_device(menu->seats, player).text);
    }
}

void qn_players_widgets(const qn_shot *shot, qn_ui *ui) {
    qn_seats *seats = shot->menu->seats;
    qn_menu_begin_wide(shot, ui, qn_tr("Players"));
    if (qn_seats_can_join(seats, QN_DEVICE_KEYS)) {
        if (qn_ui_button(ui, qn_tr("Add a player on the keyboard"))) {
            qn_seats_join(seats, QN_DEVICE_KEYS);
            shot->menu->moved = true;
        }
        qn_ui_tooltip(ui, qn_tr("Two can share it. Controls shows the keys of each half"));
    }
    for (int32_t player = 0; player < QN_MAX_PLAYERS; player++) {
        if (seats->players & QN_BIT(player)) {
            player_row(shot, ui, player);
        }
    }
    if (__builtin_popcount(seats->players) < seats->most) {
        const qn_text_style note = {.color = qn_ui_theme_of(ui)->text_dim, .anchor = QN_CENTRE};
        qn_ui_text(ui, &note, "%s", qn_tr("Press Start on another gamepad to join, at any time"));
    }
    qn_menu_row(shot, ui, QN_MENU_HOST, NULL);
    qn_menu_row(shot, ui, QN_MENU_JOIN, NULL);
    qn_menu_row(shot, ui, QN_MENU_BACK, NULL);
    qn_ui_end_panel(ui);
}
