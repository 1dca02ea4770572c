/* Everything that becomes loose faces: billboards, lines, wire frames and the sky. */
#include "render/scene.h"

#include <string.h>

#define SHADOW_MARGIN 2.0F /* Cells outside the view within which a loose face may still cast. */
#define LIT_RUN_SPAN 4.0F  /* Cells that a run of lit faces may span and still get few lights. */
#define LINE_LIFT 3.0F     /* How far a line is brought toward the eye, in pixels of its depth. */
#define SKY_DEPTH 0.98F    /* Of the far clip. */
enum { SKY_COLUMNS = 8, SKY_ROWS = 24 };

/* Solid faces may go down in any order, so neighbours share an item and are sorted as one. */
static bool can_extend(const qn_scene *scene, const qn_scene_item *run, const qn_scene_item *face) {
    const qn_surface *surface = &scene->surfaces.items[face->surface];
    if (run->mesh || run->surface != face->surface || run->seen != face->seen ||
        run->casts != face->casts || surface->kind > QN_SURFACE_CUTOUT) {
        return false;
    }
    return surface->shading == QN_SHADE_UNLIT ||
           qn_box_span(qn_box_union(run->bounds, face->bounds)) <= LIT_RUN_SPAN;
}

static void add_corners(qn_scene *scene, const qn_material *material, const qn_vertex corners[4]) {
    qn_box bounds = qn_box_empty();
    for (int32_t i = 0; i < 4; i++) {
        if (!qn_v3_is_finite(corners[i].position) ||
            !isfinite(corners[i].uv.x + corners[i].uv.y + corners[i].normal.x)) {
            return;
        }
        bounds = qn_box_include(bounds, corners[i].position);
    }
    bool seen = qn_scene_shows(scene, bounds, !material->no_fog);
    bool casts = qn_material_casts(material);
    if (!seen && !(casts && qn_scene_sees(scene, qn_box_grow(bounds, SHADOW_MARGIN)))) {
        return;
    }
    qn_scene_item face = {.first_face = scene->corners.count / 4,
                          .face_count = 1,
                          .surface = qn_scene_surface(scene, material),
                          .bounds = bounds,
                          .seen = seen,
                          .casts = casts};
    qn_scene_item *run =
        scene->items.count > 0 ? &scene->items.items[scene->items.count - 1] : NULL;
    if (run && can_extend(scene, run, &face)) {
        run->face_count++;
        run->bounds = qn_box_union(run->bounds, bounds);
    } else {
        *QN_PUSH(scene->items) = face;
    }
    QN_RESERVE(scene->corners, scene->corners.count + 4);
    memcpy(scene->corners.items + scene->corners.count, corners, 4 * sizeof *corners);
    scene->corners.count += 4;
    scene->finished = false;
}

/* The size of a pixel, in cells, at `depth`. */
static float pixel_size(const qn_scene *scene, float depth) {
    return 2 * scene->lens.half_size.y * (scene->lens.orthographic ? 1 : depth) /
           scene->pixels_high;
}

/* One end of a line. */
typedef struct {
    qn_vec2 place; /* Across the picture, in units of its half height. */
    float depth;
} line_end;

static line_end end_of(const qn_scene *scene, qn_vec3 point, float width) {
    const qn_lens *lens = &scene->lens;
    qn_vec3 offset = qn_v3_sub(point, lens->camera.eye);
    float depth = qn_v3_dot(offset, lens->forward);
    float scale = 1 / (lens->half_size.y * (lens->orthographic ? 1 : depth));
    float lifted = depth - (LINE_LIFT + width) * pixel_size(scene, depth);
    return (line_end){{qn_v3_dot(offset, lens->right) * scale, qn_v3_dot(offset, lens->up) * scale},
                      qn_maxf(lifted, lens->camera.near_clip * 1.001F)};
}

