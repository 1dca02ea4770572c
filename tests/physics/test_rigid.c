/* Rigid bodies against school mechanics. */
#include "support/support.h"

#include <quoin/random.h>
#include <quoin/rigid.h>

static qn_rigid_shape *square(float side) {
    static const qn_vec2 CORNERS[] = {{-0.5F, -0.5F}, {0.5F, -0.5F}, {0.5F, 0.5F}, {-0.5F, 0.5F}};
    qn_outline pieces = {0};
    for (int32_t i = 0; i < QN_COUNT(CORNERS); i++) {
        qn_outline_add(&pieces, qn_v2_scale(CORNERS[i], side));
    }
    qn_outline_close(&pieces);
    qn_rigid_shape *shape = qn_rigid_shape_create(&pieces, side / 4);
    qn_outline_free(&pieces);
    return shape;
}

static void run(const qn_rigid_world *world, qn_rigid_body *bodies, int32_t count, int32_t ticks) {
    for (int32_t tick = 0; tick < ticks; tick++) {
        qn_rigid_step(world, bodies, count);
    }
}

TEST(a_body_falls_and_comes_to_rest_on_the_floor) {
    qn_rigid_shape *shape = square(2);
    qn_rigid_world world = {.gravity = {0, -10}, .walls = {-50, 0, 100, 100}};
    qn_rigid_body body = {shape, {.pose = {0, 11, 0}}};
    run(&world, &body, 1, 60);
    assert_float_equal(body.motion.pose.y, 11 - 10 / 2.0, 0.05);
    run(&world, &body, 1, 120);
    assert_float_equal(body.motion.pose.y, 1, 0.01);
    qn_rigid_shape_destroy(shape);
}

TEST(a_motor_speeds_a_welded_pair_up_by_torque_over_inertia) {
    qn_rigid_shape *shape = square(6);
    qn_rigid_body bodies[] = {
        {shape, .mount = QN_MOUNT_AXLE, .motor_speed = 5, .motor_torque = 28},
        {shape, .mount = QN_MOUNT_WELDED, .parent = 0, .anchor = {.x = 4}},
    };
    run(&(qn_rigid_world){0}, bodies, 2, 60);
    /* Each square has an inertia of 6 * 6 / 6 about its centre, and the second is 4 off the axle.
     */
    assert_float_equal(bodies[0].motion.velocity.angle, 28.0 / (6 + 6 + 4 * 4), 1e-6);
    assert_float_equal(bodies[1].motion.pose.y, (4 * sin(bodies[0].motion.pose.angle)), 1e-6);
    qn_rigid_shape_destroy(shape);
}

TEST(a_fast_body_hits_those_of_its_layer_alone_and_momentum_is_kept) {
    qn_rigid_shape *shape = square(1);
    qn_rigid_body bodies[] = {
        {shape, {.velocity.x = 200}},
        {shape, {.pose.x = 5}, .layer = 1},
        {shape, {.pose.x = 11}, .mass = 3},
    };
    run(&(qn_rigid_world){0}, bodies, 3, 10);
    assert_true(bodies[1].motion.pose.x == 5);
    assert_true(bodies[0].motion.pose.x < bodies[2].motion.pose.x);
    assert_float_equal(bodies[0].motion.velocity.x, 50, 0.01);
    assert_float_equal(bodies[2].motion.velocity.x, 50, 0.01);
    qn_rigid_shape_destroy(shape);
}

enum { HEAP = 12 };

static void drop_heap(const qn_rigid_shape *shape, uint64_t seed, qn_rigid_body *bodies) {
    qn_rng rng = qn_rng_seed(seed);
    for (int32_t i = 0; i < HEAP; i++) {
        bodies[i] = (qn_rigid_body){shape, .friction = 0.5F};
        bodies[i].motion.pose.x = qn_rng_float(&rng, 1, 4);
        bodies[i].motion.pose.y = 1 + 1.5 * i;
        bodies[i].motion.pose.angle = qn_rng_float(&rng, 0, 1);
    }
}

/* A falling heap magnifies the least difference, such as that of another order of contacts. */
TEST(a_used_scratch_changes_no_bit_and_allocates_nothing) {
    qn_rigid_shape *shape = square(1);
    qn_rigid_world world = {.gravity = {0, -30}, .walls = {0, 0, 5, 100}};
    qn_rigid_body without[HEAP];
    drop_heap(shape, 1, without);
    run(&world, without, HEAP, 150);

    qn_rigid_body with[HEAP];
    world.scratch = qn_rigid_scratch_create();
    drop_heap(shape, 2, with);
    run(&world, with, HEAP, 100);
    drop_heap(shape, 1, with);
    const uint64_t allocations = qn_allocation_count();
    run(&world, with, HEAP, 150);
    assert_int_equal(qn_allocation_count(), allocations);
    for (int32_t i = 0; i < HEAP; i++) {
        assert_memory_equal(&with[i].motion, &without[i].motion, sizeof(qn_motion));
        assert_true(with[i].motion.pose.y > 0.45 && with[i].motion.pose.y < 5);
    }
    qn_rigid_scratch_destroy(world.scratch);
    qn_rigid_shape_destroy(shape);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_body_falls_and_comes_to_rest_on_the_floor),
        cmocka_unit_test(a_motor_speeds_a_welded_pair_up_by_torque_over_inertia),
        cmocka_unit_test(a_fast_body_hits_those_of_its_layer_alone_and_momentum_is_kept),
        cmocka_unit_test(a_used_scratch_changes_no_bit_and_allocates_nothing),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
