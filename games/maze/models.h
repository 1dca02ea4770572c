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
    MODEL_COUNT
} maze_model;

qn_mesh *maze_model_create(maze_model model);

#endif
