/* Where each picture lies in the sheets, for the game and for the program that paints them. */
#ifndef TOWER_ATLAS_H
#define TOWER_ATLAS_H

enum { TEXELS = 16, ATLAS_COLUMNS = 32, ATLAS_ROWS = 32, INK_RGB = 0x2b2347 };

/* blocks.png has a row for each of these: two sets of 16 side faces, by which edges are open. */
typedef enum {
    SKIN_EARTH,
    SKIN_STONE,
    SKIN_DECK,
    SKIN_ROOF,
    SKIN_SLATE,
    SKIN_LEAVES,
    SKIN_BLOSSOM,
    SKIN_AMBER,
    SKIN_BARK,
    SKIN_PLASTER,
    SKIN_WINDOW,
    SKIN_BRICK,
    SKIN_LANCET,
    SKIN_ROCK,
    SKIN_PAINTED,
    SKINS
} tower_skin;

enum { OPEN_ABOVE = 1, OPEN_RIGHT = 2, OPEN_BELOW = 4, OPEN_LEFT = 8, EDGE_SETS = 16 };

/* Then a row for each again, with its top and the trims that spill over its open edges. */
enum { TRIM_CHOICES = 4 };
enum {
    EXTRA_TOP,
    EXTRA_ABOVE,
    EXTRA_BELOW = EXTRA_ABOVE + TRIM_CHOICES,
    EXTRA_RIGHT = EXTRA_BELOW + TRIM_CHOICES, /* Mirrored for the left. */
    EXTRA_MOSS,
    EXTRA_LIT = EXTRA_MOSS + TRIM_CHOICES, /* A window's panes at night. */
};

/* Then a row of props. */
enum { PROP_ROW = 2 * SKINS };
typedef enum {
    PROP_LADDER,
    PROP_LADDER_EDGE,
    PROP_VINE,
    PROP_VINE_EDGE,
    PROP_TRUNK,
    PROP_ROOTS,
    PROP_BOUGHS,
    PROP_PILLAR,
    PROP_PILLAR_FOOT,
    PROP_PILLAR_HEAD,
    PROP_ARCH,
    PROP_FENCE,
    PROP_FLOWERS,
    PROP_BUSH = PROP_FLOWERS + 3,
    PROP_LAMP,
    PROP_PENNANT,
    PROP_BANNER,
    PROP_WATER,
    PROP_SIGN,
    PROP_LIFT,
    PROP_ROTOR,
    PROP_SHARD = PROP_ROTOR + 3,
    PROP_GLOW = PROP_SHARD + 4,
    PROP_SOCKET, /* The place in the HUD of a shard that is still to be found. */
} tower_prop;

/* hero.png is a row of frames, and under it their silhouettes. */
enum { HERO_TEXELS = 24 };
enum {
    POSE_STAND,
    POSE_BLINK,
    POSE_WALK,
    POSE_JUMP = POSE_WALK + 4,
    POSE_FALL,
    POSE_CROUCH,
    POSE_CLIMB,
    POSE_CHEER = POSE_CLIMB + 2,
    POSES
};

/* portals.png is one row too: the shut gate, its open frames, and a door in each colour. */
enum { PORTAL_TEXELS = 48, GATE_FRAMES = 6, DOOR_COLORS = 4 };
enum { PORTAL_SHUT, PORTAL_OPEN, PORTAL_DOOR = PORTAL_OPEN + GATE_FRAMES };

/* sky.png is a column of clouds, then far islands, then a bank of cloud that repeats sideways. */
enum { SKY_WIDTH = 128, SKY_HEIGHT = 64, CLOUD_SHAPES = 4, ISLE_SHAPES = 2 };
enum { BANK_GREY = 244 }; /* The bank below its sunlit rim. */
enum { SKY_CLOUD, SKY_ISLE = CLOUD_SHAPES, SKY_BANK = SKY_ISLE + ISLE_SHAPES };

#endif
