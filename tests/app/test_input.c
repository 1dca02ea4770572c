/* From events to the input of each tick, and from frames to ticks. */
#include "app/devices.h"
#include "app/pad_mouse.h"
#include "app/probe.h"
#include "app/tick_clock.h"
#include "app/ui_feed.h"
#include "support/support.h"

#include <SDL.h>

typedef struct {
    qn_game game;
    qn_bindings bindings;
    qn_live_input live;
    qn_window *window;
    qn_events *events;
} player;

static void start(player *p) {
    *p = (player){.game = probe_game};
    p->game.uses = QN_USES_STICK | QN_USES_LOOK;
    assert_true(qn_bindings_reset(&p->bindings, &p->game, NULL));
}

static void set_key(player *p, const char *name, bool down) {
    const qn_event event = {QN_EVENT_CONTROL, qn_control_named(name), down, down, !down};
    qn_live_input_read(&p->live, &p->bindings, &event);
}

static qn_input take(player *p) {
    qn_event event;
    while (p->events && qn_events_next(p->events, &event)) {
        qn_live_input_read(&p->live, &p->bindings, &event);
    }
    return qn_live_input_take(&p->live, &p->bindings, (qn_live_view){.sensitivity = 1});
}

TEST(two_taps_between_ticks_are_two_presses) {
    player p;
    start(&p);
    for (int32_t i = 0; i < 4; i++) {
        set_key(&p, "Space", i % 2 == 0);
    }
    const uint32_t expected[] = {QN_BIT(PROBE_JUMP), 0, QN_BIT(PROBE_JUMP), 0, 0};
    for (int32_t i = 0; i < QN_COUNT(expected); i++) {
        assert_int_equal(take(&p).held, expected[i]);
    }
}

TEST(the_mouse_or_the_right_stick_aims_whichever_moved_last) {
    player p;
    start(&p);
    p.game.uses = QN_USES_AIM;
    qn_devices devices = {0};
    qn_seats_set(&devices.seats, 1, 1);
    const qn_live_view view = {.aim = {1, 0}};
    const struct {
        qn_event event;
        int16_t x, y;
    } steps[] = {
        {{QN_EVENT_CONTROL, QN_CONTROL_W, 1}, 0, 0},
        {{QN_EVENT_POINTER}, QN_STICK_FULL, 0},
        {{QN_EVENT_CONTROL, QN_CONTROL_AIM_DOWN, 1}, 0, QN_STICK_FULL},
        {{QN_EVENT_CONTROL, QN_CONTROL_AIM_DOWN, 0}, 0, 0},
        {{QN_EVENT_POINTER}, QN_STICK_FULL, 0},
    };
    for (int32_t i = 0; i < QN_COUNT(steps); i++) {
        qn_devices_read(&devices, &p.bindings, &steps[i].event);
        const qn_input input = qn_devices_take(&devices, &p.bindings, view).of[0];
        assert_int_equal(input.look_x, steps[i].x);
        assert_int_equal(input.look_y, steps[i].y);
    }
    p.game.uses |= QN_USES_LOOK;
    qn_error err;
    assert_false(qn_bindings_reset(&p.bindings, &p.game, &err));
    assert_contains(err.message, "not both");
}

TEST(an_action_is_held_while_any_of_its_keys_is) {
    player p;
    start(&p);
    set_key(&p, "Space", true);
    assert_int_equal(take(&p).held, QN_BIT(PROBE_JUMP));
    set_key(&p, "W", true);
    set_key(&p, "Space", false);
    assert_int_equal(take(&p).held, QN_BIT(PROBE_JUMP));
    set_key(&p, "W", false);
    assert_int_equal(take(&p).held, 0);
}

TEST(slow_mouse_motion_adds_up_to_a_whole_turn) {
    enum { COUNTS_PER_TURN = 3600 };
    player p;
    start(&p);
    int32_t turned = 0;
    for (int32_t i = 0; i < COUNTS_PER_TURN; i++) {
        qn_live_input_read(&p.live, &p.bindings, &(qn_event){QN_EVENT_POINTER, .motion = {1, 0}});
        turned += take(&p).look_x;
    }
    assert_in_range(turned, QN_LOOK_PER_TURN - 1, QN_LOOK_PER_TURN);
}

static void assert_bound(const player *p, int32_t action, const char *expected) {
    qn_buffer text = {0};
    qn_binding_print(&p->bindings.actions[action], &text);
    assert_string_equal(text.bytes, expected);
    qn_buffer_free(&text);
}

TEST(rebinding_keeps_the_other_device_and_leaves_no_action_without_a_key) {
    player p;
    start(&p);
    qn_bindings_rebind(&p.bindings, PROBE_JUMP, qn_control_named("g"));
    assert_bound(&p, PROBE_JUMP, "G, Pad A");
    assert_bound(&p, PROBE_QUIT, "W");
}

