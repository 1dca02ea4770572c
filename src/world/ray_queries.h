/* What the editor and the renderer ask of rays, beyond the public calls. */
#ifndef QUOIN_WORLD_RAY_QUERIES_H
#define QUOIN_WORLD_RAY_QUERIES_H

#include <quoin/ray.h>

/* Says whether `tile` stops a ray. */
typedef bool qn_tile_test(const void *context, qn_tile tile);

/* As qn_ray_cells, for whole cells, with a test of the caller's own. */
bool qn_ray_cells_where(qn_ray ray, float reach, const qn_grid *grid, qn_tile_test *stops,
                        const void *context, qn_hit *hit);
qn_vec3 qn_ray_at(qn_ray ray, float distance);

#endif
