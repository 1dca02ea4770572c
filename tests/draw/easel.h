/* A canvas and a CPU renderer for tests, and textures whose every pixel is known. */
#ifndef QUOIN_TESTS_DRAW_EASEL_H
#define QUOIN_TESTS_DRAW_EASEL_H

#include "support/support.h"

#include <quoin/renderer.h>
#include <quoin/shapes.h>
#include <quoin/text.h>
#include <quoin/tiles.h>

/* cmocka's group fixtures. */
int easel_open(void **fixture);
int easel_close(void **fixture);

qn_canvas *easel_begin(int32_t width, int32_t height);
/* Renders the frame. The picture lasts until the next call. */
const qn_image *easel_render(void);
qn_render_stats easel_stats(void);

qn_color pixel_at(const qn_image *image, int32_t x, int32_t y);
/* As 0xRRGGBB. */
uint32_t rgb_at(const qn_image *image, int32_t x, int32_t y);
/* The sum of the red channel, in whole pixels. */
double red_area(const qn_image *image);
/* The box around the pixels that are not black, of which there must be some. */
qn_rect painted_box(const qn_image *image);

/* A texture that lasts until the easel is closed. */
qn_texture *easel_texture(int32_t width, int32_t height, qn_color (*texel)(int32_t x, int32_t y),
                          qn_filter filter);
/* Opaque, with x in red and y in green, and blue full. */
qn_color coordinate_texel(int32_t x, int32_t y);
/* Noise in blocks that are clear or opaque, and in blocks that may also be in between. */
qn_color keyed_texel(int32_t x, int32_t y);
qn_color soft_texel(int32_t x, int32_t y);

#endif
