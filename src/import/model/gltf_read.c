/* Reads a glTF file, and rewrites the parts of its JSON that assimp misreads or dies on. */
#include "import/binary.h"
#include "import/model/gltf.h"

#include <quoin/file.h>

#include <math.h>

/* A GLB file is a header and then chunks, of which the first is the JSON. */
enum { GLB_MAGIC = 0x46546c67, JSON_MAGIC = 0x4e4f534a, GLB_VERSION = 2, GLB_JSON_AT = 20 };

/* glTF allows the index 3 to be written "3.0", which assimp passes over. Returns a new reference.
 */
static json_t *with_whole_numbers(json_t *value) {
    const double number = json_real_value(value);
    if (json_is_real(value) && number == floor(number) && fabs(number) <= UINT32_MAX) {
        return json_integer((json_int_t)number);
    }
    for (size_t i = 0; i < json_array_size(value); i++) {
        json_array_set_new(value, i, with_whole_numbers(json_array_get(value, i)));
    }
    for (void *at = json_object_iter(value); at; at = json_object_iter_next(value, at)) {
        json_object_iter_set_new(value, at, with_whole_numbers(json_object_iter_value(at)));
    }
    return json_incref(value);
}

/* A skin need not have bind matrices, but assimp reads them regardless. */
static void drop_unbound_skins(json_t *root) {
    const json_t *skins = json_object_get(root, "skins");
    const json_t *nodes = json_object_get(root, "nodes");
    for (size_t i = 0; i < json_array_size(nodes); i++) {
        json_t *node = json_array_get(nodes, i);
        const json_int_t index = json_integer_value(json_object_get(node, "skin"));
        const json_t *skin = json_array_get(skins, (size_t)index);
        const json_t *matrices = json_object_get(skin, "inverseBindMatrices");
        if (!json_is_integer(matrices)) {
            json_object_del(node, "skin");
        }
    }
}

/* assimp dies on a type with no slash. Any will do: pictures are told apart by their bytes. */
static void level_picture_types(json_t *root) {
    const json_t *images = json_object_get(root, "images");
    for (size_t i = 0; i < json_array_size(images); i++) {
        json_object_set_new(json_array_get(images, i), "mimeType", json_string("image/png"));
    }
}

static bool rewrite_json(qn_json *file, qn_omissions *left_out, qn_buffer *out) {
    if (!qn_json_parse(file) || !qn_gltf_check(file, left_out)) {
        return false;
    }
    json_t *root = with_whole_numbers(file->root);
    json_object_del(root, "animations");
    drop_unbound_skins(root);
    level_picture_types(root);
    qn_json_append(out, root, JSON_COMPACT);
    json_decref(root);
    return true;
}

/* Gives `file` the JSON, and leaves the other chunks in `bytes`. */
static bool take_json_chunk(qn_json *file, qn_binary *bytes) {
    const size_t size = bytes->left;
    const uint32_t magic = qn_binary_u32(bytes);
    const uint32_t version = qn_binary_u32(bytes);
    const uint32_t stated_size = qn_binary_u32(bytes);
    const uint32_t text_size = qn_binary_u32(bytes);
    const uint32_t chunk_magic = qn_binary_u32(bytes);
    const qn_binary text = qn_binary_take(bytes, text_size);
    if (magic != GLB_MAGIC) {
        return qn_fail(file->err, file->path, 0, "not a GLB file");
    }
    if (bytes->cut_short || stated_size > size) {
        return qn_fail(file->err, file->path, 0, "the file is cut short");
    }
    if (version != GLB_VERSION || chunk_magic != JSON_MAGIC) {
        return qn_fail(file->err, file->path, 0, "damaged, or not version %d of GLB", GLB_VERSION);
    }
    qn_buffer_append(&file->text, text.next, text.left);
    return true;
}

static void write_glb(qn_buffer *out, qn_buffer *json, qn_binary other_chunks) {
    while (json->size % sizeof(uint32_t) != 0) {
        qn_buffer_print(json, " ");
    }
    const size_t header[] = {GLB_MAGIC, GLB_VERSION, GLB_JSON_AT + json->size + other_chunks.left,
                             json->size, JSON_MAGIC};
    for (int32_t i = 0; i < QN_COUNT(header); i++) {
        qn_buffer_append_le(out, header[i], sizeof(uint32_t));
    }
    qn_buffer_append(out, json->bytes, json->size);
    qn_buffer_append(out, other_chunks.next, other_chunks.left);
}

static bool rewrite_glb(qn_json *file, qn_omissions *left_out, qn_buffer *out) {
    qn_buffer whole;
    if (!qn_file_read(file->path, &whole, file->err)) {
        return false;
    }
    qn_binary bytes = {(const uint8_t *)whole.bytes, whole.size};
    qn_buffer json = {0};
    const bool ok = take_json_chunk(file, &bytes) && rewrite_json(file, left_out, &json);
    if (ok) {
        write_glb(out, &json, bytes);
    }
    qn_buffer_free(&json);
    qn_buffer_free(&whole);
    return ok;
}

bool qn_gltf_read(const char *path, qn_buffer *out, qn_omissions *left_out, qn_error *err) {
    qn_json file = {.path = path, .err = err};
    const bool ok =
        qn_path_has_extension(path, ".glb")
            ? rewrite_glb(&file, left_out, out)
            : qn_file_read_text(path, &file.text, err) && rewrite_json(&file, left_out, out);
    qn_json_close(&file);
    return ok;
}
