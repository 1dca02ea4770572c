/* The 3D front end's state: what a game has submitted, and the view that is made from it. */
#ifndef QUOIN_RENDER_SCENE_SCENE_H
#define QUOIN_RENDER_SCENE_SCENE_H

#include "core/arena.h"
#include "core/sort.h"
#include "render/mesh.h"
#include "render/scene/camera3.h"
#include "render/scene/main_scene.h"

typedef QN_ARRAY(int32_t) qn_index_list;

/* Loose faces are gathered into meshes of at most this many, which threads make side by side. */
enum { QN_LOOSE_MESH_FACES = 512, QN_KNOWN_MATERIALS = 32 };

/* Something to draw: a whole mesh, or a run of loose faces. */
typedef struct {
    qn_mesh *mesh;                  /* NULL for loose faces. */
    int32_t first_face, face_count; /* Four of the scene's `corners` each. */
    int32_t surface;
    qn_mat4 model;
    qn_color tint;
    qn_box bounds;
    bool seen, casts;
    int32_t skinning; /* As in a draw. */
    const qn_mat4 *joints;
} qn_scene_item;

typedef enum { QN_PLAN_MESH, QN_PLAN_FACES, QN_PLAN_CARDS } qn_plan_kind;

/* A draw that is still to be written out. A mesh needs only its `item`. */
typedef struct {
    qn_plan_kind kind;
    int32_t item; /* The first, of several loose ones. */
    int32_t surface;
    int32_t first, count; /* Of the loose mesh's faces, or of `card_order`. */
    int32_t loose_mesh;
    qn_box bounds;
} qn_draw_plan;

typedef struct {
    qn_mesh *mesh;
    int32_t first_item, item_count; /* A run of `loose_order`. */
    int32_t face_count;
    bool needs_tangents;
} qn_loose_mesh;

struct qn_scene {
    qn_scene *next; /* In its canvas's pool. */
    struct qn_canvas *canvas;
    const struct qn_texture *target; /* NULL is the screen. */
    uint64_t stamp;                  /* From when it began. */
    qn_view view;
    qn_lens lens;
    qn_frustum frustum;
    qn_rect viewport;  /* In the caller's units. */
    float pixels_high; /* The whole viewport's, even where the target crops it. */
    float fog_limit;   /* The distance beyond which fog hides everything, or infinity. */
    qn_view_mode mode;
    qn_scene_mood mood;
    qn_light spare_sun;   /* See qn_scene_changes. */
    uint64_t frame_stamp; /* Shared by the scenes of one frame. */

    QN_ARRAY(qn_surface) surfaces;
    QN_ARRAY(int32_t) surface_table; /* Open addressing by hash: an index + 1, or 0 where free. */
    qn_material known_materials[QN_KNOWN_MATERIALS]; /* These save resolving one again. */
    int32_t known_surfaces[QN_KNOWN_MATERIALS];      /* For each, an index + 1, or 0. */
    QN_ARRAY(qn_light) given_lights;
    QN_ARRAY(qn_scene_item) items;
    QN_ARRAY(qn_vertex) corners;
    QN_ARRAY(qn_card) cards;
    qn_arena scratch; /* For the frame: joints, and what particles and moving vertices take. */
    QN_ARRAY(qn_mesh *) bent; /* Meshes in the shapes that they were drawn in. */
    int32_t bent_in_use;
    qn_mesh_data bending; /* Scratch. */

    /* What `view` points into. */
    QN_ARRAY(qn_draw_plan) plans; /* One for each of `draws`. */
    QN_ARRAY(qn_loose_mesh) loose;
    int32_t loose_in_use;
    qn_index_list loose_order, card_order; /* Indices in `items` and in `cards`. */
    qn_mesh *card_mesh;
    QN_ARRAY(qn_view_light) lights;
    QN_ARRAY(qn_draw) draws; /* Those past the view's count only cast shadows. */
    qn_index_list shadow_casters[QN_MAX_SHADOWS * QN_CUBE_FACES];
    qn_sorter sorter;
};

static inline const qn_material *qn_material_or_plain(const qn_material *material) {
    static const qn_material plain;
    return material ? material : &plain;
}

