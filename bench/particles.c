/* A fountain of particles, in 2D and in 3D. */
#include "bench.h"

#include <quoin/particles.h>

/* A fountain in full flow. Its lengths are `unit` times those of the 3D one. */
static qn_particles *create_fountain(int32_t count, qn_vec3 position, qn_vec3 up, float unit) {
    const float lifetime = 2;
    qn_particles *particles = qn_particles_create(count);
    qn_particles_emit(particles, &(qn_emitter_desc){.position = position,
                                                    .rate = (float)count / lifetime,
                                                    .lifetime = lifetime,
                                                    .velocity = qn_v3_scale(up, 9 * unit),
                                                    .speed = 3 * unit,
                                                    .level = up.z == 0,
                                                    .gravity = qn_v3_scale(up, -9 * unit),
                                                    .sizes = {0.08F * unit, 0.2F * unit},
                                                    .colors = {qn_rgb(0x4080c0)},
                                                    .additive = true});
    for (int32_t i = 0; i < (int32_t)lifetime * QN_TICKS_PER_SECOND; i++) {
        qn_particles_update(particles, 1.0F / QN_TICKS_PER_SECOND);
    }
    return particles;
}

static void *set_up_2d(const bench_setting *setting, qn_error *err) {
    (void)err;
    qn_vec3 foot = {(float)setting->width / 2, (float)setting->height * 0.85F, 0};
    return create_fountain(bench_count(setting, setting->amount), foot, qn_v3(0, -1, 0),
                           (float)setting->height / 12);
}

static void *set_up_3d(const bench_setting *setting, qn_error *err) {
    (void)err;
    return create_fountain(bench_count(setting, setting->amount), qn_v3(0, 0, -3), qn_v3(0, 0, 1),
                           1);
}

static void draw_2d(void *context, qn_canvas *canvas, int32_t tick) {
    (void)tick;
    qn_particles_update(context, 1.0F / QN_TICKS_PER_SECOND);
    qn_particles_draw_2d(context, canvas);
}

static void draw_3d(void *context, qn_canvas *canvas, int32_t tick) {
    (void)tick;
    qn_particles_update(context, 1.0F / QN_TICKS_PER_SECOND);
    qn_particles_draw_3d(context,
                         qn_scene_begin(canvas, &(qn_scene_desc){.camera.eye = {0, -12, 2}}));
}

static void tear_down_fountain(void *context) {
    qn_particles_destroy(context);
}

#define FOUNTAIN .amount = 10000, .tear_down = tear_down_fountain, .has_large = true

const bench particles_2d_bench = {"particles-2d", "Moves and draws 10,000 glowing particles",
                                  FOUNTAIN, .set_up = set_up_2d, .draw = draw_2d};
const bench particles_3d_bench = {"particles-3d", "Moves, sorts and draws 10,000 glowing particles",
                                  FOUNTAIN, .set_up = set_up_3d, .draw = draw_3d};
