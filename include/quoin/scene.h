/* quoin/scene.h: drawing in 3D.
 *
 *     qn_scene *scene = qn_scene_begin(canvas, &(qn_scene_desc){.camera = camera});
 *     qn_scene_light(scene, &(qn_light){.kind = QN_LIGHT_SUN, .direction = {1, 2, -3}});
 *     qn_scene_mesh(scene, mesh, &material, QN_PLACE(.position = {4, 4, 0}));
 *
 * A scene takes its place among the canvas's 2D drawing when it is begun, and accepts lights and
 * draws in any order until the frame is rendered. A NULL material is plain white. */
#ifndef QUOIN_SCENE_H
#define QUOIN_SCENE_H

#include <quoin/camera.h>
#include <quoin/material.h>
#include <quoin/mesh.h>

QN_BEGIN_DECLS

struct qn_canvas;

/* One view of a 3D world. It belongs to the canvas and lasts for one frame. */
typedef struct qn_scene qn_scene;

typedef enum {
    QN_VIEW_TEXTURED,
    QN_VIEW_FLAT, /* Lit, without textures. */
    QN_VIEW_WIRE, /* Edges alone. */
} qn_view_mode;

typedef struct {
    qn_camera3 camera;
    qn_environment environment;
    qn_rect viewport;          /* In the canvas's units, or the target's pixels. Default all. */
    struct qn_texture *target; /* Drawn into instead of the canvas; later drawing may show it. */
    qn_view_mode mode;
    bool hard_edges; /* It is never anti-aliased, as suits pixel art. */
} qn_scene_desc;

qn_scene *qn_scene_begin(struct qn_canvas *canvas, const qn_scene_desc *desc);
/* Whether the scenes begun on `canvas` from now on, in any frame, are anti-aliased with four
 * samples to a pixel. At first they are not. The app decides for a game, by its --antialiasing
 * option. */
void qn_scene_set_antialiasing(struct qn_canvas *canvas, bool on);

/* Of the lights that reach into the view, the nearest QN_MAX_LIGHTS count. */
void qn_scene_light(qn_scene *scene, const qn_light *light);

void qn_scene_mesh(qn_scene *scene, const qn_mesh *mesh, const qn_material *material,
                   qn_mat4 matrix);

typedef struct {
    qn_mat4 matrix;
    qn_color tint; /* Multiplies the material's colour. Default white. */
} qn_instance;

/* Many copies of one mesh, each culled on its own. */
void qn_scene_instances(qn_scene *scene, const qn_mesh *mesh, const qn_material *material,
                        const qn_instance *instances, int32_t count);

/* A loose face, for decals, sprites on the ground and the like. Faces, billboards and lines that
 * share a material are gathered into one mesh, so thousands are cheap. */
void qn_scene_face(qn_scene *scene, const qn_material *material, const qn_face *face);

/* A picture that faces the camera. Pick a sprite out of a sheet with the material's `cell`. */
typedef struct {
    qn_vec3 position; /* Its centre. */
    qn_vec2 size;     /* In cells. Default 1 x 1. A negative width mirrors it. */
    float rotation;   /* Radians, counter-clockwise on the screen. */
    qn_color color;   /* Multiplies the material's. Default white. */
    bool upright;     /* Turns about z only, like a tree or a creature. */
} qn_billboard;

void qn_scene_billboard(qn_scene *scene, const qn_material *material,
                        const qn_billboard *billboard);

/* Lines are unlit and ignore fog. They win against a surface that they lie on. */
typedef struct {
    qn_color color; /* Default white. */
    float width;    /* In pixels. Default 1. */
    qn_depth_mode depth;
} qn_line_style;

void qn_scene_line(qn_scene *scene, qn_vec3 from, qn_vec3 to, qn_line_style style);
/* The twelve edges of a box. */
void qn_scene_outline(qn_scene *scene, qn_box box, qn_line_style style);

/* A box around all that the view can show between two heights. Empty (min above max) if none. */
qn_box qn_scene_reach(const qn_scene *scene, float low_z, float high_z);
/* The scene's camera, with its defaults filled in. */
qn_camera3 qn_scene_camera(const qn_scene *scene);
/* Its viewport, in the units that it was given in. */
qn_rect qn_scene_viewport(const qn_scene *scene);

/* The ray through `point` of a picture that fills `viewport`. It gives the same bits on every
 * machine, so a tick may use it. Cast it with quoin/ray.h. */
qn_ray qn_camera3_ray(const qn_camera3 *camera, qn_rect viewport, qn_vec2 point);
/* Where `point` appears in that picture. False if it is nearer than the near clip, or behind. */
bool qn_camera3_project(const qn_camera3 *camera, qn_rect viewport, qn_vec3 point, qn_vec2 *out);
/* The same two for a scene's own camera and viewport. */
qn_ray qn_scene_ray(const qn_scene *scene, qn_vec2 point);
bool qn_scene_project(const qn_scene *scene, qn_vec3 point, qn_vec2 *out);

QN_END_DECLS
#endif
