/* Where each picture lies in its sheet. The game and its art generator both read this. */
#ifndef PLATFORMER_FRAMES_H
#define PLATFORMER_FRAMES_H

enum {
    TILE = 16, /* Pixels along a cell's side. */
    SCREEN_WIDTH = 320,
    SCREEN_HEIGHT = 180,
    SHEET_COLUMNS = 10,
    KEY_COLORS = 4,
    OUTLINE_RGB = 0x2b1d3a,
};

/* hero.png */
enum {
    HERO_WIDTH = 16,
    HERO_HEIGHT = 20,
    HERO_IDLE = 0, /* Breathing in, then out. */
    HERO_BLINK = 2,
    HERO_WALK = 3,
    HERO_WALK_FRAMES = 4,
    HERO_JUMP = 7,
    HERO_FALL = 8,    /* Two frames. */
    HERO_CROUCH = 10, /* Two frames. */
    HERO_CLIMB = 12,  /* Two frames. */
    HERO_HURT = 14,
    HERO_CHEER = 15,
    HERO_FRAMES = 16,
    HERO_COATS = 4,        /* A row for each player, */
    HERO_RAINBOW_ROWS = 5, /* and under those the colours that a star gives. */
};

/* bubble.png: SPIN_FRAMES of it, wobbling. */
enum { BUBBLE_SIZE = 28 };

/* ground.png: for each tile set, the 47 autotile pieces and then variants of the inner piece. */
enum {
    GROUND_EARTH,
    GROUND_STONE,
    GROUND_BRICK,
    GROUND_SANDSTONE,
    GROUND_ICE,
    GROUND_SLATE,
    GROUND_SETS
};
enum { GROUND_VARIANTS = 3, GROUND_SET_FRAMES = 50 };

/* toppers.png: a row for each set. */
enum { TOP_GRASS, TOP_AUTUMN, TOP_SNOW, TOP_SAND, TOP_BLOSSOM, TOP_MOSS, TOPPER_SETS };
enum {
    TOPPER_STRIP = 0, /* Four frames: alone, left end, right end, middle. */
    TOPPER_BUSH = 4,
    TOPPER_BUSHES = 3,
    TOPPER_TUFT = 7,
    TOPPER_TUFTS = 3,
    TOPPER_RISE = 4, /* Pixels by which a strip stands above its cell. */
};

/* slopes.png: a column for each slope, and two rows for each tile set and then each topper set.
 * The first row is the slope's own cell, and the second is laid over the cell under it. */
enum { SLOPES = 6, SLOPE_ROWS = 2 };

/* The heights, in cells, at each one's left and right. */
#define SLOPE_UP 0, 1
#define SLOPE_DOWN 1, 0
#define SLOPE_UP_LOW 0, 0.5F
#define SLOPE_UP_HIGH 0.5F, 1
#define SLOPE_DOWN_HIGH 1, 0.5F
#define SLOPE_DOWN_LOW 0.5F, 0

/* trees.png: a row for each topper set. */
enum { TREE_WIDTH = 48, TREE_HEIGHT = 64, TREE_SHAPES = 3 };

/* backgrounds/NAME.png: screen-sized layers stacked from far to near. All but the sun repeat. */
enum { BACKGROUND_MEADOW, BACKGROUND_SUNSET, BACKGROUND_PEAKS, BACKGROUND_NIGHT, BACKGROUNDS };
enum { BACKGROUND_LAYERS = 6, SUN_LAYER = 1 };
#define BACKGROUND_NAMES \
    { "meadow", "sunset", "peaks", "night" }

/* things.png */
enum {
    SPIN_FRAMES = 4, /* The length of every looping animation here. */
    FRAME_BLOCK = 0,
    FRAME_SPENT_BLOCK = 4,
    FRAME_LADDER = 5,
    FRAME_ROPE = 6,
    FRAME_ROPE_TOP = 7,
    FRAME_ROPE_END = 8,
    FRAME_SPIKES = 9,
    FRAME_PLANK = 10, /* Four frames, like a topper's strip. */
    FRAME_LIFT = 14,  /* Likewise. */
    FRAME_STAR = 18,
    FRAME_ALERT = 19,
    FRAME_KEY = 20,  /* One for each key colour. */
    FRAME_LOCK = 24, /* Likewise. */
    FRAME_POLE = 28,
    FRAME_POLE_TOP = 29,
    FRAME_GEM = 30,
    FRAME_FLAG = 34,
    FRAME_POLE_BASE = 38,
    FRAME_SIGN = 39,
    FRAME_SNAIL = 40,       /* Two frames. */
    FRAME_SNAIL_ANGRY = 42, /* Two frames. */
    FRAME_SNAIL_SHELL = 44,
    FRAME_DUST = 45,
    FRAME_SPARKLE = 46,
    FRAME_HEART = 47,
    FRAME_PANEL = 48, /* Stretched from its middle, inside PANEL_BORDER. */
    /* Pins are the small marks on the trail at the top of the screen. */
    FRAME_KEY_PIN = 50,  /* One for each key colour. */
    FRAME_LOCK_PIN = 54, /* Likewise. */
    FRAME_FLAG_PIN = 58,
    FRAME_GLOW = 59,
    FRAME_FOX_PIN = 60, /* One for each coat. */
    THING_FRAMES = 70,
    PANEL_BORDER = 6,
};

#endif
