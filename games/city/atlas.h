/* Where each picture lies on its sheet. The art generator and the game share this. */
#ifndef CITY_ATLAS_H
#define CITY_ATLAS_H

enum { TILE_PIXELS = 128, TILE_COLUMNS = 8, SPRITE_PIXELS = 64, SPRITE_COLUMNS = 16 };
enum { GLOW_PIXELS = TILE_PIXELS / 2 };
enum { FACADE_STYLES = 6, SHOP_STYLES = 8, ROOF_STYLES = 4, ROOF_PROPS = 4, TREE_STYLES = 3 };
enum { STOREYS_PER_TILE = 4, BOAT_STYLES = 2, TERRACE_STYLES = 3, SIGN_STYLES = 3 };

/* tiles.png. Road pieces lead east first, then north. */
typedef enum {
    /* These shine at night. glow.png shows where, and ends with them. */
    TILE_FACADE,
    TILE_SHOPS = TILE_FACADE + FACADE_STYLES, /* One shop to a storey. */
    TILE_HOUSE = TILE_SHOPS + SHOP_STYLES / STOREYS_PER_TILE,
    TILE_HELIPAD,
    TILE_TERRACE, /* Each fills a roof: a garden, a pool or a court. */
    GLOWING_TILES = TILE_TERRACE + TERRACE_STYLES,
    TILE_SIGN = GLOWING_TILES, /* Likewise, and shines all over. */

    /* The ground. */
    TILE_ROAD_LONE = TILE_SIGN + SIGN_STYLES,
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
    TILE_FLOWER_BED,

    /* What stands on it. */
    TILE_SHINGLES,
    TILE_AWNING,
    TILE_ROOF,
    TILE_SHEET_METAL = TILE_ROOF + 2,
    TILE_ROOF_PROPS = TILE_ROOF + ROOF_STYLES, /* Two by two. */
    TILE_WATER_TANK,                           /* This and the trees are cut out. */
    TILE_TREE,
    TILE_COUNT = TILE_TREE + TREE_STYLES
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
    SPRITE_POINTER,
    SPRITE_CHEVRON,
    SPRITE_LAMP,
    SPRITE_SIGNAL,
    SPRITE_COUNT
} sprite_id;

/* icons.png: one row, the size of sprites. They serve in the world, on the maps and in the HUD. */
typedef enum {
    ICON_STAR,
    ICON_ARROW,
    ICON_CASH,
    ICON_REPAIR,
    ICON_BRIBE,
    ICON_GEM,
    ICON_SPRAY,
    ICON_PHONE,
    ICON_FLAG,
    ICON_HOME,
    ICON_SIDE_JOB,
    ICON_COUNT
} icon_id;

/* portraits.png */
enum { PORTRAIT_MARGUERITE, PORTRAIT_DEX, PORTRAIT_ODILE, PORTRAIT_VOSS, PORTRAIT_COUNT };
enum { PORTRAIT_PIXELS = 96 };

/* A car fills this share of its frame, each way. */
#define CAR_FRAME_FILL 0.875F

/* A road's measures, in cells from its centre line. */
#define ROAD_HALF_WIDTH 0.36F
#define LANE_OFFSET 0.2F
#define PAVEMENT_OFFSET 0.44F

#endif
