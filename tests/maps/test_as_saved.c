/* Maps as people have them: as Tiled 1.12 and LDtk 1.5 draw them, whatever they are called. */
#include "games.h"
#include "import/bytes.h"
#include "import/map/layout.h"
#include "maps/kit.h"

#include <quoin/import.h>
#include <quoin/renderer.h>

#include <string.h>

#define MAP_2_BY_1 "<map width='2' height='1' tilewidth='8' tileheight='8'>"
#define LAYER(attributes, cells) \
    "<layer width='2' height='1' " attributes "><data encoding='csv'>" cells "</data></layer>"

TEST(a_blend_mode_counts_only_where_something_is_below) {
    /* The lower pixel is (56, 112, 0) and the upper one (120, 112, 0). */
    static const struct {
        const char *mode;
        uint32_t rgba;
    } CASES[] = {{"multiply", 0x1a3100ff}, {"add", 0xb0e000ff},        {"screen", 0x96af00ff},
                 {"darken", 0x387000ff},   {"difference", 0x400000ff}, {"lighten", 0x787000ff}};
    for (int32_t i = 0; i < QN_COUNT(CASES); i++) {
        qn_image picture = kit_picture(kit_format(
            "modes.tmx", MAP_2_BY_1 KIT_TILESET LAYER("", "1,0") LAYER("mode='%s'", "2,2") "</map>",
            CASES[i].mode));
        assert_rgba_near(picture.pixels[7 * 16 + 7], CASES[i].rgba, 1);
        assert_pixel(&picture, 15, 7, kit_sheet_pixel(15, 7));
        qn_image_free(&picture);
    }
}

TEST(a_groups_blend_mode_does_not_reach_its_layers) {
    qn_image picture = kit_picture(kit_format(
        "group.tmx", MAP_2_BY_1 KIT_TILESET LAYER("", "1,1") "<group mode='multiply'>" LAYER(
                         "", "2,2") "</group></map>"));
    assert_pixel(&picture, 7, 7, kit_sheet_pixel(15, 7));
    qn_image_free(&picture);
}

TEST(hexagons_of_odd_size_keep_their_odd_pixel) {
    /* A slanted side runs (65 - 33) / 2 = 16, so a row or column is 49 on from the last. */
    for (int32_t across = 0; across < 2; across++) {
        qn_tilemap *map = kit_load(kit_format(
            "odd.tmx",
            "<map orientation='hexagonal' width='40' height='40' tilewidth='%d' tileheight='%d' "
            "hexsidelength='33' staggeraxis='%c'><objectgroup/></map>",
            across ? 65 : 56, across ? 56 : 65, across ? 'x' : 'y'));
        const qn_vec2 corner = qn_tilemap_cell_corner(map, map->layers.items, 6, 6);
        assert_true((across ? map->bounds.w : map->bounds.h) == 40 * 49 + 16);
        assert_true((across ? corner.x : corner.y) == 6 * 49);
        qn_tilemap_destroy(map);
    }
}

TEST(a_negative_size_mirrors_an_object) {
    qn_image picture = kit_picture(
        kit_format("negative.tmx", MAP_2_BY_1 KIT_TILESET
                   "<objectgroup><object gid='2' x='8' y='8' width='-8' height='8'/>"
                   "<object gid='2' x='8' y='0' width='8' height='-8'/></objectgroup></map>"));
    assert_pixel(&picture, 0, 1, kit_sheet_pixel(15, 1));
    assert_pixel(&picture, 9, 0, kit_sheet_pixel(9, 7));
    qn_image_free(&picture);
}

