/* Work is not lost to a dropped file, a gamepad's answer or starting over. The app runs here a
 * turn at a time, on SDL's dummy display, with a virtual gamepad. */
#include "app/sitting.h"
#include "editor/parts.h"
#include "games.h"
#include "sim/editing.h"
#include "support/support.h"
#include "ui/host.h"

/* Generates "mine.json" and plays it. */
static void sit(sitting *self, const char *name) {
    const qn_game *game = find_game(name);
    run_command("rm -rf config *.json");
    assert_int_equal(run_quoin("generate %s --seed 1 -o mine.json", name).status, 0);
    *self = (sitting){.assets = qn_assets_locate(name, NULL), .file = scratch_path("mine.json")};
    self->play = (qn_play){.invocation = {name, game, self->assets.text},
                           .start.level_path = self->file.text,
                           .edit_path = self->file.text};
    open_app(self);
}

static void tap(sitting *self, SDL_GameControllerButton button) {
    tap_on(self, self->pad, button);
}

static void flick_up(sitting *self) {
    SDL_JoystickSetVirtualAxis(self->pad, SDL_CONTROLLER_AXIS_LEFTY, SDL_JOYSTICK_AXIS_MIN);
    settle(self);
    SDL_JoystickSetVirtualAxis(self->pad, SDL_CONTROLLER_AXIS_LEFTY, 0);
    settle(self);
}

static void press_with(sitting *self, Uint16 modifiers, char letter) {
    const SDL_Scancode place = (SDL_Scancode)(SDL_SCANCODE_A + letter - 'a');
    SDL_Event event = {
        .key = {.type = SDL_KEYDOWN, .state = SDL_PRESSED, .keysym = {place, letter, modifiers}}};
    SDL_PushEvent(&event);
    event.key.type = SDL_KEYUP;
    event.key.state = SDL_RELEASED;
    SDL_PushEvent(&event);
    settle(self);
}

static void tell_window(sitting *self, Uint8 what) {
    SDL_PushEvent(&(SDL_Event){.window = {.type = SDL_WINDOWEVENT, .event = what}});
    settle(self);
}

static void push_drop(const char *name) {
    char *path = SDL_strdup(scratch_path(name).text);
    SDL_PushEvent(&(SDL_Event){.drop = {.type = SDL_DROPFILE, .file = path}});
}

static void drop(sitting *self, const char *name) {
    push_drop(name);
    settle(self);
}

static uint64_t level_hash(const sitting *self) {
    return qn_sim_level_hash(self->app->stage.sim);
}

static uint64_t file_hash(const sitting *self, const char *name) {
    qn_level level = {0};
    qn_error err;
    const qn_tables *tables = &self->play.invocation.game->tables;
    assert_ok(qn_level_load(&level, tables, scratch_path(name).text, &err), err);
    const uint64_t hash = qn_level_hash(&level);
    qn_level_free(&level);
    return hash;
}

/* Returns the level's hash afterwards. */
static uint64_t edit(sitting *self) {
    qn_session *session = self->app->stage.session;
    qn_session_draft(session)->placements.items[0].at.x++;
    qn_session_apply(session);
    qn_session_end_step(session);
    assert_true(qn_session_unsaved(session));
    return level_hash(self);
}

static const char *screen(const sitting *self) {
    return qn_editor_screen_name(self->app->editor);
}

