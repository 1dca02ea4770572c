/* What the user sees and holds, none of which is part of the simulation. */
#ifndef GEARS_WORKBENCH_H
#define GEARS_WORKBENCH_H

#include "machine.h"

#include <quoin/assets.h>
#include <quoin/scene.h>
#include <quoin/ui.h>

/* A gear's meshes, in millimetres. */
typedef struct {
    qn_placement made_from;
    qn_mesh *face, *sides;
    qn_mesh_data solid, face_data;
    qn_outline outline, pieces;
} gears_model;

typedef struct {
    qn_vec2 target; /* On the board. */
    float yaw, pitch, distance;
} gears_orbit;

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

typedef enum { GEARS_NO_FILE, GEARS_OPENING, GEARS_SAVING, GEARS_EXPORTING } gears_errand;

enum { GEARS_RIPPLES = 8, GEARS_RIPPLE_TICKS = 50 };

typedef struct {
    qn_effect effect;
    int32_t ticks_left;
} gears_ripple;

typedef struct {
    qn_assets *assets; /* For the pictures that are only sometimes needed. */
    qn_texture *wood, *mat, *turned, *turned_normals;
    qn_mesh *frame, *screw, *nut, *hand;
    gears_model models[GEARS_MAX];
    qn_mesh_data scratch;
    gears_ripple ripples[GEARS_RIPPLES];
    float layer_height[GEARS_LAYERS + 1]; /* Where each layer starts, and where the last ends. */

    gears_orbit orbit, wanted_orbit;
    bool framed;
    float cover; /* The share of a cramped window's width that the inspector takes, or zero. */
    gears_views views;
    gears_pointer pointer;

    qn_placement template_gear;
    uint32_t selected;  /* A placement's id, or zero for the template. */
    qn_placement shown; /* What the fields hold. It differs from the gear while it is refused. */
    bool refused;
    int32_t tab, export_format;
    gears_errand errand;
    qn_path file;
    qn_level next_level; /* To be opened once the user has said what becomes of unsaved work. */
    qn_path next_file;
    qn_error message;
    bool message_is_error;
} gears_workbench;

/* The scene is measured in cells. */
static inline qn_vec3 gears_in_scene(double x, double y, double z) {
    return qn_v3((float)x / GEARS_CELL_MM, (float)y / GEARS_CELL_MM, (float)z / GEARS_CELL_MM);
}

/* load.c */
void *gears_load(struct qn_assets *assets, qn_error *err);
void gears_unload(void *art);

/* models.c. The model of the level's gear `index`, rebuilt first if its shape has changed. */
gears_model *gears_model_of(gears_workbench *bench, const qn_sim *sim, int32_t index);
/* Lays the lathe marks on its face with their sheen at `angle`, in the gear's own frame. */
void gears_model_set_sheen(gears_model *model, const cog *self, float angle);

/* orbit.c */
void gears_aim(qn_shot *shot);
/* Glides to where the whole machine is in view. */
void gears_frame_machine(gears_workbench *bench, const qn_sim *sim);
void gears_turn_view(gears_workbench *bench, qn_vec2 points);
void gears_pan_view(gears_workbench *bench, qn_vec2 points);
void gears_zoom_view(gears_workbench *bench, float notches);

/* draw.c */
void gears_animate(void *art, const qn_sim *sim);
void gears_draw(const qn_shot *shot);
/* The height of a gear's underside. */
float gears_height_of(const gears_workbench *bench, const qn_sim *sim, int32_t index);

/* One gear, as this frame shows it. */
typedef struct {
    const cog *cog;
    const gears_body *body;
    const qn_placement *placement;
    gears_model *model;
    qn_pose pose;
    float bottom, top;
} gears_sight;

/* Takes points from a gear's own frame, `height` above the board, into the scene. */
qn_mat4 gears_matrix(qn_pose pose, float height, qn_vec3 scale);

/* fittings.c */
void gears_draw_bench(const gears_workbench *bench, qn_scene *scene);
void gears_draw_fittings(const gears_workbench *bench, qn_scene *scene, const gears_sight *gear,
                         float foot);

/* overlays.c */
void gears_draw_overlays(const gears_workbench *bench, qn_scene *scene, const gears_sight *gear);
void gears_hud(const qn_shot *shot);

/* What the panel's parts share for one frame. */
typedef struct {
    gears_workbench *bench;
    const qn_sim *sim;
    qn_session *session;
    qn_ui *ui;
    qn_canvas *canvas;
    const qn_camera3 *camera;
    bool cramped; /* The window has no room for the toolbars beside the inspector. */
} gears_desk;

/* edits.c. A change joins the step of undo that is open; the others are a step each. */
/* The index of the selected gear in the level, or -1 for the template. */
int32_t gears_selection(const gears_desk *desk);
void gears_select(const gears_desk *desk, uint32_t id);
/* Gives the selected gear or the template the values in `shown`, if they make a gear. */
void gears_change(const gears_desk *desk);
void gears_move(const gears_desk *desk, qn_vec2 to, bool snaps);
void gears_create(const gears_desk *desk);
void gears_stack(const gears_desk *desk);
void gears_remove(const gears_desk *desk);
/* Writes into the level where play has taken each gear, so that what is saved is what is seen. */
void gears_keep_positions(const gears_desk *desk);
void gears_say(gears_workbench *bench, bool is_error, const char *format, ...) QN_PRINTF(3, 4);

/* pointer.c, inspector.c and panel.c */
void gears_use_pointer(const gears_desk *desk);
void gears_show_inspector(const gears_desk *desk);
void gears_panel(const qn_shot *shot, struct qn_ui *ui, qn_session *session);

#endif
