/* quoin/ray.h: what a ray meets first. The same bits on every machine, so a tick may cast.
 * A ray's direction has unit length; in 2D, give it a z of 0 and its origin a z of 0.5. */
#ifndef QUOIN_RAY_H
#define QUOIN_RAY_H

#include <quoin/entity.h>
#include <quoin/grid.h>
#include <quoin/mesh.h>

QN_BEGIN_DECLS

/* The ray from `from` toward `to`. */
qn_ray qn_ray_between(qn_vec3 from, qn_vec3 to);

typedef struct {
    float distance; /* Zero if the ray starts inside what it hit. */
    qn_vec3 point;
    qn_cell cell;   /* For a grid: the cell hit. */
    qn_cell normal; /* Out of the face hit, so cell + normal is the cell before. Zero inside. */
    qn_vec3 slant; /* The unit normal of a cell's slanted face, and `normal` is the nearest side. */
} qn_hit;

/* The first cell within `reach` whose kind has one of `flags` in `tables`, or with NULL tables the
 * first that is not empty. With tables, it must meet the cell's shape. The ray may start off the
 * grid, `reach` may be INFINITY, and `hit` may be NULL. A ray never slips between two cells that
 * meet at an edge. */
bool qn_ray_cells(qn_ray ray, float reach, const qn_grid *grid, const qn_tables *tables,
                  uint32_t flags, qn_hit *hit);

bool qn_ray_box(qn_ray ray, float reach, qn_box box, qn_hit *hit);
/* Where it crosses the level plane at `height`, from either side. */
bool qn_ray_ground(qn_ray ray, float reach, float height, qn_hit *hit);
/* The nearest triangle of `mesh`, from either side, once `matrix` has placed it. Sets only the
 * hit's distance and point. For picking: matrices are not exact across machines. */
bool qn_ray_mesh(qn_ray ray, float reach, const qn_mesh_data *mesh, qn_mat4 matrix, qn_hit *hit);

/* The nearest entity whose box it meets, but for `ignored`; NULL if none. It must have one of
 * `tags`, unless that is zero. To respect walls, pass the distance of a cell hit as `reach`. */
qn_entity *qn_ray_entities(qn_ray ray, float reach, const qn_entities *all, uint32_t tags,
                           qn_handle ignored, qn_hit *hit);

QN_END_DECLS
#endif
