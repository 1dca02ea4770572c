/* The map that follows the grid, and the questions that are asked of it. */
#include "map.h"

#define FORECOURT 0.1F /* Between a building and the edge of its cell, on an open side. */
#define HOUSE_MARGIN 0.2F
#define TRUNK_WIDTH 0.1F
#define PARAPET_WIDTH 0.05F
#define PARAPET_HEIGHT 0.09F

typedef struct {
    city_map *map;
    qn_grid_changed *changed;
    void *context;
} sync_job;

static map_cell read_cell(const city_map *map, qn_cell at) {
    qn_tile tile = qn_grid_get(&map->seen, at);
    map_cell cell = {.kind = (uint8_t)qn_tile_kind(tile)};
    if (cell.kind == CELL_BUILDING || cell.kind == CELL_HOUSE) {
        cell.storeys = (uint8_t)qn_clamp(qn_tile_value(tile), 1, MAX_STOREYS);
    }
    int32_t link_count = 0;
    for (int32_t way = 0; way < DIRECTIONS && cell.kind == CELL_ROAD; way++) {
        qn_cell next = qn_cell_beside(at, way);
        if (map_contains(map, next) && qn_grid_kind(&map->seen, next) == CELL_ROAD) {
            cell.links |= (uint8_t)QN_BIT(way);
            link_count++;
        }
    }
    cell.junction = link_count > 2;
    return cell;
}

/* A cell's links depend on its neighbours, so the region grows by one. */
static void read_region(void *context, qn_region region) {
    sync_job *job = context;
    city_map *map = job->map;
    region.min = qn_cell_at(qn_max(region.min.x - 1, 0), qn_max(region.min.y - 1, 0), 0);
    region.max.x = qn_min(region.max.x + 1, map->width - 1);
    region.max.y = qn_min(region.max.y + 1, map->height - 1);
    for (int32_t y = region.min.y; y <= region.max.y; y++) {
        for (int32_t x = region.min.x; x <= region.max.x; x++) {
            map->cells[y * map->width + x] = read_cell(map, qn_cell_at(x, y, 0));
        }
    }
    if (job->changed) {
        job->changed(job->context, region);
    }
}

bool city_map_sync(city_map *map, const qn_grid *grid, qn_grid_changed *changed, void *context) {
    if (qn_grid_sync(&map->seen, grid, read_region, &(sync_job){map, changed, context})) {
        return true;
    }
    map->width = grid->size.x;
    map->height = grid->size.y;
    qn_free(map->cells);
    map->cells = QN_NEW_ARRAY(map_cell, map->width * map->height);
    read_region(&(sync_job){.map = map}, qn_grid_bounds(grid));
    return false;
}

void city_map_free(city_map *map) {
    qn_grid_free(&map->seen);
    qn_free(map->cells);
}

int32_t city_count_cells(const city_map *map, cell_kind kind) {
    int32_t count = 0;
    for (int32_t i = 0; i < map->width * map->height; i++) {
        count += map->cells[i].kind == kind;
    }
    return count;
}

direction city_road_direction(const city_map *map, qn_cell cell) {
    direction way = EAST;
    while (way < SOUTH && !is_linked(map_at(map, cell), (int32_t)way)) {
        way++;
    }
    return way;
}

bool city_is_bridge(const city_map *map, qn_cell cell) {
    if (!is_straight(map_at(map, cell))) {
        return false;
    }
    int32_t way = (int32_t)city_road_direction(map, cell);
    return map_at(map, qn_cell_beside(cell, way + 1)).kind == CELL_WATER &&
           map_at(map, qn_cell_beside(cell, way + 3)).kind == CELL_WATER;
}

bool city_is_street(const city_map *map, qn_cell cell) {
    return is_straight(map_at(map, cell)) && !city_is_bridge(map, cell);
}

qn_vec2 city_trunk_of(qn_cell cell) {
    return moved(centre_of(cell), qn_v2_from_angle((float)(cell_luck(cell) % 97)), 0.16F);
}

/* A building stands back from a road, and meets whatever else is beside it. */
static qn_box building_box(const city_map *map, qn_cell at, map_cell cell) {
    float inset[DIRECTIONS];
    for (int32_t way = 0; way < DIRECTIONS; way++) {
        inset[way] = is_road(map, qn_cell_beside(at, way)) ? FORECOURT : 0;
        inset[way] = cell.kind == CELL_HOUSE ? HOUSE_MARGIN : inset[way];
    }
    qn_vec3 corner = qn_cell_corner(at);
    return (qn_box){{corner.x + inset[WEST], corner.y + inset[SOUTH], 0},
                    {corner.x + 1 - inset[EAST], corner.y + 1 - inset[NORTH],
                     (float)cell.storeys * STOREY_HEIGHT}};
}

