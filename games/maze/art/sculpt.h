/* Sprites modelled like clay: tapered rods that melt into each other, lit from the front as a
 * lantern would light them. Lengths are in cells; x is right, y is toward the viewer, z is up. */
#ifndef MAZE_ART_SCULPT_H
#define MAZE_ART_SCULPT_H

#include "art.h"

enum { MAX_RODS = 400 };

typedef struct {
    uint32_t rgb;
    float melt;   /* How far it blends with what was added before. */
    float mottle; /* How blotched and wrinkled it is, about 0 to 1. */
    float gloss;
    bool carves; /* Removes clay instead, and stains the hollow. */
    bool glows;
} clay;

typedef struct {
    qn_vec3 from, to;
    float from_radius, to_radius;
    clay clay;
} rod;

/* Rods are added in the present clay, then rolled about y and moved to `origin`. */
typedef struct {
    rod rods[MAX_RODS];
    int32_t count;
    clay clay;
    qn_vec3 origin;
    float roll;
} figure;

void sculpt_rod(figure *model, qn_vec3 from, float from_radius, qn_vec3 to, float to_radius);
void sculpt_ball(figure *model, qn_vec3 centre, float radius);
/* A ring that faces the viewer. */
void sculpt_ring(figure *model, qn_vec3 centre, float radius, float thickness);
/* A skull that rests on the origin. It leaves the clay changed. */
void sculpt_skull(figure *model);

typedef struct {
    int32_t width, height; /* In pixels. The origin is at the middle of the bottom edge. */
    float cells_high;
} sculpt_view;

qn_image sculpt_render(const figure *model, sculpt_view view);

#endif
