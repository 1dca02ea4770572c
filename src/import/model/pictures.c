/* A model's pictures, and the textures that are made from them. */
#include "core/files.h"
#include "core/image_codecs.h"
#include "import/model/job.h"

#include <quoin/file.h>

#include <string.h>

#define UNSUPPORTED ".bmp .tga .tif .tiff .dds .ktx2 .ktx .webp .avif .exr .hdr .psd .gif"

enum { PICTURE_LIMIT_MB = 2048 }; /* Decoded, and again as textures. */

static bool spend_on_picture(qn_model_job *job, int32_t width, int32_t height) {
    job->picture_bytes += (double)width * height * sizeof(qn_color);
    return job->picture_bytes <= PICTURE_LIMIT_MB * 0x1p20 ||
           qn_model_job_fail(job, 0, "its pictures take more than the limit of %d MB",
                             PICTURE_LIMIT_MB);
}

static const qn_image *known_image(const qn_model_job *job, const char *name) {
    const int32_t place = qn_name_index_find(&job->image_places, name);
    return place < 0 ? NULL : job->images.items[place];
}

static const qn_image *keep_image(qn_model_job *job, const char *name, qn_image image) {
    qn_image *kept = qn_copy_bytes(&image, sizeof image);
    qn_name_index_set(&job->image_places, name, job->images.count);
    *QN_PUSH(job->images) = kept;
    return spend_on_picture(job, image.width, image.height) ? kept : NULL;
}

/* Exporters often write where the picture was on the artist's machine, hence the later places. */
static qn_path find_picture(const qn_model_job *job, const char *holder, const char *name) {
    const qn_path stated = qn_path_resolve(job->path, name);
    const char *bare = qn_path_name(stated.text);
    const qn_path places[] = {stated, qn_path_resolve(holder, name),
                              qn_path_resolve(job->path, bare), qn_path_resolve(holder, bare)};
    for (int32_t i = 0; i < QN_COUNT(places); i++) {
        if (qn_file_stat(places[i].text).exists) {
            return places[i];
        }
    }
    return stated;
}

const qn_image *qn_model_job_picture(qn_model_job *job, const char *holder, const char *name) {
    if (qn_path_has_extension(name, UNSUPPORTED)) {
        qn_omit(&job->model->left_out, "%s (only PNG and JPEG are read)", name);
        return NULL;
    }
    const qn_path path = find_picture(job, holder, name);
    const qn_image *known = known_image(job, path.text);
    if (known || job->failed) {
        return known;
    }
    qn_image image;
    qn_error cause;
    if (!qn_image_load(&image, path.text, &cause)) {
        qn_model_job_fail(job, 0, "%s", cause.message);
        return NULL;
    }
    return keep_image(job, path.text, image);
}

const qn_image *qn_model_job_decode(qn_model_job *job, const char *name, const void *bytes,
                                    size_t size) {
    qn_image image;
    qn_error cause;
    if (job->failed || !qn_image_decode(&image, bytes, size, name, &cause)) {
        qn_model_job_fail(job, 0, "%s", job->failed ? "" : cause.message);
        return NULL;
    }
    return keep_image(job, name, image);
}

/* The pixel of `image` that lies at (x, y) of a picture the size of `out`. */
static qn_color pixel_under(const qn_image *image, const qn_image *out, int32_t x, int32_t y) {
    if (!image) {
        return qn_rgb(0xffffff);
    }
    if (image->width != out->width || image->height != out->height) {
        x = x * image->width / out->width;
        y = y * image->height / out->height;
    }
    return image->pixels[y * image->width + x];
}

static void mix_pictures(const qn_texture_recipe *recipe, qn_image *out) {
    for (int32_t y = 0; y < out->height; y++) {
        for (int32_t x = 0; x < out->width; x++) {
            const qn_color first = pixel_under(recipe->first, out, x, y);
            out->pixels[y * out->width + x] =
                recipe->mix
                    ? recipe->mix(first, pixel_under(recipe->second, out, x, y), recipe->numbers)
                    : first;
        }
    }
}

/* The two pixels on either side of an enlarged one, and how near it is to the second. */
typedef struct {
    int32_t at[2];
    float share;
} pixel_pair;

