/* The public headers: each is listed, and stands alone in C and in C++. */
#include "support/support.h"

/* Prints each header for which `grep` finds nothing in `file`. $h is the header's name. */
static command_result unlisted(const char *pattern, const char *file) {
    return run_command("cd '%s' && for h in *.h; do grep -qF \"%s\" '%s' || echo $h; done",
                       source_path("include/quoin").text, pattern, source_path(file).text);
}

TEST(the_umbrella_includes_every_other_header) {
    assert_string_equal(unlisted("#include <quoin/$h>", "include/quoin/quoin.h").out, "quoin.h\n");
}

TEST(the_api_sheet_names_every_header) {
    const command_result result = unlisted("\\`$h\\`", "docs/api.md");
    assert_int_equal(result.status, 0);
    assert_string_equal(result.out, "");
}

static void assert_each_compiles(const char *compiler) {
    const command_result result = run_command(
        "cd '%s' && %s -fsyntax-only -Wall -Wextra -Wconversion -pedantic -Werror -I. quoin/*.h",
        source_path("include").text, compiler);
    assert_string_equal(result.err, "");
    assert_int_equal(result.status, 0);
}

TEST(each_compiles_alone_as_c) {
    assert_each_compiles("cc -std=c11 -x c");
}

/* The oldest standard is also the one whose <math.h> is quick to read. */
TEST(each_compiles_alone_as_cpp) {
    assert_each_compiles("c++ -std=c++11 -x c++");
}

TEST(each_gives_its_functions_c_linkage) {
    assert_string_equal(
        run_command("cd '%s' && grep -L '^QN_BEGIN_DECLS' *.h", source_path("include/quoin").text)
            .out,
        "quoin.h\n");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_umbrella_includes_every_other_header),
        cmocka_unit_test(the_api_sheet_names_every_header),
        cmocka_unit_test(each_compiles_alone_as_c),
        cmocka_unit_test(each_compiles_alone_as_cpp),
        cmocka_unit_test(each_gives_its_functions_c_linkage),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
