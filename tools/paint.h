/* paint.h: the toolkit with which each game's art generator makes its pictures.
 * Coordinates are pixels from the top left, and drawing outside an image is ignored.
 * These are build-time tools, so a mistake or a failed save ends the program with a message. */
#ifndef QUOIN_TOOLS_PAINT_H
#define QUOIN_TOOLS_PAINT_H

#include <quoin/image.h>
#include <quoin/memory.h>

#define PAINT_CLEAR ((qn_color){0, 0, 0, 0})

/* For a generator's `main`: the one argument that it takes, which is the folder to write to. */
const char *paint_folder_argument(int argc, char **argv);

/* Images. Those returned by value belong to the caller: save them, stamp them or free them. */

qn_image paint_new(int32_t width, int32_t height);
qn_image paint_crop(const qn_image *image, int32_t x, int32_t y, int32_t width, int32_t height);
/* Writes folder/name, creating folders as needed, and frees the image. */
void paint_save(qn_image *image, const char *folder, const char *name);
/* The same for a file of any other kind. It frees the buffer. */
void paint_save_bytes(qn_buffer *bytes, const char *folder, const char *name);

/* Pixels and shapes. All but paint_set blend `color` over what is there. */

/* PAINT_CLEAR outside the image. */
qn_color paint_get(const qn_image *image, int32_t x, int32_t y);
void paint_set(qn_image *image, int32_t x, int32_t y, qn_color color);
void paint_dot(qn_image *image, int32_t x, int32_t y, qn_color color);
void paint_rect(qn_image *image, int32_t x, int32_t y, int32_t width, int32_t height,
                qn_color color);
/* The one-pixel border of that rectangle. */
void paint_frame(qn_image *image, int32_t x, int32_t y, int32_t width, int32_t height,
                 qn_color color);
/* One pixel thick, both ends included. */
void paint_line(qn_image *image, int32_t x0, int32_t y0, int32_t x1, int32_t y1, qn_color color);
/* These three cover the pixels whose centres lie inside the shape. A stroke has round ends. */
void paint_ellipse(qn_image *image, qn_vec2 centre, qn_vec2 radii, qn_color color);
void paint_stroke(qn_image *image, qn_vec2 from, qn_vec2 to, float width, qn_color color);
void paint_polygon(qn_image *image, const qn_vec2 *corners, int32_t count, qn_color color);

/* Pixel art. */

/* One colour of a palette, which is an array of inks that ends with {0}. */
typedef struct {
    char key;
    uint32_t rgb; /* 0xRRGGBB */
} paint_ink;

qn_color paint_ink_color(const paint_ink *palette, char key);
/* A picture from a character per pixel, `width` to a row; '.' is clear. Write a string literal
 * for each row, with no commas between them. */
qn_image paint_sprite(int32_t width, const char *rows, const paint_ink *palette);
/* Draws such a picture with its top left corner at x, y. */
void paint_rows(qn_image *image, int32_t x, int32_t y, int32_t width, const char *rows,
                const paint_ink *palette);

/* Whole images. */

void paint_blit(qn_image *image, int32_t x, int32_t y, const qn_image *source);
/* Blits `source` and frees it. */
void paint_stamp(qn_image *image, int32_t x, int32_t y, qn_image source);
/* Stamps `frame` into a sheet of frames of its size, counted row by row. */
void paint_sheet_put(qn_image *sheet, int32_t index, qn_image frame);
void paint_flip_x(qn_image *image);
void paint_flip_y(qn_image *image);
/* A quarter turn clockwise. */
void paint_turn(qn_image *image);
/* Makes each pixel a square of `factor` pixels a side. */
void paint_enlarge(qn_image *image, int32_t factor);
void paint_recolor(qn_image *image, qn_color from, qn_color to);
/* Colours the clear pixels beside painted ones; with `corners`, diagonal neighbours too. */
void paint_outline(qn_image *image, qn_color color, bool corners);

/* Colour. */

enum { PAINT_MAX_SHADES = 8 };

/* Shades of one material, usually from dark to light. */
typedef struct {
    int32_t count;
    uint32_t rgb[PAINT_MAX_SHADES];
} paint_ramp;

/* Darkens toward blue (`amount` down to -1) or lightens toward yellow (up to 1). */
qn_color paint_shade(qn_color color, float amount);
/* `count` shades with `middle` at their centre. */
paint_ramp paint_ramp_around(uint32_t middle, int32_t count);
/* The shade nearest to `level`, 0 to 1. */
qn_color paint_ramp_at(const paint_ramp *ramp, float level);
/* The same, but levels between two shades become a pattern of both. */
qn_color paint_ramp_dither(const paint_ramp *ramp, float level, int32_t x, int32_t y);
/* Whether this pixel is among the `share`, 0 to 1, that a 4x4 ordered dither turns on. */
bool paint_dither(int32_t x, int32_t y, float share);

/* Patterns, each from 0 to 1. */

/* Unrelated from one pixel to the next. */
float paint_speckle(uint64_t seed, int32_t x, int32_t y);
/* Fractal noise that tiles across `image`, with `features` bumps along each side. */
float paint_noise(const qn_image *image, uint64_t seed, int32_t x, int32_t y, int32_t features,
                  int32_t octaves);

/* Lettering, for logos. */

typedef struct {
    int32_t height;   /* Of a letter, in pixels. Required. */
    float weight;     /* Stroke width as a share of the height. Default 0.24. */
    float bounce;     /* Pixels by which letters hop above and below the line. */
    int32_t depth;    /* Pixels of thickness shown under the letters. */
    paint_ramp fill;  /* From the foot of a letter to its top. Required. */
    uint32_t side;    /* The colour of the thickness. */
    uint32_t outline; /* The colour of the line around it all. */
} paint_letter_style;

/* One line of capitals, digits and spaces, in an image that just fits it. */
qn_image paint_lettering(const char *text, const paint_letter_style *style);

#endif
