#include "import/ase_writer.h"

#include <zlib.h>

enum { FRAME_COUNT_AT = 6, CHUNK_COUNT_AT = 12 };

ase_writer ase_begin(int32_t width, int32_t height, int32_t bits, int32_t flags) {
    ase_writer writer = {0};
    bytes_put(&writer.bytes, "dwwwwwdwz", 0, 0xa5e0, 0, width, height, bits, flags | 1, 100, 108);
    return writer;
}

static void close_record(ase_writer *writer, size_t *start) {
    if (*start) {
        bytes_patch(&writer->bytes, *start, writer->bytes.size - *start);
    }
    *start = 0;
}

void ase_frame(ase_writer *writer, int32_t milliseconds) {
    close_record(writer, &writer->chunk_at);
    close_record(writer, &writer->frame_at);
    writer->frame_at = writer->bytes.size;
    writer->bytes.bytes[FRAME_COUNT_AT] = (char)++writer->frames;
    writer->chunks = 0;
    bytes_put(&writer->bytes, "dwwwz", 0, 0xf1fa, 0, milliseconds, 6);
}

qn_buffer *ase_chunk(ase_writer *writer, int32_t type) {
    close_record(writer, &writer->chunk_at);
    writer->chunk_at = writer->bytes.size;
    bytes_patch(&writer->bytes, writer->frame_at + CHUNK_COUNT_AT, (size_t)++writer->chunks);
    bytes_put(&writer->bytes, "dw", 0, type);
    return &writer->bytes;
}

qn_path ase_save(ase_writer *writer, const char *name) {
    close_record(writer, &writer->chunk_at);
    close_record(writer, &writer->frame_at);
    bytes_patch(&writer->bytes, 0, writer->bytes.size);
    return bytes_save(&writer->bytes, name);
}

/* The last field is the tile set, which only a tilemap layer reads. */
void ase_layer(ase_writer *writer, ase_layer_desc layer) {
    bytes_put(ase_chunk(writer, 0x2004), "wwwzwbzsd", 1 ^ layer.toggled, layer.type, layer.depth, 4,
              layer.blend, 255 - layer.fade, 3, "layer", 0);
}

qn_buffer *ase_cel(ase_writer *writer, ase_cel_desc cel, int32_t type) {
    bytes_put(ase_chunk(writer, 0x2005), "wwwbwwz", cel.layer, cel.x, cel.y, 255 - cel.fade, type,
              cel.z, 5);
    return &writer->bytes;
}

void ase_dot(ase_writer *writer, ase_cel_desc cel, uint32_t rgba) {
    qn_color color = qn_rgb(rgba >> 8);
    color.a = (uint8_t)rgba;
    bytes_put(ase_cel(writer, cel, 2), "ww", 1, 1);
    ase_compress(&writer->bytes, &color, sizeof color);
}

void ase_compress(qn_buffer *out, const void *bytes, size_t size) {
    uint8_t packed[256];
    uLongf packed_size = sizeof packed;
    assert_int_equal(compress(packed, &packed_size, bytes, (uLong)size), Z_OK);
    qn_buffer_append(out, packed, packed_size);
}
