/* Buildings: a ground floor of shops, storeys of windows, and a roof with things on it. Cells of
 * one height that touch are one building, and share a look. */
#include "draw.h"

#define LEDGE 0.045F
#define EAVES 0.05F

enum { SKYSCRAPER_STOREYS = 12 };

typedef struct {
    qn_cell cell;
    qn_box box;
    int32_t storeys;
    uint32_t luck; /* The same all over one building. */
} building;

static bool is_same_building(const city_map *map, qn_cell cell, int32_t way) {
    map_cell next = map_at(map, qn_cell_beside(cell, way));
    return next.kind == CELL_BUILDING && next.storeys == map_at(map, cell).storeys;
}

static uint32_t building_luck(const city_map *map, qn_cell cell) {
    enum { WIDEST = 16 };
    for (int32_t i = 0; i < WIDEST; i++) {
        int32_t way = is_same_building(map, cell, WEST) ? WEST : SOUTH;
        cell = is_same_building(map, cell, way) ? qn_cell_beside(cell, way) : cell;
    }
    return cell_luck(cell);
}

static qn_color pick(const uint32_t *colors, int32_t count, uint32_t luck) {
    return qn_rgb(colors[luck % (uint32_t)count]);
}

/* Storeys `from` up to `to` of one wall. */
static void draw_storeys(const painter *p, const building *b, int32_t way, int32_t tile,
                         int32_t from, int32_t to) {
    static const uint32_t weathering[] = {0xffffff, 0xf2e4dc, 0xe0e8f2, 0xfff2d8};
    qn_box part = b->box;
    part.min.z = (float)from * STOREY_HEIGHT;
    part.max.z = (float)to * STOREY_HEIGHT;
    qn_face wall = city_side_of(part, way);
    int32_t first_row = (int32_t)((cell_luck(b->cell) >> (2 * way)) % STOREYS_PER_TILE);
    wall.uv =
        (qn_rect){0, (float)first_row / STOREYS_PER_TILE, 1, (float)(to - from) / STOREYS_PER_TILE};
    wall.color = pick(weathering, QN_COUNT(weathering), b->luck >> 8);
    qn_scene_face(p->scene, &p->tiles[tile], &wall);
}

static void draw_awnings(const painter *p, const building *b, int32_t way) {
    static const uint32_t cloths[] = {0xf0584c, 0x3fb888, 0x4f94f0, 0xffb840, 0xe86ab8, 0xf4f0e6};
    const float reach = 0.085F;
    qn_face wall = city_side_of(b->box, way);
    for (int32_t shop = 0; shop < 2; shop++) {
        uint32_t luck = cell_luck(b->cell) >> (3 * way + 7 * shop);
        if (luck % 5 < 2) {
            continue;
        }
        qn_vec3 start = qn_v3_add(wall.corner, qn_v3_scale(wall.right, 0.04F + 0.5F * (float)shop));
        qn_face awning = {.corner =
                              raised(moved(qn_v3_xy(start), direction_vector(way), reach), 0.1F),
                          .right = qn_v3_scale(wall.right, 0.36F),
                          .up = raised(qn_v2_scale(direction_vector(way), -reach), 0.035F),
                          .color = pick(cloths, QN_COUNT(cloths), luck / 5)};
        qn_scene_face(p->scene, &p->tiles[TILE_AWNING], &awning);
    }
}

/* How many storeys of a wall the next building hides. It hides none unless it is as wide. */
static int32_t hidden_storeys(const city_map *map, const building *b, int32_t way) {
    qn_cell next = qn_cell_beside(b->cell, way);
    qn_box other[MAX_CELL_SOLIDS];
    if (map_at(map, next).kind != CELL_BUILDING || city_solids(map, next, other) == 0) {
        return 0;
    }
    bool covers = way & 1 ? other[0].min.x <= b->box.min.x && other[0].max.x >= b->box.max.x
                          : other[0].min.y <= b->box.min.y && other[0].max.y >= b->box.max.y;
    return covers ? map_at(map, next).storeys : 0;
}

static void draw_walls(const painter *p, const building *b) {
    int32_t oldest = qn_min(b->storeys / 4, FACADE_STYLES - 3);
    int32_t facade = TILE_FACADE + oldest + (int32_t)(b->luck % 3);
    for (int32_t way = 0; way < DIRECTIONS; way++) {
        int32_t from = hidden_storeys(p->map, b, way);
        if (from == 0) {
            draw_storeys(p, b, way, TILE_SHOPS + (b->cell.x + b->cell.y + way) % 2, 0, 1);
            from = 1;
        }
        if (from < b->storeys) {
            draw_storeys(p, b, way, facade, from, b->storeys);
        }
        if (is_road(p->map, qn_cell_beside(b->cell, way))) {
            draw_awnings(p, b, way);
        }
    }
}

