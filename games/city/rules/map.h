/* The grid as the rules and the drawing read it: kinds, heights, road links and solid shapes.
 * x grows to the east and y to the north. The sea lies all around. */
#ifndef CITY_MAP_H
#define CITY_MAP_H

#include "tables.h"

/* Each is a quarter turn to the left of the one before. */
typedef enum { EAST, NORTH, WEST, SOUTH, DIRECTIONS } direction;

typedef struct {
    uint8_t kind, storeys;
    uint8_t links; /* Of a road: a bit for each direction in which another road lies. */
    bool junction; /* Three links or more. */
} map_cell;

typedef struct {
    qn_grid seen;
    int32_t width, height;
    map_cell *cells;
} city_map;

/* Follows `grid`, reporting each changed region to `changed`, which may be NULL. Returns false
 * instead if the size changed, and so everything did. */
bool city_map_sync(city_map *map, const qn_grid *grid, qn_grid_changed *changed, void *context);
void city_map_free(city_map *map);

static inline qn_vec2 direction_vector(int32_t way) {
    return qn_v3_xy(qn_cell_corner(qn_cell_step(way)));
}

/* `from` moved by `distance` along `way`. */
static inline qn_vec2 moved(qn_vec2 from, qn_vec2 way, float distance) {
    return qn_v2_add(from, qn_v2_scale(way, distance));
}

static inline qn_vec3 raised(qn_vec2 point, float z) {
    return qn_v3(point.x, point.y, z);
}

static inline qn_cell cell_under(qn_vec2 point) {
    return qn_cell_at(qn_floor(point.x), qn_floor(point.y), 0);
}

static inline qn_vec2 centre_of(qn_cell cell) {
    return qn_v3_xy(qn_cell_centre(cell));
}

static inline bool is_within(qn_vec2 a, qn_vec2 b, float distance) {
    qn_vec2 apart = qn_v2_sub(a, b);
    return qn_v2_dot(apart, apart) < distance * distance;
}

static inline bool map_contains(const city_map *map, qn_cell cell) {
    return (uint32_t)cell.x < (uint32_t)map->width && (uint32_t)cell.y < (uint32_t)map->height;
}

static inline map_cell map_at(const city_map *map, qn_cell cell) {
    return map_contains(map, cell) ? map->cells[cell.y * map->width + cell.x]
                                   : (map_cell){.kind = CELL_WATER};
}

static inline bool is_road(const city_map *map, qn_cell cell) {
    return map_at(map, cell).kind == CELL_ROAD;
}

static inline bool is_linked(map_cell cell, int32_t way) {
    return cell.links >> (way & 3) & 1;
}

static inline bool is_straight(map_cell cell) {
    return cell.links == (QN_BIT(EAST) | QN_BIT(WEST)) ||
           cell.links == (QN_BIT(NORTH) | QN_BIT(SOUTH));
}

/* A number that is always the same for one cell, for variety. */
static inline uint32_t cell_luck(qn_cell cell) {
    return (uint32_t)qn_hash_mix((uint32_t)cell.x, (uint32_t)cell.y);
}

int32_t city_count_cells(const city_map *map, cell_kind kind);
/* A straight road with water on both sides. */
bool city_is_bridge(const city_map *map, qn_cell cell);

/* Where the tree of a cell stands. */
qn_vec2 city_trunk_of(qn_cell cell);

enum { MAX_CELL_SOLIDS = 2 };

/* Lists the boxes in `cell` that stop cars and people: a building, a trunk or parapets. */
int32_t city_solids(const city_map *map, qn_cell cell, qn_box solids[MAX_CELL_SOLIDS]);
/* How far a circle must move to be clear of the solid that it is deepest in; zero if none. */
qn_vec2 city_push_out(const city_map *map, qn_vec2 centre, float radius);
/* Whether no building stands between two points. */
bool city_can_see(const city_map *map, qn_vec2 from, qn_vec2 to);

typedef bool cell_test(const city_map *map, qn_cell cell);

/* Finds a cell that passes `test` on the smallest square ring round `*cell`, out to `reach`. */
bool city_find_near(const city_map *map, qn_cell *cell, int32_t reach, cell_test *test);
/* A straight road on land, where a car can be put or a meeting held. */
bool city_is_street(const city_map *map, qn_cell cell);
/* The direction in which a road cell's first link lies. */
direction city_road_direction(const city_map *map, qn_cell cell);

typedef enum { LIGHT_RED, LIGHT_AMBER, LIGHT_GREEN } light_color;

enum { LIGHT_PHASE_TICKS = 360, AMBER_TICKS = 50 };

/* Ticks since a junction's lights turned green for traffic heading `way`. */
static inline int32_t light_ticks(qn_cell cell, int32_t way, int32_t clock) {
    enum { WAVE_TICKS_PER_CELL = 23 };
    int32_t offset = (cell.x + cell.y) * WAVE_TICKS_PER_CELL + (way & 1) * LIGHT_PHASE_TICKS;
    return (clock + offset) % (2 * LIGHT_PHASE_TICKS);
}

static inline light_color light_for(qn_cell cell, int32_t way, int32_t clock) {
    int32_t ticks = light_ticks(cell, way, clock);
    if (ticks >= LIGHT_PHASE_TICKS) {
        return LIGHT_RED;
    }
    return ticks < LIGHT_PHASE_TICKS - AMBER_TICKS ? LIGHT_GREEN : LIGHT_AMBER;
}

#endif
