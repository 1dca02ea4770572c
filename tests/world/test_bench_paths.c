/* quoin bench paths, and the Moving AI files that it reads. */
#include "support/support.h"

static const char map[] = "type octile\nheight 3\nwidth 5\nmap\n.T.@.\n.T.@.\n...@.\n";
static const char scenario[] = "version 1\n"
                               "0\tmy map.map\t5\t3\t0\t0\t2\t0\t6\n"
                               "0 a.map 5 3 0 0 4 0 0\n";

static command_result bench(const char *map_text, const char *scenario_text) {
    scratch_file("a.map", map_text);
    scratch_file("a.scen", scenario_text);
    return run_quoin("bench paths --map a.map --scen a.scen --json");
}

TEST(lengths_come_in_scenario_order_with_no_corner_cut) {
    command_result result = bench(map, scenario);
    assert_int_equal(result.status, 0);
    assert_contains(result.out, "\"mean_us\": ");
    assert_contains(result.out, "\"lengths\": [6.00000, null]");
}

TEST(windows_line_ends_and_a_byte_order_mark_change_nothing) {
    command_result result =
        bench("\xef\xbb\xbftype octile\r\nheight 2\r\nwidth 2\r\nmap\r\n..\r\n..\r\n\r\n",
              "version 1\r\n0 a 2 2 0 0 1 1 1.41\r\n");
    assert_contains(result.out, "[1.41421]");
}

TEST(bad_files_are_named_with_line_and_cause) {
    command_result short_row = bench("type octile\nheight 1\nwidth 5\nmap\n...\n", scenario);
    assert_int_equal(short_row.status, 1);
    assert_contains(short_row.err, "a.map:5: row has 3 cells but the map is 5 wide");
    assert_contains(bench("type octile\nheight 99999\n", scenario).err,
                    "a.map:2: expected \"height\"");
    assert_contains(bench(map, "version 1\n0 a 5 3 0 0 5 0 1\n").err,
                    "a.scen:2: expected a start and a goal inside the 5x3 map");
    assert_contains(bench("", scenario).err, "not a Moving AI map");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(lengths_come_in_scenario_order_with_no_corner_cut),
        cmocka_unit_test(windows_line_ends_and_a_byte_order_mark_change_nothing),
        cmocka_unit_test(bad_files_are_named_with_line_and_cause),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
