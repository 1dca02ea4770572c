/* A .vox file: its chunks as read, and the objects that its scene graph makes of them. */
#ifndef QUOIN_IMPORT_VOX_DOCUMENT_H
#define QUOIN_IMPORT_VOX_DOCUMENT_H

#include "import/binary.h"

#include <quoin/voxels.h>

/* A voxel is x, y, z and palette index. */
enum { QN_VOX_VOXEL_BYTES = 4 };

typedef struct {
    qn_cell size;
    qn_binary voxels;
} qn_vox_model;

/* A quarter-turn or mirroring, and then a move: it takes (x, y, z) to the sum of the three axes
 * scaled by them, plus the offset. */
typedef struct {
    qn_cell axes[3];
    qn_cell offset;
} qn_vox_pose;

/* A transform, group or shape. Each leaves the fields of the other two without effect. */
typedef struct {
    int32_t id, layer;
    bool hidden;
    qn_binary name;
    qn_vox_pose pose;
    qn_binary children; /* Their ids, four bytes each. */
    int32_t model;      /* -1 unless it is a shape. */
} qn_vox_node;

/* A visible model in its place. */
typedef struct {
    const qn_vox_model *model;
    qn_vox_pose pose;
    qn_binary name; /* The innermost that it or its groups have. */
    bool skipped;   /* Set it to keep the object out of the grid. */
} qn_vox_object;

typedef struct {
    const char *path;
    qn_error *err;
    qn_buffer file;
    qn_voxels voxels; /* Its palette and omissions come with the reading; its grid later. */
    QN_ARRAY(qn_vox_model) models;
    QN_ARRAY(qn_vox_node) nodes;
    QN_ARRAY(int32_t) hidden_layers;
    QN_ARRAY(qn_vox_object) objects;
    int64_t work; /* Nodes visited and voxels placed, which sharing can multiply. */
} qn_vox_document;

/* Reports against the document's file. Yields false. */
#define QN_VOX_FAIL(document, ...) qn_fail((document)->err, (document)->path, 0, __VA_ARGS__)

static const qn_vox_pose QN_VOX_UNMOVED = {{{1, 0, 0}, {0, 1, 0}, {0, 0, 1}}};

/* ---- read.c ---- */

/* Reads the chunks and finds the objects. Close the document afterwards, even on failure. */
bool qn_vox_open(qn_vox_document *document, const char *path, qn_error *err);
void qn_vox_close(qn_vox_document *document);

/* ---- palette.c ---- */

void qn_vox_default_palette(qn_voxel_look palette[QN_VOXEL_KINDS]);
bool qn_vox_read_palette(qn_vox_document *document, qn_binary *chunk);
bool qn_vox_read_material(qn_vox_document *document, qn_binary *chunk);
bool qn_vox_read_old_material(qn_vox_document *document, qn_binary *chunk);

/* ---- dictionary.c ---- */

typedef struct {
    char text[64];
} qn_vox_value;

/* Steps over a dictionary of strings and returns it, for the calls below. */
qn_binary qn_vox_take_dictionary(qn_binary *chunk);
/* The value for `key`, which is empty if there is none; and the same as text, cut to fit. */
qn_binary qn_vox_find(qn_binary dictionary, const char *key);
qn_vox_value qn_vox_text(qn_binary value);

/* ---- graph.c ---- */

bool qn_vox_find_objects(qn_vox_document *document);
/* The cells of MagicaVoxel's world that an object's box takes up. */
qn_region qn_vox_object_region(const qn_vox_object *object);
/* Makes the grid of the document's `voxels`. It holds every object, skipped or not, with `margin`
 * empty cells at its four sides and above. */
bool qn_vox_fill_grid(qn_vox_document *document, int32_t margin);

#endif
