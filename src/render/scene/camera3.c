/* Rays are worked out with the engine's own trigonometry, so that a tick may use them. */
#include "render/scene/camera3.h"

#define CGLM_ALL_UNALIGNED
#include <cglm/affine.h>
#include <cglm/cam.h>

static qn_camera3 with_defaults(qn_camera3 camera) {
    if (!(qn_v3_length(camera.up) > 0)) {
        camera.up = qn_v3(0, 0, 1);
    }
    camera.fov_y = camera.fov_y > 0 ? qn_minf(camera.fov_y, qn_radians(179)) : qn_radians(60);
    camera.near_clip = camera.near_clip > 0 ? camera.near_clip : 0.1F;
    if (!(camera.far_clip > camera.near_clip)) {
        camera.far_clip = qn_maxf(100, 2 * camera.near_clip);
    }
    return camera;
}

qn_lens qn_lens_make(const qn_camera3 *camera, float aspect) {
    qn_lens lens = {.camera = with_defaults(*camera), .orthographic = camera->ortho_height > 0};
    lens.forward = qn_v3_normalize(qn_v3_sub(camera->target, camera->eye));
    if (qn_v3_length(lens.forward) == 0) {
        lens.forward = qn_v3(0, 1, 0);
    }
    qn_vec3 right = qn_v3_cross(lens.forward, qn_v3_normalize(lens.camera.up));
    if (qn_v3_length(right) < 1e-5F) { /* It looks along its own up. */
        right = qn_v3_cross(lens.forward,
                            fabsf(lens.forward.y) < 0.5F ? qn_v3(0, 1, 0) : qn_v3(0, 0, 1));
    }
    lens.right = qn_v3_normalize(right);
    lens.up = qn_v3_cross(lens.right, lens.forward);
    float half_angle = lens.camera.fov_y / 2;
    float half_height =
        lens.orthographic ? camera->ortho_height / 2 : qn_sin(half_angle) / qn_cos(half_angle);
    lens.half_size = qn_v2(half_height * aspect, half_height);
    return lens;
}

qn_mat4 qn_lens_to_clip(const qn_lens *lens) {
    const qn_camera3 *camera = &lens->camera;
    qn_mat4 projection;
    if (lens->orthographic) {
        qn_vec2 half = lens->half_size;
        glm_ortho(-half.x, half.x, -half.y, half.y, camera->near_clip, camera->far_clip,
                  projection.m);
    } else {
        qn_vec2 half = qn_v2_scale(lens->half_size, camera->near_clip);
        glm_frustum(-half.x, half.x, -half.y, half.y, camera->near_clip, camera->far_clip,
                    projection.m);
    }
    qn_mat4 to_eye =
        qn_mat4_from_axes(lens->right, lens->up, qn_v3_scale(lens->forward, -1), camera->eye);
    glm_inv_tr(to_eye.m);
    return qn_mat4_multiply(projection, to_eye);
}

/* From the middle of the picture to `place`, at depth 1. */
static qn_vec3 sideways(const qn_lens *lens, qn_vec2 place) {
    return qn_v3_add(qn_v3_scale(lens->right, place.x * lens->half_size.x),
                     qn_v3_scale(lens->up, place.y * lens->half_size.y));
}

qn_vec3 qn_lens_point(const qn_lens *lens, qn_vec2 place, float depth) {
    qn_vec3 ahead = qn_v3_add(lens->camera.eye, qn_v3_scale(lens->forward, depth));
    return qn_v3_add(ahead, qn_v3_scale(sideways(lens, place), lens->orthographic ? 1 : depth));
}

/* Adds to `box` the part of an edge that lies between two heights. */
static qn_box include_edge(qn_box box, qn_vec3 a, qn_vec3 b, float low_z, float high_z) {
    qn_vec3 low = a.z <= b.z ? a : b;
    qn_vec3 high = a.z <= b.z ? b : a;
    if (high.z < low_z || low.z > high_z) {
        return box;
    }
    float rise = high.z - low.z;
    box = qn_box_include(box, low.z < low_z ? qn_v3_lerp(low, high, (low_z - low.z) / rise) : low);
    return qn_box_include(box,
                          high.z > high_z ? qn_v3_lerp(low, high, (high_z - low.z) / rise) : high);
}

qn_box qn_lens_reach(const qn_lens *lens, float depth, float low_z, float high_z) {
    qn_vec3 corners[8];
    for (int32_t i = 0; i < 8; i++) {
        corners[i] = qn_lens_point(lens, qn_v2(i & 1 ? 1 : -1, i & 2 ? 1 : -1),
                                   i & 4 ? depth : lens->camera.near_clip);
    }
    qn_box box = qn_box_empty();
    for (int32_t i = 0; i < 8; i++) {
        for (int32_t bit = 1; bit < 8; bit *= 2) {
            if (!(i & bit)) {
                box = include_edge(box, corners[i], corners[i | bit], low_z, high_z);
            }
        }
    }
    return box;
}

qn_frustum qn_frustum_of(const qn_mat4 *to_clip) {
    const float(*m)[4] = to_clip->m;
    qn_frustum frustum;
    for (int32_t i = 0; i < 6; i++) {
        int32_t row = i / 2;
        float side = i % 2 ? -1 : 1;
        frustum.normals[i] = qn_v3(m[0][3] + side * m[0][row], m[1][3] + side * m[1][row],
                                   m[2][3] + side * m[2][row]);
        frustum.offsets[i] = m[3][3] + side * m[3][row];
    }
    return frustum;
}

bool qn_frustum_meets(const qn_frustum *frustum, qn_box box) {
    for (int32_t i = 0; i < 6; i++) {
        qn_vec3 normal = frustum->normals[i];
        qn_vec3 deepest = {normal.x > 0 ? box.max.x : box.min.x,
                           normal.y > 0 ? box.max.y : box.min.y,
                           normal.z > 0 ? box.max.z : box.min.z};
        if (!(qn_v3_dot(normal, deepest) + frustum->offsets[i] >= 0)) {
            return false;
        }
    }
    return true;
}

qn_ray qn_camera3_ray(const qn_camera3 *camera, qn_rect viewport, qn_vec2 point) {
    float width = qn_maxf(viewport.w, 1e-6F);
    float height = qn_maxf(viewport.h, 1e-6F);
    qn_lens lens = qn_lens_make(camera, width / height);
    qn_vec3 aside = sideways(&lens, qn_v2(2 * (point.x - viewport.x) / width - 1,
                                          1 - 2 * (point.y - viewport.y) / height));
    if (lens.orthographic) {
        return (qn_ray){qn_v3_add(camera->eye, aside), lens.forward};
    }
    return (qn_ray){camera->eye, qn_v3_normalize(qn_v3_add(lens.forward, aside))};
}

bool qn_camera3_project(const qn_camera3 *camera, qn_rect viewport, qn_vec3 point, qn_vec2 *out) {
    qn_lens lens = qn_lens_make(camera, 1);
    float depth = qn_lens_depth(&lens, point);
    if (!(depth >= lens.camera.near_clip)) {
        return false;
    }
    qn_vec3 offset = qn_v3_sub(point, camera->eye);
    float scale = viewport.h / (2 * lens.half_size.y * (lens.orthographic ? 1 : depth));
    out->x = viewport.x + viewport.w / 2 + qn_v3_dot(offset, lens.right) * scale;
    out->y = viewport.y + viewport.h / 2 - qn_v3_dot(offset, lens.up) * scale;
    return true;
}
