#include "support/support.h"

#include <quoin/collision.h>
#include <quoin/random.h>

/* An endless world in which one cell in five is solid, by a hash of its place. */
static uint32_t rubble(const void *seed, qn_cell cell) {
    return qn_hash_bytes(&cell, sizeof cell, *(const uint64_t *)seed) % 5 == 0 ? QN_CELL_SOLID : 0;
}

/* Everything on the far side of a plane, or just a wall one cell thick there. */
typedef struct {
    int32_t axis, at, side;
    bool thin;
    uint32_t flags;
    int32_t *reads;
} plane;

static float *along(qn_vec3 *v, int32_t axis) {
    float *const parts[] = {&v->x, &v->y, &v->z};
    return parts[axis];
}

static uint32_t read_plane(const void *context, qn_cell cell) {
    const plane *p = context;
    const int32_t parts[] = {cell.x, cell.y, cell.z};
    int32_t beyond = (parts[p->axis] - p->at) * p->side;
    if (p->reads != NULL) {
        ++*p->reads;
    }
    return beyond == 0 || (beyond > 0 && !p->thin) ? p->flags : 0;
}

/* Checked cell by cell, apart from the code under test. */
static bool is_inside_rubble(uint64_t seed, qn_box box, bool flat) {
    qn_vec3 skin = qn_v3(2 * QN_SKIN, 2 * QN_SKIN, 2 * QN_SKIN);
    qn_cell low = qn_cell_of(qn_v3_add(box.min, skin));
    qn_cell high = qn_cell_of(qn_v3_sub(box.max, skin));
    for (int32_t z = flat ? 0 : low.z; z <= (flat ? 0 : high.z); z++) {
        for (int32_t y = low.y; y <= high.y; y++) {
            for (int32_t x = low.x; x <= high.x; x++) {
                if (rubble(&seed, qn_cell_at(x, y, z)) != 0) {
                    return true;
                }
            }
        }
    }
    return false;
}

TEST(a_box_never_ends_inside_a_solid) {
    int32_t stops = 0;
    for (uint64_t seed = 0; seed < 1500; seed++) {
        qn_rng rng = qn_rng_seed(seed);
        qn_space space = {.read = rubble, .context = &seed, .flat = seed % 2 == 0};
        qn_vec3 size = random_v3(&rng, 0.1F, 2.2F);
        qn_vec3 at = random_v3(&rng, -16000, 16000);
        bool fits = qn_space_fits(&space, qn_box_around(at, size));
        for (int32_t move = 0; move < 40 && fits; move++) {
            float reach = move % 8 == 0 ? 30 : 0.6F;
            qn_sweep sweep =
                qn_sweep_box(&space, qn_box_around(at, size), random_v3(&rng, -reach, reach));
            at = qn_v3_add(at, sweep.moved);
            stops += sweep.x.side != 0;
            assert_false(is_inside_rubble(seed, qn_box_around(at, size), space.flat));
        }
    }
    assert_true(stops > 1000);
}

TEST(nothing_passes_a_thin_wall_at_any_speed) {
    qn_rng rng = qn_rng_seed(1);
    for (int32_t i = 0; i < 300; i++) {
        plane wall = {
            .axis = i % 3, .side = i % 2 == 0 ? 1 : -1, .thin = true, .flags = QN_CELL_SOLID};
        wall.at = 20 * wall.side;
        qn_space space = {.read = read_plane, .context = &wall};
        qn_box box = qn_box_around(qn_v3(0, 0, 0), random_v3(&rng, 0.01F, 5));
        qn_vec3 motion = random_v3(&rng, -9, 9);
        *along(&motion, wall.axis) =
            (float)wall.side * (i == 0 ? INFINITY : qn_rng_float(&rng, 25, 900));
        qn_box end = qn_box_moved(box, qn_sweep_box(&space, box, motion).moved);
        assert_float_equal(*along(wall.side > 0 ? &end.max : &end.min, wall.axis),
                           (wall.side > 0 ? 20.0F : -19.0F), 1e-4F);
    }
}

TEST(sliding_while_pressing_never_catches_at_a_join) {
    const float sizes[] = {1, 2, 0.625F, 0.7F};
    const float speeds[] = {1, 0.125F, 0.013F, -1, -0.37F};
    for (int32_t i = 0; i < 6 * QN_COUNT(sizes) * QN_COUNT(speeds); i++) {
        plane wall = {
            .axis = i % 3, .at = 5000, .side = i % 2 == 0 ? 1 : -1, .flags = QN_CELL_SOLID};
        qn_space space = {.read = read_plane, .context = &wall};
        float size = sizes[i / 6 % QN_COUNT(sizes)];
        float speed = speeds[i / 6 / QN_COUNT(sizes)];
        qn_vec3 at = qn_v3(size / 2, size / 2, size / 2);
        qn_vec3 motion = qn_v3(speed, speed, speed);
        *along(&at, wall.axis) = 5000.5F - (float)wall.side * (0.5F + size / 2);
        *along(&motion, wall.axis) = (float)wall.side * 0.3F;
        for (int32_t tick = 0; tick < 100; tick++) {
            qn_vec3 moved =
                qn_sweep_box(&space, qn_box_around(at, qn_v3(size, size, size)), motion).moved;
            for (int32_t axis = 0; axis < 3; axis++) {
                assert_float_equal(*along(&moved, axis), (axis == wall.axis ? 0 : speed), QN_SKIN);
            }
            at = qn_v3_add(at, moved);
        }
    }
}

