#include <quoin/image.h>

#include "core/image_codecs.h"

#include <quoin/file.h>

#include <string.h>

bool qn_image_create(qn_image *image, int32_t width, int32_t height, qn_error *err) {
    if (width < 1 || height < 1 || width > QN_MAX_SIDE || height > QN_MAX_SIDE) {
        return qn_fail(err, NULL, 0,
                       "a picture of %dx%d is outside the limit of 1 to %d pixels a side", width,
                       height, QN_MAX_SIDE);
    }
    *image = (qn_image){width, height, QN_NEW_ARRAY(qn_color, width * height)};
    return true;
}

void qn_image_free(qn_image *image) {
    qn_free(image->pixels);
    *image = (qn_image){0};
}

static bool starts_with(const void *bytes, size_t size, const char *magic) {
    return size >= strlen(magic) && memcmp(bytes, magic, strlen(magic)) == 0;
}

bool qn_image_decode(qn_image *image, const void *bytes, size_t size, const char *name,
                     qn_error *err) {
    qn_image decoded = {0};
    qn_error cause = {"not a PNG or JPEG picture"};
    bool ok = false;
    if (starts_with(bytes, size, "\x89PNG")) {
        ok = qn_png_decode(&decoded, bytes, size, &cause);
    } else if (starts_with(bytes, size, "\xff\xd8\xff")) {
        ok = qn_jpeg_decode(&decoded, bytes, size, &cause);
    }
    if (!ok) {
        qn_image_free(&decoded);
        return qn_fail(err, name, 0, "%s", cause.message);
    }
    *image = decoded;
    return true;
}

bool qn_image_load(qn_image *image, const char *path, qn_error *err) {
    qn_buffer file;
    if (!qn_file_read(path, &file, err)) {
        return false;
    }
    bool ok = qn_image_decode(image, file.bytes, file.size, path, err);
    qn_buffer_free(&file);
    return ok;
}

bool qn_image_save(const qn_image *image, const char *path, qn_error *err) {
    qn_buffer file = {0};
    qn_error cause;
    bool ok = qn_png_encode(image, &file, &cause) ? qn_file_write(path, file.bytes, file.size, err)
                                                  : qn_fail(err, path, 0, "%s", cause.message);
    qn_buffer_free(&file);
    return ok;
}
