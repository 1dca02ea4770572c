/* The picture formats behind quoin/image.h. Errors give the cause alone, and the caller frees
 * the output even after a failure. */
#ifndef QUOIN_CORE_IMAGE_CODECS_H
#define QUOIN_CORE_IMAGE_CODECS_H

#include <quoin/image.h>
#include <quoin/memory.h>

bool qn_png_decode(qn_image *image, const void *bytes, size_t size, qn_error *err);
bool qn_png_encode(const qn_image *image, qn_buffer *out, qn_error *err);
bool qn_jpeg_decode(qn_image *image, const void *bytes, size_t size, qn_error *err);
/* Appends the zlib stream of a PNG's RGBA rows, made on every core. */
void qn_png_compress_quickly(const qn_image *image, qn_buffer *out);

#endif
