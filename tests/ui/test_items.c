/* A bag and a chest, worked by pointer, finger and keys. */
#include "ui/desk.h"
#include "ui/frames.h"

#include <stdlib.h>

/* Each panel has four places to a line, 56 points apart. The chest's are numbered after the bag's.
 */
enum { COLUMNS = 4, BAG_PLACES = 8, PLACES = 48, PITCH = 56, PANEL_WIDTH = 242, CHEST_X = 300 };
enum { FIXED = 3, NONE = -1, RED = 0xff0000 };

static qn_texture *red;
static struct stores {
    int32_t counts[PLACES];
    int32_t pressed, other, drops, buys;
    bool hides_bag, was_cancelled;
} stores;

static void show_places(qn_ui *ui, int32_t first, int32_t end) {
    qn_ui_columns(ui, COLUMNS);
    for (int32_t place = first; place < end; place++) {
        const int32_t count = stores.counts[place];
        const qn_item item = {count > 0 ? qn_texture_sprite(red) : (qn_sprite){0}, count,
                              .movable = place != FIXED};
        const qn_item_use use = qn_ui_item(ui, place, &item);
        if (place == 1) {
            qn_ui_rich_tooltip(ui, "[color=#00ff00]%s[/color]", "MMMM");
        }
        stores.pressed = use.pressed ? place : stores.pressed;
        stores.other = use.other ? place : stores.other;
        if (use.dropped) {
            stores.counts[place] += stores.counts[use.from];
            stores.counts[use.from] = 0;
            stores.drops++;
        }
    }
    qn_ui_columns(ui, 1);
}

static void build(qn_ui *ui) {
    qn_ui_begin_panel(ui, "chest",
                      &(qn_panel){.margin = {CHEST_X, 0}, .width = PANEL_WIDTH, .menu = true});
    show_places(ui, BAG_PLACES, PLACES);
    qn_ui_end_panel(ui);
    if (!stores.hides_bag) {
        qn_ui_begin_panel(ui, "bag",
                          &(qn_panel){.width = PANEL_WIDTH, .navigable = true, .menu = true});
        show_places(ui, 0, BAG_PLACES);
        stores.buys += qn_ui_button(ui, stores.buys < 3 ? "Buy" : "Sold out");
        qn_ui_end_panel(ui);
    }
    stores.was_cancelled = qn_ui_take_key(ui, QN_UI_KEY_CANCEL);
}

static qn_vec2 middle_of(int32_t place) {
    const int32_t index = place < BAG_PLACES ? place : place - BAG_PLACES;
    const int32_t line = index / COLUMNS;
    return qn_v2((float)((place < BAG_PLACES ? 0 : CHEST_X) + 37 + PITCH * (index % COLUMNS)),
                 (float)(37 + PITCH * line));
}

static void start(void) {
    stores = (struct stores){{[0] = 5, [FIXED] = 1, [BAG_PLACES] = 7}, NONE, NONE};
    desk_start(build, 1);
    desk_wait(1);
}

static void click(int32_t place) {
    desk_click(middle_of(place).x, middle_of(place).y);
}

static void drag(int32_t from, qn_vec2 to) {
    enum { STEPS = 20 };
    const qn_vec2 start = middle_of(from);
    desk_press(start.x, start.y);
    for (int32_t i = 1; i <= STEPS; i++) {
        desk_point(qn_lerp(start.x, to.x, (float)i / STEPS),
                   qn_lerp(start.y, to.y, (float)i / STEPS));
    }
}

static void drag_and_drop(int32_t from, qn_vec2 to) {
    drag(from, to);
    desk_release();
}

static int32_t pixels_of(uint32_t hex, qn_rect within) {
    const qn_color wanted = qn_rgb(hex);
    qn_image picture = desk_picture();
    int32_t count = 0;
    for (int32_t y = (int32_t)within.y; y < (int32_t)(within.y + within.h); y++) {
        for (int32_t x = (int32_t)within.x; x < (int32_t)(within.x + within.w); x++) {
            const qn_color color = picture.pixels[y * picture.width + x];
            count +=
                abs(color.r - wanted.r) + abs(color.g - wanted.g) + abs(color.b - wanted.b) < 90;
        }
    }
    qn_image_free(&picture);
    return count;
}

TEST(an_item_is_dragged_between_panels_either_way_and_follows_the_pointer) {
    const qn_rect floor = {90, 390, 20, 20};
    start();
    drag(0, qn_rect_centre(floor));
    assert_int_equal(pixels_of(RED, floor), 400);
    desk_release();
    assert_int_equal(pixels_of(RED, floor), 0);
    assert_int_equal(stores.drops, 0);

    drag_and_drop(0, middle_of(BAG_PLACES));
    assert_true(stores.counts[0] == 0 && stores.counts[BAG_PLACES] == 12);
    drag_and_drop(BAG_PLACES, middle_of(5));
    assert_int_equal(stores.counts[5], 12);
    drag_and_drop(5, middle_of(FIXED));
    assert_true(stores.drops == 2 && stores.pressed == NONE);
}

