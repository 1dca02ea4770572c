#include "app/profile.h"

#include "world/field_values.h"

#include <stdio.h>
#include <string.h>

const qn_field qn_preference_fields[QN_PREFERENCE_COUNT] = {
    [QN_PREFER_VOLUME] = {"volume", "This game's sound, in percent", QN_FIELD_INT, 100, 0, 100},
    [QN_PREFER_MUSIC] = {"music", "Music, in percent", QN_FIELD_INT, 100, 0, 100},
    [QN_PREFER_EFFECTS] = {"effects", "Effects and ambience, in percent", QN_FIELD_INT, 100, 0,
                           100},
    [QN_PREFER_SENSITIVITY] = {"look_sensitivity", "How fast the mouse and right stick turn",
                               QN_FIELD_FLOAT, 1, 0.1, 4},
    [QN_PREFER_INVERT_Y] = {"invert_look", "Pushing forward looks down", QN_FIELD_BOOL},
};

const qn_field qn_master_volume_field = {
    "master_volume", "The sound of all games, in percent", QN_FIELD_INT, 100, 0, 100};

static const char *const BINDING_SECTIONS[QN_LAYOUT_COUNT] = {
    "bindings", "bindings_2", "bindings_3", "bindings_4", "bindings_left", "bindings_right"};

bool qn_is_player_setting(const qn_field *field) {
    return field->group == QN_GROUP_PLAYER && field->type != QN_FIELD_TEXT &&
           field->type != QN_FIELD_COLOR;
}

static void mark_as_saved(qn_profile *profile) {
    profile->before.master_volume = profile->master_volume;
    memcpy(profile->before.preferences, profile->preferences, sizeof profile->preferences);
    memcpy(profile->before.settings, profile->settings, sizeof profile->settings);
    memcpy(profile->before.language, profile->language, sizeof profile->language);
    memcpy(profile->before.bindings, profile->bindings, sizeof profile->bindings);
}

bool qn_profile_init(qn_profile *profile, const qn_game *game, qn_error *err) {
    *profile = (qn_profile){.game = game, .master_volume = qn_master_volume_field.initial};
    for (int32_t i = 0; i < QN_PREFERENCE_COUNT; i++) {
        profile->preferences[i] = qn_preference_fields[i].initial;
    }
    for (int32_t i = 0; i < qn_min(game->tables.setting_count, QN_MAX_SETTINGS); i++) {
        profile->settings[i] = game->tables.settings[i].initial;
    }
    qn_records_init(&profile->records, game);
    bool bound = true;
    for (int32_t layout = 0; layout < QN_LAYOUT_COUNT; layout++) {
        profile->bindings[layout].game = game;
        if (qn_game_has_layout(game, layout)) {
            bound &= qn_layout_reset(&profile->bindings[layout], game, layout, err);
        }
    }
    mark_as_saved(profile);
    const char *record = game->shell.record;
    if (record && qn_field_find(game->progress, game->progress_count, record) < 0) {
        return qn_fail(err, game->tables.game, 0, "shell.record: no progress value is called '%s'",
                       record);
    }
    return bound;
}

static bool parse_binding(const qn_game *game, const char *text, qn_binding *binding,
                          qn_error *err) {
    qn_binding parsed;
    if (!qn_binding_parse(&parsed, text, err)) {
        return false;
    }
    for (int32_t i = 0; i < parsed.count; i++) {
        if (qn_control_is_reserved(game, parsed.controls[i])) {
            return qn_fail(err, NULL, 0, "%s cannot be bound, since it opens the pause menu",
                           qn_control_name(parsed.controls[i]));
        }
    }
    *binding = parsed;
    return true;
}

static bool read_binding(const qn_game *game, const qn_saved_file *file, int32_t layout,
                         const qn_action *action, qn_binding *binding, qn_error *err) {
    const json_t *saved = qn_saved_get(file, BINDING_SECTIONS[layout], action->name);
    qn_error cause = {"it must be a text such as \"Space, Pad A\""};
    return !saved ||
           (json_is_string(saved) &&
            parse_binding(game, json_string_value(saved), binding, &cause)) ||
           qn_fail(err, file->path.text, 0, "%s: %s", action->name, cause.message);
}

static bool load_bindings(qn_profile *profile, int32_t layout, qn_error *err) {
    bool ok = true;
    for (int32_t i = 0; i < QN_BOUND_ACTIONS; i++) {
        const qn_action *action = qn_bindings_action(&profile->bindings[layout], i);
        if (action) {
            ok &= read_binding(profile->game, &profile->settings_file, layout, action,
                               &profile->bindings[layout].actions[i], err);
        }
    }
    return ok;
}

static bool load_language(qn_profile *profile, qn_error *err) {
    const json_t *saved = qn_saved_get(&profile->settings_file, "player", "language");
    if (saved && !json_is_string(saved)) {
        return qn_fail(err, profile->settings_file.path.text, 0,
                       "language: it must be a text such as \"es\"");
    }
    snprintf(profile->language, sizeof profile->language, "%s",
             saved ? json_string_value(saved) : "");
    return true;
}

