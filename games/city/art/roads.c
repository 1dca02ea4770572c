/* Road pieces. Every piece is cut from the distance to its kerb, so that they all join. */
#include "art.h"

enum { EAST = 1, NORTH = 2, WEST = 4, SOUTH = 8 };
enum { ASPHALT = 0x62656e, SLABS = 0xb4ada0, KERB = 0xd9d4c7, WHITE = 0xeceae0, YELLOW = 0xf0c24b };

#define SIDE ((float)TILE_PIXELS)
#define MIDDLE (SIDE / 2)
#define HALF_ROAD (ROAD_HALF_WIDTH * SIDE)
#define FOOTWAY (MIDDLE - HALF_ROAD)

/* The distance to the pavement that fills the corner at `x`, `y`, or a whole closed side. */
static float pavement_distance(qn_vec2 point, float x, float y, bool open_x, bool open_y) {
    if (open_x && open_y) {
        qn_rect island = {x - FOOTWAY, y - FOOTWAY, 2 * FOOTWAY, 2 * FOOTWAY};
        return box_distance(point, island, FOOTWAY * 0.8F);
    }
    float from_x = fabsf(point.x - x) - FOOTWAY;
    float from_y = fabsf(point.y - y) - FOOTWAY;
    if (open_x || open_y) {
        return open_x ? from_y : from_x;
    }
    const float bend = 26;
    qn_vec2 inside = {qn_maxf(bend - from_x, 0), qn_maxf(bend - from_y, 0)};
    return qn_minf(qn_minf(from_x, from_y), bend - qn_v2_length(inside));
}

/* Positive on the carriageway. */
static float kerb_distance(qn_vec2 point, int32_t links) {
    bool east = point.x > MIDDLE;
    bool south = point.y > MIDDLE;
    return pavement_distance(point, east ? SIDE : 0, south ? SIDE : 0, links & (east ? EAST : WEST),
                             links & (south ? SOUTH : NORTH));
}

static qn_image paving(void) {
    enum { SLAB = 16 };
    qn_image tile = grainy_tile(SLABS, 0.06F, 0.02F);
    for (int32_t y = 0; y < TILE_PIXELS; y += SLAB) {
        for (int32_t x = 0; x < TILE_PIXELS; x += SLAB) {
            paint_rect(&tile, x, y, SLAB, SLAB, ink(0x6b6258, 0.14F * paint_speckle(1, x, y)));
            paint_rect(&tile, x, y, SLAB, 1, ink(0x5a5550, 0.3F));
            paint_rect(&tile, x, y + 1, 1, SLAB - 1, ink(0x5a5550, 0.3F));
        }
    }
    return tile;
}

static void lay_pavement(qn_image *tile, int32_t links) {
    qn_image slabs = paving();
    for (int32_t y = 0; y < TILE_PIXELS; y++) {
        for (int32_t x = 0; x < TILE_PIXELS; x++) {
            float out = kerb_distance(qn_v2((float)x + 0.5F, (float)y + 0.5F), links);
            paint_dot(tile, x, y, ink(0x15161c, 0.4F * saturate(1 - out / 4)));
            paint_dot(tile, x, y, ink(KERB, saturate(0.5F - out)));
            paint_dot(tile, x, y, qn_color_fade(paint_get(&slabs, x, y), saturate(-2.5F - out)));
        }
    }
    qn_image_free(&slabs);
}

static void mark_straight(qn_image *tile, float from) {
    for (int32_t dash = 0; dash < 3; dash++) {
        float x = ((float)dash + 0.2F) * SIDE / 3;
        if (x >= from) {
            brush_box(tile, (qn_rect){x, MIDDLE - 1.5F, SIDE / 5, 3}, 0, ink(YELLOW, 0.9F));
        }
    }
}

static void mark_corner(qn_image *tile) {
    for (int32_t dash = 0; dash < 3; dash++) {
        qn_vec2 from = qn_v2_from_angle(((float)dash + 0.2F) * QN_PI / 6);
        qn_vec2 to = qn_v2_from_angle(((float)dash + 0.8F) * QN_PI / 6);
        brush_line(tile, qn_v2(SIDE - from.x * MIDDLE, from.y * MIDDLE),
                   qn_v2(SIDE - to.x * MIDDLE, to.y * MIDDLE), 3, ink(YELLOW, 0.9F));
    }
}

/* A zebra crossing over each arm. Turning the tile four times brings each arm to the east. */
static void mark_crossings(qn_image *tile, int32_t links) {
    for (int32_t arm = 0; arm < 4; arm++) {
        for (int32_t stripe = 0; stripe < 7 && (links >> arm & 1); stripe++) {
            qn_rect bar = {SIDE - 17, MIDDLE - 39 + 12 * (float)stripe, 15, 6};
            brush_box(tile, bar, 0, ink(WHITE, 0.85F));
        }
        paint_turn(tile);
    }
}

static void wear_tracks(qn_image *tile) {
    for (int32_t side = -1; side <= 1; side += 2) {
        float lane = MIDDLE + (float)side * LANE_OFFSET * SIDE;
        brush_soft_box(tile, (qn_rect){-SIDE, lane - 5, 3 * SIDE, 10}, 0, 12, ink(0x1c1d24, 0.07F));
    }
}

