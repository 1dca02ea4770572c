/* The engine's page of settings: those that every game has, and then the game's own. */
#include "app/menu.h"
#include "core/language/speech.h"
#include "stage/assets.h"
#include "stage/wording.h"
#include "world/field_values.h"

#include <quoin/language.h>

#include <string.h>

enum { SLIDER_STEPS = 20, MAX_CHOICES = 64 };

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
