/* Writes meshes as STL, OBJ, GLB and CSV. */
#include <quoin/export.h>
#include <quoin/file.h>
#include <quoin/number.h>
#include <quoin/random.h>

/* A mesh whose vertices are all distinct. */
typedef struct {
    QN_ARRAY(qn_vec3) positions;
    QN_ARRAY(uint32_t) indices;
    qn_box bounds;
} solid;

static bool same_position(qn_vec3 a, qn_vec3 b) {
    return a.x == b.x && a.y == b.y && a.z == b.z;
}

static solid weld(const qn_mesh_data *data) {
    solid welded = {.bounds = qn_mesh_data_bounds(data)};
    size_t slot_count = 2 * (size_t)data->vertices.count + 1;
    uint32_t *slots = QN_NEW_ARRAY(uint32_t, slot_count); /* An index plus one, or zero if free. */
    uint32_t *new_index = QN_NEW_ARRAY(uint32_t, data->vertices.count);
    for (int32_t i = 0; i < data->vertices.count; i++) {
        /* Adding zero turns -0 into 0, so that equal positions have equal bytes. */
        qn_vec3 position = qn_v3_add(data->vertices.items[i].position, qn_v3(0, 0, 0));
        size_t slot = (size_t)(qn_hash_bytes(&position, sizeof position, 0) % slot_count);
        while (slots[slot] != 0 &&
               !same_position(welded.positions.items[slots[slot] - 1], position)) {
            slot = (slot + 1) % slot_count;
        }
        if (slots[slot] == 0) {
            *QN_PUSH(welded.positions) = position;
            slots[slot] = (uint32_t)welded.positions.count;
        }
        new_index[i] = slots[slot] - 1;
    }
    for (int32_t i = 0; i < data->indices.count; i++) {
        *QN_PUSH(welded.indices) = new_index[data->indices.items[i]];
    }
    qn_free(slots);
    qn_free(new_index);
    return welded;
}

/* The binary formats are little-endian, like every machine that Quoin runs on. */
static void put_count(qn_buffer *out, size_t count) {
    uint32_t value = (uint32_t)count;
    qn_buffer_append(out, &value, sizeof value);
}

/* In doubles, because the products of a thin triangle's edges nearly cancel. */
static qn_vec3 face_normal(const qn_vec3 *corners) {
    qn_vec3 a = qn_v3_sub(corners[1], corners[0]);
    qn_vec3 b = qn_v3_sub(corners[2], corners[0]);
    double x = (double)a.y * b.z - (double)a.z * b.y;
    double y = (double)a.z * b.x - (double)a.x * b.z;
    double z = (double)a.x * b.y - (double)a.y * b.x;
    double length = sqrt(x * x + y * y + z * z);
    return length > 0 ? qn_v3((float)(x / length), (float)(y / length), (float)(z / length))
                      : qn_v3(0, 0, 0);
}

static void write_stl(const solid *mesh, qn_buffer *out) {
    const char header[80] = "Quoin " QN_VERSION ", in millimetres";
    const uint16_t no_attributes = 0;
    qn_buffer_append(out, header, sizeof header);
    put_count(out, (size_t)mesh->indices.count / 3);
    for (int32_t i = 0; i < mesh->indices.count; i += 3) {
        qn_vec3 facet[4]; /* The normal, then the corners. */
        for (int32_t corner = 0; corner < 3; corner++) {
            facet[1 + corner] = mesh->positions.items[mesh->indices.items[i + corner]];
        }
        facet[0] = face_normal(facet + 1);
        qn_buffer_append(out, facet, sizeof facet);
        qn_buffer_append(out, &no_attributes, sizeof no_attributes);
    }
}

static void print_position(qn_buffer *out, qn_vec3 position, char separator) {
    qn_buffer_print(out, "%s%c%s%c%s", qn_number_format_float(position.x).text, separator,
                    qn_number_format_float(position.y).text, separator,
                    qn_number_format_float(position.z).text);
}

static void write_obj(const solid *mesh, qn_buffer *out) {
    qn_buffer_print(out, "# Quoin " QN_VERSION ", in millimetres\n");
    for (int32_t i = 0; i < mesh->positions.count; i++) {
        qn_buffer_print(out, "v ");
        print_position(out, mesh->positions.items[i], ' ');
        qn_buffer_print(out, "\n");
    }
    for (int32_t i = 0; i < mesh->indices.count; i += 3) {
        const uint32_t *corners = mesh->indices.items + i;
        qn_buffer_print(out, "f %u %u %u\n", corners[0] + 1, corners[1] + 1, corners[2] + 1);
    }
}

