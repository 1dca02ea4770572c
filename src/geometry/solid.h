/* Builds a closed solid from its walls alone. A wall is rings of equally many points, joined from
 * the lowest up. Wherever walls end at one height, the flat faces between them are filled in, so
 * rings that end at one height must not touch or cross. */
#ifndef QUOIN_GEOMETRY_SOLID_H
#define QUOIN_GEOMETRY_SOLID_H

#include <quoin/mesh.h>
#include <quoin/outline.h>

typedef enum { QN_WALL_OUTER, QN_WALL_HOLE } qn_wall_side;

/* The level end of a wall. */
typedef struct {
    float z;
    bool clockwise; /* Seen from above, the face beside it runs that way along it. */
} qn_rim;

/* Zero is empty. */
typedef struct {
    qn_mesh_data walls;
    QN_ARRAY(qn_rim) rims;
    qn_outline rim_loops;

    /* The wall that is being built. */
    QN_ARRAY(qn_vec3) rings;
    int32_t ring_size;
    qn_wall_side side;
    bool bent;
} qn_solid;

void qn_solid_begin_wall(qn_solid *solid, qn_wall_side side, int32_t ring_size);
/* Adds a ring, for the caller to fill counter-clockwise. Valid until the next call. */
qn_vec3 *qn_solid_ring(qn_solid *solid);
/* Gives the wall a sharp edge along its latest ring. */
void qn_solid_bend(qn_solid *solid);
/* An end that is not level is left open, to be met by another wall or a patch. */
void qn_solid_end_wall(qn_solid *solid);

/* An upright wall on `loop`. */
void qn_solid_raise(qn_solid *solid, qn_wall_side side, qn_loop loop, double bottom, double top);
/* A curved face: the triangles of `flat`, with its points moved to `places`. It is seen from above
 * as `flat` is, or from below if `downward`. */
void qn_solid_patch(qn_solid *solid, const qn_outline *flat, const qn_vec3 *places, bool downward);

/* Makes a level, counter-clockwise edge of a patch the outer edge of a flat face. */
void qn_solid_add_rim(qn_solid *solid, const qn_vec3 *points, int32_t count, bool downward);

/* Replaces `out` with the flat faces, from the highest down, and then the walls. Frees `solid`. */
void qn_solid_finish(qn_solid *solid, qn_mesh_data *out);

#endif
