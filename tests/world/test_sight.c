#include "support/support.h"

#include <quoin/random.h>
#include <quoin/sight.h>

enum { SIDE = 15 };

typedef struct {
    bool wall[SIDE][SIDE];
    bool seen[SIDE][SIDE];
} room;

static const qn_region whole_room = {{0, 0, 0}, {SIDE - 1, SIDE - 1, 0}};

static bool is_opaque(void *context, qn_cell cell) {
    const room *r = context;
    return !qn_region_contains(whole_room, cell) || r->wall[cell.y][cell.x];
}

static void see(void *context, qn_cell cell) {
    room *r = context;
    if (qn_region_contains(whole_room, cell)) {
        r->seen[cell.y][cell.x] = true;
    }
}

static room look(room r, int32_t x, int32_t y, int32_t radius) {
    qn_sight_cast(&(qn_sight_desc){{x, y, 0}, radius, is_opaque, see, &r});
    return r;
}

TEST(open_ground_shows_a_disc) {
    room r = look((room){0}, 7, 7, 5);
    for (int32_t i = 0; i < SIDE * SIDE; i++) {
        int32_t dx = i % SIDE - 7;
        int32_t dy = i / SIDE - 7;
        assert_int_equal(r.seen[i / SIDE][i % SIDE], dx * dx + dy * dy <= 25);
    }
}

TEST(a_room_shows_all_its_walls_and_nothing_beyond) {
    room walled = {0};
    for (int32_t i = 2; i <= 12; i++) {
        walled.wall[2][i] = walled.wall[12][i] = walled.wall[i][2] = walled.wall[i][12] = true;
    }
    room r = look(walled, 3, 9, 30);
    for (int32_t i = 0; i < SIDE * SIDE; i++) {
        qn_cell cell = {i % SIDE, i / SIDE, 0};
        assert_int_equal(r.seen[cell.y][cell.x],
                         qn_region_contains((qn_region){{2, 2, 0}, {12, 12, 0}}, cell));
    }
}

TEST(a_pillar_casts_a_widening_shadow) {
    room pillared = {0};
    pillared.wall[7][2] = true;
    room r = look(pillared, 0, 7, 30);
    for (int32_t x = 3; x < SIDE; x++) {
        assert_false(r.seen[7][x]);
    }
    assert_true(r.seen[8][3]);
    assert_false(r.seen[9][12]);
    assert_true(r.seen[12][12]);
}

TEST(sight_is_symmetric) {
    static room views[SIDE * SIDE];
    for (uint64_t seed = 0; seed < 20; seed++) {
        qn_rng rng = qn_rng_seed(seed);
        room r = {0};
        for (int32_t i = 0; i < SIDE * SIDE; i++) {
            r.wall[i / SIDE][i % SIDE] = qn_rng_one_in(&rng, 3 + (int32_t)seed);
        }
        for (int32_t a = 0; a < SIDE * SIDE; a++) {
            views[a] = look(r, a % SIDE, a / SIDE, 12);
            for (int32_t b = 0; b < a; b++) {
                bool are_clear = !r.wall[a / SIDE][a % SIDE] && !r.wall[b / SIDE][b % SIDE];
                assert_true(!are_clear ||
                            views[a].seen[b / SIDE][b % SIDE] == views[b].seen[a / SIDE][a % SIDE]);
            }
        }
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(open_ground_shows_a_disc),
        cmocka_unit_test(a_room_shows_all_its_walls_and_nothing_beyond),
        cmocka_unit_test(a_pillar_casts_a_widening_shadow),
        cmocka_unit_test(sight_is_symmetric),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
