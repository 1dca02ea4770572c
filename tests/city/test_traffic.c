/* Traffic and pedestrians, judged by where they are seen to be. */
#include "town.h"

static void assert_flows(qn_sim *sim, int32_t seconds) {
    play_hold(sim, 0, seconds * SECOND);
    city c = town_open(sim);
    for (int32_t i = 0; i < c.state->traffic_count; i++) {
        assert_int_equal(c.cars[i].mode, CAR_DRIVING);
    }
    assert_true(c.state->traffic_count > 0);
    assert_in_range(c.state->longest_wait, 0, 60 * SECOND - 1);
    qn_sim_destroy(sim);
}

TEST(the_densest_traffic_never_freezes) {
    for (int32_t seed = 1; seed <= sweep_size(1, 20); seed++) {
        assert_flows(town_generate((uint64_t)seed, "width=64 height=32 cars=50000 people=600"),
                     sweep_size(150, 1800));
    }
}

TEST(touching_junctions_squares_and_dead_ends_never_freeze) {
    static const char *const rows[] = {"..+...+.......H",
                                       "+++++++++..++++",
                                       "..++..+....++++",
                                       "+++++++++++++++",
                                       "..++..+.+..++++",
                                       "...+..+++......",
                                       NULL};
    assert_flows(town_draw(rows, "cars=1000 people=60"), sweep_size(300, 3600));
    static const char *const square[] = {"++++++.H", "++++++..", "++++++..", "++++++..", NULL};
    assert_flows(town_draw(square, "cars=1000 people=20"), sweep_size(300, 3600));
}

static const char *const crossroads[] = {"H..+...", "...+...", "...+...", "+++++++",
                                         "...+...", "...+...", "...+...", NULL};

static void check_conduct(const city *c, const street_car *car) {
    const qn_cell junction = {3, 3, 0};
    qn_cell cell = cell_under(car->position);
    assert_true(is_road(c->map, cell));
    if (qn_cell_equal(cell, junction) && is_within(car->position, centre_of(junction), 0.35F)) {
        assert_true(car->speed > 0);
    }
    qn_vec2 offset = qn_v2_sub(car->position, centre_of(junction));
    if (qn_v2_length(offset) > 1.2F && qn_v2_length(offset) < 2.2F) {
        qn_vec2 from_centre_line = qn_v2_sub(car->position, centre_of(cell));
        assert_float_equal(qn_v2_cross(car->heading, from_centre_line), -LANE_OFFSET, 0.04);
    }
    for (const street_car *other = c->cars; other < car; other++) {
        assert_false(is_within(car->position, other->position, 0.25F));
    }
}

/* A car that sets off on green may reach the junction after amber, but not well into red. */
TEST(cars_keep_right_keep_apart_obey_lights_and_never_stop_in_a_junction) {
    const qn_cell junction = {3, 3, 0};
    qn_sim *sim = town_draw(crossroads, "cars=13 people=0");
    int32_t entries = 0;
    for (int32_t tick = 0; tick < 200 * SECOND; tick++) {
        play_hold(sim, 0, 1);
        city c = town_open(sim);
        for (const street_car *car = c.cars; car < c.cars + c.car_count && tick > 10 * SECOND;
             car++) {
            check_conduct(&c, car);
            qn_cell from = cell_under(car->previous);
            if (qn_cell_equal(cell_under(car->position), junction) &&
                !qn_cell_equal(from, junction)) {
                entries++;
                assert_true(light_ticks(junction, from.x == 3 ? NORTH : EAST, c.state->clock) <
                            LIGHT_PHASE_TICKS + SECOND / 2);
            }
        }
    }
    assert_true(entries > 60);
    qn_sim_destroy(sim);
}

TEST(traffic_gets_round_a_wreck_in_its_lane) {
    static const char *const rows[] = {"H.........", "..........", "++++++++++", "..........",
                                       NULL};
    qn_sim *sim = town_draw(rows, "cars=4 people=0");
    city c = town_open(sim);
    vehicle *wreck = city_add_vehicle(&c, 0, qn_v2(5, 1.3F), direction_vector(EAST));
    wreck->damage = WRECKED;
    int32_t passes = 0;
    for (int32_t tick = 0; tick < 120 * SECOND; tick++) {
        play_hold(sim, 0, 1);
        c = town_open(sim);
        for (int32_t i = 0; i < c.car_count; i++) {
            passes += c.cars[i].previous.x < 7 && c.cars[i].position.x >= 7;
        }
    }
    assert_true(passes >= 12);
    assert_true(is_within(wreck->position, qn_v2(5, 1.3F), 0.6F));
    qn_sim_destroy(sim);
}

