/* Tilesets, and the ids by which files refer to their tiles. */
#include "core/files.h"
#include "core/sources.h"
#include "import/tiled/tiled.h"

#include <string.h>

/* After the first, in the order of qn_anchor. */
static const char *const ALIGNMENTS[] = {"unspecified", "topleft",     "top",   "topright",
                                         "left",        "center",      "right", "bottomleft",
                                         "bottom",      "bottomright", NULL};
static const char *const RENDER_SIZES[] = {"tile", "grid", NULL};
static const char *const FILL_MODES[] = {"stretch", "preserve-aspect-fit", NULL};

qn_map_image qn_tiled_image(qn_tiled_file *file, const qn_value *node) {
    qn_color clear = qn_member_color(file->document, node, "transparentcolor", (qn_color){0});
    return qn_member_of(node, "data") && !qn_member_of(node, "image")
               ? qn_map_add_held_image(file->map, file->document, node, clear)
               : qn_map_add_image(file->map, file->document, node, "image", clear);
}

/* How many tiles a sheet had when the file was saved. At least one, so that its use shows. */
static int64_t stated_tile_count(qn_map_file *document, const qn_value *node, qn_sheet sheet) {
    const int32_t width = qn_member_int(document, node, "imagewidth", 0, QN_MAP_EXTENT);
    const int32_t height = qn_member_int(document, node, "imageheight", 0, QN_MAP_EXTENT);
    const int64_t columns = (width - sheet.x + sheet.spacing) / (sheet.frame_width + sheet.spacing);
    const int64_t rows = (height - sheet.y + sheet.spacing) / (sheet.frame_height + sheet.spacing);
    return columns > 0 && rows > 0
               ? columns * rows
               : qn_max(qn_member_int(document, node, "tilecount", 0, INT32_MAX), 1);
}

static void cut_sheet(qn_tiled_file *file, const qn_value *node, qn_map_image image) {
    qn_map_file *document = file->document;
    int32_t width = qn_member_int(document, node, "tilewidth", 1, QN_MAX_SIDE);
    int32_t height = qn_member_int(document, node, "tileheight", 1, QN_MAX_SIDE);
    int32_t margin = qn_member_int(document, node, "margin", 0, QN_MAX_SIDE);
    int32_t spacing = qn_member_int(document, node, "spacing", 0, QN_MAX_SIDE);
    qn_sheet sheet = image.texture
                         ? qn_sheet_cut_spaced(image.texture, width, height, margin, spacing)
                         : (qn_sheet){NULL, margin, margin, width, height, spacing};
    int64_t count = image.texture ? (int64_t)sheet.columns * sheet.rows
                                  : stated_tile_count(document, node, sheet);
    qn_map_tile *tiles = qn_map_add_tiles(file->map, document, node, count);
    for (int32_t i = 0; tiles && i < count; i++) {
        tiles[i].sprite = image.texture ? qn_sheet_frame(&sheet, i)
                                        : (qn_sprite){.width = width, .height = height};
        tiles[i].missing = image.missing;
    }
}

/* A tile of a collection shows its own image, or a rectangle of it. */
static qn_sprite collected_sprite(qn_tiled_file *file, const qn_value *entry, qn_texture *image) {
    qn_sprite all = qn_texture_sprite(image);
    qn_sprite part = all;
    part.x = qn_min(qn_member_int(file->document, entry, "x", 0, QN_MAX_SIDE), all.width);
    part.y = qn_min(qn_member_int(file->document, entry, "y", 0, QN_MAX_SIDE), all.height);
    int32_t width = qn_member_int(file->document, entry, "width", 0, QN_MAX_SIDE);
    int32_t height = qn_member_int(file->document, entry, "height", 0, QN_MAX_SIDE);
    part.width = qn_min(width > 0 ? width : all.width, all.width - part.x);
    part.height = qn_min(height > 0 ? height : all.height, all.height - part.y);
    return part;
}

static void collect_images(qn_tiled_file *file, const qn_value *node, const qn_value *entries) {
    int32_t count = qn_list_count(entries);
    qn_map_tile *tiles = qn_map_add_tiles(file->map, file->document, node, count);
    if (!tiles) {
        return;
    }
    for (int32_t i = 0; i < count; i++) {
        const qn_value *entry = qn_list_item(entries, i);
        tiles[i].id = qn_member_int(file->document, entry, "id", 0, QN_MAP_TILE_BITS);
        const qn_map_image image = qn_tiled_image(file, entry);
        tiles[i].sprite = collected_sprite(file, entry, image.texture);
        tiles[i].missing = image.missing;
    }
    qn_map_sort_tiles(tiles, count);
}

