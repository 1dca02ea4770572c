/* What the 3D front end does to meshes beyond the public calls. */
#ifndef QUOIN_RENDER_MESH_H
#define QUOIN_RENDER_MESH_H

#include "geometry/tint.h"
#include "render/view.h"

/* A number above zero that no earlier call has returned. */
uint64_t qn_next_stamp(void);
void qn_attachment_release(qn_attachment *attachment);

/* Empties the mesh and gives it a new stamp. */
void qn_mesh_clear(qn_mesh *mesh);
/* Works out the tangents, unless it has them. */
void qn_mesh_need_tangents(qn_mesh *mesh);

#endif
