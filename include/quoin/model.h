/* quoin/model.h: static 3D models from OBJ, glTF, GLB and MagicaVoxel files.
 *
 *     qn_model *barrel = qn_model_load("barrel.glb", &err);
 *     qn_scene_model(scene, barrel, QN_PLACE(.position = {4, 2, 0}));
 *
 * A model keeps its file's units and origin, turned so that z is up and its front faces -y.
 * OBJ and glTF need the QUOIN_MODELS build option and the assimp library, which is loaded when the
 * first such file is. Load models on one thread at a time. */
#ifndef QUOIN_MODEL_H
#define QUOIN_MODEL_H

#include <quoin/omissions.h>
#include <quoin/scene.h>
#include <quoin/texture.h>

QN_BEGIN_DECLS

/* One mesh with one material. A game may change the material, or the matrix to open a door. */
typedef struct {
    const char *name; /* Of its node or object. */
    const qn_mesh *mesh;
    qn_material material;
    qn_mat4 matrix; /* From the mesh's space to the model's, through all the nodes above it. */
} qn_model_part;

/* Read its fields freely; all that they point to belongs to it. */
typedef struct {
    QN_ARRAY(qn_model_part) parts; /* At least one. */
    qn_box bounds;                 /* Around the parts as they were loaded. */
    qn_omissions left_out;
    /* The rest is private. */
    QN_ARRAY(qn_mesh *) meshes;
    QN_ARRAY(qn_texture *) textures;
    qn_arena names;
} qn_model;

/* Whether the extension is .obj, .gltf, .glb or .vox. */
bool qn_model_is_file(const char *path);
/* Returns NULL on failure. */
qn_model *qn_model_load(const char *path, qn_error *err);
/* A model that was drawn must last until that frame has been rendered. */
void qn_model_destroy(qn_model *model);

/* The index of the first part with this name, or -1. */
int32_t qn_model_find_part(const qn_model *model, const char *name);

/* Draws each part with its own material, placed by `matrix`. */
void qn_scene_model(qn_scene *scene, const qn_model *model, qn_mat4 matrix);

QN_END_DECLS
#endif
