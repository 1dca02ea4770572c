/* One OBJ or glTF file on its way through assimp into a model. */
#ifndef QUOIN_IMPORT_ASSIMP_JOB_H
#define QUOIN_IMPORT_ASSIMP_JOB_H

#include "import/model/model.h"
#include "import/name_index.h"

#include <quoin/file.h>

#include <assimp/cimport.h>
#include <assimp/material.h>
#include <assimp/scene.h>

/* The calls that are used, found in the library under the same names. */
#define QN_ASSIMP_CALLS(CALL)          \
    CALL(aiImportFileExWithProperties) \
    CALL(aiReleaseImport)              \
    CALL(aiGetErrorString)             \
    CALL(aiCreatePropertyStore)        \
    CALL(aiSetImportPropertyFloat)     \
    CALL(aiReleasePropertyStore)       \
    CALL(aiGetMaterialFloatArray)      \
    CALL(aiGetMaterialIntegerArray)    \
    CALL(aiGetMaterialString)

typedef struct {
#define QN_ASSIMP_POINTER(name) __typeof__(name) *(name);
    QN_ASSIMP_CALLS(QN_ASSIMP_POINTER)
#undef QN_ASSIMP_POINTER
} qn_assimp_calls;

typedef struct {
    qn_model *model;
    const char *path;
    qn_error *err;
    bool is_gltf;
    bool smooths;                 /* An OBJ file with smoothing groups and no normals. */
    qn_path materials_path;       /* The file that names the pictures: an OBJ file's MTL. */
    qn_name_index material_names; /* That any MTL file defines. */
    qn_assimp_calls calls;
    const struct aiScene *scene;
    qn_name_index picture_names; /* As the file has them, to the model's textures. */
} qn_assimp_job;

/* Reports against the job's file. Yields false. */
#define QN_ASSIMP_FAIL(job, ...) qn_fail((job)->err, (job)->path, 0, __VA_ARGS__)

/* A material, and which texture coordinates it reads, moved how. */
typedef struct {
    qn_material material;
    uint32_t uv_set;
    qn_vec2 u_axis, v_axis, uv_offset;
} qn_assimp_surface;

/* ---- library.c ---- */

/* Sets the job's calls, and its scene, which the caller releases. */
bool qn_assimp_import(qn_assimp_job *job);
/* Where a reference inside the job's file points. */
qn_path qn_assimp_resolve(const qn_assimp_job *job, const char *reference);

/* ---- obj_text.c ---- */

/* Where a job `smooths`, sharper edges than this stay sharp. */
enum { QN_SMOOTHED_DEGREES = 60 };

/* Each appends the file's tidied text to `out`, and notes in the job what it holds. */
bool qn_assimp_read_obj(qn_assimp_job *job, qn_buffer *out);
bool qn_assimp_read_mtl(qn_assimp_job *job, const char *path, qn_buffer *out, qn_error *err);

/* ---- materials.c ---- */

bool qn_assimp_read_surface(qn_assimp_job *job, const struct aiMaterial *source,
                            qn_assimp_surface *surface);
/* A colour of the job's file in gamma space. glTF's are linear. */
qn_color qn_assimp_color(const qn_assimp_job *job, struct aiColor4D color);

/* ---- pictures.c ---- */

/* Loads the picture once. It leaves `texture` NULL, and says so, for an unsupported format. */
bool qn_assimp_load_picture(qn_assimp_job *job, const char *name, const qn_texture **texture);

#endif
