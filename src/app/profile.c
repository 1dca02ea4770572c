#include "app/profile.h"

#include <string.h>

const qn_field qn_preference_fields[QN_PREFERENCE_COUNT] = {
    [QN_PREFER_VOLUME] = {"volume", "All sound, in percent", QN_FIELD_INT, 100, 0, 100},
    [QN_PREFER_MUSIC] = {"music", "Music, in percent", QN_FIELD_INT, 100, 0, 100},
    [QN_PREFER_EFFECTS] = {"effects", "Effects and ambience, in percent", QN_FIELD_INT, 100, 0,
                           100},
    [QN_PREFER_SENSITIVITY] = {"look_sensitivity", "How fast the mouse and right stick turn",
                               QN_FIELD_FLOAT, 1, 0.1, 4},
    [QN_PREFER_INVERT_Y] = {"invert_look", "Pushing forward looks down", QN_FIELD_BOOL},
};

bool qn_is_player_setting(const qn_field *field) {
    return field->group == QN_GROUP_PLAYER && field->type != QN_FIELD_TEXT &&
           field->type != QN_FIELD_COLOR;
}

bool qn_profile_init(qn_profile *profile, const qn_game *game, qn_error *err) {
    *profile = (qn_profile){.game = game};
    for (int32_t i = 0; i < QN_PREFERENCE_COUNT; i++) {
        profile->preferences[i] = qn_preference_fields[i].initial;
    }
    for (int32_t i = 0; i < qn_min(game->tables.setting_count, QN_MAX_SETTINGS); i++) {
        profile->settings[i] = game->tables.settings[i].initial;
    }
    for (int32_t i = 0; i < qn_min(game->progress_count, QN_MAX_PROGRESS); i++) {
        profile->progress[i] = (int32_t)game->progress[i].initial;
    }
    return qn_bindings_reset(&profile->bindings, game, err);
}

static bool load_bindings(qn_profile *profile, qn_error *err) {
    const json_t *saved = json_object_get(profile->settings_file.root, "bindings");
    bool ok = true;
    for (int32_t i = 0; i < QN_BOUND_ACTIONS; i++) {
        const qn_action *action = qn_bindings_action(&profile->bindings, i);
        const char *text = action ? json_string_value(json_object_get(saved, action->name)) : NULL;
        qn_error cause;
        if (text && !qn_binding_parse(&profile->bindings.actions[i], text, &cause)) {
            ok = qn_fail(err, profile->settings_file.path.text, 0, "%s: %s", action->name,
                         cause.message);
        }
    }
    return ok;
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
    return load_bindings(profile, err) && ok;
}

static bool load_progress(qn_profile *profile, qn_error *err) {
    const qn_game *game = profile->game;
    qn_saved_file *file = &profile->progress_file;
    bool ok = qn_saved_file_open(file, qn_path_join(game->tables.game, "progress.json").text, err);
    for (int32_t i = 0; i < qn_min(game->progress_count, QN_MAX_PROGRESS); i++) {
        double value = profile->progress[i];
        ok &= qn_saved_field_read(file, "progress", &game->progress[i], &value, err);
        profile->progress[i] = (int32_t)value;
    }
    return ok;
}

bool qn_profile_load(qn_profile *profile, qn_error *err) {
    bool settings_read = load_settings(profile, err);
    return load_progress(profile, err) && settings_read;
}

/* Only changed bindings are saved, so that a game's new defaults reach its players. */
static void store_bindings(qn_profile *profile) {
    json_t *section = qn_saved_file_section(&profile->settings_file, "bindings");
    qn_bindings defaults;
    qn_bindings_reset(&defaults, profile->game, NULL);
    for (int32_t i = 0; i < QN_BOUND_ACTIONS; i++) {
        const qn_action *action = qn_bindings_action(&profile->bindings, i);
        const qn_binding *binding = &profile->bindings.actions[i];
        if (action && memcmp(binding, &defaults.actions[i], sizeof *binding) == 0) {
            json_object_del(section, action->name);
        } else if (action) {
            qn_buffer text = {0};
            qn_binding_print(binding, &text);
            json_object_set_new(section, action->name, json_string(text.bytes ? text.bytes : ""));
            qn_buffer_free(&text);
        }
    }
}

bool qn_profile_save_settings(qn_profile *profile, qn_error *err) {
    const qn_tables *tables = &profile->game->tables;
    qn_saved_file *file = &profile->settings_file;
    for (int32_t i = 0; i < QN_PREFERENCE_COUNT; i++) {
        qn_saved_field_write(file, "player", &qn_preference_fields[i], profile->preferences[i]);
    }
    for (int32_t i = 0; i < tables->setting_count; i++) {
        if (qn_is_player_setting(&tables->settings[i])) {
            qn_saved_field_write(file, "game", &tables->settings[i], profile->settings[i]);
        }
    }
    store_bindings(profile);
    return qn_saved_file_write(file, err);
}

bool qn_profile_keep_progress(qn_profile *profile, const qn_sim *sim, qn_error *err) {
    bool changed = false;
    for (int32_t i = 0; i < profile->game->progress_count; i++) {
        const int32_t value = qn_sim_progress(sim, i);
        if (value != profile->progress[i]) {
            profile->progress[i] = value;
            qn_saved_field_write(&profile->progress_file, "progress", &profile->game->progress[i],
                                 value);
            changed = true;
        }
    }
    return !changed || qn_saved_file_write(&profile->progress_file, err);
}

void qn_profile_free(qn_profile *profile) {
    qn_saved_file_close(&profile->settings_file);
    qn_saved_file_close(&profile->progress_file);
}
