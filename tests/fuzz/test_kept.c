/* Gives each fuzz target its seeds and every input that once broke it. */
#include "fuzz/fuzz.h"
#include "support/support.h"

typedef struct {
    const char *name;
    void (*run)(const uint8_t *bytes, size_t size);
} target;

static void survives_its_kept_inputs(void **fixture) {
    const target *fuzzed = *fixture;
    const qn_path folder = qn_path_join(source_path("tests/fuzz/kept").text, fuzzed->name);
    qn_folder_listing inputs;
    qn_error err;
    assert_ok(qn_folder_list(folder.text, &inputs, &err), err);
    assert_true(inputs.count > 0);
    for (int32_t i = 0; i < inputs.count; i++) {
        qn_buffer input;
        assert_ok(qn_file_read(qn_path_join(folder.text, inputs.names[i]).text, &input, &err), err);
        /* An exact copy lets the sanitizers see a read of one byte too many. */
        uint8_t *bytes = qn_copy_bytes(input.bytes, input.size);
        fuzzed->run(bytes, input.size);
        qn_free(bytes);
        qn_buffer_free(&input);
    }
    qn_folder_listing_free(&inputs);
}

int main(void) {
    const struct CMUnitTest tests[] = {
#define FUZZ(name) {#name, survives_its_kept_inputs, NULL, NULL, &(target){#name, fuzz_##name}},
#include "fuzz/targets.def"
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
