/* LDtk's layers, and what drawing adds to a map: time, parallax and culling. */
#include "import/map/layout.h"
#include "maps/kit.h"

#include <quoin/renderer.h>

#include <string.h>

TEST(ldtk_tiles_stack_in_order_off_the_grid_and_in_separate_files) {
    qn_image picture = kit_picture(kit_copy("ldtk/two_levels.ldtk"));
    assert_int_equal(picture.width, 64);
    assert_int_equal(picture.height, 24);
    assert_pixel(&picture, 0, 0, qn_rgb(0x102030));
    assert_pixel(&picture, 0, 16, kit_sheet_pixel(15, 0));      /* The upper of two, flipped. */
    assert_pixel(&picture, 11, 13, kit_sheet_pixel(16, 15));    /* Off the grid, upside down. */
    assert_pixel(&picture, 32 + 9, 0, kit_sheet_pixel(8, 8));   /* In a layer with an offset. */
    assert_pixel(&picture, 32 + 7, 3, kit_sheet_pixel(3, 1));   /* The background, doubled. */
    assert_pixel(&picture, 32 + 16, 8, kit_sheet_pixel(24, 0)); /* An entity. */
    assert_pixel(&picture, 32, 16, qn_rgb(0x804000));           /* An IntGrid with no rules. */
    qn_image_free(&picture);
}

TEST(ldtk_fields_keep_their_types) {
    qn_tilemap *map = kit_load(kit_copy("ldtk/two_levels.ldtk"));
    assert_int_equal(qn_property_find(map->levels.items[0].properties, "Par")->type,
                     QN_PROPERTY_FLOAT);
    qn_properties fields = qn_tilemap_find_object(map, "p")->properties;
    qn_properties bag = qn_property_find(fields, "Bag")->members;
    assert_string_equal(bag.items[0].class_name, "Item");
    assert_string_equal(bag.items[0].text, "Rope");
    assert_int_equal(bag.items[1].type, QN_PROPERTY_NULL);
    assert_int_equal(qn_property_find(fields, "Cape")->color.g, 0x80);
    assert_true(qn_property_number(qn_property_find(fields, "Home")->members, "cy", 0) == 2);
    assert_string_equal(
        qn_tilemap_find_object(map, qn_property_text(fields, "Aim", ""))->class_name, "Exit");
    qn_map_cell ladder = qn_map_layer_cell(qn_tilemap_find_layer(map, "Collisions"), 3, 1);
    assert_string_equal(qn_tilemap_tile(map, ladder)->class_name, "ladder");
    assert_true(qn_property_number(qn_tilemap_tile(map, 2)->properties, "Shiny", 0) == 1);
    assert_string_equal(qn_property_text(qn_tilemap_tile(map, 2)->properties, "data", ""), "rare");
    qn_tilemap_destroy(map);
}

TEST(linear_levels_and_further_worlds_do_not_overlap) {
    const char *level = "{\"pxWid\": 8, \"pxHei\": 8, \"worldX\": -1, \"layerInstances\": []}";
    qn_tilemap *map = kit_load(kit_format(
        "worlds.ldtk",
        "{\"defs\": {}, \"worlds\": [{\"worldLayout\": \"LinearHorizontal\", \"levels\": [%s, %s]},"
        "{\"worldLayout\": \"LinearVertical\", \"levels\": [%s, %s]}]}",
        level, level, level, level));
    const qn_map_level *levels = map->levels.items;
    assert_true(levels[1].area.x >= 8 && levels[1].area.y == 0);
    assert_true(levels[2].area.y >= 8 && levels[3].area.y >= levels[2].area.y + 8);
    qn_tilemap_destroy(map);
}

/* Draws 16 by 16 pixels around `centre`, and returns the top left one. */
static qn_color look(const qn_tilemap *map, qn_vec2 centre, int64_t tick) {
    qn_canvas *canvas = qn_canvas_create();
    qn_renderer *renderer = qn_renderer_create(QN_RENDERER_CPU, NULL);
    qn_canvas_begin(canvas, 16, 16);
    qn_canvas_use_world(canvas, (qn_camera2){centre, 1});
    qn_draw_tilemap(canvas, map, &(qn_tilemap_style){.tick = tick});
    qn_renderer_render(renderer, canvas, NULL);
    qn_image picture;
    assert_true(qn_renderer_read(renderer, &picture, NULL));
    qn_color corner = picture.pixels[0];
    qn_image_free(&picture);
    qn_renderer_destroy(renderer);
    qn_canvas_destroy(canvas);
    return corner;
}

