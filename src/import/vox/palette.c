/* Colours and materials. */
#include "import/vox/document.h"

#include <quoin/number.h>

#include <string.h>

/* Glass keeps this much of its alpha however clear it is, since nothing here refracts. */
static const float LEAST_GLASS_OPACITY = 0.25F;

/* A 6x6x6 cube from white down, without black; then ramps of red, green, blue and grey through
 * the ten levels that the cube lacks. */
void qn_vox_default_palette(qn_voxel_look palette[QN_VOXEL_KINDS]) {
    enum { SIDE = 6, STEP = 0x33 };
    static const uint32_t LEVELS[] = {0xee, 0xdd, 0xbb, 0xaa, 0x88, 0x77, 0x55, 0x44, 0x22, 0x11};
    static const uint32_t RAMPS[] = {0x010000, 0x000100, 0x000001, 0x010101};
    qn_voxel_look *next = palette + 1;
    for (uint32_t i = 0; i < SIDE * SIDE * SIDE - 1; i++) {
        const uint32_t steps = (i / SIDE / SIDE) << 16 | (i / SIDE % SIDE) << 8 | i % SIDE;
        (next++)->color = qn_rgb(0xffffff - steps * STEP);
    }
    for (int32_t ramp = 0; ramp < QN_COUNT(RAMPS); ramp++) {
        for (int32_t level = 0; level < QN_COUNT(LEVELS); level++) {
            (next++)->color = qn_rgb(RAMPS[ramp] * LEVELS[level]);
        }
    }
}

/* The file's first colour is index 1. MagicaVoxel ignores the alpha here. */
bool qn_vox_read_palette(qn_vox_document *document, qn_binary *chunk) {
    for (int32_t kind = 1; kind < QN_VOXEL_KINDS; kind++) {
        qn_color *color = &document->voxels.palette[kind].color;
        color->r = qn_binary_u8(chunk);
        color->g = qn_binary_u8(chunk);
        color->b = qn_binary_u8(chunk);
        qn_binary_skip(chunk, 1);
    }
    return true;
}

/* A number from 0 to 1. */
static float find_share(qn_binary properties, const char *key, float otherwise) {
    double value = 0;
    const bool given = qn_number_parse(qn_vox_text(qn_vox_find(properties, key)).text, &value);
    return given ? (float)fmin(fmax(value, 0), 1) : otherwise;
}

static uint8_t glass_alpha(float transparency) {
    return (uint8_t)(qn_lerp(1, LEAST_GLASS_OPACITY, transparency) * UINT8_MAX);
}

/* Older versions give the strength of every type as "_weight", newer ones by its own name. */
bool qn_vox_read_material(qn_vox_document *document, qn_binary *chunk) {
    const uint32_t kind = qn_binary_u32(chunk);
    const qn_binary properties = qn_vox_take_dictionary(chunk);
    const qn_vox_value type = qn_vox_text(qn_vox_find(properties, "_type"));
    if (kind == 0 || kind >= QN_VOXEL_KINDS || !type.text[0] ||
        strcmp(type.text, "_diffuse") == 0) {
        return true;
    }
    qn_voxel_look *look = &document->voxels.palette[kind];
    const float weight = find_share(properties, "_weight", 0);
    const bool is_blend = strcmp(type.text, "_blend") == 0;
    const bool is_metal = is_blend || strcmp(type.text, "_metal") == 0;
    const bool is_glass = is_blend || strcmp(type.text, "_glass") == 0;
    if (is_metal) {
        look->metallic = find_share(properties, "_metal", weight);
    }
    if (is_glass) {
        look->color.a =
            glass_alpha(find_share(properties, "_trans", find_share(properties, "_alpha", weight)));
    }
    if (is_metal || is_glass) {
        look->smoothness = 1 - find_share(properties, "_rough", 0);
    } else if (strcmp(type.text, "_emit") == 0) {
        look->glow = find_share(properties, "_emit", weight);
    } else {
        qn_omit(&document->voxels.left_out, "materials of the type %s", type.text);
    }
    return true;
}

bool qn_vox_read_old_material(qn_vox_document *document, qn_binary *chunk) {
    enum { DIFFUSE, METAL, GLASS, EMISSIVE };
    const uint32_t kind = qn_binary_u32(chunk);
    const uint32_t type = qn_binary_u32(chunk);
    const uint32_t weight_bits = qn_binary_u32(chunk);
    float weight = 0;
    memcpy(&weight, &weight_bits, sizeof weight);
    weight = qn_clampf(weight, 0, 1);
    if (kind > 0 && kind < QN_VOXEL_KINDS) {
        qn_voxel_look *look = &document->voxels.palette[kind];
        look->metallic = look->smoothness = type == METAL ? weight : 0;
        look->color.a = glass_alpha(type == GLASS ? weight : 0);
        look->glow = type == EMISSIVE ? weight : 0;
    }
    return true;
}