int32_t city_solids(const city_map *map, qn_cell cell, qn_box solids[MAX_CELL_SOLIDS]) {
    map_cell here = map_at(map, cell);
    if (here.storeys > 0) {
        solids[0] = building_box(map, cell, here);
        return 1;
    }
    if (here.kind == CELL_TREE) {
        solids[0] = qn_box_around(raised(city_trunk_of(cell), 0.15F),
                                  qn_v3(TRUNK_WIDTH, TRUNK_WIDTH, 0.3F));
        return 1;
    }
    if (!city_is_bridge(map, cell)) {
        return 0;
    }
    bool eastward = is_linked(here, EAST);
    qn_vec3 size = {eastward ? 1 : PARAPET_WIDTH, eastward ? PARAPET_WIDTH : 1, PARAPET_HEIGHT};
    qn_vec2 across = direction_vector(eastward ? NORTH : EAST);
    for (int32_t i = 0; i < 2; i++) {
        qn_vec2 middle = moved(centre_of(cell), across, i ? 0.51F : -0.51F);
        solids[i] = qn_box_around(raised(middle, PARAPET_HEIGHT / 2), size);
    }
    return 2;
}

static qn_vec2 push_out_of_box(qn_box box, qn_vec2 centre, float radius) {
    qn_vec2 nearest = {qn_clampf(centre.x, box.min.x, box.max.x),
                       qn_clampf(centre.y, box.min.y, box.max.y)};
    qn_vec2 away = qn_v2_sub(centre, nearest);
    float distance = qn_v2_length(away);
    if (distance > 0) {
        return qn_v2_scale(away, qn_maxf(radius - distance, 0) / distance);
    }
    const float depths[DIRECTIONS] = {box.max.x - centre.x, box.max.y - centre.y,
                                      centre.x - box.min.x, centre.y - box.min.y};
    int32_t best = 0;
    for (int32_t way = 1; way < DIRECTIONS; way++) {
        best = depths[way] < depths[best] ? way : best;
    }
    return qn_v2_scale(direction_vector(best), depths[best] + radius);
}

qn_vec2 city_push_out(const city_map *map, qn_vec2 centre, float radius) {
    qn_vec2 deepest = {0, 0};
    float reach = radius + PARAPET_WIDTH;
    for (int32_t y = qn_floor(centre.y - reach); y <= qn_floor(centre.y + reach); y++) {
        for (int32_t x = qn_floor(centre.x - reach); x <= qn_floor(centre.x + reach); x++) {
            qn_box solids[MAX_CELL_SOLIDS];
            int32_t count = city_solids(map, qn_cell_at(x, y, 0), solids);
            for (int32_t i = 0; i < count; i++) {
                qn_vec2 push = push_out_of_box(solids[i], centre, radius);
                deepest = qn_v2_dot(push, push) > qn_v2_dot(deepest, deepest) ? push : deepest;
            }
        }
    }
    return deepest;
}

bool city_can_see(const city_map *map, qn_vec2 from, qn_vec2 to) {
    enum { SAMPLES_PER_CELL = 4 };
    int32_t samples = (int32_t)(qn_v2_distance(from, to) * SAMPLES_PER_CELL);
    for (int32_t i = 1; i < samples; i++) {
        qn_vec2 point = qn_v2_lerp(from, to, (float)i / (float)samples);
        if (map_at(map, cell_under(point)).storeys > 0) {
            return false;
        }
    }
    return true;
}

bool city_find_near(const city_map *map, qn_cell *cell, int32_t reach, cell_test *test) {
    if (test(map, *cell)) {
        return true;
    }
    /* Each side of a ring is searched from its middle outward. */
    for (int32_t ring = 1; ring <= reach; ring++) {
        for (int32_t i = 0; i < 2 * ring * DIRECTIONS; i++) {
            int32_t place = i / DIRECTIONS;
            int32_t aside = place % 2 ? (place + 1) / 2 : -place / 2;
            qn_cell out = qn_cell_step(i);
            qn_cell at = {cell->x + out.x * ring - out.y * aside,
                          cell->y + out.y * ring + out.x * aside, 0};
            if (test(map, at)) {
                *cell = at;
                return true;
            }
        }
    }
    return false;
}
