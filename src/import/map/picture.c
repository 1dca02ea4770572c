/* A whole map as one picture. It is drawn in bands, straight into the picture's memory, so that
 * the list of tiles stays short however large the map is. */
#include "import/blend.h"
#include "import/map/layout.h"
#include "render/canvas/frames.h"
#include "render/renderer.h"

#include <quoin/jobs.h>
#include <quoin/renderer.h>
#include <quoin/tilemap.h>

#include <string.h>

enum { BAND_ROWS = 256 };

static uint8_t unmultiplied(uint32_t channel, uint32_t alpha) {
    uint32_t value = ((channel & UINT8_MAX) * UINT8_MAX + alpha / 2) / alpha;
    return (uint8_t)(value < UINT8_MAX ? value : UINT8_MAX);
}

/* Turns a row from the renderer's premultiplied 0xAARRGGBB into colours, in place. */
static void convert_row(void *context, int32_t row, int32_t worker) {
    (void)worker;
    const qn_image *band = context;
    qn_color *pixels = &band->pixels[row * band->width];
    for (int32_t x = 0; x < band->width; x++) {
        uint32_t pixel = 0;
        memcpy(&pixel, &pixels[x], sizeof pixel);
        uint32_t alpha = pixel >> 24;
        if (alpha == UINT8_MAX) {
            pixels[x] = qn_rgb(pixel);
        } else if (alpha > 0) {
            pixels[x] =
                (qn_color){unmultiplied(pixel >> 16, alpha), unmultiplied(pixel >> 8, alpha),
                           unmultiplied(pixel, alpha), (uint8_t)alpha};
        }
    }
}

typedef struct {
    qn_renderer *renderer;
    qn_canvas *canvas;
    qn_image band;  /* Part of the picture. */
    bool has_paint; /* Something has been rendered into it. */
    qn_image sheet; /* As large, for layers that are mixed into it. Made when first needed. */
} painter;

static void render_into(const painter *p, qn_image *target) {
    qn_renderer_render(p->renderer, p->canvas,
                       &(qn_framebuffer){(uint32_t *)(void *)target->pixels, target->width,
                                         target->height,
                                         target->width * (int32_t)sizeof(qn_color)});
    qn_jobs_run(convert_row, target, target->height);
}

static uint8_t added_channel(uint32_t below, uint32_t above, uint32_t alpha) {
    const uint32_t sum = (below + above + UINT8_MAX / 2) / UINT8_MAX;
    return unmultiplied(sum < UINT8_MAX ? sum : UINT8_MAX, alpha);
}

/* Tiled adds light and cover alike, where Aseprite adds colours only where they overlap. */
static qn_color added(qn_color below, qn_color above) {
    const uint32_t under = below.a;
    const uint32_t over = above.a;
    const uint32_t alpha = (uint32_t)qn_min(below.a + above.a, UINT8_MAX);
    return (qn_color){added_channel(below.r * under, above.r * over, alpha),
                      added_channel(below.g * under, above.g * over, alpha),
                      added_channel(below.b * under, above.b * over, alpha), (uint8_t)alpha};
}

/* Lays what the canvas holds on the band, and empties the canvas. */
static void flush(painter *p, qn_layer_mode mode) {
    if (!p->has_paint) {
        render_into(p, &p->band);
    } else {
        if (!p->sheet.pixels) {
            qn_image_create(&p->sheet, p->band.width, BAND_ROWS, NULL);
        }
        p->sheet.height = p->band.height;
        render_into(p, &p->sheet);
        for (int32_t i = 0; i < p->band.width * p->band.height; i++) {
            const qn_color above = p->sheet.pixels[i];
            qn_color *below = &p->band.pixels[i];
            *below = mode == QN_MODE_ADDITION && above.a > 0 ? added(*below, above)
                                                             : qn_mode_mix(*below, above, mode, 1);
        }
    }
    p->has_paint = true;
    qn_canvas_begin_clear(p->canvas, p->band.width, p->band.height);
}

/* The canvas has only some of the modes, and those only over what is opaque. */
static void paint_level(painter *p, const qn_tilemap *map, const qn_map_level *level,
                        const qn_tilemap_style *style) {
    if (map->is_ldtk) {
        qn_draw_map_background(p->canvas, level, style);
        qn_draw_map_level(p->canvas, map, level, style);
        return;
    }
    for (int32_t i = 0; i < level->layer_count; i++) {
        qn_map_layer layer = map->layers.items[level->first_layer + i];
        if (layer.visible && layer.mode != QN_MODE_NORMAL) {
            flush(p, QN_MODE_NORMAL);
            layer.blend = QN_BLEND_ALPHA;
            qn_draw_map_layer(p->canvas, map, level, &layer, style);
            flush(p, (qn_layer_mode)layer.mode);
        } else if (layer.visible) {
            qn_draw_map_layer(p->canvas, map, level, &layer, style);
        }
    }
}

static void paint_map(painter *p, const qn_tilemap *map, qn_vec2 position, float scale) {
    const qn_tilemap_style style = {position, {scale, scale}, .no_parallax = true};
    for (int32_t i = 0; i < map->parts.count; i++) {
        const qn_map_part *part = &map->parts.items[i];
        paint_map(p, part->map, qn_v2_add(position, qn_v2_scale(part->position, scale)), scale);
    }
    for (int32_t i = 0; i < map->levels.count; i++) {
        paint_level(p, map, &map->levels.items[i], &style);
    }
}

bool qn_tilemap_picture(const qn_tilemap *map, float scale, qn_image *image, qn_error *err) {
    float width = qn_maxf(roundf(map->bounds.w * scale), 1);
    float height = qn_maxf(roundf(map->bounds.h * scale), 1);
    if (width > QN_MAX_SIDE || height > QN_MAX_SIDE) {
        return qn_fail(err, map->path, 0,
                       "its picture of %.0fx%.0f pixels is past the limit of %d a side: choose a "
                       "smaller scale",
                       (double)width, (double)height, QN_MAX_SIDE);
    }
    if (!qn_image_create(image, (int32_t)width, (int32_t)height, err)) {
        return false;
    }
    painter p = {qn_renderer_create(QN_RENDERER_CPU, NULL), qn_canvas_create()};
    for (int32_t top = 0; top < image->height; top += BAND_ROWS) {
        p.band = (qn_image){image->width, qn_min(BAND_ROWS, image->height - top),
                            &image->pixels[top * image->width]};
        p.has_paint = false;
        qn_canvas_begin_clear(p.canvas, p.band.width, p.band.height);
        paint_map(&p, map, qn_v2(-map->bounds.x * scale, -map->bounds.y * scale - (float)top),
                  scale);
        flush(&p, QN_MODE_NORMAL);
    }
    qn_image_free(&p.sheet);
    qn_canvas_destroy(p.canvas);
    qn_renderer_destroy(p.renderer);
    return true;
}
