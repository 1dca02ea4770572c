/* What the 3D front end does to meshes beyond the public calls. */
#ifndef QUOIN_RENDER_MESH_H
#define QUOIN_RENDER_MESH_H

#include "geometry/tint.h"
#include "render/view.h"

/* Reuses the memory of `to`. Data without a triangle leaves it empty. */
void qn_mesh_data_copy(qn_mesh_data *to, const qn_mesh_data *from);
/* qn_mesh_create without the copy, for one triangle or more whose corners are all in range and
 * finite. It leaves `data` empty. */
qn_mesh *qn_mesh_adopt(qn_mesh_data *data);
/* qn_mesh_update without the checks, for flat white triangles whose corners are sound. */
void qn_mesh_update_flat(qn_mesh *mesh, const qn_mesh_data *data);
/* Empties the mesh and gives it a new stamp. */
void qn_mesh_clear(qn_mesh *mesh);
/* Also frees its memory, and that of the renderers' copies. */
void qn_mesh_release(qn_mesh *mesh);
/* Works out the tangents, unless it has them. */
void qn_mesh_need_tangents(qn_mesh *mesh);

static inline int32_t qn_mesh_triangle_count(const qn_mesh *mesh) {
    return mesh->data.indices.count / 3;
}

#endif
