/* The scenes that are timed against other renderers draw exactly their pictures. */
#include "support/support.h"

#include <quoin/random.h>

TEST(the_pictures_are_those_of_a_plain_opengl_program) {
    /* qn_hash_bytes of the opaque pixels that such a program drew on llvmpipe. */
    const struct {
        const char *name;
        uint64_t hash;
    } scenes[] = {{"sprites", 0x23e2f8b9f6c224bc},
                  {"sprites-singly", 0x23e2f8b9f6c224bc},
                  {"sprites-few", 0x2ae835a7782b3515},
                  {"tiles", 0xe1ba0c709f28479d}};
    for (int32_t i = 0; i < QN_COUNT(scenes); i++) {
        qn_image picture;
        qn_error err;
        assert_int_equal(
            run_quoin("bench %s --samples 1 --screenshot shot.png", scenes[i].name).status, 0);
        assert_ok(qn_image_load(&picture, scratch_path("shot.png").text, &err), err);
        size_t size = sizeof(qn_color) * (size_t)picture.width * (size_t)picture.height;
        assert_int_equal(qn_hash_bytes(picture.pixels, size, 0), scenes[i].hash);
        qn_image_free(&picture);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_pictures_are_those_of_a_plain_opengl_program),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
