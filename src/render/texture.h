/* What renderers see of a texture. */
#ifndef QUOIN_RENDER_TEXTURE_H
#define QUOIN_RENDER_TEXTURE_H

#include "render/attachment.h"

#include <quoin/memory.h>
#include <quoin/texture.h>

struct qn_texture {
    /* Straight alpha. For a target, GL leaves this clear, while the CPU renderer copies what it
     * drew here and changes `stamp`. It has no pixels while the texture is packed. */
    qn_image image;
    qn_buffer file;      /* What the image was loaded from, for as long as it may be packed. */
    uint64_t stamp;      /* Changes with the pixels and the size. */
    uint64_t size_stamp; /* When the size last changed. */
    char *name;          /* The path of its file, for messages, or NULL. */
    qn_filter filter;
    bool is_target;
    bool is_screen; /* A canvas's virtual screen: an opaque target that only 2D batches read. */
    qn_attachment cpu, gl; /* Each renderer's copy for 2D drawing. */
    qn_attachment maps;    /* Its cells, as 3D draws read them. */
};

/* Says which file the picture came from. */
void qn_texture_set_name(qn_texture *texture, const char *path);

/* Changes the size, if it differs, and then leaves the picture clear. */
void qn_texture_resize(qn_texture *texture, int32_t width, int32_t height);

/* Frees a loaded texture's pixels, since its file is smaller, for a renderer that has copied them
 * all. Does nothing once they have been unpacked or handed out, so at most one decoding is added.
 */
void qn_texture_pack(const qn_texture *texture);
/* Comes before reading the pixels of `image`, and before any other thread does. */
void qn_texture_unpack(const qn_texture *texture);

/* The picture that the texture was last given. */
const qn_image *qn_texture_image(const qn_texture *texture);

#endif
