/* Dependencies point one way, as docs/architecture.md draws them. */
#include "support/support.h"

#include <string.h>

/* The folders of src/, from the bottom up. */
static const char *const LAYERS[] = {"core",  "platform", "net",     "geometry", "world",  "render",
                                     "audio", "ui",       "physics", "script",   "import", "sim",
                                     "match", "stage",    "editor",  "app",      "live"};

/* Runs `pipeline` in the checkout. It prints whatever breaks a rule. */
static void assert_finds_nothing(const char *pipeline) {
    const command_result result = run_command("cd '%s' && %s", source_path("").text, pipeline);
    assert_string_equal(result.err, "");
    assert_string_equal(result.out, "");
}

TEST(every_folder_of_the_engine_is_a_layer) {
    const command_result folders = run_command("cd '%s' && ls -d */", source_path("src").text);
    size_t length = 0;
    for (int32_t i = 0; i < QN_COUNT(LAYERS); i++) {
        assert_contains(folders.out, qn_path_format("%s/\n", LAYERS[i]).text);
        length += strlen(LAYERS[i]) + strlen("/\n");
    }
    assert_int_equal(strlen(folders.out), length);
}

/* Adds to `patterns` what a use of `layer` looks like: an include of its private headers, or a call
 * of a function that it defines. The platform's os_ files define what the core declares. */
static void add_uses_of(const char *layer, qn_buffer *patterns) {
    const command_result calls =
        run_command("grep -rh --include='*.c' --exclude='os_*' '^[a-z]' '%s/%s' | "
                    "grep -v -e ^static -e ^typedef -e ';$' | grep -o 'qn_[a-z0-9_]*('",
                    source_path("src").text, layer);
    assert_contains(calls.out, "qn_");
    assert_true(strlen(calls.out) + 1 < sizeof calls.out);
    qn_buffer_print(patterns, "#include \"%s/\n%s", layer, calls.out);
}

TEST(no_layer_uses_one_above_it) {
    qn_buffer patterns = {0};
    for (int32_t i = QN_COUNT(LAYERS) - 1; i > 0; i--) {
        add_uses_of(LAYERS[i], &patterns);
        const qn_path above = scratch_file("above", patterns.bytes);
        assert_finds_nothing(
            qn_path_format("grep -rnFf '%s' src/%s", above.text, LAYERS[i - 1]).text);
    }
    qn_buffer_free(&patterns);
}

TEST(programs_include_no_private_header) {
    for (int32_t i = 0; i < QN_COUNT(LAYERS); i++) {
        assert_finds_nothing(qn_path_format("grep -rnIE '#include [\"<](.*src/)?%s/' "
                                            "bench cli examples games include tools",
                                            LAYERS[i])
                                 .text);
    }
}

TEST(only_the_platform_includes_sdl_or_the_system) {
    assert_finds_nothing(
        "grep -rnIE --exclude-dir=platform --exclude-dir=peers "
        "'#include <(SDL|sys/|unistd|fcntl|dirent|dlfcn|pthread|windows|emscripten)' "
        "bench cli examples games include src tools");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_folder_of_the_engine_is_a_layer),
        cmocka_unit_test(no_layer_uses_one_above_it),
        cmocka_unit_test(programs_include_no_private_header),
        cmocka_unit_test(only_the_platform_includes_sdl_or_the_system),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