/* A strip along the edge of the roof. */
static void draw_ledge(const painter *p, const building *b, int32_t way, float width, float lift,
                       qn_color color) {
    qn_face ledge = city_side_of(b->box, way);
    ledge.corner.z = b->box.max.z + lift;
    ledge.up = raised(qn_v2_scale(direction_vector(way), -width), 0);
    ledge.color = color;
    qn_scene_face(p->scene, &p->tiles[TILE_STONE], &ledge);
}

static void draw_roof_prop(const painter *p, qn_vec3 foot, uint32_t luck) {
    static const qn_vec3 sizes[ROOF_PROPS] = {
        {0.17F, 0.17F, 0.07F}, {0.27F, 0.22F, 0.025F}, {0.3F, 0.3F, 0.03F}, {0.27F, 0.27F, 0.13F}};
    uint32_t prop = luck % 5 % ROOF_PROPS;
    qn_box box = qn_box_around(qn_v3_add(foot, qn_v3(0, 0, sizes[prop].z / 2)), sizes[prop]);
    qn_face top = {{box.min.x, box.min.y, box.max.z},
                   {sizes[prop].x, 0, 0},
                   {0, sizes[prop].y, 0},
                   {prop % 2 ? 0.5F : 0, prop / 2 ? 0.5F : 0, 0.5F, 0.5F}};
    qn_scene_face(p->scene, &p->tiles[TILE_ROOF_PROPS], &top);
    for (int32_t way = 0; way < DIRECTIONS; way++) {
        qn_face side = city_side_of(box, way);
        qn_scene_face(p->scene, &p->tiles[TILE_SHEET_METAL], &side);
    }
}

static void draw_square(const painter *p, int32_t tile, qn_vec2 middle, float side, float z) {
    qn_face face = {raised(qn_v2_sub(middle, square(side / 2)), z), {side, 0, 0}, {0, side, 0}};
    qn_scene_face(p->scene, &p->tiles[tile], &face);
}

/* An air duct with a bend in it, and a vent at its end. */
static void draw_duct(const painter *p, qn_vec3 middle, uint32_t luck) {
    const qn_vec3 bore = {0.07F, 0.07F, 0.045F};
    qn_vec2 along = direction_vector((int32_t)(luck % DIRECTIONS));
    qn_vec2 aside = qn_v2_scale(qn_v2_left(along), luck & 4 ? 1 : -1);
    qn_vec2 bend = moved(qn_v3_xy(middle), qn_v2_add(along, aside), 0.2F);
    qn_vec2 vent = moved(bend, aside, -0.3F);
    const qn_vec2 ends[] = {moved(bend, along, -0.44F), vent};
    for (int32_t i = 0; i < QN_COUNT(ends); i++) {
        float z = middle.z + bore.z / 2 + 0.002F * (float)i;
        qn_box run = qn_box_union(qn_box_around(raised(bend, z), bore),
                                  qn_box_around(raised(ends[i], z), bore));
        city_draw_block(p, run, TILE_SHEET_METAL, qn_rgb(0xc0c8d4));
    }
    draw_roof_prop(p, raised(vent, middle.z), 0);
}

/* A helipad or a terrace on a building's first cell, if it has one; else machinery. */
static void furnish_roof(const painter *p, const building *b) {
    const float terrace_side = 0.68F;
    uint32_t luck = cell_luck(b->cell);
    qn_vec2 middle = qn_v3_xy(qn_v3_lerp(b->box.min, b->box.max, 0.5F));
    float z = b->box.max.z;
    if (luck == b->luck && luck / 7 % 5 < 2) {
        /* Signs catch the eye, so they come half as often as terraces. */
        int32_t style = (int32_t)(luck / 35 % (2 * TERRACE_STYLES + SIGN_STYLES));
        int32_t tile = TILE_TERRACE + style % (TERRACE_STYLES + SIGN_STYLES);
        bool tall = b->storeys >= SKYSCRAPER_STOREYS;
        draw_square(p, tall && luck % 2 ? TILE_HELIPAD : tile, middle, terrace_side, z + 0.012F);
        return;
    }
    uint32_t props = (luck >> 20) % 3;
    if (props == 0 && luck / 11 % 3 != 0) {
        draw_duct(p, raised(middle, z), luck >> 9);
    }
    for (uint32_t i = 0; i < props; i++) {
        qn_vec2 out = direction_vector((int32_t)(luck >> 24) + 2 * (int32_t)i);
        qn_vec2 at = moved(middle, qn_v2_add(out, qn_v2_left(out)), 0.17F);
        if ((luck >> (i + 27)) % 6 == 0) {
            draw_square(p, TILE_WATER_TANK, at, 0.3F, z + 0.14F);
        } else {
            draw_roof_prop(p, raised(at, z), luck >> (5 * i + 3));
        }
    }
}

