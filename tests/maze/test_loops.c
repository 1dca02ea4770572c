#include "support/support.h"

#include "audio/sound.h"

#include <quoin/audio.h>

/* Frames of the left channel on each side of the join. */
enum { SPAN = 1024 };

static float loudness(const float *stereo, int32_t frames) {
    float energy = 0;
    for (int32_t i = 0; i < frames; i++) {
        energy += stereo[2 * i] * stereo[2 * i];
    }
    return sqrtf(energy / (float)frames);
}

static float largest_step(const float *stereo, int32_t frames) {
    float largest = 0;
    for (int32_t i = 1; i < frames; i++) {
        largest = qn_maxf(largest, fabsf(stereo[2 * i] - stereo[2 * i - 2]));
    }
    return largest;
}

TEST(the_whispers_loop_with_no_click_or_gap) {
    qn_error err;
    qn_sound *whispers = qn_sound_load(source_path("games/maze/assets/whispers.ogg").text, &err);
    assert_ok(whispers, err);
    qn_sound_format format = whispers->format;
    qn_mixer *mixer = qn_mixer_create(format.rate);
    float *stereo = QN_NEW_ARRAY(float, 2 * (format.frames + SPAN));
    qn_mixer_hold(mixer, 1, whispers, (qn_sound_style){0});
    qn_mixer_render(mixer, stereo, format.frames + SPAN);

    const float *before = &stereo[2 * (format.frames - SPAN)];
    const float *join = &stereo[2 * (format.frames - 4)];
    const float *after = &stereo[2 * format.frames];
    assert_true(largest_step(join, 8) < 2 * largest_step(before, SPAN - 4));
    assert_true(loudness(after, SPAN) > loudness(before, SPAN) / 2);
    assert_true(loudness(before, SPAN) > loudness(after, SPAN) / 2);
    qn_free(stereo);
    qn_mixer_destroy(mixer);
    qn_sound_destroy(whispers);
}

int main(void) {
    const struct CMUnitTest tests[] = {cmocka_unit_test(the_whispers_loop_with_no_click_or_gap)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
