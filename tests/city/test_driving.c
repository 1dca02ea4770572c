/* Cars, crashes, pickups and the police, played by ordinary inputs. */
#include "town.h"

#include "stage/bindings.h"

#define GO QN_BIT(ACTION_UP)
#define BRAKE QN_BIT(ACTION_DOWN)
#define LEFT QN_BIT(ACTION_LEFT)
#define HANDBRAKE QN_BIT(ACTION_HANDBRAKE)
#define DOOR QN_BIT(ACTION_DOOR)

/* A paved square, with a wall along its east side and the sea to the west. */
static qn_sim *airfield(void) {
    qn_sim *sim = town_generate(1, "width=64 height=32 cars=0 people=0");
    qn_level level = qn_level_empty(&city_game.tables);
    level.settings = *qn_sim_settings(sim);
    level.edition = 1;
    assert_true(qn_grid_create(&level.grid, qn_cell_at(60, 30, 1), NULL));
    qn_grid_fill(&level.grid, qn_grid_bounds(&level.grid), CELL_PLAZA);
    qn_grid_fill(&level.grid, (qn_region){{59, 0, 0}, {59, 29, 0}}, qn_tile_make(CELL_BUILDING, 2));
    qn_sim_edit(sim, &level);
    qn_level_free(&level);
    return sim;
}

TEST(each_kind_reaches_its_own_top_speed_then_brakes_and_reverses) {
    qn_sim *sim = airfield();
    const city_state *state = town_state(sim);
    assert_true(state->kind_count >= 6);
    for (int32_t kind = 0; kind < state->kind_count; kind++) {
        vehicle *car =
            town_seat_player(sim, state->kinds[kind].name, qn_v2(2, 2 + (float)kind), EAST);
        play_hold(sim, GO, 6 * SECOND);
        assert_float_equal(car->velocity.x, state->kinds[kind].top_speed, 0.05);
        play_hold(sim, BRAKE, 3 * SECOND);
        assert_true(car->velocity.x < -1);
    }
    qn_sim_destroy(sim);
}

TEST(a_car_turns_by_its_front_wheels_and_slides_on_the_handbrake) {
    qn_sim *sim = airfield();
    vehicle *car = town_seat_player(sim, "Meridian", qn_v2(10, 10), EAST);
    play_hold(sim, LEFT, SECOND);
    assert_true(car->heading.y == 0);

    /* The bicycle model: curvature is the tangent of the wheels' angle over the wheelbase. */
    play_hold(sim, GO, 30);
    play_hold(sim, LEFT, 30);
    assert_float_equal(car->spin / speed_of(car), tanf(car->wheel) / (0.7F * 0.4F), 0.15);
    assert_true(car->slip < 0.05F);

    play_hold(sim, GO, 2 * SECOND);
    play_hold(sim, LEFT | HANDBRAKE, 25);
    assert_true(fabsf(qn_v2_cross(car->heading, qn_v2_normalize(car->velocity))) > 0.5F);
    qn_sim_destroy(sim);
}

TEST(walls_stop_a_car_at_any_speed_and_angle_and_wear_it_out) {
    qn_sim *sim = airfield();
    for (int32_t i = 0; i < 12; i++) {
        vehicle *car = town_seat_player(sim, "Stiletto",
                                        qn_v2(58 - 0.013F * (float)i, 1 + 2 * (float)i), EAST);
        car->heading = qn_v2_from_angle(0.1F * (float)i);
        car->velocity = qn_v2_scale(car->heading, 7);
        for (int32_t tick = 0; tick < 30; tick++) {
            play_hold(sim, GO, 1);
            assert_true(car->position.x < 59);
        }
        assert_true(car->damage > 0);
    }
    qn_sim_destroy(sim);

    sim = airfield();
    vehicle *car = town_seat_player(sim, "Pip", qn_v2(55, 15), EAST);
    for (int32_t run = 0; run < 12 && car->damage < WRECKED; run++) {
        play_hold(sim, GO, 3 * SECOND);
        play_hold(sim, BRAKE, 3 * SECOND);
    }
    assert_true(car->damage == WRECKED);
    assert_int_equal(town_state(sim)->players[0].vehicle, NONE);
    qn_sim_destroy(sim);
}

