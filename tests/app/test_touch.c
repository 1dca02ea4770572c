/* On-screen controls and gestures, from fingers to a tick's input and the mouse's events. */
#include "support/support.h"

#include "app/gestures.h"
#include "app/touch_pad.h"
#include "games.h"

enum { LEFT, RIGHT, JUMP, DROP, FIRE };
enum { DENSITY = 3, THUMB = 7, OTHER_THUMB = 9 };
typedef enum { LANDS, MOVES, LIFTS } deed;

static const qn_action ACTIONS[] = {{"left", "Left", "Left"},
                                    {"right", "Right", "Right"},
                                    {"jump", "Jump, swim", "Space, Up"},
                                    {"drop", NULL, "D"},
                                    {"fire", "Fire", "Mouse Left, Aim Up"}};

typedef struct {
    qn_game game;
    qn_bindings bindings;
    qn_touch_pad pad;
    qn_live_input input;
} phone;

static void start(phone *self, qn_game game) {
    *self = (phone){.game = game, .pad = {.screen = {720, 390}, .density = DENSITY}};
    self->game.actions = ACTIONS;
    self->game.action_count = QN_COUNT(ACTIONS);
    qn_error err;
    assert_ok(qn_bindings_reset(&self->bindings, &self->game, &err), err);
    assert_ok(qn_touch_layout_make(&self->pad.layout, &self->game, &err), err);
    qn_touch_pad_set_mode(&self->pad, QN_TOUCH_PLAYING, &self->input);
}

static qn_event finger(int64_t id, deed what, qn_vec2 point) {
    return (qn_event){QN_EVENT_FINGER, .pressed = what == LANDS, .released = what == LIFTS,
                      .position = qn_v2_scale(point, DENSITY), .finger = id};
}

static bool touch(phone *self, int64_t id, deed what, qn_vec2 point) {
    const qn_event event = finger(id, what, point);
    return qn_touch_pad_read(&self->pad, &event, &self->input);
}

static qn_vec2 button(const phone *self, int32_t action) {
    const qn_touch_control *control = qn_touch_layout_find(&self->pad.layout, action);
    assert_non_null(control);
    return qn_touch_pad_centre(&self->pad, control);
}

static qn_input tick(phone *self) {
    return qn_live_input_take(&self->input, &self->bindings, (qn_live_view){.sensitivity = 1});
}

TEST(two_thumbs_run_and_jump_and_a_menu_lets_both_go) {
    phone self;
    start(&self, (qn_game){0});
    assert_null(qn_touch_layout_find(&self.pad.layout, RIGHT));
    touch(&self, THUMB, LANDS, qn_v2(250, 200));
    assert_int_equal(tick(&self).held, 0);
    touch(&self, THUMB, MOVES, qn_v2(290, 205));
    touch(&self, OTHER_THUMB, LANDS, button(&self, JUMP));
    assert_int_equal(tick(&self).held, QN_BIT(RIGHT) | QN_BIT(JUMP));
    touch(&self, OTHER_THUMB, MOVES, button(&self, DROP));
    assert_int_equal(tick(&self).held, QN_BIT(RIGHT) | QN_BIT(DROP));
    qn_touch_pad_set_mode(&self.pad, QN_TOUCH_OFF, &self.input);
    assert_int_equal(tick(&self).held, 0);
}

TEST(a_tap_between_two_ticks_is_a_press_and_one_on_the_world_confirms) {
    phone self;
    start(&self, (qn_game){0});
    touch(&self, THUMB, LANDS, button(&self, FIRE));
    touch(&self, THUMB, LIFTS, button(&self, FIRE));
    assert_int_equal(tick(&self).held, QN_BIT(FIRE));
    touch(&self, THUMB, LANDS, qn_v2(400, 100));
    touch(&self, THUMB, LIFTS, qn_v2(400, 100));
    assert_int_equal(tick(&self).held, QN_BIT(QN_ACTION_CONFIRM));
}

