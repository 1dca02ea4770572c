/* A look through a glTF file's JSON before assimp is given it. */
#include "import/model/gltf.h"

#include <quoin/file.h>
#include <quoin/mesh.h>

#include <string.h>

/* The most that one accessor may hold: as many vertices as fit in the limit for a file. */
enum { MAX_ELEMENTS = QN_MAX_FILE_BYTES / sizeof(qn_vertex) };

static const char *const SUPPORTED_EXTENSIONS[] = {
    "KHR_materials_unlit",
    "KHR_materials_pbrSpecularGlossiness",
    "KHR_texture_transform",
    "KHR_draco_mesh_compression",
};

static bool is_supported(const char *extension) {
    for (int32_t i = 0; i < QN_COUNT(SUPPORTED_EXTENSIONS); i++) {
        if (strcmp(extension, SUPPORTED_EXTENSIONS[i]) == 0) {
            return true;
        }
    }
    return false;
}

static bool check_extensions(const qn_json *file, qn_omissions *left_out) {
    const json_t *required = json_object_get(file->root, "extensionsRequired");
    for (size_t i = 0; i < json_array_size(required); i++) {
        const char *name = json_string_value(json_array_get(required, i));
        if (name && !is_supported(name)) {
            return qn_json_fail(file, required, NULL, "it needs %s, which is not supported", name);
        }
    }
    const json_t *used = json_object_get(file->root, "extensionsUsed");
    for (size_t i = 0; i < json_array_size(used); i++) {
        const char *name = json_string_value(json_array_get(used, i));
        if (name && !is_supported(name)) {
            qn_omit(left_out, "%s", name);
        }
    }
    return true;
}

static bool check_version(const qn_json *file) {
    const json_t *asset = json_object_get(file->root, "asset");
    const char *version = json_string_value(json_object_get(asset, "version"));
    if (!version) {
        return qn_fail(file->err, file->path, 0, "not a glTF file: it has no asset.version");
    }
    return strncmp(version, "2.", 2) == 0 ||
           qn_json_fail(file, asset, "version", "glTF %s is not supported, only 2", version);
}

/* Sets `parents[child]` to one more than its parent's index. */
static bool find_parents(const qn_json *file, const json_t *nodes, size_t *parents) {
    const size_t count = json_array_size(nodes);
    for (size_t node = 0; node < count; node++) {
        const json_t *children = json_object_get(json_array_get(nodes, node), "children");
        for (size_t i = 0; i < json_array_size(children); i++) {
            const json_t *item = json_array_get(children, i);
            const double child = json_is_number(item) ? json_number_value(item) : -1;
            if (child < 0 || child >= (double)count || parents[(size_t)child] > 0) {
                return qn_json_fail(file, children, NULL,
                                    "a child of node %d does not exist, or has two parents",
                                    (int)node);
            }
            parents[(size_t)child] = node + 1;
        }
    }
    return true;
}

static bool check_transform(const qn_json *file, const json_t *node) {
    static const struct {
        const char *key;
        size_t count;
    } PARTS[] = {{"matrix", 16}, {"translation", 3}, {"rotation", 4}, {"scale", 3}};
    for (int32_t i = 0; i < QN_COUNT(PARTS); i++) {
        const json_t *list = json_object_get(node, PARTS[i].key);
        size_t numbers = 0;
        while (json_is_number(json_array_get(list, numbers))) {
            numbers++;
        }
        if (list && numbers != PARTS[i].count) {
            return qn_json_fail(file, node, PARTS[i].key, "\"%s\" must be %d numbers", PARTS[i].key,
                                (int)PARTS[i].count);
        }
    }
    return true;
}

static bool check_nodes(const qn_json *file) {
    const json_t *nodes = json_object_get(file->root, "nodes");
    size_t *parents = QN_NEW_ARRAY(size_t, json_array_size(nodes) + 1);
    bool ok = find_parents(file, nodes, parents);
    for (size_t node = 0; ok && node < json_array_size(nodes); node++) {
        size_t above = parents[node];
        for (int32_t depth = 1; above > 0 && depth < QN_MAX_NESTING; depth++) {
            above = parents[above - 1];
        }
        ok = above == 0 || qn_json_fail(file, nodes, NULL,
                                        "node %d is inside itself, or deeper than the limit of %d",
                                        (int)node, QN_MAX_NESTING);
        ok = ok && check_transform(file, json_array_get(nodes, node));
    }
    qn_free(parents);
    return ok;
}

static double number_in(const json_t *node, const char *key) {
    return json_number_value(json_object_get(node, key));
}

