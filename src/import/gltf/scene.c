/* What a glTF file's scene shows, as the model's parts and skins. */
#include "core/arena.h"
#include "import/gltf/gltf.h"
#include "import/model/pose.h"
#include "render/rig.h"

#include <string.h>

static bool is_finite(const qn_mat4 *matrix) {
    float sum = 0;
    for (int32_t i = 0; i < 4 * 4; i++) {
        sum += matrix->m[i / 4][i % 4];
    }
    return isfinite(sum);
}

/* In its bind pose a mesh is placed alike by all its joints, so the first will do. */
static void find_mesh_space(const qn_model_store *store, qn_skin *skin) {
    skin->to_model = qn_mat4_multiply(store->places[skin->nodes[0]], skin->inverse_binds[0]);
    skin->to_mesh = qn_mat4_inverse(skin->to_model);
    if (!is_finite(&skin->to_mesh)) {
        skin->to_model = skin->to_mesh = qn_mat4_identity();
    }
}

static void read_skin(qn_gltf *gltf, const json_t *json) {
    qn_model_store *store = gltf->job.model->store;
    const json_t *joints = json_object_get(json, "joints");
    const size_t count = json_array_size(joints);
    const qn_gltf_elements binds = qn_gltf_elements_of(gltf, json, "inverseBindMatrices", 16, 16);
    if (count == 0 || (binds.numbers && (size_t)binds.count < count)) {
        qn_gltf_fail(gltf, json, NULL, "a skin needs joints, and an inverse bind matrix for each");
    }
    if (!qn_model_job_spend(&gltf->job, (double)count * sizeof(qn_mat4))) {
        return;
    }
    int32_t *nodes = qn_arena_alloc(&store->memory, count * sizeof *nodes);
    qn_mat4 *inverse_binds = qn_arena_alloc(&store->memory, count * sizeof *inverse_binds);
    for (size_t i = 0; i < count; i++) {
        nodes[i] = gltf->node_places[qn_max(qn_gltf_index_at(gltf, joints, i, "nodes"), 0)];
        inverse_binds[i] = qn_mat4_identity();
        if (binds.numbers) {
            memcpy(&inverse_binds[i], binds.numbers + 16 * i, sizeof(qn_mat4));
        }
        if (!is_finite(&inverse_binds[i])) {
            qn_gltf_fail(gltf, json, "inverseBindMatrices", "a bind matrix is not finite");
        }
    }
    qn_skin *skin = QN_PUSH(store->skins);
    *skin = (qn_skin){(int32_t)count, nodes, inverse_binds};
    find_mesh_space(store, skin);
}

/* The model's skin that a mesh follows in a node, or -1. */
static int32_t skin_for(qn_gltf *gltf, const json_t *node, const qn_mesh *mesh) {
    const qn_model_store *store = gltf->job.model->store;
    const int32_t index = qn_gltf_index(gltf, node, "skin", "skins");
    if (index < 0 || !mesh->rig || mesh->rig->influence_count == 0) {
        return -1;
    }
    if (gltf->skin_places[index] == 0) {
        read_skin(gltf, qn_gltf_item(gltf, "skins", index));
        gltf->skin_places[index] = store->skins.count;
    }
    if (gltf->job.failed) {
        return -1;
    }
    const int32_t skin = gltf->skin_places[index] - 1;
    const int32_t joint_count = store->skins.items[skin].joint_count;
    if (mesh->rig->joint_count > joint_count) {
        qn_gltf_fail(gltf, node, "skin", "the mesh follows joint %d, and its skin has %d",
                     mesh->rig->joint_count - 1, joint_count);
    }
    qn_model_job_spend(&gltf->job, (double)joint_count * sizeof(qn_mat4));
    return skin;
}

static void add_part(qn_gltf *gltf, int32_t file_node, const qn_gltf_piece *piece) {
    qn_model *model = gltf->job.model;
    qn_model_store *store = model->store;
    const qn_mesh *mesh = piece->mesh;
    const qn_part_binding binding = {gltf->node_places[file_node],
                                     skin_for(gltf, qn_gltf_item(gltf, "nodes", file_node), mesh)};
    /* A rigged mesh is shaped anew for each node that shows it. */
    const double shaped = mesh->rig ? (double)mesh->data.vertices.count * sizeof(qn_vertex) : 0;
    if (!qn_model_job_spend(&gltf->job, shaped + sizeof(qn_model_part))) {
        return;
    }
    *QN_PUSH(store->bindings) = binding;
    *QN_PUSH(model->parts) = (qn_model_part){
        model->nodes.items[binding.node].name, mesh, piece->material,
        binding.skin < 0 ? store->places[binding.node] : store->skins.items[binding.skin].to_model};
}

static void add_strokes(qn_gltf *gltf, int32_t file_node, const qn_gltf_piece *piece) {
    qn_model_store *store = gltf->job.model->store;
    if (!qn_model_job_spend(&gltf->job, (piece->stroke_count + 1.0) * sizeof(qn_stroke))) {
        return;
    }
    for (int32_t i = 0; i < piece->stroke_count; i++) {
        qn_stroke *stroke = QN_PUSH(store->strokes);
        *stroke = piece->strokes[i];
        stroke->node = gltf->node_places[file_node];
    }
}

static void show_node(qn_gltf *gltf, int32_t file_node) {
    const int32_t mesh =
        qn_gltf_index(gltf, qn_gltf_item(gltf, "nodes", file_node), "mesh", "meshes");
    if (mesh < 0) {
        return;
    }
    const qn_gltf_piece *pieces = qn_gltf_pieces_of(gltf, mesh);
    const json_t *primitives = json_object_get(qn_gltf_item(gltf, "meshes", mesh), "primitives");
    for (size_t i = 0; i < json_array_size(primitives) && !gltf->job.failed; i++) {
        (pieces[i].mesh ? add_part : add_strokes)(gltf, file_node, &pieces[i]);
    }
}

void qn_gltf_read_scene(qn_gltf *gltf) {
    qn_model *model = gltf->job.model;
    const int32_t chosen = qn_gltf_index(gltf, gltf->file.root, "scene", "scenes");
    const json_t *scene = qn_gltf_item(gltf, "scenes", qn_max(chosen, 0));
    const json_t *roots = json_object_get(scene, "nodes");
    bool *is_shown = QN_NEW_ARRAY(bool, model->nodes.count);
    int32_t *file_nodes = QN_NEW_ARRAY(int32_t, model->nodes.count);
    for (int32_t node = 0; node < model->nodes.count; node++) {
        file_nodes[gltf->node_places[node]] = node;
    }
    for (size_t i = 0; i < json_array_size(roots); i++) {
        const int32_t root = qn_gltf_index_at(gltf, roots, i, "nodes");
        if (root >= 0) {
            is_shown[gltf->node_places[root]] = true;
        }
    }
    qn_model_strike(model, NULL);
    for (int32_t node = 0; node < model->nodes.count; node++) {
        const int32_t parent = model->nodes.items[node].parent;
        /* A file with no scene is a library, all of which is shown. */
        is_shown[node] |= !scene || (parent >= 0 && is_shown[parent]);
        if (is_shown[node]) {
            show_node(gltf, file_nodes[node]);
        }
    }
    if (qn_gltf_count(gltf, "scenes") > 1) {
        qn_omit(&model->left_out, "all scenes but the default");
    }
    qn_free(file_nodes);
    qn_free(is_shown);
}