TEST(a_missing_file_refuses_a_map_only_if_it_is_shown) {
    static const char *const HOLDERS[] = {
        ("<tileset firstgid='9' tilewidth='8' tileheight='8' tilecount='2'>"
         "<image source='gone.png'/></tileset>"),
        "<tileset firstgid='9'><tile id='1'><image source='gone.png'/></tile></tileset>",
        "<tileset firstgid='9' source='gone.tsx'/>"};
    for (int32_t i = 0; i < QN_COUNT(HOLDERS); i++) {
        qn_tilemap *map = kit_load(kit_format(
            "unused.tmx", MAP_2_BY_1 KIT_TILESET "%s" LAYER("", "1,2") "</map>", HOLDERS[i]));
        assert_contains(map->left_out.text, "gone.");
        qn_tilemap_destroy(map);
        qn_error err;
        const qn_path used = kit_format(
            "used.tmx", MAP_2_BY_1 KIT_TILESET "%s" LAYER("", "1,10") "</map>", HOLDERS[i]);
        assert_null(qn_tilemap_load(used.text, &err));
        assert_contains(err.message, "used.tmx:1: its ");
        assert_contains(err.message, "gone.");
    }
    qn_tilemap *map = kit_load(kit_format(
        "hidden.tmx",
        MAP_2_BY_1 "%s" LAYER(
            "visible='0'",
            "0,10") "<imagelayer visible='0'><image source='sketch.png'/></imagelayer></map>",
        HOLDERS[0]));
    assert_int_equal(qn_tilemap_tile(map, map->layers.items[0].cells[1])->id, 1);
    assert_contains(map->left_out.text, "sketch.png");
    qn_tilemap_destroy(map);
}

TEST(a_reference_is_found_in_any_letter_case) {
    assert_true(qn_folder_create(scratch_path("Décor").text, NULL));
    scratch_file("Décor/Лес.tsx", "<tileset tilewidth='8' tileheight='8'>"
                                  "<image source='..\\SHEET.PNG'/></tileset>");
    qn_image picture = kit_picture(
        kit_format("case.tmx", MAP_2_BY_1
                   "<tileset firstgid='1' source='DÉCOR\\лес.TSX'/>" LAYER("", "2,0") "</map>"));
    assert_pixel(&picture, 0, 0, kit_sheet_pixel(8, 0));
    qn_image_free(&picture);
}

TEST(a_map_is_known_by_its_content) {
    static const char *const NAMES[] = {"map.xml", "map", "map.json", "map.ldtk", "map.tmx.bak"};
    const qn_tables *tables = &find_game("platformer")->tables;
    kit_copy("tiled/playable.tmx");
    for (int32_t i = 0; i < QN_COUNT(NAMES); i++) {
        qn_level level = {0};
        qn_error err;
        run_command("cp playable.tmx %s", NAMES[i]);
        assert_ok(qn_level_open(&level, tables, scratch_path(NAMES[i]).text, &err), err);
        assert_false(qn_level_write(&level, NULL, scratch_path(NAMES[i]).text, NULL));
        qn_level_free(&level);
    }
    assert_true(qn_tilemap_is_file(
        scratch_file("a.json", "{\"class\": \"quoin-level\", \"tilewidth\": 8}").text));
    assert_false(qn_tilemap_is_file(scratch_file("b.json", "{\"a\": {\"tilewidth\": 8}}").text));
    scratch_file("set.json",
                 "{\"columns\": 1, \"tilecount\": 1, \"tilewidth\": 8, \"tileheight\": 8}");
    assert_contains(run_quoin("render set.json -o set.png").err, "this is a tileset");
    scratch_file("all.json", "{\"maps\": [{\"fileName\": \"map.xml\"}]}");
    assert_int_equal(run_quoin("render all.json -o all.png").status, 0);
}

TEST(an_image_may_be_inside_the_map) {
    kit_write_sheet();
    qn_image picture = kit_picture(
        kit_format("held.tmx",
                   MAP_2_BY_1 "<imagelayer><image format='png'><data encoding='base64'>%s</data>"
                              "</image></imagelayer></map>",
                   run_command("base64 sheet.png").out));
    assert_pixel(&picture, 9, 3, kit_sheet_pixel(9, 3));
    qn_image_free(&picture);
}