TEST(a_crash_keeps_momentum_and_spares_the_tougher_car) {
    qn_sim *sim = airfield();
    vehicle *van = town_seat_player(sim, "Mule", qn_v2(10, 5), EAST);
    city c = town_open(sim);
    vehicle *small =
        city_add_vehicle(&c, city_find_kind(c.state->kinds, c.state->kind_count, "Pip"),
                         qn_v2(10.38F, 5), van->heading);
    van->velocity.x = 3;
    city_collide_vehicles(&c);
    assert_float_equal(1.8F * van->velocity.x + 0.7F * small->velocity.x, 1.8F * 3, 1e-4);
    assert_true(small->velocity.x > van->velocity.x && small->damage > 3 * van->damage);
    qn_sim_destroy(sim);
}

TEST(a_car_sinks_in_water_and_a_walker_stays_ashore) {
    qn_sim *sim = airfield();
    town_seat_player(sim, "Cab", qn_v2(2, 5), WEST);
    play_hold(sim, DOOR, 1);
    play_hold(sim, LEFT, 4 * SECOND);
    assert_float_equal(town_state(sim)->players[0].position.x, 0, 0.03);
    assert_int_equal(qn_sim_deaths(sim), 0);
    town_seat_player(sim, "Cab", qn_v2(2, 8), WEST);
    play_hold(sim, GO, 2 * SECOND);
    assert_int_equal(qn_sim_deaths(sim), 1);
    play_hold(sim, 0, 3 * SECOND);
    assert_true(is_within(town_state(sim)->players[0].position, town_state(sim)->home, 0.5F));
    qn_sim_destroy(sim);
}

TEST(any_car_can_be_taken_and_only_a_driven_one_is_a_crime) {
    qn_sim *sim = town_generate(2, "cars=30 people=200");
    play_hold(sim, 0, SECOND);
    city c = town_open(sim);
    const int32_t victims[] = {c.car_count - 1, 0};
    for (int32_t moving = 0; moving < 2; moving++) {
        c = town_open(sim);
        const street_car *car = &c.cars[victims[moving]];
        assert_int_equal(car->mode, moving ? CAR_DRIVING : CAR_PARKED);
        city_put_player(&c, moved(car->position, qn_v2_left(car->heading), -0.16F), false);
        play_hold(sim, DOOR, 1);
        play_hold(sim, 0, 1);
        assert_int_equal(c.state->vehicles[c.state->players[0].vehicle].street_car,
                         victims[moving]);
        assert_int_equal(c.state->players[0].wanted.heat > 0, moving);
    }
    qn_sim_destroy(sim);
}

TEST(people_flee_and_running_them_down_brings_the_police) {
    static const char *const rows[] = {"..............H", "+++++++++++++++", "...............",
                                       NULL};
    qn_sim *sim = town_draw(rows, "cars=0 people=400");
    town_seat_player(sim, "Stiletto", qn_v2(0.5F, 1.06F), EAST);
    play_hold(sim, GO, 3 * SECOND);
    city c = town_open(sim);
    int32_t modes[PERSON_INDOORS + 1] = {0};
    for (int32_t i = 0; i < c.person_count; i++) {
        modes[c.people[i].mode]++;
    }
    assert_true(modes[PERSON_FLEEING] > 0 && modes[PERSON_DOWN] > 1 &&
                c.state->players[0].wanted.stars > 0);
    qn_sim_destroy(sim);
}

static qn_sim *wanted_in_town(int32_t stars) {
    qn_sim *sim = town_generate(4, "cars=0 people=0");
    city c = town_open(sim);
    town_seat_player(sim, "Meridian", city_district_place(&c, qn_v2(0.4F, 0.5F)), EAST);
    city_set_stars(&c, stars);
    return sim;
}

