/* A canvas and a CPU renderer for tests of the 3D pass, which run once per instruction set. */
#ifndef QUOIN_TESTS_CPU3D_STAGE_H
#define QUOIN_TESTS_CPU3D_STAGE_H

#include "support/support.h"

#include <quoin/renderer.h>
#include <quoin/scene.h>

/* Neither side is a whole number of tiles, or of blocks. */
enum { STAGE_WIDTH = 151, STAGE_HEIGHT = 101 };

extern const qn_rect STAGE_VIEWPORT;
/* Looks down at the origin with one pixel to a cell: pixel (x, y) shows (x - 75, 50 - y). */
extern const qn_camera3 STAGE_PLAN;

/* Starts a frame. */
qn_canvas *stage_canvas(void);
qn_scene *stage_begin(qn_camera3 camera, qn_environment environment);
/* Makes a mesh from `data`, which is freed, or a texture. Both last until the next frame starts. */
const qn_mesh *stage_mesh(qn_mesh_data *data);
const qn_texture *stage_texture(int32_t width, int32_t height, const qn_color *pixels);
/* The picture lasts until the next call. */
const qn_image *stage_render(void);

qn_color stage_pixel(int32_t x, int32_t y);
/* Fails unless the pixel is within `slack` of `expected`, whose channels run to 255. */
void assert_pixel_near(int32_t x, int32_t y, qn_vec3 expected, float slack);

/* Runs the tests with each instruction set that this processor has. Returns how many failed. */
int stage_run(const struct CMUnitTest *tests, size_t count);

#endif
