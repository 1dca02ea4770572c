/* assimp's materials as Quoin's. */
#include "import/assimp/job.h"

#include <assimp/GltfMaterial.h>

#include <string.h>

enum { GLTF_NEAREST = 9728 };

typedef struct {
    qn_assimp_job *job;
    const struct aiMaterial *source;
} reader;

/* What assimp's AI_MATKEY_ macros stand for. */
typedef struct {
    const char *name;
    unsigned type, index;
} key;

/* Leaves `out` alone if the material has no such property. */
static bool get_floats(reader self, key k, float *out, unsigned count) {
    return self.job->calls.aiGetMaterialFloatArray(self.source, k.name, k.type, k.index, out,
                                                   &count) == aiReturn_SUCCESS;
}

static float get_float(reader self, key k, float otherwise) {
    get_floats(self, k, &otherwise, 1);
    return otherwise;
}

static float get_share(reader self, key k, float otherwise) {
    return qn_clampf(get_float(self, k, otherwise), 0, 1);
}

static int get_int(reader self, key k) {
    int value = 0;
    self.job->calls.aiGetMaterialIntegerArray(self.source, k.name, k.type, k.index, &value,
                                              &(unsigned){1});
    return value;
}

static struct aiString get_text(reader self, key k) {
    struct aiString text = {0};
    self.job->calls.aiGetMaterialString(self.source, k.name, k.type, k.index, &text);
    return text;
}

static qn_color get_color(reader self, key k, float otherwise) {
    float rgba[] = {otherwise, otherwise, otherwise, 1};
    get_floats(self, k, rgba, QN_COUNT(rgba));
    return qn_assimp_color(self.job, (struct aiColor4D){rgba[0], rgba[1], rgba[2], rgba[3]});
}

static bool has_picture(reader self, enum aiTextureType type) {
    return get_text(self, (key){AI_MATKEY_TEXTURE(type, 0)}).length > 0;
}

static bool get_picture(reader self, enum aiTextureType type, const qn_texture **texture) {
    const struct aiString name = get_text(self, (key){AI_MATKEY_TEXTURE(type, 0)});
    return name.length == 0 || qn_assimp_load_picture(self.job, name.data, texture);
}

static uint8_t to_byte(float level) {
    return (uint8_t)lroundf(qn_clampf(level, 0, 1) * UINT8_MAX);
}

/* The sRGB transfer function. */
static float to_gamma(float linear) {
    return linear <= 0.0031308F ? 12.92F * linear : 1.055F * powf(linear, 1 / 2.4F) - 0.055F;
}

qn_color qn_assimp_color(const qn_assimp_job *job, struct aiColor4D color) {
    if (job->is_gltf) {
        color =
            (struct aiColor4D){to_gamma(color.r), to_gamma(color.g), to_gamma(color.b), color.a};
    }
    const qn_color result = {to_byte(color.r), to_byte(color.g), to_byte(color.b),
                             to_byte(color.a)};
    /* All zero would count as white. */
    return result.a > 0 ? result : (qn_color){result.r, result.g, result.b, 1};
}

/* glTF keeps metal in blue and roughness in green, and scales each by a factor. */
static const qn_texture *convert_metal_map(qn_model *model, const qn_material *factors) {
    const qn_image *source = qn_texture_image(factors->metal_map);
    qn_image image;
    qn_image_create(&image, source->width, source->height, NULL);
    for (int32_t i = 0; i < image.width * image.height; i++) {
        const float metal = factors->metallic * (float)source->pixels[i].b / UINT8_MAX;
        const float rough = (1 - factors->smoothness) * (float)source->pixels[i].g / UINT8_MAX;
        image.pixels[i] = (qn_color){to_byte(metal), to_byte(1 - rough), 0, UINT8_MAX};
    }
    const qn_texture *texture = qn_model_add_texture(model, &image);
    qn_image_free(&image);
    return texture;
}

