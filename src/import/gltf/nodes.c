/* A glTF file's nodes, put in an order in which each is followed by all those under it. */
#include "core/arena.h"
#include "import/gltf/gltf.h"
#include "import/model/pose.h"

#include <quoin/file.h>

#include <string.h>

typedef struct {
    int32_t node;   /* In the file. */
    int32_t parent; /* In the model. */
} visit;

typedef QN_ARRAY(float) weight_list;

static const json_t *children_of(const qn_gltf *gltf, int32_t node) {
    return json_object_get(qn_gltf_item(gltf, "nodes", node), "children");
}

static void mark_children(qn_gltf *gltf, bool *is_child) {
    for (int32_t node = 0; node < qn_gltf_count(gltf, "nodes"); node++) {
        const json_t *children = children_of(gltf, node);
        for (size_t i = 0; i < json_array_size(children); i++) {
            const int32_t child = qn_gltf_index_at(gltf, children, i, "nodes");
            if (child < 0) {
                return;
            }
            if (is_child[child]) {
                qn_gltf_fail(gltf, children, NULL, "node %d has two parents", child);
            }
            is_child[child] = true;
        }
    }
}

static const char *name_of(qn_gltf *gltf, const char *given, const char *prefix, int32_t index) {
    qn_model_job_spend(&gltf->job, (double)strlen(given));
    const bool is_named = given[0] && !gltf->job.failed;
    return qn_model_keep_text(gltf->job.model,
                              is_named ? given : qn_path_format("%s%d", prefix, index).text);
}

static void read_morphs(qn_gltf *gltf, const json_t *node, qn_node_facts *facts,
                        weight_list *weights) {
    enum { MORPH_BYTES = 128 }; /* With its name and its weights. */
    qn_model *model = gltf->job.model;
    const json_t *mesh = qn_gltf_item(gltf, "meshes", qn_gltf_index(gltf, node, "mesh", "meshes"));
    const json_t *names = json_object_get(json_object_get(mesh, "extras"), "targetNames");
    const int32_t count = qn_gltf_target_count(mesh);
    if (count == 0 || !qn_model_job_spend(&gltf->job, (double)count * MORPH_BYTES)) {
        return;
    }
    facts->first_morph = model->morphs.count;
    facts->morph_count = count;
    for (int32_t i = 0; i < count; i++) {
        const char *name = json_string_value(json_array_get(names, (size_t)i));
        *QN_PUSH(model->morphs) =
            (qn_model_morph){name_of(gltf, name ? name : "", "", i), model->nodes.count};
        *QN_PUSH(*weights) = 0;
    }
    qn_gltf_numbers(gltf, mesh, "weights", weights->items + facts->first_morph, count);
    qn_gltf_numbers(gltf, node, "weights", weights->items + facts->first_morph, count);
}

static void add_node(qn_gltf *gltf, visit at, weight_list *weights) {
    qn_model *model = gltf->job.model;
    qn_model_store *store = model->store;
    const json_t *node = qn_gltf_item(gltf, "nodes", at.node);
    float values[QN_NODE_VALUES] = {[QN_AT_ROTATION + 3] = 1, [QN_AT_SCALE] = 1, 1, 1};
    qn_gltf_numbers(gltf, node, "translation", values + QN_AT_POSITION, 3);
    qn_gltf_numbers(gltf, node, "rotation", values + QN_AT_ROTATION, 4);
    qn_gltf_numbers(gltf, node, "scale", values + QN_AT_SCALE, 3);
    qn_quaternion_normalize(values + QN_AT_ROTATION);
    for (int32_t i = 0; i < QN_NODE_VALUES; i++) {
        *QN_PUSH(store->at_rest) = values[i];
    }
    qn_node_facts facts = {.end = model->nodes.count + 1};
    float matrix[4 * 4];
    if (qn_gltf_numbers(gltf, node, "matrix", matrix, QN_COUNT(matrix))) {
        facts.fixed = qn_arena_copy(&store->memory, matrix, sizeof matrix);
    }
    read_morphs(gltf, node, &facts, weights);
    gltf->node_places[at.node] = model->nodes.count;
    *QN_PUSH(store->facts) = facts;
    *QN_PUSH(model->nodes) =
        (qn_model_node){name_of(gltf, qn_json_text(node, "name"), "nodes_", at.node), at.parent};
}

static void add_trees(qn_gltf *gltf, const bool *is_child, weight_list *weights) {
    QN_ARRAY(visit) waiting = {0};
    for (int32_t node = qn_gltf_count(gltf, "nodes") - 1; node >= 0; node--) {
        if (!is_child[node]) {
            *QN_PUSH(waiting) = (visit){node, -1};
        }
    }
    while (waiting.count > 0 && !gltf->job.failed) {
        const visit at = waiting.items[--waiting.count];
        add_node(gltf, at, weights);
        const json_t *children = children_of(gltf, at.node);
        for (size_t i = json_array_size(children); i > 0; i--) {
            *QN_PUSH(waiting) = (visit){qn_gltf_index_at(gltf, children, i - 1, "nodes"),
                                        gltf->node_places[at.node]};
        }
    }
    qn_free(waiting.items);
}

void qn_gltf_read_nodes(qn_gltf *gltf) {
    enum { NODE_BYTES = 320 }; /* With its name, its values and its matrix. */
    qn_model *model = gltf->job.model;
    qn_model_store *store = model->store;
    const int32_t count = qn_gltf_count(gltf, "nodes");
    if (!qn_model_job_spend(&gltf->job, (double)count * NODE_BYTES)) {
        return;
    }
    bool *is_child = QN_NEW_ARRAY(bool, count);
    weight_list weights = {0};
    mark_children(gltf, is_child);
    add_trees(gltf, is_child, &weights);
    if (model->nodes.count < count) {
        qn_gltf_fail(gltf, gltf->file.root, "nodes", "a node is inside itself");
    }
    for (int32_t node = model->nodes.count - 1; node >= 0; node--) {
        const int32_t parent = model->nodes.items[node].parent;
        if (parent >= 0) {
            int32_t *end = &store->facts.items[parent].end;
            *end = qn_max(*end, store->facts.items[node].end);
        }
    }
    for (int32_t i = 0; i < weights.count; i++) {
        *QN_PUSH(store->at_rest) = weights.items[i];
    }
    qn_free(weights.items);
    qn_free(is_child);
}
