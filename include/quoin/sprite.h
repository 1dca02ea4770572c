/* quoin/sprite.h: sheets of frames, animations, and drawing them. */
#ifndef QUOIN_SPRITE_H
#define QUOIN_SPRITE_H

#include <quoin/canvas.h>

QN_BEGIN_DECLS

/* Flags. As in Tiled, the diagonal flip (x and y change places) comes before the other two. */
enum { QN_FLIP_X = 1, QN_FLIP_Y = 2, QN_FLIP_DIAGONAL = 4 };

/* A rectangle of a texture, in its pixels. With no texture it draws nothing. */
typedef struct {
    qn_texture *texture;
    int32_t x, y, width, height;
} qn_sprite;

/* A grid of frames on a texture, numbered from 0 in reading order. */
typedef struct {
    qn_texture *texture;
    int32_t x, y; /* The first frame's corner. */
    int32_t frame_width, frame_height;
    int32_t spacing; /* Pixels between frames. */
    int32_t columns, rows;
} qn_sheet;

/* Cuts a texture into as many whole frames as fit. */
qn_sheet qn_sheet_cut(qn_texture *texture, int32_t frame_width, int32_t frame_height);
/* The same with `margin` pixels before the first frame and `spacing` between frames. */
qn_sheet qn_sheet_cut_spaced(qn_texture *texture, int32_t frame_width, int32_t frame_height,
                             int32_t margin, int32_t spacing);
/* Cuts a sheet into sets of `columns` by `rows` frames and returns set number `index`. */
qn_sheet qn_sheet_set(const qn_sheet *sheet, int32_t columns, int32_t rows, int32_t index);
/* Frame number `index`, or an empty sprite if the sheet has no such frame. */
qn_sprite qn_sheet_frame(const qn_sheet *sheet, int32_t index);
/* A whole texture. */
qn_sprite qn_texture_sprite(qn_texture *texture);

typedef enum { QN_PLAY_LOOP, QN_PLAY_ONCE, QN_PLAY_BOUNCE } qn_playback;

/* Consecutive frames of a sheet. It has no state: the game keeps the tick at which it began. */
typedef struct {
    int32_t first, count;
    int32_t ticks_per_frame; /* Default 6. */
    qn_playback playback;
} qn_animation;

/* The frame to show `ticks` after the start. */
int32_t qn_animation_frame(qn_animation animation, int64_t ticks);

/* How a sprite is drawn. Zero, or a NULL pointer, draws it as it is. */
typedef struct {
    qn_vec2 origin; /* The sprite's pixel that lands on the position and that it turns about. */
    qn_vec2 scale;  /* Zero on both axes means 1. */
    float rotation; /* Radians, clockwise. */
    uint32_t flip;  /* QN_FLIP_ flags. The picture flips inside its rectangle. */
    qn_color tint;  /* Multiplies the picture. All zero means white. */
    float fade;     /* From 0, as it is, to 1, invisible. */
    qn_blend blend;
} qn_sprite_style;

/* A sprite that is not rotated is snapped to whole pixels. */
void qn_draw_sprite(qn_canvas *canvas, qn_sprite sprite, qn_vec2 position,
                    const qn_sprite_style *style);
/* The same for a frame of a sheet. */
void qn_draw_frame(qn_canvas *canvas, const qn_sheet *sheet, int32_t index, qn_vec2 position,
                   const qn_sprite_style *style);

typedef struct {
    qn_vec2 position;
    int32_t index;
} qn_placed_frame;

/* Draws `count` frames in one style, in order: quicker for bullets, rain or a crowd. */
void qn_draw_frames(qn_canvas *canvas, const qn_sheet *sheet, const qn_placed_frame *frames,
                    int32_t count, const qn_sprite_style *style);

/* Stretches a sprite over `rect`. The style's origin, scale and rotation are not used. */
void qn_draw_sprite_in(qn_canvas *canvas, qn_sprite sprite, qn_rect rect,
                       const qn_sprite_style *style);
/* The same, but corners `border` pixels square keep their size, as a framed panel needs. */
void qn_draw_nine_slice(qn_canvas *canvas, qn_sprite sprite, int32_t border, qn_rect rect,
                        const qn_sprite_style *style);

QN_END_DECLS
#endif
