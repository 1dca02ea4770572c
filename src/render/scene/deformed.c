/* The renderers skin the usual character themselves. Any other shape is made here, as a mesh. */
#include "render/scene/deformed.h"

#include "core/arena.h"
#include "render/scene/scene.h"

#include <string.h>

qn_mat4 *qn_scene_new_joints(qn_scene *scene, int32_t count) {
    return qn_arena_alloc(&scene->scratch, (size_t)count * sizeof(qn_mat4));
}

qn_mesh *qn_scene_reshaped(qn_scene *scene, const qn_mesh *mesh, const qn_mesh_data *shape) {
    if (scene->bent_in_use == scene->bent.count) {
        *QN_PUSH(scene->bent) = qn_mesh_create(NULL);
    }
    qn_mesh *bent = scene->bent.items[scene->bent_in_use++];
    qn_mesh_update(bent, shape);
    const int32_t count = mesh->second_uv.count;
    if (count > 0) {
        QN_RESERVE(bent->second_uv, count);
        memcpy(bent->second_uv.items, mesh->second_uv.items, (size_t)count * sizeof(qn_vec2));
        bent->second_uv.count = count;
    }
    return bent;
}

static const qn_mesh *bend(qn_scene *scene, const qn_mesh *mesh, qn_deformation shape) {
    qn_mesh_deform(mesh, shape, &scene->bending);
    return qn_scene_reshaped(scene, mesh, &scene->bending);
}

void qn_scene_deformed(qn_scene *scene, const qn_mesh *mesh, const qn_material *material,
                       const qn_instance *instance, qn_deformation shape) {
    const bool skins = shape.joints && mesh->rig && mesh->rig->influence_count > 0;
    const bool is_wire = material->wire || scene->mode == QN_VIEW_WIRE;
    if (qn_deformation_morphs(mesh, shape) ||
        (skins &&
         (is_wire || qn_material_moves_vertices(material) || !qn_mesh_is_quick_to_skin(mesh)))) {
        qn_scene_instances(scene, bend(scene, mesh, shape), material, instance, 1);
    } else if (skins) {
        qn_scene_add_instance(scene, (qn_mesh *)mesh, material, instance, shape.joints,
                              qn_mesh_skinned_bounds(mesh, shape.joints));
    } else {
        qn_scene_instances(scene, mesh, material, instance, 1);
    }
}
