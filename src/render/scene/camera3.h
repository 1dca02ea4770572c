/* The geometry of a 3D camera. */
#ifndef QUOIN_RENDER_SCENE_CAMERA3_H
#define QUOIN_RENDER_SCENE_CAMERA3_H

#include <quoin/scene.h>

/* A camera with its defaults filled in, and what follows from it. */
typedef struct {
    qn_camera3 camera;
    qn_vec3 right, up, forward; /* Unit length and square to each other. */
    qn_vec2 half_size;          /* Of the picture: at depth 1, or at any depth if orthographic. */
    bool orthographic;
} qn_lens;

/* `aspect` is width over height. */
qn_lens qn_lens_make(const qn_camera3 *camera, float aspect);
qn_mat4 qn_lens_to_clip(const qn_lens *lens);
/* How far `point` lies ahead of the eye. */
static inline float qn_lens_depth(const qn_lens *lens, qn_vec3 point) {
    return qn_v3_dot(qn_v3_sub(point, lens->camera.eye), lens->forward);
}
/* The point at `depth` that appears at `place`, whose axes run from -1 to 1 with y up. */
qn_vec3 qn_lens_point(const qn_lens *lens, qn_vec2 place, float depth);
/* The box around the part of the frustum that is nearer than `depth` and between two heights. */
qn_box qn_lens_reach(const qn_lens *lens, float depth, float low_z, float high_z);

/* Inside is where dot(normal, point) + offset >= 0 for all six. */
typedef struct {
    qn_vec3 normals[6];
    float offsets[6];
} qn_frustum;

qn_frustum qn_frustum_of(const qn_mat4 *to_clip);
/* False for a box that is wholly outside one plane, or that holds NaN. */
bool qn_frustum_meets(const qn_frustum *frustum, qn_box box);

#endif
