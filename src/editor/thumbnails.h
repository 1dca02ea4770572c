/* Pictures of the kinds whose icon is a model, taken as they are asked for. */
#ifndef QUOIN_EDITOR_THUMBNAILS_H
#define QUOIN_EDITOR_THUMBNAILS_H

#include <quoin/assets.h>
#include <quoin/model.h>
#include <quoin/sprite.h>
#include <quoin/tables.h>

typedef struct {
    const qn_model *model;
    bool is_joined;
    const qn_mesh *pictured; /* Its first mesh when the picture was taken: a reload changes that. */
    qn_texture *picture;
} qn_thumbnail;

/* Zero is ready to use. */
typedef struct {
    QN_ARRAY(qn_thumbnail) all;
    bool are_due; /* Some have been asked for and not yet taken. */
} qn_thumbnails;

/* Any kind's picture. It is empty if the kind has none, or none yet. */
qn_sprite qn_thumbnail_of(qn_thumbnails *thumbnails, qn_assets *assets, qn_icon icon);
/* Takes a few of those that are due. Call it after the frame's main view. */
void qn_thumbnails_take(qn_thumbnails *thumbnails, qn_canvas *canvas);
void qn_thumbnails_free(qn_thumbnails *thumbnails);

#endif
