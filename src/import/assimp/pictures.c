/* A model's pictures, inside its file or beside it. */
#include "import/assimp/job.h"

#include <quoin/number.h>

#include <string.h>

static bool is_unsupported(const char *name) {
    static const char *const EXTENSIONS[] = {".bmp", ".tga",  ".tif", ".tiff", ".dds", ".ktx2",
                                             ".ktx", ".webp", ".exr", ".hdr",  ".psd", ".gif"};
    for (int32_t i = 0; i < QN_COUNT(EXTENSIONS); i++) {
        if (qn_path_has_extension(name, EXTENSIONS[i])) {
            return true;
        }
    }
    return false;
}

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
    for (int32_t i = 0; i < job->pictures.count; i++) {
        if (strcmp(job->pictures.items[i].name.text, name) == 0) {
            *texture = job->pictures.items[i].texture;
            return true;
        }
    }
    if (is_unsupported(name)) {
        qn_omit(&job->model->left_out, "%s (only PNG and JPEG are read)", name);
        return true;
    }
    qn_image image;
    qn_error cause;
    if (!decode(job, name, &image, &cause)) {
        return QN_ASSIMP_FAIL(job, "%s", cause.message);
    }
    *texture = qn_model_add_texture(job->model, &image);
    *QN_PUSH(job->pictures) = (qn_assimp_picture){qn_path_format("%s", name), *texture};
    qn_image_free(&image);
    return true;
}
