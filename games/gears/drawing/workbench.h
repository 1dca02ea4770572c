/* What the user sees and holds, none of which is part of the simulation. */
#ifndef GEARS_WORKBENCH_H
#define GEARS_WORKBENCH_H

#include "../rules/machine.h"

#include <quoin/assets.h>
#include <quoin/camera_moves.h>
#include <quoin/scene.h>

/* A gear's meshes, in millimetres. All zero if it has none. */
typedef struct {
    uint64_t made_from; /* A hash of its gear. */
    qn_mesh *face, *sides;
    qn_mesh_data solid, face_data;
    float sheen; /* The angle at which `face` has it. NAN before it has one. */
    qn_outline outline, pieces;
} gears_model;

typedef struct {
    bool pitch_circles, colliders, wireframe, vertices, no_labels;
} gears_views;

typedef enum { GEARS_IDLE, GEARS_DRAGGING, GEARS_ORBITING, GEARS_PANNING } gears_gesture;

typedef struct {
    gears_gesture gesture;
    bool moved;            /* Far enough that it is no longer a click. */
    qn_vec2 pressed, last; /* On the screen. */
    qn_vec2 grip;          /* From the held point to the gear's centre. */
    float height;          /* Of the plane that it is dragged in. */
    uint32_t hovered;      /* A placement's id. */
} gears_pointer;

/* The machine as it would be built. The screen, the panel and the files all show these gears. */
typedef struct {
    qn_cog cogs[GEARS_MAX]; /* Fitted to each other, in their present poses. */
    int32_t count;
    qn_flaws flaws;
    uint64_t made_from;
} gears_review;

/* The dialog that asks for a ratio. */
typedef struct {
    bool open, starting;
    qn_gearbox_desc desc;
    bool found;
    qn_gearbox box;
    qn_error refusal;
} gears_designer;

/* On a small screen, the one panel that is unfolded. */
typedef enum { GEARS_SHEET_NONE, GEARS_SHEET_GEAR, GEARS_SHEET_MACHINE } gears_sheet;

enum { GEARS_RIPPLES = 8, GEARS_RIPPLE_TICKS = 50 };

typedef struct {
    qn_effect effect;
    int32_t ticks_left;
} gears_ripple;

typedef struct {
    qn_assets *assets; /* For the pictures that are only sometimes needed. */
    qn_texture *wood, *mat, *blueprint, *logo, *turned, *turned_normals;
    qn_mesh *frame, *pencil, *screw, *nut, *hand;
    gears_review review;
    gears_model models[GEARS_MAX];
    qn_mesh_data scratch;
    gears_ripple ripples[GEARS_RIPPLES];
    float layer_height[GEARS_LAYERS + 1]; /* Where each layer starts, and where the last ends. */

    qn_orbit orbit, wanted_orbit; /* In millimetres. */
    bool framed;
    double glided_at; /* Seconds, on the widgets' clock. */
    qn_vec2 cover;    /* The shares of the window's left and of its bottom that a panel takes. */
    gears_views views;
    gears_pointer pointer;

    qn_placement template_gear;
    uint32_t selected;  /* A placement's id, or zero for the template. */
    qn_placement shown; /* What the fields hold. It differs from the gear while it is refused. */
    bool refused;
    int32_t tab;
    gears_sheet sheet;

    int32_t export_format;
    bool inches;
    gears_designer designer;
    uint32_t edition; /* Of the level that the view and the selection belong to. */

    qn_error message; /* Shown under the toolbar. */
} gears_workbench;

/* Whether the selected gear is being dragged about. */
static inline bool gears_is_carrying(const gears_workbench *bench) {
    return bench->pointer.gesture == GEARS_DRAGGING && bench->pointer.moved;
}

/* The id of the gear that is shown as selected. The editor has a selection of its own. */
static inline uint32_t gears_marked(const qn_shot *shot) {
    const gears_workbench *bench = shot->art;
    return shot->editing ? shot->chosen : bench->selected;
}