static bool read_gltf(reader self, qn_material *material) {
    qn_omissions *left_out = &self.job->model->left_out;
    material->color = get_color(self, (key){AI_MATKEY_COLOR_DIFFUSE}, 1);
    material->two_sided = get_int(self, (key){AI_MATKEY_TWOSIDED});
    material->normal_strength =
        get_float(self, (key){AI_MATKEY_GLTF_TEXTURE_SCALE(aiTextureType_NORMALS, 0)}, 1);
    if (get_int(self, (key){AI_MATKEY_SHADING_MODEL}) == aiShadingMode_Unlit) {
        material->shading = QN_SHADE_UNLIT;
    }
    const struct aiString alpha = get_text(self, (key){AI_MATKEY_GLTF_ALPHAMODE});
    if (strcmp(alpha.data, "BLEND") == 0) {
        material->surface = QN_SURFACE_BLENDED;
    } else if (strcmp(alpha.data, "MASK") == 0) {
        material->surface = QN_SURFACE_CUTOUT;
        if (get_float(self, (key){AI_MATKEY_GLTF_ALPHACUTOFF}, 0.5F) != 0.5F) {
            qn_omit(left_out, "alpha cut-offs other than 0.5");
        }
    }
    if (get_floats(self, (key){AI_MATKEY_GLOSSINESS_FACTOR}, &material->smoothness, 1)) {
        material->smoothness = qn_clampf(material->smoothness, 0, 1);
        return true;
    }
    material->metallic = get_share(self, (key){AI_MATKEY_METALLIC_FACTOR}, 0);
    material->smoothness = 1 - get_share(self, (key){AI_MATKEY_ROUGHNESS_FACTOR}, 1);
    if (!get_picture(self, aiTextureType_UNKNOWN, &material->metal_map)) {
        return false;
    }
    if (material->metal_map) {
        material->metal_map = convert_metal_map(self.job->model, material);
    }
    return true;
}

static bool has_clear_pixels(const qn_texture *texture) {
    const qn_image *image = qn_texture_image(texture);
    for (int32_t i = 0; i < image->width * image->height; i++) {
        if (image->pixels[i].a <= UINT8_MAX / 2) {
            return true;
        }
    }
    return false;
}

/* A height map is grey; a normal map is mostly blue. */
static bool is_normal_map(const qn_texture *texture) {
    enum { LEAST_BLUE_LEAD = 32 };
    const qn_image *image = qn_texture_image(texture);
    int64_t lead = 0;
    for (int32_t i = 0; i < image->width * image->height; i++) {
        lead += image->pixels[i].b - image->pixels[i].r;
    }
    return lead / (image->width * image->height) > LEAST_BLUE_LEAD;
}

/* assimp makes up a grey material for a name that no MTL file defines. */
static void check_defined(reader self) {
    const struct aiString name = get_text(self, (key){AI_MATKEY_NAME});
    if (strcmp(name.data, AI_DEFAULT_MATERIAL_NAME) != 0 &&
        qn_name_index_find(&self.job->material_names, name.data) < 0) {
        qn_omit(&self.job->model->left_out, "the material \"%s\", which is not defined", name.data);
    }
}

static bool read_mtl(reader self, qn_material *material) {
    const float sharpest = 1000; /* The top of the range of Ns. */
    check_defined(self);
    /* Exporters disagree on what Kd is beside a picture, and many write black. */
    material->color =
        material->albedo ? qn_rgb(0xffffff) : get_color(self, (key){AI_MATKEY_COLOR_DIFFUSE}, 1);
    material->color.a = (uint8_t)qn_max(to_byte(get_share(self, (key){AI_MATKEY_OPACITY}, 1)), 1);
    if (material->color.a < UINT8_MAX) {
        material->surface = QN_SURFACE_BLENDED;
    } else if (material->albedo && has_clear_pixels(material->albedo)) {
        material->surface = QN_SURFACE_CUTOUT;
    } else if (has_picture(self, aiTextureType_OPACITY)) {
        qn_omit(&self.job->model->left_out, "separate opacity maps");
    }
    const qn_color specular = get_color(self, (key){AI_MATKEY_COLOR_SPECULAR}, 0);
    if (specular.r || specular.g || specular.b) {
        const float shininess = get_float(self, (key){AI_MATKEY_SHININESS}, 0) / sharpest;
        material->smoothness = sqrtf(qn_clampf(shininess, 0, 1));
    }
    material->metallic = get_share(self, (key){AI_MATKEY_METALLIC_FACTOR}, 0);
    if (has_picture(self, aiTextureType_METALNESS) ||
        has_picture(self, aiTextureType_DIFFUSE_ROUGHNESS)) {
        qn_omit(&self.job->model->left_out, "separate metal and roughness maps");
    }
    if (!get_picture(self, aiTextureType_HEIGHT, &material->height_map)) {
        return false;
    }
    /* Blender, among others, writes its normal maps as "map_Bump". */
    if (!material->normal_map && material->height_map && is_normal_map(material->height_map)) {
        material->normal_map = material->height_map;
        material->height_map = NULL;
    }
    return true;
}

