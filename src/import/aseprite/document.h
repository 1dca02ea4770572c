/* An .aseprite file while it is read, a frame at a time. */
#ifndef QUOIN_IMPORT_ASEPRITE_DOCUMENT_H
#define QUOIN_IMPORT_ASEPRITE_DOCUMENT_H

#include "core/arena.h"
#include "import/binary.h"
#include "import/blend.h"

#include <quoin/aseprite.h>

/* Bytes for one pixel. */
typedef enum { QN_ASE_INDEXED = 1, QN_ASE_GREY = 2, QN_ASE_RGBA = 4 } qn_ase_depth;

/* The header's flags. */
enum { QN_ASE_LAYER_OPACITY = 1, QN_ASE_GROUPS_BLEND = 2 };

typedef struct {
    int32_t parent; /* Index of its group, or -1. */
    int32_t depth;  /* How many groups it is inside. */
    bool is_group, is_background;
    bool shown; /* It and all its groups are visible, and it is no reference picture. */
    qn_layer_mode blend;
    uint8_t opacity;
    uint32_t tileset_id;
} qn_ase_layer;

typedef struct {
    uint32_t id, count;
    int32_t width, height; /* Of a tile. */
    const uint8_t *pixels; /* The tiles, one below another. NULL if they are in another file. */
} qn_ase_tileset;

/* Which bits of a tilemap's cell mean what. */
typedef struct {
    uint32_t id, flip_x, flip_y, flip_diagonal;
} qn_ase_tile_masks;

/* What one layer shows in one frame. */
typedef struct {
    int32_t layer, x, y;
    int32_t z_index; /* Moves it up or down among the layers. */
    uint8_t opacity;
    int32_t columns, rows; /* Of pixels, or of tiles. */
    int32_t cell_bytes;
    const uint8_t *cells;
    qn_ase_tileset tileset; /* Zero unless it is a tilemap. */
    qn_ase_tile_masks masks;
} qn_ase_cel;

/* What the next chunk of user data describes. */
typedef enum { QN_ASE_ABOUT_OTHER, QN_ASE_ABOUT_TAG, QN_ASE_ABOUT_SLICE } qn_ase_subject;

typedef struct {
    const char *path;
    qn_error *err;
    qn_aseprite *animation; /* Takes the size, tags, slices and omissions. */

    int32_t frame_count;
    qn_ase_depth depth;
    uint32_t flags;
    uint8_t clear_index;
    qn_color palette[UINT8_MAX + 1];
    bool has_new_palette;

    QN_ARRAY(qn_ase_layer) layers;
    QN_ARRAY(qn_ase_tileset) tilesets;
    QN_ARRAY(qn_ase_cel) cels;      /* Frame by frame. */
    QN_ARRAY(int32_t) frame_starts; /* Each frame's first cel. */
    qn_arena unpacked;
    uint64_t unpacked_bytes;

    qn_ase_subject subject;
    int32_t subject_index;
} qn_ase_document;

/* Reports against the document's file. Yields false. */
#define QN_ASE_FAIL(document, ...) qn_fail((document)->err, (document)->path, 0, __VA_ARGS__)

/* ---- file.c and sheet.c: each fills an animation that starts as zero. ---- */

bool qn_ase_read_file(qn_aseprite *animation, const qn_buffer *file, const char *path,
                      qn_error *err);
bool qn_ase_read_sheet(qn_aseprite *animation, const char *path, qn_error *err);

/* Whether the bytes begin as an .aseprite file does; and the first frame of such a file. */
bool qn_ase_is_known(const void *bytes, size_t size);
bool qn_ase_decode_image(qn_image *image, const qn_buffer *file, const char *path, qn_error *err);

/* ---- layers.c and labels.c: each reads one kind of chunk. ---- */

bool qn_ase_read_layer(qn_ase_document *document, qn_binary *chunk);
bool qn_ase_read_tileset(qn_ase_document *document, qn_binary *chunk);
bool qn_ase_read_cel(qn_ase_document *document, qn_binary *chunk);
bool qn_ase_read_tags(qn_ase_document *document, qn_binary *chunk);
bool qn_ase_read_slice(qn_ase_document *document, qn_binary *chunk);
bool qn_ase_read_user_data(qn_ase_document *document, qn_binary *chunk);

static inline qn_binary qn_ase_take_string(qn_binary *chunk) {
    const size_t length = qn_binary_u16(chunk);
    return qn_binary_take(chunk, length);
}

/* ---- numbering.c ---- */

/* A sheet's tags and slices count the frames of the sprite, of which the sheet may lack some or
 * hold several layers. This makes the two agree, by the `names` that the frames were listed under.
 * Returns false if a tag still reaches past the last frame. */
bool qn_ase_follow_numbers(qn_aseprite *animation, const char *const *names);

/* ---- animation.c ---- */

/* A terminated copy that lasts as long as the animation. */
const char *qn_ase_keep_text(qn_aseprite *animation, const void *text, size_t length);

/* ---- compose.c ---- */

/* Draws the frame that was read last onto clear pixels, whose rows are `pitch` apart. */
void qn_ase_compose(qn_ase_document *document, qn_color *pixels, int32_t pitch);

#endif
