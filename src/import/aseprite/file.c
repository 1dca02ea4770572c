/* The outline of an .aseprite file: header, frames, chunks and palettes. */
#include "core/arena.h"
#include "import/aseprite/document.h"

#include <quoin/file.h>

enum { FILE_MAGIC = 0xa5e0, FRAME_MAGIC = 0xf1fa };
enum { HEADER_BYTES = 128, SIZE_FIELD_BYTES = 4 };

enum {
    CHUNK_OLD_PALETTE = 0x0004,
    CHUNK_OLD_PALETTE_6_BITS = 0x0011,
    CHUNK_LAYER = 0x2004,
    CHUNK_CEL = 0x2005,
    CHUNK_CEL_EXTRA = 0x2006,
    CHUNK_COLOR_PROFILE = 0x2007,
    CHUNK_EXTERNAL_FILES = 0x2008,
    CHUNK_MASK = 0x2016,
    CHUNK_TAGS = 0x2018,
    CHUNK_PALETTE = 0x2019,
    CHUNK_USER_DATA = 0x2020,
    CHUNK_SLICE = 0x2022,
    CHUNK_TILESET = 0x2023,
};

static bool read_header(qn_ase_document *document, qn_binary *file, int32_t *milliseconds) {
    qn_aseprite *animation = document->animation;
    qn_binary header = qn_binary_take(file, HEADER_BYTES);
    qn_binary_skip(&header, SIZE_FIELD_BYTES);
    if (qn_binary_u16(&header) != FILE_MAGIC) {
        return QN_ASE_FAIL(document, "not an Aseprite file");
    }
    document->frame_count = qn_binary_u16(&header);
    animation->width = qn_binary_u16(&header);
    animation->height = qn_binary_u16(&header);
    const int32_t bits = qn_binary_u16(&header);
    document->flags = qn_binary_u32(&header);
    *milliseconds = qn_binary_u16(&header);
    qn_binary_skip(&header, 8); /* Reserved. */
    document->clear_index = qn_binary_u8(&header);
    qn_binary_skip(&header, 5); /* Reserved, and the size of the palette. */
    const int32_t pixel_width = qn_binary_u8(&header);
    const int32_t pixel_height = qn_binary_u8(&header);

    if (pixel_width && pixel_height && pixel_width != pixel_height) {
        qn_omit(&animation->left_out, "the pixel ratio of %d:%d", pixel_width, pixel_height);
    }
    if (bits != 8 * QN_ASE_INDEXED && bits != 8 * QN_ASE_GREY && bits != 8 * QN_ASE_RGBA) {
        return QN_ASE_FAIL(document, "a colour depth of %d bits is not supported", bits);
    }
    document->depth = (qn_ase_depth)(bits / 8);
    if (animation->width > QN_MAX_SIDE || animation->height > QN_MAX_SIDE) {
        return QN_ASE_FAIL(document, "%dx%d is past the limit of %d pixels a side",
                           animation->width, animation->height, QN_MAX_SIDE);
    }
    return (document->frame_count && animation->width && animation->height) ||
           QN_ASE_FAIL(document, "damaged: it has no frames, or no size");
}

static qn_color take_rgb(qn_binary *chunk, int32_t full) {
    uint8_t channels[3];
    for (int32_t i = 0; i < QN_COUNT(channels); i++) {
        const int32_t level = qn_binary_u8(chunk);
        channels[i] = (uint8_t)(qn_min(level, full) * UINT8_MAX / full);
    }
    return (qn_color){channels[0], channels[1], channels[2], UINT8_MAX};
}

/* `full` is the value of a channel at its brightest. */
static void read_old_palette(qn_ase_document *document, qn_binary *chunk, int32_t full) {
    int32_t index = 0;
    const int32_t packets = document->has_new_palette ? 0 : qn_binary_u16(chunk);
    for (int32_t packet = 0; packet < packets && !chunk->cut_short; packet++) {
        index += qn_binary_u8(chunk);
        const int32_t count = qn_binary_u8(chunk);
        for (const int32_t end = index + (count ? count : UINT8_MAX + 1); index < end; index++) {
            const qn_color color = take_rgb(chunk, full);
            if (index <= UINT8_MAX) {
                document->palette[index] = color;
            }
        }
    }
}

