/* assimp's meshes and nodes as a model's parts. */
#include "import/assimp/job.h"

#include <string.h>

/* A mesh is made when a node first shows it, so that what is unused can do no harm. */
typedef struct {
    qn_assimp_job *job;
    const qn_mesh **meshes;
    qn_assimp_surface *surfaces;
    bool *surface_is_read;
} builder;

static qn_vec3 vector_of(struct aiVector3D v) {
    return qn_v3(v.x, v.y, v.z);
}

static qn_mat4 matrix_of(const struct aiMatrix4x4 *m) {
    return qn_mat4_from_axes(qn_v3(m->a1, m->b1, m->c1), qn_v3(m->a2, m->b2, m->c2),
                             qn_v3(m->a3, m->b3, m->c3), qn_v3(m->a4, m->b4, m->c4));
}

/* OBJ and glTF have y up and face +z. */
static qn_mat4 matrix_in_model(const struct aiNode *node) {
    const qn_mat4 y_up_to_z_up =
        qn_mat4_from_axes(qn_v3(1, 0, 0), qn_v3(0, 0, 1), qn_v3(0, -1, 0), qn_v3(0, 0, 0));
    return qn_mat4_multiply(node->mParent ? matrix_in_model(node->mParent) : y_up_to_z_up,
                            matrix_of(&node->mTransformation));
}

static const struct aiNode *find_node(const struct aiNode *node, const char *name) {
    const struct aiNode *found = strcmp(node->mName.data, name) == 0 ? node : NULL;
    for (unsigned i = 0; !found && i < node->mNumChildren; i++) {
        found = find_node(node->mChildren[i], name);
    }
    return found;
}

/* A skinned mesh follows its bones, not its node. In its bind pose any one of them will do. */
static qn_mat4 matrix_of_mesh(const struct aiScene *scene, const struct aiNode *node,
                              const struct aiMesh *mesh) {
    const struct aiBone *bone = mesh->mNumBones > 0 ? mesh->mBones[0] : NULL;
    const struct aiNode *joint = bone ? find_node(scene->mRootNode, bone->mName.data) : NULL;
    return joint ? qn_mat4_multiply(matrix_in_model(joint), matrix_of(&bone->mOffsetMatrix))
                 : matrix_in_model(node);
}

static qn_vertex vertex_of(const qn_assimp_job *job, const struct aiMesh *mesh,
                           const qn_assimp_surface *surface, unsigned index) {
    qn_vertex vertex = {.position = vector_of(mesh->mVertices[index])};
    if (mesh->mNormals) {
        vertex.normal = qn_v3_normalize(vector_of(mesh->mNormals[index]));
    }
    if (mesh->mColors[0]) {
        vertex.color = qn_assimp_color(job, mesh->mColors[0][index]);
    }
    if (surface->uv_set < AI_MAX_NUMBER_OF_TEXTURECOORDS && mesh->mTextureCoords[surface->uv_set]) {
        const struct aiVector3D uv = mesh->mTextureCoords[surface->uv_set][index];
        const qn_vec2 across = qn_v2_scale(surface->u_axis, uv.x);
        const qn_vec2 down = qn_v2_scale(surface->v_axis, 1 - uv.y); /* assimp's v runs up. */
        vertex.uv = qn_v2_add(qn_v2_add(across, down), surface->uv_offset);
    }
    return vertex;
}

static const qn_mesh *convert_mesh(const qn_assimp_job *job, const struct aiMesh *source,
                                   const qn_assimp_surface *surface) {
    qn_mesh_data data = {0};
    for (unsigned i = 0; i < source->mNumVertices; i++) {
        qn_mesh_add_vertex(&data, vertex_of(job, source, surface, i));
    }
    for (unsigned i = 0; i < source->mNumFaces; i++) {
        const struct aiFace *face = &source->mFaces[i];
        if (face->mNumIndices == 3) {
            qn_mesh_add_triangle(&data, face->mIndices[0], face->mIndices[1], face->mIndices[2]);
        } else {
            qn_omit(&job->model->left_out, "points and lines");
        }
    }
    if (source->mNumAnimMeshes > 0) {
        qn_omit(&job->model->left_out, "morph targets");
    }
    const qn_mesh *mesh = qn_model_add_mesh(job->model, &data);
    qn_mesh_data_free(&data);
    return mesh;
}

static bool add_part(builder *self, const struct aiNode *node, unsigned index) {
    const struct aiScene *scene = self->job->scene;
    const struct aiMesh *source = scene->mMeshes[index];
    const unsigned material = source->mMaterialIndex;
    qn_assimp_surface *surface = &self->surfaces[material];
    if (!self->surface_is_read[material] &&
        !qn_assimp_read_surface(self->job, scene->mMaterials[material], surface)) {
        return false;
    }
    self->surface_is_read[material] = true;
    if (!self->meshes[index]) {
        self->meshes[index] = convert_mesh(self->job, source, surface);
    }
    qn_model_part part = {node->mName.data, self->meshes[index], surface->material,
                          matrix_of_mesh(scene, node, source)};
    if (source->mColors[0] && !self->job->is_gltf) {
        /* In an OBJ file the colours of vertices replace the material's. */
        part.material.color = (qn_color){UINT8_MAX, UINT8_MAX, UINT8_MAX, part.material.color.a};
    }
    if (qn_mesh_triangle_count(part.mesh) > 0) {
        qn_model_add_part(self->job->model, part);
    }
    return true;
}

static bool add_node(builder *self, const struct aiNode *node) {
    bool ok = true;
    for (unsigned i = 0; ok && i < node->mNumMeshes; i++) {
        ok = add_part(self, node, node->mMeshes[i]);
    }
    for (unsigned i = 0; ok && i < node->mNumChildren; i++) {
        ok = add_node(self, node->mChildren[i]);
    }
    return ok;
}

static bool add_scene(qn_assimp_job *job) {
    builder self = {job, QN_NEW_ARRAY(const qn_mesh *, job->scene->mNumMeshes),
                    QN_NEW_ARRAY(qn_assimp_surface, job->scene->mNumMaterials),
                    QN_NEW_ARRAY(bool, job->scene->mNumMaterials)};
    const bool ok = add_node(&self, job->scene->mRootNode);
    qn_free(self.meshes);
    qn_free(self.surfaces);
    qn_free(self.surface_is_read);
    return ok;
}

bool qn_model_read_with_assimp(qn_model *model, const char *path, qn_error *err) {
    qn_assimp_job job = {model, path, err, .is_gltf = !qn_path_has_extension(path, ".obj")};
    const bool ok = qn_assimp_import(&job) && add_scene(&job);
    if (job.scene) {
        job.calls.aiReleaseImport(job.scene);
    }
    qn_name_index_free(&job.picture_names);
    qn_name_index_free(&job.material_names);
    return ok;
}
