/* Writes binary glTF: a node for each part, under one that turns them into metres with y up. */
#include "core/json.h"
#include "geometry/export.h"
#include "geometry/srgb.h"
#include "geometry/tint.h"

enum { FLOATS = 5126, INTEGERS = 5125, VERTEX_DATA = 34962, INDEX_DATA = 34963 };

typedef struct {
    json_t *nodes, *meshes, *materials, *accessors, *views;
    qn_buffer data;
} gltf;

static json_t *numbers(const float *values, int32_t count) {
    json_t *list = json_array();
    for (int32_t i = 0; i < count; i++) {
        json_array_append_new(list, json_real(values[i]));
    }
    return list;
}

static json_t *name_of(const qn_export_part *part) {
    json_t *name = json_string(part->name);
    return name ? name : json_string("part");
}

/* Adds `bytes` with a view of its own and `accessor`, and returns the index of both. */
static int add_data(gltf *file, const void *bytes, size_t size, int target, json_t *accessor) {
    const int index = (int)json_array_size(file->views);
    json_array_append_new(file->views, json_pack("{si sI sI si}", "buffer", 0, "byteOffset",
                                                 (json_int_t)file->data.size, "byteLength",
                                                 (json_int_t)size, "target", target));
    json_object_set_new(accessor, "bufferView", json_integer(index));
    json_array_append_new(file->accessors, accessor);
    qn_buffer_append(&file->data, bytes, size);
    return index;
}

static void add_mesh(gltf *file, const qn_welded *mesh) {
    const qn_box box = mesh->bounds;
    const int positions = add_data(
        file, mesh->positions.items, (size_t)mesh->positions.count * sizeof(qn_vec3), VERTEX_DATA,
        json_pack("{si ss si so so}", "componentType", FLOATS, "type", "VEC3", "count",
                  mesh->positions.count, "min",
                  numbers((const float[]){box.min.x, box.min.y, box.min.z}, 3), "max",
                  numbers((const float[]){box.max.x, box.max.y, box.max.z}, 3)));
    const int indices = add_data(file, mesh->indices.items,
                                 (size_t)mesh->indices.count * sizeof(uint32_t), INDEX_DATA,
                                 json_pack("{si ss si}", "componentType", INTEGERS, "type",
                                           "SCALAR", "count", mesh->indices.count));
    const qn_color color = qn_color_or_white(mesh->part->color);
    const float factor[] = {qn_srgb_to_linear(color.r), qn_srgb_to_linear(color.g),
                            qn_srgb_to_linear(color.b), 1};
    json_array_append_new(file->meshes,
                          json_pack("{so s[{s{si} si si}]}", "name", name_of(mesh->part),
                                    "primitives", "attributes", "POSITION", positions, "indices",
                                    indices, "material", (int)json_array_size(file->materials)));
    json_array_append_new(file->materials, json_pack("{s{so si sf}}", "pbrMetallicRoughness",
                                                     "baseColorFactor", numbers(factor, 4),
                                                     "metallicFactor", 0, "roughnessFactor", 0.5));
}

static void add_nodes(gltf *file, const qn_assembly *assembly) {
    json_t *children = json_array();
    json_array_append_new(file->nodes,
                          json_pack("{s[fff] s[fiif] so}", "scale", 0.001, 0.001, 0.001, "rotation",
                                    -sqrt(0.5), 0, 0, sqrt(0.5), "children", children));
    for (int32_t i = 0; i < assembly->count; i++) {
        const qn_export_part *part = &assembly->parts[i];
        json_t *matrix = json_array();
        for (int32_t entry = 0; entry < 16; entry++) {
            json_array_append_new(matrix, json_real(part->matrix.m[entry / 4][entry % 4]));
        }
        json_array_append_new(children, json_integer(i + 1));
        json_array_append_new(file->nodes, json_pack("{so si so}", "name", name_of(part), "mesh",
                                                     assembly->mesh_of[i], "matrix", matrix));
    }
}

static void put_chunk(qn_buffer *out, const char *type, const qn_buffer *bytes) {
    qn_buffer_append_le(out, bytes->size, 4);
    qn_buffer_append(out, type, 4);
    qn_buffer_append(out, bytes->bytes, bytes->size);
}

void qn_write_glb(const qn_assembly *assembly, qn_buffer *out) {
    enum { VERSION = 2, HEADERS_SIZE = 12 + 8 + 8 };
    gltf file = {json_array(), json_array(), json_array(), json_array(), json_array()};
    add_nodes(&file, assembly);
    for (int32_t i = 0; i < assembly->meshes.count; i++) {
        add_mesh(&file, &assembly->meshes.items[i]);
    }
    json_t *root = json_pack("{s{ss ss} si s[{s[i]}] so so so so so s[{sI}]}", "asset", "version",
                             "2.0", "generator", "Quoin " QN_VERSION, "scene", 0, "scenes", "nodes",
                             0, "nodes", file.nodes, "meshes", file.meshes, "materials",
                             file.materials, "accessors", file.accessors, "bufferViews", file.views,
                             "buffers", "byteLength", (json_int_t)file.data.size);
    qn_buffer json = {0};
    qn_json_append(&json, root, JSON_COMPACT);
    while (json.size % 4 != 0) {
        qn_buffer_print(&json, " ");
    }
    qn_buffer_append(out, "glTF", 4);
    qn_buffer_append_le(out, VERSION, 4);
    qn_buffer_append_le(out, HEADERS_SIZE + json.size + file.data.size, 4);
    put_chunk(out, "JSON", &json);
    put_chunk(out, "BIN\0", &file.data);
    json_decref(root);
    qn_buffer_free(&json);
    qn_buffer_free(&file.data);
}
