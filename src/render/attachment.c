#include "render/attachment.h"

#include <stdatomic.h>

uint64_t qn_next_stamp(void) {
    static atomic_uint_least64_t last;
    return atomic_fetch_add(&last, 1) + 1;
}

void qn_attachment_release(qn_attachment *attachment) {
    if (attachment->release) {
        attachment->release(attachment->data);
    }
    *attachment = (qn_attachment){0};
}
