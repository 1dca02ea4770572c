/* Several players at one machine: their devices, bindings and prompts, and coming and going. */
#include "app/sitting.h"
#include "games.h"
#include "sim/party.h"
#include "support/support.h"

#include <quoin/prompt.h>

#define BUTTON(name) SDL_CONTROLLER_BUTTON_##name
#define KEY(name) SDL_SCANCODE_##name

/* Time stands still but for `step`. */
static void sit_again(sitting *self, int32_t players) {
    *self = (sitting){.assets = scratch_path(".")};
    self->play = (qn_play){.invocation = {"party", &party_game, self->assets.text},
                           .players = players,
                           .frozen = true};
    open_app(self);
}

static void sit(sitting *self, int32_t players) {
    run_command("rm -rf config");
    sit_again(self, players);
}

static void step(sitting *self, int32_t ticks) {
    self->app->steps = ticks;
    settle(self);
}

static void set_key(sitting *self, SDL_Scancode key, bool down) {
    SDL_PushEvent(&(SDL_Event){.key = {.type = down ? SDL_KEYDOWN : SDL_KEYUP,
                                       .state = down ? SDL_PRESSED : SDL_RELEASED,
                                       .keysym = {key, SDL_GetKeyFromScancode(key)}}});
    settle(self);
}

static void press(sitting *self, SDL_Scancode key) {
    set_key(self, key, true);
    set_key(self, key, false);
}

static void hold(sitting *self, SDL_Joystick *pad, SDL_GameControllerButton button) {
    SDL_JoystickSetVirtualButton(pad, button, SDL_PRESSED);
    settle(self);
}

/* A first player on the keyboard, and a second on the gamepad. */
static void sit_as_two(sitting *self) {
    sit(self, 0);
    press(self, KEY(Q));
    tap_on(self, self->pad, BUTTON(START));
}

static uint32_t players(const sitting *self) {
    return qn_sim_players(self->app->stage.sim);
}

static const party_state *party(const sitting *self) {
    return party_of(self->app->stage.sim);
}

static void assert_places(const sitting *self, int32_t a, int32_t b, int32_t c, int32_t d) {
    assert_memory_equal(party(self)->x, ((int32_t[]){a, b, c, d}), sizeof party(self)->x);
}

static const char *jump_prompt(const sitting *self, int32_t player) {
    const qn_shot shot = qn_stage_aim(&self->app->stage, self->display.canvas, 1);
    const qn_shot own = qn_shot_for(&shot, player);
    return qn_shot_key_name(&own, PARTY_JUMP);
}

static const char *message(const sitting *self) {
    const qn_toasts *toasts = &self->app->toasts;
    return toasts->count > 0 ? toasts->items[toasts->count - 1].text.message : "";
}

static void open_page(sitting *self, qn_page_id page) {
    qn_menu_open(&self->app->menu, page);
    settle(self);
}

TEST(one_alone_is_worked_by_every_device_and_pauses_with_start) {
    sitting self;
    sit(&self, 0);
    press(&self, KEY(D));
    step(&self, 2);
    for (int32_t i = 0; i < 6; i++) {
        tap_on(&self, self.pad, BUTTON(DPAD_RIGHT));
        step(&self, 2);
    }
    assert_places(&self, 7, 0, 0, 0);
    tap_on(&self, self.pad, BUTTON(START));
    assert_int_equal(qn_menu_page(&self.app->menu), QN_PAGE_PAUSE);
    assert_int_equal(players(&self), 0x1);
    stand(&self);
}

