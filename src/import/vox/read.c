/* The chunks of a .vox file. */
#include "core/lines.h"
#include "import/vox/document.h"

#include <quoin/file.h>

#include <string.h>

enum { NAME_BYTES = 4, ID_BYTES = 4 };

/* A voxel's coordinates are bytes, and MagicaVoxel's world is a few thousand cells wide. */
enum { MAX_MODEL_SIDE = 2048, MAX_MOVE = 1 << 20 };

static bool is_named(qn_binary name, const char *wanted) {
    return name.left == NAME_BYTES && memcmp(name.next, wanted, NAME_BYTES) == 0;
}

static bool read_size(qn_vox_document *document, qn_binary *chunk) {
    qn_cell size;
    size.x = qn_binary_i32(chunk);
    size.y = qn_binary_i32(chunk);
    size.z = qn_binary_i32(chunk);
    *QN_PUSH(document->models) = (qn_vox_model){.size = size};
    const qn_region allowed = {{0, 0, 0}, {MAX_MODEL_SIDE, MAX_MODEL_SIDE, MAX_MODEL_SIDE}};
    return qn_region_contains(allowed, size) ||
           QN_VOX_FAIL(document, "a model of %dx%dx%d is outside the limit of %d voxels a side",
                       size.x, size.y, size.z, MAX_MODEL_SIDE);
}

static bool read_voxels(qn_vox_document *document, qn_binary *chunk) {
    const int32_t number = document->models.count;
    qn_vox_model *model = number > 0 ? &document->models.items[number - 1] : NULL;
    if (!model || model->voxels.next) {
        return QN_VOX_FAIL(document, "damaged: an XYZI chunk has no SIZE before it");
    }
    const size_t count = qn_binary_u32(chunk);
    model->voxels =
        qn_binary_take(chunk, count > chunk->left ? SIZE_MAX : count * QN_VOX_VOXEL_BYTES);
    for (size_t at = 0; at < model->voxels.left; at += QN_VOX_VOXEL_BYTES) {
        const uint8_t *voxel = model->voxels.next + at;
        if (voxel[0] >= model->size.x || voxel[1] >= model->size.y || voxel[2] >= model->size.z) {
            return QN_VOX_FAIL(document, "damaged: model %d has a voxel outside its size", number);
        }
    }
    return true;
}

static bool is_hidden(qn_binary attributes) {
    return strcmp(qn_vox_text(qn_vox_find(attributes, "_hidden")).text, "1") == 0;
}

/* Reads what every kind of node starts with. */
static qn_vox_node *add_node(qn_vox_document *document, qn_binary *chunk) {
    qn_vox_node *node = QN_PUSH(document->nodes);
    *node =
        (qn_vox_node){.id = qn_binary_i32(chunk), .layer = -1, .pose = QN_VOX_UNMOVED, .model = -1};
    const qn_binary attributes = qn_vox_take_dictionary(chunk);
    node->name = qn_vox_find(attributes, "_name");
    node->hidden = is_hidden(attributes);
    return node;
}

/* Bits 0-1 and 2-3 say in which column the first two rows of the matrix have their one entry, and
 * bits 4-6 which of the three rows' entries are negative. */
static bool parse_rotation(qn_vox_value value, qn_vox_pose *pose) {
    qn_lines words = {.rest = value.text};
    int32_t bits = 0;
    if (!qn_lines_int(&words, 0, UINT8_MAX, &bits)) {
        return false;
    }
    const int32_t first = bits & 3;
    const int32_t second = bits >> 2 & 3;
    if (first == second || first > 2 || second > 2) {
        return false;
    }
    pose->axes[first] = qn_cell_at(bits & 1 << 4 ? -1 : 1, 0, 0);
    pose->axes[second] = qn_cell_at(0, bits & 1 << 5 ? -1 : 1, 0);
    pose->axes[3 - first - second] = qn_cell_at(0, 0, bits & 1 << 6 ? -1 : 1);
    return true;
}

static bool parse_move(qn_vox_value value, qn_cell *move) {
    qn_lines words = {.rest = value.text};
    return qn_lines_int(&words, -MAX_MOVE, MAX_MOVE, &move->x) &&
           qn_lines_int(&words, -MAX_MOVE, MAX_MOVE, &move->y) &&
           qn_lines_int(&words, -MAX_MOVE, MAX_MOVE, &move->z);
}

/* Reads how many keyframes follow. Returns whether there is a first. */
static bool has_keyframe(qn_vox_document *document, qn_binary *chunk) {
    const uint32_t count = qn_binary_u32(chunk);
    if (count > 1) {
        qn_omit(&document->voxels.left_out, "animation");
    }
    return count > 0;
}

static bool read_transform(qn_vox_document *document, qn_binary *chunk) {
    qn_vox_node *node = add_node(document, chunk);
    node->children = qn_binary_take(chunk, ID_BYTES);
    qn_binary_skip(chunk, ID_BYTES); /* Reserved. */
    node->layer = qn_binary_i32(chunk);
    if (!has_keyframe(document, chunk)) {
        return true;
    }
    const qn_binary keyframe = qn_vox_take_dictionary(chunk);
    const qn_vox_value rotation = qn_vox_text(qn_vox_find(keyframe, "_r"));
    const qn_vox_value move = qn_vox_text(qn_vox_find(keyframe, "_t"));
    if (rotation.text[0] && !parse_rotation(rotation, &node->pose)) {
        return QN_VOX_FAIL(document, "damaged: node %d has the rotation \"%s\"", node->id,
                           rotation.text);
    }
    return !move.text[0] || parse_move(move, &node->pose.offset) ||
           QN_VOX_FAIL(document, "damaged: node %d has the position \"%s\"", node->id, move.text);
}

