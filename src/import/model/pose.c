#include "import/model/pose.h"

#include "core/arena.h"

#include <string.h>

/* Some nodes in a row: one and all under it, or the whole model's. */
typedef struct {
    int32_t first, end;
} node_span;

static void make_scratch(const qn_model *model) {
    qn_model_store *store = model->store;
    const size_t value_bytes = (size_t)store->at_rest.count * sizeof(float);
    const size_t node_count = (size_t)model->nodes.count;
    store->values = qn_arena_alloc(&store->memory, value_bytes);
    store->layer = qn_arena_alloc(&store->memory, value_bytes);
    store->places = qn_arena_alloc(&store->memory, node_count * sizeof(qn_mat4));
    store->moved = qn_arena_alloc(&store->memory, node_count * sizeof(bool));
}

static void copy_rest(const qn_model_store *store, float *values) {
    if (store->at_rest.count > 0) {
        memcpy(values, store->at_rest.items, (size_t)store->at_rest.count * sizeof *values);
    }
}

static int32_t known_joint(const qn_model *model, const char *name) {
    const int32_t node = qn_model_find_node(model, name);
    if (node < 0 && name) {
        qn_model_report_unknown(model, "joint", name);
    }
    return node;
}

static float time_in_clip(const qn_clip_moment *moment, double length) {
    if (moment->once || length <= 0) {
        return (float)moment->seconds;
    }
    return (float)(moment->seconds - floor(moment->seconds / length) * length);
}

/* Writes over `values` what a clip says of some nodes. */
static void play_clip(const qn_model *model, int32_t clip, const qn_clip_moment *moment,
                      node_span nodes, float *values) {
    qn_model_store *store = model->store;
    const qn_channel_run run = store->clip_channels.items[clip];
    const float seconds = time_in_clip(moment, model->clips.items[clip].seconds);
    for (int32_t i = run.first; i < run.first + run.count; i++) {
        const qn_channel *channel = &store->channels.items[i];
        if (channel->node >= nodes.first && channel->node < nodes.end) {
            qn_channel_sample(channel, seconds, values + channel->first_value);
            store->moved[channel->node] |= !channel->is_weights;
        }
    }
}

static void mix_values(float *values, const float *other, int32_t first, int32_t count,
                       float weight) {
    for (int32_t i = first; i < first + count; i++) {
        values[i] = qn_lerp(values[i], other[i], weight);
    }
}

static void mix_layer(const qn_model *model, node_span nodes, float weight) {
    qn_model_store *store = model->store;
    for (int32_t node = nodes.first; node < nodes.end; node++) {
        const qn_node_facts *facts = &store->facts.items[node];
        float *own = store->values + node * QN_NODE_VALUES;
        const float *other = store->layer + node * QN_NODE_VALUES;
        mix_values(own, other, QN_AT_POSITION, 3, weight);
        qn_slerp(own + QN_AT_ROTATION, other + QN_AT_ROTATION, weight, own + QN_AT_ROTATION);
        mix_values(own, other, QN_AT_SCALE, 3, weight);
        mix_values(store->values, store->layer,
                   model->nodes.count * QN_NODE_VALUES + facts->first_morph, facts->morph_count,
                   weight);
    }
}

/* `is_lowest` if the model is still at rest, and the clip has its full weight. */
static void add_clip(const qn_model *model, const qn_clip_moment *moment, bool is_lowest) {
    qn_model_store *store = model->store;
    const int32_t clip = qn_model_find_clip(model, moment->name);
    const int32_t joint = known_joint(model, moment->joint);
    if (clip < 0 && moment->name) {
        qn_model_report_unknown(model, "clip", moment->name);
        return;
    }
    if (joint < 0 && moment->joint) {
        return;
    }
    const node_span nodes = joint < 0 ? (node_span){0, model->nodes.count}
                                      : (node_span){joint, store->facts.items[joint].end};
    if (!is_lowest) {
        copy_rest(store, store->layer);
    }
    if (clip >= 0) {
        play_clip(model, clip, moment, nodes, is_lowest ? store->values : store->layer);
    }
    if (!is_lowest) {
        mix_layer(model, nodes, qn_minf(moment->weight, 1));
    }
}

static void add_clips(const qn_model *model, const qn_clip_moment moments[QN_POSE_CLIPS]) {
    int32_t lowest = 0; /* The clips before one that replaces everything need no work. */
    for (int32_t i = 1; i < QN_POSE_CLIPS; i++) {
        const bool is_usable = !moments[i].name || qn_model_find_clip(model, moments[i].name) >= 0;
        lowest = moments[i].weight >= 1 && !moments[i].joint && is_usable ? i : lowest;
    }
    for (int32_t i = lowest; i < QN_POSE_CLIPS; i++) {
        if (i == lowest || moments[i].weight > 0) {
            add_clip(model, &moments[i], i == lowest);
        }
    }
}