/* The scene is measured in cells. */
static inline qn_vec3 gears_in_scene(double x, double y, double z) {
    return qn_v3((float)x / GEARS_CELL_MM, (float)y / GEARS_CELL_MM, (float)z / GEARS_CELL_MM);
}

/* load.c */
void *gears_load(struct qn_assets *assets, qn_error *err);
void gears_unload(void *art);

/* review.c. Valid until the next call. */
const gears_review *gears_review_of(gears_workbench *bench, const qn_sim *sim);
/* The worst flaw of a gear, or NULL. */
const qn_flaw *gears_flaw_of(const gears_review *review, int32_t index);

/* models.c. Rebuilds those whose shape has changed. Past a limit on their size, some gears get
 * none; the selected gear always has one. */
void gears_update_models(const qn_shot *shot);
/* Lays the lathe marks on its face with their sheen at `angle`, in the gear's own frame. */
void gears_model_set_sheen(gears_model *model, const qn_cog *self, float angle);
void gears_free_models(gears_workbench *bench);

/* orbit.c */
void gears_aim(qn_shot *shot);
/* Moves the view toward where it is wanted. Call it in each frame. */
void gears_glide_view(gears_workbench *bench, double seconds);
/* Glides to where the whole machine is in view. */
void gears_frame_machine(gears_workbench *bench, const qn_sim *sim);
void gears_turn_view(gears_workbench *bench, qn_vec2 points);
void gears_pan_view(gears_workbench *bench, qn_vec2 points);
void gears_zoom_view(gears_workbench *bench, float notches);

/* draw.c */
void gears_animate(void *art, const qn_sim *sim);
void gears_draw(const qn_shot *shot);
/* The height of a gear's face. */
float gears_top_of(const gears_workbench *bench, const qn_sim *sim, int32_t index);

/* One gear, as this frame shows it. */
typedef struct {
    uint32_t id; /* Its placement's. */
    const qn_cog *cog;
    const gears_body *body;
    gears_metal metal;
    gears_hand hand;
    gears_model *model; /* NULL if it has none. */
    qn_pose pose;
    float bottom, top;
} gears_sight;

/* Takes points from a frame at `pose`, `height` above the board, into the scene. */
qn_mat4 gears_matrix(qn_pose pose, float height, qn_vec3 scale);
/* A rectangle that lies flat, `height` above the board. */
qn_face gears_flat_face(qn_pose centre, float height, qn_vec2 size);

/* table.c and fittings.c. An axle starts at the height `foot`. */
void gears_draw_table(const gears_workbench *bench, qn_scene *scene);
qn_material gears_polished(uint32_t color);
void gears_draw_fittings(const gears_workbench *bench, qn_scene *scene, const gears_sight *gear,
                         float foot);

/* overlays.c and labels.c */
void gears_draw_views(const gears_workbench *bench, qn_scene *scene, const gears_sight *gear);
/* Shows which gear is selected, which is under the pointer, and which a dragged one would fit. */
void gears_draw_marks(const qn_shot *shot, qn_scene *scene, const gears_sight *gear);
/* For a gear with no model. */
void gears_draw_stand_in(qn_scene *scene, const gears_sight *gear);
void gears_draw_labels(const qn_shot *shot);

/* pick.c */
typedef struct {
    int32_t index; /* In the level, or -1 for no gear. */
    float height;  /* Of its face... */
    qn_vec2 point; /* ...and where the ray meets that. */
} gears_hit;

/* Where a ray of the scene crosses the plane `height` above the board. */
bool gears_cross_plane(qn_ray ray, float height, qn_vec2 *out);
gears_hit gears_pick(const gears_workbench *bench, const qn_sim *sim, qn_ray ray);
uint32_t gears_pick_for_editor(void *art, const qn_sim *sim, qn_ray ray);

#endif
