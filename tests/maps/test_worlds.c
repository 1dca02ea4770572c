/* Maps as the rooms of a game seen from above: what they mean, and how they are drawn. */
#include "import/import.h"
#include "import/map_level/room_edits.h"
#include "maps/kit.h"

#include <quoin/icons.h>
#include <quoin/import.h>
#include <quoin/offscreen.h>
#include <quoin/stage.h>

#include <string.h>

typedef struct {
    qn_string words, door, tune;
    qn_handle key;
    int32_t max_health, mood;
    qn_cell route[2];
} keeper;

static const char *const MOODS[] = {"calm", "very_cross", NULL};
static const qn_field KEEPER_FIELDS[] = {
    QN_FIELD(keeper, words),
    QN_FIELD(keeper, door, .type = QN_FIELD_LEVEL),
    QN_FIELD(keeper, tune, .type = QN_FIELD_ASSET),
    QN_FIELD(keeper, key),
    QN_FIELD(keeper, max_health),
    QN_FIELD(keeper, mood, .choices = MOODS),
    QN_FIELD(keeper, route),
};

enum { GRASS, ROCK, ROUGH, FLOWER };
enum { HERO, KEEPER, ZONE };
enum { GROUND, THINGS, ROOF };

static const qn_cell_kind CELLS[] = {
    {"grass", '.', 0, 0x00ff00},
    {"rock", '#', QN_CELL_SOLID, 0x111111, .aliases = "cliffs"},
    {"rough", '/', QN_CELL_SOLID, 0x222222, .value_name = "shape", .max_value = QN_MAX_TILE_VALUE,
     .shape = {QN_FORM_BY_VALUE}},
    {"flower", '*', 0, 0xffff00},
};
static const qn_entity_kind ENTITIES[] = {
    {"hero", .color = 0xff00ff, .required = true, .travels = true},
    {"keeper", .fields = KEEPER_FIELDS, .field_count = QN_COUNT(KEEPER_FIELDS)},
    {"zone", .resizable = true},
};
static const qn_layer_desc LAYERS[] = {
    {"ground"}, {"things", .main = true, .sorted = true}, {"roof", .above = true}};
static const qn_field SETTINGS[] = {{"start_lives", "How many.", .max = 9}};

static void stand_still(void *state, qn_sim *sim) {
    (void)state;
    (void)sim;
}

static const qn_game QUEST = {.tables = {"quest", KIT_TILE, QN_TABLE(CELLS), QN_TABLE(ENTITIES),
                                         .settings = SETTINGS, .setting_count = 1, .layers = LAYERS,
                                         .layer_count = QN_COUNT(LAYERS)},
                              .tick = stand_still};

#define MAP "<map width='3' height='2' tilewidth='8' tileheight='8'>"
#define LAYER(name, cells) \
    "<layer name='" name "' width='3' height='2'><data encoding='csv'>" cells "</data></layer>"
#define THE_HERO "<objectgroup><object id='1' name='hero' x='12' y='4'/></objectgroup>"
#define PROPERTY(name, type, value) "<property name='" name "' type='" type "' value='" value "'/>"

static qn_level open_as(const qn_tables *tables, qn_path path) {
    qn_level level = {0};
    qn_error err;
    assert_ok(qn_level_open(&level, tables, path.text, &err), err);
    return level;
}

static qn_level open_level(qn_path path) {
    return open_as(&QUEST.tables, path);
}

static int32_t kind_at(const qn_level *level, int32_t x, int32_t y) {
    return qn_grid_kind(&level->grid, qn_cell_at(x, y, 0));
}

static keeper keeper_of(const qn_placement *placed) {
    keeper fields;
    memcpy(&fields, placed->data, sizeof fields);
    return fields;
}

