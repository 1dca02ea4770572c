/* Reads text as any editor may have saved it. */
#include <quoin/file.h>

#include <string.h>

static const char BYTE_ORDER_MARK[] = "\xef\xbb\xbf";

/* Moves the text down by `skip` bytes while turning each line end into LF. */
static void normalise(qn_buffer *text, size_t skip) {
    size_t kept = 0;
    for (size_t i = skip; i < text->size; i++) {
        char letter = text->bytes[i];
        if (letter != '\r') {
            text->bytes[kept++] = letter;
        } else if (text->bytes[i + 1] != '\n') {
            text->bytes[kept++] = '\n';
        }
    }
    text->size = kept;
    text->bytes[kept] = '\0';
}

bool qn_file_read_text(const char *path, qn_buffer *out, qn_error *err) {
    if (!qn_file_read(path, out, err)) {
        return false;
    }
    if (memchr(out->bytes, '\0', out->size)) {
        qn_buffer_free(out);
        return qn_fail(err, path, 0, "not UTF-8 text (if it is UTF-16, save it again as UTF-8)");
    }
    size_t mark_size = sizeof BYTE_ORDER_MARK - 1;
    size_t skip = strncmp(out->bytes, BYTE_ORDER_MARK, mark_size) == 0 ? mark_size : 0;
    if (skip > 0 || memchr(out->bytes, '\r', out->size)) {
        normalise(out, skip);
    }
    return true;
}
