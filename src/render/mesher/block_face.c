/* From a block's face, which counts in cells, to places in the world. */
#include "geometry/face.h"
#include "render/mesher/blocks.h"

static inline qn_vec3 along(int32_t axis, float length) {
    return qn_v3(axis == 0 ? length : 0, axis == 1 ? length : 0, axis == 2 ? length : 0);
}

static inline qn_face place_face(const qn_block_face *face, float overlap) {
    const qn_side_frame *frame = &QN_SIDE_FRAMES[face->side];
    const float width = face->width;
    const float height = face->height;
    const int32_t u = frame->right_back ? -(face->u + face->width) : face->u;
    const int32_t v = frame->up_back ? -(face->v + face->height) : face->v;
    const qn_vec3 right = along(frame->right, frame->right_back ? -1 : 1);
    const qn_vec3 up = along(frame->up, frame->up_back ? -1 : 1);
    const qn_vec3 in_layer =
        qn_v3_add(qn_v3_scale(right, (float)u - overlap), qn_v3_scale(up, (float)v - overlap));
    /* uv carries on from the grid's origin, so a picture may also span several cells. */
    const int32_t period = 120; /* Keeps uv small; most tilings divide it. */
    return (qn_face){
        qn_v3_add(in_layer, along(frame->normal, (float)(face->layer + !frame->faces_back))),
        qn_v3_scale(right, width + 2 * overlap),
        qn_v3_scale(up, height + 2 * overlap),
        {(float)(u % period), (float)(-v % period) - height, width, height}};
}

qn_face qn_block_face_place(const qn_block_face *face, float overlap) {
    return place_face(face, overlap);
}

void qn_block_face_corners(const qn_block_face *face, float overlap, qn_vertex corners[4]) {
    const qn_side_frame *frame = &QN_SIDE_FRAMES[face->side];
    const qn_face place = place_face(face, overlap);
    qn_face_corners_toward(&place, along(frame->normal, frame->faces_back ? -1 : 1), corners);
}
