/* quoin/mesh.h: triangle meshes. Fill a qn_mesh_data, then make a drawable qn_mesh from it.
 * A triangle's front is the side from which its corners run counter-clockwise. */
#ifndef QUOIN_MESH_H
#define QUOIN_MESH_H

#include <quoin/matrix.h>
#include <quoin/memory.h>

QN_BEGIN_DECLS

typedef struct {
    qn_vec3 position;
    qn_vec3 normal; /* Unit length. */
    qn_vec2 uv;     /* (0, 0) is the picture's top left, (1, 1) its bottom right. It repeats. */
    qn_color color; /* Multiplies the material's. All zero counts as white. */
    qn_color baked; /* r, g, b: light to add, 128 for full. a: how much ambient is shut out. */
} qn_vertex;

/* Plain triangles. Zero is empty. Push to the arrays directly, or use the calls below. */
typedef struct {
    QN_ARRAY(qn_vertex) vertices;
    QN_ARRAY(uint32_t) indices; /* Three to a triangle. */
} qn_mesh_data;

/* Empties `data` but keeps its memory. */
void qn_mesh_data_clear(qn_mesh_data *data);
void qn_mesh_data_free(qn_mesh_data *data);

/* Returns the new vertex's index. */
uint32_t qn_mesh_add_vertex(qn_mesh_data *data, qn_vertex vertex);
void qn_mesh_add_triangle(qn_mesh_data *data, uint32_t a, uint32_t b, uint32_t c);

/* A flat face. Seen from its front, the picture on it stands upright. */
typedef struct {
    qn_vec3 corner;    /* Bottom left. */
    qn_vec3 right, up; /* Its two edges from there. It faces along right x up. */
    qn_rect uv;        /* The part of the picture shown. Default {0, 0, 1, 1}; wider repeats. */
    qn_color color;    /* Default white. */
} qn_face;

void qn_mesh_add_face(qn_mesh_data *data, const qn_face *face);
/* The same in two steps, to change the corners between. They run counter-clockwise from `corner`.
 */
void qn_face_corners(const qn_face *face, qn_vertex corners[4]);
void qn_mesh_add_corners(qn_mesh_data *data, const qn_vertex corners[4]);
/* Six faces, each showing the whole picture. */
void qn_mesh_add_box(qn_mesh_data *data, qn_box box, qn_color color);
/* Appends `other`, moved by `matrix`, its colours multiplied by `tint` (zero for none). */
void qn_mesh_add_data(qn_mesh_data *data, const qn_mesh_data *other, qn_mat4 matrix, qn_color tint);

/* The primitives are centred on the origin, with their axis along z. The round ones wrap the
 * picture once around, in `segments` steps (0 for 24). */

/* Lies flat and faces up, in `divisions` x `divisions` squares (0 for 1). */
void qn_mesh_add_quad(qn_mesh_data *data, qn_vec2 size, int32_t divisions);
void qn_mesh_add_sphere(qn_mesh_data *data, float radius, int32_t segments);
void qn_mesh_add_cylinder(qn_mesh_data *data, float radius, float height, int32_t segments);

/* Sets each normal to the mean of those of the triangles that share the vertex, by area. */
void qn_mesh_compute_normals(qn_mesh_data *data);
/* The box around the finite vertices; zero if there are none. */
qn_box qn_mesh_data_bounds(const qn_mesh_data *data);

/* A mesh that can be drawn. Once drawn, leave it alone until that frame has been rendered. */
typedef struct qn_mesh qn_mesh;

/* Copies `data`, which may be NULL for an empty mesh. Triangles with a corner that is out of
 * range or not finite are left out. */
qn_mesh *qn_mesh_create(const qn_mesh_data *data);
/* Replaces the contents, reusing the memory: cheap enough for every frame. */
void qn_mesh_update(qn_mesh *mesh, const qn_mesh_data *data);
void qn_mesh_destroy(qn_mesh *mesh);

/* Ready-made primitives that just fit a unit cube. The capsule is half as wide as it is high. */
typedef enum {
    QN_PRIMITIVE_QUAD,
    QN_PRIMITIVE_CUBE,
    QN_PRIMITIVE_SPHERE,
    QN_PRIMITIVE_CAPSULE,
    QN_PRIMITIVE_CYLINDER,
    QN_PRIMITIVE_COUNT
} qn_primitive;

/* The engine owns the result, which lasts as long as the program. */
const qn_mesh *qn_mesh_primitive(qn_primitive shape);

QN_END_DECLS
#endif
