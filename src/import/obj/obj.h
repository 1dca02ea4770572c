/* The reader of Wavefront OBJ and MTL. It takes the text a piece at a time and makes each face's
 * vertices as it meets them, so it needs little more memory than the model keeps. */
#ifndef QUOIN_IMPORT_OBJ_OBJ_H
#define QUOIN_IMPORT_OBJ_OBJ_H

#include "core/arena.h"
#include "import/model/job.h"

/* Places in the file's three lists. The last two may be -1. */
typedef struct {
    int32_t position, uv, normal;
} qn_obj_corner;

typedef struct {
    const qn_obj_corner *corners;
    int32_t count;
    int32_t part;
    int32_t group; /* For smoothing. Zero is flat. */
    int32_t line;
} qn_obj_face;

/* The faces of one object that have one material. */
typedef struct {
    const char *name, *material;
    qn_mesh_data data;
} qn_obj_part;

/* A vertex that has been made, on the list of those at its position. */
typedef struct {
    int32_t earlier; /* In `made`, plus 1; zero ends the list. */
    int32_t uv;
    int32_t normal; /* The file's, or -1 minus a place in `sums`. */
    int32_t part;
    uint32_t vertex;
} qn_obj_made;

/* The normals of a smoothing group's faces at one position, added up. Listed likewise. */
typedef struct {
    qn_vec3 normal;
    int32_t earlier, group;
} qn_obj_sum;

typedef struct {
    qn_vec3 at;
    qn_color color;              /* All zero for none. */
    int32_t last_made, last_sum; /* Each plus 1. */
} qn_obj_position;

typedef QN_ARRAY(int32_t) qn_obj_places;

typedef struct {
    qn_model_job job;
    qn_arena memory;
    QN_ARRAY(qn_obj_position) positions;
    QN_ARRAY(qn_vec2) uvs;
    QN_ARRAY(qn_vec3) normals; /* Unit length, or zero where the file's is unusable. */
    bool colors_are_bytes;

    QN_ARRAY(qn_obj_part) parts;
    QN_ARRAY(qn_obj_made) made;
    QN_ARRAY(qn_obj_sum) sums;
    /* Scratch for one face. */
    QN_ARRAY(uint32_t) vertices;
    QN_ARRAY(qn_vec2) outline;
    qn_obj_places triangles;

    QN_ARRAY(struct qn_mtl_entry) materials;
    qn_name_index material_places, libraries;
} qn_obj;

/* faces.c. The face's corners must be in range. */
void qn_obj_add_face(qn_obj *obj, const qn_obj_face *face);
/* Gives smoothed vertices their normals, once every face is in. */
void qn_obj_finish_normals(qn_obj *obj);

/* polygons.c. Replaces `out` by triangles that fill a counter-clockwise outline, which may touch
 * itself. Returns false if it gave up on an intricate one, and made the rest a fan. */
bool qn_obj_triangulate(const qn_vec2 *points, int32_t count, qn_obj_places *out);

/* mtl.c. `names` is the rest of an "mtllib" line. */
void qn_obj_read_libraries(qn_obj *obj, const char *names);
/* mtl_material.c. An empty name is the default. */
qn_material qn_obj_material(qn_obj *obj, const char *name);

#endif
