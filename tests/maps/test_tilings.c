/* Hexagonal and isometric maps as levels, and what the game and the editor show of them. */
#include "editor/pick.h"
#include "maps/kit.h"

#include <quoin/icons.h>
#include <quoin/import.h>
#include <quoin/offscreen.h>
#include <quoin/stage.h>

#include <string.h>

enum { GRASS, ROCK, POND };
enum { WIDTH = 320, HEIGHT = 180 };

static const qn_cell_kind CELLS[] = {{"grass", '.', .color = 0x00ff00},
                                     {"rock", '#', QN_CELL_SOLID, 0xff0000},
                                     {"pond", '~', QN_CELL_HURTS, 0x0000ff}};
static const qn_entity_kind KINDS[] = {{"scout", .color = 0xffffff}, {"tree", .color = 0xffffff}};

static void stand_still(void *state, qn_sim *sim) {
    (void)state;
    (void)sim;
}

static qn_game game_on(qn_tiling tiling) {
    return (qn_game){.tables = {"bees", 32, QN_TABLE(CELLS), QN_TABLE(KINDS), .tiling = tiling},
                     .state_size = sizeof(int32_t),
                     .tick = stand_still,
                     .width = WIDTH,
                     .height = HEIGHT};
}

/* Points are worked out from Tiled's layouts. Each map has a rock at (2, 1), a scout on (1, 1), a
 * tall tree on (3, 0), and a pond over the middles of (0, 2) and (1, 2). */
static const struct {
    qn_tiling tiling;
    const char *grid, *scout, *tree, *pond;
} MAPS[] = {
    {{QN_HEX_ROWS},
     "'hexagonal' tileheight='8' hexsidelength='4' staggeraxis='y' staggerindex='odd'",
     "x='19' y='10'",
     "x='24' y='8'",
     "x='3' y='15' width='10' height='2'"},
    {{QN_HEX_COLUMNS, .shifts_even = true},
     "'hexagonal' tileheight='8' hexsidelength='4' staggeraxis='x' staggerindex='even'",
     "x='13' y='12'",
     "x='18' y='8'",
     "x='3' y='19' width='8' height='6'"},
    {{QN_DIAMONDS, 32},
     "'isometric' tileheight='8'",
     "x='15' y='9'",
     "x='32' y='8'",
     "x='3' y='19' width='10' height='2'"},
};

static qn_path write_map(int32_t index) {
    return kit_format("bees.tmx",
                      "<map width='4' height='3' tilewidth='8' orientation=%s>" KIT_TILESET
                      "<layer name='rock' width='4' height='3' offsety='-8'>"
                      "<data encoding='csv'>0,0,0,0, 0,0,2,0, 0,0,0,0</data></layer><objectgroup>"
                      "<object id='1' type='scout' %s><point/></object>"
                      "<object id='2' type='tree' gid='1' width='8' height='24' %s/>"
                      "<object id='3' type='pond' %s/></objectgroup></map>",
                      MAPS[index].grid, MAPS[index].scout, MAPS[index].tree, MAPS[index].pond);
}

static qn_level open_map(const qn_game *game, int32_t index) {
    qn_level level = {0};
    qn_error err;
    assert_ok(qn_level_open(&level, &game->tables, write_map(index).text, &err), err);
    return level;
}

TEST(tiles_and_objects_go_to_the_cells_that_they_are_over) {
    for (int32_t i = 0; i < QN_COUNT(MAPS); i++) {
        const qn_game game = game_on(MAPS[i].tiling);
        qn_level level = open_map(&game, i);
        assert_true(qn_cell_equal(level.grid.size, qn_cell_at(4, 3, 1)));
        char symbols[13] = "";
        for (int32_t j = 0; j < 12; j++) {
            symbols[j] = CELLS[qn_grid_kind(&level.grid, qn_cell_at(j % 4, j / 4, 0))].symbol;
        }
        assert_string_equal(symbols, "......#.~~..");
        assert_true(qn_level_find_at(&level, 0, qn_cell_at(1, 1, 0)) >= 0);
        assert_true(qn_level_find_at(&level, 1, qn_cell_at(3, 0, 0)) >= 0);
        qn_level_free(&level);
    }
}

TEST(a_map_of_another_tiling_is_told_how_it_differs) {
    const qn_game game = game_on((qn_tiling){QN_HEX_COLUMNS});
    qn_level level = {0};
    qn_error err;
    assert_false(qn_level_open(&level, &game.tables, write_map(1).text, &err));
    assert_contains(err.message, "axis X and index even, but the tables.tiling of bees is");
}

/* The level through the editor's eye, which is set to show all of it. */
static qn_image look_at(const qn_stage *stage, qn_eye *eye) {
    *eye = (qn_eye){.cell_pixels = stage->game->tables.cell_pixels,
                    .output = {WIDTH, HEIGHT},
                    .world = qn_sim_grid(stage->sim)->size,
                    .lattice = qn_unit_lattice_of(&stage->game->tables)};
    qn_eye_frame(eye, (qn_rect){0, 0, WIDTH, HEIGHT});
    qn_offscreen *screen = qn_offscreen_create(QN_RENDERER_CPU, WIDTH, HEIGHT, NULL);
    qn_shot shot = qn_stage_aim(stage, qn_offscreen_begin(screen), 1);
    qn_eye_aim(eye, &shot);
    qn_shot_draw_world(&shot);
    qn_offscreen_render(screen);
    qn_image picture;
    assert_true(qn_renderer_read(qn_offscreen_renderer(screen), &picture, NULL));
    qn_offscreen_destroy(screen);
    return picture;
}