TEST(a_file_dropped_on_the_pause_menu_waits_for_the_pad_s_answer) {
    sitting self;
    sit(&self, "platformer");
    run_quoin("generate platformer --seed 2 -o other.json");
    const uint64_t edited = edit(&self);
    tell_window(&self, SDL_WINDOWEVENT_FOCUS_LOST);
    scratch_file("broken.json", "{");
    drop(&self, "broken.json");
    assert_int_equal(qn_menu_page(&self.app->menu), QN_PAGE_PAUSE);

    drop(&self, "other.json");
    assert_int_equal(qn_menu_page(&self.app->menu), QN_PAGE_NONE);
    assert_string_equal(screen(&self), "unsaved");
    tap(&self, SDL_CONTROLLER_BUTTON_B);
    assert_string_equal(screen(&self), "closed");
    assert_int_equal(level_hash(&self), edited);

    drop(&self, "other.json");
    tap(&self, SDL_CONTROLLER_BUTTON_A);
    assert_int_equal(file_hash(&self, "mine.json"), edited);
    assert_int_equal(level_hash(&self), file_hash(&self, "other.json"));

    edit(&self);
    drop(&self, "mine.json");
    tap(&self, SDL_CONTROLLER_BUTTON_DPAD_RIGHT);
    tap(&self, SDL_CONTROLLER_BUTTON_A);
    assert_int_equal(level_hash(&self), edited);
    run_quoin("generate platformer --seed 2 -o same.json");
    assert_int_equal(file_hash(&self, "other.json"), file_hash(&self, "same.json"));
    stand(&self);
}

static void press_escape(sitting *self) {
    SDL_Event key = {.key = {SDL_KEYDOWN, .state = SDL_PRESSED, .keysym = {SDL_SCANCODE_ESCAPE}}};
    SDL_PushEvent(&key);
    key.key.type = SDL_KEYUP;
    key.key.state = SDL_RELEASED;
    SDL_PushEvent(&key);
    settle(self);
}

TEST(keys_are_the_input_method_s_while_it_composes) {
    sitting self;
    sit(&self, "gears");
    SDL_PushEvent(&(SDL_Event){.edit = {SDL_TEXTEDITING, .text = "にほ"}});
    press_escape(&self);
    assert_string_equal(self.display.composing.text, "にほ");
    assert_false(qn_app_in_menu(self.app));
    SDL_PushEvent(&(SDL_Event){.text = {SDL_TEXTINPUT, .text = "日本"}});
    press_escape(&self);
    assert_true(qn_app_in_menu(self.app));
    stand(&self);
}

TEST(a_stick_used_in_the_menu_does_not_aim_the_answer_that_follows) {
    sitting self;
    sit(&self, "platformer");
    const uint64_t edited = edit(&self);
    tap(&self, SDL_CONTROLLER_BUTTON_START);
    flick_up(&self);
    tap(&self, SDL_CONTROLLER_BUTTON_A);
    assert_string_equal(screen(&self), "unsaved");
    tap(&self, SDL_CONTROLLER_BUTTON_A);
    assert_true(qn_editor_lets_leave(self.app->editor));
    assert_int_equal(file_hash(&self, "mine.json"), edited);
    stand(&self);
}

static bool autosaves_after_a_tick(sitting *self) {
    self->app->steps = 1;
    settle(self);
    qn_app_autosave(self->app);
    qn_app_collect_saves(self->app, true);
    return run_command("rm config/quoin/adventure/saves/auto.save").status == 0;
}

/* Or Continue would bring back edits that were thrown away on leaving. */
TEST(there_is_no_autosave_while_another_room_has_unsaved_edits) {
    run_command("rm -rf config");
    sitting self = {.assets = qn_assets_locate("adventure", NULL)};
    self.play = (qn_play){.invocation = {"adventure", find_game("adventure"), self.assets.text},
                          .frozen = true};
    open_app(&self);
    qn_session *session = self.app->stage.session;
    assert_true(qn_session_go_to(session, "house", NULL));
    assert_true(autosaves_after_a_tick(&self));
    edit(&self);
    assert_true(qn_session_go_to(session, "village", NULL));
    assert_false(autosaves_after_a_tick(&self));
    stand(&self);
}

TEST(leaving_in_a_fade_autosaves_unless_the_run_is_ending) {
    run_command("rm -rf config");
    sitting self = {.assets = qn_assets_locate("adventure", NULL)};
    self.play = (qn_play){.invocation = {"adventure", find_game("adventure"), self.assets.text},
                          .frozen = true};
    open_app(&self);
    assert_true(qn_session_go_to(self.app->stage.session, "house", NULL));
    qn_sim *sim = (qn_sim *)self.app->stage.sim;
    qn_sim_go_to(sim, "village");
    for (int32_t tick = 1; tick < 2 * QN_FADE_TICKS - 1; tick++) {
        assert_true(autosaves_after_a_tick(&self));
        assert_true(qn_sim_fade(sim) > 0);
    }
    qn_sim_game_over(sim);
    assert_false(autosaves_after_a_tick(&self));
    stand(&self);
}

