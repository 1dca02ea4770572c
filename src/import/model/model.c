#include "import/model/model.h"

#include "core/arena.h"
#include "core/extents.h"
#include "core/parts.h"
#include "render/mesh.h"

#include <quoin/file.h>

#include <string.h>

qn_mesh *qn_model_add_mesh(qn_model *model, qn_mesh_data *data) {
    qn_mesh *mesh = qn_mesh_adopt(data);
    *QN_PUSH(model->store->meshes) = mesh;
    return mesh;
}

const qn_texture *qn_model_add_texture(qn_model *model, const qn_image *image) {
    qn_texture *texture = qn_texture_create(image, QN_FILTER_LINEAR);
    *QN_PUSH(model->store->textures) = texture;
    return texture;
}

const char *qn_model_keep_text(qn_model *model, const char *text) {
    return qn_arena_copy(&model->store->memory, text, strlen(text) + 1);
}

void qn_model_add_part(qn_model *model, qn_model_part part) {
    part.name = qn_model_keep_text(model, part.name);
    *QN_PUSH(model->parts) = part;
    *QN_PUSH(model->store->bindings) = (qn_part_binding){-1, -1};
}

bool qn_model_is_file(const char *path) {
    return qn_path_has_extension(path, ".obj .gltf .glb .vox");
}

static bool read_parts(qn_model *model, const char *path, qn_error *err) {
    if (!qn_model_is_file(path)) {
        return qn_fail(err, path, 0, "a model must be an .obj, .gltf, .glb or .vox file");
    }
    if (qn_path_has_extension(path, ".vox")) {
        return qn_model_read_voxels(model, path, err);
    }
    return qn_path_has_extension(path, ".obj") ? qn_model_read_obj(model, path, err)
                                               : qn_model_read_gltf(model, path, err);
}

static bool measure(qn_model *model, const char *path, qn_error *err) {
    if (model->parts.count == 0 && model->store->strokes.count == 0) {
        return qn_fail(err, path, 0, "it has no faces to draw");
    }
    model->bounds = qn_model_bounds(model, NULL);
    return qn_v3_is_finite(qn_v3_sub(model->bounds.max, model->bounds.min)) ||
           qn_fail(err, path, 0, "damaged: its size is not finite");
}

qn_model *qn_model_load(const char *path, qn_error *err) {
    if (QN_LACKS(QN_PART_MODELS)) {
        qn_fail_lacking(err, path, "models");
        return NULL;
    }
    qn_model *model = QN_NEW(qn_model);
    model->store = QN_NEW(qn_model_store);
    model->store->path = qn_model_keep_text(model, path);
    if (!read_parts(model, path, err) || !measure(model, path, err)) {
        qn_model_destroy(model);
        return NULL;
    }
    return model;
}

static void destroy_store(qn_model_store *store) {
    for (int32_t i = 0; i < store->meshes.count; i++) {
        qn_mesh_destroy(store->meshes.items[i]);
    }
    for (int32_t i = 0; i < store->textures.count; i++) {
        qn_texture_destroy(store->textures.items[i]);
    }
    qn_free(store->meshes.items);
    qn_free(store->textures.items);
    qn_free(store->bindings.items);
    qn_free(store->strokes.items);
    qn_free(store->facts.items);
    qn_free(store->at_rest.items);
    qn_free(store->skins.items);
    qn_free(store->channels.items);
    qn_free(store->clip_channels.items);
    qn_arena_free(&store->memory);
    qn_free(store);
}

void qn_model_destroy(qn_model *model) {
    if (!model) {
        return;
    }
    if (model->store) { /* The asset store's stand-in has none. */
        destroy_store(model->store);
    }
    qn_free(model->parts.items);
    qn_free(model->nodes.items);
    qn_free(model->clips.items);
    qn_free(model->morphs.items);
    qn_free(model);
}

int32_t qn_model_find_part(const qn_model *model, const char *name) {
    for (int32_t i = 0; i < model->parts.count; i++) {
        if (strcmp(model->parts.items[i].name, name) == 0) {
            return i;
        }
    }
    return -1;
}
