/* What the writers of shapes share. */
#ifndef QUOIN_GEOMETRY_EXPORT_H
#define QUOIN_GEOMETRY_EXPORT_H

#include <quoin/export.h>

/* A mesh in its place among others. */
typedef struct {
    const char *name; /* UTF-8. */
    const qn_mesh_data *data;
    qn_mat4 matrix;
    qn_color color; /* Default none. */
} qn_export_part;

/* A mesh whose vertices are all distinct. */
typedef struct {
    const qn_export_part *part; /* The first that has it. */
    QN_ARRAY(qn_vec3) positions;
    QN_ARRAY(uint32_t) indices;
    qn_box bounds;
} qn_welded;

typedef struct {
    const qn_export_part *parts;
    int32_t count;
    int32_t *mesh_of; /* For each part, an index into `meshes`. */
    QN_ARRAY(qn_welded) meshes;
} qn_assembly;

void qn_write_glb(const qn_assembly *assembly, qn_buffer *out);
void qn_write_3mf(const qn_assembly *assembly, qn_buffer *out);

/* The bytes that the calls of quoin/export.h would save in a file of that name. A format for one
 * mesh takes the first part alone. */
bool qn_encode_parts(const qn_export_part *parts, int32_t count, const char *path, qn_buffer *out,
                     qn_error *err);
void qn_encode_outline(const qn_outline *outline, const char *path, qn_buffer *out);

/* An archive that is being appended to `out`, which starts empty. */
typedef struct {
    qn_buffer *out;
    qn_buffer directory;
    uint32_t count;
} qn_zip;

void qn_zip_add(qn_zip *zip, const char *name, const char *bytes, size_t size);
void qn_zip_finish(qn_zip *zip);

/* Whether `path` names a format of qn_export_mesh. */
bool qn_export_takes_mesh(const char *path);

#endif
