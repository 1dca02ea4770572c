/* Art is written once and downloaded often, so it gets the smallest PNG form that loses nothing. */
#ifndef QUOIN_TOOLS_SMALLEST_PNG_H
#define QUOIN_TOOLS_SMALLEST_PNG_H

#include <quoin/image.h>
#include <quoin/memory.h>

/* The caller frees the buffer. It is empty if libpng could write no form. */
qn_buffer smallest_png(const qn_image *image);

#endif
