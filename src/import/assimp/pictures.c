/* A model's pictures, inside its file or beside it. */
#include "import/assimp/job.h"

#include <quoin/number.h>

#define UNSUPPORTED ".bmp .tga .tif .tiff .dds .ktx2 .ktx .webp .exr .hdr .psd .gif"

/* assimp calls the pictures that a file holds "*0", "*1" and so on, and leaves them encoded. */
static bool decode(const qn_assimp_job *job, const char *name, qn_image *image, qn_error *err) {
    uint64_t index = 0;
    if (name[0] == '*' && qn_number_parse_unsigned(name + 1, &index) &&
        index < job->scene->mNumTextures) {
        const struct aiTexture *held = job->scene->mTextures[index];
        return qn_image_decode(image, held->pcData, held->mWidth, "a picture inside it", err);
    }
    /* Exporters often write where the picture was on the artist's machine, hence the last. */
    const qn_path places[] = {qn_assimp_resolve(job, name),
                              qn_path_resolve(job->materials_path.text, name),
                              qn_assimp_resolve(job, qn_path_name(name))};
    for (int32_t i = 0; i < QN_COUNT(places); i++) {
        if (qn_file_stat(places[i].text).exists) {
            return qn_image_load(image, places[i].text, err);
        }
    }
    return qn_image_load(image, places[0].text, err);
}

bool qn_assimp_load_picture(qn_assimp_job *job, const char *name, const qn_texture **texture) {
    const int32_t known = qn_name_index_find(&job->picture_names, name);
    if (known >= 0) {
        *texture = job->model->textures.items[known];
        return true;
    }
    if (qn_path_has_extension(name, UNSUPPORTED)) {
        qn_omit(&job->model->left_out, "%s (only PNG and JPEG are read)", name);
        return true;
    }
    qn_image image;
    qn_error cause;
    if (!decode(job, name, &image, &cause)) {
        return QN_ASSIMP_FAIL(job, "%s", cause.message);
    }
    qn_name_index_set(&job->picture_names, name, job->model->textures.count);
    *texture = qn_model_add_texture(job->model, &image);
    qn_image_free(&image);
    return true;
}
