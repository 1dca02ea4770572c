/* A tiny game that reports exactly what reaches it, for testing the app around it. */
#ifndef QUOIN_TESTS_PROBE_H
#define QUOIN_TESTS_PROBE_H

#include <quoin/app.h>

enum { PROBE_LEFT, PROBE_RIGHT, PROBE_JUMP, PROBE_QUIT };
/* It wins on reaching x = length, and its tile covers the top left of the picture. */
enum { PROBE_LENGTH = 30, PROBE_TILE_COLOR = 0x2060a0 };

typedef struct {
    int32_t x, y, speed, highest, jumps;
    int32_t pointer_x, pointer_y;
} probe_state;

extern const qn_game probe_game;

/* Writes its assets to "assets" in the scratch folder, with a tile of this colour. */
void probe_write_assets(uint32_t tile_color);
/* The running test program, which becomes the game when it is given arguments. */
const char *probe_program(void);

#endif
