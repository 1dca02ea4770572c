/* The list of what an imported file holds that is not used. */
#include "support/support.h"

#include <quoin/omissions.h>

TEST(a_name_is_listed_once_even_if_it_is_part_of_another) {
    static const char *const NAMES[] = {"KHR_materials_volume_scatter", "KHR_materials_volume",
                                        "scatter", ""};
    qn_omissions list = {""};
    for (int32_t i = 0; i < 2 * QN_COUNT(NAMES); i++) {
        qn_omit(&list, "%s", NAMES[i % QN_COUNT(NAMES)]);
    }
    assert_string_equal(list.text, "KHR_materials_volume_scatter; KHR_materials_volume; scatter");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_name_is_listed_once_even_if_it_is_part_of_another),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
