/* Writes a 2D level as a Tiled map, with a tileset of the game's icons beside it. The map follows
 * the convention for playing, so it comes back as the same level. */
#include "core/files.h"
#include "core/parts.h"
#include "import/map/file.h"
#include "import/map_level/level.h"
#include "import/name_index.h"
#include "render/texture.h"
#include "world/records.h"
#include "world/tables.h"

#include <quoin/aseprite.h>
#include <quoin/number.h>

#include <inttypes.h>
#include <stdio.h>
#include <string.h>

enum { SHEET_COLUMNS = 16 };

/* The tileset holds the kinds of entity, and then `tiles`. */
typedef struct {
    const qn_level *level;
    const qn_tables *tables;
    QN_ARRAY(qn_tile) tiles; /* Unturned. */
    qn_name_index places;    /* Of each in `tiles`, by its number as text. */
    qn_buffer out;
} tmx;

/* The tile's id in the map, which it is given if it has none. */
static uint32_t id_of(tmx *file, qn_tile tile) {
    const qn_tile plain = qn_tile_with_turn(tile, 0);
    char key[16];
    snprintf(key, sizeof key, "%" PRIx32, plain);
    int32_t place = qn_name_index_find(&file->places, key);
    if (place < 0) {
        place = file->tiles.count;
        qn_name_index_set(&file->places, key, place);
        *QN_PUSH(file->tiles) = plain;
    }
    const int32_t turn = qn_tile_turn(tile);
    return (uint32_t)(file->tables->entity_count + place + 1) |
           (turn & QN_TURN_FLIP_X ? QN_MAP_FLIP_X : 0) |
           (turn & QN_TURN_FLIP_Y ? QN_MAP_FLIP_Y : 0) |
           (turn & QN_TURN_SWAP ? QN_MAP_FLIP_DIAGONAL : 0);
}

/* Shrinks an icon, if need be, to stand in place `index` of the sheet. */
static void paint_icon(qn_image *sheet, int32_t index, const qn_image *source, qn_rect part) {
    int32_t side = sheet->width / SHEET_COLUMNS;
    qn_color *corner =
        &sheet->pixels[index / SHEET_COLUMNS * side * sheet->width + index % SHEET_COLUMNS * side];
    float step = qn_maxf(part.w, part.h) / (float)side;
    for (int32_t y = 0; y < side; y++) {
        for (int32_t x = 0; x < side; x++) {
            qn_vec2 at = {part.x + part.w / 2 + ((float)x + 0.5F - (float)side / 2) * step,
                          part.y + part.h + ((float)y + 0.5F - (float)side) * step};
            qn_rect all = {0, 0, (float)source->width, (float)source->height};
            if (qn_rect_contains(part, at) && qn_rect_contains(all, at)) {
                corner[y * sheet->width + x] =
                    source->pixels[qn_floor(at.y) * source->width + qn_floor(at.x)];
            }
        }
    }
}

static bool paint_animation(qn_image *sheet, int32_t index, qn_icon icon, const char *path) {
    qn_aseprite *animation = qn_aseprite_is_file(path) ? qn_aseprite_load(path, NULL) : NULL;
    if (animation) {
        const qn_aseprite_tag *tag = icon.tag ? qn_aseprite_find_tag(animation, icon.tag) : NULL;
        const qn_sprite first = animation->frames.items[tag ? tag->first : 0].sprite;
        const qn_rect all = {0, 0, (float)first.width, (float)first.height};
        qn_rect part = icon.part.w > 0 ? icon.part : all;
        part.x += (float)first.x;
        part.y += (float)first.y;
        paint_icon(sheet, index, qn_texture_image(animation->texture), part);
        qn_aseprite_destroy(animation);
        return true;
    }
    return false;
}

