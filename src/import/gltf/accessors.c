/* Accessors: typed numbers in a buffer's view, with any stride, and perhaps sparse changes. */
#include "core/arena.h"
#include "import/gltf/gltf.h"

#include <quoin/file.h>

#include <string.h>

/* OpenGL's names for the types of numbers. */
typedef enum {
    TYPE_I8 = 5120,
    TYPE_U8 = 5121,
    TYPE_I16 = 5122,
    TYPE_U16 = 5123,
    TYPE_U32 = 5125,
    TYPE_FLOAT = 5126,
} number_type;

/* How some elements lie in a view. */
typedef struct {
    int32_t type, count, width;
    bool normalized;
} element_form;

static int32_t size_of(int32_t type) {
    switch (type) {
    case TYPE_I8:
    case TYPE_U8:
        return 1;
    case TYPE_I16:
    case TYPE_U16:
        return 2;
    case TYPE_U32:
    case TYPE_FLOAT:
        return 4;
    default:
        return 0;
    }
}

/* Nothing in a model is made of the smaller matrices. */
static int32_t width_of(const char *type) {
    static const struct {
        const char *name;
        int32_t width;
    } TYPES[] = {{"SCALAR", 1}, {"VEC2", 2}, {"VEC3", 3}, {"VEC4", 4}, {"MAT4", 16}};
    for (int32_t i = 0; i < QN_COUNT(TYPES); i++) {
        if (strcmp(type, TYPES[i].name) == 0) {
            return TYPES[i].width;
        }
    }
    return 0;
}

static float number_at(const uint8_t *at, element_form form) {
    switch (form.type) {
    case TYPE_I8:
        return form.normalized ? qn_maxf((float)(int8_t)at[0] / INT8_MAX, -1) : (int8_t)at[0];
    case TYPE_U8:
        return form.normalized ? (float)at[0] / UINT8_MAX : at[0];
    case TYPE_I16: {
        const float whole = (int16_t)(at[0] | at[1] << 8);
        return form.normalized ? qn_maxf(whole / INT16_MAX, -1) : whole;
    }
    case TYPE_U16:
        return (float)(at[0] | at[1] << 8) / (form.normalized ? UINT16_MAX : 1.0F);
    default: {
        const uint32_t bits = qn_binary_u32(&(qn_binary){at, sizeof(uint32_t)});
        float number;
        memcpy(&number, &bits, sizeof number);
        return form.type == TYPE_FLOAT ? number : (float)bits;
    }
    }
}

/* `holder` has the "bufferView" and the "byteOffset". `what` is it, for a message. */
static void read_from_view(qn_gltf *gltf, const json_t *holder, const char *what, element_form form,
                           float *out) {
    const int32_t view = qn_gltf_index(gltf, holder, "bufferView", "bufferViews");
    const qn_binary bytes = view < 0 ? (qn_binary){0} : qn_gltf_view(gltf, view);
    const int64_t size = size_of(form.type);
    const int64_t offset = qn_gltf_whole(gltf, holder, "byteOffset", 0);
    int64_t stride = qn_gltf_whole(gltf, qn_gltf_item(gltf, "bufferViews", view), "byteStride", 0);
    stride = stride > 0 ? stride : size * form.width;
    if (size == 0) {
        qn_gltf_fail(gltf, holder, "componentType", "%s has no known \"componentType\"", what);
    } else if (offset + stride * (form.count - 1) + size * form.width > (int64_t)bytes.left) {
        qn_gltf_fail(gltf, holder, NULL, "%s needs a bufferView that holds its %d elements", what,
                     form.count);
    }
    for (int32_t i = 0; i < form.count && !gltf->job.failed; i++) {
        const uint8_t *element = bytes.next + offset + stride * i;
        for (int32_t k = 0; k < form.width; k++) {
            *out++ = number_at(element + size * k, form);
        }
    }
}

static void apply_sparse(qn_gltf *gltf, const json_t *sparse, element_form whole, float *out) {
    element_form form = whole;
    form.count = qn_gltf_whole(gltf, sparse, "count", 0);
    if (form.count < 1 || form.count > whole.count) {
        qn_gltf_fail(gltf, sparse, "count", "\"sparse\" must change from 1 to %d elements",
                     whole.count);
        return;
    }
    const json_t *indices = json_object_get(sparse, "indices");
    float *places = QN_NEW_ARRAY(float, form.count);
    float *values = QN_NEW_ARRAY(float, (size_t)form.count *(size_t)form.width);
    read_from_view(gltf, indices, "\"sparse.indices\"",
                   (element_form){qn_gltf_whole(gltf, indices, "componentType", 0), form.count, 1},
                   places);
    read_from_view(gltf, json_object_get(sparse, "values"), "\"sparse.values\"", form, values);
    for (int32_t i = 0; i < form.count && !gltf->job.failed; i++) {
        if (places[i] >= 0 && places[i] < (double)whole.count) {
            memcpy(out + (int32_t)places[i] * form.width, values + i * form.width,
                   (size_t)form.width * sizeof *out);
        } else {
            qn_gltf_fail(gltf, sparse, "indices", "a sparse index is out of range");
        }
    }
    qn_free(places);
    qn_free(values);
}

static qn_gltf_elements read_accessor(qn_gltf *gltf, int32_t index) {
    const json_t *accessor = qn_gltf_item(gltf, "accessors", index);
    const element_form form = {qn_gltf_whole(gltf, accessor, "componentType", 0),
                               qn_gltf_whole(gltf, accessor, "count", 0),
                               width_of(qn_json_text(accessor, "type")),
                               json_is_true(json_object_get(accessor, "normalized"))};
    const double size = (double)form.count * form.width * sizeof(float);
    if (!qn_model_job_spend(&gltf->job, size)) {
        return (qn_gltf_elements){0};
    }
    float *numbers = qn_arena_alloc(&gltf->memory, (size_t)size);
    if (size > 0 && qn_gltf_index(gltf, accessor, "bufferView", "bufferViews") >= 0) {
        read_from_view(gltf, accessor, qn_path_format("accessor %d", index).text, form, numbers);
    } else {
        memset(numbers, 0, (size_t)size);
    }
    const json_t *sparse = json_object_get(accessor, "sparse");
    if (size > 0 && json_is_object(sparse)) {
        apply_sparse(gltf, sparse, form, numbers);
    }
    return (qn_gltf_elements){numbers, form.count, form.width};
}

qn_gltf_elements qn_gltf_elements_of(qn_gltf *gltf, const json_t *node, const char *key,
                                     int32_t least, int32_t most) {
    const int32_t index = qn_gltf_index(gltf, node, key, "accessors");
    if (index < 0) {
        return (qn_gltf_elements){0};
    }
    qn_gltf_elements *elements = &gltf->accessors[index];
    if (!elements->numbers) {
        *elements = read_accessor(gltf, index);
    }
    if (elements->width < least || elements->width > most) {
        qn_gltf_fail(gltf, node, key, "accessor %d has the wrong \"type\" for \"%s\"", index, key);
    }
    return gltf->job.failed ? (qn_gltf_elements){0} : *elements;
}