TEST(every_control_that_can_be_bound_survives_being_saved) {
    for (qn_control control = 1; control < QN_CONTROL_COUNT; control++) {
        if (qn_control_is_reserved(&probe_game, control)) {
            continue;
        }
        qn_binding read;
        qn_error err;
        assert_ok(qn_binding_parse(&read, qn_control_name(control), &err), err);
        assert_int_equal(read.count, 1);
        assert_int_equal(read.controls[0], control);
    }
}

/* A jump that rises by 12, 11, ... 1 peaks at 78. */
TEST(a_jump_is_as_high_at_any_display_rate) {
    const int32_t rates[] = {30, 60, 144, 239};
    for (int32_t r = 0; r < QN_COUNT(rates); r++) {
        player p;
        start(&p);
        qn_sim *sim = qn_sim_create(&probe_game, &(qn_sim_desc){.skip_title = true}, NULL);
        qn_tick_clock clock = {0};
        set_key(&p, "Space", true);
        set_key(&p, "Space", false);
        for (int32_t frame = 0; frame <= rates[r]; frame++) {
            for (int32_t due = qn_tick_clock_advance(&clock, (double)frame / rates[r]); due > 0;
                 due--) {
                qn_sim_tick(sim, take(&p));
            }
        }
        assert_int_equal(qn_sim_ticks(sim), 1 + QN_TICKS_PER_SECOND);
        assert_int_equal(((const probe_state *)qn_sim_state(sim))->highest, 78);
        qn_sim_destroy(sim);
    }
}

TEST(a_long_stall_is_not_made_up) {
    qn_tick_clock clock = {0};
    qn_tick_clock_advance(&clock, 0);
    assert_int_equal(qn_tick_clock_advance(&clock, 3600), QN_MAX_TICKS_PER_FRAME);
    assert_int_equal(qn_tick_clock_advance(&clock, 3600), 0);
}

TEST(shortcuts_go_by_the_letter_on_the_key) {
    qn_ui_input input = qn_ui_feed_start(NULL);
    qn_event event = {QN_EVENT_CONTROL, qn_control_named("A"), 1, true,
                      .symbol = 'q',    .ctrl = true};
    qn_ui_feed_read(&input, &event);
    assert_int_equal(input.keys[0].key, QN_UI_KEY_SHORTCUT);
    qn_ui_feed_consume(&input);
    event.control = qn_control_named("Q");
    event.symbol = 'a';
    qn_ui_feed_read(&input, &event);
    assert_int_equal(input.key_count, 1);
    assert_int_equal(input.keys[0].key, QN_UI_KEY_SELECT_ALL);
}

static void open_window(player *p) {
    SDL_setenv("SDL_VIDEODRIVER", "dummy", 1);
    SDL_setenv("SDL_JOYSTICK_ALLOW_BACKGROUND_EVENTS", "1", 1);
    qn_error err;
    start(p);
    p->window = qn_window_open(&(qn_window_desc){.title = "Test"}, &err);
    assert_ok(p->window, err);
    p->events = qn_events_create(p->window);
    qn_events_start_pads(p->events);
}

static void close_window(player *p) {
    qn_events_destroy(p->events);
    qn_window_close(p->window);
    SDL_Quit();
}

TEST(a_pad_that_is_unplugged_lets_go_and_works_again_when_it_is_back) {
    player p;
    open_window(&p);
    for (int32_t round = 0; round < 2; round++) {
        const int device =
            SDL_JoystickAttachVirtual(SDL_JOYSTICK_TYPE_GAMECONTROLLER, SDL_CONTROLLER_AXIS_MAX,
                                      SDL_CONTROLLER_BUTTON_MAX, 0);
        SDL_Joystick *pad = SDL_JoystickOpen(device);
        assert_int_equal(take(&p).held, 0);

        SDL_JoystickSetVirtualAxis(pad, SDL_CONTROLLER_AXIS_LEFTX, SDL_JOYSTICK_AXIS_MAX / 10);
        assert_int_equal(take(&p).stick_x, 0);
        SDL_JoystickSetVirtualButton(pad, SDL_CONTROLLER_BUTTON_A, SDL_PRESSED);
        SDL_JoystickSetVirtualAxis(pad, SDL_CONTROLLER_AXIS_LEFTX, SDL_JOYSTICK_AXIS_MIN);
        const qn_input pushed = take(&p);
        assert_int_equal(pushed.held,
                         QN_BIT(PROBE_JUMP) | QN_BIT(PROBE_LEFT) | QN_BIT(QN_ACTION_CONFIRM));
        assert_int_equal(pushed.stick_x, -QN_STICK_FULL);

        SDL_JoystickDetachVirtual(device);
        const qn_input unplugged = take(&p);
        assert_int_equal(unplugged.held, 0);
        assert_int_equal(unplugged.stick_x, 0);
        SDL_JoystickClose(pad);
    }
    close_window(&p);
}