/* A kind with no icon, or whose icon cannot be read, shows its colour. */
static void paint_kind(qn_image *sheet, int32_t index, qn_icon icon, uint32_t rgb,
                       const char *asset_folder) {
    const bool has_file = icon.file && asset_folder;
    const qn_path path = has_file ? qn_path_join(asset_folder, icon.file) : (qn_path){""};
    qn_image source = {0};
    if (has_file && qn_image_load(&source, path.text, NULL)) {
        qn_rect all = {0, 0, (float)source.width, (float)source.height};
        paint_icon(sheet, index, &source, icon.part.w > 0 ? icon.part : all);
        qn_image_free(&source);
    } else if (!has_file || !paint_animation(sheet, index, icon, path.text)) {
        qn_color color = qn_rgb(rgb);
        paint_icon(sheet, index, &(qn_image){1, 1, &color}, (qn_rect){0, 0, 1, 1});
    }
}

static bool paint_sheet(const tmx *file, const char *asset_folder, qn_image *sheet, qn_error *err) {
    const qn_tables *tables = file->tables;
    int32_t rows = (tables->entity_count + file->tiles.count) / SHEET_COLUMNS + 1;
    if (!qn_image_create(sheet, SHEET_COLUMNS * tables->cell_pixels, rows * tables->cell_pixels,
                         err)) {
        return false;
    }
    for (int32_t i = 0; i < tables->entity_count; i++) {
        if (!tables->entities[i].transient) {
            paint_kind(sheet, i, tables->entities[i].icon, tables->entities[i].color, asset_folder);
        }
    }
    for (int32_t i = 0; i < file->tiles.count; i++) {
        const qn_cell_kind *kind = &tables->cells[qn_tile_kind(file->tiles.items[i])];
        paint_kind(sheet, tables->entity_count + i, kind->icon, kind->color, asset_folder);
    }
    return true;
}

static void write_attribute(qn_buffer *out, const char *name, const char *value) {
    qn_buffer_print(out, " %s=\"", name);
    for (const char *at = value; *at; at++) {
        if (strchr("&<>\"\t\n\r", *at)) {
            qn_buffer_print(out, "&#%d;", *at);
        } else {
            qn_buffer_append(out, at, 1);
        }
    }
    qn_buffer_print(out, "\"");
}

static const char *type_in_tiled(qn_field_type type) {
    static const char *const TYPES[] = {[QN_FIELD_INT] = "int",
                                        [QN_FIELD_FLOAT] = "float",
                                        [QN_FIELD_BOOL] = "bool",
                                        [QN_FIELD_ENTITY] = "object"};
    return (size_t)type < QN_COUNT(TYPES) && TYPES[type] ? TYPES[type] : "string";
}

/* A value inside an array or a struct is named by its path. */
static void write_property(const qn_node *value, void *context) {
    qn_buffer *out = context;
    const qn_field field = qn_node_field(value);
    qn_buffer text = {0};
    if (field.group != QN_GROUP_PLAYER) {
        qn_node_print(value, &text);
        qn_buffer_print(out, "    <property");
        write_attribute(out, "name", qn_node_path(value).text);
        write_attribute(out, "type", type_in_tiled(field.type));
        write_attribute(out, "value", text.bytes ? text.bytes : "");
        qn_buffer_print(out, "/>\n");
    }
    qn_buffer_free(&text);
}

static void write_settings(tmx *file) {
    const qn_level *level = file->level;
    qn_buffer_print(&file->out,
                    " <properties>\n    <property name=\"seed\" value=\"%" PRIu64 "\"/>\n"
                    "    <property name=\"number\" type=\"int\" value=\"%d\"/>\n"
                    "    <property name=\"remembers\" type=\"bool\" value=\"%s\"/>\n",
                    level->seed, level->number, level->remembers ? "true" : "false");
    const qn_node settings = qn_settings_node(&level->settings);
    qn_node_walk(&settings, write_property, &file->out);
    qn_buffer_print(&file->out, " </properties>\n");
}