static pixel_pair pair_around(int32_t enlarged, int32_t factor, int32_t size, qn_map_edge edge) {
    const float place = ((float)enlarged + 0.5F) / (float)factor - 0.5F;
    pixel_pair pair = {.share = place - floorf(place)};
    for (int32_t i = 0; i < 2; i++) {
        const int32_t at = qn_floor(place) + i;
        pair.at[i] = edge == QN_EDGE_REPEAT ? qn_wrap(at, size) : qn_clamp(at, 0, size - 1);
    }
    return pair;
}

static qn_color mix_in_linear_light(const qn_image *image, pixel_pair across, pixel_pair down) {
    float sum[4] = {0};
    for (int32_t i = 0; i < 4; i++) {
        const qn_color color = image->pixels[down.at[i / 2] * image->width + across.at[i % 2]];
        const float share =
            (i % 2 ? across.share : 1 - across.share) * (i / 2 ? down.share : 1 - down.share);
        sum[0] += qn_srgb_to_linear(color.r) * share;
        sum[1] += qn_srgb_to_linear(color.g) * share;
        sum[2] += qn_srgb_to_linear(color.b) * share;
        sum[3] += (float)color.a / UINT8_MAX * share;
    }
    return (qn_color){qn_linear_to_srgb(sum[0]), qn_linear_to_srgb(sum[1]),
                      qn_linear_to_srgb(sum[2]), qn_level_to_byte(sum[3])};
}

/* The renderers filter sRGB as it is stored, which shows only where a few pixels are spread over
 * many. Such a picture is enlarged beforehand, by an odd factor so that its own pixels survive. */
static void enlarge_if_tiny(qn_model_job *job, qn_image *image, const qn_map_layout *layout) {
    enum { TINY_SIDE = 16, FACTOR = 9 };
    qn_image large;
    if (layout->sampling == QN_SAMPLE_NEAREST || qn_max(image->width, image->height) > TINY_SIDE ||
        !spend_on_picture(job, image->width * FACTOR, image->height * FACTOR) ||
        !qn_image_create(&large, image->width * FACTOR, image->height * FACTOR, NULL)) {
        return;
    }
    for (int32_t y = 0; y < large.height; y++) {
        for (int32_t x = 0; x < large.width; x++) {
            large.pixels[y * large.width + x] =
                mix_in_linear_light(image, pair_around(x, FACTOR, image->width, layout->across),
                                    pair_around(y, FACTOR, image->height, layout->down));
        }
    }
    qn_image_free(image);
    *image = large;
}

static void describe(const qn_texture_recipe *recipe, qn_buffer *key) {
    const qn_map_layout *layout = recipe->smoothed_as;
    qn_buffer_print(key, "%p %p %llx", (const void *)recipe->first, (const void *)recipe->second,
                    (unsigned long long)(uintptr_t)recipe->mix);
    for (int32_t i = 0; i < QN_RECIPE_NUMBERS; i++) {
        qn_buffer_print(key, " %a", (double)recipe->numbers[i]);
    }
    if (layout) {
        qn_buffer_print(key, " %d %d %d", layout->across, layout->down, layout->sampling);
    }
}

static void make_texture(qn_model_job *job, const qn_texture_recipe *recipe) {
    const qn_image *first = recipe->first ? recipe->first : recipe->second;
    const qn_image *second = recipe->second ? recipe->second : first;
    const int32_t width = qn_max(first->width, second->width);
    const int32_t height = qn_max(first->height, second->height);
    qn_image image;
    if (!spend_on_picture(job, width, height) || !qn_image_create(&image, width, height, NULL)) {
        qn_model_job_fail(job, 0, "a picture of %dx%d pixels is past the limit", width, height);
        return;
    }
    mix_pictures(recipe, &image);
    if (recipe->smoothed_as) {
        enlarge_if_tiny(job, &image, recipe->smoothed_as);
    }
    qn_model_add_texture(job->model, &image);
    qn_image_free(&image);
}

const qn_texture *qn_model_job_texture(qn_model_job *job, const qn_texture_recipe *recipe) {
    if (job->failed || (!recipe->first && !recipe->second)) {
        return NULL;
    }
    qn_buffer key = {0};
    describe(recipe, &key);
    int32_t place = qn_name_index_find(&job->texture_places, key.bytes);
    if (place < 0) {
        place = job->model->store->textures.count;
        qn_name_index_set(&job->texture_places, key.bytes, place);
        make_texture(job, recipe);
    }
    qn_buffer_free(&key);
    return job->failed ? NULL : job->model->store->textures.items[place];
}
