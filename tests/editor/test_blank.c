/* A new level holds next to nothing, and yet is one that the game can play and a file can hold. */
#include "editor/blank.h"
#include "support/support.h"

#include "games.h"

#include <quoin/assets.h>

static void check_game(const char *name, int32_t entities, bool is_beatable) {
    const qn_game *game = find_game(name);
    const qn_path assets = qn_assets_locate(name, NULL);
    qn_level like = {0};
    qn_level blank;
    qn_error err;
    assert_ok(qn_generate(game, NULL, 1, 1, assets.text, &like, &err), err);
    assert_ok(qn_level_blank(&blank, &like, &err), err);
    assert_int_equal(blank.placements.count, entities);
    assert_ok(qn_level_save(&blank, scratch_path("blank.json").text, &err), err);
    assert_int_equal(run_quoin("play %s --level blank.json --headless --ticks 60", name).status, 0);
    if (is_beatable) {
        assert_int_equal(run_quoin("solve %s --level blank.json", name).status, 0);
    }
    qn_level_free(&like);
    qn_level_free(&blank);
}

TEST(every_game_plays_its_blank_level) {
    check_game("platformer", 2, true);
    check_game("maze", 2, true);
    check_game("tower", 2, true);
    check_game("city", 1, false);
    check_game("gears", 0, false);
}

int main(void) {
    const struct CMUnitTest tests[] = {cmocka_unit_test(every_game_plays_its_blank_level)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
