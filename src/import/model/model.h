/* What a model holds beyond its public fields, and what the readers of files build it with. */
#ifndef QUOIN_IMPORT_MODEL_MODEL_H
#define QUOIN_IMPORT_MODEL_MODEL_H

#include "core/arena.h"

#include <quoin/model.h>

/* A pose is one array of numbers: this many for each node, and then a weight for each morph. */
enum { QN_AT_POSITION = 0, QN_AT_ROTATION = 3, QN_AT_SCALE = 7, QN_NODE_VALUES = 10 };

/* Beside each of the model's `nodes`. */
typedef struct {
    int32_t end;          /* The nodes under it are those from the next one up to this. */
    const qn_mat4 *fixed; /* If set, it stands for the node's values. */
    int32_t first_morph, morph_count;
} qn_node_facts;

typedef enum { QN_KEYS_LINEAR, QN_KEYS_STEP, QN_KEYS_CUBIC } qn_interpolation;

/* Keys for a node's position, rotation or scale, or for its morphs' weights. */
typedef struct {
    int32_t node;
    int32_t first_value, width; /* In a pose. */
    bool is_rotation, is_weights;
    qn_interpolation interpolation;
    int32_t key_count;
    const float *times;  /* They never fall. */
    const float *values; /* For a cubic key: its slope on arriving, its value, its slope after. */
} qn_channel;

typedef struct {
    int32_t first, count;
} qn_channel_run;

typedef struct {
    int32_t joint_count;
    const int32_t *nodes;
    const qn_mat4 *inverse_binds;
    qn_mat4 to_model, to_mesh; /* Between its meshes' space, in their bind pose, and the model's. */
} qn_skin;

/* Beside each of the model's `parts`. Either may be -1. */
typedef struct {
    int32_t node, skin;
} qn_part_binding;

/* A line in a node's space. One of no length is a point. */
typedef struct {
    qn_vec3 from, to;
    qn_color color;
    int32_t node;
} qn_stroke;

typedef struct qn_model_store {
    const char *path;
    qn_arena memory;
    QN_ARRAY(qn_mesh *) meshes;
    QN_ARRAY(qn_texture *) textures;
    QN_ARRAY(qn_part_binding) bindings;
    QN_ARRAY(qn_stroke) strokes;

    QN_ARRAY(qn_node_facts) facts;
    QN_ARRAY(float) at_rest; /* A pose. */
    QN_ARRAY(qn_skin) skins;
    QN_ARRAY(qn_channel) channels;
    QN_ARRAY(qn_channel_run) clip_channels; /* Beside each of the model's `clips`. */

    /* The pose that was last worked out (pose.h), and scratch for that. */
    float *values, *layer;
    qn_mat4 *places; /* From each node's space to the model's. */
    bool *moved;     /* Whether the pose has touched the node, or one above it. */
    qn_omissions unknown_names;
} qn_model_store;

/* OBJ and glTF have y up and face +z. */
static inline qn_mat4 qn_y_up_to_z_up(void) {
    return qn_mat4_from_axes(qn_v3(1, 0, 0), qn_v3(0, 0, 1), qn_v3(0, -1, 0), qn_v3(0, 0, 0));
}

/* Each makes something that the model owns. A mesh takes `data`, as qn_mesh_adopt does, and
 * leaves it empty. A part's name is copied. */
qn_mesh *qn_model_add_mesh(qn_model *model, qn_mesh_data *data);
const qn_texture *qn_model_add_texture(qn_model *model, const qn_image *image);
void qn_model_add_part(qn_model *model, qn_model_part part);
const char *qn_model_keep_text(qn_model *model, const char *text);

/* Each fills a model that has no parts yet. */
bool qn_model_read_voxels(qn_model *model, const char *path, qn_error *err);
bool qn_model_read_gltf(qn_model *model, const char *path, qn_error *err);
bool qn_model_read_obj(qn_model *model, const char *path, qn_error *err);

/* The index in the model's `nodes`, or -1. */
int32_t qn_model_find_node(const qn_model *model, const char *name);

#endif
