/* The pages, worked a frame at a time with no window. */
#include "app/look.h"
#include "app/menu.h"
#include "app/probe.h"
#include "support/support.h"
#include "ui/tool_widgets.h"

typedef struct {
    qn_game game;
    qn_stage stage;
    qn_profile profile;
    qn_menu menu;
    qn_canvas *canvas;
    qn_cell size;
    qn_menu_item asked; /* The last that was left to the owner. */
} player;

static void frames(player *p) {
    for (int32_t i = 0; i < 3; i++) {
        qn_canvas_begin(p->canvas, p->size.x, p->size.y);
        qn_shot shot = qn_stage_aim(&p->stage, p->canvas, 1);
        qn_menu_draw(&p->menu, &shot);
        p->asked = p->menu.asked != QN_MENU_NONE ? p->menu.asked : p->asked;
        p->menu.asked = QN_MENU_NONE;
    }
}

static void begin(player *p, qn_shell shell, qn_page_id page, qn_cell size) {
    probe_write_assets(PROBE_TILE_COLOR);
    *p = (player){.game = probe_game, .canvas = qn_canvas_create(), .size = size};
    p->game.shell = shell;
    const qn_path assets = scratch_path("assets");
    const qn_session_desc desc = {
        .sim = {.asset_folder = assets.text, .skip_title = page != QN_PAGE_TITLE}};
    qn_error err;
    assert_ok(qn_stage_open(&p->stage, &p->game, &desc, &err), err);
    assert_ok(qn_profile_init(&p->profile, &p->game, &err), err);
    qn_menu_init(&p->menu, &p->profile, NULL);
    p->menu.offers = QN_MENU_USUAL_OFFERS | QN_BIT(QN_MENU_RESTART);
    if (page != QN_PAGE_TITLE) {
        qn_menu_open(&p->menu, page);
    }
    frames(p);
}

static void begin_on(player *p, qn_page_id page) {
    begin(p, (qn_shell){0}, page, qn_cell_at(1600, 900, 0));
}

static void end(player *p) {
    qn_menu_free(&p->menu);
    qn_profile_free(&p->profile);
    qn_stage_close(&p->stage);
    qn_canvas_destroy(p->canvas);
}

static void set(player *p, qn_control control, bool down, qn_vec2 at) {
    qn_menu_read(&p->menu,
                 &(qn_event){QN_EVENT_CONTROL, control, down, down, !down, .position = at});
}

static void press_all(player *p, const qn_control *controls) {
    for (; *controls; controls++) {
        set(p, *controls, true, qn_v2(0, 0));
        set(p, *controls, false, qn_v2(0, 0));
        frames(p);
    }
}

#define PRESS(p, ...) press_all(p, (const qn_control[]){__VA_ARGS__, QN_CONTROL_NONE})

static void drag(player *p, qn_vec2 from, qn_vec2 to) {
    set(p, QN_CONTROL_MOUSE_LEFT, true, from);
    frames(p);
    qn_menu_read(&p->menu, &(qn_event){QN_EVENT_POINTER, .position = to});
    frames(p);
    set(p, QN_CONTROL_MOUSE_LEFT, false, to);
    frames(p);
}

static qn_rect first_row; /* In pixels, as the last frame placed it. */

static void note_first_row(const qn_shot *shot, qn_ui *ui) {
    qn_ui_space(ui, 0);
    const qn_rect top = qn_ui_last_rect(ui);
    const float scale = qn_canvas_scale(shot->canvas);
    first_row = (qn_rect){top.x * scale, top.y * scale, top.w * scale,
                          qn_ui_theme_of(ui)->row_height * scale};
}

static void own_settings(const qn_shot *shot, qn_ui *ui) {
    qn_menu_begin_wide(shot, ui, "Options");
    note_first_row(shot, ui);
    qn_menu_settings(shot, ui);
    qn_menu_controls(shot, ui);
    qn_ui_end_panel(ui);
}

static const qn_shell own_shell = {.pages = {[QN_PAGE_SETTINGS] = {.widgets = own_settings}}};

static qn_vec2 in_row(int32_t row, float across) {
    return qn_v2(first_row.x + first_row.w * across,
                 first_row.y + first_row.h * ((float)row + 0.5F));
}

