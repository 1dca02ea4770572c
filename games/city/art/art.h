/* The city's art generator: smooth brushes, and the parts that use them. */
#ifndef CITY_ART_H
#define CITY_ART_H

#include "../atlas.h"
#include "paint.h"

#include <quoin/random.h>

static inline qn_color ink(uint32_t rgb, float opacity) {
    return qn_color_fade(qn_rgb(rgb), opacity);
}

static inline float saturate(float value) {
    return qn_clampf(value, 0, 1);
}

/* The distance from `point` to a rectangle with round corners; negative inside. */
float box_distance(qn_vec2 point, qn_rect rect, float radius);

/* Antialiased shapes. `blur` is the width of the edge in pixels. */
void brush_soft_box(qn_image *image, qn_rect rect, float radius, float blur, qn_color color);
void brush_box(qn_image *image, qn_rect rect, float radius, qn_color color);
void brush_disc(qn_image *image, qn_vec2 centre, float radius, qn_color color);
void brush_ring(qn_image *image, qn_vec2 centre, float radius, float width, qn_color color);
void brush_line(qn_image *image, qn_vec2 from, qn_vec2 to, float width, qn_color color);
void brush_polygon(qn_image *image, const qn_vec2 *corners, int32_t count, qn_color color);
/* A five-pointed star. */
void brush_star(qn_image *image, qn_vec2 centre, float radius, qn_color color);
/* A tile of one colour, mottled and speckled in a few steps so that it packs well. */
qn_image grainy_tile(uint32_t rgb, float mottle, float speckle);

typedef struct {
    qn_image tiles, glow, sprites, icons;
} sheets;

/* Stamps and frees `frame`. */
void put_sprite(sheets *art, int32_t sprite, qn_image frame);

void paint_roads(sheets *art);
void paint_nature(sheets *art);
void paint_buildings(sheets *art);
void paint_terraces(sheets *art);
void paint_cars(sheets *art);
void paint_people(sheets *art);
void paint_effects(sheets *art);
void paint_icons(sheets *art);
qn_image paint_logo(const sheets *art);
qn_image paint_portraits(void);
void make_sounds(const char *folder);

#endif
