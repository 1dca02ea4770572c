/* A world of brick columns on a grid, which the city and maze benches draw. */
#ifndef QUOIN_BENCH_BLOCK_WORLD_H
#define QUOIN_BENCH_BLOCK_WORLD_H

#include <quoin/image.h>
#include <quoin/scene.h>

enum { BLOCK_CHUNK_SIDE = 8 };

typedef enum { BLOCK_BRICK, BLOCK_SLATE, BLOCK_TAR, BLOCK_TURF, BLOCK_FINISH_COUNT } block_finish;

/* What stands on one cell. Its sides are always brick. */
typedef struct {
    int32_t storeys;
    block_finish top;
    bool open_top; /* Nobody can see the top, so it is left out. */
    int32_t roof;  /* If above zero, a ceiling of tar hangs this many storeys up. */
} block_column;

typedef struct {
    int32_t size; /* Cells a side, in whole chunks. */
    float storey_height;
    float top; /* Nothing is higher. */
    bool normal_maps;
    block_column (*column_at)(int32_t x, int32_t y); /* Also asked just outside the world. */
} block_world_desc;

/* What a world is made of. The caller frees each. */
void block_chunk_build(const block_world_desc *desc, int32_t left, int32_t bottom,
                       qn_mesh_data by_finish[BLOCK_FINISH_COUNT]);
qn_image block_paint_albedo(block_finish finish);
qn_image block_paint_normals(void);

typedef struct block_world block_world;

block_world *block_world_create(const block_world_desc *desc);
void block_world_destroy(void *world);
const struct qn_texture *block_world_texture(const block_world *world, block_finish finish);
/* Draws the chunks within `margin` cells of what the scene can show. */
void block_world_draw(const block_world *world, qn_scene *scene, float margin);

#endif
