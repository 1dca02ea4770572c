/* What renderers see of a texture. */
#ifndef QUOIN_RENDER_TEXTURE_H
#define QUOIN_RENDER_TEXTURE_H

#include "render/attachment.h"

#include <quoin/texture.h>

struct qn_texture {
    /* Straight alpha. For a target, GL leaves this clear, while the CPU renderer copies what it
     * drew here and changes `stamp`. */
    qn_image image;
    uint64_t stamp;      /* Changes with the pixels and the size. */
    uint64_t size_stamp; /* When the size last changed. */
    qn_filter filter;
    bool is_target;
    bool is_screen; /* A canvas's virtual screen: an opaque target that only 2D batches read. */
    qn_attachment cpu, gl; /* Each renderer's copy for 2D drawing. */
    qn_attachment maps;    /* Its cells, as 3D draws read them. */
};

/* Changes the size, if it differs, and then leaves the picture clear. */
void qn_texture_resize(qn_texture *texture, int32_t width, int32_t height);

#endif
