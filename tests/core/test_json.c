/* The reader of JSON, beside jansson's own. */
#include "support/support.h"

#include "core/json.h"

#include <quoin/random.h>

#include <string.h>

static const char SAMPLE[] =
    "{\"plain text of some length\": [0, -12, 3.5e-2, 1E+3, 9007199254740993, true, null],\r\n"
    "\t\"\\u00e9\\ud83d\\ude00\\n\\\"\\\\\\/\": {\"a\": false, \"b\": [[], {}]},\n"
    " \"\xd0\xb6\xe2\x82\xac\xf0\x9f\x98\x80\": \"\"}";

static void a_changed_text_is_read_or_refused_as_jansson_does(void **state) {
    (void)state;
    static const char LETTERS[] = "\"\\,:[]{}019-+.eEuadf \n\t\x80\xc3\xed";
    qn_rng rng = qn_rng_seed(1);
    int32_t valid = 0;
    for (int32_t round = 0; round < 20000; round++) {
        char text[sizeof SAMPLE];
        memcpy(text, SAMPLE, sizeof text);
        for (int32_t i = 0; i < round % 3; i++) {
            const int32_t at = qn_rng_below(&rng, sizeof text - 1);
            text[at] = LETTERS[qn_rng_below(&rng, sizeof LETTERS - 1)];
        }
        const size_t size = round % 10 ? sizeof text - 1 : (size_t)qn_rng_below(&rng, sizeof text);
        json_t *expected = json_loadb(text, size, JSON_DECODE_ANY | JSON_REJECT_DUPLICATES, NULL);
        json_t *found = qn_json_from_text(text, size);
        if (expected ? !json_equal(expected, found) : found != NULL) {
            fail_msg("%.*s", (int)size, text);
        }
        valid += found != NULL;
        json_decref(expected);
        json_decref(found);
    }
    assert_in_range(valid, 7000, 13000);
}

static void each_fault_is_told_with_its_line_and_cause(void **state) {
    (void)state;
    static const char *const FAULTS[][2] = {
        {"[1,\n2,\n]", "a.json:3: not valid JSON: a comma too many"},
        {"{\"a\": 1\n\"b\": 2}", ":2: not valid JSON: ',' or '}' expected near \"b\""},
        {"{\nwidth: 1}", ":2: not valid JSON: a name in double quotes expected near width"},
        {"{\"a\":\n\nTrue}", ":3: not valid JSON: a value expected near True"},
        {"[\"\\n\\n\",\n\"C:\\maps\"]", ":2: not valid JSON: an unknown escape"},
        {"[\"caf\xe9\"]", ":1: not valid JSON: a string is not UTF-8"},
        {"[\n\"open,\n1]", ":2: not valid JSON: a closing quote expected"},
        {"[1,\n[2", ":2: not valid JSON: ',' or ']' expected, but the text ends"},
        {"{}\n}", ":2: not valid JSON: the end of the text expected near }"},
        {"{\"\\n\": 1,\n\"a\": 1,\n\"a\": 2}", ":3: the key \"a\" is there twice"},
        {"[\n1e999]", ":2: a number is too large"},
    };
    for (int32_t i = 0; i < QN_COUNT(FAULTS); i++) {
        qn_error err;
        qn_json file;
        const qn_path path = scratch_file("a.json", FAULTS[i][0]);
        assert_false(qn_json_open(&file, path.text, &err));
        assert_contains(err.message, FAULTS[i][1]);
    }
}

static void a_value_is_found_on_its_line(void **state) {
    (void)state;
    qn_error err;
    qn_json file;
    const qn_path path = scratch_file("b.json", "\n{\"\\n\": [1,\n2,\n{\n\"deep\": true}]}");
    assert_true(qn_json_open(&file, path.text, &err));
    const json_t *list = json_object_get(file.root, "\n");
    qn_json_fail(&file, file.root, "missing", "wrong");
    assert_contains(err.message, "b.json:2: wrong");
    qn_json_fail(&file, json_array_get(list, 1), NULL, "wrong");
    assert_contains(err.message, "b.json:3: wrong");
    qn_json_fail(&file, json_array_get(list, 2), "deep", "wrong");
    assert_contains(err.message, "b.json:5: wrong");
    qn_json_close(&file);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_changed_text_is_read_or_refused_as_jansson_does),
        cmocka_unit_test(each_fault_is_told_with_its_line_and_cause),
        cmocka_unit_test(a_value_is_found_on_its_line),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
