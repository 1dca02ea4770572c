/* The reader of glTF 2.0. It reads only what the scene shows, so that the rest can do no harm.
 * After a failure every call returns something harmless. */
#ifndef QUOIN_IMPORT_GLTF_GLTF_H
#define QUOIN_IMPORT_GLTF_GLTF_H

#include "core/arena.h"
#include "core/json.h"
#include "import/binary.h"
#include "import/model/job.h"

/* An accessor's elements, whatever their type in the file. No index that fits the limit for
 * vertices is too large for a float. */
typedef struct {
    const float *numbers; /* NULL if there is no such accessor. */
    int32_t count, width;
} qn_gltf_elements;

/* A material, and the file's sets of texture coordinates that its layouts' two stand for. */
typedef struct {
    bool is_read;
    qn_material material;
    int32_t uv_sets[2]; /* -1 for one that no map uses. */
} qn_gltf_look;

/* A primitive that has been read: a mesh, or else pairs of points. */
typedef struct {
    const qn_mesh *mesh;
    qn_material material;
    const qn_stroke *strokes;
    int32_t stroke_count;
} qn_gltf_piece;

typedef struct {
    qn_model_job job;
    qn_json file;
    qn_buffer container; /* All of a GLB file. */
    qn_binary chunk;     /* Its binary part. */
    qn_arena memory;
    /* These have an item for each one of a list in the file, which is filled on first use. */
    qn_buffer *buffers;
    qn_gltf_elements *accessors;
    const float **kept_keys; /* An accessor's numbers, in the model's memory. */
    const qn_image **images;
    qn_gltf_look *looks; /* And one more, for the default. */
    const qn_gltf_piece **meshes;
    int32_t *node_places;            /* A node's index in the model. */
    int32_t *skin_places;            /* A skin's, plus 1. */
    QN_ARRAY(int32_t) vertex_places; /* Scratch, left all zero. */
} qn_gltf;

/* values.c. `node` is any value or NULL; a member that it lacks takes the default. */
void qn_gltf_fail(qn_gltf *gltf, const json_t *node, const char *key, const char *format, ...)
    QN_PRINTF(4, 5);
/* The length of one of the file's lists, such as "nodes", and an item of it or NULL. */
int32_t qn_gltf_count(const qn_gltf *gltf, const char *list);
const json_t *qn_gltf_item(const qn_gltf *gltf, const char *list, int32_t index);
/* The place in `list` that a member names, or that an item of an array does. -1 if none. */
int32_t qn_gltf_index(qn_gltf *gltf, const json_t *node, const char *key, const char *list);
int32_t qn_gltf_index_at(qn_gltf *gltf, const json_t *array, size_t at, const char *list);
/* A whole number from 0 to INT32_MAX. */
int32_t qn_gltf_whole(qn_gltf *gltf, const json_t *node, const char *key, int32_t otherwise);
float qn_gltf_number(qn_gltf *gltf, const json_t *node, const char *key, float otherwise);
/* Returns whether there is such a member, and else leaves `out` alone. */
bool qn_gltf_numbers(qn_gltf *gltf, const json_t *node, const char *key, float *out, int32_t count);
const json_t *qn_gltf_extension(const json_t *node, const char *name);

/* buffers.c */
qn_binary qn_gltf_view(qn_gltf *gltf, int32_t view);
/* The picture of a texture, or NULL. */
const qn_image *qn_gltf_picture(qn_gltf *gltf, const json_t *texture);

/* accessors.c. Reads the accessor that a member names, if its elements have from `least` to `most`
 * numbers. */
qn_gltf_elements qn_gltf_elements_of(qn_gltf *gltf, const json_t *node, const char *key,
                                     int32_t least, int32_t most);

/* materials.c. `index` may be -1, for the default. */
const qn_gltf_look *qn_gltf_look_of(qn_gltf *gltf, int32_t index);
/* A colour in linear light as the engine's, never all zero. */
qn_color qn_gltf_color(const float rgb[3], float alpha);

/* meshes.c. One piece for each of the mesh's primitives. */
const qn_gltf_piece *qn_gltf_pieces_of(qn_gltf *gltf, int32_t mesh);
int32_t qn_gltf_target_count(const json_t *mesh);

/* A primitive being made into a mesh. */
typedef struct {
    qn_gltf *gltf;
    const json_t *primitive, *attributes;
    int32_t file_vertex_count;
    QN_ARRAY(int32_t) sources; /* For each of the mesh's vertices, the file's. */
} qn_gltf_primitive;

/* One element for each of the file's vertices, from a member of `attributes` or of a target. */
qn_gltf_elements qn_gltf_attribute(const qn_gltf_primitive *self, const json_t *holder,
                                   const char *name, int32_t least, int32_t most);
/* rigs.c. Gives the mesh its joints' weights and `target_count` morph targets, if it has any. */
void qn_gltf_read_rig(const qn_gltf_primitive *self, qn_mesh *mesh, int32_t target_count,
                      bool faceted);

/* nodes.c, scene.c and clips.c, in that order. */
void qn_gltf_read_nodes(qn_gltf *gltf);
void qn_gltf_read_scene(qn_gltf *gltf);
void qn_gltf_read_clips(qn_gltf *gltf);

#endif
