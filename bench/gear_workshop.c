/* The gear workshop's two costs: a tick of a long train, and making a large gear anew. */
#include "bench.h"

#include "gears/rules/gears.h"

#include <quoin/gear.h>
#include <quoin/rigid.h>

static void *set_up_train(const bench_setting *setting, qn_error *err) {
    enum { TICKS_TO_FULL_SPEED = 3 * QN_TICKS_PER_SECOND };
    (void)setting;
    qn_settings settings = qn_settings_default(&gears_game.tables);
    settings.numbers[GEARS_SETTING_MACHINE] = GEARS_LONG_TRAIN;
    qn_sim *sim = qn_sim_create(&gears_game, &(qn_sim_desc){.settings = &settings}, err);
    for (int32_t tick = 0; sim && tick < TICKS_TO_FULL_SPEED; tick++) {
        qn_sim_tick(sim, (qn_input){0});
    }
    return sim;
}

static void step_train(void *sim, int32_t sample) {
    (void)sample;
    qn_sim_tick(sim, (qn_input){0});
}

static void tear_down_train(void *sim) {
    qn_sim_destroy(sim);
}

const bench gear_train_bench = {"gear-train", "A tick of 50 gears that drive each other by contact",
                                .set_up = set_up_train, .step = step_train,
                                .tear_down = tear_down_train};

typedef struct {
    qn_gear gear;
    qn_mesh_data solid;
    qn_mesh *mesh;
    qn_outline pieces;
} rebuilding;

static void *set_up_rebuild(const bench_setting *setting, qn_error *err) {
    (void)err;
    rebuilding *work = QN_NEW(rebuilding);
    work->gear = qn_gear_default();
    work->gear.teeth = bench_count(setting, setting->amount);
    work->gear.bore = 8;
    work->gear.tolerance = GEARS_TOLERANCE;
    work->mesh = qn_mesh_create(NULL);
    return work;
}

static void step_rebuild(void *context, int32_t sample) {
    rebuilding *work = context;
    work->gear.shift = sample % 10 * 0.05;
    qn_gear_mesh(&work->gear, &work->solid, NULL);
    qn_mesh_update(work->mesh, &work->solid);
    qn_gear_pieces(&work->gear, &work->pieces, NULL);
    qn_rigid_shape_destroy(qn_rigid_shape_create(&work->pieces, 1));
}

static void tear_down_rebuild(void *context) {
    rebuilding *work = context;
    qn_mesh_data_free(&work->solid);
    qn_mesh_destroy(work->mesh);
    qn_outline_free(&work->pieces);
    qn_free(work);
}

const bench gear_rebuild_bench = {"gear-rebuild",
                                  "The mesh and the colliders of a 200-tooth gear",
                                  200,
                                  .set_up = set_up_rebuild,
                                  .step = step_rebuild,
                                  .tear_down = tear_down_rebuild,
                                  .has_large = true};
