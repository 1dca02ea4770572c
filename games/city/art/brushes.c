/* Shapes with smooth edges. */
#include "art.h"

static qn_vec2 pixel_centre(int32_t x, int32_t y) {
    return qn_v2((float)x + 0.5F, (float)y + 0.5F);
}

static void cover(qn_image *image, int32_t x, int32_t y, qn_color color, float coverage) {
    if (coverage > 0) {
        paint_dot(image, x, y, qn_color_fade(color, saturate(coverage)));
    }
}

float box_distance(qn_vec2 point, qn_rect rect, float radius) {
    float x = fabsf(point.x - rect.x - rect.w / 2) - rect.w / 2 + radius;
    float y = fabsf(point.y - rect.y - rect.h / 2) - rect.h / 2 + radius;
    return qn_v2_length(qn_v2(qn_maxf(x, 0), qn_maxf(y, 0))) + qn_minf(qn_maxf(x, y), 0) - radius;
}

void brush_soft_box(qn_image *image, qn_rect rect, float radius, float blur, qn_color color) {
    for (int32_t y = qn_floor(rect.y - blur); (float)y < rect.y + rect.h + blur; y++) {
        for (int32_t x = qn_floor(rect.x - blur); (float)x < rect.x + rect.w + blur; x++) {
            cover(image, x, y, color, 0.5F - box_distance(pixel_centre(x, y), rect, radius) / blur);
        }
    }
}

void brush_box(qn_image *image, qn_rect rect, float radius, qn_color color) {
    brush_soft_box(image, rect, radius, 1, color);
}

void brush_disc(qn_image *image, qn_vec2 centre, float radius, qn_color color) {
    qn_rect square = {centre.x - radius, centre.y - radius, 2 * radius, 2 * radius};
    brush_box(image, square, radius, color);
}

void brush_ring(qn_image *image, qn_vec2 centre, float radius, float width, qn_color color) {
    for (int32_t y = 0; y < image->height; y++) {
        for (int32_t x = 0; x < image->width; x++) {
            float off = fabsf(qn_v2_distance(pixel_centre(x, y), centre) - radius);
            cover(image, x, y, color, 0.5F + width / 2 - off);
        }
    }
}

void brush_line(qn_image *image, qn_vec2 from, qn_vec2 to, float width, qn_color color) {
    qn_vec2 along = qn_v2_sub(to, from);
    for (int32_t y = 0; y < image->height; y++) {
        for (int32_t x = 0; x < image->width; x++) {
            qn_vec2 point = pixel_centre(x, y);
            float t = saturate(qn_v2_dot(qn_v2_sub(point, from), along) / qn_v2_dot(along, along));
            float off = qn_v2_distance(point, qn_v2_lerp(from, to, t));
            cover(image, x, y, color, 0.5F + width / 2 - off);
        }
    }
}

void brush_polygon(qn_image *image, const qn_vec2 *corners, int32_t count, qn_color color) {
    enum { FINE = 4, SAMPLES = FINE * FINE, MAX_CORNERS = 16 };
    qn_vec2 enlarged[MAX_CORNERS];
    for (int32_t i = 0; i < count; i++) {
        enlarged[i] = qn_v2_scale(corners[i], FINE);
    }
    qn_image mask = paint_new(image->width * FINE, image->height * FINE);
    paint_polygon(&mask, enlarged, count, qn_rgb(0));
    for (int32_t y = 0; y < image->height; y++) {
        for (int32_t x = 0; x < image->width; x++) {
            int32_t inside = 0;
            for (int32_t i = 0; i < SAMPLES; i++) {
                inside += paint_get(&mask, x * FINE + i % FINE, y * FINE + i / FINE).a != 0;
            }
            cover(image, x, y, color, (float)inside / SAMPLES);
        }
    }
    qn_image_free(&mask);
}

void brush_star(qn_image *image, qn_vec2 centre, float radius, qn_color color) {
    qn_vec2 corners[10];
    for (int32_t i = 0; i < QN_COUNT(corners); i++) {
        qn_vec2 spoke = qn_v2_from_angle((float)i * QN_TAU / 10 - QN_PI / 2);
        corners[i] = qn_v2_add(centre, qn_v2_scale(spoke, i % 2 ? radius * 0.48F : radius));
    }
    brush_polygon(image, corners, QN_COUNT(corners), color);
}

qn_image grainy_tile(uint32_t rgb, float mottle, float speckle) {
    const float step = 0.025F;
    qn_image tile = paint_new(TILE_PIXELS, TILE_PIXELS);
    for (int32_t y = 0; y < TILE_PIXELS; y++) {
        for (int32_t x = 0; x < TILE_PIXELS; x++) {
            float broad = paint_noise(&tile, rgb, x, y, 4, 4) - 0.5F;
            float fine = paint_speckle(rgb, x, y) - 0.5F;
            float shade = roundf((broad * mottle + fine * speckle) / step) * step;
            paint_set(&tile, x, y, paint_shade(qn_rgb(rgb), shade));
        }
    }
    return tile;
}
