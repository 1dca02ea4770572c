/* Small pictures that between them use every feature of both renderers. */
#ifndef QUOIN_TESTS_SCENE_EXHIBITS_H
#define QUOIN_TESTS_SCENE_EXHIBITS_H

#include <quoin/canvas.h>

enum { EXHIBIT_WIDTH = 320, EXHIBIT_HEIGHT = 200 };
enum { EXHIBIT_LEAST_PSNR = 40 }; /* Between the two renderers, in dB. */

typedef struct {
    const char *name;
    void (*draw)(qn_canvas *canvas);
} exhibit;

extern const exhibit exhibits[];
extern const int32_t exhibit_count;

/* Makes and frees the textures and meshes that the exhibits share. */
void exhibits_open(void);
void exhibits_close(void);

#endif
