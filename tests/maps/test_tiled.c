/* Reading Tiled's files. Expected values are from its format reference. */
#include "import/map/layout.h"
#include "maps/kit.h"
#include "render/texture.h"

#include <string.h>

#define MAP_3_BY_2 "<map width='3' height='2' tilewidth='8' tileheight='8'>"

static void assert_refused(qn_path path, const char *cause) {
    qn_error err;
    assert_null(qn_tilemap_load(path.text, &err));
    assert_contains(err.message, qn_path_name(path.text));
    assert_contains(err.message, cause);
}

TEST(every_encoding_gives_the_same_cells) {
    const qn_map_cell expected[] = {
        1, 2, 0, 3 | QN_MAP_FLIP_X, 4 | QN_MAP_FLIP_Y | QN_MAP_FLIP_DIAGONAL, 8};
    qn_tilemap *map = kit_load(kit_copy("tiled/encodings.tmx"));
    assert_int_equal(map->layers.count, 6);
    for (int32_t i = 0; i < map->layers.count; i++) {
        assert_memory_equal(map->layers.items[i].cells, expected, sizeof expected);
    }
    qn_tilemap_destroy(map);
}

TEST(all_eight_orientations_flip_diagonally_first) {
    for (uint32_t flips = 0; flips < 8; flips++) {
        qn_image picture = kit_picture(
            kit_format("flip.tmx",
                       "<map width='1' height='1' tilewidth='8' tileheight='8'>" KIT_TILESET
                       "<layer width='1' height='1'><data encoding='csv'>%u</data></layer></map>",
                       1 | flips << 29));
        for (int32_t i = 0; i < KIT_TILE * KIT_TILE; i++) {
            int32_t x = flips & 4 ? KIT_TILE - 1 - i % KIT_TILE : i % KIT_TILE;
            int32_t y = flips & 2 ? KIT_TILE - 1 - i / KIT_TILE : i / KIT_TILE;
            assert_pixel(&picture, i % KIT_TILE, i / KIT_TILE,
                         flips & 1 ? kit_sheet_pixel(y, x) : kit_sheet_pixel(x, y));
        }
        qn_image_free(&picture);
    }
}

TEST(chunks_at_negative_positions_are_in_place) {
    qn_path path = kit_copy("tiled/chunks.tmj");
    qn_tilemap *map = kit_load(path);
    const qn_map_layer *layer = qn_tilemap_find_layer(map, "solid");
    assert_int_equal(qn_map_layer_cell(layer, -18, -2), 1);
    assert_int_equal(qn_map_layer_cell(layer, -17, -1), 2);
    assert_int_equal(qn_map_layer_cell(layer, 3, 0), 3);
    assert_int_equal(qn_map_layer_cell(layer, 4, 0), 0);
    qn_tilemap_destroy(map);
    /* The picture runs from column -32 to 15, and from row -16 to 15. */
    qn_image picture = kit_picture(path);
    assert_int_equal(picture.width, 48 * KIT_TILE);
    assert_int_equal(picture.height, 32 * KIT_TILE);
    assert_pixel(&picture, 15 * KIT_TILE, 15 * KIT_TILE, kit_sheet_pixel(KIT_TILE, 0));
    assert_pixel(&picture, 0, 0, (qn_color){0});
    qn_image_free(&picture);
}

TEST(a_sheet_with_margin_and_spacing_has_12_by_11_tiles) {
    qn_image sheet;
    assert_true(qn_image_create(&sheet, 432, 396, NULL));
    assert_true(qn_image_save(&sheet, scratch_path("spaced.png").text, NULL));
    qn_image_free(&sheet);
    qn_tilemap *map = kit_load(kit_format(
        "spaced.tmx", MAP_3_BY_2 "<tileset firstgid='1' tilewidth='32' tileheight='32' margin='2' "
                                 "spacing='4'><image source='spaced.png'/></tileset></map>"));
    assert_int_equal(map->tilesets.items[0].tile_count, 12 * 11);
    assert_int_equal(qn_tilemap_tile(map, 12 * 11)->sprite.x, 2 + 11 * 36);
    assert_int_equal(qn_tilemap_tile(map, 12 * 11)->sprite.y, 2 + 10 * 36);
    qn_tilemap_destroy(map);
}

