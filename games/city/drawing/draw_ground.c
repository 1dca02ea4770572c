/* Roads, water, grass and trees, and what stands along the streets. */
#include "draw.h"

#define LAMP_HEIGHT 0.3F
#define LAMP_COLOR 0xffbc60

static const qn_color untinted = {0};

static qn_rect area_of(qn_cell cell) {
    return (qn_rect){(float)cell.x, (float)cell.y, 1, 1};
}

/* A square of `tile` round `centre`, with the picture's east turned to `facing`. */
static void draw_turned(const painter *p, int32_t tile, qn_vec3 centre, qn_vec2 facing,
                        qn_color color) {
    qn_vec2 corner = moved(qn_v3_xy(centre), qn_v2_add(facing, qn_v2_left(facing)), -0.5F);
    qn_face face = {raised(corner, centre.z), raised(facing, 0), raised(qn_v2_left(facing), 0),
                    .color = color};
    qn_scene_face(p->scene, &p->tiles[tile], &face);
}

road_piece city_road_piece(uint32_t links) {
    static const struct {
        int32_t tile;
        uint32_t links;
    } drawn[] = {{TILE_ROAD_LONE, 0},
                 {TILE_ROAD_END, QN_BIT(EAST)},
                 {TILE_ROAD_STRAIGHT, QN_BIT(EAST) | QN_BIT(WEST)},
                 {TILE_ROAD_CORNER, QN_BIT(EAST) | QN_BIT(NORTH)},
                 {TILE_ROAD_TEE, QN_BIT(EAST) | QN_BIT(NORTH) | QN_BIT(WEST)}};
    const uint32_t all_links = QN_BIT(DIRECTIONS) - 1;
    for (int32_t i = 0; i < QN_COUNT(drawn); i++) {
        for (int32_t turns = 0; turns < DIRECTIONS; turns++) {
            uint32_t shifted = drawn[i].links << turns;
            if (((shifted | shifted >> DIRECTIONS) & all_links) == links) {
                return (road_piece){drawn[i].tile, turns};
            }
        }
    }
    return (road_piece){TILE_ROAD_CROSS, 0};
}

static void draw_parapets(const painter *p, qn_cell cell) {
    qn_box rails[MAX_CELL_SOLIDS];
    int32_t count = city_solids(p->map, cell, rails);
    for (int32_t i = 0; i < count; i++) {
        city_draw_block(p, rails[i], TILE_AWNING, qn_rgb(0xe0604c));
    }
}

static void draw_lamp(const painter *p, qn_vec2 foot, qn_vec2 over_road) {
    qn_vec2 head = moved(foot, over_road, 0.15F);
    city_draw_decal(
        p, &p->lit,
        (decal){SPRITE_LAMP, moved(foot, over_road, 0.08F), over_road, LAMP_HEIGHT, square(0.24F)});
    qn_scene_line(p->scene, raised(foot, 0), raised(foot, LAMP_HEIGHT),
                  (qn_line_style){qn_rgb(0x23262e), 2});
    if (p->sky.night > 0) {
        city_draw_decal(p, &p->additive,
                        (decal){SPRITE_GLOW, head, .z = LAMP_HEIGHT + 0.01F, square(0.3F),
                                translucent(0xffe8b8, p->sky.night)});
        qn_scene_light(p->scene,
                       &(qn_light){.position = raised(moved(head, over_road, 0.12F), 0.5F),
                                   .color = qn_rgb(LAMP_COLOR),
                                   .intensity = 1.3F * p->sky.night,
                                   .range = 1.25F});
    }
}

/* Each signal stands on the right of the lane that it rules. */
static void draw_signals(const painter *p, qn_cell cell) {
    static const uint32_t colors[] = {
        [LIGHT_RED] = 0xff3b30, [LIGHT_AMBER] = 0xffb020, [LIGHT_GREEN] = 0x3cf078};
    for (int32_t way = 0; way < DIRECTIONS; way++) {
        map_cell from = map_at(p->map, qn_cell_beside(cell, way + 2));
        if (from.kind != CELL_ROAD || from.junction) {
            continue;
        }
        qn_vec2 heading = direction_vector(way);
        qn_vec2 at = moved(moved(centre_of(cell), heading, -0.54F), qn_v2_left(heading), -0.39F);
        uint32_t color = colors[light_for(cell, way, p->view.state->clock)];
        city_draw_decal(p, &p->unlit,
                        (decal){SPRITE_SIGNAL, at, .z = 0.16F, square(0.085F), qn_rgb(color)});
        city_draw_decal(p, &p->additive,
                        (decal){SPRITE_GLOW, at, .z = 0.17F, square(0.2F + 0.15F * p->sky.night),
                                translucent(color, 0.6F)});
    }
}

static void draw_road(const painter *p, qn_cell cell, map_cell road) {
    road_piece piece = city_road_piece(road.links);
    if (city_is_bridge(p->map, cell)) {
        piece.tile = TILE_BRIDGE;
        draw_parapets(p, cell);
    } else if (piece.tile == TILE_ROAD_STRAIGHT && cell_luck(cell) % 5 == 0) {
        piece = (road_piece){TILE_ROAD_PATCHED, piece.turns + (cell_luck(cell) % 2 ? 2 : 0)};
    }
    draw_turned(p, piece.tile, raised(centre_of(cell), 0), direction_vector(piece.turns), untinted);
    if (road.junction) {
        draw_signals(p, cell);
    } else if (is_straight(road) && (cell.x + cell.y) % 2 == 0) {
        int32_t side = (int32_t)city_road_direction(p->map, cell) + 1 + (cell.x + cell.y) % 4;
        qn_vec2 out = direction_vector(side);
        draw_lamp(p, moved(centre_of(cell), out, 0.39F), qn_v2_scale(out, -1));
    }
}