TEST(the_game_says_what_is_solid_and_a_guess_is_told) {
    const qn_path path = kit_format("a.tmx", MAP KIT_TILESET LAYER("Ground", "1,1,1,1,1,1")
                                                 LAYER("Walls", "1,0,0,0,0,0")
                                                     LAYER("Cliffs 2", "0,0,1,0,0,0") "</map>");
    qn_level level = open_level(path);
    assert_true(kind_at(&level, 0, 0) == GRASS && kind_at(&level, 1, 0) == GRASS &&
                kind_at(&level, 2, 0) == ROCK);
    assert_string_equal(level.left_out.text, "");
    qn_level_free(&level);

    static const qn_cell_kind PLAIN[] = {{"grass", '.'}, {"rock", '#', QN_CELL_SOLID}};
    const qn_tables silent = {"silent", KIT_TILE, QN_TABLE(PLAIN)};
    level = open_as(&silent, path);
    assert_true(kind_at(&level, 0, 0) == ROCK && kind_at(&level, 1, 0) == GRASS);
    assert_string_equal(level.left_out.text, "guessed: \"Walls\" means rock");
    qn_level_free(&level);
    level = open_as(&silent,
                    kit_format("b.tmx", MAP KIT_TILESET LAYER("Ground", "1,1,1,1,1,1") "</map>"));
    assert_contains(level.left_out.text, "nothing is solid");
    qn_level_free(&level);
}

static qn_path write_village(void) {
    return kit_format(
        "village.tmx",
        MAP "<properties>" PROPERTY("Start Lives", "int", "7") PROPERTY("Remembers", "bool", "true")
            PROPERTY("weather", "string",
                     "wet") "</properties>"
                            "<tileset firstgid='1' tilewidth='8' tileheight='8'><image "
                            "source='sheet.png'/><tile id='1' type='flower'/></tileset>" LAYER(
                                "Cliffs", "1,0,0,0,0,0") LAYER("Roof", "0,0,0,0,0,2") THE_HERO
        "<objectgroup><object id='40' name='Old Nan' type='Keeper' x='4' y='12'><properties>"
        "<property name='Words'>Mind the &lt;Gap&gt;,\ndear.</property>" PROPERTY(
            "MaxHealth", "int", "12") PROPERTY("mood", "string", "Very Cross")
            PROPERTY("key", "object", "7") PROPERTY("door", "file", "in/cave.tmx")
                PROPERTY("tune", "file", "music/a.ogg") PROPERTY("route[1].y", "int", "5") PROPERTY(
                    "hat", "int", "1") "</properties></object><object id='7' type='zone' x='10' "
                                       "y='2' width='12' height='4'/></objectgroup></map>");
}

TEST(an_object_brings_its_id_name_text_and_references) {
    qn_level level = open_level(write_village());
    const qn_placement *nan = &level.placements.items[qn_level_find_named(&level, "Old Nan")];
    const keeper fields = keeper_of(nan);
    assert_int_equal(nan->id, 40);
    assert_string_equal(qn_string_text(fields.words), "Mind the <Gap>,\ndear.");
    assert_string_equal(qn_string_text(fields.door), "cave");
    assert_string_equal(qn_string_text(fields.tune), "music/a.ogg");
    assert_true(fields.max_health == 12 && fields.mood == 1 && fields.route[1].y == 5);
    const qn_box zone = qn_placement_box(
        &QUEST.tables, &level.placements.items[qn_level_find(&level, fields.key.bits)]);
    assert_true(zone.min.x == 1.25F && zone.max.x == 2.75F && zone.min.y == 0.25F &&
                zone.max.y == 0.75F);
    assert_true(qn_setting_int(&level.settings, 0) == 7 && level.remembers);
    assert_int_equal(qn_grid_kind(qn_level_layer(&level, ROOF), qn_cell_at(2, 1, 0)), FLOWER);
    assert_contains(level.left_out.text, "\"hat\" of the keeper");
    assert_contains(level.left_out.text, "\"weather\" of the map");
    qn_level_free(&level);
}

