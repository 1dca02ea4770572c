/* Finds the visible faces of a region's blocks, merged into rectangles. */
#ifndef QUOIN_RENDER_MESHER_BLOCKS_H
#define QUOIN_RENDER_MESHER_BLOCKS_H

#include "render/mesher/daylight.h"

/* How a side lies: the axes of its normal and of its picture, and which of those run backward. */
typedef struct {
    int32_t normal, right, up;
    bool faces_back, right_back, up_back;
} qn_side_frame;

static const qn_side_frame QN_SIDE_FRAMES[QN_SIDE_COUNT] = {
    [QN_SIDE_WEST] = {0, 1, 2, true, true, false},
    [QN_SIDE_EAST] = {0, 1, 2, false, false, false},
    [QN_SIDE_SOUTH] = {1, 0, 2, true, false, false},
    [QN_SIDE_NORTH] = {1, 0, 2, false, true, false},
    [QN_SIDE_BOTTOM] = {2, 0, 1, true, false, true},
    [QN_SIDE_TOP] = {2, 0, 1, false, false, false},
};

/* One rectangle. Its lowest cell is at `layer`, `u` and `v` along its side's normal, right and up.
 */
typedef struct {
    const qn_material *material;
    qn_face_light light;
    uint16_t layer, u, v;
    uint16_t side : 4, width : 6, height : 6;
} qn_block_face;

typedef QN_ARRAY(qn_block_face) qn_block_faces;

/* Adds to `faces`, with `rows` for scratch. `region` lies on the grid, and is at most
 * QN_MAX_CHUNK_SIZE along each side. With `daylight`, faces are merged only where that leaves their
 * light as it is. */
typedef void qn_find_faces_fn(qn_block_faces *faces, qn_rows *rows, const qn_block_set *set,
                              const qn_grid *grid, qn_region region, const qn_daylight *daylight);
QN_WIDE_DECLARE(qn_find_faces_fn, qn_blocks_find_faces);

/* One cell along an axis. */
static inline qn_cell qn_step_along(int32_t axis, bool backward) {
    const int32_t step = backward ? -1 : 1;
    return qn_cell_at((axis == 0) * step, (axis == 1) * step, (axis == 2) * step);
}

/* Where it lies, grown by `overlap` cells all round. The uv counts its cells. */
qn_face qn_block_face_place(const qn_block_face *face, float overlap);
/* The same as vertices, in the order of qn_face_corners. */
void qn_block_face_corners(const qn_block_face *face, float overlap, qn_vertex corners[4]);

#endif