TEST(a_class_has_the_defaults_that_its_project_gives) {
    assert_true(qn_folder_create(scratch_path("game/maps").text, NULL));
    scratch_file("game/game.tiled-project",
                 "{\"propertyTypes\": [{\"name\": \"Ogre\", \"type\": \"class\", \"members\": ["
                 "{\"name\": \"health\", \"type\": \"int\", \"value\": 9}, {\"name\": \"speed\", "
                 "\"type\": \"int\", \"value\": 2},"
                 "{\"name\": \"loot\", \"type\": \"class\", \"propertyType\": \"Loot\", \"value\": "
                 "{\"gold\": 5}}]},"
                 "{\"name\": \"Loot\", \"type\": \"class\", \"members\": [{\"name\": \"gold\", "
                 "\"type\": \"int\", \"value\": 1},"
                 "{\"name\": \"item\", \"value\": \"club\"}, {\"name\": \"more\", \"type\": "
                 "\"class\", \"propertyType\": \"Loot\"}]}]}");
    qn_tilemap *map = kit_load(scratch_file(
        "game/maps/den.tmx", MAP_2_BY_1
        "<objectgroup><object id='1' type='Ogre'><properties>"
        "<property name='speed' type='int' value='3'/></properties></object></objectgroup></map>"));
    const qn_properties ogre = qn_tilemap_find_object(map, "1")->properties;
    assert_true(qn_property_number(ogre, "health", 0) == 9 &&
                qn_property_number(ogre, "speed", 0) == 3);
    const qn_properties loot = qn_property_find(ogre, "loot")->members;
    assert_true(qn_property_number(loot, "gold", 0) == 5);
    assert_string_equal(qn_property_text(loot, "item", ""), "club");
    qn_tilemap_destroy(map);
}

TEST(a_world_finds_its_maps_by_a_pattern) {
    kit_format("ow-p0002-n0001.tmx", MAP_2_BY_1 "</map>");
    kit_format("ow-p0010-n-3.tmx", MAP_2_BY_1 "</map>");
    kit_format("ow-pier-n1.tmx", MAP_2_BY_1 "</map>");
    qn_tilemap *world = kit_load(scratch_file(
        "ow.world", "{\"patterns\": [{\"regexp\": \"^ow-p0*(\\\\d+)-n(-?[0-9]{1,4})\\\\.tmx\", "
                    "\"multiplierX\": 16, \"multiplierY\": 8, \"offsetX\": -16}]}"));
    assert_int_equal(world->parts.count, 2);
    assert_true(world->parts.items[0].position.x == 16 && world->parts.items[0].position.y == 8);
    assert_true(world->parts.items[1].position.x == 144 && world->parts.items[1].position.y == -24);
    qn_tilemap_destroy(world);
}

/* A level of 48 by 48 pixels with one layer, over a sheet that is cut into tiles of 16. */
static qn_path write_ldtk(const char *definitions, const char *layer) {
    return kit_format(
        "one.ldtk",
        "{\"defs\": {\"tilesets\": [{\"uid\": 1, \"relPath\": \"sheet.png\", \"tileGridSize\": 16},"
        "{\"uid\": 4, \"relPath\": \"unused.png\"}], %s}, \"levels\": [{\"pxWid\": 48, \"pxHei\": "
        "48, "
        "\"layerInstances\": [{\"__gridSize\": 8, \"layerDefUid\": 2, %s}]}]}",
        definitions, layer);
}

#define ONE_TILE(flips)                                                                           \
    "\"__type\": \"Tiles\", \"__tilesetDefUid\": 1, \"gridTiles\": [{\"px\": [16, 16], \"src\": " \
    "[0, 0], \"f\": " flips "}]"

TEST(an_ldtk_nine_slice_has_four_borders_and_repeats_the_rest) {
    qn_image picture =
        kit_picture(write_ldtk("\"entities\": [{\"uid\": 3, \"tileRenderMode\": \"NineSlice\", "
                               "\"nineSliceBorders\": [1, 2, 3, 10]}]",
                               "\"__type\": \"Entities\", \"entityInstances\": [{\"defUid\": 3, "
                               "\"px\": [0, 0], \"__pivot\": [0, 0], "
                               "\"width\": 47, \"height\": 48, \"__tile\": {\"tilesetUid\": 1, "
                               "\"x\": 0, \"y\": 0, \"w\": 16, \"h\": 16}}]"));
    for (int32_t y = 0; y < 48; y++) {
        for (int32_t x = 0; x < 47; x++) {
            const int32_t u = x >= 45 ? x - 31 : qn_min(x, 10 + (x + 2) % 4);
            const int32_t v = y >= 45 ? y - 32 : qn_min(y, 1 + (y + 11) % 12);
            assert_pixel(&picture, x, y, kit_sheet_pixel(u, v));
        }
    }
    qn_image_free(&picture);
}

