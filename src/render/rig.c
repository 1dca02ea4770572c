#include "render/rig.h"

#include "core/extents.h"
#include "geometry/matrix.h"
#include "render/mesh.h"

void qn_mesh_set_rig(qn_mesh *mesh, qn_mesh_rig rig) {
    const int32_t count = mesh->data.vertices.count * rig.influence_count;
    rig.joint_count = 0;
    for (int32_t i = 0; i < count; i++) {
        rig.joint_count = qn_max(rig.joint_count, rig.influences[i].joint + 1);
    }
    rig.joint_boxes = QN_NEW_ARRAY(qn_box, rig.joint_count);
    for (int32_t joint = 0; joint < rig.joint_count; joint++) {
        rig.joint_boxes[joint] = qn_box_empty();
    }
    for (int32_t i = 0; i < count; i++) {
        if (rig.influences[i].weight > 0) {
            qn_box *box = &rig.joint_boxes[rig.influences[i].joint];
            *box =
                qn_box_include(*box, mesh->data.vertices.items[i / rig.influence_count].position);
        }
    }
    mesh->rig = qn_copy_bytes(&rig, sizeof rig);
    mesh->flat = mesh->flat && count == 0; /* Each corner's normal turns with its own joints. */
    mesh->stamp = qn_next_stamp();
}

void qn_mesh_rig_destroy(qn_mesh_rig *rig) {
    if (rig) {
        qn_free(rig->influences);
        qn_free(rig->joint_boxes);
        qn_free(rig->position_shifts);
        qn_free(rig->normal_shifts);
        qn_free(rig);
    }
}

bool qn_deformation_morphs(const qn_mesh *mesh, qn_deformation shape) {
    for (int32_t i = 0; shape.weights && mesh->rig && i < mesh->rig->target_count; i++) {
        if (shape.weights[i] != 0) {
            return true;
        }
    }
    return false;
}

static void add_target(const qn_mesh_rig *rig, int32_t target, float weight, qn_mesh_data *data) {
    const size_t first = (size_t)target * (size_t)data->vertices.count;
    for (int32_t i = 0; i < data->vertices.count; i++) {
        qn_vertex *vertex = &data->vertices.items[i];
        const size_t at = first + (size_t)i;
        vertex->position =
            qn_v3_add(vertex->position, qn_v3_scale(rig->position_shifts[at], weight));
        if (rig->normal_shifts) {
            vertex->normal = qn_v3_add(vertex->normal, qn_v3_scale(rig->normal_shifts[at], weight));
        }
    }
}

static void follow_joints(const qn_mesh_rig *rig, const qn_mat4 *joints, qn_mesh_data *data) {
    const qn_influence *influence = rig->influences;
    for (int32_t i = 0; i < data->vertices.count; i++) {
        qn_mat4 mixed = {0};
        for (int32_t k = 0; k < rig->influence_count; k++, influence++) {
            for (int32_t column = 0; column < 4; column++) {
                for (int32_t row = 0; row < 4; row++) {
                    mixed.m[column][row] +=
                        joints[influence->joint].m[column][row] * influence->weight;
                }
            }
        }
        const qn_mat4 for_normals = qn_mat4_for_normals(&mixed);
        qn_vertex *vertex = &data->vertices.items[i];
        vertex->position = qn_mat4_point(&mixed, vertex->position);
        vertex->normal = qn_mat4_direction(&for_normals, vertex->normal);
    }
}

void qn_mesh_deform(const qn_mesh *mesh, qn_deformation shape, qn_mesh_data *out) {
    const qn_mesh_rig *rig = mesh->rig;
    qn_mesh_data_copy(out, &mesh->data);
    if (!rig) {
        return;
    }
    for (int32_t target = 0; shape.weights && target < rig->target_count; target++) {
        if (shape.weights[target] != 0) {
            add_target(rig, target, shape.weights[target], out);
        }
    }
    if (shape.joints && rig->influence_count > 0) {
        follow_joints(rig, shape.joints, out);
    }
    if (rig->faceted) {
        qn_mesh_compute_normals(out);
        return;
    }
    for (int32_t i = 0; i < out->vertices.count; i++) {
        out->vertices.items[i].normal = qn_v3_normalize(out->vertices.items[i].normal);
    }
}

/* A vertex ends at a mean of points, each of which is in its joint's moved box. */
qn_box qn_mesh_skinned_bounds(const qn_mesh *mesh, const qn_mat4 *joints) {
    qn_box bounds = qn_box_empty();
    for (int32_t joint = 0; joint < mesh->rig->joint_count; joint++) {
        const qn_box box = mesh->rig->joint_boxes[joint];
        if (qn_box_is_empty(box)) {
            continue;
        }
        const qn_box moved = qn_mat4_box(&joints[joint], box);
        if (!qn_v3_is_finite(qn_v3_sub(moved.max, moved.min))) {
            return qn_box_empty();
        }
        bounds = qn_box_union(bounds, moved);
    }
    return bounds;
}
