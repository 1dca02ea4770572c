/* The editor's free camera. It works in cells and in the output's pixels. */
#ifndef QUOIN_EDITOR_EYE_H
#define QUOIN_EDITOR_EYE_H

#include "world/lattice.h"

#include <quoin/game.h>
#include <quoin/scene.h>

typedef enum {
    QN_FROM_FRONT,
    QN_FROM_RIGHT,
    QN_FROM_BACK,
    QN_FROM_LEFT,
    QN_FROM_TOP,
    QN_FROM_COUNT
} qn_view_side;

typedef struct {
    int32_t cell_pixels; /* The game's: zero in 3D. */
    qn_vec2 output;      /* The size of the picture. */
    qn_cell world;       /* The size of the level. */
    qn_vec3 target;      /* The point in the middle of the picture. */
    float zoom;          /* Pixels per cell, at the target. */
    float yaw, pitch;    /* In 3D. Yaw 0 looks along +y; pitch is downward. */
    bool orthographic;
    bool unlimited; /* It may zoom out further than can be drawn at a good rate. */
    /* Among hexagons or diamonds, `target` and `zoom` go by this, whose unit is a cell's width. */
    qn_lattice lattice;
} qn_eye;

/* Shows what the game's own camera shows or, if that is inside the level, its surroundings. */
void qn_eye_take_over(qn_eye *eye, const qn_shot *shot, qn_rect area);
/* Moves the target to what the game's camera is about, and leaves the rest. */
void qn_eye_follow(qn_eye *eye, const qn_shot *shot);
/* Fits the whole level into `area` of the picture. */
void qn_eye_frame(qn_eye *eye, qn_rect area);
/* In 3D: flat from one side, or in perspective from above a corner. */
void qn_eye_face(qn_eye *eye, qn_view_side side);
bool qn_eye_faces(const qn_eye *eye, qn_view_side side);
/* Sets the output. As many cells show from top to bottom as before. */
void qn_eye_resize(qn_eye *eye, qn_vec2 output);
void qn_eye_face_corner(qn_eye *eye);

/* Each of these takes a movement in pixels. */
void qn_eye_pan(qn_eye *eye, qn_vec2 drag);
void qn_eye_orbit(qn_eye *eye, qn_vec2 drag);
/* Like a pan, but in 3D it keeps its height unless it looks from the side. */
void qn_eye_travel(qn_eye *eye, qn_vec2 step);
/* Keeps the point under `pixel` in place. */
void qn_eye_zoom(qn_eye *eye, float factor, qn_vec2 pixel);

qn_vec3 qn_eye_forward(const qn_eye *eye);
qn_camera3 qn_eye_camera3(const qn_eye *eye);
/* Has the next scene on `canvas` drawn clear and sunlit, so that a level can be read from afar. */
void qn_eye_light(const qn_eye *eye, struct qn_canvas *canvas);
/* Puts the eye into the shot, and in 2D into its canvas. */
void qn_eye_aim(const qn_eye *eye, qn_shot *shot);

/* In 2D, between the output's pixels and cells. In 3D, the ray through a pixel. */
qn_vec2 qn_eye_point(const qn_eye *eye, qn_vec2 pixel);
qn_vec2 qn_eye_pixel(const qn_eye *eye, qn_vec2 point);
qn_cell qn_eye_cell(const qn_eye *eye, qn_vec2 pixel);
qn_ray qn_eye_ray(const qn_eye *eye, qn_vec2 pixel);

/* In 2D, the lattice as it lies in the output, less `origin`. */
qn_lattice qn_eye_lattice(const qn_eye *eye, qn_vec2 *origin);

#endif
