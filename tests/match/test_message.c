/* What is written into a message is read back, and what is cut short or out of range is not. */
#include "match/message.h"
#include "support/support.h"

static qn_stretch random_stretch(qn_rng *rng) {
    qn_stretch stretch = {qn_rng_below(rng, INT32_MAX), qn_rng_below(rng, QN_STRETCH_TICKS + 1)};
    const int32_t calm = qn_rng_range(rng, 1, 60);
    qn_input input = {0};
    for (int32_t i = 0; i < stretch.count; i++) {
        uint8_t *bytes = (uint8_t *)&input;
        for (size_t at = 0; at < sizeof input; at++) {
            bytes[at] = qn_rng_one_in(rng, calm) ? (uint8_t)qn_rng_next(rng) : bytes[at];
        }
        stretch.inputs[i] = qn_input_confined(input);
    }
    return stretch;
}

TEST(a_stretch_comes_back_as_far_as_it_fitted_and_not_if_cut_short) {
    qn_rng rng = qn_rng_seed(1);
    for (int32_t round = 0; round < 500; round++) {
        const qn_stretch stretch = random_stretch(&rng);
        const int64_t base = qn_rng_below(&rng, INT32_MAX);
        qn_buffer out = {0};
        const int32_t written = qn_put_stretch(&out, &stretch, base);
        assert_in_range(out.size, 2, QN_STRETCH_BYTES);
        assert_in_range(written, qn_min(stretch.count, 8), stretch.count);

        qn_stretch back;
        qn_message in = qn_message_of(out.bytes, out.size);
        qn_get_stretch(&in, &back, base);
        assert_true(qn_message_is_whole(&in));
        assert_int_equal(back.first, stretch.first);
        assert_int_equal(back.count, written);
        assert_memory_equal(back.inputs, stretch.inputs, (size_t)written * sizeof(qn_input));

        in = qn_message_of(out.bytes, (size_t)qn_rng_below(&rng, (int32_t)out.size));
        qn_get_stretch(&in, &back, base);
        assert_true(in.failed);
        qn_buffer_free(&out);
    }
}

TEST(numbers_are_leb128) {
    qn_buffer out = {0};
    qn_put_number(&out, 624485); /* The example of the DWARF standard's encoding. */
    qn_put_number(&out, UINT64_MAX);
    assert_memory_equal(out.bytes, "\xe5\x8e\x26", 3);
    qn_message in = qn_message_of(out.bytes, out.size);
    assert_int_equal(qn_get_number(&in, 624485), 624485);
    assert_true(qn_get_number(&in, UINT64_MAX) == UINT64_MAX && qn_message_is_whole(&in));
    in = qn_message_of(out.bytes, out.size);
    assert_true(qn_get_number(&in, 624484) == 0 && in.failed);
    qn_buffer_free(&out);
}

TEST(a_stick_past_its_end_and_text_that_is_not_utf8_are_refused) {
    qn_buffer out = {0};
    qn_put_stretch(&out, &(qn_stretch){0, 1, {{.stick_x = QN_STICK_FULL + 1}}}, 0);
    qn_message in = qn_message_of(out.bytes, out.size);
    qn_get_stretch(&in, &(qn_stretch){0}, 0);
    assert_true(in.failed);
    qn_buffer_free(&out);

    const char *const texts[] = {"\x02\xc3(", "\x02z\0", "\x05zz"};
    for (int32_t i = 0; i < QN_COUNT(texts); i++) {
        in = qn_message_of(texts[i], 3);
        qn_free(qn_get_text(&in, 100));
        assert_true(in.failed);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_stretch_comes_back_as_far_as_it_fitted_and_not_if_cut_short),
        cmocka_unit_test(numbers_are_leb128),
        cmocka_unit_test(a_stick_past_its_end_and_text_that_is_not_utf8_are_refused),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
