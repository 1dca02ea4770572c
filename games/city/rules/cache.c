/* Tables that make the rules fast, each rebuilt from the state when that is replaced. */
#include "city.h"

#include <string.h>

void *city_cache_create(const qn_sim *sim, qn_error *err) {
    city_cache *cache = QN_NEW(city_cache);
    cache->host = qn_story_host_create();
    if (!city_catalog_open(&cache->catalog, sim, err)) {
        city_cache_destroy(cache);
        return NULL;
    }
    return cache;
}

static void free_tables(city_cache *cache) {
    for (int32_t i = 0; i < FLOW_SLOTS; i++) {
        qn_flow_destroy(cache->flows[i]);
        cache->flows[i] = NULL;
    }
    qn_paths_destroy(cache->roads);
    qn_free(cache->owners);
    qn_free(cache->crossers);
}

void city_cache_destroy(void *context) {
    city_cache *cache = context;
    free_tables(cache);
    city_map_free(&cache->map);
    city_catalog_close(&cache->catalog);
    qn_story_host_destroy(cache->host);
    qn_free(cache);
}

void city_cache_invalidate(void *cache) {
    ((city_cache *)cache)->occupancy_known = false;
}

static void read_roads(void *context, qn_region region) {
    city_cache *cache = context;
    for (int32_t y = region.min.y; y <= region.max.y; y++) {
        for (int32_t x = region.min.x; x <= region.max.x; x++) {
            qn_cell cell = {x, y, 0};
            bool road = is_road(&cache->map, cell);
            cache->road_count += road - (qn_paths_cost(cache->roads, cell) != QN_PATH_BLOCKED);
            qn_paths_set_cost(cache->roads, cell, road ? QN_PATH_OPEN : QN_PATH_BLOCKED);
        }
    }
}

static void resize_tables(city_cache *cache) {
    int32_t width = cache->map.width;
    int32_t height = cache->map.height;
    free_tables(cache);
    cache->owners = QN_NEW_ARRAY(uint16_t, width * height * DIRECTIONS);
    cache->crossers = QN_NEW_ARRAY(uint16_t, width * height * DIRECTIONS);
    cache->roads = qn_paths_create(&(qn_paths_desc){width, height, QN_MOVES_4}, NULL);
    cache->road_count = 0;
    read_roads(cache, (qn_region){.max = {width - 1, height - 1, 0}});
    cache->occupancy_known = false;
}

static void count_occupancy(city_cache *cache, city_view view) {
    size_t bytes =
        (size_t)cache->map.width * (size_t)cache->map.height * DIRECTIONS * sizeof(uint16_t);
    memset(cache->owners, 0, bytes);
    memset(cache->crossers, 0, bytes);
    for (int32_t i = 0; i < view.car_count; i++) {
        city_mark_spots(cache, &view.cars[i], (uint16_t)(i + 1));
    }
    for (int32_t i = 0; i < view.person_count; i++) {
        if (view.people[i].mode == PERSON_CROSSING) {
            cache->crossers[city_crossing_of(&cache->map, &view.people[i])]++;
        }
    }
    cache->occupancy_known = true;
}

city_cache *city_cache_of(const qn_sim *sim) {
    city_cache *cache = qn_sim_cache(sim);
    if (!city_map_sync(&cache->map, qn_sim_grid(sim), read_roads, cache)) {
        resize_tables(cache);
    }
    if (!cache->occupancy_known) {
        count_occupancy(cache, city_look(sim));
    }
    return cache;
}

city_view city_look(const qn_sim *sim) {
    return (city_view){
        .state = qn_sim_state(sim),
        .cars = qn_sim_block(sim, BLOCK_CARS),
        .people = qn_sim_block(sim, BLOCK_PEOPLE),
        .car_count = (int32_t)(qn_sim_block_size(sim, BLOCK_CARS) / sizeof(street_car)),
        .person_count = (int32_t)(qn_sim_block_size(sim, BLOCK_PEOPLE) / sizeof(person)),
    };
}

city city_open(void *state, qn_sim *sim) {
    city_cache *cache = city_cache_of(sim);
    city_view view = city_look(sim);
    return (city){
        .state = state,
        .player = &((city_state *)state)->players[view.state->mission.player],
        .sim = sim,
        .rng = qn_sim_rng(sim),
        .cache = cache,
        .map = &cache->map,
        .cars = qn_sim_block_mut(sim, BLOCK_CARS),
        .people = qn_sim_block_mut(sim, BLOCK_PEOPLE),
        .car_count = view.car_count,
        .person_count = view.person_count,
    };
}

qn_cell city_road_near(const city_map *map, qn_vec2 point) {
    enum { REACH = 10 };
    qn_cell cell = cell_under(point);
    city_find_near(map, &cell, REACH, is_road);
    return cell;
}

qn_flow *city_flow_to(city_cache *cache, qn_vec2 to) {
    const float longest_route = 400; /* Bounds the search for a place that no road leads to. */
    qn_cell end = city_road_near(&cache->map, to);
    int32_t slot = 0;
    while (slot < FLOW_SLOTS && !qn_cell_equal(cache->flow_goals[slot], end)) {
        slot++;
    }
    if (slot == FLOW_SLOTS) {
        slot = cache->next_flow;
        cache->next_flow = (slot + 1) % FLOW_SLOTS;
        cache->flow_goals[slot] = end;
    }
    if (!cache->flows[slot]) {
        cache->flows[slot] = qn_flow_create(cache->roads);
    }
    qn_flow_aim(cache->flows[slot], &end, 1, longest_route);
    return cache->flows[slot];
}