TEST(the_stick_steers_and_a_drag_looks) {
    phone self;
    start(&self, (qn_game){.uses = QN_USES_STICK | QN_USES_LOOK});
    touch(&self, THUMB, LANDS, qn_v2(200, 200));
    touch(&self, THUMB, MOVES, qn_v2(200 + 90, 200 - 120));
    touch(&self, OTHER_THUMB, LANDS, qn_v2(400, 60));
    touch(&self, OTHER_THUMB, MOVES, qn_v2(700, 60));
    const qn_input input = tick(&self);
    assert_int_equal(input.held, 0);
    assert_int_equal(input.stick_x, lroundf(0.6F * QN_STICK_FULL));
    assert_int_equal(-input.stick_y, lroundf(0.8F * QN_STICK_FULL));
    assert_in_range(input.look_x, QN_LOOK_PER_TURN / 4 - 1, QN_LOOK_PER_TURN / 4);
}

TEST(a_second_stick_aims_and_holds_what_is_bound_to_it) {
    phone self;
    start(&self, (qn_game){.uses = QN_USES_AIM});
    assert_null(qn_touch_layout_find(&self.pad.layout, FIRE));
    touch(&self, THUMB, LANDS, qn_v2(200, 200));
    touch(&self, THUMB, MOVES, qn_v2(290, 200));
    touch(&self, OTHER_THUMB, LANDS, qn_v2(500, 150));
    touch(&self, OTHER_THUMB, MOVES, qn_v2(500 + 90, 150 - 120));
    const qn_input input = tick(&self);
    assert_int_equal(input.held, QN_BIT(RIGHT) | QN_BIT(FIRE));
    assert_int_equal(input.look_x, lroundf(0.6F * QN_STICK_FULL));
    assert_int_equal(-input.look_y, lroundf(0.8F * QN_STICK_FULL));
    touch(&self, OTHER_THUMB, LIFTS, qn_v2(590, 30));
    assert_int_equal(tick(&self).look_x, 0);
    touch(&self, OTHER_THUMB, LANDS, button(&self, JUMP));
    assert_int_equal(tick(&self).held, QN_BIT(RIGHT) | QN_BIT(JUMP));
}

TEST(a_game_that_points_keeps_the_world_for_its_pointer) {
    phone self;
    start(&self, (qn_game){.uses = QN_USES_POINTER});
    assert_null(qn_touch_layout_find(&self.pad.layout, FIRE));
    assert_false(touch(&self, THUMB, LANDS, qn_v2(250, 200)));
    assert_true(touch(&self, OTHER_THUMB, LANDS, button(&self, JUMP)));
}

TEST(a_game_places_its_own_and_still_gets_a_menu) {
    qn_touch_control own[] = {{JUMP, QN_TOP_RIGHT, {50, 60}, .size = 10}};
    phone self;
    start(&self, (qn_game){.shell = {.touch = own, .touch_count = 1}});
    assert_int_equal(self.pad.layout.count, 2);
    assert_string_equal(qn_touch_label_of(&self.pad.layout, self.pad.layout.controls).text, "Jump");
    touch(&self, THUMB, LANDS, qn_v2(720 - 50 - 21, 60));
    assert_int_equal(tick(&self).held, QN_BIT(JUMP));
    touch(&self, OTHER_THUMB, LANDS, button(&self, QN_TOUCH_MENU));
    touch(&self, OTHER_THUMB, LIFTS, button(&self, QN_TOUCH_MENU));
    assert_true(self.pad.wants_menu);

    own[0].action = QN_COUNT(ACTIONS);
    qn_error err;
    assert_false(qn_touch_layout_make(&self.pad.layout, &self.game, &err));
    assert_contains(err.message, "the game has no action 5");
}

static void assert_apart_and_on_screen(const qn_touch_pad *pad) {
    for (int32_t i = 0; i < pad->layout.count; i++) {
        const qn_touch_control *one = &pad->layout.controls[i];
        const qn_vec2 centre = qn_touch_pad_centre(pad, one);
        const qn_rect room =
            qn_rect_grow((qn_rect){0, 0, pad->screen.x, pad->screen.y}, -one->size / 2);
        assert_true(one->size >= 44 && qn_rect_contains(room, centre));
        for (const qn_touch_control *other = pad->layout.controls; other < one; other++) {
            assert_true(qn_v2_distance(centre, qn_touch_pad_centre(pad, other)) >=
                        (one->size + other->size) / 2);
        }
    }
}