TEST(starting_over_keeps_what_was_saved) {
    sitting self;
    sit(&self, "platformer");
    const uint64_t edited = edit(&self);
    qn_editor_open(self.app->editor);
    press_with(&self, KMOD_LCTRL, 's');
    tap(&self, SDL_CONTROLLER_BUTTON_START);
    tap(&self, SDL_CONTROLLER_BUTTON_DPAD_UP);
    tap(&self, SDL_CONTROLLER_BUTTON_DPAD_UP);
    tap(&self, SDL_CONTROLLER_BUTTON_A);
    assert_string_equal(screen(&self), "closed");
    assert_int_equal(level_hash(&self), edited);
    stand(&self);
}

TEST(a_new_level_takes_a_name_but_never_a_file) {
    sitting self;
    sit(&self, "platformer");
    const qn_session *session = self.app->stage.session;
    qn_editor_open(self.app->editor);
    press_with(&self, KMOD_LCTRL, 'n');
    assert_string_equal(qn_session_file(session), "");
    press_with(&self, KMOD_LCTRL, 'z');
    assert_string_equal(qn_session_file(session), self.file.text);

    qn_session_set_saved(self.app->stage.session, true);
    assert_true(qn_file_remove(self.file.text, NULL));
    press_with(&self, KMOD_LCTRL, 'n');
    press_with(&self, KMOD_LCTRL, 's');
    assert_int_equal(file_hash(&self, "mine.json"), level_hash(&self));
    stand(&self);
}

TEST(a_game_s_panel_and_the_editor_agree_on_the_file) {
    sitting self;
    sit(&self, "gears");
    const uint64_t first = file_hash(&self, "mine.json");
    qn_session_save_level(self.app->stage.session, scratch_path("copy.json").text, NULL);
    const uint64_t copied = file_hash(&self, "copy.json");

    /* A chooser that a drop has put aside must not come up again as the workshop's. */
    qn_editor_open(self.app->editor);
    press_with(&self, KMOD_LCTRL, 'o');
    drop(&self, "copy.json");
    assert_false(qn_ui_is_choosing_file(self.app->ui));

    drop(&self, "mine.json");
    edit(&self);
    qn_session_save_level(self.app->stage.session, scratch_path("copy.json").text, NULL);
    edit(&self);
    tell_window(&self, SDL_WINDOWEVENT_CLOSE);
    tap(&self, SDL_CONTROLLER_BUTTON_A);
    assert_true(qn_editor_lets_leave(self.app->editor));
    assert_int_equal(file_hash(&self, "mine.json"), first);
    assert_int_not_equal(file_hash(&self, "copy.json"), copied);
    stand(&self);
}

TEST(a_pad_saves_a_second_level_beside_the_first) {
    sitting self;
    sit(&self, "platformer");
    const uint64_t first = file_hash(&self, "mine.json");
    const uint64_t edited = edit(&self);
    qn_editor_open(self.app->editor);
    press_with(&self, KMOD_LCTRL | KMOD_LSHIFT, 's');
    tap(&self, SDL_CONTROLLER_BUTTON_A);
    assert_int_equal(file_hash(&self, "mine-2.json"), edited);
    assert_int_equal(file_hash(&self, "mine.json"), first);
    stand(&self);
}

TEST(a_pad_undoes_and_redoes_in_a_game_s_panel_and_in_the_editor) {
    sitting self;
    sit(&self, "gears");
    const uint64_t first = level_hash(&self);
    const uint64_t edited = edit(&self);
    for (int32_t i = 0; i < 2; i++) {
        tap(&self, SDL_CONTROLLER_BUTTON_Y);
        assert_int_equal(level_hash(&self), first);
        tap(&self, SDL_CONTROLLER_BUTTON_RIGHTSHOULDER);
        assert_int_equal(level_hash(&self), edited);
        qn_editor_open(self.app->editor);
    }
    stand(&self);
}