static inline bool qn_material_casts(const qn_material *material) {
    return !material->no_shadow && material->surface <= QN_SURFACE_CUTOUT &&
           material->depth == QN_DEPTH_TESTED;
}

/* The index of the material's surface, which is added if it is new. */
int32_t qn_scene_surface(qn_scene *scene, const qn_material *material);
/* Whether a surface writes depth. */
static inline bool qn_surface_is_solid(const qn_surface *surface) {
    return surface->kind <= QN_SURFACE_CUTOUT && surface->depth == QN_DEPTH_TESTED;
}
/* As qn_scene_sees, for something that fog may not apply to. */
bool qn_scene_shows(const qn_scene *scene, qn_box box, bool fogged);

/* Adds a mesh that is not empty, and lies within `box` once any `joints` have moved it. */
void qn_scene_add_instance(qn_scene *scene, qn_mesh *mesh, const qn_material *material,
                           const qn_instance *instance, const qn_mat4 *joints, qn_box box);
/* Adds a loose face, if it can be seen or may cast a shadow on what can. */
void qn_scene_add_corners(qn_scene *scene, const qn_material *material, const qn_vertex corners[4]);
/* These add the edges of a face, or of a mesh, as lines. */
void qn_scene_add_wire_face(qn_scene *scene, const qn_material *material,
                            const qn_vertex corners[4]);
void qn_scene_add_wire(qn_scene *scene, const qn_mesh *mesh, const qn_material *material,
                       const qn_instance *instance);
void qn_scene_add_sky(qn_scene *scene, qn_gradient sky);
void qn_scene_add_sky_picture(qn_scene *scene, const struct qn_texture *picture);

/* A mesh that lasts for the frame: `mesh`, with `shape` for its data. */
qn_mesh *qn_scene_reshaped(qn_scene *scene, const qn_mesh *mesh, const qn_mesh_data *shape);

/* shaded.c. The first gives NULL for a material whose shader is missing or cannot draw. */
const struct qn_shader_use *qn_scene_take_shader(qn_scene *scene, const qn_material *material);
bool qn_material_moves_vertices(const qn_material *material);
qn_mesh *qn_scene_move_vertices(qn_scene *scene, const qn_mesh *mesh, const qn_material *material,
                                const qn_mat4 *model);

/* `light` with its defaults filled in, and what a renderer needs of it but for its maps. */
qn_light qn_light_complete(qn_light light);
qn_view_light qn_light_resolve(const qn_light *complete);
bool qn_light_reaches(const qn_view_light *light, qn_box box);

/* Sets the fog, the ambient light and the background, once the camera and the mood are known. */
void qn_scene_take_environment(qn_scene *scene, const qn_environment *environment,
                               const qn_scene_changes *changes);

/* mood.c. The camera has its defaults filled in. */
void qn_mood_change_ambient(const qn_scene_mood *mood, qn_view *view);
qn_fog qn_mood_fog(const qn_scene_mood *mood, const qn_camera3 *camera);
void qn_mood_change_light(const qn_scene_mood *mood, qn_light *complete);
void qn_mood_change_surface(const qn_scene_mood *mood, qn_surface *surface);

/* The steps that make the view. They run for each rendering, since meshes may have changed. */
void qn_scene_finish(qn_scene *scene);
void qn_scene_plan_draws(qn_scene *scene);
/* Leaves their order in the scene's `sorter`, for qn_scene_aim_lights. */
void qn_scene_choose_lights(qn_scene *scene);
/* Sets the draw's `lights`. Threads may call this at once. */
void qn_scene_find_lights(const qn_scene *scene, qn_draw *draw);
void qn_scene_aim_lights(qn_scene *scene);
/* Sets up the light's to_map, and its shadow if it asks for one and one is left. */
void qn_scene_aim_light(qn_scene *scene, const qn_light *complete, qn_view_light *light);

/* Whether any of `box` can show: inside the frustum and not lost in fog. Draws are culled anyway;
 * this lets a game skip the work of making them. */
bool qn_scene_sees(const qn_scene *scene, qn_box box);

#endif