TEST(a_gamepad_goes_through_the_pages_and_comes_back_to_the_row_it_left) {
    player p;
    begin_on(&p, QN_PAGE_PAUSE);
    PRESS(&p, QN_CONTROL_STICK_DOWN, QN_CONTROL_PAD_A, QN_CONTROL_PAD_LEFT);
    assert_int_equal(p.profile.preferences[QN_PREFER_VOLUME], 95);
    PRESS(&p, QN_CONTROL_PAD_B, QN_CONTROL_PAD_DOWN, QN_CONTROL_PAD_A);
    assert_int_equal(qn_menu_page(&p.menu), QN_PAGE_CONTROLS);
    PRESS(&p, QN_CONTROL_PAD_B, QN_CONTROL_PAD_START);
    assert_int_equal(qn_menu_page(&p.menu), QN_PAGE_NONE);
    end(&p);
}

TEST(keys_that_come_in_one_frame_each_reach_their_page) {
    player p;
    begin_on(&p, QN_PAGE_PAUSE);
    const qn_control keys[] = {QN_CONTROL_DOWN, QN_CONTROL_RETURN, QN_CONTROL_DOWN,
                               QN_CONTROL_LEFT};
    for (int32_t i = 0; i < QN_COUNT(keys); i++) {
        set(&p, keys[i], true, qn_v2(0, 0));
    }
    frames(&p);
    frames(&p);
    assert_int_equal(p.profile.preferences[QN_PREFER_MUSIC], 95);
    end(&p);
}

TEST(a_slider_follows_a_press_on_its_track_but_not_one_on_its_label) {
    player p;
    begin(&p, own_shell, QN_PAGE_SETTINGS, qn_cell_at(1600, 900, 0));
    drag(&p, in_row(QN_PREFER_MUSIC, 0.1F), in_row(QN_PREFER_MUSIC, 0.2F));
    assert_int_equal(p.profile.preferences[QN_PREFER_MUSIC], 100);
    drag(&p, in_row(QN_PREFER_MUSIC, 0.7F), in_row(QN_PREFER_MUSIC, -0.1F));
    assert_int_equal(p.profile.preferences[QN_PREFER_MUSIC], 0);
    end(&p);
}

TEST(on_a_phone_rows_fit_a_finger_which_scrolls_them_and_presses_nothing) {
    enum { FULL_SCREEN_ROW = 3, FINGER = 44 };
    const qn_cell sizes[] = {{390, 720}, {720, 390}};
    for (int32_t i = 0; i < QN_COUNT(sizes); i++) {
        player p;
        begin(&p, own_shell, QN_PAGE_SETTINGS, sizes[i]);
        assert_true(first_row.h > FINGER - 0.01F && first_row.x + first_row.w <= (float)sizes[i].x);
        const float top = first_row.y;
        drag(&p, in_row(FULL_SCREEN_ROW, 0.2F), in_row(1, 0.2F));
        assert_false(p.menu.changed);
        assert_true(sizes[i].x < sizes[i].y || first_row.y < top - FINGER);
        end(&p);
    }
}

TEST(starting_over_is_chosen_twice_running) {
    player p;
    begin_on(&p, QN_PAGE_PAUSE);
    PRESS(&p, QN_CONTROL_UP, QN_CONTROL_UP, QN_CONTROL_RETURN, QN_CONTROL_UP, QN_CONTROL_DOWN,
          QN_CONTROL_RETURN);
    assert_int_equal(p.asked, QN_MENU_NONE);
    PRESS(&p, QN_CONTROL_RETURN);
    assert_int_equal(p.asked, QN_MENU_RESTART);
    end(&p);
}

TEST(an_action_takes_any_key_but_the_menu_s_and_not_the_second_half_of_a_click) {
    player p;
    begin_on(&p, QN_PAGE_CONTROLS);
    const qn_binding *left = &p.profile.bindings[0].actions[PROBE_LEFT];
    PRESS(&p, QN_CONTROL_RETURN);
    p.menu.listening_since += 60; /* However busy the machine is. */
    PRESS(&p, QN_CONTROL_MOUSE_LEFT, QN_CONTROL_ESCAPE);
    assert_int_equal(left->controls[0], QN_CONTROL_LEFT);
    assert_int_equal(qn_menu_page(&p.menu), QN_PAGE_CONTROLS);
    PRESS(&p, QN_CONTROL_RETURN, QN_CONTROL_TAB);
    assert_int_equal(left->controls[0], QN_CONTROL_TAB);
    end(&p);
}