static qn_vertex line_corner(const qn_scene *scene, line_end end, qn_vec2 shift, qn_color color) {
    const qn_lens *lens = &scene->lens;
    qn_vec2 place = qn_v2_add(end.place, shift);
    place.x *= lens->half_size.y / lens->half_size.x;
    return (qn_vertex){
        .position = qn_lens_point(lens, place, end.depth), .normal = {0, 0, 1}, .color = color};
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
    const qn_vertex corners[4] = {line_corner(scene, start, qn_v2_scale(front_left, -1), color),
                                  line_corner(scene, end, front_right, color),
                                  line_corner(scene, end, front_left, color),
                                  line_corner(scene, start, qn_v2_scale(front_right, -1), color)};
    qn_material material = {.surface = color.a < 255 ? QN_SURFACE_BLENDED : QN_SURFACE_OPAQUE,
                            .shading = QN_SHADE_UNLIT,
                            .depth = style.depth,
                            .no_fog = true,
                            .no_shadow = true};
    add_corners(scene, &material, corners);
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

void qn_scene_face(qn_scene *scene, const qn_material *material, const qn_face *face) {
    material = qn_material_or_plain(material);
    qn_vertex corners[4];
    qn_face_corners(face, corners);
    if (!material->wire && scene->mode != QN_VIEW_WIRE) {
        add_corners(scene, material, corners);
        return;
    }
    for (int32_t i = 0; i < 4; i++) {
        qn_scene_line(scene, corners[i].position, corners[(i + 1) % 4].position,
                      wire_style(material, face->color));
    }
}

void qn_scene_billboard(qn_scene *scene, const qn_material *material,
                        const qn_billboard *billboard) {
    qn_vec3 right = scene->lens.right;
    qn_vec3 up = scene->lens.up;
    if (billboard->upright) {
        right = qn_v3_normalize(qn_v3(right.x, right.y, 0));
        up = qn_v3(0, 0, 1);
    }
    if (billboard->rotation != 0) {
        qn_vec2 turn = qn_v2_from_angle(billboard->rotation);
        qn_vec3 turned = qn_v3_add(qn_v3_scale(right, turn.x), qn_v3_scale(up, turn.y));
        up = qn_v3_sub(qn_v3_scale(up, turn.x), qn_v3_scale(right, turn.y));
        right = turned;
    }
    qn_vec2 size = billboard->size.x != 0 || billboard->size.y != 0 ? billboard->size : qn_v2(1, 1);
    qn_face face = {.right = qn_v3_scale(right, fabsf(size.x)),
                    .up = qn_v3_scale(up, fabsf(size.y)),
                    .uv = size.x < 0 ? (qn_rect){1, 0, -1, 1} : (qn_rect){0, 0, 1, 1},
                    .color = billboard->color};
    face.corner = qn_v3_sub(billboard->position, qn_v3_scale(qn_v3_add(face.right, face.up), 0.5F));
    qn_material clamped = *qn_material_or_plain(material);
    clamped.clamp |= clamped.tiling.x == 0 && clamped.tiling.y == 0 && clamped.offset.x == 0 &&
                     clamped.offset.y == 0;
    qn_scene_face(scene, &clamped, &face);
}

static qn_vertex sky_corner(const qn_lens *lens, qn_gradient sky, int32_t column, int32_t row) {
    const float overhang = 1.01F; /* Past the picture's edge, so that rounding leaves no gap. */
    qn_vec2 place = {overhang * (2 * (float)column / SKY_COLUMNS - 1),
                     overhang * (2 * (float)row / SKY_ROWS - 1)};
    qn_vec3 position = qn_lens_point(lens, place, lens->camera.far_clip * SKY_DEPTH);
    float amount = qn_minf(fabsf(place.y), 1);
    float height = place.y;
    if (!lens->orthographic) { /* A real sky changes fastest near the horizon. */
        height = qn_v3_normalize(qn_v3_sub(position, lens->camera.eye)).z;
        amount = fabsf(height) * (2 - fabsf(height));
    }
    qn_color color = qn_color_mix(sky.horizon, height > 0 ? sky.top : sky.bottom, amount);
    color.a = 255;
    return (qn_vertex){.position = position, .normal = {0, 0, 1}, .color = color};
}

void qn_scene_add_sky(qn_scene *scene, qn_gradient sky) {
    const qn_material material = {.shading = QN_SHADE_UNLIT, .no_fog = true, .no_shadow = true};
    qn_vertex below[SKY_COLUMNS + 1];
    qn_vertex above[SKY_COLUMNS + 1];
    for (int32_t row = 0; row <= SKY_ROWS; row++) {
        for (int32_t column = 0; column <= SKY_COLUMNS; column++) {
            above[column] = sky_corner(&scene->lens, sky, column, row);
            if (row > 0 && column > 0) {
                add_corners(scene, &material,
                            (const qn_vertex[4]){below[column - 1], below[column], above[column],
                                                 above[column - 1]});
            }
        }
        memcpy(below, above, sizeof below);
    }
}
