/* A primitive's joints, weights and morph targets. */
#include "core/extents.h"
#include "import/gltf/gltf.h"
#include "render/rig.h"

#include <quoin/file.h>

enum { SET_SIZE = 4, MOST_JOINTS = UINT16_MAX + 1 };

static qn_path name_of_set(const char *kind, int32_t set) {
    return qn_path_format("%s_%d", kind, set);
}

static void read_influence_set(const qn_gltf_primitive *self, int32_t set, qn_mesh_rig *rig) {
    const qn_path joints_name = name_of_set("JOINTS", set);
    const qn_gltf_elements joints =
        qn_gltf_attribute(self, self->attributes, joints_name.text, SET_SIZE, SET_SIZE);
    const qn_gltf_elements weights = qn_gltf_attribute(
        self, self->attributes, name_of_set("WEIGHTS", set).text, SET_SIZE, SET_SIZE);
    if (!joints.numbers || !weights.numbers) {
        qn_gltf_fail(self->gltf, self->attributes, NULL, "%s needs WEIGHTS_%d", joints_name.text,
                     set);
        return;
    }
    for (int32_t i = 0; i < self->sources.count * SET_SIZE; i++) {
        const int32_t from = self->sources.items[i / SET_SIZE] * SET_SIZE + i % SET_SIZE;
        const float joint = joints.numbers[from];
        const float weight = weights.numbers[from];
        if (!(weight > 0) || !isfinite(weight)) { /* Its joint is often any number at all. */
            continue;
        }
        if (!(joint >= 0 && joint < MOST_JOINTS)) {
            qn_gltf_fail(self->gltf, self->attributes, joints_name.text, "a joint is out of range");
            return;
        }
        rig->influences[i / SET_SIZE * rig->influence_count + set * SET_SIZE + i % SET_SIZE] =
            (qn_influence){(int32_t)joint, weight};
    }
}

/* A vertex with no weight at all follows the first joint. */
static void normalize_weights(qn_influence *own, int32_t count) {
    double sum = 0;
    for (int32_t i = 0; i < count; i++) {
        sum += own[i].weight;
    }
    for (int32_t i = 0; i < count; i++) {
        own[i].weight = sum > 0 ? (float)(own[i].weight / sum) : (float)(i == 0);
    }
}

static void read_influences(const qn_gltf_primitive *self, qn_mesh_rig *rig) {
    int32_t sets = 0;
    while (json_object_get(self->attributes, name_of_set("JOINTS", sets).text)) {
        sets++;
    }
    const double count = (double)self->sources.count * sets * SET_SIZE;
    if (sets == 0 || !qn_model_job_spend(&self->gltf->job, count * sizeof(qn_influence))) {
        return;
    }
    rig->influence_count = sets * SET_SIZE;
    rig->influences = QN_NEW_ARRAY(qn_influence, count);
    for (int32_t set = 0; set < sets; set++) {
        read_influence_set(self, set, rig);
    }
    for (int32_t i = 0; i < self->sources.count; i++) {
        normalize_weights(rig->influences + i * rig->influence_count, rig->influence_count);
    }
}

static void read_shifts(const qn_gltf_primitive *self, const json_t *target, const char *name,
                        qn_vec3 *out) {
    const qn_gltf_elements shifts = qn_gltf_attribute(self, target, name, 3, 3);
    for (int32_t i = 0; shifts.numbers && i < self->sources.count; i++) {
        const float *at = shifts.numbers + 3 * self->sources.items[i];
        const qn_vec3 shift = qn_v3(at[0], at[1], at[2]);
        out[i] = qn_v3_is_finite(shift) ? shift : qn_v3(0, 0, 0);
    }
}

static void read_targets(const qn_gltf_primitive *self, int32_t target_count, qn_mesh_rig *rig) {
    const json_t *targets = json_object_get(self->primitive, "targets");
    if (json_array_size(targets) != (size_t)target_count) {
        qn_gltf_fail(self->gltf, self->primitive, "targets",
                     "each primitive of this mesh must have %d morph targets", target_count);
    }
    const double count = (double)self->sources.count * target_count;
    if (count == 0 ||
        !qn_model_job_spend(&self->gltf->job, count * sizeof(qn_vec3) * (rig->faceted ? 1 : 2))) {
        return;
    }
    rig->target_count = target_count;
    rig->position_shifts = QN_NEW_ARRAY(qn_vec3, count);
    rig->normal_shifts = rig->faceted ? NULL : QN_NEW_ARRAY(qn_vec3, count);
    for (int32_t i = 0; i < target_count; i++) {
        const json_t *target = json_array_get(targets, (size_t)i);
        read_shifts(self, target, "POSITION", rig->position_shifts + i * self->sources.count);
        if (rig->normal_shifts) {
            read_shifts(self, target, "NORMAL", rig->normal_shifts + i * self->sources.count);
        }
        if (json_object_get(target, "COLOR_0") || json_object_get(target, "TEXCOORD_0")) {
            qn_omit(&self->gltf->job.model->left_out,
                    "the morphing of colours and texture coordinates");
        }
    }
}

void qn_gltf_read_rig(const qn_gltf_primitive *self, qn_mesh *mesh, int32_t target_count,
                      bool faceted) {
    qn_mesh_rig rig = {.faceted = faceted};
    read_influences(self, &rig);
    read_targets(self, target_count, &rig);
    if (rig.influences || rig.position_shifts) {
        qn_mesh_set_rig(mesh, rig);
        qn_model_job_spend(&self->gltf->job, (double)mesh->rig->joint_count * sizeof(qn_box));
    }
}
