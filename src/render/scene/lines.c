/* Lines and wire frames, as thin faces turned to the eye. */
#include "geometry/matrix.h"
#include "render/scene/scene.h"

#define LINE_LIFT 3.0F /* How far a line is brought toward the eye, in pixels of its depth. */

/* The size of a pixel, in cells, at `depth`. */
static float pixel_size(const qn_scene *scene, float depth) {
    return 2 * scene->lens.half_size.y * (scene->lens.orthographic ? 1 : depth) /
           scene->pixels_high;
}

/* One end of a line, brought toward the eye. */
typedef struct {
    qn_vec2 place; /* Across the picture, in units of its half height. */
    float depth;
    float unit; /* That half height there, in cells. */
} line_end;

static inline line_end end_of(const qn_scene *scene, qn_vec3 point, float width) {
    const qn_lens *lens = &scene->lens;
    qn_vec3 offset = qn_v3_sub(point, lens->camera.eye);
    float depth = qn_v3_dot(offset, lens->forward);
    float scale = 1 / (lens->half_size.y * (lens->orthographic ? 1 : depth));
    float lifted = qn_maxf(depth - (LINE_LIFT + width) * pixel_size(scene, depth),
                           lens->camera.near_clip * 1.001F);
    return (line_end){{qn_v3_dot(offset, lens->right) * scale, qn_v3_dot(offset, lens->up) * scale},
                      lifted,
                      lens->half_size.y * (lens->orthographic ? 1 : lifted)};
}

static inline qn_vertex line_corner(const qn_lens *lens, line_end end, qn_vec2 shift,
                                    qn_color color) {
    const qn_vec2 aside = qn_v2_scale(qn_v2_add(end.place, shift), end.unit);
    const qn_vec3 ahead = qn_v3_add(lens->camera.eye, qn_v3_scale(lens->forward, end.depth));
    return (qn_vertex){qn_v3_add(ahead, qn_v3_add(qn_v3_scale(lens->right, aside.x),
                                                  qn_v3_scale(lens->up, aside.y))),
                       .normal = {0, 0, 1}, .color = color};
}

/* Cuts off what is nearer than the near clip. False if nothing is left. */
static bool clip_line(const qn_lens *lens, qn_vec3 *from, qn_vec3 *to) {
    float from_depth = qn_lens_depth(lens, *from) - lens->camera.near_clip;
    float to_depth = qn_lens_depth(lens, *to) - lens->camera.near_clip;
    if (from_depth < 0 && to_depth < 0) {
        return false;
    }
    if (from_depth < 0 || to_depth < 0) {
        *(from_depth < 0 ? from : to) =
            qn_v3_lerp(*from, *to, from_depth / (from_depth - to_depth));
    }
    return true;
}

void qn_scene_line(qn_scene *scene, qn_vec3 from, qn_vec3 to, qn_line_style style) {
    if (!clip_line(&scene->lens, &from, &to)) {
        return;
    }
    float width = style.width > 0 ? style.width : 1;
    line_end start = end_of(scene, from, width);
    line_end end = end_of(scene, to, width);
    qn_vec2 heading = qn_v2_normalize(qn_v2_sub(end.place, start.place));
    heading = qn_v2_length(heading) > 0 ? heading : qn_v2(1, 0);
    qn_vec2 along = qn_v2_scale(heading, width / scene->pixels_high);
    qn_vec2 left = {-along.y, along.x};
    qn_vec2 front_left = qn_v2_add(along, left);
    qn_vec2 front_right = qn_v2_sub(along, left);
    qn_color color = qn_color_or_white(style.color);
    const qn_vertex corners[4] = {
        line_corner(&scene->lens, start, qn_v2_scale(front_left, -1), color),
        line_corner(&scene->lens, end, front_right, color),
        line_corner(&scene->lens, end, front_left, color),
        line_corner(&scene->lens, start, qn_v2_scale(front_right, -1), color)};
    qn_material material = {.surface = color.a < 255 ? QN_SURFACE_BLENDED : QN_SURFACE_OPAQUE,
                            .shading = QN_SHADE_UNLIT,
                            .depth = style.depth,
                            .no_fog = true,
                            .no_shadow = true};
    qn_scene_add_corners(scene, &material, corners);
}

void qn_scene_outline(qn_scene *scene, qn_box box, qn_line_style style) {
    for (int32_t corner = 0; corner < 8; corner++) {
        for (int32_t bit = 1; bit < 8; bit *= 2) {
            if (!(corner & bit)) {
                qn_scene_line(scene, qn_box_corner(box, corner), qn_box_corner(box, corner | bit),
                              style);
            }
        }
    }
}

static qn_line_style wire_style(const qn_material *material, qn_color tint) {
    return (qn_line_style){
        .color = qn_color_multiply(qn_color_or_white(material->color), qn_color_or_white(tint)),
        .depth = material->depth};
}

static bool faces_eye(const qn_lens *lens, const qn_vec3 points[3]) {
    qn_vec3 normal = qn_v3_cross(qn_v3_sub(points[1], points[0]), qn_v3_sub(points[2], points[0]));
    qn_vec3 sight = lens->orthographic ? lens->forward : qn_v3_sub(points[0], lens->camera.eye);
    return qn_v3_dot(normal, sight) < 0;
}

void qn_scene_add_wire(qn_scene *scene, const qn_mesh *mesh, const qn_material *material,
                       const qn_instance *instance) {
    const qn_mesh_data *data = &mesh->data;
    qn_line_style style = wire_style(material, instance->tint);
    bool mirrored = qn_mat4_mirrors(&instance->matrix);
    for (int32_t i = 0; i < data->indices.count; i += 3) {
        qn_vec3 points[3];
        for (int32_t k = 0; k < 3; k++) {
            points[k] = qn_mat4_point(&instance->matrix,
                                      data->vertices.items[data->indices.items[i + k]].position);
        }
        if (material->two_sided || faces_eye(&scene->lens, points) != mirrored) {
            for (int32_t k = 0; k < 3; k++) {
                qn_scene_line(scene, points[k], points[(k + 1) % 3], style);
            }
        }
    }
}

void qn_scene_add_wire_face(qn_scene *scene, const qn_material *material,
                            const qn_vertex corners[4]) {
    for (int32_t i = 0; i < 4; i++) {
        qn_scene_line(scene, corners[i].position, corners[(i + 1) % 4].position,
                      wire_style(material, corners[i].color));
    }
}
