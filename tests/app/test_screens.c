/* A game's own screens and keys, and the tools that its players get, in a real window. */
#include "app/probe.h"
#include "core/misuse.h"
#include "support/window.h"

#include <quoin/ui.h>

#include <string.h>

enum { OPEN_BAG, OPEN_NAME, LEAVE, PAUSE };
enum { BAG, NAME, CREDITS };
enum { POTION = 1, READ_CREDITS, RENAME, OPEN_FROM_PANEL };

typedef struct {
    int32_t potions, played;
    char name[32];
} run;

static void tick(void *state, qn_sim *sim) {
    ((run *)state)->played++;
    if (qn_pressed(sim, OPEN_BAG) || qn_sim_choice(sim) == OPEN_FROM_PANEL) {
        qn_sim_show_screen(sim, BAG);
    } else if (qn_pressed(sim, OPEN_NAME)) {
        qn_sim_show_screen(sim, NAME);
    } else if (qn_pressed(sim, LEAVE)) {
        qn_sim_ask_menu(sim, QN_MENU_QUIT);
    } else if (qn_pressed(sim, PAUSE)) {
        qn_sim_ask_menu(sim, QN_MENU_PAUSE);
    }
}

static void bag_tick(void *state, qn_sim *sim) {
    ((run *)state)->potions += qn_sim_choice(sim) == POTION;
    if (qn_sim_choice(sim) == READ_CREDITS) {
        qn_sim_show_screen(sim, CREDITS);
    } else if (qn_sim_choice(sim) == RENAME) {
        strncpy(((run *)state)->name, qn_sim_typed(sim), sizeof(run){0}.name - 1);
    }
}

static void bag_widgets(const qn_shot *shot, qn_ui *ui) {
    qn_menu_begin(shot, ui, "Bag", 0);
    if (qn_ui_button(ui, "Potion")) {
        qn_choose(shot, POTION, NULL);
    }
    if (qn_ui_button(ui, "Credits")) {
        qn_choose(shot, READ_CREDITS, NULL);
    }
    run copy = *(const run *)shot->state;
    if (qn_ui_field(ui, "Name", copy.name, sizeof copy.name)) {
        qn_choose(shot, RENAME, copy.name);
    }
    qn_ui_end_panel(ui);
}

/* One button, which fills the window and so lies under the bag. */
static void panel(const qn_shot *shot, qn_ui *ui, qn_session *session) {
    (void)session;
    const qn_rect screen = qn_ui_screen(ui);
    qn_menu_use_theme(shot, ui);
    qn_ui_begin_panel(ui, "bar", &(qn_panel){.width = screen.w, .bare = true});
    if (qn_ui_target(ui, "bag", screen.h)) {
        qn_choose(shot, OPEN_FROM_PANEL, NULL);
    }
    qn_ui_end_panel(ui);
}

static void name_tick(void *state, qn_sim *sim) {
    char *name = ((run *)state)->name;
    for (const char *typed = qn_sim_typed(sim); *typed; typed++) {
        const size_t length = strlen(name);
        if (*typed == '\n') {
            qn_sim_close_screen(sim);
        } else if (*typed == '\b') {
            name[length - (length > 0)] = '\0';
        } else if (length + 1 < sizeof(run){0}.name) {
            name[length] = *typed;
        }
    }
}

static void report(const void *state, const qn_sim *sim, qn_report *out) {
    (void)sim;
    const run *game = state;
    qn_report_int(out, "potions", game->potions);
    qn_report_int(out, "played", game->played);
    qn_report_text(out, "name", game->name);
}

static const qn_action ACTIONS[] = {{"bag", "Bag", "Tab"},
                                    {"name", "Name", "N"},
                                    {"leave", "Leave", "F11"},
                                    {"pause", "Pause", "Escape"}};
static const qn_cell_kind CELLS[] = {{"air", '.'}};
static const qn_screen SCREENS[] = {
    [BAG] = {"bag", bag_tick, .widgets = bag_widgets, .choices = READ_CREDITS},
    [NAME] = {"name", name_tick, .types = true},
    [CREDITS] = {"credits"},
};

