/* The chunks that hold the picture: layers, tile sets and cels. */
#include "core/arena.h"
#include "import/aseprite/document.h"

#include <zlib.h>

enum { LAYER_VISIBLE = 1, LAYER_BACKGROUND = 8, LAYER_REFERENCE = 64 };
enum { LAYER_IMAGE, LAYER_GROUP, LAYER_TILEMAP };
enum { CEL_RAW, CEL_LINKED, CEL_COMPRESSED, CEL_TILEMAP };

/* A layer's group is the latest layer that is one step shallower. */
static int32_t find_parent(const qn_ase_document *document, int32_t depth) {
    int32_t index = document->layers.count - 1;
    while (index >= 0 && document->layers.items[index].depth >= depth) {
        index = document->layers.items[index].parent;
    }
    return index;
}

bool qn_ase_read_layer(qn_ase_document *document, qn_binary *chunk) {
    const uint32_t flags = qn_binary_u16(chunk);
    const int32_t type = qn_binary_u16(chunk);
    const int32_t depth = qn_binary_u16(chunk);
    qn_binary_skip(chunk, 4); /* An unused size. */
    const int32_t blend = qn_binary_u16(chunk);
    const uint8_t opacity = qn_binary_u8(chunk);
    qn_binary_skip(chunk, 3); /* Reserved. */
    const qn_binary name = qn_ase_take_string(chunk);
    const uint32_t tileset_id = type == LAYER_TILEMAP ? qn_binary_u32(chunk) : 0;

    if (type > LAYER_TILEMAP || blend >= QN_MODE_COUNT) {
        return QN_ASE_FAIL(document, "layer \"%.*s\": type %d with blend mode %d is not supported",
                           (int)name.left, (const char *)name.next, type, blend);
    }
    if (depth >= QN_MAX_NESTING) {
        return QN_ASE_FAIL(document, "groups are nested deeper than the limit of %d",
                           QN_MAX_NESTING);
    }
    const int32_t parent = find_parent(document, depth);
    const qn_ase_layer root = {.depth = -1, .is_group = true, .shown = true};
    const qn_ase_layer group = parent < 0 ? root : document->layers.items[parent];
    if (!group.is_group || group.depth != depth - 1) {
        return QN_ASE_FAIL(document, "damaged: layer \"%.*s\" is inside no group", (int)name.left,
                           (const char *)name.next);
    }
    *QN_PUSH(document->layers) = (qn_ase_layer){
        .parent = parent,
        .depth = depth,
        .is_group = type == LAYER_GROUP,
        .is_background = flags & LAYER_BACKGROUND,
        .shown = group.shown && (flags & LAYER_VISIBLE) && !(flags & LAYER_REFERENCE),
        .blend = (qn_layer_mode)blend,
        .opacity = document->flags & QN_ASE_LAYER_OPACITY ? opacity : UINT8_MAX,
        .tileset_id = tileset_id,
    };
    return true;
}

/* Inflates `packed`, which must give exactly `size` bytes. Returns NULL on failure. */
static const uint8_t *unpack(qn_ase_document *document, qn_binary packed, uint64_t size) {
    enum { BEST_DEFLATE_RATIO = 1032 };
    if (size > QN_MAX_FILE_BYTES - document->unpacked_bytes) {
        QN_ASE_FAIL(document, "its pixels are past the limit of %d MB", QN_MAX_FILE_BYTES >> 20);
        return NULL;
    }
    document->unpacked_bytes += size;
    if (size / BEST_DEFLATE_RATIO <= packed.left) {
        uint8_t *bytes = qn_arena_alloc(&document->unpacked, (size_t)size);
        uLongf made = (uLongf)size;
        if (uncompress(bytes, &made, packed.next, (uLong)packed.left) == Z_OK && made == size) {
            return bytes;
        }
    }
    QN_ASE_FAIL(document, "frame %d has damaged compressed pixels", document->frame_starts.count);
    return NULL;
}

bool qn_ase_read_tileset(qn_ase_document *document, qn_binary *chunk) {
    enum { LINKS_TO_FILE = 1, HOLDS_TILES = 2 };
    qn_ase_tileset tileset = {.id = qn_binary_u32(chunk)};
    const uint32_t flags = qn_binary_u32(chunk);
    tileset.count = qn_binary_u32(chunk);
    tileset.width = qn_binary_u16(chunk);
    tileset.height = qn_binary_u16(chunk);
    qn_binary_skip(chunk, 16); /* The number shown for the first tile, and reserved bytes. */
    qn_ase_take_string(chunk);
    qn_binary_skip(chunk, flags & LINKS_TO_FILE ? 8 : 0);
    if (tileset.width < 1 || tileset.height < 1 || tileset.width > QN_MAX_SIDE ||
        tileset.height > QN_MAX_SIDE) {
        return QN_ASE_FAIL(document,
                           "tiles of %dx%d are outside the limit of 1 to %d pixels a side",
                           tileset.width, tileset.height, QN_MAX_SIDE);
    }
    if (flags & HOLDS_TILES) {
        const size_t packed_size = qn_binary_u32(chunk);
        const uint64_t tile_bytes = (uint64_t)(tileset.width * tileset.height) * document->depth;
        tileset.pixels =
            unpack(document, qn_binary_take(chunk, packed_size), tile_bytes * tileset.count);
        if (!tileset.pixels) {
            return false;
        }
    }
    *QN_PUSH(document->tilesets) = tileset;
    return true;
}