TEST(an_animation_keeps_its_durations) {
    /* Frames of 100 and 200 ms are 6 and 12 ticks. */
    static const int32_t SHOWN[][2] = {{0, 1}, {5, 1}, {6, 2}, {17, 2}, {18, 1}};
    qn_tilemap *map = kit_load(kit_copy("tiled/objects.tmx"));
    for (int32_t i = 0; i < QN_COUNT(SHOWN); i++) {
        assert_int_equal(look(map, qn_v2(8, 8), SHOWN[i][0]).r,
                         kit_sheet_pixel(SHOWN[i][1] * KIT_TILE, 0).r);
    }
    qn_tilemap_destroy(map);
}

TEST(a_distant_layer_moves_by_its_factor) {
    qn_tilemap *map = kit_load(kit_format(
        "far.tmx", "<map width='9' height='9' tilewidth='8' tileheight='8' parallaxoriginx='8'>"
                   "<imagelayer parallaxx='0.25' repeatx='1'><image source='sheet.png'/>"
                   "</imagelayer></map>"));
    assert_int_equal(look(map, qn_v2(8 + 20, 8), 0).r, kit_sheet_pixel(5, 0).r);
    assert_int_equal(look(map, qn_v2(8 - 20, 8), 0).r, kit_sheet_pixel(32 - 5, 0).r);
    qn_tilemap_destroy(map);
}

static bool count_visit(const void *context, const qn_map_layer *layer, qn_map_cell cell,
                        qn_vec2 point) {
    (void)layer, (void)cell, (void)point;
    ++*(int32_t *)context;
    return false;
}

TEST(only_cells_near_the_view_are_visited_and_nothing_is_allocated) {
    enum { SIDE = 200, MOST_VISITED = 400 };
    static const char *const KINDS[] = {"orthogonal", "isometric", "staggered", "hexagonal",
                                        "oblique"};
    for (int32_t i = 0; i < QN_COUNT(KINDS); i++) {
        qn_buffer text = {0};
        qn_buffer_print(&text,
                        "<map orientation='%s' width='%d' height='%d' tilewidth='8' tileheight='8' "
                        "skewx='2'>" KIT_TILESET
                        "<layer width='%d' height='%d'><data encoding='csv'>",
                        KINDS[i], SIDE, SIDE, SIDE, SIDE);
        for (int32_t cell = 0; cell < SIDE * SIDE; cell++) {
            qn_buffer_append(&text, "1,", 2);
        }
        qn_buffer_print(&text, "</data></layer></map>");
        qn_tilemap *map = kit_load(kit_write("large.tmx", text.bytes, text.size));
        qn_canvas *canvas = qn_canvas_create();
        int32_t visited = 0;
        uint64_t allocations = 0;
        for (int32_t frame = 0; frame < 2; frame++) {
            visited = 0;
            allocations = qn_allocation_count();
            qn_canvas_begin(canvas, 32, 32);
            qn_draw_tilemap(canvas, map,
                            &(qn_tilemap_style){.position = {-800, -400},
                                                .hides = count_visit,
                                                .context = &visited});
        }
        assert_in_range(visited, 16, MOST_VISITED);
        assert_int_equal(qn_allocation_count(), allocations);
        qn_canvas_destroy(canvas);
        qn_tilemap_destroy(map);
        qn_buffer_free(&text);
    }
}

TEST(a_large_picture_is_saved_exactly) {
    qn_image noise;
    qn_image read;
    assert_true(qn_image_create(&noise, 1001, 601, NULL));
    uint32_t state = 1;
    for (int32_t i = 0; i < noise.width * noise.height; i++) {
        state = state * 1664525 + 1013904223;
        memcpy(&noise.pixels[i], &state, sizeof state);
    }
    assert_true(qn_image_save(&noise, scratch_path("noise.png").text, NULL));
    assert_true(qn_image_load(&read, scratch_path("noise.png").text, NULL));
    assert_int_equal(memcmp(read.pixels, noise.pixels, sizeof(qn_color) * 1001 * 601), 0);
    qn_image_free(&noise);
    qn_image_free(&read);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(ldtk_tiles_stack_in_order_off_the_grid_and_in_separate_files),
        cmocka_unit_test(ldtk_fields_keep_their_types),
        cmocka_unit_test(linear_levels_and_further_worlds_do_not_overlap),
        cmocka_unit_test(an_animation_keeps_its_durations),
        cmocka_unit_test(a_distant_layer_moves_by_its_factor),
        cmocka_unit_test(only_cells_near_the_view_are_visited_and_nothing_is_allocated),
        cmocka_unit_test(a_large_picture_is_saved_exactly),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