static const qn_game game = {
    .tables = {.game = "screens", .cell_pixels = 16, .cells = QN_TABLE(CELLS)},
    .state_size = sizeof(run),
    .actions = QN_TABLE(ACTIONS),
    .screens = QN_TABLE(SCREENS),
    .tick = tick,
    .panel = panel,
    .report = report,
    .no_title = true,
};

static test_window *open_game(const char *arguments) {
    return window_open((window_desc){arguments, probe_program()});
}

static void press_until(test_window *window, const char *key, const char *screen) {
    window_key(window, key);
    window_wait_text(window, "own_screen", screen);
}

TEST(what_is_chosen_and_typed_reaches_the_rules_and_replays) {
    test_window *window = open_game("--record run --report");
    press_until(window, "Tab", "bag");
    const double played = window_number(window, "played");
    window_key(window, "Return");
    window_wait_number(window, "potions", 1, 1);
    window_key(window, "Down");
    press_until(window, "Return", "credits");
    assert_int_equal(window_number(window, "played"), played);
    press_until(window, "Return", "");
    press_until(window, "Tab", "bag");
    press_until(window, "Escape", "");
    assert_string_equal(window_text(window, "screen"), "game");

    press_until(window, "n", "name");
    window_type(window, "Anx");
    window_key(window, "BackSpace");
    window_key(window, "n");
    press_until(window, "Return", "");
    assert_string_equal(window_text(window, "name"), "Ann");
    window_run(window, "xdotool key F11");
    const command_result live = window_finish(window);
    assert_contains(live.out, "\"potions\": 1");
    assert_string_equal(run_command("'%s' --replay run --headless --report", probe_program()).out,
                        live.out);
}

TEST(a_field_names_the_hero_and_a_game_that_has_taken_escape_still_pauses) {
    test_window *window = open_game("play");
    press_until(window, "Tab", "bag");
    window_key(window, "Up");
    window_key(window, "Return");
    window_type(window, "Wanda");
    window_wait_text(window, "name", "Wanda");
    window_key(window, "Return");
    window_wait_ticks(window, 3);
    press_until(window, "Escape", "");
    window_key(window, "Escape");
    window_wait_text(window, "screen", "pause");
    window_key(window, "Escape");
    window_wait_ticks(window, 3);
    assert_string_equal(window_text(window, "screen"), "game");
    assert_string_equal(window_text(window, "name"), "Wanda");
    assert_string_equal(window_close(window).err, "");
}

TEST(a_panel_opens_a_screen_which_then_gets_every_click_over_it) {
    enum { POTION_X = 320, POTION_Y = 165 };
    test_window *window = open_game("play");
    window_click(window, POTION_X, POTION_Y, MOUSE_LEFT);
    window_wait_text(window, "own_screen", "bag");
    window_wait_ticks(window, 3);
    for (int32_t clicks = 1; clicks <= 3; clicks++) {
        window_click(window, POTION_X, POTION_Y, MOUSE_LEFT);
        window_wait_number(window, "potions", clicks, clicks);
    }
    assert_string_equal(window_close(window).err, "");
}

TEST(each_mistake_with_screens_is_named) {
    qn_error err;
    qn_sim *sim = qn_sim_create(&game, &(qn_sim_desc){0}, NULL);
    qn_sim_show_screen(sim, 3);
    assert_true(qn_misuse_take(&err));
    assert_contains(err.message, "qn_sim_show_screen: screen 3 is out of range");
    qn_sim_ask_menu(sim, QN_MENU_ITEM_COUNT);
    assert_true(qn_misuse_take(&err));
    assert_contains(err.message, "is no qn_menu_item");
    qn_choose(&(qn_shot){.sim = sim}, 0, NULL);
    assert_true(qn_misuse_take(&err));
    assert_contains(err.message, "qn_choose: the choice is 0");
    qn_sim_destroy(sim);

    qn_game twice = game;
    twice.screens = (const qn_screen[]){{"bag"}, {"name"}, {"bag"}};
    assert_null(qn_sim_create(&twice, &(qn_sim_desc){0}, &err));
    assert_contains(err.message, "two screens are called 'bag'");
}

