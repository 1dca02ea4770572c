/* Loose faces, which belong to no mesh: billboards, and the stuff of lines and the sky. */
#include "core/extents.h"
#include "render/scene/scene.h"

#include <string.h>

#define SHADOW_MARGIN 2.0F /* Cells outside the view within which a loose face may still cast. */
#define LIT_RUN_SPAN 4.0F  /* Cells that a run of lit faces may span and still get few lights. */

/* Solid faces may go down in any order, so neighbours share an item and are sorted as one. */
static bool can_extend(const qn_scene *scene, const qn_scene_item *run, const qn_scene_item *face) {
    const qn_surface *surface = &scene->surfaces.items[face->surface];
    if (surface->kind > QN_SURFACE_CUTOUT || run->mesh || run->surface != face->surface ||
        run->seen != face->seen || run->casts != face->casts ||
        run->face_count == QN_LOOSE_MESH_FACES / 4) {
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
