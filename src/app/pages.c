/* The engine's pause, settings and controls pages, and the card that they are on. */
#include "app/look.h"
#include "app/menu.h"
#include "core/language/speech.h"
#include "stage/assets.h"
#include "stage/wording.h"
#include "world/field_values.h"

#include <quoin/language.h>

#include <string.h>

enum {
    NARROW_PAGE = 420,
    LEAST_ROOMY_HEIGHT = 560,
    HINT_BAR = 60,
    SLIDER_STEPS = 20,
    MAX_CHOICES = 64,
    MAX_HINTS = 5,
    ROW_INSET = 18,
    PAD_COLUMN = 190,
    KEYS_LISTED = 3,
    RESET_KEY = QN_MENU_ITEM_COUNT,
};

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
        card.margin.y = shot->menu->foot / qn_canvas_scale(shot->canvas) + ROW_INSET;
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
    begin_card(shot, ui, (qn_panel){.title = heading, .width = QN_WIDE_PAGE, .help_line = true});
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

/* The 1, 2 or 5 times a power of ten that gives a slider at least SLIDER_STEPS positions. */
static double slider_step(const qn_field *field) {
    const double most = (qn_field_max(field) - qn_field_min(field)) / SLIDER_STEPS;
    const double power = pow(10, floor(log10(most)));
    double step = power;
    if (most >= 5 * power) {
        step = 5 * power;
    } else if (most >= 2 * power) {
        step = 2 * power;
    }
    return step > 0 && field->type == QN_FIELD_FLOAT ? step : fmax(step, 1);
}

static double choice_row(qn_ui *ui, const char *label, const qn_field *field, double value) {
    qn_field_text names[MAX_CHOICES];
    const char *options[MAX_CHOICES];
    int32_t count = 0;
    for (; count < MAX_CHOICES && field->choices[count]; count++) {
        names[count] = qn_label_of(field->choices[count]);
        options[count] = qn_tr(names[count].text);
    }
    int32_t index = (int32_t)value;
    qn_ui_choice(ui, label, &index, options, count);
    return index;
}

/* Returns the value as the player leaves it. */
static double field_row(qn_ui *ui, const qn_field *field, double value) {
    const qn_field_text name = qn_label_of(field->name);
    const char *label = qn_tr(name.text);
    if (field->type == QN_FIELD_BOOL) {
        bool on = value != 0;
        qn_ui_check(ui, label, &on);
        return on;
    }
    if (field->type == QN_FIELD_CHOICE) {
        return choice_row(ui, label, field, value);
    }
    const qn_ui_range range = {qn_field_min(field), qn_field_max(field), slider_step(field)};
    float number = (float)value;
    if (!qn_ui_slider(ui, label, &number, range)) {
        return value;
    }
    return qn_field_clamp(field, range.low + round((number - range.low) / range.step) * range.step);
}

static void setting_row(qn_menu *menu, qn_ui *ui, const qn_field *field, double *value) {
    const double before = *value;
    *value = field_row(ui, field, before);
    menu->changed |= *value != before;
    qn_ui_tooltip(ui, field->help ? qn_tr(field->help) : NULL);
}

static void language_row(const qn_shot *shot, qn_ui *ui) {
    int32_t count = 0;
    const qn_language *languages = qn_assets_languages(shot->assets, &count);
    count = qn_min(count, MAX_CHOICES);
    const char *names[MAX_CHOICES];
    int32_t index = 0;
    for (int32_t i = 0; i < count; i++) {
        names[i] = languages[i].name;
        index = strcmp(languages[i].code, qn_language_code()) == 0 ? i : index;
    }
    if (count > 1 && qn_ui_choice(ui, qn_tr("Language"), &index, names, count)) {
        memcpy(shot->menu->profile->language, languages[index].code, QN_MAX_LANGUAGE_CODE);
        qn_assets_use_language(shot->assets, languages[index].code);
        shot->menu->changed = true;
    }
}

void qn_menu_settings(const qn_shot *shot, qn_ui *ui) {
    qn_menu *menu = shot->menu;
    if (!menu) {
        return;
    }
    qn_profile *profile = menu->profile;
    const qn_tables *tables = &profile->game->tables;
    const bool looks = profile->game->uses & QN_USES_LOOK;
    for (int32_t i = 0; i < (looks ? QN_PREFERENCE_COUNT : QN_PREFER_SENSITIVITY); i++) {
        setting_row(menu, ui, &qn_preference_fields[i], &profile->preferences[i]);
        if (i == QN_PREFER_EFFECTS && menu->shows_master_volume) {
            setting_row(menu, ui, &qn_master_volume_field, &profile->master_volume);
        }
    }
    language_row(shot, ui);
    menu->changed |= qn_ui_check(ui, qn_tr("Full screen"), &menu->fullscreen);
    qn_ui_tooltip(ui, qn_tr("Alt+Enter switches at any time"));
    for (int32_t i = 0; i < tables->setting_count; i++) {
        if (qn_is_player_setting(&tables->settings[i])) {
            setting_row(menu, ui, &tables->settings[i], &profile->settings[i]);
        }
    }
}

void qn_settings_widgets(const qn_shot *shot, qn_ui *ui) {
    qn_menu_begin_wide(shot, ui, qn_tr("Settings"));
    qn_menu_settings(shot, ui);
    qn_menu_row(shot, ui, QN_MENU_BACK, NULL);
    qn_ui_end_panel(ui);
}

static void draw_keys(const qn_shot *shot, qn_ui *ui, qn_binding keys, int32_t most, float indent) {
    const qn_ui_theme *theme = qn_ui_theme_of(ui);
    const qn_rect row = qn_ui_last_rect(ui);
    keys.count = qn_min(keys.count, most);
    const qn_hint hint = {.keys = keys};
    const float width = qn_hint_width(shot->canvas, theme, &hint);
    qn_draw_hint(shot->canvas, theme, &hint,
                 qn_v2(row.x + row.w - ROW_INSET - indent - width, row.y + row.h / 2));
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
