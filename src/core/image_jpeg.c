/* Reads JPEG through libjpeg. */
#include "core/image_codecs.h"

#include <setjmp.h>
#include <stdio.h>

#include <jpeglib.h>

typedef struct {
    struct jpeg_decompress_struct jpeg; /* First, so that libjpeg's callbacks find the rest. */
    struct jpeg_error_mgr errors;
    jmp_buf failed;
    qn_error *err;
    bool past_header;
} decoder;

static void on_error(j_common_ptr jpeg) {
    decoder *self = (decoder *)jpeg;
    char message[JMSG_LENGTH_MAX];
    jpeg->err->format_message(jpeg, message);
    qn_fail(self->err, NULL, 0, "damaged or unsupported JPEG: %s", message);
    longjmp(self->failed, 1);
}

/* Among the pixels a warning means lost data, which libjpeg would fill with grey. In the header it
 * is only a writer's quirk. */
static void on_message(j_common_ptr jpeg, int level) {
    if (level < 0 && ((decoder *)jpeg)->past_header) {
        on_error(jpeg);
    }
}

/* Print files hold four inks, each inverted as Adobe's programs write them. */
static void convert_inks(qn_image *image) {
    for (int32_t i = 0; i < image->width * image->height; i++) {
        const qn_color inks = image->pixels[i];
        image->pixels[i] = (qn_color){(uint8_t)(inks.r * inks.a / UINT8_MAX),
                                      (uint8_t)(inks.g * inks.a / UINT8_MAX),
                                      (uint8_t)(inks.b * inks.a / UINT8_MAX), UINT8_MAX};
    }
}

static bool read_pixels(decoder *self, qn_image *image, const void *bytes, size_t size) {
    struct jpeg_decompress_struct *jpeg = &self->jpeg;
    if (setjmp(self->failed)) {
        return false;
    }
    jpeg_create_decompress(jpeg);
    jpeg_mem_src(jpeg, bytes, (unsigned long)size);
    jpeg_read_header(jpeg, TRUE);
    if (!qn_image_create(image, (int32_t)jpeg->image_width, (int32_t)jpeg->image_height,
                         self->err)) {
        return false;
    }
    self->past_header = true;
    if (jpeg->out_color_space != JCS_CMYK) {
        jpeg->out_color_space = JCS_EXT_RGBA;
    }
    jpeg_start_decompress(jpeg);
    for (int32_t y = 0; y < image->height; y++) {
        JSAMPROW row = (JSAMPROW)&image->pixels[y * image->width];
        jpeg_read_scanlines(jpeg, &row, 1);
    }
    if (jpeg->out_color_space == JCS_CMYK) {
        convert_inks(image);
    }
    return true;
}

bool qn_jpeg_decode(qn_image *image, const void *bytes, size_t size, qn_error *err) {
    decoder self = {.err = err};
    self.jpeg.err = jpeg_std_error(&self.errors);
    self.errors.error_exit = on_error;
    self.errors.emit_message = on_message;
    bool ok = read_pixels(&self, image, bytes, size);
    jpeg_destroy_decompress(&self.jpeg);
    return ok;
}
