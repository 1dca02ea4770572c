/* The meshes of the maze's figures, which are bent from tubes as the game loads. Each stands at
 * the origin and faces +y. */
#ifndef MAZE_MODELS_H
#define MAZE_MODELS_H

#include <quoin/mesh.h>

typedef enum {
    MODEL_BONE, /* From z = 0 to 1, with a radius of 1: stretch it between two joints. */
    MODEL_HAND, /* Its fingers point along z and curl toward y. */
    MODEL_SKULL,
    MODEL_MASK, /* A picture of faces.png, domed to lie on the skull. */
    MODEL_WATCHER,
    MODEL_LISTENER,
    MODEL_CLOAK,
    MODEL_LANTERN, /* It hangs from the origin. */
    MODEL_LANTERN_GLASS,
    MODEL_CARRYING_ARM, /* Its fist is at the origin. */
    MODEL_TORCH,        /* The wall is behind it. */
    MODEL_COUNT
} maze_model;

#define LANTERN_WICK_Z (-0.256F)
#define LANTERN_FLAME_Z (-0.22F)
/* Where a torch's fire is: out from the wall, and above the foot of its stave. */
#define TORCH_LEAN 0.14F
#define TORCH_HEIGHT 0.5F

qn_mesh *maze_model_create(maze_model model);

/* lamp_models.c */
void maze_add_lantern(qn_mesh_data *data);
void maze_add_lantern_glass(qn_mesh_data *data);
void maze_add_carrying_arm(qn_mesh_data *data);
void maze_add_torch(qn_mesh_data *data);

#endif
