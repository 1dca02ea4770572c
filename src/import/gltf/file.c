/* A .gltf or .glb file as a whole. */
#include "core/arena.h"
#include "import/gltf/gltf.h"

#include <quoin/file.h>

#include <string.h>

/* A GLB file is a header and then chunks, of which the first is the JSON. */
enum {
    GLB_MAGIC = 0x46546c67,
    JSON_MAGIC = 0x4e4f534a,
    BINARY_MAGIC = 0x004e4942,
    GLB_VERSION = 2
};

static bool read_chunks(qn_gltf *gltf) {
    qn_binary bytes = {(const uint8_t *)gltf->container.bytes, gltf->container.size};
    qn_binary_skip(&bytes, sizeof(uint32_t));
    const uint32_t version = qn_binary_u32(&bytes);
    const uint32_t stated_size = qn_binary_u32(&bytes);
    const uint32_t text_size = qn_binary_u32(&bytes);
    const uint32_t text_magic = qn_binary_u32(&bytes);
    qn_binary text = qn_binary_take(&bytes, text_size);
    if (bytes.cut_short || stated_size > gltf->container.size) {
        return qn_model_job_fail(&gltf->job, 0, "the file is cut short");
    }
    if (version != GLB_VERSION || text_magic != JSON_MAGIC) {
        return qn_model_job_fail(&gltf->job, 0, "damaged, or not version %d of GLB", GLB_VERSION);
    }
    while (text.left > 0 && text.next[text.left - 1] == 0) { /* It should be padded with spaces. */
        text.left--;
    }
    qn_buffer_append(&gltf->file.text, text.next, text.left);
    while (bytes.left > 0 && !gltf->chunk.next) {
        const uint32_t size = qn_binary_u32(&bytes);
        const uint32_t magic = qn_binary_u32(&bytes);
        const qn_binary chunk = qn_binary_take(&bytes, size);
        gltf->chunk = magic == BINARY_MAGIC ? chunk : gltf->chunk;
    }
    return true;
}

/* Either extension may hold either form. */
static bool read_text(qn_gltf *gltf) {
    const char *path = gltf->job.path;
    if (!qn_file_read(path, &gltf->container, gltf->job.err)) {
        return false;
    }
    qn_binary start = {(const uint8_t *)gltf->container.bytes, gltf->container.size};
    if (qn_binary_u32(&start) == GLB_MAGIC) {
        return read_chunks(gltf);
    }
    const char *text = gltf->container.bytes;
    const bool is_json = text[strspn(text, "\xef\xbb\xbf \t\r\n")] == '{';
    qn_buffer_free(&gltf->container);
    if (!is_json && qn_path_has_extension(path, ".glb")) {
        return qn_model_job_fail(&gltf->job, 0, "not a GLB file");
    }
    return qn_file_read_text(path, &gltf->file.text, gltf->job.err);
}

static void check_version(qn_gltf *gltf) {
    const json_t *asset = json_object_get(gltf->file.root, "asset");
    const char *version = qn_json_text(asset, "version");
    const char *least = qn_json_text(asset, "minVersion");
    if (!version[0]) {
        qn_gltf_fail(gltf, NULL, NULL, "not a glTF file: it has no asset.version");
    } else if (strncmp(version, "2.", 2) != 0 && strcmp(version, "2") != 0) {
        qn_gltf_fail(gltf, asset, "version", "glTF %s is not supported, only 2", version);
    } else if (least[0] && strcmp(least, "2.0") != 0) {
        qn_gltf_fail(gltf, asset, "minVersion", "it needs glTF %s, and only 2.0 is supported",
                     least);
    }
}

static bool is_supported(const char *extension) {
    static const char *const SUPPORTED[] = {
        "KHR_materials_emissive_strength", "KHR_materials_pbrSpecularGlossiness",
        "KHR_materials_unlit", "KHR_mesh_quantization", "KHR_texture_transform"};
    for (int32_t i = 0; i < QN_COUNT(SUPPORTED); i++) {
        if (strcmp(extension, SUPPORTED[i]) == 0) {
            return true;
        }
    }
    return false;
}

static void check_extensions(qn_gltf *gltf) {
    const json_t *required = json_object_get(gltf->file.root, "extensionsRequired");
    for (size_t i = 0; i < json_array_size(required); i++) {
        const char *name = json_string_value(json_array_get(required, i));
        if (name && !is_supported(name)) {
            qn_gltf_fail(gltf, required, NULL, "it needs %s, which is not supported%s", name,
                         strstr(name, "compression") ? ": export it without compression" : "");
        }
    }
    const json_t *used = json_object_get(gltf->file.root, "extensionsUsed");
    for (size_t i = 0; i < json_array_size(used); i++) {
        const char *name = json_string_value(json_array_get(used, i));
        if (name && !is_supported(name)) {
            qn_omit(&gltf->job.model->left_out, "%s", name);
        }
    }
}

/* A zeroed item for each one of a list, and one more. */
static void *table_for(qn_gltf *gltf, const char *list, size_t item_size) {
    const double size = ((double)qn_gltf_count(gltf, list) + 1) * (double)item_size;
    if (!qn_model_job_spend(&gltf->job, size)) {
        return NULL;
    }
    return memset(qn_arena_alloc(&gltf->memory, (size_t)size), 0, (size_t)size);
}

static void read_document(qn_gltf *gltf) {
    check_version(gltf);
    check_extensions(gltf);
    gltf->buffers = table_for(gltf, "buffers", sizeof(qn_buffer));
    gltf->accessors = table_for(gltf, "accessors", sizeof(qn_gltf_elements));
    gltf->kept_keys = table_for(gltf, "accessors", sizeof(void *));
    gltf->images = table_for(gltf, "images", sizeof(void *));
    gltf->looks = table_for(gltf, "materials", sizeof(qn_gltf_look));
    gltf->meshes = table_for(gltf, "meshes", sizeof(void *));
    gltf->node_places = table_for(gltf, "nodes", sizeof(int32_t));
    gltf->skin_places = table_for(gltf, "skins", sizeof(int32_t));
    void (*const steps[])(qn_gltf *) = {qn_gltf_read_nodes, qn_gltf_read_scene, qn_gltf_read_clips};
    for (int32_t i = 0; i < QN_COUNT(steps) && !gltf->job.failed; i++) {
        steps[i](gltf);
    }
    if (qn_gltf_count(gltf, "cameras") > 0) {
        qn_omit(&gltf->job.model->left_out, "cameras");
    }
    for (int32_t i = 0; gltf->buffers && i < qn_gltf_count(gltf, "buffers"); i++) {
        qn_buffer_free(&gltf->buffers[i]);
    }
}

bool qn_model_read_gltf(qn_model *model, const char *path, qn_error *err) {
    qn_gltf gltf = {.job = {model, path, err}, .file = {.path = path, .err = err}};
    if (read_text(&gltf) && qn_json_parse(&gltf.file)) {
        read_document(&gltf);
    } else {
        gltf.job.failed = true;
    }
    qn_json_close(&gltf.file);
    qn_buffer_free(&gltf.container);
    qn_arena_free(&gltf.memory);
    qn_free(gltf.vertex_places.items);
    return qn_model_job_end(&gltf.job);
}