/* No pixel can name an entry past 255, so those are not read. */
static void read_palette(qn_ase_document *document, qn_binary *chunk) {
    enum { HAS_NAME = 1 };
    qn_binary_skip(chunk, SIZE_FIELD_BYTES);
    const uint32_t first = qn_binary_u32(chunk);
    const uint32_t last = qn_binary_u32(chunk);
    qn_binary_skip(chunk, 8); /* Reserved. */
    for (uint32_t index = first; index <= last && index <= UINT8_MAX; index++) {
        const uint32_t flags = qn_binary_u16(chunk);
        document->palette[index] = take_rgb(chunk, UINT8_MAX);
        document->palette[index].a = qn_binary_u8(chunk);
        if (flags & HAS_NAME) {
            qn_ase_take_string(chunk);
        }
    }
    document->has_new_palette = true;
}

static void read_color_profile(qn_ase_document *document, qn_binary *chunk) {
    enum { EMBEDDED_ICC = 2 };
    if (qn_binary_u16(chunk) == EMBEDDED_ICC) {
        qn_omit(&document->animation->left_out, "the ICC colour profile");
    }
}

static bool read_chunk(qn_ase_document *document, uint32_t type, qn_binary *chunk) {
    enum { SIX_BIT_MAX = 63 };
    if (type == CHUNK_USER_DATA) {
        return qn_ase_read_user_data(document, chunk);
    }
    document->subject = QN_ASE_ABOUT_OTHER;
    switch (type) {
    case CHUNK_LAYER:
        return qn_ase_read_layer(document, chunk);
    case CHUNK_TILESET:
        return qn_ase_read_tileset(document, chunk);
    case CHUNK_CEL:
        return qn_ase_read_cel(document, chunk);
    case CHUNK_TAGS:
        return qn_ase_read_tags(document, chunk);
    case CHUNK_SLICE:
        return qn_ase_read_slice(document, chunk);
    case CHUNK_PALETTE:
        read_palette(document, chunk);
        break;
    case CHUNK_OLD_PALETTE:
    case CHUNK_OLD_PALETTE_6_BITS:
        read_old_palette(document, chunk, type == CHUNK_OLD_PALETTE ? UINT8_MAX : SIX_BIT_MAX);
        break;
    case CHUNK_COLOR_PROFILE:
        read_color_profile(document, chunk);
        break;
    case CHUNK_CEL_EXTRA: /* These three change nothing in an exported picture. */
    case CHUNK_EXTERNAL_FILES:
    case CHUNK_MASK:
        break;
    default:
        qn_omit(&document->animation->left_out, "chunks of the unknown type 0x%04x", type);
    }
    return true;
}

/* Frames and chunks both begin with their size, which counts itself. */
static qn_binary take_record(qn_binary *from) {
    const uint32_t size = qn_binary_u32(from);
    return qn_binary_take(from, size < SIZE_FIELD_BYTES ? SIZE_MAX : size - SIZE_FIELD_BYTES);
}

/* `milliseconds` holds the file's own duration, which a frame may replace. */
static bool read_frame(qn_ase_document *document, qn_binary *file, int32_t *milliseconds) {
    *QN_PUSH(document->frame_starts) = document->cels.count;
    qn_binary frame = take_record(file);
    const bool marked = qn_binary_u16(&frame) == FRAME_MAGIC;
    const uint32_t old_count = qn_binary_u16(&frame);
    const int32_t duration = qn_binary_u16(&frame);
    qn_binary_skip(&frame, 2); /* Reserved. */
    const uint32_t new_count = qn_binary_u32(&frame);
    *milliseconds = qn_max(duration ? duration : *milliseconds, 1);

    bool whole = marked && !frame.cut_short;
    for (uint32_t left = new_count ? new_count : old_count; whole && left > 0; left--) {
        qn_binary chunk = take_record(&frame);
        const uint32_t type = qn_binary_u16(&chunk);
        if (!read_chunk(document, type, &chunk) && !chunk.cut_short) {
            return false;
        }
        whole = !chunk.cut_short;
    }
    return whole ||
           QN_ASE_FAIL(document, "frame %d is damaged or cut short", document->frame_starts.count);
}