static int32_t tile_named(qn_tiled_file *file, const qn_value *node, const char *key) {
    const qn_tilemap *map = file->map;
    return qn_map_find_tile(map, &map->tilesets.items[map->tilesets.count - 1],
                            qn_member_int(file->document, node, key, 0, QN_MAP_TILE_BITS));
}

static void describe_tile(qn_tiled_file *file, const qn_value *entry) {
    int32_t index = tile_named(file, entry, "id");
    if (index == 0) {
        return; /* Left over from a larger image. */
    }
    const qn_value *list = qn_member_list(file->document, entry, "animation");
    qn_map_frame *frames = QN_MAP_ARRAY(file->map, qn_map_frame, qn_list_count(list));
    int64_t end_ms = 0;
    for (int32_t i = 0; i < qn_list_count(list); i++) {
        end_ms += qn_member_int(file->document, qn_list_item(list, i), "duration", 0, INT32_MAX);
        frames[i] = (qn_map_frame){tile_named(file, qn_list_item(list, i), "tileid"), end_ms};
    }
    qn_map_tile *tile = &file->map->tiles.items[index];
    tile->frames = frames;
    tile->frame_count = qn_list_count(list);
    tile->class_name = qn_tiled_class(file, entry, "");
    tile->properties = qn_tiled_of_class(file, tile->class_name, qn_tiled_properties(file, entry));
    tile->shapes = qn_tiled_objects(file, qn_member_of(entry, "objectgroup"), &tile->shape_count);
}

static qn_vec2 object_pivot(qn_tiled_file *file, const qn_value *node) {
    int32_t alignment = qn_member_choice(file->document, node, "objectalignment", ALIGNMENTS);
    qn_anchor usual = file->map->orientation == QN_MAP_ISOMETRIC ? QN_BOTTOM : QN_BOTTOM_LEFT;
    return qn_anchor_fraction(alignment > 0 ? (qn_anchor)(alignment - 1) : usual);
}

static void read_tileset(qn_tiled *tiled, qn_map_file *document, const qn_value *node) {
    qn_tilemap *map = tiled->map;
    qn_tiled_file file = {tiled, map, document};
    qn_tileset tileset = {.name = qn_map_member(map, node, "name", ""),
                          .class_name = qn_map_member(map, node, "class", ""),
                          .first_tile = map->tiles.count};
    tileset.properties =
        qn_tiled_of_class(&file, tileset.class_name, qn_tiled_properties(&file, node));
    tileset.offset = qn_member_point(document, qn_member_of(node, "tileoffset"), "x", "y", 0);
    tileset.fits_cell = qn_member_choice(document, node, "tilerendersize", RENDER_SIZES);
    *QN_PUSH(map->tilesets) = tileset;
    *QN_PUSH(tiled->pivots) = object_pivot(&file, node);

    if (qn_is_object(qn_member_of(node, "tiles"))) {
        qn_map_file_fail(document, node,
                         "JSON from before Tiled 1.2 is not supported: save it again");
    }
    const qn_value *entries = qn_member_list(document, node, "tiles");
    const qn_map_image sheet = qn_tiled_image(&file, node);
    if (sheet.texture || sheet.missing) {
        cut_sheet(&file, node, sheet);
    } else {
        collect_images(&file, node, entries);
    }
    for (int32_t i = 0; i < qn_list_count(entries); i++) {
        describe_tile(&file, qn_list_item(entries, i));
    }
    qn_tile_fill fill = (qn_tile_fill)qn_member_choice(document, node, "fillmode", FILL_MODES);
    for (int32_t i = tileset.first_tile; i < map->tiles.count; i++) {
        map->tiles.items[i].fill = fill;
    }
}

bool qn_tiled_open(qn_tiled_file *from, const qn_value *node, const char *key, const char *type,
                   qn_map_file *document) {
    qn_first_failure *verdict = from->document->verdict;
    qn_path path = qn_path_resolve(from->document->path.text, qn_member_text(node, key, ""));
    if (!qn_file_stat(path.text).exists) {
        qn_sources_note(path.text);
        qn_map_file_fail(from->document, node, "its %s %s is missing", type, path.text);
    }
    return qn_map_file_open(document, path.text, verdict) &&
           (strcmp(qn_member_text(document->root, "type", type), type) == 0 ||
            qn_map_file_fail(document, document->root, "not a Tiled %s", type));
}

