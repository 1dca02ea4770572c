/* Generated cities, road pieces and the editor's tools. */
#include "town.h"

#include "city/drawing/draw.h"

static void check_city(uint64_t seed, int32_t width, int32_t height) {
    qn_sim *sim = town_generate(
        seed, qn_path_format("width=%d height=%d cars=0 people=0", width, height).text);
    city c = town_open(sim);
    qn_flow *flow = qn_flow_create(c.cache->roads);
    qn_cell doorstep = city_road_near(c.map, c.state->home);
    qn_flow_aim(flow, &doorstep, 1, 0);
    int32_t kinds[CELL_PLAZA + 1] = {0};
    int32_t bridges = 0;
    int32_t tallest = 0;
    for (int32_t i = 0; i < width * height; i++) {
        qn_cell cell = {i % width, i / width, 0};
        kinds[map_at(c.map, cell).kind]++;
        bridges += city_is_bridge(c.map, cell);
        tallest = qn_max(tallest, map_at(c.map, cell).storeys);
        assert_true(!is_road(c.map, cell) || isfinite(qn_flow_cost(flow, cell)));
    }
    for (int32_t kind = 0; kind < QN_COUNT(kinds); kind++) {
        assert_true(kinds[kind] > 0);
    }
    assert_true(kinds[CELL_ROAD] > width * height / 6 && bridges > 0 && tallest >= 8);
    assert_true(is_within(centre_of(doorstep), c.state->home, 1.5F));
    assert_non_null(qn_entity_find(qn_sim_entities(sim), ENTITY_RESPRAY));
    assert_non_null(qn_entity_find(qn_sim_entities(sim), ENTITY_GEM));
    qn_flow_destroy(flow);
    qn_sim_destroy(sim);
}

TEST(every_city_has_its_districts_and_every_road_is_reachable) {
    qn_rng rng = qn_rng_seed(1);
    for (int32_t seed = 0; seed < sweep_size(12, 1500); seed++) {
        int32_t width = qn_rng_range(&rng, 64, 130);
        int32_t height = qn_rng_range(&rng, 32, 100);
        check_city((uint64_t)seed, seed % 3 ? width : 64, seed % 3 ? height : 32);
    }
    check_city(1, 1024, sweep_size(32, 1024));
}

TEST(each_set_of_links_has_its_own_piece) {
    /* By links: 1 east, 2 north, 4 west, 8 south. */
    static const road_piece expected[16] = {
        {TILE_ROAD_LONE, 0},   {TILE_ROAD_END, 0},      {TILE_ROAD_END, 1},
        {TILE_ROAD_CORNER, 0}, {TILE_ROAD_END, 2},      {TILE_ROAD_STRAIGHT, 0},
        {TILE_ROAD_CORNER, 1}, {TILE_ROAD_TEE, 0},      {TILE_ROAD_END, 3},
        {TILE_ROAD_CORNER, 3}, {TILE_ROAD_STRAIGHT, 1}, {TILE_ROAD_TEE, 3},
        {TILE_ROAD_CORNER, 2}, {TILE_ROAD_TEE, 2},      {TILE_ROAD_TEE, 1},
        {TILE_ROAD_CROSS, 0}};
    for (uint32_t links = 0; links < 16; links++) {
        assert_int_equal(city_road_piece(links).tile, expected[links].tile);
        assert_int_equal(city_road_piece(links).turns, expected[links].turns);
    }
}

static qn_tile press(const char *keys, qn_tile tile) {
    for (; *keys; keys++) {
        for (int32_t i = 0; i < city_game.editor.tool_count; i++) {
            const qn_cell_tool *tool = &city_game.editor.tools[i];
            tile = tool->key == *keys ? tool->apply(tile) : tile;
        }
    }
    return tile;
}

TEST(the_tools_go_from_water_through_grass_to_storeys) {
    assert_int_equal(press("t", CELL_WATER), CELL_GRASS);
    assert_int_equal(press("ttt", CELL_GRASS), qn_tile_make(CELL_BUILDING, 3));
    assert_int_equal(press("eee", qn_tile_make(CELL_BUILDING, 1)), CELL_WATER);
    assert_int_equal(press("t", qn_tile_make(CELL_BUILDING, 60)), qn_tile_make(CELL_BUILDING, 60));
    assert_int_equal(press("r", qn_tile_make(CELL_BUILDING, 9)), CELL_ROAD);
    assert_int_equal(press("rr", CELL_GRASS), CELL_GRASS);
    assert_float_equal(city_game.editor.cell_height(qn_tile_make(CELL_BUILDING, 10)), 2, 1e-6);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_city_has_its_districts_and_every_road_is_reachable),
        cmocka_unit_test(each_set_of_links_has_its_own_piece),
        cmocka_unit_test(the_tools_go_from_water_through_grass_to_storeys),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