static void write_csv(const solid *mesh, qn_buffer *out) {
    qn_buffer_print(out, "kind,index,a,b,c\n");
    for (int32_t i = 0; i < mesh->positions.count; i++) {
        qn_buffer_print(out, "vertex,%d,", i);
        print_position(out, mesh->positions.items[i], ',');
        qn_buffer_print(out, "\n");
    }
    for (int32_t i = 0; i < mesh->indices.count; i += 3) {
        const uint32_t *corners = mesh->indices.items + i;
        qn_buffer_print(out, "triangle,%d,%u,%u,%u\n", i / 3, corners[0], corners[1], corners[2]);
    }
}

static void describe_gltf(const solid *mesh, size_t position_bytes, size_t index_bytes,
                          qn_buffer *json) {
    qn_buffer_print(
        json,
        "{\"asset\":{\"version\":\"2.0\",\"generator\":\"Quoin " QN_VERSION "\"},"
        "\"scene\":0,\"scenes\":[{\"nodes\":[0]}],"
        "\"nodes\":[{\"mesh\":0,\"scale\":[0.001,0.001,0.001],"
        "\"rotation\":[-0.70710678,0,0,0.70710678]}],"
        "\"meshes\":[{\"primitives\":[{\"attributes\":{\"POSITION\":0},\"indices\":1}]}],"
        "\"buffers\":[{\"byteLength\":%zu}],"
        "\"bufferViews\":[{\"buffer\":0,\"byteLength\":%zu,\"target\":34962},"
        "{\"buffer\":0,\"byteOffset\":%zu,\"byteLength\":%zu,\"target\":34963}],"
        "\"accessors\":[{\"bufferView\":0,\"componentType\":5126,\"type\":\"VEC3\","
        "\"count\":%d,\"min\":[",
        position_bytes + index_bytes, position_bytes, position_bytes, index_bytes,
        mesh->positions.count);
    print_position(json, mesh->bounds.min, ',');
    qn_buffer_print(json, "],\"max\":[");
    print_position(json, mesh->bounds.max, ',');
    qn_buffer_print(
        json, "]},{\"bufferView\":1,\"componentType\":5125,\"type\":\"SCALAR\",\"count\":%d}]}",
        mesh->indices.count);
    while (json->size % 4 != 0) {
        qn_buffer_print(json, " ");
    }
}

static void write_glb(const solid *mesh, qn_buffer *out) {
    enum { VERSION = 2, HEADERS_SIZE = 12 + 8 + 8 };
    size_t position_bytes = (size_t)mesh->positions.count * sizeof(qn_vec3);
    size_t index_bytes = (size_t)mesh->indices.count * sizeof(uint32_t);
    qn_buffer json = {0};
    describe_gltf(mesh, position_bytes, index_bytes, &json);
    qn_buffer_append(out, "glTF", 4);
    put_count(out, VERSION);
    put_count(out, HEADERS_SIZE + json.size + position_bytes + index_bytes);
    put_count(out, json.size);
    qn_buffer_append(out, "JSON", 4);
    qn_buffer_append(out, json.bytes, json.size);
    put_count(out, position_bytes + index_bytes);
    qn_buffer_append(out, "BIN\0", 4);
    qn_buffer_append(out, mesh->positions.items, position_bytes);
    qn_buffer_append(out, mesh->indices.items, index_bytes);
    qn_buffer_free(&json);
}

typedef struct {
    const char *extension;
    void (*write)(const solid *mesh, qn_buffer *out);
} mesh_format;

static const mesh_format *find_format(const char *path) {
    static const mesh_format FORMATS[] = {
        {".stl", write_stl}, {".obj", write_obj}, {".glb", write_glb}, {".csv", write_csv}};
    for (int32_t i = 0; i < QN_COUNT(FORMATS); i++) {
        if (qn_path_has_extension(path, FORMATS[i].extension)) {
            return &FORMATS[i];
        }
    }
    return NULL;
}

bool qn_export_takes_mesh(const char *path) {
    return find_format(path) != NULL;
}

static bool has_whole_triangles(const qn_mesh_data *data) {
    for (int32_t i = 0; i < data->indices.count; i++) {
        if (data->indices.items[i] >= (uint32_t)data->vertices.count) {
            return false;
        }
    }
    return data->indices.count > 0 && data->indices.count % 3 == 0;
}

bool qn_export_mesh(const qn_mesh_data *data, const char *path, qn_error *err) {
    const mesh_format *format = find_format(path);
    if (!format) {
        return qn_fail(err, path, 0, "a mesh's name must end in .stl, .obj, .glb or .csv");
    }
    if (!has_whole_triangles(data)) {
        return qn_fail(err, path, 0, "the mesh is empty, or a triangle lacks a corner");
    }
    solid mesh = weld(data);
    qn_buffer file = {0};
    format->write(&mesh, &file);
    bool saved = qn_file_write(path, file.bytes, file.size, err);
    qn_buffer_free(&file);
    qn_free(mesh.positions.items);
    qn_free(mesh.indices.items);
    return saved;
}