/* The land's edge is a quay, with a stone rim and a line of foam. */
static void draw_quay(const painter *p, qn_cell water, int32_t way) {
    qn_cell land = qn_cell_beside(water, way);
    qn_vec3 corner = qn_cell_corner(land);
    qn_box bank = {{corner.x, corner.y, WATER_LEVEL}, {corner.x + 1, corner.y + 1, 0}};
    qn_face wall = city_side_of(bank, way + 2);
    wall.color = qn_rgb(0x77726e);
    qn_scene_face(p->scene, &p->tiles[TILE_STONE], &wall);

    qn_face rim = wall;
    rim.up = raised(qn_v2_scale(direction_vector(way), 0.06F), 0);
    rim.corner = qn_v3_add(qn_v3_sub(wall.corner, qn_v3_scale(rim.up, 0.5F)),
                           qn_v3(0, 0, 0.004F - WATER_LEVEL));
    rim.color = untinted;
    qn_scene_face(p->scene, &p->tiles[TILE_STONE], &rim);

    float swell = qn_sin(p->seconds * 1.3F + (float)(water.x + water.y));
    city_draw_decal(p, &p->lit,
                    (decal){SPRITE_SKID,
                            moved(centre_of(water), direction_vector(way), 0.47F),
                            direction_vector(way + 1),
                            WATER_LEVEL + 0.005F,
                            {1, 0.16F + 0.04F * swell},
                            translucent(0xd8f0ff, 0.3F)});
    uint32_t luck = cell_luck(water) / 8;
    if (luck % 16 == (uint32_t)way && !is_road(p->map, land)) {
        qn_vec2 bow = qn_v2_from_angle((float)(way + 1) * QN_PI / 2 + 0.04F * swell);
        qn_vec2 berth = moved(centre_of(water), direction_vector(way), 0.24F + 0.012F * swell);
        city_draw_decal(p, &p->lit,
                        (decal){SPRITE_BOAT + 2 * (int32_t)(luck / 16 % BOAT_STYLES),
                                berth,
                                bow,
                                WATER_LEVEL + 0.04F,
                                {0.76F, 0.36F}});
    }
}

static void draw_water(const painter *p, qn_cell cell) {
    qn_face surface = {raised(qn_v3_xy(qn_cell_corner(cell)), WATER_LEVEL), {1, 0, 0}, {0, 1, 0}};
    qn_scene_face(p->scene, &p->water, &surface);
    for (int32_t way = 0; way < DIRECTIONS; way++) {
        if (map_at(p->map, qn_cell_beside(cell, way)).kind != CELL_WATER) {
            draw_quay(p, cell, way);
        }
    }
}

static void draw_tree(const painter *p, qn_cell cell) {
    uint32_t luck = cell_luck(cell);
    int32_t tile = TILE_TREE + (luck % 9 == 0 ? 2 : (int32_t)(luck >> 4) % 2);
    float size = 0.72F + 0.04F * (float)(luck >> 8 & 7);
    qn_vec2 facing = qn_v2_from_angle((float)(luck >> 12 & 15));
    qn_vec2 trunk = city_trunk_of(cell);
    draw_turned(p, tile, raised(trunk, 0.3F * size), qn_v2_scale(facing, size), qn_rgb(0xd0d8d0));
    draw_turned(p, tile, raised(trunk, 0.42F * size), qn_v2_scale(qn_v2_left(facing), 0.66F * size),
                untinted);
}

static void draw_shrubs(const painter *p, qn_cell cell) {
    uint32_t luck = cell_luck(cell);
    uint32_t shrubs = luck % 7 < 3 ? luck % 7 : 0;
    for (uint32_t i = 0; i < shrubs; i++) {
        qn_vec2 out = qn_v2_from_angle((float)(luck >> 8 & 31) + 0.7F * (float)i);
        qn_vec3 at = raised(moved(centre_of(cell), out, 0.3F), 0.03F + 0.01F * (float)i);
        draw_turned(p, TILE_TREE + (int32_t)((luck >> 16) + i) % TREE_STYLES, at,
                    qn_v2_scale(out, i ? 0.17F : 0.24F), untinted);
    }
}

static bool has_forecourt(const city_map *map, qn_cell cell) {
    for (int32_t way = 0; way < DIRECTIONS; way++) {
        if (is_road(map, qn_cell_beside(cell, way))) {
            return true;
        }
    }
    return false;
}

void city_draw_ground(const painter *p, qn_cell cell) {
    map_cell here = map_at(p->map, cell);
    switch (here.kind) {
    case CELL_ROAD:
        draw_road(p, cell, here);
        break;
    case CELL_WATER:
        draw_water(p, cell);
        break;
    case CELL_CAR_PARK:
        city_draw_flat(p, TILE_CAR_PARK, area_of(cell), 0, untinted);
        break;
    case CELL_PLAZA:
        city_draw_flat(p, cell_luck(cell) % 9 ? TILE_PAVING : TILE_FLOWER_BED, area_of(cell), 0,
                       untinted);
        break;
    case CELL_BUILDING:
        if (has_forecourt(p->map, cell)) {
            city_draw_flat(p, TILE_PAVING, area_of(cell), 0, qn_rgb(0xd8d4d4));
        }
        break;
    default:
        city_draw_flat(p, TILE_GRASS, area_of(cell), 0, untinted);
        break;
    }
    if (here.kind == CELL_TREE) {
        draw_tree(p, cell);
    } else if (here.kind == CELL_GRASS) {
        draw_shrubs(p, cell);
    }
}