TEST(paths_resolve_from_their_holder_and_a_templates_ids_are_remapped) {
    assert_true(qn_folder_create(scratch_path("décor sets/deep").text, NULL));
    scratch_file("décor sets/SET.TSX", "\xef\xbb\xbf<tileset tilewidth='8' tileheight='8'>\r\n"
                                       "<image source='..\\sheet.png'/></tileset>\r\n");
    scratch_file("décor sets/deep/box.tx", "<template><tileset firstgid='1' source='../SET.TSX'/>"
                                           "<object gid='3' type='box'/></template>");
    qn_tilemap *map = kit_load(
        kit_format("FAR.TMX", MAP_3_BY_2 KIT_TILESET
                   "<tileset firstgid='100' source='décor sets\\SET.TSX'/><objectgroup>"
                   "<object id='1' template='décor sets/deep/box.tx'/><object id='2' gid='102'/>"
                   "</objectgroup></map>"));
    assert_int_equal(map->tilesets.count, 2);
    assert_int_equal(qn_tilemap_find_object(map, "1")->cell,
                     qn_tilemap_find_object(map, "2")->cell);
    assert_int_equal(qn_tilemap_tile(map, qn_tilemap_find_object(map, "1")->cell)->id, 2);
    qn_tilemap_destroy(map);
}

TEST(properties_keep_their_types) {
    qn_tilemap *map = kit_load(kit_copy("tiled/objects.tmx"));
    qn_properties all = map->levels.items[0].properties;
    assert_string_equal(qn_property_text(all, "note", ""), "two\nlines");
    assert_true(qn_property_number(all, "speed", 0) == 1.5);
    assert_memory_equal(&qn_property_find(all, "glow")->color, (&(qn_color){255, 0, 0, 128}), 4);
    assert_string_equal(qn_property_text(all, "script", ""), scratch_path("a/b.lua").text);
    assert_string_equal(qn_tilemap_find_object(map, qn_property_text(all, "boss", ""))->name,
                        "ogre");
    assert_string_equal(qn_property_find(all, "stats")->class_name, "Stats");
    assert_true(qn_property_number(qn_property_find(all, "stats")->members, "health", 0) == 3);
    qn_properties loot = qn_property_find(all, "loot")->members;
    assert_int_equal(loot.count, 2);
    assert_int_equal(loot.items[0].type, QN_PROPERTY_BOOL);
    assert_string_equal(loot.items[1].text, "gold");
    qn_tilemap_destroy(map);
}

TEST(objects_inherit_from_templates_and_tiles_and_layers_from_groups) {
    qn_tilemap *map = kit_load(kit_copy("tiled/objects.tmx"));
    const qn_map_object *crate = qn_tilemap_find_object(map, "1");
    assert_string_equal(crate->class_name, "crate");
    assert_true(qn_property_number(crate->properties, "weight", 0) == 7);
    const qn_map_object *shape = qn_tilemap_tile(map, crate->cell)->shapes;
    assert_true(qn_map_object_contains(shape, qn_v2(2, 3)));
    assert_false(qn_map_object_contains(shape, qn_v2(6, 6)));

    const qn_map_object *ogre = qn_tilemap_find_object(map, "2");
    assert_int_equal(ogre->shape, QN_OBJECT_CAPSULE);
    assert_true(qn_property_number(ogre->properties, "health", 0) == 9);
    assert_string_equal(qn_property_text(ogre->properties, "rank", ""), "chief");
    assert_true(qn_map_object_contains(qn_tilemap_find_object(map, "4"), qn_v2(20, 15)));
    assert_false(qn_map_object_contains(qn_tilemap_find_object(map, "4"), qn_v2(32, 4)));

    const qn_map_layer *sky = qn_tilemap_find_layer(map, "sky");
    assert_true(sky->offset.x == 3 && sky->opacity == 0.25F && sky->parallax.x == 0.75F);
    assert_int_equal(sky->tint.g, 0x80);
    assert_int_equal(qn_texture_image(sky->image.texture)->pixels[0].a, 0);
    qn_tilemap_destroy(map);

    qn_image picture = kit_picture(scratch_path("objects.tmx"));
    assert_pixel(&picture, 16, 0, kit_sheet_pixel(3, 2)); /* A rectangle of an image. */
    qn_image_free(&picture);
}

