/* quoin/assets.h: a game's files, by name. Each is loaded on first use, belongs to the store, and
 * is loaded again at the same address whenever it, or a file that it refers to, is saved. One that
 * cannot be loaded gives a harmless stand-in and leaves an error in the store, which the app
 * reports, so a game need not check. A game links only the loaders that it calls. */
#ifndef QUOIN_ASSETS_H
#define QUOIN_ASSETS_H

#include <quoin/aseprite.h>
#include <quoin/file.h>
#include <quoin/model.h>
#include <quoin/text.h>
#include <quoin/texture.h>
#include <quoin/tilemap.h>

QN_BEGIN_DECLS

typedef struct qn_assets qn_assets;
typedef struct qn_shader qn_shader;
typedef struct qn_sound qn_sound;
typedef struct qn_mixer qn_mixer;

/* The folder with the assets of the game called `name`, whatever the working folder. It is the
 * first of these that exists, or else the last:
 *   PROGRAM/../share/quoin/NAME   installed, where PROGRAM is the running program's folder
 *   PROGRAM/assets/NAME           a portable copy with several games
 *   PROGRAM/assets                a portable copy with one
 *   `source_folder`               or, if that is NULL, games/NAME/assets in Quoin's source tree */
qn_path qn_assets_locate(const char *name, const char *source_folder);

/* A PNG or JPEG with hard pixels, or with smooth ones. The stand-in is a magenta chequer. */
qn_texture *qn_assets_texture(qn_assets *assets, const char *name);
qn_texture *qn_assets_smooth_texture(qn_assets *assets, const char *name);
/* A GLSL shader: see quoin/shader.h. The stand-in changes nothing. */
qn_shader *qn_assets_shader(qn_assets *assets, const char *name);
/* A TrueType or OpenType font. The stand-in is NULL, which draws in the built-in face. */
qn_font *qn_assets_font(qn_assets *assets, const char *name);

/* An Aseprite file or sheet, a Tiled or LDtk map, and a model. The stand-ins are a chequer, an
 * empty map and a model with no parts. What they leave out is named on the standard error stream.
 * A pointer into one stays good after a reload, but shows the old contents. */
const qn_aseprite *qn_assets_aseprite(qn_assets *assets, const char *name);
const qn_tilemap *qn_assets_map(qn_assets *assets, const char *name);
qn_model *qn_assets_model(qn_assets *assets, const char *name);

/* A kind of file. The calls above each have one, and a game may add its own. */
typedef struct {
    /* Returns NULL on failure. Every file that it reads with quoin/file.h is watched. */
    void *(*load)(const char *path, qn_error *err);
    void (*destroy)(void *asset);
    /* Default `size` bytes of zeros, which `destroy` must take; or NULL if there is no `size`. */
    void *(*stand_in)(void);
    /* A reload exchanges this many bytes with a fresh load; or else calls `reload`, which keeps
     * the old contents on failure. With neither, the file is read once. */
    size_t size;
    bool (*reload)(void *asset, const char *path, qn_mixer *mixer, qn_error *err);
} qn_asset_type;

/* `type` must last as long as the store. */
void *qn_assets_get(qn_assets *assets, const qn_asset_type *type, const char *name);

/* The path of any other file in the folder. */
qn_path qn_assets_path(const qn_assets *assets, const char *name);

QN_END_DECLS
#endif
