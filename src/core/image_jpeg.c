/* Reads JPEG through libjpeg. */
#include "core/image_codecs.h"

#include "core/parts.h"

#include <setjmp.h>
#include <stdio.h>

#include <jpeglib.h>

#include <jerror.h>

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

/* Most warnings are about a writer's quirks. These mean lost pixels, which libjpeg would make up.
 */
static bool loses_pixels(decoder *self) {
    const int code = self->errors.msg_code;
    if (code == JWRN_JPEG_EOF) {
        /* One Huffman-coded scan that lacks more than its end marker gives a second warning. */
        return !self->past_header || self->jpeg.arith_code || jpeg_has_multiple_scans(&self->jpeg);
    }
    return code != JWRN_NOT_SEQUENTIAL && code != JWRN_EXTRANEOUS_DATA &&
           code != JWRN_BOGUS_PROGRESSION && code != JWRN_JFIF_MAJOR && code != JWRN_ADOBE_XFORM;
}

static void on_message(j_common_ptr jpeg, int level) {
    if (level < 0 && loses_pixels((decoder *)jpeg)) {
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
    if (!qn_image_prepare(image, (int32_t)jpeg->image_width, (int32_t)jpeg->image_height,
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
    if (QN_LACKS(QN_PART_JPEG)) {
        return qn_fail_lacking(err, NULL, "JPEG pictures");
    }
    decoder self = {.err = err};
    self.jpeg.err = jpeg_std_error(&self.errors);
    self.errors.error_exit = on_error;
    self.errors.emit_message = on_message;
    bool ok = read_pixels(&self, image, bytes, size);
    jpeg_destroy_decompress(&self.jpeg);
    return ok;
}
