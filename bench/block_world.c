#include "block_world.h"

#include "reference.h"

#include <quoin/texture.h>

enum { TEXTURE_SIDE = 256, BRICK_WIDTH = 128, BRICK_HEIGHT = 64, BEVEL = 6 };

typedef struct {
    qn_mesh *meshes[BLOCK_FINISH_COUNT];
} chunk;

struct block_world {
    block_world_desc desc;
    int32_t chunks_a_side;
    chunk *chunks;
    qn_texture *albedo[BLOCK_FINISH_COUNT], *normal_map[BLOCK_FINISH_COUNT];
};

/* The height of the brickwork, 0 to 1: bevelled bricks in staggered courses, with some grain. */
static float brick_height(int32_t x, int32_t y) {
    x = (x + TEXTURE_SIDE) % TEXTURE_SIDE;
    y = (y + TEXTURE_SIDE) % TEXTURE_SIDE;
    int32_t stagger = y / BRICK_HEIGHT % 2 * BRICK_WIDTH / 2;
    int32_t along = (x + stagger) % BRICK_WIDTH;
    int32_t up = y % BRICK_HEIGHT;
    int32_t to_mortar =
        qn_min(qn_min(along, BRICK_WIDTH - 1 - along), qn_min(up, BRICK_HEIGHT - 1 - up));
    float grain = (float)(reference_hash(x / 2, y / 2) % 256) / 256;
    return 0.9F * (float)qn_min(to_mortar, BEVEL) / BEVEL + 0.1F * grain;
}

static qn_color albedo_at(qn_color tint, int32_t x, int32_t y) {
    float shade = qn_lerp(0.4F, 1, brick_height(x, y));
    return (qn_color){(uint8_t)((float)tint.r * shade), (uint8_t)((float)tint.g * shade),
                      (uint8_t)((float)tint.b * shade), 255};
}

static qn_color normal_at(int32_t x, int32_t y) {
    qn_vec3 normal = qn_v3_normalize(qn_v3(brick_height(x - 1, y) - brick_height(x + 1, y),
                                           brick_height(x, y + 1) - brick_height(x, y - 1), 0.4F));
    return (qn_color){(uint8_t)(128 + 127 * normal.x), (uint8_t)(128 + 127 * normal.y),
                      (uint8_t)(128 + 127 * normal.z), 255};
}

qn_image block_paint_albedo(block_finish finish) {
    static const uint32_t tints[BLOCK_FINISH_COUNT] = {0xdc8264, 0xbebecd, 0x787878, 0x5abe50};
    qn_image image;
    qn_image_create(&image, TEXTURE_SIDE, TEXTURE_SIDE, NULL);
    for (int32_t i = 0; i < TEXTURE_SIDE * TEXTURE_SIDE; i++) {
        image.pixels[i] = albedo_at(qn_rgb(tints[finish]), i % TEXTURE_SIDE, i / TEXTURE_SIDE);
    }
    return image;
}

qn_image block_paint_normals(void) {
    qn_image image;
    qn_image_create(&image, TEXTURE_SIDE, TEXTURE_SIDE, NULL);
    for (int32_t i = 0; i < TEXTURE_SIDE * TEXTURE_SIDE; i++) {
        image.pixels[i] = normal_at(i % TEXTURE_SIDE, i / TEXTURE_SIDE);
    }
    return image;
}

static void make_textures(block_world *world) {
    qn_image normals = block_paint_normals();
    for (block_finish finish = 0; finish < BLOCK_FINISH_COUNT; finish++) {
        qn_image albedo = block_paint_albedo(finish);
        world->albedo[finish] = qn_texture_create(&albedo, QN_FILTER_LINEAR);
        qn_image_free(&albedo);
        if (world->desc.normal_maps) {
            world->normal_map[finish] = qn_texture_create(&normals, QN_FILTER_LINEAR);
        }
    }
    qn_image_free(&normals);
}

/* A face whose picture starts at `corner` and is repeated `repeats` times along `up`. */
static void add_face(qn_mesh_data *data, qn_vec3 corner, qn_vec3 right, qn_vec3 up,
                     int32_t repeats) {
    const qn_rect upside_down = {0, (float)repeats, 1, (float)-repeats};
    qn_mesh_add_face(data, &(qn_face){corner, right, up, upside_down});
}

