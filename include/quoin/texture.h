/* quoin/texture.h: pictures that can be drawn. A texture belongs to no renderer: each one makes
 * its own copy on first use. It must outlive the rendering of any frame that uses it. */
#ifndef QUOIN_TEXTURE_H
#define QUOIN_TEXTURE_H

#include <quoin/image.h>

QN_BEGIN_DECLS

typedef struct qn_texture qn_texture;

/* How a texture is read between its pixels. */
typedef enum { QN_FILTER_NEAREST, QN_FILTER_LINEAR } qn_filter;

/* Makes a texture from a copy of `image`. */
qn_texture *qn_texture_create(const qn_image *image, qn_filter filter);
/* Reads a PNG or JPEG. Returns NULL on failure. */
qn_texture *qn_texture_load(const char *path, qn_filter filter, qn_error *err);
/* Makes a texture to draw into: see qn_canvas_push_target. Sides are clamped to 1..QN_MAX_SIDE. */
qn_texture *qn_texture_create_target(int32_t width, int32_t height, qn_filter filter);
/* Not while a frame that shows the texture has yet to be rendered. */
void qn_texture_destroy(qn_texture *texture);

/* Replaces the picture with a copy of `image`, which may have another size. Everything that
 * refers to the texture shows the new picture from the next rendering on. */
void qn_texture_update(qn_texture *texture, const qn_image *image);

int32_t qn_texture_width(const qn_texture *texture);
int32_t qn_texture_height(const qn_texture *texture);

QN_END_DECLS
#endif
