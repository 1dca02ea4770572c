/* A glTF file's animations as the model's clips. */
#include "core/arena.h"
#include "import/gltf/gltf.h"

#include <quoin/file.h>

#include <string.h>

/* Moves the accessor that a sampler's `key` names into the model, once for all who share it. */
static qn_gltf_elements keep_keys(qn_gltf *gltf, const json_t *sampler, const char *key,
                                  int32_t width) {
    qn_gltf_elements keys = qn_gltf_elements_of(gltf, sampler, key, width, width);
    if (keys.count == 0) {
        qn_gltf_fail(gltf, sampler, key, "an animation's sampler has no \"%s\"", key);
        return keys;
    }
    const float **kept = &gltf->kept_keys[qn_gltf_index(gltf, sampler, key, "accessors")];
    const int32_t count = keys.count * width;
    for (int32_t i = 0; !*kept && i < count; i++) {
        if (!isfinite(keys.numbers[i])) {
            qn_gltf_fail(gltf, sampler, key, "a key of an animation is not finite");
        }
    }
    if (!*kept) {
        *kept = qn_arena_copy(&gltf->job.model->store->memory, keys.numbers,
                              (size_t)count * sizeof(float));
    }
    keys.numbers = *kept;
    return keys;
}

static qn_interpolation read_interpolation(qn_gltf *gltf, const json_t *sampler) {
    const char *name = qn_json_text(sampler, "interpolation");
    if (strcmp(name, "STEP") == 0) {
        return QN_KEYS_STEP;
    }
    if (strcmp(name, "CUBICSPLINE") == 0) {
        return QN_KEYS_CUBIC;
    }
    if (name[0] && strcmp(name, "LINEAR") != 0) {
        qn_gltf_fail(gltf, sampler, "interpolation", "\"%s\" is not LINEAR, STEP or CUBICSPLINE",
                     name);
    }
    return QN_KEYS_LINEAR;
}

/* Says which of the pose's values the channel moves. Returns false if it moves none. */
static bool aim_channel(qn_gltf *gltf, const json_t *target, qn_channel *channel) {
    static const struct {
        const char *path;
        int32_t first, width;
    } PATHS[] = {{"translation", QN_AT_POSITION, 3},
                 {"rotation", QN_AT_ROTATION, 4},
                 {"scale", QN_AT_SCALE, 3}};
    qn_model *model = gltf->job.model;
    const int32_t node = qn_gltf_index(gltf, target, "node", "nodes");
    const char *path = qn_json_text(target, "path");
    if (node < 0) { /* It is an extension's, which has been named. */
        return false;
    }
    channel->node = gltf->node_places[node];
    const qn_node_facts *facts = &model->store->facts.items[channel->node];
    if (strcmp(path, "weights") == 0) {
        channel->first_value = model->nodes.count * QN_NODE_VALUES + facts->first_morph;
        channel->width = facts->morph_count;
        channel->is_weights = true;
        return channel->width > 0;
    }
    for (int32_t i = 0; i < QN_COUNT(PATHS) && !facts->fixed; i++) {
        if (strcmp(path, PATHS[i].path) == 0) {
            channel->first_value = channel->node * QN_NODE_VALUES + PATHS[i].first;
            channel->width = PATHS[i].width;
            channel->is_rotation = PATHS[i].first == QN_AT_ROTATION;
            return true;
        }
    }
    qn_omit(&model->left_out, "the animation of \"%s\"%s", path,
            facts->fixed ? " on a node that has a matrix" : "");
    return false;
}

static void check_times(qn_gltf *gltf, const json_t *sampler, const qn_channel *channel) {
    /* Counted, because any number of channels may share one long list. */
    if (!qn_model_job_spend(&gltf->job, (double)channel->key_count + sizeof *channel)) {
        return;
    }
    for (int32_t i = 1; i < channel->key_count; i++) {
        if (channel->times[i] < channel->times[i - 1]) {
            qn_gltf_fail(gltf, sampler, "input", "the times of an animation's keys must rise");
        }
    }
}

static bool read_channel(qn_gltf *gltf, const json_t *json, const json_t *samplers,
                         qn_channel *channel) {
    if (!aim_channel(gltf, json_object_get(json, "target"), channel)) {
        return false;
    }
    const json_t *sampler =
        json_array_get(samplers, (size_t)qn_gltf_whole(gltf, json, "sampler", INT32_MAX));
    if (!sampler) {
        qn_gltf_fail(gltf, json, "sampler", "\"sampler\" must be one of its animation's samplers");
    }
    channel->interpolation = read_interpolation(gltf, sampler);
    const qn_gltf_elements times = keep_keys(gltf, sampler, "input", 1);
    const qn_gltf_elements values =
        keep_keys(gltf, sampler, "output", channel->is_weights ? 1 : channel->width);
    const int64_t needed = (int64_t)times.count * (channel->is_weights ? channel->width : 1) *
                           (channel->interpolation == QN_KEYS_CUBIC ? 3 : 1);
    if (values.count < needed) {
        qn_gltf_fail(gltf, sampler, "output", "%d keys need %.0f values, and there are %d",
                     times.count, (double)needed, values.count);
    }
    channel->key_count = times.count;
    channel->times = times.numbers;
    channel->values = values.numbers;
    check_times(gltf, sampler, channel);
    return !gltf->job.failed;
}

static void read_clip(qn_gltf *gltf, int32_t index) {
    qn_model *model = gltf->job.model;
    qn_model_store *store = model->store;
    const json_t *animation = qn_gltf_item(gltf, "animations", index);
    const json_t *channels = json_object_get(animation, "channels");
    const char *name = qn_json_text(animation, "name");
    qn_model_clip clip = {
        qn_model_keep_text(model, name[0] ? name : qn_path_format("%d", index).text)};
    qn_channel_run run = {store->channels.count};
    for (size_t i = 0; i < json_array_size(channels); i++) {
        qn_channel channel = {0};
        if (read_channel(gltf, json_array_get(channels, i), json_object_get(animation, "samplers"),
                         &channel)) {
            *QN_PUSH(store->channels) = channel;
            run.count++;
            clip.seconds = qn_maxf(clip.seconds, channel.times[channel.key_count - 1]);
        }
    }
    *QN_PUSH(model->clips) = clip;
    *QN_PUSH(store->clip_channels) = run;
}

void qn_gltf_read_clips(qn_gltf *gltf) {
    for (int32_t i = 0; i < qn_gltf_count(gltf, "animations") && !gltf->job.failed; i++) {
        read_clip(gltf, i);
    }
}
