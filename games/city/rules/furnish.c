/* Places the entities of a generated city. */
#include "city.h"

enum { GEMS = 20, MAX_OF_A_KIND = 400, RESPRAY_SPACING = 30, SEARCH_REACH = 12 };

/* Dry land beside a straight street, where a forecourt can be cleared. */
static bool is_frontage(const city_map *map, qn_cell cell) {
    int32_t kind = map_at(map, cell).kind;
    if (kind == CELL_ROAD || kind == CELL_WATER) {
        return false;
    }
    for (int32_t way = 0; way < DIRECTIONS; way++) {
        if (city_is_street(map, qn_cell_beside(cell, way)) &&
            map_at(map, qn_cell_beside(cell, way + 2)).kind != CELL_WATER) {
            return true;
        }
    }
    return false;
}

/* Off the street, yet with a way in from it. */
static bool is_nook(const city_map *map, qn_cell cell) {
    for (int32_t way = 0; way < DIRECTIONS; way++) {
        qn_cell at = cell;
        int32_t depth = 0;
        while (map_at(map, at).kind == CELL_GRASS || map_at(map, at).kind == CELL_PLAZA) {
            at = qn_cell_beside(at, way);
            depth++;
        }
        if (depth > 1 && is_road(map, at)) {
            return true;
        }
    }
    return false;
}

static bool is_vacant(const qn_level *level, qn_cell cell) {
    for (int32_t i = 0; i < level->placements.count; i++) {
        if (qn_cell_equal(qn_cell_of(level->placements.items[i].at), cell)) {
            return false;
        }
    }
    return true;
}

static void scatter(qn_level *level, const city_map *map, qn_rng *rng, int32_t kind,
                    int32_t count) {
    count = qn_min(count, MAX_OF_A_KIND);
    for (int32_t attempts = 10 * count; count > 0 && attempts > 0; attempts--) {
        qn_cell cell = {0, 0, 0};
        cell.x = qn_rng_below(rng, map->width);
        cell.y = qn_rng_below(rng, map->height);
        if (city_find_near(map, &cell, SEARCH_REACH,
                           kind == ENTITY_GEM ? is_nook : city_is_street) &&
            is_vacant(level, cell)) {
            qn_level_place(level, kind, cell);
            count--;
        }
    }
}

static void add_forecourt(qn_level *level, const city_map *map, int32_t kind, qn_cell cell) {
    if (city_find_near(map, &cell, SEARCH_REACH, is_frontage) && is_vacant(level, cell)) {
        qn_grid_set(&level->grid, cell, kind == ENTITY_START ? CELL_CAR_PARK : CELL_PLAZA);
        qn_level_place(level, kind, cell);
        for (int32_t way = 0; way < DIRECTIONS && kind == ENTITY_START; way++) {
            if (map_at(map, qn_cell_beside(cell, way)).storeys > 0) {
                qn_grid_set(&level->grid, qn_cell_beside(cell, way), CELL_TREE);
            }
        }
    }
}

void city_furnish(qn_level *level, qn_rng *rng, qn_vec2 home) {
    city_map map = {0};
    city_map_sync(&map, &level->grid, NULL, NULL);
    add_forecourt(level, &map, ENTITY_START, cell_under(home));
    int32_t across = map.width / RESPRAY_SPACING;
    int32_t up = map.height / RESPRAY_SPACING;
    for (int32_t i = 0; i < across * up; i++) {
        qn_cell cell = {(2 * (i % across) + 1) * map.width / (2 * across),
                        (2 * (i / across) + 1) * map.height / (2 * up), 0};
        add_forecourt(level, &map, ENTITY_RESPRAY, cell);
    }
    int32_t area = map.width * map.height;
    scatter(level, &map, rng, ENTITY_GEM, GEMS);
    scatter(level, &map, rng, ENTITY_CASH, area / 160);
    scatter(level, &map, rng, ENTITY_REPAIR, area / 330);
    scatter(level, &map, rng, ENTITY_BRIBE, area / 500);
    city_map_free(&map);
}
