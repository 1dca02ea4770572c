#include "import/bytes.h"

#include <stdlib.h>
#include <string.h>

void bytes_put(qn_buffer *out, const char *layout, ...) {
    va_list arguments;
    va_start(arguments, layout);
    for (; *layout; layout++) {
        if (*layout == 's' || *layout == 'S') {
            const char *text = va_arg(arguments, const char *);
            qn_buffer_append_le(out, strlen(text), *layout == 's' ? 2 : 4);
            qn_buffer_print(out, "%s", text);
        } else if (*layout == 'z') {
            qn_buffer_append_le(out, 0, va_arg(arguments, int));
        } else {
            const int32_t size = 1 << strcspn("bwd", (char[]){*layout, '\0'});
            qn_buffer_append_le(out, (size_t)va_arg(arguments, int), size);
        }
    }
    va_end(arguments);
}

void bytes_patch(qn_buffer *out, size_t at, size_t value) {
    for (size_t i = 0; i < 4; i++) {
        out->bytes[at + i] = (char)(value >> 8 * i);
    }
}

qn_path bytes_save(qn_buffer *bytes, const char *name) {
    const qn_path path = scratch_path(name);
    qn_error err;
    assert_ok(qn_file_write(path.text, bytes->bytes, bytes->size, &err), err);
    qn_buffer_free(bytes);
    return path;
}

void assert_rgba_near(qn_color color, uint32_t rgba, int32_t tolerance) {
    const uint8_t channels[] = {color.a, color.b, color.g, color.r};
    for (int32_t i = 0; i < QN_COUNT(channels); i++) {
        if (abs(channels[i] - (uint8_t)(rgba >> 8 * i)) > tolerance) {
            fail_msg("expected %08x, not %02x%02x%02x%02x", rgba, color.r, color.g, color.b,
                     color.a);
        }
    }
}

qn_path art_sample(const char *name) {
    const qn_path folder = source_path("../shared/samples");
    if (!qn_file_stat(folder.text).is_folder) {
        skip();
    }
    return qn_path_join(folder.text, name);
}
