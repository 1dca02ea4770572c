/* quoin/assets.h: a game's pictures, sounds and fonts, by file name. Each is loaded on first use
 * and belongs to the store. One that cannot be loaded gives a harmless stand-in and leaves an
 * error in the store, which the app reports, so a game need not check. */
#ifndef QUOIN_ASSETS_H
#define QUOIN_ASSETS_H

#include <quoin/file.h>
#include <quoin/text.h>
#include <quoin/texture.h>

QN_BEGIN_DECLS

typedef struct qn_assets qn_assets;
typedef struct qn_sound qn_sound;
typedef struct qn_mixer qn_mixer;

/* The folder with the assets of the game called `name`, whatever the working folder. It is the
 * first of these that exists, or else the last:
 *   PROGRAM/../share/quoin/NAME   installed, where PROGRAM is the running program's folder
 *   PROGRAM/assets/NAME           a portable copy with several games
 *   PROGRAM/assets                a portable copy with one
 *   `source_folder`               or, if that is NULL, games/NAME/assets in Quoin's source tree */
qn_path qn_assets_locate(const char *name, const char *source_folder);

/* An empty store over `folder`, which is not read yet. */
qn_assets *qn_assets_create(const char *folder);
/* Frees everything that the store has loaded. */
void qn_assets_destroy(qn_assets *assets);

/* A PNG or JPEG with hard pixels, or with smooth ones. The stand-in is a magenta chequer. */
qn_texture *qn_assets_texture(qn_assets *assets, const char *name);
qn_texture *qn_assets_smooth_texture(qn_assets *assets, const char *name);
/* A WAV or Ogg file. The stand-in is silence. */
qn_sound *qn_assets_sound(qn_assets *assets, const char *name);
/* A TrueType or OpenType font. The stand-in is NULL, which draws in the built-in face. */
qn_font *qn_assets_font(qn_assets *assets, const char *name);

/* The path of any other file in the folder, and whether it exists. */
qn_path qn_assets_path(const qn_assets *assets, const char *name);
bool qn_assets_exists(const qn_assets *assets, const char *name);

/* Reads again each picture and sound whose file has changed, at the same address, and returns
 * how many. A broken file leaves the old contents and an error. `mixer` may be NULL.
 * The app calls this several times a second. */
int32_t qn_assets_refresh(qn_assets *assets, qn_mixer *mixer);

/* Returns false, with the first error, if anything has failed since the last call. */
bool qn_assets_check(qn_assets *assets, qn_error *err);

QN_END_DECLS
#endif