TEST(an_export_keeps_layers_turns_sizes_and_fields) {
    qn_level level = open_level(write_village());
    qn_grid_set(&level.grid, qn_cell_at(1, 1, 0),
                qn_tile_with_turn(qn_tile_make(ROUGH, 4000), QN_TURN_SWAP));
    qn_error err;
    assert_ok(qn_level_write(&level, NULL, scratch_path("out.tmx").text, &err), err);
    qn_level back = open_level(scratch_path("out.tmx"));
    assert_string_equal(back.left_out.text, "");
    assert_int_equal(qn_level_hash(&back), qn_level_hash(&level));
    qn_level_free(&level);
    qn_level_free(&back);
}

static bool blocks(const qn_level *level, float x, float y) {
    const qn_tile tile = qn_grid_get(&level->grid, qn_cell_of(qn_v3(x, y, 0)));
    const qn_cell_shape shape = qn_cell_shape_of(&CELLS[qn_tile_kind(tile)].shape, tile);
    const qn_vec3 point = {x - floorf(x), y - floorf(y), 0.5F};
    return CELLS[qn_tile_kind(tile)].flags &&
           (shape.form == QN_FORM_WHOLE || (qn_box_overlaps(shape.box, (qn_box){point, point}) &&
                                            qn_v3_dot(shape.normal, point) <= shape.offset));
}

#define SLOPE_TILESET                                                                             \
    "<tileset firstgid='1' tilewidth='8' tileheight='8'><image source='sheet.png'/><tile id='0'>" \
    "<objectgroup><object><polygon points='0,8 8,0 8,8'/></object></objectgroup></tile></tileset>"

TEST(collision_shapes_become_slopes_and_parts_of_cells) {
    const qn_path path = kit_format(
        "slopes.tmx", MAP SLOPE_TILESET
        "<tileset firstgid='9' tilewidth='16' tileheight='16'><image source='sheet.png'/>"
        "<tile id='0'><objectgroup><object x='12' y='12' width='4' "
        "height='4'/></objectgroup></tile></tileset>" LAYER("a", "1,2147483649,0,0,9,0") "</map>");
    qn_level level = open_level(path);
    assert_true(blocks(&level, 0.9F, 0.3F) && !blocks(&level, 0.1F, 0.7F));
    assert_true(blocks(&level, 1.1F, 0.3F) && !blocks(&level, 1.9F, 0.7F));
    assert_true(blocks(&level, 2.7F, 1.7F) && !blocks(&level, 2.3F, 1.7F) &&
                !blocks(&level, 1.5F, 1.5F));
    assert_string_equal(level.left_out.text, "");
    qn_level_free(&level);

    const qn_tables boxy = {"boxy", KIT_TILE, CELLS, ROUGH};
    level = open_as(&boxy, path);
    assert_contains(level.left_out.text, "collision shapes, so their cells are whole");
    qn_level_free(&level);

    level = open_level(kit_format(
        "hill.tmx", MAP "<objectgroup name='rock'><object>"
                        "<polygon points='0,16 16,0 24,0 24,16'/></object></objectgroup></map>"));
    assert_true(blocks(&level, 0.9F, 1.3F) && !blocks(&level, 0.1F, 1.7F) &&
                !blocks(&level, 0.9F, 0.9F));
    assert_int_equal(kind_at(&level, 2, 0), ROCK);
    qn_level_free(&level);
}

TEST(a_vast_rectangle_is_refused_before_it_is_filled) {
    const qn_path path = kit_format(
        "vast.tmx",
        "<map width='16384' height='16384' tilewidth='1' tileheight='1'>"
        "<objectgroup name='rock'><object width='16384' height='16000'/></objectgroup></map>");
    qn_level level = {0};
    qn_error err;
    assert_false(qn_level_open(&level, &QUEST.tables, path.text, &err));
    assert_contains(err.message, "vast.tmx: it fills more than the limit of 16777216 cells");
}

