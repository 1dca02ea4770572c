/* Owning a store of assets: making it, reloading it and choosing its language. */
#ifndef QUOIN_STAGE_ASSETS_H
#define QUOIN_STAGE_ASSETS_H

#include <quoin/assets.h>
#include <quoin/language.h>

/* An empty store over `folder`, which is not read yet. */
qn_assets *qn_assets_create(const char *folder);
/* Frees everything that the store has loaded. */
void qn_assets_destroy(qn_assets *assets);
/* Reads again each asset whose files have changed, at the same address, and returns
 * how many. A broken file leaves the old contents and an error. `mixer` may be NULL.
 * The app calls this several times a second. */
int32_t qn_assets_refresh(qn_assets *assets, qn_mixer *mixer);
/* Returns false, with the first error, if anything has failed since the last call. */
bool qn_assets_check(qn_assets *assets, qn_error *err);

typedef struct {
    char code[QN_MAX_LANGUAGE_CODE]; /* Its file's name, such as "es" or "pt_BR". */
    char name[64];                   /* What it calls itself, such as "Español". */
} qn_language;

/* The languages of a game, of which the first is always "en". The list belongs to the store. */
const qn_language *qn_assets_languages(qn_assets *assets, int32_t *count);
/* Makes qn_tr on this thread give the listed language that is nearest to `code`: "pt" will do for
 * "pt_BR". NULL or "" asks for the system's. If none is near, it gives English and returns false.
 * The app calls this with the player's setting. */
bool qn_assets_use_language(qn_assets *assets, const char *code);

/* A WAV, Ogg, FLAC or MP3 file. The stand-in is silence. */
qn_sound *qn_assets_sound(qn_assets *assets, const char *name);
/* Leaves an error about the file `name`, such as that it lacks something that the game needs. */
void qn_assets_fail(qn_assets *assets, const char *name, const char *format, ...) QN_PRINTF(3, 4);
bool qn_assets_exists(const qn_assets *assets, const char *name);

#endif