static void write_tileset(tmx *file, const char *image, const qn_image *sheet) {
    const qn_tables *tables = file->tables;
    qn_buffer *out = &file->out;
    int32_t side = tables->cell_pixels;
    qn_buffer_print(out, " <tileset firstgid=\"1\"");
    write_attribute(out, "name", tables->game);
    qn_buffer_print(out,
                    " tilewidth=\"%d\" tileheight=\"%d\" tilecount=\"%d\" columns=\"%d\">\n"
                    "  <properties>\n   <property name=\"" QN_ICONS_PROPERTY
                    "\" type=\"bool\" value=\"true\"/>\n  </properties>\n  <image",
                    side, side, sheet->height / side * SHEET_COLUMNS, SHEET_COLUMNS);
    write_attribute(out, "source", image);
    qn_buffer_print(out, " width=\"%d\" height=\"%d\"/>\n", sheet->width, sheet->height);
    for (int32_t i = 0; i < tables->entity_count + file->tiles.count; i++) {
        bool is_entity = i < tables->entity_count;
        qn_tile tile = is_entity ? 0 : file->tiles.items[i - tables->entity_count];
        qn_buffer_print(out, "  <tile id=\"%d\"", i);
        write_attribute(out, "type",
                        is_entity ? tables->entities[i].name
                                  : tables->cells[qn_tile_kind(tile)].name);
        if (qn_tile_value(tile) == 0) {
            qn_buffer_print(out, "/>\n");
            continue;
        }
        qn_buffer_print(out,
                        ">\n   <properties>\n    <property name=\"value\" type=\"int\" "
                        "value=\"%d\"/>\n   </properties>\n  </tile>\n",
                        qn_tile_value(tile));
    }
    qn_buffer_print(out, " </tileset>\n");
}

static void write_cells(tmx *file, int32_t layer, qn_buffer *out) {
    const qn_tables *tables = file->tables;
    const qn_grid *grid = qn_level_layer(file->level, layer);
    const qn_cell size = file->level->grid.size;
    const bool marks_zero = layer == qn_tables_main_layer(tables) && qn_open_cell_kind(tables) != 0;
    qn_buffer_print(out, " <layer id=\"%d\"", layer + 1);
    write_attribute(out, "name", tables->layer_count > 0 ? tables->layers[layer].name : "Cells");
    qn_buffer_print(out, " width=\"%d\" height=\"%d\">\n  <data encoding=\"csv\">\n", size.x,
                    size.y);
    char id[16] = ""; /* Of `last`, which most cells repeat. */
    qn_tile last = 0;
    for (int32_t y = 0; y < size.y; y++) {
        for (int32_t x = 0; x < size.x; x++) {
            const qn_tile tile = qn_grid_get(grid, qn_cell_at(x, y, 0));
            if (tile != last || !id[0]) {
                snprintf(id, sizeof id, "%" PRIu32 ",", tile || marks_zero ? id_of(file, tile) : 0);
                last = tile;
            }
            const bool ends_all = x + 1 == size.x && y + 1 == size.y;
            qn_buffer_append(out, id, strlen(id) - ends_all);
        }
        qn_buffer_append(out, "\n", 1);
    }
    qn_buffer_print(out, "</data>\n </layer>\n");
}

/* Its icon covers its cell, or its box if it has a size of its own. */
static void write_entity(tmx *file, const qn_placement *placed) {
    qn_buffer *out = &file->out;
    const qn_entity_kind *kind = &file->tables->entities[placed->kind];
    const float side = (float)file->tables->cell_pixels;
    const bool has_size = placed->size.x > 0 || placed->size.y > 0;
    const qn_vec3 size = has_size ? qn_placement_size(file->tables, placed) : qn_v3(1, 1, 1);
    const float left = placed->at.x - (size.x - 1) / 2;
    const float bottom = placed->at.y + 1 + (kind->stands ? 0 : (size.y - 1) / 2);
    const bool has_properties = kind->field_count > 0 || placed->turn != 0;
    qn_buffer_print(out, "  <object id=\"%" PRIu32 "\"", placed->id);
    write_attribute(out, "name", qn_string_text(placed->name));
    write_attribute(out, "type", kind->name);
    qn_buffer_print(
        out, " gid=\"%d\" x=\"%s\" y=\"%s\" width=\"%s\" height=\"%s\"%s>\n", placed->kind + 1,
        qn_number_format_float(left * side).text, qn_number_format_float(bottom * side).text,
        qn_number_format_float(size.x * side).text, qn_number_format_float(size.y * side).text,
        has_properties ? ">\n   <properties" : "/");
    const qn_node fields = qn_placement_node(file->tables, placed);
    qn_node_walk(&fields, write_property, out);
    if (placed->turn != 0) {
        qn_buffer_print(out, "    <property name=\"%s\" type=\"int\" value=\"%d\"/>\n",
                        QN_TURN_PROPERTY, placed->turn);
    }
    qn_buffer_print(out, "%s", has_properties ? "   </properties>\n  </object>\n" : "");
}

