/* A city of 256 x 256 cells seen from above: under a plain sun, as the peer draws it, and with
 * shadows, lamps and traffic. */
#include "bench.h"
#include "block_world.h"
#include "reference.h"

enum { CITY_SIDE = 256, ROAD_EVERY = 6, STOREY_CHOICES = 9 };
enum { CARS = 600, LAMP_COLUMNS = 16 };

static const qn_vec3 SUN_DIRECTION = {-0.48F, -0.36F, -0.8F};

static block_column city_column(int32_t x, int32_t y) {
    bool inside = x >= 0 && y >= 0 && x < CITY_SIDE && y < CITY_SIDE;
    if (!inside || x % ROAD_EVERY == 0 || y % ROAD_EVERY == 0) {
        return (block_column){.top = BLOCK_TAR};
    }
    int32_t storeys = (int32_t)(reference_hash(x, y) % STOREY_CHOICES);
    return (block_column){.storeys = storeys, .top = storeys > 0 ? BLOCK_SLATE : BLOCK_TURF};
}

const block_world_desc reference_city = {
    .size = CITY_SIDE, .storey_height = 0.2F, .top = 1.6F, .column_at = city_column};

static void *set_up(const bench_setting *setting, qn_error *err) {
    (void)setting, (void)err;
    return block_world_create(&reference_city);
}

qn_camera3 reference_city_camera(int32_t tick) {
    qn_vec3 below = {120.3F + 0.1F * (float)tick, 124.7F + 0.05F * (float)tick, 0};
    return (qn_camera3){
        .eye = {below.x, below.y, 10}, .target = below, .up = {0, 1, 0}, .fov_y = QN_PI / 2};
}

static qn_scene *look_down(qn_canvas *canvas, int32_t tick, qn_color ambient) {
    const qn_camera3 camera = reference_city_camera(tick);
    return qn_scene_begin(
        canvas, &(qn_scene_desc){.camera = camera, .environment.ambient.horizon = ambient});
}

static void draw_plain(void *world, qn_canvas *canvas, int32_t tick) {
    qn_scene *scene = look_down(canvas, tick, qn_rgb(0x666666));
    qn_scene_light(
        scene, &(qn_light){.kind = QN_LIGHT_SUN, .intensity = 0.6F, .direction = SUN_DIRECTION});
    block_world_draw(world, scene, 0);
}

/* Cars drive along the roads near the camera, half of them each way. */
static void draw_traffic(qn_scene *scene, int32_t tick) {
    qn_instance cars[CARS];
    for (int32_t i = 0; i < CARS; i++) {
        uint32_t dice = reference_hash(i, 0);
        float road = (float)(102 + dice % 8 * ROAD_EVERY) + (dice & 8 ? 0.3F : 0.7F);
        float along = 102 + fmodf((float)(dice >> 20) / 64 + 0.05F * (float)tick, 48);
        cars[i].tint = qn_color_hsv((float)(dice >> 8 & 255) / 256, 0.6F, 1);
        cars[i].matrix =
            QN_PLACE(.position = i % 2 ? qn_v3(road, along, 0.08F) : qn_v3(along, road, 0.08F),
                     .rotation.z = i % 2 ? QN_PI / 2 : 0, .scale = {0.4F, 0.2F, 0.15F});
    }
    qn_scene_instances(scene, qn_mesh_primitive(QN_PRIMITIVE_CUBE),
                       &(qn_material){.smoothness = 0.7F}, cars, CARS);
}

static void draw_shadows(void *world, qn_canvas *canvas, int32_t tick) {
    qn_scene *scene = look_down(canvas, tick, qn_rgb(0x666666));
    qn_scene_light(scene, &(qn_light){.kind = QN_LIGHT_SUN,
                                      .intensity = 0.6F,
                                      .direction = SUN_DIRECTION,
                                      .range = 24,
                                      .shadows = true});
    block_world_draw(world, scene, 2);
    draw_traffic(scene, tick);
}

/* All the lamps are in view, and about six of them reach each point. */
static void draw_lights(void *world, qn_canvas *canvas, int32_t tick) {
    qn_scene *scene = look_down(canvas, tick, qn_rgb(0x181820));
    qn_vec3 eye = qn_scene_camera(scene).eye;
    for (int32_t i = 0; i < QN_MAX_LIGHTS; i++) {
        qn_cell place = {i % LAMP_COLUMNS, i / LAMP_COLUMNS, 0};
        float sway = 0.5F * qn_sin((float)i + 0.05F * (float)tick);
        qn_vec3 position = {eye.x + ((float)place.x - 7.5F) * 2.1F + sway,
                            eye.y + ((float)place.y - 7.5F) * 1.2F, 1.9F};
        qn_scene_light(scene, &(qn_light){.color = qn_color_hsv((float)(i * 7 % 24) / 24, 0.6F, 1),
                                          .position = position,
                                          .range = 2.5F});
    }
    block_world_draw(world, scene, 0);
}

const bench city_bench = {
    .name = "city",
    .about = "textured blocks from above, under a sun",
    .set_up = set_up,
    .draw = draw_plain,
    .tear_down = block_world_destroy,
};

const bench city_shadows_bench = {
    .name = "city-shadows",
    .about = "the same with the sun's shadows and 600 glossy cars",
    .set_up = set_up,
    .draw = draw_shadows,
    .tear_down = block_world_destroy,
};

const bench city_lights_bench = {
    .name = "city-lights",
    .about = "the same at night, with 256 moving lamps in view",
    .set_up = set_up,
    .draw = draw_lights,
    .tear_down = block_world_destroy,
};