static void add_ironwork(qn_image *tile) {
    qn_vec2 manhole = {44, 82};
    brush_disc(tile, manhole, 8.5F, qn_rgb(0x34353c));
    brush_disc(tile, manhole, 7, qn_rgb(0x615c59));
    brush_ring(tile, manhole, 4, 1, qn_rgb(0x3c3a3c));
    brush_box(tile, (qn_rect){78, 30, 30, 17}, 2, ink(0x22232a, 0.22F));
    for (int32_t bar = 0; bar < 5; bar++) {
        paint_rect(tile, 20 + 3 * bar, 20, 2, 5, qn_rgb(0x1d1e24));
    }
    brush_line(tile, qn_v2(84, 98), qn_v2(96, 90), 1, ink(0x22232a, 0.5F));
    brush_line(tile, qn_v2(96, 90), qn_v2(112, 93), 1, ink(0x22232a, 0.5F));
}

static qn_image road_piece(int32_t links) {
    qn_image tile = grainy_tile(ASPHALT, 0.05F, 0.045F);
    if (links == (EAST | WEST)) {
        wear_tracks(&tile);
        mark_straight(&tile, 0);
    } else if (links == EAST) {
        mark_straight(&tile, MIDDLE);
    } else if (links == (EAST | NORTH)) {
        mark_corner(&tile);
    } else {
        mark_crossings(&tile, links);
    }
    lay_pavement(&tile, links);
    return tile;
}

static qn_image bridge(void) {
    qn_image tile = road_piece(EAST | WEST);
    for (int32_t y = 0; y < TILE_PIXELS; y += TILE_PIXELS - 15) {
        paint_rect(&tile, 0, y, TILE_PIXELS, 15, qn_rgb(0x9a7b5a));
        for (int32_t x = 0; x < TILE_PIXELS; x += 4) {
            paint_rect(&tile, x, y, 4, 15, ink(0x4a3524, 0.3F * paint_speckle(2, x, y)));
            paint_rect(&tile, x, y, 1, 15, ink(0x4a3524, 0.5F));
        }
    }
    paint_rect(&tile, 0, 18, 2, TILE_PIXELS - 36, qn_rgb(0x2a2b31));
    paint_rect(&tile, 2, 18, 1, TILE_PIXELS - 36, qn_rgb(0x7d818c));
    return tile;
}

/* Bays lie in the four quarters, where cars are parked. */
static qn_image car_park(void) {
    qn_image tile = grainy_tile(0x74767d, 0.08F, 0.04F);
    for (int32_t bay = 0; bay < 4; bay++) {
        float x = bay % 2 ? 70 : 18;
        float y = bay / 2 ? 68 : 4;
        brush_soft_box(&tile, (qn_rect){x + 13, y + 20, 13, 18}, 6, 9, ink(0x15161c, 0.25F));
        brush_box(&tile, (qn_rect){x - 1, y, 2, 56}, 0, ink(WHITE, 0.75F));
        brush_box(&tile, (qn_rect){x + 39, y, 2, 56}, 0, ink(WHITE, 0.75F));
    }
    return tile;
}

/* A mosaic round a bed of flowers, for squares. */
static qn_image flower_bed(void) {
    static const uint32_t petals[] = {0xe8604c, 0xf3efd8, 0xf0cf55, 0xd870b0};
    const qn_vec2 middle = {MIDDLE, MIDDLE};
    qn_image tile = paving();
    brush_ring(&tile, middle, 50, 9, ink(0xa8553f, 0.5F));
    brush_disc(&tile, middle, 38, ink(0x15161c, 0.3F));
    brush_disc(&tile, middle, 36, qn_rgb(KERB));
    brush_disc(&tile, middle, 32, qn_rgb(0x3f7038));
    for (int32_t i = 0; i < 90; i++) {
        qn_vec2 out = qn_v2_scale(qn_v2_from_angle((float)i * 2.4F), 3.05F * sqrtf((float)i));
        brush_disc(&tile, qn_v2_add(middle, out), 2.1F, qn_rgb(petals[i / 23]));
    }
    return tile;
}

void paint_roads(sheets *art) {
    static const int32_t links[] = {
        0, EAST, EAST | WEST, EAST | NORTH, EAST | NORTH | WEST, EAST | NORTH | WEST | SOUTH};
    for (int32_t i = 0; i < QN_COUNT(links); i++) {
        paint_sheet_put(&art->tiles, TILE_ROAD_LONE + i, road_piece(links[i]));
    }
    qn_image patched = road_piece(EAST | WEST);
    add_ironwork(&patched);
    paint_sheet_put(&art->tiles, TILE_ROAD_PATCHED, patched);
    paint_sheet_put(&art->tiles, TILE_BRIDGE, bridge());
    paint_sheet_put(&art->tiles, TILE_CAR_PARK, car_park());
    paint_sheet_put(&art->tiles, TILE_FLOWER_BED, flower_bed());
    paint_sheet_put(&art->tiles, TILE_PAVING, paving());
}
