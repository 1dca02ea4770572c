/* Writes meshes as STL, OBJ and CSV, and chooses among all the formats. */
#include "geometry/export.h"

#include <quoin/file.h>
#include <quoin/number.h>
#include <quoin/random.h>

#include <string.h>

static bool same_position(qn_vec3 a, qn_vec3 b) {
    return a.x == b.x && a.y == b.y && a.z == b.z;
}

static qn_welded weld(const qn_export_part *part) {
    const qn_mesh_data *data = part->data;
    qn_welded welded = {.part = part, .bounds = qn_mesh_data_bounds(data)};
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

/* Its floats are little-endian, like every machine that Quoin runs on. */
static void write_stl(const qn_welded *mesh, qn_buffer *out) {
    const char header[80] = "Quoin " QN_VERSION ", in millimetres";
    const uint16_t no_attributes = 0;
    qn_buffer_append(out, header, sizeof header);
    qn_buffer_append_le(out, (uint64_t)mesh->indices.count / 3, 4);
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

static void write_obj(const qn_welded *mesh, qn_buffer *out) {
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

static void write_csv(const qn_welded *mesh, qn_buffer *out) {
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

typedef struct {
    const char *extension;
    void (*write_mesh)(const qn_welded *mesh, qn_buffer *out);
    void (*write_assembly)(const qn_assembly *assembly, qn_buffer *out);
} mesh_format;

static const mesh_format *find_format(const char *path) {
    static const mesh_format FORMATS[] = {{".stl", write_stl},
                                          {".obj", write_obj},
                                          {".csv", write_csv},
                                          {".glb", NULL, qn_write_glb},
                                          {".3mf", NULL, qn_write_3mf}};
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

static void gather_meshes(qn_assembly *assembly) {
    for (int32_t i = 0; i < assembly->count; i++) {
        int32_t first = 0;
        while (assembly->parts[first].data != assembly->parts[i].data) {
            first++;
        }
        assembly->mesh_of[i] = first < i ? assembly->mesh_of[first] : assembly->meshes.count;
        if (first == i) {
            *QN_PUSH(assembly->meshes) = weld(&assembly->parts[i]);
        }
    }
}

bool qn_encode_parts(const qn_export_part *parts, int32_t count, const char *path, qn_buffer *out,
                     qn_error *err) {
    const mesh_format *format = find_format(path);
    for (int32_t i = 0; i < qn_max(count, 1); i++) {
        if (i >= count || !has_whole_triangles(parts[i].data)) {
            return qn_fail(err, path, 0, "the mesh is empty, or a triangle lacks a corner");
        }
    }
    qn_assembly assembly = {parts, count, QN_NEW_ARRAY(int32_t, count)};
    gather_meshes(&assembly);
    if (format->write_assembly) {
        format->write_assembly(&assembly, out);
    } else {
        format->write_mesh(&assembly.meshes.items[0], out);
    }
    for (int32_t i = 0; i < assembly.meshes.count; i++) {
        qn_free(assembly.meshes.items[i].positions.items);
        qn_free(assembly.meshes.items[i].indices.items);
    }
    qn_free(assembly.meshes.items);
    qn_free(assembly.mesh_of);
    return true;
}

bool qn_export_mesh(const qn_mesh_data *data, const char *path, qn_error *err) {
    const mesh_format *format = find_format(path);
    if (!format) {
        return qn_fail(err, path, 0, "a mesh's name must end in .stl, .3mf, .obj, .glb or .csv");
    }
    const char *file = qn_path_name(path);
    const qn_path name =
        qn_path_format("%.*s", (int)(strlen(file) - strlen(format->extension)), file);
    const qn_export_part part = {name.text, data, qn_mat4_identity()};
    qn_buffer bytes = {0};
    const bool saved = qn_encode_parts(&part, 1, path, &bytes, err) &&
                       qn_file_write(path, bytes.bytes, bytes.size, err);
    qn_buffer_free(&bytes);
    return saved;
}