static bool create_atlas(const qn_ase_document *document, int32_t frames, qn_image *atlas) {
    const int32_t width = document->animation->width;
    const int32_t height = document->animation->height;
    const int32_t fewest_rows = (frames - 1) / (QN_MAX_SIDE / width) + 1;
    const int32_t square_rows = (int32_t)sqrt((double)frames * width / height);
    const int32_t rows = qn_max(fewest_rows, qn_min(square_rows, frames));
    const int32_t columns = (frames - 1) / rows + 1;
    if ((int64_t)frames * width * height > QN_MAX_FILE_BYTES / (int64_t)sizeof(qn_color)) {
        return QN_ASE_FAIL(document, "%d frames of %dx%d are past the limit of %d MB", frames,
                           width, height, QN_MAX_FILE_BYTES >> 20);
    }
    if (rows * height > QN_MAX_SIDE) {
        return QN_ASE_FAIL(document,
                           "%d frames of %dx%d make a sheet past the limit of %d pixels a side",
                           frames, width, height, QN_MAX_SIDE);
    }
    return qn_image_create(atlas, columns * width, rows * height, document->err);
}

static bool read_frames(qn_ase_document *document, qn_binary file, int32_t most, qn_image *atlas) {
    qn_aseprite *animation = document->animation;
    int32_t usual_milliseconds = 0;
    if (!read_header(document, &file, &usual_milliseconds)) {
        return false;
    }
    const int32_t count = qn_min(document->frame_count, most);
    if (!create_atlas(document, count, atlas)) {
        return false;
    }
    const int32_t columns = atlas->width / animation->width;
    for (int32_t i = 0; i < count; i++) {
        const int32_t x = i % columns * animation->width;
        const int32_t y = i / columns * animation->height;
        qn_aseprite_frame frame = {.sprite = {NULL, x, y, animation->width, animation->height},
                                   .milliseconds = usual_milliseconds};
        if (!read_frame(document, &file, &frame.milliseconds)) {
            return false;
        }
        qn_ase_compose(document, &atlas->pixels[y * atlas->width + x], atlas->width);
        *QN_PUSH(animation->frames) = frame;
    }
    return true;
}

/* Draws the first `most` frames into a new atlas. */
static bool read_atlas(qn_aseprite *animation, const qn_buffer *file, const char *path,
                       int32_t most, qn_image *atlas, qn_error *err) {
    qn_ase_document document = {.path = path, .err = err, .animation = animation};
    qn_image drawn = {0};
    const bool ok =
        read_frames(&document, (qn_binary){(const uint8_t *)file->bytes, file->size}, most, &drawn);
    if (ok) {
        *atlas = drawn;
    } else {
        qn_image_free(&drawn);
    }
    qn_free(document.layers.items);
    qn_free(document.tilesets.items);
    qn_free(document.cels.items);
    qn_free(document.frame_starts.items);
    qn_arena_free(&document.unpacked);
    return ok;
}

bool qn_ase_read_file(qn_aseprite *animation, const qn_buffer *file, const char *path,
                      qn_error *err) {
    qn_image atlas;
    if (!read_atlas(animation, file, path, INT32_MAX, &atlas, err)) {
        return false;
    }
    animation->texture = qn_texture_create(&atlas, QN_FILTER_NEAREST);
    qn_image_free(&atlas);
    return true;
}

bool qn_ase_is_known(const void *bytes, size_t size) {
    qn_binary header = {bytes, size};
    qn_binary_skip(&header, SIZE_FIELD_BYTES);
    /* The header ends in reserved zeros, which no text has. */
    return size >= HEADER_BYTES && qn_binary_u16(&header) == FILE_MAGIC &&
           ((const uint8_t *)bytes)[HEADER_BYTES - 1] == 0;
}

bool qn_ase_decode_image(qn_image *image, const qn_buffer *file, const char *path, qn_error *err) {
    qn_aseprite *unused = QN_NEW(qn_aseprite);
    const bool ok = read_atlas(unused, file, path, 1, image, err);
    qn_aseprite_destroy(unused);
    return ok;
}