TEST(a_tiled_world_is_rooms_with_the_players_first) {
    kit_format("east.tmx", MAP KIT_TILESET LAYER("Cliffs", "1,0,0,0,0,0") "</map>");
    write_village();
    const qn_path path =
        scratch_file("land.world", "{\"maps\": [{\"fileName\": \"east.tmx\", \"x\": 24, \"y\": -8},"
                                   "{\"fileName\": \"village.tmx\"}]}");
    qn_world world = {0};
    qn_error err;
    assert_ok(qn_world_open(&world, &QUEST.tables, path.text, &err), err);
    assert_int_equal(world.rooms.count, 2);
    const qn_level *east = &world.rooms.items[1];
    assert_string_equal(qn_string_text(world.rooms.items[0].name), "village");
    assert_string_equal(qn_string_text(east->name), "east");
    assert_true(qn_string_equal(east->site.area, world.rooms.items[0].site.area));
    assert_true(east->site.origin.x == 3 && east->site.origin.y == -1);
    qn_level again = {0};
    assert_ok(qn_room_open(&again, &QUEST.tables, path.text, "east", &err), err);
    assert_int_equal(qn_level_hash(&again), qn_level_hash(east));
    qn_level_free(&again);
    qn_world_free(&world);
}

#define LDTK_LEVEL(name, x, entity)                                                          \
    "{\"identifier\": \"" name "\", \"worldX\": " x                                          \
    ", \"pxWid\": 16, \"pxHei\": 16, \"layerInstances\": "                                   \
    "[{\"__type\": \"Entities\", \"__gridSize\": 8, \"entityInstances\": [{\"px\": [4, 4], " \
    "\"__pivot\": [0, 0], " entity "}]}]}"

TEST(an_ldtk_project_is_rooms_whose_references_are_doors) {
    const qn_path path = scratch_file(
        "land.ldtk",
        "{\"defaultGridSize\": 8, \"defs\": {}, \"levels\": [" LDTK_LEVEL(
            "Cave", "16",
            "\"__identifier\": \"Keeper\", \"iid\": \"k-1\", \"fieldInstances\": ["
            "{\"__identifier\": \"Door\", \"__type\": \"EntityRef\", \"__value\": {\"entityIid\": "
            "\"h-1\"}},"
            "{\"__identifier\": \"Route\", \"__type\": \"Array<Point>\", \"__value\": [{\"cx\": 3, "
            "\"cy\": 4}]}]") "," LDTK_LEVEL("Field", "0",
                                            "\"__identifier\": \"Hero\", \"iid\": \"h-1\"") "]}");
    qn_world world = {0};
    qn_error err;
    assert_ok(qn_world_open(&world, &QUEST.tables, path.text, &err), err);
    const keeper fields = keeper_of(world.rooms.items[1].placements.items);
    assert_string_equal(qn_string_text(fields.door), "Field/h-1");
    assert_int_equal(qn_level_find_named(&world.rooms.items[0], "h-1"), 0);
    assert_true(fields.route[0].x == 3 && fields.route[0].y == 4);
    assert_int_equal(world.rooms.items[1].site.origin.x, 2);
    qn_world_free(&world);
}

static qn_path write_house(const char *cells) {
    return kit_format("house.tmx", MAP KIT_TILESET LAYER("Cliffs", "%s") THE_HERO "</map>", cells);
}

TEST(a_saved_level_follows_its_map_or_says_that_they_differ) {
    const qn_path saved = scratch_path("house.json");
    qn_level level = open_level(write_house("1,0,0,0,0,0"));
    qn_level_place(&level, ZONE, qn_cell_at(1, 1, 0));
    assert_true(qn_level_write(&level, NULL, saved.text, NULL));
    qn_level_free(&level);

    write_house("1,0,0,1,0,0");
    level = open_level(saved);
    assert_true(kind_at(&level, 0, 1) == ROCK && level.placements.count == 2);
    assert_string_equal(level.left_out.text, "");
    qn_grid_set(&level.grid, qn_cell_at(2, 0, 0), ROCK);
    assert_true(qn_level_write(&level, NULL, saved.text, NULL));
    qn_level_free(&level);
    level = open_level(saved);
    assert_string_equal(level.left_out.text, "");
    qn_level_free(&level);

    write_house("1,0,0,1,1,0");
    level = open_level(saved);
    assert_int_equal(kind_at(&level, 2, 0), ROCK);
    assert_contains(level.left_out.text, "the cells of house.tmx, which differ");
    qn_level_free(&level);
}

