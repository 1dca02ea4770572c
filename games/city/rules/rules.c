/* The order in which things happen. */
#include "city.h"

#include <string.h>

enum { STUCK_TICKS = 60 * SECOND };

static bool is_open_ground(const city_map *map, qn_cell cell) {
    map_cell here = map_at(map, cell);
    return here.storeys == 0 && here.kind != CELL_WATER && here.kind != CELL_TREE;
}

static qn_vec2 open_ground_near(const city_map *map, qn_vec2 point) {
    qn_cell cell = cell_under(point);
    city_find_near(map, &cell, MAX_CITY_SIDE, is_open_ground);
    return centre_of(cell);
}

static void find_home(city *c) {
    const qn_entity *start = qn_entity_find(qn_sim_entities(c->sim), ENTITY_START);
    qn_vec2 middle = {(float)c->map->width / 2, (float)c->map->height / 2};
    c->state->home = open_ground_near(c->map, start ? qn_v3_xy(start->position) : middle);
}

void city_start(void *state, qn_sim *sim) {
    memset(state, 0, sizeof(city_state));
    city c = city_open(state, sim);
    c.state->mission.player = qn_sim_first_player(sim);
    city_seat_player(&c, c.state->mission.player);
    c.state->contest.awaited = qn_setting_int(qn_sim_settings(sim), SETTING_CONTEST);
    c.state->mission.running = NONE;
    c.state->mission.failed = NONE;
    find_home(&c);
    city_adopt_catalog(&c);
    city_traffic_start(&c);
    city_people_start(&c);
    city_send_home(&c);
    city_missions_start(&c);
    city_guide_tick(&c);
}

static void run_streets(city *c) {
    c->state->clock++;
    city_traffic_tick(c);
    city_vehicles_tick(c);
    city_people_tick(c);
    qn_sim_loop(c->sim, SOUND_STREET);
}

static void ride_along(city *c) {
    if (c->player->vehicle != NONE) {
        c->player->position = c->state->vehicles[c->player->vehicle].position;
        c->player->facing = c->state->vehicles[c->player->vehicle].heading;
    }
}

void city_tick(void *state, qn_sim *sim) {
    city c = city_open(state, sim);
    city_seat_players(&c);
    EACH_PLAYER(&c) {
        c.player->map_open ^= qn_pressed(sim, ACTION_MAP);
    }
    /* The city waits for a player who cannot see it, but does not keep others waiting. */
    if (c.player->map_open && qn_sim_player_count(sim) == 1) {
        qn_sim_loop(sim, SOUND_STREET);
        qn_sim_loop(sim, SOUND_RADIO);
        return;
    }
    city_adopt_catalog(&c);
    EACH_PLAYER(&c) {
        city_police_tick(&c);
        city_player_tick(&c);
    }
    run_streets(&c);
    EACH_PLAYER(&c) {
        ride_along(&c);
        city_pickups_tick(&c);
    }
    city_contest_tick(&c);
    city_missions_tick(&c);
    EACH_PLAYER(&c) {
        city_guide_tick(&c);
        city_camera_tick(&c);
    }
}

void city_idle(void *state, qn_sim *sim) {
    city c = city_open(state, sim);
    run_streets(&c);
    qn_sim_loop(sim, SOUND_RADIO);
}

static void dig_out(const city *c, qn_vec2 *position) {
    if (map_at(c->map, cell_under(*position)).storeys > 0 &&
        qn_v2_length(city_push_out(c->map, *position, 0)) > 0) {
        *position = open_ground_near(c->map, *position);
    }
}

void city_edited(void *state, qn_sim *sim, const qn_level *before) {
    (void)before;
    city c = city_open(state, sim);
    find_home(&c);
    city_place_markers(&c);
    city_traffic_adapt(&c);
    city_people_adapt(&c);
    EACH_SEATED(player, c.state) {
        dig_out(&c, &player->position);
    }
    for (int32_t i = 0; i < MAX_VEHICLES; i++) {
        if (exists(&c.state->vehicles[i])) {
            dig_out(&c, &c.state->vehicles[i].position);
        }
    }
}

void city_report(const void *state, const qn_sim *sim, qn_report *report) {
    const city_state *s = state;
    const player_state *player = &s->players[s->mission.player];
    city_view view = city_look(sim);
    int32_t cars = 0;
    int32_t stuck = 0;
    int32_t people = 0;
    int32_t finished = 0;
    for (int32_t i = 0; i < view.car_count; i++) {
        bool began_parked = i >= s->traffic_count && i < s->traffic_count + s->parked_count;
        cars += !began_parked && view.cars[i].mode != CAR_STORED;
        stuck += view.cars[i].mode == CAR_DRIVING && view.cars[i].still_ticks >= STUCK_TICKS;
    }
    for (int32_t i = 0; i < view.person_count; i++) {
        people += view.people[i].mode != PERSON_INDOORS;
    }
    for (int32_t i = 0; i < s->mission_count; i++) {
        finished += city_mission_done(sim, s->missions[i].name);
    }
    qn_report_int(report, "cars", cars);
    qn_report_int(report, "people", people);
    qn_report_int(report, "stuck_cars", stuck);
    qn_report_float(report, "longest_wait", (double)s->longest_wait / SECOND);
    qn_report_int(report, "parked_cars", s->parked_count);
    qn_report_int(report, "road_cells", city_cache_of(sim)->road_count);
    qn_report_int(report, "car_kinds", s->kind_count);
    qn_report_int(report, "missions", s->mission_count);
    qn_report_int(report, "missions_done", finished);
    qn_report_text(report, "mission",
                   s->mission.running == NONE ? "" : s->missions[s->mission.running].name);
    qn_report_text(report, "contest", city_contests[s->contest.kind]);
    qn_report_int(report, "wanted", player->wanted.stars);
    qn_report_int(report, "cash", qn_sim_progress(sim, PROGRESS_CASH));
    qn_report_float(report, "x", player->position.x);
    qn_report_float(report, "y", player->position.y);
    qn_report_text(report, "driving",
                   player->vehicle == NONE ? "" : s->kinds[s->vehicles[player->vehicle].kind].name);
}
