/* What is kept for one user and one game: settings, bindings and progress. */
#ifndef QUOIN_APP_PROFILE_H
#define QUOIN_APP_PROFILE_H

#include "app/layouts.h"
#include "app/records.h"

#include <quoin/language.h>

/* The settings that every game has. */
typedef enum {
    QN_PREFER_VOLUME,
    QN_PREFER_MUSIC,
    QN_PREFER_EFFECTS,
    QN_PREFER_SENSITIVITY,
    QN_PREFER_INVERT_Y,
    QN_PREFERENCE_COUNT,
} qn_preference;

extern const qn_field qn_preference_fields[QN_PREFERENCE_COUNT];
/* The one setting that all games share. Each one's own volume is a share of it. */
extern const qn_field qn_master_volume_field;

typedef struct {
    const qn_game *game;
    double master_volume;
    double preferences[QN_PREFERENCE_COUNT];
    double settings[QN_MAX_SETTINGS];    /* The game's own. Only the player's group is kept. */
    char language[QN_MAX_LANGUAGE_CODE]; /* Empty is the system's. */
    qn_bindings bindings[QN_LAYOUT_COUNT];
    qn_records records;
    qn_saved_file settings_file, sound_file;

    /* The same as they were last loaded or saved. Only what differs from them is written. */
    struct {
        double master_volume;
        double preferences[QN_PREFERENCE_COUNT];
        double settings[QN_MAX_SETTINGS];
        char language[QN_MAX_LANGUAGE_CODE];
        qn_bindings bindings[QN_LAYOUT_COUNT];
    } before;
} qn_profile;

/* Whether the settings menu shows a game's setting, and the profile keeps it. */
bool qn_is_player_setting(const qn_field *field);

/* Starts from the game's defaults. Fails if its default bindings are wrong. */
bool qn_profile_init(qn_profile *profile, const qn_game *game, qn_error *err);
/* Reads all that it can of the saved files. False means that there is something to tell. */
bool qn_profile_load(qn_profile *profile, qn_error *err);
/* Gives one of the game's settings a value for this run, which is saved only if it is changed. */
void qn_profile_override(qn_profile *profile, int32_t setting, double value);
/* Writes what has been changed here, among whatever other programs have saved. */
bool qn_profile_save_settings(qn_profile *profile, qn_error *err);
void qn_profile_free(qn_profile *profile);

#endif