static qn_color shown_at(const qn_stage *stage, float x, float y) {
    qn_offscreen *screen =
        qn_offscreen_create(QN_RENDERER_CPU, QN_DEFAULT_WIDTH, QN_DEFAULT_HEIGHT, NULL);
    qn_canvas *canvas = qn_offscreen_begin(screen);
    const qn_shot shot = qn_stage_aim(stage, canvas, 1);
    qn_shot_draw_world(&shot);
    const qn_vec2 pixel = qn_canvas_to_output(canvas, qn_v2(x + 0.5F, y + 0.5F));
    qn_offscreen_render(screen);
    qn_image picture;
    assert_true(qn_renderer_read(qn_offscreen_renderer(screen), &picture, NULL));
    const qn_color color = picture.pixels[qn_floor(pixel.y) * picture.width + qn_floor(pixel.x)];
    qn_image_free(&picture);
    qn_offscreen_destroy(screen);
    return color;
}

static void write_yard(const char *over) {
    kit_format("yard.tmx", MAP KIT_TILESET LAYER("Grass", "1,1,1,1,1,1") "%s" THE_HERO "</map>",
               over);
}

TEST(entities_are_drawn_between_layers_and_sorted_as_the_map_is_saved) {
    static const struct {
        const char *over;
        bool hides_hero;
    } CASES[] = {
        {LAYER("Path", "2,2,2,2,2,2"), false},
        {LAYER("Roof", "0,0,0,0,0,0") LAYER("Birds", "2,2,2,2,2,2"), true},
        {"<objectgroup name='Things'><object gid='2' x='8' y='7'/></objectgroup> ", false},
        {"<objectgroup name='Things'><object gid='2' x='8' y='9'/></objectgroup>", true},
        {"<layer name='Things' width='3' height='1' offsety='1'><data "
         "encoding='csv'>0,2,0</data></layer>",
         true},
        {LAYER("Things", "0,2,0,0,0,0"), false},
    };
    write_yard("");
    qn_level level = open_level(scratch_path("yard.tmx"));
    qn_stage stage;
    qn_error err;
    assert_ok(qn_stage_open(&stage, &QUEST,
                            &(qn_session_desc){.sim = {.level = &level, .skip_title = true}}, &err),
              err);
    assert_int_equal(shown_at(&stage, 4, 4).r, kit_sheet_pixel(4, 4).r);
    for (int32_t i = 0; i < QN_COUNT(CASES); i++) {
        write_yard(CASES[i].over);
        assert_int_equal(qn_assets_refresh(stage.assets, NULL), 1);
        assert_int_equal(shown_at(&stage, 12, 4).r,
                         CASES[i].hides_hero ? kit_sheet_pixel(12, 0).r : 0xff);
    }
    qn_stage_close(&stage);
    qn_level_free(&level);
}

TEST(each_level_of_an_ldtk_project_has_an_edit_file_of_its_own) {
    const qn_path path = scratch_file(
        "isle.ldtk",
        "{\"defaultGridSize\": 8, \"defs\": {}, \"levels\": [" LDTK_LEVEL(
            "Field", "0",
            "\"__identifier\": \"Hero\", \"iid\": \"h-1\"") "," LDTK_LEVEL("Cave", "16",
                                                                           "\"__identifier\": "
                                                                           "\"Keeper\", \"iid\": "
                                                                           "\"k-1\"") "]}");
    qn_world world = {0};
    qn_error err;
    assert_ok(qn_world_open(&world, &QUEST.tables, path.text, &err), err);
    const uint64_t field = qn_level_hash(&world.rooms.items[0]);
    qn_level cave = {0};
    qn_level_copy(&cave, &world.rooms.items[1]);
    qn_grid_set(&cave.grid, qn_cell_at(1, 0, 0), ROCK);
    assert_true(qn_placement_set(cave.tables, cave.placements.items, "door", "Field", NULL));
    assert_ok(qn_room_save_edits(&world.rooms.items[1], &cave, &err), err);
    assert_string_equal(run_command("ls isle.*").out, "isle.ldtk\nisle.ldtk.Cave.edits.json\n");
    qn_world_free(&world);

    /* In LDtk the keeper is then moved a cell down. */
    run_command("sed -i 's/\\[4, 4\\]/[4, 12]/2' isle.ldtk");
    world = (qn_world){0};
    assert_ok(qn_world_open(&world, &QUEST.tables, path.text, &err), err);
    const qn_level *again = &world.rooms.items[1];
    assert_int_equal(qn_level_hash(&world.rooms.items[0]), field);
    assert_int_equal(kind_at(again, 1, 0), ROCK);
    assert_string_equal(qn_string_text(keeper_of(again->placements.items).door), "Field");
    assert_true(again->placements.items[0].at.y == cave.placements.items[0].at.y + 1);
    qn_level_free(&cave);
    qn_world_free(&world);
}

