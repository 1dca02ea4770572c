/* What a renderer derives from a texture, map or mesh and leaves with it, to be released with it.
 */
#ifndef QUOIN_RENDER_ATTACHMENT_H
#define QUOIN_RENDER_ATTACHMENT_H

#include <quoin/base.h>

/* Zero is nothing yet. It is out of date whenever its stamp differs from its owner's. */
typedef struct {
    void *data;
    void (*release)(void *data);
    uint64_t stamp;
} qn_attachment;

/* A number above zero that no earlier call has returned. */
uint64_t qn_next_stamp(void);
void qn_attachment_release(qn_attachment *attachment);

#endif
