/* quoin/aseprite.h: animations made in Aseprite, from its own files or from exported sheets.
 *
 *     qn_aseprite *hero = qn_aseprite_load("hero.aseprite", &err);
 *     int32_t frame = qn_aseprite_frame_at(hero, qn_aseprite_find_tag(hero, "walk"), ticks);
 *     qn_draw_aseprite(canvas, hero, frame, position, NULL);
 */
#ifndef QUOIN_ASEPRITE_H
#define QUOIN_ASEPRITE_H

#include <quoin/memory.h>
#include <quoin/omissions.h>
#include <quoin/sprite.h>

QN_BEGIN_DECLS

typedef struct {
    qn_sprite sprite;     /* All its visible layers. A sheet may have trimmed the clear edges. */
    qn_vec2 offset;       /* Where the sprite lies in the untrimmed frame. */
    int32_t milliseconds; /* At least 1. */
} qn_aseprite_frame;

/* A named run of frames. */
typedef struct {
    const char *name;
    const char *data;    /* The artist's own text; empty if none. */
    int32_t first, last; /* Both included. */
    bool reversed;       /* Starts from `last`. */
    bool bounces;        /* Ping-pong: each pass runs the other way. */
    int32_t passes;      /* How many it plays before it stops. Zero is for ever. */
} qn_aseprite_tag;

/* A named rectangle, as it is from `frame` until the next slice with the same name. */
typedef struct {
    const char *name;
    const char *data;
    int32_t frame;
    qn_rect bounds; /* In the untrimmed frame. Without area while the slice is hidden. */
    qn_rect centre; /* Of a nine-slice, from the corner of `bounds`; else zero. */
    qn_vec2 pivot;  /* From that corner too. */
} qn_aseprite_slice;

/* Read its fields freely; all that they point to belongs to it. */
typedef struct {
    int32_t width, height; /* Of the largest untrimmed frame. */
    qn_texture *texture;
    QN_ARRAY(qn_aseprite_frame) frames; /* At least one. */
    QN_ARRAY(qn_aseprite_tag) tags;
    QN_ARRAY(qn_aseprite_slice) slices;
    qn_omissions left_out;
    struct qn_arena *texts; /* Private. */
} qn_aseprite;

/* Whether `path` is a file of Aseprite's own or a JSON sheet, by what it holds. */
bool qn_aseprite_is_file(const char *path);
/* Reads a .json sheet, in hash or array form, with its picture; or else an .aseprite or .ase file.
 * Returns NULL on failure. */
qn_aseprite *qn_aseprite_load(const char *path, qn_error *err);
void qn_aseprite_destroy(qn_aseprite *animation);

/* The first tag with this name, or NULL. */
const qn_aseprite_tag *qn_aseprite_find_tag(const qn_aseprite *animation, const char *name);
/* The named slice as it is in `frame`; NULL if there is none, or it is hidden then. */
const qn_aseprite_slice *qn_aseprite_find_slice(const qn_aseprite *animation, const char *name,
                                                int32_t frame);

/* The frame to show `ticks` after `tag` began. A NULL tag loops over all the frames. */
int32_t qn_aseprite_frame_at(const qn_aseprite *animation, const qn_aseprite_tag *tag,
                             int64_t ticks);
/* Whether the tag has played all its passes by then, or one whole loop if it never stops. */
bool qn_aseprite_done(const qn_aseprite *animation, const qn_aseprite_tag *tag, int64_t ticks);

/* As qn_draw_sprite, with the origin and the x and y flips taken on the untrimmed frame. */
void qn_draw_aseprite(qn_canvas *canvas, const qn_aseprite *animation, int32_t frame,
                      qn_vec2 position, const qn_sprite_style *style);

QN_END_DECLS
#endif