static void draw_roof(const painter *p, const building *b) {
    static const uint32_t tints[] = {0xffffff, 0xffd8bc, 0xc8e0ff, 0xc8f0d0, 0xd8d0dc, 0xffb8a4};
    static const uint32_t ledges[] = {0xffffff, 0xd89070, 0xf0dcb4, 0x8894a8};
    city_draw_flat(p, TILE_ROOF + (int32_t)(b->luck >> 4) % ROOF_STYLES, footprint(b->box),
                   b->box.max.z, pick(tints, QN_COUNT(tints), b->luck >> 12));
    for (int32_t way = 0; way < DIRECTIONS; way++) {
        if (!is_same_building(p->map, b->cell, way)) {
            draw_ledge(p, b, way, LEDGE + 0.014F, 0.003F, qn_rgb(0x605c64));
            draw_ledge(p, b, way, LEDGE, 0.006F, pick(ledges, QN_COUNT(ledges), b->luck >> 16));
        }
    }
    furnish_roof(p, b);
}

static void draw_garden_path(const painter *p, const building *b) {
    for (int32_t way = 0; way < DIRECTIONS; way++) {
        if (is_road(p->map, qn_cell_beside(b->cell, way))) {
            qn_vec2 path = moved(centre_of(b->cell), direction_vector(way), 0.4F);
            city_draw_flat(p, TILE_PAVING, (qn_rect){path.x - 0.1F, path.y - 0.1F, 0.2F, 0.2F},
                           0.003F, qn_rgb(0xf0dcc8));
            break;
        }
    }
}

/* A house has no shop, and a pitched roof with gables. */
static void draw_house(const painter *p, const building *b) {
    static const uint32_t tiles[] = {0xd0644a, 0xa85040, 0x6f7f98, 0x8a6a58, 0x5f8f80, 0xe08a50};
    const float rise = 0.17F;
    uint32_t luck = cell_luck(b->cell);
    for (int32_t way = 0; way < DIRECTIONS; way++) {
        draw_storeys(p, b, way, TILE_HOUSE, 0, b->storeys);
    }
    qn_box eaves = b->box;
    eaves.min = qn_v3(eaves.min.x - EAVES, eaves.min.y - EAVES, eaves.max.z - 0.01F);
    eaves.max = qn_v3_add(eaves.max, qn_v3(EAVES, EAVES, 0));
    for (int32_t way = (int32_t)(luck & 1); way < DIRECTIONS; way += 2) {
        qn_face slope = city_side_of(eaves, way);
        slope.up =
            raised(qn_v2_scale(direction_vector(way), (eaves.min.x - eaves.max.x) / 2), rise);
        slope.uv = (qn_rect){0, 0, 1, 0.5F};
        slope.color = pick(tiles, QN_COUNT(tiles), luck >> 3);
        qn_scene_face(p->scene, &p->tiles[TILE_SHINGLES], &slope);
    }
    qn_vec2 chimney = moved(centre_of(b->cell), qn_v2(luck & 2 ? 1 : -1, luck & 4 ? 1 : -1), 0.14F);
    city_draw_block(
        p, qn_box_around(raised(chimney, b->box.max.z + 0.13F), qn_v3(0.07F, 0.07F, 0.14F)),
        TILE_ROOF, qn_rgb(0xd0a090));
    city_draw_flat(p, TILE_HOUSE, footprint(b->box), b->box.max.z, qn_rgb(0x404048));
    draw_garden_path(p, b);
}

void city_draw_building(const painter *p, qn_cell cell) {
    map_cell here = map_at(p->map, cell);
    qn_box solids[MAX_CELL_SOLIDS];
    if (here.storeys == 0 || city_solids(p->map, cell, solids) == 0) {
        return;
    }
    building b = {cell, solids[0], here.storeys, building_luck(p->map, cell)};
    if (here.kind == CELL_HOUSE) {
        draw_house(p, &b);
    } else {
        draw_walls(p, &b);
        draw_roof(p, &b);
    }
}
