/* Where each picture lies in the two sheets. The art generator and the game share this. */
#ifndef CITY_ATLAS_H
#define CITY_ATLAS_H

enum { TILE_PIXELS = 128, TILE_COLUMNS = 8, SPRITE_PIXELS = 64, SPRITE_COLUMNS = 16 };
enum { FACADE_STYLES = 6, SHOP_STYLES = 8, ROOF_STYLES = 4, ROOF_PROPS = 4, TREE_STYLES = 3 };
enum { STOREYS_PER_TILE = 4, BOAT_STYLES = 2, TERRACE_STYLES = 5 };

/* tiles.png, and glow.png for what shines at night. Road pieces lead east first, then north. */
typedef enum {
    TILE_ROAD_LONE,
    TILE_ROAD_END,
    TILE_ROAD_STRAIGHT,
    TILE_ROAD_CORNER,
    TILE_ROAD_TEE,
    TILE_ROAD_CROSS,
    TILE_ROAD_PATCHED,
    TILE_BRIDGE,
    TILE_CAR_PARK,
    TILE_GRASS,
    TILE_WATER,
    TILE_STONE,
    TILE_PAVING,
    TILE_SHINGLES,
    TILE_FACADE,
    TILE_SHOPS = TILE_FACADE + FACADE_STYLES, /* One shop to a storey. */
    TILE_ROOF = TILE_SHOPS + SHOP_STYLES / STOREYS_PER_TILE,
    TILE_ROOF_PROPS = TILE_ROOF + ROOF_STYLES, /* Two by two. */
    TILE_HELIPAD,
    TILE_TREE,
    TILE_HOUSE = TILE_TREE + TREE_STYLES,
    TILE_AWNING,
    TILE_FLOWER_BED,
    TILE_TERRACE, /* Each fills a roof: a garden, a pool, a court and two signs. */
    TILE_WATER_TANK = TILE_TERRACE + TERRACE_STYLES,
    TILE_COUNT
} tile_id;

typedef enum {
    BODY_COMPACT,
    BODY_SEDAN,
    BODY_SPORTS,
    BODY_TAXI,
    BODY_VAN,
    BODY_PICKUP,
    BODY_POLICE,
    BODY_MUSCLE,
    BODY_COUNT
} car_body;

enum { WALK_FRAMES = 4, POSE_DOWN = WALK_FRAMES, POSES };

/* sprites.png. Everything faces east. Those before SPRITE_FIRST_SQUARE are two frames wide. Grey
 * layers take the colour of the paint, shirt or hair. */
typedef enum {
    SPRITE_CAR_PAINT = 0,
    SPRITE_CAR_TRIM = 2 * BODY_COUNT,
    SPRITE_CAR_SHADOW = 4 * BODY_COUNT,
    SPRITE_CAR_DENTS = SPRITE_CAR_SHADOW + 2,
    SPRITE_BEAM = SPRITE_CAR_DENTS + 2,
    SPRITE_BOAT = SPRITE_BEAM + 2,
    SPRITE_FIRST_SQUARE = SPRITE_BOAT + 2 * BOAT_STYLES,
    SPRITE_LIMBS = SPRITE_FIRST_SQUARE,
    SPRITE_SHIRT = SPRITE_LIMBS + POSES,
    SPRITE_HAIR = SPRITE_SHIRT + POSES,
    SPRITE_GLOW,
    SPRITE_PUFF,
    SPRITE_SKID,
    SPRITE_RING,
    SPRITE_ARROW,
    SPRITE_CHEVRON,
    SPRITE_LAMP,
    SPRITE_SIGNAL,
    SPRITE_STAR,
    SPRITE_CASH,
    SPRITE_REPAIR,
    SPRITE_BRIBE,
    SPRITE_GEM,
    SPRITE_SPRAY,
    SPRITE_PHONE,
    SPRITE_FLAG,
    SPRITE_HOME,
    SPRITE_SIDE_JOB,
    SPRITE_COUNT
} sprite_id;

/* A car fills this share of its frame, each way. */
#define CAR_FRAME_FILL 0.875F

/* A road's measures, in cells from its centre line. */
#define ROAD_HALF_WIDTH 0.36F
#define LANE_OFFSET 0.2F
#define PAVEMENT_OFFSET 0.44F

#endif
