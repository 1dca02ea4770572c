#include "import/map/cell_data.h"

#include "core/pack.h"

#include <string.h>
#define ZLIB_CONST
#include <zlib.h>
#include <zstd.h>

static bool is_space(char letter) {
    return letter == ' ' || letter == '\n' || letter == '\t' || letter == '\r';
}

static bool check_count(size_t found, size_t count, qn_error *err) {
    return found == count ||
           qn_fail(err, NULL, 0, "it holds %zu cells and its size needs %zu", found, count);
}

/* Reads up to seven digits and their comma from the eight bytes at `at`, with no branch on how many
 * there are. Returns how many bytes that took, or zero if they hold anything else. */
static inline int32_t read_short_cell(const char *at, uint32_t *cell) {
    const uint64_t each = UINT64_MAX / UINT8_MAX;
    if (at[0] == '0' && at[1] == ',') { /* Most cells of most layers. */
        *cell = 0;
        return 2;
    }
    uint64_t bytes;
    memcpy(&bytes, at, sizeof bytes); /* Every supported processor puts the first one lowest. */
    const uint64_t values = bytes ^ each * '0';
    const uint64_t others = (values | (values + each * 6)) & each * 0xf0;
    const int32_t digits = others ? __builtin_ctzll(others) / 8 : 0;
    if (digits == 0 || at[digits] != ',') {
        return 0;
    }
    /* Joins the digits in twos, fours and then all eight. */
    uint64_t number = values << (64 - 8 * digits);
    number = (number * 10 + (number >> 8)) & 0x00ff00ff00ff00ffU;
    number = (number * 100 + (number >> 16)) & 0x0000ffff0000ffffU;
    *cell = (uint32_t)(number * 10000 + (number >> 32));
    return digits + 1;
}

bool qn_cells_from_csv(qn_text_span data, uint32_t *cells, size_t count, qn_error *err) {
    const char *end = data.text + data.size;
    size_t found = 0;
    for (const char *at = data.text; at < end;) {
        if (*at == ',' || is_space(*at)) {
            at++;
            continue;
        }
        const int32_t taken =
            end - at >= 8 && found < count ? read_short_cell(at, &cells[found]) : 0;
        if (taken > 0) {
            at += taken;
            found++;
            continue;
        }
        const char *start = at;
        uint64_t number = 0;
        for (; at < end && *at >= '0' && *at <= '9' && number <= UINT32_MAX; at++) {
            number = number * 10 + (uint64_t)(*at - '0');
        }
        if (at == start || number > UINT32_MAX) {
            return qn_fail(err, NULL, 0, "cell %zu is not a tile number", found + 1);
        }
        if (found < count) {
            cells[found] = (uint32_t)number;
        }
        found++;
    }
    return check_count(found, count, err);
}

bool qn_span_from_base64(qn_text_span data, qn_buffer *out, qn_error *err) {
    return qn_base64_decode(out, data.text, data.size) ||
           qn_fail(err, NULL, 0, "its data is not base64");
}

/* Each returns NULL, or the cause of a failure. `size` is the room, and then what was written. */
static const char *unpack_zlib(const qn_buffer *packed, void *out, size_t *size) {
    enum { EITHER_HEADER = 32 };
    z_stream stream = {.next_in = (const Bytef *)packed->bytes,
                       .avail_in = (uInt)packed->size,
                       .next_out = out,
                       .avail_out = (uInt)*size};
    inflateInit2(&stream, MAX_WBITS + EITHER_HEADER);
    int status = inflate(&stream, Z_FINISH);
    const char *cause = stream.avail_in > 0 ? "it holds too many cells" : "it ends too soon";
    cause = stream.msg ? stream.msg : cause;
    *size = stream.total_out;
    inflateEnd(&stream);
    return status == Z_STREAM_END ? NULL : cause;
}

static const char *unpack_zstd(const qn_buffer *packed, void *out, size_t *size) {
    *size = ZSTD_decompress(out, *size, packed->bytes, packed->size);
    return ZSTD_isError(*size) ? ZSTD_getErrorName(*size) : NULL;
}

static bool unpack(const qn_buffer *packed, const char *compression, uint32_t *cells, size_t count,
                   qn_error *err) {
    size_t size = count * sizeof *cells;
    const char *cause = NULL;
    if (strcmp(compression, "zlib") == 0 || strcmp(compression, "gzip") == 0) {
        cause = unpack_zlib(packed, cells, &size);
    } else if (strcmp(compression, "zstd") == 0) {
        cause = unpack_zstd(packed, cells, &size);
    } else if (compression[0] == '\0') {
        memcpy(cells, packed->bytes, packed->size < size ? packed->size : size);
        size = packed->size;
    } else {
        return qn_fail(err, NULL, 0, "the compression \"%.80s\" is not supported", compression);
    }
    if (cause) {
        return qn_fail(err, NULL, 0, "its %s data is damaged: %s", compression, cause);
    }
    return check_count(size / sizeof *cells, count, err);
}

bool qn_cells_from_base64(qn_text_span data, const char *compression, uint32_t *cells, size_t count,
                          qn_error *err) {
    qn_buffer packed = {0};
    bool ok =
        qn_span_from_base64(data, &packed, err) && unpack(&packed, compression, cells, count, err);
    qn_buffer_free(&packed);
    for (size_t i = 0; ok && i < count; i++) {
        const uint8_t *bytes = (const uint8_t *)&cells[i];
        cells[i] = bytes[0] | (uint32_t)bytes[1] << 8 | (uint32_t)bytes[2] << 16 |
                   (uint32_t)bytes[3] << 24;
    }
    return ok;
}