static int32_t corner_of(const char *file) {
    qn_level level = open_level(scratch_path(file));
    const int32_t kind = kind_at(&level, 2, 1);
    qn_level_free(&level);
    return kind;
}

TEST(edits_belong_to_a_map_whichever_world_lists_it) {
    kit_format("start.tmx", MAP KIT_TILESET LAYER("Cliffs", "1,0,0,0,0,0") THE_HERO "</map>");
    run_command("mkdir a b; for d in a b; do cp start.tmx sheet.png $d; done; "
                "cp start.tmx start.xml; cp start.tmx at0_0.tmx");
    scratch_file("a.world", "{\"maps\": [{\"fileName\": \"a/start.tmx\"}]}");
    scratch_file("b.world", "{\"maps\": [{\"fileName\": \"b/start.tmx\"}]}");
    scratch_file("c.world", "{\"patterns\": [{\"regexp\": \"at(\\\\d+)_(\\\\d+)\\\\.tmx\"}]}");
    static const char *const SAME_MAP[][2] = {{"a.world", "a/start.tmx"},
                                              {"b/start.tmx", "b.world"},
                                              {"c.world", "at0_0.tmx"},
                                              {"start.tmx", "start.tmx"},
                                              {"start.xml", "start.xml"}};
    for (int32_t i = 0; i < QN_COUNT(SAME_MAP); i++) {
        qn_level as_read = open_level(scratch_path(SAME_MAP[i][0]));
        qn_level room = open_level(scratch_path(SAME_MAP[i][0]));
        qn_grid_set(&room.grid, qn_cell_at(2, 1, 0), ROCK);
        qn_error err;
        assert_ok(qn_room_save_edits(&as_read, &room, &err), err);
        for (int32_t j = 0; j < QN_COUNT(SAME_MAP); j++) {
            assert_int_equal(corner_of(SAME_MAP[j][0]), j <= i ? ROCK : GRASS);
            assert_int_equal(corner_of(SAME_MAP[j][1]), j <= i ? ROCK : GRASS);
        }
        qn_level_free(&room);
        qn_level_free(&as_read);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_game_says_what_is_solid_and_a_guess_is_told),
        cmocka_unit_test(an_object_brings_its_id_name_text_and_references),
        cmocka_unit_test(an_export_keeps_layers_turns_sizes_and_fields),
        cmocka_unit_test(collision_shapes_become_slopes_and_parts_of_cells),
        cmocka_unit_test(a_vast_rectangle_is_refused_before_it_is_filled),
        cmocka_unit_test(a_tiled_world_is_rooms_with_the_players_first),
        cmocka_unit_test(an_ldtk_project_is_rooms_whose_references_are_doors),
        cmocka_unit_test(a_saved_level_follows_its_map_or_says_that_they_differ),
        cmocka_unit_test(entities_are_drawn_between_layers_and_sorted_as_the_map_is_saved),
        cmocka_unit_test(each_level_of_an_ldtk_project_has_an_edit_file_of_its_own),
        cmocka_unit_test(edits_belong_to_a_map_whichever_world_lists_it),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
