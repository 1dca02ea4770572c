/* quoin/model.h: 3D models from glTF, GLB, OBJ and MagicaVoxel files (docs/models.md).
 *
 *     qn_model *barrel = qn_model_load("barrel.glb", &err);
 *     qn_scene_model(scene, barrel, QN_PLACE(.position = {4, 2, 0}));
 *
 * A model keeps its file's units and origin, turned so that z is up and its front faces -y.
 * Use each model on one thread at a time. */
#ifndef QUOIN_MODEL_H
#define QUOIN_MODEL_H

#include <quoin/field.h>
#include <quoin/omissions.h>
#include <quoin/scene.h>
#include <quoin/texture.h>

QN_BEGIN_DECLS

/* One mesh with one material. A game may change the material, or the matrix to open a door. */
typedef struct {
    const char *name; /* Of its node or object. */
    const qn_mesh *mesh;
    qn_material material;
    qn_mat4 matrix; /* From the mesh's space to the model's, through all the nodes above it. */
} qn_model_part;

/* A node of a glTF file: a joint of a skeleton, a part's place, or a mere point. */
typedef struct {
    const char *name;
    int32_t parent; /* An earlier node, or -1. */
} qn_model_node;

typedef struct {
    const char *name; /* Its index, such as "0", if the file gives it none. */
    float seconds;    /* The time of its last key. */
} qn_model_clip;

/* A morph target (a shape key, in Blender) of one node's mesh. */
typedef struct {
    const char *name; /* Its index in that mesh if the file gives it none. */
    int32_t node;
} qn_model_morph;

/* Read its fields freely; all that they point to belongs to it. */
typedef struct {
    QN_ARRAY(qn_model_part) parts; /* At least one, unless it is all points and lines. */
    qn_box bounds;                 /* Around the model as it was loaded, at rest. */
    qn_omissions left_out;
    QN_ARRAY(qn_model_node) nodes;
    QN_ARRAY(qn_model_clip) clips;
    QN_ARRAY(qn_model_morph) morphs;
    struct qn_model_store *store; /* Private. */
} qn_model;

/* Whether the extension is .obj, .gltf, .glb or .vox. */
bool qn_model_is_file(const char *path);
/* Returns NULL on failure. */
qn_model *qn_model_load(const char *path, qn_error *err);
/* A model that was drawn must last until that frame has been rendered. */
void qn_model_destroy(qn_model *model);

/* The index of the first part with this name, or -1. */
int32_t qn_model_find_part(const qn_model *model, const char *name);

/* Draws the model at rest, each part with its own material, placed by `matrix`. */
void qn_scene_model(qn_scene *scene, const qn_model *model, qn_mat4 matrix);

/* ---- Models that move ----
 *
 * A pose is a plain value that says which clips play and at what time, so it rewinds and replays
 * with whatever it was worked out from.
 *
 *     qn_animator_tick(&state->hero_clips, (qn_clip_choice){running ? "run" : "idle"});
 *     ...
 *     qn_model_pose pose = qn_animator_pose(&state->hero_clips, shot->blend);
 *     qn_scene_posed_model(scene, hero, &pose, place);
 *
 * A name finds the clip, joint or morph target that has it; or else one that differs in letter
 * case, or has a prefix such as "Armature|" or "mixamorig:". One that finds nothing has no effect,
 * and is reported once on the standard error stream. A NULL pose is the model at rest. */

enum { QN_POSE_CLIPS = 6, QN_POSE_TURNS = 4, QN_POSE_MORPHS = 8, QN_ANIMATOR_TRACKS = 3 };

/* One moment of one clip. What the clip does not move is at rest in it. */
typedef struct {
    const char *name; /* Or its index, such as "0". NULL is the model at rest. */
    double seconds;
    float weight;      /* 0 to 1: how far it replaces the clips before it. The first needs none. */
    bool once;         /* It stops at its end instead of repeating. */
    const char *joint; /* If set, only this joint and those under it are replaced. */
} qn_clip_moment;

/* Turns a joint, and all under it, after the clips: a head that follows something. */
typedef struct {
    const char *joint;
    qn_vec3 rotation; /* Radians about the model's x, then y, then z. */
} qn_joint_turn;

/* Sets each morph target of this name, whatever the clips say. */
typedef struct {
    const char *name;
    float weight;
} qn_morph_setting;

/* Zero is the model at rest. */
typedef struct {
    qn_clip_moment clips[QN_POSE_CLIPS];
    qn_joint_turn turns[QN_POSE_TURNS];
    qn_morph_setting morphs[QN_POSE_MORPHS];
    qn_color tint; /* Multiplies the colour of every part. Default white. */
} qn_model_pose;

void qn_scene_posed_model(qn_scene *scene, const qn_model *model, const qn_model_pose *pose,
                          qn_mat4 matrix);

/* Where a joint, or any other node, is in the model's space. To attach something to it:
 *     qn_scene_model(scene, sword, qn_mat4_multiply(place, qn_model_joint(hero, &pose, "hand")));
 * The sword then sits as it would if its file were a child of that node. */
qn_mat4 qn_model_joint(const qn_model *model, const qn_model_pose *pose, const char *name);

/* Each appends triangles in the model's space: those of all its parts, or of one. */
void qn_model_vertices(const qn_model *model, const qn_model_pose *pose, qn_mesh_data *out);
void qn_model_part_vertices(const qn_model *model, const qn_model_pose *pose, int32_t part,
                            qn_mesh_data *out);
/* The box around them. It visits every vertex, so it is not for every frame. */
qn_box qn_model_bounds(const qn_model *model, const qn_model_pose *pose);

/* The index in the model's `clips`, or -1. It reports nothing. */
int32_t qn_model_find_clip(const qn_model *model, const char *name);

typedef struct {
    qn_string clip;
    double seconds; /* Played so far. */
    float speed;
    int32_t ticks, fade_ticks; /* It has faded in once the first reaches the second. */
    int32_t once;
} qn_animator_track;

/* Fades from one clip to the next. It holds no pointer and knows no model, so it belongs in game
 * state, and the model can be replaced without changing a replay. Zero is at rest. */
typedef struct {
    qn_animator_track tracks[QN_ANIMATOR_TRACKS]; /* The newest first. */
} qn_animator;

/* Its description, for the `of` of a qn_field. */
extern const qn_struct qn_animator_struct;

typedef struct {
    const char *name;
    float speed;  /* Default 1. It may change in every tick, to keep the feet from sliding. */
    float fade;   /* Seconds over which it takes over. Default 0.15; below zero for at once. */
    bool once;    /* It stops at its end instead of repeating. */
    bool restart; /* It starts again although it is already playing. */
} qn_clip_choice;

/* Call once a tick with the clip that should be playing. */
void qn_animator_tick(qn_animator *animator, qn_clip_choice choice);
/* For drawing, with the shot's `blend`. It fills the first QN_ANIMATOR_TRACKS clips of the pose. */
qn_model_pose qn_animator_pose(const qn_animator *animator, float blend);

QN_END_DECLS
#endif