static void run_ticks(qn_session *session, int32_t count) {
    for (int32_t i = 0; i < count; i++) {
        assert_true(qn_session_tick(session, (qn_input){0}, NULL));
    }
}

TEST(rewinding_plays_choices_again_and_goes_back_before_them) {
    qn_session *session = qn_session_create(&game, &(qn_session_desc){0}, NULL);
    const qn_sim *sim = qn_session_sim(session);
    const run *state = qn_sim_state(sim);
    assert_true(qn_session_tick(session, (qn_input){QN_BIT(OPEN_BAG)}, NULL));
    run_ticks(session, 4);
    assert_true(qn_session_choose(session, POTION, "日本語", NULL));
    run_ticks(session, 10);
    assert_int_equal(qn_session_rewind(session, 5), 5);
    assert_true(state->potions == 1 && qn_sim_screen(sim) == BAG);
    assert_int_equal(qn_session_rewind(session, 10), 10);
    run_ticks(session, 10);
    assert_true(state->potions == 0 && qn_sim_screen(sim) == QN_NO_SCREEN);
    assert_false(qn_session_choose(session, POTION, "\xff", NULL));
    qn_session_destroy(session);
}

TEST(random_input_makes_choices_and_a_game_saved_on_a_screen_goes_on_there) {
    const qn_path mash =
        qn_path_format("'%s' --random-input 2 --headless --report", probe_program());
    const command_result whole = run_command("%s --ticks 3000", mash.text);
    assert_null(strstr(whole.out, "\"potions\": 0"));
    int32_t saved_on_screens = 0;
    for (int32_t ticks = 300; ticks < 3000; ticks += 450) {
        const command_result part = run_command("%s --ticks %d --save s.save", mash.text, ticks);
        saved_on_screens += strstr(part.out, "\"own_screen\": \"\"") == NULL;
        assert_string_equal(run_command("%s --ticks 3000 --load s.save", mash.text).out, whole.out);
    }
    assert_true(saved_on_screens > 0);
}

TEST(the_maker_reaches_a_tool_whose_key_is_the_game_s_and_a_player_has_none) {
    test_window *window = open_game("play");
    window_key(window, "ctrl+Tab");
    assert_string_equal(window_text(window, "editor"), "open");
    window_close(window);

    window = open_game("--as-player");
    window_key(window, "F5");
    window_key_down(window, "BackSpace");
    assert_string_equal(window_text(window, "screen"), "game");
    window_key_up(window, "BackSpace");
    window_key(window, "ctrl+Tab");
    assert_string_equal(window_text(window, "editor"), "closed");
    window_close(window);
}

TEST(a_game_that_finds_the_mark_of_its_package_has_no_editor) {
    run_command("mkdir -p bin share/quoin/screens; cp '%s' bin/screens", probe_program());
    assert_int_equal(run_command("bin/screens edit --headless --ticks 1").status, 0);
    scratch_file("share/quoin/screens/.packaged", "");
    assert_contains(run_command("bin/screens edit --headless --ticks 1").err, "without the editor");
}

int main(int argc, char **argv) {
    if (argc > 1) {
        return qn_run(argc, argv, &game);
    }
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(what_is_chosen_and_typed_reaches_the_rules_and_replays),
        cmocka_unit_test(a_field_names_the_hero_and_a_game_that_has_taken_escape_still_pauses),
        cmocka_unit_test(a_panel_opens_a_screen_which_then_gets_every_click_over_it),
        cmocka_unit_test(each_mistake_with_screens_is_named),
        cmocka_unit_test(rewinding_plays_choices_again_and_goes_back_before_them),
        cmocka_unit_test(random_input_makes_choices_and_a_game_saved_on_a_screen_goes_on_there),
        cmocka_unit_test(the_maker_reaches_a_tool_whose_key_is_the_game_s_and_a_player_has_none),
        cmocka_unit_test(a_game_that_finds_the_mark_of_its_package_has_no_editor),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