TEST(start_on_another_gamepad_joins_with_its_own_input_and_prompts) {
    sitting self;
    sit(&self, 0);
    set_key(&self, KEY(D), true);
    tap_on(&self, self.pad, BUTTON(X));
    assert_string_equal(message(&self), "Press Start to join");
    tap_on(&self, self.pad, BUTTON(START));
    assert_string_equal(message(&self), "Player 2 has joined.");
    assert_false(qn_app_in_menu(self.app));
    SDL_Joystick *third = plug_in(&self, 2);
    hold(&self, third, BUTTON(DPAD_LEFT));
    hold(&self, self.pad, BUTTON(DPAD_LEFT));
    step(&self, 3);
    assert_places(&self, 3, -3, 0, 0);
    tap_on(&self, third, BUTTON(START));
    step(&self, 2);
    assert_places(&self, 5, -5, -2, 0);
    assert_string_equal(jump_prompt(&self, 0), "Space");
    assert_string_equal(jump_prompt(&self, 2), "Pad A");
    unplug(&self, third);
    stand(&self);
}

TEST(gamepads_that_are_plugged_in_again_return_to_their_players_in_any_order) {
    sitting self;
    sit_as_two(&self);
    SDL_Joystick *third = plug_in(&self, 2);
    tap_on(&self, third, BUTTON(START));
    hold(&self, third, BUTTON(DPAD_RIGHT));
    step(&self, 1);
    unplug(&self, third);
    assert_string_equal(message(&self), "Player 3's gamepad was unplugged");
    step(&self, 1);
    assert_places(&self, 0, 0, 1, 0);
    self.app->frozen = false;
    unplug(&self, self.pad);
    assert_int_equal(qn_menu_page(&self.app->menu), QN_PAGE_PAUSE);
    self.app->frozen = true;
    press(&self, KEY(ESCAPE));

    third = plug_in(&self, 2);
    self.pad = plug_in(&self, 1);
    hold(&self, third, BUTTON(DPAD_RIGHT));
    hold(&self, self.pad, BUTTON(DPAD_LEFT));
    step(&self, 2);
    assert_places(&self, 0, -2, 3, 0);
    unplug(&self, third);
    stand(&self);
}

TEST(a_spare_gamepad_stands_in_until_the_lost_one_is_back) {
    sitting self;
    sit_as_two(&self);
    unplug(&self, self.pad);
    SDL_Joystick *spare = plug_in(&self, 2);
    hold(&self, spare, BUTTON(DPAD_RIGHT));
    step(&self, 2);
    self.pad = plug_in(&self, 1);
    step(&self, 2);
    assert_places(&self, 0, 2, 0, 0);
    assert_int_equal(players(&self), 0x3);
    unplug(&self, spare);
    stand(&self);
}

TEST(players_from_the_command_line_get_the_keyboard_s_halves_and_then_gamepads) {
    sitting self;
    sit(&self, 3);
    set_key(&self, KEY(D), true);
    set_key(&self, KEY(LEFT), true);
    hold(&self, self.pad, BUTTON(DPAD_RIGHT));
    press(&self, KEY(SLASH));
    step(&self, 2);
    assert_places(&self, 2, -2, 2, 0);
    assert_int_equal(party(&self)->jumps[1], 1);
    assert_int_equal(party(&self)->jumps_by_anyone, 1);
    assert_string_equal(jump_prompt(&self, 1), "/");
    stand(&self);
}

TEST(the_players_page_adds_one_on_the_keyboard_and_lets_the_first_leave) {
    sitting self;
    sit(&self, 0);
    press(&self, KEY(Q));
    open_page(&self, QN_PAGE_PLAYERS);
    press(&self, KEY(RETURN));
    assert_int_equal(players(&self), 0x3);
    press(&self, KEY(RETURN));
    assert_int_equal(players(&self), 0x3); /* It asks first. */
    press(&self, KEY(RETURN));
    assert_int_equal(players(&self), 0x2);
    press(&self, KEY(ESCAPE));
    set_key(&self, KEY(D), true);
    step(&self, 2);
    assert_places(&self, 0, 2, 0, 0);
    stand(&self);
}

