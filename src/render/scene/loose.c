/* Loose faces, which belong to no mesh: billboards, and the stuff of lines and the sky. */
#include "render/scene/scene.h"

#include <string.h>

#define SHADOW_MARGIN 2.0F /* Cells outside the view within which a loose face may still cast. */
#define LIT_RUN_SPAN 4.0F  /* Cells that a run of lit faces may span and still get few lights. */

/* Solid faces may go down in any order, so neighbours share an item and are sorted as one. */
static bool can_extend(const qn_scene *scene, const qn_scene_item *run, const qn_scene_item *face) {
    const qn_surface *surface = &scene->surfaces.items[face->surface];
    if (surface->kind > QN_SURFACE_CUTOUT || run->mesh || run->surface != face->surface ||
        run->seen != face->seen || run->casts != face->casts) {
        return false;
    }
    return surface->shading == QN_SHADE_UNLIT ||
           qn_box_span(qn_box_union(run->bounds, face->bounds)) <= LIT_RUN_SPAN;
}

void qn_scene_add_corners(qn_scene *scene, const qn_material *material,
                          const qn_vertex corners[4]) {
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
}

void qn_scene_face(qn_scene *scene, const qn_material *material, const qn_face *face) {
    material = qn_material_or_plain(material);
    qn_vertex corners[4];
    qn_face_corners(face, corners);
    if (material->wire || scene->mode == QN_VIEW_WIRE) {
        qn_scene_add_wire_face(scene, material, corners);
    } else {
        qn_scene_add_corners(scene, material, corners);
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