static void add_column(qn_mesh_data *by_finish, const block_world_desc *desc, int32_t x,
                       int32_t y) {
    const block_column column = desc->column_at(x, y);
    qn_cell corner = {x, y, 0};
    qn_cell along = {1, 0, 0};
    for (int32_t side = 0; side < 4; side++) {
        int32_t hidden = desc->column_at(x + along.y, y - along.x).storeys;
        int32_t shown = column.storeys - hidden;
        if (shown > 0) {
            qn_vec3 foot = {(float)corner.x, (float)corner.y, (float)hidden * desc->storey_height};
            add_face(&by_finish[BLOCK_BRICK], foot, qn_cell_corner(along),
                     qn_v3(0, 0, (float)shown * desc->storey_height), shown);
        }
        corner = qn_cell_add(corner, along);
        along = qn_cell_at(-along.y, along.x, 0);
    }
    if (!column.open_top) {
        qn_vec3 top = {(float)x, (float)y, (float)column.storeys * desc->storey_height};
        add_face(&by_finish[column.top], top, qn_v3(1, 0, 0), qn_v3(0, 1, 0), 1);
    }
    if (column.roof > 0) {
        qn_vec3 roof = {(float)x, (float)y + 1, (float)column.roof * desc->storey_height};
        add_face(&by_finish[BLOCK_TAR], roof, qn_v3(1, 0, 0), qn_v3(0, -1, 0), 1);
    }
}

void block_chunk_build(const block_world_desc *desc, int32_t left, int32_t bottom,
                       qn_mesh_data by_finish[BLOCK_FINISH_COUNT]) {
    for (int32_t i = 0; i < BLOCK_CHUNK_SIDE * BLOCK_CHUNK_SIDE; i++) {
        add_column(by_finish, desc, left + i % BLOCK_CHUNK_SIDE, bottom + i / BLOCK_CHUNK_SIDE);
    }
}

static void mesh_chunk(chunk *out, const block_world_desc *desc, int32_t left, int32_t bottom) {
    qn_mesh_data by_finish[BLOCK_FINISH_COUNT] = {0};
    block_chunk_build(desc, left, bottom, by_finish);
    for (int32_t finish = 0; finish < BLOCK_FINISH_COUNT; finish++) {
        out->meshes[finish] = qn_mesh_create(&by_finish[finish]);
        qn_mesh_data_free(&by_finish[finish]);
    }
}

block_world *block_world_create(const block_world_desc *desc) {
    block_world *world = QN_NEW(block_world);
    int32_t side = desc->size / BLOCK_CHUNK_SIDE;
    world->desc = *desc;
    world->chunks_a_side = side;
    world->chunks = QN_NEW_ARRAY(chunk, side * side);
    for (int32_t i = 0; i < side * side; i++) {
        mesh_chunk(&world->chunks[i], desc, i % side * BLOCK_CHUNK_SIDE,
                   i / side * BLOCK_CHUNK_SIDE);
    }
    make_textures(world);
    return world;
}

void block_world_destroy(void *world) {
    block_world *self = world;
    for (int32_t finish = 0; finish < BLOCK_FINISH_COUNT; finish++) {
        for (int32_t i = 0; i < self->chunks_a_side * self->chunks_a_side; i++) {
            qn_mesh_destroy(self->chunks[i].meshes[finish]);
        }
        qn_texture_destroy(self->albedo[finish]);
        qn_texture_destroy(self->normal_map[finish]);
    }
    qn_free(self->chunks);
    qn_free(self);
}

const qn_texture *block_world_texture(const block_world *world, block_finish finish) {
    return world->albedo[finish];
}

static int32_t chunk_at(const block_world *world, float coordinate) {
    return (int32_t)qn_clampf(coordinate / BLOCK_CHUNK_SIDE, 0, (float)world->chunks_a_side - 1);
}

void block_world_draw(const block_world *world, qn_scene *scene, float margin) {
    const qn_box reach = qn_scene_reach(scene, 0, world->desc.top);
    const qn_cell first = {chunk_at(world, reach.min.x - margin),
                           chunk_at(world, reach.min.y - margin)};
    const qn_cell last = {chunk_at(world, reach.max.x + margin),
                          chunk_at(world, reach.max.y + margin)};
    const qn_mat4 in_place = qn_mat4_identity();
    for (int32_t finish = 0; finish < BLOCK_FINISH_COUNT; finish++) {
        const qn_material material = {.albedo = world->albedo[finish],
                                      .normal_map = world->normal_map[finish]};
        for (int32_t y = first.y; y <= last.y; y++) {
            for (int32_t x = first.x; x <= last.x; x++) {
                const chunk *here = &world->chunks[y * world->chunks_a_side + x];
                qn_scene_mesh(scene, here->meshes[finish], &material, in_place);
            }
        }
    }
}