/* Undoes assimp's change of KHR_texture_transform to a turn about the picture's middle, y up. */
static void read_uv_transform(reader self, enum aiTextureType type, qn_assimp_surface *surface) {
    enum { MOVE_X, MOVE_Y, SCALE_X, SCALE_Y, ROTATION, NUMBERS };
    float given[NUMBERS] = {[SCALE_X] = 1, [SCALE_Y] = 1};
    get_floats(self, (key){AI_MATKEY_UVTRANSFORM(type, 0)}, given, NUMBERS);
    const float cosine = cosf(-given[ROTATION]);
    const float sine = sinf(-given[ROTATION]);
    surface->u_axis = qn_v2_scale(qn_v2(cosine, -sine), given[SCALE_X]);
    surface->v_axis = qn_v2_scale(qn_v2(sine, cosine), given[SCALE_Y]);
    surface->uv_offset.x = given[MOVE_X] - given[SCALE_X] * (1 + sine - cosine) / 2;
    surface->uv_offset.y = 1 - given[MOVE_Y] + given[SCALE_Y] * (sine + cosine - 3) / 2;
}

/* Quoin reads all of a material's pictures alike, so the first of them decides how. */
static void read_sampling(reader self, qn_assimp_surface *surface) {
    static const enum aiTextureType TYPES[] = {aiTextureType_DIFFUSE, aiTextureType_NORMALS,
                                               aiTextureType_EMISSIVE, aiTextureType_UNKNOWN};
    qn_omissions *left_out = &self.job->model->left_out;
    enum aiTextureType first = aiTextureType_DIFFUSE;
    for (int32_t i = 0; i < QN_COUNT(TYPES); i++) {
        first = has_picture(self, first) ? first : TYPES[i];
        if (has_picture(self, TYPES[i]) && get_int(self, (key){AI_MATKEY_UVWSRC(TYPES[i], 0)}) !=
                                               get_int(self, (key){AI_MATKEY_UVWSRC(first, 0)})) {
            qn_omit(left_out, "a second set of texture coordinates");
        }
    }
    surface->uv_set = (uint32_t)get_int(self, (key){AI_MATKEY_UVWSRC(first, 0)});
    read_uv_transform(self, first, surface);
    const int across = get_int(self, (key){AI_MATKEY_MAPPINGMODE_U(first, 0)});
    const int down = get_int(self, (key){AI_MATKEY_MAPPINGMODE_V(first, 0)});
    surface->material.clamp = across == aiTextureMapMode_Clamp && down == aiTextureMapMode_Clamp;
    if (across != down || across == aiTextureMapMode_Mirror) {
        qn_omit(left_out, "mirrored or one-way repeating of pictures");
    }
    const int filter = get_int(self, (key){AI_MATKEY_GLTF_MAPPINGFILTER_MAG(first, 0)});
    surface->material.sampling = filter == GLTF_NEAREST ? QN_SAMPLE_NEAREST : QN_SAMPLE_TRILINEAR;
}

static void name_unused_pictures(reader self) {
    static const struct {
        enum aiTextureType type;
        const char *name;
    } UNUSED[] = {
        {aiTextureType_LIGHTMAP, "occlusion maps"},    {aiTextureType_AMBIENT, "ambient maps"},
        {aiTextureType_SPECULAR, "specular maps"},     {aiTextureType_SHININESS, "gloss maps"},
        {aiTextureType_REFLECTION, "reflection maps"}, {aiTextureType_DISPLACEMENT, "displacement"},
    };
    for (int32_t i = 0; i < QN_COUNT(UNUSED); i++) {
        if (has_picture(self, UNUSED[i].type)) {
            qn_omit(&self.job->model->left_out, "%s", UNUSED[i].name);
        }
    }
}

bool qn_assimp_read_surface(qn_assimp_job *job, const struct aiMaterial *source,
                            qn_assimp_surface *surface) {
    const reader self = {job, source};
    qn_material *material = &surface->material;
    if (!get_picture(self, aiTextureType_DIFFUSE, &material->albedo) ||
        !get_picture(self, aiTextureType_NORMALS, &material->normal_map) ||
        !get_picture(self, aiTextureType_EMISSIVE, &material->emission_map)) {
        return false;
    }
    if (job->is_gltf || !material->emission_map) {
        material->emission = get_color(self, (key){AI_MATKEY_COLOR_EMISSIVE}, 0);
    }
    read_sampling(self, surface);
    name_unused_pictures(self);
    return job->is_gltf ? read_gltf(self, material) : read_mtl(self, material);
}
