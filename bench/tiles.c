/* Three endless tile layers that scroll at different speeds; the upper two are half holes. */
#include "bench.h"
#include "painted_sheet.h"
#include "reference.h"

#include <quoin/tiles.h>

enum { TILES_ACROSS = REFERENCE_SHEET_SIDE / TILE_SIDE, HOLE_SIDE = 4 };

qn_color reference_tile_texel(int32_t x, int32_t y) {
    int32_t kind = y / TILE_SIDE * TILES_ACROSS + x / TILE_SIDE;
    if (kind >= SOLID_TILES && reference_hash(x / HOLE_SIDE, y / HOLE_SIDE) % 2 == 1) {
        return (qn_color){0};
    }
    return qn_rgb(reference_hash(kind, 9) ^ (reference_hash(x, y) & 0x1f1f1f));
}

static qn_tile_ref tile_in_layer(const void *context, int32_t column, int32_t row) {
    return qn_tile_of(reference_tile(*(const int32_t *)context, column, row), 0);
}

static void *set_up(const bench_setting *setting, qn_error *err) {
    (void)setting;
    return painted_sheet(REFERENCE_SHEET_SIDE, reference_tile_texel, err);
}

static void draw_layers(void *context, qn_canvas *canvas, int32_t tick) {
    for (int32_t layer = 0; layer < TILE_LAYERS; layer++) {
        const qn_cell scroll = reference_scroll(layer, tick);
        qn_draw_tiles(canvas, &(qn_tile_layer){.sheet = qn_sheet_cut(context, TILE_SIDE, TILE_SIDE),
                                               .source = tile_in_layer,
                                               .context = &layer,
                                               .position = {(float)-scroll.x, (float)-scroll.y}});
    }
}

static void draw_small(void *context, qn_canvas *canvas, int32_t tick) {
    qn_canvas_set_resolution(canvas, 320, 180, QN_FIT_BARS);
    draw_layers(context, canvas, tick);
}

static void tear_down(void *context) {
    qn_texture_destroy(context);
}

const bench tiles_bench = {.name = "tiles",
                           .about = "Three scrolling layers of 16x16 tiles",
                           .set_up = set_up,
                           .draw = draw_layers,
                           .tear_down = tear_down};

const bench tiles_small_bench = {.name = "tiles-small",
                                 .about = "The same on a 320x180 virtual screen, enlarged",
                                 .set_up = set_up,
                                 .draw = draw_small,
                                 .tear_down = tear_down};
