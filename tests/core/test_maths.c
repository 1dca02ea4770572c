/* Trigonometry against libm, and random numbers and noise against their distributions. */
#include "core/extents.h"
#include "support/support.h"

#include <quoin/random.h>

TEST(trigonometry_agrees_with_libm) {
    qn_rng rng = qn_rng_seed(1);
    for (int32_t i = 0; i < 20000; i++) {
        double angle = qn_rng_float(&rng, -50, 50);
        double x = qn_rng_float(&rng, -9, 9);
        assert_true(fabs(qn_sin((float)angle) - sin(angle)) < 1e-7);
        assert_true(fabs(qn_cos((float)angle) - cos(angle)) < 1e-7);
        assert_true(fabs(qn_atan2((float)angle, (float)x) - atan2(angle, x)) < 3e-7);
        assert_true(fabs(qn_exp((float)x) / exp(x) - 1) < 1e-7);
        assert_true(fabs(qn_sin_precise(angle) - sin(angle)) < 1e-14);
        assert_true(fabs(qn_cos_precise(angle) - cos(angle)) < 1e-14);
        assert_true(fabs(qn_atan2_precise(angle, x) - atan2(angle, x)) < 2e-15);
        assert_true(fabs(qn_wrap_angle((float)angle) - atan2(sin(angle), cos(angle))) < 1e-6);
    }
}

TEST(hues_are_those_of_the_colour_wheel) {
    const uint32_t sixths[] = {0xff0000, 0xffff00, 0x00ff00, 0x00ffff, 0x0000ff, 0xff00ff};
    for (int32_t i = 0; i < QN_COUNT(sixths); i++) {
        qn_color made = qn_color_hsv((float)i / 6, 1, 1);
        qn_color expected = qn_rgb(sixths[i]);
        assert_memory_equal(&made, &expected, sizeof made);
    }
}

/* SplitMix64's published outputs from state 0 begin e220a8397b1dcdaf, 6e789e6aa1b965f4. */
TEST(the_generator_is_splitmix64) {
    qn_rng rng = {0};
    assert_int_equal(qn_rng_next(&rng), 0xe220a839);
    assert_int_equal(qn_rng_next(&rng), 0x6e789e6a);
}

TEST(a_range_is_even) {
    enum { FACES = 7, ROLLS = 70000 };
    int32_t counts[FACES] = {0};
    qn_rng rng = qn_rng_seed(2);
    for (int32_t i = 0; i < ROLLS; i++) {
        counts[qn_rng_range(&rng, -3, 3) + 3]++;
    }
    double expected = (double)ROLLS / FACES;
    double chi_squared = 0;
    for (int32_t face = 0; face < FACES; face++) {
        chi_squared += (counts[face] - expected) * (counts[face] - expected) / expected;
    }
    assert_true(chi_squared < 22.46); /* One in a thousand, for six degrees of freedom. */
}

TEST(noise_is_bounded_smooth_and_periodic) {
    qn_rng rng = qn_rng_seed(3);
    float largest = 0;
    for (int32_t i = 0; i < 20000; i++) {
        float x = qn_rng_float(&rng, -20, 20);
        float y = qn_rng_float(&rng, -20, 20);
        float value = qn_noise(9, x, y, 8);
        largest = qn_maxf(largest, fabsf(value));
        assert_float_equal(qn_noise(9, x + 0.001F, y, 8), value, 0.005);
        assert_float_equal(qn_noise_fractal(9, x + 8, y - 8, 8, 3), qn_noise_fractal(9, x, y, 8, 3),
                           1e-4);
    }
    assert_true(largest > 0.6F && largest <= 1);
}

TEST(headings_go_round_to_the_left_and_wrap) {
    assert_true(qn_cell_equal(qn_cell_beside(qn_cell_at(5, 6, 7), 0), qn_cell_at(6, 6, 7)));
    for (int32_t heading = -9; heading < 9; heading++) {
        const qn_vec2 left = qn_v2_left(qn_v3_xy(qn_cell_corner(qn_cell_step(heading))));
        const qn_cell next = qn_cell_step(heading + 1);
        assert_true(left.x == (float)next.x && left.y == (float)next.y);
        assert_true(qn_cell_equal(qn_cell_step(heading + 3), qn_cell_scale(next, -1)));
        assert_int_equal(qn_wrap(heading, QN_HEADINGS), heading & 3);
    }
}

TEST(rectangles_that_touch_overlap_once_one_grows) {
    const qn_rect first = qn_rect_between(qn_v2(1, 2), qn_v2(5, 4));
    const qn_rect second = {5, 2, 1, 1};
    const qn_rect grown = qn_rect_grow(first, 0.5F);
    assert_false(qn_rect_overlaps(first, second) || qn_rect_overlaps(second, first));
    assert_true(qn_rect_overlaps(grown, second) && qn_rect_overlaps(second, grown));
    assert_true(qn_rect_centre(grown).x == 3 && qn_rect_centre(grown).y == 3);
}

TEST(a_range_may_be_as_wide_as_its_type) {
    enum { ROLLS = 4000, FIVE_SIGMA = 160 };
    qn_rng rng = qn_rng_seed(4);
    int32_t high = 0;
    int32_t negative = 0;
    for (int32_t i = 0; i < ROLLS; i++) {
        high += qn_rng_range(&rng, 0, INT32_MAX) > INT32_MAX / 2;
        negative += qn_rng_range(&rng, INT32_MIN, INT32_MAX) < 0;
    }
    assert_in_range(high, ROLLS / 2 - FIVE_SIGMA, ROLLS / 2 + FIVE_SIGMA);
    assert_in_range(negative, ROLLS / 2 - FIVE_SIGMA, ROLLS / 2 + FIVE_SIGMA);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(trigonometry_agrees_with_libm),
        cmocka_unit_test(hues_are_those_of_the_colour_wheel),
        cmocka_unit_test(the_generator_is_splitmix64),
        cmocka_unit_test(a_range_is_even),
        cmocka_unit_test(noise_is_bounded_smooth_and_periodic),
        cmocka_unit_test(headings_go_round_to_the_left_and_wrap),
        cmocka_unit_test(rectangles_that_touch_overlap_once_one_grows),
        cmocka_unit_test(a_range_may_be_as_wide_as_its_type),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
