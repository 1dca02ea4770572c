/* Compresses a large picture in bands at once. Each band is a deflate stream that is flushed but
 * not ended, so that the bands, one after another, are a single stream. */
#include "core/image_codecs.h"

#include <quoin/jobs.h>

#include <string.h>
#include <zlib.h>

enum { BAND_BYTES = 1 << 20, FILTER_SUB = 1, MEMORY_LEVEL = 8, FLUSH_BYTES = 16 };

typedef struct {
    qn_buffer packed;
    uLong checksum;
    size_t size; /* Before compression. */
} band;

typedef struct {
    const qn_image *image;
    int32_t band_rows;
    band *bands;
} work;

/* Each byte less the same byte of the pixel on its left. */
static void filter_row(const uint8_t *restrict row, size_t size, uint8_t *restrict out) {
    *out++ = FILTER_SUB;
    memcpy(out, row, sizeof(qn_color));
    for (size_t i = sizeof(qn_color); i < size; i += sizeof(qn_color)) {
        const uint32_t top_bits = 0x80808080;
        uint32_t pixel = 0;
        uint32_t left = 0;
        memcpy(&pixel, row + i, sizeof pixel);
        memcpy(&left, row + i - sizeof left, sizeof left);
        /* Four subtractions at once, with no borrow from one byte to the next. */
        pixel = ((pixel | top_bits) - (left & ~top_bits)) ^ ((pixel ^ ~left) & top_bits);
        memcpy(out + i, &pixel, sizeof pixel);
    }
}

static void compress_band(void *context, int32_t index, int32_t worker) {
    (void)worker;
    const work *job = context;
    const qn_image *image = job->image;
    band *part = &job->bands[index];
    int32_t first = index * job->band_rows;
    int32_t rows = qn_min(job->band_rows, image->height - first);
    size_t row_size = (size_t)image->width * sizeof(qn_color);
    part->size = (row_size + 1) * (size_t)rows;
    uint8_t *filtered = qn_realloc(NULL, 2 * part->size + FLUSH_BYTES, 1);
    for (int32_t y = 0; y < rows; y++) {
        filter_row((const uint8_t *)&image->pixels[(first + y) * image->width], row_size,
                   filtered + (row_size + 1) * (size_t)y);
    }
    part->checksum = adler32(1, filtered, (uInt)part->size);

    z_stream stream = {.next_in = filtered, .avail_in = (uInt)part->size};
    deflateInit2(&stream, Z_BEST_SPEED, Z_DEFLATED, -MAX_WBITS, MEMORY_LEVEL, Z_DEFAULT_STRATEGY);
    uint8_t *room = filtered + part->size;
    do {
        stream.next_out = room;
        stream.avail_out = (uInt)part->size + FLUSH_BYTES;
        deflate(&stream, first + rows == image->height ? Z_FINISH : Z_SYNC_FLUSH);
        qn_buffer_append(&part->packed, room, (size_t)(stream.next_out - room));
    } while (stream.avail_out == 0);
    deflateEnd(&stream);
    qn_free(filtered);
}

void qn_png_compress_quickly(const qn_image *image, qn_buffer *out) {
    static const uint8_t ZLIB_HEADER[] = {0x78, 0x01};
    work job = {image, BAND_BYTES / (image->width * (int32_t)sizeof(qn_color))};
    int32_t count = (image->height + job.band_rows - 1) / job.band_rows;
    job.bands = QN_NEW_ARRAY(band, count);
    qn_jobs_run(compress_band, &job, count);

    uLong checksum = 1;
    qn_buffer_append(out, ZLIB_HEADER, sizeof ZLIB_HEADER);
    for (int32_t i = 0; i < count; i++) {
        band *part = &job.bands[i];
        qn_buffer_append(out, part->packed.bytes, part->packed.size);
        checksum = adler32_combine(checksum, part->checksum, (z_off_t)part->size);
        qn_buffer_free(&part->packed);
    }
    const uint8_t trailer[] = {(uint8_t)(checksum >> 24), (uint8_t)(checksum >> 16),
                               (uint8_t)(checksum >> 8), (uint8_t)checksum};
    qn_buffer_append(out, trailer, sizeof trailer);
    qn_free(job.bands);
}