TEST(every_action_of_every_game_is_in_reach_on_a_phone_held_either_way) {
    for (const qn_game *const *game = all_games; *game; game++) {
        qn_touch_pad pad = {0};
        qn_error err;
        assert_ok(qn_touch_layout_make(&pad.layout, *game, &err), err);
        for (int32_t action = 0; action < (*game)->action_count; action++) {
            const uint32_t *ways = pad.layout.covered;
            assert_true(qn_touch_layout_find(&pad.layout, action) ||
                        ((ways[0] | ways[1] | ways[2] | ways[3]) & QN_BIT(action)));
        }
        pad.screen = qn_v2(360, 640);
        assert_apart_and_on_screen(&pad);
        pad.screen = qn_v2(600, 340);
        assert_apart_and_on_screen(&pad);
    }
}

/* ---- Gestures ---- */

static void gesture(qn_gestures *gestures, int64_t id, deed what, float x) {
    const qn_event event = finger(id, what, qn_v2(x, 0));
    qn_gestures_read(gestures, &event, DENSITY);
}

/* The mouse's events, with x in points and a "|" after each frame. */
static void assert_mouse_does(qn_gestures *gestures, const char *expected) {
    qn_buffer told = {0};
    for (int64_t frame = gestures->next_frame; gestures->queued > 0; frame++) {
        for (qn_event event; qn_gestures_next(gestures, frame, &event);) {
            const double x = (double)event.position.x / DENSITY;
            if (event.kind == QN_EVENT_WHEEL) {
                qn_buffer_print(&told, "wheel %.1f ", (double)event.motion.y);
            } else if (event.kind == QN_EVENT_POINTER) {
                qn_buffer_print(&told, "to %g ", x);
            } else {
                qn_buffer_print(&told, "%c%c %g ", event.pressed ? '+' : '-',
                                "LMR"[event.control - QN_CONTROL_MOUSE_LEFT], x);
            }
        }
        qn_buffer_print(&told, "|");
    }
    assert_string_equal(told.bytes, expected);
    qn_buffer_free(&told);
}

TEST(a_shaky_tap_clicks_where_it_landed_and_a_quick_drag_starts_there) {
    qn_gestures gestures = {0};
    gesture(&gestures, THUMB, LANDS, 100);
    gesture(&gestures, THUMB, MOVES, 105);
    gesture(&gestures, THUMB, LIFTS, 105);
    assert_mouse_does(&gestures, "to 100 |+L 100 |-L 100 |");
    gesture(&gestures, THUMB, LANDS, 100);
    gesture(&gestures, THUMB, MOVES, 180);
    gesture(&gestures, THUMB, LIFTS, 180);
    assert_mouse_does(&gestures, "to 100 |+L 100 |to 180 -L 180 |");
}

TEST(two_fingers_pan_and_zoom_and_never_click) {
    qn_gestures gestures = {0};
    gesture(&gestures, THUMB, LANDS, 100);
    gesture(&gestures, OTHER_THUMB, LANDS, 200);
    gesture(&gestures, OTHER_THUMB, MOVES, 100 + 144);
    gesture(&gestures, OTHER_THUMB, LIFTS, 244);
    gesture(&gestures, THUMB, MOVES, 20);
    gesture(&gestures, THUMB, LIFTS, 20);
    assert_mouse_does(&gestures, "to 100 |to 150 |+M 150 |to 172 wheel 2.0 -M 172 |");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(two_thumbs_run_and_jump_and_a_menu_lets_both_go),
        cmocka_unit_test(a_tap_between_two_ticks_is_a_press_and_one_on_the_world_confirms),
        cmocka_unit_test(the_stick_steers_and_a_drag_looks),
        cmocka_unit_test(a_second_stick_aims_and_holds_what_is_bound_to_it),
        cmocka_unit_test(a_game_that_points_keeps_the_world_for_its_pointer),
        cmocka_unit_test(a_game_places_its_own_and_still_gets_a_menu),
        cmocka_unit_test(every_action_of_every_game_is_in_reach_on_a_phone_held_either_way),
        cmocka_unit_test(a_shaky_tap_clicks_where_it_landed_and_a_quick_drag_starts_there),
        cmocka_unit_test(two_fingers_pan_and_zoom_and_never_click),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
