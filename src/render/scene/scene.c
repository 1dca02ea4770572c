/* Takes a game's lights and meshes, and answers its questions about the view. */
#include "render/scene/scene.h"

#include "core/extents.h"
#include "core/misuse.h"
#include "geometry/matrix.h"

void qn_scene_light(qn_scene *scene, const qn_light *light) {
    if (!QN_EXPECT_GIVEN(scene) || !QN_EXPECT_GIVEN(light)) {
        return;
    }
    qn_light complete = qn_light_complete(*light);
    qn_mood_change_light(&scene->mood, &complete);
    if (qn_v3_is_finite(complete.position) && qn_v3_is_finite(complete.direction) &&
        isfinite(complete.intensity) && isfinite(complete.range)) {
        *QN_PUSH(scene->given_lights) = complete;
    } else {
        qn_misuse(__func__, "its position, direction, intensity or range is not a finite number");
    }
}

bool qn_scene_shows(const qn_scene *scene, qn_box box, bool fogged) {
    return qn_frustum_meets(&scene->frustum, box) &&
           (!fogged ||
            qn_box_distance_squared(box, scene->view.eye) <= scene->fog_limit * scene->fog_limit);
}

bool qn_scene_sees(const qn_scene *scene, qn_box box) {
    return qn_scene_shows(scene, box, true);
}

void qn_scene_add_instance(qn_scene *scene, qn_mesh *mesh, const qn_material *material,
                           const qn_instance *instance, const qn_mat4 *joints, qn_box box) {
    if (material->shader && qn_material_moves_vertices(material)) {
        mesh = qn_scene_move_vertices(scene, mesh, material, &instance->matrix);
        box = mesh->bounds;
    }
    qn_box bounds = qn_mat4_box(&instance->matrix, box);
    if (!qn_v3_is_finite(qn_v3_sub(bounds.max, bounds.min))) {
        const qn_box origin = qn_mat4_box(&instance->matrix, (qn_box){0});
        if (!qn_v3_is_finite(origin.min)) { /* Else it is the mesh that is empty. */
            qn_misuse("qn_scene_mesh", "its matrix holds something that is not a finite number");
        }
        return;
    }
    bool seen = qn_scene_shows(scene, bounds, !material->no_fog);
    if (material->wire || scene->mode == QN_VIEW_WIRE) {
        if (seen) {
            qn_scene_add_wire(scene, mesh, material, instance);
        }
        return;
    }
    bool casts = qn_material_casts(material);
    if (seen || casts) {
        int32_t surface = qn_scene_surface(scene, material);
        *QN_PUSH(scene->items) = (qn_scene_item){.mesh = mesh,
                                                 .surface = surface,
                                                 .model = instance->matrix,
                                                 .tint = qn_color_or_white(instance->tint),
                                                 .bounds = bounds,
                                                 .seen = seen,
                                                 .casts = casts,
                                                 .skinning = scene->view.skinning_count,
                                                 .joints = joints};
        scene->view.skinning_count += joints != NULL;
    }
}

void qn_scene_instances(qn_scene *scene, const qn_mesh *mesh, const qn_material *material,
                        const qn_instance *instances, int32_t count) {
    if (!QN_EXPECT_GIVEN(scene) || !QN_EXPECT_GIVEN(mesh) || mesh->data.indices.count == 0) {
        return;
    }
    for (int32_t i = 0; i < count; i++) {
        /* Drawing leaves only derived data, such as tangents, on the mesh. */
        qn_scene_add_instance(scene, (qn_mesh *)mesh, qn_material_or_plain(material), &instances[i],
                              NULL, mesh->bounds);
    }
}

void qn_scene_mesh(qn_scene *scene, const qn_mesh *mesh, const qn_material *material,
                   qn_mat4 matrix) {
    if (QN_EXPECT_GIVEN(scene) && QN_EXPECT_GIVEN(mesh)) {
        qn_scene_instances(scene, mesh, material, &(qn_instance){.matrix = matrix}, 1);
    }
}

qn_box qn_scene_reach(const qn_scene *scene, float low_z, float high_z) {
    float limit = scene->fog_limit;
    qn_box reach =
        qn_lens_reach(&scene->lens, qn_minf(scene->lens.camera.far_clip, limit), low_z, high_z);
    return qn_box_intersection(reach,
                               qn_box_grow((qn_box){scene->view.eye, scene->view.eye}, limit));
}

qn_camera3 qn_scene_camera(const qn_scene *scene) {
    return scene->lens.camera;
}

qn_rect qn_scene_viewport(const qn_scene *scene) {
    return scene->viewport;
}

qn_ray qn_scene_ray(const qn_scene *scene, qn_vec2 point) {
    return qn_camera3_ray(&scene->lens.camera, scene->viewport, point);
}

bool qn_scene_project(const qn_scene *scene, qn_vec3 point, qn_vec2 *out) {
    return qn_camera3_project(&scene->lens.camera, scene->viewport, point, out);
}