TEST(people_keep_to_pavements_and_cross_only_at_corners_clear_of_cars) {
    qn_sim *sim = town_draw(crossroads, "cars=8 people=30");
    int32_t on_the_road = 0;
    for (int32_t tick = 0; tick < 90 * SECOND; tick++) {
        play_hold(sim, 0, 1);
        city c = town_open(sim);
        for (const person *walker = c.people; walker < c.people + c.person_count; walker++) {
            qn_cell cell = cell_under(walker->position);
            qn_vec2 offset = qn_v2_sub(walker->position, centre_of(cell));
            bool junction = map_at(c.map, cell).junction;
            float across = cell.y == 3 ? offset.y : offset.x;
            assert_true(is_road(c.map, cell));
            assert_true(qn_maxf(fabsf(offset.x), fabsf(offset.y)) > ROAD_HALF_WIDTH);
            bool dead_end = cell.x % 6 == 0 || cell.y % 6 == 0;
            assert_true(junction || dead_end || fabsf(across) > ROAD_HALF_WIDTH);
            for (int32_t i = 0; i < c.car_count; i++) {
                assert_false(is_within(c.cars[i].position, walker->position, 0.1F));
            }
            on_the_road += junction && qn_minf(fabsf(offset.x), fabsf(offset.y)) < 0.1F;
        }
    }
    assert_true(on_the_road > 0);
    qn_sim_destroy(sim);
}

/* The tables that the rules keep up as they go must equal those rebuilt from the state. */
TEST(traffic_adapts_to_any_edit_and_survives_a_restore) {
    static const qn_tile tiles[] = {CELL_ROAD, CELL_ROAD, CELL_WATER, CELL_GRASS,
                                    CELL_BUILDING | 5 << 8};
    qn_sim *sim = town_generate(3, "width=64 height=32 cars=250 people=300");
    qn_rng rng = qn_rng_seed(2);
    qn_snapshot *saved = NULL;
    for (int32_t round = 0; round < sweep_size(30, 600); round++) {
        qn_region region = {0};
        region.min.x = qn_rng_below(&rng, 62);
        region.min.y = qn_rng_below(&rng, 30);
        region.max = qn_cell_add(region.min, qn_cell_at(round % 4, round % 3, 0));
        town_fill(sim, region, tiles[round % QN_COUNT(tiles)]);
        saved = qn_sim_save(sim, saved);
        play_hold(sim, 0, 40);
        uint64_t hash = qn_sim_hash(sim);
        qn_sim_restore(sim, saved);
        play_hold(sim, 0, 40);
        assert_int_equal(qn_sim_hash(sim), hash);

        city c = town_open(sim);
        for (int32_t i = 0; i < c.state->traffic_count; i++) {
            assert_true(c.cars[i].mode == CAR_LOOSE || is_road(c.map, spot_cell(c.cars[i].last)));
        }
    }
    town_fill(sim, (qn_region){{0, 0, 0}, {63, 31, 0}}, CELL_WATER);
    play_hold(sim, 0, 5 * SECOND);
    town_fill(sim, (qn_region){{0, 0, 0}, {63, 31, 0}}, CELL_ROAD);
    play_hold(sim, 0, SECOND);
    assert_int_equal(town_open(sim).cars[0].mode, CAR_DRIVING);
    qn_snapshot_destroy(saved);
    qn_sim_destroy(sim);
}

TEST(a_road_drawn_on_bare_ground_fills_with_traffic_and_people) {
    static const char *const rows[] = {"H...................", "....................", NULL};
    qn_sim *sim = town_draw(rows, "");
    town_fill(sim, (qn_region){{0, 0, 0}, {19, 0, 0}}, CELL_ROAD);
    play_hold(sim, 0, SECOND);
    city c = town_open(sim);
    assert_int_equal(c.car_count, 20 * 2 / 5);
    assert_int_equal(c.person_count, 20 * 5 / 4);
    for (int32_t i = 0; i < c.car_count; i++) {
        assert_int_equal(c.cars[i].mode, CAR_DRIVING);
    }
    qn_sim_destroy(sim);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_road_drawn_on_bare_ground_fills_with_traffic_and_people),
        cmocka_unit_test(the_densest_traffic_never_freezes),
        cmocka_unit_test(touching_junctions_squares_and_dead_ends_never_freeze),
        cmocka_unit_test(cars_keep_right_keep_apart_obey_lights_and_never_stop_in_a_junction),
        cmocka_unit_test(traffic_gets_round_a_wreck_in_its_lane),
        cmocka_unit_test(people_keep_to_pavements_and_cross_only_at_corners_clear_of_cars),
        cmocka_unit_test(traffic_adapts_to_any_edit_and_survives_a_restore),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