static bool check_sizes(const qn_json *file, const char *list_name, const char *key, int32_t most) {
    const json_t *list = json_object_get(file->root, list_name);
    for (size_t i = 0; i < json_array_size(list); i++) {
        const json_t *item = json_array_get(list, i);
        const double size = number_in(item, key);
        if (size < 0 || size > most) {
            return qn_json_fail(file, item, key, "a \"%s\" of %.0f is outside the limit of %d", key,
                                size, most);
        }
    }
    return true;
}

/* Bytes in one number of an accessor, by OpenGL's name for its type. */
static int32_t component_size(const json_t *node) {
    enum { LAST_BYTE_TYPE = 5121, LAST_SHORT_TYPE = 5123 };
    const double type = number_in(node, "componentType");
    if (type <= LAST_BYTE_TYPE) {
        return 1;
    }
    return type <= LAST_SHORT_TYPE ? 2 : 4;
}

static int32_t component_count(const json_t *accessor) {
    static const struct {
        const char *type;
        int32_t count;
    } TYPES[] = {{"VEC2", 2}, {"VEC3", 3}, {"VEC4", 4}, {"MAT2", 4}, {"MAT3", 9}, {"MAT4", 16}};
    const char *type = json_string_value(json_object_get(accessor, "type"));
    for (int32_t i = 0; type && i < QN_COUNT(TYPES); i++) {
        if (strcmp(type, TYPES[i].type) == 0) {
            return TYPES[i].count;
        }
    }
    return 1;
}

/* Whether `part` names a buffer view that has `size` bytes at its offset. */
static bool fits_its_view(const qn_json *file, const json_t *part, double size) {
    const json_t *views = json_object_get(file->root, "bufferViews");
    const json_t *index = json_object_get(part, "bufferView");
    const double place = json_is_number(index) ? json_number_value(index) : -1;
    if (place < 0 || place >= (double)json_array_size(views)) {
        return false;
    }
    const double offset = number_in(part, "byteOffset");
    return offset >= 0 &&
           offset + size <= number_in(json_array_get(views, (size_t)place), "byteLength");
}

static bool check_sparse_accessor(const qn_json *file, const json_t *accessor) {
    const json_t *sparse = json_object_get(accessor, "sparse");
    if (!sparse) {
        return true;
    }
    const json_t *indices = json_object_get(sparse, "indices");
    const double count = number_in(sparse, "count");
    const double value_bytes = count * component_size(accessor) * component_count(accessor);
    const bool fits = count >= 0 && fits_its_view(file, indices, count * component_size(indices)) &&
                      fits_its_view(file, json_object_get(sparse, "values"), value_bytes);
    return fits ||
           qn_json_fail(
               file, accessor, "sparse",
               "\"sparse\" needs a bufferView that holds its indices, and one for its values");
}

/* A picture inside the text starts with such as "data:image/png;". */
static bool check_image(const qn_json *file, const json_t *image) {
    static const char SCHEME[] = "data:";
    const char *uri = json_string_value(json_object_get(image, "uri"));
    const bool is_inside = uri && strncmp(uri, SCHEME, strlen(SCHEME)) == 0;
    return !is_inside || uri[strcspn(uri, "/;,")] == '/' ||
           qn_json_fail(file, image, "uri", "a \"data:\" picture has no type such as image/png");
}

static bool check_each(const qn_json *file, const char *list_name,
                       bool (*check)(const qn_json *file, const json_t *item)) {
    const json_t *list = json_object_get(file->root, list_name);
    for (size_t i = 0; i < json_array_size(list); i++) {
        if (!check(file, json_array_get(list, i))) {
            return false;
        }
    }
    return true;
}

bool qn_gltf_check(const qn_json *file, qn_omissions *left_out) {
    static const struct {
        const char *key, *name;
    } UNUSED[] = {{"skins", "skinning"}, {"animations", "animation"}, {"cameras", "cameras"}};
    for (int32_t i = 0; i < QN_COUNT(UNUSED); i++) {
        if (json_array_size(json_object_get(file->root, UNUSED[i].key)) > 0) {
            qn_omit(left_out, "%s", UNUSED[i].name);
        }
    }
    if (json_array_size(json_object_get(file->root, "scenes")) > 1) {
        qn_omit(left_out, "all scenes but the default");
    }
    return check_version(file) && check_extensions(file, left_out) && check_nodes(file) &&
           check_each(file, "accessors", check_sparse_accessor) &&
           check_each(file, "images", check_image) &&
           check_sizes(file, "accessors", "count", MAX_ELEMENTS) &&
           check_sizes(file, "buffers", "byteLength", QN_MAX_FILE_BYTES);
}
