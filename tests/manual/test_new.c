/* What `quoin new` writes and refuses. test_install.c builds the result. */
#include "support/support.h"

#include "games.h"

#include <quoin/maths.h>

TEST(nothing_is_overwritten) {
    scratch_file("mine/game.c", "precious");
    command_result result = run_quoin("new mine");
    assert_int_equal(result.status, 1);
    assert_contains(result.err, "mine: already has files");
    assert_int_equal(run_quoin("new mine/game.c").status, 1);
    assert_string_equal(run_command("ls -A mine && cat mine/game.c").out, "game.c\nprecious");
}

TEST(wrong_usage_makes_no_folder) {
    assert_int_equal(run_quoin("new").status, 2);
    assert_int_equal(run_quoin("new ''").status, 2);
    const command_result result = run_quoin("new never --from chess");
    assert_int_equal(result.status, 2);
    assert_contains(result.err, "platformer");
    assert_false(qn_file_stat(scratch_path("never").text).exists);
}

TEST(the_name_comes_from_the_folder) {
    static const char *const CASES[][2] = {
        {"deep/er/Space Pigs 2/", "'space-pigs-2'"},
        {"test", "'test-game'"},
        {"maze", "'maze-game'"},
        {"x", "'x-game'"},
        {"\xe6\x97\xa5\xe6\x9c\xac", "'my-game'"},
        {"repository/.", "'repository'"},
    };
    scratch_file("repository/.git/HEAD", "");
    for (int32_t i = 0; i < QN_COUNT(CASES); i++) {
        assert_contains(run_quoin("new '%s'", CASES[i][0]).out, CASES[i][1]);
    }
}

TEST(an_odd_name_stays_text) {
    const command_result made = run_quoin("new 'it'\\''s \"${x}\" $(y) \\ @NAME@'");
    assert_contains(made.out, "`quoin run .`");
    assert_contains(made.out, "cd 'it'\\''s \"${x}\" $(y) \\ @NAME@'\n");
    assert_contains(run_command("cat it*/CMakeLists.txt").out, "project(it-s-x-y-name VERSION");
    assert_contains(run_command("grep -F .title it*/game.c").out,
                    "\"it's \\042\\044\\173x\\175\\042 \\044\\050y\\051 \\134 \\100NAME\\100\"");
}

TEST(a_copy_of_each_bundled_game_takes_the_new_name) {
    for (const qn_game *const *game = all_games; *game; game++) {
        const char *name = (*game)->tables.game;
        assert_int_equal(run_quoin("new my-%s --from %s", name, name).status, 0);
        assert_int_equal(run_command("grep -F '.game = \"my-%s\"' my-%s/game.c", name, name).status,
                         0);
        assert_string_equal(run_command("grep -rlF '\"game\": \"%s\"' my-%s", name, name).out, "");
    }
}

TEST(a_template_takes_the_new_title_too) {
    assert_int_equal(run_quoin("new Moonrise --from adventure").status, 0);
    assert_contains(run_command("grep -F .title Moonrise/game.c").out, "\"Moonrise\"");
    assert_int_equal(run_command("test -s Moonrise/assets/maps/island.world").status, 0);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(nothing_is_overwritten),
        cmocka_unit_test(wrong_usage_makes_no_folder),
        cmocka_unit_test(a_template_takes_the_new_title_too),
        cmocka_unit_test(the_name_comes_from_the_folder),
        cmocka_unit_test(an_odd_name_stays_text),
        cmocka_unit_test(a_copy_of_each_bundled_game_takes_the_new_name),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