TEST(rewinding_and_starting_over_send_nobody_away) {
    sitting self;
    sit(&self, 0);
    press(&self, KEY(Q));
    step(&self, 5);
    tap_on(&self, self.pad, BUTTON(START));
    step(&self, 5);
    qn_session_rewind(self.app->stage.session, 8);
    assert_int_equal(players(&self), 0x1);
    settle(&self);
    assert_int_equal(players(&self), 0x3);
    self.app->wants_restart = true;
    settle(&self);
    assert_int_equal(players(&self), 0x3);
    stand(&self);
}

/* There is no match to advance, so the app reads its events and takes no whole turn. */
TEST(online_nobody_joins_here_and_every_device_works_the_one_who_is_here) {
    sitting self;
    sit(&self, 3);
    set_key(&self, KEY(D), true);
    hold(&self, self.pad, BUTTON(A));
    SDL_Joystick *spare = plug_in(&self, 2);
    tap_on(&self, spare, BUTTON(X));
    self.app->stage.local_players = 0x4;
    qn_app_seat_players(self.app);
    const qn_inputs inputs = qn_app_take_inputs(self.app);
    assert_int_equal(inputs.of[0].held | inputs.of[1].held, 0);
    assert_int_equal(inputs.of[2].held,
                     QN_BIT(PARTY_RIGHT) | QN_BIT(PARTY_JUMP) | QN_BIT(QN_ACTION_CONFIRM));
    SDL_JoystickSetVirtualButton(spare, BUTTON(START), SDL_PRESSED);
    qn_app_read_events(self.app);
    qn_app_seat_players(self.app);
    qn_app_prepare_menu(self.app);
    assert_true(qn_app_in_menu(self.app));
    assert_int_equal(players(&self), 0x7);
    assert_false(self.app->menu.offers & QN_BIT(QN_MENU_PLAYERS));
    self.app->stage.local_players = 0;
    unplug(&self, spare);
    stand(&self);
}

TEST(a_choice_on_a_screen_is_of_the_player_who_pressed) {
    sitting self;
    sit_as_two(&self);
    press(&self, KEY(HOME));
    step(&self, 2);
    tap_on(&self, self.pad, BUTTON(A));
    step(&self, 1);
    assert_int_equal(party(&self)->votes[0], 0);
    assert_int_equal(party(&self)->votes[1], 1);
    stand(&self);
}

TEST(the_controls_page_changes_the_bindings_of_who_opened_it_and_they_are_kept) {
    sitting self;
    sit_as_two(&self);
    open_page(&self, QN_PAGE_CONTROLS);
    for (int32_t row = 0; row <= PARTY_JUMP; row++) {
        tap_on(&self, self.pad, BUTTON(DPAD_DOWN));
    }
    tap_on(&self, self.pad, BUTTON(A));
    tap_on(&self, self.pad, BUTTON(X));
    qn_app_save(self.app);
    stand(&self);
    assert_string_equal(run_command("tr -d ' \\n' < config/quoin/party/settings.json").out,
                        "{\"version\":1,\"bindings_2\":{\"jump\":\"PadX,Space\"}}");
    sit_again(&self, 2);
    assert_string_equal(jump_prompt(&self, 0), "Space");
    assert_string_equal(jump_prompt(&self, 1), "Pad X");
    stand(&self);
}

static void assert_halves_are_apart_and_whole(const qn_bindings *layouts) {
    for (int32_t action = 0; action < layouts->game->action_count; action++) {
        const bool has_keys = qn_binding_of_device(&layouts->actions[action], false).count > 0;
        const qn_binding *left = &layouts[QN_LAYOUT_LEFT_KEYS].actions[action];
        assert_int_equal(left->count > 0, has_keys);
        assert_int_equal(layouts[QN_LAYOUT_RIGHT_KEYS].actions[action].count > 0, has_keys);
        for (int32_t i = 0; i < left->count; i++) {
            assert_false(qn_bindings_claim(&layouts[QN_LAYOUT_RIGHT_KEYS], left->controls[i]));
        }
    }
}

