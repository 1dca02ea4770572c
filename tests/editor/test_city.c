/* The city plays on while it is edited. */
#include "support/window.h"

#include "city/rules/city.h"
#include "games.h"

#include <quoin/assets.h>

static int32_t count_parked(const qn_session *session) {
    const city_view view = city_look(qn_session_sim(session));
    int32_t count = 0;
    for (int32_t i = 0; i < view.car_count; i++) {
        count += view.cars[i].mode == CAR_PARKED;
    }
    return count;
}

TEST(undoing_the_deletion_of_everything_brings_parked_cars_back) {
    const qn_path assets = qn_assets_locate("city", NULL);
    qn_error err;
    qn_session *session = qn_session_create(find_game("city"),
                                            &(qn_session_desc){{assets.text, 1, true, true}}, &err);
    assert_ok(session, err);
    const int32_t parked = count_parked(session);
    assert_true(parked > 0);
    qn_grid *grid = &qn_session_draft(session)->grid;
    qn_grid_fill(grid, qn_grid_bounds(grid), 0);
    qn_session_apply(session);
    assert_ok(qn_session_tick(session, (qn_input){0}, &err), err);
    assert_int_equal(count_parked(session), 0);
    assert_true(qn_session_undo(session));
    assert_int_equal(count_parked(session), parked);
    qn_session_destroy(session);
}

TEST(the_editor_puts_the_map_away_so_that_the_city_runs) {
    test_window *window = window_open((window_desc){"play city --seed 1"});
    window_key(window, "m");
    window_wait_ticks(window, 2);
    window_key(window, "Tab");
    window_wait_ticks(window, 3);
    window_key(window, "f");
    window_wait_text(window, "driving", "Meridian");
    assert_int_equal(window_close(window).status, 0);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(undoing_the_deletion_of_everything_brings_parked_cars_back),
        cmocka_unit_test(the_editor_puts_the_map_away_so_that_the_city_runs),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
