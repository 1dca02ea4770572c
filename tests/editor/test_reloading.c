/* A level's file may change while another level is being played. */
#include "support/support.h"

#include "editor/editor.h"
#include "platformer/rules/platformer.h"

#include <quoin/stage.h>

static void ignore(void *context, const char *text, bool is_error) {
    (void)context;
    (void)text;
    assert_false(is_error);
}

static void run(qn_stage *stage, qn_editor *editor, qn_input input) {
    assert_true(qn_session_tick(stage->session, input, NULL));
    qn_editor_do_chores(editor);
}

static qn_level load(const qn_game *game, const qn_path *path) {
    qn_level level = {0};
    assert_true(qn_level_load(&level, &game->tables, path->text, NULL));
    return level;
}

TEST(coming_back_to_a_level_gives_its_file_as_it_is_now) {
    const qn_game *game = &platformer_game;
    qn_path path = scratch_path("mine.json");
    run_quoin("generate platformer --seed 1 --set length=24 -o mine.json");
    qn_level level = load(game, &path);
    qn_stage stage;
    const qn_session_desc desc = {.sim = {.level = &level, .skip_title = true}};
    assert_true(qn_stage_open(&stage, game, &desc, NULL));
    qn_editor *editor =
        qn_editor_create(&(qn_editor_desc){.stage = &stage, .path = path.text, .notify = ignore});
    while (qn_sim_level(stage.sim)->number == 1) {
        run(&stage, editor, qn_session_demo_input(stage.session));
    }

    run_quoin("generate platformer --seed 2 --set length=30 -o mine.json");
    qn_level_free(&level);
    level = load(game, &path);
    qn_sim_go_to_title((qn_sim *)stage.sim); /* As the end of a run does. */
    for (int32_t tick = 0; tick < 2 * QN_TICKS_PER_SECOND; tick++) {
        run(&stage, editor, (qn_input){0});
    }
    assert_int_equal(qn_sim_level_hash(stage.sim), qn_level_hash(&level));
    qn_level_free(&level);
    qn_editor_destroy(editor);
    qn_stage_close(&stage);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(coming_back_to_a_level_gives_its_file_as_it_is_now)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
