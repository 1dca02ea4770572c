/* A look through a glTF file's JSON before assimp is given it. */
#include "core/json.h"
#include "import/binary.h"
#include "import/model/model.h"

#include <quoin/file.h>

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

static bool check_sizes(const qn_json *file, const char *list_name, const char *key, int32_t most) {
    const json_t *list = json_object_get(file->root, list_name);
    for (size_t i = 0; i < json_array_size(list); i++) {
        const json_t *item = json_array_get(list, i);
        const double size = json_number_value(json_object_get(item, key));
        if (size < 0 || size > most) {
            return qn_json_fail(file, item, key, "a \"%s\" of %.0f is outside the limit of %d", key,
                                size, most);
        }
    }
    return true;
}

static bool check_sparse_accessors(const qn_json *file) {
    const json_t *accessors = json_object_get(file->root, "accessors");
    for (size_t i = 0; i < json_array_size(accessors); i++) {
        const json_t *accessor = json_array_get(accessors, i);
        const json_t *sparse = json_object_get(accessor, "sparse");
        if (sparse && !(json_object_get(json_object_get(sparse, "indices"), "bufferView") &&
                        json_object_get(json_object_get(sparse, "values"), "bufferView"))) {
            return qn_json_fail(file, accessor, "sparse",
                                "\"sparse\" needs a bufferView for its indices and for its values");
        }
    }
    return true;
}

static bool check_json(const qn_json *file, qn_omissions *left_out) {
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
           check_sparse_accessors(file) && check_sizes(file, "accessors", "count", MAX_ELEMENTS) &&
           check_sizes(file, "buffers", "byteLength", QN_MAX_FILE_BYTES);
}

/* A GLB file is a header and then chunks, of which the first is the JSON. */
static bool open_binary(qn_json *json, const char *path, qn_error *err) {
    enum { GLTF_MAGIC = 0x46546c67, JSON_MAGIC = 0x4e4f534a, VERSION = 2 };
    qn_buffer file;
    if (!qn_file_read(path, &file, err)) {
        return false;
    }
    qn_binary bytes = {(const uint8_t *)file.bytes, file.size};
    const uint32_t magic = qn_binary_u32(&bytes);
    const uint32_t version = qn_binary_u32(&bytes);
    const uint32_t file_size = qn_binary_u32(&bytes);
    const uint32_t text_size = qn_binary_u32(&bytes);
    const uint32_t chunk_magic = qn_binary_u32(&bytes);
    const qn_binary text = qn_binary_take(&bytes, text_size);
    bool ok = false;
    if (magic != GLTF_MAGIC) {
        qn_fail(err, path, 0, "not a GLB file");
    } else if (bytes.cut_short || file_size > file.size) {
        qn_fail(err, path, 0, "the file is cut short");
    } else if (version != VERSION || chunk_magic != JSON_MAGIC) {
        qn_fail(err, path, 0, "damaged, or not version %d of GLB", VERSION);
    } else {
        qn_buffer_append(&json->text, text.next, text.left);
        ok = qn_json_parse(json);
    }
    qn_buffer_free(&file);
    return ok;
}

bool qn_gltf_check(const char *path, qn_omissions *left_out, qn_error *err) {
    qn_json file = {.path = path, .err = err};
    const bool opened = qn_path_has_extension(path, ".glb") ? open_binary(&file, path, err)
                                                            : qn_json_open(&file, path, err);
    const bool ok = opened && check_json(&file, left_out);
    qn_json_close(&file);
    return ok;
}
