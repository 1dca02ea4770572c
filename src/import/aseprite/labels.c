/* The chunks that name things: tags, slices and the artist's own text. */
#include "import/aseprite/document.h"

enum { FORWARD, REVERSE, PING_PONG, PING_PONG_REVERSE };

static const char *take_text(qn_ase_document *document, qn_binary *chunk) {
    const qn_binary text = qn_ase_take_string(chunk);
    return qn_ase_keep_text(document->animation, text.next, text.left);
}

bool qn_ase_read_tags(qn_ase_document *document, qn_binary *chunk) {
    qn_aseprite *animation = document->animation;
    document->subject = QN_ASE_ABOUT_TAG;
    document->subject_index = animation->tags.count;
    const int32_t count = qn_binary_u16(chunk);
    qn_binary_skip(chunk, 8); /* Reserved. */
    for (int32_t i = 0; i < count && !chunk->cut_short; i++) {
        qn_aseprite_tag tag = {.data = "", .first = qn_binary_u16(chunk)};
        /* Aseprite itself leaves tags that reach past the last frame. */
        const int32_t last = qn_binary_u16(chunk);
        tag.last = qn_min(last, document->frame_count - 1);
        const int32_t direction = qn_binary_u8(chunk);
        tag.reversed = direction == REVERSE || direction == PING_PONG_REVERSE;
        tag.bounces = direction == PING_PONG || direction == PING_PONG_REVERSE;
        tag.passes = qn_binary_u16(chunk);
        qn_binary_skip(chunk, 10); /* Reserved bytes, and its colour on the timeline. */
        tag.name = take_text(document, chunk);
        if (tag.first > last || direction > PING_PONG_REVERSE) {
            return QN_ASE_FAIL(document, "tag \"%s\" is damaged", tag.name);
        }
        tag.first = qn_min(tag.first, tag.last);
        *QN_PUSH(animation->tags) = tag;
    }
    return true;
}

static qn_vec2 take_pair(qn_binary *chunk) {
    const int32_t x = qn_binary_i32(chunk);
    const int32_t y = qn_binary_i32(chunk);
    return qn_v2((float)x, (float)y);
}

static qn_rect take_rect(qn_binary *chunk) {
    const qn_vec2 corner = take_pair(chunk);
    const qn_vec2 size = take_pair(chunk);
    return (qn_rect){corner.x, corner.y, size.x, size.y};
}

bool qn_ase_read_slice(qn_ase_document *document, qn_binary *chunk) {
    enum { NINE_SLICE = 1, HAS_PIVOT = 2 };
    qn_aseprite *animation = document->animation;
    document->subject = QN_ASE_ABOUT_SLICE;
    document->subject_index = animation->slices.count;
    const uint32_t keys = qn_binary_u32(chunk);
    const uint32_t flags = qn_binary_u32(chunk);
    qn_binary_skip(chunk, 4); /* Reserved. */
    qn_aseprite_slice slice = {.name = take_text(document, chunk), .data = ""};
    for (uint32_t i = 0; i < keys && !chunk->cut_short; i++) {
        slice.frame = qn_binary_i32(chunk);
        slice.bounds = take_rect(chunk);
        if (flags & NINE_SLICE) {
            slice.centre = take_rect(chunk);
        }
        if (flags & HAS_PIVOT) {
            slice.pivot = take_pair(chunk);
        }
        *QN_PUSH(animation->slices) = slice;
    }
    return true;
}

/* One such chunk follows a slice, and one for each tag follows the tags. */
bool qn_ase_read_user_data(qn_ase_document *document, qn_binary *chunk) {
    enum { HAS_TEXT = 1, HAS_PROPERTIES = 4 };
    qn_aseprite *animation = document->animation;
    const uint32_t flags = qn_binary_u32(chunk);
    const char *text = flags & HAS_TEXT ? take_text(document, chunk) : "";
    if (document->subject == QN_ASE_ABOUT_TAG && document->subject_index < animation->tags.count) {
        animation->tags.items[document->subject_index++].data = text;
    } else if (document->subject == QN_ASE_ABOUT_SLICE) {
        while (document->subject_index < animation->slices.count) {
            animation->slices.items[document->subject_index++].data = text;
        }
    } else if (text[0]) {
        qn_omit(&animation->left_out, "user data other than that of tags and slices");
    }
    if (flags & HAS_PROPERTIES) {
        qn_omit(&animation->left_out, "custom properties");
    }
    return true;
}