TEST(in_a_long_panel_a_mouse_drags_the_item_and_a_finger_scrolls) {
    const int32_t below = BAG_PLACES + 2 * COLUMNS;
    start();
    drag_and_drop(BAG_PLACES, middle_of(below));
    assert_int_equal(stores.counts[below], 7);

    desk_use_finger();
    drag_and_drop(below, middle_of(below - COLUMNS));
    assert_int_equal(stores.drops, 1);
    click(below - COLUMNS); /* Where it has scrolled to. */
    click(1);
    assert_int_equal(stores.counts[1], 7);
}

TEST(one_press_picks_up_and_the_next_puts_down_or_back) {
    start();
    click(0);
    click(0);
    click(1);
    assert_true(stores.drops == 0 && stores.pressed == 1);
    click(FIXED);
    assert_int_equal(stores.pressed, FIXED);

    click(0);
    desk_key(QN_UI_KEY_DOWN);
    desk_key(QN_UI_KEY_ACCEPT);
    assert_int_equal(stores.counts[COLUMNS], 5);
    desk_key(QN_UI_KEY_ACCEPT);
    desk_key(QN_UI_KEY_RIGHT);
    desk_key(QN_UI_KEY_ACCEPT);
    assert_int_equal(stores.counts[COLUMNS + 1], 5);
}

TEST(an_item_whose_place_goes_is_no_longer_carried) {
    start();
    click(0);
    stores.hides_bag = true;
    desk_wait(1);
    click(BAG_PLACES + 1);
    assert_int_equal(stores.drops, 0);
}

TEST(the_right_button_is_an_item_s_and_elsewhere_goes_back) {
    start();
    desk_click_right(middle_of(2).x, middle_of(2).y);
    assert_true(stores.other == 2 && !stores.was_cancelled);
    desk_click_right(100, 400);
    assert_true(stores.was_cancelled);
}

TEST(a_tooltip_with_tags_comes_to_the_focus_of_the_keys) {
    const qn_rect below = {0, 60, PANEL_WIDTH, 40};
    start();
    desk_point(100, 400);
    assert_int_equal(pixels_of(0x00ff00, below), 0);
    desk_key(QN_UI_KEY_RIGHT);
    desk_wait(1);
    desk_wait(1);
    assert_true(pixels_of(0x00ff00, below) > 0);
}

TEST(every_quick_click_counts_but_not_on_what_the_last_brought_up) {
    start();
    for (int32_t clicks = 1; clicks <= 4; clicks++) {
        desk_click(100, 12 + 2 * PITCH + 13);
        assert_int_equal(stores.buys, qn_min(clicks, 3));
    }
}

static int make_picture(void **fixture) {
    (void)fixture;
    qn_color pixel = qn_rgb(RED);
    red = qn_texture_create(&(qn_image){.width = 1, .height = 1, .pixels = &pixel},
                            QN_FILTER_NEAREST);
    return 0;
}

static int tidy(void **fixture) {
    desk_close(fixture);
    qn_texture_destroy(red);
    return 0;
}

static qn_rect last_row;

static void build_rows(qn_ui *ui) {
    qn_ui_theme_of(ui)->text_dim = qn_ui_theme_of(ui)->well = qn_rgb(RED);
    qn_ui_begin_panel(ui, "rows", &(qn_panel){.navigable = true, .menu = true});
    qn_ui_button(ui, "First");
    qn_ui_button(ui, "Second");
    qn_ui_tooltip(ui, "Help");
    qn_ui_button(ui, "Third");
    last_row = qn_ui_last_rect(ui);
    qn_ui_end_panel(ui);
}

TEST(help_for_a_menu_s_row_covers_no_other_row) {
    desk_start(build_rows, 1);
    qn_ui_theme_of(desk_ui())->text_size = 20;
    desk_wait(1);
    const qn_rect foot = {0, last_row.y + last_row.h, DESK_WIDTH, 40};
    assert_int_equal(pixels_of(RED, foot), 0);
    desk_key(QN_UI_KEY_DOWN);
    desk_wait(1);
    desk_wait(1);
    assert_int_equal(pixels_of(RED, last_row), 0);
    assert_true(pixels_of(RED, foot) > 0);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(an_item_is_dragged_between_panels_either_way_and_follows_the_pointer),
        cmocka_unit_test(in_a_long_panel_a_mouse_drags_the_item_and_a_finger_scrolls),
        cmocka_unit_test(one_press_picks_up_and_the_next_puts_down_or_back),
        cmocka_unit_test(an_item_whose_place_goes_is_no_longer_carried),
        cmocka_unit_test(the_right_button_is_an_item_s_and_elsewhere_goes_back),
        cmocka_unit_test(a_tooltip_with_tags_comes_to_the_focus_of_the_keys),
        cmocka_unit_test(every_quick_click_counts_but_not_on_what_the_last_brought_up),
        cmocka_unit_test(help_for_a_menu_s_row_covers_no_other_row),
    };
    return cmocka_run_group_tests(tests, make_picture, tidy);
}