TEST(faults_name_the_file_and_the_cause) {
    static const char *const CASES[][2] = {
        {"\n<layer name='Rock' width='3' height='2'><data encoding='base64' compression='zlib'>"
         "eJxjZGBgYAJi</data></layer>",
         ":2: layer \"Rock\": its zlib data is damaged"},
        {"<layer name='Rock' width='3' height='2'><data encoding='base64' compression='zstd'>"
         "AAAA</data></layer>",
         "layer \"Rock\": its zstd data is damaged"},
        {"<layer width='3' height='2'><data encoding='csv'>1,2</data></layer>", "holds 2 cells"},
        {"<layer width='3' height='2'><data encoding='hex'>1</data></layer>", "\"hex\" is not"},
        {"<layer width='16385' height='1'/>", "limit of 16384"},
        {"<layer width='16384' height='16384'/>", "limit of 512 MB"},
        {"<tileset firstgid='1' source='gone.tsx'/><objectgroup><object gid='4'/></objectgroup>",
         "gone.tsx is missing"},
        {"<imagelayer><image source='gone.png'/></imagelayer>", "gone.png"},
        {"<objectgroup><object x='left'/></objectgroup>", "\"x\" must be a number"},
        {"<group>", "not valid XML"},
    };
    for (int32_t i = 0; i < QN_COUNT(CASES); i++) {
        assert_refused(kit_format("bad.tmx", MAP_3_BY_2 "%s</map>", CASES[i][0]), CASES[i][1]);
    }
    assert_refused(kit_format("bad.tmj", "{\"tilewidth\": 8, \"tileheight\": 8, \"layers\": [\n"
                                         "{\"width\": 2, \"height\": 1, \"data\": [0,\n0]},\n"
                                         "{\"type\": \"sound\"}]}"),
                   ":4: the type \"sound\" is not supported");
    assert_refused(kit_format("all.world", "{\"patterns\": [{\"regexp\": \"(a|b)(c)\"}]}"),
                   "the pattern \"(a|b)(c)\" is not supported");
    assert_refused(kit_format("all.world", "{\"maps\": [{\"fileName\": \"all.world\"}]}"),
                   "not other worlds");
    char nested[QN_MAX_NESTING * sizeof "<group>"] = "";
    for (int32_t i = 0; i < QN_MAX_NESTING; i++) {
        memcpy(nested + (size_t)i * strlen("<group>"), "<group>", sizeof "<group>");
    }
    assert_refused(kit_format("deep.tmx", MAP_3_BY_2 "%s", nested), "limit of 64");
}

TEST(what_is_not_honoured_is_named) {
    kit_format(
        "odd.tmx", MAP_3_BY_2 KIT_TILESET
        "<layer width='1' height='1' mode='screen'><data encoding='csv'>99</data></layer></map>");
    command_result result = run_quoin("render odd.tmx -o odd.png --scale 2");
    assert_int_equal(result.status, 0);
    assert_contains(result.err, "blend mode \"screen\"");
    assert_contains(result.err, "tile 99");
}

TEST(a_world_shows_each_map_at_its_place) {
    kit_format("one.tmx",
               "<map width='1' height='1' tilewidth='8' tileheight='8'>" KIT_TILESET
               "<layer width='1' height='1'><data encoding='csv'>2</data></layer></map>");
    qn_image picture = kit_picture(
        kit_format("two.world", "{\"maps\": [{\"fileName\": \"one.tmx\", \"x\": -4, \"y\": 3},"
                                "{\"fileName\": \"one.tmx\", \"x\": 16, \"y\": 5}]}"));
    assert_true(picture.width == 28 && picture.height == 10);
    qn_color corner = kit_sheet_pixel(KIT_TILE, 0);
    assert_memory_equal(&picture.pixels[0], &corner, sizeof corner);
    assert_memory_equal(&picture.pixels[2 * 28 + 20], &corner, sizeof corner);
    assert_int_equal(picture.pixels[20].a, 0);
    qn_image_free(&picture);
}

TEST(the_maps_of_a_world_share_an_image) {
    kit_format("one.tmx", MAP_3_BY_2 KIT_TILESET "</map>");
    kit_format("other.tmx", MAP_3_BY_2 "<tileset firstgid='1' tilewidth='8' tileheight='8'>"
                                       "<image source='./sheet.png'/></tileset></map>");
    qn_tilemap *world = kit_load(kit_format(
        "both.world", "{\"maps\": [{\"fileName\": \"one.tmx\"}, {\"fileName\": \"other.tmx\"}]}"));
    const qn_texture *sheet = qn_tilemap_tile(world->parts.items[0].map, 1)->sprite.texture;
    assert_non_null(sheet);
    assert_ptr_equal(qn_tilemap_tile(world->parts.items[1].map, 1)->sprite.texture, sheet);
    qn_tilemap_destroy(world);
}

