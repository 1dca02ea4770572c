/* Writes .aseprite files from the format's specification, a chunk at a time. */
#ifndef QUOIN_TESTS_IMPORT_ASE_WRITER_H
#define QUOIN_TESTS_IMPORT_ASE_WRITER_H

#include "import/bytes.h"

typedef struct {
    qn_buffer bytes;
    size_t frame_at, chunk_at; /* Of the open ones; zero if none is. */
    int32_t frames, chunks;
} ase_writer;

/* Layers' opacity counts, and index 0 is clear. `flags` may add to that. */
ase_writer ase_begin(int32_t width, int32_t height, int32_t bits, int32_t flags);
void ase_frame(ase_writer *writer, int32_t milliseconds);
/* Starts a chunk, whose content the caller appends to the result. */
qn_buffer *ase_chunk(ase_writer *writer, int32_t type);
qn_path ase_save(ase_writer *writer, const char *name);

typedef struct {
    int32_t type, depth, blend;
    int32_t toggled; /* Flags that differ from those of a plain visible layer. */
    int32_t fade;    /* 255 less its opacity. */
} ase_layer_desc;

void ase_layer(ase_writer *writer, ase_layer_desc layer);

typedef struct {
    int32_t layer, x, y, z, fade;
} ase_cel_desc;

/* Starts a cel of any type. */
qn_buffer *ase_cel(ase_writer *writer, ase_cel_desc cel, int32_t type);
/* A compressed cel of one pixel, 0xRRGGBBAA. */
void ase_dot(ase_writer *writer, ase_cel_desc cel, uint32_t rgba);
void ase_compress(qn_buffer *out, const void *bytes, size_t size);

#endif