TEST(the_police_come_to_the_last_sighting_and_arrest_whoever_stays) {
    qn_sim *sim = wanted_in_town(2);
    for (int32_t second = 0; second < 30 && qn_sim_deaths(sim) == 0; second++) {
        play_hold(sim, 0, SECOND);
    }
    assert_int_equal(town_state(sim)->players[0].fate, FATE_BUSTED);
    assert_int_equal(town_state(sim)->players[0].wanted.stars, 0);
    qn_sim_destroy(sim);
}

TEST(the_police_do_not_know_where_an_unseen_player_is) {
    qn_sim *sim = wanted_in_town(2);
    city c = town_open(sim);
    qn_vec2 sighting = c.state->players[0].position;
    city_put_player(&c, city_district_place(&c, qn_v2(0.4F, 0.82F)), false);
    bool visited = false;
    for (int32_t tick = 0; tick < 14 * SECOND; tick++) {
        assert_int_equal(c.state->players[0].wanted.stars, 2);
        play_hold(sim, 0, 1);
        for (int32_t i = 0; i < MAX_VEHICLES; i++) {
            const vehicle *car = &c.state->vehicles[i];
            visited |= car->driver == DRIVER_POLICE && is_within(car->position, sighting, 5);
        }
    }
    assert_true(visited);
    assert_int_equal(c.state->players[0].wanted.stars, 0);
    qn_sim_destroy(sim);
}

TEST(roadblocks_begin_at_three_stars) {
    static const char *const rows[] = {"H...................", "++++++++++++++++++++", NULL};
    for (int32_t stars = 2; stars <= 3; stars++) {
        qn_sim *sim = town_draw(rows, "cars=0 people=0");
        town_seat_player(sim, "Meridian", qn_v2(1.5F, 0.5F), EAST);
        city c = town_open(sim);
        city_set_stars(&c, stars);
        play_hold(sim, GO, SECOND);
        int32_t blocking = 0;
        for (int32_t i = 0; i < MAX_VEHICLES; i++) {
            blocking += c.state->vehicles[i].driver == DRIVER_ROADBLOCK;
        }
        assert_int_equal(blocking, stars == 3 ? 2 : 0);
        qn_sim_destroy(sim);
    }
}

static vehicle *visit(qn_sim *sim, int32_t kind) {
    qn_vec2 place = qn_v3_xy(qn_entity_find(qn_sim_entities(sim), kind)->position);
    vehicle *car = town_seat_player(sim, "Pip", place, EAST);
    car->damage = 60;
    play_hold(sim, 0, 5);
    return car;
}

TEST(pickups_and_the_respray_do_their_work_once) {
    qn_sim *sim = wanted_in_town(3);
    visit(sim, ENTITY_CASH);
    visit(sim, ENTITY_GEM);
    assert_int_equal(qn_sim_progress(sim, PROGRESS_CASH), 50 + 250);
    assert_int_equal(qn_sim_progress(sim, PROGRESS_MOST_GEMS), 1);
    assert_true(visit(sim, ENTITY_REPAIR)->damage == 0);
    visit(sim, ENTITY_BRIBE);
    assert_int_equal(town_state(sim)->players[0].wanted.stars, 2);
    assert_true(visit(sim, ENTITY_RESPRAY)->damage == 0);
    assert_int_equal(town_state(sim)->players[0].wanted.stars, 0);
    assert_int_equal(qn_sim_progress(sim, PROGRESS_CASH), 200);
    qn_sim_destroy(sim);
}

static int32_t route_length(qn_sim *sim) {
    play_hold(sim, 0, 6);
    const city_state *state = town_state(sim);
    assert_true(qn_cell_equal(cell_under(state->players[0].route[0]),
                              cell_under(state->players[0].position)));
    assert_true(is_within(state->players[0].route[state->players[0].route_count - 1],
                          state->players[0].guide.place, 0.1F));
    return state->players[0].route_count - 1;
}

