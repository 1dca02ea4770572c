/* What renderers see of a texture. */
#ifndef QUOIN_RENDER_TEXTURE_H
#define QUOIN_RENDER_TEXTURE_H

#include <quoin/texture.h>

typedef enum { QN_SLOT_CPU_2D, QN_SLOT_CPU_3D, QN_SLOT_GL, QN_SLOT_COUNT } qn_slot_kind;

/* One consumer's copy of the picture in its own layout. It starts as zero; the consumer builds it
 * whenever `version` differs from the texture's. */
typedef struct {
    void *data;
    void (*destroy)(void *data); /* Called, if set, when the texture is destroyed. */
    uint32_t version;
} qn_texture_slot;

struct qn_texture {
    /* Straight alpha. For a target, GL leaves this clear, while the CPU renderer copies what it
     * drew here and raises `version`. */
    qn_image image;
    uint32_t version; /* From 1. Rises when the pixels or the size change. */
    qn_filter filter;
    bool is_target;
    bool is_screen; /* A canvas's virtual screen: an opaque target that only 2D batches read. */
    qn_texture_slot slots[QN_SLOT_COUNT];
};

/* Changes the size, if it differs, and then leaves the picture clear. */
void qn_texture_resize(qn_texture *texture, int32_t width, int32_t height);

#endif