TEST(a_held_pad_direction_repeats_until_it_is_let_go) {
    player p;
    open_window(&p);
    SDL_Joystick *pad = SDL_JoystickOpen(SDL_JoystickAttachVirtual(
        SDL_JOYSTICK_TYPE_GAMECONTROLLER, SDL_CONTROLLER_AXIS_MAX, SDL_CONTROLLER_BUTTON_MAX, 0));
    take(&p);
    SDL_JoystickSetVirtualButton(pad, SDL_CONTROLLER_BUTTON_DPAD_LEFT, SDL_PRESSED);
    qn_event event;
    for (int32_t repeats = 0; repeats < 2; repeats += event.repeated) {
        qn_events_wait(p.events, 30);
        assert_true(qn_events_next(p.events, &event));
    }
    assert_int_equal(event.control, QN_CONTROL_PAD_LEFT);
    assert_false(event.pressed);

    SDL_JoystickSetVirtualButton(pad, SDL_CONTROLLER_BUTTON_DPAD_LEFT, SDL_RELEASED);
    take(&p);
    take(&p);
    qn_events_wait(p.events, 0.2);
    assert_false(qn_events_next(p.events, &event));
    SDL_JoystickClose(pad);
    close_window(&p);
}

TEST(a_pad_moves_the_pointer_and_clicks_where_it_is) {
    const qn_vec2 size = {1000, 600};
    qn_pad_mouse mouse = {0};
    qn_ui_input input = qn_ui_feed_start(NULL);
    qn_event moves[QN_PAD_MOUSE_EVENTS];
    assert_int_equal(qn_pad_mouse_glide(&mouse, size, 1, moves), 0);

    qn_event push = {QN_EVENT_CONTROL, QN_CONTROL_STICK_RIGHT, 1, true};
    qn_pad_mouse_watch(&mouse, &push);
    assert_false(qn_pad_mouse_translate(&mouse, &push));
    for (int32_t frame = 1; frame <= 30; frame++) {
        assert_int_equal(qn_pad_mouse_glide(&mouse, size, 1 + frame / 60.0, moves), 1);
    }
    qn_event press = {QN_EVENT_CONTROL, QN_CONTROL_PAD_A, 1, true};
    assert_true(qn_pad_mouse_translate(&mouse, &press));
    qn_ui_feed_read(&input, &press);
    assert_true(input.pressed);
    /* From the middle, for half a second, at the output's height a second. */
    assert_float_equal(input.pointer.x, 500 + 300, 0.1);
    assert_float_equal(input.pointer.y, 300, 0.1);
}

TEST(dropped_files_and_the_clipboard_carry_utf8) {
    player p;
    open_window(&p);
    take(&p);
    SDL_PushEvent(&(SDL_Event){.drop = {.type = SDL_DROPFILE, .file = SDL_strdup("höhle.json")}});
    qn_event event;
    assert_true(qn_events_next(p.events, &event) || qn_events_next(p.events, &event));
    assert_int_equal(event.kind, QN_EVENT_DROP);
    assert_string_equal(event.text, "höhle.json");

    const qn_ui_input input = qn_ui_feed_start(p.window);
    input.write_clipboard(input.clipboard_context, "zwölf");
    assert_string_equal(input.read_clipboard(input.clipboard_context), "zwölf");
    close_window(&p);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(two_taps_between_ticks_are_two_presses),
        cmocka_unit_test(the_mouse_or_the_right_stick_aims_whichever_moved_last),
        cmocka_unit_test(an_action_is_held_while_any_of_its_keys_is),
        cmocka_unit_test(slow_mouse_motion_adds_up_to_a_whole_turn),
        cmocka_unit_test(rebinding_keeps_the_other_device_and_leaves_no_action_without_a_key),
        cmocka_unit_test(every_control_that_can_be_bound_survives_being_saved),
        cmocka_unit_test(a_jump_is_as_high_at_any_display_rate),
        cmocka_unit_test(a_long_stall_is_not_made_up),
        cmocka_unit_test(shortcuts_go_by_the_letter_on_the_key),
        cmocka_unit_test(a_pad_that_is_unplugged_lets_go_and_works_again_when_it_is_back),
        cmocka_unit_test(a_held_pad_direction_repeats_until_it_is_let_go),
        cmocka_unit_test(a_pad_moves_the_pointer_and_clicks_where_it_is),
        cmocka_unit_test(dropped_files_and_the_clipboard_carry_utf8),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
