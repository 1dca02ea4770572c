/* Where each picture lies on its sheet. The art generator and the game share this. */
#ifndef MAZE_SHEETS_H
#define MAZE_SHEETS_H

/* things.png */
enum {
    THING_COIN,
    THING_KEY,
    THING_FLASK,
    THING_TORCH,
    THING_PADLOCK,
    THING_BONES,
    THING_LANTERN,
    THING_BARS
};
enum { THING_PIXELS = 96 };

/* faces.png. Each has the skull in its middle. */
enum { FACE_STARING, FACE_SCREAMING, FACE_LISTENING, FACE_COUNT };
enum { FACE_PIXELS = 192 };
#define FACE_CELLS 0.72F /* The side of a face's picture. */

/* decor.png */
enum {
    DECOR_BANNER,
    DECOR_CHAINS,
    DECOR_ROOTS,
    DECOR_TALLY,
    DECOR_HANDS,
    DECOR_NICHE,
    DECOR_WEB,
    DECOR_COUNT
};

/* flame.png */
enum { FLAME_FRAMES = 8, FLAME_WIDTH = 32, FLAME_HEIGHT = 64 };

#endif