static bool read_group(qn_vox_document *document, qn_binary *chunk) {
    qn_vox_node *node = add_node(document, chunk);
    const size_t count = qn_binary_u32(chunk);
    node->children = qn_binary_take(chunk, count > chunk->left ? SIZE_MAX : count * ID_BYTES);
    return true;
}

static bool read_shape(qn_vox_document *document, qn_binary *chunk) {
    qn_vox_node *node = add_node(document, chunk);
    if (has_keyframe(document, chunk)) {
        node->model = qn_binary_i32(chunk);
        return node->model >= 0 || QN_VOX_FAIL(document, "damaged: node %d has no model", node->id);
    }
    return true;
}

static bool read_layer(qn_vox_document *document, qn_binary *chunk) {
    const int32_t id = qn_binary_i32(chunk);
    if (is_hidden(qn_vox_take_dictionary(chunk)) && id >= 0) {
        *QN_PUSH(document->hidden_layers) = id;
    }
    return true;
}

static bool read_chunk(qn_vox_document *document, qn_binary name, qn_binary *chunk) {
    static const struct {
        const char *name;
        bool (*read)(qn_vox_document *document, qn_binary *chunk);
    } READERS[] = {
        {"SIZE", read_size},
        {"XYZI", read_voxels},
        {"nTRN", read_transform},
        {"nGRP", read_group},
        {"nSHP", read_shape},
        {"LAYR", read_layer},
        {"RGBA", qn_vox_read_palette},
        {"MATL", qn_vox_read_material},
        {"MATT", qn_vox_read_old_material},
        /* These hold a count of models and the state of MagicaVoxel's own window. */
        {"PACK"},
        {"IMAP"},
        {"NOTE"},
        {"META"},
        {"rOBJ"},
        {"rCAM"},
        {"rLIT"},
        {"rAIR"},
        {"rLEN"},
        {"rDIS"},
        {"POST"},
    };
    for (int32_t i = 0; i < QN_COUNT(READERS); i++) {
        if (is_named(name, READERS[i].name)) {
            return !READERS[i].read || READERS[i].read(document, chunk);
        }
    }
    qn_omit(&document->voxels.left_out, "chunks of the unknown type %s", qn_vox_text(name).text);
    return true;
}

/* Steps over a chunk. Returns its own content, and sets its name and its children. */
static qn_binary take_chunk(qn_binary *from, qn_binary *name, qn_binary *children) {
    *name = qn_binary_take(from, NAME_BYTES);
    const size_t content_size = qn_binary_u32(from);
    const size_t children_size = qn_binary_u32(from);
    const qn_binary content = qn_binary_take(from, content_size);
    *children = qn_binary_take(from, children_size);
    return content;
}

static bool read_chunks(qn_vox_document *document, qn_binary file) {
    if (!is_named(qn_binary_take(&file, NAME_BYTES), "VOX ")) {
        return QN_VOX_FAIL(document, "not a MagicaVoxel file");
    }
    qn_binary_skip(&file, 4); /* The version: chunks have kept their meaning in each. */
    qn_binary name;
    qn_binary chunks;
    take_chunk(&file, &name, &chunks);
    if (!is_named(name, "MAIN") || file.cut_short) {
        return QN_VOX_FAIL(document, "damaged or cut short: it has no whole MAIN chunk");
    }
    while (chunks.left > 0) {
        qn_binary unused;
        qn_binary chunk = take_chunk(&chunks, &name, &unused);
        const bool ok = read_chunk(document, name, &chunk);
        if (chunk.cut_short || chunks.cut_short) {
            return QN_VOX_FAIL(document, "damaged: a %s chunk is cut short",
                               qn_vox_text(name).text);
        }
        if (!ok) {
            return false;
        }
    }
    return true;
}

bool qn_vox_open(qn_vox_document *document, const char *path, qn_error *err) {
    *document = (qn_vox_document){.path = path, .err = err};
    qn_vox_default_palette(document->voxels.palette);
    return qn_file_read(path, &document->file, err) &&
           read_chunks(document,
                       (qn_binary){(const uint8_t *)document->file.bytes, document->file.size}) &&
           qn_vox_find_objects(document);
}

void qn_vox_close(qn_vox_document *document) {
    qn_voxels_free(&document->voxels);
    qn_free(document->models.items);
    qn_free(document->nodes.items);
    qn_free(document->hidden_layers.items);
    qn_free(document->objects.items);
    qn_buffer_free(&document->file);
}

bool qn_voxels_load(qn_voxels *voxels, const char *path, qn_error *err) {
    qn_vox_document document;
    const bool ok = qn_vox_open(&document, path, err) && qn_vox_fill_grid(&document, 0);
    if (ok) {
        *voxels = document.voxels;
        document.voxels.grid = (qn_grid){0};
    }
    qn_vox_close(&document);
    return ok;
}

void qn_voxels_free(qn_voxels *voxels) {
    qn_grid_free(&voxels->grid);
}