static void open_stage(qn_stage *stage, const qn_game *game, const qn_level *level) {
    qn_error err;
    const qn_session_desc desc = {.sim = {.level = level, .skip_title = true}};
    assert_ok(qn_stage_open(stage, game, &desc, &err), err);
}

TEST(the_editor_picks_the_cell_that_is_drawn) {
    qn_rng rng = qn_rng_seed(3);
    for (int32_t i = 0; i < QN_COUNT(MAPS); i++) {
        const qn_game game = game_on(MAPS[i].tiling);
        qn_level level = qn_level_empty(&game.tables);
        assert_true(qn_grid_create(&level.grid, qn_cell_at(6, 5, 1), NULL));
        qn_grid_scatter(&level.grid, &rng, ROCK, 12);
        qn_grid_scatter(&level.grid, &rng, POND, 12);
        qn_stage stage;
        open_stage(&stage, &game, &level);
        qn_eye eye;
        qn_image picture = look_at(&stage, &eye);
        int32_t inside = 0;
        int32_t wrong = 0;
        for (int32_t j = 0; j < WIDTH * HEIGHT; j++) {
            const int32_t row = j / WIDTH;
            const qn_vec2 pixel = {(float)(j % WIDTH), (float)row};
            const qn_cell cell = qn_pick_at(&eye, &game, &level, &level.grid, 1, pixel).cell;
            const qn_color wanted = qn_rgb(CELLS[qn_grid_kind(&level.grid, cell)].color);
            const bool is_inside = qn_grid_contains(&level.grid, cell);
            inside += is_inside;
            wrong += is_inside != (memcmp(&wanted, &picture.pixels[j], sizeof wanted) == 0);
        }
        assert_true(inside > WIDTH * HEIGHT / 5 && wrong < inside / 100);
        qn_image_free(&picture);
        qn_stage_close(&stage);
        qn_level_free(&level);
    }
}

/* The rock's layer is raised by 8 pixels of the map, which is one cell's width. */
static bool shows_rock(const qn_stage *stage) {
    qn_eye eye;
    qn_image picture = look_at(stage, &eye);
    const qn_vec2 middle = qn_eye_pixel(&eye, qn_v2(2.5F, 1.5F));
    const float half_texel = eye.zoom / KIT_TILE / 2;
    const int32_t x = qn_floor(middle.x + half_texel);
    const int32_t y = qn_floor(middle.y - eye.zoom + half_texel);
    assert_true(y >= 0);
    const qn_color wanted = kit_sheet_pixel(KIT_TILE + 4, 4);
    const bool shows = memcmp(&picture.pixels[y * WIDTH + x], &wanted, sizeof wanted) == 0;
    qn_image_free(&picture);
    return shows;
}

TEST(the_maps_art_lies_on_the_games_cells_and_goes_with_them) {
    for (int32_t i = 0; i < QN_COUNT(MAPS); i++) {
        const qn_game game = game_on(MAPS[i].tiling);
        qn_level level = open_map(&game, i);
        level.placements.count = 0;
        qn_stage stage;
        open_stage(&stage, &game, &level);
        assert_true(shows_rock(&stage));
        qn_grid_set(&qn_session_draft(stage.session)->grid, qn_cell_at(2, 1, 0), GRASS);
        qn_session_apply(stage.session);
        assert_false(shows_rock(&stage));
        qn_stage_close(&stage);
        qn_level_free(&level);
    }
}

TEST(ground_that_is_cleared_in_a_map_of_one_layer_is_no_hole) {
    const qn_game game = game_on(MAPS[0].tiling);
    const qn_path map = kit_format(
        "flat.tmx",
        "<map width='2' height='1' tilewidth='8' orientation=%s>"
        "<tileset firstgid='1' name='set' tilewidth='8' tileheight='8' columns='4'>"
        "<image source='sheet.png'/><tile id='0' type='grass'/><tile id='1' type='rock'/></tileset>"
        "<layer width='2' height='1'><data encoding='csv'>1,2</data></layer></map>",
        MAPS[0].grid);
    qn_level level = {0};
    qn_error err;
    assert_ok(qn_level_open(&level, &game.tables, map.text, &err), err);
    qn_grid_set(&level.grid, qn_cell_at(1, 0, 0), GRASS);
    qn_stage stage;
    open_stage(&stage, &game, &level);
    qn_eye eye;
    qn_image picture = look_at(&stage, &eye);
    const qn_vec2 middle = qn_eye_pixel(&eye, qn_v2(1.5F, 0.5F));
    assert_pixel(&picture, qn_floor(middle.x), qn_floor(middle.y), qn_rgb(CELLS[GRASS].color));
    qn_image_free(&picture);
    qn_stage_close(&stage);
    qn_level_free(&level);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(tiles_and_objects_go_to_the_cells_that_they_are_over),
        cmocka_unit_test(a_map_of_another_tiling_is_told_how_it_differs),
        cmocka_unit_test(the_editor_picks_the_cell_that_is_drawn),
        cmocka_unit_test(the_maps_art_lies_on_the_games_cells_and_goes_with_them),
        cmocka_unit_test(ground_that_is_cleared_in_a_map_of_one_layer_is_no_hole),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