TEST(a_platform_blocks_only_what_comes_down) {
    for (int32_t flat = 0; flat < 2; flat++) {
        plane deck = {.axis = flat ? 1 : 2, .side = 1, .thin = true, .flags = QN_CELL_PLATFORM};
        qn_space space = {.read = read_plane, .context = &deck, .flat = flat};
        qn_vec3 down = flat ? qn_v3(0, 10, 0) : qn_v3(0, 0, -10);
        qn_box over = qn_box_around(qn_v3(0, -3.5F, 4.5F), qn_v3(1, 1, 1));
        qn_box under = qn_box_moved(over, down);
        assert_float_equal(qn_v3_length(qn_sweep_box(&space, over, down).moved), 3, 1e-5F);
        assert_float_equal(qn_v3_length(qn_sweep_box(&space, under, qn_v3_scale(down, -1)).moved),
                           10, 1e-5F);
        space.ignore_platforms = true;
        assert_float_equal(qn_v3_length(qn_sweep_box(&space, over, down).moved), 10, 1e-5F);
    }
}

TEST(a_short_move_reads_only_the_cells_ahead) {
    int32_t reads = 0;
    plane floor = {.axis = 1, .at = 1, .side = 1, .flags = QN_CELL_SOLID, .reads = &reads};
    qn_space space = {.read = read_plane, .context = &floor, .flat = true};
    qn_sweep sweep = qn_sweep_box(&space, (qn_box){{9000, 0}, {9001, 1}}, qn_v3(0.3F, 0.1F, 0));
    assert_int_equal(reads, 3); /* One to the right, then two underfoot. */
    assert_true(qn_cell_equal(sweep.y.cell, qn_cell_at(9000, 1, 0)));
}

TEST(a_fast_obstacle_carries_pushes_and_crushes) {
    plane wall = {.axis = 0, .at = 20, .side = 1, .flags = QN_CELL_SOLID};
    const qn_box body = {{10, 4}, {11, 5}};
    qn_obstacle mover = {.box = {{11, 7}, {14, 7.5F}}, .motion = {2, 2}, .one_way = true};
    qn_space space = {.read = read_plane,
                      .context = &wall,
                      .flat = true,
                      .obstacles = &mover,
                      .obstacle_count = 1};
    qn_carry ride = qn_carry_box(&space, body);
    assert_true(ride.moved.x == 2 && ride.moved.y == 2);

    /* It rose from under the feet to over the head within one tick. */
    mover = (qn_obstacle){.box = {{9, 3}, {12, 3.5F}}, .motion = {0, -2.5F}, .one_way = true};
    assert_float_equal(qn_carry_box(&space, body).moved.y, -2, 1e-5F);

    mover = (qn_obstacle){.box = {{12, 3}, {12.25F, 6}}, .motion = {4, 0}};
    qn_carry pushed = qn_carry_box(&space, body);
    assert_true(pushed.moved.x == 2.25F && !pushed.crushed);
    assert_true(qn_sweep_box(&space, body, qn_v3(50, 0, 0)).moved.x == 1);

    wall.at = 12;
    pushed = qn_carry_box(&space, body);
    assert_true(pushed.moved.x == 1 && pushed.crushed);
}

TEST(a_motion_that_is_not_a_number_goes_nowhere) {
    uint64_t seed = 0;
    qn_space space = {.read = rubble, .context = &seed};
    qn_sweep sweep = qn_sweep_box(&space, (qn_box){{0, 0, 0}, {1, 1, 1}}, qn_v3(NAN, NAN, NAN));
    assert_true(qn_v3_length(sweep.moved) == 0);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_box_never_ends_inside_a_solid),
        cmocka_unit_test(nothing_passes_a_thin_wall_at_any_speed),
        cmocka_unit_test(sliding_while_pressing_never_catches_at_a_join),
        cmocka_unit_test(a_platform_blocks_only_what_comes_down),
        cmocka_unit_test(a_short_move_reads_only_the_cells_ahead),
        cmocka_unit_test(a_fast_obstacle_carries_pushes_and_crushes),
        cmocka_unit_test(a_motion_that_is_not_a_number_goes_nowhere),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