/* Returns the index of the tileset, reading it if it is new; or -1 on failure. */
static int32_t find_tileset(qn_tiled_file *file, const qn_value *node) {
    qn_tiled *tiled = file->tiled;
    const int32_t next = file->map->tilesets.count;
    const char *source = qn_member_text(node, "source", NULL);
    if (!source) {
        read_tileset(tiled, file->document, node);
        return next;
    }
    qn_path path = qn_path_tidy(qn_path_resolve(file->document->path.text, source).text);
    const int32_t known = qn_name_index_find(&tiled->tileset_paths, path.text);
    if (known >= 0) {
        return known;
    }
    qn_map_file document;
    bool opened = qn_tiled_open(file, node, "source", "tileset", &document);
    if (opened) {
        qn_name_index_set(&tiled->tileset_paths, path.text, next);
        read_tileset(tiled, &document, document.root);
    }
    qn_map_file_close(&document);
    return opened ? next : -1;
}

/* NULL unless the file that `node` names is not there. */
static const char *missing_tileset(qn_tiled_file *file, const qn_value *node) {
    const char *source = qn_member_text(node, "source", NULL);
    const qn_path path = qn_path_resolve(file->document->path.text, source ? source : "");
    if (!source || qn_file_stat(path.text).exists) {
        return NULL;
    }
    qn_sources_note(path.text);
    qn_omit(&file->map->left_out, "the tileset %.300s, which is missing and not used", path.text);
    return qn_map_text(
        file->map,
        qn_map_file_describe(file->document, node, "its tileset %s is missing", path.text).message);
}

void qn_tiled_use_tileset(qn_tiled_file *file, const qn_value *node) {
    int32_t first_id = qn_member_int(file->document, node, "firstgid", 1, QN_MAP_TILE_BITS);
    qn_id_range range = {(uint32_t)first_id, .missing = missing_tileset(file, node)};
    range.tileset = range.missing ? 0 : find_tileset(file, node);
    if (range.tileset < 0) {
        return;
    }
    qn_id_range *at = QN_PUSH(file->ranges);
    for (; at > file->ranges.items && at[-1].first_id > range.first_id; at--) {
        at[0] = at[-1];
    }
    *at = range;
}

/* The id belongs to the last range that starts at or before it. */
static uint32_t tile_with_id(const qn_tiled_file *file, uint32_t id) {
    const qn_id_range *range = file->ranges.items;
    if (file->ranges.count == 0 || id < range->first_id) {
        return 0;
    }
    for (int32_t left = file->ranges.count; left > 1; left -= left / 2) {
        range += range[left / 2].first_id <= id ? left / 2 : 0;
    }
    if (range->missing) {
        qn_map_file_refuse(file->document, range->missing);
        return 0;
    }
    const qn_tileset *tileset = &file->map->tilesets.items[range->tileset];
    return (uint32_t)qn_map_find_tile(file->map, tileset, id - range->first_id);
}

void qn_tiled_resolve(qn_tiled_file *file, uint32_t *ids, size_t count) {
    enum { REMEMBERED = 512 };
    struct {
        uint32_t id, tile;
    } recent[REMEMBERED];
    const uint32_t mask = count > REMEMBERED ? REMEMBERED - 1 : 0;
    memset(recent, 0, (mask + 1) * sizeof recent[0]);
    uint32_t unknown = 0;
    for (size_t i = 0; i < count; i++) {
        const uint32_t id = ids[i] & QN_MAP_TILE_BITS;
        if (recent[id & mask].id != id) {
            recent[id & mask].id = id;
            recent[id & mask].tile = id ? tile_with_id(file, id) : 0;
        }
        const uint32_t tile = recent[id & mask].tile;
        const bool is_unknown = (id != 0) & (tile == 0);
        unknown = is_unknown ? id : unknown;
        ids[i] = (tile | (ids[i] & ~QN_MAP_TILE_BITS)) & -(uint32_t)(tile != 0);
    }
    if (unknown) {
        qn_omit(&file->map->left_out, "tile %u, which is in no tileset", unknown);
    }
}
