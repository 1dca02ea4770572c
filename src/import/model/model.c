#include "import/model/model.h"

#include <quoin/file.h>

#include <string.h>

const qn_mesh *qn_model_add_mesh(qn_model *model, const qn_mesh_data *data) {
    qn_mesh *mesh = qn_mesh_create(data);
    *QN_PUSH(model->meshes) = mesh;
    return mesh;
}

const qn_texture *qn_model_add_texture(qn_model *model, const qn_image *image) {
    qn_texture *texture = qn_texture_create(image, QN_FILTER_LINEAR);
    *QN_PUSH(model->textures) = texture;
    return texture;
}

void qn_model_add_part(qn_model *model, qn_model_part part) {
    part.name = qn_arena_copy(&model->names, part.name, strlen(part.name) + 1);
    *QN_PUSH(model->parts) = part;
    model->bounds =
        qn_box_union(model->bounds, qn_mat4_box(&part.matrix, qn_mesh_bounds(part.mesh)));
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
#ifdef QN_ASSIMP_LIBRARY
    return qn_model_read_with_assimp(model, path, err);
#else
    return qn_fail(err, path, 0, "this build reads no OBJ or glTF: it needs QUOIN_MODELS");
#endif
}

static bool check_parts(const qn_model *model, const char *path, qn_error *err) {
    if (model->parts.count == 0) {
        return qn_fail(err, path, 0, "it has no faces to draw");
    }
    return qn_v3_is_finite(qn_v3_sub(model->bounds.max, model->bounds.min)) ||
           qn_fail(err, path, 0, "damaged: its size is not finite");
}

qn_model *qn_model_load(const char *path, qn_error *err) {
    qn_model *model = QN_NEW(qn_model);
    model->bounds = qn_box_empty();
    if (!read_parts(model, path, err) || !check_parts(model, path, err)) {
        qn_model_destroy(model);
        return NULL;
    }
    return model;
}

void qn_model_destroy(qn_model *model) {
    if (!model) {
        return;
    }
    for (int32_t i = 0; i < model->meshes.count; i++) {
        qn_mesh_destroy(model->meshes.items[i]);
    }
    for (int32_t i = 0; i < model->textures.count; i++) {
        qn_texture_destroy(model->textures.items[i]);
    }
    qn_free(model->parts.items);
    qn_free(model->meshes.items);
    qn_free(model->textures.items);
    qn_arena_free(&model->names);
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

void qn_scene_model(qn_scene *scene, const qn_model *model, qn_mat4 matrix) {
    for (int32_t i = 0; i < model->parts.count; i++) {
        const qn_model_part *part = &model->parts.items[i];
        qn_scene_mesh(scene, part->mesh, &part->material, qn_mat4_multiply(matrix, part->matrix));
    }
}