TEST(old_work_is_not_recovered_over_a_newer_file) {
    sitting self;
    sit(&self, "platformer");
    const uint64_t edited = edit(&self);
    qn_app_destroy(self.app); /* As a signal does. */
    run_command("touch -d '1 hour ago' config/quoin/autosave/*");
    self.app = qn_app_create(&self.play, &self.display, NULL);
    settle(&self);
    assert_string_equal(screen(&self), "recover");
    tap(&self, SDL_CONTROLLER_BUTTON_A);
    assert_int_equal(level_hash(&self), edited);
    assert_string_equal(qn_session_file(self.app->stage.session), "");
    stand(&self);
}

TEST(the_launcher_opens_a_dropped_level_in_its_game) {
    run_command("rm -rf config");
    run_quoin("generate maze --seed 1 -o mine.json");
    qn_path trace = scratch_path("trace");
    char *argv[] = {"quoin", "--renderer=cpu", "--size=320x180", "--trace", trace.text};
    assert_int_equal(SDL_InitSubSystem(SDL_INIT_EVENTS), 0);
    push_drop("absent.json");
    push_drop("mine.json");
    SDL_PushEvent(&(SDL_Event){.type = SDL_QUIT});
    assert_int_equal(qn_command_launcher("quoin", all_games, QN_COUNT(argv), argv), QN_EXIT_DONE);
    SDL_Quit();
    const command_result last = run_command("tail -n 1 trace");
    assert_contains(last.out, "\"game\": \"maze\"");
    assert_contains(last.out, "\"editor\": \"open\"");
}

static void click(sitting *self, int32_t x, int32_t y) {
    SDL_Event event = {.button = {.type = SDL_MOUSEBUTTONDOWN,
                                  .button = SDL_BUTTON_LEFT,
                                  .state = SDL_PRESSED,
                                  .x = x,
                                  .y = y}};
    SDL_PushEvent(&event);
    event.button.type = SDL_MOUSEBUTTONUP;
    event.button.state = SDL_RELEASED;
    SDL_PushEvent(&event);
    settle(self);
}

TEST(closing_the_window_asks_about_a_number_being_typed) {
    enum { FIELD_X = 295, FIELD_Y = 43 }; /* The selected entity's X. */
    sitting self;
    sit(&self, "platformer");
    qn_editor_open(self.app->editor);
    qn_tools_choose(&self.app->editor->tools,
                    qn_sim_level(self.app->stage.sim)->placements.items[0].id);
    settle(&self);
    click(&self, FIELD_X, FIELD_Y);
    SDL_PushEvent(&(SDL_Event){.text = {.type = SDL_TEXTINPUT, .text = "9"}});
    tell_window(&self, SDL_WINDOWEVENT_CLOSE);
    assert_string_equal(screen(&self), "unsaved");
    assert_float_equal(qn_sim_level(self.app->stage.sim)->placements.items[0].at.x, 9, 0);
    stand(&self);
}

int main(void) {
    use_dummy_devices();
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_file_dropped_on_the_pause_menu_waits_for_the_pad_s_answer),
        cmocka_unit_test(keys_are_the_input_method_s_while_it_composes),
        cmocka_unit_test(a_stick_used_in_the_menu_does_not_aim_the_answer_that_follows),
        cmocka_unit_test(there_is_no_autosave_while_another_room_has_unsaved_edits),
        cmocka_unit_test(leaving_in_a_fade_autosaves_unless_the_run_is_ending),
        cmocka_unit_test(starting_over_keeps_what_was_saved),
        cmocka_unit_test(a_new_level_takes_a_name_but_never_a_file),
        cmocka_unit_test(a_game_s_panel_and_the_editor_agree_on_the_file),
        cmocka_unit_test(a_pad_saves_a_second_level_beside_the_first),
        cmocka_unit_test(a_pad_undoes_and_redoes_in_a_game_s_panel_and_in_the_editor),
        cmocka_unit_test(old_work_is_not_recovered_over_a_newer_file),
        cmocka_unit_test(the_launcher_opens_a_dropped_level_in_its_game),
        cmocka_unit_test(closing_the_window_asks_about_a_number_being_typed),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