static bool read_tilemap_header(qn_ase_document *document, qn_binary *chunk, qn_ase_cel *cel) {
    const int32_t bits = qn_binary_u16(chunk);
    cel->masks.id = qn_binary_u32(chunk);
    cel->masks.flip_x = qn_binary_u32(chunk);
    cel->masks.flip_y = qn_binary_u32(chunk);
    cel->masks.flip_diagonal = qn_binary_u32(chunk);
    qn_binary_skip(chunk, 10); /* Reserved. */
    if (bits != 8 && bits != 16 && bits != 32) {
        return QN_ASE_FAIL(document, "tilemaps with %d bits a tile are not supported", bits);
    }
    cel->cell_bytes = bits / 8;
    const uint32_t id = document->layers.items[cel->layer].tileset_id;
    for (int32_t i = 0; i < document->tilesets.count; i++) {
        if (document->tilesets.items[i].id == id) {
            cel->tileset = document->tilesets.items[i];
        }
    }
    return cel->tileset.pixels ||
           QN_ASE_FAIL(document, "tile set %u is not in the file: external ones are not supported",
                       id);
}

static bool read_cells(qn_ase_document *document, qn_binary *chunk, int32_t type, qn_ase_cel *cel) {
    cel->columns = qn_binary_u16(chunk);
    cel->rows = qn_binary_u16(chunk);
    cel->cell_bytes = (int32_t)document->depth;
    if (type == CEL_TILEMAP && !read_tilemap_header(document, chunk, cel)) {
        return false;
    }
    const uint64_t size = (uint64_t)((int64_t)cel->columns * cel->rows * cel->cell_bytes);
    if (type == CEL_RAW) {
        cel->cells = qn_binary_take(chunk, size > chunk->left ? SIZE_MAX : (size_t)size).next;
    } else {
        cel->cells = size > 0 ? unpack(document, *chunk, size) : chunk->next;
    }
    return cel->cells != NULL;
}

/* Takes the pixels of the same layer's cel in an earlier frame. */
static bool link_cel(const qn_ase_document *document, int32_t frame, qn_ase_cel *cel) {
    const int32_t *starts = document->frame_starts.items;
    const bool earlier = frame + 1 < document->frame_starts.count;
    const int32_t first = earlier ? starts[frame] : 0;
    const int32_t end = earlier ? starts[frame + 1] : 0;
    for (int32_t i = first; i < end; i++) {
        const qn_ase_cel *original = &document->cels.items[i];
        if (original->layer == cel->layer) {
            cel->columns = original->columns;
            cel->rows = original->rows;
            cel->cell_bytes = original->cell_bytes;
            cel->cells = original->cells;
            cel->tileset = original->tileset;
            cel->masks = original->masks;
            return true;
        }
    }
    return QN_ASE_FAIL(document, "damaged: frame %d links to a cel that frame %d does not have",
                       document->frame_starts.count, frame + 1);
}

bool qn_ase_read_cel(qn_ase_document *document, qn_binary *chunk) {
    qn_ase_cel cel = {.layer = qn_binary_u16(chunk)};
    cel.x = qn_binary_i16(chunk);
    cel.y = qn_binary_i16(chunk);
    cel.opacity = qn_binary_u8(chunk);
    const int32_t type = qn_binary_u16(chunk);
    cel.z_index = qn_binary_i16(chunk);
    qn_binary_skip(chunk, 5); /* Reserved. */
    if (cel.layer >= document->layers.count) {
        return QN_ASE_FAIL(document, "damaged: frame %d has a cel on a layer that does not exist",
                           document->frame_starts.count);
    }
    if (!document->layers.items[cel.layer].shown) {
        return true;
    }
    if (type > CEL_TILEMAP) {
        return QN_ASE_FAIL(document, "cels of type %d are not supported", type);
    }
    const bool ok = type == CEL_LINKED ? link_cel(document, qn_binary_u16(chunk), &cel)
                                       : read_cells(document, chunk, type, &cel);
    *QN_PUSH(document->cels) = cel;
    return ok;
}