/* Gives every tile its id, those of the kinds first, and returns the layers as text. */
static qn_buffer write_layers(tmx *file) {
    const qn_tables *tables = file->tables;
    for (int32_t kind = 0; kind < tables->cell_count; kind++) {
        id_of(file, qn_tile_make(kind, tables->cells[kind].min_value));
    }
    qn_buffer text = {0};
    for (int32_t layer = 0; layer < qn_tables_layer_count(tables); layer++) {
        write_cells(file, layer, &text);
    }
    return text;
}

static void write_map(tmx *file, const char *image, const qn_image *sheet,
                      const qn_buffer *layers) {
    const qn_level *level = file->level;
    const int32_t count = level->placements.count;
    const int32_t layer_count = qn_tables_layer_count(file->tables);
    qn_buffer_print(&file->out,
                    "<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n"
                    "<map version=\"1.8\" orientation=\"orthogonal\" renderorder=\"right-down\" "
                    "width=\"%d\" height=\"%d\" tilewidth=\"%d\" tileheight=\"%d\" infinite=\"0\" "
                    "nextlayerid=\"%d\" nextobjectid=\"%" PRIu32 "\">\n",
                    level->grid.size.x, level->grid.size.y, file->tables->cell_pixels,
                    file->tables->cell_pixels, layer_count + 2,
                    count > 0 ? level->placements.items[count - 1].id + 1 : 1);
    write_settings(file);
    write_tileset(file, image, sheet);
    qn_buffer_append(&file->out, layers->bytes, layers->size);
    qn_buffer_print(&file->out, " <objectgroup id=\"%d\" name=\"Entities\" draworder=\"index\">\n",
                    layer_count + 1);
    for (int32_t i = 0; i < count; i++) {
        write_entity(file, &level->placements.items[i]);
    }
    qn_buffer_print(&file->out, " </objectgroup>\n</map>\n");
}

/* XML holds only UTF-8, and no control characters other than white space. */
static bool check_xml(const qn_buffer *text, const char *path, qn_error *err) {
    qn_buffer tree = {0};
    const bool ok = qn_tree_from_xml(&tree, text, path, NULL) != NULL;
    qn_buffer_free(&tree);
    return ok || qn_fail(err, path, 0,
                         "a Tiled map cannot hold its name, or some text of the level, which is "
                         "not UTF-8 or has a control character");
}

bool qn_level_to_tmx(const qn_level *level, const char *asset_folder, const char *path,
                     qn_error *err) {
    if (QN_LACKS(QN_PART_MAPS)) {
        return qn_fail_lacking(err, path, "maps");
    }
    if (level->tables->cell_pixels == 0) {
        return qn_fail(err, path, 0, "a Tiled map holds a 2D level, and %s is 3D",
                       level->tables->game);
    }
    if (level->tables->tiling.kind != QN_SQUARES) {
        return qn_fail(err, path, 0, "only a level of square cells can be exported to Tiled");
    }
    if (strcmp(qn_path_tidy(path).text, level->art.file.text) == 0) {
        return qn_fail(err, path, 0, "this map holds the level's art: export under another name");
    }
    tmx file = {level, level->tables};
    qn_buffer layers = write_layers(&file);
    qn_path image = qn_path_format("%.*s.tiles.png", (int)(strlen(path) - strlen(".tmx")), path);
    qn_image sheet = {0};
    bool ok = paint_sheet(&file, asset_folder, &sheet, err);
    if (ok) {
        write_map(&file, qn_path_name(image.text), &sheet, &layers);
        ok = check_xml(&file.out, path, err) &&
             qn_file_claim(image.text, "the map's tiles", ".png", err) &&
             qn_image_save(&sheet, image.text, err) &&
             qn_file_write(path, file.out.bytes, file.out.size, err);
    }
    qn_image_free(&sheet);
    qn_buffer_free(&file.out);
    qn_buffer_free(&layers);
    qn_name_index_free(&file.places);
    qn_free(file.tiles.items);
    return ok;
}
