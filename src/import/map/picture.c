/* A whole map as one picture. It is drawn in bands, straight into the picture's memory, so that
 * the list of tiles stays short however large the map is. */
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

static void draw_band(qn_canvas *canvas, const qn_tilemap *map, float scale, int32_t top) {
    qn_tilemap_style style = {
        .position = {-map->bounds.x * scale, -map->bounds.y * scale - (float)top},
        .scale = {scale, scale},
        .no_parallax = true};
    if (!map->is_ldtk) {
        qn_draw_tilemap(canvas, map, &style);
        return;
    }
    for (int32_t i = 0; i < map->levels.count; i++) {
        qn_draw_map_background(canvas, &map->levels.items[i], &style);
        qn_draw_map_level(canvas, map, &map->levels.items[i], &style);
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
    qn_renderer *renderer = qn_renderer_create(QN_RENDERER_CPU, NULL);
    qn_canvas *canvas = qn_canvas_create();
    for (int32_t top = 0; top < image->height; top += BAND_ROWS) {
        qn_image band = {image->width, qn_min(BAND_ROWS, image->height - top),
                         &image->pixels[top * image->width]};
        qn_canvas_begin_clear(canvas, band.width, band.height);
        draw_band(canvas, map, scale, top);
        qn_renderer_render(renderer, canvas,
                           &(qn_framebuffer){(uint32_t *)(void *)band.pixels, band.width,
                                             band.height, band.width * (int32_t)sizeof(qn_color)});
        qn_jobs_run(convert_row, &band, band.height);
    }
    qn_canvas_destroy(canvas);
    qn_renderer_destroy(renderer);
    return true;
}
