/* 250 toothed rings of 2,000 triangles each, lit at their vertices, as the peer draws them. Like
 * the peer's, each ring is geometry of its own, so that nothing is gained by sharing a mesh. */
#include "bench.h"
#include "reference.h"

#include <quoin/scene.h>

enum { COLUMNS = 25, AROUND = 100, ACROSS = 10, TEETH = 10 };

static uint32_t ring_vertex(int32_t around, int32_t across) {
    return (uint32_t)(around % AROUND * ACROSS + across % ACROSS);
}

qn_mesh_data reference_ring(int32_t index) {
    const qn_cell place = {index % COLUMNS, index / COLUMNS, 0};
    const qn_vec3 centre = {(float)place.x - 12, ((float)place.y - 4.5F) * 1.3F, 0};
    qn_mesh_data data = {0};
    for (int32_t around = 0; around < AROUND; around++) {
        float turn = (float)around * QN_TAU / AROUND;
        qn_vec2 outward = qn_v2_from_angle(turn);
        float thickness = 0.1F + 0.04F * qn_sin(turn * TEETH);
        for (int32_t across = 0; across < ACROSS; across++) {
            qn_vec2 tube = qn_v2_from_angle((float)across * QN_TAU / ACROSS);
            float radius = 0.33F + thickness * tube.x;
            qn_vec3 offset = {outward.x * radius, outward.y * radius, 0.12F * tube.y};
            uint32_t here = qn_mesh_add_vertex(
                &data, (qn_vertex){.position = qn_v3_add(centre, offset),
                                   .normal = {outward.x * tube.x, outward.y * tube.x, tube.y}});
            uint32_t opposite = ring_vertex(around + 1, across + 1);
            qn_mesh_add_triangle(&data, here, ring_vertex(around + 1, across), opposite);
            qn_mesh_add_triangle(&data, here, opposite, ring_vertex(around, across + 1));
        }
    }
    return data;
}

qn_camera3 reference_gears_camera(int32_t tick) {
    return (qn_camera3){
        .eye = {qn_sin(0.05F * (float)tick), -1, 13.5F}, .up = {0, 1, 0}, .fov_y = QN_PI / 3};
}

static void *set_up(const bench_setting *setting, qn_error *err) {
    (void)setting, (void)err;
    qn_mesh **rings = QN_NEW_ARRAY(qn_mesh *, REFERENCE_RINGS);
    for (int32_t i = 0; i < REFERENCE_RINGS; i++) {
        qn_mesh_data data = reference_ring(i);
        rings[i] = qn_mesh_create(&data);
        qn_mesh_data_free(&data);
    }
    return rings;
}

static void draw(void *context, qn_canvas *canvas, int32_t tick) {
    qn_mesh **rings = context;
    const qn_camera3 camera = reference_gears_camera(tick);
    qn_scene *scene =
        qn_scene_begin(canvas, &(qn_scene_desc){.camera = camera,
                                                .environment.ambient.horizon = qn_rgb(0x333333)});
    qn_scene_light(
        scene,
        &(qn_light){.kind = QN_LIGHT_SUN, .intensity = 0.8F, .direction = {-0.48F, -0.36F, -0.8F}});
    const qn_material brass = {.color = qn_rgb(0xffb34d), .shading = QN_SHADE_VERTEX};
    for (int32_t i = 0; i < REFERENCE_RINGS; i++) {
        qn_scene_mesh(scene, rings[i], &brass, qn_mat4_identity());
    }
}

static void tear_down(void *context) {
    qn_mesh **rings = context;
    for (int32_t i = 0; i < REFERENCE_RINGS; i++) {
        qn_mesh_destroy(rings[i]);
    }
    qn_free(context);
}

const bench gears_bench = {
    .name = "gears",
    .about = "500,000 triangles of about a pixel each",
    .set_up = set_up,
    .draw = draw,
    .tear_down = tear_down,
};