TEST(the_halves_have_a_key_for_each_action_and_none_in_common_however_they_are_rebound) {
    const char *const names[] = {"platformer", "tower", "maze", "city"};
    qn_rng rng = qn_rng_seed(1);
    for (int32_t i = 0; i < QN_COUNT(names); i++) {
        const qn_game *game = find_game(names[i]);
        qn_bindings layouts[QN_LAYOUT_COUNT];
        for (int32_t layout = 0; layout < QN_LAYOUT_COUNT; layout++) {
            assert_true(qn_layout_reset(&layouts[layout], game, layout, NULL));
        }
        assert_false(qn_layouts_rebind(layouts, QN_LAYOUT_LEFT_KEYS, 0, QN_CONTROL_PAD_A));
        for (int32_t change = 0; change < 200; change++) {
            assert_halves_are_apart_and_whole(layouts);
            const int32_t half = QN_LAYOUT_LEFT_KEYS + qn_rng_below(&rng, 2);
            const int32_t action = qn_rng_below(&rng, game->action_count);
            qn_layouts_rebind(layouts, half, action, qn_rng_range(&rng, KEY(A), KEY(Z)));
        }
    }
}

static void change_at_random(qn_seats *seats, qn_rng *rng) {
    const int32_t pad = qn_rng_below(rng, 4);
    const int32_t device = seats->plugged & QN_BIT(pad) ? pad : QN_DEVICE_KEYS;
    const int32_t what = qn_rng_below(rng, 8);
    if (what == 0) {
        qn_seats_set(seats, (uint32_t)qn_rng_range(rng, 1, 0xf), QN_MAX_PLAYERS);
    } else if (what == 1) {
        qn_seats_leave(seats, pad);
    } else if (what == 2) {
        qn_seats_plug(seats, seats->plugged ^ QN_BIT(pad));
    } else if (what == 3 && qn_seats_can_join(seats, device)) {
        qn_seats_join(seats, device);
    } else {
        qn_seats_press(seats, device, what == 4 ? QN_CONTROL_PAD_START : QN_CONTROL_PAD_A,
                       qn_seats_owner(seats, device));
    }
}

TEST(whatever_happens_somebody_plays_and_no_device_has_too_many_hands) {
    qn_rng rng = qn_rng_seed(1);
    qn_seats seats = {0};
    qn_seats_set(&seats, 1, QN_MAX_PLAYERS);
    for (int32_t change = 0; change < sweep_size(50000, 5000000); change++) {
        change_at_random(&seats, &rng);
        assert_in_range(seats.players, 1, 0xf);
        for (int32_t device = 0; device < QN_DEVICE_COUNT; device++) {
            assert_in_range(__builtin_popcount(qn_seats_holders(&seats, device)), 0,
                            device == QN_DEVICE_KEYS ? 2 : 1);
        }
    }
}

int main(void) {
    use_dummy_devices();
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(one_alone_is_worked_by_every_device_and_pauses_with_start),
        cmocka_unit_test(start_on_another_gamepad_joins_with_its_own_input_and_prompts),
        cmocka_unit_test(gamepads_that_are_plugged_in_again_return_to_their_players_in_any_order),
        cmocka_unit_test(a_spare_gamepad_stands_in_until_the_lost_one_is_back),
        cmocka_unit_test(players_from_the_command_line_get_the_keyboard_s_halves_and_then_gamepads),
        cmocka_unit_test(the_players_page_adds_one_on_the_keyboard_and_lets_the_first_leave),
        cmocka_unit_test(rewinding_and_starting_over_send_nobody_away),
        cmocka_unit_test(online_nobody_joins_here_and_every_device_works_the_one_who_is_here),
        cmocka_unit_test(a_choice_on_a_screen_is_of_the_player_who_pressed),
        cmocka_unit_test(the_controls_page_changes_the_bindings_of_who_opened_it_and_they_are_kept),
        cmocka_unit_test(
            the_halves_have_a_key_for_each_action_and_none_in_common_however_they_are_rebound),
        cmocka_unit_test(whatever_happens_somebody_plays_and_no_device_has_too_many_hands),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
