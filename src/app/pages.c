/* The card that the engine's pages are on, and the pause page. */
#include "app/hints.h"
#include "app/menu.h"

#include <quoin/language.h>

enum { NARROW_PAGE = 420, WIDE_PAGE = 760, LEAST_ROOMY_HEIGHT = 560, HINT_BAR = 60, MAX_HINTS = 5 };

bool qn_menu_is_cramped(const qn_ui *ui) {
    const qn_rect screen = qn_ui_screen(ui);
    return screen.h < LEAST_ROOMY_HEIGHT || screen.w < LEAST_ROOMY_HEIGHT;
}

void qn_page_backdrop(const qn_shot *shot) {
    qn_canvas_fade(shot->canvas, qn_ui_theme_of(shot->menu->ui)->well, 0.68F);
}

/* Only what works on this page, on the device in use. */
static int32_t list_hints(const qn_shot *shot, qn_hint hints[MAX_HINTS]) {
    const qn_menu *menu = shot->menu;
    const bool pad = shot->bindings->show_pad;
    int32_t count = 0;
    if (menu->listening) {
        hints[0] = qn_key_hint(pad ? QN_CONTROL_PAD_START : QN_CONTROL_ESCAPE, qn_tr("Cancel"));
        return 1;
    }
    if (menu->shown == QN_PAGE_SETTINGS) {
        hints[count++] = qn_sideways_hint(pad, qn_tr("Change"));
    }
    hints[count++] = qn_key_hint(pad ? QN_CONTROL_PAD_A : QN_CONTROL_RETURN, qn_tr("Choose"));
    hints[count++] = qn_key_hint(pad ? QN_CONTROL_PAD_B : QN_CONTROL_ESCAPE, qn_tr("Back"));
    if (!pad && menu->shown == QN_PAGE_PAUSE && (menu->tools & QN_TOOL_DEVELOPER_KEYS) &&
        !menu->is_editing && !menu->is_online && qn_sim_scene(shot->sim) == QN_SCENE_PLAY) {
        hints[count++] = qn_key_hint(QN_CONTROL_F5, qn_tr("Freeze"));
        hints[count++] = qn_key_hint(QN_CONTROL_F6, qn_tr("Step"));
        hints[count++] = qn_key_hint(QN_CONTROL_F3, qn_tr("Frame times"));
    }
    return count;
}

static void draw_hint_bar(const qn_shot *shot, qn_ui *ui) {
    const qn_ui_theme *theme = qn_ui_theme_of(ui);
    const qn_rect screen = qn_ui_screen(ui);
    qn_hint hints[MAX_HINTS];
    const int32_t count = list_hints(shot, hints);
    qn_draw_rect(shot->canvas, (qn_rect){0, screen.h - HINT_BAR, screen.w, HINT_BAR}, theme->well);
    qn_draw_hints(shot->canvas, theme, hints, count,
                  (qn_rect){0, 0, screen.w, screen.h - HINT_BAR / 5.0F});
}

static void begin_card(const qn_shot *shot, qn_ui *ui, qn_panel card) {
    const bool roomy = !qn_menu_is_cramped(ui);
    qn_ui_theme_of(ui)->padding *= roomy ? 1 : 0.4F;
    if (roomy && shot->menu && shot->menu->depth > 0 && !shot->bindings->touch) {
        draw_hint_bar(shot, ui);
        card.subtitle = card.title ? qn_tr(qn_game_title(qn_sim_game(shot->sim))) : NULL;
        card.margin.y = -HINT_BAR / 2.0F;
    }
    card.anchor = QN_CENTRE;
    if (shot->menu && shot->menu->foot > 0) { /* Clear of the engine's heading. */
        card.anchor = QN_BOTTOM;
        card.margin.y = shot->menu->foot / qn_canvas_scale(shot->canvas) + QN_ROW_INSET;
    }
    card.menu = card.navigable = true;
    /* Its name stays the same in every language, and so does its focus. */
    const char name[] = {(char)('a' + (shot->menu ? shot->menu->shown : 0)), '\0'};
    qn_ui_begin_panel(ui, name, &card);
}

void qn_menu_begin(const qn_shot *shot, qn_ui *ui, const char *heading, float width) {
    begin_card(shot, ui, (qn_panel){.title = heading, .width = width > 0 ? width : NARROW_PAGE});
}

void qn_menu_begin_wide(const qn_shot *shot, qn_ui *ui, const char *heading) {
    begin_card(shot, ui, (qn_panel){.title = heading, .width = WIDE_PAGE, .help_line = true});
}

/* A long menu has lower rows, so that Quit needs no scrolling. A finger needs them as they are. */
static void fit_pause_rows(const qn_shot *shot, qn_ui *ui) {
    enum { TRIMMINGS = 270, LOWEST_ROW = 36 }; /* Points. */
    int32_t rows = 1;
    for (qn_menu_item item = QN_MENU_SETTINGS; item <= QN_MENU_QUIT; item++) {
        rows += qn_menu_offers(shot, item);
    }
    const float fitting =
        qn_maxf(floorf((qn_ui_screen(ui).h - TRIMMINGS) / (float)rows), LOWEST_ROW);
    if (!shot->bindings->touch && !qn_menu_is_cramped(ui)) {
        qn_ui_theme_of(ui)->row_height = qn_minf(qn_ui_theme_of(ui)->row_height, fitting);
    }
}

void qn_pause_widgets(const qn_shot *shot, qn_ui *ui) {
    fit_pause_rows(shot, ui);
    const bool is_editing = shot->menu->is_editing;
    const bool is_playing = !is_editing && qn_sim_scene(shot->sim) == QN_SCENE_PLAY;
    qn_menu_begin(shot, ui, is_playing && !shot->menu->is_online ? qn_tr("Paused") : qn_tr("Menu"),
                  0);
    qn_menu_row(shot, ui, QN_MENU_BACK, is_editing ? qn_tr("Keep editing") : qn_tr("Resume"));
    for (qn_menu_item item = QN_MENU_SETTINGS; item <= QN_MENU_QUIT; item++) {
        qn_menu_row(shot, ui, item, NULL);
    }
    qn_ui_end_panel(ui);
}
