/* Light that spreads through the grid, and blocks whose look follows their value. */
#include "support/support.h"

#include "render/mesher/blocks.h"

#include <quoin/offscreen.h>

enum { AIR, ROCK, GLASS, LAMP };

static const qn_material WHITE = {0};
static const qn_material RED = {{255, 0, 0, 255}};
static const qn_material BLUE = {{0, 0, 255, 255}};
static const qn_block LAMPS[] = {
    {&WHITE}, {&RED, .glow = 6}, {.glow = 11}, {&BLUE, .glow = QN_FULL_GLOW}};
static const qn_block BLOCKS[] = {[ROCK] = {&WHITE},
                                  [GLASS] = {&WHITE, .see_through = true},
                                  [LAMP] = {.by_value = QN_TABLE(LAMPS)}};
static const qn_mesher_desc LOOKS = {QN_TABLE(BLOCKS), .enclosed = true, .spreads_light = true};
static const qn_cell STEPS[] = {{1, 0, 0},  {-1, 0, 0}, {0, 1, 0},
                                {0, -1, 0}, {0, 0, 1},  {0, 0, -1}};

static qn_cell random_cell(qn_rng *rng, qn_cell size) {
    qn_cell cell = {qn_rng_below(rng, size.x)};
    cell.y = qn_rng_below(rng, size.y);
    cell.z = qn_rng_below(rng, size.z);
    return cell;
}

/* Slabs and walls, which leave rooms and overhangs, with lamps among them. */
static void build_ruins(qn_grid *grid, qn_rng *rng) {
    for (int32_t i = 0; i < 60; i++) {
        const qn_cell corner = random_cell(rng, grid->size);
        const qn_cell size =
            random_cell(rng, i % 2 ? qn_cell_at(40, 40, 2) : qn_cell_at(2, 30, 20));
        qn_grid_fill(grid, (qn_region){corner, qn_cell_add(corner, size)}, i % 5 ? ROCK : GLASS);
    }
    for (int32_t value = 0; value < 6; value++) {
        qn_grid_scatter(grid, rng, qn_tile_make(LAMP, value), 4);
    }
}

/* The layer above the grid is open air, so a lamp can shine over a wall that reaches the top. */
static bool lets_light_in(const qn_grid *grid, qn_cell cell) {
    if (cell.z == grid->size.z) {
        return qn_grid_contains(grid, qn_cell_at(cell.x, cell.y, 0));
    }
    const qn_tile tile = qn_grid_get(grid, cell);
    return qn_grid_contains(grid, cell) &&
           (tile == AIR || tile == GLASS || tile == qn_tile_make(LAMP, 2));
}

static int32_t glow_of(qn_tile tile) {
    return qn_tile_kind(tile) == LAMP ? LAMPS[qn_min(qn_tile_value(tile), 3)].glow : 0;
}

/* The usual queue of cells, over the whole grid. `levels` gets each cell's as its tile. */
static void flood(qn_grid *levels, const qn_grid *grid, qn_light_source source) {
    QN_ARRAY(qn_cell) queue = {0};
    qn_grid_create(levels, qn_cell_add(grid->size, qn_cell_at(0, 0, 1)), NULL);
    for (int32_t i = 0; i < grid->size.x * grid->size.y; i++) {
        bool is_sunlit = true;
        for (qn_cell at = {i % grid->size.x, i / grid->size.x, grid->size.z}; at.z >= 0; at.z--) {
            is_sunlit = is_sunlit && lets_light_in(grid, at);
            const int32_t level =
                source == QN_FROM_SKY ? is_sunlit * QN_FULL_GLOW : glow_of(qn_grid_get(grid, at));
            qn_grid_set(levels, at, (qn_tile)level);
            *QN_PUSH(queue) = at;
        }
    }
    for (int32_t i = 0; i < queue.count; i++) {
        const qn_tile level = qn_grid_get(levels, queue.items[i]);
        for (int32_t way = 0; level > 1 && way < QN_COUNT(STEPS); way++) {
            const qn_cell next = qn_cell_add(queue.items[i], STEPS[way]);
            if (qn_grid_get(levels, next) < level - 1 && lets_light_in(grid, next)) {
                qn_grid_set(levels, next, level - 1);
                *QN_PUSH(queue) = next;
            }
        }
    }
    qn_free(queue.items);
}

static void assert_levels(const qn_daylight *light, qn_region region, const qn_grid *expected,
                          qn_light_source source) {
    const qn_cell one = {1, 1, 1};
    region = qn_grid_clip(expected,
                          (qn_region){qn_cell_sub(region.min, one), qn_cell_add(region.max, one)});
    for (qn_cell at = region.min; at.z <= region.max.z; at.z++) {
        for (at.y = region.min.y; at.y <= region.max.y; at.y++) {
            for (at.x = region.min.x; at.x <= region.max.x; at.x++) {
                assert_int_equal(qn_daylight_level(light, at, source), qn_grid_get(expected, at));
            }
        }
    }
}