/* Each tileset has 8 tiles and starts 10 ids after the one before, so 2 ids in 10 name nothing. */
TEST(an_id_finds_its_tileset_among_any_number) {
    enum { MOST = 9, STRIDE = 10, TILES = 8, IDS = MOST * STRIDE };
    for (int32_t count = 1; count <= MOST; count++) {
        qn_buffer body = {0};
        for (int32_t set = 0; set < count; set++) {
            qn_buffer_print(&body,
                            "<tileset firstgid='%d' tilewidth='8' tileheight='8'>"
                            "<image source='sheet.png'/></tileset>",
                            1 + set * STRIDE);
        }
        qn_buffer_print(&body, "<layer width='%d' height='1'><data encoding='csv'>", IDS);
        for (int32_t id = 1; id <= IDS; id++) {
            qn_buffer_print(&body, "%d,", id);
        }
        qn_tilemap *map =
            kit_load(kit_format("sets.tmx", MAP_3_BY_2 "%s</data></layer></map>", body.bytes));
        for (int32_t i = 0; i < IDS; i++) {
            const bool exists = i / STRIDE < count && i % STRIDE < TILES;
            assert_int_equal(map->layers.items[0].cells[i],
                             exists ? 1 + i / STRIDE * TILES + i % STRIDE : 0);
        }
        qn_tilemap_destroy(map);
        qn_buffer_free(&body);
    }
}

TEST(json_may_be_written_in_any_way) {
    qn_tilemap *map = kit_load(kit_format(
        "odd.tmj",
        "{ \"tile\\u0077idth\" :\t8 ,\"tileheight\":0.8e1,\"layers\":[ ],\"properties\":\n"
        "[{\"name\":\"\\\"\\u00e9\\ud83d\\ude00é\\n\",\"type\":\"float\",\"value\":-"
        "1234567890123456.5},"
        "{\"name\":\"mixed\",\"type\":\"class\",\"value\":{\"a\":[1,\n2.5],\"b\":[3,null,[]],\"c\":"
        "{}}}]}"));
    const qn_properties all = map->levels.items[0].properties;
    assert_true(map->cell_size.x == 8 && map->cell_size.y == 8);
    assert_true(qn_property_number(all, "\"é😀é\n", 0) == -1234567890123456.5);
    const qn_properties mixed = qn_property_find(all, "mixed")->members;
    assert_true(qn_property_find(mixed, "a")->members.items[1].number == 2.5);
    assert_int_equal(qn_property_find(mixed, "b")->members.count, 3);
    assert_string_equal(qn_property_find(mixed, "b")->members.items[0].text, "3");
    qn_tilemap_destroy(map);
    static const char *const BROKEN[] = {"\"a\": [{},]}",    "\"a\": 1,}", "\"a\": tru}",
                                         "\"a\": \"\xff\"}", "\"a\": \"b", "\"a\": 1} x",
                                         "\"a\" 1}"};
    for (int32_t i = 0; i < QN_COUNT(BROKEN); i++) {
        assert_refused(kit_format("bad.tmj", "{\"tilewidth\": 8,\n%s", BROKEN[i]),
                       ":2: not valid JSON");
    }
}

TEST(objects_are_ordered_from_the_top_down) {
    enum { COUNT = 50, ROWS = 7 };
    qn_buffer body = {0};
    for (int32_t i = 0; i < COUNT; i++) {
        qn_buffer_print(&body, "<object x='%d' y='%d'/>", i, i * i % ROWS);
    }
    qn_tilemap *map = kit_load(
        kit_format("order.tmx", MAP_3_BY_2 "<objectgroup>%s</objectgroup></map>", body.bytes));
    const qn_map_object *objects = map->layers.items[0].objects;
    for (int32_t i = 1; i < COUNT; i++) {
        assert_true(objects[i - 1].position.y * COUNT + objects[i - 1].position.x <
                    objects[i].position.y * COUNT + objects[i].position.x);
    }
    qn_tilemap_destroy(map);
    qn_buffer_free(&body);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_world_shows_each_map_at_its_place),
        cmocka_unit_test(the_maps_of_a_world_share_an_image),
        cmocka_unit_test(an_id_finds_its_tileset_among_any_number),
        cmocka_unit_test(every_encoding_gives_the_same_cells),
        cmocka_unit_test(all_eight_orientations_flip_diagonally_first),
        cmocka_unit_test(chunks_at_negative_positions_are_in_place),
        cmocka_unit_test(a_sheet_with_margin_and_spacing_has_12_by_11_tiles),
        cmocka_unit_test(paths_resolve_from_their_holder_and_a_templates_ids_are_remapped),
        cmocka_unit_test(properties_keep_their_types),
        cmocka_unit_test(objects_inherit_from_templates_and_tiles_and_layers_from_groups),
        cmocka_unit_test(faults_name_the_file_and_the_cause),
        cmocka_unit_test(what_is_not_honoured_is_named),
        cmocka_unit_test(json_may_be_written_in_any_way),
        cmocka_unit_test(objects_are_ordered_from_the_top_down),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
