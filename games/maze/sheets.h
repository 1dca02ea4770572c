/* Where each picture lies on its sheet. The art generator and the game share this. */
#ifndef MAZE_SHEETS_H
#define MAZE_SHEETS_H

#include <quoin/maths.h>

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
enum { DECOR_SHEET_WIDTH = 992, DECOR_SHEET_HEIGHT = 320 };

/* In pixels. The two that are looked at most closely have twice the detail. */
static inline qn_rect decor_frame(int32_t decor) {
    static const qn_rect frames[DECOR_COUNT] = {
        [DECOR_BANNER] = {0, 0, 192, 320},   [DECOR_NICHE] = {192, 0, 320, 320},
        [DECOR_CHAINS] = {512, 0, 160, 160}, [DECOR_HANDS] = {512, 160, 160, 160},
        [DECOR_ROOTS] = {672, 0, 160, 160},  [DECOR_TALLY] = {672, 160, 160, 160},
        [DECOR_WEB] = {832, 0, 160, 160}};
    return frames[decor];
}

/* flame.png */
enum { FLAME_FRAMES = 8, FLAME_WIDTH = 32, FLAME_HEIGHT = 64 };

#endif
