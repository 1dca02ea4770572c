/* How particles are born, move and die. */
#include "support/support.h"

#include "render/particles/particles.h"

static void run(qn_particles *particles, float seconds, int32_t steps) {
    for (int32_t i = 0; i < steps; i++) {
        qn_particles_update(particles, seconds / (float)steps);
    }
}

TEST(rate_and_fall_are_the_same_at_any_frame_rate) {
    const int32_t frame_rates[] = {30, 60, 144};
    for (int32_t i = 0; i < QN_COUNT(frame_rates); i++) {
        qn_particles *particles = qn_particles_create(0);
        qn_particles_emit(particles, &(qn_emitter_desc){.burst = 1,
                                                        .rate = 50,
                                                        .duration = 0.5F,
                                                        .lifetime = 9,
                                                        .velocity = {2, 0, 3},
                                                        .gravity = {0, 0, -10}});
        run(particles, 1, frame_rates[i]);
        assert_int_equal(particles->count, 1 + 25);
        assert_true(qn_v3_distance(particles->items[0].position, qn_v3(2, 0, 3 - 5)) < 1e-3F);
        qn_particles_destroy(particles);
    }
}

TEST(drag_and_speed_follow_their_formulas) {
    qn_particles *particles = qn_particles_create(0);
    qn_particles_emit(
        particles,
        &(qn_emitter_desc){.burst = 500, .lifetime = 2, .speed = 4, .level = true, .drag = 2});
    run(particles, 1, 60);
    qn_vec3 sum = {0};
    for (int32_t i = 0; i < particles->count; i++) {
        qn_vec3 position = particles->items[i].position;
        assert_float_equal(qn_v2_length(qn_v3_xy(position)), 4.0F / 2 * (1 - expf(-2)), 1e-3);
        sum = qn_v3_add(sum, position);
    }
    assert_true(qn_v3_length(sum) / 500 < 0.2F);
    qn_particles_destroy(particles);
}

TEST(an_emitter_goes_with_its_last_particle_unless_it_is_lasting) {
    qn_particles *particles = qn_particles_create(0);
    qn_emitter once = qn_particles_emit(particles, &(qn_emitter_desc){.burst = 3});
    qn_emitter kept = qn_particles_emit(particles, &(qn_emitter_desc){.burst = 3, .lasting = true});
    run(particles, 0.95F, 10);
    assert_non_null(qn_emitter_get(particles, once));
    run(particles, 0.1F, 1);
    assert_int_equal(particles->count, 0);
    assert_null(qn_emitter_get(particles, once));
    qn_particles_emit(particles,
                      &(qn_emitter_desc){.lasting = true}); /* It takes the free place. */
    qn_emitter_burst(particles, once, 5);
    qn_emitter_burst(particles, kept, 2);
    assert_int_equal(particles->count, 2);
    qn_emitter_stop(particles, kept);
    run(particles, 1.1F, 2);
    assert_null(qn_emitter_get(particles, kept));
    qn_particles_destroy(particles);
}

TEST(a_full_set_takes_no_more_and_allocates_nothing) {
    qn_particles *particles = qn_particles_create(100);
    qn_particles_emit(particles, &(qn_emitter_desc){.burst = INT32_MAX, .rate = 1e30F});
    uint64_t before = qn_allocation_count();
    run(particles, 3, 30);
    qn_particles_update(particles, NAN);
    assert_int_equal(particles->count, 100);
    assert_int_equal(qn_allocation_count(), before);
    qn_particles_destroy(particles);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(rate_and_fall_are_the_same_at_any_frame_rate),
        cmocka_unit_test(drag_and_speed_follow_their_formulas),
        cmocka_unit_test(an_emitter_goes_with_its_last_particle_unless_it_is_lasting),
        cmocka_unit_test(a_full_set_takes_no_more_and_allocates_nothing),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
