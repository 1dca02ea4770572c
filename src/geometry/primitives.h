/* The solids that only the ready-made meshes are built from. Each is centred on the origin. */
#ifndef QUOIN_GEOMETRY_PRIMITIVES_H
#define QUOIN_GEOMETRY_PRIMITIVES_H

#include <quoin/mesh.h>

void qn_mesh_add_cube(qn_mesh_data *data, float side);
/* `height` includes both round ends. */
void qn_mesh_add_capsule(qn_mesh_data *data, float radius, float height, int32_t segments);

#endif