static bool load_settings(qn_profile *profile, qn_error *err) {
    const qn_tables *tables = &profile->game->tables;
    qn_saved_file *file = &profile->settings_file;
    bool ok = qn_saved_file_open(file, qn_path_join(tables->game, "settings.json").text, err);
    for (int32_t i = 0; i < QN_PREFERENCE_COUNT; i++) {
        ok &= qn_saved_field_read(file, "player", &qn_preference_fields[i],
                                  &profile->preferences[i], err);
    }
    for (int32_t i = 0; i < qn_min(tables->setting_count, QN_MAX_SETTINGS); i++) {
        if (qn_is_player_setting(&tables->settings[i])) {
            ok &=
                qn_saved_field_read(file, "game", &tables->settings[i], &profile->settings[i], err);
        }
    }
    ok &= qn_saved_file_open(&profile->sound_file, "sound.json", err);
    ok &= qn_saved_field_read(&profile->sound_file, "player", &qn_master_volume_field,
                              &profile->master_volume, err);
    ok &= load_language(profile, err);
    for (int32_t layout = 0; layout < QN_LAYOUT_COUNT; layout++) {
        ok &= !qn_game_has_layout(profile->game, layout) || load_bindings(profile, layout, err);
    }
    return ok;
}

bool qn_profile_load(qn_profile *profile, qn_error *err) {
    const bool settings_read = load_settings(profile, err);
    mark_as_saved(profile);
    return qn_records_load(&profile->records, err) && settings_read;
}

void qn_profile_override(qn_profile *profile, int32_t setting, double value) {
    profile->settings[setting] = profile->before.settings[setting] = value;
}

static bool is_same_binding(const qn_bindings *a, const qn_bindings *b, int32_t action) {
    return memcmp(&a->actions[action], &b->actions[action], sizeof(qn_binding)) == 0;
}

static json_t *binding_json(const qn_binding *binding) {
    qn_buffer text = {0};
    qn_binding_print(binding, &text);
    json_t *json = json_string(text.bytes ? text.bytes : "");
    qn_buffer_free(&text);
    return json;
}

/* A binding that is the game's own is left out, so that its new defaults reach its players. */
static void store_bindings(qn_saved_file *file, const qn_profile *profile, int32_t layout) {
    const qn_bindings *bindings = &profile->bindings[layout];
    qn_bindings defaults;
    qn_layout_reset(&defaults, profile->game, layout, NULL);
    for (int32_t i = 0; i < QN_BOUND_ACTIONS; i++) {
        const qn_action *action = qn_bindings_action(bindings, i);
        if (action && !is_same_binding(bindings, &profile->before.bindings[layout], i)) {
            const bool is_default = is_same_binding(bindings, &defaults, i);
            qn_saved_put(file, BINDING_SECTIONS[layout], action->name,
                         is_default ? NULL : binding_json(&bindings->actions[i]),
                         read_binding(profile->game, file, layout, action, &(qn_binding){0}, NULL));
        }
    }
}

static void store_field(qn_saved_file *file, const char *section, const qn_field *field,
                        double value) {
    qn_saved_put(file, section, field->name, qn_saved_field_json(field, value),
                 qn_saved_field_read(file, section, field, &(double){0}, NULL));
}

static void store_changes(qn_saved_file *file, void *context) {
    const qn_profile *profile = context;
    const qn_tables *tables = &profile->game->tables;
    for (int32_t i = 0; i < QN_PREFERENCE_COUNT; i++) {
        if (profile->preferences[i] != profile->before.preferences[i]) {
            store_field(file, "player", &qn_preference_fields[i], profile->preferences[i]);
        }
    }
    for (int32_t i = 0; i < tables->setting_count; i++) {
        if (profile->settings[i] != profile->before.settings[i]) {
            store_field(file, "game", &tables->settings[i], profile->settings[i]);
        }
    }
    if (strcmp(profile->language, profile->before.language) != 0) {
        const json_t *old = qn_saved_get(file, "player", "language");
        qn_saved_put(file, "player", "language", json_string(profile->language),
                     !old || json_is_string(old));
    }
    for (int32_t layout = 0; layout < QN_LAYOUT_COUNT; layout++) {
        if (qn_game_has_layout(profile->game, layout)) {
            store_bindings(file, profile, layout);
        }
    }
}

static void store_master_volume(qn_saved_file *file, void *context) {
    const qn_profile *profile = context;
    store_field(file, "player", &qn_master_volume_field, profile->master_volume);
}

bool qn_profile_save_settings(qn_profile *profile, qn_error *err) {
    if (profile->master_volume != profile->before.master_volume &&
        !qn_saved_file_change(&profile->sound_file, store_master_volume, profile, err)) {
        return false;
    }
    if (!qn_saved_file_change(&profile->settings_file, store_changes, profile, err)) {
        return false;
    }
    mark_as_saved(profile);
    return true;
}

void qn_profile_free(qn_profile *profile) {
    qn_saved_file_close(&profile->settings_file);
    qn_saved_file_close(&profile->sound_file);
    qn_records_free(&profile->records);
}