TEST(a_large_ldtk_tile_hangs_from_its_layers_pivot) {
    qn_image picture = kit_picture(write_ldtk(
        "\"layers\": [{\"uid\": 2, \"tilePivotX\": 0.5, \"tilePivotY\": 0.5}]", ONE_TILE("0")));
    assert_pixel(&picture, 12, 12, kit_sheet_pixel(0, 0));
    qn_image_free(&picture);
    /* Flipped, it reaches back from its cell's far side. */
    picture = kit_picture(write_ldtk("\"layers\": []", ONE_TILE("1")));
    assert_pixel(&picture, 23, 16, kit_sheet_pixel(0, 0));
    qn_image_free(&picture);
}

TEST(parallax_shrinks_an_ldtk_layer_about_the_camera) {
    qn_tilemap *map = kit_load(
        write_ldtk("\"layers\": [{\"uid\": 2, \"parallaxFactorX\": 0.5, \"parallaxFactorY\": 0.5, "
                   "\"parallaxScaling\": true}]",
                   ONE_TILE("0")));
    qn_canvas *canvas = qn_canvas_create();
    qn_renderer *renderer = qn_renderer_create(QN_RENDERER_CPU, NULL);
    qn_canvas_begin(canvas, 32, 32);
    qn_canvas_use_world(canvas, (qn_camera2){{20, 16}, 2});
    qn_draw_tilemap(canvas, map, NULL);
    qn_renderer_render(renderer, canvas, NULL);
    qn_image picture;
    assert_true(qn_renderer_read(renderer, &picture, NULL));
    /* The tile starts 4 pixels left of the camera, at half size under a zoom of 2. */
    assert_pixel(&picture, 12 + 9, 16 + 5, kit_sheet_pixel(9, 5));
    qn_image_free(&picture);
    qn_renderer_destroy(renderer);
    qn_canvas_destroy(canvas);
    qn_tilemap_destroy(map);
}

TEST(a_name_that_xml_cannot_hold_is_refused) {
    static const char *const NAMES[] = {"caf\xe9", "a\x01z"};
    for (int32_t i = 0; i < QN_COUNT(NAMES); i++) {
        const command_result result =
            run_quoin("generate platformer --seed 1 -o '%s.tmx'", NAMES[i]);
        assert_int_equal(result.status, 1);
        assert_contains(result.err, "not UTF-8 or has a control character");
        assert_false(
            qn_file_stat(scratch_path(qn_path_format("%s.tiles.png", NAMES[i]).text).text).exists);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_blend_mode_counts_only_where_something_is_below),
        cmocka_unit_test(a_groups_blend_mode_does_not_reach_its_layers),
        cmocka_unit_test(hexagons_of_odd_size_keep_their_odd_pixel),
        cmocka_unit_test(a_negative_size_mirrors_an_object),
        cmocka_unit_test(a_missing_file_refuses_a_map_only_if_it_is_shown),
        cmocka_unit_test(a_reference_is_found_in_any_letter_case),
        cmocka_unit_test(a_map_is_known_by_its_content),
        cmocka_unit_test(an_image_may_be_inside_the_map),
        cmocka_unit_test(a_class_has_the_defaults_that_its_project_gives),
        cmocka_unit_test(a_world_finds_its_maps_by_a_pattern),
        cmocka_unit_test(an_ldtk_nine_slice_has_four_borders_and_repeats_the_rest),
        cmocka_unit_test(a_large_ldtk_tile_hangs_from_its_layers_pivot),
        cmocka_unit_test(parallax_shrinks_an_ldtk_layer_about_the_camera),
        cmocka_unit_test(a_name_that_xml_cannot_hold_is_refused),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
