/* A walk down a corridor with normal maps, eight moving lights and fog, as the peer draws it, and
 * the same with a lantern that casts shadows. */
#include "bench.h"
#include "block_world.h"
#include "reference.h"

enum { MAZE_SIDE = 64, WALL_EVERY = 4, WALL_STOREYS = 3, WALKED_ROW = 8, LAP = 120 };

static bool is_wall(int32_t x, int32_t y) {
    if (qn_min(x, y) <= 0 || qn_max(x, y) >= MAZE_SIDE - 1) {
        return true;
    }
    bool on_column = x % WALL_EVERY == 0;
    bool on_row = y % WALL_EVERY == 0;
    if (on_column == on_row) {
        return on_column; /* A pillar, or the floor of a room. */
    }
    bool in_the_way = on_column && y / WALL_EVERY == WALKED_ROW;
    return !in_the_way && reference_hash(x / WALL_EVERY * 2 + on_row, y / WALL_EVERY) % 100 < 45;
}

static block_column maze_column(int32_t x, int32_t y) {
    return is_wall(x, y) ? (block_column){.storeys = WALL_STOREYS, .open_top = true}
                         : (block_column){.top = BLOCK_SLATE, .roof = WALL_STOREYS};
}

const block_world_desc reference_maze = {.size = MAZE_SIDE,
                                         .storey_height = 1,
                                         .top = WALL_STOREYS,
                                         .normal_maps = true,
                                         .column_at = maze_column};

static void *set_up(const bench_setting *setting, qn_error *err) {
    (void)setting, (void)err;
    return block_world_create(&reference_maze);
}

static uint8_t light_channel(int32_t light, int32_t channel) {
    float level = 0.3F + (float)(reference_hash(light, channel) % 256) / 400;
    return (uint8_t)(level * 255 + 0.5F);
}

static qn_vec3 eye_at(int32_t tick) {
    return qn_v3(20.3F + 0.1F * (float)tick, 34.4F, 1.5F);
}

qn_camera3 reference_maze_camera(int32_t tick) {
    const qn_vec2 gaze = qn_v2_from_angle(0.7F * qn_sin((float)tick * QN_TAU / LAP + 0.3F));
    const qn_vec3 eye = eye_at(tick);
    return (qn_camera3){.eye = eye,
                        .target = qn_v3_add(eye, qn_v3(gaze.x, gaze.y, 0)),
                        .up = {0, 0, 1},
                        .fov_y = QN_PI / 3};
}

qn_light reference_maze_lamp(int32_t index, int32_t tick) {
    return (qn_light){
        .color = {light_channel(index, 0), light_channel(index, 1), light_channel(index, 2), 255},
        .position = {eye_at(tick).x + (float)(1 + 2 * index),
                     34.5F + qn_sin(2.4F * (float)index + 0.05F * (float)tick),
                     (float)(1 + index % 2)},
        .range = 6};
}

static qn_scene *draw_corridor(const block_world *world, qn_canvas *canvas, int32_t tick) {
    qn_scene *scene = qn_scene_begin(
        canvas, &(qn_scene_desc){
                    .camera = reference_maze_camera(tick),
                    .environment.ambient.horizon = qn_rgb(0x262626),
                    .environment.fog = {QN_FOG_EXPONENTIAL, qn_rgb(0x0d0f17), .density = 0.06F},
                });
    for (int32_t i = 0; i < REFERENCE_LAMPS; i++) {
        const qn_light lamp = reference_maze_lamp(i, tick);
        qn_scene_light(scene, &lamp);
    }
    block_world_draw(world, scene, 0);
    return scene;
}

static void draw_plain(void *world, qn_canvas *canvas, int32_t tick) {
    draw_corridor(world, canvas, tick);
}

/* The lantern is held low and to one side, so that the balls ahead show their shadows. */
static void draw_shadows(void *world, qn_canvas *canvas, int32_t tick) {
    qn_scene *scene = draw_corridor(world, canvas, tick);
    const qn_camera3 camera = qn_scene_camera(scene);
    qn_scene_light(scene, &(qn_light){.kind = QN_LIGHT_SPOT,
                                      .position = qn_v3_add(camera.eye, qn_v3(0, -0.4F, -0.3F)),
                                      .direction = qn_v3_sub(camera.target, camera.eye),
                                      .range = 14,
                                      .angle = qn_radians(40),
                                      .cookie = block_world_texture(world, BLOCK_SLATE),
                                      .shadows = true});
    const qn_material brass = {.color = qn_rgb(0xe0b050), .metallic = 1, .smoothness = 0.7F};
    for (int32_t i = 0; i < 12; i++) {
        qn_vec3 centre = {23 + 2.5F * (float)i, i % 2 ? 33.5F : 35.4F, 0.5F};
        qn_scene_mesh(scene, qn_mesh_primitive(QN_PRIMITIVE_SPHERE), &brass,
                      qn_mat4_translation(centre));
    }
}

const bench maze_bench = {
    .name = "maze",
    .about = "corridors with normal maps, 8 lights and fog",
    .set_up = set_up,
    .draw = draw_plain,
    .tear_down = block_world_destroy,
};

const bench maze_shadows_bench = {
    .name = "maze-shadows",
    .about = "the same with brass balls and a spot that has a cookie and shadows",
    .set_up = set_up,
    .draw = draw_shadows,
    .tear_down = block_world_destroy,
};