static void set_morph(const qn_model *model, qn_morph_setting setting) {
    float *weights = model->store->values + model->nodes.count * QN_NODE_VALUES;
    bool found = false;
    for (int32_t loosely = 0; loosely < 2 && !found; loosely++) {
        for (int32_t i = 0; i < model->morphs.count; i++) {
            const char *name = model->morphs.items[i].name;
            if (loosely ? qn_name_is_like(name, setting.name) : strcmp(name, setting.name) == 0) {
                weights[i] = setting.weight;
                found = true;
            }
        }
    }
    if (!found) {
        qn_model_report_unknown(model, "morph target", setting.name);
    }
}

static qn_mat4 matrix_of_values(const float values[QN_NODE_VALUES]) {
    const float *at = values + QN_AT_POSITION;
    const float *scale = values + QN_AT_SCALE;
    const float x = values[QN_AT_ROTATION], y = values[QN_AT_ROTATION + 1];
    const float z = values[QN_AT_ROTATION + 2], w = values[QN_AT_ROTATION + 3];
    return qn_mat4_from_axes(
        qn_v3_scale(qn_v3(0.5F - y * y - z * z, x * y + z * w, x * z - y * w), 2 * scale[0]),
        qn_v3_scale(qn_v3(x * y - z * w, 0.5F - x * x - z * z, y * z + x * w), 2 * scale[1]),
        qn_v3_scale(qn_v3(x * z + y * w, y * z - x * w, 0.5F - x * x - y * y), 2 * scale[2]),
        qn_v3(at[0], at[1], at[2]));
}

/* Turns it about its own origin. */
static void turn_place(qn_mat4 *place, qn_vec3 rotation) {
    qn_mat4 turned = qn_mat4_multiply(QN_PLACE(.rotation = rotation), *place);
    memcpy(turned.m[3], place->m[3], sizeof turned.m[3]);
    *place = turned;
}

static void place_nodes(const qn_model *model, const qn_joint_turn turns[QN_POSE_TURNS]) {
    qn_model_store *store = model->store;
    int32_t turned[QN_POSE_TURNS];
    for (int32_t i = 0; i < QN_POSE_TURNS; i++) {
        turned[i] = known_joint(model, turns[i].joint);
    }
    for (int32_t node = 0; node < model->nodes.count; node++) {
        const int32_t parent = model->nodes.items[node].parent;
        const qn_mat4 *fixed = store->facts.items[node].fixed;
        store->places[node] = qn_mat4_multiply(
            parent < 0 ? qn_y_up_to_z_up() : store->places[parent],
            fixed ? *fixed : matrix_of_values(store->values + node * QN_NODE_VALUES));
        store->moved[node] |= parent >= 0 && store->moved[parent];
        for (int32_t i = 0; i < QN_POSE_TURNS; i++) {
            if (turned[i] == node) {
                turn_place(&store->places[node], turns[i].rotation);
                store->moved[node] = true;
            }
        }
    }
}

void qn_model_strike(const qn_model *model, const qn_model_pose *pose) {
    static const qn_model_pose AT_REST;
    qn_model_store *store = model->store;
    pose = pose ? pose : &AT_REST;
    if (!store->values) {
        make_scratch(model);
    }
    copy_rest(store, store->values);
    memset(store->moved, 0, (size_t)model->nodes.count * sizeof(bool));
    add_clips(model, pose->clips);
    for (int32_t i = 0; i < QN_POSE_MORPHS; i++) {
        if (pose->morphs[i].name) {
            set_morph(model, pose->morphs[i]);
        }
    }
    place_nodes(model, pose->turns);
}

void qn_skin_joints(const qn_model_store *store, const qn_skin *skin, qn_mat4 *joints) {
    for (int32_t i = 0; i < skin->joint_count; i++) {
        joints[i] = qn_mat4_multiply(
            skin->to_mesh, qn_mat4_multiply(store->places[skin->nodes[i]], skin->inverse_binds[i]));
    }
}

qn_mat4 qn_model_joint(const qn_model *model, const qn_model_pose *pose, const char *name) {
    const int32_t node = model->store ? known_joint(model, name) : -1;
    if (node < 0) {
        return qn_mat4_identity();
    }
    qn_model_strike(model, pose);
    /* What is attached has been turned to z up already. */
    return qn_mat4_multiply(model->store->places[node], qn_mat4_inverse(qn_y_up_to_z_up()));
}