TEST(the_route_follows_wrong_turns_and_edits) {
    static const char *const rows[] = {"+++++++++", "+.......+", "+...H...+", "+++++++++", NULL};
    qn_sim *sim = town_draw(rows, "cars=0 people=0");
    town_open(sim).state->mission.markers[0] = qn_v2(6.5F, 0.5F);
    town_seat_player(sim, "Pip", qn_v2(2.5F, 0.5F), EAST);
    assert_int_equal(route_length(sim), 4);
    town_seat_player(sim, "Pip", qn_v2(0.5F, 1.5F), NORTH);
    assert_int_equal(route_length(sim), 7);
    town_fill(sim, (qn_region){{4, 0, 0}, {4, 0, 0}}, CELL_WATER);
    town_open(sim).state->mission.markers[0] = qn_v2(6.5F, 0.5F);
    assert_int_equal(route_length(sim), 2 + 8 + 3 + 2);
    qn_sim_destroy(sim);
}

static void assert_sound(const city *c) {
    int32_t loose = 0;
    for (const vehicle *car = c->state->vehicles; car < c->state->vehicles + MAX_VEHICLES; car++) {
        if (exists(car)) {
            assert_true(isfinite(car->position.x + car->position.y + car->spin));
            assert_true(car->sunk > 0 ||
                        qn_v2_length(city_push_out(c->map, car->position, 0)) < 0.1F);
            loose += car->street_car != NONE;
        }
    }
    for (int32_t i = 0; i < c->car_count; i++) {
        loose -= c->cars[i].mode == CAR_LOOSE;
    }
    assert_int_equal(loose, 0);
    int32_t seat = c->state->players[0].vehicle;
    assert_true(seat == NONE || c->state->vehicles[seat].driver == DRIVER_PLAYER);
}

TEST(wild_driving_loses_no_car_and_puts_none_inside_a_building) {
    qn_sim *sim = town_generate(6, "width=64 height=32 cars=400 people=300 mission=1_delivery");
    qn_rng rng = qn_rng_seed(3);
    for (int32_t move = 0; move < sweep_size(500, 40000); move++) {
        uint32_t held = qn_rng_next(&rng) & (QN_BIT(city_game.action_count) - 1);
        held = move % 8 ? (held & ~(BRAKE | DOOR | HANDBRAKE)) | GO : held;
        play_hold(sim, held, qn_rng_range(&rng, 1, 40));
        city c = town_open(sim);
        assert_sound(&c);
    }
    qn_sim_destroy(sim);
}

/* A honk must not send a racer back to the road, nor a driver to the start of a mission. */
TEST(no_key_or_button_does_two_things) {
    qn_bindings bindings = {0};
    qn_error err;
    assert_ok(qn_bindings_reset(&bindings, &city_game, &err), err);
    bool taken[QN_CONTROL_COUNT] = {0};
    for (int32_t i = 0; i < city_game.action_count; i++) {
        const qn_binding *binding = &bindings.actions[i];
        for (int32_t j = 0; j < binding->count; j++) {
            assert_false(taken[binding->controls[j]]);
            taken[binding->controls[j]] = true;
        }
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(each_kind_reaches_its_own_top_speed_then_brakes_and_reverses),
        cmocka_unit_test(a_car_turns_by_its_front_wheels_and_slides_on_the_handbrake),
        cmocka_unit_test(walls_stop_a_car_at_any_speed_and_angle_and_wear_it_out),
        cmocka_unit_test(a_crash_keeps_momentum_and_spares_the_tougher_car),
        cmocka_unit_test(a_car_sinks_in_water_and_a_walker_stays_ashore),
        cmocka_unit_test(any_car_can_be_taken_and_only_a_driven_one_is_a_crime),
        cmocka_unit_test(people_flee_and_running_them_down_brings_the_police),
        cmocka_unit_test(the_police_come_to_the_last_sighting_and_arrest_whoever_stays),
        cmocka_unit_test(the_police_do_not_know_where_an_unseen_player_is),
        cmocka_unit_test(roadblocks_begin_at_three_stars),
        cmocka_unit_test(pickups_and_the_respray_do_their_work_once),
        cmocka_unit_test(the_route_follows_wrong_turns_and_edits),
        cmocka_unit_test(wild_driving_loses_no_car_and_puts_none_inside_a_building),
        cmocka_unit_test(no_key_or_button_does_two_things),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