TEST(the_light_of_any_chunk_is_that_of_a_flood_fill_of_the_whole_grid) {
    qn_block_set set;
    qn_block_set_fill(&set, &LOOKS);
    qn_daylight light = {0};
    for (int32_t seed = 0; seed < sweep_size(3, 200); seed++) {
        qn_rng rng = qn_rng_seed((uint64_t)seed);
        qn_grid grid;
        qn_grid expected[QN_LIGHT_SOURCES];
        qn_grid_create(&grid, qn_cell_at(70, 66, 45), NULL);
        build_ruins(&grid, &rng);
        flood(&expected[QN_FROM_SKY], &grid, QN_FROM_SKY);
        flood(&expected[QN_FROM_LAMPS], &grid, QN_FROM_LAMPS);
        for (int32_t i = 0; i < 20; i++) {
            const qn_cell corner = i > 0 ? random_cell(&rng, grid.size) : qn_cell_at(0, 0, 0);
            const qn_cell size =
                i % 2 ? random_cell(&rng, qn_cell_at(32, 32, 32)) : qn_cell_at(31, 31, 31);
            const qn_region region =
                qn_grid_clip(&grid, (qn_region){corner, qn_cell_add(corner, size)});
            qn_daylight_spread(&light, &set, &grid, region);
            assert_levels(&light, region, &expected[QN_FROM_SKY], QN_FROM_SKY);
            assert_levels(&light, region, &expected[QN_FROM_LAMPS], QN_FROM_LAMPS);
        }
        qn_grid_free(&expected[QN_FROM_SKY]);
        qn_grid_free(&expected[QN_FROM_LAMPS]);
        qn_grid_free(&grid);
    }
    qn_daylight_free(&light);
    qn_block_set_free(&set);
}

/* The colour of the floor's cell at `x` and `y`, seen from just above. */
static qn_color floor_at(qn_mesher *mesher, const qn_grid *grid, int32_t x, int32_t y) {
    qn_offscreen *screen = qn_offscreen_create(QN_RENDERER_CPU, 9, 9, NULL);
    const qn_vec3 middle = qn_cell_centre(qn_cell_at(x, y, 0));
    const qn_scene_desc view = {{qn_v3_add(middle, qn_v3(0, 0, 1)), middle, {0, 1, 0}},
                                {.ambient = {qn_rgb(0xffffff)}}};
    qn_mesher_draw(mesher, qn_scene_begin(qn_offscreen_begin(screen), &view), grid);
    qn_offscreen_render(screen);
    qn_image picture;
    assert_true(qn_renderer_read(qn_offscreen_renderer(screen), &picture, NULL));
    const qn_color color = picture.pixels[4 * 9 + 4];
    qn_image_free(&picture);
    qn_offscreen_destroy(screen);
    return color;
}

static qn_grid floored_grid(void) {
    qn_grid grid;
    qn_grid_create(&grid, qn_cell_at(64, 32, 80), NULL);
    qn_grid_fill(&grid, (qn_region){{0, 0, 0}, {63, 31, 0}}, ROCK);
    return grid;
}

TEST(light_follows_edits_that_are_chunks_away) {
    qn_grid grid = floored_grid();
    qn_mesher *mesher = qn_mesher_create(&LOOKS);
    assert_true(floor_at(mesher, &grid, 29, 9).r > 250);
    qn_grid_fill(&grid, (qn_region){{0, 0, 75}, {63, 31, 75}}, ROCK);
    assert_true(floor_at(mesher, &grid, 29, 9).r < 12);
    qn_grid_set(&grid, qn_cell_at(35, 9, 1), qn_tile_make(LAMP, 3));
    const qn_color lit = floor_at(mesher, &grid, 29, 9);
    assert_true(lit.r > 100 && lit.r > lit.b);
    qn_grid_fill(&grid, (qn_region){{34, 0, 1}, {34, 31, 30}}, ROCK);
    assert_true(floor_at(mesher, &grid, 29, 9).r < 12);
    qn_grid_set(&grid, qn_cell_at(29, 9, 75), GLASS);
    assert_true(floor_at(mesher, &grid, 29, 9).r > 200);
    qn_mesher_destroy(mesher);
    qn_grid_free(&grid);
}

static void add_mat(void *context, qn_chunk *chunk, const qn_grid *grid, qn_region region) {
    (void)context, (void)grid;
    if (qn_region_contains(region, qn_cell_at(5, 5, 1))) {
        qn_mesh_add_face(qn_chunk_mesh(chunk, &RED),
                         &(qn_face){{5, 5, 1.1F}, {1, 0, 0}, {0, 1, 0}});
    }
}

TEST(shapes_of_a_games_own_are_lit_too) {
    qn_grid grid = floored_grid();
    qn_mesher_desc desc = LOOKS;
    desc.build = add_mat;
    qn_mesher *mesher = qn_mesher_create(&desc);
    const qn_color sunlit = floor_at(mesher, &grid, 5, 5);
    assert_true(sunlit.r > 250 && sunlit.g == 0);
    qn_grid_fill(&grid, (qn_region){{0, 0, 9}, {63, 31, 9}}, ROCK);
    assert_true(floor_at(mesher, &grid, 5, 5).r < 12);
    qn_mesher_destroy(mesher);
    qn_grid_free(&grid);
}

TEST(a_look_follows_the_value_and_the_last_stands_for_the_rest) {
    qn_grid grid = floored_grid();
    qn_mesher *mesher = qn_mesher_create(&(qn_mesher_desc){QN_TABLE(BLOCKS)});
    const int32_t values[] = {0, 1, 3, QN_MAX_TILE_VALUE};
    const qn_color colors[] = {qn_rgb(0xffffff), RED.color, BLUE.color, BLUE.color};
    for (int32_t i = 0; i < QN_COUNT(values); i++) {
        qn_grid_set(&grid, qn_cell_at(3, 3, 0), qn_tile_make(LAMP, values[i]));
        const qn_color shown = floor_at(mesher, &grid, 3, 3);
        assert_memory_equal(&shown, &colors[i], sizeof shown);
    }
    qn_mesher_destroy(mesher);
    qn_grid_free(&grid);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_light_of_any_chunk_is_that_of_a_flood_fill_of_the_whole_grid),
        cmocka_unit_test(light_follows_edits_that_are_chunks_away),
        cmocka_unit_test(shapes_of_a_games_own_are_lit_too),
        cmocka_unit_test(a_look_follows_the_value_and_the_last_stands_for_the_rest),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