static void own_title(const qn_shot *shot, qn_ui *ui) {
    qn_menu_begin(shot, ui, NULL, 0);
    qn_menu_row(shot, ui, QN_MENU_CONTINUE, NULL); /* Not on offer, so not there. */
    qn_menu_row(shot, ui, QN_MENU_SETTINGS, "Options");
    qn_menu_row(shot, ui, QN_MENU_QUIT, "Farewell");
    qn_ui_end_panel(ui);
}

TEST(a_game_s_own_title_opens_the_engine_s_pages_and_quits) {
    player p;
    begin(&p, (qn_shell){.pages = {[QN_PAGE_TITLE] = {.widgets = own_title}}}, QN_PAGE_TITLE,
          qn_cell_at(1280, 720, 0));
    PRESS(&p, QN_CONTROL_RETURN);
    assert_int_equal(qn_menu_page(&p.menu), QN_PAGE_SETTINGS);
    PRESS(&p, QN_CONTROL_ESCAPE);
    assert_int_equal(p.menu.shown, QN_PAGE_TITLE);
    PRESS(&p, QN_CONTROL_DOWN, QN_CONTROL_PAD_A);
    assert_int_equal(p.asked, QN_MENU_QUIT);
    end(&p);
}

TEST(a_record_that_is_no_progress_value_is_named) {
    qn_game game = probe_game;
    game.shell.record = "best";
    qn_profile profile;
    qn_error err;
    assert_false(qn_profile_init(&profile, &game, &err));
    assert_contains(err.message, "shell.record: no progress value is called 'best'");
    qn_profile_free(&profile);
}

static void noted_title(const qn_shot *shot, qn_ui *ui) {
    qn_menu_begin(shot, ui, NULL, 0);
    note_first_row(shot, ui);
    qn_menu_row(shot, ui, QN_MENU_PLAY, NULL);
    qn_menu_row(shot, ui, QN_MENU_QUIT, NULL);
    qn_ui_end_panel(ui);
}

/* A window that opens under the pointer is told where it is, as if it had moved there. */
TEST(a_pointer_takes_the_focus_only_by_moving) {
    for (int32_t moves = 0; moves < 2; moves++) {
        player p;
        begin(&p, (qn_shell){.pages = {[QN_PAGE_TITLE] = {.widgets = noted_title}}}, QN_PAGE_TITLE,
              qn_cell_at(1280, 720, 0));
        for (int32_t i = 0; i <= moves; i++) {
            const qn_vec2 at = in_row(1, 0.5F + 0.01F * (float)i);
            qn_menu_read(&p.menu, &(qn_event){QN_EVENT_POINTER, .position = at});
            frames(&p);
        }
        p.size.x += 64; /* Nor does a pointer move when the window's scale does. */
        p.size.y += 36;
        frames(&p);
        PRESS(&p, QN_CONTROL_RETURN);
        assert_int_equal(p.asked == QN_MENU_QUIT, moves > 0);
        end(&p);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_gamepad_goes_through_the_pages_and_comes_back_to_the_row_it_left),
        cmocka_unit_test(keys_that_come_in_one_frame_each_reach_their_page),
        cmocka_unit_test(a_slider_follows_a_press_on_its_track_but_not_one_on_its_label),
        cmocka_unit_test(on_a_phone_rows_fit_a_finger_which_scrolls_them_and_presses_nothing),
        cmocka_unit_test(starting_over_is_chosen_twice_running),
        cmocka_unit_test(an_action_takes_any_key_but_the_menu_s_and_not_the_second_half_of_a_click),
        cmocka_unit_test(a_game_s_own_title_opens_the_engine_s_pages_and_quits),
        cmocka_unit_test(a_record_that_is_no_progress_value_is_named),
        cmocka_unit_test(a_pointer_takes_the_focus_only_by_moving),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
